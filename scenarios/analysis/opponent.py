"""The practice opponent: Searoom plays one side of a whole game."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass, replace
from functools import cache, partial
from itertools import chain

from searoom.rulesets.core import names
from searoom.rulesets.core.errors import IllegalOrder, ScenarioError
from searoom.rulesets.core.movement import NOW, MoveOptions
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.table import Piece, enemies
from searoom.rulesets.core.tactics import Decision
from searoom.scenarios.analysis.goals import read_goals
from searoom.scenarios.analysis.search import Effort, Search
from searoom.scenarios.scenario import Scenario

#: The weight of the enemy's best reply against the mean of its replies. An opponent that fears only the best runs away.
CAUTION = 0.5


@dataclass(frozen=True)
class Opponent:
    """Plays one side, by the planner's search. It never looks at the other side's dials, or at dice still to come."""

    side: str
    #: About the longest that it thinks about one move.
    seconds: float = 1.0
    _: KW_ONLY
    #: Whether it plans as if the other ships stood still, which makes it weaker.
    still: bool = False

    def __post_init__(self) -> None:
        if not (isinstance(self.seconds, int | float) and 0 < self.seconds <= 3600):
            raise ScenarioError(f"the opponent cannot think for {self.seconds!r} seconds.", "Give up to 3600, above 0.")

    def decision(self, scenario: Scenario) -> Decision | None:
        """Say what it has to decide, if anything."""
        if not isinstance(scenario, Scenario):
            raise TypeError(f"an Opponent takes a Scenario, not a {type(scenario).__name__}.")
        table = scenario.table
        sides = dict.fromkeys(piece.side for piece in table.pieces.values() if piece.side)
        side = names.exactly(self.side, sides, "side")
        if not table.whole_game:
            raise ScenarioError("the practice opponent needs a game that keeps turns.", 'Add play = "game" at the top.')
        return scenario.game.decision(table, side)

    def order(self, scenario: Scenario, progress: Callable[[float], None] | None = None) -> OrderData | None:
        """Choose its next order, or give None if it has nothing to decide now."""
        if not (decision := self.decision(scenario)):
            return None
        moves = self._moves(scenario, decision, progress or (lambda _: None)) if decision.ship else ()
        return _first_legal(scenario, chain(decision.orders, moves))

    def play(self, scenario: Scenario) -> Scenario:
        """Give the scenario with its orders added, until it has nothing more to decide."""
        while order := self.order(scenario):
            scenario = scenario.then(order)
        return scenario

    def _moves(self, scenario: Scenario, decision: Decision, progress: Callable[[float], None]) -> Iterator[OrderData]:
        """Give a ship's moves, best first."""
        deadline, game, table = time.thread_time() + self.seconds, scenario.game, scenario.table
        movement = game.ship_movement(table, decision.ship)
        ship = movement.piece
        foes: list[Piece] = [other for other in movement.ships if enemies(ship, other)]
        nearest = sorted(foes, key=lambda foe: abs(foe.pose.at - ship.pose.at))[:1]
        wanted = [goal for goal in decision.goals if not (self.still and goal == "no-ram")]
        goals = read_goals([*wanted, *(f"reach {foe.id}" for foe in nearest)], movement, self.still)
        if decision.toward is not None:
            aimed = partial(replace, point=decision.toward, ahead=decision.ahead)
            goals = [aimed(goal) if goal.name == "reach" else goal for goal in goals]
        moves_in = cache(
            lambda state: movement.candidates(MoveOptions(decision.command if state == NOW else None, state))
        )
        effort = Effort(
            1, self.seconds, deadline, CAUTION, nudged=False, weights=decision.weights, targets=decision.targets
        )
        search = Search(
            movement, moves_in, goals, None if self.still else game.enemy_turn(table, ship), effort, progress
        )
        orders = moves_in(NOW).planned_orders()
        lasting = chain.from_iterable(search.lasting_moves(more) for more in range(decision.more_moves, -1, -1))
        # The ship must move even if every move leaves the table.
        yield from ({**orders[move], **decision.keys} for move in chain(lasting, range(len(orders))))


def _first_legal(scenario: Scenario, orders: Iterable[OrderData]) -> OrderData | None:
    for order in orders:
        try:
            scenario.game.apply(scenario.table, scenario.game.parse_order(order))
        except IllegalOrder:
            continue
        return order
    return None
