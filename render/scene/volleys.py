"""The shots along a move: a bar beside the path wherever a set of guns can fire, and a mark for each reaction."""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache

import numpy as np

from searoom.geometry.pose import Pose
from searoom.render.scene import theme
from searoom.render.scene.items import (
    Badge,
    Drawing,
    Label,
    Legend,
    Region,
    Scene,
    Shape,
    Stamp,
    Style,
    circle,
    dot,
    segments,
)
from searoom.render.scene.labels import spread
from searoom.render.scene.pieces import extent
from searoom.render.scene.symbols import star
from searoom.render.scene.theme import Colour, mix
from searoom.rulesets.core.table import Piece, Table
from searoom.rulesets.core.volleys import Lane, Volley, Volleys

#: Pixels: from the ship's side to the first lane and from lane to lane, a bar's width, and the radius of a mark.
PITCH, BAR, MARK = 15, 7, 9
#: By a lane's place.
COLOURS: dict[int, Colour] = {-1: theme.ACCENT, 1: theme.WARNING, 2: theme.TEXT, -2: theme.LIVERIES["violet"]}
_SQUARE = Region(-4 - 8j, 4 + 8j).corners


def places(volleys: Volleys, table: Table, ship: Piece, pixel: float) -> dict[Volley, complex]:
    """Give the point of the table that stands for each volley. `pixel` is the millimetres to one."""
    beam = extent(ship.outline, Pose(0j)).high.real
    found = {
        volley: volley.pose.place(complex(np.sign(lane.place) * beam + lane.place * PITCH * pixel))
        for lane in volleys.lanes
        for row in (*lane.windows, lane.stops)
        for volley in row
    }
    if volleys.reactions:
        between = [0.6 * table.pieces[each.firer].pose.at + 0.4 * each.pose.at for each in volleys.reactions]
        apart = spread(np.array(between), 2.3 * MARK * pixel, rounds=8)
        found |= zip(volleys.reactions, apart.tolist(), strict=True)
    return found


def lanes(
    volleys: Volleys, at: Mapping[Volley, complex], table: Table, taken: Collection[Volley], pixel: float
) -> Scene:
    """Draw every volley. Guns that have one taken fade everywhere else."""
    spent = {(volley.firer, volley.guns) for volley in taken}
    scene: Scene = []
    key: list[tuple[Drawing, str]] = []
    for lane in volleys.lanes:
        colour, own = COLOURS[lane.place], [volley for volley in taken if volley.guns == lane.guns]
        own = [volley for volley in own if volley not in volleys.reactions]
        faded = mix(colour, theme.ground(table), 0.55) if own else colour
        scene += _bars(lane, at, faded, pixel)
        scene += [Badge(_stop(faded), at[volley]) for volley in lane.stops]
        scene += [Badge(_burst(colour), at[volley]) for volley in own]
        scene += segments([(at[v], table.pieces[v.target].pose.at) for v in own], Style(stroke=colour, width=1.4))
        key.append((Drawing([Shape([_SQUARE], Style(colour))]), lane.guns))
    key += [(_stop(theme.MUTED), "as a step ends")] if any(lane.stops for lane in volleys.lanes) else []
    for volley in volleys.reactions:
        firing, open_now = volley in taken, (volley.firer, volley.guns) not in spent
        colour = theme.DANGER if firing or open_now else mix(theme.DANGER, theme.ground(table), 0.55)
        line = table.pieces[volley.firer].pose.at, volley.pose.at
        scene += segments([line], Style(stroke=colour, width=1.4 if firing else 1, dashed=not firing))
        scene.append(Badge(_burst(colour), at[volley]) if firing else Badge(_ring(colour), at[volley], "!", colour))
    key += [(_ring(theme.DANGER), "an enemy may react")] if volleys.reactions else []
    return [*scene, Legend(volleys.title, key, optional=True)] if key else []


def _bars(lane: Lane, at: Mapping[Volley, complex], colour: Colour, pixel: float) -> Iterator[Stamp]:
    """Draw each window as a bar, which is wider where the shot is better."""
    most = max((volley.expected_damage for window in lane.windows for volley in window), default=1)
    for window in lane.windows:
        turn, middle = window[0].pose.turn, np.array([at[window[0]], *map(at.get, window), at[window[-1]]])
        middle[[0, -1]] += np.array([-1j, 1j]) * turn * pixel
        shares = np.pad([volley.expected_damage / most for volley in window], 1, "edge")
        aside = turn * pixel * BAR / 2 * (0.4 + 0.6 * shares)
        bar = Shape([np.concatenate([middle + aside, (middle - aside)[::-1]])], Style(colour))
        yield Stamp(Drawing([bar]), covers=bar.region)


def caption(volley: Volley, ship: Piece, table: Table) -> Label:
    """Name a volley that the pointer is on, beside the ship that it is fired at."""
    target = table.pieces[volley.target]
    box = extent(target.outline, volley.pose if target.id == ship.id else target.pose)
    words = f"{volley.guns.capitalize()}: {volley.expected_damage:.1f} damage"
    return Label(words, box.centre, theme.WARNING, box.size / 2, 15, bold=True, rank=9)


@lru_cache
def _stop(colour: Colour) -> Drawing:
    return dot(6, Style(colour, 1, theme.BACKDROP, 1.5))


@lru_cache
def _ring(colour: Colour) -> Drawing:
    return dot(MARK - 1, Style(theme.PANEL, 0.95, colour, 1.5))


@lru_cache
def _burst(colour: Colour) -> Drawing:
    outer, core = [1.35 * MARK * star(8, 0.55)], [circle(0j, 3, 0.05)]
    return Drawing([Shape(outer, Style(colour, 1, theme.BACKDROP, 1.2)), Shape(core, Style(theme.BACKDROP))])
