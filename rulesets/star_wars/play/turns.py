"""Whose turn it is and how far an activation has got. Outside a whole game, any ship may act at any time."""

from searoom.rulesets.core import names
from searoom.rulesets.core.copying import with_fields
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.star_wars.model.pieces import Craft, GameTable, Ship, Squadron
from searoom.rulesets.star_wars.model.state import STEPS, Phase, Step
from searoom.rulesets.star_wars.play import commands, rounds
from searoom.rulesets.star_wars.play.facts import ActivationEnded, DialsSet, Passed
from searoom.rulesets.star_wars.play.forms import Dials, EndActivation, NextRound, Pass, Reveal
from searoom.rulesets.star_wars.play.referee import Referee

_PAST = {
    "revealed": "has revealed its dial",
    "commands": "has resolved a command since its reveal",
    "attacks": "has attacked",
    "moved": "has moved",
}


def ship_in_play(table: GameTable, name: str) -> Ship:
    ship = craft_named(table, name)
    if isinstance(ship, Squadron):
        fix = "A squadron moves with to = [x, y], attacks with attack, and does nothing with end = true."
        raise IllegalOrder(f"{ship.id} is not a ship: it is one of the squadrons.", fix)
    check_in_play(ship)
    return ship


def craft_named(table: GameTable, name: str) -> Ship | Squadron:
    piece = table.pieces[names.exactly(name, table.pieces, "piece")]
    return piece if isinstance(piece, Squadron) else table.get(name, Ship)


def check_in_play(craft: Craft) -> None:
    if craft.destroyed:
        fix = "If a card brings it back, add a manual order with destroyed = false."
        raise IllegalOrder(f"{craft.id} is destroyed, so it is out of play.", fix)
    if craft.aside:
        fix = "Bring it in with deploy = [x, y], with the card that holds it, or with a manual order that has at."
        raise IllegalOrder(f"{craft.id} is set aside, so it is out of play.", fix)


def close_activation(referee: Referee, may_end_round: bool = True) -> None:
    """An order for something else ends any activation that has only optional steps left."""
    if not referee.table.whole_game:
        referee.change_table(active="", active_squadron="", squadrons_left=0)
        return
    rounds.resume(referee)
    if referee.table.active_squadron:
        rounds.end_squadron_activation(referee)
    if referee.table.active:
        ship = referee.table.get(referee.table.active, Ship)
        if ship.activation.step != "moved":
            referee.forbid(
                f"{ship.id} has yet to move, and every activation ends with a maneuver.",
                "Give it a move first." if ship.speed else 'Give it a move first. At speed 0, that is move = "".',
            )
        rounds.end_activation(referee)
    rounds.advance(referee, waits_for_cards=not may_end_round)


def check_round_start(referee: Referee) -> None:
    close_activation(referee)
    rounds.check_not_over(referee)
    if referee.table.whole_game and referee.table.begun:
        referee.forbid("pieces are deployed, and obstacles moved, at the start of a round, before any dial is set.")


def expect(referee: Referee, phase: Phase, doing: str, side: str = "") -> None:
    """In a whole game, it must be this phase, and this side's turn."""
    close_activation(referee)
    table = referee.table
    if not table.whole_game:
        return
    rounds.check_not_over(referee)
    if table.phase == "setup":
        referee.forbid(f"{doing} once set-up is complete, and first {table.setup_step}.")
    elif table.phase != phase:
        lacking = names.listed(ship.id for ship in rounds.lacking_dials(table))
        unmoved = names.listed(ship.id for ship in table.all(Ship) if not ship.activated)
        fixes = {
            "command": f"First give dials to {lacking}.",
            "ship": f"First activate {unmoved}." if unmoved and phase == "squadron" else "",
            "squadron": 'To end it, add an order: next = "round".',
        }
        referee.forbid(
            f"{doing} in the {phase.title()} Phase, and this is round {table.round}'s {table.phase.title()} Phase.",
            fixes.get(table.phase, ""),
        )
    elif side and side != table.turn:
        waiting = names.listed((craft.id for craft in rounds.waiting(table, table.turn)), "or")
        referee.forbid(f"the players take turns, and it is {table.turn}'s.", f"It can activate {waiting}.")
        referee.change_table(turn=side)


def advance_to(referee: Referee, ship: Ship, step: Step, doing: str) -> Ship:
    """Bring a ship's activation to a step, by way of any steps before it that cannot be left out."""
    if not referee.table.whole_game:
        close_activation(referee)
        return referee.change(ship, activated=True)
    rounds.resume(referee)
    if referee.table.active != ship.id and ship.activated:
        referee.forbid(f"{ship.id}'s activation ended with its maneuver, and a ship activates once a round.")
        return ship
    if referee.table.active != ship.id:
        _activate(referee, ship)
    referee.change_table(active_squadron="", squadrons_left=0)
    done = referee.now(ship).activation.step
    if STEPS.index(done) > STEPS.index(step):
        referee.forbid(
            f"{ship.id} {_PAST[done]}, so it is too late to {doing}.",
            "An activation goes: reveal the dial, repair and command squadrons, attack, move.",
        )
        return referee.now(ship)
    if done == "activated" and step != "activated":
        commands.reveal(referee, ship)
    if referee.now(ship).activation.step != step:
        referee.log(ship, step=step)
    return referee.now(ship)


