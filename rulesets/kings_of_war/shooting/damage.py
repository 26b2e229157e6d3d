"""Rolling a shot, and what it does."""

from collections.abc import Callable
from dataclasses import replace
from math import inf

import shapely

from searoom.geometry.outline import disc
from searoom.geometry.pose import Pose
from searoom.rulesets.core.draws import Draw
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.names import counted
from searoom.rulesets.core.questions import Within, those
from searoom.rulesets.core.table import Table
from searoom.rulesets.core.units import INCH
from searoom.rulesets.kings_of_war.model.cards import WEAPONS, guns_text
from searoom.rulesets.kings_of_war.model.criticals import Amount, Result
from searoom.rulesets.kings_of_war.model.facts import ShotResult, ShotRuled
from searoom.rulesets.kings_of_war.model.orders import StatedDice
from searoom.rulesets.kings_of_war.model.pieces import ANCHORED, SPEED_NAMES, GameTable, Ship
from searoom.rulesets.kings_of_war.shooting.expected_damage import CRITICAL, DAMAGE
from searoom.rulesets.kings_of_war.shooting.shot_ruling import ShotRuling


def with_damage(table: GameTable, ship: Ship, damage: int) -> Ship:
    """Give the ship after more damage, or after a repair if that is negative."""
    total = max(ship.damage + damage, 0)
    sunk = damage > 0 and table.parameters.rule("sinking") == "at-zero" and total >= ship.card.structure
    return replace(ship, damage=total, destroyed=ship.destroyed or sunk)


def damage_text(ship: Ship, damage: int) -> str:
    """Say what damage did, given the ship as `with_damage` left it."""
    if structure := ship.card.figures.get("structure"):
        left = (
            "sinks" if ship.destroyed else f"has {max(structure - ship.damage, 0)} of {structure} Structure Points left"
        )
    else:
        left = f"has {ship.damage} in all"
    return f"{ship.id} {f'takes {damage}' if damage > 0 else f'repairs {-damage}'} damage, and {left}."


def damage_rests_on(ship: Ship) -> list[str]:
    """Name the figures that decide whether a damaged ship has sunk."""
    used = ["sinking"] if ship.damage >= ship.card.figures.get("structure", inf) else []
    return [*used, "placeholder_cards"] if "structure" in ship.card.placeholders else used


class LandsOn(Within):
    """Does an Indirect miss land on another ship? The miss is its target shrunk to a point, and shares its error."""

    bears_on = ShotRuled

    def clause(self, answer: int, table: Table) -> tuple[str, str]:
        return self.other.id, f"is {'' if answer else 'not '}under an Indirect miss"


