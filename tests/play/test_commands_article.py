"""Each statement in "Commands in Armada" (Cannot Get Your Ship Out, 2020) and in its answered comments."""

import pytest

from tests.play.board import FIRE, NAV, REPAIR, SQUAD, duel, ship, squadron

SHOT = {"attack": "them", "from": "front", "to": "front"}
#: The Gladiator's front at close range.
ROLL = ["red hit", "red blank", "black hit", "black hit"]
TIES = [squadron(f"tie{i}", "TIE Fighter", "blue", (500, 100 + 40 * i)) for i in range(4)]
HURT = {"shields_left": {"front": 0, "left": 1}, "damage": 2}
ISD = {"type": "Imperial II", "dials": [NAV] * 3, "gap": 120}


def thrawn(dial, **own):
    board = duel(dial, upgrades=["Thrawn"], stored_dials=[REPAIR, NAV, NAV], **own)
    board.do("us", use="Thrawn", command=REPAIR)
    return board


# The Command Phase


def test_the_command_phase_is_the_first_of_each_round():
    board = duel(dials=[])
    board.refuses("Command Phase.*\n.*dials to us", "us", move="0")
    board.do("us", dials=[NAV, REPAIR])
    assert board.table.phase == "ship"
    board.finish_round(command=None)
    assert (board.table.round, board.table.phase) == (2, "command")


def test_start_of_round_effects_come_before_the_command_phase_and_a_ship_that_arrives_sets_all_its_dials():
    late = {"id": "late", "type": "Nebulon-B Escort", "side": "red", "aside": True}
    token = {"id": "exit", "type": "objective token", "at": [1200, 450]}
    board = duel(gap=400, friends=[late], top={"objective": "Hyperspace Assault", "obstacles": [token]})
    board.finish_round(command=None)
    before = board.table
    board.do("us", dials=[NAV])
    board.refuses("start of a round, before any dial", "late", deploy=[1200, 400])
    board.table = before
    board.do("late", deploy=[1200, 400])
    board.refuses("needs 2 more, not 1", "late", dials=[NAV])
    board.do("late", dials=[NAV, FIRE])
    assert board["late"].dials == (NAV, FIRE)


def test_every_ship_sets_a_whole_stack_in_round_one():
    board = duel(dials=[])
    board.refuses("needs 2 more, not 1", "us", dials=[NAV])
    board.refuses("needs 2 more, not 3", "us", dials=[NAV] * 3)


def test_new_dials_go_on_the_bottom_of_the_stack():
    board = duel(dials=[FIRE, REPAIR], gap=400)
    board.finish_round(command=SQUAD)
    assert board["us"].dials == (REPAIR, SQUAD)


def test_a_ship_that_discarded_a_dial_to_skilled_first_officer_sets_two():
    board = duel(dials=[FIRE, REPAIR], upgrades=["Skilled First Officer"], gap=400)
    board.do("us", use="Skilled First Officer")
    assert board.do("us", reveal=True).fact.command == REPAIR
    board.finish_round(command=None)
    board.refuses("needs 2 more", "us", dials=[NAV])
    assert board["us"].upgrades == ()


def test_a_ships_dials_can_be_looked_at_at_any_time():
    board = duel(dials=[FIRE, REPAIR])
    assert board["us"].secrets()["Dials"] == "concentrate fire, repair"
    assert board["us"].state()["dials"] == (FIRE, REPAIR)


# Activation and the reveal


@pytest.mark.parametrize("card", ["Disposable Capacitors", "Phylon Q7"])
def test_when_activated_effects_come_before_the_reveal(card):
    board = duel(upgrades=[card], **ISD)
    before = board.table
    board.do("us", reveal=True)
    board.refuses("has revealed its dial, so it is too late", "us", use=card, target="them")
    board.table = before
    board.do("us", use=card, target="them")
    assert board.do("us", reveal=True).fact.command == NAV


