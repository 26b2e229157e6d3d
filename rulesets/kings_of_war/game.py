"""Kings of War: Armada, as the rest of Searoom sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.events import Event, Mark
from searoom.rulesets.core.lookout import Lookout
from searoom.rulesets.core.results import Measurement, OrderData, Preview
from searoom.rulesets.core.samples import TableSamples, Verdicts
from searoom.rulesets.core.table import Piece
from searoom.rulesets.core.units import INCHES
from searoom.rulesets.game import Game, GameInfo, Helm, Listing
from searoom.rulesets.kings_of_war import setup, turns
from searoom.rulesets.kings_of_war.model import cards, orders
from searoom.rulesets.kings_of_war.model.pieces import GameTable, Ship
from searoom.rulesets.kings_of_war.movement.helm import ShipHelm
from searoom.rulesets.kings_of_war.movement.lookout import ShipLookout
from searoom.rulesets.kings_of_war.movement.preview import preview
from searoom.rulesets.kings_of_war.movement.sampling import sample
from searoom.rulesets.kings_of_war.shooting import measure
from searoom.rulesets.kings_of_war.shooting.firing import ship_in_play
from searoom.rulesets.schema.spec import Spec

_TERRAIN: dict[str, dict[str, Any]] = {
    "island": {"outline": [[-3, -1], [-1, -2.4], [2, -2], [3.2, 0], [1.4, 0.6], [1, 2.4], [-2, 1.8]]},
    "rocks": {"diameter": 2},
    "shoal": {"outline": [[-2.5, 0], [-1.5, -1], [1.5, -0.8], [2.5, 0.2], [0.5, 1]]},
    "fog": {"diameter": 6},
}


class KingsOfWar(Game[GameTable]):
    info = GameInfo(
        name="kings-of-war-armada",
        title="Kings of War: Armada",
        unit=INCHES,
        parameters=cards.PARAMETERS,
        sides=("basilea", "orcs"),
        dice_keys=frozendict({"roll": "heavy = [6, 10], light = [3]", "criticals": "7, 4", "damage_dice": "3, 5"}),
        setup_spec=setup.GameSetup,
    )

    def build_table(self, given: setup.GameSetup) -> GameTable:
        return setup.lay(given)

    def parse_order(self, data: Mapping[str, Any]) -> Spec:
        return orders.read_order(data)

    def apply(self, table: GameTable, order: Any) -> tuple[GameTable, Sequence[Event]]:
        return turns.apply(table, order)

    def legal_orders(self, table: GameTable) -> Sequence[OrderData]:
        return turns.legal_orders(table)

    def preview(self, table: GameTable, ship: str, navigate: str | None = None, shots: bool = False) -> Preview:
        _refuse_commands(navigate)
        return preview(table, ship_in_play(table, ship), shots)

    def measure(self, table: GameTable, a: str, b: str) -> Measurement:
        return measure.measure(table, table.get(a, Piece), table.get(b, Piece))

    def sample(self, table: GameTable, order: Any, samples: TableSamples) -> tuple[TableSamples, Verdicts]:
        return sample(table, order, samples)

    def helm(self, table: GameTable, piece: str) -> Helm | None:
        ship = table.pieces[piece]
        return ShipHelm(table, ship) if isinstance(ship, Ship) and ship.in_play else None

    def arcs(self, table: GameTable, piece: str) -> Sequence[Mark]:
        return measure.arcs(table, table.pieces[piece])

    def lookout(self, table: GameTable, ship: str, navigate: str | None, later: str | None) -> Lookout:
        _refuse_commands(navigate or later)
        return ShipLookout(table, ship_in_play(table, ship))

    def catalogue(self) -> Sequence[Listing]:
        listings = []
        for name in cards.types():
            card = cards.card_of(name, name, cards.CardSpec.read({}, INCHES), self.info.parameters)
            broadside = cards.guns_text(dict(zip(cards.WEAPONS, card.guns[1], strict=True)))
            known = {
                "class": "unknown" if "class" in card.placeholders else card.size_class,
                "broadside": "unknown" if "right" in card.placeholders else broadside,
            }
            listings.append(Listing("ships", name, {"type": name, "speed": "battle"}, known))
        return listings + [Listing("obstacles", kind, {"type": kind, **shape}, {}) for kind, shape in _TERRAIN.items()]


def _refuse_commands(navigate: str | None) -> None:
    if navigate:
        raise ScenarioError("Kings of War: Armada has no navigate command.", "Leave it out.")


GAME = KingsOfWar()
