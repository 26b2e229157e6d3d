"""Changing the table during an order: Disorder, Damage and Abandonment."""

from dataclasses import replace
from typing import Any

from searoom.geometry.collision.clearance import clearances
from searoom.geometry.plane import TOUCH
from searoom.rulesets.core.names import counted
from searoom.rulesets.dystopian_wars.model.pieces import MOST_DISORDER, GameTable, Ship
from searoom.rulesets.path_moves.path_results import layout_of


class TableChanges:
    """The table as the rules change it, and a sentence for each change."""

    def __init__(self, table: GameTable) -> None:
        self.table = table
        self._said: list[str] = []

    def say(self, sentence: str) -> None:
        self._said.append(sentence)

    def take_effects(self) -> tuple[str, ...]:
        """Give what has been said since this was last called."""
        said, self._said = self._said, []
        return tuple(said)

    def current(self, ship: Ship) -> Ship:
        """Give a ship as it is after the changes so far."""
        return self.table.get(ship.id, Ship)

    def change(self, ship: Ship, **changes: Any) -> Ship:
        changed = replace(self.current(ship), **changes)
        self.table = self.table.with_pieces(changed)
        return changed

    def add_disorder(self, ship: Ship, why: str = "") -> None:
        """Add one level. A fourth passes to the nearest friend in reach."""
        ship = self.current(ship)
        if ship.ignores_next_disorder:
            self.change(ship, stoic_token=True)
            self.say(f"{ship.id} is Stoic, and takes its first Disorder{why} as a harmless token.")
        elif ship.disorder < MOST_DISORDER:
            self.change(ship, disorder=ship.disorder + 1)
            self.say(f"{ship.id} gains 1 Disorder{why}, and is at level {ship.disorder + 1}.")
        elif (friend := self._nearest_friend(ship)) and friend.disorder < MOST_DISORDER:
            self.add_disorder(friend, f" from {ship.id}, which can take no more")
        else:
            self.say(f"{ship.id} is already at Disorder {MOST_DISORDER}, and no friend takes the level.")

    def pay_for_manoeuvre(self, ship: Ship, manoeuvre: str) -> None:
        """Full Reverse or an Emergency Manoeuvre costs 1 Disorder, or 1 Damage once Disorder is at its most."""
        if self.current(ship).disorder < MOST_DISORDER:
            self.add_disorder(ship, f" for {manoeuvre}")
        else:
            self.add_damage(ship, 1, f" for {manoeuvre} at Disorder {MOST_DISORDER}")

    def add_damage(self, ship: Ship, points: int, why: str = "") -> None:
        before = self.current(ship)
        hull, total = before.profile.hull, before.damage + points
        self.say(f"{ship.id} takes {points or 'no'} Damage{why}.")
        if not points:
            return
        sunk = total >= hull and before.profile.light_vessel
        self.change(ship, damage=min(total, hull), destroyed=sunk)
        if sunk:
            self.say(f"{ship.id} is a Light Vessel, and is Destroyed.")
        elif total >= hull:
            excess = f" Roll {counted(total - hull, 'critical die', 'critical dice')} for it." if total > hull else ""
            self.say(f"{ship.id} is {'already ' if before.crippled else ''}Crippled.{excess}")

    def abandon(self, ship: Ship) -> None:
        self.change(ship, destroyed=True, abandoned=True)
        self.say(f"{ship.id} is Abandoned.")

    def _nearest_friend(self, ship: Ship) -> Ship | None:
        friends = [other for other in self.table.all(Ship) if ship.side == other.side != "" and other.id != ship.id]
        friends = friends or self.table.unit_mates(ship)
        if not friends:
            return None
        reach = self.table.parameters["coherency"]
        gaps = clearances(ship.outline, ship.pose.array, layout_of(friends), reach)[:, 0].round(7)
        return friends[gaps.argmin()] if gaps.min() <= reach + TOUCH else None
