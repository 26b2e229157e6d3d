import io
import time
from pathlib import Path

import numpy as np
import PIL.Image
import pillow_heif
import pytest

from searoom import ScenarioError, load, loads
from searoom.geometry.pose import Pose
from searoom.render.interaction.inputs import Gesture
from searoom.render.interaction.photo_picture import decode
from searoom.render.interaction.session import Session
from searoom.rulesets import game_named
from searoom.scenarios.document import Document
from searoom.scenarios.file import editing
from searoom.scenarios.file.recovery import RecoveryCopy
from searoom.scenarios.library.store import Library
from searoom.scenarios.measuring.photo_marks import PAPER
from tests.scenarios.camera import BASE_TOP, DIAL_TOP, WHITE, Camera, as_file, corners, photograph, pieces, stroke
from tests.scenarios.duel import ship, text
from tests.viewer.driver import CTRL, Driver

MAT = 600 + 450j
CAMERA = Camera(MAT / 2, 700, 35, 8, 0.01, size=2400 + 1800j)
CORVETTE, VICTORY, FIGHTERS = THINGS = pieces(
    ("CR90 Corvette A", 170 + 150j, 30), ("Victory II", 420 + 230j, 250), squadrons=[("X-wing", 290 + 120j, 0)]
)
SHEET = 200 + 330j + corners(PAPER["A4"])
ORIENTATION, LOCATION = 0x0112, 0x8825


@pytest.fixture(scope="module")
def jpeg(tmp_path_factory):
    """Stored on its side, as a phone held upright stores it, with where it was taken, and with no usual ending."""
    path, exif = tmp_path_factory.mktemp("photo") / "table.download", PIL.Image.Exif()
    exif[ORIENTATION], exif[LOCATION] = 6, {1: "N", 2: (51.0, 30.0, 0.0)}
    image = photograph(CAMERA, THINGS, [((60, 70, 90), MAT / 2 + corners(MAT), -0.01), (WHITE, SHEET, 0)])
    image.transpose(PIL.Image.Transpose.ROTATE_90).save(path, "JPEG", exif=exif, comment="Home", xmp=b"<gps/>")
    return path


def opened(jpeg, document=None):
    viewer = Driver(document or Document(text()))
    viewer.drop(jpeg)
    viewer.settle()
    return viewer


def shown(viewer, point, height=BASE_TOP):
    """Where a point of the real table is on the stage."""
    return viewer.mode.stage.points(complex(CAMERA.pixels(point, height)))


def drag(viewer, piece, kind=None):
    viewer.drag(*map(viewer.mode.stage.points, stroke(CAMERA, piece, np.random.default_rng(1))))
    viewer.enter(kind or piece.type)
    viewer.settle()


def measure_by(viewer, name, points):
    viewer.click("Sheet, ruler or edge")
    viewer.enter(name)
    if viewer.dialog:
        viewer.fill(length="297 mm")
    for point in points:
        viewer.click(shown(viewer, point, 0))
    viewer.key("return")


def placed(viewer):
    return list(viewer.document.scenario.start.pieces.values())


def relative(first, second):
    return first.pose.local(second.pose.at)


def colour(viewer, point):
    return tuple(viewer.viewer.surface.get_at(viewer.pixel(point)))[:3]


