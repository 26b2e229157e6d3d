"""Replay: watch the orders, and see what decided each ruling."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

import pygame
from pygame import Rect

from searoom.render.scene import theme
from searoom.render.scene.items import Scene
from searoom.render.scene.moments import Moment, moments
from searoom.render.scene.pieces import table_scene
from searoom.render.viewer.chances import Chances
from searoom.render.viewer.dialogs import Form
from searoom.render.viewer.mode import Desk, Mode, event_colour, event_lines
from searoom.render.viewer.player import Player
from searoom.render.viewer.timeline import timeline
from searoom.render.viewer.widgets import LARGE, SMALL, Button, Column, Line, Ui
from searoom.rulesets.core.table import Table
from searoom.scenarios.file.editing import Entry
from searoom.scenarios.scenario import Scenario, run

#: The panel lists this many events either side of the one on show.
NEARBY = 25


class ReplayMode(Mode):
    name = "Replay"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.player = Player([])
        self.chances = Chances(desk)
        self._scenario: Scenario | None = None
        self._listed: Moment | None = None

    @property
    def table(self) -> Table:
        moment = self.player.moment
        if moment is None:
            return self.document.scenario.table
        return moment.after if self.player.motion >= 1 else moment.before

    def refresh(self) -> None:
        if self.document.scenario is self._scenario:
            return
        first, old, self._scenario = self._scenario is None, self.player, self.document.scenario
        self.player = Player(moments(run(self._scenario)))
        self.player.speed = old.speed
        if first:
            self.player.play()
        else:
            self.player.seek(old.position if old.position < len(old.moments) else len(self.player.moments))

    def tick(self, seconds: float) -> bool:
        return self.player.tick(seconds)

    def scene(self, under: Scene) -> Scene:
        if moment := self.player.moment:
            return moment.scene(self.player.motion, under=under, **self.desk.look)
        return table_scene(self.table, under=under, **self.desk.look)

    def choose(self, index: int) -> None:
        """Show an event complete, and frame what decided it."""
        self.player.seek(index + 1)
        self.stage.frame(self.player.moments[index].region)

    def step(self, by: int) -> None:
        player = self.player
        index = player.index + (by if player.motion >= 1 or by < 0 or player.playing else 0)
        if index < 0:
            player.seek(0)
        elif index < len(player.moments):
            self.choose(index)
            if by > 0 and player.moments[index].seconds:
                player.fraction = 0.0
                player.play(until=index)
        else:
            player.seek(len(player.moments))

    def click(self, point: complex) -> None:
        super().click(point)
        self.shell.ui.scrolls["panel"], self._listed = 0, None

    def key(self, key: int, mod: int) -> None:
        if key == pygame.K_SPACE:
            self.player.pause() if self.player.playing else self.player.play()
        elif key in (pygame.K_LEFT, pygame.K_UP, pygame.K_RIGHT, pygame.K_DOWN):
            self.step(1 if key in (pygame.K_RIGHT, pygame.K_DOWN) else -1)
        elif key in (pygame.K_HOME, pygame.K_END):
            self.player.seek(0 if key == pygame.K_HOME else len(self.player.moments))

    def hint(self) -> str:
        return "There are no rulings to replay. Give an order in Plan."

    def bar(self, ui: Ui, rect: Rect) -> None:
        timeline(ui, rect, self.player, self.step) if self.player.moments else super().bar(ui, rect)

    def panel(self, column: Column) -> None:
        scenario, table = self.document.scenario, self.table
        if self.selected:
            self.desk.describe(column, table, self.selected, self.escape)
        else:
            column.lines(
                [
                    Line(scenario.title or self.name, size=LARGE, bold=True),
                    Line(scenario.game.info.title, theme.MUTED, SMALL),
                ]
            )
            column.lines([Line(note, theme.WARNING, SMALL) for note in scenario.start.notes])
        if problem := self.document.version.problem:
            column.card([Line(problem), Line("The replay stops before it.", theme.MUTED, SMALL)], stripe=theme.DANGER)
            column.buttons(self._order_buttons(len(scenario.orders)))
        self._events(column)

    def actions(self) -> Sequence[Button]:
        return self._order_buttons(self.player.moment.order) if self.player.moment else ()

    def _events(self, column: Column) -> None:
        player = self.player
        listed = range(len(player.moments))[max(player.index - NEARBY, 0) : player.index + NEARBY + 1]
        if self.selected and player.moment:  # a short list, so that the piece's card stays in view
            listed = range(max(player.index - 1, 0), player.index + 1)
        if listed and listed[0] > 0:
            column.buttons([Button(f"{listed[0]} earlier events", partial(self.choose, listed[0] - 1))])
        for order, indices in groupby(listed, lambda i: player.moments[i].order):
            column.heading(f"Order {order + 1}")
            if player.moment and order == player.moment.order:
                column.text("; ".join(f"{label} {value}" for label, value in self.table.status().items()), size=SMALL)
            for i in indices:
                moment, current = player.moments[i], i == player.index
                lines = event_lines(moment.event, moment.after, in_full=current)
                card = column.card(lines, partial(self.choose, i), current, event_colour(moment.event))
                if current and moment is not self._listed and not self.selected:
                    column.wanted, self._listed = card, moment
            if player.moment and order == player.moment.order:
                self.chances.show(column, player.moment.step, at_rest=not (player.playing or column.ui.held))
        if listed and (later := len(player.moments) - listed[-1] - 1):
            column.buttons([Button(f"{later} later events", partial(self.choose, listed[-1] + 1))])

    def _order_buttons(self, order: int) -> list[Button]:
        entry = Entry("orders", order)
        return [
            Button(f"Edit order {order + 1}", partial(self._edit, entry), hint="Change any key, such as dice rolled"),
            Button(f"Delete order {order + 1}", partial(self.document.remove, entry)),
        ]

    def _edit(self, entry: Entry) -> None:
        model = type(self.document.version.whole.orders[entry.position])
        title, values = f"Order {entry.position + 1}", self.document.values(entry)
        change = partial(self.document.change, entry)
        self.shell.open(Form(self.shell, title, values, model, change, examples=self.desk.game.info.dice_keys))
