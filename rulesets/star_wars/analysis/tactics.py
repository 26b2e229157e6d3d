"""The practice opponent's rules of thumb, for all but its ships' maneuvers."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from searoom.rulesets.core.results import OrderData, Shot
from searoom.rulesets.core.table import enemies
from searoom.rulesets.core.tactics import EDGE_MOVES, Decision
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.pieces import Fighter, GameTable, Ship, Squadron
from searoom.rulesets.star_wars.model.state import ROUNDS
from searoom.rulesets.star_wars.play import (
    commands,
    navigation,
    rounds,
    setup_options,
    setup_steps,
    squadron_command,
    squadrons,
)
from searoom.rulesets.star_wars.play.card_options import xy
from searoom.rulesets.star_wars.shooting.expected_damage import MEAN_DAMAGE, ExpectedDamage
from searoom.rulesets.star_wars.shooting.shot_ruling import shots_between
from searoom.rulesets.star_wars.shooting.zone_arrays import ARCS

GOALS = ("avoid", "clear", "damage", "attack", "safety")
#: What a point of damage taken counts for against one given: at first, as time runs out, and with the higher score.
FIRST_SAFETY, LAST_SAFETY, LEADING_SAFETY = 0.8, 0.3, 2.0
#: What each millimetre to the hunted enemy counts for, and from how far ahead of the ship that is measured.
CLOSING, AHEAD = 0.01, 100.0
#: Millimetres added to each enemy's distance, so that among near enemies the weakest is hunted.
NEAR = 200.0
#: A ship with this squadron value or more takes squadron dials, while its side has squadrons.
CARRIER = 2
#: The turns, as factors, that a squadron tries in order when the spot that it wants is taken.
_SWERVES = tuple(1j ** (step / 6) for step in (0, 1, -1, 2, -2, 4, -4))


def decision(table: GameTable, side: str) -> Decision | None:
    """Say what a side does next, or give None if it has nothing to decide."""
    if table.phase == "setup":
        due = setup_steps.due(table)
        return Decision(setup_options.setup_orders(table)) if due and due.side == side else None
    if table.phase == "command":
        ships = [ship for ship in rounds.lacking_dials(table) if ship.side == side]
        return Decision([_dials(table, ship) for ship in ships]) if ships else None
    if table.phase == "over" or table.turn != side:
        return None
    if table.active_squadron:
        return Decision(_squadron_orders(table, table.get(table.active_squadron, Squadron)))
    ready = [squadron for squadron in table.all(Squadron) if squadron.side == side and not squadron.activated]
    if table.phase == "squadron":
        return Decision(chain(*(_squadron_orders(table, squadron) for squadron in ready), [{"next": "round"}]))
    ship = table.get(table.active, Ship) if table.active else _next_ship(table, side)
    if ship.activation.step == "moved":
        return Decision([*_attacks(table, ship), {"ship": ship.id, "end": True}])
    commanded = [squadron for squadron in ready if squadron_command.route(table, ship, squadron) is not None]
    orders: list[OrderData] = []
    if table.squadrons_left:
        orders += [order for squadron in commanded[:1] for order in _squadron_orders(table, squadron)]
    elif commanded:
        orders += [{"ship": ship.id, "squadron": way} for way in commands.ways(table, ship, "squadron")[-1:]]
    return _maneuver(table, ship)._replace(orders=[*orders, *_attacks(table, ship)])


def _maneuver(table: GameTable, ship: Ship) -> Decision:
    """Say what a ship's maneuver is planned for. It hunts an enemy that is weak and near, unless its side leads."""
    foes = [other for other in table.all(Ship) if enemies(ship, other)]
    quarry = min(foes, key=lambda foe: _endurance(foe) * (NEAR + abs(foe.pose.at - ship.pose.at)), default=ship)
    # A point of damage counts by the share of a ship that it takes away.
    targets = {foe.id: _endurance(quarry) / _endurance(foe) for foe in foes}
    frailty = _endurance(quarry) / _endurance(ship)
    rounds_left = ROUNDS - table.round
    if table.score[ship.side] > table.score[table.opponent(ship.side)] or not rounds_left:
        weights = {"attack": 1.0, "safety": frailty * LEADING_SAFETY}
    else:
        # A maneuver sets up the next round's shots. With one round left, only those count, and closing in does not.
        safety = float(np.interp(rounds_left, (1, ROUNDS - 1), (LAST_SAFETY, FIRST_SAFETY)))
        weights = {"attack": 1.0, "safety": frailty * safety, "reach": CLOSING if rounds_left > 1 else 0.0}
    return Decision(
        ship=ship.id,
        goals=GOALS,
        command=navigation.ways(table, ship)[-1],
        weights=weights,
        targets=targets,
        toward=quarry.pose.place(1j * quarry.speed * table.parameters["joint_spacing"]),
        ahead=AHEAD,
        more_moves=min(EDGE_MOVES, rounds_left),
    )