def test_a_revealed_dial_is_kept_or_at_once_made_a_token_of_its_kind():
    kept, spent = duel(REPAIR), duel(REPAIR)
    kept.do("us", reveal=True)
    spent.do("us", reveal=True, token=True)
    assert (kept["us"].activation.held, kept["us"].tokens) == ((REPAIR,), ())
    assert (spent["us"].activation.held, spent["us"].tokens) == ((), (REPAIR,))
    duel(REPAIR).refuses("no navigate dial", "us", reveal=True, token=NAV)


def test_an_unspent_dial_is_lost_and_does_not_become_a_token():
    board = duel(REPAIR, gap=400)
    assert "us's unspent repair dial is lost." in board.straight("us").explanation.effects
    board.finish_round()
    assert board["us"].tokens == ()
    board.refuses("no repair dial", "us", repair="dial")


def test_a_dial_becomes_a_token_only_at_the_reveal():
    board = duel(REPAIR)
    board.do("us", reveal=True)
    board.refuses("only time that one can become a token", "us", reveal=True, token=True)


def test_thrawns_dial_can_become_a_token_as_it_is_gained():
    board = thrawn(FIRE)
    board.do("us", reveal=True, token=[REPAIR])
    assert (board["us"].tokens, board["us"].activation.held) == ((REPAIR,), (FIRE,))


def test_thrawns_dial_is_otherwise_lost_at_the_end_of_the_activation():
    board = thrawn(FIRE, gap=400)
    board.finish_round()
    assert board["us"].tokens == ()
    board.refuses("no repair dial", "us", repair="dial")


def test_a_ship_that_has_revealed_its_dial_is_marked_activated():
    board = duel(gap=400)
    board.straight("us", navigate="dial")
    assert board["us"].activated
    board.refuses("activates once a round", "us", move="0")


def test_a_token_can_be_spent_in_the_turn_that_it_is_gained():
    board = duel(gap=400)
    board.do("us", reveal=True, token=True)
    board.do("us", move="0 0", navigate="token")
    assert (board["us"].speed, board["us"].tokens) == (2, ())


def test_tokens_over_the_command_value_are_discarded():
    board = duel(FIRE, tokens=[NAV, REPAIR])
    board.do("us", reveal=True, token=True, discard=REPAIR)
    assert board["us"].tokens == (NAV, FIRE)


def test_a_ship_cannot_have_duplicate_tokens():
    board = duel(NAV, tokens=[NAV])
    board.do("us", reveal=True, token=True)
    assert (board["us"].tokens, board["us"].activation.held) == ((NAV,), ())


def test_a_token_cannot_be_spent_first_to_make_room_for_a_new_one():
    board = duel(FIRE, tokens=[NAV, REPAIR], **HURT)
    board.do("us", repair="token")
    board.refuses("too late to reveal", "us", reveal=True, token=True)


# Resolving commands


@pytest.mark.parametrize(("way", "points"), [("dial", 3), ("token", 2), ("both", 5)])
def test_a_command_is_resolved_by_dial_by_token_or_by_both(way, points):
    board = duel(REPAIR, tokens=[REPAIR])
    assert board.do("us", repair=way).fact.points == points
    assert (REPAIR in board["us"].tokens, REPAIR in board["us"].activation.held) == (way == "dial", way == "token")


def test_a_command_needs_its_dial_or_token():
    duel(FIRE).refuses("no navigate dial to spend", "us", move="0", navigate="dial")
    duel(NAV).refuses("no navigate token to spend", "us", move="0", navigate="both")


def test_each_command_is_resolved_only_in_its_window():
    board = duel(REPAIR, TIES, tokens=[SQUAD])
    board.do("us", **SHOT, roll=ROLL)
    board.refuses("has attacked, so it is too late to repair", "us", repair="dial")
    board.refuses("too late to command squadrons", "us", squadron="token")


def test_a_ship_resolves_the_same_command_only_once_a_round():
    board = duel(REPAIR, tokens=[REPAIR], gap=400)
    board.do("us", repair="dial")
    board.refuses("only once a round", "us", repair="token")
    board.finish_round()
    assert board.do("us", repair="token").fact.points == 2


