import math
from pathlib import Path

import pytest

import searoom
from searoom.rulesets.dystopian_wars.model.profiles import PARAMETERS
from tests.dystopian_wars.tables import Ruled, across, mover, scenario, ship, wall


@pytest.mark.parametrize(
    ("keys", "order"),
    [
        ({}, "F2"),
        ({}, "F9"),
        ({}, "F3 R22.5 F1 R22.5 F5"),
        ({}, "B5"),
        ({}, "B1 L20 B1 L20 B1 L20 B1 L20"),
        ({"damage": 9}, "F5"),
        ({"agile": 1}, "F3 R10 F1 L10"),
        ({"pivot": True}, "F2 PL90 F5"),
        ({"boosted_propulsion": 2}, "boost F11"),
        ({"boosted_propulsion": 2}, " Boosted, f11"),
    ],
)
def test_legal_moves(keys, order):
    assert Ruled("4.00", [mover(**keys)], order).kinds[0] == "moved"


@pytest.mark.parametrize(
    ("keys", "order", "message"),
    [
        ({}, "F1.9", "Minimum Speed"),
        ({}, "", "Minimum Speed"),
        ({}, "F9.1", "Maximum Speed"),
        ({}, "F2 R10 F2", "too soon"),
        ({}, "F3 R10 F0.5 R10", "too soon"),
        ({}, "F3 R40", "R20 F1 R20"),
        ({}, "F3 R10 F1 R10 F1 R10", "Turn Limit"),
        ({}, "F3 R10 F1 L10", "emergency = 1"),
        ({}, "F3 R10 F2 R10", "emergency = 1"),
        ({}, "B5.1", "Full Reverse"),
        ({}, "F3 B1", "Full Reverse"),
        ({}, "F3 PR40", "cannot Pivot"),
        ({}, "boost F9", "no Boosted"),
        ({"damage": 9}, "F5.1", "Crippled"),
        ({"pivot": True}, "F2 PL91", "at most 90"),
        ({"pivot": True}, "F1 PL90 F2", "Minimum Speed"),
        ({"pivot": True}, "F2 PL90 F5.1", "for the Pivot"),
        ({"pivot": True}, "F2 PL90 F1 L10", "emergency = 1"),
        ({"navigation_lock": True}, "F3 R10", "Navigation Lock"),
        ({"boosted_propulsion": 2}, "boost F8", "at least 9"),
        ({"boosted_propulsion": 2}, "boost F10 R10", "Turn Limit is 0"),
        ({"boosted_propulsion": 2}, "F11", 'start the move with "boost"'),
    ],
)
def test_illegal_moves(keys, order, message):
    with pytest.raises(searoom.IllegalOrder, match=message):
        Ruled("4.00", [mover(**keys)], order)


@pytest.mark.parametrize(
    "move", ["f3, r20, f2", "F3-R20-F2", 'F 3" right 20° F5.08cm', "F1 F2 R20 F2", "f3r20f2", "F2 1/2 F.5 R20 F2in"]
)
def test_a_move_as_people_type_it(move):
    assert Ruled("4.00", [mover()], move).mover == Ruled("4.00", [mover()], "F3 R20 F2").mover


@pytest.mark.parametrize("move", ["F", "F-3", "F2,500", "X3", "F3 R20in", "3", 3, "F3 " * 100, "F1/0", "F1e9"])
def test_a_move_that_cannot_be_read(move):
    with pytest.raises(searoom.ScenarioError):
        scenario("4.00", [mover()], {"move": move})


def test_a_turn_is_about_the_inner_edge_amidships():
    ruled, angle = Ruled("4.00", [mover()], "F3 R20"), math.radians(20)
    assert ruled.mover["at"] == pytest.approx([20.5 - 0.5 * math.cos(angle), 13 + 0.5 * math.sin(angle)])
    assert ruled["moved"]["assumed"] == ["turn_per_segment", "turn_about"]
    stated = Ruled("4.00", [mover()], "F3 R30", figures={"turn_about": "centre", "turn_per_segment": 30})
    assert (stated.mover["at"], stated.mover["heading"], "assumed" in stated["moved"]) == ([20, 13], 30, False)


