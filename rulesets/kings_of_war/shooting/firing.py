"""Taking a shot: whose turn it is to fire, at whom, and spending the position."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from searoom.rulesets.core.draws import Draw
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.events import Event, Explanation
from searoom.rulesets.core.questions import answer
from searoom.rulesets.core.table import enemies
from searoom.rulesets.core.waiver import Waiver
from searoom.rulesets.kings_of_war.model.cards import BROADSIDES, POSITION_NAMES, Position
from searoom.rulesets.kings_of_war.model.facts import ShotRuled
from searoom.rulesets.kings_of_war.model.orders import Fire, StatedDice
from searoom.rulesets.kings_of_war.model.pieces import SKILL, GameTable, Ship
from searoom.rulesets.kings_of_war.shooting.closest_enemy import NotClosest, closer_enemy, enemies_in_sight, with_rivals
from searoom.rulesets.kings_of_war.shooting.damage import ShotRoll
from searoom.rulesets.kings_of_war.shooting.expected_damage import ShotConditions
from searoom.rulesets.kings_of_war.shooting.shot_ruling import ShotRuling


def ship_in_play(table: GameTable, name: str) -> Ship:
    """Find a ship, and refuse one that has sunk or left."""
    ship = table.get(name, Ship)
    if not ship.in_play:
        raise IllegalOrder(f"{ship.id} is no longer on the table.")
    return ship


def _check_ready(firer: Ship, position: Position, waiver: Waiver) -> None:
    firer.card.require(position)
    if position in firer.fired:
        waiver.forbid(
            f"{firer.id} has already fired its {POSITION_NAMES[position]} this turn.",
            "Each position fires once a turn. An order of end_turn = true starts the next.",
        )


def fire(
    table: GameTable, firer: Ship, shot: Fire, conditions: ShotConditions, waiver: Waiver
) -> tuple[GameTable, Event[ShotRuled]]:
    """Take a ship's own shot. `firer` carries the pose that it fires from."""
    _check_ready(firer, shot.position, waiver)
    drawn: list[Draw] = []
    ranges, effects, used = enemies_in_sight(table, firer, shot.position), [], []
    if shot.target is None and not ranges:
        raise IllegalOrder(
            f"{firer.id} has no enemy in the arc, range and sight of its {POSITION_NAMES[shot.position]}."
        )
    target = ship_in_play(table, shot.target or next(iter(ranges)))
    if target.id == firer.id:
        raise IllegalOrder(f"{firer.id} cannot fire at itself.")
    if not enemies(firer, target):
        waiver.forbid(f"{target.id} is not an enemy of {firer.id}.")
    if len(ranges) > 1:
        used.append("targets")
    closest = closer_enemy(table, ranges, target.id) if target.id in ranges else None
    must_test = bool(closest)
    # The samples of any other crew's shot keep to the closest enemy themselves.
    if firer.crew == "veteran" and shot.target and table.parameters.rule("targets") == "closest":
        must_test = answer(must_test, partial(NotClosest, firer, shot.position, target, table))
    if closest and firer.crew != "veteran":
        waiver.forbid(
            f"{firer.id} must fire at the closest enemy in the arc, {closest}.",
            'Only a Veteran crew may test to choose. That is assumed: targets = "any" under [figures] lifts it.',
        )
    elif must_test:
        table, chance = table.chance()
        face = shot.skill or chance.randint(1, 6)
        drawn += [] if shot.skill else [Draw("skill", face, "the Skill Test")]
        target = target if face >= SKILL["veteran"] else ship_in_play(table, closest or target.id)
        result = "passes" if face >= SKILL["veteran"] else "fails, so it fires at the closest"
        effects.append(f"To choose its target the crew needs {SKILL['veteran']}+, rolls {face} and {result}.")
    if conditions.as_she_bears:
        used.append("as_she_bears_from")
    ruling = ShotRuling(table, firer, shot.position, target, conditions)
    table, event = _roll(ruling, shot)
    if (
        table.parameters.rule("targets") == "closest"
        and target.id in ranges
        and not closer_enemy(table, ranges, target.id)
    ):
        event = event.amended(partial(with_rivals, ruling))
    assumed = table.parameters.assumed(*used)
    return table, event.amended(
        lambda said: replace(
            said, effects=(*effects, *said.effects), assumed=(*said.assumed, *assumed), drawn=(*drawn, *said.drawn)
        )
    )


def react(
    table: GameTable, firer: Ship, position: Position, mover: Ship, stated: StatedDice, waiver: Waiver
) -> tuple[GameTable, Event[ShotRuled]]:
    """Take an enemy's shot at a ship that has ended a step. `mover` carries its pose there."""
    if firer.activated:
        waiver.forbid(f"{firer.id} has already activated, so it cannot react.")
    if mover.id == firer.id:
        raise IllegalOrder(f"{firer.id} cannot fire at itself.")
    if position not in BROADSIDES or not enemies(firer, mover):
        waiver.forbid("a reaction is a broadside, at an enemy.")
    _check_ready(firer, position, waiver)
    return _roll(reaction_ruling(table, firer, position, mover), stated, reaction=True)


def reaction_ruling(table: GameTable, firer: Ship, position: Position, mover: Ship) -> ShotRuling:
    return ShotRuling(table, firer, position, mover, ShotConditions(as_she_bears=True))


def from_entry(
    event: Event[ShotRuled], entry: StatedDice, listed: Sequence[StatedDice], into_step: float | None = None
) -> Event[ShotRuled]:
    """Record which entry of an order's list a shot came from, if any."""
    index = next((i for i, each in enumerate(listed) if each is entry), None)
    return replace(event, fact=replace(event.fact, entry=index, into_step=into_step))


def _roll(ruling: ShotRuling, stated: StatedDice, reaction: bool = False) -> tuple[GameTable, Event[ShotRuled]]:
    if not ruling.dice:
        raise IllegalOrder("no gun there may fire at this range." if ruling.allowed else ruling.refusal())
    if ruling.table.parameters.rule("sinking") == "at-zero":
        ruling.target.card.require("structure")
    roll, as_she_bears = ShotRoll(stated, ruling), ruling.conditions.as_she_bears
    fact = replace(ruling.fact, result=roll.roll(), reaction=reaction)

    def explain() -> Explanation:
        said = ruling.explain(fact)
        return replace(
            said,
            text=f"As she bears, {said.text}" if as_she_bears else said.text,
            effects=(*said.effects, *(sentence() for sentence in roll.effects)),
            assumed=tuple(dict.fromkeys((*said.assumed, *roll.table.parameters.assumed(*roll.used)))),
            drawn=roll.draws(),
        )

    firer = roll.table.get(fact.ship, Ship)
    table = roll.table.with_pieces(replace(firer, fired=firer.fired | {fact.position}))
    return table, Event(fact, "Fire as She Bears" if as_she_bears else "Shooting", explain)
