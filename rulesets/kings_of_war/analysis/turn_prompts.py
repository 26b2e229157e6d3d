"""Which ship the wind reaches next, and the orders other than moves, in the rule book's words."""

from collections.abc import Iterator, Sequence

from searoom.rulesets.core.names import listed
from searoom.rulesets.core.table import Piece
from searoom.rulesets.core.turn_prompts import OrderOffer, TurnPrompt, Turns
from searoom.rulesets.kings_of_war.analysis.legal_orders import open_shots
from searoom.rulesets.kings_of_war.model.cards import POSITION_NAMES
from searoom.rulesets.kings_of_war.model.pieces import SPEEDS, GameTable, Ship
from searoom.rulesets.kings_of_war.play import turns


class GameTurns(Turns[GameTable]):
    """The turn, in which ships activate as the wind reaches them."""

    def prompt(self) -> TurnPrompt | None:
        table = self.table
        if not table.whole_game:
            return None
        if table.over:
            return TurnPrompt("The game is over")
        if not (ships := turns.next_to_activate(table)):
            return TurnPrompt("Every ship has activated")
        ids = tuple(ship.id for ship in ships)
        return TurnPrompt(f"The wind reaches {listed(ids)} next", ships[0].side, ids)

    def offers(self, piece: Piece | None) -> Sequence[OrderOffer]:
        if piece is None:
            return [] if self.table.over else [*self._shots(), *self._turn_ends()]
        if not isinstance(piece, Ship):
            return ()
        states = {"speed": SPEEDS[piece.speed], "crippled": piece.crippled, "grounded": piece.grounded}
        order, form = {"ship": piece.id, "record": {}}, {"record": {"damage": 0, "fires": 0, **states, "lost": False}}
        return [OrderOffer("By hand", "Record damage, fires or repairs", order, form=form, rare=not piece.fires)]

    def _shots(self) -> Iterator[OrderOffer]:
        for order in open_shots(self.table) if self.table.whole_game else ():
            (shot,) = order["fire"]
            label = f"{order['ship']}: {POSITION_NAMES[shot['position']]} at {shot['target']}"
            yield OrderOffer("Reactions" if order.get("reaction") else "Shots", label, order)

    def _turn_ends(self) -> Iterator[OrderOffer]:
        table = self.table
        if not table.whole_game:
            yield OrderOffer("Turn", "End the turn", {"end_turn": True}, rare=True)
        elif not table.waiting:
            for wind in turns.next_winds(table):
                label = f"The wind stays {wind}" if wind == table.wind else f"It shifts to {wind}"
                yield OrderOffer("End the turn", label, {"end_turn": True, "wind": wind})
