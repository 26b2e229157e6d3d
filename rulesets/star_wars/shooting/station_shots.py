"""Shots at a station that has a hull. It counts as a ship with one hull zone, in the shape of its token."""

from dataclasses import replace
from functools import cache, partial

import numpy as np
import shapely

from searoom.geometry.collision.separation import separation
from searoom.geometry.outline import disc, polygon
from searoom.geometry.plane import TOUCH, to_xy
from searoom.geometry.pose import Pose
from searoom.geometry.sight.arcs import disc_range_in_arc, range_in_arc
from searoom.rulesets.core.events import Event, Evidence, Explanation, Mark, Witness
from searoom.rulesets.core.names import listed
from searoom.rulesets.core.results import Shot
from searoom.rulesets.core.units import MM
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.card_rules import Aim
from searoom.rulesets.star_wars.model.card_specs import ShipCardSpec, ship_card
from searoom.rulesets.star_wars.model.cards import PARAMETERS, ShipCard
from searoom.rulesets.star_wars.model.facts import ShotRuled
from searoom.rulesets.star_wars.model.limits import overlap
from searoom.rulesets.star_wars.model.objectives import STATION_ASSAULT
from searoom.rulesets.star_wars.model.pieces import GameTable, Obstacle, Ship, Squadron
from searoom.rulesets.star_wars.shooting import armament
from searoom.rulesets.star_wars.shooting.shot_explanation import ALL_ROUND, fire_text, zone_text
from searoom.rulesets.star_wars.shooting.shot_geometry import ShotGeometry
from searoom.rulesets.star_wars.shooting.shot_margins import ATTACKER, DEFENDER
from searoom.rulesets.star_wars.shooting.shot_ruling import zone_names
from searoom.rulesets.star_wars.shooting.token_shots import as_squadron

#: A station's one hull zone.
HULL = "hull"
RULE = "Attacking Stations: a station is a ship with one hull zone, and line of sight runs to its closest point"
#: The index 0, as the array that `ShotGeometry` takes.
_FIRST = np.zeros(1, np.intp)


@cache
def _unarmed() -> ShipCard:
    keys = {"id": "a", "type": "station", "at": [0, 0], "size": "small", "hull": 1, "speed_chart": ["-"]}
    return ship_card(ShipCardSpec.read(keys, MM), PARAMETERS)[0]


def as_ship(table: GameTable, station: Obstacle) -> Ship:
    """Give the ship that a station counts as while it is attacked: one with no shields and no defense tokens."""
    return Ship(
        id=station.id,
        type=station.type,
        side=table.second if table.objective_card is STATION_ASSAULT else "",
        pose=station.pose,
        outline=station.outline,
        card=replace(_unarmed(), hull=station.hull),
        damage=station.damage,
        speed=0,
        shields=frozendict({HULL: 0}),
    )


def shots_at(table: GameTable, attacker: Ship | Squadron, station: Obstacle) -> list[Shot]:
    """Rule on the shot from each of the attacker's hull zones."""
    zones = enumerate(zone_names(attacker, attacking=True))
    return [_shot(table, attacker, zone, name, station) for zone, name in zones if name != "special"]


