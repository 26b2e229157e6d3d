"""Whether a ruling is a close call: whether a real table could differ from the file by enough to reverse it."""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from searoom.geometry.plane import TOUCH
from searoom.geometry.pose import Pose
from searoom.rulesets.core.table import Piece, Table

#: A margin under this many standard deviations is a close call.
SIGMAS = 2


class Doubt(NamedTuple):
    close_call: bool
    notes: tuple[str, ...]


def weigh(
    table: Table,
    margin: float,
    line: tuple[complex, complex],
    pieces: Iterable[tuple[Piece, Pose]],
    components: Mapping[str, float] | None = None,
) -> Doubt:
    """Compare a margin, measured along `line`, with all that is uncertain about it.

    `pieces` are those involved, each with the pose at which it was measured. `components` maps a phrase such as
    "the tool's length" to the standard deviation that it adds.
    """
    span = line[1] - line[0]
    placing = 0.0
    for piece, pose in pieces:
        known = table.tolerance_of(piece)
        arm = line[0] - pose.at
        lever = abs((arm.conjugate() * span).imag) / abs(span) if abs(span) > TOUCH else abs(arm)
        placing = math.hypot(placing, known.position, math.radians(known.heading) * lever)
    doubts = {phrase: size * table.tolerance.components for phrase, size in (components or {}).items()}
    doubts["where the pieces stand"] = placing
    total = math.hypot(*doubts.values())
    if margin >= SIGMAS * total:
        return Doubt(False, ())
    chief = max(doubts, key=doubts.__getitem__)
    return Doubt(True, (f"Close call: this is known only to about {table.unit.text(total)}, mostly from {chief}.",))
