"""Each card that places a piece or moves an obstacle, where its text applies and where it does not."""

import pytest

from searoom.rulesets.star_wars.model.cards import data
from tests.play.board import NAV, SQUAD, Board, duel, rock, ship, skirmish, squadron


def aside(id, type, **more):
    return {"id": id, "type": type, "side": "blue", "aside": True, **more}


def mines(board):
    return [piece.pose.at for piece in board.table.pieces.values() if piece.type == "proximity mine"]


def test_raddus_deploys_a_ship_of_command_3_or_less_at_distance_2_of_his_own():
    friends = [aside("late", "CR90 A"), aside("large", "Starhawk Mark I"), ship("other", "CR90 A", "blue", (1200, 200))]
    board = skirmish(upgrades=["Admiral Raddus"], friends=friends, top={"round": 2})
    board.refuses("command value", "large", deploy=[760, 200])
    board.refuses("too far", "late", deploy=[1270, 200])
    board.do("late", deploy=[760, 200])


def test_profundity_deploys_a_small_ship_at_distance_1_on_squadrons_with_its_officer():
    friends = [aside("late", "CR90 A"), aside("large", "Gladiator I")]
    under = [squadron("x", "X-wing", "red", (700, 200))]
    board = skirmish(upgrades=["Profundity", "Ezra Bridger"], friends=friends, squadrons=under, top={"round": 2})
    board.refuses("command value of 1", "large", deploy=[500, 200])
    board.refuses("too far", "late", deploy=[730, 200])
    board.do("late", deploy=[700, 200], choose="Ezra")
    assert board["x"].pose.at != 700 + 200j
    assert (board["us"].upgrades, board["late"].upgrades) == (("Profundity",), ("Ezra Bridger",))


def test_corvus_redeploys_once_within_its_zone():
    board = duel(upgrades=["Corvus"], gap=400)
    board.refuses("deployment zone", "us", deploy=[900, 170])
    board.do("us", deploy=[900, 100], speed=3)
    board.refuses("no rule or card", "us", deploy=[800, 100])
    duel(gap=400).refuses("no rule or card", "us", deploy=[900, 100])


def test_hyperspace_rings_give_scout_which_deploys_beyond_distance_5_of_enemies():
    waiting = [aside("a", "V-19"), aside("b", "V-19"), aside("rogue", "YT-2400")]
    board = duel(upgrades=["Hyperspace Rings"], gap=400, squadrons=waiting)
    board.refuses("without Rogue", "us", use="Rings", target="rogue")
    board.do("us", use="Rings", target="a")
    board.refuses("friendly ship", "b", deploy=[1200, 680])
    board.refuses("friendly ship|too near", "a", deploy=[900, 680])
    board.do("a", deploy=[1200, 680])


@pytest.mark.parametrize(("x", "speed"), [(1010, 0), (1020, 2)])
def test_a_grav_well_stops_a_ship_that_deploys_at_distance_3(x, speed):
    board = skirmish(upgrades=["G7-X Grav Well Projector"], friends=[aside("late", "CR90 A")], gap=400)
    board.do("us", use="G7-X", at=[800, 100])
    board.refuses("has placed", "us", use="G7-X", at=[900, 100])
    board.do("late", deploy=[x, 100], speed=2)
    assert board["late"].speed == speed


def test_grav_shift_reroute_moves_each_obstacle_near_its_token_once():
    rocks = {"obstacles": [rock("near", "debris", (1000, 450)), rock("far", "debris", (1420, 450))]}
    board = duel(upgrades=["Grav Shift Reroute"], top=rocks, squadrons=[squadron("x", "X-wing", "red", (1050, 540))])
    board.do("us", use="Grav Shift", at=[1200, 450])
    board.refuses("grav shift token", "us", use="Grav Shift", place={"far": [1420, 500]})
    board.refuses("too far", "us", use="Grav Shift", place={"near": [1000, 320]})
    board.do("us", use="Grav Shift", place={"near": [1050, 540]})
    board.refuses("already acted", "us", use="Grav Shift", place={"near": [1000, 600]})


