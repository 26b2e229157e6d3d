"""What the testing kit may assume of Kings of War: Armada."""

from collections.abc import Sequence
from copy import replace

from searoom.rulesets.core.facts import Fact
from searoom.rulesets.core.table import Piece
from searoom.rulesets.core.traits import Traits
from searoom.rulesets.kings_of_war.model.facts import Evaded
from searoom.rulesets.kings_of_war.model.pieces import GameTable, Ship


class GameTraits(Traits[GameTable]):
    bands = frozendict({"point-blank": "point_blank", "normal": "long_range"})
    other_ranges = ("close_range", "light_range", "heavy_range")
    ship_variants = (
        {"elf": True},
        {"speed": "steady"},
        {"size": [1, 4], "movement": 4},
        {"size": [1, 1], "movement": 7},
    )
    steering_keys = ("ship", "move", "speed", "evade", "ram")
    order_variants = ({"evade": True},)
    table_keys = frozendict({"figures": {"placeholder_cards": "used"}})
    failing_keys = frozendict({"evade": False})
    verdict_fields = ("other", "position", "step", "stops")

    def passes_through(self, ship: Piece, other: Piece, facts: Sequence[Fact]) -> bool:
        return any(isinstance(fact, Evaded) and fact.other == other.id and not fact.stops for fact in facts)

    def free_of_turn_order(self, table: GameTable) -> GameTable:
        return replace(table, whole_game=False) if table.wind else table

    def mirrored(self, piece: Piece) -> Piece:
        if not isinstance(piece, Ship):
            return piece
        other_side = {"left": "right", "right": "left"}
        return replace(piece, fired=frozenset(other_side.get(position, position) for position in piece.fired))
