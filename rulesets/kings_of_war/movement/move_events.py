"""The events of one move that need no dice: how it ended, each firing window and each reaction that it invites."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np
import shapely

from searoom.geometry.plane import TOUCH, Flags, Floats, to_xy
from searoom.rulesets.core import doubt
from searoom.rulesets.core.events import Event, Mark, Witness, untyped_event, untyped_replace
from searoom.rulesets.core.units import Length
from searoom.rulesets.kings_of_war.model.cards import POSITION_NAMES, POSITIONS
from searoom.rulesets.kings_of_war.model.pieces import SKILL, GameTable, Ship
from searoom.rulesets.kings_of_war.movement.step_results import Opponents, StepResults
from searoom.rulesets.kings_of_war.shooting.shot_geometry import ShotGeometry
from searoom.rulesets.kings_of_war.shooting.shot_ruling import arc_mark, bearing_rests_on, line_mark
from searoom.rulesets.path_moves.approach import Approach
from searoom.rulesets.path_moves.move_evidence import MoveEvidence

#: Millimetres of room that no ordinary doubt reaches.
_NEVER_CLOSE = 25.0


class Timed(NamedTuple):
    """An event, and the moment of the move at which it happens."""

    moment: float
    event: Event


class MoveEvents:
    def __init__(self, results: StepResults, ram: bool) -> None:
        self.results, self.table, self.ship, self.ram = results, results.table, results.ship, ram
        self.passage = MoveEvidence(results.path_results)
        #: The figures that the path rests on: as far as the end of each step, and in all.
        turned = np.logical_or.accumulate(results.moves.turns[:, 0] != 0).tolist()
        self._figures = [
            (*self.ship.card.rests_on("movement", *["turn"] * turns), *("turn_timing", "turn_pivot") * turns)
            for turns in turned
        ]
        self.path_figures = self._figures[-1]

    def end_figures(self, step: int) -> tuple[str, ...]:
        """Those that decide where a step's shots are taken."""
        turns, late = (
            self.results.moves.turns[step + 1, 0] != 0,
            self.table.parameters.rule("shot_timing") == "after-turn",
        )
        return (*self._figures[step + late], *["shot_timing"] * int(turns))

    def assumed(self, used: Iterable[str]) -> tuple[str, ...]:
        return self.table.parameters.assumed(*dict.fromkeys(used))

    def moved(self, move: str) -> Event:
        return self.passage.moved(move, "Movement", self.assumed(self.path_figures))

    def endings(self) -> Iterator[Timed]:
        """Each collision, each ship that it slipped past, and leaving the table."""
        passage, results, ship = self.passage, self.results, self.ship
        # What stops a step comes before that step's shots, and what stops a turn comes after them.
        moment = passage.when + (1e-7 if passage.turning else -1e-7)
        test = f"a Skill Test, {SKILL[ship.crew]}+ on a D6"
        evade = f"{ship.id} rolls to evade ({test}), and is at -1 to hit for the rest of its activation."
        if self.ram:
            evade = f"{ship.id} means to ram, so it fails to evade without rolling."
        for other in passage.struck:
            theirs = other.card.rests_on() if isinstance(other, Ship) else ()
            event = passage.collision(other, "Collisions", self.assumed(("contact", *self.path_figures, *theirs)))
            rest = "Searoom does not have the rule for what contact then does: give the result in a record order."
            yield Timed(moment, untyped_replace(event, effects=(evade,), notes=(*event.notes, rest)))
        for i in results.path_results.passable:
            if (
                np.isfinite(when := results.contact_moments[i, 0])
                and (other := results.path_results.solids[i]) not in passage.struck
            ):
                event = untyped_event(
                    kind="evade", ship=ship.id, rule="Evading", text=f"{ship.id} meets {other.id} and slips past."
                )
                yield Timed(float(when), untyped_replace(event, details={"other": other.id}, effects=(evade,)))
        if passage.off_table:
            event = passage.left_table(
                "Leaving the table", self.assumed(("table_edge", *self.table.size_figures, *self.path_figures))
            )
            if results.lost[0]:
                yield Timed(moment, untyped_replace(event, effects=(f"{ship.id} is out of the game.",)))
            else:
                yield Timed(moment, untyped_replace(event, text=f"{ship.id} stops at the table's edge."))

    def windows(self, sunk: dict[str, float]) -> Iterator[Timed]:
        """`sunk` gives the moments at which ships went down, which shut their windows."""
        found, opens, closes = self.results.windows()
        ships, movement = self.table.ships, self.ship.card.movement
        if sunk:
            gone = np.array([sunk.get(ship.id, np.inf) for ship in ships])[found.target]
            gone = np.minimum(gone, sunk.get(self.ship.id, np.inf))
            closes = np.minimum(closes, (gone - 2 * found.spot - 1) * movement)
            found, opens, closes = found.only(opens <= closes), opens[opens <= closes], closes[opens <= closes]
        if not len(found):
            return
        middles, runs = (opens + closes) / 2, self.results.run_starts[found.spot]
        if self.passage.stopped:
            rooms = found.ahead(middles).depths()
        else:
            rooms = found.depths_on(self.results.lengths[found.spot, 0], middles)
        starts, ends = found.spot * movement + opens, found.spot * movement + closes
        margins = self.surely(rooms, found.spot + 1 + (starts + ends) / 2 / movement).tolist()
        depths, starts, ends = rooms.tolist(), starts.tolist(), ends.tolist()
        firsts, lasts = runs.place(1j * np.array([opens, closes])).tolist()
        keys, steps = list(zip(found.position.tolist(), found.target.tolist(), strict=True)), found.spot.tolist()
        stretches: list[list[int]] = []
        for i in sorted(range(len(keys)), key=lambda i: (keys[i], steps[i])):
            if stretches and keys[last := stretches[-1][-1]] == keys[i] and starts[i] - ends[last] <= TOUCH:
                stretches[-1].append(i)
            else:
                stretches.append([i])
        drawing = _Drawing(found, middles)
        for parts in stretches:
            i, first, last = max(parts, key=depths.__getitem__), parts[0], parts[-1]
            position, other, start, end = POSITIONS[keys[i][0]], ships[keys[i][1]], starts[first], ends[last]
            event = untyped_event(
                kind="bears",
                ship=self.ship.id,
                rule="Fire as She Bears",
                text=f"{self.ship.id} has {other.id} in arc and range of its {POSITION_NAMES[position]} "
                f"{self._stretch(start, end)}.",
                details={"other": other.id, "position": position, "from": Length(start), "to": Length(end)},
                witness=Witness(points=(firsts[first], lasts[last], other.pose.at)),
                assumed=self.assumed((*bearing_rests_on(self.ship, position, other), *self._figures[steps[last]])),
                marks=partial(self._window_marks, drawing, i, start, end),
                **self._evidence(depths[i], margins[i], other, other.pose.at),
            )
            yield Timed(steps[first] + 1 + start / movement, event)

    def _stretch(self, start: float, end: float) -> str:
        text = self.table.unit.text
        if end > start + TOUCH:
            return f"from {text(start)} to {text(end)} of its move"
        return f"only after {text(start)}" if self.passage.travelled else "where it lies"

    def reactions(self, table: GameTable) -> list[Event]:
        """Those that each step invites, from the enemies on `table`."""
        results = self.results
        opponents = results.opponents if table is self.table else Opponents(table, self.ship)
        found = opponents.reactions_to(results.step_ends, results.invites_reaction)
        if not len(found):
            return []
        # No margin exceeds the move's own, so there is no need to look further than that for what might block.
        around = max(self.passage.margin, _NEVER_CLOSE)
        sight = found.sight(around)
        if sight.blocked.all():
            return []
        rooms = np.minimum(np.minimum(found.depths(), sight.clear_margin), around)
        poses, events = list(results.step_ends), []
        drawing = _Drawing(found)
        for i, line in enumerate(drawing.lines):
            if sight.blocked[i]:
                continue
            firer, position, step = table.ships[found.firer[i]], POSITIONS[found.position[i]], int(found.spot[i])
            distance, room = Length(found.ranges.distance[i]), float(rooms[i])
            event = untyped_event(
                kind="reaction",
                ship=firer.id,
                rule="Fire as She Bears",
                text=f"{firer.id} may Fire as She Bears with its {POSITION_NAMES[position]}, at -2: "
                f"{self.ship.id} ends step {step + 1} in it, {table.unit.text(distance)} away.",
                details={"other": self.ship.id, "position": position, "step": step + 1, "distance": distance},
                assumed=self.assumed((*bearing_rests_on(firer, position, self.ship), *self.end_figures(step))),
                marks=partial(drawing.marks, i),
                witness=Witness(line, tried=(poses[step],)),
                **self._evidence(room, self.surely_at_end(room, step), firer, line[1]),
            )
            events.append(event)
        return events

    def surely(self, margins: Floats | float, moments: Floats | float) -> Floats:
        """The margins of what holds at moments on a run, given that a shift could also stop the ship sooner."""
        sure = np.maximum(np.minimum(margins, self.passage.margin), 0)
        return np.minimum(sure, self._approach.comes_after(moments)) if self.passage.stopped else sure

    def surely_at_end(self, margin: float, step: int) -> float:
        """The same for the end of a step, which moves if contact comes sooner or later."""
        passage = self.passage
        if not passage.stopped or self.results.moments[step, 0] < passage.when:
            return float(self.surely(margin, self.results.moments[step, 0]))
        moments, legs = self._approach.moments, self.results.path_results.paths.legs
        # Turning swings the far end of a ship's own arcs, so only contact on the run itself is allowed for.
        elsewhere = (moments[:-1] < 2 * step + 1) | (moments[1:] > 2 * step + 2)
        room = margin - np.abs(legs.travelled(moments) - passage.travelled)
        return max(min(passage.margin, self._approach.avoids(elsewhere), self._approach.keeps(room)), 0)

    @cached_property
    def _approach(self) -> Approach:
        return self.passage.approach(self.passage.struck[0] if self.passage.struck else None)

    def _evidence(self, room: float, margin: float, other: Ship, target: complex) -> dict[str, Any]:
        """Doubt over the path itself is said once, by the move, so only `room` makes a close call here."""
        known = doubt.weigh(self.table, room, (target, target), [(self.ship, self.ship.pose), (other, other.pose)])
        return {"margin": margin, **known._asdict()}

    def _window_marks(self, drawing: _Drawing, i: int, start: float, end: float) -> Sequence[Mark]:
        """The arc and the range at the middle of a window, and the stretch of the path for which it is open."""
        steps = np.arange(len(self.results.starts))[:, None]
        shares = np.array([start, end]) / self.ship.card.movement - steps
        moments = (2 * steps + 1 + shares.clip(0, 1))[(shares[:, 0] <= 1) & (shares[:, 1] >= 0)].ravel()
        centres = to_xy(self.results.path_results.paths.at(moments, 0).at)
        return [
            *drawing.marks(i),
            *([Mark("path", shapely.LineString(centres), "bears")] if end > start + TOUCH else []),
        ]


class _Drawing:
    """The marks of many aims, worked out together when the first is drawn."""

    def __init__(self, aims: ShotGeometry, ahead: Floats | None = None) -> None:
        self._given, self._ahead = aims, ahead

    @cached_property
    def _aims(self) -> ShotGeometry:
        return self._given if self._ahead is None else self._given.ahead(self._ahead)

    @cached_property
    def lines(self) -> list[tuple[complex, complex]]:
        """Along which range is measured, on the table."""
        return list(zip(*(self._aims.frames.place(ends).tolist() for ends in self._aims.ranges[1:]), strict=True))

    @cached_property
    def _blocked(self) -> Flags:
        return self._aims.sight().blocked

    def marks(self, i: int) -> Sequence[Mark]:
        return [arc_mark(self._aims, i), line_mark(self.lines[i], bool(self._blocked[i]))]
