"""Shots at a station that has a hull. It counts as a ship with one hull zone, in the shape of its token."""

from dataclasses import replace
from functools import cache, partial

import shapely

from searoom.geometry.plane import to_xy
from searoom.rulesets.core.events import Event, Evidence, Explanation, Mark, Witness
from searoom.rulesets.core.results import Shot
from searoom.rulesets.core.samples import TableSamples
from searoom.rulesets.core.units import MM
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.card_rules import Aim
from searoom.rulesets.star_wars.model.card_specs import ShipCardSpec, ship_card
from searoom.rulesets.star_wars.model.cards import PARAMETERS, ShipCard
from searoom.rulesets.star_wars.model.facts import ShotRuled
from searoom.rulesets.star_wars.model.limits import gap_between
from searoom.rulesets.star_wars.model.objectives import STATION_ASSAULT
from searoom.rulesets.star_wars.model.pieces import Fighter, GameTable, Obstacle, Ship
from searoom.rulesets.star_wars.shooting import armament
from searoom.rulesets.star_wars.shooting.shot_explanation import ALL_ROUND, fire_text, obstruction_text, zone_text
from searoom.rulesets.star_wars.shooting.shot_ruling import zone_names
from searoom.rulesets.star_wars.shooting.station_lines import station_lines, station_margin

#: A station's one hull zone.
HULL = "hull"
RULE = "Attacking Stations: a station is a ship with one hull zone, and line of sight runs to its closest point"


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


def shots_at(table: GameTable, attacker: Fighter, station: Obstacle) -> list[Shot]:
    """Rule on the shot from each of the attacker's hull zones."""
    zones = enumerate(zone_names(attacker, attacking=True))
    return [_shot(table, attacker, zone, name, station) for zone, name in zones if name != "special"]


def _shot(table: GameTable, attacker: Fighter, zone: int, name: str, station: Obstacle) -> Shot:
    lines = station_lines(table, attacker, zone, station, TableSamples.exact(table, 1))
    distance, failed = float(lines.distance[0]), next((test for test, fails in lines.fails.items() if fails[0]), None)
    band, crossed = None if failed else ruler.RANGES[lines.band[0]], tuple(lines.crossed)
    sight_line, range_line = ((complex(a), complex(b)) for (a,), (b,) in (lines.sight_line, lines.range_line))
    fact = ShotRuled(attacker.id, station.id, band, failed, "range", not lines.fails["arc"][0], obstructed_by=crossed)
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


def _explain(
    table: GameTable, attacker: Fighter, zone: str, fact: ShotRuled, distance: float, dice: dict[str, int]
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
        obstruction = obstruction_text(fact, bool(fact.obstructed_by))
        text = f"{source} has {fact.other} {fire_text(table, attacker, fact.band, distance, dice, obstruction)}."
    if not (fact.range_line and fact.sight_line) or fact.failed in ("overlap", "dust"):
        return Explanation(text)
    bands = ruler.RANGES[:3] if isinstance(attacker, Ship) else ("1",)
    to_band_end = min(abs(ruler.reach(table, band)[1] - distance) for band in bands)
    index = zone_names(attacker, attacking=True).index(zone)
    station = table.get(fact.other, Obstacle)
    margin = station_margin(table, attacker, index, station, min(to_band_end, max(gap_between(attacker, station), 0)))
    marks = [
        Mark("sight", shapely.LineString(to_xy(fact.sight_line)), "sight"),
        Mark(
            "blocked" if fact.failed else "path", shapely.LineString(to_xy(fact.range_line)), table.unit.text(distance)
        ),
    ]
    return Explanation(text, Evidence(margin, Witness(fact.range_line)), marks=lambda: marks)
