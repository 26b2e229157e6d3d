"""The 36 standard objective cards, as data: how each sets up the table, and what it changes on it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

ASTEROID, DEBRIS, STATION, DUST = "asteroid", "debris", "station", "dust field"
RIFT, PURRGIL, EXOGORTH = "gravity rift", "purrgil", "exogorth"
MARKERS = ("proximity mine", "objective token", "grav well token", "grav shift token")
MINE, OBJECTIVE_TOKEN, GRAV_WELL, GRAV_SHIFT = MARKERS
ANY_OBSTACLE = (ASTEROID, DEBRIS, STATION, DUST, RIFT, PURRGIL, EXOGORTH)

#: The players who take turns, as their places in the order of initiative.
SECOND = (1,)
FIRST_THEN_SECOND, SECOND_THEN_FIRST = (0, 1), (1, 0)

Where = Literal["setup area", "play area", "centre", "between zones", "ambush zone", "first's edge", "short edges"]


class PlacementStep(NamedTuple):
    """One step of set-up, in which obstacles or tokens are placed."""

    #: The type of each piece.
    types: tuple[str, ...]
    by: tuple[int, ...] = SECOND_THEN_FIRST
    where: Where = "setup area"
    #: The distances beyond which each must be: from the players' edges, and from other obstacles or other tokens.
    from_edges: str = "3"
    apart: str = "1"
    #: A distance at which each must be, or "touching"; and the types of piece that it is measured from.
    near: tuple[str, tuple[str, ...]] | None = None


class Shift(NamedTuple):
    """A rule that lets the players move obstacles or tokens once a round, between rounds."""

    types: tuple[str, ...]
    #: The distance from its old place within which it must end.
    band: str
    #: The type of piece that it must move straight toward.
    toward: str = ""


_ASTEROIDS, _DEBRIS, _DUST = (ASTEROID,) * 3, (DEBRIS,) * 2, (DUST,) * 2
_FIVE = _ASTEROIDS + _DEBRIS
_SIX = (*_FIVE, STATION)
_STANDARD = PlacementStep(_SIX)
_CENTRAL_STATION = PlacementStep((STATION,), SECOND, "centre", "", "")
_LAST_STATION = PlacementStep((STATION,), SECOND, from_edges="5")
_EXOGORTHS = PlacementStep((EXOGORTH,) * 2, SECOND, "play area", "", "", ("touching", ANY_OBSTACLE[:-1]))


def _tokens(
    count: int,
    by: tuple[int, ...] = SECOND,
    where: Where = "setup area",
    from_edges: str = "",
    apart: str = "",
    near: tuple[str, tuple[str, ...]] | None = None,
) -> PlacementStep:
    return PlacementStep((OBJECTIVE_TOKEN,) * count, by, where, from_edges, apart, near)


@dataclass(frozen=True, eq=False)
class Objective:
    """An objective card, which gives one game its own set-up and its own ways to score."""

    name: str
    #: What one victory token is worth.
    token_points: int = 0
    #: What is placed before the fleets deploy, after they deploy, and during the game.
    before: tuple[PlacementStep, ...] = (_STANDARD,)
    after: tuple[PlacementStep, ...] = ()
    later: tuple[PlacementStep, ...] = ()
    shift: Shift | None = None
    #: The players sit at the short edges.
    short_edges: bool = False
    #: The first player deploys everything before the second deploys anything.
    first_deploys_all: bool = False
    #: Each player has an objective ship.
    objective_ships: bool = False
    #: An objective token starts on each obstacle, for whoever ends a move on it.
    tokens_on_obstacles: bool = False
    #: A ship at distance 1 of an objective token may pick it up.
    tokens_picked_up: bool = False
    #: The types of obstacle that have no effect on the second player's ships.
    harmless_to_second: tuple[str, ...] = ()
    #: The part of the card that Searoom does not apply.
    left_to_players: str = ""


NO_OBJECTIVE = Objective("")
ADVANCED_GUNNERY = Objective("Advanced Gunnery", objective_ships=True)
BLOCKADE_RUN = Objective("Blockade Run", 20, (PlacementStep(_SIX, SECOND, "between zones", ""),), short_edges=True)
CONTESTED_OUTPOST = Objective("Contested Outpost", 20, (PlacementStep(_FIVE), _LAST_STATION))
FIGHTER_AMBUSH = Objective("Fighter Ambush", 15, left_to_players="the victory tokens for squadrons' attacks")
FIRE_LANES = Objective(
    "Fire Lanes", 15, (_STANDARD, _tokens(3, from_edges="4")), shift=Shift((OBJECTIVE_TOKEN,), "1-2")
)
FLEET_AMBUSH = Objective("Fleet Ambush")
HYPERSPACE_ASSAULT = Objective(
    "Hyperspace Assault", 0, (_STANDARD, _tokens(3, SECOND, "play area", "3")), shift=Shift((OBJECTIVE_TOKEN,), "1")
)
INFESTED_FIELDS = Objective(
    "Infested Fields",
    15,
    (PlacementStep(_FIVE), _EXOGORTHS),
    later=(_EXOGORTHS,),
    shift=Shift((ASTEROID, DEBRIS), "1-2"),
    tokens_on_obstacles=True,
    left_to_players="removing the exogorths",
)
INTEL_SWEEP = Objective(
    "Intel Sweep",
    0,
    (_STANDARD, _tokens(5, SECOND_THEN_FIRST, from_edges="5", apart="3")),
    objective_ships=True,
    tokens_picked_up=True,
)
JAMMING_BARRIER = Objective(
    "Jamming Barrier", 0, (PlacementStep(_ASTEROIDS + _DUST),), (_tokens(2, near=("1-5", (OBJECTIVE_TOKEN,))),)
)
MINEFIELDS = Objective(
    "Minefields",
    0,
    (PlacementStep(_SIX, SECOND, from_edges="", apart="5"), _tokens(6, apart="1", near=("1", ANY_OBSTACLE))),
)
MOST_WANTED = Objective("Most Wanted", objective_ships=True)
NAVIGATIONAL_HAZARDS = Objective(
    "Navigational Hazards", 15, (PlacementStep(_FIVE), _LAST_STATION), shift=Shift((ASTEROID, DEBRIS), "1-2")
)
OPENING_SALVO = Objective("Opening Salvo")
RIFT_AMBUSH = Objective(
    "Rift Ambush",
    before=(PlacementStep((RIFT,), SECOND, from_edges="5"), PlacementStep(_FIVE + _DUST, SECOND)),
    left_to_players="the maneuver after deployment, and seeing that no ship skips its maneuver by the rift",
)
RIFT_ASSAULT = Objective(
    "Rift Assault", 10, (PlacementStep((*_FIVE, RIFT)),), left_to_players="the objective tokens on ships"
)
SALVAGE_RUN = Objective(
    "Salvage Run",
    20,
    (
        _CENTRAL_STATION,
        PlacementStep(_FIVE + _DUST, near=("1-5", (STATION,))),
        _tokens(4, apart="1", near=("1", (STATION,))),
    ),
    tokens_picked_up=True,
    left_to_players="the second player's navigate tokens",
)
SENSOR_NET = Objective(
    "Sensor Net",
    15,
    (_STANDARD, _tokens(4, FIRST_THEN_SECOND, from_edges="5", apart="3")),
    left_to_players="the victory token for a reveal near an objective token",
)
SOLAR_CORONA = Objective("Solar Corona", first_deploys_all=True)
STATION_ASSAULT = Objective("Station Assault", 40, (PlacementStep(_FIVE), PlacementStep((STATION,) * 2, SECOND)))
SURPRISE_ATTACK = Objective(
    "Surprise Attack",
    before=(PlacementStep((STATION,), SECOND, "first's edge", ""), PlacementStep(_FIVE)),
    left_to_players="the raid tokens",
)
TARGETING_BEACONS = Objective("Targeting Beacons", 0, (_STANDARD, _tokens(4, SECOND_THEN_FIRST)))
VOLATILE_DEPOSITS = Objective(
    "Volatile Deposits", 15, (PlacementStep(_FIVE + _DUST),), left_to_players="its critical effect"
)
_OTHERS = (
    Objective(
        "Abandoned Mining Facility",
        10,
        (_CENTRAL_STATION, PlacementStep(_DEBRIS + _DUST + (PURRGIL,) * 2, near=("2-5", (STATION,)))),
        left_to_players="the repair tokens, and mining with engineering points",
    ),
    Objective(
        "Asteroid Tactics",
        before=(PlacementStep(_FIVE, SECOND),),
        later=(_EXOGORTHS,),
        harmless_to_second=(ASTEROID,),
        left_to_players="the defense tokens recovered on asteroids, and removing the exogorths",
    ),
    Objective(
        "Capture the VIP",
        50,
        (_STANDARD, _tokens(1, where="ambush zone", near=("1", ANY_OBSTACLE))),
        tokens_picked_up=True,
        left_to_players="dropping the token when its ship is destroyed, and the victory token for holding it",
    ),
    Objective(
        "Close-Range Intel Scan", 10, (PlacementStep(_SIX + _DUST),), left_to_players="spending accuracies for tokens"
    ),
    Objective(
        "Dangerous Territory",
        15,
        (PlacementStep(_SIX, from_edges="5"),),
        tokens_on_obstacles=True,
        harmless_to_second=(ASTEROID, DEBRIS),
    ),
    Objective(
        "Doomed Station",
        20,
        (PlacementStep((RIFT,), SECOND, "centre", "", ""), PlacementStep(_FIVE, FIRST_THEN_SECOND), _LAST_STATION),
        shift=Shift((ASTEROID, DEBRIS, STATION), "1-2", toward=RIFT),
        left_to_players="the victory token for the station, once the obstacles have moved",
    ),
    Objective("Fleet in Being", 15, left_to_players="the objective tokens on ships, and their victory tokens"),
    Objective(
        "Hyperspace Migration",
        20,
        (PlacementStep(_FIVE), _tokens(2, where="short edges", apart="5")),
        later=(PlacementStep((PURRGIL,) * 2, SECOND, "play area", "", "", ("1", (OBJECTIVE_TOKEN,))),),
        left_to_players="the purrgil's direction, and the objective tokens on ships with their victory tokens",
    ),
    Objective(
        "Ion Storm",
        15,
        (PlacementStep(_FIVE, SECOND, from_edges="5"),),
        left_to_players="the objective tokens on ships, and its critical effect",
    ),
    Objective(
        "Marked for Destruction",
        15,
        (PlacementStep(_DEBRIS + _DUST), PlacementStep((PURRGIL,) * 2, SECOND, from_edges="5")),
        left_to_players="the objective tokens on ships, and what the purrgil do to those ships",
    ),
    Objective(
        "Planetary Ion Cannon",
        before=(_STANDARD, _tokens(3, SECOND, "play area", "5")),
        left_to_players="the cannon's attacks",
    ),
    Objective("Precision Strike", 15, left_to_players="all of its rules"),
    Objective("Superior Positions", 15, first_deploys_all=True, left_to_players="the victory tokens for rear hits"),
)
_NAMED = (
    *(ADVANCED_GUNNERY, BLOCKADE_RUN, CONTESTED_OUTPOST, FIGHTER_AMBUSH, FIRE_LANES, FLEET_AMBUSH, HYPERSPACE_ASSAULT),
    *(INTEL_SWEEP, JAMMING_BARRIER, MINEFIELDS, MOST_WANTED, NAVIGATIONAL_HAZARDS, OPENING_SALVO, RIFT_AMBUSH),
    *(RIFT_ASSAULT, SALVAGE_RUN, SENSOR_NET, SOLAR_CORONA, STATION_ASSAULT, SURPRISE_ATTACK, TARGETING_BEACONS),
    *(INFESTED_FIELDS, VOLATILE_DEPOSITS),
)
OBJECTIVES = frozendict({card.name: card for card in sorted(_NAMED + _OTHERS, key=lambda card: card.name)})
