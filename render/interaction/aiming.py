"""The shot that a player has chosen, from looking at its geometry to playing its attack."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from searoom.render.interaction.attack import AttackPanel
from searoom.render.interaction.context import Context
from searoom.render.interaction.event_cards import card_lines
from searoom.render.interaction.panel import Offer, Panel
from searoom.render.interaction.shots import Shots, shot_lines
from searoom.render.scene import rulings
from searoom.render.scene.items import Scene
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.results import Measurement, OrderData, Shot


class DrawnShot(NamedTuple):
    """One shot, drawn."""

    measured: Measurement
    shot: Shot
    scene: Scene
    #: None for a shot that cannot be taken from where the ship stands now.
    order: OrderData | None


class Aiming:
    """Keeps the chosen shot and, in a game that plays one in steps, its attack."""

    def __init__(self, context: Context, commit: Callable[[OrderData], None]) -> None:
        self.context, self._commit = context, commit
        self.aim: DrawnShot | None = None
        self.attack: AttackPanel | None = None

    @property
    def begun(self) -> bool:
        """Whether dice are on the table, which a stray click or key must not sweep away."""
        return bool(self.attack and self.attack.begun)

    def drop(self) -> None:
        self.aim = self.attack = None

    def take(self, measured: Measurement, shot: Shot, now: bool = False) -> None:
        """Choose a shot, or drop it if it is the chosen one. `now` is for one that can be ordered at once."""
        again = self.aim and self.aim.shot is shot
        self.drop()
        if not again:
            self.aim = DrawnShot(measured, shot, rulings.measurement(measured, shot), shot.order if now else None)
            self.context.viewpoint.reveal(*measured.line)
        if self.aim and self.aim.order:
            with suppress(IllegalOrder):  # the shot can still be looked at, and Fire says why it is refused
                self._begin_attack(self.aim.order)

    def fire(self, order: OrderData) -> None:
        self._begin_attack(order)
        if not self.attack:
            self._commit(order)

    def show_attack(self, panel: Panel, shots: Shots) -> None:
        """Add the attack and, until it has begun, its ruling and the other shots at the same target."""
        if not (self.aim and self.attack):
            return
        measured, shot = self.aim.measured, self.aim.shot
        close = Offer("\N{MULTIPLICATION SIGN}", self.drop, hint="Do not make this attack")
        panel.card(shot_lines(measured, shot), close=close)
        self.attack.show(panel)
        if self.begun:
            return
        panel.card(card_lines(shot.ruling, shots.table))
        if others := [found for found in shots.at(measured.b) if found[1] is not shot]:
            panel.heading("Or another shot at it")
        for other in others:
            panel.card(shot_lines(*other), partial(self.take, *other, now=True))

    def _begin_attack(self, order: OrderData) -> None:
        prompt = self.context.game.attack_prompt(self.context.document.next_table, order)
        if prompt and prompt.choices:
            self.attack = AttackPanel(self.context, order, prompt, self._commit)
            self.context.new_subject()
