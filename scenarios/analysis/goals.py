"""Goals: what a player wants of a move, and how well each move does by them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from searoom.geometry.plane import Flags, Floats
from searoom.rulesets.core import names
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.movement import Exchange, Movement, MoveResults
from searoom.rulesets.core.table import enemies


class GoalKind(NamedTuple):
    """How one kind of goal is scored."""

    about: str
    #: What the game's `Foresight` must offer for it.
    needs: str = ""
    #: A matter of degree, and not of yes or no.
    graded: bool = False
    #: Met once and for all, and not added up move by move.
    once: bool = False
    #: The enemy's reply can change its score.
    answerable: bool = False


KINDS = {
    "ram": GoalKind("run into any enemy, or the one named", once=True),
    "avoid": GoalKind("run into no ship, or not the one named"),
    "clear": GoalKind("keep off harmful obstacles"),
    "double-arc": GoalKind(
        "bring two arcs to bear on any enemy, or the one named", "double-arc", once=True, answerable=True
    ),
    "no-reaction": GoalKind("invite no Fire as She Bears", "no-reaction"),
    "no-ram": GoalKind("end where no enemy can ram next", answerable=True),
    "damage": GoalKind("the most expected damage given, less that taken", "damage", graded=True, answerable=True),
    "attack": GoalKind("the most expected damage given", "damage", graded=True, answerable=True),
    "safety": GoalKind("the least expected damage taken", "damage", graded=True, answerable=True),
    "reach": GoalKind("get nearest to a point, or to the piece named", graded=True, once=True),
}
#: A goal that is met once counts for less with each move that it waits.
PATIENCE = 0.9


@dataclass(frozen=True, eq=False)
class Goal:
    """One goal, as a player asked for it."""

    name: str
    text: str
    #: For each of the ships in play, and last for no ship at all: whether the goal is about it.
    ships: Flags
    point: complex = 0j
    #: How far ahead of the ship the distance to the point is measured from, so that its heading counts too.
    ahead: float = 0.0

    @property
    def kind(self) -> GoalKind:
        return KINDS[self.name]

    def score(self, results: MoveResults, kept: Flags, fire: Exchange) -> Floats:
        """Score the `kept` moves; higher is better. A yes-or-no goal is met at 1 if once is enough, else at 0."""
        match self.name:
            case "ram":
                return np.where(results.rams[kept] & self.ships[results.struck[kept]], 1.0, 0.0)
            case "avoid":
                return np.where(self.ships[results.struck[kept]], -1.0, 0.0)
            case "clear":
                return np.where(results.meets_hazard[kept], -1.0, 0.0)
            case "reach":
                return -np.abs(results.ends.place(1j * self.ahead)[kept] - self.point)
        return self.score_fire(fire)

    def score_fire(self, fire: Exchange) -> Floats:
        """Score a goal that is about shooting, or about being rammed."""
        match self.name:
            case "double-arc":
                return np.asarray(fire.double_arcs[self.ships[:-1]].max(axis=0, initial=0), float)
            case "no-reaction":
                return -fire.reactions.astype(float)
            case "no-ram":
                return np.zeros_like(fire.taken) - fire.rammed
            case "attack":
                return fire.given
            case "safety":
                return 0 - fire.taken
        return fire.given - fire.taken

    def total(self, before: Floats, score: Floats, waited: int) -> Floats:
        """Give the score of a line of play with one more move, after `waited` earlier ones."""
        if not waited:
            return score
        if not self.kind.once:
            return before + score
        return np.maximum(before, score if self.kind.graded else score * PATIENCE**waited)


def offered(movement: Movement) -> list[str]:
    """List the goals that mean something for a ship."""
    return [name for name, kind in KINDS.items() if not kind.needs or kind.needs in movement.foresight.goals]


def read_goals(texts: Sequence[str], movement: Movement, still: bool = False) -> list[Goal]:
    """Read a player's goals. Yes-or-no goals come first, and otherwise they keep their order."""
    usual: list[str] = [name for name in ("avoid", "clear", "no-reaction", "damage") if name in offered(movement)]
    if not (still or "damage" in usual):
        usual.append("no-ram")
    if len(texts) > 2 * len(KINDS):
        raise ScenarioError(f"a plan takes at most {2 * len(KINDS)} goals.")
    goals = [_read_goal(text, movement) for text in texts or usual]
    if still and any(goal.name == "no-ram" for goal in goals):
        raise ScenarioError("the goal no-ram needs an enemy that moves.", "Leave out either no-ram or still.")
    return sorted(goals, key=lambda goal: goal.kind.graded)


def _read_goal(text: str, movement: Movement) -> Goal:
    table, own, ships = movement.table, movement.piece, movement.ships
    joined = re.sub(r"(?i)^(double|no)[ _]", r"\1-", text.strip())
    word, argument = [*re.split(r"\s*[=:\s]\s*", joined, maxsplit=1), ""][:2]
    name = names.exactly(word, offered(movement), "goal for this game")
    about = [name == "avoid" or enemies(own, other) for other in ships]
    point = 0j
    if name == "reach":
        parts = argument.strip("[]() ").split(",")
        if not argument:
            raise ScenarioError("reach needs a place.", "Write reach=600,400, or reach= and a piece's id.")
        if len(parts) == 2:
            point = complex(*map(table.unit.read, parts))
        else:
            point = table.pieces[names.exactly(argument, table.pieces, "piece")].pose.at
    elif argument and name in ("ram", "avoid", "double-arc"):
        argument = names.exactly(argument, [other.id for other in ships if other.id != own.id], "ship")
        about = [other.id == argument for other in ships]
    elif argument:
        raise ScenarioError(f"the goal {name} takes no ship or place.", f"Write just {name}.")
    return Goal(name, f"{name} {argument}".strip(), np.array([*about, False]), point)
