"""Work that is kept or spread between frames leaves the same picture as drawing everything at once."""

import pygame

from searoom.geometry.outline import rectangle
from searoom.geometry.pose import Pose
from searoom.render.backends import canvas
from searoom.render.interaction import explaining
from searoom.render.scene.camera import Camera
from searoom.render.scene.items import Drawing, Shape, Stamp, Style
from searoom.render.scene.layout import lay_out
from searoom.scenarios.bundled import example
from searoom.scenarios.document import Document
from tests.viewer.driver import Driver

SIZE = 300, 300


def squares(count):
    drawings = [Drawing([Shape([rectangle(9, 7).corners], Style((250, 5 * i, 90), 0.6))]) for i in range(count)]
    return [Stamp(drawing, Pose(4 * i - 80 + 2j * i, 10 * i)) for i, drawing in enumerate(drawings)]


def painted(scene, camera):
    surface = pygame.Surface(SIZE, depth=32)
    sharp = canvas.paint(surface, scene, camera)
    return sharp, pygame.image.tobytes(surface, "RGB")


def exported(scene, camera):
    return canvas.image(lay_out(scene, camera)).tobytes()


def test_what_lies_under_a_moving_piece_is_kept_only_while_it_is_the_same():
    camera, (*still, moving) = Camera(0j, 1, complex(*SIZE)), squares(41)
    for step in range(30):
        if step in (10, 20):
            still[3 * step // 2] = still[3 * step // 2]._replace(pose=Pose(-50j + step))
        scene = [*still, moving._replace(pose=Pose(3 * step - 40 + 30j))]
        assert painted(scene, camera) == (True, exported(scene, camera))


def test_pieces_sharpen_in_turn_after_a_zoom_and_an_export_does_not_wait(monkeypatch):
    monkeypatch.setattr(canvas, "SPRITE_BUDGET", 0)
    scene, near = squares(4), Camera(-70 + 0j, 2.5, complex(*SIZE))
    painted(scene, Camera(0j, 1, complex(*SIZE)))
    frames = [painted(scene, near) for _ in range(4)]
    assert [sharp for sharp, _ in frames] == [False, False, False, True]
    assert frames[0][1] != exported(scene, near) == frames[-1][1]


def test_an_exported_inset_shows_the_whole_of_a_piece_whose_twin_is_cut_off():
    (square,) = squares(1)
    twins = [square._replace(pose=Pose(at)) for at in (-150 + 0j, 0j)]
    pane = lay_out(twins, Camera(0j, 1, complex(*SIZE)))
    assert canvas.image(pane._replace(still=True)).tobytes() == canvas.image(pane).tobytes()


def test_a_ghost_keeps_up_with_a_drag_and_its_ruling_follows(monkeypatch):
    monkeypatch.setattr(explaining, "SLICE", -1)
    text = example("ram-dispute").read_text()
    player = Driver(Document(text[: text.index("[[orders]]")]))
    player.click("Plan")
    player.key("tab")
    player.settle()
    player.waits_for_rulings = False
    mode, first = player.mode, player.mode.plot
    ship = mode.selected
    player.post(pygame.MOUSEBUTTONDOWN, pos=player.pixel(ship.pose.at), button=1)
    player.hover(ship.pose.place(-90 + 130j))
    assert mode.plot.order != first.order and mode.explaining.explained(mode.plot) is first
    ghosts = [item.pose for item in mode.scene([]) if isinstance(item, Stamp) and item.above and item.covers]
    assert ghosts == [mode.plot.after.pieces[ship.id].pose]
    for _ in mode.plot.step.events:
        player.frame()
    assert mode.explaining.explained(mode.plot) is mode.plot
    assert all(item in mode.scene([]) for item in mode.plot.scene if isinstance(item, Shape))