def _endurance(ship: Ship) -> float:
    """About half of a ship's shields are where they can help."""
    return max(ship.card.hull - ship.damage, 1) + sum(ship.shields.values()) / 2


def _dials(table: GameTable, ship: Ship) -> OrderData:
    carrier = ship.card.squadron >= CARRIER and any(other.side == ship.side for other in table.all(Squadron))
    return {"ship": ship.id, "dials": ["squadron" if carrier else "navigate"] * (ship.card.command - len(ship.dials))}


def _next_ship(table: GameTable, side: str) -> Ship:
    """Choose the ship with the most at stake, in shots that it has and shots that it can escape by going now.

    If none has any, it is that which is furthest from the enemy.
    """
    waiting = [ship for ship in table.ships_of(side) if not ship.activated]
    if len(waiting) == 1:
        return waiting[0]
    expected = ExpectedDamage(table)
    shots = expected.standing()
    best = np.zeros((len(expected.ships), len(expected.ships), ARCS))
    np.maximum.at(best, (shots.attacker, shots.defender, shots.fire.zone), expected.damage(shots))
    # Only a shot between two ships that have both yet to activate depends on which goes first.
    ready = np.array([not ship.activated for ship in expected.ships])
    stakes = best.sum(axis=2) * np.outer(ready, ready)

    def merit(ship: Ship) -> tuple[float, float]:
        index = expected.piece_set.index[ship.id]
        distances = (abs(other.pose.at - ship.pose.at) for other in expected.ships if enemies(ship, other))
        return float(stakes[index].sum() + stakes[:, index].sum()), min(distances, default=0)

    return max(waiting, key=merit)


def _shots(table: GameTable, attacker: Fighter) -> Iterator[tuple[Fighter, Shot]]:
    reach = ruler.reach(table, "long" if isinstance(attacker, Ship) else "2")[1] + attacker.outline.radius
    defenders: list[Fighter] = [*table.all(Ship), *table.all(Squadron)]
    for defender in defenders:
        if enemies(attacker, defender) and abs(defender.pose.at - attacker.pose.at) <= reach + defender.outline.radius:
            yield from ((defender, shot) for shot in shots_between(table, attacker, defender) if shot.order)


def _mean_damage(shot: Shot) -> float:
    means = sorted(MEAN_DAMAGE[colour] for colour, count in shot.dice.items() for _ in range(count))
    return sum(means[shot.obstructed :])


def _attacks(table: GameTable, attacker: Fighter) -> list[OrderData]:
    """List the attacks, those with the most dice first. Against ships, the dice count by how little is left of each."""
    shots = list(_shots(table, attacker))
    least = min((_in_the_way(defender, shot) for defender, shot in shots if isinstance(defender, Ship)), default=1)

    def merit(found: tuple[Fighter, Shot]) -> tuple[float, float]:
        defender, shot = found
        worth = least / _in_the_way(defender, shot) if isinstance(defender, Ship) else 1
        return worth * _mean_damage(shot), defender.damage - defender.card.hull

    return [shot.order for _, shot in sorted(shots, key=merit, reverse=True) if shot.order]


def _in_the_way(defender: Ship, shot: Shot) -> float:
    return _endurance(defender) + defender.shields.get(shot.target or "", 0)


def _squadron_orders(table: GameTable, squadron: Squadron) -> Iterator[OrderData]:
    """A squadron attacks if it can, and otherwise makes for the nearest enemy. A Bomber makes for a ship."""
    yield from _attacks(table, squadron)
    crafts: list[Fighter] = [*table.all(Ship), *([] if squadron.has("bomber") else table.all(Squadron))]
    foes = [craft for craft in crafts if enemies(squadron, craft)]
    if foes and not squadron.activation.attacks:
        target = min(foes, key=lambda foe: ruler.distance(squadron, foe))
        gap = ruler.distance(squadron, target) - ruler.reach(table, "1")[1] / 3
        length = min(gap, 0.99 * squadrons.reach_of(table, squadron)[1])
        toward = (target.pose.at - squadron.pose.at) / abs(target.pose.at - squadron.pose.at)
        for swerve in _SWERVES if length > 0 else ():
            yield {"ship": squadron.id, "to": xy(squadron.pose.at + length * toward * swerve)}
    yield {"ship": squadron.id, "end": True}
