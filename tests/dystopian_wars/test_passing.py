"""Layers, passing through, sideways moves and Markers. The mover is 4 inches long, with its bow at y = 12."""

import pytest

import searoom
from tests.dystopian_wars.tables import Ruled, across, mover, scenario, ship, wall

HELD = {"consolidate": False}
SURFACE, AIR, UNDER = "Surface", "Airborne", "Underwater"


def ruled(pieces, move, **keys):
    return Ruled("4.01", pieces, {"move": move, **HELD, **keys})


def marker(kind, at=(20, 14), **keys):
    return {"id": "mark", "type": kind, "at": list(at), "diameter": 1, **keys}


def strip(kind):
    return {"id": "wall", "type": kind, "outline": [[10, 14], [30, 14], [30, 15], [10, 15]]}


@pytest.mark.parametrize("ours", [SURFACE, AIR, UNDER])
@pytest.mark.parametrize("theirs", [SURFACE, AIR, UNDER])
def test_only_surface_models_must_collide_and_only_one_layer_may(ours, theirs):
    pieces = [mover(layer=ours), across(1, layer=theirs)]
    assert ("collision" in ruled(pieces, "F8").kinds) == (ours == theirs == SURFACE)
    assert ("collision" in ruled(pieces, "F8", collide=True).kinds) == (ours == theirs)


def test_an_airship_rams_another_only_if_it_says_so():
    pieces = [mover(layer=AIR), across(3, layer=AIR)]
    assert ruled(pieces, "F9", ram="target", card=1, hits=4).target["damage"] == 2
    assert ruled(pieces, "F9").kinds == ["moved"]


def test_a_plan_finds_the_ram_of_an_airship_that_could_pass_through():
    loaded = scenario("4.01", [mover(layer=AIR), across(4, layer=AIR)])
    straight = [course for course in searoom.preview(loaded, "mover").courses if course.order["move"] == "F9"]
    assert [(course.outcome, course.end.at.imag / 25.4) for course in straight] == [
        ("clear", pytest.approx(19)),
        ("ram", pytest.approx(14)),
    ]
    best = searoom.plan(loaded, "mover", ["ram target"]).best
    assert "ram" in [event.kind for event in searoom.apply(loaded, best.order).events]


def test_a_ruling_notes_what_a_player_could_still_do():
    grappled = ruled([mover(), ship("target", "Mars", (22.5, 10), grapple=True)], "F3")
    assert "target may Grapple it" in " ".join(grappled["moved"]["notes"])
    assert "Repel" in " ".join(ruled([mover(mine_sweeper=2), marker("minefield")], "F3")["obstacle"]["notes"])


def test_a_move_that_ends_on_a_model_carries_on_past_it_and_any_next():
    first, second = across(1, layer=AIR), ship("second", "Pugio", (20, 17), 90, layer=UNDER)
    once = ruled([mover(), first], "F3")
    assert (once["moved"]["at"], once.mover["at"], once.mover["disorder"]) == ([20, 13], [20, 16], 1)
    twice = ruled([mover(), first, second], "F2")
    assert (twice.mover["at"], twice.mover["disorder"], twice["carried-on"]["distance"]) == ([20, 19.5], 1, 7.5)
    assert ruled([mover(), across(2, layer=AIR)], "F2").kinds == ["moved"]  # it only touches


@pytest.mark.parametrize(("layer", "destroyed"), [(SURFACE, True), (AIR, False)])
def test_carrying_on_onto_terrain_destroys_what_cannot_cross_it(layer, destroyed):
    found = ruled([mover(layer=layer), across(1, layer=UNDER), wall(5)], "F3")
    assert (found.mover["destroyed"], "on-terrain" in found.kinds) == (destroyed, destroyed)


def test_carrying_on_over_the_edge_abandons_it():
    found = Ruled("4.01", [mover(), across(1, layer=AIR)], "F3", table=[40, 17])
    assert (found.mover["abandoned"], found.kinds) == (True, ["moved", "carried-on", "off-table"])


