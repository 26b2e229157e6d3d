import errno
import json
import os

import pygame
import pytest
from PIL import Image

from searoom.render.interaction.replay import ReplayMode
from searoom.scenarios.bundled import example
from searoom.scenarios.document import Document
from tests.command import searoom
from tests.viewer.driver import CTRL, Driver

TEXT = example("ram-dispute").read_text()
FRIGATE = 610 + 250j


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.toml").write_text(TEXT)
    return tmp_path / "game.toml"


@pytest.fixture
def edited(path):
    """With the frigate nudged 1 mm to the right."""
    player = Driver(Document.open(path))
    player.key("3")
    player.click(FRIGATE)
    player.key("right")
    return player


def test_a_failed_save_leaves_the_old_file_whole_and_says_so(path, edited, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    edited.key("s", CTRL)
    assert "cannot save it: No space left" in edited.message
    edited.post(pygame.QUIT)
    edited.frame()
    edited.click("Save")
    assert "cannot save it" in edited.message
    assert edited.viewer.session.running and edited.document.dirty
    assert (path.read_text(), list(path.parent.iterdir())) == (TEXT, [path])


@pytest.mark.parametrize(
    ("answer", "running", "x"), [("Cancel", True, 610), ("Discard", False, 610), ("Save", False, 611)]
)
def test_closing_asks_first(path, edited, answer, running, x):
    edited.post(pygame.QUIT)
    edited.frame()
    edited.click(answer)
    assert (edited.viewer.session.running, path.read_text()) == (running, TEXT.replace("610", str(x)))


def test_a_change_on_disk_is_loaded_and_a_broken_one_keeps_the_table(path):
    player = Driver(Document.open(path))
    path.write_text(TEXT.replace("610", "700.5"))
    player.frame()
    assert player.mode.table.pieces["frigate"].pose.at == 700.5 + 250j
    path.write_text(TEXT.replace("speed = 2", "sped = 2"))
    player.frame()
    assert "Did you mean 'speed'?" in player.message
    assert player.mode.table.pieces["frigate"].pose.at == 700.5 + 250j
    player.key("s", CTRL)
    assert "Overwrite" in player.labels and "sped" in path.read_text()


def test_neither_side_of_a_clash_is_lost_unasked(path, edited):
    theirs = TEXT + "# from an editor\n"
    path.write_text(theirs)
    edited.frame()
    edited.click("Keep mine")
    edited.key("s", CTRL)
    edited.click("Save as")
    edited.enter("mine")
    assert (path.read_text(), path.with_name("mine.toml").read_text()) == (theirs, TEXT.replace("610", "611"))


def test_undo_brings_back_edits_that_a_reload_replaced(path, edited):
    path.write_text(TEXT + "# from an editor\n")
    edited.frame()
    edited.click("Load it")
    assert "from an editor" in edited.document.version.text
    edited.key("z", CTRL)
    assert "611" in edited.document.version.text and edited.document.dirty


def test_a_demo_is_saved_under_a_new_name_and_replaces_nothing_unasked(path):
    player = Driver()
    player.click("Does the corvette clear")
    player.key("s", CTRL)
    path.write_text("mine")
    player.enter("game.toml")
    assert path.read_text() == "mine"
    player.click("Replace")
    assert path.read_text() == TEXT and not player.dialog


def test_dropping_a_bad_file_keeps_the_work_and_a_good_one_asks(path, edited):
    path.with_name("bad.toml").write_text("game = ")
    edited.drop(path.with_name("bad.toml"))
    assert "not valid TOML" in edited.message and edited.document.dirty
    edited.drop(path)
    edited.click("Discard")
    assert edited.document.version.text == TEXT


def test_a_click_on_a_warning_puts_it_away(path, edited):
    edited.drop(path.with_name("missing.toml"))
    edited.click("cannot read it")
    assert not edited.message


def test_a_fault_is_shown_and_the_work_can_still_be_saved(path, edited, monkeypatch):
    monkeypatch.setattr(ReplayMode, "scene", lambda *_: 1 / 0)
    edited.faults_expected = True
    edited.key("1")
    assert "ZeroDivisionError" in edited.message
    edited.click("Save")
    assert "611" in path.read_text()


def test_export_says_what_an_illegal_order_keeps_out_of_it(path):
    path.write_text(TEXT + '[[orders]]\nship = "frigate"\nmove = "R2 R2"\n[[orders]]\nship = "victory"\nmove = "0"\n')
    player = Driver(Document.open(path))
    player.click("Export")
    assert "leaves out order 2, which is illegal, and 1 later order" in player.dialog.text
    player.key("return")
    assert not player.dialog and list(path.parent.iterdir()) == [path]
    player.click("Export")
    player.click("Export that part")
    player.enter("part.svg")
    player.settle()
    assert "leaves out order 2" in player.message and path.with_name("part.svg").exists()


def test_saving_leaves_the_threat_map_and_the_plotted_move_on_show(path):
    player = Driver(Document.copy_of(example("ram-dispute")))
    player.key("2")
    player.drag(FRIGATE, FRIGATE + 100 + 150j)
    player.click("Threats")
    player.settle()
    threats, order = player.mode.advice.threat_map, player.mode.order
    player.key("s", CTRL)
    player.enter("mine")
    assert player.document.path and threats and (player.mode.advice.threat_map, player.mode.order) == (threats, order)


def test_export_from_the_window(path):
    player = Driver(Document.open(path))
    player.click("Export")
    player.click("as SVG")
    player.key("return")
    player.settle()
    assert "Does the corvette clear the Victory?" in path.with_suffix(".svg").read_text()


def test_the_demo_without_a_display_saves_a_picture_beside_any_that_is_there(path):
    path.with_name("ram-dispute.png").write_text("mine")
    result = searoom("demo")
    assert "corvette overlaps victory" in result.stdout and "ram-dispute-2.png" in result.stdout
    assert Image.open("ram-dispute-2.png").format == "PNG"
    assert path.with_name("ram-dispute.png").read_text() == "mine"


def test_the_demo_as_json_is_what_run_prints(path):
    assert json.loads(searoom("demo", "--json").stdout) == json.loads(searoom("run", path, "--json").stdout)
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["view"], "no display"), (["view", "missing.toml"], "cannot read it"), (["demo", "ram-dispuet"], "Did you mean")],
)
def test_commands_explain_themselves(arguments, message):
    result = searoom(*arguments)
    assert result.exit_code == 2 and message in result.stderr
