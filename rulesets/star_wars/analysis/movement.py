"""The courses open to a ship, and plotting one by clicking the tool's joints.

A course is so many clicks of turn at each joint of the maneuver tool. A navigate command, paid for with a dial or a
token, opens more of them. `Movement` says what each overriding method must do.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, cast

import numpy as np

from searoom.geometry.pose import Poses
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.movement import (
    NOW,
    Choice,
    Foresight,
    Handle,
    Movement,
    MoveOptions,
)
from searoom.rulesets.core.names import listed
from searoom.rulesets.core.results import OrderData, Preview
from searoom.rulesets.core.table import Piece, enemies
from searoom.rulesets.star_wars.analysis import summaries
from searoom.rulesets.star_wars.analysis.aftermath import Losses
from searoom.rulesets.star_wars.analysis.moves import ShipMoves
from searoom.rulesets.star_wars.model import card_rules
from searoom.rulesets.star_wars.model.course import SIDES, Course, click_text, read_move
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship, Squadron
from searoom.rulesets.star_wars.model.state import Activation, Adjustment
from searoom.rulesets.star_wars.movement.course_changes import ExtraManeuver
from searoom.rulesets.star_wars.movement.tool import Tool
from searoom.rulesets.star_wars.play import navigation
from searoom.rulesets.star_wars.play.card_options import xy
from searoom.rulesets.star_wars.play.navigation import CourseTerms, Navigate
from searoom.rulesets.star_wars.play.orders import move_order
from searoom.rulesets.star_wars.shooting.expected_damage import attacks_after_moving


class ExtraMoves(NamedTuple):
    """The courses of an extra maneuver, and whether it may follow a maneuver that overlapped a ship."""

    moves: ShipMoves
    after_overlap: bool


class ShipMovement(Movement[GameTable, Ship]):
    """The maneuvers of one ship."""

    # A straight course is the same from either side of the tool.
    incidental_keys = ("tool",)

    def __init__(self, table: GameTable, ship: Ship) -> None:
        super().__init__(table, ship)
        self.tool = Tool.for_card(ship.card, table.parameters)

    @property
    def stride(self) -> float:
        # The ship swings about a point of the tool, which is never further from its centre than its outline reaches.
        return len(self.piece.card.speed_chart) * self.table.parameters["joint_spacing"] + 4 * self.piece.outline.radius

    @property
    def foresight(self) -> Foresight:
        foes = sum(enemies(self.piece, other) for other in self.ships)
        cards = [rule.card for rule in card_rules.reaching(ExtraManeuver, self.table, self.piece) if rule.cost]
        gaps = f"An extra maneuver by {listed(cards, 'or')} is planned only once the first is ordered." if cards else ""
        gaps = " ".join(filter(None, [gaps, *self._unplaced_tokens()]))
        return Foresight(frozenset({"damage", "double-arc"}), 1_500_000, 500_000 // max(foes, 1), first_gaps=gaps)

    def _unplaced_tokens(self) -> Iterator[str]:
        """Say which ships' special dice cannot be known yet."""
        ships = (ship for ship in self.table.all(Ship) if ship.id == self.piece.id or enemies(ship, self.piece))
        for ship in ships:
            # A ship's own token is removed as it moves.
            if ship.token.special and (ship.targeting_token is None or ship.id == self.piece.id):
                yield f"{ship.id}'s targeting token is yet to be placed, so its dice go by the range from the ship."

    def moves_of(self, *terms: CourseTerms) -> ShipMoves:
        """Give the courses that are open on any of these terms."""
        return ShipMoves(self, self.tool, *navigation.open_courses(self.tool, list(terms)))

    def extra_maneuvers(self) -> list[ExtraMoves]:
        """List the extra maneuvers that cards give the ship after one with a navigate command."""
        if not card_rules.reaching(ExtraManeuver, self.table, self.piece):
            return []
        table = replace(self.table, active=self.piece.id)
        navigated = Activation(step="moved", resolved=("navigate",), maneuvers=1)
        clear, overlapped = (replace(self.piece, activation=replace(navigated, overlapped=o)) for o in (False, True))
        always = card_rules.usable(card_rules.offered(ExtraManeuver, table, overlapped))
        extras = []
        for card in card_rules.usable(card_rules.offered(ExtraManeuver, table, clear)):
            extras.append(ExtraMoves(self.moves_of(navigation.plot(table, clear, None, (card,))), card in always))
        return extras

    def preview(self, options: MoveOptions, shots: bool = False) -> Preview:
        found = super().preview(options, shots)
        if shots:
            found.table = replace(found.table, notes=(*found.table.notes, *self._unplaced_tokens()))
        if options.command and not self.piece.activation.maneuvers and (extras := self.extra_maneuvers()):
            cards = listed((extra.moves.plots[0].use[0] for extra in extras), "or")
            note = f"{self.piece.id} may follow these with a maneuver by {cards}. To see those, add --extra."
            found.table = replace(found.table, notes=(*found.table.notes, note))
        return found

    def preview_extra(self, options: MoveOptions, shots: bool = False) -> Preview:
        ship = self.piece
        if not card_rules.reaching(ExtraManeuver, self.table, ship):
            return super().preview_extra(options, shots)
        moves = self.candidates(options)
        courses, speeds, losses = [], [], []
        for index, first in enumerate(moves.resolve(ship.pose.array).courses(shots=False)):
            after = moves.table_after(index)
            earlier = Losses.between(self.table, after, ship)
            for extra in _extra_moves(after, after.get(ship.id, Ship)):
                made = extra.resolve(first.end.array)
                for second, speed, lost in zip(made.courses(shots=False), extra.states, made.losses, strict=True):
                    # A straight maneuver ends in one place, whichever side the tool is on.
                    if (second.order["move"], second.order["tool"]) != ("0", "left"):
                        courses.append(summaries.joined(first, second))
                        speeds.append(speed)
                        losses.append(Losses(earlier.ships + lost.ships, earlier.upgrades + lost.upgrades))
        if not (courses or moves.plots[0].navigate):
            raise ScenarioError(
                "an extra maneuver follows one with a navigate command.",
                "Preview the ship before it moves, with a navigate dial or token.",
            )
        if shots:
            courses = summaries.with_shots(self.table, ship, courses, np.array(speeds), losses)
        table = replace(
            self.table, notes=(*self.table.notes, *moves.notes, *(self._unplaced_tokens() if shots else ()))
        )
        return Preview(table, ship, Poses.of([course.end for course in courses]), lambda: courses)

    def reachable(self, options: MoveOptions) -> Poses:
        """Add the ends of any extra maneuver that the command opens."""
        moves = self.candidates(options)
        first = moves.resolve(self.piece.pose.array)
        survives = ~first.off_table & ~first.destroys[first.own, :, None]
        ends = [first.ends[survives]]
        for extra in self.extra_maneuvers() if options.command and moves.plots[0].navigate else ():
            if len(starts := first.ends[survives & ((first.struck < 0) | extra.after_overlap)]):
                second = extra.moves.resolve(starts)
                ends.append(second.ends[~second.off_table])
        return Poses(np.concatenate([each.at for each in ends]), np.concatenate([each.turn for each in ends]))

    def firing_poses(self, options: MoveOptions) -> Sequence[Poses]:
        late = [super().reachable(options)] if attacks_after_moving(self.table, self.piece) else []
        return [self.reachable(options), *late]

    def held_command(self) -> str | None:
        return "token" if "navigate" in self.piece.tokens and "navigate" not in self.piece.raid else None

    def candidates(self, options: MoveOptions) -> ShipMoves:
        table, ship, navigate, note = self.table, self.piece, cast("Navigate | None", options.command), ""
        if options.state != NOW:
            ship = replace(ship, speed=options.state, lasting=(), pending=Adjustment())
        elif table.whole_game and navigate not in navigation.ways(table, ship):
            note = f'{ship.id} cannot pay for navigate = "{navigate}" now, so these courses are only what it might do.'
            if extra := navigation.extra_maneuver(table, ship):
                navigate = None
                note = f"This is the {extra.rule.card} maneuver of {ship.id}, to which navigate adds nothing."
        moves = self.moves_of(*navigation.plots(table, ship, navigate, later=options.state != NOW))
        moves.notes = (note,) if note else ()
        return moves

    def command(self, order: OrderData) -> str | None:
        return order.get("navigate")

    def start(self) -> OrderData:
        revealed = "navigate" in self.piece.activation.held and "dial" in navigation.ways(self.table, self.piece)
        return self._nearest(Course((0,) * self.piece.speed, "right"), "dial" if revealed else None)

    def handles(self, order: OrderData) -> Sequence[Handle]:
        plotted, navigate = self._course(order), order.get("navigate")
        clicks, joints = plotted.clicks, list(self.tool.joints(plotted, self.piece.pose))
        legal, parameters = self._legal(navigate), self.table.parameters
        handles = []
        for i, now in enumerate(clicks):
            for click in sorted({course.clicks[i] for course in legal if len(course.clicks) == len(clicks)}):
                swung = np.exp(-1j * np.radians((click - now) * parameters["click"]))
                at = joints[i + 1].place(complex(1j * swung * parameters["tool_tail"]))
                changed = self._nearest(
                    plotted._replace(clicks=(*clicks[:i], click, *clicks[i + 1 :])), navigate, keep=i
                )
                handles.append(Handle(at, click_text(click), changed, click == now, i))
        return handles

    def choices(self, order: OrderData) -> Sequence[Choice]:
        course, navigate = self._course(order), order.get("navigate")
        legal, clicks = self._legal(navigate), course.clicks
        face_down = self.table.keeps_secrets and self.piece.activation.step in ("ready", "activated")
        ways = [
            Choice("Navigate", way or "none", partial(self._nearest, course, way), way == navigate)
            for way in navigation.ways(self.table, self.piece)
            if way in (None, "token", navigate) or not face_down
        ]
        speeds = [
            Choice(
                "Speed",
                str(n),
                self._nearest(Course((*clicks, 0, 0, 0, 0)[:n], course.side), navigate),
                n == len(clicks),
            )
            for n in sorted({len(c.clicks) for c in legal})
        ]
        sides = [
            Choice("Tool", side, self._nearest(course._replace(side=side), navigate), side == course.side)
            for side in reversed(SIDES)
            if course._replace(side=side) in legal
        ]
        return ways + speeds + sides

    def with_displaced(self, order: OrderData, other: Piece, point: complex) -> OrderData | None:
        places = {**order.get("place", {}), other.id: xy(point)}
        return {**order, "place": places} if isinstance(other, Squadron) else None

    def _legal(self, navigate: Navigate | None) -> dict[Course, CourseTerms]:
        plotted, plots = navigation.open_courses(self.tool, navigation.plots(self.table, self.piece, navigate))
        return dict(zip(plotted.courses, plots, strict=True))

    def _course(self, order: OrderData) -> Course:
        course = Course(read_move(order["move"]), order["tool"])
        in_place = course._replace(in_place=True)
        plot = self._legal(order.get("navigate")).get(in_place)
        bare = {key: value for key, value in order.items() if key != "place"}
        return in_place if plot and move_order(self.piece, in_place, plot.navigate, plot.use) == bare else course

    def _nearest(self, wanted: Course, navigate: Navigate | None, keep: int | None = None) -> OrderData:
        """Give the legal course most like `wanted`, with the same click at joint `keep`."""
        legal = self._legal(navigate)

        def unlikeness(course: Course) -> tuple[int, int, bool]:
            misses = [
                abs(a - b) * (10 if i == keep else 1)
                for i, (a, b) in enumerate(zip(course.clicks, wanted.clicks, strict=False))
            ]
            return abs(len(course.clicks) - len(wanted.clicks)), sum(misses), course.side != wanted.side

        course = wanted if wanted in legal else min(legal, key=unlikeness)
        return move_order(self.piece, course, navigate, legal[course].use)


def _extra_moves(table: GameTable, ship: Ship) -> Iterator[ShipMoves]:
    """Give the courses of each extra maneuver that is open to a ship which has just moved."""
    if ship.in_play:
        movement = ShipMovement(table, ship)
        for card in card_rules.usable(card_rules.offered(ExtraManeuver, table, ship)):
            yield movement.moves_of(navigation.plot(table, ship, None, (card,)))