def test_a_ship_can_resolve_several_different_commands():
    board = duel(REPAIR, tokens=[NAV], gap=400, upgrades=["Engine Techs"])
    board.do("us", repair="dial")
    board.straight("us", navigate="token")
    assert board["us"].activation.resolved == (REPAIR, NAV)


def test_dial_token_and_leias_token_is_not_a_way_to_resolve_a_command():
    board = duel(REPAIR, tokens=[REPAIR], upgrades=["Leia Organa (commander)"])
    board.refuses("by dial alone", "us", repair="both", use="Leia")
    assert board.do("us", repair="dial", use="Leia").fact.points == 5
    assert board["us"].tokens == (REPAIR,)


def test_of_two_dials_of_one_kind_one_is_wasted():
    board = thrawn(REPAIR)
    assert board.do("us", repair="dial").fact.points == 3
    assert board["us"].activation.held == (REPAIR,)
    board.refuses("only once a round", "us", repair="dial")


def test_no_token_can_be_added_after_a_squadron_dial_has_resolved():
    board = duel(SQUAD, TIES, tokens=[SQUAD])
    board.do("us", squadron="dial")
    board.do("tie0", end=True)
    board.do("tie1", end=True)
    board.refuses("neither can be added later", "us", squadron="token")
    board.refuses("no more squadrons to command", "tie2", end=True)


def test_no_token_can_be_added_after_a_concentrate_fire_dial_has_resolved():
    board = duel(FIRE, tokens=[FIRE])
    event = board.do("us", **SHOT, concentrate="dial", roll=[*ROLL, "hit", "hit"], reroll="red blank")
    assert "By hand: The red blank is rerolled to hit." in event.explanation.effects
    assert board["us"].tokens == (FIRE,)


def test_pursuant_counts_as_the_squadron_command():
    board = duel(NAV, TIES, tokens=[SQUAD], upgrades=["Pursuant"])
    assert board.do("us", use="Pursuant").fact.commanded.squadrons == 2
    board.refuses("already resolved its squadron command", "us", squadron="token")
    duel(SQUAD, upgrades=["Pursuant"]).refuses("other than squadron", "us", use="Pursuant")


def test_no_token_can_be_added_to_pursuant():
    duel(tokens=[SQUAD], upgrades=["Pursuant"]).refuses("nothing can be added", "us", use="Pursuant", pay="token")


def test_a_token_spent_on_a_fleet_command_is_not_a_resolution():
    board = duel(REPAIR, tokens=[REPAIR], upgrades=["Shields to Maximum!"])
    board.do("us", use="Shields to Maximum")
    assert board["us"].tokens == ()
    assert board.do("us", repair="dial").fact.points == 3


def test_a_dial_spent_on_boarding_troopers_is_not_a_resolution():
    board = duel(SQUAD, tokens=[SQUAD], upgrades=["Boarding Troopers"])
    board.do("us", use="Boarding Troopers", target="them", pay="dial")
    assert [token.exhausted for token in board["them"].defense] == [True, True, False]
    assert board.do("us", squadron="token").fact.squadrons == 1


def test_engineering_team_adds_one_point_to_a_dial_and_token_not_two():
    assert duel(REPAIR, tokens=[REPAIR], upgrades=["Engineering Team"]).do("us", repair="both").fact.points == 6


def test_all_four_commands_can_be_resolved_in_one_activation():
    board = duel(tokens=[REPAIR, SQUAD, FIRE], **ISD)
    board.do("us", repair="token")
    board.do("us", squadron="token")
    board.do("us", **SHOT, concentrate="token", roll=["hit"] * 8)
    board.straight("us", navigate="dial")
    assert set(board["us"].activation.resolved) == {NAV, REPAIR, SQUAD, FIRE}


def test_a_command_can_be_resolved_for_no_effect_to_trigger_engine_techs():
    board = duel(upgrades=["Engine Techs"], gap=400)
    board.do("us", move="0", navigate="dial")
    board.do("us", move="0", use="Engine Techs")
    assert board["us"].speed == 1
    assert board["us"].pose.at == pytest.approx(600 + (200 + 2 * 67.3) * 1j)


# Repair


