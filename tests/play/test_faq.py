"""The Rules References' answers on movement, overlap, obstacles, range, sight and engagement, one test each.

Those about set-up are in test_setup.py, and those about an objective in test_objectives.py. The answers that have no
test are listed, with the reasons, in docs/reference/star-wars-rulings.md.

A small base is 43 by 71 mm and its dials stand out 7.5 mm. A joint is 67.3 mm, and a squadron is 34.2 mm across.
"""

import pytest

import searoom
from searoom.scenarios.file.loader import from_data
from tests.play.board import NAV, Board, duel, rock, ship, squadron

EDITIONS = pytest.mark.parametrize("edition", ["1.5", "1.6"])


def cr90(id, at, side="blue", **more):
    return ship(id, "CR90 A", side, at, **more)


def box(id, type, left, bottom, right, top):
    return {"id": id, "type": type, "outline": [[left, bottom], [right, bottom], [right, top], [left, top]]}


def kinds(board):
    return [event.kind for event in board.events]


def shot(board, a="a", b="b", zones=("front", "front")):
    return next(s for s in board.game.measure(board.table, a, b).shots if (s.source, s.target) == zones)


def engaged(board, a="x", b="tie"):
    return board.game.measure(board.table, a, b).to_dict()["engaged"]


def facing(gap, *others, **top):
    return Board([cr90("a", (600, 200)), cr90("b", (600, 271 + gap), "red", heading=180), *others], **top)


def fighters(gap, **top):
    pair = squadron("x", "X-wing", "blue", (600, 400)), squadron("tie", "TIE Fighter", "red", (634.2 + gap, 400))
    return Board(squadrons=pair, **top)


# Movement and overlap


def test_a_ship_is_lifted_over_whatever_lies_between_its_two_positions():
    board = Board(
        [cr90("a", (600, 200), speed=4), cr90("b", (600, 340), heading=90)],
        [squadron("x", "X-wing", "red", (600, 280))],
        obstacles=[rock("rock", "asteroid", (600, 400))],
    )
    board.straight("a")
    assert (kinds(board), board["a"].pose.at) == (["moved"], pytest.approx(600 + 469.2j))


def test_a_tool_that_is_off_the_table_destroys_nothing():
    board = Board([cr90("a", (22, 200), speed=2)])
    board.straight("a", tool="left")
    assert not board["a"].destroyed


def test_the_closest_ship_overlapped_is_the_one_at_the_shorter_range():
    board = Board([cr90("a", (600, 200)), cr90("far", (570, 305)), cr90("near", (630, 300))])
    board.straight("a")
    assert [board[name].damage for name in ("a", "near", "far")] == [1, 1, 0]


def test_exact_contact_is_no_overlap():
    board = Board([cr90("a", (600, 200)), cr90("b", (600, 353.3))], [squadron("x", "X-wing", "red", (646.1, 267.3))])
    board.straight("a")
    assert kinds(board) == ["moved"]


def test_a_station_cannot_save_a_ship_that_an_overlap_destroys():
    board = Board(
        [cr90("a", (600, 200), damage=3), cr90("b", (600, 300))], obstacles=[rock("dock", "station", (600, 200))]
    )
    board.straight("a")
    assert board["a"].destroyed


def test_a_ship_that_backs_off_onto_the_table_survives():
    board = Board([cr90("a", (600, 828)), cr90("b", (650, 878.5))])
    board.straight("a")
    assert (board["a"].destroyed, board["a"].damage) == (False, 1)


def test_an_extra_maneuver_has_its_own_speed_and_a_purrgil_goes_by_the_dial():
    whale = rock("whale", "purrgil", (600, 200 + 4 * 67.3 + 40))
    board = Board([cr90("a", (600, 200), speed=3, upgrades=["Engine Techs"])], obstacles=[whale])
    board.straight("a", navigate="token")
    board.do("a", move="0", use="Engine Techs", zone="front")
    assert (board["a"].speed, board["a"].shields["front"], board["a"].damage) == (3, 0, 1)


