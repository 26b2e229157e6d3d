"""The way from an older format to the latest, tried with a made-up change to one game."""

import tomllib

import pytest

import searoom
from searoom.rulesets import game_named
from searoom.rulesets.schema.setup import FORMAT, saved_entries
from searoom.scenarios.document import Document

OLD = """format = 1
game = "dystopian-wars"
edition = "4.00"

# The flagship.
[[ships]]
id = "a"
type = "Pugio"
Place = [10, "1 ft"]  # by tape

[[orders]]
ship = "a"
move = "F2"
"""


@pytest.fixture(autouse=True)
def place_became_at(monkeypatch):
    def migrate(self, data, saved_format):
        for entry in saved_entries(data, "ships"):
            entry["at"] = entry.pop("place")
        data["title"] = f"From format {saved_format}"

    monkeypatch.setattr(type(game_named("dystopian-wars")), "migrate", migrate)


def test_an_older_file_is_migrated_and_one_with_no_format_is_the_latest():
    result = searoom.run(searoom.loads(OLD)).to_dict()
    assert (result["title"], result["ships"]["a"]["at"]) == ("From format 1", [10, 14])
    with pytest.raises(searoom.ScenarioError, match="place"):
        searoom.loads(OLD.removeprefix("format = 1\n"))


def test_the_viewer_saves_the_latest_format_and_touches_nothing_until_then(tmp_path):
    file = tmp_path / "old.toml"
    file.write_text(OLD)
    document = Document.open(file)
    assert not document.dirty and file.read_text() == OLD
    document.commit({"ship": "a", "move": "F2"})
    document.save(file)
    saved = tomllib.loads(file.read_text())
    assert (saved["format"], saved["ships"]) == (FORMAT, [{"id": "a", "type": "Pugio", "at": [10, "1 ft"]}])
    assert "# The flagship." in file.read_text() and len(searoom.load(file).steps) == 2
