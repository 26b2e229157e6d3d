"""`legal_orders` tries only part of each order, so here it is set against ruling on every one in full."""

from collections import defaultdict
from functools import cached_property
from random import Random

import pytest

from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.star_wars.model.pieces import Craft, GameTable, Marker, Obstacle, Ship, Squadron
from searoom.rulesets.star_wars.model.state import WAYS, Activation, Player
from searoom.scenarios.file.loader import from_data
from tests.play.test_random_games import random_battle


def accepted(game, table, order):
    try:
        game.apply(table, game.parse_order(order))
    except IllegalOrder:
        return False
    return True


def plain_orders(game, table, ship):
    """A ship's reveals, commands and attacks, made without asking whether they are due."""
    yield {"ship": ship.id, "reveal": True}
    yield from ({"ship": ship.id, command: way} for command in ("repair", "squadron") for way in WAYS)
    for other in table.all(Craft):
        for shot in game.shooting(table).shots(ship, other) if other.side != ship.side else ():
            if shot.order:
                yield shot.order
                yield {**shot.order, "concentrate": "dial"}


@pytest.mark.parametrize("seed", range(4))
def test_an_order_is_listed_if_and_only_if_the_rules_accept_it(seed):
    chance = Random(seed)
    scenario = from_data(random_battle(chance))
    game, table, attacks = scenario.game, scenario.start, 0
    for step in range(60):
        legal, kinds = game.legal_orders(table), defaultdict(list)
        if not legal:
            break
        for order in legal:
            kinds[frozenset(order)].append(order)
        assert all(accepted(game, table, chance.choice(orders)) for orders in kinds.values())
        if table.phase == "ship" and (table.active or step % 3 == 0):
            ship = table.pieces[table.active] if table.active else chance.choice(table.all(Ship))
            assert game.legal_orders(table, ship.id) == [order for order in legal if order.get("ship") == ship.id]
            for order in plain_orders(game, table, ship):
                assert (order in legal) == accepted(game, table, order), order
                attacks += "attack" in order
        table = game.apply(table, game.parse_order(chance.choice(chance.choice(list(kinds.values())))))[0]
    assert attacks


@pytest.mark.parametrize("kind", [GameTable, Activation, Player, Ship, Squadron, Obstacle, Marker])
def test_a_quick_copy_can_keep_nothing_stale(kind):
    """The referee copies these with their cached properties, unless a card changes."""
    cached = {name for name in dir(kind) if isinstance(getattr(kind, name), cached_property)}
    assert cached == ({"base", "token"} if kind is Ship else set())
    assert not hasattr(kind, "__post_init__")
