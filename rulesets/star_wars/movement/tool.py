"""The maneuver tool: where each course puts a ship, and which courses would put it on the tool.

The tool is a jointed ruler that hooks, or keys, into one side of a ship's base. A course bends each joint by some
clicks. The ship is then set down beside the joint that its speed names, and may not lie on the tool itself.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
import shapely

from searoom.geometry.collision.clearance import Layout, overlapping
from searoom.geometry.motion import jointed
from searoom.geometry.outline import Outline, rectangle
from searoom.geometry.plane import Flags, Floats, Indices, Points, read_only
from searoom.geometry.pose import Pose, Poses
from searoom.rulesets.core.events import Mark
from searoom.rulesets.core.parameters import Parameters
from searoom.rulesets.star_wars.model.bases import rear_base
from searoom.rulesets.star_wars.model.cards import ShipCard
from searoom.rulesets.star_wars.model.course import SIDES, Clicks, Course, Side, click_text

#: The most clicks at each joint, for every way in which a ship may use its chart and its extra yaw.
Limits = tuple[tuple[int, ...], ...]


@dataclass(frozen=True, eq=False)
class Courses:
    """C courses, and the U places where a ship on them can stop, in the ship's own frame."""

    courses: Sequence[Course]
    #: Each stop as the part of a course that leads to it. The last is the start.
    legs: Sequence[Course]
    #: Shape (U, 1).
    stops: Poses
    #: Shape (C, speeds): each course's stops, as indices, from the plotted one back to the start, which pads the row.
    #: A ship that would overlap another tries them in this order.
    fallbacks: Indices


class Tool(NamedTuple):
    """The tool, as it keys into one size of base."""

    parameters: Parameters
    #: Width + i length.
    base: complex
    #: The middle of the front edge of the base that it keys into.
    bow: complex

    @classmethod
    def for_card(cls, card: ShipCard, parameters: Parameters) -> Tool:
        return cls(parameters, card.base, 2 * rear_base(card) + 0.5j * card.base.imag)

    def stops(self, legs: Sequence[Course], sampled: Mapping[str, Floats] | None = None) -> Poses:
        """Give where each leg ends, with shape (legs, samples). `sampled` varies some parameters by sample."""
        joints, key = self._joints_and_key(legs, sampled or {})
        return jointed.poses_at_joints(joints[[len(leg.clicks) for leg in legs], np.arange(len(legs))], key)

    def plot(self, courses: tuple[Course, ...]) -> Courses:
        return _plot(self, courses)

    def legal(self, limits: Limits, in_place: bool = False) -> Courses:
        """Plot every course within `limits` that keeps the ship off the tool."""
        return _legal(self, limits, in_place)

    def open_sides(self, clicks: Clicks, in_place: bool = False) -> tuple[Side, ...]:
        """List the sides on which the tool may be for these clicks."""
        return _open_sides(self, clicks, in_place)

    def covers(self, courses: Sequence[Course]) -> Flags:
        """Say whether the base would lie on the tool, at the start or at the end of each course."""
        joints, key = self._joints_and_key(courses, {})
        joints, key = Poses(joints.at[..., 0] + key[:, 0], joints.turn[..., 0]), key[:, 0]
        ends = self.stops(courses)[:, 0]
        bases = Poses(np.stack([ends.at * 0, ends.at]), np.stack([ends.turn * 0 + 1, ends.turn]))
        layout = Layout([rectangle(self.base.real, self.base.imag)] * 2, bases)
        past_end = np.arange(len(joints))[:, None] - [len(course.clicks) for course in courses]
        has_links = np.array([not course.in_place for course in courses])
        links = overlapping(self._link("joint_spacing"), joints, layout) & (past_end < 0) & has_links
        tails = overlapping(self._link("tool_tail"), joints, layout) & (past_end == 0)
        return np.asarray((links | tails).any(axis=0))

    def marks(self, course: Course, start: Pose) -> list[Mark]:
        """Draw the tool as it lies on the table, link by link, and its joints."""
        if not course.clicks:
            return []
        joints = self.joints(course, start)
        links = [] if course.in_place else self._link("joint_spacing").polygons(joints[:-1])
        links += self._link("tool_tail").polygons(joints[-1:])
        pivots = zip(joints.at[1:].tolist(), course.clicks, strict=True)
        return [Mark("tool", link) for link in links] + [
            Mark("tool", shapely.Point(at.real, at.imag), click_text(click)) for at, click in pivots
        ]

    def joints(self, course: Course, start: Pose) -> Poses:
        """Give the tool's joints on the table, from the one beside the ship."""
        joints, key = self._joints_and_key([course], {})
        return start.then(Poses(joints.at + key, joints.turn).ravel())

    def _link(self, length: str) -> Outline:
        # A straight tool lies beside the base, whatever dimensions the user has measured.
        width = min(self.parameters["tool_width"], 2 * self.parameters["base_side_to_centreline"])
        return jointed.link(width, self.parameters[length])

    def _joints_and_key(self, courses: Sequence[Course], sampled: Mapping[str, Floats]) -> tuple[Poses, Points]:
        """Give the joints, shape (joints, courses, samples), with the first at 0, and where that is on the ship."""
        spacing, behind, beside = (
            sampled.get(name, self.parameters[name])
            for name in ("joint_spacing", "pivot_behind_bow", "base_side_to_centreline")
        )
        longest = max(len(course.clicks) for course in courses)
        clicks = np.array([course.clicks + (0,) * (longest - len(course.clicks)) for course in courses], float)
        hands = np.array([[1 if course.side == "right" else -1] for course in courses])
        lengths = np.where([[course.in_place] for course in courses], 0, spacing)
        joints = jointed.joints(clicks.T[..., None] * self.parameters["click"], lengths)
        return joints, hands * (self.base.real / 2 + beside) + self.bow - 1j * behind


@lru_cache(maxsize=4096)
def _plot(tool: Tool, courses: tuple[Course, ...]) -> Courses:
    def leg(clicks: tuple[int, ...], course: Course) -> Course:
        return Course(clicks, course.side if any(clicks) else "right", course.in_place and bool(clicks))

    speeds = max(len(course.clicks) for course in courses) + 1
    rows = [[leg(c.clicks[: max(len(c.clicks) - lost, 0)], c) for lost in range(speeds)] for c in courses]
    legs = tuple(sorted({stop for row in rows for stop in row}, key=lambda stop: (-len(stop.clicks), stop)))
    index = {stop: i for i, stop in enumerate(legs)}
    stops, fallbacks = tool.stops(legs), np.array([[index[stop] for stop in row] for row in rows], np.intp)
    for shared in (stops.at, stops.turn, fallbacks):
        read_only(shared)
    return Courses(courses, legs, stops, fallbacks)


@lru_cache(maxsize=1024)
def _legal(tool: Tool, limits: Limits, in_place: bool) -> Courses:
    charted = {clicks for limit in limits for clicks in product(*(range(-most, most + 1) for most in limit))}
    in_order = sorted(charted, key=lambda clicks: (len(clicks), clicks))
    courses = [Course(clicks, side, in_place) for clicks in in_order for side in (SIDES if clicks else SIDES[:1])]
    return tool.plot(tuple(c for c, covered in zip(courses, tool.covers(courses), strict=True) if not covered))


@lru_cache(maxsize=4096)
def _open_sides(tool: Tool, clicks: Clicks, in_place: bool) -> tuple[Side, ...]:
    covered = tool.covers([Course(clicks, side, in_place) for side in SIDES])
    return tuple(side for side, on_it in zip(SIDES, covered, strict=True) if not on_it)
