"""Rulings on shots: whether each is allowed, and with what dice."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from searoom.geometry.plane import TOUCH
from searoom.rulesets.core.events import Event
from searoom.rulesets.core.names import exactly
from searoom.rulesets.core.results import OrderData, Shot
from searoom.rulesets.core.table import enemies
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.card_rules import Aim
from searoom.rulesets.star_wars.model.facts import ShotRuled
from searoom.rulesets.star_wars.model.pieces import Fighter, GameTable, Obstacle, Ship, Squadron
from searoom.rulesets.star_wars.shooting import armament
from searoom.rulesets.star_wars.shooting.armament import Pool
from searoom.rulesets.star_wars.shooting.shot_explanation import ALL_ROUND, explain_shot
from searoom.rulesets.star_wars.shooting.shot_geometry import ShotGeometry, ShotLines, ShotsInRange
from searoom.rulesets.star_wars.shooting.shot_margins import ShotMargins

RULE = "Attack: the defender must be in arc and in range, and neither range nor sight may cross another of its zones"


def zone_names(fighter: Fighter, attacking: bool) -> list[str]:
    if isinstance(fighter, Squadron):
        return [ALL_ROUND]
    return [zone.name for zone in (fighter.token.arcs if attacking else fighter.token.zones)]


def shots_between(table: GameTable, attacker: Fighter, defender: Fighter, use: Collection[str] = ()) -> list[Shot]:
    """Rule on the shot from each of the attacker's zones at each of the defender's. `use` names optional cards."""
    zones = np.indices((len(zone_names(attacker, True)), len(zone_names(defender, False)))).reshape(2, -1)
    return _shots(table, attacker, zones[0].tolist(), defender, zones[1].tolist(), use)


def shot(
    table: GameTable,
    attacker: Fighter,
    zone: str | None,
    defender: Fighter,
    defending_zone: str | None,
    use: Collection[str] = (),
) -> Shot:
    ours, theirs = zone_names(attacker, True), zone_names(defender, False)
    source = ours.index(exactly(zone or ALL_ROUND, ours, "attacking zone"))
    target = theirs.index(exactly(defending_zone or ALL_ROUND, theirs, "defending zone"))
    return _shots(table, attacker, [source], defender, [target], use)[0]


class OpenShot(NamedTuple):
    """A shot that has dice to roll, with no ruling to explain it."""

    attacker: Ship
    defender: Fighter
    aim: Aim
    #: With no optional card.
    pool: Pool
    order: OrderData


def open_shots(table: GameTable, pairs: Sequence[tuple[Ship, Fighter]]) -> list[OpenShot]:
    """Find at once all the shots that some ships could take, each at its defender, in the order of the pairs."""
    if not pairs:
        return []
    fire = shots_in_range(table, pairs)
    columns = (column.tolist() for column in (fire.pair, fire.zone, fire.target, fire.band, fire.obstructed))
    found = []
    for pair, zone, target, band, crosses in sorted(zip(*columns, strict=True)):
        attacker, defender = pairs[pair]
        aim = Aim(attacker.token.arcs[zone].name, zone_names(defender, False)[target], ruler.RANGES[band], crosses)
        pools = armament.pools(table, attacker, defender, aim)
        if order := _attack_order(attacker, defender, aim, pools):
            found.append(OpenShot(attacker, defender, aim, pools[""], order))
    return found


def shots_in_range(table: GameTable, pairs: Sequence[tuple[Fighter, Fighter]]) -> ShotsInRange:
    """Find the shots that geometry allows, of the first of each pair at the second."""
    involved = {fighter.id: fighter for pair in pairs for fighter in pair}
    index = {name: i for i, name in enumerate(involved)}
    shot_geometry = ShotGeometry(table, [*involved.values()])
    us, them = np.array([(index[a.id], index[b.id]) for a, b in pairs]).T
    return shot_geometry.fire(shot_geometry.standing(us, them))


def _shots(
    table: GameTable, attacker: Fighter, zones: list[int], defender: Fighter, targets: list[int], use: Collection[str]
) -> list[Shot]:
    shot_geometry = ShotGeometry(table, [attacker, defender], reach=armament.attack_reach(table, attacker, defender))
    pairs = shot_geometry.standing(np.array([0]), np.array([1]))
    lines = shot_geometry.lines(pairs, np.zeros(len(zones), np.intp), np.array(zones), np.array(targets))
    across = shot_geometry.obstruction(lines, pairs)
    stopped = set(across.line[shot_geometry.stops(across, lines.pair)].tolist())
    ours, theirs = zone_names(attacker, True), zone_names(defender, False)
    shots = []
    for i, (zone, target, distance) in enumerate(zip(zones, targets, lines.distance.tolist(), strict=True)):
        allowed = bool(lines.clear[i]) and i not in stopped
        band = ruler.band_of(table, distance, ruler.RANGES)
        if allowed and isinstance(attacker, Squadron):
            band = "close"  # even at the far end of distance 2
        crossed = [shot_geometry.blockers[piece] for piece in dict.fromkeys(across.piece[across.line == i].tolist())]
        pools, order = {}, None
        if allowed and band:
            aim = Aim(ours[zone], theirs[target], band, bool(crossed))
            pools = armament.pools(table, attacker, defender, aim, use)
            order = _attack_order(attacker, defender, aim, pools)
        shots.append(
            Shot(
                source=ours[zone],
                target=theirs[target],
                allowed=allowed,
                range=band,
                distance=distance if distance < np.inf else None,
                obstructed=pools[""].obstructed if pools else bool(crossed),
                dice=pools[""].dice if pools else {},
                explain=partial(
                    _ruling, shot_geometry, lines, i, band if allowed else None, pools, crossed, i in stopped
                ),
                order=order,
            )
        )
    return shots


def _attack_order(attacker: Fighter, defender: Fighter, aim: Aim, pools: Mapping[str, Pool]) -> OrderData | None:
    """Give the order that takes a shot. It uses an optional card only if there would be no attack without it."""
    order = {"ship": attacker.id, "attack": defender.id}
    order |= {key: zone for key, zone in (("from", aim.source), ("to", aim.target)) if zone != ALL_ROUND}
    for card, pool in pools.items() if enemies(attacker, defender) else ():
        if not pool.forbidden and (pool.dice or any(attacker.pending.dice)):
            return order | {"use": card} if card else order
    return None


def _ruling(
    shot_geometry: ShotGeometry,
    lines: ShotLines,
    index: int,
    band: str | None,
    pools: Mapping[str, Pool],
    crossed: Sequence[Ship | Obstacle],
    dusty: bool,
) -> Event[ShotRuled]:
    margins = ShotMargins(shot_geometry, lines.only(np.array([index])))
    in_arc = margins.distance < np.inf
    fact = ShotRuled(
        margins.attacker.id,
        margins.defender.id,
        band,
        in_arc=in_arc,
        sight_blocked=not margins.lines.sight[0] >= -TOUCH,
        range_blocked=in_arc and bool(margins.lines.range_blocked[0]),
        obstructed_by=tuple(piece.id for piece in crossed),
        sight_line=margins.sight_line,
        range_line=margins.range_line if in_arc else None,
    )
    return Event(fact, RULE, partial(explain_shot, margins, fact, pools, dusty))
