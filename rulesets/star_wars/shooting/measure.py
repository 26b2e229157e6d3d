"""Measuring from any piece to any other."""

from typing import Any

from searoom.geometry.collision.separation import separation
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.results import Measurement
from searoom.rulesets.core.table import Piece
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship, Squadron
from searoom.rulesets.star_wars.shooting.shot_ruling import engaged_with, shots_between


def measure(table: GameTable, a: Piece, b: Piece) -> Measurement:
    for piece in (a, b):
        if not piece.in_play:
            raise ScenarioError(f"{piece.id} is not on the table, so nothing can be measured to it.")
    apart = separation(ruler.measured(a), a.pose, ruler.measured(b), b.pose)
    distance, farthest = max(apart.gap, 0.0), ruler.farthest(a, b)
    near, band = ruler.band_of(table, distance, ruler.DISTANCES), ruler.band_of(table, distance, ruler.RANGES[:3])
    far = ruler.band_of(table, farthest, ruler.DISTANCES)
    first = ruler.DISTANCES.index(near) if near else len(ruler.DISTANCES)
    details: dict[str, Any] = {
        "range": band,
        "at": [int(n) for n in ruler.DISTANCES[first : int(far) if far else None]],
        "within": int(far) if far else None,
        "beyond": first or None,
    }
    words = f"at distance {near}" if near else "beyond distance 5"
    words += f", within 1-{far}" if far and far != "1" else ""
    text = f"{b.id} is {table.unit.text(distance)} from {a.id}: {words}, and "
    text += f"at {band} range." if band else "beyond long range."
    if isinstance(a, Squadron) and isinstance(b, Squadron):
        details["engaged"] = b in engaged_with(table, a)
        text += " They are engaged." if details["engaged"] else " They are not engaged."
    fighters = [piece for piece in {a.id: a, b.id: b}.values() if isinstance(piece, Ship | Squadron)]
    return Measurement(
        table=table,
        a=a.id,
        b=b.id,
        distance=distance,
        line=(apart.on_first, apart.on_second if distance else apart.on_first),
        text=text,
        shots=shots_between(table, *fighters) if len(fighters) == 2 else (),
        details=details,
    )
