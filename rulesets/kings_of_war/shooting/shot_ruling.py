"""The ruling on one weapon position and one target: whether it may fire, with what, and by what margin."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import shapely

from searoom.geometry.outline import place_shape
from searoom.geometry.plane import TOUCH, to_xy
from searoom.geometry.pose import Pose
from searoom.geometry.sight.visibility import Covers, Sight, blocked_margin, covers_near, share_margin
from searoom.rulesets.core import doubt
from searoom.rulesets.core.events import Event, Mark, Witness, untyped_event
from searoom.rulesets.core.units import Length
from searoom.rulesets.kings_of_war.model.cards import POSITION_NAMES, POSITIONS, WEAPONS, guns_text
from searoom.rulesets.kings_of_war.model.mounts import spread_figure
from searoom.rulesets.kings_of_war.model.pieces import GameTable, Ship
from searoom.rulesets.kings_of_war.shooting.expected_damage import CRITICAL, ShotConditions, ShotDice
from searoom.rulesets.kings_of_war.shooting.shot_geometry import OVER_HALF, UNDER_HALF, ShotGeometry, shot_geometry
from searoom.rulesets.path_moves import dice

RULE = "Shooting: arcs, range and visibility"


def bearing_rests_on(firer: Ship, position: str, target: Ship) -> tuple[str, ...]:
    """The figures that decide whether a position bears."""
    return (spread_figure(position), "range_to", *firer.card.rests_on(position), *target.card.rests_on())


def arc_mark(laid: ShotGeometry, i: int) -> Mark:
    return Mark("arc", shapely.Polygon(to_xy(laid.frames[i].place(laid.fields.rim(i)))), POSITIONS[laid.position[i]])


def line_mark(line: tuple[complex, complex], blocked: bool) -> Mark:
    """Between ships that touch, it is a point."""
    ends = to_xy(line)
    shape = shapely.LineString(ends) if abs(line[1] - line[0]) > TOUCH else shapely.Point(ends[0])
    return Mark("blocked" if blocked else "sight", shape)


def needs_text(shot_dice: ShotDice, i: int) -> str:
    """Such as "2 Heavy and 1 Light, needing 6+"."""
    counts, needs = shot_dice.by_weapon(shot_dice.dice, i), shot_dice.by_weapon(shot_dice.needs, i)
    groups = [
        guns_text({weapon: count for weapon, count in counts.items() if needs[weapon] == need})
        + (", unable to hit" if need > CRITICAL else f", needing {need}{'+' * (need < CRITICAL)}")
        for need in dict.fromkeys(needs.values())
    ]
    return "; ".join(groups) or "no dice"


class ShotRuling:
    """The ships carry the poses at which the shot is taken, which need not be those on `table`."""

    def __init__(self, table: GameTable, firer: Ship, position: str, target: Ship, conditions: ShotConditions) -> None:
        self.table, self.firer, self.position, self.target = table, firer, position, target
        self.conditions, index = conditions, table.sight_blockers.index
        pair = (
            np.array([[index[firer.id]]]),
            firer.pose.array[None],
            np.array([[index[target.id]]]),
            target.pose.array[None],
        )
        self.aims = shot_geometry(table, *pair, (np.array(POSITIONS) == position)[:, None, None], everything=True)
        self.armed = bool(self.aims.fields.reach[0])
        self.distance = float(self.aims.ranges.distance[0]) if np.isfinite(self.aims.ranges.distance[0]) else None
        self.bears = self.armed and bool(self.aims.bears[0])
        self.blocked = self.distance is not None and bool(self._sight.blocked[0])
        self.allowed = self.bears and not self.blocked

    @cached_property
    def _sight(self) -> Sight:
        return self.aims.sight(max(self._depth, 0))

    @cached_property
    def _depth(self) -> float:
        return float(self.aims.depths()[0]) if self.armed else -np.inf

    @cached_property
    def shot_dice(self) -> ShotDice:
        """Only for a shot that is allowed."""
        return ShotDice(self.table, self.aims.open_shots(self._sight), self.conditions)

    @property
    def partial(self) -> bool:
        return self.allowed and bool(self.shot_dice.volleys.partial[0])

    @property
    def dice(self) -> dict[str, int]:
        return self.shot_dice.by_weapon(self.shot_dice.dice, 0) if self.allowed else {}

    @property
    def range(self) -> str | None:
        if self.distance is None or not self.bears:
            return None
        beyond = [self.distance > self.table.parameters[limit] + TOUCH for limit in ("point_blank", "long_range")]
        return ("point-blank", "normal", "long")[sum(beyond)]

    @property
    def refusal(self) -> str:
        """Why it may not fire."""
        guns, text = f"{self.firer.id}'s {POSITION_NAMES[self.position]}", self.table.unit.text
        if not self.armed:
            return f"{self.firer.id} has no {POSITION_NAMES[self.position]}."
        if self.distance is None:
            return f"{self.target.id} is outside the arc of {guns}, and {text(abs(self._depth))} from bearing."
        if not self.bears:
            reach = text(float(self.aims.fields.reach[0]))
            return f"{self.target.id} is {text(self.distance)} from {guns}, beyond the longest gun's {reach}."
        return f"Every line from {guns} to {self.target.id} is blocked."

    def ruling(self) -> Event:
        details: dict[str, Any] = {"other": self.target.id, "position": self.position}
        used = list(bearing_rests_on(self.firer, self.position, self.target))
        text, effects = self.refusal, []
        if self.distance is not None:
            details["visibility"] = "blocked" if self.blocked else "partial" if self.partial else "full"
        if self.allowed:
            assert self.distance is not None
            shot_dice, chances = self.shot_dice, self.shot_dice.chances(0)
            modifiers, halves = shot_dice.modifiers_of(0), self.aims.halves(self._sight)
            shares = {"in_arc": round(float(halves.share_in_arc[0]), 5), "seen": round(float(halves.share_seen[0]), 5)}
            details |= {
                "distance": Length(self.distance),
                "dice": self.dice,
                "needs": shot_dice.by_weapon(shot_dice.needs, 0),
            }
            details |= {"modifiers": modifiers, **shares, "odds": dice.json_summary(chances)}
            text = (
                f"{self.firer.id} may fire its {POSITION_NAMES[self.position]} at {self.target.id}, "
                f"{self.table.unit.text(self.distance)} away: {needs_text(shot_dice, 0)}."
            )
            if modifiers:
                effects.append(f"To hit: {', '.join(f'{name} {value:+}' for name, value in modifiers.items())}.")
            if self.partial:
                effects.append("Of its base, {in_arc:.0%} is in the arc and {seen:.0%} can be seen.".format(**shares))
            effects.append(f"Expected damage {dice.mean(chances):.2f}; {dice.at_least(chances, 1):.0%} to do any.")
            used += ["half_of"] * (min(shares.values()) < 1) + ["critical_damage"] * bool(self.table.criticals.rows)
            used += self.target.card.rests_on("class")
            if self.firer.card.guns[POSITIONS.index(self.position)][-1]:
                used += ["indirect_minimum", *["as_she_bears_indirect"] * bool(self.conditions.as_she_bears)]
        return untyped_event(
            kind="shot",
            ship=self.firer.id,
            rule=RULE,
            text=text,
            details=details,
            effects=tuple(effects),
            assumed=self.table.parameters.assumed(*dict.fromkeys(used)),
            marks=self._marks,
            **self._evidence(),
        )

    def _evidence(self) -> dict[str, Any]:
        if not self.armed:
            return {}
        margin, line = self._margin(), self._line
        spot = line[1] if line else self.target.pose.at
        pieces = [(self.firer, self.firer.pose), (self.target, self.target.pose)]
        witness = Witness(line) if line else Witness(points=(self._frame.at, spot))
        return {"margin": margin, "witness": witness, **doubt.weigh(self.table, margin, (spot, spot), pieces)._asdict()}

    def _margin(self) -> float:
        """It covers the verdict, and for a shot that is allowed its dice and every modifier."""
        if not self.bears:
            return max(-self._depth, 0)
        field, rings = self.aims.fields, self.aims.rings
        if self.blocked:
            return blocked_margin(field, rings, self._covers(TOUCH))
        parameters, guns = self.table.parameters, self.firer.card.guns[POSITIONS.index(self.position)]
        limits = [parameters[f"{weapon}_range"] for weapon, count in zip(WEAPONS, guns, strict=True) if count]
        limits += [parameters[name] for name in ("point_blank", "long_range", "indirect_minimum") if parameters[name]]
        margin = min(np.abs(self.aims.reaching(np.array(limits)).depths()).min(), self._sight.clear_margin[0])
        halves = self.aims.halves(self._sight)
        ring, in_arc = halves.targets[:, 0], halves.share_in_arc[0]
        # A shift sweeps no more of the base across the sides of the arc than its length times the longest chord.
        chord = np.ptp(ring.imag) if field.flare[0].real < 1e-9 else abs(ring[0] - ring[2])
        halved = abs(in_arc - 0.5) * abs(ring[0] - ring[1]) * abs(ring[1] - ring[2]) / chord
        margin = min(margin, max(halved, field.sides().insides(halves.targets).min()))
        if in_arc >= UNDER_HALF and (covers := self._covers(margin)):
            margin = share_margin(field, halves.targets, covers, OVER_HALF, margin)
        return max(float(margin), 0)

    def _covers(self, within: float) -> Covers:
        one = self.aims
        return covers_near(
            one.layout, self._frame, one.fields.half[0], one.rings, (one.firer[0], one.target[0]), within
        )

    @cached_property
    def _frame(self) -> Pose:
        return self.aims.frames.pose(0)

    @property
    def _line(self) -> tuple[complex, complex] | None:
        _, source, target = self.aims.ranges
        return (
            None
            if self.distance is None
            else (self._frame.place(complex(source[0])), self._frame.place(complex(target[0])))
        )

    def _marks(self) -> Sequence[Mark]:
        marks = [arc_mark(self.aims, 0)] if self.armed else []
        if self._line:
            marks.append(line_mark(self._line, self.blocked))
        if self.partial:
            marks.append(Mark("zone", place_shape(self._sight.seen(0), self._frame), "seen"))
        return marks
