"""Declare Target: who may attack whom, from where and when."""

from collections import Counter
from dataclasses import replace

from searoom.rulesets.core import names
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.events import DefaultChoice, Event, Explanation
from searoom.rulesets.core.results import Shot
from searoom.rulesets.core.table import Piece, enemies
from searoom.rulesets.star_wars.model.facts import ShotRuled
from searoom.rulesets.star_wars.model.pieces import GameTable, Obstacle, Ship, Squadron
from searoom.rulesets.star_wars.play import attack_limits, engagement, ignition, squadrons, turns
from searoom.rulesets.star_wars.play.attack import Attack
from searoom.rulesets.star_wars.play.attack_steps import gather, resolve
from searoom.rulesets.star_wars.play.dice_source import DiceSource
from searoom.rulesets.star_wars.play.facts import Attacked
from searoom.rulesets.star_wars.play.forms import AttackOrder
from searoom.rulesets.star_wars.play.referee import Referee
from searoom.rulesets.star_wars.play.stand_ins import stand_in, standing_in
from searoom.rulesets.star_wars.shooting import armament, station_shots, targeting_token
from searoom.rulesets.star_wars.shooting import shot_ruling as shots
from searoom.rulesets.star_wars.shooting.shot_explanation import fire_text, obstruction_text, zone_text


def declare_attack(referee: Referee, order: AttackOrder) -> None:
    attacker, target = turns.craft_named(referee.table, order.ship), referee.table.get(order.attack, Piece)
    defender = stand_in(referee.table, target)
    turns.check_in_play(attacker)
    turns.check_in_play(defender)
    if attacker.id == defender.id:
        raise IllegalOrder(f"{attacker.id} cannot attack itself.")
    if not enemies(attacker, defender):
        referee.forbid(f"{defender.id} is friendly to {attacker.id}, and only enemies can be attacked.")
    if isinstance(attacker, Squadron):
        if order.concentrate:
            raise IllegalOrder(f"{attacker.id} is a squadron, and only a ship can concentrate fire.")
        attacker = squadrons.begin_attack(referee, attacker, defender)
    else:
        attacker = advance_to_attack(referee, attacker)
    referee.hold_back()
    if isinstance(attacker, Squadron):
        engagement.check_target(referee, attacker, defender)
    shot, others = _choose_shot(referee.table, attacker, defender, order, referee.use)
    with standing_in(referee, attacker, target):
        _attack(referee, order, referee.now(attacker), target, shot, others)


def gather_open_shot(referee: Referee, order: AttackOrder, ship: Ship, shot: shots.OpenShot) -> None:
    """Gather the dice of a shot that has been counted. Nothing later refuses an attack that states no choices."""
    aim, defender, pool = shot.aim, referee.now(shot.defender), Counter(shot.pool.dice)
    line = aim.source, aim.target, aim.range, shot.pool.obstructed
    gather(Attack(referee, order, ship, defender, *line, pool, DiceSource(referee), crosses=aim.crosses))


def advance_to_attack(referee: Referee, ship: Ship) -> Ship:
    """Bring a ship to its Attack step, unless it has moved, after which only a card lets it attack."""
    if ship.activation.step != "moved" or (referee.table.whole_game and referee.table.active != ship.id):
        return turns.advance_to(referee, ship, "attacks", "attack")
    return ship


def count_shot(
    referee: Referee, order: AttackOrder, ship: Ship, defender: Ship | Squadron, source: str, target: str
) -> None:
    """Enter a shot between two zones in a ship's activation, if the rules leave room for it."""
    zone = (ship.card.special_zone or "front") if source == "special" else source
    ignition.check_attack(referee, ship, source)
    attack_limits.count_attack(referee, ship, defender, (zone, target), bool(order.concentrate))


