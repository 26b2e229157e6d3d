"""The table in Plan: which piece is selected, the move or shot that is being plotted, and the gestures for them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from searoom.render.interaction import refusals
from searoom.render.interaction.advice import Advice
from searoom.render.interaction.aiming import Aiming, DrawnShot
from searoom.render.interaction.chances import Chances
from searoom.render.interaction.context import Context
from searoom.render.interaction.explaining import Explaining
from searoom.render.interaction.jobs import Job
from searoom.render.interaction.mode import Mode
from searoom.render.interaction.panel import Action
from searoom.render.interaction.playback import Playback
from searoom.render.interaction.plot import Plot
from searoom.render.interaction.practice import Practice
from searoom.render.interaction.shots import Shots
from searoom.render.interaction.steps import Steps
from searoom.render.interaction.viewpoint import around_pieces
from searoom.render.interaction.volley_choice import VolleyChoice
from searoom.render.scene import plans
from searoom.render.scene.items import Scene
from searoom.render.scene.moments import moments
from searoom.render.scene.pieces import ghost, table_scene, whole
from searoom.rulesets.core.movement import Handle, Movement
from searoom.rulesets.core.results import Measurement, OrderData, Preview, Shot
from searoom.rulesets.core.table import Piece, Table
from searoom.scenarios.document import Version
from searoom.scenarios.file.editing import Entry
from searoom.scenarios.scenario import Replay

#: Seconds of each frame that may go on finding shots.
DRAGGING_SLICE, RESTING_SLICE = 0.0015, 0.002
#: Seconds for which a dragged move must stand before its close calls are worked out.
PAUSE = 0.12
#: Plotting draws its dice and cards from here, far from those of the real game, so that it gives none away.
TRIAL_DRAWS = 10**9


class Plotting(Mode):
    """All of Plan but its panel, buttons and keys."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.plot: Plot | None = None
        self.shots: Shots | None = None
        self.aiming = Aiming(context, self.give)
        self.fan: tuple[Preview, Scene] | None = None
        self._fanning: Job[tuple[Preview, Scene]] | None = None
        #: The plot of the last frame, and the seconds for which it has stood.
        self._standing: tuple[Plot | None, float] = None, 0.0
        self.fan_shown = True
        self.advice, self.chances = Advice(context), Chances(context)
        self.practice = Practice(context, self.commit)
        self.steps = Steps(context, None, self.commit, self.amend)
        self.volleys = VolleyChoice(context, self.steer)
        #: The lines and areas that the rules put on the table, and those where the selected piece may be set down.
        self._zones: Scene = []
        #: The displaced piece that is being dragged.
        self._displaced: Piece | None = None
        #: Shows the order that was just committed.
        self.playback = Playback([])
        self._last_commit: Version | None = None
        #: Whether that order's outcome belongs at the top of the panel.
        self.just_committed = False
        self._steering = False
        self.explaining = Explaining()
        self._trial_table = self.table
        self._handle: Handle | None = None

    @property
    def table(self) -> Table:
        return self.document.scenario.table

    @property
    def foreseen(self) -> Table:
        return self.plot.after if self.plot and not self.firing else self.table

    @property
    def aim(self) -> DrawnShot | None:
        return self.aiming.aim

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
        return bool(order and self.steps.forms.takes_dice(order))

    @property
    def plotting(self) -> bool:
        """Whether a move is on show. One that is not the business of this step waits until the player drags it."""
        plot, prompt = self.plot, self.steps.prompt
        if not (plot and prompt) or plot.steered or plot.movement.piece.aside:
            return plot is not None
        return not (prompt.routine or (plot.refusal and plot.movement.piece.id == prompt.next))

    def refresh(self) -> None:
        scenario = self.document.scenario
        self.playback = Playback(moments(Replay(scenario, scenario.steps[-1:])) if scenario.steps else [])
        self._trial_table = replace(self.table, draws=TRIAL_DRAWS)
        self.advice.map_threats([])
        committed = self.document.version is self._last_commit
        self.practice.table_changed(committed)
        self.select(None if self.practice.due else self._follow_turn(committed))
        before = self.context.game.turns(scenario.steps[-1].before).prompt() if committed else None
        self.just_committed = committed and not (before and before.routine)
        if committed and self.steps.prompt:
            self._reveal()
        self.playback.play() if committed else self.playback.finish()
        self._last_commit = None

    def _follow_turn(self, committed: bool) -> str | None:
        """Choose the piece to select after the table has changed."""
        prompt, selected = self.context.game.turns(self.table).prompt(), self.context.selected
        if prompt and (committed or not selected or (prompt.routine and selected not in prompt.due)):
            return prompt.next
        return selected

    def select(self, name: str | None) -> None:
        piece = self.table.pieces.get(name or "")
        self.context.selected = self.plot = self.shots = self.fan = None
        self.aiming.drop()
        if self._fanning:
            self._fanning.cancel()
        self._fanning, self.explaining = None, Explaining()
        self.just_committed = False
        self.context.new_subject()
        self.advice.forget_plan()
        game, marks = self.context.game, list(self.context.game.table_marks(self.table))
        movement = game.movement(self.table, piece) if piece and not piece.destroyed else None
        if piece and not piece.destroyed and (movement or piece.group != "obstacles"):
            self.context.selected, self.shots = piece.id, Shots(game, self.table, piece.id, now=True)
            if movement:
                self.plot = Plot(game, self._trial_table, piece, movement, movement.start())
        self.steps = Steps(self.context, self.selected, self.commit, self.amend)
        self._zones = plans.zones(marks, movement.regions() if movement else ())

    def go_to(self, ship: Piece) -> None:
        self.select(ship.id)
        self._reveal()

    def steer(self, order: OrderData) -> None:
        """Plot another move of the same fan."""
        self.aiming.drop()
        if self.plot and order != self.plot.order:
            self.plot = self.plot.changed(order, self.plot.allow)

    def choose(self, order: OrderData) -> None:
        """Plot an order whose choices may open other moves."""
        self.steer(order)
        if self.plot:
            self._spread_fan(self.plot.movement, order)

    def commit(self, order: OrderData) -> None:
        """Give an order, or offer to allow it if a rule of play forbids it."""
        refusals.attempt(self.overlays, self.give, order)

    def give(self, order: OrderData) -> None:
        before, game = self.selected, self.context.game
        game.apply(self.document.next_table, game.parse_order(order))  # its refusal says whether it can be allowed
        self.document.commit(order)
        if before and self.selected and ("move" in order or self.selected.pose != before.pose):
            self.context.selected = None
        self._last_commit = self.document.version

    def amend(self, order: OrderData) -> None:
        """Give an order in place of the last one, to which it adds keys."""

        def rewrite(order: OrderData) -> None:
            game, steps = self.context.game, self.document.scenario.steps
            game.apply(steps[-1].before, game.parse_order(order))
            self.document.change(Entry("orders", len(steps) - 1), order)
            self._last_commit = self.document.version

        refusals.attempt(self.overlays, rewrite, order)

    def tick(self, seconds: float) -> bool:
        self.volleys.follow(self.plot)
        # A phone is sent whole views, at no steady rate. In a window, the fan and the shots wait for the ruling.
        if self.plot and not self.overlays.remote and self.explaining.advance(self.plot):
            self.playback.tick(0 if self.viewpoint.held else seconds)
            return True
        if not self.overlays.working:
            self.volleys.find()
        self._weigh_plot(seconds)
        if not self.playback.playing:
            self.practice.tick()
        if self.plot and not (self._fanning or self.overlays.working):
            self._spread_fan(self.plot.movement, self.plot.order)
        searches = [search for search in (self.shots, self.plot) if search]
        if self.viewpoint.held:
            return any(search.advance(DRAGGING_SLICE) for search in reversed(searches))
        playing = self.playback.tick(seconds)
        if self.overlays.working and not self.overlays.remote:  # the search would share its frames with that job
            return playing
        return playing | any(search.advance(RESTING_SLICE) for search in searches)

    def _weigh_plot(self, seconds: float) -> None:
        """Have the plot's close calls found, once the pointer has let go of it or has paused."""
        plot, (last, stood) = self.plot, self._standing
        self._standing = plot, stood + seconds if plot is last else 0
        at_rest = not self.viewpoint.held or self._standing[1] >= PAUSE
        if plot and at_rest and not (plot.weighed or self.overlays.working):
            self.overlays.start("", lambda _: plot.weigh(), lambda _: plot.show_weighed())

    def press(self, point: complex) -> bool:
        self.playback.finish()
        if self.steps.pointing or self.aiming.begun:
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
        if piece and not on_ghost and (open_shots := self._shots_at(piece)):
            self.aiming.take(*open_shots[0], now=True)
            return False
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
        elif not (self.aiming.begun or self.viewpoint.piece_at(self.table.pieces.values(), point)):
            self.select(None)

    def hover(self, point: complex) -> None:
        super().hover(point)
        self._handle = self._handle_at(point)
        self.volleys.hover(point)

    def escape(self) -> None:
        if back := self._back():
            back()
        elif self.aim:
            self.aiming.drop()
        else:
            self.select(None)

    def undo(self) -> Action | None:
        return self._back() or super().undo()

    def _back(self) -> Action | None:
        """Give what takes back the last choice in an order that is under way."""
        if self.aiming.attack and self.aiming.attack.begun:
            return self.aiming.attack.back
        return self.steps.back if self.steps.under_way else None

    def _shots_at(self, target: Piece) -> list[tuple[Measurement, Shot]]:
        """List the shots that a press on a piece may stand for. Outside a turn, a press only selects."""
        return self.shots.at(target.id) if self.shots and self.selected in self.due else []

    def _pickable(self) -> list[Piece]:
        """List what a press may select. While a piece is being deployed, every press is for that piece."""
        if self.selected and self.selected.aside:
            return []
        game, table = self.context.game, self.table
        return [
            p for p in table.pieces.values() if p.group != "obstacles" or (not self.plot and game.movement(table, p))
        ]

    def scene(self, under: Scene) -> Scene:
        under = self._zones + under
        if self.advice.threat_map:
            under = self.advice.threat_map[1] + under
        if self.playback.moment and (self.playback.playing or not (self.selected or self.advice.threat_map)):
            return self.playback.moment.scene(self.playback.motion, under=under, **self.context.look)
        over: Scene = self.aim.scene if self.aim else []
        if self.plot and not (self.firing or self.steps.pointing):
            choosing = self.volleys.aimed or self.volleys.taken
            under = under + (self.fan[1] if self.fan_shown and self.fan and not choosing else [])
            lines = [] if self.aim else self.volleys.scene() or self.plot.given.scene + self.plot.taken.scene
            over = (
                lines
                + self.advice.ghosts(self.plot.order)
                + (self.explaining.scene(self.plot) if self.plotting else [])
                + plans.handles(self.handles, self._handle)
                + over
            )
        return table_scene(self.table, under=under, **self.context.look) + over

    def scene_to_measure(self, under: Scene) -> Scene:
        if not (self.plot and self.selected):
            return self.scene(under)
        end = self.foreseen.pieces[self.selected.id]
        plotted = ghost(self.table, self.selected, end.pose) if end.in_play and end.pose != self.selected.pose else []
        return table_scene(self.table, under=self._zones + under, **self.context.look) + plotted

    @property
    def due(self) -> list[Piece]:
        return [self.table.pieces[name] for name in self.steps.prompt.due] if self.steps.prompt else []

    def _spread_fan(self, movement: Movement, order: OrderData) -> None:
        def spread(_: object) -> tuple[Preview, Scene]:
            preview = movement.fan(order)
            return preview, plans.fan(preview)

        if self._fanning:
            self._fanning.cancel()
        self._fanning = self.overlays.start("", spread, partial(setattr, self, "fan"))

    def _reveal(self) -> None:
        """Come close enough to read the move that is being plotted, or draw back for the choice of a piece or place."""
        piece = self.selected
        if piece and self.plot and self.plotting and not piece.aside:
            self.viewpoint.approach(self.plot.region)
        elif piece and not piece.aside:
            self.viewpoint.reveal(piece.pose.at)
        else:
            self.viewpoint.draw_back(whole(self.table) if piece else around_pieces(self.table))

    @property
    def handles(self) -> Sequence[Handle]:
        if not (self.plot and self.plotting) or self.firing:
            return ()
        return self.plot.handles(self.viewpoint.millimetres(2 * plans.HANDLE_RADIUS))

    def _handle_at(self, point: complex) -> Handle | None:
        near = [h for h in self.handles if abs(h.at - point) <= self.viewpoint.reach(plans.HANDLE_RADIUS + 2)]
        return min(near, key=lambda handle: abs(handle.at - point), default=None)
