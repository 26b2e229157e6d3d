import numpy as np
import pytest

from searoom import ScenarioError
from searoom.scenarios.measuring.photo import PAPER, Calibration
from tests.scenarios.camera import PICTURE, Camera, corners, coverage, medians, study
from tests.scenarios.duel import table

MAT = 914.4 + 914.4j
OWN = corners(43 + 71j)


def calibrated(camera, size=PAPER["A4"], order=(0, 1, 2, 3)):
    return Calibration.from_clicks(camera.pixels(corners(size))[list(order)].tolist(), size, 0j, PICTURE)


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (3, 2, 1, 0), (2, 0, 1, 3)])
@pytest.mark.parametrize(("tilt", "bearing"), [(0, 0), (40, 20), (45, 80), (55, -75)])
def test_exact_clicks_in_any_order_give_the_exact_pose(order, tilt, bearing):
    camera = Camera(20j, 700, tilt, bearing)
    pixels = camera.pixels(100 + 50j + OWN * -1j)
    pose = calibrated(camera, PAPER["Letter"], order).fit(list(zip(OWN[:2], pixels[:2], strict=True))).pose
    assert (pose.at, pose.heading) == (pytest.approx(100 + 50j), pytest.approx(90))


@pytest.mark.parametrize(("known", "area"), [(MAT, MAT), (PAPER["A4"], 600 + 450j)])
def test_ships_come_back_within_a_millimetre_and_the_uncertainty_is_true(known, area):
    rows = study(known, area, 300)
    assert len(rows) == 300 and max(medians(rows)) < 1
    assert coverage(rows, 1) == pytest.approx((0.68, 0.68), abs=0.07)
    assert coverage(rows, 2) == pytest.approx((0.95, 0.95), abs=0.035)


def test_one_click_places_a_round_piece():
    camera = Camera(0j, 700, 30)
    fit = calibrated(camera).fit([(0j, complex(camera.pixels(30 + 40j)))], heading=12)
    assert (fit.pose.at, fit.pose.heading, fit.heading) == (pytest.approx(30 + 40j), pytest.approx(12), 0)


@pytest.mark.parametrize(
    ("clicks", "reason"),
    [
        ([0, 900, 905 + 5j, 900j], "almost the same point"),
        ([0, 500 + 10j, 1000, 500 + 900j], "almost in a line"),
        ([0, 1000, 500 + 300j, 500 + 900j], "one is inside the others"),
        ([0, 30, 30 + 30j, 30j], "too close together"),
        ([0, 2000, 1900 + 150j, 100 + 150j], "too slanted"),
        ([0, 2400, 2400 + 900j, 900j], "no camera would see"),
    ],
)
def test_a_degenerate_calibration_is_refused_with_the_reason(clicks, reason):
    with pytest.raises(ScenarioError, match=reason):
        Calibration.from_clicks([1000 + 1000j + click for click in clicks], PAPER["A4"], 0j, PICTURE)


def test_clicks_that_cannot_be_the_base_are_refused():
    camera = Camera(0j, 700, 50)
    calibration, pixels = calibrated(camera), camera.pixels(OWN)
    for wrong, reason in [
        (pixels[::-1], "not the shape"),
        (np.roll(pixels, 1), "not the shape"),
        (pixels - 9000j, "horizon"),
        (camera.pixels(OWN + 2500j), "too far"),
    ]:
        with pytest.raises(ScenarioError, match=reason):
            calibration.fit(list(zip(OWN, wrong, strict=True)))


def test_a_scenario_checks_its_photo_but_needs_no_picture():
    photo = {"file": "gone.jpg", "corners": [[0, 900], [900, 900], [900, 0], [0, 0]], "size": [90, 90], "at": [9, 9]}
    assert not table(photo=photo).pieces
    with pytest.raises(ScenarioError, match=r"photo: .*out of order"):
        table(photo=photo | {"corners": photo["corners"][::-1]})
