"""Draws docs/images/phone.png. Run it as: python -m tests.web.manual_picture"""

import io
from pathlib import Path

import numpy as np
import PIL.Image
from playwright.sync_api import sync_playwright

from searoom.render.web.served_table import ServedTable
from searoom.render.web.server import Server
from tests.scenarios.camera import Camera, as_file, photograph, pieces, stroke
from tests.web.phone import CHROMIUM, QUIET, Phone

CAMERA = Camera(290 + 215j, 380, 35, 8, 0.01, size=2400 + 1800j)
SHIPS = pieces(("CR90 Corvette A", 165 + 150j, 70), ("Victory II", 380 + 230j, 250))


def screens(player):
    player.press("Star Wars")
    player.send_photo(as_file(photograph(CAMERA, SHIPS)))
    for piece in SHIPS:
        player.drag(*map(player.workspace.photo.stage.points, stroke(CAMERA, piece, np.random.default_rng(1))))
        player.type(piece.type)
        player.press(piece.type)
    player.page.wait_for_timeout(4500)  # for the news of the last ship to go
    yield player.page.screenshot()
    player.press("Plot a move")
    player.page.wait_for_timeout(2000)
    yield player.page.screenshot()
    player.press("Commit")
    player.press("Replay")
    player.page.wait_for_timeout(6000)
    yield player.page.screenshot()


if __name__ == "__main__":
    sheet = PIL.Image.new("RGBA", (3 * 720 + 2 * 40, 1480))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        for number, screen in enumerate(screens(Phone(browser, Server(ServedTable(None), "127.0.0.1")))):
            sheet.paste(PIL.Image.open(io.BytesIO(screen)), (number * 760, 0))
    sheet.reduce(2).save(Path(__file__).parents[2] / "docs/images/phone.png", optimize=True)