@pytest.mark.parametrize("commands", [("repair", "squadron"), ("squadron", "repair")])
def test_repair_and_squadron_commands_go_in_either_order(commands):
    board = duel(tokens=[REPAIR, SQUAD])
    for command in commands:
        board.do("us", **{command: "token"})
    assert board["us"].activation.resolved == commands


@pytest.mark.parametrize(("engineering", "points"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3)])
def test_a_repair_token_is_worth_half_the_engineering_value_rounded_up(engineering, points):
    assert duel(tokens=[REPAIR], engineering=engineering).do("us", repair="token").fact.points == points


def test_engineering_3_with_dial_and_token_gives_5_points():
    board = duel(REPAIR, tokens=[REPAIR], **HURT)
    board.refuses(
        "costs 1 engineering point.* 0 left", "us", repair="both", spend=["card", "shield front", "move rear to left"]
    )
    assert board.do("us", repair="both", spend=["card", "shield front"]).fact.points == 5
    assert (board["us"].damage, board["us"].shields["front"]) == (1, 1)


def test_points_are_spent_one_at_a_time_so_capacitor_failure_can_go_before_shields_are_restored():
    board = duel(REPAIR, tokens=[REPAIR], faceup=["Capacitor Failure"], **HURT)
    board.refuses("with Capacitor Failure", "us", repair="both", spend=["shield front", "card Capacitor Failure"])
    board.do("us", repair="both", spend=["card Capacitor Failure", "shield front"])
    assert (board["us"].faceup, board["us"].shields["front"]) == ((), 1)


def test_unspent_engineering_points_are_wasted():
    board = duel(dials=[REPAIR, REPAIR], gap=400, **HURT)
    assert "The 1 point left over is lost." in board.do("us", repair="dial", spend=["shield front"]).explanation.effects
    board.finish_round()
    assert board.do("us", repair="dial").fact.points == 3


# Squadrons


@pytest.mark.parametrize("value", [1, 2, 5])
def test_a_squadron_token_is_worth_one_squadron_whatever_the_squadron_value(value):
    assert duel(tokens=[SQUAD], squadron=value).do("us", squadron="token").fact.squadrons == 1


def test_a_squadron_token_is_added_before_any_squadron_is_commanded():
    board = duel(SQUAD, TIES, tokens=[SQUAD])
    board.do("us", squadron="both")
    for name in ("tie0", "tie1", "tie2"):
        board.do(name, end=True)
    board.refuses("no more squadrons", "tie3", end=True)


def test_squadrons_activate_one_at_a_time_each_in_range_when_it_is_chosen():
    board = duel(SQUAD, [*TIES, squadron("far", "TIE Fighter", "blue", (300, 200))])
    board.do("us", squadron="dial")
    # 300 mm between centres, less half the ship's 43 mm and half the squadron's 34.2 mm, against 187 mm.
    board.refuses("close-medium range, and far is 74.4 mm beyond", "far", end=True)
    board.do("tie0", to=[540, 300])
    board.do("tie1", to=[660, 300])
    board.refuses("has had its activation", "tie0", attack="them")


def test_a_commanded_squadron_moves_and_attacks_in_either_order():
    board = duel(SQUAD, [TIES[0], squadron("near", "TIE Fighter", "blue", (600, 290))])
    board.do("us", squadron="dial")
    board.do("near", attack="them", roll=["hit"])
    board.do("near", to=[700, 200])
    board.do("tie0", to=[590, 300])
    board.do("tie0", attack="them", to="front", roll=["hit"])
    assert board["them"].shields["front"] == 1


# Concentrate fire


def test_the_dial_cannot_go_on_one_attack_and_the_token_on_another():
    board = duel(FIRE, [squadron("x", "X-wing", "red", (520, 200))], tokens=[FIRE])
    board.do("us", **SHOT, concentrate="dial")
    board.refuses("only once a round", "us", attack="x", concentrate="token")


def test_dial_and_token_together_add_a_die_and_then_reroll_one():
    board = duel(FIRE, tokens=[FIRE])
    roll = [*ROLL, "black blank", "black hit+crit"]
    event = board.do("us", **SHOT, concentrate="both", roll=roll, reroll="black blank")
    assert event.fact.dice == (*ROLL, "black hit+crit")


