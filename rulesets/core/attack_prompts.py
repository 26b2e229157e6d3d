"""An attack as the players play it, one choice at a time. A front end shows these, and needs to know no game."""

from dataclasses import dataclass
from typing import NamedTuple

from searoom.rulesets.core.results import OrderData


class ShownDie(NamedTuple):
    """A die as it lies, in the game's own words, such as "red" and "double"."""

    colour: str
    #: Empty for a die that is yet to be rolled.
    face: str = ""


@dataclass(frozen=True)
class AttackChoice:
    """One thing that a player may do now."""

    label: str
    #: The order with this choice written in. Ask for its prompt in turn.
    order: OrderData
    #: The index of the die that it acts on, so that it can be offered on a click at that die.
    die: int | None = None
    #: The card or command that gives it, as a heading. It is empty for what the rules always offer.
    source: str = ""
    #: It is there only because the players have the last word, so it can be folded away.
    by_hand: bool = False
    #: It ends this step.
    ends_step: bool = False


@dataclass(frozen=True)
class AttackPrompt:
    """Where a partly stated attack has got to. Once there are no choices, its order is whole and can be applied."""

    #: The rule book's name for the step, or the question to answer.
    title: str
    #: The id of the piece whose player chooses. It is empty if the title says who does.
    piece: str = ""
    dice: tuple[ShownDie, ...] = ()
    #: What has happened so far, a sentence each.
    account: tuple[str, ...] = ()
    choices: tuple[AttackChoice, ...] = ()
