"""How far squadrons can strike at a ship, and how hard.

Left to itself a squadron may move or attack. It does both only with the Rogue keyword, or when a ship commands it.
"""

import numpy as np

from searoom.geometry.collision.clearance import clearances
from searoom.geometry.plane import TOUCH, Floats
from searoom.geometry.pose import Poses
from searoom.rulesets.core.shooting import Strike
from searoom.rulesets.core.table import PieceSet, enemies
from searoom.rulesets.star_wars.analysis import activation_order
from searoom.rulesets.star_wars.model import card_rules, ruler
from searoom.rulesets.star_wars.model.card_rules import Aim, Permit, keyword
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship, Squadron
from searoom.rulesets.star_wars.play import engagement, squadron_command, squadrons
from searoom.rulesets.star_wars.shooting import armament
from searoom.rulesets.star_wars.shooting.expected_damage import mean_damage

#: The mean number of crits on a die of any colour. Only a Bomber counts them.
MEAN_CRITS = 0.25


def strike(table: GameTable, squadron: Squadron, moving: bool = True) -> Strike:
    """Give a squadron's attack on a ship, after a move if it is `moving` and free to."""
    pool = armament.pools(table, squadron, None, Aim("", "", "close"))[""]
    crits = 0 if keyword(table, squadron, "bomber") else MEAN_CRITS * sum(pool.dice.values())
    damage = max(mean_damage(pool) - crits, 0.0)
    band = "close" if card_rules.acting(Permit.ATTACKS_SHIPS_AT_CLOSE_RANGE, table, squadron) else "1"
    reach = squadron.outline.radius + ruler.reach(table, band)[1]
    if moving and engagement.is_free_to_move(table, squadron):
        return Strike(reach + squadrons.reach_of(table, squadron)[1], damage)
    return Strike(reach, damage if engagement.is_free_to_attack_ships(table, squadron) else 0.0)


def damage_taken(table: GameTable, ship: Ship, poses: Poses) -> Floats:
    """Total what enemy squadrons can do to a ship at each of N poses before it next activates, at one attack each.

    Each ship commands the squadrons that gain the most by it.
    """
    foes = [squadron for squadron in table.all(Squadron) if enemies(ship, squadron)]
    if not foes:
        return np.zeros(len(poses))
    gaps = clearances(ship.base, poses, PieceSet(foes).layout, np.inf)
    apart = gaps + np.array([[foe.outline.radius] for foe in foes])

    def attacks(moving: bool) -> Floats:
        reach, damage = np.array([strike(table, foe, moving) for foe in foes]).T[..., None]
        return np.asarray(np.where(apart <= reach + TOUCH, damage, 0.0))

    waiting = np.array([[activation_order.yet_to_act(table, foe)] for foe in foes])
    after_move, rogue = attacks(moving=True), np.array([[bool(keyword(table, foe, "rogue"))] for foe in foes])
    taken = np.where(waiting, np.where(rogue, after_move, attacks(moving=False)), 0.0)
    carriers = [other for other in table.all(Ship) if enemies(ship, other) and "squadron" not in other.raid]
    commands = [(carrier, waiting) for carrier in carriers if activation_order.yet_to_act(table, carrier)]
    early = sorted(carriers, key=_squadrons_commanded, reverse=True)[: activation_order.early_enemies(table, ship)]
    commands += [(carrier, np.ones_like(waiting)) for carrier in early]
    for carrier, ready in commands:
        routes = [foe.side == carrier.side and squadron_command.route(table, carrier, foe) is not None for foe in foes]
        gains = np.where(ready & np.array(routes)[:, None], after_move - taken, 0.0)
        ranks = (-gains).argsort(axis=0, kind="stable").argsort(axis=0)
        taken += np.where(ranks < _squadrons_commanded(carrier), gains, 0.0)
    return np.asarray(taken.sum(axis=0))


def _squadrons_commanded(ship: Ship) -> int:
    return ship.card.squadron + ("squadron" in ship.tokens)
