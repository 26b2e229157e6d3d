"""Unsaved work outlives the viewer, however that ends."""

import os
import subprocess
import sys

import pytest

from searoom import load
from searoom.scenarios.bundled import example
from searoom.scenarios.document import Document
from searoom.scenarios.file import recovery
from tests.viewer.driver import Driver

TEXT = example("ram-dispute").read_text()
#: Edits a file in the real window, and says when that has been drawn.
EDITOR = """
import pathlib, signal, sys
from searoom.render.viewer import app, window
from searoom.scenarios.document import Document

signal.signal(signal.SIGTERM, signal.SIG_DFL)
document = Document.open(pathlib.Path(sys.argv[1]))
document.change(None, {"title": "Unsaved"})
frame = app.Viewer.frame
app.Viewer.frame = lambda *given: frame(*given) and not print("drawn", flush=True)
window.has_display()
window.show(document)
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "game.toml").write_text(TEXT)
    return tmp_path / "game.toml"


@pytest.fixture
def crash(monkeypatch):
    """Give a function that edits a document in a viewer, and then makes it as if that had been another run."""

    def edit_and_crash(document):
        driver = Driver(document)
        document.change(None, {"title": "Unsaved"})
        driver.frame()
        document._recovery_copy._lock.release(force=True)
        monkeypatch.setattr(recovery, "_THIS_RUN", recovery._THIS_RUN[::-1] + "x")

    return edit_and_crash


def copies(data_folder):
    return list(data_folder.glob("recovery/*.json"))


@pytest.mark.parametrize("ending", ["kill", "terminate"])
def test_work_outlives_the_process_and_is_not_offered_while_it_is_open(path, ending, data_folder):
    environment = os.environ | {"PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    with subprocess.Popen([sys.executable, "-c", EDITOR, path], env=environment, stdout=subprocess.PIPE) as editor:
        try:
            assert editor.stdout.readline().strip() == b"drawn"
            assert not Driver().dialog
            getattr(editor, ending)()
            assert editor.wait(60) != 0
        finally:
            editor.kill()
    driver = Driver(Document.open(path))
    assert "game.toml" in driver.dialog.text and path.read_text() == TEXT
    driver.click("Recover")
    assert driver.document.dirty and not driver.dialog and len(copies(data_folder)) == 1
    driver.click("Save")
    assert load(path).title == "Unsaved" and not copies(data_folder)


def test_work_with_no_file_is_offered_on_the_start_screen_until_it_is_discarded(crash, data_folder):
    crash(Document.copy_of(example("ram-dispute")))
    Driver().click("Later")
    driver = Driver()
    assert "ram-dispute.toml" in driver.dialog.text
    driver.click("Discard")
    assert not driver.dialog and not copies(data_folder)


def test_recovered_work_does_not_silently_replace_a_newer_file(path, crash):
    crash(Document.open(path))
    path.write_text(TEXT + "# newer\n")
    driver = Driver()
    driver.click("Recover")
    driver.frame()
    assert driver.dialog.title == "The file has changed" and driver.document.scenario.title == "Unsaved"


def test_no_copy_is_left_after_undo_or_after_the_work_is_given_up(path, data_folder):
    driver = Driver(Document.open(path))
    driver.document.change(None, {"title": "Unsaved"})
    driver.frame()
    driver.click("Undo")
    assert not copies(data_folder)
    driver.click("Redo")
    assert copies(data_folder)
    driver.click("Start")
    driver.click("Discard")
    assert not copies(data_folder)


def test_a_data_folder_that_cannot_be_written_is_reported_and_editing_goes_on(path, monkeypatch):
    monkeypatch.setenv("SEAROOM_DATA", str(path))
    driver = Driver(Document.open(path))
    driver.document.change(None, {"title": "Unsaved"})
    driver.frame()
    assert "save often" in driver.message
    driver.click("Save")
    assert load(path).title == "Unsaved"
