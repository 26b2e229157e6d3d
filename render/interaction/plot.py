"""An order that is being plotted: the ruling that it would get, and the shots from where it ends."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import groupby
from typing import Any

from searoom.render.interaction.chances import Chances
from searoom.render.interaction.event_cards import card_lines, event_colour
from searoom.render.interaction.panel import Action, Offer, Panel
from searoom.render.interaction.refusals import ALLOW, may_be_allowed, refusal_text
from searoom.render.interaction.shots import Shots
from searoom.render.interaction.view import Line
from searoom.render.scene import plans, rulings, theme
from searoom.render.scene.items import Badge, Region, Scene, Stamp
from searoom.render.scene.pieces import ghost
from searoom.rulesets.core.close_calls import note_close_refusal
from searoom.rulesets.core.errors import SearoomError
from searoom.rulesets.core.events import Event
from searoom.rulesets.core.facts import FiringWindow
from searoom.rulesets.core.movement import Choice, Handle, Movement
from searoom.rulesets.core.names import counted, listed
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.table import Piece, Table
from searoom.rulesets.game import Game
from searoom.scenarios.replay import Step


class Plot:
    def __init__(
        self, game: Game[Any], table: Table, piece: Piece, movement: Movement, order: OrderData, allow: str = ""
    ) -> None:
        """`allow` is the players' reason for setting the rules of play aside, if they have given one."""
        started = time.perf_counter()
        self.movement, self.order, self.allow = movement, order, allow
        self.ruled_order = {**order, "allow": allow} if allow else order
        #: Whether the player has changed the move that was offered first.
        self.steered = False
        self._game, self._table = game, table
        self._handles, self.choices = movement.handles(order), movement.choices(order)
        self._spread: tuple[float, Sequence[Handle]] = 0.0, self._handles
        #: None if the rules forbid the order; `refusal` then says why.
        self.step: Step | None = None
        self.after = table
        self.refusal: SearoomError | None = None
        #: Whether its close calls are known. Sampling takes too long for a frame, so until then none is shown.
        self.weighed = False
        self._read: object = None
        try:
            self._read = game.parse_order(self.ruled_order)
            self.after, events = game.rule(table, self._read)
            self.step = Step(table, self._read, events, self.after)
        except SearoomError as error:
            self.refusal = error
        #: Whether ruling on it drew dice or cards.
        self.uses_chance = self.after.draws != table.draws
        self._piece = piece
        #: Whether the order turns up something, such as a dial, that is face down until it is committed.
        self._tells_secret = table.keeps_secrets and self.after.pieces[piece.id].secrets() != piece.secrets()
        self._shown: Scene | None = None
        self.given, self.taken = Shots(game, self.after, piece.id), Shots(game, self.after, piece.id, taken=True)
        #: In seconds.
        self.ruling_time = time.perf_counter() - started

    def changed(self, order: OrderData, allow: str) -> Plot:
        """Plot another order for the same piece."""
        plot = Plot(self._game, self._table, self._piece, self.movement, order, allow)
        plot.steered = True
        return plot

    def explain(self) -> Iterator[None]:
        """Work out the wording and the picture, with a pause after each event."""
        for event in self.step.events if self.step else ():
            _ = event.explanation
            yield
        _ = self.scene

    def weigh(self) -> None:
        """Find its close calls. This is for a background thread, and `show_weighed` follows it."""
        if self.refusal and self._read:
            note_close_refusal(self._game, self._table, self._read, self.refusal)
        for event in self.step.events if self.step else ():
            _ = event.doubt, event.notes

    def show_weighed(self) -> None:
        self.weighed, self._shown = True, None

    @cached_property
    def displaced(self) -> list[Piece]:
        """The pieces that the move displaces and a player may set down elsewhere, as they then stand."""
        before, others = self._table.pieces, (p for p in self.after.pieces.values() if p.id != self._piece.id)
        moved = (other for other in others if other.pose != before.get(other.id, other).pose)
        return [other for other in moved if self.movement.with_displaced(self.order, other, other.pose.at)]

    @property
    def events(self) -> list[Event]:
        """The events to show. Volleys are drawn apart, so of theirs only a close call on a shot is kept."""
        events = self.step.events if self.step else ()
        return [
            event
            for event in (events if self.weighed else map(_unchecked, events))
            if not event.fact.about_a_volley or (not isinstance(event.fact, FiringWindow) and event.close_call)
        ]

    @property
    def region(self) -> Region:
        """The piece, and most of where it can go at this speed."""
        pose, outline, stride = self._piece.pose, self._piece.outline, self.movement.stride
        if not outline.ring:  # a round piece has no bow, and goes any way
            return Region.around([pose.at]).padded(stride)
        # The stride allows for any change of speed, but a move that is blocked says little about the others.
        ends = [self.after.pieces[self._piece.id].pose.at, *(handle.at for handle in self._handles)]
        reach = max(stride / 2, *(abs(end - pose.at) for end in ends))
        ahead = [pose.place(way * reach) for way in (1j, 0.7j - 0.5, 0.7j + 0.5)]
        return Region.around([pose.at, *ahead]).padded(1.7 * outline.radius)

    @property
    def scene(self) -> Scene:
        """The move, drawn."""
        if self._shown is None:
            self._shown = self._draw()
        return self._shown

    @property
    def ghosts(self) -> Scene:
        """The pieces where the move leaves them, which takes no explaining."""
        if self.step:
            return rulings.plotted_ghosts(self._table, self._piece, self.after)
        pose = self.movement.place_in(self.order)
        return ghost(self._table, self._piece, pose, theme.DANGER) if pose else []

    @property
    def scene_without_ghosts(self) -> Scene:
        ghosts = [each for each in self.ghosts if isinstance(each, Stamp)]
        return [item for item in self.scene if not (isinstance(item, Stamp) and item in ghosts)]

    def _draw(self) -> Scene:
        guides = rulings.marked(self.movement.guides(self.order), rulings.colour_of(self._table, self._piece.id))
        if not self.step:
            return guides + self.ghosts
        scene = rulings.plotted(self.step.before, self._piece, self.after, self.events)
        # Handles say what each joint is set to, so the tool's own labels would only confuse.
        return guides + [x for x in scene if not (self._handles and isinstance(x, Badge) and x.text)]

    def verdict(self, dragging: bool) -> str:
        """Give the ruling that players would soonest argue over and, once the drag is over, how sure it is."""
        if not self.step:
            return refusal_text(self.refusal) if self.refusal else ""
        event = max(self.events, key=rulings.dispute_priority)
        return event.text if dragging or not event.close_call else f"{event.text} {event.notes[0]}"

    def advance(self, seconds: float) -> bool:
        """Find more shots. Return whether any were left."""
        return self.step is not None and (self.given.advance(seconds) or self.taken.advance(seconds))

    def handles(self, apart: float) -> Sequence[Handle]:
        """Give the handles, pushed apart where they would crowd, as they do when the whole table is in view."""
        if apart != self._spread[0] and self._handles:
            self._spread = apart, plans.spread_handles(self._handles, apart, self.after.pieces[self._piece.id])
        return self._spread[1]

    def show_choices(self, panel: Panel, choose: Callable[[OrderData], None]) -> None:
        def press(choice: Choice) -> None:
            choose(choice.order)  # which may be slow to find, so not before the button is pressed

        for row, group in groupby(self.choices, lambda choice: choice.row):
            choices = list(group)
            offers = [Offer(choice.label, partial(press, choice), choice.chosen) for choice in choices]
            if any(not choice.chosen or choice.order != self.order for choice in choices):
                panel.buttons(offers, row)

    def show_ruling(
        self, panel: Panel, chances: Chances, allow: Action, volleys: Callable[[Panel], None], at_rest: bool
    ) -> None:
        """Add the verdict, which is kept in view once the player has changed the move, then its volleys and odds."""
        follow = str(self.movement.without_shots(self.ruled_order)) if self.steered else ""
        if self.refusal:
            panel.card([Line(refusal_text(self.refusal))], stripe=theme.DANGER, follow=follow)
            panel.buttons([Offer(ALLOW, allow)] if may_be_allowed(self.refusal) else [])
        if not self.step:
            return
        events = self.events
        if self._tells_secret:
            events = [event for event in events if event.margin is not None]
        elif self.uses_chance:
            events = [event for event in events if event.margin is not None or event is events[0]]
        disputed = max(events, key=rulings.dispute_priority, default=None)
        for event in events:
            known = event.fact.before_the_roll or not (self.uses_chance or self._tells_secret)
            lines = card_lines(event, self.after, in_full=False, effects=known)
            panel.card(lines, stripe=event_colour(event), follow=follow if event is disputed else "")
        if names := listed(other.id for other in self.displaced):
            panel.detail(f"The other player may drag {names} to another place.", theme.ACCENT)
        volleys(panel)
        if self.uses_chance:
            panel.detail("Dice and cards are drawn when you commit, and may change this.")
        chances.show(panel, self.step, at_rest and self.weighed)
        if self.taken.complete and (self.given.found or self.taken.found):
            given, taken = counted(len(self.given.found), "shot"), len(self.taken.found)
            panel.detail(f"From there it has {given}, and is open to {taken}.")


def _unchecked(event: Event) -> Event:
    """Give the same event without the samples that would say whether it is a close call."""
    return replace(event, checks=None, explain=lambda: event.explanation) if event.checks else event
