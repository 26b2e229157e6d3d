"""The `searoom demo` command."""

import os
from itertools import count
from pathlib import Path
from typing import Annotated
lazy import tempfile

import typer

from searoom.commands import AsJson, print_json
lazy from searoom import api
lazy from searoom.commands import terminal
lazy from searoom.render.export.save import draw
lazy from searoom.render.viewer import window
lazy from searoom.scenarios import bundled
lazy from searoom.scenarios.document import Document


def demo(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="Which demo; ram-dispute by default.")] = None,
    as_json: AsJson = False,
) -> None:
    """Rule on a bundled scenario, and open it in the viewer."""
    path = bundled.example(name or bundled.FIRST)
    document = Document.copy_of(path)
    replay = api.run(document.scenario)
    if as_json:
        print_json(replay.to_dict())
        return
    terminal.show_replay(replay)
    if others := [other for other in bundled.examples() if other != path.stem]:
        terminal.say(f"\nOther demos: {', '.join(others)}.", "dim")
    if window.has_display():
        window.show(document)
        return
    picture = _unused(path.stem)
    draw(replay, picture)
    terminal.say(f"There is no display for the viewer, so the ruling is drawn in {picture}")


def _unused(stem: str) -> Path:
    """A name for a picture that no file has: in this folder or, if that is read-only, in a temporary one."""
    folder = Path.cwd() if os.access(".", os.W_OK) else Path(tempfile.mkdtemp(prefix="searoom-"))
    paths = (folder / (f"{stem}-{n}.png" if n > 1 else f"{stem}.png") for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))
