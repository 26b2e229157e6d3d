"""The events of one move: `moved`, then each `collision`, or `off-table`. A game adds what its rules then do."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import shapely

from searoom.geometry.collision.separation import edge_separation
from searoom.geometry.collision.sweep import nearest_points
from searoom.geometry.motion.paths import swept_area
from searoom.geometry.plane import TOUCH, to_xy
from searoom.rulesets.core.events import Event, Evidence, Explanation, Mark, Witness
from searoom.rulesets.core.table import Piece
from searoom.rulesets.core.units import INCH, Length
from searoom.rulesets.path_moves.facts import PathCollision, Sailed, SailedOffTable
from searoom.rulesets.path_moves.margins import MoveMargins

#: A miss by more than this is not worth a sentence.
WORTH_SAYING = 2 * INCH


class MoveEvidence(MoveMargins):
    """One move that has been sailed, and its events. Nothing is measured until an event is explained."""

    def moved(self, move: str, rule: str, assumed: tuple[str, ...] = ()) -> Event:
        """Give the event that says where the ship ended."""
        fact = Sailed(self.ship.id, self.end, move, Length(self.travelled))
        return Event(fact, rule, lambda: self._explain_move(move, assumed))

    def collision(self, other: Piece, rule: str, assumed: tuple[str, ...] = ()) -> Event:
        """Give the event for one of the pieces that the ship struck."""

        def explain() -> Explanation:
            how = "swings into" if self.turning else "collides with"
            return Explanation(
                f"{self.ship.id} {how} {other.id} after {self.table.unit.text(self.travelled)}, and stops.",
                self._stop_evidence(other),
                assumed=assumed,
                marks=lambda: [*self.marks(), self.contact_mark(other)],
            )

        return Event(PathCollision(self.ship.id, other.id, Length(self.travelled), self.turning), rule, explain)

    def left_table(self, rule: str, assumed: tuple[str, ...] = ()) -> Event:
        """Give the event for a move that reached the table's edge."""

        def explain() -> Explanation:
            text = f"{self.ship.id} leaves the table after {self.table.unit.text(self.travelled)}."
            return Explanation(text, self._stop_evidence(None), assumed=assumed, marks=self.marks)

        return Event(SailedOffTable(self.ship.id, Length(self.travelled)), rule, explain)

    def evidence(self, margin: float, witness: Witness) -> Evidence:
        """Give the evidence for a verdict that holds by `margin`, provided that the move ends as it does."""
        return Evidence(max(min(margin, self.margin), 0), witness)

    def points(self, other: Piece) -> tuple[complex, ...]:
        """Give where the ship touches a piece that it struck: one point, or the ends of a stretch of edge."""
        return self._contact_points[other.id]

    def marks(self) -> Sequence[Mark]:
        """Give the area that the ship swept, and the line of its centre."""
        return self._marks

    @cached_property
    def _marks(self) -> Sequence[Mark]:
        path = self.results.paths_sailed
        centres = to_xy(path.drawn().at)
        line = [Mark("path", shapely.LineString(centres))] if len(centres) > 1 else []
        return (Mark("swept", swept_area(self.ship.outline, path)), *line)

    def contact_mark(self, other: Piece) -> Mark:
        """Mark where the ship touches a piece that it struck."""
        points = shapely.MultiPoint(to_xy(self.points(other)))
        return Mark("contact", points if points.convex_hull.geom_type == "Polygon" else points.convex_hull)

    @cached_property
    def _contact_points(self) -> dict[str, tuple[complex, ...]]:
        outline = self.ship.outline
        return {
            other.id: tuple(point for point, _ in nearest_points(outline, self.end, other.outline, other.pose))
            for other in self.struck
        }

    def _explain_move(self, move: str, assumed: tuple[str, ...]) -> Explanation:
        unit, ship = self.table.unit, self.ship
        evidence: Evidence | None
        if self.stopped:
            text = f"{ship.id} sets out on {move}, but does not finish it"
            evidence = self._stop_evidence(self.first)
        else:
            text = f"{ship.id} sails {move}" if move else f"{ship.id} stays where it is"
            miss = self.miss
            pose, line = miss.pose_and_line(self.results)
            witness = Witness(line, tried=() if pose == self.end else (pose,))
            evidence = None if self.table.is_unknown_edge(line[1]) else self.evidence(np.inf, witness)
            if miss.gap <= WORTH_SAYING and miss.when > 0:
                name = miss.other.id if miss.other else "the table edge"
                text += f", clearing {name} by {unit.text(miss.gap)}" if miss.gap > TOUCH else f", just touching {name}"
        return Explanation(
            text + ".",
            evidence,
            assumed=assumed,
            track=lambda: list(self.results.paths_sailed.drawn(spacing=INCH / 4)),
            marks=self.marks,
        )

    def _stop_evidence(self, other: Piece | None) -> Evidence:
        """Give the evidence that a piece, or with None the table's edge, stopped the move."""
        ordered_end = self.results.paths.ends.pose(0)
        points = self.points(other) if other else edge_separation(self.ship.outline, self.end, self.table.bounds)[2:]
        witness = Witness(points=points, tried=() if ordered_end == self.end else (ordered_end,))
        return self.evidence(np.inf, witness)
