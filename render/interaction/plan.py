"""Plan: follow the turn, plot a move or choose a shot, see its ruling live, and commit it as an order."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from searoom.render.export.slides import shot_slide
from searoom.render.interaction import overview, refusals
from searoom.render.interaction.advice import Advice, Goals
from searoom.render.interaction.attack import Attack
from searoom.render.interaction.chances import Chances
from searoom.render.interaction.context import Context
from searoom.render.interaction.event_cards import card_lines, event_colour
from searoom.render.interaction.inputs import Command
from searoom.render.interaction.jobs import Job
from searoom.render.interaction.mode import Mode, OnShow
from searoom.render.interaction.order_parts import OrderParts
from searoom.render.interaction.orders import OrderForms
from searoom.render.interaction.panel import Action, Offer, Panel
from searoom.render.interaction.player import Player
from searoom.render.interaction.plot import Plot
from searoom.render.interaction.practice import Practice
from searoom.render.interaction.shots import Shots, shot_lines
from searoom.render.interaction.steps import Steps
from searoom.render.interaction.view import LARGE, SMALL, Line
from searoom.render.interaction.volley_choice import VolleyChoice
from searoom.render.scene import plans, rulings, theme
from searoom.render.scene.items import Scene
from searoom.render.scene.moments import moments
from searoom.render.scene.pieces import table_scene
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.movement import Handle, Movement
from searoom.rulesets.core.results import Measurement, OrderData, Preview, Shot
from searoom.rulesets.core.table import Piece, Table, enemies
from searoom.scenarios.document import Version
from searoom.scenarios.scenario import Replay, run

#: Seconds of each frame that may go on finding shots.
DRAGGING_SLICE, RESTING_SLICE = 0.0015, 0.006
#: Plotting draws its dice and cards from here, far from those of the real game, so that it gives none away.
TRIAL_DRAWS = 10**9


class Aim(NamedTuple):
    """The shot that the user has chosen from a list."""

    measured: Measurement
    shot: Shot
    scene: Scene
    #: None for a shot that cannot be taken from where the ship stands now.
    order: OrderData | None


class PlanMode(Mode):
    name = "Plan"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.plot: Plot | None = None
        self.shots: Shots | None = None
        self.aim: Aim | None = None
        self.fan: tuple[Preview, Scene] | None = None
        self._fanning: Job[tuple[Preview, Scene]] | None = None
        self.fan_shown = True
        self.advice, self.chances = Advice(context), Chances(context)
        self.practice = Practice(context, self.commit)
        self.forms, self.steps = OrderForms(context, self.commit), Steps(context, None, self.commit)
        self.volleys = VolleyChoice(context, self.steer)
        #: The aimed shot, in a game that plays one in steps.
        self.attack: Attack | None = None
        #: The lines and areas that the rules put on the table, and those where the selected piece may be set down.
        self._zones: Scene = []
        #: The displaced piece that is being dragged.
        self._displaced: Piece | None = None
        #: Shows the order that was just committed.
        self.player = Player([])
        self._last_commit: Version | None = None
        #: Whether the selected piece has just been given that order.
        self._committed = False
        self._steering = False
        #: The frame in which a piece is picked has its ruling to make, so the fan and the shots wait for the next.
        self._just_picked = False
        self._trial_table = self.table
        self._handle: Handle | None = None

    @property
    def table(self) -> Table:
        return self.document.scenario.table

    @property
    def foreseen(self) -> Table:
        return self.plot.after if self.plot and not self.firing else self.table

    @property
    def firing(self) -> bool:
        return bool(self.aim and self.aim.order)

    @property
    def order(self) -> OrderData | None:
        """What Commit would commit."""
        return (self.aim.order if self.aim else None) or (self.plot.ruled_order if self.plot else None)

    @property
    def rolling(self) -> bool:
        """Whether that order draws on chance, and can be told what was rolled instead."""
        order = self.order if self.firing or (self.plot and self.plot.uses_chance) else None
        return bool(order and self.forms.takes_dice(order))

    def refresh(self) -> None:
        scenario = self.document.scenario
        self.player = Player(moments(Replay(scenario, scenario.steps[-1:])) if scenario.steps else [])
        self._trial_table = replace(self.table, draws=TRIAL_DRAWS)
        self.advice.map_threats([])
        committed = self.document.version is self._last_commit
        self.practice.table_changed(committed)
        self.select(None if self.practice.due else self._follow_turn(committed))
        self._committed = committed
        if committed and self.steps.prompt:
            self._reveal()
        self.player.play() if self._committed else self.player.seek(len(self.player.moments))
        self._last_commit = None

    def _follow_turn(self, committed: bool) -> str | None:
        """Choose the piece to select after the table has changed."""
        prompt, selected = self.context.game.turns(self.table).prompt(), self.context.selected
        if prompt and (committed or not selected or (prompt.routine and selected not in prompt.due)):
            return prompt.next
        return selected

    def select(self, name: str | None) -> None:
        piece = self.table.pieces.get(name or "")
        self.context.selected = self.plot = self.shots = self.aim = self.attack = self.fan = None
        if self._fanning:
            self._fanning.cancel()
        self._fanning = None
        self._committed = False
        self.context.new_subject()
        self.advice.forget_plan()
        game, marks = self.context.game, list(self.context.game.table_marks(self.table))
        movement = game.movement(self.table, piece) if piece and not piece.destroyed else None
        if piece and not piece.destroyed and (movement or piece.group != "obstacles"):
            self.context.selected, self.shots = piece.id, Shots(game, self.table, piece.id, now=True)
            if movement:
                self.plot = Plot(game, self._trial_table, piece, movement, movement.start())
                self._just_picked = True
        self.steps = Steps(self.context, self.selected, self.commit)
        self._zones = plans.zones(marks, movement.regions() if movement else ())

    def go_to(self, ship: Piece) -> None:
        self.select(ship.id)
        self._reveal()

    def steer(self, order: OrderData) -> None:
        """Plot another move of the same fan."""
        self.aim = self.attack = None
        if self.plot and order != self.plot.order:
            self.plot = self.plot.changed(order, self.plot.allow)

    def choose(self, order: OrderData) -> None:
        """Plot an order whose choices may open other moves."""
        self.steer(order)
        if self.plot:
            self._spread_fan(self.plot.movement, order)

    def commit(self, order: OrderData) -> None:
        refusals.attempt(self.overlays, self._commit, order)

    def _commit(self, order: OrderData) -> None:
        before, game = self.selected, self.context.game
        game.apply(self.document.next_table, game.parse_order(order))  # its refusal says whether it can be allowed
        self.document.commit(order)
        if before and self.selected and (OrderParts.of(order).move is not None or self.selected.pose != before.pose):
            self.context.selected = None
        self._last_commit = self.document.version

    def tick(self, seconds: float) -> bool:
        self.volleys.follow(self.plot)
        if self._just_picked:
            self._just_picked = False
            return True
        if not self.player.playing:
            self.practice.tick()
        if self.plot and not self._fanning:
            self._spread_fan(self.plot.movement, self.plot.order)
        searches = [search for search in (self.shots, self.plot) if search]
        if self.viewpoint.held:
            return any(search.advance(DRAGGING_SLICE) for search in reversed(searches))
        return self.player.tick(seconds) | any(search.advance(RESTING_SLICE) for search in searches)

    def press(self, point: complex) -> bool:
        self.player.seek(len(self.player.moments))
        if self.steps.pointing or self._attacking:
            return False
        self._displaced = self.viewpoint.piece_at(self.plot.displaced, point) if self.plot and not self.firing else None
        if self._displaced:
            return True
        if not self.aim and self.volleys.press(point):
            return True
        if handle := self._handle_at(point):
            self.steer(handle.order)
            self._steering = False
            return True
        piece = self.viewpoint.piece_at(self._pickable(), point)
        on_ghost = self.selected and self.viewpoint.piece_at([self.foreseen.pieces[self.selected.id]], point)
        if piece and not on_ghost and piece.id != self.context.selected:
            self.select(piece.id)
        self._steering = self.plot is not None
        if not piece:
            self.drag(point)
        return self._steering

    def drag(self, point: complex) -> None:
        piece = self.selected
        if self.volleys.sliding:
            self.volleys.drag(point)
        elif self.plot and self._displaced:
            self.steer(self.plot.movement.with_displaced(self.plot.order, self._displaced, point) or self.plot.order)
        elif self.plot and piece and self._steering and not self.viewpoint.piece_at([piece], point):
            self.steer(self.plot.movement.toward(self.plot.order, point))

    def release(self, point: complex) -> None:
        self.volleys.release()
        if self.selected and self.viewpoint.piece_at([self.selected], point):
            self._reveal()

    def click(self, point: complex) -> None:
        if self.steps.pointing:
            self.steps.point_at(point)
        elif not (self._attacking or self.viewpoint.piece_at(self.table.pieces.values(), point)):
            self.select(None)

    def hover(self, point: complex) -> None:
        super().hover(point)
        self._handle = self._handle_at(point)
        self.volleys.hover(point)

    def escape(self) -> None:
        if back := self._back():
            back()
        elif self.aim:
            self.aim = self.attack = None
        else:
            self.select(None)

    def undo(self) -> Action | None:
        return self._back() or super().undo()

    def _back(self) -> Action | None:
        """Give what takes back the last choice in an order that is under way."""
        if self.attack and self.attack.begun:
            return self.attack.back
        return self.steps.back if self.steps.under_way else None

    @property
    def _attacking(self) -> bool:
        """Whether dice are on the table, which a stray click or key must not sweep away."""
        return bool(self.attack and self.attack.begun)

    def _pickable(self) -> list[Piece]:
        """List what a press may select. While a piece is being deployed, every press is for that piece."""
        if self.selected and self.selected.aside:
            return []
        game, table = self.context.game, self.table
        return [
            p for p in table.pieces.values() if p.group != "obstacles" or (not self.plot and game.movement(table, p))
        ]

    def commands(self) -> Mapping[Command, Action | None]:
        if self._attacking:
            return {}
        order, piece = self.order, self.selected
        is_ship = piece and piece.group == "ships" and piece.in_play
        return {
            Command.NEXT: partial(self._go_to_next, 1),
            Command.PREVIOUS: partial(self._go_to_next, -1),
            Command.EDIT: partial(self.forms.edit, order) if order else None,
            Command.OWN_DICE: partial(self.forms.ask_dice, order) if order and self.rolling else None,
            Command.SUGGEST: partial(self._suggest, piece) if piece and is_ship else None,
            Command.OTHER_ORDERS: self.steps.pick,
        }

    def _go_to_next(self, direction: int) -> None:
        if ships := (self._due() or overview.listed_pieces(self.table))[::direction]:
            now = next((i for i, ship in enumerate(ships) if ship.id == self.context.selected), -1)
            self.go_to(ships[(now + 1) % len(ships)])

    def scene(self, under: Scene) -> Scene:
        under = self._zones + under
        if self.advice.threat_map:
            under = self.advice.threat_map[1] + under
        if self.player.moment and (self.player.playing or not (self.selected or self.advice.threat_map)):
            return self.player.moment.scene(self.player.motion, under=under, **self.context.look)
        over: Scene = self.aim.scene if self.aim else []
        if self.plot and not (self.firing or self.steps.pointing):
            choosing = self.volleys.aimed or self.volleys.taken
            under = under + (self.fan[1] if self.fan_shown and self.fan and not choosing else [])
            lines = [] if self.aim else self.volleys.scene() or self.plot.given.scene + self.plot.taken.scene
            over = (
                lines
                + self.advice.ghosts(self.plot.order)
                + self.plot.scene
                + plans.handles(self.handles, self._handle)
                + over
            )
        return table_scene(self.table, under=under, **self.context.look) + over

    def on_show(self) -> OnShow:
        scenario, plot = self.document.scenario, self.plot
        if self.aim:
            return OnShow(self.aim.measured, shot_slide(self.aim.measured, self.aim.shot))
        if self.advice.threat_map:
            return OnShow(self.advice.threat_map[0])
        if plot and (found := self.advice.plan_led_by(plot.order)):
            return OnShow(found)
        if plot and plot.step and plot.order != plot.movement.start() and not plot.uses_chance:
            return OnShow(Replay(scenario, [plot.step]))
        if self.fan and len(self.fan[0]):
            return OnShow(self.fan[0])
        return OnShow(run(scenario), sum(len(step.events) for step in scenario.steps))

    def hint(self) -> str:
        plot, prompt, piece = self.plot, self.steps.prompt, self.selected
        if self.attack:
            return ": ".join(filter(None, [self.attack.chooser, self.attack.prompt.title]))
        if self.steps.pointing:
            return "Click the place on the table."
        if self.volleys.aimed and not self.aim:
            return self.volleys.hint()
        if prompt and prompt.routine and not (piece and piece.aside):
            return prompt.title
        if plot and self.overlays.remote and not self.firing:
            return plot.verdict(self.viewpoint.held)  # a phone's panel is too short to keep this in view
        if self.firing:
            dice = ", and R takes your own dice" if self.rolling else ""
            return f"Enter fires{dice}. Esc goes back to the move."
        if piece and piece.aside:
            return f"Click or drag to where {piece.id} should go. Enter places it."
        if self.volleys.offered:
            return self.volleys.hint()
        if plot:
            how = "Click a handle, or drag" if self.handles else "Drag"
            return f"{how} to where {self.context.selected} should end. Enter commits; Esc lets go."
        if prompt:
            return f"{prompt.title}. Click it, or its name in the panel." if prompt.due else prompt.title
        return "Click a ship to plot its move." if self.table.pieces else "There are no ships. Add some in Set up."

    def actions(self) -> Sequence[Offer]:
        if self.attack:
            return self.attack.actions()
        if self.steps.under_way:
            return [Offer("Back", self.steps.back, hint="Esc")]
        others = Offer("Other orders", self.steps.pick, hint="Every order that is not a move (O)")
        if not (order := self.order):
            due = self._due()[:1]
            return [others, *(Offer(f"Next: {each.id}", partial(self.go_to, each), True, "Enter") for each in due)]
        legal = self.firing or not (self.plot and self.plot.refusal)
        dice = Offer("My dice", partial(self.forms.ask_dice, order), hint="Commit it with the dice that you rolled (R)")
        commit = partial(refusals.attempt, self.overlays, self._fire if self.firing else self._commit, order)
        verb = "Fire" if self.firing else "Place it" if self.selected and self.selected.aside else "Commit move"
        return [
            others._replace(label="Other") if self.rolling else others,
            Offer("Edit", partial(self.forms.edit, order), hint="Change anything in this order (E)"),
            *([dice] if self.rolling else []),
            Offer(verb, commit if legal else None, True, "Enter"),
        ]

    def fill_panel(self, panel: Panel) -> None:
        piece, prompt = self.selected, self.steps.prompt
        if not piece:
            self._overview(panel)
        elif self.attack and self.aim:
            self._attack_panel(panel, self.attack, self.aim)
        else:
            if prompt:
                overview.show_turn(panel, self.table, prompt)
            self.context.name(panel, self.table, piece, partial(self.select, None))
            if self._committed and not (prompt and prompt.routine) and not self.steps.under_way:
                self._last_order(panel)
            self.steps.show(panel)
            if not self.steps.under_way:
                self._moves_and_shots(panel, piece)
            self.context.show_card(panel, self.table, piece)

    def _attack_panel(self, panel: Panel, attack: Attack, aim: Aim) -> None:
        def drop() -> None:
            self.aim = self.attack = None

        close = Offer("\N{MULTIPLICATION SIGN}", drop, hint="Do not make this attack")
        panel.card(shot_lines(aim.measured, aim.shot), close=close)
        attack.show(panel)
        if not attack.begun:
            panel.card(card_lines(aim.shot.ruling, self.table))

    def _moves_and_shots(self, panel: Panel, piece: Piece) -> None:
        """In a turn, shots come before the move, as in the rule book. A judge wants the move's verdict first."""
        prompt, plot, aimed = self.steps.prompt, self.plot, self.aim.shot if self.aim else None
        fire = partial(self._take_aim, now=True)
        if self.shots and prompt:
            self.shots.show(panel, "Shots from here", aimed, fire)
        if plot and (piece.aside or plot.steered or not (prompt and prompt.routine)):
            self.advice.show(panel, plot.order, self.choose)
            panel.heading("Place" if piece.aside else "Move")
            parts: list[Callable[[], None]] = [
                partial(plot.show_choices, panel, self.choose),
                partial(plot.show_ruling, panel, self.chances, self._allow, self.volleys.show, not self.viewpoint.held),
            ]
            # Buttons under a ruling would shift as it changes, but a phone has room only for what comes first.
            for show in reversed(parts) if self.overlays.remote else parts:
                show()
        panel.buttons([*self._tools(piece), *self.context.arcs_button(piece)])
        if self.shots and not prompt:
            self.shots.show(panel, "Shots from here", aimed, fire)
        if prompt and prompt.routine and len(prompt.due) > 1:
            panel.heading("Or another")
            overview.show_due(panel, self._due(), piece, self.go_to)
        if plot:
            plot.given.show(panel, "Shots after this move", aimed, self._take_aim)
            plot.taken.show(panel, "Exposed after this move", aimed, self._take_aim)
        if self.shots:
            self.shots.show(panel, "Shots that the rules forbid now", aimed, fire, forbidden=True)

    def _tools(self, piece: Piece) -> list[Offer]:
        if not (self.plot and piece.group == "ships" and piece.in_play):
            return []
        foes = [ship.id for ship in overview.listed_pieces(self.table) if ship.in_play and enemies(ship, piece)]
        return [
            Offer("Fan", self._toggle_fan, self.fan_shown, "Every move, coloured by outcome"),
            Offer("Suggest", partial(self._suggest, piece), hint="Rank its moves by your goals (G)"),
            self.advice.threat_button("Threats", foes),
        ]

    def _overview(self, panel: Panel) -> None:
        table, prompt = self.table, self.steps.prompt
        if prompt:
            overview.show_turn(panel, table, prompt)
            overview.show_due(panel, self._due(), None, self.go_to)
        else:
            panel.text("Plan", size=LARGE, bold=True)
        self.steps.show(panel)
        self.practice.show(panel)
        if problem := self.document.version.problem:
            panel.card([Line(problem), Line("Mend it in Replay.", theme.MUTED, SMALL)], stripe=theme.DANGER)
        self._last_order(panel)
        panel.gap()
        panel.pairs(table.status())
        overview.show_ships(panel, table, self.advice, self.go_to)

    def _due(self) -> list[Piece]:
        return [self.table.pieces[name] for name in self.steps.prompt.due] if self.steps.prompt else []

    def _allow(self) -> None:
        def allow(reason: str) -> None:
            self.plot = self.plot and self.plot.changed(self.plot.order, reason)

        if self.plot and self.plot.refusal:
            self.overlays.open(refusals.Refusal(self.overlays, self.plot.refusal, allow))

    def _last_order(self, panel: Panel) -> None:
        if self.player.moments:
            panel.heading("Last order")
        for i, moment in enumerate(self.player.moments):
            lines = card_lines(moment.event, self.table, in_full=False)
            panel.card(lines, partial(self.player.seek, i + 1), i == self.player.index, event_colour(moment.event))

    def _take_aim(self, measured: Measurement, shot: Shot, now: bool = False) -> None:
        again = self.aim and self.aim.shot is shot
        self.aim = self.attack = None
        if not again:
            self.aim = Aim(measured, shot, rulings.measurement(measured, shot), shot.order if now else None)
        if self.aim and self.aim.order:
            with suppress(IllegalOrder):  # the shot can still be looked at, and Fire says why it is refused
                self._begin_attack(self.aim.order)

    def _begin_attack(self, order: OrderData) -> None:
        prompt = self.context.game.attack_prompt(self.document.next_table, order)
        if prompt and prompt.choices:
            self.attack = Attack(self.context, order, prompt, self._commit)
            self.context.new_subject()

    def _fire(self, order: OrderData) -> None:
        self._begin_attack(order)
        if not self.attack:
            self._commit(order)

    def _spread_fan(self, movement: Movement, order: OrderData) -> None:
        def spread(_: object) -> tuple[Preview, Scene]:
            preview = movement.fan(order)
            return preview, plans.fan(preview)

        if self._fanning:
            self._fanning.cancel()
        self._fanning = self.overlays.start("", spread, partial(setattr, self, "fan"))

    def _suggest(self, ship: Piece) -> None:
        if plot := self.plot:
            rank = partial(self.advice.rank, ship, plot.order, plot.after.pieces[ship.id].pose.at, self.choose)
            self.overlays.open(Goals(self.advice, ship, rank))

    def _reveal(self) -> None:
        """Bring the selected piece and its ghost into view."""
        pieces = [table.pieces[self.context.selected] for table in (self.table, self.foreseen) if self.context.selected]
        self.viewpoint.reveal(*(piece.pose.at for piece in pieces if not piece.aside))

    def _toggle_fan(self) -> None:
        self.fan_shown = not self.fan_shown

    @property
    def handles(self) -> Sequence[Handle]:
        return (
            self.plot.handles(self.viewpoint.millimetres(2 * plans.HANDLE_RADIUS))
            if self.plot and not self.firing
            else ()
        )

    def _handle_at(self, point: complex) -> Handle | None:
        near = [h for h in self.handles if abs(h.at - point) <= self.viewpoint.reach(plans.HANDLE_RADIUS + 2)]
        return min(near, key=lambda handle: abs(handle.at - point), default=None)
