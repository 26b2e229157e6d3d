"""Carrying a piece, and where it may be put down."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from searoom.geometry.collision.clearance import clearances
from searoom.geometry.collision.separation import Separation, separation
from searoom.geometry.plane import TOUCH
from searoom.geometry.pose import Pose, bearing
from searoom.rulesets.core.table import Piece, PieceSet, Table, keep_apart

#: A piece pushed out of one neighbour may land in another.
MOST_PUSHES = 4
#: Millimetres. A push into the notch beside a shield dial falls short by less than this, and so goes on by it.
SLIVER = 0.01
#: Degrees: the step in which a piece is turned.
TURN = 15


class Placer:
    """Finds the places that are open to one piece among the rest."""

    def __init__(self, table: Table, piece: Piece) -> None:
        self.table, self.piece = table, piece
        others = [other for other in table.pieces.values() if other.in_play and other.id != piece.id]
        self.others = PieceSet([other for other in others if keep_apart(piece, other) or not piece.solid])

    def rounded(self, pose: Pose) -> Pose:
        """Round a position to the decimals in which the game's lengths are read out."""
        unit = self.table.unit
        x, y = (round(part / unit.millimetres, unit.decimals) for part in (pose.at.real, pose.at.imag))
        return replace(pose, at=complex(x, y) * unit.millimetres)

    def nearest(self, pose: Pose, within: float) -> Separation | None:
        """Measure to the nearest neighbour, if it is near enough."""
        other = self._neighbour(pose, within)
        return separation(self.piece.outline, pose, other.outline, other.pose) if other else None

    def blocked(self, pose: Pose) -> bool:
        return self.piece.solid and self._neighbour(pose, -TOUCH) is not None

    def snapped(self, pose: Pose, within: float) -> Pose:
        """Move a pose into contact with a neighbour that is this near, and out of any that it may not overlap."""
        found = self.nearest(pose, within)
        for _ in range(MOST_PUSHES):
            if found is None or not (self.piece.solid or abs(found.gap) <= within):
                break
            push = found.on_second - found.on_first
            pose = pose.shifted(push)
            if push and self.blocked(pose) and not self._neighbour(pose, -SLIVER):
                pose = pose.shifted(SLIVER * push / abs(push))
            found = self.nearest(pose, -TOUCH) if self.piece.solid else None
        return pose

    def _neighbour(self, pose: Pose, within: float) -> Piece | None:
        """Find the nearest other piece, if its gap is no more than `within`. An overlap is a gap below zero."""
        if not self.others.pieces:
            return None
        gaps = clearances(self.piece.outline, pose.array, self.others.layout, max(within, 0))[:, 0]
        return self.others.pieces[int(gaps.argmin())] if gaps.min() <= within else None


@dataclass
class Carried:
    """A piece that is following the pointer."""

    placer: Placer
    pose: Pose
    #: From the pointer to its centre; None while it is being turned.
    grip: complex | None
    #: The keys of a piece that is not yet on the table.
    new: Mapping[str, Any] | None = None
    #: Until a new piece is turned, it faces the far half of the table.
    unturned: bool = False
    blocked: bool = False

    def follow(self, point: complex, slop: float, snap: float | None) -> None:
        """Move or turn to the pointer. It starts to move only past `slop`, and touches a neighbour within `snap`."""
        placer, pose = self.placer, self.pose
        if self.grip is None:
            heading = round(bearing(point - pose.at))
            pose = Pose(pose.at, round(heading / TURN) * TURN if snap and (heading + 2) % TURN < 5 else heading)
        elif self.new or pose != placer.piece.pose or abs(point + self.grip - pose.at) > slop:
            inwards = 180 if point.imag > placer.table.size.imag / 2 else 0
            pose = placer.rounded(Pose(point + self.grip, inwards if self.unturned else pose.heading))
            if snap and placer.piece.group != "obstacles":  # the rules keep obstacles apart
                pose = placer.snapped(pose, snap)
        self.pose, self.blocked = pose, placer.blocked(pose)
