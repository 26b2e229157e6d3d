"""A replay as a flat sequence of moments, one for each event."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import numpy as np

from searoom.geometry.plane import Floats
from searoom.geometry.pose import Pose
from searoom.render.scene import rulings
from searoom.render.scene.framing import framing
from searoom.render.scene.items import Item, Raster, Region, Scene
from searoom.render.scene.pieces import ghost, table_scene
from searoom.render.scene.theme import PANEL, mix
from searoom.rulesets.core.events import Event
from searoom.rulesets.core.table import Table
from searoom.scenarios.replay import Step
from searoom.scenarios.scenario import Replay

#: How fast a piece glides, in millimetres a second.
GLIDE_SPEED = 200.0


@dataclass(frozen=True, eq=False)
class Moment:
    #: The index of its order, and of its event within that order's.
    order: int
    index: int
    step: Step

    @property
    def event(self) -> Event:
        return self.step.events[self.index]

    @cached_property
    def before(self) -> Table:
        return _table_after(self.step, self.index)

    @cached_property
    def after(self) -> Table:
        return _table_after(self.step, self.index + 1)

    @cached_property
    def _track(self) -> tuple[Floats, list[Pose], Floats]:
        """How far along each pose is, the poses, and their headings without jumps of a whole turn."""
        poses = list(self.event.explanation.track()) if self.event.ship in self.after.pieces else []
        headings = np.unwrap([pose.heading for pose in poses], period=360)
        radius = self.after.pieces[self.event.ship].outline.radius if poses else 0
        legs = np.abs(np.diff([pose.at for pose in poses])) + radius * np.abs(np.radians(np.diff(headings)))
        return np.concatenate([[0], legs.cumsum()]), poses, headings

    @property
    def seconds(self) -> float:
        """How long its animation takes: no time at all if nothing moves."""
        length = float(self._track[0][-1])
        return min(max(length / GLIDE_SPEED, 0.4), 2.0) if length else 0.0

    def poses(self, fraction: float) -> dict[str, Pose]:
        """Give where the piece that moves is, by id, part of the way through."""
        run, poses, headings = self._track
        if not self.seconds:
            return {}
        fraction = min(max(fraction, 0), 1)
        gone = run[-1] * fraction**2 * (3 - 2 * fraction)
        at = complex(np.interp(gone, run, [pose.at for pose in poses]))
        return {self.event.ship: Pose(at, float(np.interp(gone, run, headings)))}

    @cached_property
    def _layers(self) -> tuple[Scene, Scene]:
        """What goes beneath the ships, and what goes over them."""
        table, name, marks = self.after, self.event.ship, self.event.explanation.marks()
        colour = rulings.colour_of(table, name)
        under = rulings.marked([mark for mark in marks if rulings.lies_beneath_ships(mark)], colour)
        over = rulings.marked([mark for mark in marks if not rulings.lies_beneath_ships(mark)], colour)
        if name in self.step.before.pieces and name in table.pieces:
            start = self.step.before.pieces[name]
            if not start.aside and start.pose != table.pieces[name].pose:
                # A squadron's old place may now be under a ship.
                layer = under if start.group == "ships" else over
                layer += ghost(table, start, start.pose, mix(colour, PANEL, 0.5), dashed=True)
        return under, over + rulings.witnessed(table, self.event, self.step.events)

    @cached_property
    def region(self) -> Region:
        """The part of the table that shows it."""
        return framing(self.after, self.event.fact.pieces, [*chain(*self._layers)], [p.at for p in self._track[1]])

    def scene(
        self,
        fraction: float = 1.0,
        selected: Collection[str] = (),
        hovered: Collection[str] = (),
        photo: Raster | None = None,
        under: Sequence[Item] = (),
    ) -> Scene:
        """Draw the table, with the ruling on it once the piece has come to rest."""
        moving, beneath = fraction < 1 and self.seconds, [*under, *self._layers[0]]
        table, poses = (self.before, self.poses(fraction)) if moving else (self.after, None)
        pieces = table_scene(table, selected, hovered, poses, photo, under=beneath, about=self.event.fact.pieces)
        return pieces if moving else pieces + self._layers[1]


def moments(replay: Replay) -> list[Moment]:
    return [Moment(order, i, step) for order, step in enumerate(replay.steps) for i in range(len(step.events))]


def _table_after(step: Step, count: int) -> Table:
    """Give the table after some of an order's events. A piece shows its damage after the last that names it."""
    if count in (0, len(step.events)):
        return step.after if count else step.before
    past, coming = step.events[:count], {name for event in step.events[count:] for name in event.fact.pieces}
    settled = {name for event in past for name in event.fact.pieces} - coming
    pieces = {name: step.after.pieces[name] for name in settled if name in step.after.pieces}
    for event in past:
        if event.ship in coming and event.ship in step.before.pieces and (track := event.explanation.track()):
            pieces[event.ship] = replace(step.before.pieces[event.ship], pose=track[-1])
    return step.before.with_pieces(*pieces.values())