def test_ezra_moves_an_obstacle_at_distance_2_as_the_dial_is_revealed():
    rocks = {"obstacles": [rock("near", "debris", (750, 200)), rock("far", "debris", (430, 200))]}
    board = duel(upgrades=["Ezra Bridger"], top=rocks, gap=400)
    board.refuses("beyond that", "us", use="Ezra", place={"far": [430, 250]})
    board.refuses("overlap us", "us", use="Ezra", place={"near": [630, 200]})
    board.refuses("too far", "us", use="Ezra", place={"near": [750, 326]})
    board.do("us", use="Ezra", place={"near": [750, 324]})
    assert (board["near"].pose.at, board["us"].upgrades) == (750 + 324j, ())


def test_proximity_mines_number_half_the_engineering_value_and_keep_their_distances():
    board = duel(upgrades=["Proximity Mines"], type="Victory II", dials=[NAV] * 3)
    board.refuses("places 2 tokens", "us", use="Mines", at=[[1200, 100], [1200, 300], [1200, 500]])
    board.refuses("every other mine", "us", use="Mines", at=[[1200, 100], [1200, 190]])
    board.refuses("every enemy ship", "us", use="Mines", at=[900, 386])
    board.do("us", use="Mines", at=[[1200, 100], [1200, 200]])
    assert mines(board) == [1200 + 100j, 1200 + 200j]
    duel(upgrades=["Proximity Mines"], top={"round": 2}).refuses("set-up", "us", use="Mines", at=[1200, 100])


def test_sabine_lays_a_mine_by_an_obstacle_and_away_from_enemies():
    board = duel(upgrades=["Sabine Wren"], top={"obstacles": [rock("rock", "debris", (900, 386))]})
    board.refuses("an obstacle", "us", use="Sabine", at=[1060, 386])
    board.refuses("every enemy ship", "us", use="Sabine", at=[820, 386])
    board.do("us", use="Sabine", at=[830, 386])
    assert mines(board) == [830 + 386j]


def test_mart_mattin_lays_a_mine_at_distance_1_in_place_of_activating():
    board = duel(
        NAV, [squadron("mart", "Mart Mattin", "blue", (900, 200)), squadron("x", "X-wing", "red", (900, 600))], gap=400
    )
    board.refuses("start of the Squadron Phase", "mart", use="Mart", at=[900, 280])
    for name in ("us", "them"):
        board.straight(name)
    board.refuses("too far", "mart", use="Mart", at=[900, 310])
    board.do("mart", use="Mart", at=[900, 280])
    assert (mines(board), board["mart"].activated) == ([900 + 280j], True)


@pytest.mark.parametrize(
    ("card", "edition", "x"),
    [("Rapid Launch Bays", "1.6", 728.9), ("Rapid Launch Bays", "1.5", 680.9), ("Invisible Hand", "1.6", 789.4)],
)
def test_a_launched_squadron_is_within_its_distance_and_may_attack_but_not_move(card, edition, x):
    wing = [aside("a", "Vulture"), squadron("foe", "YT-1300", "red", (x + 60, 260))]
    board = duel(SQUAD, wing, upgrades=[card], gap=400, top={"edition": edition})
    at_reveal = (card, edition) == ("Rapid Launch Bays", "1.6")
    if not at_reveal:
        board.refuses("squadron command", "us", use=card, place={"a": [x - 1, 200]})
        board.do("us", squadron="dial")
    board.refuses("too far", "us", use=card, place={"a": [x + 1, 200]})
    board.do("us", use=card, place={"a": [x - 1, 200]})
    if at_reveal:
        board.do("us", squadron="dial")
    assert len(board.do("a", attack="foe").fact.dice) == (4 if card == "Invisible Hand" else 3)
    board.do("foe", manual="out of the way", at=[1200, 200])
    board.refuses("cannot move while us", "a", to=[x, 150])


def test_invisible_hand_launches_only_swarm():
    board = skirmish(squadrons=[aside("a", "Hyena")], upgrades=["Invisible Hand"])
    board.refuses("with Swarm", "us", use="Invisible Hand", place={"a": [700, 200]})


