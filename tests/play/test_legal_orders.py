"""`legal_orders` tries only part of each order, so here it is set against ruling on every one in full."""

from collections import defaultdict
from dataclasses import replace
from random import Random

import pytest

from searoom.rulesets.core.copying import with_fields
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


@pytest.mark.parametrize("seed", range(3))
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


def test_a_quick_copy_keeps_nothing_stale():
    ship = from_data(random_battle(Random(0))).start.all(Ship)[0]
    assert ship.readout.hull[0] == ship.card.hull - ship.damage
    assert with_fields(ship, damage=1) == replace(ship, damage=1)
    assert with_fields(ship, damage=3).readout.hull[0] == ship.card.hull - 3
    assert ship.damage != 3


@pytest.mark.parametrize("kind", [GameTable, Activation, Player, Ship, Squadron, Obstacle, Marker])
def test_what_the_referee_copies_needs_no_building(kind):
    assert not hasattr(kind, "__post_init__")
