import os
import signal
import subprocess
import sys

import pytest

from searoom import load
from searoom.render.interaction.rescue import rescuing
from searoom.scenarios.bundled import example
from searoom.scenarios.document import Document
from tests.viewer.driver import Driver

TEXT = example("ram-dispute").read_text()
#: Edits a file in the real window, and says when that has been drawn.
EDITOR = """
import pathlib, signal, sys
from searoom.render.viewer import app, window
from searoom.scenarios.document import Document

for number in (signal.SIGHUP, signal.SIGTERM):
    signal.signal(number, signal.SIG_DFL)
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


def interrupt(document):
    with pytest.raises(KeyboardInterrupt), rescuing(lambda: document):
        raise KeyboardInterrupt


def edited(document):
    document.change(None, {"title": "Unsaved"})
    return document


@pytest.mark.skipif(sys.platform == "win32", reason="these signals are POSIX's")
@pytest.mark.parametrize(("name", "heard"), [("SIGTERM", True), ("SIGHUP", False)])
def test_a_signal_leaves_a_copy_beside_the_file_even_with_the_terminal_gone(path, name, heard):
    environment = os.environ | {"SDL_VIDEODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    copy = path.with_name("game.rescued.toml")
    with subprocess.Popen([sys.executable, "-c", EDITOR, path], env=environment, **pipes) as editor:
        try:
            assert editor.stdout.readline() == "drawn\n"
            if not heard:
                editor.stderr.close()
            editor.send_signal(getattr(signal, name))
            assert editor.wait(60) != 0
        finally:
            editor.kill()
        assert not heard or str(copy) in editor.stderr.read()
    assert (path.read_text(), load(copy).title) == (TEXT, "Unsaved")
    assert str(copy) in Driver(Document.open(path)).message


def test_a_rescue_replaces_no_earlier_one_and_is_forgotten_once_the_file_is_saved(path):
    path.with_name("game.rescued.toml").write_text("earlier")
    interrupt(edited(Document.open(path)))
    assert path.with_name("game.rescued.toml").read_text() == "earlier"
    copy = path.with_name("game.rescued-2.toml")
    assert load(copy).title == "Unsaved"
    os.utime(path, (copy.stat().st_mtime + 5,) * 2)
    assert not Driver(Document.open(path)).message


def test_saved_work_needs_no_copy(path):
    interrupt(Document.open(path))
    assert list(path.parent.iterdir()) == [path]


def test_work_with_no_file_goes_in_the_current_folder_and_the_start_screen_says_so(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    interrupt(edited(Document.copy_of(example("ram-dispute"))))
    assert str(tmp_path / "ram-dispute.rescued.toml") in Driver().message


def test_a_temporary_folder_serves_if_the_file_s_own_is_gone(tmp_path, monkeypatch, capsys):
    (folder := tmp_path / "stick").mkdir()
    (path := folder / "game.toml").write_text(TEXT)
    document = edited(Document.open(path))
    path.unlink()
    folder.rmdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    interrupt(document)
    [copy] = tmp_path.glob("searoom-*/game.rescued.toml")
    assert load(copy).title == "Unsaved" and str(copy) in capsys.readouterr().err
