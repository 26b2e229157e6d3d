"""The two ways in which a request can be wrong. A collision is neither: it is a result."""

from collections.abc import Iterator
from contextlib import contextmanager


class SearoomError(ValueError):
    """A mistake that the user can mend. The message says where it is and how."""

    def __init__(self, message: str, fix: str = "") -> None:
        super().__init__(message, fix)
        self.message, self.fix = message, fix
        self.places: list[str] = []

    def __str__(self) -> str:
        place = ", ".join(self.places)
        return (f"{place}: " if place else "") + self.message + (f"\n  {self.fix}" if self.fix else "")


class ScenarioError(SearoomError):
    """The file or request is malformed."""


class MissingFigures(ScenarioError):
    """A ruling needs a figure from a card, which the file does not give."""

    #: The type whose card has it.
    type_name = ""


class IllegalOrder(SearoomError):
    """The order is well formed, but the rules forbid it."""

    def __init__(self, message: str, fix: str = "", *, allowable: bool = False) -> None:
        super().__init__(message, fix)
        #: Whether it breaks a rule of play, which `allow` on the order would set aside.
        self.allowable = allowable

    def __str__(self) -> str:
        hint = '\n  If a card or the players allow it, add to the order: allow = "why".' if self.allowable else ""
        return super().__str__() + hint


@contextmanager
def located(*places: str) -> Iterator[None]:
    """Name the place of any mistake found inside, outermost first."""
    try:
        yield
    except SearoomError as error:
        error.places[:0] = places
        raise
