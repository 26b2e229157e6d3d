"""Dystopian Wars, as the rest of Searoom sees it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from searoom.rulesets.core.events import Event
from searoom.rulesets.core.facts import Fact
from searoom.rulesets.core.movement import Movement, MoveSet
from searoom.rulesets.core.readouts import Link
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.samples import SampledResult, TableSamples
from searoom.rulesets.core.table import Piece
from searoom.rulesets.core.units import INCHES
from searoom.rulesets.dystopian_wars import migrations, setup
from searoom.rulesets.dystopian_wars.analysis import sampling
from searoom.rulesets.dystopian_wars.analysis.movement import ShipMovement
from searoom.rulesets.dystopian_wars.analysis.sizes import Sizes
from searoom.rulesets.dystopian_wars.card_form import CARD_FORM
from searoom.rulesets.dystopian_wars.model.catalogue import catalogue
from searoom.rulesets.dystopian_wars.model.orders import AnyOrder, read_order
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship
from searoom.rulesets.dystopian_wars.model.profiles import PARAMETERS
from searoom.rulesets.dystopian_wars.play import orders
from searoom.rulesets.dystopian_wars.traits import GameTraits
from searoom.rulesets.game import Game, GameInfo, Listing
lazy from searoom.rulesets.core.draft import ScenarioDraft
lazy from searoom.rulesets.core.replies import EnemyTurn
lazy from searoom.rulesets.core.standing import ListEntry, Standing
lazy from searoom.rulesets.core.tactics import Decision
lazy from searoom.rulesets.dystopian_wars.analysis.legal_orders import legal_orders
lazy from searoom.rulesets.dystopian_wars.analysis.replies import enemy_turn
lazy from searoom.rulesets.dystopian_wars.analysis.shooting import ShipShooting
lazy from searoom.rulesets.dystopian_wars.analysis.tactics import decision
lazy from searoom.rulesets.dystopian_wars.analysis.turn_prompts import GameTurns
lazy from searoom.rulesets.dystopian_wars.fleets.scenario_draft import draft_scenario


class DystopianWars(Game[GameTable]):
    info = GameInfo(
        name="dystopian-wars",
        title="Dystopian Wars",
        unit=INCHES,
        parameters=PARAMETERS,
        starter=frozendict({"edition": "4.01"}),
        sides=("union", "alliance"),
        dice_keys=frozendict(
            {
                "card": "7",
                "dice": "heavy, blank, standard",
                "hits": "4, in place of the dice",
                "criticals": "breach, hazard",
                "other_dice": "heavy, blank",
            }
        ),
        key_labels=frozendict(
            unit="Unit",
            damage="Damage",
            disorder="Disorder",
            criticals="Critical Damage",
            repaired="Repaired",
            destroyed="Destroyed",
            length="Length",
            beam="Beam",
            play="Play",
            first="Initiative",
            edition="Edition",
            emergency="Emergency Manoeuvres",
            card="Card drawn",
            dice="Dice rolled",
            hits="Hits",
        ),
        opening_keys=("first",),
        reads_fleet_lists=True,
        setup_spec=setup.GameSetup,
        card_form=CARD_FORM,
        traits=GameTraits(),
    )

    def build_table(self, given: setup.GameSetup) -> GameTable:
        return setup.build_table(given)

    def migrate(self, data: dict[str, Any], saved_format: int) -> None:
        if saved_format == 1:
            migrations.from_format_1(data)

    def read_fleet_lists(
        self, texts: Iterable[tuple[str, str]], table: complex | None, whole_game: bool
    ) -> ScenarioDraft:
        return draft_scenario(texts, table or PARAMETERS["table_side"] * (1 + 1j), whole_game)

    def parse_order(self, data: Mapping[str, Any]) -> AnyOrder:
        return read_order(data)

    def apply(self, table: GameTable, order: AnyOrder) -> tuple[GameTable, Sequence[Event]]:
        return orders.apply(table, order)

    def legal_orders(self, table: GameTable, only: str | None = None) -> Sequence[OrderData]:
        return legal_orders(table, only)

    def turns(self, table: GameTable) -> GameTurns:
        return GameTurns(table)

    def movement(self, table: GameTable, piece: Piece) -> Movement | None:
        return ShipMovement(table, piece) if isinstance(piece, Ship) and piece.in_play else None

    def links(self, table: GameTable) -> Sequence[Link]:
        """Join each model to the nearest of those in its unit that are listed before it."""
        found = []
        for ship in table.all(Ship):
            unit = table.unit_of(ship)
            if earlier := {mate.id: abs(mate.pose.at - ship.pose.at) for mate in unit[: unit.index(ship)]}:
                found.append(Link("unit", min(earlier, key=earlier.__getitem__), ship.id))
        return found

    def ordered_move(self, table: GameTable, order: Any) -> MoveSet | None:
        return sampling.ordered_move(table, order)

    def standing(self, table: GameTable) -> Standing:
        in_units = [piece for piece in table.pieces.values() if isinstance(piece, Ship) and piece.unit]
        return Standing(
            f"Round {table.round}", entries={ship.id: ListEntry(None, (f"unit {ship.unit}",)) for ship in in_units}
        )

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
        return catalogue()


GAME = DystopianWars()
