"""Lengths. Inside Searoom they are all millimetres; a game's own unit is for reading and writing."""

import math
import re
from dataclasses import dataclass
from typing import Any

from searoom.geometry.plane import TOUCH
from searoom.geometry.pose import Pose
from searoom.rulesets.core.errors import ScenarioError

INCH = 25.4
#: No length is longer than this (100 m), which keeps rounding errors far below the tolerance.
LONGEST = 1e5

_SPELLINGS = {
    1.0: "mm millimetre millimetres millimeter millimeters",
    10.0: "cm centimetre centimetres centimeter centimeters",
    1000.0: "m metre metres meter meters",
    INCH: "in ins inch inches \" '' \N{RIGHT DOUBLE QUOTATION MARK} \N{DOUBLE PRIME}",
    12 * INCH: "ft foot feet ' \N{RIGHT SINGLE QUOTATION MARK} \N{PRIME}",
}
_MILLIMETRES = {word: size for size, words in _SPELLINGS.items() for word in words.split()}
_LENGTH = re.compile(r"([-+]?)(?:(?:(\d{1,9}) )?(\d{1,9})/(\d{1,9})|(\d+(?:\.\d*)?|\.\d+)) ?([^\d\s.,/]*)\.?")


class Length(float):
    """Millimetres, marked so that a result reports them in the game's unit. Points need no mark."""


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
        if isinstance(value, str) and (match := _LENGTH.fullmatch(" ".join(value.lower().split()))):
            sign, whole, over, under, decimal, word = match.groups()
            if word and word not in _MILLIMETRES:
                raise ScenarioError(f"{word!r} is not a unit of length.", "Use mm, cm, m, in or ft.")
            number = float(decimal) if decimal else int(whole or 0) + int(over) / (int(under) or math.nan)
            size, number = _MILLIMETRES.get(word, self.millimetres), -number if sign == "-" else number
        elif isinstance(value, int | float) and not isinstance(value, bool):
            size, number = self.millimetres, value
        else:
            raise ScenarioError(
                f"{str(value)[:40]!r} is not a length.",
                f'Write a number of {self.in_full}, or text with a unit and a decimal point, like "31.5 cm".',
            )
        if not abs(number) <= LONGEST / size:
            raise ScenarioError(f"a length must be a finite number, at most {LONGEST / 1000:g} m.")
        return number * size

    def text(self, millimetres: float) -> str:
        """Write a length for a sentence. A tiny one gets more decimals, so that it never reads as zero.

        >>> MM.text(1), MM.text(0.004), INCHES.text(76.2)
        ('1.0 mm', '0.004 mm', '3.00 in')
        """
        value = millimetres / self.millimetres if abs(millimetres) > TOUCH else 0.0
        decimals = max(self.decimals, -math.floor(math.log10(abs(value)) + 0.02)) if value else self.decimals
        return f"{value:.{decimals}f} {self.name}"

    def point_text(self, point: complex) -> str:
        x, y = (f"{value / self.millimetres:z.{self.decimals}f}" for value in (point.real, point.imag))
        return f"({x}, {y})"

    def number(self, millimetres: float) -> float:
        """Convert to this unit, rounding far below the tolerance so that 267.3 does not read 267.29999999999995."""
        return round(millimetres / self.millimetres, 10) + 0.0

    def export(self, value: Any) -> Any:
        """Make fresh plain data for JSON, with each `Length`, point and pose in this unit."""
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
