"""Taking a shot: whose turn it is to fire, at whom, and spending the position."""

from dataclasses import replace

import numpy as np

from searoom.geometry.plane import TOUCH
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.events import Event, Explanation
from searoom.rulesets.core.table import enemies
from searoom.rulesets.kings_of_war.model.cards import BROADSIDES, POSITION_NAMES, POSITIONS, Position
from searoom.rulesets.kings_of_war.model.facts import Shot
from searoom.rulesets.kings_of_war.model.orders import Dice, Fire
from searoom.rulesets.kings_of_war.model.pieces import SKILL, GameTable, Ship
from searoom.rulesets.kings_of_war.shooting.damage import ShotRoll
from searoom.rulesets.kings_of_war.shooting.expected_damage import ShotConditions
from searoom.rulesets.kings_of_war.shooting.opponents import Opponents
from searoom.rulesets.kings_of_war.shooting.shot_ruling import ShotRuling


def ship_in_play(table: GameTable, name: str) -> Ship:
    """Find a ship, and refuse one that has sunk or left."""
    ship = table.get(name, Ship)
    if not ship.in_play:
        raise IllegalOrder(f"{ship.id} is no longer on the table.")
    return ship


def enemies_in_sight(table: GameTable, firer: Ship, position: Position) -> dict[str, float]:
    """Give the range to each enemy that a position can hit, closest first."""
    near = Opponents(table, firer).targets_from(firer.pose.array, (np.array(POSITIONS) == position)[:, None]).bearing()
    found = zip(near.ranges.distance.tolist(), near.target.tolist(), near.sight().blocked.tolist(), strict=True)
    return {table.ships[target].id: distance for distance, target, blocked in sorted(found) if not blocked}


def closer_enemy(table: GameTable, ranges: dict[str, float], target: str) -> str | None:
    """Name any enemy that must be fired at instead, unless the crew can choose."""
    closest = next(iter(ranges))
    return (
        closest if table.parameters.rule("targets") == "closest" and ranges[target] > ranges[closest] + TOUCH else None
    )


def _check_unfired(firer: Ship, position: Position) -> None:
    if position in firer.fired:
        raise IllegalOrder(
            f"{firer.id} has already fired its {POSITION_NAMES[position]} this turn.",
            "Each position fires once a turn. An order of end_turn = true starts the next.",
        )


def fire(table: GameTable, firer: Ship, shot: Fire, conditions: ShotConditions) -> tuple[GameTable, Event[Shot]]:
    """Take a ship's own shot. `firer` carries the pose that it fires from."""
    _check_unfired(firer, shot.position)
    ranges, effects, used = enemies_in_sight(table, firer, shot.position), [], []
    if shot.target is None and not ranges:
        raise IllegalOrder(
            f"{firer.id} has no enemy in the arc, range and sight of its {POSITION_NAMES[shot.position]}."
        )
    target = ship_in_play(table, shot.target or next(iter(ranges)))
    if not enemies(firer, target):
        raise IllegalOrder(f"{target.id} is not an enemy of {firer.id}.")
    if len(ranges) > 1:
        used.append("targets")
    if target.id in ranges and (closest := closer_enemy(table, ranges, target.id)):
        if firer.crew != "veteran":
            raise IllegalOrder(
                f"{firer.id} must fire at the closest enemy in the arc, {closest}.",
                'Only a Veteran crew may test to choose. That is assumed: targets = "any" under [figures] lifts it.',
            )
        table, chance = table.chance()
        face = shot.skill or chance.randint(1, 6)
        target = target if face >= SKILL["veteran"] else ship_in_play(table, closest)
        result = "passes" if face >= SKILL["veteran"] else "fails, so it fires at the closest"
        effects.append(f"To choose its target the crew needs {SKILL['veteran']}+, rolls {face} and {result}.")
    if conditions.as_she_bears:
        used.append("as_she_bears_from")
    table, event = _roll(ShotRuling(table, firer, shot.position, target, conditions), shot)
    assumed = table.parameters.assumed(*used)
    return table, event.amended(
        lambda said: replace(said, effects=(*effects, *said.effects), assumed=(*said.assumed, *assumed))
    )


def react(
    table: GameTable, firer: Ship, position: Position, mover: Ship, stated: Dice
) -> tuple[GameTable, Event[Shot]]:
    """Take an enemy's shot at a ship that has ended a step. `mover` carries its pose there."""
    if firer.activated:
        raise IllegalOrder(f"{firer.id} has already activated, so it cannot react.")
    if position not in BROADSIDES or not enemies(firer, mover):
        raise IllegalOrder("a reaction is a broadside, at an enemy.")
    _check_unfired(firer, position)
    return _roll(ShotRuling(table, firer, position, mover, ShotConditions(as_she_bears=True)), stated, reaction=True)


def _roll(ruling: ShotRuling, stated: Dice, reaction: bool = False) -> tuple[GameTable, Event[Shot]]:
    if not ruling.dice:
        raise IllegalOrder("no gun there may fire at this range." if ruling.allowed else ruling.refusal())
    roll, as_she_bears = ShotRoll(stated, ruling), ruling.conditions.as_she_bears
    fact = replace(ruling.fact, result=roll.roll(), reaction=reaction)

    def explain() -> Explanation:
        said = ruling.explain(fact)
        return replace(
            said,
            text=f"As she bears, {said.text}" if as_she_bears else said.text,
            effects=(*said.effects, *(sentence() for sentence in roll.effects)),
            assumed=tuple(dict.fromkeys((*said.assumed, *roll.table.parameters.assumed(*roll.used)))),
        )

    firer = roll.table.get(fact.ship, Ship)
    table = roll.table.with_pieces(replace(firer, fired=firer.fired | {fact.position}))
    return table, Event(fact, "Fire as She Bears" if as_she_bears else "Shooting", explain)
