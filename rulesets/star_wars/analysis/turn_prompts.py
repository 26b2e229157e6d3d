"""Who is to act, and their orders other than maneuvers and attacks, in the rule book's words and order."""

from collections.abc import Iterable, Iterator, Sequence
from copy import replace
from functools import partial
from itertools import permutations

from searoom.rulesets.core.names import listed
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.table import Piece
from searoom.rulesets.core.turn_prompts import OrderOffer, TurnPrompt, Turns, UnfinishedOrder
from searoom.rulesets.star_wars.model import areas
from searoom.rulesets.star_wars.model.pieces import Craft, GameTable, Ship, Squadron
from searoom.rulesets.star_wars.model.state import COMMANDS
from searoom.rulesets.star_wars.play import (
    commands,
    damage,
    ignition,
    options,
    orders,
    rounds,
    setup_options,
    setup_steps,
    squadron_command,
)
from searoom.rulesets.star_wars.play.card_options import card_orders, xy


class GameTurns(Turns[GameTable]):
    """The turn in set-up and in each phase."""

    def prompt(self) -> TurnPrompt | None:
        table = self.table
        if not table.whole_game:
            return None
        if table.phase == "over":
            return TurnPrompt(f"The game is over: {table.winner} won", table.winner)
        if table.phase == "setup" and (due := setup_steps.due(table)):
            ids = _ids(due.pieces)
            return TurnPrompt(
                str(due), due.side, ids, ids[0] if due.action in ("place", "deploy") else "", routine=True
            )
        if table.phase == "command" and (ships := rounds.lacking_dials(table)):
            own = _ids(ship for ship in ships if ship.side == ships[0].side)
            return TurnPrompt(f"{ships[0].side} sets command dials", ships[0].side, own, own[0], routine=True)
        return _activation_prompt(table)

    def offers(self, piece: Piece | None) -> Sequence[OrderOffer]:
        table = self.table
        found = _piece_offers(table, piece) if piece else _game_offers(table)
        unlike: dict[str, OrderOffer] = {}
        for offer in found:
            unchecked = offer.replaces or offer.form is not None or "dials" in offer.order
            if offer.label not in unlike and (unchecked or orders.is_legal(table, offer.order)):
                unlike[offer.label] = offer if table.whole_game else replace(offer, rare=True)
        return list(unlike.values())

    def continued(self, order: OrderData) -> UnfinishedOrder:
        ship = self.table.get(order["ship"], Ship)
        if "dials" in order:
            return UnfinishedOrder(f"Chosen so far: {listed(order['dials'])}.", list(_dials(ship, order["dials"])))
        return _repairs(self.table, ship, order)


def _ids(pieces: Iterable[Piece]) -> tuple[str, ...]:
    return tuple(piece.id for piece in pieces)


def _activation_prompt(table: GameTable) -> TurnPrompt:
    side, squadrons = table.turn, options.able_squadrons(table)
    if name := table.active_squadron:
        return TurnPrompt(f"{name} is active", side, (name,), name)
    if table.active:
        ship = table.get(table.active, Ship)
        if near := _ids(each for each in squadrons if squadron_command.route(table, ship, each) is not None):
            return TurnPrompt(f"{ship.id} commands squadrons: {table.squadrons_left} left", side, (*near, ship.id))
        return TurnPrompt(f"{ship.id} is active", side, (ship.id,), ship.id)
    if table.phase == "ship":
        return TurnPrompt(f"{side} activates a ship", side, _ids(options.able_ships(table)))
    if squadrons:
        left = min(table.squadrons_left, len(squadrons))
        return TurnPrompt(f"{side} activates squadrons: {left} left", side, _ids(squadrons))
    return TurnPrompt("Use any last cards, and end the round")


def _game_offers(table: GameTable) -> Iterator[OrderOffer]:
    yield from _card_offers(table, "") if table.whole_game else ()
    if table.phase == "setup" and (due := setup_steps.due(table)):
        if due.action == "corona":
            yield from (OrderOffer("Corona", f"The {edge} edge", {"corona": edge}) for edge in areas.other_edges(table))
        return
    if table.whole_game and table.phase == "ship" and not table.active:
        yield OrderOffer("Turn", "Spend a pass token", {"pass": table.turn})
    if table.phase == "squadron" or not table.whole_game:
        yield OrderOffer("Turn", "End the round", {"next": "round"})
    for side in table.players if table.whole_game else ():
        order = {"side": side, "victory_tokens": 1}
        yield OrderOffer("By hand", f"Give {side} a victory token", order, rare=True)


def _piece_offers(table: GameTable, piece: Piece) -> Iterator[OrderOffer]:
    named = {"ship": piece.id}
    if table.phase == "setup":
        if isinstance(piece, Ship):
            yield OrderOffer("Set-up", "Make it the objective ship", {**named, "objective_ship": True})
        if isinstance(piece, Craft):
            yield OrderOffer("Set-up", "Set it aside", {**named, "set_aside": True})
    elif isinstance(piece, Ship) and piece.in_play:
        yield from _ship_offers(table, piece)
    if table.whole_game:
        yield from _card_offers(table, piece.id)
        if piece.id in (table.active, *_ids(options.able_squadrons(table))):
            yield OrderOffer("Activation", "End its activation", {**named, "end": True}, ends=True)
    if isinstance(piece, Ship | Squadron) and piece.in_play:
        order = {**named, "manual": "agreed at the table"}
        yield OrderOffer(
            "By hand", "Add damage, or change its speed, shields or tokens", order, form=_present(piece), rare=True
        )


