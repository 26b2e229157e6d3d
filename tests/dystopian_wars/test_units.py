"""Units, Rally, rounds and what the players record, against the rule book and its glossary."""

import pytest

import searoom
from tests.dystopian_wars.tables import Ruled, across, mover, scenario, ship, wall


def line(*xs, **keys):
    """A unit abreast, each 1 inch wide. The first is the mover."""
    return [ship(name, "Gladius", (x, 10), side="a", unit="line", **keys) for name, x in zip(NAMES, xs, strict=False)]


NAMES = ("mover", "second", "third", "fourth")


def moves(*texts, **last):
    orders = [{"ship": name, "move": text} for name, text in zip(NAMES, texts, strict=False)]
    return [*orders[:-1], orders[-1] | last]


def each(ruled, key):
    return [ruled.ships[name][key] for name in NAMES if name in ruled.ships]


def test_rally_waits_for_the_whole_unit_and_counts_unused_actions():
    unit = line(20, 23, disorder=3)
    assert each(Ruled("4.01", unit, *moves("F4")), "disorder") == [3, 3]
    assert each(Ruled("4.01", unit, *moves("F4", "F4")), "disorder") == [2, 2]
    assert each(Ruled("4.01", unit, *moves("F4", "F4", rally=3)), "disorder") == [0, 0]
    with pytest.raises(searoom.IllegalOrder, match="2 Actions"):
        Ruled("4.01", unit, *moves("F4", "F4", rally=4))


def test_an_attachment_rallies_by_its_parents_actions():
    pieces = [mover(), ship("target", "Pugio", (22, 10), side="a", unit="mover", attachment=True, disorder=3)]
    assert Ruled("4.01", pieces, "F4", {"ship": "target", "move": "F4", "rally": 3}).target["disorder"] == 0
    assert Ruled("4.01", pieces, {"record": {"destroyed": True}}).target["abandoned"]


def test_consolidation_can_wait_for_the_gunnery():
    pieces, sunk = [mover(disorder=2), across(4, "Ecuyere")], {"ship": "target", "record": {"damage": 4}}
    assert Ruled("4.01", pieces, "F3", sunk).mover["disorder"] == 2
    waiting = {"move": "F3", "consolidate": False}
    assert Ruled("4.01", pieces, waiting, sunk, {"consolidate": True, "rally": 2}).mover["disorder"] == 0
    other = ship("other", "Pugio", (40, 10))
    assert Ruled("4.01", [*pieces, other], waiting, sunk, {"ship": "other", "move": "F2"}).mover["disorder"] == 1


@pytest.mark.parametrize(("x", "disorder"), [(28, 0), (28.01, 1)])
def test_a_model_over_four_inches_from_the_rest_gains_disorder_and_cannot_rally(x, disorder):
    # The third starts 4 inches from the second, and slides out.
    unit = line(20, 23, 28, lateral_engines=1)
    found = Ruled("4.01", unit, *moves("F2", "F2", f"SR{x - 28:.2f} F2"))
    assert each(found, "disorder") == [0, 0, disorder]


def test_a_model_that_also_began_outside_is_abandoned():
    found = Ruled("4.01", line(20, 23, 30), *moves("F2", "F2", "F2"))
    assert (each(found, "abandoned"), each(found, "disorder")) == ([False, False, True], [0, 0, 0])
    assert found["coherency"]["margin"] == pytest.approx(2)
    rejoined = Ruled("4.01", line(20, 23, 30, lateral_engines=3), *moves("F2", "F2", "SL3 F2"))
    assert "coherency" not in rejoined.kinds


def test_the_admiral_chooses_between_equal_formations():
    assert each(Ruled("4.01", line(20, 30), *moves("F2", "F2")), "disorder") == [0, 1]
    assert each(Ruled("4.01", line(20, 30), *moves("F2", "F2", formation="second")), "disorder") == [1, 0]


@pytest.mark.parametrize(
    ("keys", "neighbour", "allowed"),
    [
        ({}, wall(4), False),
        ({}, wall(4, "grounding hazard"), False),
        ({}, wall(4, "fog"), True),
        ({}, wall(4, "treacherous water"), True),
        ({}, wall(4, "minefield"), True),
        ({"shallow_draught": True}, wall(4), True),
        ({"shallow_draught": True}, across(4), False),
        ({"ekranoplan": True}, wall(4, "grounding hazard"), True),
        ({"amphibious": True}, wall(4.5, "island"), True),
        ({"amphibious": True}, wall(4.5, "structure"), False),
        ({"very_large": True}, across(4), True),
        ({}, across(4, side="a"), False),
        ({}, across(4, layer="Airborne"), True),
        ({}, across(4, layer="Underwater"), True),
        ({"layer": "Underwater"}, across(4, layer="Underwater"), True),
        ({"layer": "Underwater"}, wall(4), False),
        ({"layer": "Airborne"}, wall(4), True),
        ({"indomitable": True, "damage": 9}, wall(4), True),
    ],
)
def test_what_bars_a_rally_within_two_inches(keys, neighbour, allowed):
    found = Ruled("4.01", [mover(disorder=1, **keys), neighbour], "F3")
    assert (found["rally"]["allowed"], found.mover["disorder"]) == (allowed, 1 - allowed)


