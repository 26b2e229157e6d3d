"""The shots that Plan lists and draws: from where a piece is, and from where its plotted move ends."""

import math
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from searoom.render.interaction.event_cards import card_lines
from searoom.render.interaction.panel import Panel
from searoom.render.interaction.view import Line, detail
from searoom.render.scene import theme
from searoom.render.scene.items import Scene, Shape, Style
from searoom.rulesets.core.errors import IllegalOrder, SearoomError
from searoom.rulesets.core.results import Measurement, Shot
from searoom.rulesets.core.table import Piece, Table, enemies
from searoom.rulesets.game import Game


class Shots:
    """The shots that a piece can give, or take. A few are found in each frame, at the nearest enemy ships first."""

    def __init__(self, game: Game[Any], table: Table, piece: str, taken: bool = False, now: bool = False) -> None:
        """`now` is for shots that could be ordered at once, which are checked against the rules of play."""
        self.table, self.taken, self._now = table, taken, now
        #: Those that the geometry allows, and a rule of play does not.
        self.forbidden: list[tuple[Measurement, Shot]] = []
        self.found: list[tuple[Measurement, Shot]] = []
        #: A line to each ship concerned.
        self.scene: Scene = []
        self.complete = False
        self._steps = self._search(game, table.pieces[piece])

    def advance(self, seconds: float) -> bool:
        """Search for about so long. Return whether there was anything left to do."""
        if self.complete:
            return False
        until = time.perf_counter() + seconds
        self.complete = not any(time.perf_counter() > until for _ in self._steps)
        return True

    def at(self, target: str) -> list[tuple[Measurement, Shot]]:
        """List the shots at a piece that can be ordered now, those with the most dice first."""
        self.advance(math.inf)  # a quick click must not depend on how far the search has got
        found = [(measured, shot) for measured, shot in self.found if measured.b == target and shot.order]
        return sorted(found, key=lambda each: -sum(each[1].dice.values()))

    def show(
        self,
        panel: Panel,
        heading: str,
        chosen: Shot | None,
        choose: Callable[[Measurement, Shot], None],
        forbidden: bool = False,
    ) -> None:
        if listed := self.forbidden if forbidden else self.found:
            panel.heading(heading)
        for measured, shot in listed:
            lines = card_lines(shot.ruling, self.table) if shot is chosen else shot_lines(measured, shot)
            panel.card(lines, partial(choose, measured, shot), shot is chosen)

    def _search(self, game: Game[Any], piece: Piece) -> Iterator[None]:
        table = self.table
        others = [p for p in table.pieces.values() if p.in_play and p.group != "obstacles" and enemies(p, piece)]
        others.sort(key=lambda other: (other.group != "ships", abs(other.pose.at - piece.pose.at)))
        style = Style(stroke=theme.DANGER if self.taken else theme.ACCENT, width=1 + self.taken, dashed=self.taken)
        for other in others if piece.in_play else ():
            measured = game.measure(table, *((other.id, piece.id) if self.taken else (piece.id, other.id)))
            found = [(measured, shot) for shot in measured.shots if shot.allowed and shot.dice]
            for each in found:
                if self._now:  # trying its order takes as long as measuring did
                    yield
                (self.forbidden if self._now and _is_forbidden(game, table, each[1]) else self.found).append(each)
            if found and other.group == "ships":
                self.scene.append(Shape.line(measured.line, style))
            yield


def shot_lines(measured: Measurement, shot: Shot) -> list[Line]:
    """Name a shot, and give its dice and range."""
    dice = ", ".join(f"{count} {kind}" for kind, count in shot.dice.items())
    facts = "; ".join(filter(None, [dice, shot.range, "obstructed" if shot.obstructed else ""]))
    name = " ".join(filter(None, [measured.a, shot.source, "at", measured.b, shot.target]))
    return [Line(name), detail(facts)]


def _is_forbidden(game: Game[Any], table: Table, shot: Shot) -> bool:
    try:
        if shot.order:
            game.apply(table, game.parse_order(shot.order))
    except SearoomError as error:
        return isinstance(error, IllegalOrder)
    return False
