"""The law that a table's rulings do not depend on where it lies, which way it faces, or its handedness."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from geometry.convex import edges
from geometry.outline import Disc, Outline
from geometry.pose import Pose
from rulesets.core.results import OrderData
from rulesets.core.table import Piece, Table
from scenarios.scenario import Scenario
from searoom.testing.verdicts import (
    end_of,
    moves_in,
    pairs_to_measure,
    require,
    ruled,
    same_place,
    shot_verdict,
    verdicts,
)

_OTHER_HAND = {"left": "right", "right": "left", "l": "r", "r": "l"}
#: The keys of an order that name a side of the ship.
_HANDED = ("move", "tool", "zone")


@dataclass(frozen=True)
class Change:
    """Mirror in the y axis or not, turn about the origin and shift, as `frame` does; then give the table a size."""

    name: str
    frame: Pose
    size: complex
    mirrored: bool = False

    def pose(self, pose: Pose) -> Pose:
        at, heading = (-pose.at.conjugate(), -pose.heading) if self.mirrored else (pose.at, pose.heading)
        return Pose(self.frame.place(at), (heading + self.frame.heading) % 360)

    def table(self, table: Table) -> Table:
        return replace(table, size=self.size, pieces={name: self._piece(p) for name, p in table.pieces.items()})

    def order(self, order: OrderData) -> OrderData:
        """Without `place`, which is a wish and no verdict."""
        return {k: self.words(v) if k in _HANDED else v for k, v in order.items() if k != "place"}

    def words(self, text: Any) -> str:
        hands = r"(?i)left|right|(?<![a-z])p?[lr](?![a-z])"
        return re.sub(hands, lambda hand: _other(hand[0].lower()), str(text)) if self.mirrored else str(text)

    def _piece(self, piece: Piece) -> Piece:
        outline = piece.outline
        ring = tuple(-point.conjugate() for point in reversed(outline.ring))
        if self.mirrored and set(edges(ring)) != set(edges(outline.ring)):
            outline = Outline(ring, tuple(Disc(-centre.conjugate(), radius) for centre, radius in outline.discs))
        return replace(piece, pose=self.pose(piece.pose), outline=outline)


def _other(hand: str) -> str:
    return _OTHER_HAND.get(hand) or hand[0] + _OTHER_HAND[hand[1]]


def _alike(size: complex, rng: Random) -> list[tuple[Change, Change]]:
    """Pairs of changes that should give the same verdicts. Only on a far larger table can pieces turn by any angle."""
    same, far, angle = Change("as it is", Pose(0j), size), 2 * abs(size) + 1000, round(rng.uniform(0, 360), 3)
    middle, sea = Pose(far * (1 + 1j)), far * (2 + 2j)
    turned = Pose(middle.at + complex(rng.uniform(-99, 99), rng.uniform(-99, 99)), angle)
    return [
        (same, Change("mirrored", Pose(complex(size.real)), size, mirrored=True)),
        (same, Change("turned a quarter", Pose(1j * size.real, 90), complex(size.imag, size.real))),
        (Change("far from any edge", middle, sea), Change(f"moved and turned {angle} degrees", turned, sea)),
    ]


def symmetry_changes_no_verdict(scenario: Scenario) -> None:
    """Moving, turning or mirroring the table changes no verdict, even in exact contact."""
    start = scenario.start
    for one, two in _alike(start.size, Random(start.seed)):
        for move in moves_in(scenario):
            first, second = (ruled(scenario, c.table(move.step.before), c.order(move.order)) for c in (one, two))
            ours, theirs = verdicts(first), sorted(map(two.words, verdicts(second)))
            require(ours == theirs, f"{move} gives {ours} with the table {one.name}, but {theirs} with it {two.name}.")
            end = Pose(one.frame.local(end_of(first).at), end_of(first).heading)
            require(same_place(two.pose(end), end_of(second)), f"{move} ends elsewhere with the table {two.name}.")
        for a, b in pairs_to_measure(start, 2):
            before, after = (_shots(scenario, change, a, b) for change in (one, two))
            for line in before.keys() | after.keys():
                require(
                    before.get(line) == after.get(line),
                    f"{a.id} at {b.id}, {line}, is {before.get(line)}, but {after.get(line)} once {two.name}.",
                )


def _shots(scenario: Scenario, change: Change, a: Piece, b: Piece) -> dict[str, Any]:
    shots = scenario.game.measure(change.table(scenario.start), a.id, b.id).shots
    return {change.words(f"{shot.source} to {shot.target}"): shot_verdict(shot) for shot in shots}
