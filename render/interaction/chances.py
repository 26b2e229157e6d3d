"""The odds of one order's outcomes, given how well the real table is known."""

from dataclasses import replace
from functools import partial

from searoom.render.interaction.context import Context
from searoom.render.interaction.jobs import Job
from searoom.render.interaction.panel import Offer, Panel
from searoom.render.interaction.view import Line, detail
from searoom.render.scene import theme
from searoom.scenarios.analysis.odds import Odds, odds, percent
from searoom.scenarios.replay import Step

#: Rarer outcomes than these are left out.
LISTED = 4
#: With more pieces than this, or earlier orders, the odds are good only to about 3%, so that they come soon.
CROWD, FEWER_SAMPLES = 10, 1000


class Chances:
    """Works out the odds of one order at a time, in the background."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self._step: Step | None = None
        self._job: Job[Odds] | None = None

    def show(self, panel: Panel, step: Step, at_rest: bool) -> None:
        """A close call gets its odds unasked, once the viewer has come to rest on it."""
        free = not self.context.overlays.working
        if step is not self._step and at_rest and free and any(event.close_call for event in step.events):
            self._work_out(step)
        if step is not self._step or not self._job:
            if not step.before.exact and any(event.margin is not None for event in step.events):
                hint = "The chance of each outcome, given how well the table is known"
                panel.buttons([Offer("Odds", partial(self._work_out, step), hint=hint)])
        elif found := self._job.result:
            lines = [Line(f"{percent(each.chance)}  {each.label}", bold=each.as_written) for each in found.outcomes]
            rest = found.others + sum(each.chance for each in found.outcomes[LISTED:])
            tail = [
                Line(f"{percent(rest)}  something else" if rest > 0 else ""),
                detail(found.advice),
            ]
            panel.card([detail("On the real table"), *lines[:LISTED], *tail], stripe=theme.WARNING)
        elif not self._job.collected:
            panel.detail("Working out the odds\N{HORIZONTAL ELLIPSIS}")

    def _work_out(self, step: Step) -> None:
        if self._job:
            self._job.cancel()
        alone = replace(self.context.document.scenario, start=step.before, orders=(step.order,))
        samples = FEWER_SAMPLES if len(step.before.pieces) > CROWD or step.before.last_order else None
        self._step, self._job = step, self.context.overlays.start("", lambda _: odds(alone, samples))
