"""Carrying the error of a piece over to those that are measured from it."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from searoom.geometry.fitting.least_squares import Fit, gradients
from searoom.geometry.plane import Floats
from searoom.geometry.pose import Pose
from searoom.rulesets.core.table import SharedError, Table, Tolerance
from searoom.scenarios.measuring.pose_solver import PoseProblem

#: Millimetres and degrees, small enough that their effects are linear.
_STEP = 1e-4


class TapeErrors:
    """How well pieces are known, once the errors of each that is measured from are shared with those that it places."""

    def __init__(self, table: Table) -> None:
        self._table = table
        #: By id, for the pieces that are placed by tape, or that others are measured from.
        self.tolerances: dict[str, Tolerance] = {}
        #: Every shared error so far, with no effect. Any from a photo come first.
        longest = max((table.tolerance_of(piece).shared for piece in table.pieces.values()), key=len)
        self._errors = [error._replace(shift=0j, turn=0.0) for error in longest]
        self._measured_from: set[str] = set()

    def add(
        self, name: str, fit: Fit, others: Mapping[str, Pose], problem: Callable[[dict[str, Pose]], PoseProblem]
    ) -> None:
        """Add a piece that is measured from `others`. `problem` gives its readings, were those to stand elsewhere."""
        for other in others:
            self._share_errors_of(other)
        effects = np.zeros((3, len(self._errors)))
        for other, pose in others.items():
            theirs = [(error.shift.real, error.shift.imag, error.turn) for error in self.tolerances[other].shared]
            effects[:, : len(theirs)] += _response(fit.pose, other, pose, problem) @ np.transpose(theirs)
        x, y, turn = np.linalg.norm(effects, axis=1).tolist()
        self.tolerances[name] = replace(
            self._table.tolerance,
            position=math.hypot(fit.position, x / math.sqrt(2), y / math.sqrt(2)),
            heading=math.hypot(fit.heading, turn),
            shared=tuple(
                error._replace(shift=complex(by_x, by_y), turn=by_turn)
                for error, (by_x, by_y, by_turn) in zip(self._errors, effects.T.tolist(), strict=True)
            ),
        )

    def _share_errors_of(self, name: str) -> None:
        """Turn a piece's own errors into shared ones. Its tolerance stays the same."""
        if name in self._measured_from:
            return
        self._measured_from.add(name)
        known = self.tolerances.get(name) or self._table.tolerance_of(self._table.pieces[name])
        own, place = known.own, f"where {name} stands"
        new = [
            SharedError(complex(own.position), 0.0, place),
            SharedError(1j * own.position, 0.0, place),
            SharedError(0j, own.heading, f"the heading of {name}"),
        ]
        self.tolerances[name] = replace(known, shared=(*known.shared, *self._errors[len(known.shared) :], *new))
        self._errors += [error._replace(shift=0j, turn=0.0) for error in new]


def _response(pose: Pose, other: str, at: Pose, problem: Callable[[dict[str, Pose]], PoseProblem]) -> Floats:
    """Give how the x, y and heading of a fitted pose follow those of one other piece, with shape (3, 3)."""
    usual = problem({})
    arm = usual.outline.radius if usual.heading is None else 0.0
    (misses,), (slopes,) = gradients(usual.misses, pose.array, arm)
    nudged = (at.shifted(_STEP), at.shifted(1j * _STEP), Pose(at.at, at.heading + _STEP))
    changes = np.hstack([problem({other: each}).misses(pose.array) for each in nudged]) - misses[:, None]
    response: Floats = -np.linalg.pinv(slopes, rtol=1e-3) @ changes / _STEP
    # The slopes are for an anticlockwise turn, measured at the end of the arm.
    response[2] *= -math.degrees(1 / arm) if arm else 0
    return response