def test_from_a_photo_to_a_saved_scenario(jpeg, tmp_path):
    viewer = opened(jpeg)
    drag(viewer, VICTORY)
    drag(viewer, CORVETTE)
    viewer.click(shown(viewer, FIGHTERS.pose.at + 3 - 2j, DIAL_TOP))
    viewer.enter("X-wing Squadron")
    viewer.settle()
    assert [mark.method for mark in viewer.mode.record.marks] == ["snapped"] * 3
    viewer.click("1")
    assert placed(viewer)[0].speed == 1
    viewer.click("Plot a move")
    assert viewer.mode.name == "Plan" and viewer.context.selected == "victory"
    viewer.document.save(tmp_path / "duel.toml")

    victory, corvette, fighters = load(tmp_path / "duel.toml").start.pieces.values()
    assert relative(victory, corvette) == pytest.approx(relative(VICTORY, CORVETTE), abs=4)
    assert relative(corvette, fighters) == pytest.approx(relative(CORVETTE, FIGHTERS), abs=2)
    assert (victory.pose.heading - corvette.pose.heading) % 360 == pytest.approx(220, abs=0.7)
    assert 0.1 < corvette.tolerance.own.position < corvette.tolerance.position < 3
    (picture,) = tmp_path.glob("*.jpg")
    assert not PIL.Image.open(picture).getexif() and not {b"Home", b"<gps"} & {
        *picture.read_bytes()[:2000].split(b"\0")
    }

    again = Driver(Document.open(tmp_path / "duel.toml"))
    again.settle()
    on_sheet = victory.pose.place(VICTORY.pose.local(SHEET.mean()))
    assert again.mode.name != "Photo" and colour(again, complex(on_sheet)) == pytest.approx((112, 111, 107), abs=9)
    for _ in range(5):
        viewer.key("z", CTRL)
    assert viewer.context.photo is None and not viewer.document.can_undo


def test_a_photo_given_as_bytes_reaches_every_session_and_outlasts_a_crash(jpeg):
    document = Document(text())
    ours, theirs = Session(document), Session(document)
    ours.open_photo(jpeg.read_bytes())
    for session in (ours, theirs):
        while session.tick(0) or session.overlays.jobs:
            time.sleep(0.01)
    assert ours.workspace.photo.stage.picture is theirs.workspace.photo.stage.picture
    assert ours.gesture(Gesture.PRESS, ours.workspace.photo.stage.region.centre, 1)
    (content,) = document.attachments.values()
    assert b"Exif" not in content and b"<gps" not in content and b"Home" not in content[:2000]
    document._recovery_copy._lock.release()
    work = RecoveryCopy(document._recovery_copy.path).read_if_abandoned()
    assert Document.recovered(work).attachments == document.attachments


def test_a_drag_from_bow_to_stern_is_turned_round_and_says_so(jpeg):
    viewer = opened(jpeg)
    drag(viewer, VICTORY)
    viewer.drag(shown(viewer, CORVETTE.pose.place(35j)), shown(viewer, CORVETTE.pose.place(-35j)))
    viewer.enter(CORVETTE.type)
    viewer.settle()
    victory, corvette = placed(viewer)
    assert "Turned cr90 round" in viewer.message
    assert (victory.pose.heading - corvette.pose.heading) % 360 == pytest.approx(220, abs=1)


def test_a_stroke_on_no_ship_says_so_and_can_be_set_by_hand(jpeg):
    viewer = opened(jpeg)
    drag(viewer, VICTORY)
    viewer.drag(shown(viewer, 480 + 60j), shown(viewer, 550 + 70j))
    viewer.enter("CR90 Corvette A")
    viewer.settle()
    assert "Unsure of cr90" in viewer.message and placed(viewer)[1].tolerance.position > 2
    viewer.click("Set by hand")
    front_left, _, rear_right, rear_left = CORVETTE.pose.place(corners(43 + 71j))
    viewer.click(shown(viewer, front_left))
    viewer.key("tab")
    viewer.click(shown(viewer, rear_right))
    viewer.click(shown(viewer, rear_left))
    viewer.key("return")
    assert relative(*placed(viewer)) == pytest.approx(relative(VICTORY, CORVETTE), abs=5)


def test_a_ship_of_the_table_comes_first_and_one_not_marked_makes_way(jpeg):
    viewer = opened(jpeg, Document(text(ship("a", (100, 100)), ship("b", (450, 450)), table=[900, 900])))
    viewer.drag(*map(viewer.mode.stage.points, stroke(CAMERA, CORVETTE, np.random.default_rng(1))))
    assert [option.label for option in viewer.dialog.found[:2]] == ["a", "b"]
    viewer.key("return")
    viewer.settle()
    assert "Moved out of the way: b" in viewer.message and placed(viewer)[0].pose.at == 450 + 450j


