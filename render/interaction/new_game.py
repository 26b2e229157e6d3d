"""Starting a whole game from two fleet lists."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from searoom.render.interaction.chooser import Chooser
from searoom.render.interaction.overlays import Dialog, Overlays
from searoom.render.interaction.panel import Offer, Panel
from searoom.render.interaction.view import Field, Line, detail
from searoom.render.scene import theme
from searoom.rulesets import GAMES, game_named
from searoom.rulesets.core.draft import FleetReport, ScenarioDraft, slug
from searoom.rulesets.core.errors import ScenarioError, SearoomError, located
from searoom.rulesets.core.names import listed
from searoom.rulesets.game import Game
from searoom.scenarios.document import Document
from searoom.scenarios.file.files import read_text
from searoom.scenarios.file.starter import draft_text
from searoom.scenarios.library.store import Library

ENDINGS = (".txt",)


class Source(NamedTuple):
    """Some text that holds one fleet list, or both."""

    name: str
    text: str


class NewGame(Dialog):
    """Takes two lists, then the first player and the objective."""

    kind = "choices"

    def __init__(self, overlays: Overlays, show: Callable[[Document], None]) -> None:
        super().__init__(overlays, "Start a game from two fleet lists")
        self._show = show
        self._games = [game for game in map(game_named, GAMES) if game.info.reads_fleet_lists]
        self.game = self._games[0]
        self._sources: list[Source] = []
        self._draft: ScenarioDraft | None = None
        #: The index of the first player's fleet.
        self._first = 0
        self._objective = ""
        self._offer_box()

    @property
    def fleets(self) -> Sequence[FleetReport]:
        return self._draft.reports if self._draft else ()

    def paste(self, text: str) -> None:
        if not text.strip():
            raise ScenarioError(
                "There is no text to paste.", "In your fleet builder, export the list as text, and copy it."
            )
        self._add(Source("The pasted text", text))

    def add_file(self, path: Path) -> None:
        with located(path.name):
            text = read_text(path)
        self._add(Source(path.name, text))

    def fill_panel(self, panel: Panel) -> None:
        panel.buttons([Offer(g.info.title, partial(self._choose_game, g), g is self.game) for g in self._games], "Game")
        panel.gap()
        for fleet in self.fleets:
            remarks = [detail(line.text, theme.WARNING) for line in fleet.lines if line.warning]
            warns = bool(remarks or fleet.mismatch)
            lines = [Line(fleet.summary), detail(fleet.mismatch, theme.WARNING), *remarks]
            panel.card(lines, stripe=theme.WARNING if warns else theme.ACCENT)
        if len(self.fleets) == 2:
            self._show_opening(panel)
        elif not self.fields:
            panel.heading("The second list" if self.fleets else "The first list")
            panel.text("Copy it as text from your fleet builder and paste it, or drop its file here.", theme.MUTED)
            paste = Offer("Paste", lambda: self.paste(self.overlays.clipboard()), hint="Ctrl+V")
            panel.buttons([paste, Offer("Open a list", self._choose_file)])
        if not self.fleets:
            others = [game.info.title for game in map(game_named, GAMES) if not game.info.reads_fleet_lists]
            how = (
                f"For {listed(others, 'or')}, or with no lists: start a table, add ships, and choose Play a whole game."
            )
            panel.gap()
            panel.detail(how)

    def buttons(self) -> Sequence[Offer]:
        undo = [Offer("Take back a list", lambda: self._read(self.game, self._sources[:-1]))] if self._sources else []
        start = Offer("Start the game", self._start if len(self.fleets) == 2 else None, chosen=True)
        if box := next(iter(self.fields.values()), None):
            start = Offer("Add this list", partial(self.paste, box.text), chosen=True)
        return [*undo, Offer("Cancel", self.close), start]

    def _offer_box(self) -> None:
        """Give a phone, whose clipboard only its user can reach, an empty box for the next list."""
        self.fields.clear()
        if self.overlays.remote and len(self.fleets) < 2:
            name = "The second list" if self.fleets else "The first list"
            how = "Copy it as text from your fleet builder, and paste it here."
            self.fields[name] = Field(name, placeholder=how, first=True, many_lines=True)

    def _show_opening(self, panel: Panel) -> None:
        panel.heading("First player")
        panel.buttons(
            Offer(f.side, partial(self._choose_first, i), i == self._first) for i, f in enumerate(self.fleets)
        )
        if objectives := (second := self.fleets[1 - self._first]).objectives:
            panel.heading(f"Objective, from {second.side}'s")
            choose = partial(partial, setattr, self, "_objective")
            panel.buttons(Offer(name or "None", choose(name), name == self._objective) for name in (*objectives, ""))

    def _choose_first(self, index: int) -> None:
        self._first = index
        self._objective = next(iter(self.fleets[1 - index].objectives), "")

    def _choose_game(self, game: Game[Any]) -> None:
        if game is not self.game:
            typed = dict(self.fields)
            self._read(game, [])
            self.fill({name: box.text for name, box in typed.items()})

    def _choose_file(self) -> None:
        Chooser(self.overlays, "Open", Path.cwd(), ENDINGS, self.add_file).open()

    def _add(self, source: Source) -> None:
        """Read one more list. The first settles the game, if the one that is chosen cannot read it."""
        errors = []
        for game in [self.game] if self._sources else sorted(self._games, key=lambda game: game is not self.game):
            try:
                return self._read(game, [*self._sources, source])
            except SearoomError as error:
                errors.append(error)
        raise errors[0]

    def _read(self, game: Game[Any], sources: list[Source]) -> None:
        self._draft = game.read_fleet_lists(sources, None, whole_game=False) if sources else None
        self.game, self._sources, self.error = game, sources, ""
        self._offer_box()
        if len(self.fleets) == 2:
            self._choose_first(0)

    def _start(self) -> None:
        game, first = self.game, self.fleets[self._first].side
        draft = game.begin_game(game.read_fleet_lists(self._sources, None, whole_game=True), first, self._objective)
        document = Document(Library(game).copied_into(draft_text(game, draft)), f"{slug(draft.title)[:60]}.toml")
        self.close()
        self._show(document)
