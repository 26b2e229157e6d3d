"""Our own pictures of ships, each as it would be seen from above. None is any maker's model."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from searoom.geometry.plane import Points
from searoom.render.scene import theme
from searoom.render.scene.items import Region, Shape, Style, circle


class Layer(NamedTuple):
    """Rings in a box from -1 - 1j to 1 + 1j, bow up."""

    #: From -1 (black) through 0 (the side's colour) to 1 (white).
    tone: float
    rings: Sequence[Points]


def _ring(*points: complex) -> Points:
    return np.array(points, complex)


def _both(*starboard: complex) -> Points:
    """Build a symmetrical ring from its starboard half, stern first."""
    return _ring(*starboard, *(-p.conjugate() for p in reversed(starboard) if p.real))


def _pair(*starboard: complex) -> list[Points]:
    return [_ring(*starboard), -_ring(*starboard)[::-1].conj()]


def _oval(centre: complex, across: float, along: float) -> Points:
    unit = circle(0j, 1, 0.03)
    return centre + across * unit.real + 1j * along * unit.imag


def _sail(y: float, span: float) -> Points:
    belly = (span + 1j * (y - 0.03), 0.75 * span + 1j * (y + 0.09), 0.35 * span + 1j * (y + 0.16), 1j * (y + 0.18))
    return _both(1j * (y + 0.02), *belly)


def _turret(y: float, facing: int) -> list[Points]:
    barrels = _pair(*(x + 1j * (y + facing * dy) for x, dy in ((0.05, 0.07), (0.13, 0.07), (0.13, 0.22), (0.05, 0.22))))
    return [_oval(1j * y, 0.3, 0.085), *barrels]


_HULL = _both(0.4 - 1j, 0.72 - 0.82j, 0.88 - 0.4j, 0.88 + 0.1j, 0.74 + 0.45j, 0.42 + 0.77j, 1j)

SILHOUETTES: dict[str, list[Layer]] = {
    "wedge": [
        Layer(0.75, [_oval(x - 0.9j, 0.12, 0.08) for x in (-0.36, 0, 0.36)]),
        Layer(0, [_both(-0.92j, 0.55 - 0.88j, 0.95 - 0.72j, 0.05 + 1j)]),
        Layer(-0.25, [_ring(-0.92j, 0.55 - 0.88j, 0.95 - 0.72j, 0.05 + 1j, 1j)]),
        Layer(0.3, [_both(0.36 - 0.78j, 0.36 - 0.4j, 0.2 - 0.32j, 0.1 + 0.12j)]),
        Layer(-0.55, [_both(0.12 - 0.74j, 0.12 - 0.42j, 0.05 - 0.3j)]),
        Layer(0.8, [_both(0.34 - 0.66j, 0.34 - 0.59j, -0.55j)]),
    ],
    "cruiser": [
        Layer(0.75, [_oval(x - 0.92j, 0.11, 0.07) for x in (-0.39, -0.13, 0.13, 0.39)]),
        Layer(
            -0.3, [_both(0.56 - 0.9j, 0.62 - 0.62j, 0.3 - 0.48j, 0.3 - 0.25j, 0.68 - 0.12j, 0.68 + 0.1j, 0.2 + 0.34j)]
        ),
        Layer(
            0,
            [
                _both(
                    0.26 - 0.86j,
                    0.22 - 0.4j,
                    0.36 - 0.1j,
                    0.32 + 0.25j,
                    0.16 + 0.5j,
                    0.16 + 0.66j,
                    0.42 + 0.72j,
                    0.38 + 0.88j,
                    1j,
                )
            ],
        ),
        Layer(0.55, [_both(0.07 - 0.7j, 0.11 + 0j, 0.05 + 0.45j), _oval(0.83j, 0.14, 0.05)]),
    ],
    "fighter": [
        Layer(
            0.1,
            [
                at + 0.46 * _both(-0.45j, 0.85 - 0.8j, 0.85 - 0.25j, 0.24 + 0.1j, 1j)
                for at in (0.4j, -0.44 - 0.26j, 0.44 - 0.26j)
            ],
        ),
    ],
    "warship": [
        Layer(-0.2, [_HULL]),
        Layer(-0.55, [0.78 * _HULL.real + 0.92j * _HULL.imag]),
        Layer(0.1, [_both(0.4 - 0.38j, 0.46 + 0.1j, 0.22 + 0.24j)]),
        Layer(0.55, [*_turret(0.42, 1), *_turret(-0.58, -1)]),
        Layer(-0.8, [_oval(y * 1j, 0.2, 0.065) for y in (-0.22, -0.02)]),
    ],
    "airship": [
        Layer(0.2, [_both(0.95 - 0.98j, 0.95 - 0.8j, -0.45j)]),
        Layer(0.6, [_oval(0j, 0.85, 0.92)]),
        Layer(0.3, [_oval(0j, 0.45, 0.9)]),
        Layer(0.8, [_oval(0j, 0.1, 0.88)]),
    ],
    "submarine": [
        Layer(-0.55, [_oval(0j, 0.6, 0.95), _both(0.8 - 0.95j, 0.8 - 0.82j, -0.65j)]),
        Layer(-0.15, [_oval(0.15j, 0.24, 0.2)]),
    ],
    "sail": [
        Layer(-0.1, [0.72 * _HULL.real + 0.9j * _HULL.imag - 0.07j, _both(0.05 + 0.7j, 0.02 + 1j)]),
        Layer(-0.6, [0.54 * _HULL.real + 0.82j * _HULL.imag - 0.08j]),
        Layer(0.85, [_sail(-0.6, 0.72), _sail(-0.18, 0.98), _sail(0.26, 0.82)]),
    ],
}
#: For a kind that has no picture: just which way it faces.
ARROW = [Layer(0, [_both(-0.4j, 0.7 - 0.7j, 0.85j)])]


def silhouette(kind: str, box: Region, colour: theme.Colour) -> list[Shape]:
    half = box.size / 2
    return [
        Shape(
            [box.centre + half.real * ring.real + 1j * half.imag * ring.imag for ring in rings],
            Style(theme.mix(colour, (255, 255, 255) if tone > 0 else theme.BACKDROP, abs(tone))),
        )
        for tone, rings in SILHOUETTES.get(kind, ARROW)
    ]
