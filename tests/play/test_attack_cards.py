"""Each upgrade that changes range, obstruction or which attacks are allowed, where it applies and where it does not."""

import numpy as np
import pytest

from tests.play.board import FIRE, NAV, Board, duel, rock, ship, skirmish, squadron

CLOSE, MEDIUM, LONG = 60, 150, 250
#: The heading that turns each of our zones to the enemy.
FACING = {"front": 0, "right": 270, "rear": 180, "left": 90}
ROCK = {"obstacles": [rock("rock", "asteroid", (600, 275))]}
SALVO_SHIP = {"type": "Starhawk Mark I", "at": [600, 450]}


def shot(board, source="front", to="front", attacker="us", defender="them"):
    shots = board.game.measure(board.table, attacker, defender).shots
    return next(shot for shot in shots if (shot.source, shot.target) in ((source, to), (source, "squadron")))


def rolled(event):
    return [die.split()[0] for die in event.fact.rolled]


def damage(board, move=""):
    preview = board.game.preview(board.table, "us", "token", shots=True)
    found = next(course for course in preview.courses if course.order["move"] == move).details
    return found["damage_given"], found["damage_taken"]


@pytest.mark.parametrize(
    ("card", "zone", "gap", "dice"),
    [
        # A Gladiator I has 2 red and 2 black at the front, 4 black at each side, and a red and a black at the rear.
        ("Enhanced Armament", "left", LONG, {"red": 1}),
        ("Enhanced Armament", "front", LONG, {"red": 2}),
        ("High-Capacity Ion Turbines", "right", MEDIUM, {"blue": 1}),
        ("High-Capacity Ion Turbines", "right", LONG, {}),
        ("Spinal Armament", "rear", LONG, {"red": 2}),
        ("Spinal Armament", "left", LONG, {}),
        ("Expanded Launchers", "front", CLOSE, {"red": 2, "black": 4}),
        ("Expanded Launchers", "left", CLOSE, {"black": 4}),
        ("Rapid Reload", "left", CLOSE, {"black": 5}),
        ("Rapid Reload", "front", CLOSE, {"red": 2, "black": 2}),
        ("Lucid Voice", "rear", LONG, {"red": 3}),
        ("Lucid Voice", "left", CLOSE, {"black": 5}),
        ("Lucid Voice", "front", CLOSE, {"red": 2, "black": 2}),
    ],
)
def test_a_battery_in_a_measurement_and_in_an_attack(card, zone, gap, dice):
    board = skirmish(gap=gap, upgrades=[card], heading=FACING[zone])
    assert shot(board, zone).dice == dice
    if dice:
        event = board.do("us", attack="them", from_=zone, to="front")
        assert rolled(event) == [colour for colour, count in dice.items() for _ in range(count)]
    else:
        board.refuses("no dice", "us", attack="them", from_=zone, to="front")


@pytest.mark.parametrize(
    ("heading", "zone", "gap", "black"), [(0, "rear", MEDIUM, 2), (0, "rear", LONG, 0), (180, "front", MEDIUM, 0)]
)
def test_insidious_reaches_a_rear_zone_at_medium_range(heading, zone, gap, black):
    board = skirmish(gap=gap, upgrades=["Insidious"], foe={"heading": heading})
    assert shot(board, to=zone).dice.get("black", 0) == black


def test_disposable_capacitors_reach_ships_and_not_squadrons_once_discarded():
    board = skirmish(
        type="CR90 B",
        dials=[],
        gap=LONG,
        upgrades=["Disposable Capacitors"],
        squadrons=[squadron("x", "X-wing", "red", (660, 480))],
    )
    assert (shot(board).dice, damage(board)[0]) == ({}, 0)
    board.do("us", use="Disposable Capacitors")
    assert (shot(board).dice, shot(board, defender="x").dice, damage(board)[0]) == ({"blue": 3}, {}, 3 * 0.75)


