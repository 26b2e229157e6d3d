"""What the testing kit may assume of Dystopian Wars."""

from collections.abc import Sequence

from searoom.rulesets.core.facts import Fact
from searoom.rulesets.core.table import Piece, Table
from searoom.rulesets.core.traits import Traits
from searoom.rulesets.dystopian_wars.model.pieces import Ship


class GameTraits(Traits):
    bands = frozendict(close="close_range", standard="standard_range")
    editions = ("4.00", "diary")
    ship_variants = ({"size": [1, 4]}, {"unit": "line"}, {"size": [0.05, 3]})
    steering_keys = ("ship", "move", "emergency")
    verdict_fields = ("other", "allowed")
    measured_runs = True

    def stops_at_a_touch(self, table: Table, ship: Piece, other: Piece) -> bool:
        # Ending beside a unit-mate is a Collision, and a scenario may make one of sliding.
        return _same_unit(ship, other) or table.parameters.named["sliding"].value == "collides"

    def passes_through(self, ship: Piece, other: Piece, facts: Sequence[Fact]) -> bool:
        return _same_unit(ship, other)


def _same_unit(a: Piece, b: Piece) -> bool:
    return isinstance(a, Ship) and isinstance(b, Ship) and (a.side, a.unit) == (b.side, b.unit)
