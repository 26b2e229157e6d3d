"""Close calls in `measure`. Each piece is off by 1 mm along each axis, so a gap is off by the square root of 2."""

import pytest

import searoom
from searoom.scenarios.document import Document
from tests import command
from tests.dystopian_wars import tables as dystopian
from tests.play.board import squadron
from tests.scenarios.test_questions import (
    BASE,
    INCH,
    ONE,
    ONLY_POSITION,
    PHI,
    TWO,
    token_picked_up,
    under_stronghold,
)
from tests.viewer.driver import Driver

CHANCE = pytest.approx(PHI(0.8 / TWO), abs=0.09)


def allowed_shot(scenario, a, b):
    (shot,) = [shot for shot in searoom.measure(scenario, a, b).shots if shot.allowed]
    return shot.ruling


def behind_a_shroud(spare):
    """The target is within 10 inches of a friendly Generator Ship by `spare`."""
    source = dystopian.ship("source", "Pugio", (31 - spare / INCH, 22), shroud_generator=True, generator_ship=True)
    pieces = [dystopian.mover(), dystopian.ship("target", "Pugio", (20, 22)), source]
    return dystopian.scenario("4.01", pieces, tolerance=ONLY_POSITION), "mover", "target"


def walker_ashore(spare):
    """The lines cross a walker and its Island, whose Masses add up only while it is wholly on the Island."""
    walker = dystopian.ship("walker", "Pugio", (20, 16 + spare / INCH), amphibious=True, mass=1)
    island = {"id": "isle", "type": "island", "mass": 1, "outline": [[15, 14], [25, 14], [25, 20], [15, 20]]}
    pieces = [dystopian.mover(), walker, island, dystopian.ship("target", "Columbia", (20, 26))]
    return dystopian.scenario("4.01", pieces, tolerance=ONLY_POSITION), "mover", "target"


def swarm_by_stronghold(spare):
    return under_stronghold(spare).before(1), "x", "tie"


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize(
    ("build", "words"),
    [(behind_a_shroud, "10.00 in"), (walker_ashore, "wholly on isle"), (swarm_by_stronghold, "distance 1-2 of s0")],
)
def test_a_shot_that_a_third_piece_changes_by_a_hair_is_a_close_call(build, words, side):
    ruling = allowed_shot(*build(0.8 * side))
    assert ruling.doubt.chance == CHANCE
    assert words in ruling.notes[0]
    assert not allowed_shot(*build(7 * side)).close_call


def test_a_card_that_changes_no_shot_is_no_close_call():
    assert not allowed_shot(under_stronghold(0.2, kind="TIE Bomber").before(1), "x", "tie").close_call


@pytest.mark.parametrize(("spare", "words"), [(0.8, "beyond distance 1 of a"), (-0.8, "at distance 1 of a")])
def test_what_the_ruler_reads_by_a_hair_is_a_close_call(spare, words):
    found = searoom.measure(token_picked_up(spare).before(1), "a", "token")
    assert found.doubt.chance == CHANCE
    assert found.to_dict()["close_call"]
    assert f"token is {words}. That turns on 0.8 mm." in found.notes[0]
    assert "close_call" not in searoom.measure(token_picked_up(8 * spare).before(1), "a", "token").to_dict()


def test_the_range_from_terrain_may_be_a_close_call():
    scenario = dystopian.scenario("4.01", [dystopian.mover(), dystopian.wall(10 - 0.8 / INCH)], tolerance=ONLY_POSITION)
    assert searoom.measure(scenario, "wall", "mover").doubt.chance == CHANCE


def just_engaged(**keys):
    pair = [squadron("x", "X-wing", "blue", (400, 300)), squadron("y", "X-wing", "red", (399.8 + BASE + ONE, 300))]
    return searoom.from_dict({"game": "star-wars-armada", "squadrons": pair, **keys})


def test_an_exact_table_has_no_close_reading():
    assert searoom.measure(just_engaged(), "x", "y").close_call
    assert not searoom.measure(
        just_engaged(tolerance={"position": 0, "heading": 0, "components": 0}), "x", "y"
    ).close_call


def test_the_command_warns_of_a_close_reading(tmp_path):
    searoom.save(token_picked_up(0.2).before(1), path := tmp_path / "table.toml")
    for pieces in (["a", "token"], ["a"]):
        assert command.searoom("measure", path, *pieces).stdout.count("token is beyond distance 1 of a") == 1


def test_the_tape_warns_of_a_close_reading():
    player = Driver(Document(searoom.dumps(just_engaged())))
    player.key("m")
    player.click(400 + 300j)
    player.click(510 + 300j)
    assert any("76.3 mm, close call" in getattr(item, "text", "") for item in player.mode.scene([]))
