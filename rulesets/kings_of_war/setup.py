"""Building the table from a scenario's data."""

import math
from typing import Annotated

from pydantic import Field

from searoom.geometry.outline import rectangle
from searoom.rulesets.core import names
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.parameters import Parameters
from searoom.rulesets.core.table import by_id
from searoom.rulesets.core.units import INCHES
from searoom.rulesets.kings_of_war.model.cards import PARAMETERS, PositionName, ShipCardSpec, card_of, known_type
from searoom.rulesets.kings_of_war.model.criticals import CriticalRow, CriticalTable, Rolled
from searoom.rulesets.kings_of_war.model.pieces import SPEEDS, Crew, GameTable, Ship, SpeedName, Terrain, WindName
from searoom.rulesets.path_moves.terrain import terrain_shape, type_objection
from searoom.rulesets.schema.fields import Count, Name, one_of
from searoom.rulesets.schema.overrides import with_overrides
from searoom.rulesets.schema.setup import Pieces, Play, Setup, build_pieces
from searoom.rulesets.schema.terrain import TerrainSpec

#: Terrain that a ship sails through unless the file says otherwise.
WEATHER = ("fog", "mist", "storm")
TERRAIN = ("island", "islands", "rock", "rocks", "shoal", "reef", "sandbank", "coast", "wreck", "fort", *WEATHER)


class ShipSpec(ShipCardSpec):
    speed: SpeedName = "battle"
    crew: Annotated[Crew, one_of(Crew, "crew")] = "regular"
    damage: Count = 0
    fires: Count = 0
    crippled: bool = False
    grounded: bool = False
    activated: bool = False
    fired: Annotated[tuple[PositionName, ...], Field(max_length=4)] = ()


class ObstacleSpec(TerrainSpec):
    type: Name = "island"
    blocks: bool | None = None
    hides: bool = True


class GameSetup(Setup):
    ships: Pieces[ShipSpec] = ()
    obstacles: Pieces[ObstacleSpec] = ()
    play: Play = "orders"
    wind: WindName | None = None
    turns: Annotated[Count, Field(ge=1)] | None = None
    critical_dice: Rolled | None = None
    criticals: Annotated[tuple[CriticalRow, ...], Field(max_length=100)] = ()


def build_table(setup: GameSetup) -> GameTable:
    parameters = with_overrides(PARAMETERS, setup.figures, INCHES)
    if parameters.rule("placeholder_cards") == "used":
        parameters = parameters.as_assumed("placeholder_cards")
    notes: list[str] = []
    pieces = build_pieces("ships", setup.ships, lambda spec: _ship(spec, parameters, notes))
    pieces += build_pieces("obstacles", setup.obstacles, _terrain)
    whole_game = setup.play == "game"
    if whole_game and not setup.wind:
        notes.append('The file gives no wind, so it blows from the north. Set it like wind = "south-west".')
    return GameTable(
        unit=INCHES,
        size=setup.table or complex(parameters["table_width"], parameters["table_depth"]),
        size_figures=() if setup.table else ("table_width", "table_depth"),
        pieces=by_id(pieces),
        parameters=parameters,
        tolerance=setup.tolerance,
        seed=setup.seed,
        notes=tuple(dict.fromkeys(notes)),
        criticals=CriticalTable(setup.critical_dice, setup.criticals),
        whole_game=whole_game,
        last_turn=setup.turns,
        wind=setup.wind or ("north" if whole_game else None),
    )


def _ship(spec: ShipSpec, parameters: Parameters, notes: list[str]) -> Ship:
    known = known_type(spec)
    card = card_of(spec.type if spec.like or not known else known, known, spec, parameters)
    if not known and card.placeholders:
        notes.append(
            f"{card.name} is a type of your own, with placeholders for {names.listed(sorted(card.placeholders))}."
        )
    if spec.damage >= card.figures.get("structure", math.inf) and parameters.rule("sinking") == "at-zero":
        raise ScenarioError(
            f"with {spec.damage} damage and {card.structure} Structure Points, it has already sunk.",
            "Take it off the table, or give its card's structure.",
        )
    return Ship(
        id=spec.id,
        type=card.name,
        side=spec.side,
        pose=spec.pose,
        outline=rectangle(card.base.real, card.base.imag),
        card=card,
        speed=SPEEDS.index(spec.speed),
        fired=frozenset(spec.fired),
        **{key: getattr(spec, key) for key in ("crew", "damage", "fires", "crippled", "grounded", "activated")},
    )


def _terrain(spec: ObstacleSpec) -> Terrain:
    outline, pose = terrain_shape(spec)
    weather = not set(names.words(spec.like or spec.type)).isdisjoint(WEATHER)
    blocks = not weather if spec.blocks is None else spec.blocks
    return Terrain(
        id=spec.id,
        type=spec.type.casefold(),
        pose=pose,
        outline=outline,
        blocks=blocks,
        hides=spec.hides,
        objection=type_objection(spec, TERRAIN, "blocks"),
    )
