"""Set-up. The table is 1828.8 by 914.4 mm, and distances 1, 2, 3 and 5 end at 76.5, 124.5, 185 and 304.8."""

from random import Random

import pytest
import shapely

import searoom
from searoom.rulesets.star_wars.model.card_names import official
from searoom.rulesets.star_wars.model.objectives import OBJECTIVES
from searoom.scenarios.file.loader import from_data
from tests.play.board import Board, rock, ship, squadron

FLEETS = [
    ("a1", "CR90 A", "blue"),
    ("a2", "MC80 Command", "blue"),
    ("b1", "Raider I", "red"),
    ("b2", "Victory I", "red"),
]
FAR_ROCK = rock("rock", "asteroid", (1400, 450))


def waiting(fleets=FLEETS, squadrons=0, **top):
    ships = [{"id": id, "type": type, "side": side, "aside": True, "flagship": id == "a2"} for id, type, side in fleets]
    wings = [(f"{side[0]}x{i}", side) for side in ("blue", "red") for i in range(squadrons)]
    fighters = [{"id": id, "type": "X-wing", "side": side, "aside": True} for id, side in wings]
    return {"ships": ships, "squadrons": fighters, "play": "game", "first": "blue", **top}


def deploying(*arguments, **top):
    return Board(**waiting(*arguments, **{"obstacles": [FAR_ROCK], **top}))


def step(board):
    return board.table.status().get("Set-up")


def test_every_standard_objective_has_a_row():
    assert set(OBJECTIVES) == {name for name, kind in official("objectives").items() if kind != "campaign"}


@pytest.mark.parametrize("objective", [None, *OBJECTIVES])
def test_the_legal_orders_lead_through_a_set_up_that_breaks_no_rule(objective):
    board, chance = (
        Board(**waiting(squadrons=3, **({"objective": objective} if objective else {}))),
        Random(objective or ""),
    )
    while board.table.phase == "setup":
        order = chance.choice([order for order in board.game.legal_orders(board.table) if "set_aside" not in order])
        assert "allow" not in order
        board.table, events = board.game.apply(board.table, board.game.parse_order(order))
        assert all(event.text for event in events)
    assert board.table.phase == "command" and not any(board[id].aside for id, *_ in FLEETS)


def test_the_standard_obstacles_are_three_asteroids_two_debris_fields_and_a_station():
    board = Board(**waiting())
    assert [p.type for p in board.table.pieces.values()][4:] == [*["asteroid"] * 3, *["debris"] * 2, "station"]
    assert len({p.outline for p in board.table.pieces.values() if p.group == "obstacles"}) == 6


def test_obstacles_are_placed_in_turn_in_the_setup_area_clear_of_the_edges_and_each_other():
    discs = [{"id": id, "type": "asteroid", "diameter": 30, "aside": True} for id in ("r1", "r2")]
    board = Board(**waiting(obstacles=discs))
    assert step(board) == "red places an asteroid"
    board.refuses("too soon for a1", "a1", deploy=[600, 100])
    board.refuses("within the setup area, and sticks out by 0.8", "r1", deploy=[319, 400])
    board.refuses("beyond distance 3 of the players' edges", "r1", deploy=[600, 199])
    board.do("r1", deploy=[600, 200.1])
    assert step(board) == "blue places an asteroid"
    board.refuses("beyond distance 1 of other obstacles", "r2", deploy=[706.5, 200.1])
    board.do("r2", deploy=[706.6, 200.1])
    assert step(board) == "blue deploys a ship"


def test_on_a_square_table_obstacles_keep_only_distance_1_from_the_sides():
    board = Board(
        **waiting(table=[914.4, 914.4], obstacles=[{"id": "r", "type": "debris", "diameter": 30, "aside": True}])
    )
    board.refuses("beyond distance 1 of the other two edges", "r", deploy=[91, 400])
    assert board.do("r", deploy=[92, 400]).kind == "deployed"


def test_a_ship_deploys_with_its_base_in_the_zone_on_no_ship_and_not_at_speed_0():
    board = deploying()
    board.refuses("sticks out by 0.5", "a1", deploy=[600, 150])
    board.refuses("sticks out by 0.3", "a1", deploy=[326, 100])
    board.refuses("speed from 1 to 4", "a1", deploy=[600, 100], speed=0)
    board.do("a1", deploy=[600, 149.5])  # its front dial is outside the zone
    board.refuses("too soon for a2: first red deploys", "a2", deploy=[900, 100])
    board.do("b1", deploy=[600, 800], heading=180)
    board.refuses("would overlap a1", "a2", deploy=[610, 100])


