"""What the enemy can do about a move, in a player's words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from searoom.geometry.plane import Floats, Indices
from searoom.geometry.pose import Pose, Poses
from searoom.rulesets.core.movement import MoveResults
from searoom.rulesets.core.names import listed
from searoom.rulesets.core.replies import Replies
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.units import Unit
from searoom.scenarios.analysis.best_replies import BestReply

#: What an enemy's courses may do, by the key that has its share.
_DEEDS = {"ram": "ram me", "double-arc": "double-arc me", "escape": "escape my front arc"}


@dataclass(frozen=True)
class Reply:
    """One enemy ship's best reply to a move."""

    ship: str
    orders: Sequence[OrderData]
    end: Pose
    #: The expected damage that it does.
    damage: float
    rams: bool
    #: The share of its courses that do each of "ram", "double-arc" and "escape". Only the best moves have the last two.
    shares: dict[str, float]

    @property
    def text(self) -> str:
        moves = ", then ".join(str(order.get("move") or "to stay") for order in self.orders)
        harm = [*([f"{self.damage:.1f} damage"] if self.damage else []), *(["a ram"] if self.rams else [])]
        best = f"{self.ship}'s best reply is {moves}" + (f", for {listed(harm)}." if harm else ".")
        deeds = [f"{_percentage(share)} {_DEEDS[key]}" for key, share in self.shares.items() if share]
        return f"{best} Of its courses, {listed(deeds)}." if deeds else best

    def to_dict(self, unit: Unit) -> dict[str, Any]:
        harm = {"damage": round(self.damage, 6), "rams": self.rams, "shares": self.shares}
        return {"ship": self.ship, "orders": list(self.orders), **unit.export(self.end), **harm, "text": self.text}


def _percentage(share: float) -> str:
    """Round a share, but never to none or to all.

    >>> _percentage(0.001), _percentage(0.999), _percentage(1)
    ('1%', '99%', 'all')
    """
    return "all" if share == 1 else f"{min(max(round(100 * share), 1), 99)}%"


def replies_to(replies: Replies, best: BestReply, moves: Indices) -> dict[int, Reply]:
    """Describe one enemy's best reply to each of some moves, by move, where that enemy makes any difference."""
    matters = (best.worst.taken > 0) | (best.mean.rams > 0) | best.mean.given.any(axis=0)
    columns = np.flatnonzero(matters & (best.reply >= 0))
    found = {}
    for column, end in zip(columns.tolist(), Poses(best.at, best.turn)[columns], strict=True):
        rams, shares = bool(best.worst.rams[column]), {"ram": round(float(best.mean.rams[column]), 6)}
        orders = replies.orders(int(best.reply[column]), rams)
        found[int(moves[column])] = Reply(replies.enemy.id, orders, end, float(best.worst.taken[column]), rams, shares)
    return found


def arc_shares(replies: Replies, made: MoveResults, moves: Indices) -> list[dict[str, float]]:
    """Give, for each of some moves, the shares of one enemy's courses that double-arc the ship or escape its front."""
    results = replies.resolve(made, moves, in_full=True)
    results = results.if_early or results
    if results.double_arced is None:
        return [{} for _ in moves]
    weights = results.possible / np.maximum(results.possible.sum(axis=0), 1)
    double_arc: Floats = (results.double_arced * weights).sum(axis=0).round(6)
    escape: Floats = ((results.given[0] == 0) * weights).sum(axis=0).round(6)
    return [{"double-arc": a, "escape": b} for a, b in zip(double_arc.tolist(), escape.tolist(), strict=True)]
