"""Upgrade cards and objectives that act on commands and attacks, in the order in which they act in a round."""

from searoom.rulesets.core import names
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.events import Event
from searoom.rulesets.core.table import enemies
from searoom.rulesets.star_wars.cards import conditions as only
from searoom.rulesets.star_wars.model.card_rules import MODELLED
from searoom.rulesets.star_wars.model.pieces import Ship
from searoom.rulesets.star_wars.model.state import COMMANDS, Command, without
from searoom.rulesets.star_wars.play import card_use, commands, damage, defense, squadron_command
from searoom.rulesets.star_wars.play import windows as when
from searoom.rulesets.star_wars.play.attack import Attack
from searoom.rulesets.star_wars.play.card_effects import new_round_hint
from searoom.rulesets.star_wars.play.dice import BEST_FIRST, Die
from searoom.rulesets.star_wars.play.facts import CardUsed
from searoom.rulesets.star_wars.play.forms import Use
from searoom.rulesets.star_wars.play.referee import Bearer, Referee
from searoom.rulesets.star_wars.play.windows import Resolution, action

MODELLED.add("Admiral Raddus")
FLEET_COMMANDS: dict[str, Command] = {
    "All Fighters, Follow Me!": "squadron",
    "Entrapment Formation!": "navigate",
    "Intensify Firepower!": "concentrate fire",
    "Shields to Maximum!": "repair",
    "Take Evasive Action!": "navigate",
}


def fleet_command(referee: Referee, ship: Ship, order: Use) -> None:
    card, command = referee.card, FLEET_COMMANDS[referee.card]
    if card in ship.lasting:
        referee.forbid(f"{card} is already in effect this round.", new_round_hint(referee.table))
    if order.pay == "dial":
        referee.forbid(f"{card} is paid for with a {command} token, or with the card.")
    if order.pay == "token" or (not order.pay and (command in ship.tokens or not referee.table.whole_game)):
        commands.pay(referee, ship, command, "token")
        referee.say(f"{ship.id} spends its {command} token.")
    else:
        card_use.pay(referee, ship, card, "discard")
    for friend in referee.table.ships_of(ship.side):
        card_use.keep_in_force(referee, friend, card)


for _card in FLEET_COMMANDS:
    action(_card, "ship phase start")(fleet_command)


@action("Grand Admiral Thrawn", "ship phase start")
def thrawn(referee: Referee, ship: Ship, order: Use) -> None:
    player = referee.table.players.get(ship.side)
    if not ship.stored_dials:
        raise IllegalOrder(f"{ship.id} has no dials left on Thrawn's card.", "List his three in its stored_dials.")
    if not player:
        raise IllegalOrder(f"{ship.id} has no side for Thrawn to give a dial to.")
    if player.gained_dial:
        referee.forbid("Thrawn gives one dial a round.", new_round_hint(referee.table))
    command = order.command or ship.stored_dials[0]
    if command not in ship.stored_dials:
        referee.forbid(f"there is no {command} dial on Thrawn's card.")
    referee.change(ship, stored_dials=without(ship.stored_dials, command))
    referee.change_player(ship.side, gained_dial=command)
    referee.say(f"Each friendly ship gains a {command} dial as it activates this round.")


@action("Admiral Trench", "ship phase start")
@action("General Draven (commander)", "ship phase start")
def dial_for_the_round(referee: Referee, ship: Ship, order: Use) -> None:
    """Trench's dial acts on friendly ships, and Draven's on enemies."""
    card, table = referee.card, referee.table
    if not (command := order.command or next(iter(ship.stored_dials), None)):
        raise IllegalOrder(f"{ship.id} has no dials left on {card}'s card.", "List them in its stored_dials.")
    if command not in ship.stored_dials:
        referee.forbid(f"there is no {command} dial on {card}'s card.")
    ships = [other for other in table.all(Ship) if enemies(ship, other) != (card == "Admiral Trench")]
    if any(card in other.lasting for other in ships):
        referee.forbid(f"{card} gives one dial a round.", new_round_hint(table))
    referee.change(ship, stored_dials=without(ship.stored_dials, command))
    for other in ships:
        card_use.keep_in_force(referee, other, card, command)
    referee.say(f"The dial is {command}.")


@action("Early Warning System", "ship phase start", asks="zone")
def early_warning_system(referee: Referee, ship: Ship, order: Use) -> None:
    if not order.zone:
        raise IllegalOrder("Early Warning System marks one hull zone.", 'Name it, like zone = "front".')
    if referee.card in ship.lasting:
        referee.forbid(f"{ship.id} has marked a zone this round.", new_round_hint(referee.table))
    card_use.keep_in_force(referee, ship, referee.card, names.exactly(order.zone, ship.shields, "hull zone"))
    referee.say(f"Attacks on its {order.zone} zone are obstructed this round.")


