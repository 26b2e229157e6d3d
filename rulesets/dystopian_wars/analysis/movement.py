"""The moves open to a ship. While it is dragged, the pointer sets the turn and the length, and buttons the rest."""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, partial

import numpy as np

from searoom.geometry.motion.paths import Leg, Paths
from searoom.geometry.plane import TOUCH
from searoom.geometry.pose import Pose
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.movement import NOW, Choice, Foresight, Movement, MoveOptions, Spacing
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.units import INCH, INCHES
from searoom.rulesets.core.waiver import Waiver
from searoom.rulesets.dystopian_wars.analysis.moves import ShipMoves
from searoom.rulesets.dystopian_wars.model.orders import UNDECLARED, Declared, read_written_move
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship
from searoom.rulesets.dystopian_wars.model.profiles import Layer
from searoom.rulesets.dystopian_wars.model.table_changes import TableChanges
from searoom.rulesets.dystopian_wars.movement.fan import GRIDS, Kept, fan_of, leads, open_ways
from searoom.rulesets.dystopian_wars.movement.limits import Limits, open_declarations
from searoom.rulesets.dystopian_wars.movement.navigation import free_pivot_steps
from searoom.rulesets.dystopian_wars.play import consolidation, turns

_LABELS = {"ahead": "ahead", "pivot": "Pivot", "boost": "boost", "astern": "reverse"}
_DECLARATIONS = {"surge": "Atomic Surge", "repulse": "Repulsion Fields", "vanguard": "Vanguard Move"}
#: The keys of an order that stay as they are while its move is plotted.
_CHOICES = (*Declared._fields, "surface", "rally", "consolidate")


