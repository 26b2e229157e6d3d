"""Each card that changes a ship's speed, yaw or overlaps, where its text applies and where it does not."""

import numpy as np
import pytest

import searoom
from searoom.scenarios.file.loader import from_data
from tests.play.board import FIRE, NAV, REPAIR, SQUAD, Board, duel, rock, ship, skirmish

JERJERROD, SILVER, DROID = "Moff Jerjerrod", "Clone Captain Silver", "T-series Tactical Droid"
NEAR_ROCK, FAR_ROCK = ([rock("rock", "asteroid", (x, 200))] for x in (750, 770))


def alone(card, speed=2, obstacles=(), **more):
    """A Victory, whose chart is I / - I."""
    return Board(
        [ship("us", "Victory II", "blue", (600, 200), speed=speed, upgrades=[card], **more)], obstacles=obstacles
    )


def courses(board, name="us", navigate=None):
    return {c.order["move"]: c.order.get("use") for c in board.game.preview(board.table, name, navigate).courses}


@pytest.mark.parametrize(
    ("card", "speed", "navigate", "gained", "refused", "use"),
    [
        ("Admiral Ozzel (commander)", 2, None, "R1", "", None),
        ("General Madine", 2, None, "R1 R1", "R1 R2", None),
        (JERJERROD, 2, None, "R2 R1", "R2 R2", JERJERROD),
        ("Harrow", 1, "token", "R2", "R2 R1", None),
        ("Nav Team", 2, "token", "R1 R1", "R2", None),
        ("Admiral Piett", 2, "token", "R1 R1", "R1 R2", "Admiral Piett"),
        (DROID, 2, "token", "R1 R1", "", DROID),
        ("Leia Organa (commander)", 2, "dial", "", "R1 R2", "Leia Organa (commander)"),
        (SILVER, 2, None, "", "R1 R1", SILVER),
    ],
)
def test_a_card_opens_one_course_in_orders_and_previews_and_not_another(card, speed, navigate, gained, refused, use):
    board, keys = alone(card, speed), {"navigate": navigate} if navigate else {}
    assert gained not in courses(alone("Defiance", speed), navigate=navigate)
    assert courses(board, navigate=navigate)[gained] == use
    assert refused not in courses(board, navigate=navigate)
    if use:
        board.refuses(f"{use.split(' (')[0]}.* would allow|navigate", "us", move=gained, **keys)
        keys["use"] = use
    board.refuses("joint", "us", move=refused, **keys)
    board.do("us", move=gained, tool="right", **keys)


@pytest.mark.parametrize(("obstacles", "acts"), [(NEAR_ROCK, True), (FAR_ROCK, False)])
def test_swift_return_needs_an_obstacle_at_distance_2(obstacles, acts):
    # The base ends at x = 631.5 and distance 2 at 756. The rocks begin at 735 and 755 + 2.
    obstacles = [{**obstacles[0], "at": [obstacles[0]["at"][0] + 2, 200]}]
    found = courses(alone("Swift Return", obstacles=obstacles))
    assert ("R1 R1" in found, "R1" in found, "R2" in found) == (acts, acts, False)


def test_a_commander_reaches_friends_while_his_ship_is_in_play_and_never_enemies():
    flag = ship("flag", "CR90 A", "blue", (200, 200), upgrades=["General Madine"], damage=3)
    board = Board(
        [flag, *(ship(side, "Victory II", side, (x, 200), speed=2) for side, x in (("blue", 600), ("red", 900)))]
    )
    assert ("R1 R1" in courses(board, "blue"), "R1 R1" in courses(board, "red")) == (True, False)
    board.do("flag", manual="destroyed", damage=1)
    assert "R1 R1" not in courses(board, "blue")


@pytest.mark.parametrize(("speed", "lasts"), [(1, True), (2, False)])
def test_jerjerrod_costs_1_damage_and_reaches_an_extra_maneuver_only_at_speed_1(speed, lasts):
    board = Board([ship("us", "Victory II", "blue", (600, 200), speed=speed, upgrades=[JERJERROD, "Engine Techs"])])
    board.do("us", move="R2" + " R1" * (speed - 1), navigate="token", use=JERJERROD, zone="rear")
    assert board["us"].shields["rear"] == 0
    if lasts:
        board.do("us", move="R2", use="Engine Techs")
        assert board["us"].damage == 0
    else:
        board.refuses("cannot click", "us", move="R2", use="Engine Techs")