def test_full_reverse_and_emergency_manoeuvres_cost_disorder_and_then_damage():
    assert Ruled("4.00", [mover()], {"move": "B2", "consolidate": False}).mover["disorder"] == 1
    order = {"move": "F3 R10 F1 L10 F1 R10", "emergency": 2, "consolidate": False}
    ship = Ruled("4.00", [mover(disorder=2)], order).mover
    assert (ship["disorder"], ship["damage"]) == (3, 1)
    assert Ruled("4.00", [mover(), across(1)], order).mover["disorder"] == 1  # stopped before either


def test_a_ship_passes_through_its_own_unit_but_cannot_end_on_it():
    pieces = [mover(), across(1, side="a", unit="mover")]
    assert Ruled("4.00", pieces, "F7").kinds == ["moved"]
    collision = Ruled("4.00", pieces, "F4")["collision"]
    assert (collision["travelled"], collision["assumed"]) == (1, ["unit_mate_stop"])
    assert Ruled("4.00", pieces, "F6")["collision"]["travelled"] == 1  # it would finish touching


def test_stopping_short_of_one_thing_cannot_leave_it_on_a_unit_mate():
    mates = [ship(f"m{i}", "Pugio", (20, y), 90, "a", unit="mover") for i, y in enumerate((13, 16))]
    assert Ruled("4.00", [mover(), *mates, wall(6)], "F9")["collision"]["other"] == "m0"


def test_which_unit_mate_stops_it_can_be_overridden():
    mates = [ship(f"m{i}", "Pugio", (20, y), 90, "a", unit="mover") for i, y in enumerate((13, 19))]
    assert Ruled("4.00", [mover(), *mates], "F8")["collision"]["other"] == "m1"
    assert Ruled("4.00", [mover(), *mates], "F8", figures={"unit_mate_stop": "any model"})["collision"]["other"] == "m0"


def test_every_boosted_course_is_ordered_by_its_move_alone():
    ships = [mover(boosted_propulsion=2)]
    courses = [c for c in searoom.preview(scenario("4.00", ships), "mover").courses if c.group == "boosted"]
    assert [c.order["move"] for c in courses] == [f"boost F{length}" for length in (9, 9.5, 10, 10.5, 11)]
    for course in courses:
        assert Ruled("4.00", ships, course.order["move"])["moved"]["move"] == course.order["move"]


@pytest.mark.parametrize(
    ("y", "move", "travelled"), [(16, "F6", 2), (16, "F2", 2), (14.5, "F9", None), (10, "F3", None)]
)
def test_ending_flush_alongside_a_unit_mate_that_it_started_apart_from_is_a_collision(y, move, travelled):
    ruled = Ruled("4.00", [mover(), ship("mate", "Pugio", (21, y), 0, "a", unit="mover")], move)
    assert ("collision" in ruled.kinds) == (travelled is not None)
    if travelled:
        assert ruled["collision"]["travelled"] == pytest.approx(travelled)
        assert ruled["collision"]["close_call"]


def test_starting_in_contact_it_may_slide_or_leave():
    alongside = [mover(), ship("target", "Pugio", (21, 10))]
    moved = Ruled("4.00", alongside, "F3")["moved"]
    assert (moved["at"], moved["close_call"], moved["assumed"]) == ([20, 13], False, ["sliding"])
    assert Ruled("4.00", alongside, "F3", figures={"sliding": "collides"})["collision"]["travelled"] == 0
    backed = Ruled("4.00", [mover(), across(2)], "F6", "B3").events[-2]
    assert (backed["kind"], backed["at"], backed["close_call"]) == ("moved", [20, 9], False)


