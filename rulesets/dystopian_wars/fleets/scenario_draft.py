"""A Dystopian Wars scenario from one or two fleet lists."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from searoom.rulesets.core import names
from searoom.rulesets.core.draft import Block, FleetReport, ScenarioDraft, fresh_seed, numbered, read_fleets, slug
from searoom.rulesets.core.errors import ScenarioError, located
from searoom.rulesets.core.units import INCH, INCHES
from searoom.rulesets.dystopian_wars.fleets.list_text import FleetList, Models, read_lists
from searoom.rulesets.dystopian_wars.model.profiles import PARAMETERS, printed_profiles

#: In inches: between the hulls of a unit, between two units (more than Proximity), and from the table's edge.
_IN_UNIT, _BETWEEN_UNITS, _FROM_EDGE = 1.0, 2.25, 1.0
_MEASURE = "Hulls are sized by a guess from their Mass. For exact rulings, give each ship its length and beam."
_ADD_TERRAIN = "Add the terrain as it lies. For its kinds, run: searoom ships --game dystopian-wars solid"
_ADD_ORDERS = "Then add orders. For all of a ship's moves, run: searoom preview FILE SHIP"


class _Model(NamedTuple):
    """One model of a list."""

    line: Models
    keys: dict[str, Any]

    @property
    def length(self) -> float:
        """The guessed length of its hull, in inches."""
        return PARAMETERS["hull_per_mass"] * (printed_profiles()[self.line.name].profile.mass + 1) / INCH

    @property
    def beam(self) -> float:
        return self.length * PARAMETERS["hull_beam"]


def draft_scenario(texts: Iterable[tuple[str, str]], table: complex, whole_game: bool) -> ScenarioDraft:
    """Deploy the first fleet at the bottom edge and any second at the top. Each text comes after its source's name."""
    fleets = read_fleets(texts, read_lists, whole_game)
    sides = numbered([slug(fleet.faction) for fleet in fleets])
    titles = [fleet.name or fleet.faction for fleet in fleets]
    reports = tuple(map(_report, fleets, sides, strict=True))
    units = [[[_Model(line, keys) for line in unit for keys in line.keys] for unit in fleet.units] for fleet in fleets]
    ids = numbered([_stem(model) for fleet in units for unit in fleet for model in unit])
    unused_ids = iter(ids)
    unit_names = iter(numbered([f"{_stem(unit[0])}-unit" for fleet in units for unit in fleet]))
    game = {"play": "game", "first": sides[0]}
    about = ("For a whole game, with rounds and turns. The side that is first has the Initiative.",)
    blocks = [Block("", {"seed": fresh_seed()})]
    if len(fleets) == 2:
        blocks.append(Block("", game, about) if whole_game else Block("", {}, about, game))
    for i, report in enumerate(reports):
        blocks.append(Block("", {}, (f"==== {report.summary} ====", *(line.text for line in report.lines), _MEASURE)))
        with located(titles[i]):
            blocks += _deployed(units[i], sides[i], unit_names, unused_ids, table / INCH, far=i == 1)
    island = {"id": "island", "type": "island", "mass": 5, "diameter": 5, "at": INCHES.export(table / 2)}
    least = printed_profiles()[fleets[0].units[0][0].name].profile.min_speed
    order = {"ship": ids[0], "move": f"F{INCHES.number(least):g}"}
    blocks += [Block("obstacles", {}, (_ADD_TERRAIN,), island), Block("orders", {}, (_ADD_ORDERS,), order)]
    return ScenarioDraft(" against ".join(titles), tuple(blocks), reports)


def _stem(model: _Model) -> str:
    return slug(model.line.name.partition(" (")[0])


def _report(fleet: FleetList, side: str) -> FleetReport:
    size = f"{names.counted(fleet.model_count, 'model')} in {names.counted(len(fleet.units), 'unit')}"
    points = "" if fleet.points is None else f", {fleet.points} points"
    return FleetReport(f"{fleet.name or 'A fleet'} ({side}): {size}{points}.", tuple(fleet.remarks), side=side)


def _deployed(
    units: Sequence[Sequence[_Model]],
    side: str,
    unit_names: Iterator[str],
    ids: Iterator[str],
    table: complex,
    far: bool,
) -> Iterator[Block]:
    for unit, places in zip(units, _places(units, table), strict=True):
        name = next(unit_names)
        for model, at in zip(unit, places, strict=True):
            at = table - at if far else at
            values: dict[str, object] = {"id": next(ids), "type": model.line.name, "side": side}
            values |= {"unit": name} if len(unit) > 1 else {}
            values |= {"attachment": True} if model.line.attachment else {}
            place = {"at": [round(at.real, 2), round(at.imag, 2)], "heading": 180 if far else 0}
            yield Block("ships", values | place | model.keys)


def _places(units: Sequence[Sequence[_Model]], table: complex) -> list[list[complex]]:
    """Stand each unit in line abreast, in as few centred rows as will hold them all. Lengths are in inches."""
    room = table.real - 2 * _FROM_EDGE
    rows: list[list[Sequence[_Model]]] = [[]]
    for unit in units:
        if rows[-1] and _row_width([*rows[-1], unit]) > room:
            rows.append([])
        rows[-1].append(unit)
    places, back = list[list[complex]](), _FROM_EDGE
    # The first units of the list are in front.
    for row in reversed(rows):
        depth, x, in_row = max(model.length for unit in row for model in unit), (table.real - _row_width(row)) / 2, []
        if _row_width(row) > room or back + depth > table.imag / 2:
            raise ScenarioError(
                "this fleet does not fit on its half of the table.", "Give a larger one, like --table 72 48."
            )
        for unit in row:
            in_row.append(
                [complex(x + _width(unit[: i + 1]) - m.beam / 2, back + depth / 2) for i, m in enumerate(unit)]
            )
            x += _width(unit) + _BETWEEN_UNITS
        places, back = [*in_row, *places], back + depth + _BETWEEN_UNITS
    return places


def _width(unit: Sequence[_Model]) -> float:
    return sum(model.beam + _IN_UNIT for model in unit) - _IN_UNIT


def _row_width(row: Sequence[Sequence[_Model]]) -> float:
    return sum(_width(unit) + _BETWEEN_UNITS for unit in row) - _BETWEEN_UNITS
