"""Objectives, from their cards and clarifications. Blue is the first player. Tokens here are 30 mm across."""

import json

import pytest

import searoom
from searoom.scenarios.file.loader import from_data
from tests.play.board import NAV, Board, duel, rock, ship, skirmish, squadron

FRONT = {"attack": "them", "from_": "front", "to": "front"}
MISS = ["red blank", "red blank", "black blank", "black blank"]


def token(id, at):
    return rock(id, "objective token", at)


def under(objective, *obstacles, game=duel, top=None, **more):
    return game(top={"objective": objective, "obstacles": list(obstacles), **(top or {})}, **more)


def tokens(board):
    return [player.victory_tokens for player in board.table.players.values()]


def front_shot(board):
    return next(s for s in board.game.measure(board.table, "us", "them").shots if s.source == s.target == "front")


# General means


def test_victory_tokens_are_worth_what_the_card_says():
    board = under("Precision Strike")
    board.do(victory_tokens=2, side="red")
    assert board.table.score == {"blue": 0, "red": 30}
    board.refuses("has only 2", victory_tokens=-3, side="red")
    duel().refuses("no value", victory_tokens=1, side="red")


def test_a_token_is_placed_moved_and_removed_and_its_game_still_has_odds_and_a_picture(tmp_path):
    orders = [
        {"new_token": "mine", "at": [600, 380]},
        {"new_token": "objective token", "at": [900, 400]},
        {"ship": "token-1", "to": [950, 400], "allow": "a card"},
        {"ship": "token-1", "removed": True},
        {"ship": "a", "move": "0", "roll": ["hit", "hit"]},
    ]
    scenario = from_data(
        {"game": "star-wars-armada", "ships": [ship("a", "CR90 A", "blue", (600, 200))], "orders": orders}
    )
    result = searoom.run(scenario)
    assert [e["kind"] for e in result.to_dict()["events"]] == ["deployed"] * 3 + ["removed", "moved", "mine"]
    assert searoom.odds(scenario, samples=200).to_dict()
    searoom.draw(result, tmp_path / "mine.html")


def test_measuring_to_everything_lists_the_nearest_first():
    board = under("Contested Outpost", rock("dock", "station", (600, 280)))
    found = [(m.b, m.to_dict()["at"][0]) for m in board.game.measure_to_all(board.table, "dock")]
    assert found == [("us", 1), ("them", 1)] and json.dumps(found)


def test_an_obstacle_moves_within_its_distance_onto_nothing_and_carries_its_tokens():
    pieces = (
        rock("r", "asteroid", (1000, 450)),
        rock("s", "station", (1100, 450)),
        rock("m", "proximity mine", (1000, 455)),
    )
    board = under("Navigational Hazards", *pieces, gap=400)
    board.refuses("from round 2", "r", to=[1000, 460])
    board.finish_round(command=None)
    board.refuses("within distance 1-2 of where it is", "r", to=[875, 450])
    board.refuses("must not overlap s", "r", to=[1080, 450])
    board.refuses("no rule or card moves s", "s", to=[1110, 450])
    board.do("r", to=[876, 450])
    assert board["m"].pose.at == 876 + 455j


def test_an_obstacle_may_stay_under_a_ship_or_move_out_and_harms_it_only_after_a_maneuver():
    for to in ([600, 200], [680, 200]):
        board = under("Navigational Hazards", rock("r", "asteroid", (600, 200)), game=skirmish)
        board.do("r", to=to)
        assert (board["us"].pose.at, board["us"].damage) == (600 + 200j, 0)


def test_a_purrgil_moves_under_any_objective_and_may_stay_put():
    board = under("Opening Salvo", rock("p", "purrgil", (1000, 450)), game=skirmish)
    assert [board.do("p", to=to).kind for to in ([1000, 450], [1100, 450])] == ["deployed"] * 2


def test_doomed_station_draws_obstacles_straight_to_the_rift():
    board = under(
        "Doomed Station", rock("r", "debris", (800, 450)), rock("g", "gravity rift", (1000, 450)), game=skirmish
    )
    board.refuses("straight toward g", "r", to=[880, 480])
    board.refuses("end of distance 1", "r", to=[850, 450])
    board.do("r", to=[880, 450]), board.do("r", to=[970, 450])
    assert board["r"].destroyed


