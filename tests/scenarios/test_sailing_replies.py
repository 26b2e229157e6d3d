"""Plans against the best reply in the sailing games, checked by ordering the replies."""

import pytest

import searoom
from tests.dystopian_wars import tables as dystopian
from tests.kings_of_war import tables as kings


def coarse_moves(scenario, ship):
    return [order for order in searoom.legal_orders(scenario) if order.get("ship") == ship and "move" in order]


def test_kings_of_war_replies_agree_with_ordering_them():
    scenario = kings.scenario([kings.mover(20, 10, structure=500), kings.ship("orc", 27, 27, 200, activated=True)])
    found = searoom.plan(scenario, "mover", ["safety"])
    rammed = [option for option in found.options if option.replies and option.replies[0].shares["ram"]]
    assert "orc can ram me next." in rammed[0].outlook
    for option in (found.best, rammed[0], *found.options[100::200], found.options[-1]):
        moved = scenario.then({"ship": "mover", "move": option.order["move"]})
        damage, rams = [], []
        for order in coarse_moves(moved, "orc"):
            events = searoom.apply(moved, order | {"ram": True, "fire_best": True}).to_dict()["events"]
            rams.append(any(event["kind"] == "collision" for event in events))
            damage.append(sum(event["odds"]["mean"] for event in events if event["kind"] == "shot"))
        assert -option.scores["safety"] == pytest.approx(max(damage), abs=1e-3)
        assert sum(reply.shares["ram"] for reply in option.replies) == pytest.approx(sum(rams) / len(rams), abs=1e-6)


@pytest.mark.parametrize(("wind", "replies"), [("north", True), ("south", False)])
def test_an_enemy_that_has_activated_replies_only_if_the_wind_reaches_it_first(wind, replies):
    ships = [kings.mover(20, 6), kings.ship("orc", 26, 29, 180, activated=True)]
    found = searoom.plan(kings.scenario(ships, play="game", wind=wind), "mover", ["safety"])
    assert any(option.replies for option in found.options) == replies


def test_a_plan_names_the_broadside_that_every_move_crosses():
    found = searoom.plan(kings.scenario([kings.mover(speed="full"), kings.abeam(4, y=12)]), "mover")
    assert found.notes[0] == "Every move crosses the broadside of orc."
    assert found.best.broadsides == ["orc"]


def test_a_threat_map_stops_at_an_island():
    island = {"id": "isle", "outline": [[14, 0], [15, 0], [15, 36], [14, 36]]}
    for obstacles, threatened in (([], True), ([island], False)):
        found = searoom.threats(kings.scenario([kings.mover(speed="anchored")], obstacles=obstacles), "mover")
        assert found.damage[:, int(16 * 25.4 / found.cell) :].any() == threatened


def test_dystopian_wars_rams_agree_with_ordering_the_replies():
    scenario = dystopian.scenario("4.0", [dystopian.mover(), dystopian.ship("foe", "Chevalier", (22, 27), 185)])
    found = searoom.plan(scenario, "mover")
    assert found.goals == ["avoid", "clear", "no-ram"] and found.best.scores["no-ram"] == 0
    for option in (found.best, *found.options[::150], found.options[-1]):
        moved = scenario.then(option.order)
        rams = [order for order in coarse_moves(moved, "foe") if order.get("ram") == "mover"]
        assert -option.scores["no-ram"] == bool(rams)
        for reply in option.replies:
            assert "ram" in [event.kind for event in searoom.apply(moved, reply.orders[0]).events]
    assert found.options[-1].scores["no-ram"] == -1


def test_no_ram_needs_an_enemy_that_moves():
    scenario = dystopian.scenario("4.0", [dystopian.mover(), dystopian.across(9)])
    with pytest.raises(searoom.ScenarioError, match="needs an enemy that moves"):
        searoom.plan(scenario, "mover", ["no-ram"], still=True)
