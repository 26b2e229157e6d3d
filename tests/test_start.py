"""start.py, in a copy of its own, with a stand-in for pip and for the command so that nothing is downloaded."""

import ast
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

START = Path(__file__).parents[1] / "start.py"
#: Makes a real virtual environment. Its pip only writes a command that says "running" and waits for its input to end.
WITHOUT_DOWNLOADS = '''
import pathlib, runpy, sys, venv
PIP = """
import pathlib, sys
(pathlib.Path(__file__).parents[1] / "searoom/commands").mkdir(parents=True, exist_ok=True)
command = pathlib.Path(sys.executable).with_name("searoom")
command.write_text("#!/bin/sh\\\\necho running\\\\nexec cat\\\\n")
command.chmod(0o755)
"""
def create(folder, real=venv.create, **options):
    real(folder, **options | {"with_pip": False})
    pip = next(folder.glob("lib/*/site-packages")) / "pip"
    pip.mkdir()
    (pip / "__main__.py").write_text(PIP)
venv.create = create
runpy.run_path("start.py", run_name="__main__")
'''
posix = pytest.mark.skipif(os.name == "nt", reason="the stand-in command is a shell script")


@pytest.fixture
def clone(tmp_path, monkeypatch):
    (tmp_path / "start.py").write_bytes(START.read_bytes())
    (tmp_path / "pyproject.toml").write_text("")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    return tmp_path


def start(program=WITHOUT_DOWNLOADS):
    return subprocess.run([sys.executable, "-c", program], input="", capture_output=True, text=True, timeout=60)


def test_an_old_python_reads_it_and_is_refused_before_anything_is_made(clone):
    ast.parse(START.read_text(), feature_version=(3, 7))
    refused = start(WITHOUT_DOWNLOADS.replace("runpy.run_path", "sys.version_info = (3, 9, 6); runpy.run_path"))
    assert refused.returncode == 1 and not (clone / ".venv").exists()
    assert refused.stderr.startswith("Searoom needs Python 3.15 or later, and this is Python 3.9.")


@posix
@pytest.mark.parametrize(
    "damage", ["rm bin/python*", "rm bin/searoom", "rm -r lib", "rm -r lib searoom-*", "rm pyvenv.cfg"]
)
def test_a_broken_venv_is_made_again_and_a_sound_one_is_kept(clone, damage):
    assert ["Setting up" in start().stderr for _ in range(2)] == [True, False]
    subprocess.run(damage, shell=True, cwd=clone / ".venv", check=True)
    mended = start()
    assert (mended.stdout, "Setting up" in mended.stderr) == ("running\n", True)


@posix
def test_ctrl_c_prints_no_traceback(clone):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", WITHOUT_DOWNLOADS], text=True, process_group=0, **pipes) as started:
        assert started.stdout.readline() == "running\n"
        os.killpg(started.pid, signal.SIGINT)
        assert started.wait(60) == 130 and "Traceback" not in started.stderr.read()
