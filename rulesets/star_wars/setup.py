"""Building the table from a scenario's data."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from searoom.geometry.outline import Outline, disc, polygon
from searoom.geometry.pose import Pose
from searoom.rulesets.core import names
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.parameters import Parameters
from searoom.rulesets.core.table import by_id
from searoom.rulesets.core.units import MM
from searoom.rulesets.schema.fields import Count, Name, Point, Whole, one_of
from searoom.rulesets.schema.overrides import with_overrides
from searoom.rulesets.schema.setup import Pieces, Play, Setup, build_pieces
from searoom.rulesets.schema.terrain import TerrainSpec
from searoom.rulesets.star_wars import cards as effects
from searoom.rulesets.star_wars.model.bases import with_dials
from searoom.rulesets.star_wars.model.card_names import card_name, upgrade_cost
from searoom.rulesets.star_wars.model.card_rules import cards_among
from searoom.rulesets.star_wars.model.card_specs import ShipCardSpec, SquadronCardSpec, ship_card, squadron_card
from searoom.rulesets.star_wars.model.cards import PARAMETERS, data
from searoom.rulesets.star_wars.model.objectives import MARKERS, STATION
from searoom.rulesets.star_wars.model.pieces import GameTable, Marker, Obstacle, Ship, Squadron
from searoom.rulesets.star_wars.model.state import ROUNDS, CommandName, DefenseToken, Few
from searoom.rulesets.star_wars.model.zones import token_of
from searoom.rulesets.star_wars.play import damage, obstacles
from searoom.rulesets.star_wars.play.game_start import FleetSpec, start_game
from searoom.rulesets.star_wars.play.squadrons import KEYWORDS
from searoom.rulesets.star_wars.shooting import targeting_token

USUAL_TABLE = 1828.8 + 914.4j


class ShipSpec(ShipCardSpec):
    at: Point | None = None  # type: ignore[assignment]
    aside: bool = False
    speed: Count | None = None
    damage: Count = 0
    activated: bool = False
    flagship: bool = False
    objective_ship: bool = False
    upgrades: Few[Name] = ()
    faceup: Few[Name] = ()
    dials: Few[CommandName] = ()
    tokens: Few[CommandName] = ()
    raid: Few[CommandName] = ()
    stored_dials: Few[CommandName] = ()
    targeting_token: Point | None = None
    shields_left: dict[Name, Count] = Field(default_factory=dict)
    #: Defense tokens.
    exhausted: Few[Name] = ()


class SquadronSpec(SquadronCardSpec):
    at: Point | None = None  # type: ignore[assignment]
    aside: bool = False
    damage: Count = 0
    activated: bool = False
    #: Defense tokens.
    exhausted: Few[Name] = ()


class ObstacleSpec(TerrainSpec):
    shape: Name | None = None
    aside: bool = False
    #: For a station that can be attacked.
    hull: Count = 0
    damage: Count = 0


_ShortEdge = Literal["left", "right"]


class GameSetup(Setup):
    edition: Annotated[Literal["1.5", "1.6"], BeforeValidator(str)] = "1.6"
    ships: Pieces[ShipSpec] = ()
    squadrons: Pieces[SquadronSpec] = ()
    obstacles: Pieces[ObstacleSpec] = ()
    play: Play = "orders"
    round: Annotated[Whole, Field(ge=1, le=ROUNDS)] = 1
    first: Name | None = None
    objective: Name | None = None
    corona: Annotated[_ShortEdge, one_of(_ShortEdge, "short edge")] | None = None
    tournament: bool = False
    fleets: Few[FleetSpec] = ()


def build_table(setup: GameSetup) -> GameTable:
    parameters = with_overrides(PARAMETERS, setup.figures, MM)
    notes: list[str] = []
    pieces = [
        *build_pieces("ships", setup.ships, lambda spec: _equip(_ship(spec, parameters, notes), spec)),
        *build_pieces("squadrons", setup.squadrons, lambda spec: _squadron(spec, parameters)),
        *build_pieces("obstacles", setup.obstacles, lambda spec: _obstacle(spec, parameters)),
    ]
    table = GameTable(
        unit=MM,
        size=setup.table or USUAL_TABLE,
        pieces=by_id(pieces),
        parameters=parameters,
        tolerance=setup.tolerance,
        edition=setup.edition,
        seed=setup.seed,
        notes=tuple(notes),
        whole_game=setup.play == "game",
        draws_cards=setup.play == "game" or "seed" in setup.model_fields_set,
        round=setup.round,
        cards=cards_among(pieces),
        corona=setup.corona,
        tournament=setup.tournament,
    )
    objective = setup.objective and card_name(setup.objective, "objectives")
    aiming = [(ship, ship.targeting_token) for ship in table.all(Ship) if ship.targeting_token is not None]
    table = table.with_pieces(*(targeting_token.aimed_at(table, ship, at) for ship, at in aiming))
    return start_game(table, setup.fleets, setup.first, objective)


def _pose(spec: ShipSpec | SquadronSpec) -> Pose:
    if spec.at is None and not spec.aside:
        raise ScenarioError("at is missing.", "Add a line: at = [x, y]. For a piece off the table, add aside = true.")
    return Pose(spec.at or 0j, spec.heading % 360)


def _check_damage(damage: int, hull: int) -> None:
    if damage >= hull:
        raise ScenarioError(f"with {damage} damage and hull {hull}, it is already destroyed.", "Take it off the table.")


def _ship(spec: ShipSpec, parameters: Parameters, notes: list[str]) -> Ship:
    card, assumed = ship_card(spec, parameters)
    notes += assumed
    if spec.speed is None and not spec.aside:
        raise ScenarioError("speed is missing.", "Add a line: speed = ...")
    speed = 1 if spec.speed is None else spec.speed
    if speed > len(card.speed_chart):
        raise ScenarioError(
            f"{names.with_article(card.name)} has no speed {spec.speed}.", f"Use 0 to {len(card.speed_chart)}."
        )
    _check_damage(spec.damage, card.hull)
    return Ship(
        id=spec.id,
        type=card.name,
        side=spec.side,
        pose=_pose(spec),
        aside=spec.aside,
        outline=with_dials(card, parameters),
        card=card,
        speed=speed,
        flagship=spec.flagship,
        objective_ship=spec.objective_ship,
        damage=spec.damage,
        activated=spec.activated,
        shields=frozendict({zone.name: card.shields.get(zone.row, 0) for zone in token_of(card).zones}),
    )


def _equip(ship: Ship, spec: ShipSpec) -> Ship:
    """Give a ship the cards, dials and tokens that the file lists."""
    upgrades = dict.fromkeys(card_name(typed, "upgrades") for typed in spec.upgrades)
    if upgrades:
        refitted = effects.ship_refits.refitted(ship.card, upgrades)
        cost = sum(map(upgrade_cost, upgrades)) if spec.points is None else 0
        ship = replace(ship, card=replace(refitted, points=refitted.points + cost))
    faceup = tuple(names.choose(name, damage.CARDS, "damage card") for name in spec.faceup)
    for card in faceup:
        if not damage.stays_faceup(card):
            raise ScenarioError(f"{card} is turned facedown as soon as it is dealt.", "Count it in damage only.")
    _check_damage(len(faceup), ship.card.hull)
    if max(len(spec.dials), len(spec.tokens)) > ship.card.command or len(set(spec.tokens)) < len(spec.tokens):
        most = ship.card.command
        raise ScenarioError(f"with command {most}, it has at most {most} of dials and of tokens, and no token twice.")
    if spec.targeting_token is not None and not ship.token.special:
        raise ScenarioError("it has no special arc, so it has no targeting token.", "Take out targeting_token.")
    shields = dict(ship.shields)
    for typed, count in spec.shields_left.items():
        zone = names.exactly(typed, shields, "hull zone")
        if count > ship.shields[zone]:
            raise ScenarioError(f"its {zone} zone has at most {ship.shields[zone]} shields.")
        shields[zone] = count
    return replace(
        ship,
        damage=max(ship.damage, len(faceup)),
        faceup=faceup,
        shields=frozendict(shields),
        defense=_defense(ship.card.defense_tokens, spec.exhausted),
        dials=spec.dials,
        tokens=spec.tokens,
        raid=tuple(dict.fromkeys(spec.raid)),
        stored_dials=spec.stored_dials,
        targeting_token=spec.targeting_token,
        upgrades=tuple(filter(effects.is_modelled, upgrades)),
        not_modelled=tuple(card for card in upgrades if not effects.is_modelled(card)),
    )


def _defense(printed: tuple[str, ...], named_exhausted: tuple[str, ...]) -> tuple[DefenseToken, ...]:
    ready, exhausted = list(printed), []
    for typed in named_exhausted:
        exhausted.append(ready.pop(ready.index(names.exactly(typed, ready, "defense token"))))
    return *map(DefenseToken, ready), *(DefenseToken(kind, exhausted=True) for kind in exhausted)


def _squadron(spec: SquadronSpec, parameters: Parameters) -> Squadron:
    card = squadron_card(spec)
    _check_damage(spec.damage, card.hull)
    ability = [card.name] if card.ability and not effects.is_modelled(card.name) else []
    return Squadron(
        id=spec.id,
        type=card.name,
        side=spec.side,
        pose=_pose(spec),
        aside=spec.aside,
        outline=disc(parameters["squadron_diameter"]),
        card=card,
        damage=spec.damage,
        activated=spec.activated,
        defense=_defense(card.defense_tokens, spec.exhausted),
        not_modelled=(*ability, *(keyword for keyword in card.keywords if keyword not in KEYWORDS)),
    )


def _obstacle(spec: ObstacleSpec, parameters: Parameters) -> Obstacle | Marker:
    if spec.aside and spec.at is None and not isinstance(spec.outline, Outline):
        spec = spec.model_copy(update={"at": 0j})
    if marker := names.matches(spec.like or spec.type, MARKERS):
        outline, pose = spec.standing(None if spec.is_drawn else disc(parameters["token_diameter"]))
        return Marker(id=spec.id, type=marker[0], pose=pose, outline=outline, aside=spec.aside)
    shapes = data("obstacles")
    named = spec.shape or (spec.outline if isinstance(spec.outline, str) else None)
    kind = spec.like or spec.type
    if len(tokens := [name for name in shapes if names.words(name) == names.words(kind)]) == 1:
        kind, named = tokens[0].split("-")[0], named or (None if spec.is_drawn else tokens[0])
    kind = names.choose(names.folded(kind).removesuffix("_field"), obstacles.RULES, "obstacle type")
    token: Outline | None = None
    if named:
        token = polygon(complex(*point) for point in shapes[names.choose(named, shapes, "shape")])
    elif not spec.is_drawn:
        fitting = [f'"{name}"' for name in shapes if name.startswith(kind[:4])]
        shape = f"shape = {names.listed(fitting, 'or')}, or " if fitting else ""
        raise ScenarioError("this obstacle has no shape.", f"Add {shape}an outline or a diameter.")
    outline, pose = spec.standing(token)
    if kind != STATION and (spec.hull or spec.damage):
        raise ScenarioError("only a station has a hull.", "Take out hull and damage.")
    return Obstacle(
        id=spec.id, type=kind, pose=pose, outline=outline, aside=spec.aside, hull=spec.hull, damage=spec.damage
    )