class ShipMovement(Movement[GameTable, Ship]):
    """The moves of one ship."""

    continuous = True

    @cached_property
    def ways(self) -> dict[str, Limits]:
        """The limits of each way in which it can sail."""
        return open_ways(self.table, self.piece, UNDECLARED)

    @property
    def stride(self) -> float:
        ways = self.ways.values()
        # Each turn about the hull's edge carries the centre a little further.
        swing = max(way.turn_limit * math.radians(way.segment_angle) * max(map(abs, way.pivots)) for way in ways)
        run = max(way.most + way.slide for way in ways)
        return run + swing + self.piece.outline.radius + self.table.parameters["treacherous_rim"]

    @property
    def foresight(self) -> Foresight:
        usual, coarse = GRIDS[Spacing.USUAL].text(self.table), GRIDS[Spacing.COARSE].text(self.table)
        return Foresight(
            moves_per_second=60_000,
            first_gaps=f"Moves were tried {usual}, with one Come About and no Emergency Manoeuvre.",
            later_gaps=f"Later moves were tried {coarse}.",
        )

    def candidates(self, options: MoveOptions) -> ShipMoves:
        order, now = options.like or {}, options.state == NOW
        kept = self._kept(order) if order else Kept()
        if order and options.spacing is Spacing.FINE:
            return self._fine_moves(kept, order)
        fan = fan_of(self._ways_for(order), GRIDS[options.spacing if now else Spacing.COARSE], kept._replace(lead=None))
        moves = ShipMoves(self._after(order), fan, _choices_in(order), now)
        return moves.with_optional_rams() if now and not order else moves

    def start(self) -> OrderData:
        return self._straight(Kept("ahead", slide=0j, last_pivot=0), {})

    def choices(self, order: OrderData) -> Sequence[Choice]:
        return [*self._move_choices(order), *self._declaration_choices(order), *self._consolidation_choices(order)]

    def _move_choices(self, order: OrderData) -> list[Choice]:
        kept, ways = self._kept(order), self._ways_for(order)
        limits, end = ways[kept.way or "ahead"], _end_of(order)

        def changing(row: str, label: str, changed: Kept) -> Choice:
            if changed == kept:
                return Choice(row, label, order, True)
            aim = end + (changed.slide or 0) - (kept.slide or 0)
            return Choice(row, label, partial(self._nearest, changed, order, aim, kept.lead is not None), False)

        choices = [
            Choice(
                "Sail",
                _LABELS[way],
                order if way == kept.way else partial(self._straight, Kept(way, slide=kept.slide, last_pivot=0), order),
                way == kept.way,
            )
            for way in ways
        ]
        if kept.way and kept.lead is not None:
            for lead in leads(kept.way, limits, INCH).tolist()[:8]:
                same = abs(lead - kept.lead) <= TOUCH
                choices.append(
                    changing("Turn after", f"{INCHES.number(lead):g}", kept if same else kept._replace(lead=lead))
                )
        for share in (-1, -0.5, 0, 0.5, 1) if limits.slide else ():
            label = (
                f"{INCHES.number(abs(share) * limits.slide):g} {'left' if share < 0 else 'right'}" if share else "none"
            )
            choices.append(changing("Slide", label, kept._replace(slide=complex(share * limits.slide))))
        for angle in (-90, -45, 0, 45, 90, 180) if limits.free_pivots[1] else ():
            label = f"{abs(angle)} {'left' if angle < 0 else 'right'}" if angle else "none"
            choices.append(changing("Then Pivot", label, kept._replace(last_pivot=angle)))
        return choices

    def _declaration_choices(self, order: OrderData) -> list[Choice]:
        table, ship = self.table, self.piece
        passes = ship.profile.layer is not Layer.SURFACE or ship.lurks
        choices = [
            Choice("On contact", "pass" if passes else "collide", _with(order, ram=None), not order.get("ram")),
            Choice("On contact", "ram", _with(order, ram=True), bool(order.get("ram"))),
        ]
        if turns.changes_layer(table, ship) and not turns.continues_activation(table, ship):
            for label, surface in ((str(ship.profile.layer), False), (str(Layer.SURFACE), True)):
                with suppress(IllegalOrder):  # it cannot dive from an island
                    turns.set_layer(TableChanges(table), ship, surface, Waiver())
                    changed = _with(order, surface=None if surface == ship.surfacing else surface)
                    choices.append(Choice("Layer", label, changed, surface == order.get("surface", ship.surfacing)))
        for key in open_declarations(table, ship):
            toggled = _with(order, **{key: None if order.get(key) else True})
            straight = partial(self._straight, Kept("ahead", slide=0j, last_pivot=0), toggled)
            choices.append(Choice("Use", _DECLARATIONS[key], straight, bool(order.get(key))))
        return choices

    def _consolidation_choices(self, order: OrderData) -> list[Choice]:
        """Offer to say how many Actions go unused, or to wait for them, where the unit has anything to consolidate."""
        models = self.table.unit_of(self.piece)
        if not any(model.disorder or model.criticals for model in models):
            return []
        waits, levels = order.get("consolidate") is False, order.get("rally", 1)
        return [
            *(
                Choice(
                    "Unused Actions",
                    str(unused),
                    _with(order, rally=unused + 1 if unused else None, consolidate=None),
                    not waits and levels == unused + 1,
                )
                for unused in range(consolidation.action_limit(models) + 1)
            ),
            Choice("Unused Actions", "say later", _with(order, rally=None, consolidate=False), waits),
        ]

    def _ways_for(self, order: OrderData) -> dict[str, Limits]:
        declared = Declared.of(order)
        return open_ways(self.table, self.piece, declared) if declared.surge or declared.vanguard else self.ways

    def _after(self, order: OrderData) -> ShipMovement:
        """Give the ship's moves once its unit is in the layer that an order chooses."""
        if "surface" not in order:
            return self
        changes = TableChanges(self.table)
        turns.set_layer(changes, self.piece, order["surface"], Waiver(order.get("allow")))
        return ShipMovement(changes.table, changes.current(self.piece))

    def _kept(self, order: OrderData) -> Kept:
        """Read the parts of an order's move that dragging leaves as they are."""
        (steps, boost), ways = read_written_move(order["move"]), self._ways_for(order)
        free = free_pivot_steps(ways["ahead"], steps)
        turned = [step for i, step in enumerate(steps) if step.is_turn and i not in free]
        astern, pivots = any(step.letter == "B" for step in steps), any(step.is_pivot for step in turned)
        way = "boost" if boost else "astern" if astern else "pivot" if pivots else "ahead"
        runs = [i for i, step in enumerate(steps) if step.is_run]
        lead = None
        if turned and not (astern and pivots):
            lead = sum(step.amount or 0 for step in steps[: steps.index(turned[0])] if step.is_run)
        last_pivot = sum(steps[i].angle for i in free if runs and i > runs[-1])
        slide = sum((step.run for step in steps if step.is_slide), 0j)
        return Kept(way if way in ways else "ahead", lead, slide, last_pivot)

    def _fine_moves(self, kept: Kept, order: OrderData) -> ShipMoves:
        """List finely spaced moves that turn after the run that is kept, or else as early as they can."""
        ways, way = self._ways_for(order), kept.way or "ahead"
        if kept.lead is None:
            kept = kept._replace(lead=next(iter(leads(way, ways[way], INCH).tolist()), ways[way].most + INCH))
        return ShipMoves(self._after(order), fan_of(ways, GRIDS[Spacing.FINE], kept), _choices_in(order))

    def _nearest(self, kept: Kept, order: OrderData, point: complex, turning: bool) -> OrderData:
        """Give the move, one that turns if that is wanted, which ends nearest to a point in the ship's frame."""
        moves = self._fine_moves(kept, order)
        wanted = moves.legs.angle.any(axis=0) | (not turning)
        return moves.order(int(np.where(wanted, moves.misses(point), np.inf).argmin()))

    def _straight(self, kept: Kept, order: OrderData) -> OrderData:
        limits = self._ways_for(order)[kept.way or "ahead"]
        aim = (-1j if limits.astern else 1j) * limits.most + (kept.slide or 0)
        return self._nearest(kept._replace(lead=None), order, aim, turning=False)


def _choices_in(order: OrderData) -> OrderData:
    return {key: order[key] for key in _CHOICES if key in order}


def _with(order: OrderData, **keys: object) -> OrderData:
    """Copy an order with these keys set, or taken out where they are None."""
    return {key: value for key, value in (order | keys).items() if value is not None}


def _end_of(order: OrderData) -> complex:
    """Give about where an order's move ends, in the ship's frame."""
    legs = [Leg(step.run, step.angle) for step in read_written_move(order["move"]).steps]
    return Paths.one(Pose(0j), legs).ends.pose(0).at
