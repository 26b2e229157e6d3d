"""The practice opponent plays each game by its rules."""

import pytest

import searoom
from searoom.scenarios.bundled import example
from tests.dystopian_wars import tables as dystopian
from tests.kings_of_war import tables as kings
from tests.star_wars.tables import CR90, VICTORY, ship, squadron, table


def both_play(scenario, sides, seconds=0.02):
    """Until neither side has anything to decide."""
    players = [searoom.Opponent(side, seconds) for side in sides]
    while order := next(filter(None, (player.order(scenario) for player in players)), None):
        scenario = scenario.then(order)
    return scenario


def star_wars(**more):
    ships = [
        ship("frigate", (450, 150), 0, "Nebulon-B Escort", side="rebel", **more),
        ship("demo", (450, 760), 180, "Gladiator I", side="empire", upgrades=["Demolisher"], **more),
    ]
    squadrons = [
        squadron("x", (380, 200), side="rebel", **more),
        squadron("bomber", (520, 700), type="TIE Bomber", side="empire", **more),
    ]
    return table(*ships, squadrons=squadrons, play="game", first="rebel", table=[914, 914])


@pytest.mark.parametrize("start", [{}, {"aside": True}])
def test_it_plays_star_wars_to_the_end(start):
    done = both_play(star_wars(**start), ["rebel", "empire"])
    kinds = {event.kind for event in searoom.run(done).events}
    assert done.table.phase == "over" and "attack" in kinds and "off-table" not in kinds


def test_it_gives_only_its_own_orders_and_stops_when_the_turn_passes():
    scenario = searoom.Opponent("empire").play(star_wars())
    assert {order["ship"] for order in scenario.to_dict()["orders"]} == {"demo"}
    scenario = searoom.Opponent("rebel", 0.02).play(scenario)
    assert scenario.table.turn == "empire" and scenario.table.pieces["frigate"].activated


def test_it_does_not_look_at_the_other_sides_dials():
    def first_move(dial):
        scenario = searoom.Opponent("rebel").play(star_wars()).then({"ship": "demo", "dials": [dial] * 2})
        return searoom.Opponent("rebel").play(scenario).to_dict()["orders"][-1]

    assert first_move("navigate") == first_move("repair")


def test_it_takes_the_shots_of_a_double_arc_before_it_moves():
    ships = [ship("a", (500, 400), 0, VICTORY, 1, "empire"), ship("b", (640, 520), 135, VICTORY, 1, "rebel")]
    scenario = searoom.Opponent("rebel").play(table(*ships, play="game", first="empire"))
    orders = searoom.Opponent("empire", 0.02).play(scenario).to_dict()["orders"]
    assert {order["from"] for order in orders[-3:-1]} == {"front", "right"} and "move" in orders[-1]


def first_activation(*ships):
    """The empire's orders, and the table after them."""
    scenario = searoom.Opponent("rebel").play(table(*ships, play="game", first="empire"))
    done = searoom.Opponent("empire").play(scenario)
    return done.to_dict()["orders"], done.table


def two_rebels(hurt, aside, y):
    """Alike but for damage, and mirrored about x = 900."""
    places = {"west": 900 - aside, "east": 900 + aside}
    return [ship(id, (x, y), 0, CR90, 0, "rebel", damage=3 * (id == hurt)) for id, x in places.items()]


@pytest.mark.parametrize("hurt", ["west", "east"])
def test_of_two_equal_shots_it_takes_that_at_the_damaged_ship(hurt):
    orders, _ = first_activation(ship("a", (900, 250), 0, VICTORY, 1, "empire"), *two_rebels(hurt, 70, 480))
    assert next(order["attack"] for order in orders if order.get("from") == "front") == hurt


@pytest.mark.parametrize("hurt", ["west", "east"])
def test_it_makes_for_the_damaged_ship(hurt):
    _, after = first_activation(ship("a", (900, 100), 0, CR90, 2, "empire"), *two_rebels(hurt, 400, 800))
    assert (after.pieces["a"].pose.turn * 1j).real * (after.pieces[hurt].pose.at.real - 900) > 0


def test_it_plays_a_round_of_the_bundled_game():
    scenario = searoom.load(example("full-game")).before(1)
    players = [searoom.Opponent(side, 0.02) for side in scenario.table.players]
    while scenario.table.round == 1:
        scenario = scenario.then(next(filter(None, (player.order(scenario) for player in players))))
    assert not any(piece.destroyed for piece in scenario.table.pieces.values())


def test_it_sails_and_fires_in_kings_of_war_and_leaves_the_wind_to_the_player():
    scenario = kings.scenario([kings.mover(20, 8), kings.ship("orc", 27, 24, 180)], play="game", wind="north")
    done = both_play(scenario, ["basilea", "orcs"], 0.1)
    assert not done.table.waiting and done.table.turn == 1
    assert "shot" in {event.kind for event in searoom.run(done).events}


def test_it_rams_in_dystopian_wars():
    scenario = dystopian.scenario("4.0", [dystopian.mover(), dystopian.across(4)], play="game")
    done = both_play(scenario, ["a", "b"], 0.1)
    assert "ram" in {event.kind for event in searoom.run(done).events} and done.table.side_to_activate is None


def test_it_says_what_is_wrong():
    with pytest.raises(searoom.ScenarioError, match="keeps turns"):
        searoom.Opponent("a").order(table(ship("a", (600, 200))))
    with pytest.raises(searoom.ScenarioError, match="Did you mean 'empire'"):
        searoom.Opponent("empyre").order(star_wars())
    with pytest.raises(searoom.ScenarioError, match="cannot think"):
        searoom.Opponent("empire", 0)
    with pytest.raises(TypeError, match="takes a Scenario"):
        searoom.Opponent("empire").order("game.toml")