@pytest.mark.parametrize(
    ("card", "gained", "refused"), [("Entrapment Formation!", "0", ""), ("Take Evasive Action!", "0 R2", "R1 R1")]
)
def test_a_fleet_command_acts_only_once_it_is_played(card, gained, refused):
    board = alone(card)
    assert gained not in courses(board)
    board.do("us", use=card)
    assert (gained in courses(board), refused in courses(board)) == (True, False)


@pytest.mark.parametrize(("speed", "turns"), [(1, True), (2, False)])
def test_take_evasive_action_turns_quantum_storms_straight_maneuver_only_at_speed_1(speed, turns):
    board = Board(
        [ship("us", "CR90 A", "blue", (600, 200), speed=speed, upgrades=["Quantum Storm", "Take Evasive Action!"])]
    )
    board.do("us", use="Take Evasive Action!")
    board.straight("us", navigate="token")
    board.refuses("cannot click", "us", move="R2" if turns else "R1", use="Quantum Storm")
    board.do("us", move="R1" if turns else "0", use="Quantum Storm")


def test_entrapment_formation_changes_the_dial_in_an_extra_maneuver_and_not_its_length():
    board = Board(
        [ship("us", "CR90 A", "blue", (600, 200), speed=2, upgrades=["Engine Techs", "Entrapment Formation!"])]
    )
    board.do("us", use="Entrapment Formation!")
    board.straight("us", navigate="token")
    assert courses(board)["R2"] is None
    board.refuses("speed 1 for Engine Techs", "us", move="0 0", use="Engine Techs")
    board.refuses("cannot set its dial to 4", "us", move="0", use="Engine Techs", speed=4)
    board.do("us", move="0", use="Engine Techs", speed=3)
    assert board["us"].speed == 3


def test_engine_techs_needs_a_navigate_command_and_widens_a_threat_map():
    def reach(upgrades, navigate):
        ships = [ship("us", "CR90 A", "blue", (600, 200), speed=2, upgrades=upgrades)]
        scenario = from_data({"game": "star-wars-armada", "ships": ships})
        return np.flatnonzero(searoom.threats(scenario, "us", navigate=navigate).damage.any(axis=1)).max()

    assert reach(["Engine Techs"], "token") > reach([], "token")
    assert reach(["Engine Techs"], None) == reach([], None)


def test_ozzel_the_officer_gives_one_maneuver_before_the_first_round_begins():
    board = duel(upgrades=["Admiral Ozzel (officer)"], gap=300, speed=2)
    board.do("us", move="0", use="Admiral Ozzel")
    assert (board["us"].pose.at.imag, board["us"].speed, board["us"].activated) == (pytest.approx(267.3), 2, False)
    board.refuses("once", "us", move="0", use="Admiral Ozzel")
    late = duel(upgrades=["Admiral Ozzel (officer)"], top={"round": 2})
    late.refuses("start of the first round", "us", move="0", use="Admiral Ozzel")


def test_rakehell_turns_about_the_tools_joint_at_speed_0_with_a_navigate_command():
    board = alone("Rakehell", speed=0)
    board.refuses("with a navigate command", "us", move="R1", use="Rakehell")
    board.refuses("cannot click", "us", move="R2", use="Rakehell", navigate="token")
    event = board.do("us", move="R1", use="Rakehell", navigate="token")
    # The joint is 8 mm beside the base and 21 mm behind the bow.
    joint = 600 + 200j + (31.5 + 8) + (51 - 21) * 1j
    expected = joint + (600 + 200j - joint) * np.exp(-1j * np.radians(22.5))
    assert (board["us"].pose.at, board["us"].pose.heading) == (pytest.approx(expected), 22.5)
    assert (board["us"].speed, event.fact.speed) == (0, 0)
    alone("Rakehell", speed=2).refuses("at speed 0", "us", move="R1", use="Rakehell", navigate="token")
    turns = [c for c in board.game.preview(board.table, "us", "dial").courses if c.order.get("use")]
    assert {(c.order["move"], c.group) for c in turns} == {(move, "speed 0") for move in ("L2", "L1", "R1", "R2")}