@pytest.mark.parametrize(("y", "dice"), [(320, {"black": 1}), (400, {})])
def test_flak_guns_make_anti_squadron_dice_black(y, dice):
    board = skirmish(gap=400, upgrades=["Flak Guns"], squadrons=[squadron("x", "X-wing", "red", (600, y))])
    assert shot(board, defender="x").dice == dice


@pytest.mark.parametrize(("card", "dice"), [("Flak Guns", 3), ("Spinal Armament", 2), ("Lucid Voice", 3)])
def test_a_salvo_at_medium_range_has_its_printed_rear_battery(card, dice):
    # The Starhawk's rear battery is 2 red and a black.
    board = skirmish(foe={**SALVO_SHIP, "upgrades": [card]})
    board.do("us", attack="them", defend="salvo")
    assert len(board.events[-1].fact.rolled) == dice


@pytest.mark.parametrize("engaged", [False, True])
def test_heavy_fire_zone_reaches_an_unengaged_squadron_at_long_range(engaged):
    near = [
        squadron("x", "X-wing", "red", (600, 480)),
        squadron("tie", "TIE Fighter", "blue", (700 if engaged else 800, 480)),
    ]
    board = skirmish(gap=500, upgrades=["Heavy Fire Zone"], squadrons=near)
    found = shot(board, defender="x")
    assert (found.dice, "If it uses Heavy Fire Zone, it gathers 1 red." in found.ruling.text) == ({}, not engaged)
    if engaged:
        assert found.order is None
        board.refuses("no dice", "us", attack="x", use="Heavy Fire Zone")
    else:
        assert rolled(board.do("us", attack="x", use=found.order["use"])) == ["red"]


@pytest.mark.parametrize(("x", "acts"), [(720, True), (730, False)])
def test_sato_changes_two_dice_against_a_ship_at_distance_1_of_a_squadron(x, acts):
    board = skirmish(gap=LONG, upgrades=["Commander Sato"], squadrons=[squadron("x", "X-wing", "blue", (x, 536))])
    assert damage(board)[0] == (2 if acts else 1.5)
    if acts:
        assert rolled(board.do("us", attack="them", use="Sato", add=["blue", "black"])) == ["blue", "black"]
    else:
        board.refuses("distance 1 of a friendly squadron", "us", attack="them", use="Sato")


def test_ackbar_adds_two_red_to_the_sides_and_bars_the_front():
    ahead = ship("ahead", "CR90 A", "red", (750, 200), dials=[NAV])
    board = duel(upgrades=["Admiral Ackbar"], heading=90, gap=CLOSE, friends=[ahead])
    board.refuses("cannot attack from its front", "us", attack="ahead", from_="front", use="Ackbar")
    assert len(board.do("us", attack="them", from_="left", use="Ackbar", lock=[], defend=[]).fact.dice) == 4 + 2
    board.refuses("cannot attack from its front", "us", attack="ahead", from_="front")
    other = duel(upgrades=["Admiral Ackbar"], heading=90, gap=CLOSE, friends=[ahead])
    other.do("us", attack="ahead", from_="front")
    other.refuses("no zone but its left and right", "us", attack="them", from_="left", use="Ackbar")


def test_a_preview_takes_ackbar_or_the_front_arc_and_not_both():
    def given(*friends):
        return damage(skirmish(upgrades=["Admiral Ackbar"], heading=90, gap=100, friends=friends))[0]

    assert given() == 4 + 2 * 0.75
    assert given(ship("ahead", "CR90 A", "red", (750, 200))) == 4 + 2 * 0.75 + 2  # the front's 2 red and 2 black


@pytest.mark.parametrize(
    ("card", "type", "speed", "obstructed"),
    [
        ("Admiral Montferrat", "ISD II", 3, True),
        ("Admiral Montferrat", "ISD II", 2, False),
        ("General Cracken", "CR90 A", 3, True),
        ("General Cracken", "CR90 A", 2, False),
        ("General Cracken", "ISD II", 3, False),
    ],
)
def test_a_fast_ship_is_obstructed_from_ships_and_not_from_squadrons(card, type, speed, obstructed):
    near = [squadron("x", "X-wing", "blue", (700, 400))]
    board = skirmish(foe={"type": type, "dials": [], "speed": speed, "upgrades": [card]}, squadrons=near)
    assert shot(board).obstructed == obstructed
    assert not board.do("x", attack="them").fact.obstructed
    assert len(rolled(board.do("us", attack="them", to="front", from_="front"))) == 4 - obstructed


