"""Plan: follow the turn, plot a move or choose a shot, see its ruling live, and commit it as an order."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from searoom.render.export.slides import shot_slide
from searoom.render.interaction import overview, refusals
from searoom.render.interaction.advice import Goals
from searoom.render.interaction.event_cards import card_lines, event_colour
from searoom.render.interaction.inputs import Command
from searoom.render.interaction.mode import PLAN, SET_UP, OnShow
from searoom.render.interaction.panel import Action, Offer, Panel
from searoom.render.interaction.plot import Plot
from searoom.render.interaction.plotting import Plotting
from searoom.render.interaction.view import Line, detail
from searoom.render.scene import theme
from searoom.rulesets.core.table import Piece, enemies
from searoom.scenarios.scenario import Replay, run


class PlanMode(Plotting):
    name = PLAN

    def commands(self) -> Mapping[Command, Action | None]:
        if self.aiming.begun:
            return {}
        order, piece = self.order, self.selected
        is_ship = piece and piece.group == "ships" and piece.in_play
        return {
            Command.NEXT: partial(self._go_to_next, 1),
            Command.PREVIOUS: partial(self._go_to_next, -1),
            Command.EDIT: partial(self.steps.forms.edit, order) if order else None,
            Command.OWN_DICE: partial(self.steps.forms.ask_dice, order) if order and self.rolling else None,
            Command.SUGGEST: partial(self._suggest, piece) if piece and is_ship else None,
            Command.OTHER_ORDERS: self.steps.pick,
        }

    def _go_to_next(self, direction: int) -> None:
        if ships := (self.due or overview.listed_pieces(self.table))[::direction]:
            now = next((i for i, ship in enumerate(ships) if ship.id == self.context.selected), -1)
            self.go_to(ships[(now + 1) % len(ships)])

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
        click, with_keys = self.overlays.click, self.overlays.with_keys
        if self.aiming.attack:
            return ": ".join(filter(None, [self.aiming.attack.chooser, self.aiming.attack.prompt.title]))
        if self.steps.pointing:
            return f"{click} the place on the table."
        if self.volleys.aimed and not self.aim:
            return self.volleys.hint()
        if prompt and prompt.routine and not (piece and piece.aside):
            return prompt.title
        if self.firing:
            keys = f"Enter fires{', and R takes your own dice' if self.rolling else ''}. Esc goes back to the move."
            return "Choose Fire, or tap the shot again to go back to the move." if self.overlays.remote else keys
        if plot and self.overlays.remote and self.plotting:
            # A phone's panel is too short to keep the verdict in view.
            verdict = plot.verdict(self.viewpoint.held)
            if plot.steered:
                return verdict
            return self._how_to_plot(plot) if prompt else f"{verdict} {self._how_to_plot(plot)}"
        if plot and self.plotting:
            return with_keys(self._how_to_plot(plot), "Enter commits.")
        if prompt and prompt.due and not piece:
            return f"{prompt.title}. {click} it, or its name in the panel."
        if prompt:
            return prompt.title
        return f"{click} a ship to plot its move." if self.table.pieces else "There are no ships. Add some in Set up."

    def _how_to_plot(self, plot: Plot) -> str:
        click, piece = self.overlays.click, plot.movement.piece
        if piece.aside:
            return f"{click} or drag to where {piece.id} should go."
        if self.volleys.offered:
            return f"Drag to steer. {click} a bar to fire from there."
        steer = f"{click} a handle or drag" if self.handles else f"{click} or drag"
        if piece in self.due and self.shots and self.shots.found:
            return f"{click} a target to attack it. To move, {steer.lower()}."
        return f"{steer} to where {piece.id} should end."

    def actions(self) -> Sequence[Offer]:
        if self.aiming.attack:
            return self.aiming.attack.actions()
        if self.steps.under_way:
            return [Offer("Back", self.steps.back, hint="Esc")]
        others = Offer("Other orders", self.steps.pick, hint="Every order that is not a move (O)")
        legal = self.firing or not (self.plot and self.plot.refusal)
        if (
            not (order := self.order)
            or not (self.plotting or self.firing)
            or (self.due and not legal and self.selected not in self.due)
        ):
            due = [] if self.selected in self.due else self.due[:1]
            return [
                others,
                *self.steps.ending(),
                *(Offer(f"Next: {each.id}", partial(self.go_to, each), True, "Enter") for each in due),
            ]
        dice = Offer(
            "My dice", partial(self.steps.forms.ask_dice, order), hint="Commit it with the dice that you rolled (R)"
        )
        commit = partial(refusals.attempt, self.overlays, self.aiming.fire if self.firing else self.give, order)
        verb = "Fire" if self.firing else "Place it" if self.selected and self.selected.aside else "Commit move"
        return [
            others._replace(label="Other") if self.rolling else others,
            Offer("Edit", partial(self.steps.forms.edit, order), hint="Change anything in this order (E)"),
            *([dice] if self.rolling else []),
            Offer(verb, commit if legal else None, True, "Enter"),
        ]

    def fill_panel(self, panel: Panel) -> None:
        piece, prompt = self.selected, self.steps.prompt
        if not piece:
            self._overview(panel)
        elif self.aiming.attack and self.shots:
            self.aiming.show_attack(panel, self.shots)
        else:
            if prompt:
                overview.show_turn(panel, self.table, prompt)
            self.context.name(panel, self.table, piece, partial(self.select, None))
            if self.just_committed and not self.steps.under_way:
                self._last_order(panel)
            self.steps.show(panel)
            if not self.steps.under_way:
                self._moves_and_shots(panel, piece)
            self.context.show_card(panel, self.table, piece)

    def _moves_and_shots(self, panel: Panel, piece: Piece) -> None:
        """In a turn, shots come before the move, as in the rule book. A judge wants the move's verdict first."""
        prompt, plot, aimed = self.steps.prompt, self.plot, self.aim.shot if self.aim else None
        fire = partial(self.aiming.take, now=True)
        if self.shots and prompt:
            self.shots.show(panel, "Shots from here", aimed, fire)
        if plot and self.plotting:
            self.advice.show(panel, plot.order, self.choose)
            panel.heading("If it is placed here" if piece.aside else "Move")
            parts: list[Callable[[], None]] = [partial(plot.show_choices, panel, self.choose)]
            if ruled := self.explaining.explained(plot):
                at_rest = ruled is plot and not self.viewpoint.held
                parts.append(partial(ruled.show_ruling, panel, self.chances, self._allow, self.volleys.show, at_rest))
            # Buttons under a ruling would shift as it changes, but a phone has room only for what comes first.
            for show in reversed(parts) if self.overlays.remote else parts:
                show()
        panel.gap()
        panel.buttons([*self._tools(piece), *self.context.arcs_button(piece)])
        if self.shots and not prompt:
            self.shots.show(panel, "Shots from here", aimed, fire)
        if prompt and prompt.routine and len(prompt.due) > 1:
            panel.heading("Or another")
            overview.show_due(panel, self.due, piece, self.go_to)
        if plot:
            plot.given.show(panel, "Shots after this move", aimed, self.aiming.take)
            plot.taken.show(panel, "Exposed after this move", aimed, self.aiming.take)
        if self.shots:
            self.shots.show(panel, "Shots that the rules forbid now", aimed, fire, forbidden=True)

    def _tools(self, piece: Piece) -> list[Offer]:
        if not (self.plot and piece.group == "ships" and piece.in_play):
            return []
        foes = [ship.id for ship in overview.listed_pieces(self.table) if ship.in_play and enemies(ship, piece)]
        return [
            Offer(
                "Fan",
                partial(setattr, self, "fan_shown", not self.fan_shown),
                self.fan_shown,
                "Every move, coloured by outcome",
            ),
            Offer("Suggest", partial(self._suggest, piece), hint="Rank its moves by your goals (G)"),
            self.advice.threat_button("Threats", foes),
        ]

    def _overview(self, panel: Panel) -> None:
        table, prompt = self.table, self.steps.prompt
        if prompt:
            overview.show_turn(panel, table, prompt)
            overview.show_due(panel, self.due, None, self.go_to)
            if not (prompt.routine or self.document.scenario.orders):
                panel.gap()
                panel.buttons(
                    [Offer("First place terrain, and deploy", partial(setattr, self.context, "mode", SET_UP))]
                )
        else:
            panel.title("Plan")
        self.steps.show(panel)
        if problem := self.document.version.problem:
            panel.card([Line(problem), detail("Mend it in Replay.")], stripe=theme.DANGER)
        self._last_order(panel)
        panel.gap()
        self.practice.show(panel)
        panel.pairs(table.status())
        overview.show_ships(panel, table, self.advice, self.go_to)

    def _allow(self) -> None:
        def allow(reason: str) -> None:
            self.plot = self.plot and self.plot.changed(self.plot.order, reason)

        if self.plot and self.plot.refusal:
            refusals.offer_to_allow(self.overlays, self.plot.refusal, allow)

    def _last_order(self, panel: Panel) -> None:
        if self.playback.moments:
            panel.heading("Last order")
        for i, moment in enumerate(self.playback.moments):
            lines = card_lines(moment.event, self.table, in_full=False)
            panel.card(lines, partial(self.playback.seek, i + 1), i == self.playback.index, event_colour(moment.event))

    def _suggest(self, ship: Piece) -> None:
        if plot := self.plot:
            rank = partial(self.advice.rank, ship, plot.order, plot.after.pieces[ship.id].pose.at, self.choose)
            Goals(self.advice, ship, rank).open()
