"""What the testing kit may assume of Dystopian Wars."""

from collections.abc import Sequence
from dataclasses import replace

from searoom.rulesets.core.facts import Fact
from searoom.rulesets.core.table import Piece
from searoom.rulesets.core.traits import Traits
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship
from searoom.rulesets.dystopian_wars.model.profiles import Layer


class GameTraits(Traits[GameTable]):
    bands = frozendict(close="close_range", standard="standard_range")
    other_ranges = ("proximity", "coherency")
    editions = ("4.01", "4.00", "diary")
    ship_variants = (
        {"size": [1, 4]},
        {"unit": "line"},
        {"size": [0.05, 3]},
        {"lateral_engines": 3},
        {"layer": "Surface"},
    )
    steering_keys = ("ship", "move", "emergency", "surface", "surge", "repulse", "vanguard", "collide", "allow")
    verdict_fields = ("other", "allowed")
    measured_runs = True

    def stops_at_a_touch(self, table: GameTable, ship: Piece, other: Piece) -> bool:
        # Ending beside a unit-mate is a Collision, and a scenario may make one of sliding.
        return _same_unit(ship, other) or table.parameters.named["sliding"].value == "collides"

    def passes_through(self, ship: Piece, other: Piece, facts: Sequence[Fact]) -> bool:
        assert isinstance(ship, Ship)
        ours = ship.profile
        if ours.layer is Layer.AIRBORNE or ours.skimmer or ours.soar or ours.repulsion_generator or ship.interphasing:
            return True
        if not isinstance(other, Ship):
            crosses_land = (ours.amphibious or ours.landstrider) and other.type in ("island", "territory")
            crosses_shoals = ours.amphibious or ours.landstrider or ours.ekranoplan
            return crosses_land or (crosses_shoals and other.type == "grounding hazard")
        in_other_layers = ours.layer is not Layer.SURFACE or other.layer is not Layer.SURFACE
        return in_other_layers or ours.wavelurker or other.profile.soar or other.interphasing or _same_unit(ship, other)

    def free_of_turn_order(self, table: GameTable) -> GameTable:
        return replace(table, whole_game=False)


def _same_unit(a: Piece, b: Piece) -> bool:
    return isinstance(a, Ship) and isinstance(b, Ship) and (a.side, a.unit) == (b.side, b.unit)
