"""Finding the one pose that fits a piece's tape measurements, or saying why there is none."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from searoom.geometry.collision.clearance import Layout, clearances
from searoom.geometry.collision.separation import separation
from searoom.geometry.fitting.least_squares import Fit, fit_with_errors, gradients, refine_poses
from searoom.geometry.outline import Disc, Outline
from searoom.geometry.plane import Floats
from searoom.geometry.pose import Pose, Poses, clockwise
from searoom.rulesets.core import names
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.units import Unit

#: Each edge of the table, and the direction inward from it.
EDGES = {"left edge": 1, "right edge": -1, "bottom edge": 1j, "top edge": -1j}
#: However exact a file says it is, a tape is allowed this error, in millimetres, before it is called wrong.
LEAST_ERROR = 0.25
#: Measurements that miss by more than this many standard deviations, taken together, do not fit.
SIGMAS = 3.5
#: The most pairs of convex parts that one piece's measurements may compare.
MOST_PARTS = 16

PlacedOutline = tuple[Outline, Pose]


class Reading(NamedTuple):
    """One measurement with the tape."""

    #: A point of the piece in its own frame, or an outline whose nearest point counts.
    own: complex | Outline
    #: An edge's name, a point on the table, or the nearest point of another piece.
    to: str | complex | PlacedOutline
    distance: float


@dataclass(frozen=True, kw_only=True)
class PoseProblem:
    """All that is known about where one piece stands."""

    outline: Outline
    readings: tuple[Reading, ...]
    #: None if it is to be found.
    heading: float | None
    near: complex | None
    #: What it cannot be standing on.
    others: tuple[PlacedOutline, ...]
    size: complex
    unit: Unit
    #: Standard deviations: of each reading, and in radians of a heading that is given.
    error: float
    heading_error: float

    def misses(self, poses: Poses) -> Floats:
        """Give how far out each reading is, at each pose."""
        return np.array([self._length(own, to, poses) - distance for own, to, distance in self.readings])

    def _length(self, own: complex | Outline, to: str | complex | PlacedOutline, poses: Poses) -> Floats:
        if isinstance(to, str):
            rim = [(own, 0.0)] if isinstance(own, complex) else [*((p, 0.0) for p in own.ring), *own.discs]
            points, radii = (np.array(column)[:, None] for column in zip(*rim, strict=True))
            corner = self.size if to in ("right edge", "top edge") else 0
            return np.asarray((((poses.place(points) - corner) / EDGES[to]).real - radii).min(axis=0))
        if isinstance(own, complex) and isinstance(to, complex):
            return np.abs(poses.place(own) - to)
        shape, pose = (_dot(0j), Pose(to)) if isinstance(to, complex) else to
        ours = _dot(own) if isinstance(own, complex) else own
        return np.asarray(clearances(ours, poses, Layout([shape], pose.array), np.inf)[0])

    def describe(self, pose: Pose) -> str:
        return self.unit.point_text(pose.at) + (f" heading {round(pose.heading) % 360}" if self.heading is None else "")


def _dot(point: complex) -> Outline:
    return Outline((), (Disc(point, 0.0),))


def solve_pose(problem: PoseProblem) -> Fit:
    """Find the pose that fits the readings. Raises ScenarioError if they fit no place, or more than one."""
    readings, unit = problem.readings, problem.unit
    _check_effort(readings)
    own, to, distance = readings[0]
    only_touches = len(readings) == 1 and not distance
    if only_touches and problem.near is not None and isinstance(own, Outline) and isinstance(to, tuple):
        pose = Pose(problem.near, problem.heading or 0.0)
        for _ in range(3):  # the way out of an overlap is a little short each time
            apart = separation(own, pose, *to)
            pose = pose.shifted(apart.on_second - apart.on_first)
        return Fit(pose, problem.error, math.degrees(problem.heading_error))
    needed = 3 if problem.heading is None else 2
    if len(readings) < needed:
        alone = " With touching alone, near = [x, y] is enough." if only_touches else ""
        raise ScenarioError(
            f"{names.counted(len(readings), 'measurement')} cannot fix its place.",
            f"It takes three, or two and a heading.{alone}",
        )

    error, lever_arm = max(problem.error, LEAST_ERROR), problem.outline.radius if problem.heading is None else 0.0
    poses, costs = refine_poses(problem.misses, _first_guesses(problem), lever_arm)
    order = np.argsort(costs, kind="stable")
    poses, costs = poses[order], costs[order]
    if costs[0] > (SIGMAS * error) ** 2:
        off = np.abs(problem.misses(poses[:1])[:, 0])
        raise ScenarioError(
            f"its measurements fit no place: at best, number {off.argmax() + 1} is out by {unit.text(off.max())}.",
            f"Check each one, its corners and its unit: a bare number is in {unit.in_full}.",
        )
    fitting = _distinct(poses[costs <= (SIGMAS * error) ** 2], problem.outline.radius, error)
    places = [pose for pose in fitting if _has_room(problem, pose, error)]
    if not places:
        raise ScenarioError(
            f"its measurements put it at {problem.describe(fitting[0])}, which is off the table or on another piece.",
            "Check each one, and its corners.",
        )
    if (near := problem.near) is not None:
        places.sort(key=lambda pose: abs(pose.at - near))
        places = [pose for pose in places if abs(pose.at - near) < abs(places[0].at - near) + 2 * error]
    fit = _fit_with_uncertainty(problem, places[0], needed)
    if len(places) > 1:
        shown = names.listed([problem.describe(pose) for pose in places[:4]] + (["others"] if len(places) > 4 else []))
        raise ScenarioError(
            f"its measurements fit {'two' if len(places) == 2 else len(places)} places: {shown}.",
            "Add one more measurement" + (", or say roughly where it is with near = [x, y]." if near is None else "."),
        )
    return fit


def _check_effort(readings: tuple[Reading, ...]) -> None:
    pairs_of_parts = sum(
        (1 if isinstance(own, complex) else len(own.parts)) * (1 if isinstance(to, complex) else len(to[0].parts))
        for own, to, _ in readings
        if not isinstance(to, str)
    )
    if pairs_of_parts > MOST_PARTS:
        raise ScenarioError("these outlines are too intricate to measure between.", "Measure between named points.")


def _first_guesses(problem: PoseProblem) -> Poses:
    """Spread poses at about the right distance from the first thing measured to, or else all over the table."""
    spots = np.array([complex(x * problem.size.real, y * problem.size.imag) for x in (0.2, 0.8) for y in (0.2, 0.8)])
    for _, to, distance in reversed(problem.readings):
        if not isinstance(to, str):
            centre, reach = (to, 0.0) if isinstance(to, complex) else (to[1].at, to[0].radius)
            spots = centre + (distance + reach + problem.outline.radius / 2) * clockwise(np.arange(7, 360, 45))
    headings = np.arange(11, 360, 45) if problem.heading is None else [problem.heading]
    return Poses(np.repeat(spots, len(headings)), np.tile(clockwise(headings), len(spots)))


def _distinct(poses: Poses, radius: float, error: float) -> list[Pose]:
    kept: list[Pose] = []
    for pose in poses:
        if all(abs(pose.at - other.at) + radius * abs(pose.turn - other.turn) > 2 * error for other in kept):
            kept.append(pose)
    return kept


def _has_room(problem: PoseProblem, pose: Pose, error: float) -> bool:
    if not (0 <= pose.at.real <= problem.size.real and 0 <= pose.at.imag <= problem.size.imag):
        return False
    close = [(o, p) for o, p in problem.others if abs(p.at - pose.at) < o.radius + problem.outline.radius]
    layout = Layout([outline for outline, _ in close], Poses.of([at for _, at in close]))
    return bool((clearances(problem.outline, pose.array, layout) > -SIGMAS * error).all())


def _fit_with_uncertainty(problem: PoseProblem, pose: Pose, unknowns: int) -> Fit:
    """Work out what the tape's error does to the pose. Readings that disagree show that it is larger."""
    lever_arm = problem.outline.radius
    (miss,), (slopes,) = gradients(problem.misses, pose.array, lever_arm)
    if np.linalg.svd(slopes[:, :unknowns], compute_uv=False)[-1] < 0.02:
        raise ScenarioError(
            f"its measurements leave it free to slide or turn, near {problem.describe(pose)}.",
            "Add one across the others, or one from another of its corners.",
        )
    error = max(problem.error, math.sqrt((miss**2).sum() / max(len(miss) - unknowns, 1)))
    response = np.asarray(np.linalg.pinv(slopes[:, :unknowns]), np.float64)
    if problem.heading is None:
        fit = fit_with_errors(pose, error * response / np.array([[1], [1], [lever_arm]]))
        return fit._replace(heading=min(fit.heading, 45))
    swing = response @ slopes[:, 2:] * lever_arm * problem.heading_error
    effects = np.block([[error * response, swing], [np.zeros(len(miss)), problem.heading_error]])
    return fit_with_errors(Pose(pose.at, problem.heading), effects)
