import math
from dataclasses import replace
from functools import partial

import numpy as np
import PIL.Image
import pytest

import searoom
from searoom import ScenarioError
from searoom.geometry.fitting.camera import PhotoCamera
from searoom.geometry.fitting.snap import chance_of_being_out
from searoom.render.interaction.photo_picture import Picture
from searoom.scenarios.file.toml_writer import to_toml
from searoom.scenarios.measuring.photo_marks import CLICK, by_hand, reference_mark
from searoom.scenarios.measuring.photo_placing import fit_marks, mark_piece, place_pieces
from searoom.scenarios.measuring.photo_record import PhotoRecord
from tests.scenarios.camera import BASE_TOP, Camera, corners, photograph, pieces, stroke
from tests.scenarios.photo_study import clicked, coverage, random_table, snapped, study

GAME = "star-wars-armada"
CAMERA = Camera(500 + 400j, 600, 40, 15, 0.01, roll=3, lens=29, size=2000 + 1500j)
SHIPS = pieces(("CR90 Corvette A", 380 + 350j, 30), ("Victory II", 640 + 470j, 250), ("Imperial II", 480 + 560j, 100))


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    exif = PIL.Image.Exif()
    exif[0x8769] = {0xA405: 29}
    photograph(CAMERA, SHIPS).save(path := tmp_path_factory.mktemp("photo") / "table.jpg", exif=exif)
    return path


def entry(ship, hidden=(), **keys):
    pixels = CAMERA.pixels(ship.pose.place(corners(ship.card.base)), BASE_TOP).tolist()
    shown = [None if i in hidden else (pixel.real, pixel.imag) for i, pixel in enumerate(pixels)]
    return {"id": ship.id, "type": ship.type, "speed": 1, "corners": shown} | keys


def test_a_camera_takes_pixels_back_to_the_table():
    camera = PhotoCamera(size=400 + 300j, focal=350, distance=700, tilt=0.2 + 0.7j, distortion=0.02, aim=5j, turn=1j)
    points = np.array([0, 200 + 90j, -150 - 120j])
    assert camera.to_table(camera.to_pixels(points, 10), 10) == pytest.approx(points, abs=1e-3)
    assert np.isnan(camera.to_table(200 - 900j))


def test_the_ships_alone_measure_a_photo(path):
    scenario = searoom.from_photo(path, GAME, [entry(ship, {i}) for i, ship in enumerate(SHIPS)])
    first, *others = scenario.start.pieces.values()
    for ship, true in zip(others, SHIPS[1:], strict=True):
        assert first.pose.local(ship.pose.at) == pytest.approx(SHIPS[0].pose.local(true.pose.at), abs=0.6)
        assert (ship.pose.heading - first.pose.heading) % 360 == pytest.approx(true.pose.heading - 30, abs=0.1)
    assert searoom.loads(to_toml(scenario.data)).start.pieces == scenario.start.pieces


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"corners": [(1, 2), None, None, None]}, r"ship 1 \(ships-0\).*at least two"),
        ({"corners": [(1, 2), (3, 4)]}, "four pixels"),
        ({"corners": None}, "four pixels"),
        ({"corners": [(1, 2), (5000, 4), None, None]}, "front right corner is outside"),
        ({"corners": [(1, 2), (float("nan"), 4), None, None]}, "outside"),
        ({"corners": entry(SHIPS[0])["corners"][::-1]}, "ships-0.*not the shape"),
        ({"type": "Imperial II"}, "not the shape and size"),
        ({"at": [1, 2]}, "the photo gives its at"),
    ],
)
def test_corners_that_cannot_be_right_are_refused(path, change, reason):
    with pytest.raises(ScenarioError, match=reason):
        searoom.from_photo(path, GAME, [entry(SHIPS[0]) | change, *map(entry, SHIPS[1:])])


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('seen = "', 'seen = "1 2 3, ', "photo.*seen.*four or five numbers"),
        ('seen = "', 'seen = "nan 2 3 4, ', "four or five numbers"),
        ('method = "by-hand"', 'method = "guessed"', "photo.*method"),
        ("pixels = [2000", "pixels = [0", "photo.*pixels"),
    ],
)
def test_a_damaged_record_of_a_photo_is_refused(path, old, new, reason):
    text = to_toml(searoom.from_photo(path, GAME, map(entry, SHIPS)).data)
    with pytest.raises(ScenarioError, match=reason):
        searoom.loads(text.replace(old, new))


def test_a_small_overlap_is_taken_as_touching(path):
    (beside,) = pieces(("CR90 Corvette A", SHIPS[0].pose.place(58 - 4 + 0j), 30))
    scenario = searoom.from_photo(path, GAME, [*map(entry, SHIPS), entry(beside, id="beside")])
    first, *_, last = scenario.start.pieces.values()
    assert abs(first.pose.at - last.pose.at) == pytest.approx(58, abs=0.1)


def test_the_stated_tolerance_covers_the_error_of_clicks():
    found = study(clicked, 60)
    for kind in ("position", "heading", "distance"):
        one, two = coverage(found[kind])
        assert 0.6 < one < 0.77 and 0.9 < two < 0.995, kind


def test_rough_drags_snap_to_rendered_ships():
    table, camera = random_table(random := np.random.default_rng(5), 4)
    record = snapped(table, camera, random)
    fitted = place_pieces(table, record)
    assert {mark.method for mark in record.marks} == {"snapped"}
    for true, ship in zip(table.pieces.values(), fitted.pieces, strict=True):
        seen = fitted.record.camera.to_table(camera.pixels(true.pose.place(np.array([0, 30j])), BASE_TOP), BASE_TOP)
        assert ship.pose.local(seen) == pytest.approx([0, 30j], abs=1.5)