@pytest.mark.parametrize(
    ("ours", "theirs", "passes"),
    [
        ({"wavelurker": True}, {}, True),
        ({"wavelurker": True, "navigation_lock": True}, {}, False),
        ({}, {"wavelurker": True}, False),
        ({"skimmer": True}, {}, True),
        ({"soar": True}, {}, True),
        ({}, {"soar": True}, True),
        ({"layer": UNDER, "surfacing": True}, {}, False),
    ],
)
def test_properties_that_pass_through_models(ours, theirs, passes):
    assert ruled([mover(**ours), across(1, **theirs)], "F8").mover["at"] == [20, 18 if passes else 11]


@pytest.mark.parametrize(
    ("keys", "kind", "crosses", "disorder"),
    [
        ({}, "island", False, 2),
        ({"layer": UNDER}, "grounding hazard", False, 1),
        ({"layer": AIR}, "island", True, 0),
        ({"amphibious": True}, "territory", True, 1),
        ({"amphibious": True, "shallow_draught": True}, "island", True, 0),
        ({"amphibious": True}, "impassable ground", False, 2),
        ({"amphibious": True, "layer": UNDER}, "grounding hazard", False, 1),
        ({"ekranoplan": True}, "grounding hazard", True, 0),
        ({"ekranoplan": True}, "rock", False, 1),
        ({"landstrider": True}, "grounding hazard", True, 1),
        ({"skimmer": True}, "rock", True, 0),
        ({"soar": True}, "iceberg", True, 0),
        ({}, "treacherous water", True, 1),
        ({"layer": UNDER}, "treacherous water", True, 1),
        ({"layer": AIR}, "treacherous water", True, 0),
        ({"elevated": True}, "treacherous water", True, 0),
        ({"layer": AIR}, "fog", True, 1),
        ({"layer": UNDER}, "fog", True, 0),
        ({"shallow_draught": True}, "fog", True, 1),
        ({}, "strategic objective", True, 0),
    ],
)
def test_who_crosses_what_and_who_is_impeded(keys, kind, crosses, disorder):
    found = ruled([mover(**keys), strip(kind)], "F9").mover
    assert (found["at"], found["disorder"]) == ([20, 19 if crosses else 12], disorder)


def test_a_walker_may_start_ashore_where_no_water_impedes_it_and_it_cannot_dive():
    pieces = [mover(at=(20, 18), amphibious=True, layer=UNDER, surfacing=True), wall(2, "island")]
    assert ruled(pieces, "F4").mover["disorder"] == 0
    assert ruled(pieces, "F9 R20", allow="to reach the shore").mover["disorder"] == 0
    assert ruled(pieces, "B3").mover["disorder"] == 2
    with pytest.raises(searoom.IllegalOrder, match="cannot dive"):
        ruled(pieces, "F4", surface=False)


def test_a_descended_airship_gives_disorder_to_what_it_passes_through():
    found = ruled([mover(layer=AIR, descend=True), across(1), strip("rock") | {"at": [0, 4]}], "F8", surface=True)
    assert (found.mover["layer"], found.mover["at"]) == (SURFACE, [20, 18])
    assert (found.mover["disorder"], found.target["disorder"]) == (1, 1)
    with pytest.raises(searoom.IllegalOrder, match="Descend"):
        ruled([mover(layer=AIR)], "F8", surface=True)


def test_a_slide_is_free_and_keeps_the_heading():
    found = ruled([mover(lateral_engines=3)], "SR3 F9").mover
    assert (found["at"], found["heading"]) == ([23, 19], 0)
    assert ruled([mover(lateral_engines=3)], "slide left 2 at 120, F2").mover["at"] == pytest.approx([20 - 3**0.5, 11])


