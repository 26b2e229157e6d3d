"""The table with its pieces, and ghosts of them."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import Literal

import shapely

from searoom.geometry.outline import Outline
from searoom.geometry.plane import Points, to_xy
from searoom.geometry.pose import Pose
from searoom.render.scene import readouts, scenery, theme
from searoom.render.scene.items import (
    Drawing,
    Item,
    Label,
    Numeral,
    Numerals,
    Raster,
    Region,
    Scene,
    Shape,
    Stamp,
    Style,
    Tag,
    circle,
    segments,
)
from searoom.render.scene.scenery import rings_of
from searoom.render.scene.silhouettes import silhouette
from searoom.render.scene.theme import Colour, mix
from searoom.rulesets.core.readouts import Guns, Level
from searoom.rulesets.core.table import Piece, Table

#: Groups that are drawn as craft on bases, from the bottom up. Any other is scenery, and goes beneath them.
CRAFT = ("ships", "squadrons")
State = Literal["wreck", "plotted", "ghost", "dashed", "outline"]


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

    The pieces that the picture is `about` are labelled however crowded it is, and are never dimmed.
    """
    top, rim = scenery.table_top(table.size, theme.ground(table))
    ground: Scene = [top[0], photo, rim] if photo else [*top, rim]
    ground += readouts.wind(table.wind_readout, table.size) if table.wind_readout else ()
    craft: Scene = []
    numerals: list[Numeral] = []
    boxes: dict[str, Region] = {}
    colours = theme.side_colours(table)
    shown = [piece for piece in table.pieces.values() if not piece.aside]
    for piece in sorted(shown, key=lambda p: (not p.destroyed, p.group == CRAFT[-1])):
        pose, colour = (poses or {}).get(piece.id, piece.pose), colours[piece.side]
        scene = craft if piece.group in CRAFT and not piece.destroyed else ground
        box = boxes[piece.id] = extent(piece.outline, pose)
        picked = piece.id in selected or piece.id in hovered
        if picked:
            scene.append(Stamp(_halo(piece.outline, theme.TEXT if piece.id in selected else theme.MUTED), pose))
        if not piece.destroyed:
            finished, needed = table.has_finished(piece), picked or piece.id in about
            drawing = _solid(piece, colour, dimmed=finished and piece.id not in about)
            scene += [Stamp(drawing, pose, box), _label(piece, box, colour, finished, needed)]
            numerals += readouts.numerals(piece, pose)
        elif picked or piece.id in about:
            words = Label(f"{piece.id} (destroyed)", box.centre, theme.MUTED, box.size / 2, rank=2)
            craft += [Stamp(_outlined(piece.outline, piece.silhouette, theme.MUTED, "dashed"), pose, box), words]
        else:
            scene.append(Stamp(_outlined(piece.outline, piece.silhouette, colour, "wreck"), pose))
        if piece.objection:
            scene.append(Label(piece.objection.message.split(",")[0], box.centre, theme.WARNING, box.size / 2, rank=2))
    ships = [boxes[piece.id] for piece in shown if piece.group == "ships" and piece.in_play]
    rims = [
        Stamp(scenery.obstacle_rim(piece.outline, piece.silhouette), (poses or {}).get(piece.id, piece.pose))
        for piece in shown
        if piece.group not in CRAFT and piece.in_play and any(map(boxes[piece.id].meets, ships))
    ]
    return [*ground, *under, *craft, *rims, *([Numerals(numerals)] if numerals else [])]


def _label(piece: Piece, box: Region, colour: Colour, finished: bool, needed: bool) -> Label:
    """Name a piece. A ship always has its tag, and any other piece when it is `needed`."""
    readout, ship = piece.readout, piece.group == "ships"
    tagged = ship or needed or (readout.hull and piece.group not in CRAFT)
    tag = Tag(readout.hull, readouts.strip(readout, finished)) if tagged else None
    ink = _ink(colour, finished) if piece.group in CRAFT else theme.MUTED
    rank = 2 if needed else 0 if ship else -1
    return Label(piece.id, box.centre, ink, box.size / 2, 13 if ship else 12, rank=rank, tag=tag)


def ghost(table: Table, piece: Piece, pose: Pose, colour: Colour | None = None, dashed: bool = False) -> Scene:
    """Draw a piece where it is not: see-through, in its side's colour unless another is given."""
    # On top of the piece itself, a second hull would only muddle the first.
    atop = abs(pose.at - piece.pose.at) < piece.outline.radius
    state: State = "dashed" if dashed else "outline" if atop and pose != piece.pose else "ghost"
    drawing = _outlined(piece.outline, piece.silhouette, colour or theme.side_colour(table, piece.side), state)
    return [Stamp(drawing, pose, covers=extent(piece.outline, pose))]


