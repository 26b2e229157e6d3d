"""What follows a unit's last move: coherency, Disorder for those near it, and then its Consolidation Step."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from searoom.geometry.collision.separation import separation
from searoom.geometry.plane import TOUCH
from searoom.rulesets.core import names
from searoom.rulesets.core.events import Event, Evidence, Explanation, Witness
from searoom.rulesets.core.facts import Encounter
from searoom.rulesets.core.table import Piece
from searoom.rulesets.core.units import INCH
from searoom.rulesets.dystopian_wars.model.facts import (
    BrokeCoherency,
    Consolidated,
    Inspires,
    RallyCheck,
    Shocks,
    Terrifies,
)
from searoom.rulesets.dystopian_wars.model.formations import began_out_of_coherency, traversed_island, within
from searoom.rulesets.dystopian_wars.model.pieces import (
    Critical,
    GameTable,
    Ship,
    UnitActivation,
    assumed_shapes,
    is_enemy,
)
from searoom.rulesets.dystopian_wars.model.profiles import Layer
from searoom.rulesets.dystopian_wars.model.table_changes import TableChanges
from searoom.rulesets.dystopian_wars.movement.ram_odds import is_daredevil
from searoom.rulesets.dystopian_wars.play.positions import UnitPositions

TERRIFYING_REACH = 5 * INCH
COHERENCY_RULE = (
    "Coherency (Rule Book 4.00, pages 24 and 68): a model outside its unit's largest Formation gains 1 Disorder, "
    "or is Abandoned if it also began outside it."
)
TERRIFYING_RULE = "Terrifying (Rules Glossary 4.05): once its unit has moved, models within 5 inches gain 1 Disorder."
STORM_RULE = "Storm Generator (Rules Glossary 4.05): once its unit has moved, enemies in Proximity gain 1 Disorder."
INSPIRATIONAL_RULE = "Inspirational (Rules Glossary 4.05): friends in its range lose 1 Disorder, once a round."
RALLY_RULE = (
    "Rally (Rule Book 4.00, pages 70 and 88): not in Proximity of a Terrain Feature or of another unit, "
    "out of coherency, with a Crippled model in the unit, or with a Hazard."
)
CONSOLIDATION_RULE = (
    "Consolidation (Rule Book 4.00, pages 70 and 88): after any Rally, each Breach does 1 Damage "
    "and each Hazard gives 1 Disorder."
)

#: Gives the margin of a gap that is this far from its limit, allowing for the move just made. The piece is the one
#: that the gap is to. It gives None where no margin can be sure.
type GapMargin = Callable[[float, Piece | None], float | None]


def standing_margin(room: float, _other: Piece | None) -> float:
    """Give a gap's margin where nothing has just moved."""
    return room


def action_limit(models: list[Ship]) -> int:
    """Give a unit's Action Limit, which is that of its Parent Unit."""
    return max(model.profile.actions for model in [each for each in models if not each.attachment] or models)


def end_movement(changes: TableChanges, activation: UnitActivation, margin: GapMargin) -> list[Event]:
    """Resolve the end of a unit's Movement Step."""
    table, events = changes.table, list[Event]()
    positions = UnitPositions(table, table.active_models, activation)
    if not positions.coherent.all():
        # Only now does it matter who began out of coherency, so this ruling too must ask, and be in doubt if that is.
        activation = replace(activation, at_risk=began_out_of_coherency(table, activation.began))
        positions = UnitPositions(table, table.active_models, activation)
    for model, coherent in zip(positions.models, positions.coherent[0], strict=True):
        if not coherent and changes.current(model).in_play:
            fact = BrokeCoherency(model.id, abandoned=model.id in activation.at_risk)
            if not changes.leaves_to_players("the penalty"):
                (changes.abandon if fact.abandoned else changes.add_disorder)(model)
            explain = partial(_explain_coherency, positions, model, fact, margin)
            events.append(changes.add_effects_to(Event(fact, COHERENCY_RULE, explain)))
    shaken = set[tuple[str, str]]()
    for near, reach, rule in list(_unsettled(changes.table)):
        if (rule, near.other) not in shaken:
            shaken.add((rule, near.other))
            changes.add_disorder(table.get(near.other, Ship))
            events.append(
                changes.add_effects_to(Event(near, rule, partial(_explain_reach, table, near, reach, margin)))
            )
    return events


def _unsettled(table: GameTable) -> Iterator[tuple[Encounter, float, str]]:
    """Yield a fact, with its reach and its rule, for each model that the active unit gives Disorder by being near."""
    proximity = table.parameters["proximity"]
    for model in table.active_models:
        if spared := names.folded(model.profile.terrifying):
            for other in within(TERRIFYING_REACH, model, table.all(Ship)):
                if spared not in map(names.folded, other.profile.traits):
                    yield Terrifies(model.id, other.id), TERRIFYING_REACH, TERRIFYING_RULE
        if model.working.storm_generator and model.layer is Layer.SURFACE:
            for other in within(proximity, model, table.all(Ship)):
                if other.layer is Layer.SURFACE and is_enemy(model, other):
                    yield Shocks(model.id, other.id), proximity, STORM_RULE


