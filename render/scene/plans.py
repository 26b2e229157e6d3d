"""What a player might do: the fan of a ship's moves, the handles that plot one, and the map of a threat."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

import numpy as np
import shapely

from searoom.geometry.plane import Floats, Points, to_xy
from searoom.geometry.pose import Pose, Poses
from searoom.render.scene import theme
from searoom.render.scene.items import (
    Badge,
    Drawing,
    Label,
    Legend,
    Raster,
    Region,
    Scatter,
    Scene,
    Shape,
    Stamp,
    Style,
    circle,
    dot,
)
from searoom.render.scene.labels import spread
from searoom.render.scene.pieces import extent, ghost
from searoom.render.scene.rulings import marked
from searoom.render.scene.scenery import rings_of
from searoom.rulesets.core.events import Mark
from searoom.rulesets.core.movement import Handle
from searoom.rulesets.core.results import Outcome, Preview
from searoom.rulesets.core.table import Piece, Table
from searoom.scenarios.analysis.plan import RankedMove
from searoom.scenarios.analysis.threats import Threats

#: In pixels.
HANDLE_RADIUS = 11
#: Rounds of pushing handles apart.
SPREAD_ROUNDS = 16

_END_DOT = Shape([circle(0j, 2.1, 0.1)], Style(theme.TEXT, stroke=theme.BACKDROP, width=0.7))
_CROSS_ARM = np.array([1 + 0.3j, 0.3 + 0.3j, 0.3 + 1j])
#: Each outcome has a shape as well as a colour: its words, and a ring of radius about 1. The last is on top.
GLYPHS: dict[Outcome, tuple[str, Points]] = {
    "clear": ("clear", np.array([1.3j, -0.8 - 0.9j, -0.4j, 0.8 - 0.9j])),
    "squadrons": ("displaces squadrons", circle(0j, 0.75, 0.04)),
    "obstacle": ("hits an obstacle", np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j]) * 0.7),
    "collision": ("collides", np.concatenate([_CROSS_ARM * 1j ** (k + 0.5) for k in range(4)]) * 1.1),
    "off-table": ("leaves the table", np.array([1 + 0.3j, -1 + 0.3j, -1 - 0.3j, 1 - 0.3j])),
    "ram": ("rams", np.array([1j ** (k / 2) * (0.42 if k % 2 else 1.3) for k in range(8)])),
}


def fan(preview: Preview) -> Scene:
    """Draw the ground that the ship could cover, and a mark where each course ends that shows its outcome."""
    if not len(preview):
        return []
    outcomes = np.array([course.outcome for course in preview.courses])
    distinct = preview.ends[np.unique(np.round(preview.ends.place(1j), 3), return_index=True)[1]]
    base = rings_of(preview.ship.outline)[0]
    ground = shapely.union_all(shapely.polygons(to_xy(distinct[:, None].place(base[:: len(base) // 24 + 1]))))
    scene: Scene = [Stamp(Drawing(Shape.of(ground, Style(theme.TEXT, 0.06, theme.LINE))))]
    rows = []
    for outcome, (words, _) in GLYPHS.items():
        if len(ends := preview.ends[outcomes == outcome]):
            scene.append(Scatter(_glyph(outcome, 5 if len(preview) > 60 else 6), ends, above=True))
            rows.append((Drawing([_glyph(outcome, 6.5)]), f"{words}: {len(ends)}"))
    return [*scene, Legend(f"Where {preview.ship.id} ends", rows)]


@lru_cache
def _glyph(outcome: Outcome, size: float) -> Shape:
    return Shape([size * GLYPHS[outcome][1]], Style(theme.OUTCOMES[outcome], stroke=theme.BACKDROP, width=0.7))


def spread_handles(offered: Sequence[Handle], apart: float, ghost: Piece) -> list[Handle]:
    """Set each row of handles out in its order, with room between them, and slide it along itself off the ghost."""
    clear = extent(ghost.outline, Pose(0j)).padded(0.55 * apart)
    rows = []
    for _, members in groupby(offered, lambda handle: handle.row):
        at = ghost.pose.local(np.array([handle.at for handle in members]))
        span = complex(at[-1] - at[0]) or 1 + 0j
        along = span / abs(span)
        row = at.mean() + (np.arange(len(at)) - (len(at) - 1) / 2) * along * max(apart, abs(span) / len(at))
        outward = along if along.real * at.mean().real > 0 else -along
        while any(map(clear.holds, row.tolist())):
            row += outward * apart / 4
        rows.append(row)
    spots = ghost.pose.place(spread(np.concatenate(rows), 0.98 * apart, SPREAD_ROUNDS))
    return [handle._replace(at=spot) for handle, spot in zip(offered, spots.tolist(), strict=True)]


def zones(marks: Sequence[Mark], open_to_piece: Sequence[Mark]) -> Scene:
    """Draw the areas that the rules put on the table, faintly, and those where a piece may be set down."""
    scene = marked([mark._replace(role="arc") if mark.role == "zone" else mark for mark in marks], theme.MUTED)
    for mark in open_to_piece:
        scene += Shape.of(mark.shape, Style(theme.ACCENT, 0.16, theme.ACCENT))
    return scene


def replies(table: Table, move: RankedMove) -> Scene:
    """Draw a ghost of each enemy ship where its best reply to a move ends."""
    scene: Scene = []
    for reply in move.replies:
        enemy = table.pieces[reply.ship]
        box = extent(enemy.outline, reply.end)
        words = f"{reply.ship}'s {'ram' if reply.rams else 'best reply'}"
        scene += [*ghost(table, enemy, reply.end), Label(words, box.centre, theme.WARNING, box.size / 2, rank=2)]
    return scene


def handles(offered: Sequence[Handle], hovered: Handle | None = None) -> Scene:
    """Draw the knobs that change a plotted move, with the chosen and the hovered on top."""
    scene: Scene = []
    for handle in sorted(offered, key=lambda handle: (handle == hovered, handle.chosen)):
        ink = theme.BACKDROP if handle.chosen else theme.TEXT
        scene.append(Badge(_knob(handle.chosen, handle == hovered), handle.at, handle.label, ink))
    return scene


@lru_cache
def _knob(chosen: bool, hovered: bool) -> Drawing:
    edge, width, radius = (theme.TEXT, 2.2, HANDLE_RADIUS) if hovered else (theme.ACCENT, 1.2, HANDLE_RADIUS - 1)
    style = Style(theme.ACCENT if chosen else theme.PANEL, 0.95, edge, width)
    return dot(radius, style)


def _heat(shares: Floats) -> Floats:
    stops = np.linspace(0, 1, len(theme.HEAT))
    return np.stack([np.interp(shares, stops, channel) for channel in zip(*theme.HEAT, strict=True)], axis=-1)


def _opacity(shares: Floats) -> Floats:
    return 0.4 + 0.35 * shares


def threat_map(threats: Threats) -> Scene:
    """Draw expected damage as heat, and a dot wherever a ship can end. It belongs under the pieces."""
    damage, cell = threats.damage[::-1], threats.cell
    most = float(damage.max(initial=0))
    scene: Scene = []
    rows = []
    if most > 0:
        alpha = np.where(damage > 0, 255 * _opacity(damage / most), 0)
        pixels = np.dstack([_heat(damage / most), alpha]).astype(np.uint8)
        scene.append(Raster(pixels, Region(0j, cell * complex(*damage.shape[::-1]))))
        square, shares = [Region.square(0j, 8).corners], np.array([1, 0.75, 0.5, 0.25])
        for share, (red, green, blue) in zip(shares, _heat(shares).astype(int).tolist(), strict=True):
            colour = theme.mix(theme.ground(threats.table), (red, green, blue), float(_opacity(np.array(share))))
            rows.append((Drawing([Shape(square, Style(colour))]), f"{share * most:.1f}"))
    if len(threats.ends):
        spots = np.unique(np.round(threats.ends.at / 3) * 3)
        scene.append(Scatter(_END_DOT, Poses(spots, np.ones_like(spots))))
        rows.append((Drawing([_END_DOT]), "a ship can end here"))
    return [*scene, Legend("Expected damage" if most > 0 else "After one move", rows)]