def plotted_ghost(table: Table, piece: Piece) -> Stamp:
    """Draw a piece where a planned order leaves it, over all else. `table` is the one before that order."""
    now = table.pieces.get(piece.id)
    atop = now and not now.aside and abs(now.pose.at - piece.pose.at) < 0.7 * piece.outline.radius
    colour = theme.DANGER if piece.destroyed else theme.side_colour(table, piece.side)
    drawing = _outlined(piece.outline, piece.silhouette, colour, "outline" if atop else "plotted")
    return Stamp(drawing, piece.pose, extent(piece.outline, piece.pose), above=True)


@lru_cache
def _ink(colour: Colour, activated: bool) -> Colour:
    return mix(colour, theme.MUTED, 0.6) if activated else mix(colour, theme.TEXT, 0.45)


def _solid(piece: Piece, colour: Colour, dimmed: bool) -> Drawing:
    markings, readout = tuple(piece.markings()), piece.readout
    if piece.group not in CRAFT:
        return scenery.obstacle(piece.outline, piece.silhouette, markings)
    ring = readout.hull if piece.group == "squadrons" else None
    return _craft(piece.outline, piece.silhouette, markings, colour, dimmed, readout.guns, ring, readout.unique)


@lru_cache(maxsize=2048)
def _craft(
    outline: Outline,
    kind: str,
    markings: tuple[tuple[complex, complex], ...],
    colour: Colour,
    dimmed: bool,
    guns: tuple[Guns, ...],
    ring: Level | None,
    unique: bool,
) -> Drawing:
    """Draw a ship or a squadron on a base that is seen through."""
    base, dimming = rings_of(outline)[0], 0.38 if dimmed else 0
    edge, hull = mix(colour, theme.BACKDROP, dimming), mix(theme.WARNING if unique else colour, theme.BACKDROP, dimming)
    plastic = mix(edge, theme.BACKDROP, 0.78)
    dials = [circle(*disc) for disc in outline.discs] if outline.ring else []
    shapes = Shape.of(shapely.difference(_union(dials), _union([base])), Style(edge, 0.5, edge)) if dials else []
    shapes += [Shape([base], Style(plastic, 0.92 if ring else 0.62, edge, 0.6 if ring else 1.3))]
    shapes += readouts.hull_ring(outline.radius, ring, edge) if ring else []
    shapes += segments(markings, Style(stroke=mix(edge, plastic, 0.5)))
    picture = silhouette(kind, _inside(base, 0.31 if ring else 0.42), hull, dimming)
    return Drawing(shapes + picture + readouts.gun_ports(guns))


@lru_cache(maxsize=2048)
def _outlined(outline: Outline, kind: str, colour: Colour, state: State) -> Drawing:
    """Draw a piece that is not really there."""
    if state == "outline":
        return Drawing(_edge(outline, Style(colour, 0.12, mix(colour, theme.TEXT, 0.5), 2)))
    hull = silhouette(kind, _inside(rings_of(outline)[0], 0.42 if outline.ring else 0.31), colour)
    if state == "wreck":
        return Drawing([Shape(shape.lines, Style(mix(colour, theme.MUTED, 0.6), 0.07)) for shape in hull])
    if state != "plotted":
        edge = _edge(outline, Style(colour, 0.16, colour, 1.6, state == "dashed"))
        return Drawing([*edge, *(Shape(shape.lines, Style(colour, 0.16)) for shape in hull)])
    edge = _edge(outline, Style(mix(colour, theme.BACKDROP, 0.6), 0.6, mix(colour, theme.TEXT, 0.6), 2))
    return Drawing([*edge, *(Shape(shape.lines, shape.style._replace(opacity=0.55)) for shape in hull)])


def _inside(base: Points, share: float) -> Region:
    box = Region.around(base)
    return Region(box.centre - share * box.size, box.centre + share * box.size)


def _union(rings: Sequence[Points]) -> shapely.Geometry:
    return shapely.union_all([shapely.Polygon(to_xy(ring)) for ring in rings])


def _edge(outline: Outline, style: Style) -> list[Shape]:
    return Shape.of(_union(rings_of(outline)), style)


@lru_cache(maxsize=256)
def _halo(outline: Outline, colour: Colour) -> Drawing:
    return Drawing(Shape.of(shapely.buffer(outline.polygon, 3), Style(colour, 0.18, colour, 1.6)))