@action("Disposable Capacitors", "activated", "discard")
def disposable_capacitors(referee: Referee, ship: Ship, order: Use) -> None:
    referee.change(ship, lasting=(*ship.lasting, referee.card))


@action("Skilled First Officer", "activated", "discard")
def skilled_first_officer(referee: Referee, ship: Ship, order: Use) -> None:
    referee.change(ship, dials=ship.dials[1:])
    referee.say(f"{ship.id} discards its top dial.")


@when.BEFORE_REVEAL("Shields to Maximum!")
def shields_to_maximum(on: Bearer) -> None:
    if zones := damage.rechargeable(on.ship):
        zone = on.referee.pick("choose", zones, "The owner picks the zone")
        damage.add_shields(on.referee, on.ship, zone, 1)
        on.referee.say(f"{on.id} regains a {zone} shield.")


@action("Leia Organa (officer)", "revealed", on=(*only.FRIENDLY_SHIPS, only.ANOTHER, only.at("1-5")))
def leia_officer(referee: Referee, ship: Ship, order: Use) -> None:
    if not ship.activation.revealed:
        raise IllegalOrder(f"Leia acts as a dial is revealed, and {ship.id} has none to pass on.")
    if referee.table.whole_game and referee.card in ship.lasting:
        referee.forbid("Leia acts once for each dial that is revealed.")
    referee.change(ship, lasting=(*ship.lasting, referee.card))
    commands.reset_top_dial(referee, referee.table.get(order.target[0], Ship), ship.activation.revealed)


@action("Pursuant", "revealed", "discard")
def pursuant(referee: Referee, ship: Ship, order: Use) -> None:
    if referee.table.whole_game and ship.activation.revealed not in without(COMMANDS, "squadron"):
        referee.forbid("Pursuant needs a revealed dial other than squadron.")
    if order.pay in ("dial", "token"):
        referee.forbid("Pursuant's command counts as by a dial alone, so nothing can be added to it.")
    commanded = squadron_command.command(referee, ship, "dial", free=True)
    referee.restate(Event(CardUsed(ship.id, referee.card, None, commanded), referee.current.event.rule))
    referee.say(f"{ship.id} commands up to {commanded.squadrons} squadrons.")


@action("Boarding Troopers", "revealed", "discard", on=(*only.ENEMY_SHIPS, only.at("close")))
def boarding_troopers(referee: Referee, ship: Ship, order: Use) -> None:
    by_dial = order.pay == "dial" or (order.pay != "token" and "squadron" not in ship.tokens)
    commands.pay(referee, ship, "squadron", "dial" if by_dial else "token")
    referee.say(f"{ship.id} gives up its squadron {'dial' if by_dial else 'token'}.")
    target = referee.table.get(order.target[0], Ship)
    tokens = list(defense.best_first(target))
    for _ in tokens[: min(ship.card.squadron, len(order.choose) or len(tokens))]:
        kind = referee.pick("choose", [token.kind for token in tokens], "The boarder picks the token")
        tokens.remove(token := next(token for token in tokens if token.kind == kind))
        defense.spend(referee, target, token)


@when.COMMAND("Engineering Team")
def engineering_team(command: Resolution) -> None:
    if command.command == "repair":
        command.bonus += 1
        command.referee.say("1 more point.")


@when.ROLLED("Defiance")
def defiance(attack: Attack) -> None:
    if attack.on_ship and attack.defender.activated:
        attack.add()


@when.ROLLED("Opening Salvo")
def opening_salvo(attack: Attack) -> None:
    referee, side, entry = attack.referee, attack.attacker.side, f"Opening Salvo {attack.attacker.id}"
    player = referee.table.players.get(side)
    if attack.on_ship and player and entry not in player.spent:
        referee.count_use(side, entry)  # a salvo uses it up too, though it takes no dice
        for _ in range(2):
            attack.add(["red"] if side == referee.table.first else BEST_FIRST)


@when.REROLLED("Intensify Firepower!")
def intensify_firepower(attack: Attack) -> None:
    if attack.on_ship and attack.dice and (die := attack.worst_first[0]).face == "blank":
        attack.dice[attack.dice.index(die)] = Die(die.colour, "hit")
        attack.referee.say(f"The {die} is changed to a hit.")
