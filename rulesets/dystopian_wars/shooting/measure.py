"""Distance, arc and range band between two pieces."""

from searoom.geometry.collision.separation import separation
from searoom.rulesets.core import names
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.results import Measurement
from searoom.rulesets.core.table import Piece
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship
from searoom.rulesets.dystopian_wars.shooting import shot_ruling


def measure(table: GameTable, first: str, second: str) -> Measurement:
    a, b = table.get(first, Piece), table.get(second, Piece)
    if a is b:
        raise ScenarioError(f"both ends are {a.id}.", "Name two different pieces.")
    for piece in (a, b):
        if not piece.in_play:
            raise ScenarioError(f"{piece.id} is no longer on the table.")
    apart = separation(a.outline, a.pose, b.outline, b.pose)
    distance, line = max(apart.gap, 0), (apart.on_first, apart.on_second)
    band = shot_ruling.range_band(table, distance)
    text = f"{b.id} is {table.unit.text(distance)} from {a.id}, at {band.title()} range"
    shots = shot_ruling.shots(table, a, b, apart) if isinstance(a, Ship) else []
    if shots:
        text += f", in its {names.listed([shot_ruling.ARCS[shot.source] for shot in shots if shot.allowed], 'or')} arc"
    return Measurement(
        table=table, a=a.id, b=b.id, distance=distance, line=line, text=text + ".", shots=shots, details={"range": band}
    )
