"""Dystopian Wars, as the rest of Searoom sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.events import Event, Mark
from searoom.rulesets.core.lookout import Lookout
from searoom.rulesets.core.results import Measurement, OrderData, Preview
from searoom.rulesets.core.samples import TableSamples, Verdicts
from searoom.rulesets.core.units import INCHES
from searoom.rulesets.dystopian_wars import setup
from searoom.rulesets.dystopian_wars.model.orders import Order
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship
from searoom.rulesets.dystopian_wars.model.profiles import PARAMETERS, PROFILES, Profile, printed
from searoom.rulesets.dystopian_wars.movement.activation import Activation
from searoom.rulesets.dystopian_wars.movement.fan import COARSE, USUAL, fan_of
from searoom.rulesets.dystopian_wars.movement.helm import ShipHelm
from searoom.rulesets.dystopian_wars.movement.lookout import ShipLookout
from searoom.rulesets.dystopian_wars.movement.preview import preview
from searoom.rulesets.dystopian_wars.movement.sampling import sample
from searoom.rulesets.dystopian_wars.shooting import measure, shot_ruling
from searoom.rulesets.game import Game, GameInfo, Helm, Listing


class DystopianWars(Game[GameTable]):
    info = GameInfo(
        name="dystopian-wars",
        title="Dystopian Wars",
        unit=INCHES,
        parameters=PARAMETERS,
        starter=frozendict({"edition": "4.00"}),
        sides=("union", "alliance"),
        dice_keys=frozendict({"card": "7", "dice": "heavy, blank, standard", "hits": "4, in place of the dice"}),
        setup_spec=setup.GameSetup,
    )

    def build_table(self, given: setup.GameSetup) -> GameTable:
        return setup.lay(given)

    def parse_order(self, data: Mapping[str, Any]) -> Order:
        return Order.read(data, INCHES)

    def apply(self, table: GameTable, order: Order) -> tuple[GameTable, Sequence[Event]]:
        return Activation(table, order).rule()

    def legal_orders(self, table: GameTable) -> Sequence[OrderData]:
        fans = [preview(table, ship, fan_of(table, ship, COARSE)) for ship in table.all(Ship)]
        return [course.order for fan in fans for course in fan.courses]

    def preview(self, table: GameTable, ship: str, navigate: str | None = None, shots: bool = False) -> Preview:
        mover = _mover(table, ship, navigate)
        return preview(table, mover, fan_of(table, mover, USUAL))

    def measure(self, table: GameTable, a: str, b: str) -> Measurement:
        return measure.measure(table, a, b)

    def sample(self, table: GameTable, order: Order, samples: TableSamples) -> tuple[TableSamples, Verdicts]:
        return sample(table, order, samples)

    def helm(self, table: GameTable, piece: str) -> Helm | None:
        ship = table.pieces[piece]
        return ShipHelm(table, ship) if isinstance(ship, Ship) and ship.in_play else None

    def lookout(self, table: GameTable, ship: str, navigate: str | None, later: str | None) -> Lookout:
        return ShipLookout(table, _mover(table, ship, navigate or later))

    def arcs(self, table: GameTable, piece: str) -> Sequence[Mark]:
        ship = table.pieces[piece]
        return shot_ruling.arcs(table, ship) if isinstance(ship, Ship) else ()

    def catalogue(self) -> Sequence[Listing]:
        listings = []
        for name, card in PROFILES.items():
            parameters = {"faction": card["faction"], "mass": card["mass"]}
            parameters |= {"speed": f"{card['min_speed']}-{card['max_speed']}", "turn": card["turn_limit"]}
            parameters |= {key: card[key] for key in ("armour", "hull", "crew")}
            parameters["properties"] = ", ".join(Profile(name=name, **printed(name, "4.00")).properties)
            listings.append(Listing("ships", name, {"type": name}, parameters))
        for kind, (solid, _) in setup.TERRAIN.items():
            listings.append(
                Listing("obstacles", kind, {"type": kind, "diameter": 4}, {"solid": "yes" if solid else "no"})
            )
        return listings


def _mover(table: GameTable, ship: str, navigate: str | None) -> Ship:
    if navigate:
        raise ScenarioError("Dystopian Wars has no navigate command.", "Leave it out.")
    return table.ship(ship)


GAME = DystopianWars()
