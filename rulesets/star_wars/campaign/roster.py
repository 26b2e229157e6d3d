"""The roster, which carries a Rebellion in the Rim commander from battle to battle."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from searoom.rulesets.core.errors import ScenarioError, located
from searoom.rulesets.core.units import MM
from searoom.rulesets.game import FileOpener
from searoom.rulesets.schema.fields import Count, Name, Text
from searoom.rulesets.schema.spec import Spec, folded_keys, place_of
from searoom.rulesets.star_wars.campaign.abilities import ABILITIES, ability, legal
from searoom.rulesets.star_wars.campaign.commander import Commander, experience
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship, Squadron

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
    battles: dict[str, Text] = Field(default_factory=dict)
    costs: dict[_AbilityName, Count] = Field(default_factory=dict)


def with_rosters(data: Mapping[str, Any], open_file: FileOpener) -> Mapping[str, Any]:
    """Copy a scenario's data. A fleet that names a `roster`, and has no `abilities` yet, gains that commander's."""
    if not isinstance(data.get("fleets"), list):
        return data
    fleets = []
    for i, fleet in enumerate(data["fleets"]):
        with located(place_of("fleets", i)):
            if isinstance(fleet, Mapping) and "roster" in (keys := folded_keys(fleet)):
                file = keys["roster"]
                if not (isinstance(file, str) and file.strip() and file.isprintable()):
                    raise ScenarioError("roster must be the name of a file.", 'Write it like roster = "sarah.toml".')
                if "abilities" not in keys:
                    with open_file(file.strip()) as roster:
                        fleet = {**fleet, "abilities": [one.name for one in read_roster(roster).abilities]}
        fleets.append(fleet)
    return {**data, "fleets": fleets}


def battle_experience(start: GameTable, end: GameTable, ours: str) -> dict[str, int]:
    """Give the XP that a finished game earns one side, by reason."""
    theirs = end.opponent(ours)
    crafts = [piece for piece in start.pieces.values() if isinstance(piece, Ship | Squadron)]
    gap = sum(craft.card.points * (1 if craft.side == theirs else -1) for craft in crafts)
    return experience(won=end.winner == ours, margin=end.score[ours] - end.score[theirs], fleet_gap=gap)


def read_roster(data: Mapping[str, Any]) -> Commander:
    """Check a roster's data. Raises ScenarioError, or IllegalOrder for abilities that cannot go together."""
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
        battles=frozendict(spec.battles),
        costs=frozendict({ABILITIES[name]: cost for name, cost in spec.costs.items()}),
    )
