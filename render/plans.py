"""What a player might do: the fan of a ship's moves, the handles that plot one, and the map of a threat."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol, runtime_checkable

import numpy as np

from geometry.plane import Floats, Points
from geometry.pose import Poses
from render import theme
from render.scene import Badge, Drawing, Legend, Raster, Region, Scene, Shape, Stamp, Style, circle
from render.scenery import rings_of
from rulesets.core.game import Handle
from rulesets.core.results import Outcome, Preview
from rulesets.core.table import Table

#: Pixels.
HANDLE_RADIUS = 11

_CROSS = np.array([1 + 0.3j, 0.3 + 0.3j, 0.3 + 1j])
#: Each outcome has a shape as well as a colour: its words, and a ring about 1 in radius that points up.
GLYPHS: dict[Outcome, tuple[str, Points]] = {
    "clear": ("clear", np.array([1.3j, -0.8 - 0.9j, -0.4j, 0.8 - 0.9j])),
    "squadrons": ("displaces squadrons", circle(0j, 0.75, 0.04)),
    "obstacle": ("hits an obstacle", np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j]) * 0.7),
    "ram": ("rams", np.array([1j ** (k / 2) * (0.42 if k % 2 else 1.3) for k in range(8)])),
    "collision": ("collides", np.concatenate([_CROSS * 1j ** (k + 0.5) for k in range(4)]) * 1.1),
    "off-table": ("leaves the table", np.array([1 + 0.3j, -1 + 0.3j, -1 - 0.3j, 1 - 0.3j])),
}


@runtime_checkable
class Threats(Protocol):
    @property
    def table(self) -> Table: ...

    @property
    def ends(self) -> Poses:
        """Where the ships can end their next moves."""

    @property
    def damage(self) -> Floats:
        """Expected damage on each square of the table, with row 0 at y = 0."""

    @property
    def cell(self) -> float:
        """The side of a square."""


def fan(preview: Preview) -> Scene:
    """Where each course ends: the ground that the ship would cover, and a mark there for how it ends."""
    outcomes = [course.outcome for course in preview.courses]
    counts, outline = Counter(outcomes), preview.ship.outline
    base = rings_of(outline)[0]
    base = base[:: max(len(base) // 24, 1)]
    size = min(max(outline.radius / 11, 3.0), 6.0) * (1.4 if len(outcomes) < 60 else 1)
    grounds, glyphs, rows = [], [], []
    for outcome, (words, glyph) in GLYPHS.items():
        if counts[outcome]:
            ends, colour = preview.ends[np.array(outcomes) == outcome], theme.OUTCOMES[outcome]
            ends = ends[np.unique(np.round(ends.place(1j), 3), return_index=True)[1]][:, None]
            grounds.append(Shape(list(ends.place(base)), Style(colour, 0.13)))
            glyphs.append(Shape(list(ends.place(size * glyph)), Style(colour, stroke=theme.BACKDROP, width=0.6)))
            rows.append((_swatch(outcome), f"{words}: {counts[outcome]}"))
    return [Stamp(Drawing(grounds + glyphs)), Legend(f"Where {preview.ship.id} ends", rows)] if rows else []


@lru_cache
def _swatch(outcome: Outcome) -> Drawing:
    return Drawing([Shape([6 * GLYPHS[outcome][1]], Style(theme.OUTCOMES[outcome]))])


def handles(offered: Sequence[Handle], hovered: Handle | None = None) -> Scene:
    return [
        Badge(
            _knob(handle.chosen, handle == hovered),
            handle.at,
            handle.label,
            theme.BACKDROP if handle.chosen else theme.TEXT,
        )
        for handle in sorted(offered, key=lambda handle: (handle == hovered, handle.chosen))
    ]


@lru_cache
def _knob(chosen: bool, hovered: bool) -> Drawing:
    style = Style(theme.ACCENT if chosen else theme.PANEL, 0.95, theme.TEXT if hovered else theme.ACCENT, 1.2 + hovered)
    return Drawing([Shape([circle(0j, HANDLE_RADIUS - 1 + hovered, 0.05)], style)])


def _heat(shares: Floats) -> Floats:
    stops = np.linspace(0, 1, len(theme.HEAT))
    return np.stack([np.interp(shares, stops, channel) for channel in zip(*theme.HEAT, strict=True)], axis=-1)


def threat_map(threats: Threats) -> Scene:
    """Expected damage as heat, and a dot wherever a ship can end. It belongs under the pieces."""
    damage, cell, size = threats.damage[::-1], threats.cell, threats.table.size
    most = float(damage.max(initial=0))
    scene: Scene = []
    rows = []
    if most > 0:
        pixels = np.dstack([_heat(damage / most), np.where(damage > 0, 95 + 75 * damage / most, 0)]).astype(np.uint8)
        scene.append(Raster(pixels, Region(0j, cell * complex(*damage.shape[::-1]))))
        square, shares = [Region(-8 - 8j, 8 + 8j).corners], np.array([1, 0.75, 0.5, 0.25])
        for share, (red, green, blue) in zip(shares, _heat(shares).astype(int).tolist(), strict=True):
            swatch = Shape(square, Style((red, green, blue), (95 + 75 * share) / 255))
            rows.append((Drawing([swatch]), f"{share * most:.1f}"))
    if len(threats.ends):
        spots, dot = np.unique(np.round(threats.ends.at.ravel() / 4) * 4), circle(0j, abs(size) / 1100, 1)
        scene.append(Stamp(Drawing([Shape(list(spots[:, None] + dot), Style(theme.TEXT, 0.85))])))
        rows.append((Drawing([Shape([circle(0j, 2.5)], Style(theme.TEXT))]), "a ship can end here"))
    return [*scene, Legend("Expected damage" if most > 0 else "No damage can be dealt", rows)]
