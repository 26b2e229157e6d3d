"""The personal library: one components file for each game, in the user's data folder.

No ruling reads it. What a scenario uses is copied into the scenario, which then rules the same on any machine.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from searoom.rulesets.core import names
from searoom.rulesets.core.errors import ScenarioError, located
from searoom.rulesets.game import Game
from searoom.rulesets.schema.setup import FORMAT, entries
from searoom.rulesets.schema.spec import folded_keys
from searoom.scenarios.file import editing
from searoom.scenarios.file.components import Components, Keys
from searoom.scenarios.file.editing import Entry
from searoom.scenarios.file.files import data_folder, read_text, read_toml
from searoom.scenarios.file.migrations import differences
from searoom.scenarios.file.saving import save_text


def library_path(game: str) -> Path:
    """Give the file that keeps the library of the game with this name."""
    return data_folder() / "library" / f"{game}.toml"


class Library:
    """One game's library. Each use reads its file afresh, as another window may have changed it."""

    def __init__(self, game: Game[Any]) -> None:
        self.game, self.path = game, library_path(game.info.name)

    def contents(self) -> tuple[list[Keys], Keys]:
        """Give its types and its figures. Raises ScenarioError, naming the file, if that is malformed."""
        with located(str(self.path)):
            data = read_toml(read_text(self.path)) if self.path.exists() else {}
            return components_of(self.game, {key: data[key] for key in ("types", "figures") if key in data})

    def save_type(self, keys: Mapping[str, Any]) -> None:
        """Add a type, or replace the one of that name."""
        self._save(with_type(self._text(), keys))

    def remove_type(self, name: str) -> str:
        """Take a type out, and give its full name."""
        known = [kind["name"] for kind in self.contents()[0]]
        name = names.exactly(name, known, "ship in your library")
        self._save(editing.removed(self._text(), Entry("types", known.index(name))))
        return name

    def save_figures(self, figures: Mapping[str, Any]) -> None:
        """Add measurements, in place of any earlier ones of the same figures."""
        self._save(with_figures(self._text(), figures))

    def copied_into(self, text: str, folder: Path | None = None) -> str:
        """Add to a scenario's text the figures, and the types that its pieces use. What it has already stays."""
        data = read_toml(text)
        stated = components_of(self.game, data, folder)[1]
        text = with_figures(text, {name: value for name, value in self.contents()[1].items() if name not in stated})
        return self.with_types(text, [str(piece.get("like", piece.get("type"))) for *_, piece in entries(data)], folder)

    def with_types(self, text: str, wanted: Sequence[str], folder: Path | None = None) -> str:
        """Add to a scenario's text those of these types that it lacks and the library has, and any they are like."""
        own_types = components_of(self.game, read_toml(text), folder)[0]
        used = list(dict.fromkeys(name for name in wanted if not type_named(own_types, name)))
        types = self.contents()[0] if used else []
        every_name = [*(listing.name for listing in self.game.catalogue()), *(kind["name"] for kind in types)]
        while used and types:
            typed = used.pop(0)
            matches = set(names.matches(typed, every_name, self.game.info.short_names))
            kind = type_named(types, typed) or (type_named(types, matches.pop()) if len(matches) == 1 else None)
            if kind and not type_named(own_types, kind["name"]):
                text = with_type(text, kind)
                own_types.append(kind)
                used += [kind["like"]] if "like" in kind else []
        return text

    def _text(self) -> str:
        if not self.path.exists():
            return editing.changed("", None, {"format": FORMAT, "game": self.game.info.name})
        self.contents()  # never write over a file that cannot be read
        return read_text(self.path)

    def _save(self, text: str) -> None:
        with located(str(self.path.parent)):
            try:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise ScenarioError(f"cannot make this folder: {error.strerror}.") from None
        save_text(self.path, text)


def components_of(game: Game[Any], data: Mapping[str, Any], folder: Path | None = None) -> tuple[list[Keys], Keys]:
    """Give a scenario's types and figures, with those of any components file that it names."""
    inlined = Components(game, data, folder).inlined({})
    return inlined.get("types", []), inlined.get("figures", {})


def type_named(types: Sequence[Keys], name: str) -> Keys | None:
    """Find a type by its name, however that is spaced or capitalised."""
    return next((kind for kind in types if names.folded(str(kind.get("name"))) == names.folded(name)), None)


def with_type(text: str, keys: Mapping[str, Any]) -> str:
    """Add a type to a file's text, or replace the one of that name."""
    types = [folded_keys(kind) for kind in read_toml(text).get("types", [])]
    if old := type_named(types, keys["name"]):
        return editing.changed(text, Entry("types", types.index(old)), differences(old, keys))
    return editing.added(text, "types", keys)


def with_figures(text: str, figures: Mapping[str, Any]) -> str:
    """Set some figures in a file's text, and keep its others."""
    if not figures:
        return text
    stated = folded_keys(read_toml(text).get("figures", {}))
    return editing.changed(text, None, {"figures": stated | dict(figures)})
