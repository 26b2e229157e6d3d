"""Choosing a file to open, or a name to save under."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from searoom.render.interaction.dialogs import Option, Picker, Question
from searoom.render.interaction.overlays import Overlays
from searoom.render.interaction.panel import Offer
from searoom.rulesets.core.errors import ScenarioError


class Chooser(Picker):
    """Lists a folder. The box takes part of a name, or a whole path."""

    prompt = "Type a name or a path"

    def __init__(
        self, overlays: Overlays, verb: str, folder: Path, endings: Sequence[str], then: Callable[[Path], object]
    ) -> None:
        if overlays.remote:
            raise ScenarioError("Files can be chosen only at the computer that is serving this table.")
        super().__init__(overlays, verb, [])
        self.verb, self.endings, self.then = verb, endings, then
        self.enter(folder)

    def enter(self, folder: Path) -> None:
        folder = folder.resolve()
        try:
            inside = [(not path.is_dir(), path) for path in folder.iterdir() if not path.name.startswith(".")]
        except OSError as error:
            inside, self.error = [], f"Cannot look in {folder}: {error.strerror}."
        inside.sort(key=lambda found: (found[0], found[1].name.casefold()))
        self.folder, self.title = folder, f"{self.verb}: {folder if len(str(folder)) < 45 else folder.name}"
        self.options = [Option("Up one folder", "", partial(self.choose, folder.parent))] + [
            Option(path.name if is_file else f"{path.name}/", "", partial(self.choose, path))
            for is_file, path in inside
            if not is_file or path.suffix.lower() in self.endings
        ]
        self.narrow()

    def pick(self, option: Option) -> None:
        option.action()

    def choose(self, path: Path) -> None:
        if path.is_dir():
            self.fill({"search": ""})
            self.enter(path)
        else:
            self.then(path)
            self.close()

    @property
    def typed(self) -> Path:
        return self.folder / os.path.expanduser(self.search.strip().strip('"'))  # noqa: PTH111

    def buttons(self) -> Sequence[Offer]:
        listed = self.found and not (self.search and os.path.lexists(self.typed))
        action = self.found[self.current].action if listed else partial(self.choose, self.typed)
        return [Offer("Cancel", self.close), Offer(self.verb, action, chosen=True)]


class SaveChooser(Chooser):
    """A chooser for a file that is to be written. It asks before replacing one."""

    def __init__(
        self, overlays: Overlays, verb: str, suggested: Path, endings: Sequence[str], then: Callable[[Path], object]
    ) -> None:
        super().__init__(overlays, verb, suggested.parent, endings, then)
        self.fill({"search": suggested.name})
        self.ending = suggested.suffix

    def narrow(self) -> None:
        self.found, self.current = list(self.options), -1

    def choose(self, path: Path) -> None:
        if path.is_dir():
            self.fill({"search": "" if path == self.typed else self.search})
            self.enter(path)
        elif os.path.lexists(path):
            answers = {"Replace": partial(super().choose, path)}
            Question(self.overlays, "Replace the file?", f"{path} exists already.", answers, risky=True).open()
        else:
            super().choose(path)

    def buttons(self) -> Sequence[Offer]:
        kinds = [Offer(f"as {end[1:].upper()}", partial(self._end_with, end)) for end in self.endings]
        return [*(kinds if len(kinds) > 1 else []), Offer("Cancel", self.close), Offer(self.verb, self._named, True)]

    def _end_with(self, ending: str) -> None:
        name = self.search.strip()
        self.ending, old = ending, Path(name).suffix
        self.fill({"search": (name.removesuffix(old) if old.lower() in self.endings else name) + ending})

    def _named(self) -> None:
        if not self.search.strip():
            raise ScenarioError("Type a name for the file.")
        whole = self.typed.is_dir() or self.typed.suffix.lower() in self.endings
        self.choose(self.typed if whole else Path(f"{self.typed}{self.ending}"))
