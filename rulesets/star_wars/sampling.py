"""A maneuver's verdicts in many worlds at once, for the odds."""

import numpy as np

from geometry.clearance import clearances
from geometry.plane import TOUCH, Floats
from rulesets.core.worlds import Verdicts, Worlds
from rulesets.star_wars.course import Course
from rulesets.star_wars.landing import land, rammed
from rulesets.star_wars.pieces import Battle, Obstacle, Ship, Squadron
from rulesets.star_wars.tool import Tool


def dial_swell(table: Battle, worlds: Worlds) -> Floats:
    return worlds.figures["dial_stands_out"] - table.figures["dial_stands_out"]


def sample_maneuver(table: Battle, ship: Ship, tool: Tool, course: Course, worlds: Worlds) -> tuple[Worlds, Verdicts]:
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
