"""Makes the pictures of docs/how-to/settle-a-dispute.md, by working the viewer on a synthetic photograph.

Run as `python -m tests.viewer.dispute_pictures`.
"""

import os
import tempfile
from pathlib import Path

import numpy as np
import PIL.Image
import PIL.ImageFilter
import pygame

import searoom
from searoom.render.scene.items import circle
from searoom.scenarios.bundled import example
from searoom.scenarios.document import Document
from searoom.scenarios.measuring.photo import PAPER
from tests.scenarios.camera import PICTURE, Camera, corners, photograph
from tests.viewer.driver import Driver

IMAGES = Path(__file__).parents[2] / "docs" / "images"
CAMERA = Camera(480 + 350j, 600, 28, 6)
SHEET = 560 + 270j + corners(PAPER["A4"])
#: The viewer stands the sheet in the middle of the table.
SHIFT = 457.2 + 457.2j - SHEET.mean()
HEAD = 'game = "star-wars-armada"\ntitle = "Does the corvette clear the Victory?"\ntable = ["3 ft", "3 ft"]\n'


def photo_of(ships):
    random = np.random.default_rng(1)
    stars = [((190, 195, 220), circle(complex(*xy), 0.6)) for xy in random.uniform(-100, 1000, (900, 2))]
    polygons = [*stars, ((232, 230, 222), SHEET)]
    for ship in ships:
        base, (x, y) = ship.outline.corners, (ship.card.base.real / 2, ship.card.base.imag / 2)
        hull = np.array([0.95j * y, 0.6 * x - 0.8j * y, -0.6 * x - 0.8j * y])
        polygons += [((70, 110, 150), ship.pose.place(circle(*disc))) for disc in ship.outline.discs]
        parts = (((150, 152, 158), base), ((20, 22, 28), 0.9 * base), ((200, 200, 195), hull))
        polygons += [(colour, ship.pose.place(points)) for colour, points in parts]
    return photograph(CAMERA, polygons, (30, 34, 58)).filter(PIL.ImageFilter.BoxBlur(1))


def keep(viewer, name):
    surface = viewer.viewer.surface
    image = PIL.Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
    image.quantize(256, PIL.Image.Quantize.MAXCOVERAGE, kmeans=1, dither=PIL.Image.Dither.NONE).save(
        IMAGES / name, optimize=True
    )


def main(folder):
    true = searoom.load(example("ram-dispute")).start.pieces
    photo_of([true["corvette"], true["victory"]]).save(folder / "table.jpg", quality=90)
    (folder / "dispute.toml").write_text(HEAD)
    viewer = Driver(Document.open(folder / "dispute.toml"), (1100, 660))
    viewer.drop(folder / "table.jpg")
    viewer.settle()
    viewer.click("A4")
    region = viewer.mode.task.raster.region
    for pixel in CAMERA.pixels(SHEET).tolist():
        viewer.click(complex(region.low.real, region.high.imag) + pixel.conjugate() * region.size.real / PICTURE.real)
    keep(viewer, "dispute-corners.png")
    viewer.key("return")
    viewer.settle()
    for name, kind in (("victory", "Victory II"), ("corvette", "CR90 Corvette A")):
        viewer.key("n")
        viewer.enter(kind)
        for i, corner in enumerate(true[name].pose.place(corners(true[name].card.base)[::-1]).tolist()):
            viewer.hover(corner + SHIFT)
            if (name, i) == ("corvette", 2):
                viewer.viewer.session.overlays.message = ""
                viewer.hover(corner + SHIFT)
                keep(viewer, "dispute-placing.png")
            viewer.click(corner + SHIFT)
        viewer.key("return")
    document = viewer.document
    document.change(document.entry_of(document.scenario.start.pieces["cr90"]), {"speed": 3})
    document.commit({"ship": "cr90", "move": "0 R1 R2"})
    viewer.viewer.session.overlays.message = ""
    viewer.key("1")
    viewer.key("end")
    viewer.settle()
    keep(viewer, "dispute-ruling.png")
    print(document.version.text)


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
