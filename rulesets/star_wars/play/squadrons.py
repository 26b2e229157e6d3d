"""Squadrons: their activations, moves and keywords."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from searoom.geometry.plane import TOUCH
from searoom.geometry.pose import Pose, bearing
from searoom.rulesets.core import names
from searoom.rulesets.core.events import Event, Evidence, Explanation, Witness
from searoom.rulesets.core.facts import Moved
from searoom.rulesets.core.table import enemies
from searoom.rulesets.star_wars.model import card_rules, ruler
from searoom.rulesets.star_wars.model.card_rules import Acting, Gains, Permit, Situation, keyword
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship, Squadron
from searoom.rulesets.star_wars.model.state import Activation
from searoom.rulesets.star_wars.movement.squadron_changes import TOP_SPEED, ExtraAttack, ShortMove, SpeedPlus
from searoom.rulesets.star_wars.play import (
    card_use,
    engagement,
    obstacles,
    placing,
    rounds,
    squadron_command,
    timing,
    turns,
)
from searoom.rulesets.star_wars.play.attack import Attack
from searoom.rulesets.star_wars.play.card_effects import Effect
from searoom.rulesets.star_wars.play.card_use import use_rules
from searoom.rulesets.star_wars.play.dice import Die
from searoom.rulesets.star_wars.play.facts import ActivationEnded
from searoom.rulesets.star_wars.play.forms import EndActivation, MoveTo
from searoom.rulesets.star_wars.play.referee import Bearer, Referee
from searoom.rulesets.star_wars.play.windows import SQUADRON_COMMANDED, SQUADRON_MOVED, SquadronBonus
from searoom.rulesets.star_wars.shooting import armament
from searoom.rulesets.star_wars.shooting.engaged import engaged_with
from searoom.rulesets.star_wars.shooting.shot_explanation import ALL_ROUND

KEYWORDS = (
    *("adept", "ai-antisquadron", "ai-battery", "bomber", "counter", "dodge", "escort"),
    *("grit", "heavy", "intel", "relay", "rogue", "swarm"),
    *("cloak", "scout", "screen", "snipe", "strategic"),
)
MOVE_RULE = "Squadron Movement: the base ends within the distance of its speed, on no ship or squadron"


def activate(referee: Referee, squadron: Squadron, doing: Literal["move", "attack", "end"]) -> Squadron:
    """Start a squadron's activation, or go on with it."""
    table, done = referee.table, squadron.activation
    again = {"move": done.maneuvers, "attack": done.attacks, "end": False}[doing]
    if table.active_squadron == squadron.id and not again:
        return squadron
    if table.interrupted and not (table.squadrons_left and table.pieces[table.active].side == squadron.side):
        rounds.resume(referee)
        return activate(referee, squadron, doing)
    ship = table.get(table.active, Ship) if table.active else None
    commanded = ship and ship.in_play and table.squadrons_left and ship.side == squadron.side
    if table.whole_game and squadron.activated and table.phase != "command":
        referee.forbid(
            f"{squadron.id} has had its activation this round.",
            "A squadron moves or attacks, once; under a squadron command, or with Rogue, it may do both.",
        )
    if ship and commanded:
        squadron_command.check_in_command(referee, ship, squadron)
    elif table.whole_game and ship and ship.activation.step != "moved":
        spent = "squadron" in ship.activation.resolved
        referee.forbid(
            f"{ship.id} is active, and {'has no more squadrons to command' if spent else 'is commanding none'}.",
            "A squadron token must be spent with the dial, before any squadron activates." if spent else "",
        )
        commanded = spent and ship.side == squadron.side
    else:
        turns.expect(referee, "squadron", "squadrons with no command activate", squadron.side)
        _check_chosen(referee, squadron)
    boosted = squadron.id in referee.table.chosen_squadrons
    referee.change_table(
        active_squadron=squadron.id,
        squadrons_left=max(referee.table.squadrons_left - 1, 0),
        squadrons_begun=referee.table.squadrons_begun or (referee.table.phase == "squadron" and not commanded),
    )
    activation = Activation(commanded_by=table.active if commanded else "", launch=done.launch, boosted=boosted)
    return referee.change(squadron, activated=True, activation=activation)


def _check_chosen(referee: Referee, squadron: Squadron) -> None:
    table = referee.table
    due = [name for name in table.chosen_squadrons if table.pieces[name].in_play and not table.pieces[name].activated]
    if table.whole_game and due and squadron.id not in due:
        referee.forbid(f"a card has chosen {names.listed(due)} to activate in this turn.")


