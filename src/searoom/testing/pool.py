"""The pieces from which random scenarios are made: a game's own, or those in a user's file."""

from collections.abc import Mapping, Sequence
from typing import Any

from searoom.geometry.pose import Pose
from searoom.rulesets import game_named
from searoom.rulesets.core.table import Piece, Table
from searoom.rulesets.schema.setup import FORMAT, GROUPS
from searoom.rulesets.schema.spec import folded_keys
from searoom.scenarios.file.loader import from_data, self_contained
from searoom.scenarios.measuring.tape import TAPE_KEYS
from searoom.scenarios.scenario import Scenario

Data = dict[str, Any]
#: The keys of a user's file that describe the table. The rest describe one game played on it.
TABLE_KEYS = ("format", "game", "table", "edition", "figures", "tolerance", "types")
#: The keys of a piece that say which it is and where.
OWN_KEYS = ("id", "side", "at", "heading", "activated", *TAPE_KEYS)


class PiecePool:
    def __init__(self, bare: Sequence[Scenario], entries: Mapping[str, Sequence[Data]], varied: bool) -> None:
        #: Empty tables to start from, one for each edition.
        self.bare = bare
        #: By group: entries for a file, without id, side or pose.
        self.entries = {group: kinds for group, kinds in entries.items() if kinds}
        #: Whether a piece may be given an outline or figures other than its entry's.
        self.varied = varied

    @staticmethod
    def of_game(name: str) -> PiecePool:
        game = game_named(name)
        head = {"format": FORMAT, "game": game.info.name, **game.info.starter, **game.info.traits.table_keys}
        heads = [head | {"edition": edition} for edition in game.info.traits.editions] or [head]
        listings = game.catalogue()
        entries = {group: [dict(item.entry) for item in listings if item.group == group] for group in GROUPS}
        return PiecePool([from_data(head, "generated") for head in heads], entries, varied=True)

    @staticmethod
    def of_scenario(scenario: Scenario) -> PiecePool:
        head = {key: value for key, value in self_contained(scenario).items() if key in TABLE_KEYS}
        entries: dict[str, list[Data]] = {group: [] for group in GROUPS}
        for group in GROUPS:
            for given in map(folded_keys, scenario.data.get(group, ())):
                piece = scenario.start.get(str(given["id"]), Piece)
                entry = {k: v for k, v in given.items() if k not in OWN_KEYS}
                if "at" not in given and "outline" in given and group == "obstacles":
                    entry["outline"] = scenario.start.unit.export(piece.outline.ring)
                if piece.in_play and entry not in entries[group]:
                    entries[group].append(entry)
        return PiecePool([from_data(head, scenario.source)], entries, varied=False)


def amended(scenario: Scenario, **changes: Any) -> Scenario:
    """Load a scenario again, with other values for some top-level keys. Raises ScenarioError."""
    return from_data({**scenario.data, **changes}, scenario.source, scenario.folder)


def pose_keys(pose: Pose, table: Table) -> Data:
    """Write a pose as a file does. `Unit.export` would round it, and so break an exact contact."""
    scale = table.unit.millimetres
    return {"at": [pose.at.real / scale, pose.at.imag / scale], "heading": pose.heading}
