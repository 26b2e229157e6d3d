"""The names of other files in a scenario, which are relative to its folder."""

import os
from collections.abc import Container
from pathlib import Path

from searoom.rulesets.core import names
from searoom.rulesets.schema.spec import folded_keys
from searoom.scenarios.file import editing
from searoom.scenarios.file.editing import Entry
from searoom.scenarios.scenario import Scenario


def named_files(scenario: Scenario) -> list[Path]:
    """List the files that a scenario uses, other than its own."""
    own = ((scenario.folder or Path()) / Path(scenario.source).name).absolute()
    return [path for path in scenario.start.files if path != own]


def rewrite_links(text: str, scenario: Scenario, folder: Path, attached: Container[str] = ()) -> str:
    """Change a scenario's text so that the files that it names are still found from another folder.

    Those that are `attached` are saved beside it, wherever it goes.
    """

    def moved(name: str) -> str:
        if name in attached:
            return name
        old = (scenario.folder or Path()) / name.strip().replace("\\", "/")
        if Path(name).is_absolute() or old.resolve().anchor != folder.resolve().anchor:
            return old.absolute().as_posix()
        return Path(os.path.relpath(old.resolve(), folder.resolve())).as_posix()

    data = scenario.data
    if "components" in data:
        text = editing.changed(text, None, {"components": moved(data["components"])})
    if photo := data.get("photo"):
        file = {key: moved(name) for key, name in photo.items() if names.folded(key) == "file"}
        text = editing.changed(text, None, {"photo": photo | file})
    for i, fleet in enumerate(map(folded_keys, data.get("fleets", ()))):
        if "roster" in fleet:
            text = editing.changed(text, Entry("fleets", i), {"roster": moved(fleet["roster"])})
    return text
