"""Ignition. The Onager's bow is at y = 214.5, and the ruler's bands end at about 123, 186 and 305 mm."""

import numpy as np
import pytest

import searoom
from searoom.geometry.pose import Pose, Poses
from searoom.rulesets.star_wars.shooting.expected_damage import ExpectedDamage
from tests.play.board import FIRE, NAV, Board, ship

CANNONS, BEAM = "Orbital Bombardment Particle Cannons", "Superheavy Composite Beam Turbolasers"
SPECIAL = {"attack": "them", "from": "special", "to": "front"}


def bombardment(y=620, play="orders", **onager):
    """The special battery is 3 red, 2 blue and 2 black. The target's cardboard starts about 64.5 mm short of `y`."""
    us = ship("us", "Onager-class Star Destroyer", "blue", (900, 150), dials=[NAV] * 3, **onager)
    them = ship("them", "MC80 Command", "red", (900, y), 180, dials=[NAV] * 3, defense_tokens=["evade", "salvo"])
    return Board([us, them], play=play, first="blue")


@pytest.mark.parametrize(("token", "dice"), [(500, 7), (410, 5), (320, 3)])
def test_the_dice_go_by_the_range_from_the_token(token, dice):
    board = bombardment(targeting_token=[900, token])
    (shot,) = [
        s for s in board.game.measure(board.table, "us", "them").shots if (s.source, s.target) == ("special", "front")
    ]
    event = board.do("us", attack="them")
    assert (len(event.fact.rolled), sum(shot.dice.values()), event.fact.range) == (dice, dice, "extreme")
    assert board["us"].targeting_token is None


def test_there_is_no_attack_beyond_long_range_of_the_token_or_without_one():
    bombardment(targeting_token=[900, 230]).refuses("no dice", "us", **SPECIAL)
    bombardment().refuses("no targeting token", "us", **SPECIAL)
    assert len(bombardment().do("us", **SPECIAL, allow="an older file").fact.rolled) == 3


def test_an_evade_goes_by_the_range_from_the_ship_and_no_salvo_answers():
    board = bombardment(targeting_token=[900, 500])
    assert board.do("us", **SPECIAL, roll=["hit"] * 7, defend=["evade", "salvo"]).fact.damage == 5
    assert len(board.events) == 1


@pytest.mark.parametrize(
    ("upgrades", "legal"), [([], [320]), ([BEAM], [320, 370]), ([CANNONS], [320, 500])], ids=["none", "beam", "cannons"]
)
def test_all_of_the_token_must_be_in_one_of_the_ships_bands(upgrades, legal):
    for y in (320, 337, 370, 400, 500, 515):
        if y in legal:
            assert bombardment(upgrades=upgrades).do("us", ignition=[900, y]).kind == "ignition"
        else:
            bombardment(upgrades=upgrades).refuses("must be within .* range", "us", ignition=[900, y])


def test_all_of_the_token_must_be_in_the_special_arc():
    # The arc's line leaves (900, 147.9) at 19.9 degrees, so at y = 300 a token 19 mm across fits up to x = 945.
    bombardment().do("us", ignition=[944, 300])
    bombardment().refuses("special arc", "us", ignition=[947, 300])
    bombardment().refuses("no special arc", "them", ignition=[900, 500])


def test_in_a_whole_game_the_token_follows_the_move_and_the_attack_must_be_made():
    board = bombardment(750, "game", upgrades=CANNONS)
    board.refuses("end of its activation", "us", ignition=[900, 500])
    board.straight("us")
    board.do(**[order for order in board.game.legal_orders(board.table) if "ignition" in order][-1])
    assert board.table.turn == "red" and board.game.table_marks(board.table)
    board.finish_round()
    board.refuses("must first make an ignition attack", "us", move="0")
    assert {order["from"] for order in board.game.legal_orders(board.table) if "attack" in order} == {"special"}
    assert len(board.do("us", attack="them").fact.rolled) == 7
    board.straight("us")


def test_a_token_with_no_target_is_removed_when_the_ship_moves():
    board = bombardment(800, "game", targeting_token=[900, 300])
    board.straight("us")
    assert board["us"].targeting_token is None


def test_cataclysm_places_the_token_at_the_start_of_the_ship_phase():
    bombardment(play="game", upgrades="Cataclysm").refuses("no concentrate fire token", "us", ignition=[900, 320])
    board = bombardment(play="game", upgrades="Cataclysm", tokens=[FIRE])
    board.do("us", ignition=[900, 320])
    assert (board["us"].tokens, board["us"].activated, board.table.turn) == ((), False, "blue")


def test_the_damage_that_a_ship_would_take_goes_by_the_token():
    damage = ExpectedDamage(bombardment(targeting_token=[900, 500]).table)
    taken = damage.at(1, Poses.of([Pose(900 + 1j * y, 180) for y in (620, 720, 800)]), taken=True)
    # All seven dice, the red and blue ones, and the red ones.
    assert np.allclose(damage.best_total(taken, 3), [5.75, 3.75, 2.25])


def test_a_token_on_the_edge_of_a_band_is_a_close_call():
    def attack(y):
        board = bombardment(targeting_token=[900, y])
        return board.game.rule(board.table, board.game.parse_order({"ship": "us", **SPECIAL}))[1][0]

    # From y = 423 the cardboard is 123.2 mm away, at the very end of close range.
    assert attack(423).close_call and not attack(480).close_call


def test_a_preview_and_a_plan_say_that_the_token_is_yet_to_be_placed():
    ships = [ship("onager", "Onager-class Star Destroyer", "a", (900, 150)), ship("foe", "CR90 A", "b", (900, 620))]
    table = searoom.from_dict({"game": "star-wars-armada", "ships": ships})
    for name in ("onager", "foe"):
        for found in (searoom.preview(table, name, shots=True), searoom.plan(table, name)):
            assert "onager's targeting token is yet to be placed" in " ".join(found.to_dict()["notes"])