def test_a_preview_counts_cracken_at_the_speed_that_each_course_sets():
    def taken(upgrades, move):
        return damage(skirmish(type="CR90 A", dials=[], speed=2, gap=350, upgrades=upgrades), move)[1]

    assert taken(["General Cracken"], "0 0 0") == taken([], "0 0 0") - 0.75
    assert taken(["General Cracken"], "0 0") == taken([], "0 0") > 0


@pytest.mark.parametrize(("zone", "obstructed"), [("front", True), ("left", False)])
def test_early_warning_system_obstructs_one_zone_for_a_round(zone, obstructed):
    board = skirmish(foe={"upgrades": ["Early Warning System"]})
    board.do("them", use="Early Warning System", zone=zone)
    assert shot(board).obstructed == obstructed
    board.do(next="round")
    assert not shot(board).obstructed


def test_jainas_light_is_never_obstructed_and_its_attacker_may_be():
    board = skirmish(upgrades=["Jaina's Light"], top=ROCK, foe={"upgrades": ["Early Warning System"]})
    board.do("them", use="Early Warning System", zone="front")
    assert (shot(board).obstructed, shot(board, attacker="them", defender="us").obstructed) == (False, True)


def test_disengaged_fire_control_cannot_target_montferrat_at_speed_3():
    board = skirmish(
        faceup=["Disengaged Fire Control"], foe={"type": "ISD II", "speed": 3, "upgrades": ["Admiral Montferrat"]}
    )
    assert (shot(board).order, damage(board)[0]) == (None, 0)
    board.refuses("obstructed attack", "us", attack="them")


@pytest.mark.parametrize(("top", "dice"), [(ROCK, 5), ({}, 3)])
def test_romodi_adds_a_die_for_an_obstacle_and_not_for_a_card(top, dice):
    board = skirmish(upgrades=["General Romodi"], top=top, foe={"upgrades": ["Early Warning System"]})
    board.do("them", use="Early Warning System", zone="front")
    assert len(board.do("us", attack="them", from_="front", to="front").fact.dice) == dice


@pytest.mark.parametrize(
    ("card", "attacker", "defender", "x", "obstructed"),
    [
        # Distance 2 from the ship ends at a centre of x = 763.1.
        ("Jamming Field", "x", "tie", 760, True),
        ("Jamming Field", "tie", "x", 760, True),
        ("Jamming Field", "x", "tie", 770, False),
        ("Stronghold", "x", "tie", 760, True),
        ("Stronghold", "tie", "x", 760, False),
        ("Stronghold", "x", "tie", 770, False),
    ],
)
def test_a_ship_obstructs_squadrons_near_it_without_freeing_them(card, attacker, defender, x, obstructed):
    near = [squadron("tie", "TIE Fighter", "blue", (x, 200)), squadron("x", "X-wing", "red", (x + 80, 200))]
    board = skirmish(upgrades=[card], squadrons=near)
    assert (
        board.do(
            attacker, attack=defender, roll=["blue accuracy"] * ((4 if attacker == "x" else 3) - obstructed)
        ).fact.obstructed
        == obstructed
    )
    board.refuses("engaged", "x", to=[x + 90, 200])


@pytest.mark.parametrize(
    ("card", "gap", "left"),
    [
        ("Mon Mothma", MEDIUM, ["red hit"]),
        ("Mon Mothma", CLOSE, ["black blank", "black blank", "red blank", "red blank"]),
        ("Iden Versio", CLOSE, ["black blank", "black blank", "red hit"]),
        ("Iden Versio", MEDIUM, ["red blank", "red hit"]),
    ],
)
def test_what_an_evade_leaves_at_each_range(card, gap, left):
    board = skirmish(gap=gap, foe={"type": "CR90 A", "dials": [], "upgrades": [card]})
    roll = ["red hit", "red hit", *["black blank"] * 2 * (gap == CLOSE), *["red blank"] * left.count("red blank")]
    assert sorted(board.do("us", attack="them", from_="front", roll=roll, defend="evade").fact.dice) == left


