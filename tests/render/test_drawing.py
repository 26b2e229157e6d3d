from itertools import combinations

import numpy as np
import PIL.features
import PIL.Image
import PIL.ImageDraw
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

import searoom
from benchmarks.scene import battle
from searoom.geometry.outline import rectangle
from searoom.geometry.pose import Pose
from searoom.render.backends import canvas
from searoom.render.scene import plans, rulings, text, theme
from searoom.render.scene.camera import Camera
from searoom.render.scene.items import Dimension, Drawing, Raster, Region, Scatter, Shape, Stamp, Style
from searoom.render.scene.layout import lay_out
from searoom.render.scene.moments import moments
from searoom.render.scene.pieces import table_scene, whole
from searoom.render.scene.sheet import Pane, Words
from searoom.scenarios.bundled import example, examples

points = st.complex_numbers(max_magnitude=2000)
WHITE = (255, 255, 255)


def pixels(scene, camera, hurried=False):
    surface = canvas.pygame.Surface((int(camera.size.real), int(camera.size.imag)))
    canvas.paint(surface, scene, camera, hurried)
    return canvas.pygame.surfarray.array3d(surface).swapaxes(0, 1)


def dispute():
    return searoom.run(searoom.load(example("ram-dispute")))


def test_the_table_is_drawn_with_y_up():
    camera = Camera.fit(Region(0j, 200 + 100j), 400 + 200j, corner=10 + 20j)
    assert camera.to_screen(0j) == 10 + 220j
    assert camera.to_screen(200 + 100j) == 410 + 20j


@given(points, points, st.floats(0.01, 1000))
def test_zooming_keeps_the_point_under_the_cursor_and_panning_drags_it(centre, cursor, factor):
    camera = Camera(centre, 1.5, 800 + 600j, 30j)
    point = camera.to_table(cursor)
    assert camera.zoomed(factor, cursor).to_screen(point) == pytest.approx(cursor, abs=1e-6)
    assert camera.panned(7 - 9j).to_screen(point) == pytest.approx(cursor + 7 - 9j, abs=1e-6)


@pytest.mark.parametrize("scale", [1.3, 3, 9])
@pytest.mark.parametrize("heading", [0, 30, 250])
def test_a_base_is_to_scale_and_in_place_whether_small_large_or_kept(scale, heading):
    pose, camera = Pose(5 + 3j, heading), Camera(0j, scale, 900 + 900j)
    base = Shape([rectangle(43, 71).corners + 4j], Style(WHITE))
    scene = [Stamp(Drawing([base]), pose)]
    for _ in range(5):
        picture = pixels(scene, camera)
    rows, columns = (picture[..., 0] > 132).nonzero()
    assert len(rows) == pytest.approx(43 * 71 * scale**2, abs=2 * (43 + 71) * scale)
    middle = complex(columns.mean() + 0.5, rows.mean() + 0.5)
    assert middle == pytest.approx(camera.to_screen(pose.place(4j)), abs=0.75)
    own = pose.local(camera.to_table(columns + 0.5 + 1j * (rows + 0.5))) - 4j
    assert np.abs(own.real).max() * scale < 21.5 * scale + 1.5


def test_a_hurried_frame_has_pieces_at_the_new_zoom(monkeypatch):
    monkeypatch.setattr(canvas, "SPRITE_BUDGET", -1)
    scene = [Stamp(Drawing([Shape([rectangle(40, 60).corners], Style(WHITE))]))]
    pixels(scene, Camera(0j, 1, 300 + 300j))
    assert (pixels(scene, Camera(0j, 1.5, 300 + 300j), True)[..., 0] > 132).sum() == pytest.approx(60 * 90, rel=0.05)


def test_a_raster_has_its_first_row_at_the_top():
    image = np.zeros((20, 20, 4), np.uint8)
    image[:10, :10] = 255
    for scale in (2, 80):
        picture = pixels([Raster(image, Region(-50 - 50j, 50 + 50j))], Camera(-25 + 25j, scale, 200 + 200j))
        assert picture[100, 100].min() > 240
    picture = pixels([Raster(image, Region(-50 - 50j, 50 + 50j))], Camera(0j, 2, 200 + 200j))
    assert picture[150, 50].max() < 30


@pytest.mark.parametrize("size", [400 + 300j, 1280 + 720j, 1920 + 1080j])
def test_no_words_cover_others_or_leave_the_view(size):
    moment = moments(searoom.run(battle()))[0]
    pane = lay_out(moment.scene(), Camera.fit(whole(moment.after), size))
    words = [part for part in pane.parts if isinstance(part, Words) and part.text != "0"]
    assert moment.event.ship in [part.text for part in words]
    assert not any(a.box.meets(b.box) for a, b in combinations(words, 2))
    assert all(pane.box.holds(end) for part in words for end in part.box)


def test_a_margin_too_small_to_see_is_magnified():
    moment = moments(dispute())[-1]
    (line,) = [item for item in moment.scene() if isinstance(item, Dimension)]
    assert abs(line.b - line.a) == pytest.approx(moment.event.margin)
    for scale, insets in ((1, 1), (40, 0)):
        pane = lay_out(moment.scene(), Camera(line.a, scale, 800 + 600j))
        assert sum(isinstance(part, Pane) for part in pane.parts) == insets


