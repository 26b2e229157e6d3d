"""What a maneuver is sure to do to the table, whatever dice are rolled and cards are drawn."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from searoom.rulesets.core.results import OrderData
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship
from searoom.rulesets.star_wars.play import forms, obstacles, orders
from searoom.rulesets.star_wars.play.referee import CutShort


class Losses(NamedTuple):
    """What a maneuver takes out of play."""

    #: The ids of the ships that are destroyed, which may include the one that moves.
    ships: tuple[str, ...] = ()
    #: The upgrades that the moving ship discards.
    upgrades: tuple[str, ...] = ()

    @classmethod
    def between(cls, before: GameTable, after: GameTable, ship: Ship) -> Losses:
        destroyed = tuple(other.id for other in before.all(Ship) if after.pieces[other.id].destroyed)
        return cls(destroyed, tuple(card for card in ship.upgrades if card not in after.get(ship.id, Ship).upgrades))

    def taken_from(self, table: GameTable, ship: Ship) -> GameTable:
        """Give the table without them, but with the ship that moves still where it was."""
        if not any(self):
            return table
        others = (replace(table.pieces[name], destroyed=True) for name in self.ships if name != ship.id)
        kept = tuple(card for card in ship.upgrades if card not in self.upgrades)
        return table.with_pieces(replace(ship, upgrades=kept), *others)


def after_maneuver(table: GameTable, order: OrderData) -> GameTable:
    """Rule on a maneuver, in or out of turn, with mines that miss and faceup cards that only count as damage.

    So nothing comes from the seed, and a preview gives away no dice or cards.
    """
    misses = ["accuracy"] * 2 * len(obstacles.mines(table))
    move = forms.read_order({**order, "roll": misses, "allow": "It is only a preview"})
    referee = orders.referee_for(replace(table, whole_game=False, draws_cards=False), move)
    with suppress(CutShort):
        orders.RULINGS[forms.MoveOrder](referee, move)
    return referee.table