def test_a_ship_at_speed_0_still_resolves_the_obstacle_under_it():
    board = Board([cr90("a", (600, 200), speed=0)], obstacles=[rock("rock", "asteroid", (600, 200))])
    board.straight("a")
    assert board["a"].damage == 1


def test_a_flotilla_is_as_small_as_its_base_and_differs_only_in_overlaps():
    board = Board([ship("a", "Gozanti Cruisers", "blue", (600, 200)), cr90("b", (600, 300))])
    board.straight("a")
    assert (board["a"].card.size, board["a"].damage, board["b"].damage) == ("small", 1, 0)


def test_a_shield_dial_displaces_a_squadron_and_none_may_move_under_one():
    board = Board([cr90("a", (600, 200))], [squadron("x", "X-wing", "red", (642, 267.3))])
    board.straight("a")
    assert kinds(board) == ["moved", "displaced"]
    board.refuses("would overlap a", "x", to=[642, 267.3])


def test_displaced_squadrons_all_touch_the_ship_if_they_can():
    spots = [(600 + dx, 267.3 + dy) for dx in (-17.5, 17.5) for dy in (-7, 28)]
    board = Board([cr90("a", (600, 200))], [squadron(f"x{i}", "X-wing", "red", at) for i, at in enumerate(spots)])
    board.straight("a", place={f"x{i}": [900, 900] for i in range(4)})
    assert all("touching a." in event.text for event in board.events[1:]) and len(board.events) == 5


def test_a_displaced_squadron_that_cannot_touch_the_ship_touches_one_that_does():
    """In a lane as wide as the ship, there is room for one at its bow and one at its stern."""
    under = [squadron(f"x{i}", "X-wing", "red", at) for i, at in enumerate([(17.2, 100), (44.8, 121), (17.2, 142)])]
    board = Board([cr90("a", (31, 38))], under, table=[62, 600])
    board.straight("a")
    assert ["a squadron that touches" in event.text for event in board.events[1:]] == [False, False, True]


def test_a_squadron_that_is_displaced_onto_an_obstacle_does_not_resolve_it():
    whale = rock("whale", "purrgil", (660, 267))
    board = Board([cr90("a", (600, 200))], [squadron("x", "X-wing", "red", (620, 267.3))], obstacles=[whale])
    board.straight("a", place={"x": [650, 267.3]})
    assert (board["x"].pose.at.real, board["x"].damage) == (pytest.approx(646.1), 0)


def test_a_squadron_may_stay_where_it_is_and_has_then_moved():
    board = Board(
        squadrons=[squadron("x", "X-wing", "red", (600, 300), damage=1)],
        obstacles=[rock("dock", "station", (600, 300))],
    )
    board.do("x", to=[600, 300])
    assert board["x"].damage == 0


# Obstacles


def on_rock_and_station(**own):
    under = [rock("rock", "asteroid", (600, 290)), rock("dock", "station", (600, 245))]
    return Board([cr90("a", (600, 200), **own)], obstacles=under)


def test_the_owner_orders_the_obstacles():
    board = on_rock_and_station(damage=3)
    board.straight("a")
    assert (board["a"].destroyed, board["a"].damage) == (False, 3)
    board = on_rock_and_station(damage=3)
    board.straight("a", obstacles=["rock"])
    assert board["a"].destroyed
    on_rock_and_station().refuses("named twice", "a", move="0", obstacles=["rock", "rock"])


def test_a_station_comes_last_if_the_card_to_discard_is_the_asteroids():
    board = on_rock_and_station(damage=2)
    board.straight("a", cards=["Ruptured Engine"], discard="Ruptured Engine")
    assert (board["a"].damage, board["a"].faceup) == (2, ())


def test_damaged_controls_and_mines_act_before_a_station_can_repair():
    dock = rock("dock", "station", (600, 267))
    board = Board([cr90("a", (600, 200), damage=3, faceup=["Damaged Controls"])], obstacles=[dock])
    board.straight("a")
    assert board["a"].destroyed
    board = Board([cr90("a", (600, 200), damage=3)], obstacles=[dock, rock("mine", "proximity mine", (600, 350))])
    board.straight("a", roll=["hit", "accuracy"])
    assert board["a"].destroyed


