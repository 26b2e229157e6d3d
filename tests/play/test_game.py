"""Rounds, scoring, cards, the manual order, and play with no turn order."""

from pathlib import Path

import pytest

import searoom
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.star_wars.cards import UPGRADES
from searoom.scenarios.bundled import example
from tests.play.board import FIRE, NAV, REPAIR, SQUAD, Board, duel, ship, skirmish, squadron

SHOT = {"attack": "them", "from": "front", "to": "front"}
WING = ship("wing", "Gladiator I", "blue", (800, 200), speed=2, dials=[REPAIR, NAV])
LATE = {"id": "late", "type": "CR90 A", "side": "blue", "aside": True}


def last_round(**more):
    return duel(gap=500, **{**more, "top": {"round": 6, **more.get("top", {})}})


def test_players_alternate_from_the_first_and_every_activation_ends_in_a_maneuver():
    board = duel(friends=[WING])
    board.refuses("it is blue's", "them", move="0")
    board.do("us", reveal=True)
    board.refuses("us has yet to move", "wing", move="0 0")
    board.straight("us")
    board.refuses("it is red's", "wing", move="0 0")
    assert board.table.status() == {
        "Round": "1 of 6",
        "Phase": "Ship",
        "Turn": "red",
        "Pass tokens": "red 1",
        "Score": "blue 0, red 0",
    }


def test_the_cheaper_fleet_is_first_unless_the_file_says():
    board = Board([ship("a", "Victory II", "red", (100, 100)), ship("b", "CR90 A", "blue", (400, 100))], play="game")
    assert board.table.first == "blue" and "first" in board.table.notes[0]


def test_the_game_ends_after_six_rounds_and_a_tie_goes_to_the_second_player():
    board = duel(speed=0, foe={"speed": 0})
    for _ in range(6):
        board.finish_round()
    assert (board.table.round, board.table.winner, board.game.legal_orders(board.table)) == (6, "red", [])
    board.refuses("the game is over", "us", move="")


def test_a_side_with_no_ship_in_play_loses_at_once_whatever_the_score():
    board = duel(friends=[WING | {"points": 200}])
    board.do("wing", manual="lost", damage=5)
    board.do("them", manual="lost", damage=8)
    assert (board.table.score, board.table.winner) == ({"blue": 80, "red": 200}, "blue")


def test_set_aside_ships_and_half_a_crippled_huge_ship_are_scored_at_the_end():
    huge = ship("ssd", "Star Dreadnought Command Prototype", "red", (1500, 400), dials=[NAV] * 4, damage=11, points=221)
    board = last_round(friends=[LATE, huge])
    board.finish_round()
    assert board.table.score == {"blue": 111, "red": 44}


def test_opening_salvo_adds_dice_once_and_scores_half_of_a_damaged_ship():
    board = skirmish(top={"objective": "opening salvo"})
    assert [len(board.do("us", **SHOT, defend=[]).fact.dice) for _ in range(2)] == [6, 4]
    board = last_round(points=75, damage=1, top={"objective": "Opening Salvo"})
    board.finish_round()
    assert board.table.score == {"blue": 0, "red": 38}


def test_raddus_deploys_a_ship_at_distance_1_to_2_that_cannot_activate_first():
    board = duel(NAV, [squadron("x", "X-wing", "red", (500, 200))], upgrades=["Admiral Raddus"], friends=[LATE])
    board.refuses("distance 1-2 of us", "late", deploy=[768, 200])
    board.refuses("would overlap x", "late", deploy=[510, 200])
    board.do("late", deploy=[767, 200], speed=3)
    board.do("late", dials=NAV)
    board.refuses("cannot activate first", "late", move="0 0 0")


def test_hyperspace_assault_waits_for_round_2_displaces_squadrons_and_can_shift_its_tokens():
    top = {"objective": "Hyperspace Assault", "obstacles": [{"id": "t", "type": "objective token", "at": [1200, 450]}]}
    board = duel(NAV, [squadron("x", "X-wing", "blue", (1200, 400))], 400, friends=[LATE | {"side": "red"}], top=top)
    board.refuses("before round 2", "late", deploy=[1200, 400])
    board.finish_round(command=None)
    board.refuses("within distance 1", "t", to=[1277, 450])
    board.do("t", to=[1276, 450])
    board.refuses("once a round", "t", to=[1200, 450])
    board.do("late", deploy=[1200, 400])
    assert [event.kind for event in board.events] == ["deployed", "displaced"]


def test_a_huge_ship_gains_the_token_of_its_dial_and_has_three_attacks():
    foes = [
        squadron(f"x{i}", "X-wing", "red", at) for i, at in enumerate([(600, 420), (520, 300), (680, 300), (520, 60)])
    ]
    board = duel(NAV, foes, 500, "Star Dreadnought Command Prototype", dials=[REPAIR] * 4)
    for i in range(3):
        board.do("us", attack=f"x{i}")
    assert board["us"].tokens == (REPAIR,)
    board.refuses("made 3 attacks", "us", attack="x3")


# Cards


