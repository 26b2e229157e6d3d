"""Whether a collision may be a Ram: the run-up and the Fore arc, each with its margin."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely

from searoom.geometry.outline import place_shape
from searoom.geometry.plane import TOUCH, to_xy
from searoom.geometry.pose import bearing
from searoom.rulesets.core.events import Event, Mark, Witness, untyped_event
from searoom.rulesets.core.units import INCH, Length
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship
from searoom.rulesets.dystopian_wars.movement import ram
from searoom.rulesets.dystopian_wars.movement.moves import Moves, is_enough, run_up
from searoom.rulesets.dystopian_wars.movement.navigation import Plotted
from searoom.rulesets.path_moves.hulls import quarter
from searoom.rulesets.path_moves.move_evidence import MoveEvidence

RULE = {
    "diary": "Ram (development diary): 3 inches directly forward before contact, with the enemy in the Fore arc.",
    "4.00": "Ram (Rule Book 4.00, pages 81-83): at least 3 inches moved since any Pivot, with contact in the Fore arc.",
}
NAMES = {"diary": "the development diary", "4.00": "Rule Book 4.00"}


class Test(NamedTuple):
    passed: bool
    margin: float
    text: str


def turning_points(table: GameTable, plotted: Plotted) -> list[float]:
    """The moments of one move at which its run-up becomes enough. Each comes twice, as a stretch of no length."""
    lengths, needed = np.abs(plotted.legs.run[:, 0]).tolist(), table.parameters["ram_run_up"]
    moments: list[float] = []
    moved = 0.0
    for leg, length in enumerate(lengths):
        moved = 0.0 if plotted.pivoting[leg, 0] else moved
        for left in (needed, needed - moved) if length else ():
            moments += [leg + min(left / length, 1)] * 2 if 0 < left <= length + TOUCH else []
        moved += length
    return moments


def ram_check(moves: Moves, passage: MoveEvidence, meeting: int, ship: Ship, assumed: Sequence[str]) -> Event:
    """For one of a move's meetings with an enemy. `ship` is the mover as it is at that moment."""
    table, edition = moves.table, moves.table.edition
    target = table.get(moves.voyages.solids[moves.meetings[0][meeting]].id, Ship)
    distance = float(moves.run_up(edition)[meeting])
    tests = {"run_up": _run_up(moves, passage, target, distance), "arc": _arc(moves, passage, target, meeting)}
    allowed = bool(moves.allowed(edition)[meeting])
    failed = [test for test in tests.values() if not test.passed]
    margin = min(test.margin for test in tests.values()) if allowed else max((t.margin for t in failed), default=0)
    reasons = ", and ".join(test.text for test in failed or tests.values()) if failed or allowed else "it is a Pivot"
    effects = [f"Run-up: {_shown(table, tests['run_up'])}. Fore arc: {_shown(table, tests['arc'])}."]
    details: dict[str, Any] = {"other": target.id, "allowed": allowed}
    details |= {name: {"passed": test.passed, "margin": Length(test.margin)} for name, test in tests.items()}
    details["run_up"] |= {"distance": Length(distance), "needed": Length(table.parameters["ram_run_up"])}
    used = ["diary_run_up"] * (edition == "diary" and bool(moves.plotted.legs.angle[: moves.voyages.leg[0] + 1].any()))
    used += ["edge_contact"] * (edition != "diary" and len(passage.points(target)) > 1 and _straddles(moves, meeting))
    if allowed:
        details["odds"] = odds = ram.ram_odds(table, ship, target, ram.Blow.of(ship, target, *moves.impacts[meeting]))
        effects.append(ram.odds_text(ship, target, odds))
        used += ram.rests_on(table, ship)

    points, short = passage.points(target), table.parameters["ram_run_up"] - distance
    line = None
    if not passage.turning and abs(abs(short) - min(margin, passage.margin)) <= abs(short) / 10:
        bow = sum(points) / len(points)
        line = bow, bow + 1j * passage.end.turn * short  # to where it would be after just enough
    centres = (passage.end.at, target.pose.at) * (edition == "diary" and not tests["arc"].passed)
    evidence = _old(passage.evidence(margin, target, Witness(line, (*points, *centres))))
    other = next(name for name in NAMES if name != edition)
    details["other_edition"] = otherwise = bool(moves.allowed(other)[meeting])
    if otherwise != allowed:
        evidence["notes"] += (f"Under {NAMES[other]}, it could{' not' * allowed} ram.",)
    return untyped_event(
        kind="ram-check",
        ship=ship.id,
        rule=RULE[edition],
        text=f"{ship.id} {'may' if allowed else 'cannot'} ram {target.id}: {reasons}.",
        details=details,
        effects=tuple(effects),
        assumed=(*assumed, *table.parameters.assumed(*used)),
        marks=lambda: _marks(moves, passage, target, distance),
        **evidence,
    )


