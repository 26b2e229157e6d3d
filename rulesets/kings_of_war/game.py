"""Kings of War: Armada, as the rest of Searoom sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from searoom.rulesets.core.events import Event
from searoom.rulesets.core.facts import Fact
from searoom.rulesets.core.movement import Movement, MoveSet
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.samples import SampledResult, TableSamples
from searoom.rulesets.core.table import Piece
from searoom.rulesets.core.units import INCHES
from searoom.rulesets.game import Game, GameInfo, Listing
from searoom.rulesets.kings_of_war import migrations, setup
from searoom.rulesets.kings_of_war.analysis import sampling
from searoom.rulesets.kings_of_war.analysis.movement import ShipMovement
from searoom.rulesets.kings_of_war.analysis.sizes import Sizes
from searoom.rulesets.kings_of_war.card_form import CARD_FORM
from searoom.rulesets.kings_of_war.model import cards
from searoom.rulesets.kings_of_war.model.orders import MoveOrder, read_order
from searoom.rulesets.kings_of_war.model.pieces import GameTable, Ship
from searoom.rulesets.kings_of_war.play import orders, stated_dice
from searoom.rulesets.kings_of_war.traits import GameTraits
from searoom.rulesets.path_moves.terrain import migrate_terrain
from searoom.rulesets.schema.spec import Spec
lazy from searoom.rulesets.core.replies import EnemyTurn
lazy from searoom.rulesets.core.standing import Standing
lazy from searoom.rulesets.core.tactics import Decision
lazy from searoom.rulesets.kings_of_war.analysis.legal_orders import legal_orders
lazy from searoom.rulesets.kings_of_war.analysis.replies import enemy_turn
lazy from searoom.rulesets.kings_of_war.analysis.shooting import ShipShooting
lazy from searoom.rulesets.kings_of_war.analysis.tactics import decision
lazy from searoom.rulesets.kings_of_war.analysis.turn_prompts import GameTurns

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
        dice_keys=frozendict(
            {
                "evade": "orc = [5, 2]",
                "roll": "heavy = [6, 10], light = [3]",
                "criticals": "7, 4",
                "damage_dice": "3, 5",
            }
        ),
        key_labels=frozendict(
            speed="Speed",
            crew="Crew",
            damage="Damage",
            fires="Fires",
            crippled="Crippled",
            grounded="Grounded",
            lost="Sunk or surrendered",
            play="Play",
            wind="Wind from",
            turns="Turns",
            ram="Ram",
            evade="Evade dice",
            roll="Dice rolled",
            criticals="Critical rolls",
            damage_dice="Damage dice",
        ),
        opening_keys=("wind", "turns"),
        setup_spec=setup.GameSetup,
        card_form=CARD_FORM,
        traits=GameTraits(),
    )

    def build_table(self, given: setup.GameSetup) -> GameTable:
        return setup.build_table(given)

    def migrate(self, data: dict[str, Any], saved_format: int) -> None:
        if saved_format == 1:
            migrate_terrain(data, setup.TERRAIN, {"blocks": True})
            migrations.from_format_1(data)

    def with_draws(self, order: Mapping[str, Any], events: Sequence[Event]) -> dict[str, Any]:
        return stated_dice.with_draws(order, events)

    def parse_order(self, data: Mapping[str, Any]) -> Spec:
        return read_order(data)

    def apply(self, table: GameTable, order: Any) -> tuple[GameTable, Sequence[Event]]:
        return orders.apply(table, order)

    def legal_orders(self, table: GameTable, only: str | None = None) -> Sequence[OrderData]:
        return legal_orders(table, only)

    def turns(self, table: GameTable) -> GameTurns:
        return GameTurns(table)

    def movement(self, table: GameTable, piece: Piece) -> Movement | None:
        return ShipMovement(table, piece) if isinstance(piece, Ship) and piece.in_play else None

    def ordered_move(self, table: GameTable, order: Any) -> MoveSet | None:
        return sampling.ordered_move(table, order) if isinstance(order, MoveOrder) else None

    def standing(self, table: GameTable) -> Standing:
        last_afloat = table.over and len(table.sides) == 1
        return Standing(f"Turn {table.turn}", winner=table.sides[0] if last_afloat else "")

    def decision(self, table: GameTable, side: str) -> Decision | None:
        return decision(table, side)

    def enemy_turn(self, table: GameTable, ship: Ship) -> EnemyTurn:
        return enemy_turn(table, ship)

    def shooting(self, table: GameTable) -> ShipShooting:
        return ShipShooting(table)

    def sample(self, table: GameTable, order: Any, samples: TableSamples, facts: Sequence[Fact]) -> SampledResult:
        return sampling.sample(table, order, samples, facts)

    def uncertain_sizes(self, table: GameTable) -> Sizes:
        return Sizes(table)

    def catalogue(self) -> Sequence[Listing]:
        listings = []
        for name, card in cards.known_cards().items():
            broadside = card.broadside and cards.guns_text(card.broadside.model_dump(exclude_none=True))
            known = {"class": card.size_class or "unknown", "broadside": broadside or "unknown"}
            listings.append(Listing("ships", name, {"type": name, "speed": "battle"}, known))
        return listings + [Listing("obstacles", kind, {"type": kind, **shape}, {}) for kind, shape in _TERRAIN.items()]


GAME = KingsOfWar()
