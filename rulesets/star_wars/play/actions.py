"""Playing a card by an order of its own, and paying to ready one."""

from searoom.rulesets.core import names
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.table import Piece
from searoom.rulesets.star_wars.model.card_rules import Situation, ready_cards
from searoom.rulesets.star_wars.model.pieces import Craft, GameTable
from searoom.rulesets.star_wars.model.state import without
from searoom.rulesets.star_wars.play import card_use, commands, timing, turns
from searoom.rulesets.star_wars.play.card_effects import READY_COSTS, Effect
from searoom.rulesets.star_wars.play.facts import CardReadied, CardUsed
from searoom.rulesets.star_wars.play.forms import Ready, Use
from searoom.rulesets.star_wars.play.referee import Referee
from searoom.rulesets.star_wars.play.windows import Action, action_of


def use(referee: Referee, order: Use) -> None:
    bearer, card = turns.craft_named(referee.table, order.ship), referee.use[0]
    action = action_of(referee.table, card)
    if not (action and action.when == "setup" and bearer.aside and not bearer.set_aside_by):
        turns.check_in_play(bearer)
    if not action:
        raise IllegalOrder(
            f"{card} is not played by an order of its own.",
            f'Add use = "{card}" to the move, attack or command that it changes.',
        )
    if card not in ready_cards(referee.table, bearer):
        raise IllegalOrder(f"{bearer.id} has no card {card!r} to use.")
    ids = tuple(piece.id for piece in targets(referee.table, order)) if action.on else ()
    order = order.model_copy(update={"target": ids})
    # These moments depend on the target, so a wrong target is the fault to report.
    target_first = action.when in ("enemy course", "reaction")
    if not target_first:
        timing.reach(referee, bearer, card, action.when)
    _check_targets(referee, referee.now(bearer), card, action, ids)
    if target_first:
        timing.reach(referee, bearer, card, action.when, ids[0] if ids else "")
    referee.announce(CardUsed(bearer.id, card, ids[0] if ids else None), f"{card}: used {timing.WORDS[action.when]}")
    if action.when == "reaction":
        # The card has chosen among the pieces that set it off.
        referee.open_reactions = tuple(r for r in referee.open_reactions if (r.card, r.bearer) != (card, bearer.id))
    else:
        card_use.count_targets(referee, bearer, card, ids)
    card_use.pay(referee, bearer, card, action.cost)
    referee.act(Effect(card, lambda craft: action.play(referee, craft, order), True), referee.now(bearer))


def check_none_misplaced(referee: Referee) -> None:
    """Refuse an order that names in `use` a card that is played by an order of its own."""
    for card in referee.use:
        if card not in {*referee.acted, *referee.unmet} and (action := action_of(referee.table, card)):
            raise IllegalOrder(
                f"{card} is played by an order of its own, {timing.WORDS[action.when]}.",
                f'Take it out of this order, and add one with use = "{card}".',
            )


def targets(table: GameTable, order: Use) -> list[Piece]:
    """Find the pieces that an order names in `target`, or else in `place`."""
    ids = (names.exactly(name, table.pieces, "piece") for name in order.target or order.place)
    return [table.pieces[name] for name in dict.fromkeys(ids)]


def may_target(table: GameTable, bearer: Craft, action: Action, piece: Piece) -> bool:
    now = Situation(table, piece, bearer)
    return (piece.in_play or action.off_table) and all(condition.holds(now) for condition in action.on)


def _check_targets(referee: Referee, bearer: Craft, card: str, action: Action, ids: tuple[str, ...]) -> None:
    table = referee.table
    if not action.on:
        return
    if not ids and action.needs_target:
        raise IllegalOrder(f"{card} needs a piece to act on.", "Name it with target.")
    for piece in (table.pieces[name] for name in ids):
        if not (piece.in_play or action.off_table):
            raise IllegalOrder(f"{piece.id} is out of play.")
        now, (kind, *others) = Situation(table, piece, bearer), action.on
        if not kind.holds(now):
            raise IllegalOrder(f"{card} acts only {kind.text}, and {piece.id} is not one.")
        for condition in others:
            if not condition.holds(now):
                referee.forbid(card_use.refusal(card, condition, now))
    most = action.most(table, bearer) if callable(action.most) else action.most
    card_use.check_count(referee, bearer, card, ids, most)


def ready(referee: Referee, order: Ready) -> None:
    """Pay for a card that the Status Phase does not ready by itself."""
    ship = turns.ship_in_play(referee.table, order.ship)
    timing.reach(referee, ship, "a ready cost", "status phase")
    ship = referee.now(ship)
    if not (found := names.matches(order.ready, [card for card in ship.exhausted if card in READY_COSTS])):
        raise IllegalOrder(f"{ship.id} has no exhausted card {order.ready!r} with a ready cost.")
    card = found[0]
    cost, own_token = READY_COSTS[card], f"the token on {card}"
    referee.announce(CardReadied(ship.id, card), "Ready Cost: some cards are readied only by spending a command token")
    referee.change(ship, exhausted=without(ship.exhausted, card))
    if cost.comes_with_token and own_token not in ship.spent and not order.command:
        referee.change(ship, spent=(*ship.spent, own_token))
        referee.say(f"{ship.id} spends {own_token}.")
        return
    command = order.command or next((one for one in cost.tokens if one in ship.tokens), cost.tokens[0])
    if command not in cost.tokens:
        referee.forbid(f"{card} is readied with a {names.listed(cost.tokens, 'or')} token.")
    commands.pay(referee, ship, command, "token")
    referee.say(f"{ship.id} spends its {command} token.")
