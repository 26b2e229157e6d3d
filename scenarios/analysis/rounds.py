"""A replay cut into its rounds, each with the ships' tracks and what was destroyed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from searoom.geometry.pose import Pose
from searoom.rulesets.core.facts import Moved
from searoom.rulesets.core.standing import Standing
from searoom.rulesets.core.table import Piece, Table
from searoom.scenarios.replay import Step
from searoom.scenarios.scenario import Scenario


class Kill(NamedTuple):
    """A piece that was destroyed, and the sentence of the last event that it had a part in, if any."""

    piece: Piece
    cause: str


@dataclass(frozen=True)
class Round:
    """One round, or all the orders of a game that has no rounds."""

    name: str
    before: Table
    after: Table
    #: How the game stands at its end.
    standing: Standing
    #: The poses that each ship that moved went through, by id.
    tracks: Mapping[str, Sequence[Pose]]
    kills: Sequence[Kill]


def rounds(scenario: Scenario) -> list[Round]:
    """Cut a scenario's orders into rounds. Raises IllegalOrder."""
    game, found = scenario.game, []
    for name, group in groupby(scenario.steps, lambda step: game.standing(step.before).round):
        steps = list(group)
        before, after = steps[0].before, steps[-1].after
        kills = [kill for step in steps for kill in _kills(step)]
        found.append(Round(name or "The moves", before, after, game.standing(after), _tracks(steps), kills))
    return found


def _tracks(steps: Sequence[Step]) -> dict[str, list[Pose]]:
    tracks: dict[str, list[Pose]] = {}
    for step in steps:
        for event in step.events:
            if isinstance(event.fact, Moved) and step.after.pieces[event.ship].group == "ships":
                tracks.setdefault(event.ship, []).extend(event.explanation.track())
    return tracks


def _kills(step: Step) -> list[Kill]:
    kills = []
    for piece in step.before.pieces.values():
        if piece.group != "obstacles" and not piece.destroyed and step.after.pieces.get(piece.id, piece).destroyed:
            causes = [event for event in step.events if piece.id in event.fact.pieces]
            kills.append(Kill(piece, causes[-1].explanation.text if causes else ""))
    return kills