def test_a_correction_and_a_new_id_outlast_the_next_mark(jpeg):
    viewer = opened(jpeg)
    drag(viewer, VICTORY)
    document, (victory,) = viewer.document, placed(viewer)
    document.place(victory, Pose(victory.pose.place(6j), victory.pose.heading))
    document.change(document.entry_of(victory), {"id": "flagship"})
    viewer.frame()
    drag(viewer, CORVETTE)
    assert relative(*placed(viewer)) == pytest.approx(relative(VICTORY, CORVETTE) - 6j, abs=4)


def test_the_mat_puts_ships_where_they_are_and_an_edge_at_their_distance_from_it(jpeg):
    viewer = opened(jpeg, Document(text(table=[600, 450])))
    drag(viewer, CORVETTE)
    drag(viewer, VICTORY)
    assert len(viewer.document.scenario.start.unknown_edges) == 4
    measure_by(viewer, "edge", [100, 450])
    assert viewer.document.scenario.start.unknown_edges == {"left", "right", "top"}
    assert placed(viewer)[0].pose.at.imag == pytest.approx(150, abs=3)
    measure_by(viewer, "four corners", MAT / 2 + corners(MAT)[[2, 0, 1, 3]])
    assert "unknown_edges" not in viewer.document.version.text
    for piece, true in zip(placed(viewer), THINGS, strict=False):
        assert (piece.pose.at, piece.pose.heading) == pytest.approx((true.pose.at, true.pose.heading), abs=1.5)


@pytest.mark.parametrize(("name", "points"), [("A4", SHEET), ("Ruler", SHEET[2:])])
@pytest.mark.parametrize("game", ["dystopian-wars", "kings-of-war-armada"])
def test_a_hull_of_unknown_size_is_measured_by_a_sheet_or_a_ruler(jpeg, game, name, points):
    viewer = opened(jpeg, Document.new(game_named(game)))
    viewer.drag(shown(viewer, 160 + 215j, 4), shown(viewer, 246 + 215j, 4))
    viewer.enter("Hammerfist" if game.startswith("kings") else "Pugio")
    if viewer.dialog:
        viewer.click("Later")
    viewer.settle()
    assert any("are guesses" in str(block) for block in viewer.viewer.session.view().screen.panel)
    measure_by(viewer, name, points)
    # A ruler says nothing of the camera's tilt, so it measures only what lies close by.
    assert np.ptp(placed(viewer)[0].outline.corners.imag) == pytest.approx(86, abs=2.5)
    viewer.click(placed(viewer)[0].id)
    viewer.click("Keep its size")
    kept = another_from_the_library(game, placed(viewer)[0].type)
    assert kept.outline == placed(viewer)[0].outline


def another_from_the_library(game, kind):
    document = Document.new(game_named(game))
    text = editing.added(document.version.text, "ships", {"id": "a", "type": kind, "at": [9, 9]})
    return loads(Library(document.scenario.game).copied_into(text)).start.pieces["a"]


def test_a_traced_hull_goes_into_the_library(jpeg):
    hull, pose = np.array([45j, 12 + 20j, 12 - 45j, -9 - 45j, -9 + 20j]), Pose(203 + 215j, 80)
    viewer = opened(jpeg, Document.new(game_named("dystopian-wars")))
    viewer.drag(shown(viewer, pose.place(2 - 42j), 5), shown(viewer, pose.place(-2 + 44j), 5))
    viewer.enter("Pugio")
    viewer.settle()
    viewer.click("pugio")
    viewer.click("Trace its hull")
    assert "First mark a sheet" in viewer.message
    measure_by(viewer, "A4", SHEET)
    viewer.click("Trace its hull")
    for point in pose.place(np.array([-45j, *hull])):
        viewer.click(shown(viewer, point, 5))
    viewer.key("return")
    for piece in (placed(viewer)[0], another_from_the_library("dystopian-wars", "Pugio")):
        assert np.abs(piece.outline.corners[:, None] - hull).min(axis=0).max() < 1.5


