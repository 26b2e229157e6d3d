"""The events of one move: `moved`, then each `collision`, or `off-table`. A game adds what its rules then do."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
import shapely

from searoom.geometry.collision.clearance import clearances
from searoom.geometry.collision.separation import edge_separation
from searoom.geometry.collision.sweep import INSTANT, nearest_points
from searoom.geometry.motion.paths import Paths, swept_area
from searoom.geometry.plane import TOUCH, to_xy
from searoom.geometry.pose import Pose
from searoom.rulesets.core import doubt
from searoom.rulesets.core.events import Event, Mark, Witness, untyped_event
from searoom.rulesets.core.table import Piece
from searoom.rulesets.core.units import INCH, Length
from searoom.rulesets.path_moves.margins import Approach, Miss, nearest_miss
from searoom.rulesets.path_moves.path_results import PathResults, layout_of, sail

#: A miss by more than this is not worth a sentence.
WORTH_SAYING = 2 * INCH
#: How far a ship goes before the gaps that it started with no longer count toward a close call.
UNDER_WAY = INCH / 2


class MoveEvidence:
    """One move that has been sailed, and the evidence for how it ended.

    `also` holds moments at which one of the game's own verdicts would change, for `approach` to look at.
    """

    def __init__(self, voyage: PathResults, also: Sequence[float] = ()) -> None:
        self.voyage, self.table, self.ship, self._also = voyage, voyage.table, voyage.ship, also
        self.end = voyage.ends.pose(0)
        self.when, self.travelled = float(voyage.when[0]), float(voyage.travelled[0])
        self._touched = voyage.touched[:, 0].nonzero()[0].tolist()
        #: All that it ran into, at one instant.
        self.struck: list[Piece] = [voyage.solids[i] for i in self._touched]
        self.first = self.struck[0] if self.struck else None
        self.off_table = bool(voyage.off_table[0])
        self.stopped = self.off_table or bool(self.struck)
        self._approaches: dict[str | None, Approach] = {}
        self._points: dict[str, tuple[complex, ...]] = {}

    def approach(self, other: Piece | None) -> Approach:
        key = other.id if other else None
        if key not in self._approaches:
            self._approaches[key] = Approach(self.voyage, other, self._also)
        return self._approaches[key]

    def points(self, other: Piece) -> tuple[complex, ...]:
        """Where it touches a piece that it struck: one point, or the ends of a stretch of edge."""
        if other.id not in self._points:
            pairs = nearest_points(self.ship.outline, self.end, other.outline, other.pose)
            self._points[other.id] = tuple(point for point, _ in pairs)
        return self._points[other.id]

    @cached_property
    def miss(self) -> Miss:
        """The nearest that it came to anything else."""
        return self._miss_on(self.voyage.sailed)

    @cached_property
    def margin(self) -> float:
        """No piece shifted by less than this changes what the move runs into."""
        return max(min(self.miss.gap, self._stop_margin), 0)

    def evidence(self, margin: float, other: Piece | None, witness: Witness) -> dict[str, Any]:
        """The margin, close call, notes and witness of a verdict that holds by `margin` if the move ends as it does."""
        line = witness.line or (witness.points[0], witness.points[0])
        pieces = [(self.ship, self.ship.pose), *([(other, other.pose)] if other else [])]
        least = max(min(margin, self.margin), 0)
        weighed = doubt.weigh(self.table, least, line, pieces)
        if weighed.close_call and self.miss.when == 0 and self.miss.gap < margin:
            # Players can see a gap at the start, so it is no close call if the move opens it at once.
            weighed = doubt.weigh(self.table, min(margin, self._stop_margin, self._room_under_way), line, pieces)
        return {"margin": least, "witness": witness, **weighed._asdict()}

    def _miss_on(self, path: Paths) -> Miss:
        within = 2 * self.approach(self.first).depth if self.stopped else np.inf
        return nearest_miss(self.voyage, path, {self.voyage.own, *self._touched, *self.voyage.passable}, within)

    @cached_property
    def _room_under_way(self) -> float:
        path = self.voyage.sailed
        first_leg = path.legs.swept(self.ship.outline.radius, 1).item()
        return self._miss_on(path.since(UNDER_WAY / max(first_leg, UNDER_WAY))).gap if first_leg else np.inf

    @cached_property
    def _stop_margin(self) -> float:
        """The margin by which it stops where it does, leaving aside what it missed on the way."""
        voyage, outline = self.voyage, self.ship.outline
        if len(self.struck) > 1:
            return 0.0
        passable = [voyage.solids[i] for i in voyage.passable if i not in self._touched]
        margin = np.inf
        if passable and not self.off_table:
            # It must not end on one of these.
            poses = self.approach(self.first).poses if self.first else voyage.ends
            gaps = clearances(outline, poses, layout_of(passable), np.inf).min(axis=0)
            margin = self.approach(self.first).keeps(gaps) if self.first else gaps.item()
        if self.first and self._touched[0] in voyage.passable:
            return min(margin, self._margin_of_ending_on(self.first))
        if self.stopped:
            approach = self.approach(self.first)
            room = self.miss.gap
            # The nearest miss may be long past. Where that makes a small margin look smaller, measure again here.
            if self.miss.when < self.when - INSTANT and approach.comes_first(room) < min(
                room, approach.depth, INCH / 4
            ):
                room = self._miss_on(Paths.one(self.end, [])).gap
            margin = min(margin, approach.comes_first(room))
        return margin

    def _margin_of_ending_on(self, passable: Piece) -> float:
        """It stopped only because of where it would have ended, so the whole move must be as it seemed."""
        voyage = self.voyage
        without = self.table.with_pieces(replace(passable, aside=True))
        free = MoveEvidence(
            sail(without, self.ship, voyage.paths, passable=[voyage.solids[i].id for i in voyage.passable])
        )
        poses = free.approach(free.first).poses if free.first else free.voyage.ends
        depths = -clearances(self.ship.outline, poses, layout_of([passable]), np.inf)[0]
        return min(free.margin, free.approach(free.first).keeps(depths) if free.first else depths.item())

    def moved(self, move: str, rule: str, assumed: tuple[str, ...] = ()) -> Event:
        unit, ship = self.table.unit, self.ship
        place = f"{unit.point_text(self.end.at)}, heading {round(self.end.heading, 1) % 360:g}"
        text = f"{ship.id} sails {move} to {place}" if move else f"{ship.id} stays at {place}"
        if self.stopped:
            text = f"{ship.id} sets out on {move} and gets as far as {place}"
            evidence = self._stop_evidence(self.first)
            evidence["notes"] = ()
        else:
            miss = self.miss
            pose, line = miss.line(self.voyage)
            evidence = self.evidence(np.inf, miss.other, Witness(line, tried=(pose,) * (pose != self.end)))
            if miss.gap <= WORTH_SAYING and (miss.when > 0 or evidence["close_call"]):
                name = miss.other.id if miss.other else "the table edge"
                text += f", clearing {name} by {unit.text(miss.gap)}" if miss.gap > TOUCH else f", just touching {name}"
        return untyped_event(
            kind="moved",
            ship=ship.id,
            rule=rule,
            text=text + ".",
            details={"at": self.end.at, "heading": self.end.heading, "move": move, "travelled": Length(self.travelled)},
            assumed=assumed,
            track=lambda: list(self.voyage.sailed.drawn(spacing=INCH / 4)),
            marks=self.marks,
            **evidence,
        )

    def collision(self, other: Piece, rule: str, assumed: tuple[str, ...] = ()) -> Event:
        how = "swings into" if self.turning else "collides with"
        return untyped_event(
            kind="collision",
            ship=self.ship.id,
            rule=rule,
            text=f"{self.ship.id} {how} {other.id} after {self.table.unit.text(self.travelled)}, and stops.",
            details={"other": other.id, "travelled": Length(self.travelled), "turning": self.turning},
            assumed=assumed,
            marks=lambda: [*self.marks(), self.contact_mark(other)],
            **self._stop_evidence(other),
        )

    def left_table(self, rule: str, assumed: tuple[str, ...] = ()) -> Event:
        return untyped_event(
            kind="off-table",
            ship=self.ship.id,
            rule=rule,
            text=f"{self.ship.id} leaves the table after {self.table.unit.text(self.travelled)}.",
            details={"travelled": Length(self.travelled)},
            assumed=assumed,
            marks=self.marks,
            **self._stop_evidence(None),
        )

    @cached_property
    def turning(self) -> bool:
        """Whether it was stopped by a swing rather than on a straight run."""
        return bool(self.voyage.paths.legs.angle[self.voyage.leg[0], 0])

    def marks(self) -> list[Mark]:
        """The area that it swept, and the line of its centre."""
        path = self.voyage.sailed
        centres = to_xy(path.drawn().at)
        line = [Mark("path", shapely.LineString(centres))] if len(centres) > 1 else []
        return [Mark("swept", swept_area(self.ship.outline, path)), *line]

    def contact_mark(self, other: Piece) -> Mark:
        points = to_xy(self.points(other))
        edge = shapely.MultiPoint(points).convex_hull
        return Mark("contact", edge if edge.geom_type != "Polygon" else shapely.MultiPoint(points))

    def _stop_witness(self, other: Piece | None) -> Witness:
        ordered: tuple[Pose, ...] = (self._ordered_end,) if self._ordered_end != self.end else ()
        points = self.points(other) if other else edge_separation(self.ship.outline, self.end, self.table.size)[2:]
        return Witness(points=points, tried=ordered)

    @cached_property
    def _ordered_end(self) -> Pose:
        return self.voyage.paths.ends.pose(0)

    def _stop_evidence(self, other: Piece | None) -> dict[str, Any]:
        return self.evidence(np.inf, other, self._stop_witness(other))
