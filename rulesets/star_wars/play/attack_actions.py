"""What a player can do in a step of an attack, as an order writes it."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from searoom.rulesets.core import names
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.star_wars.model.state import Command, command_named
from searoom.rulesets.star_wars.play.dice import FACES, Die, read_die

#: The steps of an attack in which the players act, by the keys that state them.
AttackStep = Literal["gather", "modify", "defend", "resolve"]
#: From the most valuable, which an accuracy locks first unless the order says.
DEFENSE_TOKENS = ("scatter", "brace", "redirect", "evade", "contain", "salvo")
BY_HAND = "By hand"


class NamedToken(NamedTuple):
    """A defense token as an order names it."""

    kind: str
    #: Which of two is meant. It is None if the order does not say.
    exhausted: bool | None = None

    def __str__(self) -> str:
        return {None: "", True: "exhausted ", False: "ready "}[self.exhausted] + self.kind


@dataclass(frozen=True)
class AddDie:
    """A die joins the pool. It is rolled, unless it has a face."""

    die: Die


@dataclass(frozen=True)
class RerollDie:
    """A die is rolled again. `face` is the result, if it is given here."""

    die: Die
    face: str = ""


@dataclass(frozen=True)
class ChangeDie:
    """A die is turned to another face."""

    die: Die
    face: str


@dataclass(frozen=True)
class CancelDie:
    """A die leaves the pool, which is also what spending it does."""

    die: Die


@dataclass(frozen=True)
class Lock:
    """An accuracy is spent on a defense token."""

    token: NamedToken


@dataclass(frozen=True)
class Spend:
    """A defense token is spent for its effect."""

    token: NamedToken
    #: For a redirect.
    zone: str = ""
    points: int | None = None
    #: For a redirect that a card lets go to several zones: the next of them.
    further: Spend | None = None
    #: For an evade: the dice, and whether it takes one more from a larger ship.
    dice: tuple[Die, ...] = ()
    extra: bool = False


@dataclass(frozen=True)
class TurnToken:
    """A defense token is exhausted, discarded or readied, and has no effect."""

    verb: str
    token: NamedToken
    #: "attacker", "defender" or an id. By default, it is the attacker until the defender's step.
    owner: str = ""


@dataclass(frozen=True)
class Raid:
    """The defender gains a raid token."""

    command: Command


@dataclass(frozen=True)
class ChangeDamage:
    """The damage total goes up or down."""

    points: int


@dataclass(frozen=True)
class DealDamage:
    """Another hull zone or piece suffers damage, which is `moved` from the total or is in addition to it."""

    points: int
    to: str
    moved: bool


@dataclass(frozen=True)
class DealCards:
    """The defender takes damage cards, which shields do not stop."""

    count: int
    faceup: bool


@dataclass(frozen=True)
class RemoveShields:
    """One of the defender's hull zones loses shields."""

    count: int
    zone: str


@dataclass(frozen=True)
class ChooseCritical:
    """The attacker's choice of critical effect: "standard", "none", or else a card's."""

    effect: str
    #: How many of the attack's damage cards it deals faceup.
    faceup: int


type DiceAction = AddDie | RerollDie | ChangeDie | CancelDie
type DamageAction = DealDamage | DealCards | RemoveShields | ChooseCritical
type Action = DiceAction | Lock | Spend | TurnToken | Raid | ChangeDamage | DamageAction


class Stated(NamedTuple):
    """An action, and the card or other reason that the order gives for it."""

    action: Action
    source: str = ""


#: The kinds of action that each step takes, and an example.
_IN_STEP: dict[AttackStep, tuple[tuple[type, ...], str]] = {
    "gather": ((AddDie, CancelDie, TurnToken), '"add red", "remove black"'),
    "modify": (
        (AddDie, RerollDie, ChangeDie, CancelDie, Lock, TurnToken, Raid, ChangeDamage),
        '"reroll black blank", "change red hit to accuracy", "lock brace"',
    ),
    "defend": (
        (AddDie, RerollDie, ChangeDie, CancelDie, Spend, TurnToken, ChangeDamage),
        '"brace", "redirect left 2", "cancel red double"',
    ),
    "resolve": (
        (CancelDie, TurnToken, Raid, ChangeDamage, DealDamage, DealCards, RemoveShields, ChooseCritical),
        '"damage -1", "move 2 to rear", "critical none"',
    ),
}


