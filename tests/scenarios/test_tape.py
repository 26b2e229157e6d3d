import cmath
import math
from random import Random

import pytest

from searoom import ScenarioError, from_dict
from searoom.rulesets import game_named
from searoom.rulesets.core.measuring_errors import MeasuringErrors
from tests.scenarios.duel import ship, table

CORNERS = {"front left": -21.5 + 35.5j, "front right": 21.5 + 35.5j, "rear left": -21.5 - 35.5j}
POST = ship("post", (600, 400))


def tape(*rows):
    return [{**({"from": own} if own else {}), "to": to, "distance": distance} for own, to, distance in rows]


def corner(name, at, heading):
    return at + CORNERS[name] * cmath.rect(1, -math.radians(heading))


def placed(*others, **keys):
    start = table(ship("a", **keys), *others)
    piece = start.pieces["a"]
    return piece.pose.at, piece.pose.heading, start.tolerance_of(piece)


def test_two_edges_and_a_heading():
    at, heading, known = placed(heading=90, tape=tape(("", "Left edge", "30 cm"), ("", "top", 100)))
    assert (at, heading) == (pytest.approx(335.5 + (914.4 - 121.5) * 1j), 90)
    assert known.position == pytest.approx(1, abs=0.05)


def test_a_round_piece_needs_no_heading():
    ties = {"id": "a", "type": "TIE Fighter", "tape": tape(("", "right edge", 100), ("center", "bottom edge", 50))}
    assert table(POST, squadrons=[ties]).pieces["a"].pose.at == pytest.approx(1828.8 - 117.1 + 50j)


@pytest.mark.parametrize("seed", range(12))
def test_corner_to_corner_finds_the_true_pose(seed):
    random = Random(seed)
    true, turn = 600 + 400j + cmath.rect(random.uniform(110, 300), random.uniform(0, 7)), random.uniform(0, 360)
    pairs = [(own, to) for own in CORNERS for to in CORNERS]
    rows = [(own, f"post {to}", abs(corner(own, true, turn) - corner(to, 600 + 400j, 0))) for own, to in pairs]
    at, heading, _ = placed(POST, tape=tape(*rows))
    assert (at, heading) == (pytest.approx(true, abs=1e-3), pytest.approx(turn, abs=1e-3))


EDGES = tape(("front left", "left edge", 300), ("port bow", "bottom edge", 200), ("back left", "left edge", 300))


def test_two_places_are_both_named_and_near_picks_one():
    with pytest.raises(ScenarioError, match="fit two places") as caught:
        placed(tape=EDGES)
    assert "(321.5, 164.5) heading 0" in str(caught.value) and "(278.5, 235.5) heading 180" in str(caught.value)
    assert placed(tape=EDGES, near=[330, 150])[0] == pytest.approx(321.5 + 164.5j)


def test_the_uncertainty_is_that_of_the_fit():
    # Two readings 71 mm apart fix the heading. The centre is midway along them, and 21.5 mm beside the third.
    _, _, known = placed(tape=EDGES, near=[330, 150], tolerance={"position": 2})
    turn = 2 * math.sqrt(2) / 71
    assert known.heading == pytest.approx(math.degrees(turn), rel=1e-3)
    assert known.position == pytest.approx(math.sqrt((2 + 4 + (21.5 * turn) ** 2) / 2), rel=1e-3)


def test_touching_slides_a_piece_from_where_it_roughly_is():
    assert placed(POST, touching="post", near=[670, 400])[0] == pytest.approx(658 + 400j)
    start = table(POST, ship("a", touching="post", near=[650, 400]))
    assert start.pieces["a"].pose.at == pytest.approx(658 + 400j, abs=0.2) and len(start.notes) == 1


def test_touching_counts_as_a_measurement():
    keys = {"touching": "Post", "heading": 0, "tape": tape(("centre", "bottom edge", 400))}
    with pytest.raises(ScenarioError, match="two places"):
        placed(POST, **keys)
    assert placed(POST, near=[500, 400], **keys)[0] == pytest.approx(542 + 400j, abs=1e-3)