BIG_ROLL = {"from_": "front", "to": "front", "roll": ["red double", "red double", "black hit", "black hit"]}


def test_advanced_projectors_redirect_to_any_zones():
    skirmish().refuses("must go to", "us", attack="them", defend="redirect rear", **BIG_ROLL)
    board = skirmish(foe={"upgrades": ["Advanced Projectors"]})
    board.do("us", attack="them", defend="redirect rear", **BIG_ROLL)
    assert board["them"].shields["rear"] == 0
    board = skirmish(foe={"upgrades": ["Advanced Projectors"]})
    board.do("us", attack="them", defend="redirect", **BIG_ROLL)
    assert dict(board["them"].shields) == {"front": 3, "right": 0, "rear": 1, "left": 0}


def test_barriss_offee_spends_a_redirect_to_change_the_defending_zone():
    board = skirmish(foe={"upgrades": ["Barriss Offee"]})
    board.refuses("has spent a redirect", "us", attack="them", use="Barriss", defend="redirect", **BIG_ROLL)
    board.do("us", attack="them", use="Barriss", choose="rear", **BIG_ROLL)
    assert (board["them"].shields["front"], board["them"].shields["rear"], board["them"].damage) == (3, 0, 5)
    skirmish(foe={"upgrades": ["Barriss Offee"], "speed": 0}).refuses("speed 0", "us", attack="them", use="Barriss")


@pytest.mark.parametrize(("x", "acts"), [(770, True), (773, False)])
def test_brunson_cancels_a_die_at_distance_2_of_an_obstacle(x, acts):
    board = skirmish(foe={"upgrades": ["Captain Brunson"]}, top={"obstacles": [rock("rock", "debris", (x, 386))]})
    if acts:
        assert board.do("us", attack="them", use="Brunson", **BIG_ROLL).fact.damage == 4
        board.refuses("exhausted", "us", attack="them", use="Brunson")
    else:
        board.refuses("distance 1-2 of an obstacle", "us", attack="them", use="Brunson")


def test_wide_area_barrage_gives_half_the_black_hits_to_a_piece_at_close_range():
    near = [squadron("near", "X-wing", "red", (770, 386)), squadron("far", "X-wing", "red", (425, 386))]
    board = skirmish(upgrades=["Wide-Area Barrage"], squadrons=near, foe={"shields_left": {"front": 0}})
    order = {"attack": "them", "from_": "front", "use": "Wide-Area Barrage"}
    board.refuses("black crit", "us", roll=["red crit", "red hit", "black hit", "black hit"], **order)
    roll = ["red blank", "red blank", "black hit+crit", "black hit"]
    board.refuses("not an option", "us", roll=roll, choose="far", **order)
    board.do("us", roll=roll, choose="near", **order)
    assert (board["near"].damage, board["them"].damage, board["them"].faceup) == (1, 3, ())


@pytest.mark.parametrize(("card", "lost"), [("Orbital Bombardment", (0, 1, 0)), ("Superheavy Composite", (2, 0, 0))])
def test_a_superweapons_critical_effect_needs_an_ignition_attack(card, lost):
    near = [squadron("near", "X-wing", "red", (720, 486)), squadron("far", "X-wing", "red", (470, 486))]
    board = skirmish(type="Onager Testbed", gap=200, upgrades=[card], squadrons=near)
    board.refuses(
        "ignition attack", "us", attack="them", from_="front", use=card, roll=["red crit", "blue hit", "blue hit"]
    )
    board.do("us", ignition=[600, 350])
    roll = ["red crit", "red crit", "red blank", "red blank", *["black blank"] * 3]
    board.do("us", attack="them", from_="special", use=card, roll=roll, zone="left")
    assert (3 - board["them"].shields["left"], board["near"].damage, board["far"].damage) == lost