def test_dial_and_token_can_be_resolved_the_other_way_round():
    board = duel(FIRE, tokens=[FIRE])
    event = board.do("us", **SHOT, concentrate="both", reroll_first=True, roll=[*ROLL, "red double", "red blank"])
    assert event.fact.dice == ("red hit", "red double", "black hit", "black hit", "red blank")


def test_a_token_spent_as_insurance_is_wasted_if_the_reroll_is_not_used():
    board = duel(FIRE, tokens=[FIRE])
    event = board.do("us", **SHOT, concentrate="both", roll=[*ROLL, "black hit"], reroll=[])
    assert (event.fact.damage, board["us"].tokens) == (4, ())


def test_the_dials_die_is_added_after_the_roll_and_is_of_a_colour_in_the_pool():
    event = duel(FIRE).do("us", **SHOT, concentrate="dial", roll=[*ROLL, "red crit"])
    assert (event.fact.rolled, event.fact.dice) == (tuple(ROLL), (*ROLL, "red crit"))
    duel(FIRE).refuses("add has 'blue'", "us", **SHOT, concentrate="dial", add="blue")


def test_the_roll_is_seen_before_anything_is_spent():
    rolls = [duel(FIRE, tokens=[FIRE]).do("us", **SHOT, **way).fact.rolled for way in ({}, {"concentrate": "both"})]
    assert rolls[0] == rolls[1]


def test_a_colour_that_defiance_adds_can_then_be_added_by_the_dial():
    board = duel(FIRE, upgrades=["Defiance"], foe={"activated": True})
    event = board.do("us", **SHOT, concentrate="dial", roll=[*ROLL, "blue hit", "blue crit"])
    assert event.fact.dice[-2:] == ("blue hit", "blue crit")


def test_a_colour_that_opening_salvo_adds_can_then_be_added_by_the_dial():
    board = duel(FIRE, battery={"front": [0, 0, 1]}, top={"objective": "Opening Salvo"})
    event = board.do("us", **SHOT, concentrate="dial", add=["red"] * 3)
    assert [die.split()[0] for die in event.fact.dice] == ["black", "red", "red", "red"]


def test_other_effects_can_come_in_the_same_step_as_concentrate_fire():
    board = duel(FIRE, tokens=[FIRE], upgrades=["Intensify Firepower!"])
    board.do("us", use="Intensify Firepower", pay="card")
    event = board.do("us", **SHOT, concentrate="both", roll=[*ROLL, "black blank", "black hit"], reroll="black")
    assert event.fact.damage == 5


# Navigate


def test_the_choice_of_dial_or_token_is_made_before_the_course_is_determined():
    board = duel(gap=400)
    board.do("us", reveal=True, token=True)
    board.refuses("no navigate dial", "us", move="0", navigate="dial")


def test_navigate_is_not_spent_until_the_course_is_determined_after_the_attacks():
    board = duel(tokens=[NAV])
    board.do("us", **SHOT, roll=ROLL)
    assert (board["us"].activation.held, board["us"].tokens) == ((NAV,), (NAV,))
    offered = {order.get("navigate") for order in board.game.legal_orders(board.table) if "move" in order}
    assert offered == {None, "dial", "token", "both"}


def test_courses_can_be_tried_with_and_without_navigate_before_committing():
    board = duel(tokens=[NAV], gap=400)
    speeds = [{len(move.split()) for move in board.moves("us", way)} for way in (None, "token", "both")]
    assert speeds == [{1}, {0, 1, 2}, {0, 1, 2, 3}]
    assert board["us"].tokens == (NAV,)


@pytest.mark.parametrize("card", ["Nav Team", "General Madine"])
def test_a_token_changed_by_nav_team_or_madine_is_still_a_navigate_command(card):
    board = duel(REPAIR, tokens=[NAV], speed=2, upgrades=[card, "Engine Techs"], gap=500)
    board.do("us", move="R1 R2", navigate="token")
    assert board.do("us", move="0", use="Engine Techs").kind == "moved"
    duel(tokens=[NAV], speed=2).refuses("cannot click joint 2", "us", move="R1 R2", navigate="token")


