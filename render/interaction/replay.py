"""Replay: watch the orders, and see what decided each ruling."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from searoom.render.interaction.chances import Chances
from searoom.render.interaction.context import Context
from searoom.render.interaction.event_cards import card_lines, event_colour, note_text, open_text
from searoom.render.interaction.forms import Form
from searoom.render.interaction.inputs import NUDGES, Command
from searoom.render.interaction.mode import Mode, OnShow
from searoom.render.interaction.panel import Action, Offer, Panel
from searoom.render.interaction.playback import Playback
from searoom.render.interaction.refusals import ALLOW, may_be_allowed, offer_to_allow
from searoom.render.interaction.view import SMALL, Line, Timeline, detail
from searoom.render.scene import theme
from searoom.render.scene.items import Scene
from searoom.render.scene.moments import Moment, moments
from searoom.render.scene.pieces import table_scene
from searoom.render.scene.rulings import dispute_priority
from searoom.rulesets.core.events import DefaultChoice
from searoom.rulesets.core.table import Table
from searoom.scenarios.file.editing import Entry
from searoom.scenarios.scenario import Scenario, run

#: The panel lists this many events either side of the one on show.
NEARBY = 25
SPEEDS = (1.0, 2.0, 4.0, 0.5)
#: Telling a close call takes some milliseconds, so a long game has only its narrowest rulings looked at.
NARROWEST = 20


def _most_disputed(shown: Sequence[Moment]) -> int:
    margins = [math.inf if moment.event.margin is None else moment.event.margin for moment in shown]
    narrowest = sorted(range(len(shown)), key=margins.__getitem__)[:NARROWEST]
    return max(sorted(narrowest), key=lambda i: dispute_priority(shown[i].event))


class ReplayMode(Mode):
    name = "Replay"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.playback = Playback([])
        self.chances = Chances(context)
        self._scenario: Scenario | None = None
        self._ticks: tuple[tuple[str, theme.Colour], ...] = ()

    @property
    def table(self) -> Table:
        moment = self.playback.moment
        if moment is None:
            return self.document.scenario.table
        return moment.after if self.playback.motion >= 1 else moment.before

    def refresh(self) -> None:
        if self.document.scenario is self._scenario:
            return
        first, old, self._scenario = self._scenario is None, self.playback, self.document.scenario
        self.playback = Playback(moments(run(self._scenario)))
        self.playback.speed = old.speed
        self._ticks = tuple(
            (open_text(moment.event, moment.step.after), event_colour(moment.event)) for moment in self.playback.moments
        )
        if first and self.playback.moments:
            self.choose(_most_disputed(self.playback.moments))
        else:
            self.playback.seek(old.position if old.position < len(old.moments) else len(self.playback.moments))

    def tick(self, seconds: float) -> bool:
        return self.playback.tick(seconds)

    def scene(self, under: Scene) -> Scene:
        if moment := self.playback.moment:
            return moment.scene(self.playback.motion, under=under, **self.context.look)
        return table_scene(self.table, under=under, **self.context.look)

    def on_show(self) -> OnShow:
        return OnShow(run(self.document.scenario), math.ceil(self.playback.position))

    def choose(self, index: int) -> None:
        """Show an event complete, and frame what decided it."""
        self.playback.seek(index + 1)
        self.viewpoint.frame(self.playback.moments[index].region)

    def step(self, by: int) -> None:
        playback = self.playback
        index = playback.index + (by if playback.motion >= 1 or by < 0 or playback.playing else 0)
        if index < 0:
            playback.seek(0)
        elif index < len(playback.moments):
            self.choose(index)
            if by > 0 and playback.moments[index].seconds:
                playback.fraction = 0.0
                playback.play(until=index)
        else:
            playback.finish()

    def click(self, point: complex) -> None:
        super().click(point)
        self.context.new_subject()

    def commands(self) -> Mapping[Command, Action | None]:
        playback = self.playback
        return {
            **{command: partial(self.step, 1 if way.real > way.imag else -1) for command, way in NUDGES.items()},
            Command.PLAY_OR_PAUSE: playback.pause if playback.playing else playback.play,
            Command.FIRST: partial(playback.seek, 0),
            Command.LAST: playback.finish,
        }

    def seek(self, position: float) -> None:
        self.playback.seek(position)

    def hint(self) -> str:
        return "There are no rulings to replay. Give an order in Plan."

    def bar(self, panel: Panel) -> str | Timeline:
        playback = self.playback
        if not playback.moments:
            return self.hint()
        pause = Offer("Pause", playback.pause, True, "Pause (Space)")
        back = partial(self.step, -1) if playback.position > 0 else None
        onward = partial(self.step, 1) if playback.position < len(playback.moments) else None
        transport = [
            Offer("Back", back, hint="Last event (Left)"),
            pause if playback.playing else Offer("Play", playback.play, True, "Play (Space)"),
            Offer("Next", onward, hint="Next event (Right)"),
        ]
        change_speed = partial(setattr, playback, "speed", SPEEDS[(SPEEDS.index(playback.speed) + 1) % len(SPEEDS)])
        speed = Offer(f"{playback.speed:g}\N{MULTIPLICATION SIGN}", change_speed, hint="Speed of the replay")
        icons = tuple(replace(button, icon=button.label) for button in panel.group(transport))
        return Timeline(self._ticks, playback.position, playback.index, icons, panel.button(speed))

    def fill_panel(self, panel: Panel) -> None:
        scenario, table = self.document.scenario, self.table
        if self.selected:
            self.context.describe(panel, table, self.selected, self.escape)
        else:
            panel.title(scenario.title or self.name, scenario.game.info.title)
            notes = [note_text(note, "Change that in Set up, under Table settings.") for note in scenario.start.notes]
            panel.lines([detail(note, theme.WARNING) for note in notes])
        if problem := self.document.version.problem:
            panel.card([Line(problem), detail("The replay stops before it.")], stripe=theme.DANGER)
            panel.buttons([*self._allow_button(), *self._order_buttons(len(scenario.orders))])
        self._events(panel)

    def actions(self) -> Sequence[Offer]:
        return self._order_buttons(self.playback.moment.order) if self.playback.moment else ()

    def _events(self, panel: Panel) -> None:
        playback = self.playback
        listed = range(len(playback.moments))[max(playback.index - NEARBY, 0) : playback.index + NEARBY + 1]
        if self.selected and playback.moment:  # a short list, so that the piece's card stays in view
            listed = range(max(playback.index - 1, 0), playback.index + 1)
        if listed and listed[0] > 0:
            panel.buttons([Offer(f"{listed[0]} earlier events", partial(self.choose, listed[0] - 1))])
        for order, indices in groupby(listed, lambda i: playback.moments[i].order):
            panel.heading(f"Order {order + 1}")
            if playback.moment and order == playback.moment.order:
                panel.text("; ".join(f"{label} {value}" for label, value in self.table.status().items()), size=SMALL)
            for i in indices:
                moment, current = playback.moments[i], i == playback.index
                lines = card_lines(moment.event, moment.after, in_full=current)
                follow = f"{self.document.revision} {i}" if current and not self.selected else ""
                panel.card(lines, partial(self.choose, i), current, event_colour(moment.event), follow=follow)
            if playback.moment and order == playback.moment.order:
                self.chances.show(panel, playback.moment.step, at_rest=not (playback.playing or self.viewpoint.held))
        if listed and (later := len(playback.moments) - listed[-1] - 1):
            panel.buttons([Offer(f"{later} later events", partial(self.choose, listed[-1] + 1))])

    def _order_buttons(self, order: int) -> list[Offer]:
        entry = Entry("orders", order)
        return [
            Offer(f"Edit order {order + 1}", partial(self._edit, entry), hint="Change any key, such as dice rolled"),
            Offer(f"Delete order {order + 1}", partial(self.document.remove, entry)),
        ]

    def _allow_button(self) -> list[Offer]:
        """Offer to allow the order at which the replay stops."""
        error, entry = self.document.version.refusal, Entry("orders", len(self.document.scenario.orders))
        if not (error and may_be_allowed(error)):
            return []

        def allow(reason: str) -> None:
            self.document.change(entry, {"allow": reason})

        return [Offer(ALLOW, partial(offer_to_allow, self.overlays, error, allow))]

    def _edit(self, entry: Entry) -> None:
        model = type(self.document.version.whole.orders[entry.position])
        title, values = f"Order {entry.position + 1}", self.document.values(entry)
        change = partial(self.document.change, entry)
        steps = self.document.scenario.steps[entry.position : entry.position + 1]
        notes = [note for step in steps for event in step.events for note in event.explanation.notes]
        defaulted = [key for note in notes if isinstance(note, DefaultChoice) for key in note.order_keys]
        info = self.context.game.info
        Form(self.overlays, title, values, model, change, info=info, also=defaulted).open()
