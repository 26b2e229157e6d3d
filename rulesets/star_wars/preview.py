"""Every maneuver open to a ship."""

from __future__ import annotations

from collections.abc import Sequence

from geometry.clearance import clearances
from geometry.plane import TOUCH
from rulesets.core import results
from rulesets.core.names import listed
from rulesets.core.results import Outcome, Preview
from rulesets.star_wars import navigation
from rulesets.star_wars.landing import Landing, closest, land, ranges_to_overlapped
from rulesets.star_wars.navigation import Navigate
from rulesets.star_wars.orders import move_order
from rulesets.star_wars.pieces import Battle, Obstacle, Ship, Squadron
from rulesets.star_wars.tool import Courses, Tool


def preview(table: Battle, ship: Ship, navigate: Navigate | None) -> Preview:
    plotted = Tool.for_card(ship.card, table.figures).legal(navigation.allowance(table, ship, navigate).limits)
    ships = table.fleet(Ship)
    landing = land(ship, ship.pose.then(plotted.stops), plotted.ladder, ships.layout, ships.index[ship.id], table.size)
    return Preview(table, ship, landing.ends.ravel(), lambda: _describe(table, ship, navigate, plotted, landing))


def _describe(
    table: Battle, ship: Ship, navigate: Navigate | None, plotted: Courses, landing: Landing
) -> Sequence[results.Course]:
    ships, ends = table.fleet(Ship), landing.ends.ravel()
    bases = [other.base for other in ships.pieces]
    rammed = closest(ranges_to_overlapped(ship, landing, ships.layout, bases, table.figures.rule("closest_ship")))
    under: dict[type, list[list[str]]] = {}
    for kind in (Obstacle, Squadron):
        fleet = table.fleet(kind)
        under[kind] = [[] for _ in plotted.courses]
        for piece, course in zip(*(clearances(ship.outline, ends, fleet.layout) < -TOUCH).nonzero(), strict=True):
            under[kind][course].append(fleet.pieces[piece].id)
    courses = []
    verdicts = zip(rammed[:, 0].tolist(), landing.lost[:, 0].tolist(), landing.off_table[:, 0].tolist(), strict=True)
    for course, end, (struck, lost, off_table), obstacles, squadrons in zip(
        plotted.courses, ends, verdicts, under[Obstacle], under[Squadron], strict=True
    ):
        speed, other = len(course.clicks), ships.pieces[struck].id if lost else None
        happenings: list[tuple[object, Outcome, str]] = [
            (off_table, "off-table", "leaves the table"),
            (other, "collision", f"overlaps {other}"),
            (obstacles, "obstacle", f"ends on {listed(obstacles)}"),
            (squadrons, "squadrons", f"displaces {listed(squadrons)}"),
        ]
        found = [(outcome, words) for happened, outcome, words in happenings if happened] or [("clear", "clear")]
        details = {"speed": speed, "stops_at": speed - lost, "off_table": off_table}
        courses.append(
            results.Course(
                order=move_order(ship, course, navigate),
                end=end,
                group=f"speed {speed}",
                outcome=found[0][0],
                summary=", ".join(words for _, words in found),
                overlaps=other,
                details={**details, "obstacles": obstacles, "displaces": squadrons},
            )
        )
    return courses
