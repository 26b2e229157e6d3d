"""Command dials and tokens, and resolving the commands that they pay for.

A ship has a stack of facedown dials, each set to one of four commands, and reveals the top one as it activates. It may
spend that dial, or keep it as a token, which is weaker. A `Way` to pay is the dial, a token or both. A raid token is
an enemy's doing, and blocks the command that it shows.
"""

from searoom.rulesets.core import names
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.events import Event
from searoom.rulesets.star_wars.model import card_rules
from searoom.rulesets.star_wars.model.card_rules import Permit
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship
from searoom.rulesets.star_wars.model.state import WAYS, Command, Way, without
from searoom.rulesets.star_wars.movement.course_changes import CountsAs
from searoom.rulesets.star_wars.play.card_use import use_rules
from searoom.rulesets.star_wars.play.facts import DialRevealed
from searoom.rulesets.star_wars.play.referee import CutShort, Referee
from searoom.rulesets.star_wars.play.windows import BEFORE_REVEAL, COMMAND, Resolution

SPENT = {"dial": "dial", "token": "token", "both": "dial and token"}


def ways(table: GameTable, ship: Ship, command: Command) -> tuple[Way, ...]:
    """List how a ship can pay for a command in this activation, or in its next if it is not active."""
    if command in ship.raid:
        return ()
    if not table.whole_game:
        return WAYS
    done, dials, tokens = ship.activation, ship.activation.held, ship.tokens
    if table.active != ship.id or done.step == "activated":
        dials += ship.dials[:1]
        if gained := table.active != ship.id and table.players[ship.side].gained_dial:
            dials += (gained,)
        if ship.card.size == "huge" and ship.dials and "Life Support Failure" not in ship.faceup:
            tokens = (*without(tokens, ship.dials[0]), ship.dials[0])[-ship.card.command :]
    elif command in done.resolved or done.barred:
        return ()
    dial, token = command in dials, command in tokens or bool(token_cards(table, ship))
    return tuple(way for way, held in zip(WAYS, (dial, token, dial and token), strict=True) if held)


def token_cards(table: GameTable, ship: Ship) -> list[str]:
    """Name the cards that a ship may use in place of a command token."""
    return card_rules.usable(card_rules.offered(Permit.FREE_COMMAND_TOKEN, table, ship, way="token"))


def stand_ins(table: GameTable, ship: Ship, command: Command, way: Way | None) -> list[str]:
    """Name the cards that a ship must use for a command, for want of the token."""
    return (
        token_cards(table, ship) if table.whole_game and way in ("token", "both") and command not in ship.tokens else []
    )


def resolve(referee: Referee, ship: Ship, command: Command, way: Way, free: bool = False) -> Resolution:
    """Spend a dial, a token or both. A card may resolve a command for `free`, as if they were spent."""
    ship = referee.now(ship)
    done = ship.activation
    if command in ship.raid:
        referee.forbid(
            f"{ship.id} has a {command} raid token, so it cannot resolve that command.",
            f'As it reveals, clear_raid = true discards its dial for that, and clear_raid = "{command}" its token.',
        )
    if referee.table.whole_game:
        if command in done.resolved:
            referee.forbid(
                f"{ship.id} has already resolved its {command} command, and a ship resolves each only once a round.",
                'A dial and a token must be spent together, as "both"; neither can be added later.',
            )
        if done.barred:
            referee.forbid(f"{ship.id} has used {done.barred}, so it can resolve no other command this round.")
    spent: Way | None = None if free else way
    if not free and use_rules(referee, Permit.FREE_COMMAND_TOKEN, ship, way=way):
        spent = "dial" if way == "both" else None
        referee.say(f"{ship.id} resolves {command} as if it spent a token.")
        gain_raid_token(referee, ship, command)
    if spent:
        pay(referee, ship, command, spent)
        referee.say(f"{ship.id} spends its {command} {SPENT[spent]}.")
    for each in use_rules(referee, CountsAs, ship, command=command, way=way):
        way = each.rule.change.way
        referee.say(f"{each.rule.card}: It counts as a {SPENT[way]}.")
        if each.rule.change.last:
            referee.log(ship, barred=each.rule.card)
    resolution = Resolution(referee, ship, command, way != "token", way != "dial", ship.card.engineering)
    referee.log(ship, resolved=(*done.resolved, command))
    referee.open(COMMAND, ship, resolution)
    return resolution


