"""Large batches are screened before they are measured. Each case must come out as it does alone, unscreened."""

import numpy as np
import pytest

from searoom.geometry.collision.clearance import Layout, clearances, overlapped, overlapping
from searoom.geometry.outline import Disc, Outline, disc, polygon, rectangle
from searoom.geometry.plane import TOUCH
from searoom.geometry.pose import Poses, clockwise
from searoom.geometry.sight.fields import Fields, depths_in_field
from searoom.geometry.sight.visibility import Sight, blockers_near

SHAPES = [
    rectangle(20, 90),
    disc(30),
    polygon([0, 60, 60 + 50j, 30 + 15j, 50j]),
    Outline(rectangle(40, 70).ring, (Disc(20 + 0j, 12), Disc(35j, 12))),
]


def scattered(random, shape, low, high):
    x, y = random.uniform(low.real, high.real, shape), random.uniform(low.imag, high.imag, shape)
    return Poses(x + 1j * y, clockwise(random.uniform(0, 360, shape)))


@pytest.mark.parametrize("mover", SHAPES)
@pytest.mark.parametrize("within", [0, 15])
def test_boxes_drop_no_pair_that_is_near(mover, within):
    random, count = np.random.default_rng(1), 2000
    stretches = {shape: random.uniform(0.5, 1.5, count) + 1j * random.uniform(0.5, 1.5, count) for shape in SHAPES}
    stretches[SHAPES[1]] = stretches[SHAPES[1]].real * (1 + 1j)
    layout = Layout(SHAPES, scattered(random, (4, count), 0j, 150 + 150j), random.uniform(-3, 3, count), stretches)
    poses = scattered(random, count, 0j, 150 + 150j)
    screened, every = (clearances(mover, poses, layout, reach) for reach in (within, np.inf))
    near = every <= within
    assert 0.1 < near.mean() < 0.9 and (screened[near] == every[near]).all() and (screened[~near] > within).all()
    assert (overlapping(mover, poses, layout) == (every < -TOUCH).any(axis=0)).all()


@pytest.mark.parametrize("mover", SHAPES)
def test_the_first_sample_settles_only_overlaps_that_no_error_can_change(mover):
    random, count, doubtful = np.random.default_rng(3), 600, 0

    def shaken(usual):
        errors = scattered(random, (len(usual), count), -2 - 2j, 2 + 2j)
        return usual[:, None].then(Poses(errors.at, errors.turn**0.02))

    for _ in range(25):
        stretches = {shape: random.uniform(0.95, 1.05, count) * (1 + 1j) for shape in SHAPES[:2]}
        layout = Layout(SHAPES, shaken(scattered(random, 4, 0j, 90 + 90j)), random.uniform(-2, 2, count), stretches)
        poses = shaken(scattered(random, 1, 0j, 90 + 90j))[0]
        measured = clearances(mover, poses, layout, np.inf) < -TOUCH
        assert (overlapped(mover, poses, layout) == measured).all()
        doubtful += np.ptp(measured.astype(int), axis=1).sum()
    assert doubtful > 5


@pytest.mark.parametrize("flare", [1j, np.exp(0.8j)])
def test_a_plainly_clear_line_settles_only_what_is_not_blocked(flare):
    random, count = np.random.default_rng(2), 400
    layout = Layout(SHAPES[:3], scattered(random, (3, count), -50 + 40j, 50 + 160j))
    targets = scattered(random, count, -70 + 190j, 70 + 220j).place(rectangle(25, 80).corners[:, None])
    fields = Fields(np.full(count, 20.0), np.full(count, flare), np.full(count, 500.0))
    frames = Poses(np.zeros(count, complex), np.ones(count, complex))

    def blocked(cases):
        seen, skip = targets[:, cases], np.full((1, len(cases)), -1)
        near = blockers_near(layout, frames[cases], fields.half[cases], seen, skip, cases, 0)
        return Sight(fields.only(cases), seen, near).blocked

    in_arc = np.flatnonzero(depths_in_field(fields, targets) > 0)
    together = blocked(in_arc)
    assert 0.1 < together.mean() < 0.9 and together.tolist() == [blocked(case[None]).item() for case in in_arc]