def _present(craft: Ship | Squadron) -> OrderData:
    """Give the present values of what a manual order can change."""
    values: OrderData = {"damage": 0, "defense": list(map(str, craft.defense)), "activated": craft.activated}
    if isinstance(craft, Ship):
        values |= {"speed": craft.speed, "shields": dict(craft.shields), "tokens": list(craft.tokens)}
    return values


def _ship_offers(table: GameTable, ship: Ship) -> Iterator[OrderOffer]:
    named = {"ship": ship.id}
    if table.whole_game and table.phase == "command":
        yield from _dials(ship, [])
        return
    reveal = {**named, "reveal": True}
    yield OrderOffer("Reveal", "Reveal its dial", reveal)
    yield OrderOffer("Reveal", "Bank it as a token", {**reveal, "token": True})
    if ship.activation.step == "revealed" and ship.activation.revealed:
        yield OrderOffer("Reveal", "Bank it as a token", {**reveal, "token": True}, replaces=reveal)
    if ship.raid:
        yield OrderOffer("Reveal", "Discard it to clear all raids", {**reveal, "clear_raid": True})
    for raid in ship.raid:
        yield OrderOffer("Reveal", f"Clear the {raid} raid with a token", {**reveal, "clear_raid": raid})
    for order in setup_options.pickups(table, ship):
        yield OrderOffer("Reveal", f"Pick up {order['pick_up']}", order)
    # Until the dial is revealed, offering its command would show it to the other player.
    if table.active == ship.id or not table.whole_game:
        for way in commands.ways(table, ship, "squadron"):
            yield OrderOffer("Commands", f"Squadrons, with the {commands.SPENT[way]}", {**named, "squadron": way})
        for way in commands.ways(table, ship, "repair"):
            order = {**named, "repair": way, "spend": []}
            yield OrderOffer("Commands", f"Repair, with the {commands.SPENT[way]}", order, unfinished=True)
    for order in ignition.placements(table, ship):
        yield OrderOffer("Ignition", "Place the targeting token", order, with_point=partial(_at, order, "ignition"))


def _dials(ship: Ship, chosen: Sequence[str]) -> Iterator[OrderOffer]:
    number, stack = len(ship.dials) + len(chosen) + 1, ship.card.command
    step = f"Dial {number} of {stack}, from the top" if stack > 1 else "Dial"
    for command in COMMANDS if number <= stack else ():
        order = {"ship": ship.id, "dials": [*chosen, command]}
        yield OrderOffer(step, command.capitalize(), order, unfinished=number < stack)


def _repairs(table: GameTable, ship: Ship, order: OrderData) -> UnfinishedOrder:
    after, events = orders.apply(table, orders.read_order(order))
    repaired = after.get(ship.id, Ship)
    purchases = [
        *(("Discard a card", card.capitalize(), f"card {card}") for card in damage.cards_on(repaired)),
        *(("Recover a shield", zone.capitalize(), f"shield {zone}") for zone in damage.rechargeable(repaired)),
        *(("Move a shield", f"{a.capitalize()} to {b}", f"move {a} to {b}") for a, b in permutations(ship.shields, 2)),
    ]
    offers = [
        OrderOffer(step, label, more, unfinished=True)
        for step, label, purchase in purchases
        if orders.is_legal(table, more := {**order, "spend": [*order["spend"], purchase]})
    ]
    so_far = " ".join(["If you finish now:", events[-1].explanation.text, *events[-1].explanation.effects])
    return UnfinishedOrder(so_far, [*offers, OrderOffer("Repair", "Finish repairs", order)])


def _card_offers(table: GameTable, selected: str) -> Iterator[OrderOffer]:
    """Offer a piece's cards, and then those of others whose moment might pass unnoticed."""
    found = list(card_orders(table))
    yield from (_card_offer(order) for order in found if order["ship"] == selected)
    # A ship that is waiting to activate has its cards offered when it is chosen.
    waiting = _ids(options.able_ships(table)) if not table.active else ()
    reacting = [reaction.bearer for reaction in table.reactions]
    for order in found:
        if (bearer := order["ship"]) != selected and (bearer not in waiting or bearer in reacting):
            offer = _card_offer(order)
            yield replace(offer, step="Other cards that may act now", label=f"{bearer}: {offer.label}")


def _card_offer(order: OrderData) -> OrderOffer:
    if "ready" in order:
        return OrderOffer("Cards", f"Ready {order['ready']}", order)
    label = f"Use {order['use']}"
    if target := order.get("target") or order.get("attack") or next(iter(order.get("place", ())), ""):
        label += f" on {target}"
    if "speed" in order:
        label += f", to speed {order['speed']}"
    if "zone" in order:
        label += f", {order['zone']}"
    key = next((key for key in ("place", "at", "to") if key in order), None)
    return OrderOffer("Cards", label, order, with_point=partial(_at, order, key) if key else None)


def _at(order: OrderData, key: str, point: complex) -> OrderData:
    return {**order, key: dict.fromkeys(order[key], xy(point)) if key == "place" else xy(point)}