def consolidate(changes: TableChanges, activation: UnitActivation, margin: GapMargin) -> list[Event]:
    """Resolve a unit's Consolidation Step. Its last event, `Consolidated`, is left out if it has nothing to say."""
    models = changes.table.active_models
    shaken = [m for m in models if m.disorder or m.stoic_token or m.actions_lost or activation.rally]
    positions = UnitPositions(changes.table, models, activation)
    ended = Event(Consolidated(activation.model, models[0].unit_name), CONSOLIDATION_RULE)
    _inspire(changes, models)
    events: list[Event] = (
        [changes.add_effects_to(Event(Inspires(activation.model), INSPIRATIONAL_RULE))] if changes.has_said else []
    )
    levels = activation.rally or 1 + _actions_that_must_go_unused(changes.table, models)
    events += [_rally(changes, positions, model, levels, margin) for model in shaken]
    for model in models:
        breaches, hazards = model.suffers(Critical.BREACH), model.suffers(Critical.HAZARD)
        if (breaches or hazards) and changes.leaves_to_players(f"the Critical Damage of {model.id}"):
            continue
        if breaches and not traversed_island(changes.table, model):
            changes.add_damage(model, breaches, f" from {names.counted(breaches, 'Breach', 'Breaches')}")
        for _ in range(hazards):
            changes.add_disorder(model, " from a Hazard")
    return [*events, changes.add_effects_to(ended)] if changes.has_said or activation.waits else events


def rally_bar(ship: Ship, models: list[Ship]) -> str:
    """Say what stops a model from Rallying wherever it stands. It is empty if nothing does."""
    if Critical.HAZARD in ship.criticals:
        return "it has a Hazard"
    return next((f"{model.id} is Crippled" for model in (ship, *models) if model.crippled), "")


def _actions_that_must_go_unused(table: GameTable, models: list[Ship]) -> int:
    idle = all(model.actions_lost and not is_daredevil(table, model) for model in models)
    return action_limit(models) if idle else 0


def _inspire(changes: TableChanges, models: list[Ship]) -> None:
    for model in models:
        if reach := model.profile.inspirational:
            for friend in within(reach, model, changes.table.all(Ship)):
                shaken = friend.disorder or friend.stoic_token
                if shaken and not (friend.inspired or friend.crippled or is_enemy(model, friend)):
                    changes.change(friend, inspired=True)
                    changes.remove_disorder(friend, 1, f"is inspired by {model.id}")


def _rally(changes: TableChanges, positions: UnitPositions, ship: Ship, levels: int, margin: GapMargin) -> Event:
    bar = rally_bar(ship, list(positions.models))
    allowed = ship.profile.indomitable or (not bar and bool(positions.has_room_to_rally(ship)[0]))
    if allowed:
        changes.remove_disorder(ship, levels, "Rallies")
    fact = RallyCheck(ship.id, allowed)
    more = allowed and changes.current(ship).disorder and not positions.activation.rally

    def explain() -> Explanation:
        if ship.profile.indomitable or bar:
            said = Explanation(
                f"{ship.id} is Indomitable, and can Rally." if allowed else f"{ship.id} cannot Rally: {bar}."
            )
        else:
            said = _explain_position(positions, ship, fact, margin)
        hint = "Each Action that its unit leaves unused removes one more level: for one, add rally = 2."
        return replace(said, notes=(hint,)) if more else said

    return changes.add_effects_to(Event(fact, RALLY_RULE, explain))


def _explain_position(positions: UnitPositions, ship: Ship, fact: RallyCheck, margin: GapMargin) -> Explanation:
    unit, proximity = positions.table.unit, positions.table.parameters["proximity"]
    others, gaps = positions.neighbours(ship, 2 * positions.table.parameters["proximity"])
    gap = float(gaps.min(initial=2 * proximity))
    nearest = others[gaps.round(7).argmin()] if gap < 2 * proximity else None
    if nearest and gap <= proximity + TOUCH:
        place = "in contact with" if gap <= TOUCH else f"{unit.text(gap)} from"
        text = f"{ship.id} cannot Rally: it is {place} {nearest.id}, and must be over {unit.text(proximity)} away."
    else:
        text = fact.sentence() if fact.allowed else f"{ship.id} cannot Rally: it is out of coherency."
    room = min(abs(gap - proximity), proximity, positions.formations.margin)
    return Explanation(text, _evidence(margin(room, nearest), ship, nearest), assumed=assumed_shapes(ship, nearest))


def _explain_coherency(positions: UnitPositions, ship: Ship, fact: BrokeCoherency, margin: GapMargin) -> Explanation:
    formation = [model for model, inside in zip(positions.models, positions.coherent[0], strict=True) if inside]
    gap, nearest = min(((_gap(ship, model), model) for model in formation), key=lambda pair: pair[0])
    length, reach = positions.table.unit.text, positions.formations.reach
    tied = positions.formations.in_a_largest[0, positions.models.index(ship)] and not positions.activation.formation
    choice = f'Its Formation is as large, so its player may choose it instead: add formation = "{ship.id}".'
    return Explanation(
        f"{ship.id} {fact.predicate()}: it is {length(gap)} from {nearest.id}, and must be within {length(reach)}.",
        _evidence(margin(positions.formations.margin, None), ship, nearest),
        notes=(choice,) if tied else (),
        assumed=assumed_shapes(ship, nearest),
    )


def _explain_reach(table: GameTable, fact: Encounter, reach: float, margin: GapMargin) -> Explanation:
    ship, other = table.get(fact.ship, Ship), table.get(fact.other, Ship)
    gap = _gap(ship, other)
    return Explanation(
        f"{ship.id} {fact.predicate()}, from {table.unit.text(gap)} away.",
        _evidence(margin(reach - gap, None), ship, other),
        assumed=assumed_shapes(ship, other),
    )


def _gap(ship: Ship, other: Piece) -> float:
    return max(separation(ship.outline, ship.pose, other.outline, other.pose).gap, 0)


def _evidence(margin: float | None, ship: Ship, other: Piece | None) -> Evidence | None:
    if margin is None:
        return None
    if other is None:
        return Evidence(margin, Witness(points=(ship.pose.at,)))
    apart = separation(ship.outline, ship.pose, other.outline, other.pose)
    return Evidence(margin, Witness((apart.on_first, apart.on_second)))
