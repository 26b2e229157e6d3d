"""What the enemy's models can do between a model's move and its next Activation."""

from collections.abc import Sequence

from searoom.rulesets.core.movement import MoveOptions, Spacing
from searoom.rulesets.core.replies import EnemyTurn, Replies
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.dystopian_wars.analysis.movement import ShipMovement
from searoom.rulesets.dystopian_wars.analysis.moves import ShipMoves
from searoom.rulesets.dystopian_wars.model.pieces import ROUNDS, GameTable, Ship, is_enemy
from searoom.rulesets.dystopian_wars.movement.fan import GRIDS


def enemy_turn(table: GameTable, ship: Ship) -> EnemyTurn:
    """Say who replies to a model. Either side may start the next round, so an enemy that has activated still can."""
    last_round = table.whole_game and table.round >= ROUNDS
    foes = [other for other in table.all(Ship) if is_enemy(ship, other) and not other.profile.platform]
    replies = [ShipReplies(table, ship, foe) for foe in foes if not (last_round and foe.activated)]
    notes = [f"Replies were tried {GRIDS[Spacing.COARSE].text(table)}."] if replies else []
    return EnemyTurn(replies, notes=notes)


class ShipReplies(Replies):
    """An enemy model sails, and Rams if it can. Gunnery is left to the players."""

    def __init__(self, table: GameTable, ship: Ship, enemy: Ship) -> None:
        movement = ShipMovement(table, enemy)
        fan = movement.candidates(MoveOptions(state=0, spacing=Spacing.COARSE)).fan
        super().__init__(ship, enemy, ShipMoves(movement, fan, {"ram": True}))

    def orders(self, index: int, rams: bool) -> Sequence[OrderData]:
        move = {key: value for key, value in self.moves.order(index).items() if key != "ram"}
        return [move | {"ram": self.ship.id} if rams else move]
