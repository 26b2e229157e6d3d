"""Reading a scenario file."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from searoom.rulesets import GAMES, game_named
from searoom.rulesets.core import limits, names
from searoom.rulesets.core.errors import ScenarioError, located
from searoom.rulesets.core.table import Table, TableEdge
from searoom.rulesets.game import Game
from searoom.rulesets.schema.setup import FORMAT, GROUPS, Setup, read_format
from searoom.rulesets.schema.spec import Spec, folded_keys
from searoom.scenarios.file.components import Components
from searoom.scenarios.file.files import check_size, named_path, read_text, read_toml
from searoom.scenarios.file.migrations import migrated
from searoom.scenarios.file.placement import separate_overlaps, with_edge_objections
from searoom.scenarios.file.rosters import roster_notes, rosters, without_rosters
from searoom.scenarios.measuring.tape import place_taped, take_tapes
from searoom.scenarios.scenario import Scenario
from searoom.scenarios.written import WrittenData
lazy from searoom.scenarios.measuring.photo_record import read_photo


def load(path: str | os.PathLike[str]) -> Scenario:
    """Read a scenario file. Raises ScenarioError if it is malformed."""
    with located(str(path)):
        text = read_text(Path(path))
    return loads(text, str(path), Path(path).parent)


def loads(text: str, source: str = "scenario", folder: Path | None = None) -> Scenario:
    """Read a scenario from text. `source` names it in messages, and files that it names are looked for in `folder`."""
    with located(source):
        data = read_toml(text)
    return from_data(data, source, folder)


def from_data(data: Mapping[str, Any], source: str = "scenario", folder: Path | None = None) -> Scenario:
    """Read a scenario from plain data in the shape of the file."""
    scenario = with_objections(data, source, folder)
    with located(source):
        refuse_objections(scenario.start)
    return scenario


def refuse_objections(table: Table, earlier: Table | None = None) -> None:
    """Raise ScenarioError for a table's first objection, passing over those that an `earlier` version of it had."""
    if table.objection and not (earlier and earlier.objection):
        raise ScenarioError(*table.objection)
    for piece in table.pieces.values():
        was = earlier.pieces.get(piece.id) if earlier else None
        if piece.objection and not (was and was.objection):
            with located(piece.id):
                raise ScenarioError(*piece.objection)


def with_objections(data: Mapping[str, Any], source: str, folder: Path | None) -> Scenario:
    """Read a scenario although there may be objections to it, so that it can be shown and mended."""
    with located(source):
        data = folded_keys(data)
        check_size(data)
        saved_format = read_format(data.get("format", FORMAT))
        if "game" not in data:
            games = names.listed([f'"{name}"' for name in GAMES], "or")
            raise ScenarioError(
                "game is missing." if data else "it is empty.", f"Add a line at the top: game = {games}."
            )
        with located("game"):
            game = game_named(str(data["game"])[:100])
        written = migrated(game, data)
        data = _with_files(game, written, folder)
        if "photo" in data:
            read_photo(data, game.info.unit)
        setup, table = build_start(game, data, folder)
        start, orders = with_edge_objections(separate_overlaps(table)), _read_orders(game, data.get("orders", []))
        start = replace(start, files=_files_in_use(data, source, folder))
    return Scenario(
        source=source,
        folder=folder,
        data=WrittenData.of(data),
        game=game,
        title=setup.title,
        start=start,
        orders=orders,
        saved_format=saved_format,
        roster_notes=tuple(roster_notes(written, data)),
    )


def build_start(game: Game[Any], data: Mapping[str, Any], folder: Path | None) -> tuple[Setup, Table]:
    """Check a scenario's setup, and build the table with each piece just where the file says."""
    data = {key: value for key, value in data.items() if key not in ("orders", "photo")}
    components = Components(game, data, folder)
    with components.written_out(data) as full:
        taped = take_tapes(full, game.info.unit)
        setup, table = _build_written_out(game, full)
        if taped:
            notes, tolerances = place_taped(full, taped, setup, table)
            setup, table = _build_written_out(game, full)
            measured = (replace(table.pieces[name], tolerance=known) for name, known in tolerances.items())
            table = replace(table.with_pieces(*measured), notes=(*table.notes, *notes))
    remarks = (*table.notes, *_guessed_sizes(game, table), *_unknown_edges(table))
    return setup, replace(table, objection=components.objection, notes=remarks)


def _unknown_edges(table: Table) -> Iterator[str]:
    if unknown := [edge for edge in get_args(TableEdge) if edge in table.unknown_edges]:
        some = f"{names.listed(unknown)} {'edges are' if unknown[1:] else 'edge is'}"
        which = "edges are" if len(unknown) == 4 else some
        yield (
            f"The table's {which} unknown, so Searoom does not rule on leaving the table there. "
            "For that, mark the mat or its edge on the photo."
        )


def _guessed_sizes(game: Game[Any], table: Table) -> Iterator[str]:
    """Say which ships' sizes are guesses on an exact table, where no close call will say so."""
    if table.exact and (guessed := game.uncertain_sizes(table).guessed_ships()):
        shown = names.listed(guessed if len(guessed) <= 4 else [*guessed[:3], f"{len(guessed) - 3} more"])
        yield (
            f"The size of {shown} is a guess, which a whole game takes as exact. If this follows a real table, "
            "measure your models, or add a [tolerance] to see the close calls."
        )


def _build_written_out(game: Game[Any], full: Mapping[str, Any]) -> tuple[Setup, Table]:
    setup = game.info.setup_spec.read(full, game.info.unit)
    table: Table = game.build_table(setup)
    own = [
        replace(table.pieces[spec.id], tolerance=spec.tolerance.laid_over(table.tolerance))
        for group in GROUPS
        for spec in getattr(setup, group, ())
        if spec.tolerance
    ]
    measured = bool(own) or "tolerance" in setup.model_fields_set
    exact = table.whole_game and not measured
    return setup, replace(table.with_pieces(*own), exact=exact, unknown_edges=frozenset(setup.unknown_edges))


def self_contained(scenario: Scenario) -> dict[str, Any]:
    """Give a scenario's data with all that it takes from other files written in, and without its photo, to share."""
    data = {key: value for key, value in scenario.data.items() if key != "photo"}
    return Components(scenario.game, data, scenario.folder).inlined(without_rosters(data))


def _with_files(game: Game[Any], data: Mapping[str, Any], folder: Path | None) -> Mapping[str, Any]:
    @contextmanager
    def open_file(name: str) -> Iterator[Mapping[str, Any]]:
        path = named_path(name, folder)
        with located(str(path)):
            yield read_toml(read_text(path))

    return game.inline_files(data, open_file)


def _files_in_use(data: Mapping[str, Any], source: str, folder: Path | None) -> tuple[Path, ...]:
    named = [Path(source).name if folder else None, data.get("components")]
    named += [folded_keys(data.get("photo", {})).get("file"), *rosters(data).values()]
    return tuple(named_path(str(name), folder).absolute() for name in named if name)


def _read_orders(game: Game[Any], written: object) -> tuple[Spec, ...]:
    if not isinstance(written, list) or len(written) > limits.ORDERS:
        raise ScenarioError(f"orders must be a list of at most {limits.ORDERS:,}.", "Head each one with [[orders]].")
    orders = []
    for number, order in enumerate(written, 1):
        with located(f"order {number}"):
            if not isinstance(order, Mapping):
                raise ScenarioError("an order must be a table of keys and values.")
            orders.append(game.parse_order(order))
    return tuple(orders)