def test_a_slide_collides_but_not_with_the_fore_arc():
    found = ruled([mover(lateral_engines=5), ship("target", "Pugio", (25, 9), size=[1, 1])], "SR5 F2", ram=True)
    assert (found.mover["at"], found["ram-check"]["arc"]["passed"]) == ([24, 10], False)


@pytest.mark.parametrize(("reading", "allowed"), [("counts", True), ("does not count", False)])
def test_whether_a_slide_counts_toward_a_ram_is_assumed(reading, allowed):
    found = Ruled("4.01", [mover(lateral_engines=3), across(2)], "SR1 F4", figures={"slide_run_up": reading})
    assert found["ram-check"]["allowed"] == allowed


@pytest.mark.parametrize(
    ("keys", "move", "refusal"),
    [
        ({}, "SR1 F2", "no Lateral Engines"),
        ({"lateral_engines": 3}, "SR3.1 F2", "at most 3"),
        ({"lateral_engines": 3, "damage": 9}, "SR2.1 F2", "at most 2"),
        ({"lateral_engines": 3}, "SR3 F1", "Minimum Speed"),
        ({"lateral_engines": 3}, "F2 SR1", "before the move"),
        ({"lateral_engines": 3}, "SR1 SL1 F2", "one slide"),
        ({"lateral_engines": 3}, "SR1@44 F2", "45 to 135"),
        ({"lateral_engines": 3, "navigation_lock": True}, "SR1 F2", "Navigation Lock"),
        ({"lateral_engines": 3, "criticals": ["system failure"]}, "SR1 F2", "cannot use"),
        ({"boosted_propulsion": 2, "criticals": ["system failure"]}, "boost F10", "System Failure"),
        ({"mobile": True}, "F3 PR20 F2", "one straight run"),
        ({"mobile": True}, "PR90 PR90 PR10 F2", "one straight run"),
        ({"vitruvian_form": True}, "F3 R20", "only by a Pivot"),
        ({"vitruvian_form": True}, "PR90 F5 PL90 F3.1", "Maximum Speed"),
        ({"mobile": True, "boosted_propulsion": 2}, "boost PR20 F10", "cannot Pivot"),
        ({"platform": True}, "F2", "Platform"),
    ],
)
def test_a_move_beyond_its_limits_is_refused_unless_the_players_allow_it(keys, move, refusal):
    with pytest.raises(searoom.IllegalOrder, match=refusal) as error:
        ruled([mover(**keys)], move)
    assert error.value.allowable
    assert "Allowed by the players: a card." in ruled([mover(**keys)], move, allow="a card")["moved"]["effects"]


def test_free_pivots_cost_nothing():
    found = ruled([mover(mobile=True, at=(20, 20))], "PR90 PR90 F9 PL90 PL45").mover
    assert (found["at"], found["heading"]) == ([20, 11], 45)
    assert ruled([mover(vitruvian_form=True)], "PR90 F5 PL90 F3").mover["at"] == [25, 13]


def test_vitruvian_form_rams_with_no_run_up_and_no_card():
    ram = ruled([mover(vitruvian_form=True), across(1)], "F3", ram=True, hits=2)["ram"]
    assert (ram["passed"], ram["card"], ram["dice"]) == (True, None, 9 + 1)


def test_generators_serve_the_formation_and_cost_disorder():
    mate = ship("mate", "Chevalier", (23, 10), side="a", unit="mover", atomic_generator=True, repulsion_generator=True)
    assert ruled([mover(), mate], "F3 R10 F1 L10 F8", surge=True).mover["disorder"] == 1
    found = ruled([mover(), mate, across(1, size=[1, 3]), strip("rock")], "F9", repulse=True).mover
    assert (found["at"], found["disorder"], found["destroyed"]) == ([20, 19], 1, False)
    assert ruled([mover(), mate, strip("rock")], "F4", repulse=True).mover["destroyed"]
    with pytest.raises(searoom.IllegalOrder, match="Atomic Generator"):
        ruled([mover(), mate | {"at": [26, 10]}], "F12", surge=True)
    sharing = mate | {"at": [30, 10], "unit": "other", "generator_ship": True}
    assert ruled([mover(), sharing], "F12", surge=True).mover["at"] == [20, 22]