def commanded(card, *arguments, **more):
    board = duel(*arguments, upgrades=[card], **{"friends": [WING], "gap": 500, **more})
    board.do("us", use=card)
    return board


def test_a_fleet_command_costs_its_token_or_the_card_and_lasts_the_round_for_all_friends():
    card = "Take Evasive Action!"
    assert (commanded(card)["us"].upgrades, commanded(card, tokens=[NAV])["us"].upgrades) == ((), (card,))
    board = commanded(card, tokens=[NAV])
    assert "R1 R2" in board.moves("wing") and "R2 R1" not in board.moves("wing")
    board.finish_round()
    assert "R1 R2" not in board.moves("wing")
    board.straight("wing")
    board.refuses("before any ship activates", "us", use=card)


def test_entrapment_formation_changes_speed_with_no_command():
    assert {len(move.split()) for move in commanded("Entrapment Formation!").moves("wing")} == {1, 2, 3}


def test_shields_to_maximum_regains_a_shield_before_the_reveal():
    board = commanded("Shields to Maximum!", shields_left={"left": 0})
    board.do("us", reveal=True)
    assert board["us"].shields["left"] == 1


def test_all_fighters_follow_me_speeds_commanded_squadrons():
    board = commanded("All Fighters, Follow Me!", SQUAD, [squadron("x", "X-wing", "blue", (500, 200))])
    board.do("us", squadron="dial")
    board.refuses("speed 4", "x", to=[254, 200])
    assert board.do("x", to=[255, 200]).kind == "moved"


def test_disposable_capacitors_send_blue_dice_to_long_range_for_a_round():
    board = skirmish(foe={"upgrades": ["Disposable Capacitors"]}, gap=250, hull=30)
    counts = [len(board.do("them", attack="us", from_="front").fact.rolled)]
    for order in ({"ship": "them", "use": "Disposable Capacitors"}, {"next": "round"}):
        board.do(**order)
        counts.append(len(board.do("them", attack="us", from_="front").fact.rolled))
    assert counts == [3, 6, 3]


@pytest.mark.parametrize(
    ("own", "speed", "cards"), [({"speed": 3}, 2, 1), ({"speed": 1}, 1, 0), ({"speed": 3, "tokens": [NAV]}, 3, 0)]
)
def test_phylon_takes_a_navigate_token_or_else_a_step_of_speed(own, speed, cards):
    board = skirmish(foe={"upgrades": ["Phylon Q7"]}, faceup="Thruster Fissure", **own)
    board.do("them", use="Phylon", target="us")
    assert (board["us"].speed, board["us"].tokens, 3 - board["us"].shields["front"]) == (speed, (), cards)
    board.refuses("exhausted", "them", use="Phylon", target="us")
    skirmish(upgrades=["Phylon Q7"]).refuses("larger", "us", use="Phylon", target="them")


def test_leia_the_officer_resets_a_friends_top_dial_and_the_commander_forbids_other_commands():
    board = duel(FIRE, upgrades=["Leia Organa (officer)"], friends=[WING])
    board.do("us", use="Leia", target="wing")
    assert board["wing"].dials == (FIRE, NAV)
    board = duel(REPAIR, tokens=[NAV], upgrades=["Leia Organa (commander)"])
    board.do("us", repair="dial", use="Leia")
    board.refuses("no other command", "us", move="0", navigate="token")
    board = duel(upgrades=["Leia Organa (commander)"], gap=500)
    board.do("us", move="0 0 0", navigate="dial", use="Leia")
    assert board["us"].speed == 3


def test_a_commander_acts_on_all_friendly_ships_until_his_own_is_destroyed():
    board = duel(upgrades=["General Madine"], friends=[WING])
    assert "R2 R1" in board.moves("wing") and "R2" not in board.moves("them")
    board.do("us", manual="lost", damage=5)
    assert "R2 R1" not in board.moves("wing")


def test_the_older_madine_needs_a_navigate_command():
    board = duel(speed=2, upgrades=["General Madine"], gap=500, top={"edition": "1.5"})
    assert ("R2 R1" in board.moves("us"), "R2 R2" in board.moves("us", "dial")) == (False, True)


def test_by_default_an_engine_techs_maneuver_can_be_ruled_on_by_itself():
    assert skirmish(speed=3, upgrades=["Engine Techs"], gap=500).do("us", move="R2", use="Engine Techs").fact.speed == 1


def test_engine_techs_is_lost_after_an_overlap_and_g8_slows_it_to_0():
    board = skirmish(upgrades=["Engine Techs"], gap=40)
    board.do("us", move="0", navigate="dial")
    board.refuses("no ship was overlapped", "us", move="0", use="Engine Techs")
    board = duel(upgrades=["Engine Techs"], foe={"upgrades": ["G-8"]}, gap=300)
    board.do("us", move="0", navigate="dial")
    board.do("them", use="G-8", target="us")
    assert board.moves("us") == {""}


