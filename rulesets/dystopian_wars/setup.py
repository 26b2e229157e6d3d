"""Building the table from a scenario's data."""

from collections import Counter
from functools import partial
from typing import Annotated

from pydantic import Field, PlainValidator

from searoom.geometry.outline import rectangle
from searoom.rulesets.core import names
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.parameters import Parameters
from searoom.rulesets.core.table import by_id
from searoom.rulesets.core.units import INCHES
from searoom.rulesets.dystopian_wars.model.dice import Criticals
from searoom.rulesets.dystopian_wars.model.pieces import MOST_DISORDER, ROUNDS, Critical, GameTable, Ship
from searoom.rulesets.dystopian_wars.model.profile_specs import ProfileSpec, profile_of
from searoom.rulesets.dystopian_wars.model.profiles import PARAMETERS, Layer
from searoom.rulesets.dystopian_wars.model.terrain import FeatureSpec, build_feature
from searoom.rulesets.path_moves.hulls import check_hull, pointed_hull
from searoom.rulesets.schema.fields import Count, Extent, Name, Shape, Size, Whole
from searoom.rulesets.schema.overrides import with_overrides
from searoom.rulesets.schema.setup import Pieces, Play, Setup, build_pieces

MOST_IN_UNIT = 30
EDITION_HELP = (
    'Write edition = "4.01" for the rule book with its errata, or "4.00" without, where a Ram needs 3 inches moved '
    "in all and contact in the Fore arc; "
    'or edition = "diary" for the development diary, where it needs 3 inches straight and the target in the Fore arc.'
)


def _edition(value: object) -> str:
    word = str(value).strip().lower()
    if word not in ("diary", "4", "4.0", "4.00", "4.01"):
        raise ScenarioError(f"there is no edition {word[:40]!r}.", EDITION_HELP)
    return word if word in ("diary", "4.01") else "4.00"


class ShipSpec(ProfileSpec):
    unit: Name | None = None
    attachment: bool = False
    size: Extent | None = None
    outline: Shape | None = None
    length: Size | None = None
    beam: Size | None = None
    damage: Count = 0
    disorder: Annotated[Whole, Field(ge=0, le=MOST_DISORDER)] = 0
    stoic_token: bool = False
    navigation_lock: bool = False
    hazard: bool = False
    criticals: Criticals = ()
    surfacing: bool = False
    aside: bool = False
    activated: bool = False


class GameSetup(Setup):
    edition: Annotated[str, PlainValidator(_edition)] | None = None
    deck: Annotated[tuple[Count, ...], Field(max_length=12)] = ()
    play: Play = "orders"
    by_hand: bool = False
    first: Name | None = None
    round: Annotated[Whole, Field(ge=1, le=ROUNDS)] = 1
    ships: Pieces[ShipSpec] = ()
    obstacles: Pieces[FeatureSpec] = ()


def build_table(setup: GameSetup) -> GameTable:
    if not setup.edition:
        raise ScenarioError("edition is missing, and the two editions rule on a Ram differently.", EDITION_HELP)
    if setup.deck and not any(setup.deck):
        raise ScenarioError("the deck has no cards.", "List how many cards have each value, from 1 up.")
    parameters = with_overrides(PARAMETERS, setup.figures, INCHES)
    pieces = build_pieces("ships", setup.ships, partial(_ship, edition=setup.edition, parameters=parameters))
    pieces += build_pieces("obstacles", setup.obstacles, partial(build_feature, parameters=parameters))
    for (unit, _), count in Counter((p.unit, p.side) for p in pieces if isinstance(p, Ship)).items():
        if count > MOST_IN_UNIT:
            raise ScenarioError(f"the unit {unit!r} has {count} models, and the limit is {MOST_IN_UNIT}.", "Split it.")
    return GameTable(
        unit=INCHES,
        size=setup.table or parameters["table_side"] * (1 + 1j),
        pieces=by_id(pieces),
        parameters=parameters,
        tolerance=setup.tolerance,
        edition=setup.edition,
        seed=setup.seed,
        whole_game=setup.play == "game",
        by_hand=setup.by_hand,
        round=setup.round,
        turn=names.exactly(setup.first, [ship.side for ship in setup.ships], "side") if setup.first else "",
        deck=setup.deck,
        assumed=() if setup.table else parameters.assumed("table_side"),
    )


def _ship(spec: ShipSpec, edition: str, parameters: Parameters) -> Ship:
    profile = profile_of(spec, edition)
    if spec.damage > profile.hull - profile.light_vessel:
        fix = (
            "A Light Vessel is Destroyed at its Hull." if profile.light_vessel else "Count Damage only up to its Hull."
        )
        raise ScenarioError(f"it cannot have {spec.damage} Damage with Hull {profile.hull}.", fix)
    if sum(map(bool, (spec.size, spec.outline, spec.length or spec.beam))) > 1:
        raise ScenarioError("a ship has one shape.", "Give size, or outline, or length and beam.")
    if spec.surfacing and profile.layer is Layer.SURFACE:
        raise ScenarioError("only an Underwater or Airborne model can be surfacing.", "Take out surfacing.")
    flagged = {Critical.NAVIGATION_LOCK: spec.navigation_lock, Critical.HAZARD: spec.hazard}
    criticals = (*spec.criticals, *(name for name, has in flagged.items() if has and name not in spec.criticals))
    used: list[str] = []
    if spec.size:
        outline = rectangle(spec.size.real, spec.size.imag)
    elif spec.outline:
        outline = check_hull(spec.outline)
    else:
        length = spec.length or parameters["hull_per_mass"] * (profile.mass + 1)
        outline = pointed_hull(spec.beam or parameters["hull_beam"] * length, length)
        used = [name for name, given in (("hull_per_mass", spec.length), ("hull_beam", spec.beam)) if not given]
    return Ship(
        id=spec.id,
        type=profile.name,
        side=spec.side,
        pose=spec.pose,
        outline=outline,
        profile=profile,
        unit=names.folded(spec.unit or spec.id),
        unit_name=spec.unit or spec.id,
        assumed=parameters.assumed(*used),
        criticals=criticals,
        stoic_token=spec.stoic_token and not spec.disorder,
        **spec.model_dump(include={"attachment", "damage", "disorder", "surfacing", "activated", "aside"}),
    )
