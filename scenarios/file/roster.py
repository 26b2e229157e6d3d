"""The roster file, which carries a Rebellion in the Rim commander from battle to battle."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from searoom.rulesets.core import names
from searoom.rulesets.core.errors import ScenarioError, located
from searoom.rulesets.core.units import MM
from searoom.rulesets.schema.fields import Count, Name
from searoom.rulesets.schema.spec import Spec, folded_keys, place_of
from searoom.rulesets.star_wars.campaign.abilities import ABILITIES, Ability, ability, legal
from searoom.rulesets.star_wars.campaign.commander import Commander, experience
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship, Squadron
from searoom.scenarios.file.files import read_text, read_toml
from searoom.scenarios.file.loader import load
from searoom.scenarios.file.saving import save_text

_BLANK = """\
# A Rebellion in the Rim commander. `searoom commander` updates this file, and keeps your comments.
name = ""
abilities = []
xp = 0  # available to spend
xp_spent = 0
bought = []  # no ability may be bought twice
"""

_AbilityName = Annotated[Name, AfterValidator(lambda name: ability(name).name)]
_Abilities = Annotated[
    tuple[_AbilityName, ...],
    Field(max_length=len(ABILITIES)),
    BeforeValidator(lambda value: [value] if isinstance(value, str) else value),
]


class _RosterSpec(Spec):
    name: Name
    abilities: _Abilities
    xp: Count = 0
    xp_spent: Count = 0
    bought: _Abilities = ()
    costs: dict[_AbilityName, Count] = Field(default_factory=dict)


def load_roster(path: Path) -> Commander:
    """Raises ScenarioError, or IllegalOrder for abilities that one commander cannot have."""
    with located(str(path)):
        return _commander(read_text(path))


def create_roster(path: Path, commander: Commander, *, overwrite: bool = False) -> None:
    with located(str(path)):
        text = _edited(_BLANK, commander)
    save_text(path, text, overwrite=overwrite)


def update_roster(path: Path, commander: Commander) -> None:
    """Write what has changed, and leave the rest as the user typed it."""
    with located(str(path)):
        text = _edited(read_text(path), commander)
    save_text(path, text)


def with_rosters(data: Mapping[str, Any], folder: Path | None) -> Mapping[str, Any]:
    """A scenario's data, with each fleet's `roster` replaced by that commander's `abilities`."""
    if not isinstance(data.get("fleets"), list):
        return data
    fleets = []
    for i, fleet in enumerate(data["fleets"]):
        with located(place_of("fleets", i)):
            if isinstance(fleet, Mapping) and "roster" in (fleet := folded_keys(fleet)):
                file = fleet.pop("roster")
                if "abilities" in fleet:
                    raise ScenarioError("it has both a roster and abilities.", "Keep one.")
                if not (isinstance(file, str) and file.strip() and file.isprintable()):
                    raise ScenarioError("roster must be the name of a file.", 'Write it like roster = "sarah.toml".')
                fleet["abilities"] = [one.name for one in load_roster((folder or Path()) / file.strip()).abilities]
        fleets.append(fleet)
    return {**data, "fleets": fleets}


def experience_from(battle: Path, roster: Path, side: str | None) -> dict[str, int]:
    """What a finished game earns the side named, or else the side whose fleet names this roster."""
    scenario = load(battle)
    start, end = scenario.start, scenario.table
    with located(str(battle)):
        if not (isinstance(end, GameTable) and end.winner):
            raise ScenarioError(
                "this is not a finished game of Star Wars: Armada.",
                "Give the result instead: --won-by POINTS or --lost.",
            )
        own = [
            str(fleet["side"])
            for fleet in map(folded_keys, scenario.data.get("fleets", ()))
            if "roster" in fleet and (battle.parent / fleet["roster"].strip()).resolve() == roster.resolve()
        ]
        if not side and len(own) != 1:
            sides = names.listed(end.players, "or")
            raise ScenarioError("it does not say which side is this commander's.", f"Add --side {sides}.")
        ours = names.exactly(side or own[0], end.players, "side")
    theirs = end.opponent(ours)
    crafts = [piece for piece in start.pieces.values() if isinstance(piece, Ship | Squadron)]
    gap = sum(craft.card.points * (1 if craft.side == theirs else -1) for craft in crafts)
    return experience(won=end.winner == ours, margin=end.score[ours] - end.score[theirs], fleet_gap=gap)


def _commander(text: str) -> Commander:
    data = read_toml(text)
    if "game" in data:
        raise ScenarioError(
            "this is a scenario, not a roster.", "To start a roster: searoom commander new FILE ABILITY"
        )
    spec = _RosterSpec.read(data, MM)
    with located("abilities"):
        held = legal([ABILITIES[name] for name in spec.abilities])
    return Commander(
        name=spec.name,
        abilities=held,
        xp=spec.xp,
        xp_spent=spec.xp_spent,
        bought=tuple(ABILITIES[name] for name in spec.bought),
        costs={ABILITIES[name]: cost for name, cost in spec.costs.items()},
    )


def _edited(text: str, commander: Commander) -> str:
    import tomlkit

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
    edited = tomlkit.dumps(document)
    _commander(edited)  # never save a roster that could not be read back
    return edited


def _edit_list(written: list[str], wanted: tuple[Ability, ...]) -> None:
    """Item by item, since each may have a comment. A purchase never makes a list shorter."""
    for i, one in enumerate(wanted):
        if i == len(written):
            written.append(one.name)
        elif ability(str(written[i])) != one:
            written[i] = one.name