def test_silver_excludes_navigating_and_is_readied_by_his_own_token_only_once():
    board = duel(REPAIR, upgrades=[SILVER], speed=3, gap=500, tokens=[NAV], foe={"speed": 0})
    board.refuses("without a navigate command", "us", move="", use=SILVER, navigate="token")
    for tokens_left in ((NAV,), ()):
        board.do("us", move="", use=SILVER)
        board.finish_round(None)
        assert board["us"].exhausted == (SILVER,)
        board.do("us", ready="Silver")
        assert (board["us"].exhausted, board["us"].tokens) == ((), tokens_left)
        for name in ("us", "them"):
            board.do(name, dials=[REPAIR])


def test_piett_is_exhausted_by_a_friend_and_the_droid_does_not_concentrate_fire():
    flag = ship("flag", "CR90 A", "blue", (200, 200), upgrades=["Admiral Piett"])
    board = skirmish(friends=[flag], upgrades=[DROID])
    assert board.do("us", squadron="token", use="Piett").fact.squadrons == 2
    assert board["flag"].exhausted == ("Admiral Piett",)
    board.refuses("on a navigate, squadron or repair", "us", attack="them", concentrate="token", use=DROID)
    board.refuses("by token alone", "us", squadron="both", use=DROID)


@pytest.mark.parametrize(
    ("card", "who", "way", "command", "squadrons"),
    [
        ("Admiral Trench", "us", "token", SQUAD, 3),
        ("Admiral Trench", "us", "token", FIRE, 1),
        ("Admiral Trench", "them", "token", SQUAD, 1),
        ("General Draven (commander)", "them", "dial", SQUAD, 1),
        ("General Draven (commander)", "them", "dial", FIRE, 3),
        ("General Draven (commander)", "us", "dial", SQUAD, 2),
    ],
)
def test_trench_and_draven_change_the_chosen_command_of_one_side(card, who, way, command, squadrons):
    board = skirmish(upgrades=[card], stored_dials=[SQUAD, FIRE])
    board.do("us", use=card, command=command)
    assert board.do(who, squadron=way).fact.squadrons == squadrons


def test_draven_takes_the_yaw_from_an_enemys_navigate_dial():
    board = skirmish(upgrades=["General Draven (commander)"], stored_dials=[NAV], gap=400)
    assert "R2" in courses(board, "them", "dial")
    board.do("us", use="Draven")
    assert "R2" not in courses(board, "them", "dial")


def test_beck_stands_in_for_a_token_twice_an_activation():
    board = duel(FIRE, upgrades=["Commander Beck"], gap=300)
    assert courses(board, navigate="token")["0 0"] == "Commander Beck"
    board.refuses("no repair token", "us", repair="token")
    board.do("us", repair="token", use="Beck")
    board.do("us", squadron="token", use="Beck")
    board.refuses("no navigate token", "us", move="0 0", navigate="token", use="Beck")
    assert board["us"].raid == (REPAIR, SQUAD)


def test_titus_changes_one_enemys_speed_by_1_at_the_start_of_the_first_round():
    board = duel(upgrades=["Admiral Titus"], gap=500)
    board.refuses("speed to 0 or 2", "us", use="Titus", target="them", speed=1)
    board.do("us", use="Titus", target="them", speed=0)
    assert board["them"].speed == 0
    board.refuses("already acted", "us", use="Titus", target="them", speed=1)
    duel(upgrades=["Admiral Titus"], top={"round": 2}).refuses("first round", "us", use="Titus", target="them", speed=0)


@pytest.mark.parametrize(("friend", "acts"), [("Victory I", True), ("CR90 A", False), ("Gozanti Cruisers", False)])
def test_konstantine_needs_two_ships_of_which_one_is_medium_and_spares_thruster_fissure(friend, acts):
    friends = [ship("friend", friend, "blue", (800, 300))]
    board = skirmish(upgrades=["Admiral Konstantine"], friends=friends, foe={"faceup": ["Thruster Fissure"]})
    board.refuses("speed to 2" if acts else "two friendly ships", "us", use="Konstantine", target="them", speed=0)
    if acts:
        board.do("us", use="Konstantine", target="them", speed=2)
        assert (board["them"].speed, board["them"].shields) == (2, board["them"].most_shields)


@pytest.mark.parametrize(("gap", "move", "acts"), [(290, "", True), (290, "0", False), (310, "", False)])
def test_the_grand_inquisitor_answers_a_change_of_speed_at_distance_5(gap, move, acts):
    board = duel(upgrades=["The Grand Inquisitor"], gap=gap, top={"first": "red"})
    board.do("them", move=move, navigate="dial")
    if acts:
        board.do("us", use="Inquisitor", speed=2)
        assert (board["us"].speed, board["us"].exhausted) == (2, ("The Grand Inquisitor",))
    else:
        board.refuses("straight after", "us", use="Inquisitor", speed=2)


