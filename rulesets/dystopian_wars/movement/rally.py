"""Whether a ship can Rally where it has ended."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from searoom.geometry.collision.clearance import clearances
from searoom.geometry.collision.sweep import nearest_points
from searoom.geometry.plane import TOUCH
from searoom.rulesets.core.events import Event, Explanation, Witness
from searoom.rulesets.core.table import Piece
from searoom.rulesets.dystopian_wars.model.facts import RallyCheck
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship, assumed_shapes
from searoom.rulesets.dystopian_wars.model.table_changes import TableChanges
from searoom.rulesets.path_moves.move_evidence import MoveEvidence
from searoom.rulesets.path_moves.path_results import layout_of

RULE = (
    "Rally (Rules Glossary 4.03b): not within 2 inches of terrain or of another unit, out of coherency, "
    "with a Crippled model in the unit, or with a Hazard."
)


class _Position(NamedTuple):
    """Why a ship's position forbids a Rally, if it does, and what decided that."""

    reason: str
    nearest: Piece | None = None
    #: How far the deciding gap is from its limit, or None where no margin can be sure.
    room: float | None = None


def rally(changes: TableChanges, move: MoveEvidence, ship: Ship, levels: int, earlier: Sequence[Event]) -> Event:
    """Rule on a Rally, and remove `levels` of Disorder if it is allowed. `earlier` are the rulings that led here."""
    mates = changes.table.unit_mates(ship)
    if ship.hazard:
        reason, nearest, room = _Position("it has a Hazard")
    elif crippled := [model for model in (ship, *mates) if model.crippled]:
        reason, nearest, room = _Position(f"{crippled[0].id} is Crippled")
    else:
        reason, nearest, room = _check_position(changes.table, move, ship, mates)
    if levels and not reason:
        left = max(ship.disorder - levels, 0)
        changes.change(ship, disorder=left, stoic_token=ship.stoic_token and levels <= ship.disorder)
        changes.say(f"{ship.id} Rallies, and is at Disorder {left}.")
    fact, effects = RallyCheck(ship.id, not reason), changes.take_effects()

    def explain() -> Explanation:
        text = f"{ship.id} cannot Rally: {reason}." if reason else fact.sentence()
        if room is None:
            return Explanation(text, effects=effects)
        line = nearest_points(ship.outline, ship.pose, nearest.outline, nearest.pose)[0] if nearest else None
        evidence = move.evidence(room, Witness(line, () if line else (ship.pose.at,)))
        least = min(event.margin for event in earlier if event.margin is not None)
        evidence = replace(evidence, margin=min(evidence.margin, least))
        return Explanation(text, evidence, effects, assumed=assumed_shapes(ship, nearest))

    return Event(fact, RULE, explain)


def _check_position(table: GameTable, move: MoveEvidence, ship: Ship, mates: Sequence[Ship]) -> _Position:
    proximity, own = table.parameters["proximity"], {model.id for model in (ship, *mates)}
    # What it struck is reason enough, and spares a search.
    struck = [table.pieces[p.id] for p in move.struck if table.pieces[p.id].in_play and p.id not in own]
    others = struck or [piece for piece in table.pieces.values() if piece.in_play and piece.id not in own]
    gaps = clearances(ship.outline, ship.pose.array, layout_of(others), 2 * proximity)[:, 0] if others else np.empty(0)
    gap = float(gaps.min(initial=2 * proximity))
    nearest = others[gaps.round(7).argmin()] if gap < 2 * proximity else None
    if nearest and gap <= proximity + TOUCH:
        place = "in contact with" if gap <= TOUCH else f"{table.unit.text(gap)} from"
        reason, room = (
            f"it is {place} {nearest.id}, and must be over {table.unit.text(proximity)} away",
            proximity - gap,
        )
    else:
        coherent, link_room = _coherency(table, ship, mates)
        reason, room = "" if coherent else "it is out of coherency", min(gap - proximity, link_room)
    # A shift moves the end of a stopped move by more than itself, so there only what it struck has a margin.
    return _Position(reason, nearest, None if move.stopped and not struck else room)


def _coherency(table: GameTable, ship: Ship, mates: Sequence[Ship]) -> tuple[bool, float]:
    """Say whether a ship is in a largest group of its unit, and give the shift that could change any link."""
    if not mates:
        return True, np.inf
    models, reach = [ship, *mates], table.parameters["coherency"]
    layout = layout_of(models)
    gaps = np.array([clearances(model.outline, model.pose.array, layout, 2 * reach)[:, 0] for model in models])
    joined = gaps <= reach + TOUCH
    for _ in range(len(models).bit_length()):
        joined = joined @ joined
    sizes = joined.sum(axis=1)
    return bool(sizes[0] == sizes.max()), min(float(np.abs(gaps - reach).min()), reach)
