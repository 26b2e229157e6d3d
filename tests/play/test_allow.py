"""With `allow`, an order stands although a rule of play forbids it. Its geometry is still ruled on."""

from random import Random

import pytest

from searoom.rulesets.core.errors import IllegalOrder, ScenarioError
from tests.play.board import FIRE, NAV, duel, skirmish, squadron

SHOT = {"attack": "them", "from": "front", "to": "front", "roll": ["blank"] * 4}
FLIGHT = [squadron("x", "X-wing", "blue", (200, 600)), squadron("t", "TIE Fighter", "red", (250, 600))]


def refusal(board, *arguments, **order):
    with pytest.raises(IllegalOrder) as refused:
        board.do(*arguments, **order)
    return refused.value


def test_a_refusal_says_how_to_override_it_and_the_event_gives_the_reason_and_the_rule():
    board = duel()
    board.do("us", **SHOT)
    error = refusal(board, "us", **SHOT)
    assert error.allowable and 'allow = "why"' in str(error)
    effects = board.do("us", **SHOT, allow="house rule").explanation.effects
    assert effects[:2] == ("Allowed by the players: house rule.", f"By the rules, {error.message}")


@pytest.mark.parametrize(
    ("piece", "order"),
    [
        ("them", {"move": "0"}),
        ("us", {"move": "R2 R2 R2", "tool": "right"}),
        ("us", {"move": "R1", "tool": "left"}),
        ("us", {"repair": "token"}),
        ("us", {"reveal": "repair"}),
        ("us", {"dials": [FIRE]}),
        ("us", {**SHOT, "concentrate": "token"}),
        ("us", {**SHOT, "defend": ["redirect", "redirect"]}),
        ("us", {"deploy": [300, 300]}),
        ("x", {"to": [1200, 600]}),
        (None, {"pass": "blue"}),
        (None, {"next": "round"}),
    ],
)
def test_each_kind_of_rule_of_play_can_be_set_aside(piece, order):
    board = duel(NAV, FLIGHT, gap=100 if "attack" in order else 400)
    assert refusal(board, piece, **order).allowable
    board.do(piece, **order, allow="agreed")
    assert any("Allowed by the players: agreed." in event.explanation.effects for event in board.events)
    assert board.game.legal_orders(board.table)


def test_an_allowed_move_still_overlaps_and_leaves_the_dial_alone():
    board = duel()
    board.do("us", move="0 0", allow="a card")
    assert [event.kind for event in board.events][1:3] == ["moved", "overlap"]
    assert (board["us"].speed, board["us"].damage) == (1, 1)


def test_what_cannot_be_carried_out_is_still_refused():
    for piece, order in (
        ("us", {**SHOT, "from": "rear"}),
        ("us", {"move": "0 0 0 0 0"}),
        ("x", {"to": [255, 600]}),
    ):
        assert not refusal(skirmish(NAV, FLIGHT), piece, **order, allow="agreed").allowable


def test_an_attack_that_is_allowed_after_the_move_does_not_take_a_turn():
    board = duel(gap=150)
    board.do("us", move="0")
    board.do("us", **SHOT, allow="a card")
    assert (board.table.turn, board.table.active, len(board["us"].dials)) == ("red", "", 1)


def test_an_exhausted_card_can_be_allowed():
    board = skirmish(upgrades="Phylon Q7 Tractor Beams", type="Victory I", foe={"speed": 2})
    board.do("us", use="Phylon", target="them")
    assert refusal(board, "us", use="Phylon", target="them").allowable
    board.do("us", use="Phylon", target="them", allow="readied by a card")
    assert board["us"].exhausted == ("Phylon Q7 Tractor Beams",)


@pytest.mark.parametrize("reason", [True, "", " "])
def test_allow_needs_a_reason(reason):
    with pytest.raises(ScenarioError, match="needs a reason"):
        duel().do("us", move="0", allow=reason)


@pytest.mark.parametrize("seed", range(8))
def test_a_game_goes_on_after_any_orders_that_were_allowed(seed):
    """Orders that were legal at one time are given at another."""
    chance, board, met = Random(seed), duel(NAV, FLIGHT, gap=250), []
    game, table = board.game, board.table
    for _ in range(30):
        if table.phase == "over":
            break
        legal = game.legal_orders(table)
        assert legal
        met += chance.sample(legal, min(len(legal), 3))
        try:
            table, events = game.apply(table, game.parse_order({**chance.choice(met), "allow": "agreed"}))
            assert all(event.text for event in events)
        except IllegalOrder as error:
            assert not error.allowable
        if table.phase != "over":
            table = game.apply(table, game.parse_order(chance.choice(game.legal_orders(table))))[0]
