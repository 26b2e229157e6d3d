"""Looking ahead in Plan: moves ranked by goals, and the map of what the enemy can do next."""

from collections.abc import Callable, Sequence
from copy import replace
from functools import partial

from searoom.render.interaction.context import Context
from searoom.render.interaction.jobs import Job, Progress
from searoom.render.interaction.overlays import Dialog
from searoom.render.interaction.panel import Offer, Panel
from searoom.render.interaction.view import SMALL, Line, detail
from searoom.render.scene import plans, theme
from searoom.render.scene.items import Scene
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.table import Piece, enemies
from searoom.scenarios.analysis.goals import KINDS, offered
from searoom.scenarios.analysis.plan import DEEPEST, Plan, RankedMove, plan
from searoom.scenarios.analysis.threats import Threats, threats

#: How many of the best moves are listed.
BEST = 4
#: The goals that can be about one ship.
AIMED = ("ram", "avoid", "double-arc", "reach")


class Advice:
    """Finds the best moves and the threat map in the background, and keeps the user's goals."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.goals: list[str] = []
        self.target: str | None = None
        self.depth = 1
        self.still = False
        self.plan: Job[Plan] | None = None
        #: The ids of the ships on the threat map, and the work that draws it.
        self.threatening: list[str] = []
        self.threats: Job[tuple[Threats, Scene]] | None = None

    @property
    def threat_map(self) -> tuple[Threats, Scene] | None:
        return self.threats.result if self.threats else None

    @property
    def _found(self) -> Plan | None:
        return self.plan.result if self.plan else None

    def _ranked(self, order: OrderData) -> RankedMove | None:
        return next((option for option in self._found.options if option.order == order), None) if self._found else None

    def ghosts(self, plotted: OrderData) -> Scene:
        """Draw the enemy's best replies to a move, if it has been ranked."""
        option = self._ranked(plotted)
        return plans.replies(self.context.document.scenario.table, option) if option else []

    def plan_led_by(self, plotted: OrderData) -> Plan | None:
        """Give the plan to export while a move with replies is plotted: it has just that move."""
        found, option = self._found, self._ranked(plotted)
        return replace(found, options=[option]) if found and option and option.replies else None

    def forget_plan(self) -> None:
        if self.plan:
            self.plan.cancel()
        self.plan = None

    def map_threats(self, ships: list[str]) -> None:
        """Show the threat map of some ships, or hide it if there are none."""

        def work(progress: Progress) -> tuple[Threats, Scene]:
            found = threats(scenario, [*ships, *squadrons], progress)
            return found, plans.threat_map(found)

        if self.threats:
            self.threats.cancel()
        scenario, self.threatening = self.context.document.scenario, ships
        pieces = scenario.table.pieces
        sides = {pieces[ship].side for ship in ships}
        squadrons = [p.id for p in pieces.values() if p.group == "squadrons" and p.in_play and p.side in sides]
        self.threats = self.context.overlays.start("Mapping the threats", work) if ships else None

    def threat_button(self, label: str, ships: list[str]) -> Offer:
        shown = bool(ships) and ships == self.threatening
        action = partial(self.map_threats, [] if shown else ships) if ships else None
        return Offer(label, action, shown, "Where they can be after their next move, and how hard they can hit")

    def rank(self, ship: Piece, order: OrderData, end: complex, steer: Callable[[OrderData], None]) -> None:
        """Start ranking, and plot the best move when that is done. `end` is the point to reach if no ship is named."""
        scenario, depth, still = self.context.document.scenario, self.depth, self.still
        x, y = scenario.table.unit.export(end)
        aims = dict.fromkeys(AIMED, self.target) if self.target else {"reach": f"{x:f},{y:f}"}
        goals = [f"{goal} {aims[goal]}" if goal in aims else goal for goal in self.goals]
        command = scenario.game.ship_movement(scenario.table, ship.id).command(order)

        def show_best(found: Plan) -> None:
            if best := found.best:
                steer(best.order)
                self.context.viewpoint.reveal(ship.pose.at, best.end.at, *(reply.end.at for reply in best.replies))

        self.forget_plan()
        self.plan = self.context.overlays.start(
            "Trying every move",
            lambda progress: plan(scenario, ship.id, goals, depth, progress, navigate=command, still=still),
            show_best,
        )

    def show(self, panel: Panel, plotted: OrderData, steer: Callable[[OrderData], None]) -> None:
        if not (found := self._found):
            return
        panel.heading("Best moves")
        for option in found.options[:BEST]:
            moves = ", then ".join(str(order.get("move") or "stay") for order in (option.order, *option.then))
            lines = [
                Line(moves),
                detail(option.text),
                detail(option.warning or "", theme.WARNING),
            ]
            panel.card(lines, partial(steer, option.order), option.order == plotted)
        if chosen := self._ranked(plotted):
            panel.lines([Line(sentence, size=SMALL) for sentence in (*chosen.outlook, chosen.comparison) if sentence])
        panel.detail(" ".join(found.notes))


class Goals(Dialog):
    """Asks what a move should achieve."""

    kind = "choices"

    def __init__(self, advice: Advice, ship: Piece, start: Callable[[], None]) -> None:
        super().__init__(advice.context.overlays, f"What should {ship.id} do?")
        table = advice.context.document.scenario.table
        self.advice, self.start = advice, start
        self.offered = offered(advice.context.game.ship_movement(table, ship.id))
        self.targets = [p.id for p in table.pieces.values() if p.group == "ships" and p.in_play and enemies(p, ship)]
        if advice.target not in self.targets:
            advice.target = None

    def fill_panel(self, panel: Panel) -> None:
        advice = self.advice
        panel.text("Choose goals, the most important first. With none, the usual ones are used.", theme.MUTED)
        for goal in self.offered:
            about = KINDS[goal].about.replace("a point", "where the ghost is")
            rank = f"{advice.goals.index(goal) + 1}. " if goal in advice.goals else ""
            panel.card([Line(f"{rank}{goal}: {about}")], partial(self._toggle, goal), bool(rank))
        panel.gap()
        depths = range(1, DEEPEST + 1)
        panel.buttons([self._setter("depth", n, f"{n} ahead") for n in depths], "Moves")
        panel.buttons([self._setter("still", False, "replies"), self._setter("still", True, "stands still")], "Enemy")
        panel.buttons([self._setter("target", name, name or "any") for name in (None, *self.targets)], "Target")

    def buttons(self) -> Sequence[Offer]:
        return [Offer("Cancel", self.close), Offer("Find moves", self._find, chosen=True)]

    def _setter(self, setting: str, value: object, label: str) -> Offer:
        return Offer(label, partial(setattr, self.advice, setting, value), getattr(self.advice, setting) == value)

    def _toggle(self, goal: str) -> None:
        goals = self.advice.goals
        goals.remove(goal) if goal in goals else goals.append(goal)

    def _find(self) -> None:
        self.close()
        self.start()
