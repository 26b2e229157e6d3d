"""Choosing the shots of a plotted move with the pointer: slide along a bar to aim, and let go to fire there."""

import re
from collections.abc import Callable, Mapping
from functools import cache, partial

from searoom.render.interaction.context import Context
from searoom.render.interaction.dialogs import TextForm
from searoom.render.interaction.jobs import Job
from searoom.render.interaction.panel import Offer, Panel
from searoom.render.interaction.plot import Plot
from searoom.render.interaction.view import Field, Line, detail
from searoom.render.scene import rulings, theme, volleys
from searoom.render.scene.items import Scene
from searoom.render.scene.pieces import ghost
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.volleys import Rolled, Volley, Volleys


class VolleyChoice:
    """The volleys of the move that is plotted. `steer` plots the same move with other shots."""

    def __init__(self, context: Context, steer: Callable[[OrderData], None]) -> None:
        self.context, self._steer = context, steer
        #: None until they are worked out, and in a game that has none.
        self.found: Volleys | None = None
        #: The volley that the pointer is on.
        self.aimed: Volley | None = None
        self.taken: Mapping[Volley, Rolled] = {}
        #: Whether the pointer is held down on a volley.
        self.sliding = False
        self._last_taken: Volley | None = None
        self._plot: Plot | None = None
        self._move: object = None
        self._job: Job[Volleys | None] | None = None
        self._drawn: tuple[float, dict[Volley, complex], Scene] = 0, {}, []

    def follow(self, plot: Plot | None) -> None:
        """Catch up with the plot."""
        if plot is not self._plot:
            self._plot = plot
            move = plot and plot.step and (plot.movement, plot.movement.without_shots(plot.ruled_order))
            if move != self._move:
                if self._job:
                    self._job.cancel()
                self._move, self._job, self.found, self.aimed = move, None, None, None
            self._read_order()

    def find(self) -> None:
        """Have the volleys of a new move worked out, once the pointer has let go of it."""
        plot = self._plot
        if plot and self._move and not (self._job or self.context.viewpoint.held) and plot.movement.fires_on_the_move:
            self._job = self.context.overlays.start("", lambda _: plot.movement.volleys(plot.ruled_order), self._take)

    def hover(self, point: complex) -> None:
        self.aimed = self._volley_at(point)

    def press(self, point: complex) -> bool:
        """Take a press if it is on a volley."""
        self.hover(point)
        self.sliding = self.aimed is not None
        return self.sliding

    def drag(self, point: complex) -> None:
        """Slide to the nearest point at which the same guns can fire."""
        if aimed := self.aimed:
            same = {volley: abs(at - point) for volley, at in self._places().items() if _same_guns(volley, aimed)}
            self.aimed = min(same, key=same.__getitem__)

    def release(self) -> None:
        if self.sliding and self.aimed:
            self.toggle(self.aimed)
        self.sliding = False

    def toggle(self, volley: Volley) -> None:
        """Take a volley in place of any other by the same guns, or hold it if it is taken."""
        others = {other: rolled for other, rolled in self.taken.items() if not _same_guns(other, volley)}
        self._last_taken = volley
        self._take_only(others if volley in self.taken else others | {volley: {}})

    @property
    def offered(self) -> bool:
        """Whether there is any volley to choose."""
        return bool(self.found and (self.found.lanes or self.found.reactions))

    def scene(self) -> Scene:
        if not (self.found and self._plot):
            return []
        self._places()
        if not (aimed := self.aimed):
            return self._drawn[2]
        table, ship = self._plot.movement.table, self._plot.movement.piece
        marks = [mark._replace(label="") for mark in self._aim(aimed).marks]
        there = ghost(table, ship, aimed.pose, theme.TEXT)
        arc = rulings.marked(marks, rulings.colour_of(table, aimed.firer))
        return [*arc, *there, *self._drawn[2], volleys.caption(aimed, ship, table)]

    def hint(self) -> str:
        """Describe the volley that the pointer is on, if it is on one."""
        aimed = self.aimed
        return f"At {aimed.target}, {aimed.when}: {self._aim(aimed).brief}" if aimed else ""

    def show(self, panel: Panel) -> None:
        """Add a card for each set of guns: its volley if one is taken, or else its best."""
        if not (self.found and self.offered):
            return
        panel.heading(self.found.title)
        for lane in self.found.lanes:
            offered = [volley for row in (lane.stops, *lane.windows) for volley in row]
            self._card(panel, lane.guns.capitalize(), offered, volleys.COLOURS[lane.place])
        for firer, guns in dict.fromkeys((volley.firer, volley.guns) for volley in self.found.reactions):
            offered = [volley for volley in self.found.reactions if (volley.firer, volley.guns) == (firer, guns)]
            self._card(panel, f"{firer}'s {guns}", offered, theme.DANGER)

    def _card(self, panel: Panel, guns: str, offered: list[Volley], colour: theme.Colour) -> None:
        taken = next((volley for volley in offered if volley in self.taken), None)
        volley = taken or max(offered, key=lambda each: round(each.expected_damage, 6))
        if taken:
            lines = [
                Line(f"{guns} firing at {volley.target}"),
                detail(f"{volley.when.capitalize()}: {self._aim(volley).brief}"),
            ]
        else:
            best = f"Best {volley.when}: {volley.expected_damage:.1f} damage."
            lines = [Line(f"{guns} may fire at {volley.target}"), detail(best)]
        follow = f"{guns} {volley.when}" if taken and taken is self._last_taken else ""
        panel.card(lines, partial(self.toggle, volley), bool(taken), colour, follow=follow)
        if taken:
            rolled = " ".join(str(face) for faces in self.taken[taken].values() for face in faces)
            dice = Offer(f"Rolled {rolled}" if rolled else "Enter real dice", partial(self._ask_dice, taken))
            panel.buttons([dice, Offer("Hold fire", partial(self.toggle, taken))])

    def _ask_dice(self, volley: Volley) -> None:
        """Ask what the players rolled for a volley, with a box for each kind of die."""
        labels, before = self._aim(volley).dice, self.taken[volley]

        def enter(texts: Mapping[str, str]) -> None:
            rolled = {key: faces for key, label in labels.items() if (faces := _faces(label, texts[label]))}
            if self.found and self._plot and self._plot.step:
                game, wanted = self.context.game, {**self.taken, volley: rolled}
                order = game.parse_order(self.found.taking(self._plot.ruled_order, wanted))
                game.apply(self._plot.step.before, order)  # dice that do not fit the volley are refused here
                self._take_only(wanted)

        boxes = [
            Field(label, " ".join(map(str, before.get(key, ()))), first=i == 0)
            for i, (key, label) in enumerate(labels.items())
        ]
        title = f"What did {volley.firer}'s {volley.guns} roll?"
        advice = detail("Type each face, with spaces between. Leave all empty, and Searoom rolls.")
        TextForm(self.context.overlays, title, boxes, "Use these dice", enter, advice).open()

    def _take(self, found: Volleys | None) -> None:
        if found:
            self.found, self._aim = found, cache(found.aim)
            self._read_order()

    def _take_only(self, wanted: Mapping[Volley, Rolled]) -> None:
        if self.found and self._plot:
            self._steer(self.found.taking(self._plot.order, wanted))

    def _read_order(self) -> None:
        self.taken = self.found.taken(self._plot.order) if self.found and self._plot else {}
        self._drawn = 0, {}, []

    def _places(self) -> dict[Volley, complex]:
        """Give the point that stands for each volley. Bars keep their size on the screen, so it depends on the zoom."""
        pixel = self.context.viewpoint.millimetres(1)
        if self.found and self._plot and pixel != self._drawn[0]:
            table = self._plot.movement.table
            at = volleys.places(self.found, table, self._plot.movement.piece, pixel)
            self._drawn = pixel, at, volleys.lanes(self.found, at, table, self.taken, pixel)
        return self._drawn[1]

    def _volley_at(self, point: complex) -> Volley | None:
        """Find the volley under a point. One that has a mark of its own comes before the bar that it lies on."""
        if not self.found:
            return None
        reach = self.context.viewpoint.reach(volleys.MARK)
        near = {volley: miss for volley, at in self._places().items() if (miss := abs(at - point)) <= reach}
        marked = [*self.taken, *self.found.reactions, *(volley for lane in self.found.lanes for volley in lane.stops)]
        return min([volley for volley in marked if volley in near] or near, key=near.__getitem__, default=None)


def _faces(label: str, text: str) -> list[int]:
    words = re.findall(r"[^\s,;]+", text)
    if wrong := [word for word in words if not (word.isdecimal() and len(word) < 4)]:
        raise ScenarioError(f"{label}: {wrong[0]!r} is not a face of a die.", "Type numbers, like 6 10 3.")
    return [int(word) for word in words]


def _same_guns(a: Volley, b: Volley) -> bool:
    return (a.firer, a.guns) == (b.firer, b.guns)
