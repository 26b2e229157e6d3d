"""A move as players write it: "F3 R20 F2" or "F R30 F". What each step may be is for the game to say."""

import math
import re
from collections.abc import Iterable
from typing import Annotated, NamedTuple

from pydantic import PlainValidator

from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.typography import plain_numbers
from searoom.rulesets.core.units import INCHES, read_number

MOST_STEPS = 60
ABEAM = 90.0
_SPELLINGS = {
    "F": "f fwd forward forwards ahead straight",
    "B": "b back backward backwards astern reverse",
    "L": "l left port",
    "R": "r right starboard",
    "PL": "pl pleft pivotl pivotleft pivotport",
    "PR": "pr pright pivotr pivotright pivotstarboard",
    "SL": "sl slidel slideleft slideport",
    "SR": "sr slider slideright slidestarboard",
}
_LETTERS = {word: letter for letter, words in _SPELLINGS.items() for word in words.split()}
_STAYING = {"", "-", "0", "stay", "none", "stop"}
_SEPARATORS = re.compile("(?:[\\s,;>\N{EN DASH}\N{EM DASH}\N{RIGHTWARDS ARROW}-]|then)*")
_STEP = re.compile(
    rf"(?P<word>{'|'.join(sorted(_LETTERS, key=len, reverse=True))}) ?"
    r"(?:(?P<number>(?:\d+ )?\d+/\d+|\d+(?:\.\d+)?|\.\d+) ?"
    "(?P<unit>inch(?:es)?|ins?|[cm]m|degrees?|deg|''|"
    '["\N{RIGHT DOUBLE QUOTATION MARK}\N{DOUBLE PRIME}\N{DEGREE SIGN}])?)?'
    r"(?: ?(?:@|at) ?(?P<bearing>\d+(?:\.\d+)?) ?(?:degrees?|deg|\N{DEGREE SIGN})?)?"
)


class MoveWord(NamedTuple):
    """One word of a move, such as R20."""

    #: F or B to go forward or back, L or R to turn, PL or PR to pivot, SL or SR to slide to one side.
    letter: str
    #: Millimetres or degrees; None if the move gives no number.
    amount: float | None = None
    #: The degrees between the bow and the direction of a slide.
    bearing: float = ABEAM

    @property
    def is_run(self) -> bool:
        return self.letter in ("F", "B")

    @property
    def is_slide(self) -> bool:
        return self.letter in ("SL", "SR")

    @property
    def is_pivot(self) -> bool:
        return self.letter in ("PL", "PR")

    @property
    def is_turn(self) -> bool:
        return not (self.is_run or self.is_slide)

    @property
    def angle(self) -> float:
        """The turn, in degrees clockwise."""
        return (self.amount or 0.0) * {"R": 1, "PR": 1, "L": -1, "PL": -1}.get(self.letter, 0)

    @property
    def run(self) -> complex:
        """How far it takes the ship, in the ship's own frame."""
        if self.is_slide:
            ahead = math.radians(ABEAM - self.bearing)
            return (self.amount or 0.0) * complex(math.cos(ahead) * (1 if self.letter == "SR" else -1), math.sin(ahead))
        return (self.amount or 0.0) * {"F": 1j, "B": -1j}.get(self.letter, 0j)

    def __str__(self) -> str:
        if self.amount is None:
            return self.letter
        number = self.amount if self.is_turn else INCHES.number(self.amount)
        bearing = "" if self.bearing == ABEAM else f"@{self.bearing:.10g}"
        return self.letter + f"{number:.8f}".rstrip("0").rstrip(".") + bearing


def read_move(value: object) -> tuple[MoveWord, ...]:
    """Read a move, however it is spaced and spelt. Raises ScenarioError.

    >>> move_text(read_move('f 3", right 20 deg - F5.08cm')), move_text(read_move("ffr30"))
    ('F3 R20 F2', 'F F R30')
    """
    example = 'Write F to go forward and L or R to turn, like "F3 R20 F2" or "F R30 F".'
    if isinstance(value, list | tuple) and all(isinstance(word, str) for word in value):
        value = " ".join(value)
    if not isinstance(value, str) or len(value) > 30 * MOST_STEPS:
        raise ScenarioError(f"a move is text, of at most {MOST_STEPS} steps.", example)
    text = re.sub(r"(pivot|slide) ", r"\1", plain_numbers(value))
    steps: list[MoveWord] = []
    place = len(text) if text in _STAYING else 0
    while (place := _skip_separators(text, place)) < len(text):
        if not (found := _STEP.match(text, place)):
            if text[place].isdigit() and text[place - 1] in ",-":
                example = "A number takes a decimal point and no sign: write F2.5, L20 to turn left, or B2 to go back."
            raise ScenarioError(f"cannot read the move from {text[place : place + 20]!r} on.", example)
        step = _read_step(_LETTERS[found["word"]], found["number"], found["unit"] or "")
        steps.append(_with_bearing(step, float(found["bearing"])) if found["bearing"] else step)
        place = found.end()
    if len(steps) > MOST_STEPS:
        raise ScenarioError(f"a move has at most {MOST_STEPS} steps.")
    return tuple(steps)


def move_text(steps: Iterable[MoveWord]) -> str:
    return " ".join(map(str, steps))


def _skip_separators(text: str, place: int) -> int:
    gap = _SEPARATORS.match(text, place)
    return gap.end() if gap else place


def _with_bearing(step: MoveWord, bearing: float) -> MoveWord:
    if not (step.is_slide and 0 < bearing < 180):
        raise ScenarioError(
            "only a slide has a direction, between 0 and 180 degrees from the bow.", 'Write it like "SR2@60".'
        )
    return step._replace(bearing=bearing)


def _read_step(letter: str, number: str | None, unit: str) -> MoveWord:
    step = MoveWord(letter)
    if number is None:
        return step
    if unit and step.is_turn != unit.startswith(("deg", "\N{DEGREE SIGN}")):
        raise ScenarioError(f"{letter} takes {'degrees' if step.is_turn else 'a length'}, not {unit}.")
    if not step.is_turn:
        return MoveWord(letter, INCHES.read(number + unit))
    if not read_number(number) <= 360:
        raise ScenarioError("a turn is a number of degrees, up to 360.")
    return MoveWord(letter, read_number(number))


Move = Annotated[tuple[MoveWord, ...], PlainValidator(read_move)]
