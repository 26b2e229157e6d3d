"""Rolling a volley, and what it does."""

from dataclasses import replace
from random import Random
from typing import Any

import shapely

from searoom.geometry.pose import Pose
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.names import counted
from searoom.rulesets.core.units import INCH
from searoom.rulesets.kings_of_war.model.cards import WEAPONS, guns_text
from searoom.rulesets.kings_of_war.model.criticals import Amount, Result
from searoom.rulesets.kings_of_war.model.orders import Dice
from searoom.rulesets.kings_of_war.model.pieces import ANCHORED, SPEED_NAMES, GameTable, Ship
from searoom.rulesets.kings_of_war.shooting.expected_damage import CRITICAL, DAMAGE
from searoom.rulesets.kings_of_war.shooting.shot_ruling import ShotRuling


def harmed(table: GameTable, ship: Ship, damage: int) -> tuple[Ship, list[str], tuple[str, ...]]:
    """The ship after more damage, what to say of that, and the figures that it rests on."""
    total, structure = max(ship.damage + damage, 0), ship.card.structure
    sunk = total >= structure and table.parameters.rule("sinking") == "at-zero"
    left = "and sinks" if sunk else f"and has {max(structure - total, 0)} of {structure} Structure Points left"
    said = f"{ship.id} {f'takes {damage}' if damage > 0 else f'repairs {-damage}'} damage, {left}."
    used = ("sinking",) * (total >= structure) + ("placeholder_cards",) * ("structure" in ship.card.placeholders)
    return replace(ship, damage=total, destroyed=ship.destroyed or sunk), [said] * bool(damage), used * bool(damage)


class ShotRoll:
    """One volley being rolled. It uses the dice that the order states, then the seed."""

    def __init__(self, table: GameTable, chance: Random, stated: Dice, sighting: ShotRuling) -> None:
        self.table, self.chance, self.stated, self.sighting = table, chance, stated, sighting
        self.effects: list[str] = []
        self.used: list[str] = []
        self.details: dict[str, Any] = {"rolled": {}, "hits": 0, "criticals": 0}
        self._unused = {key: list(getattr(stated, key)) for key in ("criticals", "damage_dice", "scatter")}
        self._target = table.get(sighting.target.id, Ship)
        self._stopped = self._target.effective_speed == ANCHORED

    def roll(self) -> GameTable:
        shot_dice = self.sighting.shot_dice
        needs, damage, misses = shot_dice.by_weapon(shot_dice.needs, 0), 0, 0
        for weapon, faces in self._faces().items():
            hits = [face for face in faces if face >= needs[weapon]]
            criticals = hits.count(CRITICAL)
            plain = sum(self._amount(DAMAGE[weapon]) for _ in range(len(hits) - criticals))
            scored = counted(len(hits), "hit") + (
                f" ({criticals} critical)" if criticals else f", {plain} damage" * bool(hits)
            )
            self.effects.append(f"{WEAPONS[weapon]} rolls {', '.join(map(str, faces))}: {scored}.")
            damage += plain + sum(self._critical(weapon) for _ in range(criticals))
            misses += (len(faces) - len(hits)) * (weapon == "indirect")
            self.details["rolled"][weapon] = faces
            self.details["hits"] += len(hits)
            self.details["criticals"] += criticals
        self.details["damage"] = damage
        self._harm(self._target, damage)
        for _ in range(misses):
            self._scatter()
        for key, left in self._unused.items():
            if left:
                raise IllegalOrder(f"{key} has {len(left)} more than this volley uses.", "Check it against the roll.")
        return self.table

    def _faces(self) -> dict[str, list[int]]:
        dice, roll = self.sighting.dice, self.stated.roll
        if roll is None:
            return {weapon: [self.chance.randint(1, 10) for _ in range(count)] for weapon, count in dice.items()}
        faces = {weapon: list(getattr(roll, weapon)) for weapon in WEAPONS if getattr(roll, weapon)}
        if (counts := {weapon: len(rolled) for weapon, rolled in faces.items()}) != dice:
            raise IllegalOrder(
                f"at {self.table.unit.text(self.sighting.distance or 0)} this volley is {guns_text(dice)}, "
                f"but roll gives {guns_text(counts) or 'no dice'}.",
                "Give one D10 for each gun in range, like roll = { heavy = [6, 10], light = [3] }.",
            )
        return faces

    def _amount(self, amount: Amount) -> int:
        stated = self._unused["damage_dice"]
        faces = [stated.pop(0) if stated else self.chance.randint(1, amount.sides) for _ in range(amount.dice)]
        if max(faces, default=0) > amount.sides:
            raise IllegalOrder(f"damage_dice gives {max(faces)} for a D{amount.sides}.")
        return sum(faces) + amount.plus

    def _result(self) -> Result | int | None:
        """A result, or else the roll for which the table has none, if there is a table to roll on."""
        table, stated = self.table.criticals, self._unused["criticals"]
        if stated:
            given: Result | int = stated.pop(0)
        elif table.dice:
            given = table.dice.plus + sum(self.chance.randint(1, table.dice.sides) for _ in range(table.dice.dice))
        else:
            return None
        return table.row(given) or given if isinstance(given, int) else given

    def _critical(self, weapon: str) -> int:
        result, target = self._result(), self._target
        if not isinstance(result, Result):
            damage = self._amount(DAMAGE[weapon])
            todo = "roll on the Critical Hit Table" if result is None else f"look up {result} on the Critical Hit Table"
            self.effects.append(
                f"A critical hit: {todo}. Until the order gives the result, it does its usual {damage} damage."
            )
            return damage
        added = self.table.parameters.rule("critical_damage") == "added"
        amounts = [result.damage, *[result.if_stopped] * self._stopped, *[DAMAGE[weapon]] * added]
        damage, speed = sum(map(self._amount, amounts)), max(target.speed - result.slows, ANCHORED)
        said = [f"{damage} damage", *[f"{target.id} catches fire"] * result.fire]
        said += [f"{target.id} drops to {SPEED_NAMES[speed]}"] * (speed < target.speed)
        self.effects.append(f"A critical hit, {result.name}: {'; '.join(said)}.")
        self.used.append("critical_damage")
        self._target = replace(target, speed=speed, fires=target.fires + result.fire)
        return damage

    def _scatter(self) -> None:
        stated, aimed = self._unused["scatter"], self.sighting
        face, heading = stated.pop(0) if stated else (self.chance.randint(1, 6), self.chance.randrange(360))
        spot = Pose(aimed.target.pose.at, heading).place(1j * (face + 2) * INCH)
        point, spared = shapely.Point(spot.real, spot.imag), (aimed.firer.id, aimed.target.id)
        under = [
            s for s in self.table.ships if s.id not in spared and shapely.intersects(s.outline.drawn_at(s.pose), point)
        ]
        where = f"on {under[0].id}" if under else "and does nothing"
        self.effects.append(f"An Indirect miss lands at {self.table.unit.point_text(spot)}, {where}.")
        if under:
            self._harm(under[0], self._amount(DAMAGE["indirect"]))

    def _harm(self, ship: Ship, damage: int) -> None:
        ship, said, used = harmed(self.table, ship, damage)
        self.table = self.table.with_pieces(ship)
        self.effects += said
        self.used += used
