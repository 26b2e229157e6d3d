"""An export shows what the viewer shows, and replaces no file that the scenario uses."""

import shutil
from pathlib import Path

import numpy as np
import PIL.Image
import pytest
import shapely

import searoom
from searoom.geometry.plane import to_xy
from searoom.render.backends.direct import _clipped
from searoom.render.scene import rulings
from searoom.render.scene.items import Region
from searoom.scenarios.bundled import example
from searoom.scenarios.document import Document
from tests.command import searoom as command
from tests.viewer.driver import Driver

FORMATS = Path(__file__).parents[1] / "formats" / "2"
#: The bows are 304.5 mm apart, and long range ends at 304.8 mm.
AT_THE_END_OF_RANGE = """game = "star-wars-armada"
ships = [
  { id = "a", type = "CR90 A", side = "rebel", at = [600, 200], speed = 2 },
  { id = "b", type = "CR90 A", side = "empire", at = [600, 575.5], heading = 180, speed = 2 },
]
"""


@pytest.fixture
def photographed(tmp_path):
    PIL.Image.new("RGB", (1400, 1100)).save(tmp_path / "table.png")
    text = (FORMATS / "dystopian-wars.toml").read_text().replace("table.jpg", "table.png")
    (tmp_path / "game.toml").write_text(text)
    return tmp_path / "game.toml"


def export(driver, path):
    driver.click("Export")
    driver.viewer.session.submit({"search": str(path)})
    driver.settle()


def test_no_picture_replaces_the_photo_by_any_name(photographed, monkeypatch):
    photo, scenario = photographed.with_name("table.png"), searoom.load(photographed)
    before = photo.read_bytes()
    monkeypatch.chdir(photo.parent)
    Path("link.png").symlink_to(photo)
    for name in (photo, "table.png", f"../{photo.parent.name}/table.png", "link.png"):
        refused = command("draw", photographed, "-o", name)
        assert refused.exit_code == 2 and "the scenario uses this file" in refused.stderr
    for result in (scenario, searoom.measure(scenario, "defiant", "kutsov"), searoom.preview(scenario, "pugio-2")):
        with pytest.raises(searoom.ScenarioError, match="uses this file"):
            searoom.draw(result, photo)
    driver = Driver(Document.open(photographed))
    export(driver, photo)
    driver.click("Replace")
    driver.settle()
    assert "uses this file" in driver.message and photo.read_bytes() == before


@pytest.mark.parametrize("name", ["components.toml", "roster.toml"])
def test_save_as_replaces_no_file_that_the_scenario_names(tmp_path, name):
    shutil.copytree(FORMATS, tmp_path, dirs_exist_ok=True)
    document = Document.open(tmp_path / "star-wars.toml")
    with pytest.raises(searoom.ScenarioError, match="uses this file"):
        document.save(tmp_path / name)
    assert (tmp_path / name).read_bytes() == (FORMATS / name).read_bytes()
    document.save(tmp_path / "star-wars.toml")


def test_a_chosen_shot_is_exported_with_its_close_call(tmp_path):
    driver = Driver(Document(AT_THE_END_OF_RANGE))
    for step in ("Measure", 600 + 200j, 600 + 575j):
        driver.click(step)
    shot = next(shot for shot in driver.mode.found.shots if shot.ruling.close_call)
    driver.click(shot.ruling.text[:25])
    export(driver, tmp_path / "shot.svg")
    assert "close call" in (tmp_path / "shot.svg").read_text().lower()


def test_the_ruling_on_show_is_the_one_exported(tmp_path):
    driver = Driver(Document.copy_of(example("three-inch-ram")))
    for index in (0, 1):
        driver.mode.choose(index)
        export(driver, tmp_path / f"{index}.svg")
        searoom.draw(searoom.run(driver.document.scenario), tmp_path / "expected.svg", event=index + 1)
        assert (tmp_path / f"{index}.svg").read_text() == (tmp_path / "expected.svg").read_text()


def test_arcs_can_be_clipped_at_any_zoom():
    scenario, random, box = searoom.load(example("full-game")), np.random.default_rng(0), Region(-8 - 8j, 968 + 688j)
    for piece in list(scenario.start.pieces.values())[:3]:
        drawing = rulings.arcs(scenario.start, piece, scenario.game.arcs(scenario.start, piece.id))[0].drawing
        for ring in [np.array(line) for shape in drawing.shapes if shape.style.fill for line in shape.lines] * 30:
            placed = ring * random.uniform(1, 20) * 1j ** random.integers(4) + complex(*random.uniform(-300, 1000, 2))
            parts = [shapely.Polygon(to_xy(part)) for part in _clipped([placed], box, filled=True)]
            inside = shapely.contains_xy(shapely.Polygon(to_xy(placed)), 480, 340)
            assert shapely.contains_xy(parts, 480, 340).sum() == inside
