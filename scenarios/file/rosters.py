"""A fleet may name a roster file. As rosters change, a scenario with orders keeps its own copy of what it takes."""

from collections.abc import Mapping
from typing import Any

from searoom.rulesets.core.errors import ScenarioError, located
from searoom.rulesets.schema.spec import folded_keys, place_of
from searoom.scenarios.file.migrations import differences
from searoom.scenarios.scenario import Scenario
lazy from searoom.scenarios.file import editing, toml_writer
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


def missing_copies(written: Mapping[str, Any], scenario: Scenario) -> dict[int, dict[str, Any]]:
    """Give, by fleet, the keys that came from a roster as the data that was `written` was read."""
    fleets = folded_keys(written).get("fleets", ())
    found = {i: differences(fleets[i], scenario.data.entry("fleets", i)) for i in rosters(scenario.data)}
    return {i: keys for i, keys in found.items() if keys}


def with_copies(text: str, written: Mapping[str, Any], scenario: Scenario) -> str:
    """Write those keys into the scenario's text."""
    for i, keys in missing_copies(written, scenario).items():
        text = editing.changed(text, Entry("fleets", i), keys)
    return text


def refuse_missing_copies(written: Mapping[str, Any], scenario: Scenario) -> None:
    for i, keys in missing_copies(written, scenario).items():
        with located(place_of("fleets", i)):
            raise ScenarioError(
                f"a battle with orders needs its own copy of what it takes from {rosters(scenario.data)[i]}, "
                "so that it replays the same after that has changed.",
                f"For the roster as it is now, add to the fleet: {toml_writer.keys(keys).strip()}",
            )
