"""Makes the pictures of docs/how-to/settle-a-dispute.md, by working the viewer on a rendered photograph.

Run as `python -m tests.viewer.dispute_pictures`.
"""

import os
import tempfile
from pathlib import Path

import numpy as np
import PIL.Image
import pygame

import searoom
from searoom.scenarios.bundled import example
from searoom.scenarios.document import Document
from tests.scenarios.camera import BASE_TOP, Camera, corners, photograph, stroke
from tests.viewer.driver import Driver

IMAGES = Path(__file__).parents[2] / "docs" / "images"
HEAD = 'game = "star-wars-armada"\ntitle = "Does the corvette clear the Victory?"\ntable = ["3 ft", "3 ft"]\n'


def keep(viewer, name):
    surface = viewer.viewer.surface
    image = PIL.Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
    image.quantize(256, PIL.Image.Quantize.MAXCOVERAGE, kmeans=1, dither=PIL.Image.Dither.NONE).save(
        IMAGES / name, optimize=True
    )


def main(folder):
    true = searoom.load(example("ram-dispute")).start.pieces
    corvette, victory, random = true["corvette"], true["victory"], np.random.default_rng(3)
    camera = Camera((corvette.pose.at + victory.pose.at) / 2, 420, 40, -50)
    photograph(camera, [corvette, victory]).save(folder / "table.jpg", quality=90)
    (folder / "dispute.toml").write_text(HEAD)
    viewer = Driver(Document.open(folder / "dispute.toml"), (1100, 660))
    viewer.drop(folder / "table.jpg")
    viewer.settle()
    stage, overlays = viewer.mode.stage, viewer.viewer.session.overlays
    for ship in (victory, corvette):
        stern, bow = (viewer.pixel(stage.points(pixel)) for pixel in stroke(camera, ship, random))
        viewer.post(pygame.MOUSEBUTTONDOWN, pos=stern, button=1)
        overlays.message = ""
        viewer.hover(bow)
        if ship is corvette:
            keep(viewer, "dispute-stroke.png")
        viewer.post(pygame.MOUSEBUTTONUP, pos=bow, button=1)
        viewer.frame()
        viewer.enter(ship.type)
        viewer.settle()
    overlays.message = ""
    viewer.click("cr90")
    viewer.click("Set by hand")
    points = stage.points(camera.pixels(corvette.pose.place(corners(corvette.card.base)), BASE_TOP)).tolist()
    viewer.click(points[0])
    viewer.hover(points[1])
    keep(viewer, "dispute-corners.png")
    viewer.key("backspace")
    viewer.key("escape")
    document = viewer.document
    document.change(document.entry_of(document.scenario.start.pieces["cr90"]), {"speed": 3})
    document.commit({"ship": "cr90", "move": "0 R1 R2"})
    viewer.key("1")
    viewer.key("end")
    viewer.settle()
    keep(viewer, "dispute-ruling.png")
    print(document.version.text)


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["SEAROOM_DATA"] = scratch  # so that no recovery copy is offered, or left
        main(Path(scratch))