def test_an_exogorth_touches_an_obstacle_and_displaces_squadrons():
    worm = {"id": "worm", "type": "exogorth", "diameter": 30, "aside": True}
    fighter = squadron("x", "X-wing", "blue", (1040, 450))
    board = under("Infested Fields", rock("r", "asteroid", (1000, 450)), worm, squadrons=[fighter], top={"round": 2})
    board.refuses("must touch an obstacle", "worm", deploy=[1032, 450])
    board.do("worm", deploy=[1030, 450])
    assert board["x"].pose.at == pytest.approx(1062.1 + 450j)


# Mines and stations as targets


def test_a_ship_attacks_a_mine_with_its_anti_squadron_dice_as_a_whole_attack():
    mines = rock("m", "proximity mine", (600, 330)), rock("n", "proximity mine", (600, 200))
    board = under("Opening Salvo", *mines, gap=400, squadrons=[squadron("x", "X-wing", "red", (620, 380))])
    board.refuses("on top of n", "us", attack="n")
    assert {"ship": "us", "attack": "m", "from": "front"} in board.game.legal_orders(board.table)
    assert board.do("us", attack="m", roll=["blue hit"]).fact.range == "close"
    assert board["m"].destroyed and board["m"].group == "obstacles"
    board.refuses("each attack needs another zone", "us", attack="x")
    under(
        "Opening Salvo", mines[0], game=skirmish, gap=400, squadrons=[squadron("x", "X-wing", "red", (620, 380))]
    ).refuses("only a ship", "x", attack="m")


def station(bottom, **more):
    return {
        "id": "dock",
        "type": "station",
        "outline": [[560, bottom], [640, bottom], [640, bottom + 40], [560, bottom + 40]],
        **more,
    }


@pytest.mark.parametrize(("bottom", "band"), [(358, "close"), (360, "medium"), (541, None)])
def test_range_to_a_station_is_to_its_token(bottom, band):
    board = under("Station Assault", station(bottom), gap=500)
    found = board.game.measure(board.table, "us", "dock")
    assert [(s.range, s.obstructed) for s in found.shots if s.source == "front"] == [(band, False)]
    assert [s.allowed for s in found.shots if s.source == "rear"] == [False] and found.to_dict()


def test_a_station_takes_facedown_cards_and_stays_on_the_table_when_destroyed():
    board = under("Station Assault", station(300, damage=5), gap=200, top={"round": 6})
    board.do("us", attack="dock", roll=["red crit", "red double", "black hit+crit", "black blank"])
    assert (board["dock"].damage, board["dock"].in_play, board.table.seen) == (10, True, ())
    assert front_shot(board).obstructed
    board.refuses("destroyed", "us", attack="dock")
    board.finish_round()
    assert board.table.score == {"blue": 40, "red": 0}


def test_a_station_is_not_attacked_from_on_top_of_it_or_by_its_owner_and_repairs_no_attacker():
    board = under("Station Assault", station(230), game=skirmish, damage=1)
    board.refuses("on top of the station", "us", attack="dock")
    board.refuses("friendly", "them", attack="dock")
    board.straight("us")
    assert board["us"].damage == 1
    under("Opening Salvo", station(300)).refuses("cannot be attacked", "us", attack="dock")


def test_a_squadron_attacks_a_station_at_distance_1():
    bomber = [squadron("y", "Y-wing", "blue", (700, 420))]
    board = under("Station Assault", station(400), game=skirmish, gap=400, squadrons=bomber)
    board.do("y", attack="dock", roll=["black hit+crit"])
    assert board["dock"].damage == 2


# Objectives that change a ruling


def test_the_contested_outpost_neither_obstructs_nor_repairs_and_goes_to_the_greater_command():
    dock = rock("dock", "station", (600, 290))
    assert front_shot(under("Most Wanted", dock)).obstructed
    pair = [squadron("x", "X-wing", "blue", (1000, 400)), squadron("tie", "TIE Fighter", "red", (1100, 400))]
    board = under("Contested Outpost", dock, rock("other", "station", (1050, 400)), squadrons=pair, damage=1, gap=200)
    assert not front_shot(board).obstructed and board.game.measure(board.table, "x", "tie").to_dict()["engaged"]
    board.finish_round()
    assert (board["us"].damage, tokens(board), board.table.score["red"]) == (1, [0, 1], 20)


