"""Star Wars: Armada, as the rest of Searoom sees it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, cast, get_args

from searoom.geometry.plane import Floats
from searoom.rulesets.core.draft import ScenarioDraft
from searoom.rulesets.core.events import Event, Mark
from searoom.rulesets.core.lookout import Lookout
from searoom.rulesets.core.names import exactly
from searoom.rulesets.core.results import Measurement, OrderData, Preview
from searoom.rulesets.core.samples import TableSamples, Verdicts
from searoom.rulesets.core.table import Piece
from searoom.rulesets.core.units import MM
from searoom.rulesets.game import FileOpener, Game, GameInfo, Helm, Listing
from searoom.rulesets.schema.spec import Spec
from searoom.rulesets.star_wars import setup
from searoom.rulesets.star_wars.model.cards import PARAMETERS, SHORT_NAMES
from searoom.rulesets.star_wars.model.catalogue import catalogue
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship
from searoom.rulesets.star_wars.movement.helm import helm
from searoom.rulesets.star_wars.movement.lookout import ShipLookout
from searoom.rulesets.star_wars.movement.preview import preview
from searoom.rulesets.star_wars.play import orders
from searoom.rulesets.star_wars.play.navigation import Navigate
from searoom.rulesets.star_wars.sampling import dial_growth, sample
from searoom.rulesets.star_wars.shooting.measure import measure
from searoom.rulesets.star_wars.shooting.overlay import arcs
lazy from searoom.rulesets.star_wars.campaign.roster import with_rosters
lazy from searoom.rulesets.star_wars.fleets.scenario_draft import draft_scenario

WAYS = get_args(Navigate)


def _way(navigate: str | None) -> Navigate | None:
    return cast(Navigate, exactly(str(navigate), WAYS, "navigate command")) if navigate else None


class StarWars(Game[GameTable]):
    info = GameInfo(
        name="star-wars-armada",
        title="Star Wars: Armada",
        unit=MM,
        parameters=PARAMETERS,
        sides=("rebel", "empire"),
        short_names=SHORT_NAMES,
        dice_keys=frozendict({"roll": "red hit, blue crit", "defend": "brace, redirect left 2", "cards": "Crew Panic"}),
        setup_spec=setup.GameSetup,
        move_commands=WAYS,
    )

    def build_table(self, given: setup.GameSetup) -> GameTable:
        table = setup.lay(given)
        table.piece_set(Ship)  # every question starts from this, so the first should not wait for it
        return table

    def inline_files(self, data: Mapping[str, Any], open_file: FileOpener) -> Mapping[str, Any]:
        return with_rosters(data, open_file) if "fleets" in data else data

    def read_fleet_lists(
        self, texts: Iterable[tuple[str, str]], table: complex | None, whole_game: bool
    ) -> ScenarioDraft:
        return draft_scenario(texts, table or setup.USUAL_TABLE, whole_game)

    def parse_order(self, data: Mapping[str, Any]) -> Spec:
        return orders.read_order(data)

    def apply(self, table: GameTable, order: Any) -> tuple[GameTable, Sequence[Event]]:
        return orders.apply(table, order)

    def legal_orders(self, table: GameTable) -> Sequence[OrderData]:
        return orders.legal_orders(table)

    def preview(self, table: GameTable, ship: str, navigate: str | None = None, shots: bool = False) -> Preview:
        return preview(table, orders.ship_in_play(table, ship), _way(navigate), shots)

    def lookout(self, table: GameTable, ship: str, navigate: str | None, later: str | None) -> Lookout:
        return ShipLookout(table, orders.ship_in_play(table, ship), _way(navigate), _way(later))

    def measure(self, table: GameTable, a: str, b: str) -> Measurement:
        return measure(table, table.get(a, Piece), table.get(b, Piece))

    def sample(self, table: GameTable, order: Any, samples: TableSamples) -> tuple[TableSamples, Verdicts]:
        return sample(table, order, samples)

    def disc_growth(self, table: GameTable, samples: TableSamples) -> Floats:
        return dial_growth(table, samples)

    def helm(self, table: GameTable, piece: str) -> Helm | None:
        return helm(table, table.pieces[piece])

    def arcs(self, table: GameTable, piece: str) -> Sequence[Mark]:
        return arcs(table, table.pieces[piece])

    def catalogue(self) -> Sequence[Listing]:
        return catalogue()


GAME = StarWars()