def test_a_turn_is_one_ship_or_two_squadrons_and_an_odd_one_waits():
    board = deploying(squadrons=3)
    board.do("a1", deploy=[600, 100]), board.do("b1", deploy=[600, 800])
    board.do("bx0", deploy=[660, 100])
    board.refuses("first blue deploys a squadron", "a2", deploy=[900, 100])
    board.do("bx1", deploy=[540, 100]), board.do("b2", deploy=[900, 800])
    board.refuses("first blue deploys a ship", "bx2", deploy=[600, 200])


def test_a_squadron_deploys_within_distance_2_and_outside_the_zone_but_not_outside_the_setup_area():
    board = deploying(squadrons=2)
    board.do("a1", deploy=[340, 100]), board.do("b1", deploy=[600, 800])
    board.refuses("within distance 1-2 of a friendly ship, and is 0.1 mm too far", "bx0", deploy=[340, 243])
    board.refuses("within the setup area", "bx0", deploy=[290, 100])
    assert board.do("bx0", deploy=[340, 242.8]).kind == "deployed"


def test_a_huge_ship_touches_its_edge_off_obstacles_and_its_squadrons_stay_near_the_zone():
    board = deploying([("ssd", "Executor I", "blue"), FLEETS[2]], 2, obstacles=[rock("rock", "asteroid", (900, 300))])
    board.refuses("must touch its own edge, the bottom", "ssd", deploy=[600, 178])
    board.refuses("must not overlap rock", "ssd", deploy=[900, 175.75])
    board.refuses("within the setup area", "ssd", deploy=[330, 175.75])
    movement = board.game.movement(board.table, board["ssd"])
    board.do(**movement.toward(movement.start(), 600 + 400j)), board.do("b1", deploy=[600, 800])
    board.refuses("distance 1-2 of its deployment zone", "bx0", deploy=[680, 293])
    assert board.do("bx0", deploy=[680, 292]).kind == "deployed"


def test_a_card_acts_before_its_ship_deploys_and_alone_deploys_what_it_set_aside():
    data = waiting(
        objective="Hyperspace Assault", first="red", obstacles=[FAR_ROCK, rock("t", "objective token", (900, 450))]
    )
    data["ships"][1]["upgrades"] = ["Admiral Raddus"]
    board = Board(**data)
    board.refuses("no card lets red set b1 aside", "b1", set_aside=True)
    assert board.do("a1", set_aside=True, choose="Raddus").fact.card == "Admiral Raddus"
    board.do("b1", deploy=[600, 100]) if board.table.players["red"].edge == "bottom" else board.do(
        "b1", deploy=[600, 800]
    )
    board.do("a2", deploy=[600, 100 if board.table.players["blue"].edge == "bottom" else 800])
    board.do("b2", deploy=[900, board["b1"].pose.at.imag])
    board.refuses("^under Admiral Raddus, a1 must be at distance 1-2 of a2[^;]*$", "a1", deploy=[900, 400])


def test_a_ship_gains_what_its_cards_give_as_it_deploys():
    data = waiting(obstacles=[FAR_ROCK]) | {"fleets": [{"side": "blue", "abilities": ["Master Navigator I"]}]}
    board = Board(**data)
    board.do("a2", deploy=[600, 100])
    assert board["a2"].tokens == ("navigate",)


def test_an_older_file_is_told_that_a_rule_was_corrected_and_allow_keeps_its_order():
    ships = [ship("a", "CR90 A", "blue", (600, 100))]
    order = {"ship": "x", "deploy": [600, 270]}  # at distance 2, but not within it
    data = {"format": 1, "game": "star-wars-armada", "ships": ships, "orders": [order]}
    data["squadrons"] = [{"id": "x", "type": "X-wing", "side": "blue", "aside": True}]
    with pytest.raises(searoom.IllegalOrder, match=r"(?s)within distance 1-2.*since been corrected.*allow"):
        searoom.run(from_data(data))
    order["allow"] = "as we played it"
    assert from_data(data).table.pieces["x"].pose.at == 600 + 270j


