"""The plastic that a ship stands on."""

from functools import lru_cache

from searoom.geometry.outline import Disc, Outline, rectangle
from searoom.rulesets.core.parameters import Parameters
from searoom.rulesets.star_wars.model.cards import ShipCard, data


def rear_base(card: ShipCard) -> complex:
    """Give the centre of the base that the tool keys into. Only a huge ship has two."""
    return 0.5j * (data("bases")["large"]["base"][1] - card.base.imag) if card.size == "huge" else 0j


def with_dials(card: ShipCard, parameters: Parameters) -> Outline:
    """Give the base and its shield dials, which is what counts for overlaps."""
    return _with_dials(card.base, rear_base(card), parameters["dial_radius"], parameters["dial_stands_out"])


@lru_cache(maxsize=256)
def _with_dials(base: complex, rear: complex, radius: float, stands_out: float) -> Outline:
    x, y = base.real / 2 + stands_out - radius, base.imag / 2 + stands_out - radius
    centres = dict.fromkeys([1j * y, -1j * y, rear + x, rear - x, -rear + x, -rear - x])
    return Outline(rectangle(base.real, base.imag).ring, tuple(Disc(centre, radius) for centre in centres))
