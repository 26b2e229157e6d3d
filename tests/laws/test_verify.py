import pickle
import sys
from pathlib import Path

import pytest

import searoom as package
from searoom.rulesets.star_wars.model import ruler
from searoom.testing import LAWS, Counterexample, batches, check, install
from tests.command import searoom

OWN = """
game = "Star Wars Armada"
table = ["3 ft", "3 ft"]
components = "mine.toml"

[[ships]]
ID = "barge"
type = "Barge"
at = [450, 200]
speed = 2

[[ships]]
id = "picket"
type = "CR90 A"
at = [450, 400]
speed = 1

[[obstacles]]
id = "rock"
type = "asteroid"
outline = [[700, 400], [760, 400], [730, 410], [730, 450]]

[[orders]]
ship = "barge"
move = "0 0"
"""
COMPONENTS = '[[types]]\nname = "Barge"\nlike = "CR90 A"\nbase = [50, 90]\n'


@pytest.fixture
def own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "club").mkdir()
    Path("club/mine.toml").write_text(COMPONENTS)
    Path("club/own.toml").write_text(OWN)
    return Path("club/own.toml")


def test_a_users_own_pieces_are_tried_and_nothing_is_left_behind(own):
    result = searoom("verify", own, "--examples", 4)
    assert result.exit_code == 0
    assert "hold on the file and 4 random scenarios" in result.stdout
    assert [path.name for path in Path().iterdir()] == ["club"]


def test_a_counterexample_is_small_stands_alone_and_replaces_no_file(own, monkeypatch):
    Path("counterexample-1.toml").write_text("mine")
    monkeypatch.setattr(ruler, "band_of", lambda table, length, scale: scale[2])
    result = searoom("verify", own)
    assert result.exit_code == 1
    assert "searoom view counterexample-2.toml" in result.stdout
    assert Path("counterexample-1.toml").read_text() == "mine"
    saved = package.load("counterexample-2.toml")
    assert (list(saved.start.pieces), saved.orders) == (["barge", "picket"], ())
    assert check(saved).law.__name__ == "bands_follow_distance"
    assert searoom("draw", "counterexample-2.toml", "-o", "seen.svg").exit_code == 0


@pytest.mark.parametrize(
    ("text", "message"), [('game = "star-wars-armada"', "no ships"), (OWN.replace('"0 0"', '"R2 R2 R2"'), "order 1")]
)
def test_a_file_that_cannot_be_tried_is_the_users_to_mend(own, text, message):
    own.write_text(text)
    result = searoom("verify", own)
    assert result.exit_code == 2
    assert message in result.stderr


def test_without_hypothesis_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr(install, "find_spec", lambda name: None)
    monkeypatch.delitem(sys.modules, "searoom.testing")
    result = searoom("verify")
    assert result.exit_code == 2
    assert f'pip install --editable "{Path(__file__).resolve().parents[2]}[testing]"' in result.stderr


def test_batches_in_other_processes_try_as_many_scenarios_as_were_asked_for(own, monkeypatch):
    monkeypatch.setattr(batches, "BATCH", 2)
    result = searoom("verify", own, "--examples", 5)
    assert result.exit_code == 0
    assert "hold on the file and 5 random scenarios" in result.stdout
    assert [path.name for path in Path().iterdir()] == ["club"]


def test_a_counterexample_can_be_sent_back_from_another_process(own):
    found = Counterexample(LAWS[0], "it fails.", package.load(own))
    assert pickle.loads(pickle.dumps(found)).text == found.text