@pytest.mark.parametrize(
    ("type", "x", "returns"),
    [("TIE Fighter", 940, True), ("TIE Fighter", 950, False), ("Howlrunner", 940, False), ("TIE Phantom", 940, False)],
)
def test_reserve_hangar_deck_returns_a_plain_swarm_squadron_lost_at_distance_5(type, x, returns):
    wing = [
        squadron("a", type, "blue", (x, 200)),
        squadron("foe", "X-wing", "red", (x + 80, 200)),
        squadron("b", "X-wing", "red", (420, 200)),
    ]
    board = duel(NAV, wing, upgrades=["Reserve Hangar Deck"], gap=400, speed=0)
    for name in ("us", "them"):
        board.straight(name)
    board.do("a", end=True)
    board.do("foe", attack="a", roll=["blue hit"] * 4)
    if not returns:
        board.refuses("acts only", "us", use="Reserve Hangar", place={"a": [700, 200]})
        return
    board.refuses("not engaged", "us", use="Reserve Hangar", place={"a": [520, 200]})
    board.do("us", use="Reserve Hangar", place={"a": [700, 200]})
    assert (board["a"].in_play, board["a"].damage, board["a"].activated, board.table.score["red"]) == (True, 1, True, 0)


@pytest.mark.parametrize(
    ("y", "lost", "score"), [(850, False, (40, 0)), (750, False, (0, 0)), (850, True, (0, 15 + 44))]
)
def test_mercy_mission_scores_within_the_enemys_zone(y, lost, score):
    runner = ship("runner", "CR90 A", "blue", (1200, 100), speed=0, dials=[NAV], upgrades=["Mercy Mission"], points=44)
    board = duel(friends=[runner], gap=400, top={"round": 6})
    board.do("runner", manual="it has flown", at=[1200, y], damage=4 * lost)
    board.finish_round()
    assert (board.table.score["blue"], board.table.score["red"]) == score


def test_mercy_mission_goes_to_a_small_ship_that_is_not_the_flagship():
    friends = [ship("runner", "CR90 A", "blue", (1200, 100)), ship("large", "Victory I", "blue", (900, 100))]
    board = skirmish(upgrades=["Mercy Mission"], friends=friends)
    board.refuses("small", "us", use="Mercy Mission", target="large")
    board.do("us", use="Mercy Mission", target="Runner")
    assert (board["us"].upgrades, board["runner"].upgrades) == ((), ("Mercy Mission",))


def test_set_up_sets_aside_only_what_a_card_can_hold():
    ships = [
        aside("host", "Gladiator I", upgrades=["Rapid Launch Bays", "Profundity"]),
        aside("small", "CR90 A"),
        aside("big", "Victory I"),
    ]
    wing = [aside(name, "X-wing") for name in "abc"]
    board = Board([*ships, aside("foe", "CR90 A") | {"side": "red"}], wing, play="game", first="blue")
    board.refuses("no card", "big", set_aside=True)
    for name in ("small", "a", "b"):
        board.do(name, set_aside=True)
    board.refuses("no card", "c", set_aside=True)
    assert (board["small"].set_aside_by, board["a"].set_aside_by) == ("Profundity", "Rapid Launch Bays")


@pytest.mark.parametrize(("points", "host_worth", "score"), [(200, 200 - 20 - 3, 44 + 20 + 3), (56, 56, 44)])
def test_the_cards_that_profundity_hands_over_score_with_their_new_ship(points, host_worth, score):
    # A Gladiator I costs 56 and a CR90 A 44. General Dodonna costs 20, and Ezra Bridger 3.
    upgrades = ["Profundity", "General Dodonna", "Ezra Bridger"]
    board = duel(upgrades=upgrades, points=points, flagship=True, friends=[aside("late", "CR90 A")], top={"round": 2})
    board.do("late", deploy=[700, 200], choose=["Dodonna", "Ezra"])
    assert (board["us"].card.points, board["us"].flagship, board["late"].flagship) == (host_worth, False, True)
    board.do("late", manual="shot down", destroyed=True)
    assert board.table.score["red"] == score


@pytest.mark.parametrize(("officer", "cost"), [("Bail Organa (officer)", 7), ("Strategic Adviser", 4)])
def test_an_officer_takes_its_points_from_profundity(officer, cost):
    board = duel(upgrades=["Profundity", officer], points=200, friends=[aside("late", "CR90 A")], top={"round": 2})
    board.do("late", deploy=[700, 200], choose=[officer])
    assert (board["us"].card.points, board["late"].card.points) == (200 - cost, 44 + cost)


def test_every_upgrade_has_a_cost():
    assert {card for cards in data("upgrades").values() for card in cards} == set(data("upgrade_costs"))
