"""The sentence that a player reads out agrees with the ruling, whatever cards act."""

import pytest

from tests.play.board import FIRE, REPAIR, Board, duel, rock, ship


@pytest.mark.parametrize(
    ("ours", "theirs", "cards"),
    [
        ([], [], "Each takes a facedown card."),
        ([], ["Hardened Bulkheads"], "Only us takes a facedown card."),
        (["Garel's Honor"], [], "us takes a facedown card and them takes a faceup card."),
    ],
)
def test_an_overlap_names_the_cards_that_are_dealt(ours, theirs, cards):
    us = ship("us", "Hammerhead Torpedo", "rebel", (600, 200), upgrades=ours)
    board = Board([us, ship("them", "ISD II", "empire", (600, 340), 180, upgrades=theirs)])
    assert board.straight("us").text.endswith(f"stops at speed 0. {cards}")


def test_an_attack_names_the_dice_that_a_card_gives_and_is_offered():
    board = duel(gap=250, battery={"front": [0, 3, 0]}, upgrades=["Disposable Capacitors"])
    board.do("us", use="Disposable Capacitors")
    assert "them" in [order.get("attack") for order in board.game.legal_orders(board.table)]
    assert board.do("us", attack="them").explanation.text.endswith("with 3 blue.")


def test_an_attack_that_ignores_obstruction_does_not_speak_of_it():
    us = ship("us", "CR90 A", "rebel", (600, 200), upgrades=["Jaina's Light"])
    board = Board([us, ship("them", "ISD II", "empire", (600, 420), 180)], obstacles=[rock("r", "debris", (600, 290))])
    attack = board.do("us", attack="them", from_="front", to="front")
    assert "obstructed" not in attack.text and not attack.fact.obstructed


def test_concentrate_fire_may_be_resolved_for_no_effect():
    dice = ["red hit", "red crit", "black hit", "black hit"]
    attack = duel(FIRE).do("us", attack="them", from_="front", to="front", concentrate="dial", add=[], roll=dice)
    assert list(attack.fact.dice) == dice


def test_a_preview_says_when_the_ship_cannot_pay_for_it():
    board = duel(REPAIR)
    assert "cannot pay" in board.game.preview(board.table, "us", "dial").to_dict()["notes"][-1]