@pytest.mark.parametrize(
    ("ends", "dice"),
    [
        (((500, 290), (700, 290)), 2),
        (((614, 290), (800, 290)), 2),  # only a token is crossed
        (((616, 290), (800, 290)), 4),
        (((610, 240), (500, 330)), 4),  # the attacker is on a token
    ],
)
def test_the_jamming_barrier_takes_half_the_dice(ends, dice):
    board = under("Jamming Barrier", token("t1", ends[0]), token("t2", ends[1]))
    assert ("crosses the Jamming Barrier" in front_shot(board).ruling.text) == (dice == 2)
    assert len(board.do("us", **FRONT, defend=[]).fact.rolled) == dice


def expected_damage_where_it_stands(board):
    (course,) = board.game.preview(board.table, "us", shots=True).courses
    return course.details["damage_given"]


def test_a_preview_counts_the_jamming_barrier_and_advanced_gunnery():
    """Two red dice are worth 0.75 each, and two black ones 1 each."""
    for ends, damage in (
        (((500, 290), (700, 290)), 2),
        (((616, 290), (800, 290)), 3.5),
        (((610, 240), (500, 330)), 3.5),
    ):
        board = under("Jamming Barrier", token("t1", ends[0]), token("t2", ends[1]), game=skirmish, speed=0)
        assert expected_damage_where_it_stands(board) == damage
    assert (
        "clears the Jamming Barrier by 1.0 mm"
        in front_shot(under("Jamming Barrier", token("a", (616, 290)), token("b", (800, 290)))).ruling.text
    )
    board = under("Advanced Gunnery", game=skirmish, speed=0, objective_ship=True, top={"first": "red"})
    assert expected_damage_where_it_stands(board) == 7


def test_minefields_deals_a_faceup_card_for_a_crit_and_shows_in_a_preview():
    board = under("Minefields", token("t", (600, 390)), gap=400)
    assert all(
        "sets off t" in c.summary for c in board.game.preview(board.table, "us").courses if c.order["move"] == "0"
    )
    board.straight("us", roll=["hit", "crit"], cards=["Crew Panic"])
    assert (board["us"].damage, board["us"].faceup, board["t"].destroyed) == (2, ("Crew Panic",), True)
    board = under("Most Wanted", token("t", (600, 390)), gap=400)
    board.straight("us")
    assert board["t"].in_play


def test_advanced_gunnery_lets_an_objective_ship_fire_twice_from_a_zone():
    board = under("Advanced Gunnery", objective_ship=True, foe={"objective_ship": True})
    board.do("us", **FRONT, roll=MISS)
    board.refuses("cannot repeat a target", "us", **FRONT)
    board.do("us", move="", navigate="dial")
    for _ in range(2):
        board.do("them", attack="us", from_="front", to="front", roll=["red blank"] * 3 + ["blue accuracy"] * 3)
    board = under(
        "Advanced Gunnery", friends=[ship("other", "CR90 A", "red", (700, 350), dials=[NAV])], objective_ship=True
    )
    board.do("us", **FRONT, roll=MISS)
    assert board.do("us", attack="other", from_="front").kind == "attack"
    board = under("Advanced Gunnery")
    board.do("us", **FRONT, roll=MISS)
    board.refuses("another zone", "us", **FRONT)


def test_a_destroyed_objective_ship_scores_its_card_twice_but_not_its_upgrades():
    board = under("Most Wanted", objective_ship=True, points=70)
    assert board._apply("us", {"manual": "a shot", "damage": 9})[0].score["red"] == 70 + 56


def test_most_wanted_adds_a_die_against_an_objective_ship_only():
    boards = [under("Most Wanted", foe={"objective_ship": wanted}) for wanted in (True, False)]
    assert [len(board.do("us", **FRONT, defend=[]).fact.dice) for board in boards] == [5, 4]


@pytest.mark.parametrize(("first", "damage"), [("blue", 1), ("red", 0)])
def test_dangerous_territory_spares_the_second_player_and_gives_one_token_an_overlap(first, damage):
    pieces = (
        rock("r", "asteroid", (600, 300)),
        token("t1", (600, 300)),
        token("t2", (605, 300)),
        token("off", (600, 260)),
    )
    board = under("Dangerous Territory", *pieces, game=skirmish, gap=400, top={"first": first})
    board.straight("us")
    assert (board["us"].damage, board.table.score["blue"]) == (damage, 15)
    assert [board[name].in_play for name in ("t1", "t2", "off")] == [False, True, True]


