"""Previews and plans count what a maneuver is sure to do to the table."""

import pytest

import searoom
from tests.play.board import rock, ship, squadron


def table(us=(), them=(), gap=110, **top):
    """A Gladiator at speed 1, with hull 5, faces a Victory, with hull 8. A step is about 67 mm."""
    ours = ship("us", "Gladiator I", "blue", (600, 200), **dict(us))
    theirs = ship("them", "Victory II", "red", (600, 286.5 + gap), 180, **dict(them))
    return searoom.from_dict({"game": "star-wars-armada", "ships": [ours, theirs], **top})


def by_moves(preview):
    return {(c.order["move"], c.then and c.then["move"]): c for c in preview.courses if c.order["tool"] == "right"}


TECHS, STORM = {"upgrades": ["Engine Techs"]}, {"upgrades": ["Quantum Storm"]}
CASES = {
    "a ram kills the target": table(STORM, {"damage": 7}, gap=50),
    "a ram kills the ship": table(STORM | {"damage": 4}),
    "an asteroid kills the ship": table(TECHS | {"damage": 4}, gap=400, obstacles=[rock("a", "asteroid", (600, 290))]),
    "a squadron is displaced": table(TECHS, gap=400, squadrons=[squadron("s", "X-wing", "red", (600, 300))]),
    "a rift is reached": table(TECHS, gap=500, obstacles=[rock("r", "gravity rift", (600, 430))]),
}


@pytest.mark.parametrize("scenario", CASES.values(), ids=CASES)
def test_an_extra_maneuver_is_previewed_as_the_two_orders_are_ruled(scenario):
    courses = searoom.preview(scenario, "us", "token", extra=True).courses
    assert courses
    for course in courses[::3]:
        ruled = searoom.run(scenario.then(course.order).then(course.then)).to_dict()
        met = {
            kind: {e["ship" if kind == "displaced" else "other"] for e in ruled["events"] if e["kind"] == kind}
            for kind in ("displaced", "obstacle", "overlap")
        }
        assert complex(*ruled["ships"]["us"]["at"]) == pytest.approx(course.end.at, abs=0.01)
        assert met["displaced"] == set(course.details["displaces"])
        assert met["obstacle"] == set(course.details["obstacles"])
        assert met["overlap"] == {course.overlaps} - {None}
        assert [name for name, state in ruled["ships"].items() if state["destroyed"]] == course.details.get(
            "destroys", []
        )


def test_an_extra_maneuver_flies_over_the_place_of_a_ship_that_the_first_destroyed():
    course = by_moves(searoom.preview(CASES["a ram kills the target"], "us", "token", extra=True, shots=True))["0", "0"]
    assert course.summary == "overlaps them, and them is destroyed, then clear"
    assert course.end.at == pytest.approx(600 + 267.3j)
    assert not course.details["shots_given"] and not course.details["shots_taken"]


def test_a_mine_goes_off_once_and_its_dice_are_not_given_away():
    mine = {"id": "m", "type": "proximity mine", "at": [660, 330]}
    for seed in range(4):
        scenario = table(TECHS | {"damage": 4}, gap=400, obstacles=[mine], seed=seed)
        assert (
            by_moves(searoom.preview(scenario, "us", "token", extra=True))["0", "0"].summary == "sets off m, then clear"
        )


def test_a_ship_that_its_move_destroys_has_no_shots_and_is_not_planned_to_make_it():
    scenario = table({"damage": 4}, gap=50)
    course = by_moves(searoom.preview(scenario, "us", shots=True))["0", None]
    assert course.summary == "overlaps them, and us is destroyed" and not course.details["damage_given"]
    plan = searoom.plan(scenario, "us", ["attack"], navigate="token")
    assert [option.order["move"] for option in plan.options] == [""]
    assert any("would destroy us" in note for note in plan.notes)


@pytest.mark.parametrize("still", [False, True])
def test_a_ship_that_a_ram_destroys_does_not_reply(still):
    best = searoom.plan(table(them={"damage": 7}, gap=50), "us", ["safety"], navigate="token", still=still).best
    assert best.text.startswith("0.0 taken damage, destroys them") and not best.replies


def test_montferrat_obstructs_no_shot_once_an_overlap_has_lost_him():
    scenario = table({"speed": 3, "upgrades": ["Admiral Montferrat"]}, gap=190)
    taken = by_moves(searoom.preview(scenario, "us", shots=True))["0 0 0", None].details["shots_taken"]
    assert taken and not any(shot["obstructed"] for shot in taken)


def test_rift_ambush_follows_only_the_courses_that_end_near_the_rift():
    rift = rock("r", "gravity rift", (600, 470))  # 220 mm ahead of the bow, and distance 2 is 124.5 mm
    top = {"obstacles": [rift], "objective": "Rift Ambush", "first": "blue"}
    assert set(by_moves(searoom.preview(table({"speed": 2}, gap=500, **top), "us", extra=True))) >= {("0 0", "0")}
    assert ("0", "0") not in by_moves(searoom.preview(table({"speed": 2}, gap=500, **top), "us", "token", extra=True))
