"""Whether a ship can Rally where it has ended."""

from typing import Any

import numpy as np

from searoom.geometry.collision.clearance import clearances
from searoom.geometry.collision.sweep import nearest_points
from searoom.geometry.plane import TOUCH
from searoom.rulesets.core.events import Event, Witness, untyped_event
from searoom.rulesets.dystopian_wars.model.condition import Ledger
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship, guessed
from searoom.rulesets.path_moves.move_evidence import MoveEvidence
from searoom.rulesets.path_moves.path_results import layout_of

RULE = (
    "Rally (Rules Glossary 4.03b): not within 2 inches of terrain or of another unit, out of coherency, "
    "with a Crippled model in the unit, or with a Hazard."
)


def rally(ledger: Ledger, passage: MoveEvidence, ship: Ship, levels: int, sure: float) -> Event:
    """Rule on it, and remove `levels` of Disorder if it can. `sure` is the margin of the rulings that led here."""
    mates = ledger.table.mates(ship)
    evidence: dict[str, Any] = {}
    if ship.hazard:
        reason = "it has a Hazard"
    elif crippled := [model for model in (ship, *mates) if model.crippled]:
        reason = f"{crippled[0].id} is Crippled"
    else:
        reason, evidence = _placing(ledger.table, passage, ship, mates)
        if evidence and evidence["margin"] >= sure:
            evidence |= {"margin": sure, "close_call": False, "notes": ()}  # an earlier ruling has told of any doubt
    if levels and not reason:
        left = max(ship.disorder - levels, 0)
        ledger.change(ship, disorder=left, stoic_token=ship.stoic_token and levels <= ship.disorder)
        ledger.say(f"{ship.id} Rallies, and is at Disorder {left}.")
    return untyped_event(
        kind="rally",
        ship=ship.id,
        rule=RULE,
        text=f"{ship.id} cannot Rally: {reason}." if reason else f"{ship.id} can Rally here.",
        details={"allowed": not reason},
        effects=ledger.effects(),
        **evidence,
    )


def _placing(table: GameTable, passage: MoveEvidence, ship: Ship, mates: list[Ship]) -> tuple[str, dict[str, Any]]:
    """Why it cannot Rally where it stands, if it cannot, and the evidence."""
    proximity, own = table.parameters["proximity"], {model.id for model in (ship, *mates)}
    # What it struck is reason enough, and spares a search.
    struck = [table.pieces[p.id] for p in passage.struck if table.pieces[p.id].in_play and p.id not in own]
    others = struck or [piece for piece in table.pieces.values() if piece.in_play and piece.id not in own]
    gaps = clearances(ship.outline, ship.pose.array, layout_of(others), 2 * proximity)[:, 0] if others else np.empty(0)
    gap = float(gaps.min(initial=2 * proximity))
    nearest = others[gaps.round(7).argmin()] if gap < 2 * proximity else None
    if nearest and gap <= proximity + TOUCH:
        place = "in contact with" if gap <= TOUCH else f"{table.unit.text(gap)} from"
        reason = f"it is {place} {nearest.id}, and must be over {table.unit.text(proximity)} away"
        margin = proximity - gap
    else:
        coherent, room = _coherency(table, ship, mates)
        reason, margin = "" if coherent else "it is out of coherency", min(gap - proximity, room)
    if passage.stopped and not struck:
        return reason, {}  # a shift moves the end of a stopped move by more than itself, so no margin is sure
    line = nearest_points(ship.outline, ship.pose, nearest.outline, nearest.pose)[0] if nearest else None
    witness = Witness(line, () if line else (ship.pose.at,))
    return reason, _old(passage.evidence(margin, nearest, witness)) | {"assumed": guessed(ship, nearest)}


def _coherency(table: GameTable, ship: Ship, mates: list[Ship]) -> tuple[bool, float]:
    """Whether it is in a largest group of its unit, and the shift that could change any link."""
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


def _old(e: Any) -> dict[str, Any]:
    return {
        "margin": e.margin,
        "witness": e.witness,
        "close_call": bool(e.doubt),
        "notes": (e.doubt,) if e.doubt else (),
    }
