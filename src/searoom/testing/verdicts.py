"""What the laws share: how one fails, and what it means for two rulings to agree."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from searoom.geometry.collision.clearance import near_gaps
from searoom.geometry.plane import TOUCH
from searoom.geometry.pose import Pose
from searoom.rulesets.core.events import Event
from searoom.rulesets.core.results import OrderData, Shot
from searoom.rulesets.core.table import Piece, PieceSet, Table
from searoom.rulesets.schema.spec import folded_keys
from searoom.scenarios.replay import Step
from searoom.scenarios.scenario import Scenario

#: Millimetres and degrees by which two ends of one move may differ. A glancing contact magnifies rounding.
SAME_PLACE = 1e-3
#: The fields of an event that are part of its verdict. The rest are lengths, dice and words.
DECIDED = ("other", "allowed", "position", "step", "speed")
#: The keys of an order that decide where the ship goes.
STEERING = ("ship", "move", "tool", "navigate", "use", "skip", "speed", "emergency")


class Broken(AssertionError):
    """A law does not hold. The message says where."""


def require(holds: object, message: str) -> None:
    if not holds:
        raise Broken(message)


class Move(NamedTuple):
    """An order that moves a ship, and what came of it."""

    number: int
    #: With its move spelt as Searoom prints it.
    order: OrderData
    step: Step
    moved: Event

    @property
    def ship(self) -> Piece:
        """As it was before the move."""
        return self.step.before.pieces[self.moved.ship]

    @property
    def course(self) -> OrderData:
        """Its order without the dice, shots and choices, which another table might make illegal."""
        return {key: value for key, value in self.order.items() if key in STEERING}

    def __str__(self) -> str:
        return f'order {self.number} ({self.ship.id} "{self.order["move"]}")'


def moves_in(scenario: Scenario) -> Iterator[Move]:
    written = map(folded_keys, scenario.data.get("orders", ()))
    for number, (order, step) in enumerate(zip(written, scenario.steps, strict=True), 1):
        if "move" in order and (moved := moved_in(step.events)):
            yield Move(number, order | {"move": moved.details["move"]}, step, moved)


def moved_in(events: Sequence[Event]) -> Event | None:
    return next((event for event in events if event.kind == "moved"), None)


def end_of(events: Sequence[Event]) -> Pose:
    moved = moved_in(events)
    assert moved
    return Pose(moved.details["at"], moved.details["heading"])


def ruled(scenario: Scenario, table: Table, order: OrderData) -> Sequence[Event]:
    return scenario.game.apply(table, scenario.game.parse_order(order))[1]


def out_of_turn(table: Table) -> Table:
    """Where the wind gives the order of play, moving pieces about changes it. So let any ship go."""
    free: dict[str, Any] = {"whole_game": False} if getattr(table, "wind", None) else {}
    return replace(table, **free)


def verdict(event: Event) -> str:
    """Such as "corvette overlap other=victory speed=2"."""
    # The step at which a shot is taken is the player's choice.
    keys = [key for key in DECIDED if key in event.details and (event.kind, key) != ("shot", "step")]
    return " ".join([event.ship, event.kind, *(f"{key}={event.details[key]}" for key in keys)])


def verdicts(events: Sequence[Event]) -> list[str]:
    return sorted(verdict(event) for event in events if event.margin is not None or event.kind == "moved")


def shot_verdict(shot: Shot) -> tuple[Any, ...]:
    return ("allowed", shot.range, "obstructed" if shot.obstructed else "clear") if shot.allowed else ("refused",)


def same_place(a: Pose, b: Pose, within: float = SAME_PLACE) -> bool:
    return abs(a.at - b.at) <= within and abs((a.heading - b.heading + 180) % 360 - 180) <= within


def place_text(table: Table, pose: Pose) -> str:
    x, y = table.unit.export(pose.at)
    return f"({x:.8g}, {y:.8g}), heading {pose.heading % 360:.8g}"


def solid_pieces(table: Table) -> list[Piece]:
    return [piece for piece in table.pieces.values() if piece.in_play and piece.solid]


def overlapped_by(piece: Piece, table: Table) -> set[str]:
    """The solid pieces that a solid piece overlaps."""
    if not (piece.in_play and piece.solid):
        return set()
    solid = PieceSet([other for other in solid_pieces(table) if other.id != piece.id])
    gaps = near_gaps(piece.outline, piece.pose.array, solid.layout)
    return {solid.pieces[i].id for i in gaps.piece[gaps.gap < -TOUCH]}


def pairs_to_measure(table: Table, most: int = 4) -> list[tuple[Piece, Piece]]:
    """From the first ship to the fighters nearest it, and back from the nearest."""
    fighters = [piece for piece in table.pieces.values() if piece.in_play and piece.group != "obstacles"]
    others = sorted(fighters[1:], key=lambda piece: abs(piece.pose.at - fighters[0].pose.at))
    return [(fighters[0], other) for other in others[:most]] + [(other, fighters[0]) for other in others[:1]]