@pytest.mark.parametrize("name", examples())
def test_moments_follow_on_and_frame_their_witnesses(name):
    replay = searoom.run(searoom.load(example(name)))
    table = replay.scenario.start
    assert [moment.event for moment in moments(replay)] == list(replay.events)
    for moment in moments(replay)[:60]:
        assert moment.before.pieces == table.pieces or moment.index == 0
        table, witness = moment.after, moment.event.witness
        assert all(moment.region.holds(end) for end in (witness and witness.line) or ())
        for mover, pose in moment.poses(1).items():
            assert table.pieces[mover].aside or pose.at == pytest.approx(table.pieces[mover].pose.at, abs=1e-3)


def test_a_ship_glides_from_its_start_and_takes_its_card_only_at_the_overlap():
    moved, overlap = moments(dispute())
    assert moved.poses(0)["corvette"] == Pose(330 + 230j, 10)
    assert 10 <= moved.poses(0.8)["corvette"].heading <= 32.5
    assert [table.pieces["victory"].damage for table in (moved.after, overlap.before, overlap.after)] == [0, 0, 1]
    assert overlap.seconds == 0


def test_a_fan_marks_every_course_once():
    preview = searoom.preview(searoom.load(example("ram-dispute")), "frigate", "dial")
    marks = np.concatenate([item.poses.at for item in plans.fan(preview) if isinstance(item, Scatter)])
    assert np.array_equal(np.sort(marks), np.sort(preview.ends.at))
    assert plans.fan(preview.only(lambda course: False)) == []


def test_colours_differ_to_one_who_cannot_tell_red_from_green():
    def seen(colour):
        """Red and green as one signal, as in deuteranopia."""
        return np.array([0.3 * colour[0] + 0.7 * colour[1], colour[2]])

    for colours in (theme.SIDES[:3], theme.HEAT, theme.OUTCOMES.values()):
        assert min(np.linalg.norm(seen(a) - seen(b)) for a, b in combinations(colours, 2)) > 25


@given(st.text("ab \N{LATIN SMALL LETTER E WITH ACUTE}W", max_size=80), st.integers(30, 200))
def test_wrapped_text_fits_and_loses_nothing(words, room):
    lines = text.wrap(words, 14, room)
    assert "".join(lines).replace(" ", "") == words.replace(" ", "")
    assert all(text.width(line, 14) <= room + 2 for line in lines)
    assert text.width(text.shortened(words, 14, room), 14) <= room + 1


def test_any_zoom_draws_with_arcs_on():
    scenario = dispute().scenario
    table, ship = scenario.start, scenario.start.pieces["victory"]
    scene = table_scene(table, [ship.id], under=rulings.arcs(table, ship, scenario.game.arcs(table, ship.id)))
    for scale in (0.002, 0.3, 12, 100):
        assert len(np.unique(pixels(scene, Camera(ship.pose.place(31.5 + 51j), scale, 200 + 200j)))) > 6


def test_a_reaction_shows_the_ghost_of_the_mover_and_not_of_the_firer():
    replay = searoom.run(searoom.load(example("fire-as-she-bears")))
    moment = next(moment for moment in moments(replay) if moment.event.kind == "reaction")
    mover = moment.after.pieces[moment.event.fact.other]
    (ghost,) = [
        item for item in rulings.witnessed(moment.after, moment.event, moment.step.events) if type(item) is Stamp
    ]
    assert ghost.drawing.region.size == pytest.approx(Region.around(mover.outline.corners).size)
    assert ghost.drawing.shapes[0].style.stroke != theme.DANGER


def test_treacherous_water_is_drawn_on_every_shore_and_no_further():
    ring = [[0, 0], [10, 0], [10, 10], [6, 10], [6, 8], [8, 8], [8, 2], [2, 2], [2, 8], [5, 8], [5, 10], [0, 10]]
    cove = f'[[obstacles]]\nid = "cove"\ntype = "island"\noutline = {[[x + 13, y + 13] for x, y in ring]}'
    table = searoom.loads(f'game = "dystopian-wars"\nedition = "4.00"\n{cove}').start
    camera = Camera.fit(Region(0j, table.size), 1200 + 800j)
    image = canvas.image(lay_out(table_scene(table), camera))

    def rough(x, y):
        pixel = camera.to_screen(25.4 * complex(x + 13, y + 13))
        return image.getpixel((round(pixel.real), round(pixel.imag))) != theme.SEA

    assert [rough(x, 5.3) for x in (-1.3, -0.7, 2.7, 3.3)] == [False, True, True, False]


@pytest.mark.skipif(not PIL.features.check("raqm"), reason="Pillow needs Raqm to turn kerning off")
def test_a_line_made_of_kept_letters_looks_as_it_would_drawn_whole_without_kerning():
    words, size = "jolly  Wj overlaps by 0.6 mm at (337.7, 441.0)", 15
    line = canvas.text_surface(words, size, WHITE)
    mask = PIL.Image.new("L", (line.width * text.FINE, line.height * text.FINE))
    draw, baseline = PIL.ImageDraw.Draw(mask), round(text.ASCENT * size) * text.FINE
    draw.text((0, baseline), words, 255, text.font("a", size), "ls", features=["-kern"])
    whole_line = np.array(mask.reduce(text.FINE), int)
    assert np.abs(pygame.surfarray.array_alpha(line).T - whole_line).sum() < 0.15 * whole_line.sum()
