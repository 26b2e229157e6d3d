"""Laying the table from a scenario's data."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Field

from geometry.outline import rectangle
from rulesets.core import names
from rulesets.core.errors import ScenarioError
from rulesets.core.figures import Figures
from rulesets.core.schema import Count, Name, Pieces, Setup, one_of
from rulesets.core.table import built, by_id
from rulesets.core.terrain import TerrainSpec
from rulesets.core.units import INCHES
from rulesets.kings_of_war.cards import FIGURES, PositionName, ShipCardSpec, card_of, known_type
from rulesets.kings_of_war.criticals import CriticalTable, Rolled, Row
from rulesets.kings_of_war.pieces import SPEEDS, Crew, Sea, Ship, SpeedName, Terrain, WindName
from rulesets.sailing.terrain import drawn

#: Terrain that a ship sails through unless the file says otherwise.
WEATHER = ("fog", "mist", "storm")
_Play = Literal["orders", "game"]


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


class SeaSetup(Setup):
    ships: Pieces[ShipSpec] = ()
    obstacles: Pieces[ObstacleSpec] = ()
    play: Annotated[_Play, one_of(_Play, "kind of play")] = "orders"
    wind: WindName | None = None
    turns: Annotated[Count, Field(ge=1)] | None = None
    critical_dice: Rolled | None = None
    criticals: Annotated[tuple[Row, ...], Field(max_length=100)] = ()


def lay(setup: SeaSetup) -> Sea:
    figures = FIGURES.overridden(setup.figures, INCHES)
    notes: list[str] = []
    pieces = built("ships", setup.ships, lambda spec: _ship(spec, figures, notes))
    pieces += built("obstacles", setup.obstacles, _terrain)
    whole_game = setup.play == "game"
    if whole_game and not setup.wind:
        notes.append('The file gives no wind, so it blows from the north. Set it like wind = "south-west".')
    return Sea(
        unit=INCHES,
        size=setup.table or complex(figures["table_width"], figures["table_depth"]),
        size_figures=() if setup.table else ("table_width", "table_depth"),
        pieces=by_id(pieces),
        figures=figures,
        tolerance=setup.tolerance,
        seed=setup.seed,
        notes=tuple(dict.fromkeys(notes)),
        criticals=CriticalTable(setup.critical_dice, setup.criticals),
        whole_game=whole_game,
        last_turn=setup.turns,
        wind=setup.wind or ("north" if whole_game else None),
    )


def _ship(spec: ShipSpec, figures: Figures, notes: list[str]) -> Ship:
    known = known_type(spec)
    card = card_of(spec.type if spec.like or not known else known, known, spec, figures)
    if not known and card.placeholders:
        notes.append(
            f"{card.name} is a type of your own, with placeholders for {names.listed(sorted(card.placeholders))}."
        )
    if spec.damage >= card.structure and figures.rule("sinking") == "at-zero":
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
    outline, pose = drawn(spec)
    weather = not set(names.words(spec.like or spec.type)).isdisjoint(WEATHER)
    blocks = not weather if spec.blocks is None else spec.blocks
    return Terrain(id=spec.id, type=spec.type.casefold(), pose=pose, outline=outline, blocks=blocks, hides=spec.hides)
