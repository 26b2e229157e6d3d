import PIL.Image
import pytest

from searoom import ScenarioError, load
from searoom.geometry.pose import Pose
from searoom.render.interaction.photo_picture import Picture
from searoom.scenarios.document import Document
from searoom.scenarios.measuring.photo import PAPER
from tests.scenarios.camera import PICTURE, Camera, corners, photograph
from tests.scenarios.duel import ship, text
from tests.viewer.driver import CTRL, Driver

MAT = 600 + 450j
CAMERA = Camera(MAT / 2, 700, 30, 8)
TRUE = Pose(250 + 200j, 30)
#: Front left, front right, rear right and rear left.
BASE = TRUE.place(corners(43 + 71j)[::-1])
RED, WHITE = (200, 30, 30), (240, 240, 240)
ORIENTATION = 0x0112


@pytest.fixture(scope="module")
def jpeg(tmp_path_factory):
    """A quarter of the camera's size, and stored on its side, as a phone held upright stores it."""
    path, exif = tmp_path_factory.mktemp("photo") / "table.JPG", PIL.Image.Exif()
    exif[ORIENTATION] = 6
    image = photograph(CAMERA, [(WHITE, MAT / 2 + corners(MAT)), (RED, BASE)]).reduce(4)
    image.transpose(PIL.Image.Transpose.ROTATE_90).save(path, exif=exif)
    return path


def calibrating(jpeg, *ships):
    (file := jpeg.with_name("duel.toml")).write_text(text(*ships, table=[600, 450]))
    viewer = Driver(Document.open(file))
    viewer.drop(jpeg)
    viewer.settle()
    return viewer


def shown(viewer, point):
    """Where a point of the real table is in the picture on the stage, before it is straightened."""
    region, share = viewer.mode.task.raster.region, CAMERA.pixels(point)
    return complex(region.low.real, region.high.imag) + share.conjugate() * region.size.real / PICTURE.real


def calibrated(jpeg, *ships):
    viewer = calibrating(jpeg, *ships)
    for corner in MAT / 2 + corners(MAT)[[2, 0, 1, 3]]:
        viewer.click(complex(shown(viewer, corner)))
    viewer.key("return")
    viewer.settle()
    return viewer


def colour(viewer, point):
    return tuple(viewer.viewer.surface.get_at(viewer.pixel(point)))[:3]


def test_from_a_photo_to_a_saved_scenario(jpeg):
    viewer = calibrated(jpeg, ship("a", (500, 100)))
    assert colour(viewer, TRUE.at) == pytest.approx(RED, abs=9)
    viewer.click("a")
    for corner in BASE:
        viewer.click(complex(corner))
    viewer.key("return")
    viewer.key("s", CTRL)
    saved = load(viewer.document.path)
    piece = saved.start.pieces["a"]
    assert (piece.pose.at, piece.pose.heading) == (pytest.approx(TRUE.at, abs=1), pytest.approx(30, abs=1))
    assert 0.3 < piece.tolerance.position < 2 and saved.data["photo"]["file"] == "table.JPG"

    again = Driver(Document.open(viewer.document.path))
    again.settle()
    assert again.mode.name != "Photo" and colour(again, 450 + 350j) == pytest.approx((120, 120, 120), abs=9)

    viewer.key("3")
    viewer.key("z", CTRL)
    assert viewer.document.scenario.start.pieces["a"].pose.at == 500 + 100j and viewer.context.photo
    viewer.key("z", CTRL)
    assert viewer.context.photo is None and not viewer.document.can_undo


def test_a_new_ship_needs_two_corners_and_shifts_one_not_yet_measured(jpeg):
    viewer = calibrated(jpeg, ship("a", (250, 200)))
    viewer.key("n")
    viewer.enter("CR90 Corvette B")
    viewer.click(complex(BASE[0]))
    viewer.key("return")
    assert len(viewer.document.scenario.start.pieces) == 1
    viewer.key("tab")
    viewer.click(complex(BASE[2]))
    viewer.key("return")
    assert viewer.document.scenario.start.pieces["cr90"].pose.at == pytest.approx(TRUE.at, abs=1)
    assert "Moved out of its way: a" in viewer.message