def _activate(referee: Referee, ship: Ship) -> None:
    expect(referee, "ship", "ships activate", ship.side)
    table = referee.table
    if rounds.DEPLOYED_LATE in ship.lasting and not rounds.any_activated(table) and len(table.ships_of(ship.side)) > 1:
        referee.forbid(f"{ship.id} was deployed by Admiral Raddus, so it cannot activate first this round.")
    gained = table.players[ship.side].gained_dial
    begun = with_fields(referee.now(ship).activation, step="activated", held=(gained,) if gained else ())
    referee.change(ship, activated=True, activation=begun)
    referee.change_table(active=ship.id, begun=True)
    if table.players[ship.side].passed:
        referee.change_player(ship.side, passed=False)


def assign_dials(referee: Referee, order: Dials) -> None:
    expect(referee, "command", "dials are set")
    ship = ship_in_play(referee.table, order.ship)
    if len(ship.dials) + len(order.dials) != ship.card.command:
        referee.forbid(
            f"{ship.id} has command {ship.card.command} and {names.counted(len(ship.dials), 'dial')}, "
            f"so it needs {ship.card.command - len(ship.dials)} more, not {len(order.dials)}."
        )
    referee.change(ship, dials=ship.dials + order.dials)
    referee.change_table(begun=True)
    rule = "Command Phase: dials go under a ship's stack until it holds as many as its command value"
    fact = DialsSet(ship.id, order.dials)
    referee.announce(fact, rule, f"{ship.id} {fact.predicate()} under its stack." if ship.dials else "")


def reveal(referee: Referee, order: Reveal) -> None:
    ship = ship_in_play(referee.table, order.ship)
    ship = advance_to(referee, ship, "activated", "reveal a dial, which is the only time that one can become a token")
    if order.reveal is True and not (ship.dials or referee.table.whole_game):
        raise IllegalOrder(f"{ship.id} has no dials.", 'Name the command, like reveal = "navigate".')
    commands.reveal(referee, ship, None if order.reveal is True else order.reveal)
    revealed = referee.now(ship).activation.revealed
    to_tokens = [revealed] if order.token is True else order.token or ()
    for command in filter(None, to_tokens):
        commands.pay(referee, ship, command, "dial")
        commands.gain_token(referee, ship, command)
    if order.clear_raid:
        commands.clear_raid(referee, ship, None if order.clear_raid is True else order.clear_raid)


def end_activation(referee: Referee, order: EndActivation) -> None:
    ship = ship_in_play(referee.table, order.ship)
    if referee.table.whole_game and referee.table.active != ship.id and not ship.activated:
        referee.forbid(f"{ship.id} has not been activated, and every activation ends with a maneuver.")
    referee.announce(ActivationEnded(ship.id), "Ship Activation: what follows the maneuver is optional")
    rounds.resume(referee)
    if referee.table.active == ship.id:
        close_activation(referee)


def spend_pass_token(referee: Referee, order: Pass) -> None:
    if not referee.table.whole_game:
        raise IllegalOrder("only a whole game has turns to pass.", 'Add play = "game" at the top.')
    side = names.exactly(order.side, referee.table.players, "side")
    expect(referee, "ship", "a turn is passed", side)
    table, player = referee.table, referee.table.players[side]
    ours, theirs = (len(rounds.waiting(table, s)) for s in (side, table.opponent(side)))
    counts = f"{side} has {names.counted(ours, 'ship')} left to activate and {table.opponent(side)} has {theirs}"
    if not player.pass_tokens:
        referee.forbid(f"{side} has no pass token.")
    if player.passed:
        referee.forbid(f"{side} passed its last turn, and a player cannot pass on consecutive turns.")
    if side == table.first and not rounds.any_activated(table):
        referee.forbid("the first player cannot pass before activating a ship.")
    if side == table.first and ours >= theirs:
        referee.forbid(f"{counts}; the first player may pass only with fewer.")
    if ours > theirs:
        referee.forbid(f"{counts}; the second player may not pass with more.")
    left = max(player.pass_tokens - 1, 0)
    referee.change_player(side, pass_tokens=left, passed=True)
    referee.change_table(turn=table.opponent(side))
    rule = "Pass Tokens: a player who is behind in ships may spend one instead of activating, but not twice running"
    text = f"{side} passes, and has {names.counted(left, 'pass token')} left."
    referee.announce(Passed("", side, table.round), rule, text)


def next_round(referee: Referee, order: NextRound) -> None:
    """Any squadrons that are left do nothing."""
    before = referee.table.round
    close_activation(referee)
    table = referee.table
    if table.phase == "over" or table.round > before:
        return
    if table.whole_game:
        expect(referee, "squadron", "a round can be ended only")
    rounds.status_phase(referee)