def pay(referee: Referee, ship: Ship, command: Command, way: Way) -> None:
    """Give up a dial, a token or both. Outside a whole game, the ship is trusted to have them."""
    ship = referee.now(ship)
    for kind, held in (("dial", ship.activation.held), ("token", ship.tokens)):
        if referee.table.whole_game and way in (kind, "both") and command not in held:
            has = names.listed([*(f"a {c} dial" for c in ship.activation.held), *(f"a {c} token" for c in ship.tokens)])
            referee.forbid(f"{ship.id} has no {command} {kind} to spend.", f"It has {has or 'no dial or token'}.")
    if way != "token":
        referee.log(ship, held=without(ship.activation.held, command))
    if way != "dial":
        referee.change(ship, tokens=without(ship.tokens, command))


def gain_token(referee: Referee, ship: Ship, command: Command) -> None:
    ship = referee.now(ship)
    if "Life Support Failure" in ship.faceup:
        referee.say(f"Life Support Failure: {ship.id} cannot have a {command} token.")
    elif command in ship.tokens:
        referee.say(f"{ship.id} cannot have two {command} tokens, so it discards the new one.")
    else:
        tokens = (*ship.tokens, command)
        referee.say(f"{ship.id} gains a {command} token.")
        if len(tokens) > ship.card.command:
            lost = referee.pick("discard", tokens, "The owner picks the token to discard")
            tokens = tuple(token for token in tokens if token != lost)
            referee.say(f"With command {ship.card.command}, it must discard its {lost} token.")
        referee.change(ship, tokens=tokens)


def gain_raid_token(referee: Referee, ship: Ship, command: Command) -> None:
    """A ship has at most one raid token for each command."""
    if command not in (raid := referee.now(ship).raid):
        referee.change(ship, raid=(*raid, command))
        referee.say(f"{ship.id} gains a {command} raid token.")


def clear_raid(referee: Referee, ship: Ship, tokens: tuple[Command, ...] | None) -> None:
    """Discard command tokens, each for the raid token that matches it; or with None, the revealed dial for them all."""
    ship = referee.now(ship)
    cleared = ship.raid if tokens is None else tokens
    if not cleared or not set(cleared) <= set(ship.raid):
        raise IllegalOrder(f"{ship.id} has no such raid token.", "Take out clear_raid.")
    if not ship.activation.revealed:
        referee.forbid(f"{ship.id} has revealed no dial, so it cannot discard a raid token.")
    elif tokens is None:
        pay(referee, ship, ship.activation.revealed, "dial")
    for command in tokens or ():
        pay(referee, ship, command, "token")
    referee.change(ship, raid=tuple(command for command in ship.raid if command not in cleared))
    paid = "its dial" if tokens is None else f"its {names.listed(tokens)} token"
    referee.say(f"{ship.id} discards {paid}, and with it the raid token for {names.listed(cleared)}.")


def reset_top_dial(referee: Referee, ship: Ship, command: Command) -> None:
    if ship.dials:
        referee.change(ship, dials=(command, *ship.dials[1:]))
        referee.say(f"{ship.id}'s top dial is set to {command}.")


def reveal(referee: Referee, ship: Ship, expected: Command | None = None) -> None:
    """Turn over the top dial. Outside a whole game, a ship with no stack reveals the `expected` one."""
    rule = "Reveal Command Dial: the top dial is kept for this activation, or is made a token at once"
    referee.announce(DialRevealed(ship.id, None), rule)
    if referee.now(ship).activation.step != "activated":
        referee.log(ship, step="activated")
    ship = referee.trigger(BEFORE_REVEAL, ship)
    if ship.destroyed:
        raise CutShort
    if ship.activation.step == "revealed":
        top = None  # a card took the reveal away
    else:
        top = next(iter(ship.dials), None if referee.table.whole_game else expected)
        referee.change(ship, dials=ship.dials[1:])
    if expected and top != expected:
        referee.forbid(f"{ship.id} reveals {f'a {top}' if top else 'no'} dial, not a {expected} dial.")
        top = expected
    referee.log(ship, step="revealed", revealed=top, held=ship.activation.held + ((top,) if top else ()))
    if top:
        referee.restate(Event(DialRevealed(ship.id, top), rule))
        if ship.card.size == "huge":
            gain_token(referee, ship, top)