@pytest.mark.parametrize(("speed", "readies"), [(0, False), (2, True)])
def test_magnite_crystal_matches_speeds_after_the_activation_and_is_not_readied_at_speed_0(speed, readies):
    board = duel(upgrades=["Magnite Crystal"], speed=speed, gap=300)
    board.refuses("activation ends", "us", use="Magnite", target="them")
    board.straight("us")
    board.do("us", use="Magnite", target="them")
    assert board["them"].speed == speed
    board.finish_round()
    assert (not board["us"].exhausted) == readies


@pytest.mark.parametrize("card", ["G-8", "Phylon Q7"])
@pytest.mark.parametrize(("gap", "acts"), [(304, True), (306, False)])
def test_g8_and_phylon_slow_an_enemy_at_distance_5(card, gap, acts):
    board = skirmish(upgrades=[card], type="Victory I", gap=gap + 15.5, foe={"speed": 2})
    if acts:
        board.do("us", use=card, target="them")
        assert set(courses(board, "them")) == {"L1", "0", "R1"}
        assert board["them"].speed == (2 if card == "G-8" else 1)
    else:
        board.refuses("1.2 mm beyond", "us", use=card, target="them")


@pytest.mark.parametrize(
    ("ours", "theirs", "use", "cards"),
    [
        (["Garel's Honor"], [], None, ((1, 0), (1, 1))),
        ([], ["Garel's Honor"], None, ((1, 0), (1, 0))),
        ([], ["Eclipse"], None, ((1, 1), (1, 0))),
        (["Eclipse"], [], None, ((1, 0), (1, 0))),
        ([], ["Hardened Bulkheads"], None, ((1, 0), (0, 0))),
        (["Hardened Bulkheads"], [], None, ((1, 0), (1, 0))),
        (["Garel's Honor"], ["Hardened Bulkheads"], None, ((1, 0), (1, 1))),
        ([], ["Amity"], "Amity", ((2, 0), (2, 0))),
        ([], ["Amity"], None, ((1, 0), (1, 0))),
        ([], ["Amity", "Hardened Bulkheads"], "Amity", ((2, 0), (1, 0))),
    ],
)
def test_the_cards_and_faceup_cards_of_an_overlap(ours, theirs, use, cards):
    board = skirmish(gap=30, upgrades=ours, foe={"upgrades": theirs})
    board.do("us", move="0", **({"use": use} if use else {}))
    assert tuple((board[name].damage, len(board[name].faceup)) for name in ("us", "them")) == cards


def test_amity_has_an_evade_token_and_adds_nothing_to_its_own_overlap():
    board = skirmish(gap=30, upgrades=["Amity"])
    assert [token.kind for token in board["us"].defense].count("evade") == 2
    board.refuses("an enemy ship overlaps it", "us", move="0", use="Amity")


@pytest.mark.parametrize(
    ("card", "keys", "damage"),
    [
        ("Jaina's Light", {}, 1),
        ("Jaina's Light", {"skip": "Jaina's Light"}, 3),
        ("Chart Officer", {"use": "Chart Officer"}, 2),
        ("Chart Officer", {}, 3),
    ],
)
def test_an_ignored_asteroid_sets_off_damaged_controls_only_for_the_chart_officer(card, keys, damage):
    board = alone(card, speed=1, obstacles=[rock("rock", "asteroid", (600, 300))], faceup=["Damaged Controls"])
    board.do("us", move="0", **keys)
    assert board["us"].damage == damage


def test_a_plan_takes_an_optional_card_only_where_it_helps_and_exhausts_it_once():
    ships = [ship("us", "Victory II", "blue", (600, 200), speed=2, upgrades=["Admiral Piett"])]
    scenario = from_data({"game": "star-wars-armada", "ships": ships})
    best = searoom.plan(scenario, "us", ["reach 900,250"], 2, navigate="token", later="token").best
    assert [order.get("use") for order in (best.order, *best.then)] == ["Admiral Piett", None]
    ahead = searoom.plan(scenario, "us", ["reach 600,334.6"], navigate="token").best
    assert "use" not in ahead.order


def test_a_card_takes_its_target_from_place_if_none_is_named():
    board = skirmish(upgrades=["G-8"])
    board.do("us", use="G-8", place={"them": [0, 0]})
    assert board["them"].pending.slowed == 1
