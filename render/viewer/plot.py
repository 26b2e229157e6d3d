"""An order that is being plotted: the ruling that it would get, and the shots from where it ends."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from geometry.plane import unit_vectors
from render import rulings
from render.scene import Scene
from rulesets.core.errors import SearoomError
from rulesets.core.game import Game, Handle, Helm
from rulesets.core.results import Measurement, OrderData, Shot
from rulesets.core.table import Piece, Table, enemies
from scenarios.scenario import Step

#: The most that one frame spends on finding shots.
SLICE_SECONDS = 0.002
#: Rounds of pushing handles apart.
SPREADINGS = 16


class Shots:
    """The shots that a piece can give or take. They are found a few in each frame, nearest enemy first."""

    def __init__(self, game: Game[Any], table: Table, piece: str, taken: bool = False) -> None:
        self.found: list[tuple[Measurement, Shot]] = []
        self.complete = False
        self._left = _measurements(game, table, table.pieces[piece], taken)

    def advance(self) -> bool:
        """False once there was nothing left to do."""
        if self.complete:
            return False
        until = time.perf_counter() + SLICE_SECONDS
        for measured in self._left:
            self.found += [(measured, shot) for shot in measured.shots if shot.allowed and shot.dice]
            if time.perf_counter() > until:
                return True
        self.complete = True
        return True


def _measurements(game: Game[Any], table: Table, piece: Piece, taken: bool) -> Iterator[Measurement]:
    others = [p for p in table.pieces.values() if p.in_play and p.group != "obstacles" and enemies(p, piece)]
    others.sort(key=lambda other: (other.group != "ships", abs(other.pose.at - piece.pose.at)))
    for other in others if piece.in_play else ():
        yield game.measure(table, other.id, piece.id) if taken else game.measure(table, piece.id, other.id)


class Plot:
    def __init__(self, game: Game[Any], table: Table, piece: Piece, helm: Helm, order: OrderData) -> None:
        self.helm, self.order = helm, order
        self._handles, self.choices = helm.handles(order), helm.choices(order)
        self._spread: tuple[float, Sequence[Handle]] = 0.0, self._handles
        #: None if the rules forbid the order; `refusal` then says why.
        self.step: Step | None = None
        self.after = table
        self.refusal = ""
        try:
            read = game.read_order(order)
            self.after, events = game.apply(table, read)
            self.step = Step(table, read, events, self.after)
        except SearoomError as error:
            self.refusal = str(error)
        #: Whether ruling on it drew dice or cards, which must not be seen before it is committed.
        self.chancy = self.after.draws != table.draws
        self.scene: Scene = rulings.plotted(table, piece, self.after, self.step.events) if self.step else []
        self.given, self.taken = Shots(game, self.after, piece.id), Shots(game, self.after, piece.id, taken=True)

    def handles(self, apart: float) -> Sequence[Handle]:
        """Pushed away from each other where they would crowd, as they do when the whole table is in view."""
        if apart != self._spread[0] and self._handles:
            at = np.array([handle.at for handle in self._handles])
            for _ in range(SPREADINGS):
                away, distances = unit_vectors(at[:, None] - at)
                np.fill_diagonal(distances, apart)
                at += (away * np.maximum(apart - distances, 0)).sum(axis=1) * 0.4
            self._spread = apart, [h._replace(at=p) for h, p in zip(self._handles, at.tolist(), strict=True)]
        return self._spread[1]
