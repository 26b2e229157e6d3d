"""Checks of another tool's functions against Searoom's. Each raises Broken with a small case on which they differ."""

import cmath
import copy
import math
from collections.abc import Callable, Sequence
from typing import Any

import hypothesis
import numpy as np
from hypothesis import Phase, assume, given
from hypothesis import strategies as st

from searoom.geometry.collision.clearance import Layout, clearance, clearances
from searoom.geometry.collision.sweep import first_contacts
from searoom.geometry.motion.paths import Leg, Paths
from searoom.geometry.plane import TOUCH
from searoom.geometry.pose import Pose, Poses
from searoom.rulesets.core.errors import SearoomError
from searoom.scenarios.scenario import Scenario
from searoom.testing.laws import repeatable_settings, search
from searoom.testing.pool import amended
from searoom.testing.shapes import Shape, awkward_pairs, between, outline_of, pairs, shape_of
from searoom.testing.tables import scenarios
from searoom.testing.verdicts import SAME_PLACE, Broken, end_of, moves_in, place_text, require, same_place

ORIGIN = Pose(0j)


def check_overlap(
    overlaps: Callable[[Shape, Shape], object],
    *,
    discs: bool = True,
    concave: bool = True,
    tolerance: float = 0,
    examples: int = 500,
) -> None:
    """`overlaps(a, b)` says whether two shapes overlap. Within 1e-6 mm they only touch.

    Either answer passes where they are less than `tolerance`, in millimetres, from touching.
    """

    def law(pair: tuple[Shape, Shape]) -> None:
        gap, theirs = _gap(*pair), bool(overlaps(*pair))
        require(
            theirs == (gap < -TOUCH) or abs(gap) < tolerance,
            f"the gap is {gap:.3g} mm, but overlap is {theirs}: {pair}",
        )

    _check_law(law, awkward_pairs(discs, concave), examples)


def check_within(
    within: Callable[[Shape, Shape, float], object],
    *,
    discs: bool = True,
    concave: bool = True,
    tolerance: float = 0,
    examples: int = 500,
) -> None:
    """`within(a, b, reach)` says whether two shapes are at most `reach` apart. The end of a band belongs to it.

    Either answer passes where their gap is less than `tolerance`, in millimetres, from `reach`.
    """

    def law(case: tuple[tuple[Shape, Shape], float]) -> None:
        pair, reach = case
        gap, theirs = _gap(*pair), bool(within(*pair, reach))
        require(
            theirs == (gap <= reach + TOUCH) or abs(gap - reach) < tolerance,
            f"the gap is {gap:.9f} mm, but within {reach} is {theirs}: {pair}",
        )

    reaches = st.sampled_from([304.8, 123.3, 76.2])
    _check_law(
        law, reaches.flatmap(lambda reach: st.tuples(awkward_pairs(discs, concave, reach), st.just(reach))), examples
    )


def check_first_contact(
    first_contact: Callable[[Shape, Shape, tuple[float, float]], float | None],
    *,
    discs: bool = True,
    concave: bool = True,
    tolerance: float = SAME_PLACE,
    examples: int = 500,
) -> None:
    """`first_contact(mover, other, (dx, dy))` gives how far the mover goes before it is stopped, or None if it is not.

    It is stopped at the touch from which going on would overlap, so it may slide along an edge. It has no discs.
    Another answer passes if it is right for shapes that are `tolerance` millimetres larger or smaller.
    """

    def law(case: tuple[tuple[Shape, Shape], float, float, bool]) -> None:
        (other, met), slant, length, clockwise = case
        assume(met.points and not met.discs)
        edge = complex(*met.points[1]) - complex(*met.points[0])
        run = cmath.rect(length, cmath.phase(edge) + math.radians(slant))
        mover = shape_of(outline_of(met), Pose(-0.61 * run))
        assume(_gap(mover, other) >= -TOUCH)
        path, layout = Paths.one(ORIGIN, [Leg(run=run)]), Layout([outline_of(other)], ORIGIN.array)
        ours = length * first_contacts(outline_of(mover), path, layout, arriving=False).item()
        if clockwise:
            mover, other = mover.rewound(), other.rewound()
        theirs = first_contact(mover, other, (run.real, run.imag))
        require(
            math.isclose(ours, math.inf if theirs is None else theirs, abs_tol=tolerance)
            or _stops_within(mover, other, run, ours, theirs, tolerance),
            f"it is stopped after {ours if ours < math.inf else None} mm, not {theirs}: "
            f"{mover, other, (run.real, run.imag)}",
        )

    slants = st.sampled_from([0, 90, 180, 270]) | between(1, 359)
    _check_law(law, st.tuples(pairs(discs, concave), slants, between(100, 400), st.booleans()), examples)


