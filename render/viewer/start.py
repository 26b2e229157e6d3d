"""The first screen: a new table, a file, or a demo."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from pygame import Rect

from searoom.render.backends.canvas import paint
from searoom.render.scene import theme
from searoom.render.scene.camera import Camera
from searoom.render.scene.moments import Moment, moments
from searoom.render.scene.rulings import dispute_priority
from searoom.render.viewer.jobs import Job, Progress
from searoom.render.viewer.shell import Shell
from searoom.render.viewer.widgets import HUGE, LARGE, PAD, SMALL, Action, Line, Spot, Ui
from searoom.rulesets import GAMES, game_named
from searoom.scenarios.bundled import examples
from searoom.scenarios.document import Document
from searoom.scenarios.file.files import read_text, read_toml
from searoom.scenarios.file.loader import load
from searoom.scenarios.scenario import run


class StartScreen:
    def __init__(self, shell: Shell, show: Callable[[Document], None], choose_file: Action) -> None:
        self.shell, self.show, self.choose_file = shell, show, choose_file
        self._pictures: dict[Path, Job[Moment | None]] = {}
        #: The demo in the picture: the last one pointed at.
        self.pictured = next(iter(examples().values()))

    def draw(self, ui: Ui) -> None:
        window, pad = ui.surface.get_rect(), ui.px(PAD)
        page = Rect(0, 0, ui.px(1160), ui.px(790)).move_to(center=window.center).clip(window)
        menu = Rect(page.topleft, (ui.px(400), page.height))
        ui.surface.fill(theme.BACKDROP)
        with ui.column(menu, "start") as column:
            column.text("Searoom", size=HUGE, bold=True)
            column.text("A referee for naval miniatures games that shows its work.", theme.MUTED)
            column.heading("Set up a new table")
            for name in GAMES:
                column.card(
                    [Line(game_named(name).info.title, size=LARGE)], partial(self._new, name), stripe=theme.ACCENT
                )
            column.heading("Carry on")
            about = Line("A scenario, or a photo of a table. Or drop one here.", theme.MUTED, SMALL)
            column.card([Line("Open a file", size=LARGE), about], self.choose_file, stripe=theme.MUTED)
            column.heading("Watch a demo")
            for path, title, game in _demos():
                lines = [Line(title), Line(game, theme.MUTED, SMALL)]
                if ui.hovering(column.card(lines, partial(self._demo, path), path == self.pictured)):
                    ui.unsettled |= path != self.pictured
                    self.pictured = path
        picture = Rect(menu.right, page.top, page.width - menu.width, page.height).inflate(-2 * pad, -4 * pad)
        if self.pictured not in self._pictures or self._pictures[self.pictured].cancelled:
            self._pictures[self.pictured] = self.shell.start("", partial(_most_telling, self.pictured))
        if moment := self._pictures[self.pictured].result:
            ui.box(picture.inflate(2, 2), theme.LINE, radius=0)
            paint(
                ui.surface, moment.scene(), Camera.fit(moment.region, complex(*picture.size), complex(*picture.topleft))
            )
            ui.add(Spot(picture, "picture", partial(self._demo, self.pictured)))

    def _new(self, game: str) -> None:
        self.show(Document.new(game_named(game)))

    def _demo(self, path: Path) -> None:
        self.show(Document.copy_of(path))


@cache
def _demos() -> list[tuple[Path, str, str]]:
    """Each with its title and its game's. One of each game comes first, so that all are in view."""
    found = [(path, read_toml(read_text(path))) for path in examples().values()]
    demos = [(path, data.get("title", path.stem), game_named(data["game"]).info.title) for path, data in found]
    games = [game for _, _, game in demos]
    return sorted(demos, key=lambda demo: demo is not demos[games.index(demo[2])])


def _most_telling(demo: Path, _: Progress) -> Moment | None:
    return max(moments(run(load(demo))), key=lambda moment: dispute_priority(moment.event), default=None)
