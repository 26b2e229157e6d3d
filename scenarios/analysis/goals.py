"""What a player wants of a move."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from searoom.geometry.plane import Flags, Floats, Indices, Points
from searoom.rulesets.core import names
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.lookout import Exchange, Lookout
from searoom.rulesets.core.table import Table, enemies


class Moves(NamedTuple):
    """What N moves come to."""

    at: Points
    struck: Indices
    rams: Flags
    aground: Flags
    exchange: Exchange | None


class Kind(NamedTuple):
    about: str
    #: What a `Lookout` must offer for it.
    needs: str = ""
    #: A matter of degree, and not of yes or no.
    graded: bool = False
    #: Met once and for all, and not added up move by move.
    once: bool = False


KINDS = {
    "ram": Kind("run into any enemy, or the one named", once=True),
    "avoid": Kind("run into no ship, or not the one named"),
    "clear": Kind("keep off harmful obstacles"),
    "double-arc": Kind("bring two arcs to bear on any enemy, or the one named", "double-arc", once=True),
    "no-reaction": Kind("invite no Fire as She Bears", "no-reaction"),
    "damage": Kind("the most expected damage given, less that taken", "damage", graded=True),
    "attack": Kind("the most expected damage given", "damage", graded=True),
    "safety": Kind("the least expected damage taken", "damage", graded=True),
    "reach": Kind("get nearest to a point, or to the piece named", graded=True, once=True),
}
#: A goal that is met once counts for less with each move that it waits.
PATIENCE = 0.9


@dataclass(frozen=True, eq=False)
class Goal:
    name: str
    text: str
    #: For each of a lookout's ships, and last for no ship at all: whether the goal is about it.
    ships: Flags
    point: complex = 0j

    @property
    def kind(self) -> Kind:
        return KINDS[self.name]

    def score(self, moves: Moves) -> Floats:
        """Higher is better. A yes-or-no goal is met at 1 if it is met once, and otherwise at 0."""
        fire = moves.exchange
        match self.name:
            case "ram":
                return np.where(moves.rams & self.ships[moves.struck], 1.0, 0.0)
            case "avoid":
                return np.where(self.ships[moves.struck], -1.0, 0.0)
            case "clear":
                return np.where(moves.aground, -1.0, 0.0)
            case "reach":
                return -np.abs(moves.at - self.point)
        assert fire
        if self.name == "double-arc":
            return np.where(fire.double_arcs[self.ships[:-1]].any(axis=0), 1.0, 0.0)
        if self.name == "no-reaction":
            return -fire.reactions.astype(float)
        return fire.given * (self.name != "safety") - fire.taken * (self.name != "attack")

    def total(self, before: Floats, score: Floats, waited: int) -> Floats:
        """The score of a line of play, with one more move."""
        if not waited:
            return score
        if not self.kind.once:
            return before + score
        return np.maximum(before, score if self.kind.graded else score * PATIENCE**waited)


def offered(lookout: Lookout) -> list[str]:
    return [name for name, kind in KINDS.items() if not kind.needs or kind.needs in lookout.offers]


def read_goals(texts: Sequence[str], table: Table, ship: str, lookout: Lookout) -> list[Goal]:
    """Yes-or-no goals come first, and otherwise they keep their order."""
    usual = [name for name in ("avoid", "clear", "no-reaction", "damage") if name in offered(lookout)]
    if len(texts) > 2 * len(KINDS):
        raise ScenarioError(f"a plan takes at most {2 * len(KINDS)} goals.")
    return sorted((_goal(text, table, ship, lookout) for text in texts or usual), key=lambda goal: goal.kind.graded)


def _goal(text: str, table: Table, ship: str, lookout: Lookout) -> Goal:
    joined = re.sub(r"(?i)^(double|no)[ _]", r"\1-", text.strip())
    word, argument = [*re.split(r"\s*[=:\s]\s*", joined, maxsplit=1), ""][:2]
    name = names.exactly(word, offered(lookout), "goal for this game")
    own = table.pieces[ship]
    about = [name == "avoid" or enemies(own, table.pieces[other]) for other in lookout.ships]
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
        argument = names.exactly(argument, [other for other in lookout.ships if other != ship], "ship")
        about = [other == argument for other in lookout.ships]
    elif argument:
        raise ScenarioError(f"the goal {name} takes no ship or place.", f"Write just {name}.")
    return Goal(name, f"{name} {argument}".strip(), np.array([*about, False]), point)