def test_a_vanguard_move_is_not_an_activation():
    found = Ruled("4.01", [mover(vanguard=5)], {"move": "F1", "vanguard": True}).mover
    assert (found["at"], found["activated"]) == ([20, 11], False)
    with pytest.raises(searoom.IllegalOrder, match="before the first Activation"):
        Ruled("4.01", [mover(vanguard=5)], "F2", {"move": "F1", "vanguard": True})


def test_an_interphasing_model_goes_twice_as_far_through_anything():
    pieces, phase = [mover(), across(1), strip("island")], {"record": {"interphasing": True}}
    found = Ruled("4.01", pieces, phase, {"move": "F18 PR90 PR30", **HELD})
    assert (found.mover["at"], found.mover["disorder"], found.target["disorder"]) == ([20, 28], 0, 1)
    with pytest.raises(searoom.IllegalOrder, match="cannot end"):
        Ruled("4.01", pieces, phase, "F4")


def test_a_minefield_shakes_all_near_damages_the_mover_and_is_gone():
    near, flying = ship("target", "Pugio", (22.9, 14)), ship("flier", "Magenta", (17.5, 14))
    found = Ruled("4.01", [mover(), near, flying, marker("minefield")], {"move": "F8", "other_dice": [4, 5, 6], **HELD})
    assert (found.mover["at"], found.mover["damage"], found.mover["disorder"]) == ([20, 18], 5, 1)
    assert (found.target["disorder"], found.ships["flier"]["disorder"], found.obstacles["mark"]["destroyed"]) == (
        1,
        0,
        True,
    )
    assert ruled([mover(elevated=True), marker("minefield")], "F8").kinds == ["moved"]


@pytest.mark.parametrize(("face", "applies"), [("Breach", True), ("Navigation Lock", True), ("Hazard", False)])
def test_a_wreck_inflicts_only_a_breach_or_navigation_lock(face, applies):
    found = ruled([mover(), marker("wreck")], "F8", criticals=[face])
    assert (found.mover["criticals"], found.obstacles["mark"]["destroyed"]) == ([face] if applies else [], applies)
    assert ruled([mover(), marker("wreck", (20, 9))], "F8").kinds == ["moved"]  # it only leaves it


@pytest.mark.parametrize(
    ("move", "faces", "collapses"), [("F9", [4, 4, 1], False), ("F9", [5, 1, 1], True), ("F4", [], True)]
)
def test_a_portal_costs_disorder_and_may_collapse(move, faces, collapses):
    found = ruled([mover(), marker("portal")], move, other_dice=faces)
    assert (found.mover["disorder"], found.obstacles["mark"]["destroyed"]) == (1, collapses)


def test_an_autonomous_explosive_goes_off_whichever_moves():
    passing = ruled([mover(), across(1, "Bangpae")], "F3", other_dice=[4, 5, 1])
    assert (passing.mover["at"], passing.mover["damage"], passing.target["destroyed"]) == ([20, 13], 3, True)
    homing = ruled([mover("Bangpae"), across(1, "Mars")], "F3", other_dice=[6, 6, 4])
    assert (homing.mover["destroyed"], homing.target["damage"], homing.target["disorder"]) == (True, 5, 1)


def test_a_misspelt_kind_of_terrain_is_refused_and_format_1_keeps_its_own():
    with pytest.raises(searoom.ScenarioError, match="Did you mean 'island'"):
        scenario("4.01", [mover(), wall(2, "ilsand")])
    assert "collision" in Ruled("4.00", [mover(), wall(2, "pier")], "F6", format=1).kinds
