"""Our own pictures of ships, each as it would be seen from above. None is any maker's model."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from searoom.geometry.plane import Points
from searoom.render.scene import theme
from searoom.render.scene.items import Region, Shape, Style, circle
from searoom.render.scene.symbols import star


class SilhouettePart(NamedTuple):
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


def _box(left: float, right: float, stern: float, bow: float) -> Points:
    return Region(complex(left, stern), complex(right, bow)).corners


def _boxes(inner: float, outer: float, stern: float, bow: float) -> list[Points]:
    return _pair(*_box(inner, outer, stern, bow))


def _engines(*across: float) -> SilhouettePart:
    return SilhouettePart(0.75, [_oval(x - 0.9j, 0.12, 0.08) for x in across])


def _wedge(*starboard: complex) -> list[SilhouettePart]:
    """Build an angular hull whose starboard half is in shadow."""
    shadow = _ring(1j * starboard[0].imag, *starboard, 1j * starboard[-1].imag)
    return [_engines(-0.3, 0, 0.3), SilhouettePart(0, [_both(*starboard)]), SilhouettePart(-0.25, [shadow])]


def _masts(*sails: tuple[float, float]) -> list[SilhouettePart]:
    return [
        SilhouettePart(-0.1, [0.72 * _HULL.real + 0.9j * _HULL.imag - 0.07j, _both(0.05 + 0.7j, 0.02 + 1j)]),
        SilhouettePart(-0.6, [0.54 * _HULL.real + 0.82j * _HULL.imag - 0.08j]),
        SilhouettePart(0.85, [_sail(y, span) for y, span in sails]),
    ]


def _steamer(turrets: Sequence[float], funnels: Sequence[float]) -> list[SilhouettePart]:
    return [
        SilhouettePart(-0.2, [_HULL]),
        SilhouettePart(-0.55, [0.78 * _HULL.real + 0.92j * _HULL.imag]),
        SilhouettePart(0.1, [_both(0.4 - 0.3j, 0.46 + 0.05j, 0.22 + 0.16j)]),
        SilhouettePart(0.55, [ring for y in turrets for ring in _turret(y, 1 if y > 0 else -1)]),
        SilhouettePart(-0.8, [_oval(y * 1j, 0.2, 0.05) for y in funnels]),
    ]


def _fighter(*rings: Points) -> list[SilhouettePart]:
    return [SilhouettePart(0.35, [ring]) for ring in rings]


_BRIDGE = SilhouettePart(0.7, [_both(0.3 - 0.68j, 0.3 - 0.58j, 0.1 - 0.54j, 0.07 - 0.3j)])
_BALL, _STRUT = _oval(0j, 0.36, 0.36), _box(-0.7, 0.7, -0.12, 0.12)
_WHALE = _both(0.35 - 0.92j, 0.62 - 0.55j, 0.7 - 0.1j, 0.6 + 0.4j, 0.35 + 0.82j, 1j)
_BLISTERS = SilhouettePart(0.5, [_oval(at, 0.13, 0.13) for at in (0.5j, -0.25 + 0.05j, 0.25 - 0.1j, -0.1 - 0.5j)])
_HULL = _both(0.4 - 1j, 0.72 - 0.82j, 0.88 - 0.4j, 0.88 + 0.1j, 0.74 + 0.45j, 0.42 + 0.77j, 1j)

SILHOUETTES: dict[str, list[SilhouettePart]] = {
    "wedge": [
        _engines(-0.36, 0, 0.36),
        SilhouettePart(0, [_both(-0.92j, 0.55 - 0.88j, 0.95 - 0.72j, 0.05 + 1j)]),
        SilhouettePart(-0.25, [_ring(-0.92j, 0.55 - 0.88j, 0.95 - 0.72j, 0.05 + 1j, 1j)]),
        SilhouettePart(0.3, [_both(0.36 - 0.78j, 0.36 - 0.4j, 0.2 - 0.32j, 0.1 + 0.12j)]),
        SilhouettePart(-0.55, [_both(0.12 - 0.74j, 0.12 - 0.42j, 0.05 - 0.3j)]),
        SilhouettePart(0.8, [_both(0.34 - 0.66j, 0.34 - 0.59j, -0.55j)]),
    ],
    "broad wedge": [
        SilhouettePart(-0.4, _boxes(0.3, 0.95, -0.3, 0.05)),
        *_wedge(0.45 - 0.9j, 0.85 - 0.6j, 0.12 + 0.9j),
        _BRIDGE,
    ],
    "forked wedge": [*_wedge(0.7 - 0.85j, 0.8 - 0.4j, 0.36 + 1j, 0.16 + 1j, 0.14 + 0.35j), _BRIDGE],
    "dagger": [
        SilhouettePart(-0.4, _pair(0.3 - 0.7j, 0.9 - 0.75j, 0.75 + 0j)),
        *_wedge(0.2 - 0.95j, 0.55 - 0.45j, 0.02 + 1j),
    ],
    "striped wedge": [
        *_wedge(0.3 - 0.92j, 0.95 - 0.62j, 0.75 - 0.2j, 0.5 - 0.15j, 0.52 + 0.1j, 0.12 + 1j),
        SilhouettePart(-0.65, [_both(0.16 - 0.3j, 0.06 + 1j)]),
        SilhouettePart(0.8, _boxes(0.06, 0.22, -0.66, -0.42)),
    ],
    "domed wedge": [
        *_wedge(0.55 - 0.88j, 0.95 - 0.72j, 0.05 + 1j),
        SilhouettePart(0.65, [_oval(at, 0.2, 0.13) for at in (0.42 - 0.5j, -0.42 - 0.5j, 0.3 - 0.12j, -0.3 - 0.12j)]),
    ],
    "tee": [*_wedge(0.55 - 0.9j, 0.6 - 0.5j, 0.22 - 0.2j, 0.22 + 0.5j, 0.95 + 0.5j, 0.9 + 0.75j, 0.1 + 1j), _BRIDGE],
    "delta": [*_wedge(0.95 - 0.8j, 0.95 - 0.55j, 0.25 + 0.75j), SilhouettePart(0.7, [_box(-0.16, 0.16, 0.55, 0.95)])],
    "convoy": [
        SilhouettePart(tone, [at + size * (_WHALE.real + 0.8j * _WHALE.imag) for at in (-0.45 + 0.42j, 0.45 - 0.42j)])
        for tone, size in ((0, 0.68), (0.55, 0.3))
    ],
    "hammerhead": [
        _engines(-0.45, -0.15, 0.15, 0.45),
        SilhouettePart(
            0, [_both(0.62 - 0.88j, 0.62 - 0.5j, 0.2 - 0.42j, 0.36 - 0.1j, 0.36 + 0.2j, 0.15 + 0.3j, 0.15 + 0.7j)]
        ),
        SilhouettePart(0.45, [_both(0.55 + 0.66j, 0.55 + 0.86j, 0.2 + 1j), _box(-0.08, 0.08, -0.7, 0.2)]),
    ],
    "spar": [
        _engines(-0.3, 0, 0.3),
        SilhouettePart(0.5, [_box(-0.09, 0.09, -0.5, 0.4)]),
        SilhouettePart(
            0, [_both(0.5 - 0.88j, 0.55 - 0.45j, 0.2 - 0.35j), _both(0.2 + 0.25j, 0.45 + 0.4j, 0.35 + 0.8j, 1j)]
        ),
    ],
    "whale": [_engines(-0.22, 0, 0.22), SilhouettePart(0, [_WHALE]), _BLISTERS],
    "winged whale": [
        SilhouettePart(-0.25, [_both(0.5 - 0.7j, 1 - 0.6j, 0.95 - 0.3j, 0.3 + 0.3j)]),
        SilhouettePart(0, [0.6 * _WHALE.real + 1j * _WHALE.imag]),
        _BLISTERS,
    ],
    "finned whale": [
        SilhouettePart(-0.25, [_both(0.2 - 0.95j, 0.75 - 0.95j, 0.6 - 0.6j, 0.2 - 0.3j)]),
        SilhouettePart(0, [_oval(0.25j, 0.68, 0.72)]),
        SilhouettePart(0.5, [_oval(0.1j, 0.15, 0.75)]),
    ],
    "spindle": [
        _engines(-0.12, 0.12),
        SilhouettePart(0, [_oval(0j, 0.42, 0.98)]),
        SilhouettePart(0.5, [_oval(-0.2j, 0.14, 0.5)]),
    ],
    "twin panel": _fighter(_BALL, _STRUT, *_boxes(0.55, 0.85, -0.8, 0.8)),
    "twin dagger": _fighter(_BALL - 0.25j, _STRUT - 0.25j, *_pair(0.5 - 0.7j, 0.9 - 0.6j, 0.5 + 1.05j)),
    "twin pod": _fighter(_STRUT, *_boxes(0.06, 0.45, -0.6, 0.7), *_boxes(0.68, 0.95, -0.45, 0.45)),
    "bent panel": _fighter(
        _oval(0j, 0.34, 0.6), _STRUT, *_pair(0.4 - 0.95j, 0.95 - 0.4j, 0.95 + 0.4j, 0.4 + 0.85j, 0.65)
    ),
    "three-pointed": _fighter(1.15 * star(3, 0.3), _BALL),
    "cross": _fighter(_both(0.26 - 0.8j, 0.1 + 1.1j), _box(-0.9, 0.9, -0.6, -0.22), *_boxes(0.76, 0.95, -0.5, 0.35)),
    "fork": _fighter(_both(0.14 - 0.3j, 0.3 + 0.5j, 1.1j), _STRUT - 0.1j, *_boxes(0.42, 0.76, -0.9, 0.15)),
    "dart": _fighter(_both(-0.45j, 0.7 - 0.8j, 0.62 - 0.1j, 1.05j)),
    "blade": _fighter(_box(-1, 1, -0.22, 0.15), _box(0.5, 0.9, -0.5, 0.6), _box(-0.25, 0.1, -0.75, 0.75)),
    "shuttle": _fighter(_both(0.25 - 0.6j, 1.05 - 0.55j, 0.25 + 0.3j, 0.16 + 0.95j)),
    "saucer": _fighter(_oval(-0.15j, 0.78, 0.78), *_pair(0.12 + 0.4j, 0.55 + 0.3j, 0.25 + 1.05j, 0.12 + 1.05j)),
    "cruiser": [
        SilhouettePart(0.75, [_oval(x - 0.92j, 0.11, 0.07) for x in (-0.39, -0.13, 0.13, 0.39)]),
        SilhouettePart(
            -0.3, [_both(0.56 - 0.9j, 0.62 - 0.62j, 0.3 - 0.48j, 0.3 - 0.25j, 0.68 - 0.12j, 0.68 + 0.1j, 0.2 + 0.34j)]
        ),
        SilhouettePart(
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
        SilhouettePart(0.55, [_both(0.07 - 0.7j, 0.11 + 0j, 0.05 + 0.45j), _oval(0.83j, 0.14, 0.05)]),
    ],
    "fighter": [
        SilhouettePart(
            0.1,
            [
                at + 0.46 * _both(-0.45j, 0.85 - 0.8j, 0.85 - 0.25j, 0.24 + 0.1j, 1j)
                for at in (0.4j, -0.44 - 0.26j, 0.44 - 0.26j)
            ],
        ),
    ],
    "gunboat": _steamer([0.38], [-0.1]),
    "warship": _steamer([0.42, -0.55], [-0.18, -0.02]),
    "battleship": _steamer([0.3, 0.56, -0.42, -0.68], [-0.22, -0.09, 0.04]),
    "airship": [
        SilhouettePart(0.2, [_both(0.95 - 0.98j, 0.95 - 0.8j, -0.45j)]),
        SilhouettePart(0.6, [_oval(0j, 0.85, 0.92)]),
        SilhouettePart(0.3, [_oval(0j, 0.45, 0.9)]),
        SilhouettePart(0.8, [_oval(0j, 0.1, 0.88)]),
    ],
    "submarine": [
        SilhouettePart(-0.55, [_oval(0j, 0.6, 0.95), _both(0.8 - 0.95j, 0.8 - 0.82j, -0.65j)]),
        SilhouettePart(-0.15, [_oval(0.15j, 0.24, 0.2)]),
    ],
    "one mast": _masts((-0.1, 0.85)),
    "two masts": _masts((-0.45, 0.8), (0.12, 0.9)),
    "sail": _masts((-0.6, 0.72), (-0.18, 0.98), (0.26, 0.82)),
}
#: For a kind that has no picture: just which way it faces.
ARROW = [SilhouettePart(0, [_both(-0.4j, 0.7 - 0.7j, 0.85j)])]


def silhouette(kind: str, box: Region, colour: theme.Colour, dimming: float = 0) -> list[Shape]:
    """Draw a picture in a box. `dimming` darkens its highlights, to go with a colour that has been darkened."""
    half, white = box.size / 2, theme.mix((255, 255, 255), theme.BACKDROP, dimming)
    return [
        Shape(
            [box.centre + half.real * ring.real + 1j * half.imag * ring.imag for ring in rings],
            Style(theme.mix(colour, white if tone > 0 else theme.BACKDROP, abs(tone))),
        )
        for tone, rings in SILHOUETTES.get(kind, ARROW)
    ]
