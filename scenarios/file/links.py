"""The names of other files in a scenario, which are relative to its folder."""

import os
from collections.abc import Container
from pathlib import Path

from searoom.rulesets.core import names
from searoom.scenarios.file import editing
from searoom.scenarios.file.editing import Entry
from searoom.scenarios.file.files import named_path
from searoom.scenarios.file.rosters import rosters
from searoom.scenarios.scenario import Scenario


def named_files(scenario: Scenario) -> list[Path]:
    """List the files that a scenario uses, other than its own."""
    own = ((scenario.folder or Path()) / Path(scenario.source).name).absolute()
    return [path for path in scenario.start.files if path != own]


def linked_name(path: Path, folder: Path) -> str:
    """Name a file as one in `folder` would: by the way from there or, on another drive, in full."""
    if path.resolve().anchor != folder.resolve().anchor:
        return path.absolute().as_posix()
    return Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()


def rewrite_links(text: str, scenario: Scenario, folder: Path, attached: Container[str] = ()) -> str:
    """Change a scenario's text so that the files that it names are still found from another folder.

    Those that are `attached` are saved beside it, wherever it goes.
    """

    def moved(name: str) -> str:
        if name in attached:
            return name
        old = named_path(name, scenario.folder)
        return old.absolute().as_posix() if Path(name).is_absolute() else linked_name(old, folder)

    data = scenario.data
    if "components" in data:
        text = editing.changed(text, None, {"components": moved(data["components"])})
    if photo := data.get("photo"):
        file = {key: moved(name) for key, name in photo.items() if names.folded(key) == "file"}
        text = editing.changed(text, None, {"photo": photo | file})
    for i, roster in rosters(data).items():
        text = editing.changed(text, Entry("fleets", i), {"roster": moved(roster)})
    return text
