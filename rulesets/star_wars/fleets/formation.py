"""A legal deployment for a fleet whose player has not chosen one: line abreast, with the squadrons between."""

import math
from collections.abc import Sequence

import numpy as np

from searoom.geometry.collision.clearance import Layout, clearances
from searoom.geometry.outline import disc, rectangle
from searoom.geometry.pose import Pose, Poses
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.star_wars.model.areas import SETUP_WIDTH
from searoom.rulesets.star_wars.model.bases import with_dials
from searoom.rulesets.star_wars.model.cards import PARAMETERS, ShipCard

#: Kept inside every limit, so that no position is a close call.
SPARE = 4.0
#: Between ships, when there is room: enough for two files of squadrons.
ROOMY_GAP = 110.0


def formation(ships: Sequence[ShipCard], squadrons: int, table: complex) -> tuple[list[complex], list[complex]]:
    """Place the ships, heading up from the bottom edge, and then the squadrons. Return their centres."""
    inset = min(max((table.real - SETUP_WIDTH) / 2, 0), PARAMETERS["distance_5"]) + SPARE
    if table.imag < 4 * PARAMETERS["distance_3"] + 2 * SPARE:
        raise ScenarioError("the table is too shallow to deploy on.", "Check its unit: the usual depth is 3 ft.")
    line = _line_abreast(ships, inset, table.real - inset)
    return line, _squadron_places(ships, line, squadrons, inset, table.real - inset) if squadrons else []


def _line_abreast(ships: Sequence[ShipCard], left: float, right: float) -> list[complex]:
    dial = PARAMETERS["dial_stands_out"]
    widths = [ship.base.real + 2 * dial for ship in ships]
    gap = min(ROOMY_GAP, (right - left - sum(widths)) / len(ships))
    if gap < SPARE:
        raise ScenarioError(
            f"{len(ships)} ships do not fit side by side in the deployment zone.", "Use a wider --table."
        )
    dearest_first = sorted(range(len(ships)), key=lambda i: -ships[i].points)
    centres = [0j] * len(ships)
    x = (left + right - sum(widths) - gap * (len(ships) - 1)) / 2
    for i in [*reversed(dearest_first[1::2]), *dearest_first[::2]]:
        half = ships[i].base.imag / 2
        # A huge ship touches its own edge, and may stick out of the zone.
        y = half if ships[i].size == "huge" else math.floor(PARAMETERS["distance_3"] - SPARE - dial - half)
        centres[i] = complex(round(x + widths[i] / 2), y)
        x += widths[i] + gap
    return centres


def _squadron_places(
    ships: Sequence[ShipCard], line: list[complex], count: int, left: float, right: float
) -> list[complex]:
    """Put each squadron wholly within distance 2 of a ship, and out of the ships' way where there is room."""
    width = PARAMETERS["squadron_diameter"]
    pitch, reach = math.ceil(width + SPARE), PARAMETERS["distance_2"] - width - SPARE
    across = np.arange(math.ceil(left + width / 2), right - width / 2, pitch)
    along = np.arange(math.ceil(SPARE + width / 2), PARAMETERS["distance_3"] + reach, pitch)
    spots = (across + 1j * along[:, None]).ravel()
    poses, standing = Poses(spots, np.ones_like(spots)), Poses.of([Pose(at) for at in line])
    bases = Layout([rectangle(ship.base.real, ship.base.imag) for ship in ships], standing)
    plastic = Layout([with_dials(ship, PARAMETERS) for ship in ships], standing)
    near = clearances(disc(width), poses, bases, reach).min(axis=0) <= reach
    free = spots[near & (clearances(disc(width), poses, plastic, SPARE).min(axis=0) >= SPARE)]
    if len(free) < count:
        raise ScenarioError(f"there is room for {len(free)} squadrons within distance 2 of the ships, not {count}.")
    lanes = np.array([ship.base.real / 2 + width / 2 + PARAMETERS["tool_width"] for ship in ships])
    in_the_way = (np.abs(free.real - np.real(line)[:, None]) < lanes[:, None]).any(axis=0)
    best = free[np.lexsort((np.abs(free - complex((left + right) / 2, PARAMETERS["distance_3"])), in_the_way))][:count]
    return [complex(spot) for spot in np.sort_complex(best)]