def test_many_snapped_ships_do_not_average_away_the_error_in_the_size_of_tokens():
    table, camera = random_table(random := np.random.default_rng(5), 6)
    record = clicked(table, camera, random)
    marks = tuple(replace(mark, method="snapped") for mark in record.marks)
    first, *others = place_pieces(table, replace(record, marks=marks)).pieces
    for ship in others:
        shifts = [
            ours.shift - its.shift for ours, its in zip(ship.tolerance.shared, first.tolerance.shared, strict=True)
        ]
        assert np.linalg.norm(shifts) > 0.0045 * abs(ship.pose.at - first.pose.at)


def marked_alone(kind, said_to_be=None, backwards=False):
    """Give the mark of one ship, and where it takes the ship's true centre and bow to be in the ship's own frame."""
    (ship,), (named,) = (pieces((each, 500 + 400j, 70)) for each in (kind, said_to_be or kind))
    read = partial(Picture(photograph(CAMERA, [ship]), CAMERA.size, None).patch, CAMERA.size)
    record, drag = PhotoRecord(file="", size=CAMERA.size), stroke(CAMERA, ship, np.random.default_rng(1))
    mark = mark_piece(read, record, named, drag[::-1] if backwards else drag)
    fitted = fit_marks(record.with_mark(mark))
    seen = fitted.camera.to_table(CAMERA.pixels(ship.pose.place(np.array([0, 30j])), BASE_TOP), BASE_TOP)
    return mark, fitted.poses.pose(0).local(seen)


@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.parametrize("kind", ["Nebulon-B Escort", "MC80 Command Cruiser", "CR90 Corvette A", "Imperial II"])
def test_the_bow_is_found_whichever_way_the_drag_goes(kind, backwards):
    """The first two have the same arc lines from both ends."""
    mark, points = marked_alone(kind, backwards=backwards)
    assert (mark.method, mark.turned_round) == ("snapped", backwards)
    assert points == pytest.approx([0, 30j], abs=1.5)


@pytest.mark.parametrize(
    ("kind", "said_to_be"), [("Nebulon-B Escort", "Arquitens Light Cruiser"), ("MC80 Command Cruiser", "MC75 Armored")]
)
def test_a_type_that_has_only_half_of_the_right_lines_is_unsure(kind, said_to_be):
    assert marked_alone(kind, said_to_be)[0].method == "unsure"


def test_the_chance_of_being_out_follows_the_normal_law():
    assert chance_of_being_out(np.diag([0.5, 0.5, 0]) ** 2) == pytest.approx(math.exp(-2), abs=0.015)
    assert chance_of_being_out(np.diag([0, 0, math.radians(0.5)]) ** 2) == pytest.approx(0.0455, abs=0.01)


def test_a_huge_ship_snaps():
    (ship,) = pieces(("Executor I-class", 500 + 450j, 80))
    camera, record = CAMERA._replace(tilt=50), PhotoRecord(file="", size=CAMERA.size)
    read = partial(Picture(photograph(camera, [ship]), CAMERA.size, None).patch, CAMERA.size)
    mark = mark_piece(read, record, ship, stroke(camera, ship, np.random.default_rng(1)))
    fitted = fit_marks(record.with_mark(mark))
    ends = fitted.camera.to_table(camera.pixels(ship.pose.place(np.array([170j, -170j])), BASE_TOP), BASE_TOP)
    assert fitted.poses.pose(0).local(ends) == pytest.approx([170j, -170j], abs=2)


@pytest.mark.parametrize("place", [330 + 480j, 500 + 300j, 600 + 330j])
def test_a_snap_on_bare_mat_is_unsure(place):
    (absent,) = pieces(("Victory II", place, 70))
    read = partial(Picture(photograph(CAMERA, SHIPS), CAMERA.size, None).patch, CAMERA.size)
    drag = stroke(CAMERA, absent, np.random.default_rng(1))
    assert mark_piece(read, PhotoRecord(file="", size=CAMERA.size), absent, drag).method == "unsure"


def test_the_tolerance_covers_the_bows_of_hulls_whose_length_the_photo_measured():
    ships = [{"id": name, "type": "Gladius", "at": [10 + 10 * i, 10]} for i, name in enumerate("ab")]
    table = searoom.from_dict({"game": "dystopian-wars", "edition": "4.00", "ships": ships}).start
    random, gap, misses = np.random.default_rng(3), 20, []
    paper = np.array([0, 297, 297 + 210j, 210j])

    def clicks(points, height):
        return CAMERA.pixels(np.array(points), height) + CLICK * random.standard_normal((len(points), 2)) @ [1, 1j]

    for _ in range(60):
        marks = [reference_mark("A4", "ruler", paper.tolist(), clicks(paper + 350 + 150j, 0).tolist())]
        # They lie bow to bow, and each is 80 mm long.
        for ship, way in zip(table.pieces.values(), (-1, 1), strict=True):
            ends = clicks([500 + 420j + way * (gap / 2 + along) for along in (80, 0)], ship.base_top.height)
            marks.append(by_hand(ship, list(zip(ship.base_top.ends, ends.tolist(), strict=True))))
        placed = place_pieces(table, PhotoRecord(file="", size=CAMERA.size, marks=tuple(marks)))
        a, b = (ship.pose.place(0.5j * 25.4 * placed.keys[ship.id]["length"]) for ship in placed.pieces)
        misses.append((abs(a - b) - gap) / math.hypot(*(ship.tolerance.own.position for ship in placed.pieces)))
    assert 0.6 < np.sqrt(np.mean(np.square(misses))) < 1.1