def test_a_drag_refines_a_point_under_the_loupe_and_bad_points_can_be_mended(jpeg):
    viewer = opened(jpeg)
    measure_by(viewer, "A4", [])
    x, y = viewer.pixel(shown(viewer, SHEET.mean(), 0))
    viewer.click((x, y))
    assert colour(viewer, (x + 56 + 84 + 8, y - 56 - 84 + 8)) == pytest.approx(WHITE, abs=9)
    before = viewer.mode.task.clicks.pixels[0]
    viewer.drag((x, y), (x + 30, y))
    viewer.key("down")
    assert viewer.mode.task.clicks.pixels[0] - before == pytest.approx(10 + 1j)
    for step in (100, 200, 300):
        viewer.click((x + step, y))
    viewer.key("return")
    assert "no view of a rectangle" in viewer.message and not viewer.mode.record.marks
    viewer.key("backspace")
    assert "corner 4 of 4" in viewer.mode.hint()


def test_points_are_never_lost_unasked(jpeg):
    viewer = opened(jpeg)
    measure_by(viewer, "A4", SHEET[:3])
    for key in ("3", "4", "escape", "return"):
        viewer.key(key)
    viewer.drop(jpeg)
    viewer.click("Keep them")
    assert len(viewer.mode.task.clicks.pixels) == 3
    viewer.click("Cancel")
    viewer.click("Discard")
    assert viewer.mode.task is None


def test_a_file_with_four_corners_opens_with_its_picture_and_takes_more_ships(jpeg):
    pixels = [[round(p.real, 1), round(p.imag, 1)] for p in CAMERA.pixels(MAT / 2 + corners(MAT)[::-1]).tolist()]
    photo = f'[photo]\nfile = "{jpeg.name}"\ncorners = {pixels}\nsize = [600, 450]\nat = [300, 225]\n'
    (file := Path(jpeg).with_name("old.toml")).write_text(text(ship("a", (500, 60)), table=[600, 450]) + photo)
    viewer = Driver(Document.open(file))
    viewer.settle()
    assert colour(viewer, complex(SHEET.mean())) == pytest.approx((112, 111, 107), abs=9)
    viewer.key("4")
    viewer.settle()
    drag(viewer, VICTORY)
    assert [piece.pose.at for piece in placed(viewer)] == pytest.approx([500 + 60j, VICTORY.pose.at], abs=1.5)


def test_heic_is_read_upright_with_its_focal_length():
    image, exif = PIL.Image.new("RGB", (96, 64)), PIL.Image.Exif()
    image.paste((255, 0, 0), (0, 0, 48, 64))
    exif[ORIENTATION], exif[0x8769] = 6, {0xA405: 26}
    pillow_heif.register_heif_opener()
    picture = decode(as_file(image, "HEIF", exif=exif.tobytes()))
    assert picture.full_size == 64 + 96j and picture.image.getpixel((32, 10))[0] > 200
    assert picture.zoom == pytest.approx(26 / 43.27, abs=1e-3)


def test_200_megapixels_are_reduced_as_they_are_read():
    picture = decode(as_file(PIL.Image.new("L", (16320, 12240), 90)))
    assert (picture.full_size, picture.size) == (16320 + 12240j, 4080 + 3060j)


def test_a_picture_that_cannot_be_used_says_why(jpeg):
    PIL.Image.new("1", (9000, 9000)).save(vast := io.BytesIO(), "PNG")
    for content, reason in {
        b"words": "not a JPEG",
        jpeg.read_bytes()[:2000]: "damaged",
        vast.getvalue(): "70 m",
    }.items():
        with pytest.raises(ScenarioError, match=f"table.jpg.*{reason}"):
            decode(content, "table.jpg")