def test_leaving_the_table_at_any_point_abandons_it():
    # Both ends of the Pivot are on the table; the stern's corner swings 2.06 from the centre.
    ruled = Ruled("4.00", [mover("Constitution", at=(2.03, 10))], "F2 PR90")
    assert ruled.kinds == ["moved", "off-table"]
    assert ruled.mover["destroyed"]
    assert ruled["off-table"]["assumed"] == ["table_side"]
    assert Ruled("4.00", [mover("Constitution", at=(2.07, 10))], "F2 PR90").kinds == ["moved"]


def test_treacherous_water_and_fog_cost_one_disorder_a_move():
    assert Ruled("4.00", [mover(), wall(4.1, "island")], "F3").kinds == ["moved"]
    assert Ruled("4.00", [mover(), wall(4, "island")], "F3").mover["disorder"] == 1
    fog = {"id": "fog", "type": "fog", "diameter": 0.5, "at": [20, 13]}
    ruled = Ruled("4.00", [mover(), wall(9.5, "island"), fog], "F9")
    assert (ruled.kinds.count("obstacle"), ruled.mover["at"], ruled.mover["disorder"]) == (2, [20, 19], 1)


def test_a_hull_that_is_not_measured_is_named_as_assumed():
    plain = {key: value for key, value in mover().items() if key != "size"}
    collision = Ruled("4.00", [plain, across(2)], "F6")["collision"]
    assert collision["travelled"] == pytest.approx(4 - 48 / 25.4)
    assert collision["assumed"] == ["hull_per_mass", "hull_beam"]


@pytest.mark.parametrize(
    ("edition", "keys", "message"),
    [
        ("5", {}, "no edition"),
        ("4.00", {"ramming_ship": 2}, "only in the diary"),
        ("4.00", {"type": "Gladios"}, "Did you mean 'Gladius'"),
        ("4.00", {"outline": [[19, 8], [21, 8], [20, 12]], "size": None}, "own centre"),
        ("4.00", {"max_speed": 200}, "faster"),
        ("4.00", {"damage": 10}, "Hull"),
    ],
)
def test_a_table_that_cannot_be_right(edition, keys, message):
    with pytest.raises(searoom.ScenarioError, match=message):
        scenario(edition, [mover() | keys])


@pytest.mark.parametrize(("name", "kind"), [("Constitution-class Battleship", "Constitution"), ("écuyère", "Ecuyere")])
def test_names_as_people_type_them(name, kind):
    assert Ruled(4.0, [mover(name)]).mover["type"] == kind


@pytest.mark.parametrize(
    ("at", "arcs", "band"),
    [((31, 10), ["right"], "close"), ((20, 24.1), ["front"], "standard"), ((10, 20), ["front", "left"], "standard")],
)
def test_measure_gives_arc_and_band(at, arcs, band):
    found = searoom.measure(scenario("4.00", [mover(), ship("target", "Pugio", at)]), "mover", "target").to_dict()
    assert [(shot["from"], shot["range"]) for shot in found["shots"] if shot["allowed"]] == [(a, band) for a in arcs]


@pytest.mark.parametrize(
    ("written", "kind", "stops"),
    [
        ("Small Islands", "island", True),
        ("fog bank", "fog", False),
        ("reef", "grounding hazard", True),
        ("Wreck marker", "wreck", False),
        ("territory", "territory", True),
    ],
)
def test_terrain_as_people_name_it(written, kind, stops):
    result = searoom.run(scenario("4.00", [mover(), wall(2, written)], "F6")).to_dict()
    assert (result["obstacles"]["wall"]["type"], result["events"][1]["kind"] == "collision") == (kind, stops)


def test_the_manual_lists_each_assumed_figure_once():
    manual = (Path(__file__).parents[2] / "docs/reference/dystopian-wars.md").read_text("utf-8")
    assert all(manual.count(f"| `{figure.name}` |") == 1 for figure in PARAMETERS if figure.status == "assumed")
