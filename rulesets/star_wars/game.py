"""Star Wars: Armada, as the rest of Searoom sees it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, get_args

from searoom.rulesets.core.events import Event, Mark
from searoom.rulesets.core.facts import Fact
from searoom.rulesets.core.movement import Movement, MoveSet
from searoom.rulesets.core.readouts import Link
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.samples import SampledResult, TableSamples
from searoom.rulesets.core.table import Piece
from searoom.rulesets.core.units import MM
from searoom.rulesets.game import FileOpener, Game, GameInfo, Listing
from searoom.rulesets.schema.spec import Spec
from searoom.rulesets.star_wars import migrations, setup
from searoom.rulesets.star_wars.analysis import sampling
from searoom.rulesets.star_wars.analysis.movement import ShipMovement
from searoom.rulesets.star_wars.analysis.sizes import Sizes
from searoom.rulesets.star_wars.measurements import MEASUREMENTS
from searoom.rulesets.star_wars.model.cards import PARAMETERS, SHORT_NAMES
from searoom.rulesets.star_wars.model.pieces import GameTable, Marker, Obstacle, Ship, Squadron
from searoom.rulesets.star_wars.play import orders
from searoom.rulesets.star_wars.play.navigation import Navigate
from searoom.rulesets.star_wars.play.table_orders import moving_limits
from searoom.rulesets.star_wars.shooting.engaged import engaged_pairs
from searoom.rulesets.star_wars.traits import GameTraits
lazy from searoom.rulesets.core.attack_prompts import AttackPrompt
lazy from searoom.rulesets.core.draft import ScenarioDraft
lazy from searoom.rulesets.core.replies import EnemyTurn
lazy from searoom.rulesets.core.standing import ListEntry, Standing
lazy from searoom.rulesets.core.tactics import Decision
lazy from searoom.rulesets.star_wars.analysis.placing import PlacingMovement
lazy from searoom.rulesets.star_wars.analysis.replies import enemy_turn
lazy from searoom.rulesets.star_wars.analysis.shooting import ShipShooting
lazy from searoom.rulesets.star_wars.analysis.table_marks import table_marks
lazy from searoom.rulesets.star_wars.analysis.tactics import decision
lazy from searoom.rulesets.star_wars.analysis.turn_prompts import GameTurns
lazy from searoom.rulesets.star_wars.campaign.roster import with_rosters
lazy from searoom.rulesets.star_wars.fleets.scenario_draft import at_set_up, draft_scenario
lazy from searoom.rulesets.star_wars.model.catalogue import catalogue
lazy from searoom.rulesets.star_wars.play.attack_prompts import attack_prompt
lazy from searoom.rulesets.star_wars.play.legal_orders import legal_orders


class StarWars(Game[GameTable]):
    info = GameInfo(
        name="star-wars-armada",
        title="Star Wars: Armada",
        unit=MM,
        parameters=PARAMETERS,
        sides=("rebel", "empire"),
        short_names=SHORT_NAMES,
        dice_keys=frozendict({"roll": "red hit, blue crit", "defend": "brace, redirect left 2", "cards": "Crew Panic"}),
        key_labels=frozendict(
            speed="Speed",
            damage="Damage cards",
            upgrades="Upgrades",
            tokens="Command tokens",
            shields="Shields",
            defense="Defense tokens",
            activated="Activated",
            flagship="Flagship",
            play="Play",
            first="First player",
            objective="Objective",
            edition="Edition",
            navigate="Navigate",
            tool="Tool",
            attack="Target",
            roll="Dice rolled",
            defend="Tokens spent",
            cards="Cards drawn",
        ),
        opening_keys=("first", "objective"),
        reads_fleet_lists=True,
        setup_spec=setup.GameSetup,
        move_commands=get_args(Navigate),
        measurements=MEASUREMENTS,
        traits=GameTraits(),
    )

    def build_table(self, given: setup.GameSetup) -> GameTable:
        table = setup.build_table(given)
        table.piece_set(Ship)  # every question starts from this, so the first should not wait for it
        return table

    def migrate(self, data: dict[str, Any], saved_format: int) -> None:
        if saved_format == 1:
            migrations.mark_own_cards(data)
            migrations.keep_squadron_cards(data)
            migrations.keep_points(data)
            migrations.keep_obstruction(data)
            migrations.keep_targeting_points(data)
            migrations.keep_attacks_without_cards(data)
            migrations.drop_lone_dashes(data)

    def inline_files(self, data: Mapping[str, Any], open_file: FileOpener) -> Mapping[str, Any]:
        return with_rosters(data, open_file) if "fleets" in data else data

    def read_fleet_lists(
        self, texts: Iterable[tuple[str, str]], table: complex | None, whole_game: bool
    ) -> ScenarioDraft:
        return draft_scenario(texts, table or setup.USUAL_TABLE, whole_game)

    def begin_game(self, draft: ScenarioDraft, first: str, objective: str) -> ScenarioDraft:
        return at_set_up(draft, first, objective)

    def parse_order(self, data: Mapping[str, Any]) -> Spec:
        return orders.read_order(data)

    def apply(self, table: GameTable, order: Any) -> tuple[GameTable, Sequence[Event]]:
        return orders.apply(table, order)

    def attack_prompt(self, table: GameTable, order: OrderData) -> AttackPrompt | None:
        return attack_prompt(table, order)

    def legal_orders(self, table: GameTable, only: str | None = None) -> Sequence[OrderData]:
        return legal_orders(table, only)

    def turns(self, table: GameTable) -> GameTurns:
        return GameTurns(table)

    def movement(self, table: GameTable, piece: Piece) -> Movement | None:
        if isinstance(piece, Ship) and piece.in_play:
            return ShipMovement(table, piece)
        if isinstance(piece, Obstacle | Marker):
            movable = piece.aside or moving_limits(table, piece) is not None
            return PlacingMovement(table, piece) if movable and not piece.destroyed else None
        return PlacingMovement(table, piece) if isinstance(piece, Ship | Squadron) and not piece.destroyed else None

    def table_marks(self, table: GameTable) -> Sequence[Mark]:
        return list(table_marks(table))

    def links(self, table: GameTable) -> Sequence[Link]:
        return [Link("engaged", a.id, b.id) for a, b in engaged_pairs(table)]

    def ordered_move(self, table: GameTable, order: Any) -> MoveSet | None:
        return sampling.ordered_move(table, order)

    def standing(self, table: GameTable) -> Standing:
        entries = {
            piece.id: ListEntry(piece.card.points, tuple(piece.upgrades) if isinstance(piece, Ship) else ())
            for piece in table.pieces.values()
            if isinstance(piece, Ship | Squadron)
        }
        return Standing(f"Round {table.round}", table.score if table.whole_game else {}, table.winner, entries)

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


GAME = StarWars()
