"""The first screen: a new game or table, a file, or a demo."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from searoom.render.interaction.jobs import Job, Progress
from searoom.render.interaction.new_game import NewGame
from searoom.render.interaction.overlays import Overlays
from searoom.render.interaction.panel import Action, Panel
from searoom.render.interaction.view import HUGE, LARGE, Line, StartView, detail
from searoom.render.scene import theme
from searoom.render.scene.items import Scene
from searoom.render.scene.moments import Moment, moments
from searoom.render.scene.rulings import dispute_priority
from searoom.rulesets import GAMES, game_named
from searoom.scenarios.bundled import examples
from searoom.scenarios.document import Document
from searoom.scenarios.file.files import read_text, read_toml
from searoom.scenarios.file.loader import load
from searoom.scenarios.scenario import run


class StartScreen:
    """The menu of ways to begin, beside a picture of one demo's most disputed ruling."""

    def __init__(self, overlays: Overlays, show: Callable[[Document], None], choose_file: Action) -> None:
        self.overlays, self.show, self.choose_file = overlays, show, choose_file
        self._pictures: dict[Path, Job[Moment | None]] = {}
        #: The demo in the picture: the last one pointed at.
        self.pictured = next(iter(examples().values()))

    def view(self, panel: Panel) -> StartView:
        panel.text("Searoom", size=HUGE, bold=True)
        panel.text("A referee for naval miniatures games that shows its work.", theme.MUTED)
        if not self.overlays.remote:
            self._offer_game(panel)
        panel.heading("Which game is on the table?" if self.overlays.remote else "Set up a new table")
        for name in GAMES:
            panel.card([Line(game_named(name).info.title, size=LARGE)], partial(self._new, name), stripe=theme.ACCENT)
        if self.overlays.remote:
            self._offer_game(panel)
            return StartView(tuple(panel.blocks), None, None)
        panel.heading("Carry on")
        about = detail("A scenario, or a photo of a table. Or drop one here.")
        panel.card([Line("Open a file", size=LARGE), about], self.choose_file, stripe=theme.MUTED)
        panel.heading("Watch a demo")
        for path, title, game in _demos():
            lines, pictured = [Line(title), detail(game)], path == self.pictured
            picture = None if pictured else partial(setattr, self, "pictured", path)
            panel.card(lines, partial(self._demo, path), pictured, on_hover=picture)
        moment, action = self._moment(), panel.name("picture", partial(self._demo, self.pictured))
        return StartView(tuple(panel.blocks), moment.region if moment else None, action)

    def scene(self) -> Scene:
        moment = self._moment()
        return moment.scene() if moment else []

    def _moment(self) -> Moment | None:
        """Give the pictured demo's most disputed ruling, once that has been found in the background."""
        if self.pictured not in self._pictures or self._pictures[self.pictured].cancelled:
            self._pictures[self.pictured] = self.overlays.start("", partial(_most_disputed, self.pictured))
        return self._pictures[self.pictured].result

    def _offer_game(self, panel: Panel) -> None:
        panel.heading("Play a game")
        panel.card([Line("Start from two fleet lists", size=LARGE)], self._start_game, stripe=theme.ACCENT)

    def _start_game(self) -> None:
        NewGame(self.overlays, self.show).open()

    def _new(self, game: str) -> None:
        self.show(Document.new(game_named(game)))

    def _demo(self, path: Path) -> None:
        self.show(Document.copy_of(path))


@cache
def _demos() -> tuple[tuple[Path, str, str], ...]:
    """List each demo with its title and its game's. One of each game comes first, so that all are in view."""
    found = [(path, read_toml(read_text(path))) for path in examples().values()]
    demos = [(path, data.get("title", path.stem), game_named(data["game"]).info.title) for path, data in found]
    firsts = {game: path for path, _, game in reversed(demos)}.values()
    return tuple(sorted(demos, key=lambda demo: demo[0] not in firsts))


def _most_disputed(demo: Path, _: Progress) -> Moment | None:
    return max(moments(run(load(demo))), key=lambda moment: dispute_priority(moment.event), default=None)
