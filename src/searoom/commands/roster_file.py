"""Reading and writing the roster file of the `commander` command."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import tomlkit

from searoom.rulesets.core import names
from searoom.rulesets.core.errors import ScenarioError, SearoomError, located
from searoom.rulesets.schema.spec import folded_keys
from searoom.rulesets.star_wars.campaign.abilities import Ability, ability
from searoom.rulesets.star_wars.campaign.commander import Commander
from searoom.rulesets.star_wars.campaign.roster import battle_experience, read_roster
from searoom.rulesets.star_wars.model.pieces import GameTable
from searoom.scenarios.file.files import named_path, read_text, read_toml
from searoom.scenarios.file.links import linked_name
from searoom.scenarios.file.loader import load
from searoom.scenarios.file.rosters import missing_copies, rosters
from searoom.scenarios.file.saving import save_text
from searoom.scenarios.scenario import Scenario
lazy from searoom.scenarios.document import Document

_BLANK = """\
# A Rebellion in the Rim commander. `searoom commander` updates this file, and keeps your comments.
name = ""
abilities = []
xp = 0  # available to spend
xp_spent = 0
bought = []  # no ability may be bought twice
"""


class Battle(NamedTuple):
    """A finished game, as a roster sees it."""

    #: The path of its file, from the roster's folder.
    name: str
    #: The same for a copy of the file under any name.
    fingerprint: str
    #: The XP, by reason.
    earned: dict[str, int]


def load_roster(path: Path) -> Commander:
    """Raises ScenarioError, or IllegalOrder for abilities that one commander cannot have."""
    with located(str(path)):
        return read_roster(read_toml(read_text(path)))


def create_roster(path: Path, commander: Commander, *, overwrite: bool = False) -> None:
    with located(str(path)):
        text = _edited(_BLANK, commander)
    save_text(path, text, overwrite=overwrite)


def update_roster(path: Path, commander: Commander) -> None:
    """Write what has changed, and leave the rest as the user typed it."""
    with located(str(path)):
        text = _edited(read_text(path), commander)
    save_text(path, text)


def read_battle(battle: Path, roster: Path, side: str | None) -> Battle:
    """Read a finished game, for the side named or else the side whose fleet names this roster."""
    scenario = load(battle)
    start, end = scenario.start, scenario.table
    with located(str(battle)):
        if not (isinstance(start, GameTable) and isinstance(end, GameTable) and end.winner):
            raise ScenarioError(
                "this is not a finished game of Star Wars: Armada.",
                "Give the result instead: --won-by POINTS or --lost.",
            )
        own = [str(folded_keys(scenario.data.entry("fleets", i))["side"]) for i in _fleets_of(roster, scenario)]
        if not side and len(own) != 1:
            sides = names.listed(end.players, "or")
            raise ScenarioError("it does not say which side is this commander's.", f"Add --side {sides}.")
        earned = battle_experience(start, end, names.exactly(side or own[0], end.players, "side"))
        play = repr([scenario.data.get(key) for key in ("seed", "ships", "squadrons", "orders")])
    name = linked_name(battle, roster.parent)
    return Battle(name, hashlib.sha256(play.encode()).hexdigest()[:12], earned)


def copy_abilities_into(battle: Path, roster: Path) -> bool:
    """Write the commander's abilities into a battle with orders that still reads them, and tell whether it did."""
    scenario = load(battle)
    missing = missing_copies(read_toml(read_text(battle)), scenario.data)
    if needed := bool(scenario.orders and missing.keys() & _fleets_of(roster, scenario)):
        Document.open(battle).save(battle)
    return needed


def copy_abilities_nearby(roster: Path) -> list[Path]:
    """Do that for each battle in the roster's folder, or one folder down, and list those that needed it."""
    copied = []
    for path in sorted([*roster.parent.glob("*.toml"), *roster.parent.glob("*/*.toml")]):
        # Any other file may be here, and one that cannot be read has no replay to keep.
        with suppress(SearoomError):
            if roster.name in read_text(path) and copy_abilities_into(path, roster):
                copied.append(path)
    return copied


def _fleets_of(roster: Path, scenario: Scenario) -> list[int]:
    named = rosters(scenario.data).items()
    return [i for i, name in named if named_path(name, scenario.folder).resolve() == roster.resolve()]


def _edited(text: str, commander: Commander) -> str:
    try:
        document = tomlkit.parse(text)
    except tomlkit.exceptions.TOMLKitError as error:
        raise ScenarioError(f"it cannot be updated, because it is not strict TOML: {error}.") from None
    keys = {names.folded(key): key for key in document}
    for name, value in (("name", commander.name), ("xp", commander.xp), ("xp_spent", commander.xp_spent)):
        if document.get(key := keys.get(name, name), 0) != value:
            document[key] = value
    for name, wanted in (("abilities", commander.abilities), ("bought", commander.bought)):
        if isinstance(written := document.get(key := keys.get(name, name)), list):
            _edit_list(written, wanted)
        elif wanted:
            document[key] = [one.name for one in wanted]
    for battle, fingerprint in commander.battles.items():
        document.setdefault(keys.get("battles", "battles"), tomlkit.table()).setdefault(battle, fingerprint)
    edited = tomlkit.dumps(document)
    read_roster(read_toml(edited))  # never save a roster that could not be read back
    return edited


def _edit_list(written: list[str], wanted: tuple[Ability, ...]) -> None:
    """Edit item by item, since each may have a comment. A purchase never makes a list shorter."""
    for i, one in enumerate(wanted):
        if i == len(written):
            written.append(one.name)
        elif ability(str(written[i])) != one:
            written[i] = one.name
