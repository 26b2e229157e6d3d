"""Star Wars: Armada, as the rest of Searoom sees it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, cast, get_args

from geometry.plane import Floats
from rulesets.core.events import Event, Mark
from rulesets.core.game import Game, Helm, Listing
from rulesets.core.lookout import Lookout
from rulesets.core.names import exactly
from rulesets.core.results import Measurement, OrderData, Preview
from rulesets.core.schema import Spec
from rulesets.core.table import Piece
from rulesets.core.units import MM
from rulesets.core.worlds import Verdicts, Worlds
from rulesets.star_wars import orders, setup
from rulesets.star_wars.cards import FIGURES, SHORT_NAMES
from rulesets.star_wars.catalogue import catalogue
from rulesets.star_wars.helm import helm
from rulesets.star_wars.lookout import ShipLookout
from rulesets.star_wars.measure import measure
from rulesets.star_wars.navigation import Navigate
from rulesets.star_wars.overlay import arcs
from rulesets.star_wars.pieces import Battle, Ship
from rulesets.star_wars.preview import preview
from rulesets.star_wars.sampling import dial_swell, sample

WAYS = get_args(Navigate)


def _way(navigate: str | None) -> Navigate | None:
    return cast(Navigate, exactly(str(navigate), WAYS, "navigate command")) if navigate else None


class StarWars(Game[Battle]):
    name = "star-wars-armada"
    title = "Star Wars: Armada"
    unit = MM
    figures = FIGURES
    sides = ("rebel", "empire")
    short_names = SHORT_NAMES
    dice_keys = MappingProxyType(
        {"roll": "red hit, blue crit", "defend": "brace, redirect left 2", "cards": "Crew Panic"}
    )

    def read_setup(self, data: Mapping[str, Any]) -> setup.BattleSetup:
        return setup.BattleSetup.read(data, MM)

    def lay(self, given: setup.BattleSetup) -> Battle:
        table = setup.lay(given)
        table.fleet(Ship)  # every question starts from this, so the first should not wait for it
        return table

    def read_order(self, data: Mapping[str, Any]) -> Spec:
        return orders.read_order(data)

    def apply(self, table: Battle, order: Any) -> tuple[Battle, Sequence[Event]]:
        return orders.apply(table, order)

    def legal_orders(self, table: Battle) -> Sequence[OrderData]:
        return orders.legal_orders(table)

    def preview(self, table: Battle, ship: str, navigate: str | None = None, shots: bool = False) -> Preview:
        return preview(table, orders.ship_in_play(table, ship), _way(navigate), shots)

    def lookout(self, table: Battle, ship: str, navigate: str | None, later: str | None) -> Lookout:
        return ShipLookout(table, orders.ship_in_play(table, ship), _way(navigate), _way(later))

    def measure(self, table: Battle, a: str, b: str) -> Measurement:
        return measure(table, table.get(a, Piece), table.get(b, Piece))

    def sample(self, table: Battle, order: Any, worlds: Worlds) -> tuple[Worlds, Verdicts]:
        return sample(table, order, worlds)

    def swell(self, table: Battle, worlds: Worlds) -> Floats:
        return dial_swell(table, worlds)

    def helm(self, table: Battle, piece: str) -> Helm | None:
        return helm(table, table.pieces[piece])

    def arcs(self, table: Battle, piece: str) -> Sequence[Mark]:
        return arcs(table, table.pieces[piece])

    def catalogue(self) -> Sequence[Listing]:
        return catalogue()


GAME = StarWars()
