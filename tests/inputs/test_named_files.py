"""A file that a scenario names is found although the name was written on Windows."""

import time

import PIL.Image

from searoom import load
from searoom.render.interaction.session import Session
from searoom.scenarios.document import Document

HEAD = 'format = 2\ngame = "star-wars-armada"\n'


def test_a_roster_named_with_backslashes_is_read(tmp_path):
    (tmp_path / "rosters").mkdir()
    (tmp_path / "rosters" / "sarah.toml").write_text('name = "Sarah"\nabilities = "Master Gunner I"\n')
    path = tmp_path / "game.toml"
    ship = "[[ships]]\nid = 'a'\ntype = 'CR90 A'\nside = 'rebel'\nat = [600, 200]\nspeed = 2\nflagship = true\n"
    path.write_text(HEAD + ship + "[[fleets]]\nside = 'rebel'\nroster = 'rosters\\sarah.toml'\n")
    assert list(load(path).data["fleets"][0]["abilities"]) == ["Master Gunner I"]


def test_a_photo_named_with_backslashes_is_shown(tmp_path):
    (tmp_path / "photos").mkdir()
    PIL.Image.new("RGB", (400, 300)).save(tmp_path / "photos" / "table.jpg")
    path = tmp_path / "game.toml"
    path.write_text(HEAD + "[photo]\nfile = 'photos\\table.jpg'\npixels = [400, 300]\n")
    session = Session(Document.open(path))
    while session.overlays.jobs:
        time.sleep(0.01)
        session.tick(0)
    assert session.message == ""
    assert session.workspace.photo.stage.picture.size == 400 + 300j