class ShotRoll:
    """One shot being rolled, which changes `table`. It uses the dice that the order states, and then the seed."""

    def __init__(self, stated: StatedDice, ruling: ShotRuling) -> None:
        self.table, self.random = ruling.table.chance()
        self.stated, self.ruling = stated, ruling
        #: Each gives a sentence on what happened, if it is asked for.
        self.effects: list[Callable[[], str]] = []
        #: The figures that the result rests on.
        self.used: list[str] = []
        self._unused = {key: list(getattr(stated, key)) for key in ("criticals", "damage_dice", "scatter")}
        #: What the seed gave, under the keys that would state it.
        self._drawn: dict[str, list[object]] = {key: [] for key in self._unused}
        self._rolled: dict[str, tuple[int, ...]] = {}
        self._target = self.table.get(ruling.target.id, Ship)
        self._stopped = self._target.effective_speed == ANCHORED

    def roll(self) -> ShotResult:
        """Roll to hit, deal the damage, and scatter each Indirect miss."""
        shot_dice, rolled = self.ruling.shot_dice, self._faces()
        needs = shot_dice.by_weapon(shot_dice.needs, 0)
        hits = {weapon: [face for face in faces if face >= needs[weapon]] for weapon, faces in rolled.items()}
        damage = sum(self._damage(weapon, faces, hits[weapon]) for weapon, faces in rolled.items())
        self._harm(self._target, damage)
        for _ in range(len(rolled.get("indirect", ())) - len(hits.get("indirect", ()))):
            self._scatter()
        for key, left in self._unused.items():
            if left:
                raise IllegalOrder(f"{key} has {len(left)} more than this volley uses.", "Check it against the roll.")
        scoring = [face for faces in hits.values() for face in faces]
        as_she_bears = bool(self.ruling.conditions.as_she_bears)
        return ShotResult(frozendict(rolled), len(scoring), scoring.count(CRITICAL), damage, as_she_bears)

    def draws(self) -> tuple[Draw, ...]:
        """Give all that came from the seed."""
        to_hit = [Draw("roll", {weapon: list(faces) for weapon, faces in self._rolled.items()})] if self._rolled else []
        return *to_hit, *(Draw(key, tuple(values)) for key, values in self._drawn.items() if values)

    def _draw[V](self, key: str, value: V) -> V:
        self._drawn[key].append(value)
        return value

    def _damage(self, weapon: str, faces: tuple[int, ...], hits: list[int]) -> int:
        criticals = hits.count(CRITICAL)
        plain = sum(self._amount(DAMAGE[weapon]) for _ in range(len(hits) - criticals))

        def sentence() -> str:
            detail = f" ({criticals} critical)" if criticals else f", {plain} damage" if hits else ""
            return f"{WEAPONS[weapon]} rolls {', '.join(map(str, faces))}: {counted(len(hits), 'hit')}{detail}."

        self.effects.append(sentence)
        return plain + sum(self._critical(weapon) for _ in range(criticals))

    def _faces(self) -> dict[str, tuple[int, ...]]:
        dice, roll = self.ruling.dice, self.stated.roll
        if roll is None:
            self._rolled = {w: tuple(self.random.randint(1, 10) for _ in range(count)) for w, count in dice.items()}
            return self._rolled
        faces = {weapon: getattr(roll, weapon) for weapon in WEAPONS if getattr(roll, weapon)}
        if (counts := {weapon: len(rolled) for weapon, rolled in faces.items()}) != dice:
            raise IllegalOrder(
                f"at {self.table.unit.text(self.ruling.distance or 0)} this volley is {guns_text(dice)}, "
                f"but roll gives {guns_text(counts) or 'no dice'}.",
                "Give one D10 for each gun in range, like roll = { heavy = [6, 10], light = [3] }.",
            )
        return faces

    def _amount(self, amount: Amount) -> int:
        stated = self._unused["damage_dice"]
        faces = [
            stated.pop(0) if stated else self._draw("damage_dice", self.random.randint(1, amount.sides))
            for _ in range(amount.dice)
        ]
        if max(faces, default=0) > amount.sides:
            raise IllegalOrder(f"damage_dice gives {max(faces)} for a D{amount.sides}.")
        return sum(faces) + amount.plus

    def _result(self) -> Result | int | None:
        """Give a critical hit's result, or the roll if the table has no row for it, or None if there is no table."""
        table, stated = self.table.criticals, self._unused["criticals"]
        if stated:
            given: Result | int = stated.pop(0)
        elif table.dice:
            given = table.dice.plus + sum(self.random.randint(1, table.dice.sides) for _ in range(table.dice.dice))
            self._draw("criticals", given)
        else:
            return None
        return table.row(given) or given if isinstance(given, int) else given

    def _critical(self, weapon: str) -> int:
        result, target = self._result(), self._target
        if not isinstance(result, Result):
            damage = self._amount(DAMAGE[weapon])
            todo = "roll on the Critical Hit Table" if result is None else f"look up {result} on the Critical Hit Table"
            self.effects.append(
                lambda: f"A critical hit: {todo}. Until the order gives the result, it does its usual {damage} damage."
            )
            return damage
        damage = self._amount(result.damage)
        if self._stopped:
            damage += self._amount(result.if_stopped)
        if self.table.parameters.rule("critical_damage") == "added":
            damage += self._amount(DAMAGE[weapon])
        speed = max(target.speed - result.slows, ANCHORED)
        fire = f"; {target.id} catches fire" if result.fire else ""
        slowed = f"; {target.id} drops to {SPEED_NAMES[speed]}" if speed < target.speed else ""
        self.effects.append(lambda: f"A critical hit, {result.name}: {damage} damage{fire}{slowed}.")
        self.used.append("critical_damage")
        self._target = replace(target, speed=speed, fires=target.fires + result.fire)
        return damage

    def _scatter(self) -> None:
        stated, aimed = self._unused["scatter"], self.ruling
        face, heading = (
            stated.pop(0) if stated else self._draw("scatter", [self.random.randint(1, 6), self.random.randrange(360)])
        )
        spot = Pose(aimed.target.pose.at, heading).place(1j * (face + 2) * INCH)
        point, spared = shapely.Point(spot.real, spot.imag), (aimed.firer.id, aimed.target.id)
        others = [ship for ship in self.table.ships if ship.id not in spared]
        under = [ship for ship in others if shapely.intersects(ship.outline.drawn_at(ship.pose), point)]
        under = those(
            under, others, lambda ship: LandsOn(replace(aimed.target, pose=Pose(spot), outline=disc(0)), ship, 0)
        )
        where = f"on {under[0].id}" if under else "and does nothing"
        distance = self.table.unit.text(abs(spot - aimed.target.pose.at))
        self.effects.append(lambda: f"An Indirect miss lands {distance} from {aimed.target.id}'s centre, {where}.")
        if under:
            self._harm(under[0], self._amount(DAMAGE["indirect"]))

    def _harm(self, ship: Ship, damage: int) -> None:
        ship = with_damage(self.table, ship, damage)
        self.table = self.table.with_pieces(ship)
        if damage:
            self.effects.append(lambda: damage_text(ship, damage))
            self.used += damage_rests_on(ship)