def test_navigational_hazards_scores_for_the_opponent_of_a_ship_that_is_harmed():
    board = under("Navigational Hazards", rock("r", "debris", (600, 300)), rock("s", "station", (600, 250)), gap=400)
    board.straight("us")
    assert tokens(board) == [0, 1]


@pytest.mark.parametrize(("y", "won"), [(300, [1, 0]), (420, [0, 1]), (200, [0, 1])])
def test_fire_lanes_counts_the_dice_in_range_and_is_lost_by_standing_on_a_token(y, won):
    """At y = 300, two red and two black dice beat the Victory's three red. At 420 its blue dice reach too."""
    board = under("Fire Lanes", token("t", (600, y)), game=skirmish, gap=300)
    board.do(next="round")
    assert tokens(board) == won


@pytest.mark.parametrize(("heading", "dice"), [(0, 3), (90, 4)])
def test_the_solar_corona_costs_an_accuracy_if_any_of_it_is_in_the_arc(heading, dice):
    ships = [
        ship("us", "Gladiator I", "blue", (200, 200), heading),
        ship("them", "Victory II", "red", (200 + 180 * bool(heading), 380 - 2 * heading)),
    ]
    board = Board(ships, objective="Solar Corona", corona="left")
    assert len(board.do("us", attack="them", from_="front", roll=["red accuracy", *MISS[1:]]).fact.dice) == dice


def test_targeting_beacons_gives_the_second_player_two_rerolls_however_many_are_near():
    board = under(
        "Targeting Beacons", token("t1", (700, 400)), token("t2", (500, 400)), game=skirmish, top={"first": "red"}
    )
    assert (
        board.do(
            "us",
            **FRONT,
            roll=[
                *MISS,
                "red hit",
                "red hit",
            ],
        ).fact.damage
        == 2
    )


def test_rift_ambush_flings_a_ship_that_ends_near_the_rift():
    board = under("Rift Ambush", rock("g", "gravity rift", (700, 365)), gap=500)
    board.straight("us")
    board.refuses("click|straight", "us", move="R1")
    board.do("us", move="0")
    assert board["us"].pose.at == pytest.approx(600 + 334.6j) and board.table.active == ""


def test_rift_assault_damages_a_slow_ship_near_the_rift():
    board = under("Rift Assault", rock("g", "gravity rift", (700, 200)), game=skirmish, gap=400)
    board.do(next="round")
    assert (board["us"].damage, board["them"].damage) == (1, 0)


def test_tokens_are_picked_up_at_distance_1_one_at_a_reveal():
    near = token("t1", (700, 200)), token("t2", (500, 200)), token("far", (720, 200))
    under("Intel Sweep", *near).refuses("only an objective ship", "us", pick_up="t1")
    board = under("Salvage Run", *near)
    board.refuses("7.0 mm too far", "us", pick_up="far")
    board.do("us", pick_up="t1")
    board.refuses("one at each reveal", "us", pick_up="t2")
    assert board.table.score["blue"] == 20


def test_blockade_run_scores_ships_in_the_first_players_zone_flotillas_too():
    runner = ship("goz", "Gozanti Cruisers", "red", (300, 600), dials=[NAV])
    board = under(
        "Blockade Run",
        friends=[runner],
        gap=400,
        top={"round": 6, "tournament": True, "fleets": [{"side": "blue", "edge": "left"}]},
    )
    board.do("them", manual="a lucky shot", damage=9)
    board.finish_round()
    assert (tokens(board), board.table.winner) == ([1, 1], "blue")


def test_hyperspace_assault_brings_everything_in_at_one_token():
    late = [squadron(name, "TIE Fighter", "red", (0, 0), aside=True) for name in ("x", "y")]
    board = under(
        "Hyperspace Assault", token("t1", (1000, 450)), token("t2", (1400, 450)), squadrons=late, top={"round": 2}
    )
    board.do("x", deploy=[1000, 500])
    board.refuses("distance 1 of an objective token", "y", deploy=[1400, 500])
    board.finish_round()
    assert not board["t1"].in_play
