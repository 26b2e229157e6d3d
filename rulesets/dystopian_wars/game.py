"""Dystopian Wars, as the rest of Searoom sees it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any

from rulesets.core.errors import ScenarioError
from rulesets.core.events import Event, Mark
from rulesets.core.game import Game, Helm, Listing
from rulesets.core.lookout import Lookout
from rulesets.core.results import Measurement, OrderData, Preview
from rulesets.core.units import INCHES
from rulesets.core.worlds import Verdicts, Worlds
from rulesets.dystopian_wars import measure, setup
from rulesets.dystopian_wars.activation import Activation
from rulesets.dystopian_wars.fan import COARSE, USUAL, fan_of
from rulesets.dystopian_wars.helm import ShipHelm
from rulesets.dystopian_wars.lookout import ShipLookout
from rulesets.dystopian_wars.orders import Order
from rulesets.dystopian_wars.pieces import Battle, Ship
from rulesets.dystopian_wars.preview import preview
from rulesets.dystopian_wars.profiles import FIGURES, PROFILES, Profile, printed
from rulesets.dystopian_wars.sampling import sample


class DystopianWars(Game[Battle]):
    name = "dystopian-wars"
    title = "Dystopian Wars"
    unit = INCHES
    figures = FIGURES
    starter = MappingProxyType({"edition": "4.00"})
    sides = ("union", "alliance")
    dice_keys = MappingProxyType({"card": "7", "dice": "heavy, blank, standard", "hits": "4, in place of the dice"})

    def read_setup(self, data: Mapping[str, Any]) -> setup.BattleSetup:
        return setup.BattleSetup.read(data, INCHES)

    def lay(self, given: setup.BattleSetup) -> Battle:
        return setup.lay(given)

    def read_order(self, data: Mapping[str, Any]) -> Order:
        return Order.read(data, INCHES)

    def apply(self, table: Battle, order: Order) -> tuple[Battle, Sequence[Event]]:
        return Activation(table, order).rule()

    def legal_orders(self, table: Battle) -> Sequence[OrderData]:
        fans = [preview(table, ship, fan_of(table, ship, COARSE)) for ship in table.all(Ship)]
        return [course.order for fan in fans for course in fan.courses]

    def preview(self, table: Battle, ship: str, navigate: str | None = None, shots: bool = False) -> Preview:
        mover = _mover(table, ship, navigate)
        return preview(table, mover, fan_of(table, mover, USUAL))

    def measure(self, table: Battle, a: str, b: str) -> Measurement:
        return measure.measure(table, a, b)

    def sample(self, table: Battle, order: Order, worlds: Worlds) -> tuple[Worlds, Verdicts]:
        return sample(table, order, worlds)

    def helm(self, table: Battle, piece: str) -> Helm | None:
        ship = table.pieces[piece]
        return ShipHelm(table, ship) if isinstance(ship, Ship) and ship.in_play else None

    def lookout(self, table: Battle, ship: str, navigate: str | None, later: str | None) -> Lookout:
        return ShipLookout(table, _mover(table, ship, navigate or later))

    def arcs(self, table: Battle, piece: str) -> Sequence[Mark]:
        ship = table.pieces[piece]
        return measure.arcs(table, ship) if isinstance(ship, Ship) else ()

    def catalogue(self) -> Sequence[Listing]:
        listings = []
        for name, card in PROFILES.items():
            figures = {"faction": card["faction"], "mass": card["mass"]}
            figures |= {"speed": f"{card['min_speed']}-{card['max_speed']}", "turn": card["turn_limit"]}
            figures |= {key: card[key] for key in ("armour", "hull", "crew")}
            figures["properties"] = ", ".join(Profile(name=name, **printed(name, "4.00")).properties)
            listings.append(Listing("ships", name, {"type": name}, figures))
        for kind, (solid, _) in setup.TERRAIN.items():
            listings.append(
                Listing("obstacles", kind, {"type": kind, "diameter": 4}, {"solid": "yes" if solid else "no"})
            )
        return listings


def _mover(table: Battle, ship: str, navigate: str | None) -> Ship:
    if navigate:
        raise ScenarioError("Dystopian Wars has no navigate command.", "Leave it out.")
    return table.ship(ship)


GAME = DystopianWars()
