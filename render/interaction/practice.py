"""The practice opponent in Plan: Searoom gives one side's orders, one at a time, as they fall due."""

from collections.abc import Callable
from functools import partial

from searoom.render.interaction.context import Context
from searoom.render.interaction.jobs import Job
from searoom.render.interaction.panel import Offer, Panel
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.tactics import Decision
from searoom.scenarios.analysis.opponent import Opponent


class Practice:
    """Keeps the side that Searoom plays, and thinks in the background."""

    def __init__(self, context: Context, commit: Callable[[OrderData], None]) -> None:
        self.context, self.commit = context, commit
        self.opponent: Opponent | None = None
        #: What it has to decide on the table as it stands.
        self.due: Decision | None = None
        self._goes_on = False
        self._thinking: Job[OrderData | None] | None = None

    def table_changed(self, committed: bool) -> None:
        """It goes on unasked only after an order, so that Undo can go back past its own."""
        if self._thinking:
            self._thinking.cancel()
        scenario, self._thinking = self.context.document.scenario, None
        if self.opponent and self.opponent.side not in self._sides():
            self.opponent = None
        self.due = self.opponent.decision(scenario) if self.opponent else None
        self._goes_on = committed and self.due is not None and not self.due.interrupts

    def tick(self) -> None:
        """Start on its next order, if that is due. Call it once the last order has been shown."""
        if not (self.opponent and self._goes_on):
            return
        document, self._goes_on = self.context.document, False
        revision = document.revision

        def give(order: OrderData | None) -> None:
            if order and document.revision == revision:
                before = document.scenario.table.pieces
                self.commit(order)
                changed = [p for p in document.scenario.table.pieces.values() if p.in_play and p != before.get(p.id)]
                self.context.viewpoint.reveal(*(piece.pose.at for piece in changed))

        think = partial(self.opponent.order, document.scenario)
        self._thinking = self.context.overlays.start(f"{self.opponent.side} is thinking", think, give)

    def show(self, panel: Panel) -> None:
        if not (sides := self._sides()):
            return
        playing = self.opponent.side if self.opponent else None
        hint = "Practise against Searoom"
        choices = [Offer(side or "off", partial(self._take, side), side == playing, hint) for side in (None, *sides)]
        panel.buttons(choices, "Opponent")
        thinking = self._thinking and not (self._thinking.collected or self._thinking.cancelled)
        if self.due and not (self._goes_on or thinking):
            panel.buttons([Offer(f"Let {playing} play", partial(setattr, self, "_goes_on", True), True)])

    def _sides(self) -> list[str]:
        """List the sides that it can take, which is none in a game that keeps no turns."""
        table = self.context.document.scenario.table
        if not self.context.game.turns(table).prompt():
            return []
        return list(dict.fromkeys(piece.side for piece in table.pieces.values() if piece.side))

    def _take(self, side: str | None) -> None:
        self.opponent = Opponent(side) if side else None
        self.table_changed(committed=True)