def end_activation(referee: Referee, order: EndActivation) -> None:
    squadron = referee.table.get(order.ship, Squadron)
    turns.check_in_play(squadron)
    activate(referee, squadron, "end")
    referee.announce(ActivationEnded(squadron.id), "Squadron Activation: a squadron need not move or attack")
    rounds.end_squadron_activation(referee)


def speed_under(squadron: Squadron, rules: Sequence[Acting[SpeedPlus]]) -> int:
    speed = squadron.card.speed
    for each in rules if speed else ():
        speed = each.rule.change.apply(speed)
    return speed


def as_activated(table: GameTable, squadron: Squadron) -> Squadron:
    """Give a squadron as it would be if it activated now, under any command in hand."""
    if table.active_squadron == squadron.id:
        return squadron
    commanded = table.active and table.squadrons_left and table.pieces[table.active].side == squadron.side
    return replace(squadron, activation=Activation(commanded_by=table.active if commanded else ""))


def reach_of(table: GameTable, squadron: Squadron, use: Sequence[str] = ()) -> tuple[int, float]:
    """Give the speed that a squadron would move at now, under any command in hand, and how far that takes it."""
    for each in card_rules.offered(ShortMove, table, squadron) if use else ():
        if each.rule.card in use:
            return int(each.rule.change.band), ruler.reach(table, each.rule.change.band)[1]
    speed = speed_under(squadron, card_rules.acting(SpeedPlus, table, as_activated(table, squadron), use))
    return speed, _distance(table, speed)


def _distance(table: GameTable, speed: int) -> float:
    return ruler.reach(table, str(min(speed, TOP_SPEED)))[1] if speed else 0.0


def move(referee: Referee, order: MoveTo) -> None:
    squadron = referee.table.get(order.ship, Squadron)
    turns.check_in_play(squadron)
    offers = card_rules.offered(ShortMove, referee.table, squadron) if referee.use else []
    if named := [each for each in offers if each.rule.card in referee.use]:
        _short_move(referee, squadron, order.to, named)
        return
    squadron = activate(referee, squadron, "move")
    referee.hold_back()
    engagement.check_may_move(referee, squadron)
    rules = use_rules(referee, SpeedPlus, squadron)
    speed = speed_under(squadron, rules)
    if speed != squadron.card.speed:
        referee.say(f"With {names.listed(card_use.cards_of(rules))}, its speed is {speed}.")
    referee.log(squadron, maneuvers=1)
    _fly(referee, squadron, order.to, _distance(referee.table, speed), f"{squadron.id} has speed {speed}", MOVE_RULE)
    _arrive(referee, squadron)


def _short_move(referee: Referee, squadron: Squadron, to: complex, offers: list[Acting[ShortMove]]) -> None:
    """Move a squadron by a card. Of several ships that have it, one that can use it now is taken."""
    table = referee.table
    rule, bearer, unmet = min(
        offers, key=lambda each: (each.bearer.id != table.active, bool(each.unmet), each.bearer.activated)
    )
    card, change = rule.card, rule.change
    timing.reach(referee, bearer, card, change.when, "move")
    if unmet:
        referee.forbid(card_use.refusal(card, unmet, Situation(table, squadron, bearer)))
    if change.when != "reaction":
        card_use.check_count(referee, bearer, card, [squadron.id], change.most(table, bearer))
        card_use.count_targets(referee, bearer, card, [squadron.id])
    referee.acted.add(card)
    most, limit = ruler.reach(table, change.band)[1], f"{card} moves it up to distance {change.band}"
    _fly(referee, squadron, to, most, limit, f"{card}: a squadron moves up to distance {change.band}")
    if change.ends_unengaged and engagement.is_engaged(referee.table, referee.now(squadron)):
        referee.forbid(f"with {card}, {squadron.id} cannot end its move engaged.")
    _arrive(referee, squadron)


def _fly(referee: Referee, squadron: Squadron, to: complex, most: float, limit: str, rule: str) -> None:
    """Move a squadron, whose centre may travel `most`. `limit` says why."""
    table, unit, start, launch = referee.table, referee.table.unit, squadron.pose, squadron.activation.launch
    if launch and launch.source == table.active:
        referee.forbid(f"{squadron.id} was placed by {launch.card}, so it cannot move while {launch.source} is active.")
    if (travel := abs(to - start.at)) > most + TOUCH:
        referee.forbid(f"{limit}, which reaches {unit.text(most)}; this move is {unit.text(travel - most)} longer.")
    end = Pose(to, bearing(to - start.at) if travel > TOUCH else start.heading)
    moved = replace(squadron, pose=end)
    placing.check_room(table, moved)
    referee.record(Event(Moved(squadron.id, end), rule, lambda: _explain_move(table, start, moved, most)))
    referee.change(squadron, pose=end)


