"""The laws that margins are true: shifting a piece by less than a ruling's margin never changes that verdict."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from searoom.geometry.plane import TOUCH
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.events import Event
from searoom.rulesets.core.facts import Collision, Encounter, Fact, LeftTable, Moved
from searoom.rulesets.core.table import Table
from searoom.rulesets.core.traits import Traits
from searoom.scenarios.scenario import Scenario
from searoom.testing.verdicts import (
    overlapped_by,
    pairs_to_measure,
    require,
    shot_verdict,
    shots_between,
    verdict,
    verdicts,
)

#: How much of a margin a shift uses.
SHARE = 0.99


def move_margins_are_true(scenario: Scenario) -> None:
    """A shift of less than an event's margin leaves that verdict, unless a narrower ruling on the move changes."""
    rng, traits = Random(scenario.start.seed), scenario.game.info.traits
    for number, (before, order, events, _) in enumerate(scenario.steps, 1):
        for event in rng.sample(events, min(len(events), 6)):
            for words, table in _shifted(before, event, rng):
                try:
                    after = scenario.game.apply(table, order)[1]
                except IllegalOrder:
                    continue
                was, now = verdict(event.fact, traits), [verdict(e.fact, traits) for e in after]
                holds = was in now or _move_changed(before, events, event, after, traits)
                require(holds, f"order {number} gives {was}, {words} {now}.")


def shot_margins_are_true(scenario: Scenario) -> None:
    """A shift of less than a shot's margin leaves it refused, or allowed at that range and as obstructed."""
    rng = Random(scenario.start.seed)
    for a, b in pairs_to_measure(scenario.start, 2):
        shots = list(enumerate(shots_between(scenario, scenario.start, a, b)))
        rng.shuffle(shots)
        for index, shot in sorted(shots, key=lambda entry: entry[1].distance is None)[:2] + shots[:1]:
            for words, table in _shifted(scenario.start, shot.ruling, rng):
                shifted = scenario.game.shooting(table).shot(table.pieces[a.id], table.pieces[b.id], index)
                before, now = shot_verdict(shot), shot_verdict(shifted)
                require(before == now, f"{a.id}'s {shot.source} at {b.id}'s {shot.target} is {before}, {words} {now}.")


def _move_changed(table: Table, events: Sequence[Event], event: Event, after: Sequence[Event], traits: Traits) -> bool:
    """Say whether a ruling on where the move goes, with a smaller margin than `event` has, has changed first."""

    def decides_the_move(fact: Fact) -> bool:
        on_obstacle = isinstance(fact, Encounter) and table.pieces[fact.other].group == "obstacles"
        return on_obstacle or isinstance(fact, Moved | Collision | LeftTable)

    was, now = ([e for e in run if decides_the_move(e.fact)] for run in (events, after))
    narrower = any(e.margin is not None and e.margin < (event.margin or 0) for e in was)
    return narrower and verdicts(was, traits) != verdicts(now, traits)


def _shifted(table: Table, event: Event, rng: Random) -> Iterator[tuple[str, Table]]:
    """Give legal tables with one piece shifted by almost the margin: along the deciding line, and some other way."""
    size = min(SHARE * (event.margin or 0) - 3 * TOUCH, abs(table.size))
    if size <= 0:
        return
    start, end = event.witness.line if event.witness and event.witness.line else (0j, 0j)
    along = cmath.rect(1, cmath.phase(end - start))
    pieces = [piece.id for piece in table.pieces.values() if piece.in_play]
    for name in dict.fromkeys([*event.fact.pieces, rng.choice(pieces)]):
        for way in (along, -along, cmath.rect(1, rng.uniform(0, math.tau))):
            piece = replace(table.pieces[name], pose=table.pieces[name].pose.shifted(size * way))
            at = piece.pose.at
            if 0 <= at.real <= table.size.real and 0 <= at.imag <= table.size.imag and not overlapped_by(piece, table):
                shift = f"({size * way.real:.6g}, {size * way.imag:.6g}) mm"
                words = f"with a margin of {event.margin:.6g} mm; but with {name} shifted by {shift} it is"
                yield words, table.with_pieces(piece)
