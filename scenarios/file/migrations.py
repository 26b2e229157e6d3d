"""Bringing a file that was saved in an older format up to the latest, so that it means what it meant then."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any, get_args

from searoom.rulesets.core.table import TableEdge
from searoom.rulesets.core.units import Unit
from searoom.rulesets.game import Game
from searoom.rulesets.schema.setup import FORMAT, read_format
from searoom.rulesets.schema.spec import folded_keys
lazy from searoom.scenarios.file import editing
lazy from searoom.scenarios.file.editing import Entry
lazy from searoom.scenarios.measuring.photo_record import read_photo


def migrated(game: Game[Any], data: Mapping[str, Any]) -> Mapping[str, Any]:
    """Give the data of a scenario or a components file in the latest format."""
    saved_format = read_format(data.get("format", FORMAT))
    if saved_format == FORMAT:
        return data
    latest = deepcopy(dict(data))
    for older in range(saved_format, FORMAT):
        game.migrate(latest, older)
    if saved_format == 1 and "photo" in latest and _is_placed_by_a_sheet(latest, game.info.unit):
        latest["unknown_edges"] = list(get_args(TableEdge))
    return latest | {"format": FORMAT}


def _is_placed_by_a_sheet(data: Mapping[str, Any], unit: Unit) -> bool:
    """Tell whether the four corners in a format 1 photo are not the mat's, the first of which is the table's origin."""
    photo = read_photo(data, unit)
    return bool(photo and not photo.size and abs(photo.marks[0].sighted.sightings[0].own) > 1)


def migrated_text(text: str, saved: Mapping[str, Any], latest: Mapping[str, Any]) -> str:
    """Make the changes that turned `saved` into `latest` in a scenario's text. The rest of it stays as it is."""
    if read_format(saved.get("format", FORMAT)) == FORMAT:
        return text
    for key, value in differences(saved, latest).items():
        old = saved.get(key, [])
        if not (_is_list_of_tables(old) and _is_list_of_tables(value)):
            text = editing.changed(text, None, {key: value})
            continue
        for i, (was, now) in enumerate(zip(old, value, strict=False)):
            if changes := differences(was, now):
                text = editing.changed(text, Entry(key, i), changes)
        for i in reversed(range(len(value), len(old))):
            text = editing.removed(text, Entry(key, i))
        for entry in value[len(old) :]:
            text = editing.added(text, key, entry)
    return text


def differences(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    """Give the keys whose values differ, with None for one that has gone."""
    old, new = folded_keys(old), folded_keys(new)
    return {key: new.get(key) for key in {**old, **new} if old.get(key) != new.get(key)}


def _is_list_of_tables(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, Mapping) for item in value)
