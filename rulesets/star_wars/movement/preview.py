"""Every maneuver open to a ship."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from searoom.geometry.collision.clearance import clearances
from searoom.geometry.outline import Outline
from searoom.geometry.plane import TOUCH
from searoom.geometry.pose import Poses
from searoom.rulesets.core import results
from searoom.rulesets.core.names import listed
from searoom.rulesets.core.results import Outcome, Preview
from searoom.rulesets.core.table import PieceSet
from searoom.rulesets.core.units import Length
from searoom.rulesets.star_wars.model.pieces import GameTable, Marker, Obstacle, Ship, Squadron
from searoom.rulesets.star_wars.model.ruler import RANGES
from searoom.rulesets.star_wars.movement.landing import Landing, land, rammed
from searoom.rulesets.star_wars.movement.tool import Courses, Tool
from searoom.rulesets.star_wars.play import navigation
from searoom.rulesets.star_wars.play.navigation import Navigate
from searoom.rulesets.star_wars.play.obstacles import MINE
from searoom.rulesets.star_wars.play.orders import move_order
from searoom.rulesets.star_wars.shooting.expected_damage import Gunnery
from searoom.rulesets.star_wars.shooting.shot_ruling import dice_at


def preview(table: GameTable, ship: Ship, navigate: Navigate | None, shots: bool = False) -> Preview:
    if table.whole_game and navigate not in navigation.ways(table, ship):
        if extra := navigation.extra_maneuver(table, ship):
            navigate, note = None, f"This is the {extra} maneuver of {ship.id}, to which navigate adds nothing."
        else:
            note = f'{ship.id} cannot pay for navigate = "{navigate}" now, so these courses are only what it might do.'
        table = replace(table, notes=(*table.notes, note))
    plotted = Tool.for_card(ship.card, table.parameters).legal(navigation.allowance(table, ship, navigate).limits)
    ships = table.piece_set(Ship)
    landing = land(ship, ship.pose.then(plotted.stops), plotted.ladder, ships.layout, ships.index[ship.id], table.size)

    def describe() -> Sequence[results.Course]:
        courses = _describe(table, ship, navigate, plotted, landing)
        return _with_shots(table, ship, courses, landing.ends.ravel()) if shots else courses

    return Preview(table, ship, landing.ends.ravel(), describe)


def _describe(
    table: GameTable, ship: Ship, navigate: Navigate | None, plotted: Courses, landing: Landing
) -> Sequence[results.Course]:
    ships, ends = table.piece_set(Ship), landing.ends.ravel()
    closest = rammed(table, ship, landing, ships.layout)
    mines = PieceSet([marker for marker in table.all(Marker) if marker.type == MINE])
    near = (
        _within(table.piece_set(Obstacle), ship.outline, ends, -TOUCH),
        _within(mines, ship.base, ends, table.parameters["distance_1"] + TOUCH),
        _within(table.piece_set(Squadron), ship.outline, ends, -TOUCH),
    )
    courses = []
    verdicts = zip(closest[:, 0].tolist(), landing.lost[:, 0].tolist(), landing.off_table[:, 0].tolist(), strict=True)
    for course, end, (struck, lost, off_table), obstacles, set_off, squadrons in zip(
        plotted.courses, ends, verdicts, *near, strict=True
    ):
        speed, other = len(course.clicks), ships.pieces[struck].id if lost else None
        happenings: list[tuple[object, Outcome, str]] = [
            (off_table, "off-table", "leaves the table"),
            (other, "collision", f"overlaps {other}"),
            (obstacles, "obstacle", f"ends on {listed(obstacles)}"),
            (set_off, "obstacle", f"sets off {listed(set_off)}"),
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


def _within(fleet: PieceSet[Any], outline: Outline, ends: Poses, reach: float) -> list[list[str]]:
    """For each end, the ids of the pieces whose clearance is under `reach`."""
    found: list[list[str]] = [[] for _ in range(len(ends))]
    for piece, end in zip(*(clearances(outline, ends, fleet.layout, max(reach, 0)) < reach).nonzero(), strict=True):
        found[end].append(fleet.pieces[piece].id)
    return found


def _with_shots(table: GameTable, ship: Ship, courses: Sequence[results.Course], ends: Poses) -> list[results.Course]:
    gunnery, count = Gunnery(table), len(ends)
    own, ships = gunnery.fleet.index[ship.id], gunnery.ships
    details: list[dict[str, Any]] = [{"shots_given": [], "shots_taken": []} for _ in courses]
    for word in ("given", "taken"):
        volleys = gunnery.at(own, ends, taken=word == "taken")
        columns = volleys.pose, volleys.attacker, volleys.defender, *volleys.fire[1:]
        for pose, a, d, zone, target, distance, band, obstructed in zip(*(c.tolist() for c in columns), strict=True):
            if dice := dice_at(ships[a], zone, ships[d], band):
                zones = {"from": ships[a].token.arcs[zone].name, "to": ships[d].token.arcs[target].name}
                reach = {"range": RANGES[band], "distance": Length(distance), "obstructed": obstructed, "dice": dice}
                details[pose][f"shots_{word}"].append({"ship": ships[a].id, "other": ships[d].id, **zones, **reach})
        for found, total in zip(details, gunnery.best_total(volleys, count).tolist(), strict=True):
            found[f"damage_{word}"] = total
        if word == "given":
            for found, row in zip(details, gunnery.double_arcs(volleys, count).T, strict=True):
                found["double_arcs"] = [ships[i].id for i in row.nonzero()[0]]
    return [_armed(course, found) for course, found in zip(courses, details, strict=True)]


def _armed(course: results.Course, fire: dict[str, Any]) -> results.Course:
    if course.outcome == "off-table":
        fire = {key: type(value)() for key, value in fire.items()}
    targets = sorted({shot["other"] for shot in fire["shots_given"]} - set(fire["double_arcs"]))
    attackers = sorted({shot["ship"] for shot in fire["shots_taken"]})
    parts = (("double arc on", fire["double_arcs"]), ("can shoot", targets), ("under fire from", attackers))
    summary = "; ".join([course.summary, *(f"{words} {listed(ids)}" for words, ids in parts if ids)])
    return replace(course, summary=summary, details={**course.details, **fire})