# Range and sight


def test_dice_are_added_whatever_the_range_but_not_to_an_attack_that_gathers_none():
    board = duel(gap=250, top={"objective": "Opening Salvo", "first": "red"}, foe={"activated": True})
    assert (
        "black"
        in board.do("us", attack="them", from_="front", to="front", add=["black", "black"], defend=[]).fact.dice[-1]
    )
    duel(gap=250, battery={"front": [0, 0, 2]}, top={"objective": "Opening Salvo"}).refuses(
        "no dice", "us", attack="them"
    )


def test_the_attackers_own_zones_do_not_block_its_sight():
    board = Board([cr90("a", (600, 400)), ship("b", "Executor I", "red", (680, 330))])
    assert shot(board, zones=("front", "left")).allowed


@pytest.mark.parametrize(("x", "obstructed"), [(625, False), (621, True)])
def test_a_third_ships_base_obstructs_and_its_dials_do_not(x, obstructed):
    assert shot(facing(200, cr90("c", (x, 335)))).obstructed == obstructed


def test_a_squadron_obstructs_nothing_and_a_ship_may_attack_one_that_is_engaged():
    between = [squadron("x", "X-wing", "blue", (600, 300)), squadron("tie", "TIE Fighter", "red", (600, 340))]
    board = facing(200, squadrons=between)
    assert not shot(board).obstructed
    assert board.do("a", attack="tie").kind == "attack"


@EDITIONS
@pytest.mark.parametrize(("top", "obstructed"), [(235, False), (237, True)])
def test_an_obstacle_obstructs_where_it_shows_or_lies_under_a_dial(edition, top, obstructed):
    assert (
        shot(facing(100, edition=edition, obstacles=[box("o", "debris", 550, 150, 650, top)])).obstructed == obstructed
    )


@EDITIONS
def test_an_obstacle_obstructs_although_dials_or_bases_touch(edition):
    assert shot(facing(15, edition=edition, obstacles=[rock("o", "asteroid", (600, 243))])).obstructed
    assert not engaged(fighters(0, edition=edition, obstacles=[rock("o", "asteroid", (617, 400))]))
    assert engaged(fighters(0, edition=edition, obstacles=[rock("o", "asteroid", (650, 400))]))


@pytest.mark.parametrize(("edition", "clear"), [("1.5", True), ("1.6", False)])
def test_sight_from_a_squadrons_centre_crosses_an_obstacle_under_its_base(edition, clear):
    assert engaged(fighters(40, edition=edition, obstacles=[rock("o", "asteroid", (595, 400))])) == clear


def test_an_older_file_keeps_the_dice_of_an_attack_over_an_obstacle_under_a_dial():
    ships = [cr90("a", (600, 200)), cr90("b", (600, 371), "red", heading=180)]
    order = {"ship": "a", "attack": "b", "from": "front", "to": "front"}
    data = {"game": "star-wars-armada", "ships": ships, "obstacles": [box("o", "debris", 550, 150, 650, 240)]}
    for format, obstructed in ((1, False), (2, True)):
        assert (
            searoom.run(from_data(data | {"format": format, "orders": [order]})).events[0].fact.obstructed == obstructed
        )
    reading = {"figures": {"covered_obstacles": "hidden"}, "obstacles": [rock("o", "asteroid", (600, 243))]}
    assert shot(facing(15, **reading)).obstructed


@pytest.mark.parametrize(("bottom", "allowed"), [(336, True), (333, False)])
def test_dust_under_the_defender_stops_a_shot_only_if_it_shows_or_is_under_the_dial(bottom, allowed):
    assert shot(facing(100, obstacles=[box("dust", "dust field", 550, bottom, 650, 400)])).allowed == allowed


def test_dust_under_a_third_ship_still_stops_a_shot():
    assert not shot(facing(200, cr90("c", (600, 335)), obstacles=[rock("dust", "dust field", (600, 335))])).allowed


# Engagement


