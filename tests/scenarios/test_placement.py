from itertools import pairwise

import pytest

from searoom import ScenarioError
from tests.scenarios.duel import ship, table

#: Side by side, two CR90s' dials touch when their centres are this far apart.
ABREAST = 43 + 2 * 7.5


def xs(start):
    return [piece.pose.at.real for piece in start.pieces.values()]


def test_a_pieces_tolerance_falls_back_on_the_tables():
    start = table(ship("a", (200, 200), tolerance={"position": "0.3 cm"}), tolerance={"heading": 2})
    known = start.tolerance_of(start.pieces["a"])
    assert (known.position, known.heading) == (3, 2)


def test_touching_pieces_are_left_alone():
    start = table(ship("a", (200, 200)), ship("b", (200 + ABREAST, 200)))
    assert (xs(start), start.notes) == ([200, 200 + ABREAST], ())


def test_an_overlap_within_the_tolerance_is_parted_evenly_and_noted():
    start = table(ship("a", (200, 200)), ship("b", (199.4 + ABREAST, 200)))
    assert xs(start) == pytest.approx([199.7, 199.7 + ABREAST], abs=0.01)
    assert len(start.notes) == 1 and "a and b start overlapping by 0.6 mm" in start.notes[0]


def test_the_less_well_known_piece_moves_further():
    start = table(ship("a", (200, 200)), ship("b", (198 + ABREAST, 200), tolerance={"position": 3}))
    assert xs(start) == pytest.approx([199.8, 199.8 + ABREAST], abs=0.01)


def test_a_piece_is_not_pushed_over_the_edge():
    assert xs(table(ship("a", (21.5, 200)), ship("b", (21 + ABREAST, 200))))[0] == 21.5


def test_a_row_of_overlaps_is_parted():
    start = table(*(ship(f"s{i}", (200 + i * (ABREAST - 0.5), 200)) for i in range(5)))
    assert all(ABREAST - 1e-4 < b - a < ABREAST + 0.5 for a, b in pairwise(xs(start)))


@pytest.mark.parametrize(("depth", "position"), [(1.1, 1), (0.1, 0), (6, 5)])
def test_a_deeper_overlap_is_refused(depth, position):
    with pytest.raises(ScenarioError, match=f"a and b start overlapping, by {depth:.1f} mm"):
        table(ship("a", (200, 200)), ship("b", (200 + ABREAST - depth, 200)), tolerance={"position": position})