def test_a_stoic_token_goes_with_a_rally_or_with_the_next_level():
    assert not Ruled("4.01", [mover(stoic=True, stoic_token=True)], "F3").mover["stoic_token"]
    states = [Ruled("4.01", [mover(stoic=True)], {"record": {"disorder": n}}).mover for n in (1, 2, 3)]
    assert [(state["disorder"], state["stoic_token"]) for state in states] == [(0, True), (1, False), (2, False)]


def test_disorder_spreads_to_the_calmer_of_two_equally_near():
    unit = line(20, 23, 17, 26)
    for piece, level in zip(unit, (3, 2, 1, 0), strict=True):
        piece["disorder"] = level
    assert each(Ruled("4.01", unit, {"record": {"disorder": 1}}), "disorder") == [3, 2, 2, 0]


def test_inspirational_calms_friends_once_a_round_even_where_they_cannot_rally():
    def friend(name, x, **keys):
        return ship(name, "Gladius", (x, 12), side="a", disorder=2, **keys)

    pieces = [mover(inspirational=5), friend("second", 22), friend("third", 18, damage=9), friend("fourth", 27)]
    assert each(Ruled("4.01", pieces, "F2", "F2"), "disorder") == [0, 1, 2, 2]


def test_terrifying_spares_its_own_trait():
    pieces = [
        mover("Kongo"),
        ship("second", "Kaiju", (23, 14)),
        ship("third", "Pugio", (17, 14)),
        ship("fourth", "Pugio", (27, 14)),
    ]
    assert each(Ruled("4.01", pieces, "F4"), "disorder") == [0, 0, 1, 0]


def test_a_storm_generator_shakes_only_enemies_in_proximity():
    near = [
        ship("second", "Pugio", (23, 14)),
        ship("third", "Pugio", (17, 14), side="a"),
        ship("fourth", "Pugio", (20, 20.1)),
    ]
    assert each(Ruled("4.01", [mover(storm_generator=True), *near], "F4"), "disorder") == [0, 1, 0, 0]


def test_a_ship_in_reserve_comes_on_where_the_players_record():
    pieces = [mover(aside=True), ship("target", "Pugio", (20, 10))]
    assert Ruled("4.01", pieces, {"record": {"at": [5, 2]}}, "F3").mover["at"] == [5, 5]
    with pytest.raises(searoom.IllegalOrder, match="in Reserve"):
        Ruled("4.01", pieces, "F3")


def test_breaches_and_hazards_follow_the_rally():
    found = Ruled("4.01", [mover(disorder=1, criticals=["breach", "breach", "hazard"])], "F3").mover
    assert (found["damage"], found["disorder"]) == (2, 2)
    tough = mover(criticals=["breach", "breach"], orichalcite_construction=True)
    assert Ruled("4.01", [tough], "F3").mover["damage"] == 1


def test_a_crippled_model_explodes_at_as_many_criticals_as_its_mass():
    pieces = [mover(damage=8, flotsam=True), ship("second", "Pugio", (24, 10)), ship("third", "Pugio", (15.9, 10))]
    spared = Ruled("4.01", pieces, {"record": {"damage": 3}, "criticals": ["hazard", "breach"]})
    assert (spared.mover["crippled"], spared.mover["destroyed"]) == (True, False)
    found = Ruled("4.01", pieces, {"record": {"damage": 4}, "criticals": ["hazard"] * 3})
    assert (found.mover["destroyed"], each(found, "damage")[1:], each(found, "disorder")[1:]) == (True, [1, 0], [1, 0])
    assert (found.obstacles["mover-wreck"]["type"], found.obstacles["mover-wreck"]["at"]) == ("wreck", [20, 10])


def test_a_ram_can_blow_up_its_target_under_the_rammer():
    found = Ruled("4.01", [mover("Gladius"), across(4, damage=5)], {"move": "F6", "ram": True, "hits": 4})
    assert (found.target["destroyed"], found.mover["damage"], "pushed" in found.kinds) == (True, 1, False)
    assert len(found["ram"]["drawn"]["criticals"]) == 2


def test_a_dirigible_takes_breaches_twice_and_a_failure_weakens_armour_against_a_drill():
    struck = {"record": {"criticals": ["breach", "hazard"]}}
    assert sorted(Ruled("4.01", [mover(dirigible=True)], struck).mover["criticals"]) == ["Breach", "Breach", "Hazard"]
    pieces = [mover(breaching_drill=5), across(4, "Columbia", criticals=["structural failure"])]
    assert Ruled("4.01", pieces, {"move": "F6", "ram": True, "hits": 8, "breaches": 0}).target["damage"] == 8 // 4