def _attack(
    referee: Referee, order: AttackOrder, attacker: Ship | Squadron, target: Piece, shot: Shot, others: bool
) -> None:
    """Make an attack that has been declared. `others` says that the attacker could have picked other zones."""
    defender = turns.craft_named(referee.table, target.id)
    if isinstance(attacker, Ship):
        count_shot(referee, order, attacker, defender, shot.source, shot.target or "")
    referee.record(shot.ruling)
    if others:
        referee.note(
            DefaultChoice.of("The attacker picks the zones; the pair with the most dice is used.", "from", "to")
        )
    if shot.source == "special" and isinstance(attacker, Ship) and isinstance(defender, Ship):
        referee.say(targeting_token.range_sentence(referee.table, attacker, defender))
    attack = Attack.of(referee, order, referee.now(attacker), referee.now(defender), shot)
    attack.critical = not isinstance(target, Obstacle)
    gather(attack)
    if shot.source == "special" and isinstance(attacker, Ship):
        ignition.remove_token(referee, attacker)
    # Cards may have changed the dice and the obstruction, so the event waits for them.
    pool = {colour: attack.pool[colour] for colour in armament.COLOURS if attack.pool[colour]}
    table, ruling, obstructed = referee.table, shot.ruling, attack.obstructed

    def explain(fact: Attacked) -> Explanation:
        assert isinstance(ruling.fact, ShotRuled)
        obstruction = obstruction_text(ruling.fact, obstructed)
        line = fire_text(table, attacker, shot.range, shot.distance or 0, pool, obstruction)
        ours, theirs = zone_text(attacker, shot.source), zone_text(target, shot.target or "")
        measured = replace(fact, shot=ruling.explanation.measured or ruling.fact)
        return replace(ruling.explanation, text=f"{ours} attacks {theirs} {line}.", measured=measured)

    def event_for(rolled: tuple[str, ...], dice: tuple[str, ...], damage: int) -> Event:
        line = shot.source, shot.target, shot.range, obstructed
        fact = Attacked(attacker.id, defender.id, rolled, dice, damage, ruling.fact, *line)
        return Event(fact, ruling.rule, lambda: explain(fact))

    resolve(attack, event_for)


def _choose_shot(
    table: GameTable, attacker: Ship | Squadron, defender: Ship | Squadron, order: AttackOrder, use: list[str]
) -> tuple[Shot, bool]:
    """Give the order's shot, or the best that fits it, and whether there was a choice."""
    if isinstance(station := table.pieces[defender.id], Obstacle):
        options = station_shots.shots_at(table, attacker, station)
        source = order.source and names.exactly(order.source, [shot.source for shot in options], "attacking zone")
        options = [shot for shot in options if source in (None, shot.source)]
    elif (order.source or isinstance(attacker, Squadron)) and (order.to or isinstance(defender, Squadron)):
        options = [shots.shot(table, attacker, order.source, defender, order.to, use)]
    else:
        source = order.source and names.exactly(order.source, shots.zone_names(attacker, True), "attacking zone")
        target = order.to and names.exactly(order.to, shots.zone_names(defender, False), "defending zone")
        options = shots.shots_between(table, attacker, defender, use)
        options = [shot for shot in options if source in (None, shot.source) and target in (None, shot.target)]
    if not (allowed := [shot for shot in options if shot.allowed]):
        nearest = min(options, key=lambda shot: float("inf") if shot.distance is None else shot.distance)
        raise IllegalOrder(
            nearest.ruling.text,
            f"To see every shot, measure from {attacker.id} to {defender.id} before this order. "
            "If the real table differs, move a piece or deal the damage with a manual order.",
        )
    used = attacker.activation.attacks if table.whole_game and isinstance(defender, Ship) else ()
    ignites = isinstance(attacker, Ship) and attacker.targeting_token is not None

    def worth(shot: Shot) -> tuple[bool, bool, bool, int]:
        dice = sum(shot.dice.values()) - shot.obstructed
        return shot.order is not None, (shot.source == "special") == ignites, shot.source not in used, dice

    best = max(allowed, key=worth)
    return best, len(allowed) > 1
