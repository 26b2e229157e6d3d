"""The Rules Reference's answers on single cards and keywords, where the tests of the cards' texts do not cover them."""

import pytest

import searoom
from searoom.scenarios.file.loader import from_data
from tests.play.board import FIRE, NAV, SQUAD, duel, rock, ship, skirmish
from tests.play.test_squadron_cards import assert_speed, ours, squadron_phase, theirs


def test_ackbar_adds_to_both_attacks_from_one_zone_with_gunnery_team():
    second = ship("second", "Victory I", "red", (680, 360), dials=[NAV] * 3)
    board = duel(FIRE, upgrades=["Admiral Ackbar", "Gunnery Team"], heading=90, gap=60, friends=[second])
    board.do("us", attack="them", from_="left", use="Ackbar", concentrate="dial")
    assert len(board.do("us", attack="second", from_="left").fact.dice) == 4 + 2


def test_ozzel_changes_the_speed_of_a_ship_whose_nav_team_takes_the_yaw():
    board = skirmish(upgrades=["Admiral Ozzel (commander)", "Nav Team"], gap=400)
    board.refuses("cannot click", "us", move="R2 R2", navigate="token", tool="right")
    board.do("us", move="R2 R1", navigate="token", tool="right")


@pytest.mark.parametrize("card", ["Entrapment Formation!", "All Fighters, Follow Me!"])
def test_a_fleet_command_outlasts_its_ship(card):
    giver = ship("giver", "CR90 A", "blue", (200, 200), upgrades=[card])
    board = skirmish(friends=[giver], gap=400, squadrons=[ours("X-wing")])
    board.do("giver", use=card)
    board.do("giver", manual="destroyed", damage=4)
    if card.startswith("Entrapment"):
        board.do("us", move="0 0")
    else:
        board.do("us", squadron="dial")
        assert_speed(board, 4)


def test_becks_token_combines_with_a_dial():
    assert duel(SQUAD, upgrades=["Commander Beck"]).do("us", squadron="both", use="Beck").fact.squadrons == 3


def test_demolisher_meets_a_mine_before_its_attack_and_has_none_after_engine_techs():
    mine = {"obstacles": [{"id": "mine", "type": "proximity mine", "at": [660, 280]}]}
    board = duel(
        upgrades=["Demolisher"], damage=4, top=mine, friends=[ship("b", "CR90 A", "blue", (200, 200), dials=[NAV])]
    )
    board.do("us", move="0", roll=["blue hit", "blue hit"])
    board.refuses("destroyed", "us", attack="them")
    board = duel(upgrades=["Demolisher", "Engine Techs"], gap=200)
    board.do("us", move="0", navigate="dial")
    board.do("us", move="0")
    board.refuses("activation ended|too late", "us", attack="them")


def test_g8_takes_1_from_the_dial_even_when_that_goes_to_the_top_speed():
    board = skirmish(upgrades=["G-8"], gap=300)
    board.do("us", use="G-8", target="them")
    board.refuses("slowed", "them", move="0 0", navigate="token")
    board.do("them", move="0", navigate="token")
    assert board["them"].speed == 2


def test_the_grand_inquisitor_does_not_answer_g8():
    board = duel(upgrades=["G-8", "The Grand Inquisitor"], gap=250, top={"first": "red"})
    board.do("us", use="G-8", target="them")
    board.do("them", move="")
    board.refuses("straight after", "us", use="Inquisitor", speed=2)


def test_a_grav_well_needs_its_projector_in_play():
    late = {"id": "late", "type": "CR90 A", "side": "blue", "aside": True}
    board = skirmish(upgrades=["G7-X"], friends=[late, ship("b", "CR90 A", "blue", (400, 100))], gap=400)
    board.do("us", use="G7-X", at=[800, 100])
    board.do("us", manual="destroyed", damage=5)
    board.do("late", deploy=[900, 100], speed=2)
    assert board["late"].speed == 2