def test_the_errata_move_the_target_away_from_the_rammer_but_never_a_platform():
    ram = {"move": "F6", "ram": True, "card": 1, "hits": 0}
    assert Ruled("4.00", [mover(), across(4)], ram).target["at"] == [19, 16.5]
    assert Ruled("4.01", [mover(), across(4)], ram).target["at"] == [20, 17.5]
    assert Ruled("4.01", [mover(), across(4, "Farpoint")], ram).target["at"] == [20, 16.5]


def test_mechanical_soul_keeps_its_crew():
    ram = {"move": "F6", "ram": True, "card": 8, "hits": 0}
    assert Ruled("4.01", [mover(disorder=2, mechanical_soul=True), across(4)], ram)["ram"]["passed"]


def test_records_repair_slow_and_move_and_markers_can_be_placed():
    mended = {"record": {"damage": -2, "disorder": -1, "repaired": "nav lock", "speed_change": -3, "at": [10, 10]}}
    mine = {"place": {"id": "mine", "type": "minefield", "at": [10, 15]}}
    pieces = [mover(damage=3, disorder=1, navigation_lock=True)]
    found = Ruled("4.01", pieces, mended, mine, {"move": "F3 R10 F3", "other_dice": [4, 1, 1]})
    assert (found.mover["damage"], found.mover["criticals"], found.obstacles["mine"]["destroyed"]) == (2, [], True)
    with pytest.raises(searoom.IllegalOrder, match="at most 6"):
        Ruled("4.01", pieces, mended, "F7")
    with pytest.raises(searoom.IllegalOrder, match="on top of target"):
        Ruled("4.01", [mover(), across(1)], {"record": {"at": [20, 13]}})


ENEMY = ship("enemy", "Pugio", (40, 5))
ROUND = [*moves("F2", "F2"), {"ship": "enemy", "move": "F1"}]


@pytest.mark.parametrize(
    ("orders", "refusal"),
    [
        (ROUND[2:], "turn of a"),
        ([ROUND[0], ROUND[2]], "second must move first"),
        ([*ROUND[:2], ROUND[0]], "has activated"),
        ([*ROUND, ROUND[0]], "next_round"),
        ([*ROUND[:2], {"next_round": True, "first": "a"}], "enemy must still activate"),
        ([*ROUND, {"next_round": True, "first": "b"}, ROUND[0]], "turn of b"),
        ([*ROUND, {"next_round": True, "first": "a"}] * 5, "game is over"),
    ],
)
def test_a_whole_game_keeps_the_turn_order_unless_the_players_allow_otherwise(orders, refusal):
    pieces = [*line(20, 23), ENEMY]
    with pytest.raises(searoom.IllegalOrder, match=refusal):
        Ruled("4.01", pieces, *orders, play="game")
    allowed = Ruled("4.01", pieces, *orders[:-1], orders[-1] | {"allow": "agreed"}, play="game")
    assert any("Allowed by the players: agreed." in event.get("effects", ()) for event in allowed.events)
    assert Ruled("4.01", pieces, *orders).kinds


def test_legal_orders_and_the_status_follow_the_turn():
    def next_up(*orders):
        played = scenario("4.01", [*line(20, 23), ENEMY], *orders, play="game")
        return {order.get("ship") or order["first"] for order in searoom.legal_orders(played)}, played.table.status()

    assert next_up() == ({"mover", "second"}, {"Edition": "4.01", "Round": "1 of 5", "Turn": "a"})
    assert next_up(ROUND[0])[0] == {"second"}
    assert next_up(ROUND[0])[1]["Activating"] == "line (second to move)"
    assert next_up(*ROUND[:2])[0] == {"enemy"}
    assert next_up(*ROUND)[0] == {"a", "b"}


def test_without_a_whole_game_a_round_begins_when_a_ship_moves_after_all_have():
    assert Ruled("4.01", [*line(20, 23), ENEMY], *ROUND, ROUND[0])["round"]["round"] == 2


def test_a_game_saved_in_format_1_loses_no_ship_to_what_its_players_resolved_by_hand():
    mine = {"id": "mine", "type": "minefield", "at": [20, 13], "diameter": 1}
    pieces, orders = [*line(20, 23, 30), mine], moves("F2", "F2", "F2") * 2
    with pytest.raises(searoom.IllegalOrder, match="third is Abandoned"):
        Ruled("4.00", pieces, *orders)
    found = Ruled("4.00", pieces, *orders, format=1)
    assert (each(found, "at"), each(found, "damage")) == ([[20, 14], [23, 14], [30, 14]], [0, 0, 0])
    assert "by_hand" in found["obstacle"]["effects"][0]
