import os
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from searoom.commands import AsJson, print_json, reporting

app = typer.Typer()


@app.command()
def demo(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="Which demo; ram-dispute by default.")] = None,
    as_json: AsJson = False,
) -> None:
    """Rule on a bundled scenario, and open it in the viewer."""
    from searoom import api
    from searoom.scenarios import bundled
    from searoom.scenarios.document import Document

    with reporting():
        path = bundled.example(name or bundled.FIRST)
        document = Document.copy_of(path)
    replay = api.run(document.scenario)
    if as_json:
        print_json(replay.to_dict())
        return
    from searoom.commands import terminal

    terminal.show_replay(replay)
    if others := [other for other in bundled.examples() if other != path.stem]:
        terminal.say(f"\nOther demos: {', '.join(others)}.", "dim")
    from searoom.render.export.save import draw
    from searoom.render.viewer import window

    if window.has_display():
        window.show(document)
        return
    picture = _unused(path.stem)
    with reporting():
        draw(replay, picture)
    terminal.say(f"There is no display for the viewer, so the ruling is drawn in {picture}")


def _unused(stem: str) -> Path:
    """A name for a picture that no file has: in this folder or, if that is read-only, in a temporary one."""
    import tempfile

    folder = Path.cwd() if os.access(".", os.W_OK) else Path(tempfile.mkdtemp(prefix="searoom-"))
    paths = (folder / (f"{stem}-{n}.png" if n > 1 else f"{stem}.png") for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))
