"""An order's verdicts in many worlds at once, for the odds."""

import numpy as np

from searoom.geometry.collision.clearance import clearances
from searoom.geometry.plane import TOUCH, Floats
from searoom.geometry.pose import Poses
from searoom.rulesets.core.events import Event
from searoom.rulesets.core.samples import TableSamples, Verdicts
from searoom.rulesets.star_wars.model.course import Course
from searoom.rulesets.star_wars.model.pieces import GameTable, Obstacle, Ship, Squadron
from searoom.rulesets.star_wars.model.ruler import RANGES
from searoom.rulesets.star_wars.movement.landing import land, rammed
from searoom.rulesets.star_wars.movement.tool import Tool
from searoom.rulesets.star_wars.play import orders
from searoom.rulesets.star_wars.play.forms import Order
from searoom.rulesets.star_wars.play.turns import craft_named
from searoom.rulesets.star_wars.shooting.shot_geometry import Sights
from searoom.rulesets.star_wars.shooting.shot_ruling import zone_names


def dial_growth(table: GameTable, samples: TableSamples) -> Floats:
    return samples.parameters["dial_stands_out"] - table.parameters["dial_stands_out"]


def sample(table: GameTable, order: Order, samples: TableSamples) -> tuple[TableSamples, Verdicts]:
    maneuver = orders.plotted(table, order)
    verdicts: Verdicts = {}
    if maneuver:
        samples, verdicts = _maneuver(table, *maneuver, samples)
        if not table.all(Squadron):
            return samples, verdicts
    after, events = orders.apply(table, order)
    for attack in [event for event in events if event.kind == "attack" and "range" in event.details][:1]:
        verdicts = _attack(table, attack, samples)
    # A piece that is set down by hand keeps its error.
    for old, new in zip(table.pieces.values(), after.pieces.values(), strict=False):
        if new.pose != old.pose and not (maneuver and new.id == maneuver[0].id):
            poses = samples.poses[new.id]
            samples = samples.moved(
                new.id, Poses(poses.at + new.pose.at - old.pose.at, poses.turn * new.pose.turn / old.pose.turn)
            )
    return samples, verdicts


def _attack(table: GameTable, attack: Event, samples: TableSamples) -> Verdicts:
    attacker, defender = (craft_named(table, name) for name in (attack.ship, attack.details["other"]))
    sights, first = Sights(table, [attacker, defender], samples), np.zeros(samples.count, np.intp)
    zone = first + zone_names(attacker, True).index(attack.details["from"])
    target = first + zone_names(defender, False).index(attack.details["to"])
    parties = first, samples.poses[attacker.id], first + 1, samples.poses[defender.id]
    lines = sights.lines(*parties, np.arange(samples.count), zone, target)
    across = sights.obstruction(lines, *parties)
    ends = [samples.parameters[f"range_{name}"] for name in RANGES[:3]]
    reach = 2 * ends[-1] if attack.details["from"] == "special" else ends[-1]
    reach = reach if isinstance(attacker, Ship) else samples.parameters["distance_1"]
    allowed = lines._replace(in_reach=lines.distance <= reach + TOUCH).clear
    allowed[across.line[sights.stops(across, first)]] = False
    band = np.sum([lines.distance > end + TOUCH for end in ends], axis=0)
    verdicts = {f"{attacker.id} cannot attack {defender.id}": ~allowed}
    verdicts |= {
        f"{attacker.id} attacks {defender.id} at {name} range": allowed & (band == i) for i, name in enumerate(RANGES)
    }
    return verdicts | {f"{attacker.id} is obstructed": allowed & np.isin(np.arange(samples.count), across.line)}


def _maneuver(
    table: GameTable, ship: Ship, tool: Tool, course: Course, samples: TableSamples
) -> tuple[TableSamples, Verdicts]:
    plotted, ships = tool.plot((course,)), table.piece_set(Ship)
    disc_growth = dial_growth(table, samples)
    layout = samples.layout({other.id: other.outline for other in ships.pieces}, disc_growth)
    stops = samples.poses[ship.id].then(tool.stops(plotted.legs, dict(samples.parameters)))
    landing = land(ship, stops, plotted.ladder, layout, ships.index[ship.id], table.size)
    struck = rammed(table, ship, landing, layout)[0]
    ends, lost, off_table = landing.ends[0], landing.lost[0], landing.off_table[0]
    verdicts = {f"{ship.id} overlaps {ships.pieces[i].id}": struck == i for i in np.unique(struck) if i >= 0}
    verdicts |= {f"{ship.id} stops at speed {len(course.clicks) - n}": lost == n for n in np.unique(lost) if n}
    verdicts[f"{ship.id} leaves the table"] = off_table
    for kind, verb, counts in ((Obstacle, "ends on", ~off_table), (Squadron, "displaces", True)):
        outlines = {piece.id: piece.outline for piece in table.piece_set(kind).pieces}
        under = clearances(ship.outline, ends, samples.layout(outlines, disc_growth)) < -TOUCH
        verdicts |= {f"{ship.id} {verb} {name}": row & counts for name, row in zip(outlines, under, strict=True)}
    return samples.moved(ship.id, ends), verdicts