def test_spha_t_ignites_from_the_arc_that_holds_its_token_and_is_then_exhausted():
    board = skirmish(type="Victory II", heading=90, gap=LONG, upgrades=["SPHA-T"])
    assert board["us"].card.squadron == 1
    board.refuses("special arc", "us", ignition=[500, 200])
    board.refuses("close range", "us", ignition=[600, 380])
    board.do("us", ignition=[600, 340])
    assert rolled(board.do("us", attack="them", from_="special", to="front")) == ["blue"] * 5
    board.do(next="round")
    board.refuses("SPHA-T is exhausted", "us", ignition=[600, 340])
    board.do("us", ready="SPHA-T")
    board.do("us", ignition=[700, 200])
    board.refuses("out of arc", "us", attack="them", from_="special", to="front")


def test_cataclysm_places_the_token_before_any_ship_activates_for_a_token():
    duel(type="Onager Testbed", dials=[NAV] * 3, gap=400).refuses("end of its activation", "us", ignition=[600, 350])
    board = duel(type="Onager Testbed", dials=[NAV] * 3, gap=400, upgrades=["Cataclysm"], tokens=[FIRE])
    board.do("us", ignition=[600, 350])
    assert board["us"].tokens == ()


def two_ahead(*upgrades):
    second = ship("second", "CR90 A", "red", (670, 380), dials=[NAV])
    return duel(FIRE, upgrades=list(upgrades), friends=[second])


def test_gunnery_team_needs_concentrate_fire_and_another_target():
    board = two_ahead("Gunnery Team")
    board.do("us", attack="them", from_="front")
    board.refuses("needs a concentrate fire command", "us", attack="second", from_="front")
    board = two_ahead("Gunnery Team")
    board.do("us", attack="them", from_="front", concentrate="dial")
    board.refuses("cannot attack them twice", "us", attack="them", from_="front")
    board.do("us", attack="second", from_="front")


def test_a_preview_counts_gunnery_teams_second_target():
    assert (damage(two_ahead("Gunnery Team"))[0], damage(two_ahead())[0]) == (2 * 3.5, 3.5)


def test_demolisher_has_one_attack_before_its_maneuver_and_one_after():
    board = duel(upgrades=["Demolisher"], heading=45, speed=0, gap=CLOSE)
    board.do("us", attack="them", from_="front")
    board.refuses("only one attack before", "us", attack="them", from_="left")
    board.do("us", move="")
    board.do("us", attack="them", from_="left")


def flak(card):
    near = [squadron(name, "YT-1300", "red", (x, 300)) for name, x in (("a", 580), ("b", 620))]
    board = duel(upgrades=[card], squadrons=near)
    board.do("us", attack="them", from_="front")
    board.refuses("another zone", "us", attack="a", from_="front")
    return board


def test_impetuous_attacks_one_more_squadron_from_a_zone_that_has_fired():
    board = flak("Impetuous")
    board.refuses("another zone|nothing to act on", "us", attack="them", use="Impetuous")
    assert rolled(board.do("us", attack="a", from_="front", use="Impetuous")) == ["blue"]
    board.refuses("ends its Attack step", "us", attack="b", from_="front")


def test_ordnance_pods_attack_each_squadron_in_an_arc_with_a_black_die():
    board = flak("Ordnance Pods")
    assert rolled(board.do("us", attack="a", from_="front", use="Ordnance Pods")) == ["black"]
    assert rolled(board.do("us", attack="b", from_="front")) == ["black"]
    board.refuses("ends its Attack step", "us", attack="a", from_="front")


def test_a_threat_map_has_a_cards_dice():
    def threat(*upgrades):
        board = Board([ship("us", "Gladiator I", "blue", (600, 200), upgrades=list(upgrades))])
        return board.game.shooting(board.table).damage_at(board["us"], np.array([250 + 0j, 250j])).tolist()

    assert (threat(), threat("Enhanced Armament")) == ([0, 1.5], [0.75, 1.5])
    assert threat("Enhanced Armament", "Admiral Ackbar") == [2.25, 1.5]
