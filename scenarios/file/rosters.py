"""A fleet may name a roster file. As rosters change, a scenario with orders keeps its own copy of what it takes."""

from collections.abc import Iterator, Mapping
from typing import Any

from searoom.rulesets.core.names import listed
from searoom.rulesets.schema.spec import folded_keys
from searoom.scenarios.file.migrations import differences
lazy from searoom.scenarios.file import editing
lazy from searoom.scenarios.file.editing import Entry


def rosters(data: Mapping[str, Any]) -> dict[int, str]:
    """Give the rosters' file names in a scenario's checked data, by each fleet's place in its list."""
    fleets = map(folded_keys, data.get("fleets", ()))
    return {i: fleet["roster"].strip() for i, fleet in enumerate(fleets) if "roster" in fleet}


def without_rosters(data: Mapping[str, Any]) -> dict[str, Any]:
    """Take the rosters' names out of a scenario's data, which has all that it needs from them."""
    fleets = map(folded_keys, data.get("fleets", ()))
    unlinked = [{key: value for key, value in fleet.items() if key != "roster"} for fleet in fleets]
    return {**data, "fleets": unlinked} if unlinked else dict(data)


def missing_copies(written: Mapping[str, Any], read: Mapping[str, Any]) -> dict[int, dict[str, Any]]:
    """Give, by fleet, the keys that came from a roster as the data that was `written` was `read`."""
    fleets = folded_keys(written).get("fleets", ())
    found = {i: differences(fleets[i], read["fleets"][i]) for i in rosters(read)}
    return {i: keys for i, keys in found.items() if keys}


def with_copies(text: str, written: Mapping[str, Any], read: Mapping[str, Any]) -> str:
    """Write those keys into the scenario's text."""
    for i, keys in missing_copies(written, read).items():
        text = editing.changed(text, Entry("fleets", i), keys)
    return text


def roster_notes(written: Mapping[str, Any], read: Mapping[str, Any]) -> Iterator[str]:
    """Say what a scenario has taken from each roster."""
    for i, keys in missing_copies(written, read).items():
        for key, values in keys.items():
            yield f"The {key} are those that {rosters(read)[i]} has now: {listed(values) or 'none'}."
