"""The law that a table's rulings do not depend on where it lies, which way it faces, or its handedness."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from typing import Any

from searoom.geometry.convex import edges
from searoom.geometry.outline import Disc, Outline
from searoom.geometry.pose import Pose
from searoom.rulesets.core.events import Event
from searoom.rulesets.core.results import OrderData, Shot
from searoom.rulesets.core.table import Piece, Table, TableEdge
from searoom.rulesets.core.traits import Traits
from searoom.rulesets.path_moves.facts import PathCollision
from searoom.rulesets.schema.spec import folded_keys
from searoom.scenarios.file.loader import self_contained
from searoom.scenarios.scenario import Scenario
from searoom.testing.verdicts import (
    OTHER_HAND,
    SAME_PLACE,
    Broken,
    RuledMove,
    end_of,
    facts_of,
    moves_in,
    pairs_to_measure,
    require,
    ruled,
    same_place,
    same_verdicts,
    shot_verdict,
    shots_between,
    verdicts,
)

#: A swing that meets a piece at a tangent is within the tolerance of it for about sqrt(2 * radius * tolerance).
TANGENT = 0.05


@dataclass(frozen=True)
class Transform:
    """Mirror in the y axis or not, turn about the origin and shift, as `frame` does; then give the table a size."""

    name: str
    frame: Pose
    size: complex
    mirrored: bool = False

    def pose(self, pose: Pose) -> Pose:
        at, heading = (-pose.at.conjugate(), -pose.heading) if self.mirrored else (pose.at, pose.heading)
        return Pose(self.frame.place(at), (heading + self.frame.heading) % 360)

    def table(self, table: Table, traits: Traits) -> Table:
        pieces = [self._piece(piece, traits) for piece in table.pieces.values()]
        unknown = frozenset(self._edge(edge) for edge in table.unknown_edges)
        return replace(traits.free_of_turn_order(table), size=self.size, unknown_edges=unknown).with_pieces(*pieces)

    def order(self, move: RuledMove, traits: Traits) -> OrderData:
        handed = {key: move.course.get(key) for key in traits.handed_keys}
        return move.course | {key: self.words(text) for key, text in handed.items() if isinstance(text, str)}

    def words(self, text: str) -> str:
        return re.sub("|".join(OTHER_HAND), lambda hand: OTHER_HAND[hand[0]], text) if self.mirrored else text

    def _edge(self, edge: TableEdge) -> TableEdge:
        """Give the edge that faces most nearly the way that this one now does."""
        sides: tuple[TableEdge, ...] = ("top", "right", "bottom", "left")
        return sides[round(self.pose(Pose(0j, 90 * sides.index(edge))).heading / 90) % 4]

    def _piece(self, piece: Piece, traits: Traits) -> Piece:
        outline = piece.outline
        if self.mirrored:
            piece = traits.mirrored(piece)
            ring = tuple(-point.conjugate() for point in reversed(outline.ring))
            if set(edges(ring)) != set(edges(outline.ring)):
                outline = Outline(ring, tuple(Disc(-centre.conjugate(), radius) for centre, radius in outline.discs))
        return replace(piece, pose=self.pose(piece.pose), outline=outline)


def _equivalent_transforms(size: complex, rng: Random) -> list[tuple[Transform, Transform]]:
    """Pair transforms that should give the same verdicts. Only on a far larger table can pieces turn by any angle."""
    same, far, angle = Transform("as it is", Pose(0j), size), 2 * abs(size) + 1000, round(rng.uniform(0, 360), 3)
    middle, wide = Pose(far * (1 + 1j)), far * (2 + 2j)
    turned = Pose(middle.at + complex(rng.uniform(-99, 99), rng.uniform(-99, 99)), angle)
    return [
        (same, Transform("mirrored", Pose(complex(size.real)), size, mirrored=True)),
        (same, Transform("turned a quarter", Pose(1j * size.real, 90), complex(size.imag, size.real))),
        (Transform("far from any edge", middle, wide), Transform(f"moved and turned {angle} degrees", turned, wide)),
    ]


def symmetry_changes_no_verdict(scenario: Scenario) -> None:
    """Moving, turning or mirroring the table changes no verdict, even in exact contact."""
    start, traits = scenario.start, scenario.game.info.traits
    moves, pairs = list(moves_in(scenario)), pairs_to_measure(start, 2)

    @cache
    def rulings(change: Transform) -> list[Sequence[Event]]:
        return [ruled(scenario, change.table(move.step.before, traits), change.order(move, traits)) for move in moves]

    @cache
    def shots(change: Transform) -> list[dict[str, Any]]:
        table = change.table(start, traits)
        return [_by_line(shots_between(scenario, table, a, b), change) for a, b in pairs]

    for one, two in _equivalent_transforms(start.size, Random(start.seed)):
        if two.mirrored and _lopsided(scenario):
            continue
        for move, first, second in zip(moves, rulings(one), rulings(two), strict=True):
            if not same_verdicts(first, second, traits, two.mirrored):
                ours, theirs = verdicts(first, traits), verdicts(second, traits, two.mirrored)
                raise Broken(f"{move} gives {ours} with the table {one.name}, but {theirs} with it {two.name}.")
            end = Pose(one.frame.local(end_of(first).at), end_of(first).heading)
            within = TANGENT if any(fact.turning for fact in facts_of(PathCollision, first)) else SAME_PLACE
            require(
                same_place(two.pose(end), end_of(second), within), f"{move} ends elsewhere with the table {two.name}."
            )
        for (a, b), before, after in zip(pairs, shots(one), shots(two), strict=True):
            for line in before.keys() | after.keys():
                require(
                    before.get(line) == after.get(line),
                    f"{a.id} at {b.id}, {line}, is {before.get(line)}, but {after.get(line)} once {two.name}.",
                )


def _lopsided(scenario: Scenario) -> bool:
    """Say whether some ship is given guns for one side alone, and so has no mirror image."""
    data = self_contained(scenario)
    return any(
        {"left", "right"} & folded_keys(entry).keys() for key in ("ships", "types") for entry in data.get(key, ())
    )


def _by_line(shots: Sequence[Shot], change: Transform) -> dict[str, Any]:
    # With one shot for each source, its target is only the nearest side, and a tie may go either way.
    zoned = len({shot.source for shot in shots}) < len(shots)
    return {
        change.words(f"{shot.source} to {shot.target}" if zoned else shot.source): shot_verdict(shot) for shot in shots
    }
