"""Reading a scenario file."""

from __future__ import annotations

import os
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rulesets import GAMES, game_named
from rulesets.core import limits, names
from rulesets.core.errors import ScenarioError, located
from rulesets.core.schema import folded_keys
from scenarios.placement import settled
from scenarios.scenario import Scenario

FORMAT = 1
MOST_BYTES = 2_000_000


def read_text(path: Path) -> str:
    """A user's file. Raises ScenarioError."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        raise ScenarioError(f"cannot read it: {error.strerror}.", "Check the name and the folder.") from None
    except UnicodeDecodeError:
        raise ScenarioError("it is not UTF-8 text.", "Save it again with the encoding UTF-8.") from None


def read_toml(text: str) -> dict[str, Any]:
    """With its top-level keys in one spelling. Raises ScenarioError."""
    if len(text) > MOST_BYTES:
        raise ScenarioError(f"it is over the limit of {MOST_BYTES // 10**6} MB.")
    try:
        return folded_keys(tomllib.loads(text.removeprefix("\ufeff")))
    except tomllib.TOMLDecodeError as error:
        raise ScenarioError(
            f"it is not valid TOML: {error}.", 'Text needs straight quotes, like type = "CR90 A".'
        ) from None


def load(path: str | os.PathLike[str]) -> Scenario:
    """Read a scenario file. Raises ScenarioError if it is malformed."""
    with located(str(path)):
        text = read_text(Path(path))
    return loads(text, str(path), Path(path).parent)


def loads(text: str, source: str = "scenario", folder: Path | None = None) -> Scenario:
    """Read a scenario from text. `source` names it in messages."""
    with located(source):
        data = read_toml(text)
    return from_data(data, source, folder)


def from_data(data: Mapping[str, Any], source: str = "scenario", folder: Path | None = None) -> Scenario:
    """A scenario from plain data in the shape of the file."""
    with located(source):
        data = folded_keys(data)
        if str(data.get("format", FORMAT)) not in (f"{FORMAT}", f"{FORMAT}.0"):
            raise ScenarioError(f"this Searoom reads format {FORMAT} only.", "A higher format needs a newer Searoom.")
        if "game" not in data:
            games = names.listed([f'"{name}"' for name in GAMES], "or")
            raise ScenarioError("game is missing.", f"Add a line at the top: game = {games}.")
        with located("game"):
            game = game_named(str(data["game"])[:100])
        written = data.get("orders", [])
        if not isinstance(written, list) or len(written) > limits.ORDERS:
            raise ScenarioError(f"orders must be a list of at most {limits.ORDERS}.", "Head each one with [[orders]].")
        setup = game.read_setup({key: value for key, value in data.items() if key != "orders"})
        start = settled(game.lay(setup))
        orders = []
        for number, order in enumerate(written, 1):
            with located(f"order {number}"):
                if not isinstance(order, Mapping):
                    raise ScenarioError("an order must be a table of keys and values.")
                orders.append(game.read_order(order))
    return Scenario(
        source=source, folder=folder, data=data, game=game, title=setup.title, start=start, orders=tuple(orders)
    )
