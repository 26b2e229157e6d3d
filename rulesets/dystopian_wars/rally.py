"""Whether a ship can Rally where it has ended."""

from __future__ import annotations

from typing import Any

import numpy as np

from geometry.clearance import clearances
from geometry.plane import TOUCH
from geometry.sweep import nearest_points
from rulesets.core.events import Event, Witness
from rulesets.dystopian_wars.condition import Ledger
from rulesets.dystopian_wars.pieces import Battle, Ship, guessed, same_unit
from rulesets.sailing.rulings import Passage
from rulesets.sailing.voyage import layout_of

RULE = (
    "Rally (Rules Glossary 4.03b): not within 2 inches of terrain or of another unit, out of coherency, "
    "with a Crippled model in the unit, or with a Hazard."
)


def rally(ledger: Ledger, passage: Passage, ship: Ship, levels: int, sure: float) -> Event:
    """Rule on it, and remove `levels` of Disorder if it can. `sure` is the margin of the rulings that led here."""
    table, unit = ledger.table, ledger.table.unit
    mates, proximity = table.mates(ship), table.figures["proximity"]
    others = [p for p in table.pieces.values() if p.in_play and not (isinstance(p, Ship) and same_unit(ship, p))]
    # The piece that it struck is the likeliest reason, and spares a search.
    struck = [
        table.pieces[p.id] for p in passage.struck if table.pieces[p.id].in_play and p.id not in {m.id for m in mates}
    ]
    near = struck or others
    gaps = clearances(ship.outline, ship.pose.array, layout_of(near), 2 * proximity)[:, 0] if near else np.empty(0)
    gap = min(float(gaps.min(initial=np.inf)), 2 * proximity)
    nearest = near[gaps.round(7).argmin()] if gap < 2 * proximity else None
    coherent, room = _coherency(table, ship, mates)

    evidence: dict[str, Any] = {}
    if ship.hazard:
        reason = "it has a Hazard"
    elif crippled := [model for model in (ship, *mates) if model.crippled]:
        reason = f"{crippled[0].id} is Crippled"
    else:
        reason = "" if coherent else "it is out of coherency"
        margin = min(abs(gap - proximity), room)
        if nearest and gap <= proximity + TOUCH:
            place = "in contact with" if gap <= TOUCH else f"{unit.text(gap)} from"
            reason, margin = (
                f"it is {place} {nearest.id}, and must be over {unit.text(proximity)} away",
                proximity - gap,
            )
        # A shift moves the end of a stopped move by more than itself, but leaves it beside what it struck.
        if nearest and (struck or not passage.stopped):
            line = nearest_points(ship.outline, ship.pose, nearest.outline, nearest.pose)[0]
            evidence = passage.evidence(margin, nearest, Witness(line))
            if margin > sure:
                # Any doubt is an earlier ruling's, and has been told.
                evidence |= {"margin": sure, "close_call": False, "notes": ()}
    if levels and not reason:
        ledger.change(
            ship,
            disorder=(left := max(ship.disorder - levels, 0)),
            stoic_token=ship.stoic_token and levels <= ship.disorder,
        )
        ledger.say(f"{ship.id} Rallies, and is at Disorder {left}.")
    return Event(
        kind="rally",
        ship=ship.id,
        rule=RULE,
        text=f"{ship.id} cannot Rally: {reason}." if reason else f"{ship.id} can Rally here.",
        details={"allowed": not reason},
        effects=ledger.effects(),
        assumed=guessed(ship, nearest) if evidence else (),
        **evidence,
    )


def _coherency(table: Battle, ship: Ship, mates: list[Ship]) -> tuple[bool, float]:
    """Whether it is in a largest group of its unit, and the shift that could change any link."""
    if not mates:
        return True, np.inf
    models, reach = [ship, *mates], table.figures["coherency"]
    layout = layout_of(models)
    gaps = np.array([clearances(model.outline, model.pose.array, layout, 2 * reach)[:, 0] for model in models])
    joined = gaps <= reach + TOUCH
    for _ in range(len(models).bit_length()):
        joined = joined @ joined
    sizes = joined.sum(axis=1)
    return bool(sizes[0] == sizes.max()), min(float(np.abs(gaps - reach).min()), reach)