def test_cards_that_change_a_course():
    assert "R2 R1" in duel(speed=2, upgrades=["Nav Team"], gap=500).moves("us", "token")
    assert "R1 R1 R1" not in duel(speed=2, upgrades=["Nav Team"], gap=500).moves("us", "token")
    assert "R2" in skirmish(foe={"upgrades": ["Harrow"]}).moves("them")
    assert "0 0" in skirmish(upgrades=["Admiral Ozzel (com)"]).moves("us")
    board = skirmish(speed=3, upgrades=["Moff Jerjerrod"], gap=500)
    board.do("us", move="R2 0 0", tool="right", use="Jerjerrod")
    assert board["us"].shields["front"] == 2
    board = duel(upgrades=["Quantum Storm"], gap=500)
    board.do("us", move="0", navigate="dial")
    assert board.moves("us") == {"0"}


@pytest.mark.parametrize(
    ("ours", "theirs", "cards"),
    [
        ("", "Hardened Bulkheads", (1, 0, 0, 0)),
        ("Garel's Honor", "", (1, 0, 1, 1)),
        ("", "Eclipse", (1, 1, 1, 0)),
        ("Eclipse", "", (1, 0, 1, 0)),
    ],
)
def test_cards_that_change_an_overlap(ours, theirs, cards):
    board = skirmish(gap=40, upgrades=ours or [], foe={"upgrades": theirs or []})
    board.do("us", move="0")
    assert (board["us"].damage, len(board["us"].faceup), board["them"].damage, len(board["them"].faceup)) == cards


def test_an_automatic_card_can_be_skipped():
    board = skirmish(upgrades=["Defiance"], foe={"activated": True})
    assert [len(board.do("us", **SHOT, defend=[], **skip).fact.dice) for skip in ({"skip": "Defiance"}, {})] == [
        4,
        5,
    ]


# What is not modelled


def test_a_manual_order_adjusts_speed_yaw_dice_damage_and_position_and_is_shown_as_manual():
    board = duel()
    event = board.do("us", manual="a card", speed=2, yaw=1, dice={"blue": 1, "red": -2}, damage=2, at=[600, 210])
    assert (event.kind, event.text, len(event.explanation.effects)) == ("manual", "Manual, for us: a card.", 6)
    assert (board["us"].speed, board["us"].damage, board["us"].pose.at) == (2, 2, 600 + 210j)
    assert [die.split()[0] for die in board.do("us", **SHOT).fact.rolled] == ["blue", "black", "black"]
    assert "R2 R1" in board.moves("us")
    board.do("us", move="R2 R1")
    assert "R2 R1" not in board.moves("us")
    board.refuses("would overlap them", "us", manual="push", at=[600, 380])
    board.do("us", manual="mend", damage=-5, points=20)
    assert (board["us"].damage, board.table.score["blue"]) == (0, 20)


# No turn order


def test_by_default_a_ship_acts_again_and_again_and_needs_no_dial():
    board = skirmish(dials=[], hull=30, damage=3, foe={"hull": 90})
    for _ in range(3):
        board.do("us", **SHOT, concentrate="both")
        board.do("us", repair="dial")
    for move in ("", "0", ""):
        board.do("us", move=move, navigate="dial")
        assert [event.kind for event in board.events] == ["moved"]
    assert (board["us"].damage, board["us"].activated, board.table.status()) == (0, True, {})


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ({"ship": "us", "mvoe": "0"}, "Did you mean 'move'"),
        ({"ship": "us"}, "move is missing"),
        ({"ship": "us", "dials": ["dance"]}, "unknown command 'dance'"),
        ({"ship": "us", "attack": "them", "defend": "brace, evade"}, "each action in its own quotes"),
        ({"ship": "us", "attack": "them", "roll": ["hit"] * 201}, "at most 200"),
        ({"ship": "us", "repair": "dial", "spend": "everything"}, "cannot read 'everything'"),
        ({"ship": "us", "to": [1, 1]}, "not a squadron"),
    ],
)
def test_a_malformed_order_is_named(order, message):
    with pytest.raises(ScenarioError, match=message):
        skirmish().do(**order)


def test_the_full_game_example_is_six_rounds_of_400_points_a_side_with_every_card_modelled():
    scenario = searoom.load(example("full-game"))
    for side in ("rebel", "empire"):
        assert sum(piece.card.points for piece in scenario.start.pieces.values() if piece.side == side) == 400
    result = searoom.run(scenario).to_dict()
    assert (result["play"]["round"], result["play"]["phase"], result["notes"]) == (6, "over", [])


def test_the_pass_tokens_example_is_the_articles_sequence():
    result = searoom.run(searoom.load(example("pass-tokens"))).to_dict()
    turns = "".join(e.get("ship", "-")[0] for e in result["events"] if e["kind"] in ("moved", "pass"))
    assert (turns, result["play"]["pass_tokens"]["empire"]) == ("c-cvc-cvc-cvc", 1)


def test_the_manual_lists_every_card_that_is_modelled():
    manual = Path(__file__).parents[2] / "docs/reference"
    page = "".join((manual / f"star-wars-{name}.md").read_text("utf-8") for name in ("cards", "squadrons"))
    assert [card for card in UPGRADES if card not in page] == []