def test_a_small_overlap_in_the_photo_is_taken_as_touching(jpeg):
    beside = TRUE.place(58 - 4 + 0j)
    viewer = calibrated(jpeg, ship("a", (500, 100)), ship("b", (beside.real, beside.imag), heading=30))
    viewer.click("a")
    for corner in BASE:
        viewer.click(complex(corner))
    viewer.key("return")
    start = viewer.document.scenario.start
    assert abs(start.pieces["a"].pose.at - start.pieces["b"].pose.at) == pytest.approx(58, abs=0.1)
    assert start.pieces["a"].tolerance.position == pytest.approx(4, abs=1)


def test_a_drag_refines_a_click_under_the_loupe_and_bad_corners_can_be_mended(jpeg):
    viewer = calibrating(jpeg)
    x, y = viewer.pixel(complex(shown(viewer, TRUE.at)))
    viewer.click((x, y))
    assert colour(viewer, (x + 56 + 84 + 8, y - 56 - 84 + 8)) == pytest.approx(RED, abs=9)
    before = viewer.mode.task.clicks.pixels[0]
    viewer.drag((x, y), (x + 30, y))
    viewer.key("down")
    assert viewer.mode.task.clicks.pixels[0] - before == pytest.approx(10 + 1j)
    for step in (100, 200, 300):
        viewer.click((x + step, y))
    viewer.key("return")
    assert "in a line" in viewer.message and not viewer.document.dirty
    viewer.key("backspace")
    assert "corner 4 of 4" in viewer.mode.hint()


def test_a_picture_that_cannot_be_used_says_why(jpeg, tmp_path):
    (tmp_path / "text.jpg").write_text("not a picture")
    (tmp_path / "cut.jpg").write_bytes(jpeg.read_bytes()[:2000])
    PIL.Image.new("1", (9000, 9000)).save(tmp_path / "vast.png")
    for name, reason in {"text.jpg": "not a JPEG", "cut.jpg": "truncated", "vast.png": "70 megapixels"}.items():
        with pytest.raises(ScenarioError, match=f"{name}.*{reason}"):
            Picture(tmp_path / name)


def sheet_clicked(jpeg, size):
    viewer = calibrating(jpeg, ship("a", (500, 100)))
    for corner in MAT / 2 + corners(size):
        viewer.click(complex(shown(viewer, corner)))
    return viewer


def test_a_sheet_of_paper_is_not_taken_for_the_mat_unasked(jpeg):
    viewer = sheet_clicked(jpeg, PAPER["A4"])
    viewer.key("return")
    assert "fills only" in viewer.dialog.text and not viewer.document.dirty
    viewer.click("It is A4")
    assert viewer.document.scenario.data["photo"]["size"] == [297, 210]


def test_a_sheet_that_fills_the_photo_is_told_from_a_square_mat_by_its_shape(jpeg):
    viewer = Driver(Document(text(table=[900, 900])))
    viewer.drop(jpeg)
    viewer.settle()
    for corner in MAT / 2 + corners(1.8 * PAPER["A4"]):
        viewer.click(complex(shown(viewer, corner)))
    viewer.key("return")
    assert "shape of a sheet of paper" in viewer.dialog.text


def test_a_sheet_that_lies_upright_does_not_turn_the_photo(jpeg):
    viewer = sheet_clicked(jpeg, 210 + 297j)
    viewer.click("A4")
    viewer.key("return")
    viewer.settle()
    assert colour(viewer, TRUE.at) == pytest.approx(RED, abs=9)


def test_the_corners_are_kept_when_what_they_measure_is_changed(jpeg):
    viewer = sheet_clicked(jpeg, PAPER["A4"])
    viewer.click("Letter")
    viewer.key("return")
    viewer.settle()
    viewer.click("a")
    for corner in BASE:
        viewer.click(complex(corner))
    viewer.key("return")
    before = viewer.document.scenario.data["photo"]
    viewer.click("Corners")
    viewer.settle()
    assert viewer.mode.task.thing == "Letter"
    viewer.click("A4")
    viewer.key("return")
    assert viewer.document.scenario.data["photo"] == before | {"size": [297, 210]}
    assert "Place a again" in viewer.message


def test_marks_are_never_lost_unasked(jpeg):
    viewer = calibrated(jpeg, ship("a", (500, 100)))
    viewer.click("a")
    for corner in BASE:
        viewer.click(complex(corner))
    viewer.key("z", CTRL)
    viewer.key("3")
    viewer.key("4")
    viewer.key("escape")
    viewer.key("return")
    viewer.drop(jpeg)
    viewer.click("Keep them")
    assert len(viewer.mode.task.clicks.pixels) == 3
    viewer.click("Cancel")
    viewer.click("Discard")
    assert viewer.mode.task is None and viewer.context.photo