def _shot(table: GameTable, attacker: Ship | Squadron, zone: int, name: str, station: Obstacle) -> Shot:
    own = polygon(attacker.token.arcs[zone].ring) if isinstance(attacker, Ship) else attacker.outline
    closest = separation(own, attacker.pose, station.outline, station.pose).on_second
    # Sight is traced as to a squadron of no size at the closest point, so the station does not obstruct it.
    point = replace(as_squadron(station), pose=Pose(closest), outline=disc(2 * TOUCH))
    geometry = ShotGeometry(table.with_pieces(replace(station, obstructs=False)), [attacker, point])
    parties = ATTACKER, geometry.poses[:1], DEFENDER, geometry.poses[1:]
    lines = geometry.lines(*parties, _FIRST, _FIRST + zone, _FIRST)
    across = geometry.obstruction(lines, *parties)
    distance, range_line = _range(geometry, attacker, zone, station)
    reach = ruler.reach(table, "long" if isinstance(attacker, Ship) else "1")[1]
    fails = {
        "overlap": overlap(attacker, station),
        "arc": distance == np.inf,
        "range": distance > reach + TOUCH,
        "dust": geometry.stops(across, _FIRST).any(),
    }
    failed = next((test for test, holds in fails.items() if holds), None)
    band = None if failed else ruler.band_of(table, distance, ruler.RANGES)
    crossed = tuple(dict.fromkeys(geometry.blockers[piece].id for piece in across.piece.tolist()))
    sight_line = complex(lines.sight_line[0, 0]), complex(lines.sight_line[1, 0])
    fact = ShotRuled(attacker.id, station.id, band, failed, "range", not fails["arc"], obstructed_by=crossed)
    fact = replace(fact, sight_line=sight_line, range_line=range_line if fact.in_arc else None)
    aim = Aim(name, HULL, band or "", bool(crossed))
    pool = armament.pools(table, attacker, as_ship(table, station), aim)[""] if band else None
    dice = pool.dice if pool else {}
    order = {"ship": attacker.id, "attack": station.id, **({} if name == ALL_ROUND else {"from": name})}
    return Shot(
        source=name,
        target=HULL,
        allowed=not failed,
        range=band,
        distance=distance if fact.in_arc else None,
        obstructed=pool.obstructed if pool else bool(crossed),
        dice=dice,
        explain=lambda: Event(fact, RULE, partial(_explain, table, attacker, name, fact, distance, dice)),
        order=order if dice and not station.wrecked else None,
    )


def _range(
    geometry: ShotGeometry, attacker: Ship | Squadron, zone: int, station: Obstacle
) -> tuple[float, tuple[complex, complex]]:
    """Measure to the part of the station that is in the arc."""
    if isinstance(attacker, Squadron):
        apart = separation(attacker.outline, attacker.pose, station.outline, station.pose)
        return max(apart.gap, 0), (apart.on_first, apart.on_second)
    column = geometry.first[:1] + zone
    outer = attacker.pose.place(geometry.zones.outer[:, column])
    arc = geometry.zones.arc(column).placed(attacker.pose.array)
    if ring := station.outline.ring:
        found = range_in_arc(outer, arc, station.pose.place(np.array([*ring, ring[0]]))[:, None])
    else:
        found = disc_range_in_arc(outer, arc, np.array([station.pose.at]), np.array([station.outline.radius]))
    return float(found.distance[0]), (complex(found.source[0]), complex(found.target[0]))


def _explain(
    table: GameTable, attacker: Ship | Squadron, zone: str, fact: ShotRuled, distance: float, dice: dict[str, int]
) -> Explanation:
    source = zone_text(attacker, zone)
    if fact.failed:
        why = {
            "overlap": "it is on top of the station",
            "arc": "it is out of arc",
            "range": f"at {table.unit.text(distance if fact.in_arc else 0)} it is out of range",
            "dust": "the sight line crosses a dust field",
        }
        text = f"{source} cannot attack {fact.other}: {why[fact.failed]}."
    else:
        obstructed = f"by {listed(fact.obstructed_by)}" if fact.obstructed_by else ""
        text = f"{source} has {fact.other} {fire_text(table, attacker, fact.band, distance, dice, obstructed)}."
    if not (fact.range_line and fact.sight_line) or fact.failed in ("overlap", "dust"):
        return Explanation(text)
    bands = ruler.RANGES[:3] if isinstance(attacker, Ship) else ("1",)
    margin = min(abs(ruler.reach(table, band)[1] - distance) for band in bands)
    marks = [
        Mark("sight", shapely.LineString(to_xy(fact.sight_line)), "sight"),
        Mark(
            "blocked" if fact.failed else "path", shapely.LineString(to_xy(fact.range_line)), table.unit.text(distance)
        ),
    ]
    return Explanation(text, Evidence(margin, Witness(fact.range_line)), marks=lambda: marks)
