"""The Fire as She Bears events of one move: the mover's firing windows, and the reactions that it invites.

The rule for who may react is `Opponents.reactions_to`. Margins are worked out for all events when one is explained.
"""

from collections.abc import Iterator, Mapping
from functools import cache, partial

import numpy as np
import shapely

from searoom.geometry.plane import TOUCH, Floats, to_xy
from searoom.rulesets.core.events import Event, Evidence, Explanation, Mark, Witness
from searoom.rulesets.core.units import Length
from searoom.rulesets.kings_of_war.model.cards import POSITION_NAMES, POSITIONS
from searoom.rulesets.kings_of_war.model.facts import HAIRLINE, FiringWindow, Reaction
from searoom.rulesets.kings_of_war.model.pieces import GameTable
from searoom.rulesets.kings_of_war.movement.move_events import MoveEvents, Timed
from searoom.rulesets.kings_of_war.movement.step_results import Windows
from searoom.rulesets.kings_of_war.shooting.opponents import Opponents
from searoom.rulesets.kings_of_war.shooting.shot_evidence import bearing_rests_on, marks

RULE = "Fire as She Bears"
#: Millimetres of room that no ordinary doubt reaches.
_NEVER_CLOSE = 25.0


def reactions(move: MoveEvents, table: GameTable) -> list[Event[Reaction]]:
    """Give the reactions that each step invites from the enemies on `table`."""
    results, mover = move.results, move.ship
    opponents = results.opponents if table is move.table else Opponents(table, mover)
    shots = opponents.reactions_to(results.step_ends, results.invites_reaction)
    if not len(shots):
        return []
    sight = cache(shots.sight)

    @cache
    def rooms() -> Floats:
        # No margin exceeds the move's own, so there is no need to look further than that for what might block.
        around = max(move.evidence.margin, _NEVER_CLOSE)
        nearest: Floats = np.minimum(shots.depths(), sight(around).clear_margin)
        return np.minimum(nearest, around)

    def explain(fact: Reaction, i: int) -> Explanation:
        firer, step, line, room = table.ships[shots.firer[i]], fact.step - 1, shots.range_line(i), float(rooms()[i])
        witness = Witness(line, tried=(results.step_ends.pose(step),))
        return Explanation(
            f"{firer.id} may Fire as She Bears with its {POSITION_NAMES[fact.position]}, at -2: "
            f"{mover.id} ends step {fact.step} in it, {table.unit.text(fact.distance)} away.",
            Evidence(move.margin_at_step_end(room, step), witness),
            assumed=move.assumed(*bearing_rests_on(firer, fact.position, mover), *move.step_end_rests_on(step)),
            marks=lambda: marks(shots, i=i),
        )

    events = []
    for i in np.flatnonzero(~sight(_NEVER_CLOSE).blocked).tolist():
        firer, position = table.ships[shots.firer[i]], POSITIONS[shots.position[i]]
        fact = Reaction(firer.id, mover.id, position, int(shots.spot[i]) + 1, Length(shots.ranges.distance[i]))
        events.append(Event(fact, RULE, partial(explain, fact, i)))
    return events


def firing_windows(move: MoveEvents, sunk: Mapping[str, float]) -> Iterator[Timed]:
    """Give each stretch of the move on which a position bears on an enemy. `sunk` holds the moments of sinkings."""
    shots, opens, closes = _until_sunk(move, sunk) if sunk else move.results.windows()
    mover, movement, middles = move.ship, move.ship.card.movement, (opens + closes) / 2
    steps = shots.spot.tolist()
    starts, ends = (shots.spot * movement + opens).tolist(), (shots.spot * movement + closes).tolist()
    at_middles = cache(lambda: shots.ahead(middles))
    blocked = cache(lambda: at_middles().sight().blocked)

    @cache
    def measures() -> tuple[list[float], list[float], list[list[complex]]]:
        """Give each window's room, its margin, and the mover's centre as it opens and as it closes."""
        stopped, lengths = move.evidence.stopped, move.results.lengths[shots.spot, 0]
        rooms = at_middles().depths() if stopped else shots.depths_on(lengths, middles)
        margins = move.margins_on_run(rooms, 2 * shots.spot + 1 + middles / movement)
        centres = move.results.run_starts[shots.spot].place(1j * np.array([opens, closes]))
        return rooms.tolist(), margins.tolist(), centres.tolist()

    def explain(fact: FiringWindow, parts: list[int]) -> Explanation:
        rooms, margins, (opening, closing) = measures()
        best = max(parts, key=rooms.__getitem__)
        other = move.table.ships[shots.target[best]]
        witness = Witness(points=(opening[parts[0]], closing[parts[-1]], other.pose.at))
        return Explanation(
            f"{mover.id} has {other.id} in arc and range of its {POSITION_NAMES[fact.position]} {_where(move, fact)}.",
            Evidence(margins[best], witness),
            assumed=move.assumed(*bearing_rests_on(mover, fact.position, other), *move.path_rests_on(steps[parts[-1]])),
            marks=lambda: [*marks(at_middles(), bool(blocked()[best]), i=best), *_path_marks(move, fact)],
        )

    pairs = list(zip(shots.position.tolist(), shots.target.tolist(), strict=True))
    # A window that is still open as one step ends runs on into the next.
    joined: list[list[int]] = []
    for i in sorted(range(len(pairs)), key=lambda i: (pairs[i], steps[i])):
        if joined and pairs[last := joined[-1][-1]] == pairs[i] and starts[i] - ends[last] <= TOUCH:
            joined[-1].append(i)
        else:
            joined.append([i])
    for parts in joined:
        (position, target), start = pairs[parts[0]], starts[parts[0]]
        end = ends[parts[-1]]
        hairline = end - start < min(move.evidence.travelled, HAIRLINE) - TOUCH
        fact = FiringWindow(mover.id, move.table.ships[target].id, POSITIONS[position], start, end, hairline)
        yield Timed(steps[parts[0]] + 1 + start / movement, Event(fact, RULE, partial(explain, fact, parts)))


def _until_sunk(move: MoveEvents, sunk: Mapping[str, float]) -> Windows:
    """Shut each window when either of its ships sinks."""
    shots, opens, closes = move.results.windows()
    sinks = np.array([sunk.get(ship.id, np.inf) for ship in move.table.ships])
    moments = np.minimum(sinks[shots.target], sinks[shots.firer])
    closes = np.minimum(closes, (moments - 2 * shots.spot - 1) * move.ship.card.movement)
    kept = opens <= closes
    return Windows(shots.only(kept), opens[kept], closes[kept])


def _where(move: MoveEvents, window: FiringWindow) -> str:
    text = move.table.unit.text
    if window.end > window.start + TOUCH:
        return f"from {text(window.start)} to {text(window.end)} of its move"
    return f"only after {text(window.start)}" if move.evidence.travelled else "where it lies"


def _path_marks(move: MoveEvents, window: FiringWindow) -> list[Mark]:
    """Draw the stretch of the path on which a window is open."""
    if window.end <= window.start + TOUCH:
        return []
    steps = np.arange(len(move.results.starts))[:, None]
    shares = np.array([window.start, window.end]) / move.ship.card.movement - steps
    moments = (2 * steps + 1 + shares.clip(0, 1))[(shares[:, 0] <= 1) & (shares[:, 1] >= 0)].ravel()
    return [Mark("path", shapely.LineString(to_xy(move.results.path_results.paths.at(moments, 0).at)), "bears")]