def check_move(
    move: Callable[[dict[str, Any]], Sequence[float]],
    game: str | Scenario,
    *,
    alone: bool = False,
    tolerance: float = SAME_PLACE,
    examples: int = 200,
) -> None:
    """`move(data)` takes a scenario with one order, as `tomllib` would read it, and gives the ship's x, y and heading.

    With `alone`, there is nothing else on the table. The message of a failure holds the scenario as a file.
    The end may be out by `tolerance` millimetres, and by as many degrees.
    """

    def same_end(scenario: Scenario) -> None:
        for ours in moves_in(scenario):
            x, y, heading = move(copy.deepcopy(dict(scenario.data)))
            table, end = scenario.start, end_of(ours.step.events)
            theirs = Pose(complex(x, y) * table.unit.millimetres, heading)
            require(
                same_place(end, theirs, tolerance),
                f"{ours} ends at {place_text(table, end)}, not {place_text(table, theirs)}.",
            )

    tables = scenarios(game, pieces=1 if alone else 8, orders=1)
    cases = st.builds(_with_heading, tables, st.sampled_from([None, None, None, 355.0, 5.0]))
    if found := search(cases, [same_end], examples=examples):
        raise Broken(found.text)


def _with_heading(scenario: Scenario, heading: float | None) -> Scenario:
    """Turn the ship that moves to a heading, if it has room, so that some moves turn through 360 degrees."""
    if heading is None or not scenario.orders:
        return scenario
    mover = scenario.data["orders"][0]["ship"]
    ships = [ship | {"heading": heading} if ship["id"] == mover else ship for ship in scenario.data["ships"]]
    try:
        turned, refusal = amended(scenario, ships=ships).as_far_as_legal()
    except SearoomError:
        return scenario
    return scenario if refusal else turned


def _stops_within(
    mover: Shape, other: Shape, run: complex, ours: float, theirs: float | None, tolerance: float
) -> bool:
    """Tell whether a tolerance explains another stop, as it can where two shapes meet at a slant or only graze."""
    if tolerance <= SAME_PLACE or (theirs is not None and not 0 <= theirs <= abs(run)):
        return False
    end = abs(run) if theirs is None else theirs
    shifts = np.linspace(min(ours, end), end, 1000) * run / abs(run)
    poses = Poses.from_rows(np.column_stack([shifts.real, shifts.imag, np.zeros(len(shifts))]))
    gaps = clearances(outline_of(mover), poses, Layout([outline_of(other)], ORIGIN.array), np.inf).ravel()
    return bool(gaps.min() >= -tolerance and (theirs is None or gaps[-1] <= tolerance))


def _gap(a: Shape, b: Shape) -> float:
    return clearance(outline_of(a), ORIGIN, outline_of(b), ORIGIN)


def _check_law[T](law: Callable[[T], None], cases: st.SearchStrategy[T], examples: int) -> None:
    @hypothesis.seed(0)
    @repeatable_settings(examples, Phase.shrink)
    @given(cases)
    def attempt(case: T) -> None:
        law(case)

    attempt()
