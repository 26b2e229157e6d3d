"""Dystopian Wars, as the rest of Searoom sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from searoom.rulesets.core.events import Event
from searoom.rulesets.core.facts import Fact
from searoom.rulesets.core.movement import Movement, MoveSet
from searoom.rulesets.core.samples import TableSamples, Verdicts
from searoom.rulesets.core.table import Piece
from searoom.rulesets.core.units import INCHES
from searoom.rulesets.dystopian_wars import setup
from searoom.rulesets.dystopian_wars.analysis import sampling
from searoom.rulesets.dystopian_wars.analysis.movement import ShipMovement
from searoom.rulesets.dystopian_wars.analysis.shooting import ShipShooting
from searoom.rulesets.dystopian_wars.analysis.sizes import Sizes
from searoom.rulesets.dystopian_wars.card_form import CARD_FORM
from searoom.rulesets.dystopian_wars.model.orders import Order
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship
from searoom.rulesets.dystopian_wars.model.profiles import PARAMETERS, PROFILES, Profile, printed
from searoom.rulesets.dystopian_wars.movement.activation import Activation
from searoom.rulesets.dystopian_wars.traits import GameTraits
from searoom.rulesets.game import Game, GameInfo, Listing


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
        card_form=CARD_FORM,
        traits=GameTraits(),
    )

    def build_table(self, given: setup.GameSetup) -> GameTable:
        return setup.lay(given)

    def parse_order(self, data: Mapping[str, Any]) -> Order:
        return Order.read(data, INCHES)

    def apply(self, table: GameTable, order: Order) -> tuple[GameTable, Sequence[Event]]:
        return Activation(table, order).rule()

    def movement(self, table: GameTable, piece: Piece) -> Movement | None:
        return ShipMovement(table, piece) if isinstance(piece, Ship) and piece.in_play else None

    def ordered_move(self, table: GameTable, order: Any) -> MoveSet | None:
        return sampling.ordered_move(table, order)

    def shooting(self, table: GameTable) -> ShipShooting:
        return ShipShooting(table)

    def sample(
        self, table: GameTable, order: Any, samples: TableSamples, facts: Sequence[Fact]
    ) -> tuple[TableSamples, Verdicts]:
        return sampling.sample(table, order, samples, facts)

    def uncertain_sizes(self, table: GameTable) -> Sizes:
        return Sizes(table)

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


GAME = DystopianWars()
