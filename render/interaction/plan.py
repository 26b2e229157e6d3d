"""Plan: plot a move or choose a shot, see its ruling live, and commit it as an order."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from searoom.render.export.slides import shot_slide
from searoom.render.interaction.advice import Advice, Goals
from searoom.render.interaction.chances import Chances
from searoom.render.interaction.context import Context
from searoom.render.interaction.event_cards import card_lines, event_colour
from searoom.render.interaction.inputs import Command
from searoom.render.interaction.jobs import Job
from searoom.render.interaction.mode import Mode, OnShow
from searoom.render.interaction.order_parts import OrderParts
from searoom.render.interaction.orders import OtherOrders
from searoom.render.interaction.panel import Action, Offer, Panel
from searoom.render.interaction.player import Player
from searoom.render.interaction.plot import Plot
from searoom.render.interaction.shots import Shots
from searoom.render.interaction.view import LARGE, SMALL, Line
from searoom.render.scene import plans, rulings, theme
from searoom.render.scene.items import Scene
from searoom.render.scene.moments import moments
from searoom.render.scene.pieces import table_scene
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
        self.others = OtherOrders(context, self.commit)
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
        return (self.aim.order if self.aim else None) or (self.plot.order if self.plot else None)

    @property
    def rolling(self) -> bool:
        """Whether that order draws on chance, and can be told what was rolled instead."""
        order = self.order if self.firing or (self.plot and self.plot.uses_chance) else None
        return bool(order and self.others.takes_dice(order))

    def refresh(self) -> None:
        scenario = self.document.scenario
        self.others.refresh()
        self.player = Player(moments(Replay(scenario, scenario.steps[-1:])) if scenario.steps else [])
        self._trial_table = replace(self.table, draws=TRIAL_DRAWS)
        self.advice.map_threats([])
        self.select(self.context.selected)
        self._committed = self.document.version is self._last_commit
        self.player.play() if self._committed else self.player.seek(len(self.player.moments))
        self._last_commit = None

    def select(self, name: str | None) -> None:
        piece = self.table.pieces.get(name or "")
        self.context.selected = self.plot = self.shots = self.aim = self.fan = None
        if self._fanning:
            self._fanning.cancel()
        self._fanning = None
        self._committed = False
        self.context.new_subject()
        self.advice.forget_plan()
        if piece and not piece.destroyed and piece.group != "obstacles":
            self.context.selected, self.shots = piece.id, Shots(self.context.game, self.table, piece.id)
            if movement := self.context.game.movement(self.table, piece):
                self.plot = Plot(self.context.game, self._trial_table, piece, movement, movement.start())
                self._just_picked = True

    def go_to(self, ship: Piece) -> None:
        self.select(ship.id)
        self._reveal()

    def steer(self, order: OrderData) -> None:
        """Plot another move of the same fan."""
        self.aim = None
        if self.plot and self.selected and order != self.plot.order:
            self.plot = Plot(self.context.game, self._trial_table, self.selected, self.plot.movement, order)

    def choose(self, order: OrderData) -> None:
        """Plot an order whose choices may open other moves."""
        self.steer(order)
        if self.plot:
            self._spread_fan(self.plot.movement, order)

    def commit(self, order: OrderData) -> None:
        before = self.selected
        self.document.commit(order)
        if before and self.selected and (OrderParts.of(order).move is not None or self.selected.pose != before.pose):
            self.context.selected = None
        self._last_commit = self.document.version

    def tick(self, seconds: float) -> bool:
        if self._just_picked:
            self._just_picked = False
            return True
        if self.plot and not self._fanning:
            self._spread_fan(self.plot.movement, self.plot.order)
        searches = [search for search in (self.shots, self.plot) if search]
        if self.viewpoint.held:
            return any(search.advance(DRAGGING_SLICE) for search in reversed(searches))
        return self.player.tick(seconds) | any(search.advance(RESTING_SLICE) for search in searches)

    def press(self, point: complex) -> bool:
        self.player.seek(len(self.player.moments))
        if handle := self._handle_at(point):
            self.steer(handle.order)
            self._steering = False
            return True
        piece = self.viewpoint.piece_at([p for p in self.table.pieces.values() if p.group != "obstacles"], point)
        on_ghost = self.selected and self.viewpoint.piece_at([self.foreseen.pieces[self.selected.id]], point)
        if piece and not on_ghost and piece.id != self.context.selected:
            self.select(piece.id)
        self._steering = self.plot is not None
        if not piece:
            self.drag(point)
        return self._steering

    def drag(self, point: complex) -> None:
        piece = self.selected
        if self.plot and piece and self._steering and not self.viewpoint.piece_at([piece], point):
            self.steer(self.plot.movement.toward(self.plot.order, point))

    def release(self, point: complex) -> None:
        if self.selected and self.viewpoint.piece_at([self.selected], point):
            self._reveal()

    def click(self, point: complex) -> None:
        if not self.viewpoint.piece_at(self.table.pieces.values(), point):
            self.select(None)

    def hover(self, point: complex) -> None:
        super().hover(point)
        self._handle = self._handle_at(point)

    def escape(self) -> None:
        if self.aim:
            self.aim = None
        else:
            self.select(None)

    def commands(self) -> Mapping[Command, Action | None]:
        order, piece = self.order, self.selected
        is_ship = piece and piece.group == "ships" and piece.in_play
        return {
            Command.NEXT: partial(self._go_to_next, 1),
            Command.PREVIOUS: partial(self._go_to_next, -1),
            Command.EDIT: partial(self.others.edit, order) if order else None,
            Command.OWN_DICE: partial(self.others.ask_dice, order) if order and self.rolling else None,
            Command.SUGGEST: partial(self._suggest, piece) if piece and is_ship else None,
            Command.OTHER_ORDERS: self.others.pick,
        }

    def _go_to_next(self, direction: int) -> None:
        if ships := self._ships()[::direction]:
            now = next((i for i, ship in enumerate(ships) if ship.id == self.context.selected), -1)
            self.go_to(ships[(now + 1) % len(ships)])

    def scene(self, under: Scene) -> Scene:
        if self.advice.threat_map:
            under = self.advice.threat_map[1] + under
        if self.player.moment and (self.player.playing or not (self.selected or self.advice.threat_map)):
            return self.player.moment.scene(self.player.motion, under=under, **self.context.look)
        over: Scene = self.aim.scene if self.aim else []
        if self.plot and not self.firing:
            under = under + (self.fan[1] if self.fan_shown and self.fan else [])
            lines = [] if self.aim else self.plot.given.scene + self.plot.taken.scene
            over = (
                lines
                + self.plot.scene(at_rest=not self.viewpoint.held)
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
        if plot and plot.step and plot.order != plot.movement.start() and not plot.uses_chance:
            return OnShow(Replay(scenario, [plot.step]))
        if self.fan and len(self.fan[0]):
            return OnShow(self.fan[0])
        return OnShow(run(scenario), sum(len(step.events) for step in scenario.steps))

    def hint(self) -> str:
        if self.plot and self.overlays.remote and not self.firing:
            return self.plot.verdict(self.viewpoint.held)  # a phone's panel is too short to keep this in view
        if self.firing:
            dice = ", and R takes your own dice" if self.rolling else ""
            return f"Enter fires{dice}. Esc goes back to the move."
        if self.plot:
            how = "Click a handle, or drag" if self.handles else "Drag"
            return f"{how} to where {self.context.selected} should end. Enter commits; Esc lets go."
        return "Click a ship to plot its move." if self._ships() else "There are no ships. Add some in Set up."

    def actions(self) -> Sequence[Offer]:
        others = Offer("Other orders", self.others.pick, hint="Every order that is not a move (O)")
        if not (order := self.order):
            return [others]
        legal = self.firing or not (self.plot and self.plot.refusal)
        dice = Offer(
            "My dice", partial(self.others.ask_dice, order), hint="Commit it with the dice that you rolled (R)"
        )
        return [
            others._replace(label="Other") if self.rolling else others,
            Offer("Edit", partial(self.others.edit, order), hint="Set any key (E)"),
            *([dice] if self.rolling else []),
            Offer(
                "Fire" if self.firing else "Commit move", partial(self.commit, order) if legal else None, True, "Enter"
            ),
        ]

    def fill_panel(self, panel: Panel) -> None:
        piece = self.selected
        if not piece:
            self._overview(panel)
            return
        foes = [ship.id for ship in self._ships() if ship.in_play and enemies(ship, piece)]
        tools = [
            Offer("Fan", self._toggle_fan, self.fan_shown, "Every move, coloured by outcome"),
            Offer("Suggest", partial(self._suggest, piece), hint="Rank its moves by your goals (G)"),
            self.advice.threat_button("Threats", foes),
        ]
        self.context.describe(
            panel,
            self.table,
            piece,
            partial(self.select, None),
            tools if self.plot and piece.group == "ships" and piece.in_play else [],
        )
        if self._committed:
            self._last_order(panel)
        self.others.show(panel, piece.id)
        if self.plot:
            self.advice.show(panel, self.plot.order, self.choose)
            self.plot.show(panel, self.choose, self.chances, at_rest=not self.viewpoint.held)
        aimed = self.aim.shot if self.aim else None
        if self.shots:
            self.shots.show(panel, "Shots from here", aimed, partial(self._take_aim, now=True))
        if self.plot:
            self.plot.given.show(panel, "Shots after this move", aimed, self._take_aim)
            self.plot.taken.show(panel, "Exposed after this move", aimed, self._take_aim)

    def _overview(self, panel: Panel) -> None:
        table = self.table
        panel.text("Plan", size=LARGE, bold=True)
        panel.pairs(table.status())
        self.others.show(panel, None)
        if problem := self.document.version.problem:
            panel.card([Line(problem), Line("Mend it in Replay.", theme.MUTED, SMALL)], stripe=theme.DANGER)
        self._last_order(panel)
        panel.heading("Ships")
        in_play = [ship for ship in self._ships() if ship.in_play]
        sides = {ship.side: [other.id for other in in_play if other.side == ship.side] for ship in in_play}
        if sides:
            panel.buttons([self.advice.threat_button(side or "no side", ids) for side, ids in sides.items()], "Threats")
        for ship in self._ships():
            states = [state for state, holds in (("activated", ship.activated), ("set aside", ship.aside)) if holds]
            lines = [Line(ship.id), Line(", ".join([ship.type, *states]), theme.MUTED, SMALL)]
            panel.card(lines, partial(self.go_to, ship), stripe=theme.side_colour(table, ship.side))

    def _last_order(self, panel: Panel) -> None:
        if self.player.moments:
            panel.heading("Last order")
        for i, moment in enumerate(self.player.moments):
            lines = card_lines(moment.event, self.table, in_full=False)
            panel.card(lines, partial(self.player.seek, i + 1), i == self.player.index, event_colour(moment.event))

    def _take_aim(self, measured: Measurement, shot: Shot, now: bool = False) -> None:
        again = self.aim and self.aim.shot is shot
        self.aim = (
            None if again else Aim(measured, shot, rulings.measurement(measured, shot), shot.order if now else None)
        )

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

    def _ships(self) -> list[Piece]:
        """List the ships, with anything else that is set aside, since that cannot be clicked on the table."""
        return [p for p in self.table.pieces.values() if (p.group == "ships" or p.aside) and not p.destroyed]
