"""Squadrons: the squadron command, their activations and moves, engagement and keywords."""

from dataclasses import replace
from typing import Literal

from searoom.geometry.plane import TOUCH
from searoom.geometry.pose import Pose, bearing
from searoom.rulesets.core import names
from searoom.rulesets.core.events import Event, Evidence, Explanation, Witness
from searoom.rulesets.core.facts import Moved
from searoom.rulesets.core.table import enemies
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship, Squadron
from searoom.rulesets.star_wars.model.state import Activation, Way
from searoom.rulesets.star_wars.play import commands, obstacles, placing, rounds, turns
from searoom.rulesets.star_wars.play.attack import Attack
from searoom.rulesets.star_wars.play.facts import ActivationEnded, SquadronsCommanded
from searoom.rulesets.star_wars.play.forms import End, MoveTo, SquadronCommand
from searoom.rulesets.star_wars.play.referee import Referee
from searoom.rulesets.star_wars.play.windows import SQUADRON_COMMANDED, SquadronBonus
from searoom.rulesets.star_wars.shooting import shot_ruling as shots

KEYWORDS = (
    *("adept", "ai-antisquadron", "ai-battery", "bomber", "counter", "dodge", "escort"),
    *("grit", "heavy", "intel", "relay", "rogue", "swarm"),
)
COMMAND_RULE = "Squadron command: friendly squadrons at close-medium range activate one by one, to move and attack"


def resolve_command(referee: Referee, order: SquadronCommand) -> None:
    ship = turns.advance_to(referee, turns.ship_in_play(referee.table, order.ship), "commands", "command squadrons")
    referee.announce(SquadronsCommanded(ship.id, 0), COMMAND_RULE)
    referee.restate(Event(command(referee, ship, order.squadron), COMMAND_RULE))


def command(referee: Referee, ship: Ship, way: Way, free: bool = False) -> SquadronsCommanded:
    resolved = commands.resolve(referee, ship, "squadron", way, free)
    count = (ship.card.squadron if resolved.dial else 0) + int(resolved.token) + resolved.bonus
    referee.change_table(active=ship.id, squadrons_left=count)
    referee.log(ship, step="commands", relayed=0)
    return SquadronsCommanded(ship.id, count)


def command_bonus(table: GameTable, ship_id: str) -> SquadronBonus:
    """Work out what a ship's cards give to the squadrons that it commands."""
    benefits = SquadronBonus()
    for effect in SQUADRON_COMMANDED.acting(table, table.get(ship_id, Ship)) if ship_id else ():
        effect.act(benefits)
    return benefits


def activate(referee: Referee, squadron: Squadron, doing: Literal["move", "attack", "end"]) -> Squadron:
    """Start a squadron's activation, or go on with it."""
    table, done = referee.table, squadron.activation
    again = {"move": done.maneuvers, "attack": done.attacks, "end": False}[doing]
    if table.active_squadron == squadron.id and not again:
        return squadron
    ship = table.get(table.active, Ship) if table.active else None
    commanded = ship and ship.in_play and table.squadrons_left and ship.side == squadron.side
    if table.whole_game and squadron.activated and table.phase != "command":
        referee.forbid(
            f"{squadron.id} has had its activation this round.",
            "A squadron moves or attacks, once; under a squadron command, or with Rogue, it may do both.",
        )
    if ship and commanded:
        _check_in_command(referee, ship, squadron)
    elif table.whole_game and ship and ship.activation.step != "moved":
        spent = "squadron" in ship.activation.resolved
        referee.forbid(
            f"{ship.id} is active, and {'has no more squadrons to command' if spent else 'is commanding none'}.",
            "A squadron token must be spent with the dial, before any squadron activates." if spent else "",
        )
        commanded = spent and ship.side == squadron.side
    else:
        turns.expect(referee, "squadron", "squadrons with no command activate", squadron.side)
    referee.change_table(active_squadron=squadron.id, squadrons_left=max(referee.table.squadrons_left - 1, 0))
    return referee.change(
        squadron, activated=True, activation=Activation(commanded_by=table.active if commanded else "")
    )


def _check_in_command(referee: Referee, ship: Ship, squadron: Squadron) -> None:
    table = referee.table
    reach = command_bonus(table, ship.id).reach
    if ruler.at(table, ship, squadron, reach):
        return
    relays = [
        s for s in table.all(Squadron) if s.has("relay") and s.side == ship.side and ruler.at(table, ship, s, reach)
    ]
    if ship.activation.relayed < sum(s.has("relay") for s in relays if ruler.at(table, s, squadron, "1-3")):
        referee.log(ship, relayed=ship.activation.relayed + 1)
        return
    over = table.unit.text(ruler.distance(ship, squadron) - ruler.reach(table, reach)[1])
    referee.forbid(f"{ship.id} commands squadrons at {reach} range, and {squadron.id} is {over} beyond that.")