@pytest.mark.parametrize("card", ["Impetuous", "Ordnance Pods"])
def test_gunnery_team_keeps_an_extra_attack_off_a_squadron_that_the_zone_has_attacked(card):
    board = duel(upgrades=[card, "Gunnery Team"], squadrons=[theirs("YT-1300", 600, 300)])
    board.do("us", attack="foe", from_="front")
    board.refuses("twice", "us", attack="foe", from_="front", use=card)


def test_insidious_attacks_at_medium_range_with_only_black_dice():
    board = skirmish(upgrades=["Insidious"], heading=90, gap=150, foe={"heading": 0})
    assert len(board.do("us", attack="them", from_="left", to="rear").fact.rolled) == 4


def test_instigator_ignores_intel_and_may_be_attacked_past_valen_rudor():
    near = [theirs("X-wing", 700), theirs("HWK-290", 800, 130, "intel"), ours("Valen Rudor", 700, 300)]
    board = skirmish(upgrades=["Instigator"], gap=400, squadrons=near)
    board.refuses("cannot move", "foe", to=[720, 200])
    board.refuses("another squadron", "foe", attack="a")
    board.do("foe", attack="us")


def test_ig_88b_stops_while_an_escort_engages_him():
    board = squadron_phase(ours("IG-88B", 800), theirs("YT-1300", 900), theirs("Y-wing", 700, id="b"))
    board.do("a", attack="foe", use="IG-88B")
    board.refuses("Escort", "a", attack="b", use="IG-88B")


def test_rhymer_himself_attacks_at_close_range():
    skirmish(squadrons=[theirs("Major Rhymer", 755)]).do("foe", attack="us")


def test_a_card_that_changes_speed_does_not_change_a_move_by_a_card():
    board = duel(SQUAD, [ours("Kickback"), theirs("YT-1300")], upgrades=["Vector"], gap=400)
    board.do("us", squadron="dial")
    board.do("a", attack="foe")
    assert_speed(board, 1, use="Kickback")


def test_strategic_moves_a_token_under_a_ship():
    board = squadron_phase(
        ours("VCX-100"), top={"obstacles": [{"id": "token", "type": "objective token", "at": [760, 200]}]}
    )
    board.do("a", to=[700, 200])
    board.do("a", use="Strategic", place={"token": [610, 200]})
    assert board["token"].pose.at == 610 + 200j


def test_rogue_may_attack_before_it_moves():
    board = squadron_phase(ours("YT-2400"), theirs("TIE Bomber"))
    board.do("a", attack="foe")
    board.do("a", to=[700, 300])


def test_an_obstacle_that_grav_shift_moves_may_be_turned_only_within_its_distance():
    long = {
        "id": "long",
        "type": "debris",
        "at": [1000, 450],
        "outline": [[-100, -10], [100, -10], [100, 10], [-100, 10]],
    }
    board = duel(
        upgrades=["Grav Shift Reroute"], top={"obstacles": [long, rock("token", "grav shift token", (1000, 600))]}
    )
    board.refuses("too far", "us", use="Grav Shift", place={"long": [1000, 490]}, heading=90)
    board.do("us", use="Grav Shift", place={"long": [1000, 480]}, heading=90)


def test_an_attack_saved_before_a_card_was_played_keeps_its_dice():
    ships = [
        ship("us", "Gladiator I", "blue", (600, 200), upgrades=["spinal armament"]),
        ship("them", "Victory II", "red", (600, 536), 180),
    ]
    orders = [
        {"ship": "us", "manual": "Spinal", "dice": {"red": 1}},
        {"ship": "us", "attack": "them", "roll": ["red hit"] * 3},
    ]
    scenario = from_data({"game": "star-wars-armada", "format": 1, "ships": ships, "orders": orders})
    assert scenario.steps[1].events[0].fact.rolled == ("red hit",) * 3
    assert searoom.measure(scenario, "us", "them").shots[0].dice == {"red": 3}
