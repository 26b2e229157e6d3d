"""Where each ship's four weapon positions sit on its base, and how far they reach."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from searoom.geometry.outline import rectangle
from searoom.geometry.plane import Flags, Floats, Indices, Points
from searoom.geometry.pose import Poses, clockwise
from searoom.geometry.sight.fields import Fields
from searoom.rulesets.core.parameters import Parameters
from searoom.rulesets.kings_of_war.model.cards import BROADSIDES, POSITIONS, WEAPONS, Position, ShipCard


def position_flags(*chosen: Position) -> Flags:
    """Mark these among the four weapon positions."""
    return np.array([position in chosen for position in POSITIONS])


IS_BROADSIDE = position_flags(*BROADSIDES)
_FACING = np.array([1, -1j, -1, 1j])


def spread_figure(position: str) -> str:
    return "broadside_spread" if position in BROADSIDES else "end_spread"


class Mounts(NamedTuple):
    """The weapon positions of S ships. Each array has shape (4, S), by position or by corner."""

    #: The middle of each side of the base, facing out, in the ship's frame.
    frames: Poses
    #: Each reaches as far as its longest gun; 0 where there is none.
    fields: Fields
    corners: Points
    #: With shape (4, 4, S): by weapon, then position.
    guns: Indices
    #: Of each weapon, with shape (4, 1).
    reaches: Floats

    @staticmethod
    @lru_cache(maxsize=32)
    def of(cards: tuple[ShipCard, ...], parameters: Parameters) -> Mounts:
        halves = np.array([card.base for card in cards], complex) / 2
        across = IS_BROADSIDE[:, None]
        out, half = np.where(across, halves.real, halves.imag), np.where(across, halves.imag, halves.real)
        facing = _FACING[:, None] * np.ones(len(cards))
        flare = 1j * clockwise([[parameters[spread_figure(position)]] for position in POSITIONS]) * np.ones(len(cards))
        guns = np.array([card.guns for card in cards], np.intp).reshape(-1, 4, 4).T
        reaches = np.array([[parameters[f"{weapon}_range"]] for weapon in WEAPONS])
        fields = Fields(half, flare, ((guns > 0) * reaches[..., None]).max(axis=0))
        corners = np.array([rectangle(card.base.real, card.base.imag).ring for card in cards], complex).reshape(-1, 4)
        return Mounts(Poses(1j * facing * out, facing), fields, corners.T, guns, reaches)