def test_a_set_aside_ship_cannot_be_an_objective_ship():
    late = ship("late", "Raider I", "red", (0, 0), aside=True)
    Board([late], objective="Most Wanted").refuses("set aside", "late", objective_ship=True)


def test_a_fleet_can_name_its_edge():
    board = Board(**waiting(obstacles=[FAR_ROCK]) | {"fleets": [{"side": "blue", "edge": "top"}]})
    board.refuses("blue's deployment zone", "a1", deploy=[600, 100])
    assert board.do("a1", deploy=[600, 800]).kind == "deployed"


def test_blockade_run_is_played_along_the_table():
    board = deploying(objective="Blockade Run")
    board.refuses("sticks out by 0.9", "a1", deploy=[575, 450], heading=90)
    assert board.do("a1", deploy=[574, 880], heading=90).kind == "deployed"


def test_superior_positions_has_the_first_player_deploy_everything_first():
    board = deploying(objective="Superior Positions")
    board.do("a1", deploy=[600, 100])
    board.refuses("first blue deploys", "b1", deploy=[600, 800])


def test_fleet_ambush_puts_every_other_ship_in_the_middle_with_its_squadrons_after():
    board = deploying(squadrons=2, objective="Fleet Ambush", obstacles=[rock("rock", "asteroid", (1000, 450))])
    board.refuses("beyond distance 5 of all", "a1", deploy=[600, 100])
    board.refuses("must not overlap rock", "a1", deploy=[1000, 450])
    board.do("a1", deploy=[700, 450]), board.do("b1", deploy=[600, 800])
    board.refuses("first blue deploys a ship", "bx0", deploy=[760, 450])
    board.do("a2", deploy=[600, 100]), board.do("b2", deploy=[900, 800])
    assert board.do("bx0", deploy=[760, 450]).kind == "deployed"


def test_fighter_ambush_deploys_the_second_players_squadrons_last_by_obstacles():
    board = deploying(FLEETS[::2], 1, objective="Fighter Ambush", obstacles=[rock("rock", "asteroid", (1000, 330))])
    board.do("a1", deploy=[600, 100]), board.do("b1", deploy=[600, 800]), board.do("bx0", deploy=[660, 100])
    board.refuses("must be", "rx0", deploy=[1000, 280])
    assert board.do("rx0", deploy=[1000, 400]).kind == "deployed"


def test_surprise_attack_starts_the_flagship_slowly_on_the_station():
    board = deploying(objective="Surprise Attack", obstacles=[rock("dock", "station", (900, 280))])
    board.refuses("too soon for a1", "a1", deploy=[600, 100])
    board.refuses("must overlap the station", "a2", deploy=[600, 100])
    board.refuses("speed from 1 to 1", "a2", deploy=[900, 280], speed=2)
    assert board.do("a2", deploy=[900, 280]).kind == "deployed"


def test_a_file_that_starts_deployed_is_told_what_is_wrong_with_its_set_up():
    ships = [ship("a", "CR90 A", "blue", (600, 160)), ship("b", "Raider I", "red", (600, 800), 180)]
    rocks = [rock("r1", "asteroid", (900, 450)), rock("r2", "debris", (1000, 450))]
    (note,) = Board(
        ships, [squadron("x", "X-wing", "red", (660, 800))], obstacles=rocks, play="game", first="red"
    ).table.notes
    assert note == (
        "As a set-up, this is not legal: r2 must be beyond distance 1 of other obstacles, and is 6.5 mm too near r1; "
        "a must be within blue's deployment zone, and sticks out by 10.5 mm."
    )


def test_the_zones_and_a_pieces_places_are_marks(tmp_path):
    board = deploying()
    zones = {mark.label: mark.shape.bounds for mark in board.game.table_marks(board.table)}
    assert zones["red's deployment zone"] == pytest.approx((304.8, 729.4, 1524, 914.4))
    board = Board(**waiting())
    board.do("station-1", deploy=[900, 450])
    (region,) = board.game.movement(board.table, board["asteroid-1"]).regions()
    assert [shapely.contains_xy(region.shape, *at) for at in ((500, 450), (1000, 450), (500, 180))] == [
        True,
        False,
        False,
    ]
    data = {"game": "star-wars-armada", **waiting(), "orders": [{"ship": "station-1", "deploy": [900, 450]}]}
    searoom.draw(searoom.run(from_data(data)), tmp_path / "setup.svg")
