"""A CR90 is 43 by 71 mm, a Victory 63 by 102. Dials stand out 7.5 mm, and a joint is 67.3 mm."""

import math

import pytest

import searoom
from searoom.geometry.collision.clearance import clearance
from tests.star_wars.tables import VICTORY, box, events, flown, ship, squadron, table

MOVER = ship("a", (600, 200))


def test_the_margin_is_the_shortest_move_that_frees_the_ship():
    # Corner over corner, 3 mm across and 4 mm along, with no dial near the other ship.
    result = flown(MOVER, ship("b", (640, 334.6 + 67)), move="0 0")
    (overlap,) = events(result, "overlap")
    assert overlap["margin"] == pytest.approx(math.dist(*overlap["witness"]["points"]))
    assert overlap["margin"] == pytest.approx(3)


def test_a_ship_that_is_blocked_at_every_speed_stays_and_takes_one_card():
    result = flown(MOVER, ship("b", (600, 310), 180, VICTORY), move="0 0")
    assert result["ships"]["a"]["at"] == [600, 200]
    assert (result["ships"]["a"]["damage"], result["ships"]["b"]["damage"], result["ships"]["a"]["speed"]) == (1, 1, 2)


def test_the_card_goes_to_the_closest_ship_overlapped_at_any_speed():
    far, near = ship("far", (600, 470), 90), ship("near", (640, 350))
    result = flown(ship("a", (600, 200), speed=4), far, near, move="0 0 0 0")
    assert result["ships"]["a"]["at"] == [600, 267.3]
    assert [result["ships"][name]["damage"] for name in ("a", "far", "near")] == [1, 0, 1]
    assert events(result, "overlap")[0]["assumed"] == ["closest_ship"]


def test_a_tie_for_closest_is_reported_and_the_owner_picks():
    pair = ship("port", (565, 380)), ship("starboard", (635, 380))
    assert events(flown(MOVER, *pair, move="0 0"), "overlap")[0]["tied"] == ["port", "starboard"]
    assert flown(MOVER, *pair, move="0 0", order={"rams": "starboard"})["ships"]["starboard"]["damage"] == 1


@pytest.mark.parametrize(
    ("mover", "other", "cards"), [("CR90 A", "GR-75 Medium", [0, 1]), ("GR-75 Medium", "GR-75 Medium", [1, 1])]
)
def test_flotillas(mover, other, cards):
    result = flown(ship("a", (600, 200), 0, mover), ship("b", (600, 380), 0, other), move="0 0")
    assert [result["ships"][name]["damage"] for name in "ab"] == cards


def test_destroying_the_blocker_does_not_let_the_mover_advance():
    result = flown(MOVER, ship("b", (600, 380), damage=3), move="0 0")
    assert result["ships"]["b"]["destroyed"] and result["ships"]["a"]["at"] == [600, 267.3]


@pytest.mark.parametrize(("y", "lost"), [(914.4 - 35.5 - 134.6, False), (914.4 - 35.5 - 134.5, True)])
def test_the_base_and_not_its_dial_counts_at_the_table_edge(y, lost):
    result = flown(ship("a", (600, y)), move="0 0")
    assert result["ships"]["a"]["destroyed"] == lost == bool(events(result, "off-table"))


def test_a_ship_that_backs_off_from_beyond_the_edge_survives():
    result = flown(ship("a", (600, 750)), ship("b", (600, 892), 90), move="0 0")
    assert not result["ships"]["a"]["destroyed"] and result["ships"]["a"]["at"] == [600, 817.3]


@pytest.mark.parametrize(("bottom", "hit"), [(377.6, False), (377.5, True)])
def test_a_dial_counts_for_obstacles(bottom, hit):
    result = flown(MOVER, move="0 0", obstacles=[box("rock", "asteroid", 590, bottom, 610, 400)])
    assert result["ships"]["a"]["damage"] == hit
    assert [event["margin"] for event in events(result, "obstacle")] == [pytest.approx(0.1, abs=0.002)] * hit


def test_a_ship_in_the_notch_of_a_concave_obstacle_misses_it():
    notch = [[560, 300], [570, 300], [570, 380], [630, 380], [630, 300], [640, 300], [640, 400], [560, 400]]
    result = flown(MOVER, move="0 0", obstacles=[{"id": "rock", "type": "asteroid", "outline": notch}])
    assert not events(result, "obstacle") and events(result, "moved")[0]["margin"] == pytest.approx(1)


