"""The first screen: a new table, a file, or a demo."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from pygame import Rect

from render import theme
from render.viewer.widgets import HUGE, LARGE, SMALL, Action, Line, Ui
from rulesets import GAMES, game_named
from scenarios.bundled import examples
from scenarios.document import Document
from scenarios.files import read_text, read_toml


def start_screen(ui: Ui, show: Callable[[Document], None], choose_file: Action) -> None:
    window = ui.surface.get_rect()
    size = min(ui.px(900), window.width), min(ui.px(660), window.height)
    page = Rect((0, 0), size).move_to(center=window.center)
    head, half = ui.px(130), page.width // 2
    with ui.column(Rect(page.topleft, (page.width, head)), "title") as column:
        column.text("Searoom", size=HUGE, bold=True)
        column.text("A referee for naval miniatures games that shows its work.", theme.MUTED, LARGE)
    with ui.column(Rect(page.left, page.top + head, half, page.height - head), "new") as column:
        column.heading("Set up a new table")
        for name in GAMES:
            lines = [Line(game_named(name).title, size=LARGE), Line("Place ships, then plot", theme.MUTED, SMALL)]
            column.card(lines, partial(_new, show, name), stripe=theme.ACCENT)
        column.heading("Carry on")
        lines = [
            Line("Open a file", size=LARGE),
            Line("A scenario or a photo of a table. You can drop it here too.", theme.MUTED, SMALL),
        ]
        column.card(lines, choose_file, stripe=theme.MUTED)
    with ui.column(Rect(page.left + half, page.top + head, half, page.height - head), "demos") as column:
        column.heading("Watch a demo")
        for path, title, game in _demos():
            column.card([Line(title), Line(game, theme.MUTED, SMALL)], partial(_demo, show, path))


def _new(show: Callable[[Document], None], game: str) -> None:
    show(Document.new(game_named(game)))


def _demo(show: Callable[[Document], None], path: Path) -> None:
    show(Document.copy_of(path))


@cache
def _demos() -> list[tuple[Path, str, str]]:
    found = [(path, read_toml(read_text(path))) for path in examples().values()]
    return [(path, data.get("title", path.stem), game_named(data["game"]).title) for path, data in found]
