"""The orders that are legal now. Each is put to the rules themselves, but only as far as they can refuse it.

So no die is rolled and no ship is moved, and what several orders share, such as revealing a dial, is tried once.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import product

from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.star_wars.model.card_rules import in_force
from searoom.rulesets.star_wars.model.pieces import Craft, GameTable, Ship
from searoom.rulesets.star_wars.model.state import COMMANDS, Command, Way
from searoom.rulesets.star_wars.movement.tool import Tool
from searoom.rulesets.star_wars.play import (
    commands,
    forms,
    ignition,
    navigation,
    options,
    orders,
    rounds,
    targeting,
    turns,
)
from searoom.rulesets.star_wars.play.referee import CutShort, Referee
from searoom.rulesets.star_wars.shooting.shot_ruling import OpenShot, open_shots

#: The commands that are orders of their own.
_BY_THEMSELVES: tuple[Command, ...] = ("repair", "squadron")


def legal_orders(table: GameTable, only: str | None = None) -> list[OrderData]:
    """List every maneuver, and one order of each other kind for each target, with choices left open.

    With `only`, list just the orders of the piece that has that id.
    """

    def legal(candidates: Iterable[OrderData]) -> list[OrderData]:
        return [order for order in candidates if only in (None, order.get("ship")) and orders.is_legal(table, order)]

    found = legal(options.before_activations(table))
    if table.phase in ("setup", "over"):
        return found
    ships = [ship for ship in options.able_ships(table) if only in (None, ship.id)]
    shots = open_shots(table, [(ship, target) for ship in ships for target in options.targets_near(table, ship)])
    activations = [_Activation(table, ship) for ship in ships]
    for activation in activations:
        found += legal(options.station_attacks(table, activation.ship))
        found += activation.attacks([shot for shot in shots if shot.attacker is activation.ship])
        found += legal(options.mine_attacks(table, activation.ship))
        found += legal(ignition.placements(table, activation.ship))
    found += legal(options.squadron_orders(table, only))
    found += legal(options.turn_orders(table))
    if table.whole_game and table.phase == "command":
        found += (order for ship in rounds.lacking_dials(table) if only in (None, ship.id) for order in _dials(ship))
    for activation in activations if table.whole_game else ():
        found += activation.reveals()
        found += legal(options.after_reveal(table, activation.ship))
        found += activation.commands()
    for activation in activations:
        found += activation.maneuvers()
    return found


def _dials(ship: Ship) -> list[OrderData]:
    stacks = product(COMMANDS, repeat=ship.card.command - len(ship.dials))
    return [{"ship": ship.id, "dials": list(stack)} for stack in stacks]


@cache
def _no_choices() -> forms.AttackOrder:
    """Give an order that states nothing, for the steps that read their choices from one."""
    return forms.AttackOrder.model_validate({"ship": "attacker", "attack": "defender"})


def _after(table: GameTable, step: Callable[[Referee], object]) -> GameTable | None:
    """Give the table after one step of an order, or None if the rules refuse it."""
    referee = Referee(table, _no_choices())
    try:
        step(referee)
    except IllegalOrder:
        return None
    except CutShort:
        pass
    return referee.table


class _Activation:
    """What one ship may do next."""

    def __init__(self, table: GameTable, ship: Ship) -> None:
        self.table, self.ship = table, ship
        self.must_reveal = table.whole_game and (table.active != ship.id or ship.activation.step == "activated")
        #: The table once its dial is revealed, or None if it may not activate.
        self.revealed = _after(table, self._reveal) if self.must_reveal else table

    def _reveal(self, referee: Referee) -> None:
        turns.advance_to(referee, self.ship, "revealed", "reveal a dial")

    def _then(self, table: GameTable | None, step: Callable[[Referee, Ship], object]) -> GameTable | None:
        """Give the table after one more step, if it is allowed. A ship that its reveal destroys takes no more."""
        if not table or (ship := table.get(self.ship.id, Ship)).destroyed:
            return table
        return _after(table, lambda referee: step(referee, ship))

    def reveals(self) -> list[OrderData]:
        order = {"ship": self.ship.id, "reveal": True}
        return [order, {**order, "token": True}] if self.must_reveal and self.revealed else []

    def commands(self) -> Iterator[OrderData]:
        for command in _BY_THEMSELVES:
            for way in commands.ways(self.table, self.ship, command):
                order = {"ship": self.ship.id, command: way}
                # Just after the reveal it is never too late, so a command need only be paid for.
                if self._may_resolve(command, way) if self.must_reveal else orders.is_legal(self.table, order):
                    yield order

    def attacks(self, shots: list[OpenShot]) -> Iterator[OrderData]:
        if not shots:
            return
        fire = commands.ways(self.table, self.ship, "concentrate fire") if self.table.whole_game else ()
        ways = [way for way in fire if self._may_resolve("concentrate fire", way)]
        attacking = self._then(self.revealed, targeting.advance_to_attack)
        counted: dict[tuple[str, ...], GameTable | None] = {}
        for shot in shots:
            # Only an objective counts shots by the defender's zone.
            alike = shot.defender.id, shot.aim.source, shot.aim.target if self.table.objective else ""
            if alike not in counted:
                counted[alike] = self._then(attacking, partial(_count, shot))
            if self._may_gather(counted[alike], shot):
                yield shot.order
                yield from ({**shot.order, "concentrate": way} for way in ways)

    def _may_gather(self, counted: GameTable | None, shot: OpenShot) -> bool:
        if "use" in shot.order:
            return orders.is_legal(self.table, shot.order)
        if counted and _cards_act(counted, counted.get(self.ship.id, Ship), shot.defender):
            return bool(self._then(counted, partial(_gather, shot)))
        return bool(counted)

    def _may_resolve(self, command: Command, way: Way) -> bool:
        return bool(self._then(self.revealed, partial(commands.resolve, command=command, way=way)))

    def maneuvers(self) -> Iterator[OrderData]:
        table, ship = self.table, self.ship
        if table.whole_game and not self._then(self.revealed, _start_maneuver):
            return
        tool = Tool.for_card(ship.card, table.parameters)
        for way in navigation.ways(table, ship) if table.whole_game else (None,):
            plotted, plots = navigation.open_courses(tool, navigation.plots(table, ship, way))
            for course, plot in zip(plotted.courses, plots, strict=True):
                yield orders.move_order(ship, course, way, plot.use)


def _count(shot: OpenShot, referee: Referee, ship: Ship) -> None:
    targeting.count_shot(referee, _no_choices(), ship, shot.defender, shot.aim.source, shot.aim.target)


def _cards_act(table: GameTable, *parties: Craft) -> bool:
    """Tell whether any card could bear on an attack. Only a card refuses one that has dice and has been counted."""
    return bool(table.cards) or any(in_force(table, party) for party in parties)


def _gather(shot: OpenShot, referee: Referee, ship: Ship) -> None:
    targeting.gather_open_shot(referee, _no_choices(), ship, shot)


def _start_maneuver(referee: Referee, ship: Ship) -> None:
    if not navigation.extra_maneuver(referee.table, ship):
        ignition.check_not_owed(referee, orders.begin_maneuver(referee, ship))