def test_an_obstacle_smaller_than_the_base_and_wholly_under_it_counts():
    assert events(flown(MOVER, move="0 0", obstacles=[box("rock", "debris", 599, 333, 601, 335)]), "obstacle")


def test_speed_0_is_a_maneuver_and_obstacles_fire_again():
    result = flown(
        ship("a", (600, 200), speed=0), move="", tool=None, obstacles=[box("r", "debris", 590, 190, 610, 210)]
    )
    assert result["ships"]["a"]["at"] == [600, 200]
    assert sum(result["ships"]["a"]["shields"].values()) == 7 - 2


def test_a_station_cannot_rescue_a_ship_that_the_overlap_destroys():
    station = [box("dock", "station", 590, 260, 610, 280)]
    assert flown({**MOVER, "damage": 3}, ship("b", (600, 380)), move="0 0", obstacles=station)["ships"]["a"][
        "destroyed"
    ]
    assert (
        flown({**MOVER, "damage": 2}, ship("b", (600, 380)), move="0 0", obstacles=station)["ships"]["a"]["damage"] == 2
    )


def test_displaced_squadrons_end_touching_the_ship_and_overlapping_nothing():
    under = [squadron(f"x{i}", (582 + 36 * (i % 2), 300 + 35 * (i // 2))) for i in range(6)]
    scenario = table(MOVER, squadrons=[*under, squadron("by", (660, 335))], orders=[{"ship": "a", "move": "0 0"}])
    pieces = list(scenario.table.pieces.values())
    assert pieces[0].pose.at == pytest.approx(600 + 334.6j) and pieces[-1].pose.at == 660 + 335j
    gaps = {(p.id, q.id): clearance(p.outline, p.pose, q.outline, q.pose) for p in pieces for q in pieces if p is not q}
    assert min(gaps.values()) > -1e-6
    assert [gaps["a", s["id"]] for s in under] == pytest.approx([0] * 6, abs=1e-6)


def test_the_opponent_may_say_where_a_displaced_squadron_goes():
    result = flown(MOVER, move="0 0", squadrons=[squadron("x", (600, 330))], order={"place": {"x": [600, 420]}})
    assert result["squadrons"]["x"]["at"] == pytest.approx([600, 334.6 + 43 + 17.1])


def test_a_squadron_with_no_legal_place_is_never_stacked():
    # A large squadron base, in a lane so short that the ship leaves it no room ahead or astern.
    lane = {"table": [80, 200], "figures": {"squadron_diameter": 60, "joint_spacing": 62}}
    result = flown(ship("a", (40, 38), speed=1), move="0", squadrons=[squadron("x", (40, 150))], **lane)
    (event,) = events(result, "displaced")
    assert event["at"] is None and "no legal place" in event["text"]


def test_a_side_that_matters_must_be_given():
    with pytest.raises(searoom.IllegalOrder, match='tool = "left" or tool = "right"'):
        flown(MOVER, move="R1 0", tool=None)


def test_a_refusal_names_the_command_that_would_allow_it():
    with pytest.raises(
        searoom.IllegalOrder, match=r'(?s)order 1: .*joint 1 \(its chart is - I II\).*navigate = "dial"'
    ):
        flown(ship("a", (600, 200), speed=3), move="R1 0 0")
    with pytest.raises(searoom.IllegalOrder, match='navigate = "token"'):
        flown(MOVER, move="0 0 0")


def test_a_ship_may_override_its_card_or_have_a_type_of_its_own():
    own = ship("a", (600, 200), 0, "Tug", 1, size="medium", hull=2, speed_chart=["II"])
    assert flown(own, move="R2")["ships"]["a"]["heading"] == 45
    assert flown({**MOVER, "hull": 1}, ship("b", (600, 380)), move="0 0")["ships"]["a"]["destroyed"]
    assert flown(MOVER, move="0 0", figures={"joint_spacing": "7 cm"})["ships"]["a"]["at"] == [600, 340]


def test_an_unknown_type_or_key_suggests_the_nearest():
    with pytest.raises(searoom.ScenarioError, match=r"(?s)ship 1 \(a\).*Did you mean 'Victory II-class"):
        table(ship("a", (600, 200), 0, "Victroy II"))
    with pytest.raises(searoom.ScenarioError, match="Did you mean 'heading'"):
        table({**MOVER, "haeding": 3})
