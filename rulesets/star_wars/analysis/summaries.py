"""The words and JSON fields for each course of a preview."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, get_args

from searoom.geometry.collision.clearance import clearances
from searoom.geometry.outline import Outline
from searoom.geometry.plane import TOUCH, Indices
from searoom.geometry.pose import Poses
from searoom.rulesets.core import results
from searoom.rulesets.core.names import listed
from searoom.rulesets.core.results import OrderData, Outcome
from searoom.rulesets.core.table import PieceSet
from searoom.rulesets.core.units import Length
from searoom.rulesets.star_wars.analysis.aftermath import Losses
from searoom.rulesets.star_wars.model.pieces import GameTable, Obstacle, Ship, Squadron
from searoom.rulesets.star_wars.model.ruler import RANGES
from searoom.rulesets.star_wars.movement.landing import Landing, closest_overlapped
from searoom.rulesets.star_wars.movement.tool import Courses
from searoom.rulesets.star_wars.play import obstacles as obstacle_rules
from searoom.rulesets.star_wars.shooting.expected_damage import ExpectedDamage


def describe(
    table: GameTable,
    ship: Ship,
    orders: Sequence[OrderData],
    plotted: Courses,
    landing: Landing,
    losses: Sequence[Losses],
) -> Sequence[results.PreviewedMove]:
    """Say how each course ends."""
    ships, ends = table.piece_set(Ship), landing.ends.ravel()
    closest = closest_overlapped(table, ship, landing, ships.layout)
    mines = PieceSet(obstacle_rules.mines(table))
    near = (
        _pieces_within(table.piece_set(Obstacle), ship.outline, ends, -TOUCH),
        _pieces_within(mines, ship.base, ends, table.parameters["distance_1"] + TOUCH),
        _pieces_within(table.piece_set(Squadron), ship.outline, ends, -TOUCH),
    )
    courses = []
    verdicts = zip(closest[:, 0].tolist(), landing.lost[:, 0].tolist(), landing.off_table[:, 0].tolist(), strict=True)
    for order, course, end, (struck, lost, off_table), obstacles, set_off, squadrons, loss in zip(
        orders, plotted.courses, ends, verdicts, *near, losses, strict=True
    ):
        speed, other = course.speed_at(len(course.clicks)), ships.pieces[struck].id if lost else None
        happenings: list[tuple[object, Outcome, str]] = [
            (off_table, "off-table", "leaves the table"),
            (other, "collision", f"overlaps {other}"),
            (obstacles, "obstacle", f"ends on {listed(obstacles)}"),
            (set_off, "obstacle", f"sets off {listed(set_off)}"),
            (squadrons, "squadrons", f"displaces {listed(squadrons)}"),
        ]
        found = [(outcome, words) for happened, outcome, words in happenings if happened] or [("clear", "clear")]
        details: dict[str, Any] = {"speed": speed, "stops_at": max(speed - lost, 0), "off_table": off_table}
        details |= {"obstacles": obstacles, "displaces": squadrons}
        phrases = [words for _, words in found]
        if destroyed := [name for name in loss.ships if not (off_table and name == ship.id)]:
            details["destroys"] = destroyed
            phrases.append(f"and {listed(destroyed)} {'is' if len(destroyed) == 1 else 'are'} destroyed")
        courses.append(
            results.PreviewedMove(
                order=order,
                end=end,
                group=f"speed {speed}",
                outcome=found[0][0],
                summary=", ".join(phrases),
                overlaps=other,
                details=details,
            )
        )
    return courses


def joined(first: results.PreviewedMove, second: results.PreviewedMove) -> results.PreviewedMove:
    """Give a course and the extra maneuver that follows it as one course, whose outcome is the worse of theirs."""
    lists = [key for key in ("obstacles", "displaces", "destroys") if key in first.details or key in second.details]
    both = {key: list(dict.fromkeys(first.details.get(key, []) + second.details.get(key, []))) for key in lists}
    return replace(
        first,
        then=second.order,
        end=second.end,
        outcome=max(first.outcome, second.outcome, key=get_args(Outcome).index),
        summary=first.summary
        if first.summary == second.summary == "clear"
        else f"{first.summary}, then {second.summary}",
        overlaps=first.overlaps or second.overlaps,
        details={**first.details, **both, "off_table": second.details["off_table"]},
    )


def _pieces_within(pieces: PieceSet[Any], outline: Outline, ends: Poses, reach: float) -> list[list[str]]:
    """List, for each end, the ids of the pieces whose clearance is under `reach`."""
    found: list[list[str]] = [[] for _ in range(len(ends))]
    for piece, end in zip(*(clearances(outline, ends, pieces.layout, max(reach, 0)) < reach).nonzero(), strict=True):
        found[end].append(pieces.pieces[piece].id)
    return found


def with_shots(
    table: GameTable, ship: Ship, courses: Sequence[results.PreviewedMove], speeds: Indices, losses: Sequence[Losses]
) -> list[results.PreviewedMove]:
    """Add the shots that the ship gives and takes where each course ends, among the ships that it leaves in play."""
    found = list(courses)
    for lost in dict.fromkeys(losses):
        among = [i for i, each in enumerate(losses) if each == lost]
        ends = Poses.of([courses[i].end for i in among])
        for i, fire in zip(among, _fire(lost.taken_from(table, ship), ship, ends, speeds[among]), strict=True):
            found[i] = _with_fire(courses[i], fire, ship)
    return found


def _fire(table: GameTable, ship: Ship, ends: Poses, speeds: Indices) -> list[dict[str, Any]]:
    """Give the JSON fields for the shots at each end."""
    expected, count = ExpectedDamage(table), len(ends)
    own, ships = expected.piece_set.index[ship.id], expected.ships
    details: list[dict[str, Any]] = [{"shots_given": [], "shots_taken": []} for _ in range(count)]
    for word in ("given", "taken"):
        open_shots = expected.at(own, ends, taken=word == "taken", speeds=speeds)
        columns = open_shots.pose, open_shots.attacker, open_shots.defender, *open_shots.fire[1:-1]
        rows = zip(*(column.tolist() for column in columns), strict=True)
        for (pose, a, d, zone, target, distance, band, _), pool in zip(rows, expected.pools(open_shots), strict=True):
            if (dice := pool.dice) and not pool.forbidden:
                zones = {"from": ships[a].token.arcs[zone].name, "to": ships[d].token.arcs[target].name}
                reach = {
                    "range": RANGES[band],
                    "distance": Length(distance),
                    "obstructed": pool.obstructed,
                    "dice": dice,
                }
                details[pose][f"shots_{word}"].append({"ship": ships[a].id, "other": ships[d].id, **zones, **reach})
        for found, total in zip(details, expected.best_total(open_shots, count).tolist(), strict=True):
            found[f"damage_{word}"] = total
        if word == "given":
            for found, row in zip(details, expected.double_arcs(open_shots, count).T, strict=True):
                found["double_arcs"] = [ships[i].id for i in row.nonzero()[0]]
    return details


def _with_fire(course: results.PreviewedMove, fire: dict[str, Any], ship: Ship) -> results.PreviewedMove:
    if course.outcome == "off-table" or ship.id in course.details.get("destroys", ()):
        fire = {key: type(value)() for key, value in fire.items()}
    targets = sorted({shot["other"] for shot in fire["shots_given"]} - set(fire["double_arcs"]))
    attackers = sorted({shot["ship"] for shot in fire["shots_taken"]})
    parts = (("double arc on", fire["double_arcs"]), ("can shoot", targets), ("under fire from", attackers))
    summary = "; ".join([course.summary, *(f"{words} {listed(ids)}" for words, ids in parts if ids)])
    return replace(course, summary=summary, details={**course.details, **fire})