def test_the_dials_yaw_cannot_go_on_the_engine_techs_maneuver():
    board = duel(upgrades=["Engine Techs"], speed_chart=["I", "I I"], gap=400)
    board.do("us", move="0", navigate="dial")
    board.refuses("cannot click joint 1", "us", move="R2")
    board.refuses("navigate command is over", "us", move="R2", navigate="dial")


# The answered comments


def test_three_tokens_and_a_navigate_dial_can_all_be_spent_each_in_its_window():
    board = duel(squadrons=TIES, tokens=[REPAIR, SQUAD, NAV], shields_left={"front": 2}, **ISD | {"gap": 500})
    board.do("us", repair="token", spend=["move left to front"])
    board.do("us", squadron="token")
    board.do("tie0", to=[400, 100])
    assert board["us"].tokens == (NAV,)
    board.do("us", move="R1 R1 R1", navigate="both")
    assert (board["us"].speed, board["us"].tokens, board["us"].shields["front"]) == (3, (), 3)


def test_a_ship_can_spend_only_the_navigate_dial_and_keep_the_token():
    board = duel(tokens=[NAV], gap=400)
    board.do("us", move="R1 R2", navigate="dial")
    assert (board["us"].speed, board["us"].tokens) == (2, (NAV,))


def demolisher():
    return duel(FIRE, tokens=[NAV, FIRE], upgrades=["Demolisher", "Engine Techs"], gap=170)


def test_demolisher_with_engine_techs_attacks_moves_attacks_and_moves():
    board = duel(
        FIRE,
        [squadron("x", "X-wing", "red", (520, 200))],
        170,
        tokens=[NAV, FIRE],
        upgrades=demolisher()["us"].upgrades,
    )
    board.do("us", attack="x", from_="left", roll=["hit"])
    board.do("us", move="0", navigate="token")
    second = board.do("us", **SHOT, concentrate="both", roll=[*ROLL, "black hit", "red double"])
    assert (second.fact.range, second.fact.damage) == ("close", 6)
    board.do("us", move="R2")
    assert (board["us"].pose.heading, board["us"].exhausted, board.table.turn) == (45, ("Engine Techs",), "red")


def test_demolisher_must_spend_a_navigate_dial_or_token_to_trigger_engine_techs():
    board = demolisher()
    board.do("us", move="0")
    board.refuses("with a navigate command", "us", move="0", use="Engine Techs")
    board.refuses("an activation has one maneuver", "us", move="0")


def test_demolishers_second_attack_cannot_come_after_engine_techs():
    board = demolisher()
    board.do("us", move="0", navigate="token")
    board.do("us", move="0")
    board.refuses("activation ended with its maneuver", "us", **SHOT)


def test_the_engine_techs_maneuver_is_speed_1_with_the_speed_1_chart():
    board = duel(speed=3, upgrades=["Engine Techs"], gap=500)
    board.straight("us", navigate="dial")
    assert board.moves("us") == {"L2", "L1", "0", "R1", "R2"}
    board.do("us", move="L2")
    assert board["us"].speed == 3


def test_g8_is_used_before_the_course_is_determined_so_the_opponent_plans_with_it():
    board = duel(speed=2, foe={"upgrades": ["G-8"]}, gap=250)
    board.do("them", use="G-8", target="us")
    assert {len(move.split()) for move in board.moves("us")} == {1}
    assert {len(move.split()) for move in board.moves("us", "dial")} == {0, 1, 2}
    board.do("us", move="0 0", navigate="dial")
    assert board["us"].speed == 3


def test_g8_cannot_be_used_once_the_ship_has_moved():
    other = ship("other", "CR90 A", "red", (100, 800), 90, dials=[NAV])
    board = duel(foe={"upgrades": ["G-8"]}, gap=250, friends=[other])
    board.straight("us")
    board.refuses("activation ended", "them", use="G-8", target="us")
