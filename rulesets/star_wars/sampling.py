"""An order's verdicts in many worlds at once, for the odds."""

import numpy as np

from geometry.clearance import clearances
from geometry.plane import TOUCH, Floats
from geometry.pose import Poses
from rulesets.core.events import Event
from rulesets.core.worlds import Verdicts, Worlds
from rulesets.star_wars import orders
from rulesets.star_wars.course import Course
from rulesets.star_wars.landing import land, rammed
from rulesets.star_wars.pieces import Battle, Obstacle, Ship, Squadron
from rulesets.star_wars.play.forms import Order
from rulesets.star_wars.play.turns import craft_named
from rulesets.star_wars.ruler import RANGES
from rulesets.star_wars.shots import zone_names
from rulesets.star_wars.sights import Sights
from rulesets.star_wars.tool import Tool


def dial_swell(table: Battle, worlds: Worlds) -> Floats:
    return worlds.figures["dial_stands_out"] - table.figures["dial_stands_out"]


def sample(table: Battle, order: Order, worlds: Worlds) -> tuple[Worlds, Verdicts]:
    maneuver = orders.plotted(table, order)
    verdicts: Verdicts = {}
    if maneuver:
        worlds, verdicts = _maneuver(table, *maneuver, worlds)
        if not table.all(Squadron):
            return worlds, verdicts
    after, events = orders.apply(table, order)
    for attack in [event for event in events if event.kind == "attack" and "range" in event.details][:1]:
        verdicts = _attack(table, attack, worlds)
    # A piece that is set down by hand keeps its error.
    for old, new in zip(table.pieces.values(), after.pieces.values(), strict=False):
        if new.pose != old.pose and not (maneuver and new.id == maneuver[0].id):
            poses = worlds.poses[new.id]
            worlds = worlds.moved(
                new.id, Poses(poses.at + new.pose.at - old.pose.at, poses.turn * new.pose.turn / old.pose.turn)
            )
    return worlds, verdicts


def _attack(table: Battle, attack: Event, worlds: Worlds) -> Verdicts:
    attacker, defender = (craft_named(table, name) for name in (attack.ship, attack.details["other"]))
    sights, first = Sights(table, [attacker, defender], worlds), np.zeros(worlds.count, np.intp)
    zone = first + zone_names(attacker, True).index(attack.details["from"])
    target = first + zone_names(defender, False).index(attack.details["to"])
    parties = first, worlds.poses[attacker.id], first + 1, worlds.poses[defender.id]
    lines = sights.lines(*parties, np.arange(worlds.count), zone, target)
    across = sights.obstruction(lines, *parties)
    ends = [worlds.figures[f"range_{name}"] for name in RANGES[:3]]
    reach = 2 * ends[-1] if attack.details["from"] == "special" else ends[-1]
    reach = reach if isinstance(attacker, Ship) else worlds.figures["distance_1"]
    allowed = lines._replace(in_reach=lines.distance <= reach + TOUCH).clear
    allowed[across.line[sights.stops(across, first)]] = False
    band = np.sum([lines.distance > end + TOUCH for end in ends], axis=0)
    verdicts = {f"{attacker.id} cannot attack {defender.id}": ~allowed}
    verdicts |= {
        f"{attacker.id} attacks {defender.id} at {name} range": allowed & (band == i) for i, name in enumerate(RANGES)
    }
    return verdicts | {f"{attacker.id} is obstructed": allowed & np.isin(np.arange(worlds.count), across.line)}


def _maneuver(table: Battle, ship: Ship, tool: Tool, course: Course, worlds: Worlds) -> tuple[Worlds, Verdicts]:
    plotted, ships = tool.plot((course,)), table.fleet(Ship)
    swell = dial_swell(table, worlds)
    layout = worlds.layout({other.id: other.outline for other in ships.pieces}, swell)
    stops = worlds.poses[ship.id].then(tool.stops(plotted.legs, dict(worlds.figures)))
    landing = land(ship, stops, plotted.ladder, layout, ships.index[ship.id], table.size)
    struck = rammed(table, ship, landing, layout)[0]
    ends, lost, off_table = landing.ends[0], landing.lost[0], landing.off_table[0]
    verdicts = {f"{ship.id} overlaps {ships.pieces[i].id}": struck == i for i in np.unique(struck) if i >= 0}
    verdicts |= {f"{ship.id} stops at speed {len(course.clicks) - n}": lost == n for n in np.unique(lost) if n}
    verdicts[f"{ship.id} leaves the table"] = off_table
    for kind, verb, counts in ((Obstacle, "ends on", ~off_table), (Squadron, "displaces", True)):
        outlines = {piece.id: piece.outline for piece in table.fleet(kind).pieces}
        under = clearances(ship.outline, ends, worlds.layout(outlines, swell)) < -TOUCH
        verdicts |= {f"{ship.id} {verb} {name}": row & counts for name, row in zip(outlines, under, strict=True)}
    return worlds.moved(ship.id, ends), verdicts