def end_activation(referee: Referee, order: End) -> None:
    squadron = referee.table.get(order.ship, Squadron)
    turns.check_in_play(squadron)
    activate(referee, squadron, "end")
    referee.announce(ActivationEnded(squadron.id), "Squadron Activation: a squadron need not move or attack")
    rounds.end_squadron_activation(referee)


def pinned_by(table: GameTable, squadron: Squadron) -> list[Squadron]:
    """List the engaged enemies that keep a squadron from moving."""
    foes = shots.engaged_with(table, squadron)
    if len(foes) == 1:
        spies = (s for s in table.all(Squadron) if s.has("intel") and (s is squadron or not enemies(s, squadron)))
        if squadron.has("grit") or any(ruler.at(table, spy, squadron, "1") for spy in spies):
            return []
    return [foe for foe in foes if not foe.has("heavy")]


def reach_of(table: GameTable, squadron: Squadron) -> tuple[int, float]:
    """Give a squadron's speed, and how far that takes its centre."""
    speed = min(squadron.card.speed + command_bonus(table, squadron.activation.commanded_by).speed, 5)
    return speed, ruler.reach(table, str(speed))[1] if speed else 0.0


def move(referee: Referee, order: MoveTo) -> None:
    squadron = referee.table.get(order.ship, Squadron)
    turns.check_in_play(squadron)
    squadron = activate(referee, squadron, "move")
    table, unit, start = referee.table, referee.table.unit, squadron.pose
    if foes := pinned_by(table, squadron):
        referee.forbid(f"{squadron.id} is engaged with {names.listed(foe.id for foe in foes)}, so it cannot move.")
    (speed, most), travel = reach_of(table, squadron), abs(order.to - start.at)
    if travel > most + TOUCH:
        referee.forbid(
            f"{squadron.id} has speed {speed}, which reaches {unit.text(most)}; "
            f"this move is {unit.text(travel - most)} longer."
        )
    end = Pose(order.to, bearing(order.to - start.at) if travel > TOUCH else start.heading)
    moved = replace(squadron, pose=end)
    placing.check_room(table, moved)
    rule = "Squadron Movement: the base ends within the distance of its speed, on no ship or squadron"
    referee.record(Event(Moved(squadron.id, end), rule, lambda: _explain_move(table, start, moved, most)))
    referee.change(squadron, pose=end, activation=replace(squadron.activation, maneuvers=1))
    obstacles.resolve_for_squadron(referee, squadron)


def _explain_move(table: GameTable, start: Pose, moved: Squadron, most: float) -> Explanation:
    """The margin is the distance left unused, or the gap to the nearest thing if that is less."""
    unit, end = table.unit, moved.pose
    travel = abs(end.at - start.at)
    text = f"{moved.id} flies {unit.text(travel)} of its {unit.text(most)}, to {unit.point_text(end.at)}"
    margin, line = max(most - travel, 0), (start.at, end.at)
    if nearest := placing.check_room(table, moved, margin):
        name, apart = nearest
        margin, line = max(apart.gap, 0), (apart.on_first, apart.on_second)
        text += f"; it is {unit.text(margin)} clear of {name}"
    evidence = Evidence(margin, Witness(line))
    return Explanation(text + ".", evidence, track=lambda: (start, end))


def check_target(referee: Referee, squadron: Squadron, defender: Ship | Squadron) -> None:
    table = referee.table
    if isinstance(defender, Ship):
        if pinning := [foe.id for foe in shots.engaged_with(table, squadron) if not foe.has("heavy")]:
            referee.forbid(f"{squadron.id} is engaged with {names.listed(pinning)}, so it cannot attack a ship.")
    elif not defender.has("escort") and any(s.has("escort") and enemies(s, squadron) for s in table.all(Squadron)):
        escorts = names.listed((foe.id for foe in shots.engaged_with(table, squadron) if foe.has("escort")), "or")
        if escorts:
            referee.forbid(f"{squadron.id} is engaged with an Escort, so it must attack {escorts}.")


def attack_effects(attack: Attack, squadron: Squadron) -> None:
    table, defender = attack.referee.table, attack.defender
    if attack.kind == "attack" and squadron.activation.commanded_by:
        attack.rerolls += command_bonus(table, squadron.activation.commanded_by).rerolls
        for _ in range(squadron.has("ai-battery" if attack.on_ship else "ai-antisquadron")):
            attack.add(attack.colours_rolled())
    attack.rerolls += ["Adept"] * squadron.has("adept")
    swarming = shots.engaged_with(table, defender) if squadron.has("swarm") and isinstance(defender, Squadron) else ()
    if any(other.id != squadron.id for other in swarming):
        attack.rerolls.append("Swarm")


def dodges(attack: Attack) -> int:
    """Count the dice that the defender may have rerolled."""
    if isinstance(attack.attacker, Squadron) and isinstance(attack.defender, Squadron):
        return attack.defender.has("dodge")
    return 0
