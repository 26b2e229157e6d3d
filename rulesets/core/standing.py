"""How a game stands: its round, its score and its fleets, as a battle report gives them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple


class ListEntry(NamedTuple):
    """What a fleet list says of a piece, beyond its type."""

    #: Its cost with all its cards, if that is known.
    points: int | None = None
    #: Its upgrade cards, or the unit that it belongs to.
    details: tuple[str, ...] = ()


@dataclass(frozen=True)
class Standing:
    """A game leaves out whatever it does not keep track of."""

    #: Such as "Round 3".
    round: str = ""
    #: By side.
    score: Mapping[str, int] = frozendict()
    #: The side that has won, once the game is over.
    winner: str = ""
    #: By the piece's id.
    entries: Mapping[str, ListEntry] = frozendict()

    @property
    def margin_of_victory(self) -> int | None:
        """The winner's score less the loser's. It is never below zero, though a winner may have scored less."""
        if self.winner not in self.score:
            return None
        others = [points for side, points in self.score.items() if side != self.winner]
        return max(self.score[self.winner] - max(others, default=0), 0)
