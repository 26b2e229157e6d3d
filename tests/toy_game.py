"""Barges: a toy fourth game, which shows the least that a game must provide.

A barge turns on the spot, and is then set down ahead. If it would overlap another barge, it stays where it was.
"""

from dataclasses import dataclass, replace
from itertools import product

import numpy as np
import shapely

from searoom.geometry.collision.clearance import clearances, edge_clearance
from searoom.geometry.outline import rectangle
from searoom.geometry.plane import TOUCH
from searoom.geometry.pose import Poses, clockwise
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.events import Event, Explanation
from searoom.rulesets.core.facts import LeftTable, Moved
from searoom.rulesets.core.movement import Movement, MoveResults, MoveSet
from searoom.rulesets.core.parameters import Parameters
from searoom.rulesets.core.table import Piece, Table, by_id
from searoom.rulesets.core.units import MM
from searoom.rulesets.game import Game, GameInfo, Listing
from searoom.rulesets.schema.fields import Name
from searoom.rulesets.schema.setup import PieceSpec, Setup, build_pieces
from searoom.rulesets.schema.spec import Spec

HULL = rectangle(20, 50)
RULE = "A barge that would overlap another stays where it was"
#: Each move's name, with its turn in degrees and its length in millimetres.
MOVES = {
    f"{pace} {way}": (turn, length)
    for (pace, length), (way, turn) in product(
        {"slow": 60, "fast": 120}.items(), {"left": -30, "ahead": 0, "right": 30}.items()
    )
}


class BargeSetup(Setup):
    ships: tuple[PieceSpec, ...] = ()


class BargeOrder(Spec):
    ship: Name
    move: Name


@dataclass(frozen=True, kw_only=True)
class Barge(Piece):
    group = "ships"


class BargeMoved(Moved):
    move: str

    def predicate(self):
        return f"goes {self.move}"


class BargeMovement(Movement):
    stride = 120 + HULL.radius

    def candidates(self, options):
        return BargeMoves(self, list(MOVES))


class BargeMoves(MoveSet):
    def __init__(self, movement, names):
        self.movement, self.names = movement, names
        turns, lengths = np.array([MOVES[name] for name in names], float).T
        self.steps = Poses((1j * lengths * clockwise(turns))[:, None], clockwise(turns)[:, None])

    def __len__(self):
        return len(self.names)

    def order(self, index):
        return {"ship": self.movement.piece.id, "move": self.names[index]}

    def misses(self, point):
        return np.abs(self.steps.at[:, 0] - point)

    def resolve(self, starts, samples=None):
        return BargeResults(self, starts, samples)


class BargeResults(MoveResults):
    def __init__(self, moves, starts, samples):
        table, barges = moves.movement.table, moves.movement.table.piece_set(Barge)
        layout = samples.layout(dict.fromkeys(barges.index, HULL)) if samples else barges.layout
        tried = starts.then(moves.steps)
        own = barges.index[moves.movement.piece.id]
        overlaps = np.array([clearances(HULL, row, layout, 0, own) < -TOUCH for row in rows(tried)])
        blocked = overlaps.any(axis=1)
        self._struck = np.where(blocked, overlaps.argmax(axis=1), -1)
        ends = Poses(np.where(blocked, starts.at, tried.at), np.where(blocked, starts.turn, tried.turn))
        super().__init__(moves, ends, edge_clearance(HULL, ends, table.bounds) < -TOUCH)

    @property
    def struck(self):
        return self._struck

    def path(self):
        return shapely.MultiPolygon(
            [*HULL.polygons(self.movement.piece.pose.array), *HULL.polygons(self.ends)]
        ).convex_hull


def rows(poses):
    return [poses[row] for row in range(len(poses.at))]


class Barges(Game):
    info = GameInfo(
        name="barges", title="Barges", unit=MM, parameters=Parameters(()), setup_spec=BargeSetup, sides=("red", "blue")
    )

    def build_table(self, setup):
        def barge(spec):
            return Barge(id=spec.id, type=spec.type, side=spec.side, pose=spec.pose, outline=HULL)

        return Table(
            unit=MM,
            size=setup.table or 900 + 900j,
            pieces=by_id(build_pieces("ships", setup.ships, barge)),
            parameters=self.info.parameters,
            tolerance=setup.tolerance,
            seed=setup.seed,
        )

    def parse_order(self, data):
        return BargeOrder.read(data, MM)

    def catalogue(self):
        return [Listing("ships", "Barge", {"type": "Barge"}, {})]

    def movement(self, table, piece):
        return BargeMovement(table, piece) if piece.in_play else None

    def ordered_move(self, table, order):
        if order.move not in MOVES:
            raise IllegalOrder(f"a barge cannot go {order.move}.")
        return BargeMoves(self.ship_movement(table, order.ship), [order.move])

    def apply(self, table, order):
        move = self.ordered_move(table, order)
        barge = move.movement.piece
        results = move.resolve(barge.pose.array)
        end = results.ends[0].pose(0)
        moved = BargeMoved(barge.id, end, order.move)
        events = [Event(moved, RULE, lambda: Explanation(moved.sentence(), track=lambda: (barge.pose, end)))]
        events += [Event(fact, RULE) for fact, holds in results.verdicts().items() if holds[0]]
        sunk = any(isinstance(event.fact, LeftTable) for event in events)
        return table.with_pieces(replace(barge, pose=end, destroyed=sunk)), events


GAME = Barges()