def _arrive(referee: Referee, squadron: Squadron) -> None:
    obstacles.resolve_for_squadron(referee, squadron)
    referee.open(SQUADRON_MOVED, squadron, Bearer(referee, squadron.id))


def _explain_move(table: GameTable, start: Pose, moved: Squadron, most: float) -> Explanation:
    """The margin is the distance left unused, or the gap to the nearest thing if that is less."""
    unit, end = table.unit, moved.pose
    travel = abs(end.at - start.at)
    text = f"{moved.id} flies {unit.text(travel)} of its {unit.text(most)}"
    margin, line = max(most - travel, 0), (start.at, end.at)
    if nearest := placing.check_room(table, moved, margin):
        name, apart = nearest
        margin, line = max(apart.gap, 0), (apart.on_first, apart.on_second)
        text += f"; it is {unit.text(margin)} clear of {name}"
    evidence = Evidence(margin, Witness(line))
    return Explanation(text + ".", evidence, track=lambda: (start, end))


def give_up_attack(referee: Referee, squadron: Squadron) -> None:
    """Activate a squadron, which does something else in place of its attack."""
    referee.log(activate(referee, squadron, "attack"), attacks=(ALL_ROUND,))


def begin_attack(referee: Referee, squadron: Squadron, defender: Ship | Squadron) -> Squadron:
    """Activate a squadron to attack, unless a card gives the attack."""
    offers = card_rules.offered(ExtraAttack, referee.table, squadron, other=defender) if referee.use else []
    if extra := card_rules.chosen(offers, referee.use):
        card, change = extra[0].rule.card, extra[0].rule.change
        timing.reach(referee, squadron, card, change.when, "attack" if change.when == "reaction" else defender.id)
        if change.when != "reaction":
            card_use.check_count(referee, squadron, card, [defender.id], None)
            card_use.count_targets(referee, squadron, card, [defender.id])
        referee.change(squadron, activated=squadron.activated or change.activates)
    else:
        give_up_attack(referee, squadron)
    card_use.take_up(referee, squadron, offers)
    if armament.snipes(referee.table, referee.now(squadron), defender):
        gains = card_rules.acting(Gains, referee.table, referee.now(squadron))
        cards = card_use.cards_of([each for each in gains if each.rule.change.keyword == "snipe"])
        referee.log(squadron, used=(*referee.now(squadron).activation.used, *cards))
    return referee.now(squadron)


def attack_effects(attack: Attack, squadron: Squadron) -> None:
    """Give a squadron the dice and the rerolls of its keywords."""
    referee, defender, done = attack.referee, attack.defender, squadron.activation
    table = referee.table
    if attack.kind == "attack" and (done.commanded_by or done.boosted):
        if isinstance(ship := table.pieces.get(done.commanded_by), Ship):
            referee.open(SQUADRON_COMMANDED, ship, bonus := SquadronBonus())
            attack.rerolls += bonus.rerolls
        for _ in range(keyword(table, squadron, "ai-battery" if attack.on_ship else "ai-antisquadron")):
            attack.add(attack.colours_rolled())
    for each in use_rules(referee, Permit.ADDS_ACCURACY, squadron, other=defender):
        referee.act(Effect(each.rule.card, attack.add_die, optional=False), Die("blue", "accuracy"))
    attack.rerolls += ["Adept"] * squadron.has("adept")
    if squadron.has("swarm") and isinstance(defender, Squadron) and engagement.is_engaged(table, defender, squadron.id):
        attack.rerolls.append("Swarm")


def dodges(attack: Attack) -> int:
    """Count the dice that the defender may have rerolled, by Dodge and by Screen."""
    attacker, defender = attack.attacker, attack.defender
    if not (isinstance(attacker, Squadron) and isinstance(defender, Squadron)):
        return 0
    foes = engaged_with(attack.referee.table, attacker) if defender.has("screen") else []
    screens = [foe for foe in foes if foe.id != defender.id and not (enemies(foe, defender) or foe.has("screen"))]
    return defender.has("dodge") + min(len(screens), 3)


def counter_dice(attack: Attack) -> int:
    """Count the blue dice with which the defender may answer an attack by Counter."""
    table, attacker, defender = attack.referee.table, attack.attacker, attack.defender
    if not (isinstance(attacker, Squadron) and isinstance(defender, Squadron) and attack.kind == "attack"):
        return 0
    if not defender.has("counter") or armament.snipes(table, attacker, defender):
        return 0
    ignored = card_rules.acting(Permit.IGNORES_COUNTER, table, attacker)
    return 0 if ignored or engagement.is_protected(table, attacker, defender) else defender.has("counter")
