"""Our own small pictures for tokens, each in a box from -1 - 1j to 1 + 1j. None is any maker's icon."""

import numpy as np

from searoom.geometry.plane import Points
from searoom.render.scene.items import circle
from searoom.rulesets.core.readouts import Symbol


def _ring(*points: complex) -> Points:
    return np.array(points, complex)


def star(points: int, inner: float) -> Points:
    """Give a star of radius 1, with a point at the top."""
    return _ring(*(1j * 1j ** (2 * k / points) * (inner if k % 2 else 1) for k in range(2 * points)))


def _bar(start: complex, end: complex, width: float = 0.36) -> Points:
    aside = 0.5j * width * (end - start) / abs(end - start)
    return _ring(start - aside, end - aside, end + aside, start + aside)


SYMBOLS: dict[Symbol, list[Points]] = {
    "arrow": [_ring(1j, -0.85 - 0.85j, -0.35j, 0.85 - 0.85j)],
    "wings": [at + 0.5 * _ring(1j, -0.9 - 0.8j, 0.9 - 0.8j) for at in (0.5j, -0.55 - 0.45j, 0.55 - 0.45j)],
    "wrench": [
        _bar(-0.8 - 0.8j, 0.2 + 0.2j, 0.45),
        _ring(0.45 + 1j, -0.15 + 0.6j, -0.1 - 0.1j, 0.6 - 0.15j, 1 + 0.45j, 0.4 + 0.4j),
    ],
    "crosshair": [circle(0j, 0.25, 0.02), *(_bar(0.45 * 1j**k, 1.05 * 1j**k) for k in range(4))],
    "shield": [_ring(-0.8 + 0.85j, -0.75 - 0.2j, -1j, 0.75 - 0.2j, 0.8 + 0.85j)],
    "turn": [_bar(-0.6 - 0.9j, -0.6 + 0.5j), _bar(-0.6 + 0.3j, 0.3 + 0.3j), _ring(0.2 + 1j, 0.2 - 0.4j, 1 + 0.3j)],
    "swerve": [_bar(0.5 + 0.9j, -0.5 + 0.25j), _bar(-0.5 + 0.3j, 0.5 - 0.3j), _bar(0.5 - 0.25j, -0.5 - 0.9j)],
    "box": [_bar((-0.8 - 0.62j) * 1j**k, (0.8 - 0.62j) * 1j**k) for k in range(4)],
    "burst": [1.1 * star(8, 0.45)],
    "dots": [circle(0.68 * 1j**k, 0.3, 0.02) for k in range(4)],
    "flame": [_ring(0.1 + 1.05j, -0.3 + 0.3j, -0.55 + 0.5j, -0.75 - 0.35j, -0.35 - 0.95j, 0.4 - 0.95j, 0.75 - 0.2j)],
    "warning": [_bar(0.95j, -0.25j, 0.45), circle(-0.72j, 0.27, 0.02)],
    "crack": [_ring(0.5 + 1.05j, -0.7 - 0.15j, -0.1 - 0.15j, -0.5 - 1.05j, 0.7 + 0.2j, 0.1 + 0.2j)],
    "anchor": [
        _bar(1j, -0.8j),
        _bar(-0.5 + 0.5j, 0.5 + 0.5j, 0.3),
        _bar(-0.85 - 0.2j, -0.9j),
        _bar(-0.9j, 0.85 - 0.2j),
    ],
    "flag": [_bar(-0.55 - 1j, -0.55 + 1j, 0.3), _ring(-0.5 + 1j, -0.5 - 0.15j, 0.9 + 0.42j)],
    "star": [1.1 * star(5, 0.45)],
}