def test_a_piece_can_be_measured_from_a_later_one_that_is_measured_too():
    post = ship("post", heading=0, tape=tape(("centre", "left edge", 600), ("centre", "bottom edge", 400)))
    rows = tape(("", "post", 100), ("centre", "bottom edge", 400))
    assert placed(post, heading=0, tape=rows, near=[800, 400])[0] == pytest.approx(743 + 400j)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"tape": EDGES[:2]}, "2 measurements cannot fix its place"),
        ({"tape": EDGES[:2] + tape(("rear left", "left edge", 400))}, "fit no place.* 14.5 mm"),
        ({"tape": EDGES[::2] + tape(("front right", "left edge", 343))}, "free to slide"),
        ({"heading": 0, "tape": tape(("centre", "left", 600), ("centre", "bottom", 400))}, "on another piece"),
        ({"heading": 0, "tape": tape(("centre", "left", 6000), ("centre", "bottom", 400))}, "off the table"),
        ({"tape": tape(("nose", "left edge", 3))}, "unknown point of a 'nose'"),
        ({"tape": tape(("", "pots front left", 3))}, "unknown edge or piece"),
        ({"tape": EDGES, "at": [1, 1]}, "both at and measurements"),
        ({"touching": "a"}, "measured from itself"),
        ({"near": [1, 1]}, "nothing to place it by"),
    ],
)
def test_what_cannot_be_placed_says_why(keys, message):
    with pytest.raises(ScenarioError, match=rf"ship 1 \(a\).*{message}"):
        placed(POST, **keys)


@pytest.mark.parametrize("game", ["dystopian-wars", "kings-of-war-armada"])
def test_types_and_tape_in_a_game_played_in_inches(game):
    rules = game_named(game)
    listed = next(listing.entry for listing in rules.catalogue() if listing.group == "ships")
    sloop = {**listed, "name": "Sloop", "like": listed["type"], "size": [1, 4]}
    del sloop["type"]
    taped = {"id": "a", "type": "sloop", "heading": 0, "tape": tape(("", "left", 10), ("stern", "bottom", "254 mm"))}
    start = from_dict({"game": game, **rules.info.starter, "types": [sloop], "ships": [taped]}).start
    assert start.pieces["a"].pose.at / 25.4 == pytest.approx(10.5 + 12j)


def test_a_piece_shares_the_error_of_the_one_that_it_is_measured_from():
    """With an exact tape, each of a chain of pieces keeps its place beside the first, wherever that really is."""

    def beside(name, other, other_at, at):
        pairs = [("front left", "front left"), ("front right", "front right"), ("rear left", "front right")]
        rows = [(ours, f"{other} {its}", abs(corner(ours, at, 20) - corner(its, other_at, 20))) for ours, its in pairs]
        return ship(name, tape=tape(*rows), near=[at.real, at.imag], tolerance={"position": 0})

    first = ship("first", (600, 400), heading=20, tolerance={"position": 3, "heading": 1})
    start = table(first, beside("a", "first", 600 + 400j, 700 + 600j), beside("b", "a", 700 + 600j, 900 + 650j))
    errors = MeasuringErrors(game_named("star-wars-armada").uncertain_sizes(start))
    poses = errors.samples(errors.draw(2000)[0]).poses
    assert poses["first"].at.real.std() == pytest.approx(3, rel=0.1)
    for name in ("a", "b"):
        seen = poses[name].seen_from(poses["first"])
        assert abs(seen.at - seen.at[0]).std() < 0.2 and abs(seen.turn - seen.turn[0]).max() < 0.001
    # A turn of 1 degree, 250 mm below b, moves it 4.4 mm along x.
    assert poses["b"].at.real.std() == pytest.approx(math.hypot(3, 250 * math.radians(1)), rel=0.1)
    assert errors.names[-1] == "the heading of a"
