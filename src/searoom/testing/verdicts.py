"""What the laws share: how one fails, and what it means for two rulings to agree."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from typing import NamedTuple

from searoom.geometry.collision.clearance import near_gaps
from searoom.geometry.plane import TOUCH
from searoom.geometry.pose import Pose
from searoom.rulesets.core.events import Event
from searoom.rulesets.core.facts import Fact, Moved
from searoom.rulesets.core.results import OrderData, Shot
from searoom.rulesets.core.solids import solids
from searoom.rulesets.core.table import Piece, PieceSet, Table, keep_apart
from searoom.rulesets.core.traits import Traits
from searoom.rulesets.schema.spec import folded_keys
from searoom.scenarios.replay import Step
from searoom.scenarios.scenario import Scenario

#: Millimetres and degrees by which two ends of one move may differ. A glancing contact magnifies rounding.
SAME_PLACE = 1e-3
OTHER_HAND = frozendict(left="right", right="left", L="R", R="L")


class Broken(AssertionError):
    """A law does not hold. The message says where."""


def require(holds: object, message: str) -> None:
    if not holds:
        raise Broken(message)


class RuledMove(NamedTuple):
    """An order that moves a ship, and what came of it."""

    number: int
    #: With its move spelt as Searoom prints it.
    order: OrderData
    #: The order without the dice, shots and choices, which another table might make illegal.
    course: OrderData
    step: Step
    moved: Event

    @property
    def ship(self) -> Piece:
        """The ship as it was before the move."""
        return self.step.before.pieces[self.moved.ship]

    def __str__(self) -> str:
        return f'order {self.number} ({self.ship.id} "{self.order["move"]}")'


def moves_in(scenario: Scenario) -> Iterator[RuledMove]:
    traits, written = scenario.game.info.traits, map(folded_keys, scenario.data.get("orders", ()))
    for number, (order, step) in enumerate(zip(written, scenario.steps, strict=True), 1):
        moved = next((event for event in step.events if isinstance(event.fact, Moved)), None)
        if moved and "move" in order:
            printed = moved.fact.json_fields()
            spelt = order | {key: printed[key] for key in traits.handed_keys if key in printed}
            course = {key: spelt[key] for key in traits.steering_keys or spelt if key in spelt}
            yield RuledMove(number, spelt, course, step, moved)


def facts_of[F: Fact](kind: type[F], events: Sequence[Event]) -> list[F]:
    return [event.fact for event in events if isinstance(event.fact, kind)]


def end_of(events: Sequence[Event]) -> Pose:
    return facts_of(Moved, events)[0].end


def ruled(scenario: Scenario, table: Table, order: OrderData) -> Sequence[Event]:
    return scenario.game.apply(table, scenario.game.parse_order(order))[1]


def verdict(fact: Fact, traits: Traits, mirrored: bool = False) -> str:
    """Spell out what geometry decided in a fact, such as "corvette overlap other=victory"."""
    words = [fact.ship, fact.kind]
    for field in fields(fact):
        if field.compare and field.name in traits.verdict_fields:
            value = str(getattr(fact, field.name))
            if mirrored and value not in fact.pieces:
                value = OTHER_HAND.get(value, value)
            words.append(f"{field.name}={value}")
    return " ".join(words)


def verdicts(events: Sequence[Event], traits: Traits, mirrored: bool = False) -> list[str]:
    """Give the verdicts of the geometric events, sorted."""
    geometric = [event.fact for event in events if event.margin is not None or isinstance(event.fact, Moved)]
    return sorted(verdict(fact, traits, mirrored) for fact in geometric)


def same_verdicts(ours: Sequence[Event], theirs: Sequence[Event], traits: Traits, mirrored: bool = False) -> bool:
    """Tell whether two rulings have the same `verdicts`. If all their facts agree, neither need be explained."""
    our_facts = sorted(verdict(event.fact, traits) for event in ours)
    their_facts = sorted(verdict(event.fact, traits, mirrored) for event in theirs)
    return our_facts == their_facts or verdicts(ours, traits) == verdicts(theirs, traits, mirrored)


def shots_between(scenario: Scenario, table: Table, a: Piece, b: Piece) -> Sequence[Shot]:
    """Rule on the shots of one piece at another, as they stand on a table."""
    return scenario.game.shooting(table).shots(table.pieces[a.id], table.pieces[b.id])


def shot_verdict(shot: Shot) -> tuple[str | None, ...]:
    return ("allowed", shot.range, "obstructed" if shot.obstructed else "clear") if shot.allowed else ("refused",)


def same_place(a: Pose, b: Pose, within: float = SAME_PLACE) -> bool:
    return abs(a.at - b.at) <= within and abs((a.heading - b.heading + 180) % 360 - 180) <= within


def place_text(table: Table, pose: Pose) -> str:
    x, y = table.unit.export(pose.at)
    return f"({x:.8g}, {y:.8g}), heading {pose.heading % 360:.8g}"


def overlapped_by(piece: Piece, table: Table) -> set[str]:
    """Give the solid pieces that a solid piece overlaps."""
    if not (piece.in_play and piece.solid):
        return set()
    solid = PieceSet([other for other in solids(table) if other.id != piece.id and keep_apart(piece, other)])
    gaps = near_gaps(piece.outline, piece.pose.array, solid.layout)
    return {solid.pieces[i].id for i in gaps.piece[gaps.gap < -TOUCH]}


def pairs_to_measure(table: Table, most: int = 4) -> list[tuple[Piece, Piece]]:
    """Pair the first ship with the ships and squadrons nearest it, and the nearest of those with it."""
    fighters = [piece for piece in table.pieces.values() if piece.in_play and piece.group != "obstacles"]
    others = sorted(fighters[1:], key=lambda piece: abs(piece.pose.at - fighters[0].pose.at))
    return [(fighters[0], other) for other in others[:most]] + [(other, fighters[0]) for other in others[:1]]