def test_a_squadron_may_attack_one_at_distance_1_that_it_is_not_engaged_with():
    pieces = [
        squadron("x", "X-wing", "blue", (600, 400)),
        squadron("tie", "TIE Fighter", "red", (700, 400)),
        squadron("other", "TIE Fighter", "red", (540, 400)),
    ]
    board = Board(squadrons=pieces, obstacles=[rock("o", "asteroid", (650, 400))])
    assert (engaged(board), engaged(board, b="other")) == (False, True)
    assert board.do("x", attack="tie").fact.obstructed


def test_grit_does_not_free_a_squadron_from_one_heavy_enemy_and_one_that_is_not():
    gritty = squadron("x", "X-wing", "blue", (600, 400), keywords={"grit": True})
    foes = [squadron("tie", "TIE Fighter", "red", (660, 400)), squadron("bomber", "TIE Bomber", "red", (540, 400))]
    Board(squadrons=[gritty, *foes]).refuses("engaged", "x", to=[600, 500])
    assert Board(squadrons=[gritty, foes[0]]).do("x", to=[600, 500]).kind == "moved"


def test_a_squadron_is_not_engaged_by_what_it_flies_past():
    board = fighters(80)
    board.do("tie", to=[485, 400])
    assert not engaged(board)


def test_a_squadron_need_not_move_or_attack_and_a_rogue_does_both_in_either_order():
    rogues = [squadron(name, "YT-2400", "blue", (x, 600)) for name, x in (("r1", 900), ("r2", 1200))]
    ties = [squadron(name, "TIE Bomber", "red", at) for name, at in (("t1", (900, 660)), ("t2", (1200, 800)))]
    board = duel(NAV, [*rogues, *ties], 400)
    board.straight("us"), board.straight("them")
    board.do("r1", attack="t1", roll=["accuracy"] * 4), board.do("r1", to=[900, 500])
    board.do("r2", to=[1200, 740]), board.do("r2", attack="t2", roll=["accuracy"] * 4)
    assert board.do("t1", end=True).kind == "end"


@pytest.mark.parametrize(("y", "reached"), [(430, True), (450, False)])
def test_a_relay_must_itself_be_in_command_range(y, reached):
    pair = [squadron("relay", "VCX-100", "blue", (600, y)), squadron("x", "X-wing", "blue", (600, 600))]
    board = duel("squadron", pair, 500)
    board.do("us", squadron="dial")
    board.do("x", end=True) if reached else board.refuses("commands squadrons at", "x", end=True)


# The end of the game


def test_a_side_whose_only_ships_are_set_aside_has_lost_and_they_are_destroyed():
    late = ship("late", "Raider I", "blue", (0, 0), aside=True)
    board = duel(NAV, [squadron("x", "X-wing", "blue", (0, 0), aside=True)], friends=[late], points=60)
    table = board._apply("us", {"manual": "a lucky shot", "damage": 9})[0]
    assert (table.winner, table.score["red"]) == ("red", 60 + 44 + 13)


def test_in_a_tournament_flotillas_do_not_save_a_fleet_and_the_round_is_played_out():
    flotilla = ship("goz", "Gozanti Cruisers", "blue", (1200, 200), dials=[NAV])
    for tournament in (False, True):
        board = duel(gap=400, friends=[flotilla], top={"tournament": tournament})
        board.do("us", manual="a lucky shot", damage=9)
        assert board.table.phase == "ship"
        board.finish_round(command=None)
        assert board.table.winner == ("red" if tournament else "")
    assert board.table.score == {"blue": 0, "red": 400}


def test_in_a_tournament_the_second_player_wins_if_both_fleets_are_lost():
    flotilla = ship("goz", "Gozanti Cruisers", "blue", (1200, 200), dials=[NAV])
    board = duel(gap=400, friends=[flotilla], foe={"points": 450}, top={"tournament": True})
    board.do("them", manual="a lucky shot", damage=9), board.do("us", manual="another", damage=9)
    board.finish_round(command=None)
    assert (board.table.winner, board.table.score) == ("red", {"blue": 450, "red": 400})