def read_stated(text: object, step: AttackStep) -> Stated:
    """Read an action as a player writes it, after the name of any card that gives it.

    >>> read_stated("Warlord: Change red accuracy to double", "modify")
    Stated(action=ChangeDie(die=Die(colour='red', face='accuracy'), face='double'), source='Warlord')
    """
    line = " ".join(str(text).split())
    source, _, plain = line.rpartition(":")
    kinds, examples = _IN_STEP[step]
    action = _read_action(plain.strip().lower()) if len(line) <= 200 and line.isprintable() else None
    if action is None:
        raise ScenarioError(f"cannot read {line[:60]!r}.", f"Write each action in its own quotes, like [{examples}].")
    if not isinstance(action, kinds):
        steps = [other for other, (taken, _) in _IN_STEP.items() if isinstance(action, taken)]
        raise ScenarioError(f"{line!r} is not done in this step.", f"Put it in {names.listed(steps, 'or')}.")
    return Stated(action, source.strip())


def read_token(text: object) -> NamedToken:
    """Read a defense token's name, which may follow "ready" or "exhausted"."""
    plain = " ".join(str(text)[:100].lower().split())
    state, _, kind = plain.removesuffix(" token").rpartition(" ")
    if state not in ("", "ready", "exhausted"):
        raise names.unknown(plain, DEFENSE_TOKENS, "defense token")
    return NamedToken(names.exactly(kind, DEFENSE_TOKENS, "defense token"), state == "exhausted" if state else None)


def _read_action(plain: str) -> Action | None:
    verb, _, rest = plain.partition(" ")
    if found := re.fullmatch(r"damage ?([+-]) ?(\d\d?)", plain.replace("\N{MINUS SIGN}", "-")):
        return ChangeDamage(int(found[1] + found[2]))
    if found := re.fullmatch(r"(move|deal) (\d\d?) (?:damage )?to (.+)", plain):
        return DealDamage(int(found[2]), found[3], moved=found[1] == "move")
    if found := re.fullmatch(r"deal (\d\d?) face ?(up|down)(?: cards?)?", plain):
        return DealCards(int(found[1]), faceup=found[2] == "up")
    if found := re.fullmatch(r"remove (\d\d?) (.+) shields?", plain):
        return RemoveShields(int(found[1]), found[2])
    if verb == "critical":
        found = re.fullmatch(r"(\d) face ?up", rest)
        return ChooseCritical(rest, int(found[1]) if found else int(rest == "standard"))
    if verb == "raid":
        return Raid(command_named(rest))
    if verb == "lock":
        return Lock(read_token(rest))
    if verb in ("exhaust", "discard", "ready"):
        token, _, owner = rest.partition(" of ")
        return TurnToken(verb, read_token(token), owner)
    return _read_spend(plain.removeprefix("spend ")) or _read_dice_action(verb, rest)


def _read_dice_action(verb: str, rest: str) -> DiceAction | None:
    die, _, face = rest.removesuffix(" die").partition(" to ")
    if verb == "reroll":
        return RerollDie(read_die(die), face and read_die(face).face)
    if verb == "change" and face and read_die(face).face:
        return ChangeDie(read_die(die), read_die(face).face)
    if verb == "add" and not face and read_die(die).colour in FACES:
        return AddDie(read_die(die))
    if verb in ("cancel", "remove", "spend") and not face:
        return CancelDie(read_die(die))
    if verb and not rest:
        raise names.unknown(verb, DEFENSE_TOKENS, "defense token")
    return None


def _read_redirect(token: NamedToken, zones: str) -> Spend | None:
    first, _, others = zones.partition(" and ")
    found = re.fullmatch(r"(\d)? ?(?:to )?([a-z -]*?) ?(\d)?", first)
    further = _read_redirect(token, others) if others else None
    if not found or (others and not further):
        return None
    points = found[1] or found[3]
    return Spend(token, zone=found[2], points=int(points) if points else None, further=further)


def _read_spend(plain: str) -> Spend | None:
    found = re.fullmatch(rf"((?:exhausted )?(?:{'|'.join(DEFENSE_TOKENS)}))(?: (.*))?", plain)
    if not found:
        return None
    token, rest = read_token(found[1]), found[2] or ""
    if token.kind == "redirect":
        return _read_redirect(token, rest)
    if token.kind == "evade":
        dice = rest.removeprefix("extra").strip()
        return Spend(token, dice=tuple(map(read_die, dice.split(" and "))) if dice else (), extra=dice != rest)
    return None if rest else Spend(token)
