"""Lengths. Inside Searoom they are all millimetres; a game's own unit is for reading and writing."""

import math
import re
from dataclasses import dataclass
from typing import Any

from searoom.geometry.plane import TOUCH
from searoom.geometry.pose import Pose
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.typography import plain_numbers

INCH = 25.4
#: No length is longer than this (100 m), which keeps rounding errors far below the tolerance.
LONGEST = 1e5

_SPELLINGS = {
    1.0: "mm millimetre millimetres millimeter millimeters",
    10.0: "cm centimetre centimetres centimeter centimeters",
    1000.0: "m metre metres meter meters",
    INCH: 'in ins inch inches "',
    12 * INCH: "ft foot feet '",
}
_MILLIMETRES = {word: size for size, words in _SPELLINGS.items() for word in words.split()}
_NUMBER = r"(?:\d{1,9} )?\d{1,9}/\d{1,9}|\d+(?:\.\d*)?|\.\d+"
_LENGTH = re.compile(
    rf"(?P<sign>[-+]?) ?(?:(?P<feet>\d{{1,9}}) ?(?:ft\.?|foot|feet|')(?: and |[ ,-]*))??"
    rf"(?P<number>{_NUMBER}) ?(?P<word>[^\d\s.,/]*)\.?"
)

#: Most values are of these types, which `export` leaves as they are.
_PLAIN = frozenset({str, int, float, bool, type(None)})


class Length(float):
    """Millimetres, marked so that a result reports them in the game's unit. Points need no mark."""


def read_number(text: str) -> float:
    """Read a plain number that may end in a fraction, such as "22 1/2". Raises ValueError."""
    if not (parts := re.fullmatch(r"(-?)(?:(\d{1,9}) )?(\d{1,9})/(\d{1,9})", text)):
        return float(text)
    whole, over, under = (int(part or 0) for part in parts.groups()[1:])
    if over >= max(under, 10):
        raise ScenarioError(f"{text!r} may have lost a space.", 'Put one before a fraction, like "12 1/2".')
    number = whole + over / (under or math.nan)
    return -number if parts[1] else number


def unit_word(length: str) -> str:
    """Give the unit that a written length ends in, with any space before it. It is empty if there is none.

    >>> unit_word("31 cm"), unit_word("12½in"), unit_word("2 ft 6")
    (' cm', 'in', '')
    """
    found = re.search(r"(?<=\d) ?([^\d\s.]+)(?=\.?$)", plain_numbers(length))
    return found[0] if found and found[1] in _MILLIMETRES else ""


@dataclass(frozen=True)
class Unit:
    """The unit in which a game's files and results give lengths."""

    name: str
    millimetres: float
    decimals: int
    in_full: str

    def read(self, value: object) -> float:
        """Read millimetres from a bare number in this unit or from text with a unit.

        >>> MM.read("31 cm"), MM.read("2 1/2 in"), INCHES.read(2)
        (310.0, 63.5, 50.8)
        """
        if isinstance(value, str) and (match := _LENGTH.fullmatch(plain_numbers(value[:1000]))):
            size, number = self._size_and_number(match)
        elif isinstance(value, int | float) and not isinstance(value, bool):
            size, number = self.millimetres, value
        elif isinstance(value, str) and re.search(r"\d,\d{3}", value):
            raise ScenarioError(
                f"the comma in {value[:40]!r} could mark decimals or thousands.", 'Write it like "1.25 m" or "1250 mm".'
            )
        else:
            raise ScenarioError(
                f"{str(value)[:40]!r} is not a length.",
                f'Write a number of {self.in_full}, or text with a unit, like "31.5 cm".',
            )
        if not abs(number) <= LONGEST / size:
            raise ScenarioError(f"a length must be a finite number, at most {LONGEST / 1000:g} m.")
        return number * size

    def _size_and_number(self, length: re.Match[str]) -> tuple[float, float]:
        """Give the millimetres in a written length's unit, and how many of that unit it is."""
        word, feet = length["word"], length["feet"]
        if word and word not in _MILLIMETRES:
            raise ScenarioError(f"{word!r} is not a unit of length.", "Use mm, cm, m, in or ft.")
        size = _MILLIMETRES.get(word, INCH if feet else self.millimetres)
        if feet and size != INCH:
            raise ScenarioError("only inches can follow feet.", 'Write it like "2 ft 6 in".')
        number = read_number(length["number"]) + 12 * int(feet or 0)
        return size, -number if length["sign"] == "-" else number

    def text(self, millimetres: float) -> str:
        """Write a length for a sentence. A tiny one gets more decimals, so that it never reads as zero.

        >>> MM.text(1), MM.text(0.004), INCHES.text(76.2)
        ('1.0 mm', '0.004 mm', '3.00 in')
        """
        value = millimetres / self.millimetres if abs(millimetres) > TOUCH else 0.0
        decimals = max(self.decimals, -math.floor(math.log10(abs(value)) + 0.02)) if value else self.decimals
        return f"{value:.{decimals}f} {self.name}"

    def coordinates(self, at: complex) -> list[float]:
        """Give a point as a file states it, with no decimal point where none is needed."""
        return [int(part) if part.is_integer() else part for part in self.export(complex(at))]

    def point_text(self, point: complex) -> str:
        x, y = (f"{value / self.millimetres:z.{self.decimals}f}" for value in (point.real, point.imag))
        return f"({x}, {y})"

    def number(self, millimetres: float) -> float:
        """Convert to this unit, rounding far below the tolerance so that 267.3 does not read 267.29999999999995."""
        return round(millimetres / self.millimetres, 10) + 0.0

    def export(self, value: Any) -> Any:
        """Make fresh plain data for JSON, with each `Length`, point and pose in this unit."""
        if type(value) in _PLAIN:
            return value
        match value:
            case Length():
                return self.number(value) if math.isfinite(value) else None
            case complex():
                return [self.number(float(value.real)), self.number(float(value.imag))]
            case Pose():
                return {"at": self.export(value.at), "heading": round(value.heading % 360, 10) % 360}
            case dict() | frozendict():
                return {key: self.export(item) for key, item in value.items()}
            case list() | tuple():
                return [self.export(item) for item in value]
        return value


MM = Unit("mm", 1.0, 1, "millimetres")
INCHES = Unit("in", INCH, 2, "inches")