def _shown(table: GameTable, test: Test) -> str:
    return f"{'passes' if test.passed else 'fails'}, with a margin of {table.unit.text(test.margin)}"


def _straddles(moves: Moves, meeting: int) -> bool:
    return bool(moves.touches(front=True)[meeting] and moves.touches(front=False)[meeting])


def _run_up(moves: Moves, passage: MoveEvidence, target: Ship, distance: float) -> Test:
    table, approach = moves.table, passage.approach(target)
    passed = bool(is_enough(table, np.array(distance)))
    along = is_enough(table, run_up(table, table.edition, moves.plotted, approach.middles, approach.legs))
    margin = min(approach.avoids(along != passed), approach.depth)
    needed, had = table.parameters["ram_run_up"], table.unit.text(distance)
    text = f"it ran {had} directly forward" if table.edition == "diary" else f"it moved {had}"
    if moves.plotted.pivoting[: moves.voyages.leg[0] + 1].any():
        text += " since its Pivot"
    elif table.edition == "diary" and not passed and moves.plotted.legs.angle[: moves.voyages.leg[0] + 1].any():
        text += " since its last turn"
    short = "" if passed else f", {table.unit.text(needed - distance)} short of the {table.unit.text(needed)} needed"
    return Test(passed, max(margin, 0), text + short)


def _arc(moves: Moves, passage: MoveEvidence, target: Ship, meeting: int) -> Test:
    edition, approach = moves.table.edition, passage.approach(target)
    passed = bool(moves.in_arc(edition)[meeting])
    margin = approach.centre_stays(passed) if edition == "diary" else approach.contact_stays(passed)
    text = f"the point of contact is {'in' if passed else 'outside'} its Fore arc"
    if edition == "diary":
        off = abs((bearing(passage.end.local(target.pose.at)) + 180) % 360 - 180)
        text = f"{target.id}'s centre is {off:.1f} degrees off the bow, {'in' if passed else 'outside'} its Fore arc"
    return Test(passed, max(min(margin, approach.depth), 0), text)


def _marks(moves: Moves, passage: MoveEvidence, target: Ship, distance: float) -> list[Mark]:
    end, table = passage.end, moves.table
    reach = max(abs(target.pose.at - end.at), moves.ship.outline.radius) + INCH
    arc = shapely.intersection(quarter("front", reach), shapely.Point(0, 0).buffer(reach))
    marks = [Mark("arc", place_shape(arc, end), "Fore arc"), passage.contact_mark(target)]
    if table.edition == "diary":
        marks.append(Mark("sight", shapely.LineString(to_xy([end.at, target.pose.at]))))
    poses = moves.voyages.paths_sailed.drawn(spacing=INCH / 50)
    if distance and len(poses) > 1:
        track = shapely.LineString(to_xy(poses.at[::-1]))
        counted = shapely.line_interpolate_point(track, np.linspace(0, distance, 30))
        marks.append(
            Mark("path", shapely.LineString(shapely.get_coordinates(counted)), f"run-up {table.unit.text(distance)}")
        )
    return marks


def _old(e: Any) -> dict[str, Any]:
    return {
        "margin": e.margin,
        "witness": e.witness,
        "close_call": bool(e.doubt),
        "notes": (e.doubt,) if e.doubt else (),
    }
