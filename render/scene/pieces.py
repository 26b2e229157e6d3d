"""The table with its pieces, and ghosts of them."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import Literal

import shapely

from searoom.geometry.outline import Outline
from searoom.geometry.plane import to_xy
from searoom.geometry.pose import Pose
from searoom.render.scene import scenery, theme
from searoom.render.scene.items import (
    Drawing,
    Item,
    Label,
    Raster,
    Region,
    Scene,
    Shape,
    Stamp,
    Style,
    circle,
    segments,
)
from searoom.render.scene.scenery import rings_of
from searoom.render.scene.silhouettes import silhouette
from searoom.render.scene.theme import Colour, mix
from searoom.rulesets.core.table import Piece, Table

#: Groups that are drawn as craft on bases, from the bottom up. Any other is scenery, and goes beneath them.
CRAFT = ("ships", "squadrons")
State = Literal["solid", "wreck", "ghost", "dashed", "outline"]


def whole(table: Table) -> Region:
    """Give the region of the whole table, and a little around it."""
    return Region(0j, table.size).padded(0.025 * abs(table.size))


@lru_cache(maxsize=4096)
def extent(outline: Outline, pose: Pose) -> Region:
    corners = [pose.place(corner) for corner in outline.ring]
    rims = [pose.place(centre) + way * radius for centre, radius in outline.discs for way in (1 + 1j, -1 - 1j)]
    return Region.around(corners + rims)


def table_scene(
    table: Table,
    selected: Collection[str] = (),
    hovered: Collection[str] = (),
    poses: Mapping[str, Pose] | None = None,
    photo: Raster | None = None,
    under: Sequence[Item] = (),
    about: Collection[str] = (),
) -> Scene:
    """Draw a table. `poses` overrides where pieces stand, and `under` goes beneath ships and squadrons.

    The pieces that the picture is `about` are labelled however crowded it is.
    """
    top, rim = scenery.table_top(table.size, theme.ground(table))
    ground: Scene = [top[0], photo, rim] if photo else [*top, rim]
    craft: Scene = []
    colours = theme.side_colours(table)
    shown = [piece for piece in table.pieces.values() if not piece.aside]
    for piece in sorted(shown, key=lambda p: (not p.destroyed, p.group == CRAFT[-1])):
        pose, colour = (poses or {}).get(piece.id, piece.pose), colours[piece.side]
        scene = craft if piece.group in CRAFT else ground
        box = extent(piece.outline, pose)
        picked = piece.id in selected or piece.id in hovered
        if picked:
            scene.append(Stamp(_halo(piece.outline, theme.TEXT if piece.id in selected else theme.MUTED), pose))
        scene.append(Stamp(_drawn(piece, colour, "wreck" if piece.destroyed else "solid"), pose, box))
        ship = piece.group == "ships"
        words = f"{piece.id} (destroyed)" if piece.destroyed else piece.id
        ink = theme.MUTED if piece.destroyed or scene is ground else _ink(colour)
        rank = 2 if picked or piece.id in about else 0 if ship and piece.in_play else -1
        scene.append(Label(words, box.centre, ink, box.size / 2, 14 if ship else 12, rank=rank))
        if piece.objection:
            scene.append(Label(piece.objection.message.split(",")[0], box.centre, theme.WARNING, box.size / 2, rank=2))
    return [*ground, *under, *craft]


def ghost(table: Table, piece: Piece, pose: Pose, colour: Colour | None = None, dashed: bool = False) -> Scene:
    """Draw a piece where it is not: see-through, in its side's colour unless another is given."""
    # On top of the piece itself, a second hull would only muddle the first.
    atop = abs(pose.at - piece.pose.at) < piece.outline.radius
    state: State = "dashed" if dashed else "outline" if atop and pose != piece.pose else "ghost"
    drawing = _drawn(piece, colour or theme.side_colour(table, piece.side), state)
    return [Stamp(drawing, pose, covers=extent(piece.outline, pose))]


@lru_cache
def _ink(colour: Colour) -> Colour:
    return mix(colour, theme.TEXT, 0.45)


def _drawn(piece: Piece, colour: Colour, state: State) -> Drawing:
    if piece.group not in CRAFT and state == "solid":
        return scenery.obstacle(piece.outline, piece.silhouette, tuple(piece.markings()))
    return _craft(piece.outline, piece.silhouette, tuple(piece.markings()), colour, state)


@lru_cache(maxsize=2048)
def _craft(
    outline: Outline, kind: str, markings: tuple[tuple[complex, complex], ...], colour: Colour, state: State
) -> Drawing:
    base = rings_of(outline)[0]
    box = Region.around(base)
    inner = Region(box.centre - 0.42 * box.size, box.centre + 0.42 * box.size)
    if state == "outline":
        return Drawing(_edge(outline, Style(colour, 0.12, colour, 1.6)))
    if state in ("ghost", "dashed"):
        edge = _edge(outline, Style(colour, 0.16, colour, 1.6, state == "dashed"))
        hull = [Shape(s.lines, Style(colour, 0.16)) for s in silhouette(kind, inner, colour)]
        return Drawing([*edge, *hull])
    if state == "wreck":
        grey = mix(theme.MUTED, theme.BACKDROP, 0.45)
        cross = segments(zip(inner.corners[:2], inner.corners[2:], strict=True), Style(stroke=theme.MUTED, width=2))
        return Drawing(
            [
                *_edge(outline, Style(theme.BACKDROP, 0.5, grey, 1.2, True)),
                *silhouette(kind, inner, mix(grey, theme.BACKDROP, 0.3)),
                *cross,
            ]
        )
    plastic = mix(colour, theme.BACKDROP, 0.82)
    dials = [circle(*disc) for disc in outline.discs] if outline.ring else []
    shapes = [Shape(dials, Style(mix(colour, theme.BACKDROP, 0.45), stroke=colour))] if dials else []
    shapes += [Shape([base], Style(plastic, stroke=colour, width=1.3))]
    shapes += segments(markings, Style(stroke=mix(colour, plastic, 0.5)))
    return Drawing(shapes + silhouette(kind, inner, colour))


def _edge(outline: Outline, style: Style) -> list[Shape]:
    return Shape.of(shapely.union_all([shapely.Polygon(to_xy(ring)) for ring in rings_of(outline)]), style)


@lru_cache(maxsize=256)
def _halo(outline: Outline, colour: Colour) -> Drawing:
    return Drawing(Shape.of(shapely.buffer(outline.polygon, 3), Style(colour, 0.18, colour, 1.6)))
