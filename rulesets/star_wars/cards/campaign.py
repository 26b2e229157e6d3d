"""The Rebellion in the Rim abilities that act in a battle. Those that act in deployment are in its rules."""

from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.table import Piece
from searoom.rulesets.star_wars.campaign.abilities import ABILITIES
from searoom.rulesets.star_wars.cards import conditions as only
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.card_rules import Condition, Rule, Situation, define
from searoom.rulesets.star_wars.model.pieces import GameTable, Obstacle, Ship
from searoom.rulesets.star_wars.model.state import Command
from searoom.rulesets.star_wars.movement.allowance import Leeway
from searoom.rulesets.star_wars.movement.course_changes import ExtraManeuver, May
from searoom.rulesets.star_wars.movement.squadron_changes import CommandRange
from searoom.rulesets.star_wars.play import commands, defense
from searoom.rulesets.star_wars.play import windows as when
from searoom.rulesets.star_wars.play.attack import Attack
from searoom.rulesets.star_wars.play.referee import Bearer
from searoom.rulesets.star_wars.play.windows import ObstacleOverlap, Resolution, SquadronBonus
from searoom.rulesets.star_wars.shooting.armament import SetsObstructed

STARTING_TOKENS: dict[str, Command] = {
    "Master Engineer": "repair",
    "Master Gunner": "concentrate fire",
    "Master Navigator": "navigate",
    "Master Coordinator": "squadron",
}


def ranks(*families: str) -> list[str]:
    return [name for name, ability in ABILITIES.items() if ability.family in families]


@when.DEPLOYED(*ranks(*STARTING_TOKENS))
def starting_token(on: Bearer) -> None:
    if len(on.ship.tokens) < on.ship.card.command:
        commands.gain_token(on.referee, on.ship, STARTING_TOKENS[ABILITIES[on.referee.card].family])


def _head_starts_left(now: Situation) -> bool:
    used = [ship for ship in now.table.ships_of(now.piece.side) if HEAD_START in ship.activation.used]
    return len(used) < 2 and HEAD_START not in now.piece.activation.used


def _cover(table: GameTable, ship: Ship) -> list[Piece]:
    return [*table.all(Obstacle), *(friend for friend in table.ships_of(ship.side) if friend.id != ship.id)]


HEAD_START = "Infiltrator III"
TWO_SHIPS = Condition("once each on two ships", _head_starts_left)
IN_COVER = only.near("1-2", "an obstacle or a friendly ship", _cover)
define(
    Rule(HEAD_START, ExtraManeuver(), (only.START_OF_FIRST_ROUND, TWO_SHIPS), optional=True),
    *(Rule(name, SetsObstructed(False), (IN_COVER,)) for name in ranks("Ambush Gunner")),
    Rule("Master Coordinator III", CommandRange("close-long")),
    Rule("Master Navigator I", May(Leeway(last_yaw=1), Leeway(speed=1)), (only.NAVIGATES,)),
    Rule("Master Navigator II", May(Leeway(last_yaw=1), Leeway(speed=1)), (only.NAVIGATES,)),
    Rule("Master Navigator III", May(Leeway(yaw=1), Leeway(speed=1)), (only.NAVIGATES,)),
)


@when.COMMAND(*ranks("Master Engineer"))
def master_engineer(command: Resolution) -> None:
    if command.command == "repair":
        benefits = []
        if command.token:
            command.bonus += 1
            benefits.append("the token gives 1 more point")
        if command.dial:
            command.first_card_costs, command.free_moves = 2, command.referee.card.endswith("III")
            benefits.append("the first card costs 2")
        command.referee.say(" and ".join(benefits).capitalize() + ".")


@when.COMMAND(*ranks("Master Coordinator"))
def master_coordinator(command: Resolution) -> None:
    if command.command == "squadron" and command.token:
        command.bonus += 1
        command.referee.say("The token activates 1 more squadron.")


@when.SQUADRON_COMMANDED("Fighter Group Leader")
def fighter_group_leader(bonus: SquadronBonus) -> None:
    bonus.rerolls += ("Fighter Group Leader",)


@when.COMMAND(*ranks("Master Gunner"), optional=True)
def token_as_dial(command: Resolution) -> None:
    if command.command != "concentrate fire" or command.dial:
        command.referee.forbid(f"{command.referee.card} is used on a concentrate fire token that is spent alone.")
    command.dial, command.token = True, False
    command.referee.say("The token acts as a dial.")


@when.COMMAND("Master Gunner III")
def any_colour(command: Resolution) -> None:
    command.any_colour = True


@when.ROLLED("Ion Technician", "Ordnance Expert", optional=True)
def swap_a_die(attack: Attack) -> None:
    black = attack.referee.card == "Ordnance Expert"
    if attack.kind != "attack":
        return
    if black and attack.range != "close":
        attack.referee.forbid(f"Ordnance Expert works at close range, and this is {attack.range}.")
    attack.add(["black" if black else "blue"])
    attack.cancel("remove", attack.worst_first, "The attacker picks the die to remove")


@when.DEFEND(*ranks("Concealment"), optional=True)
def concealment(attack: Attack) -> None:
    referee, table, ship = attack.referee, attack.referee.table, attack.defender
    if attack.kind != "attack" or not isinstance(ship, Ship):
        return
    if not (ship.defense and any(ruler.at(table, ship, obstacle, "1") for obstacle in table.all(Obstacle))):
        referee.forbid(f"for {referee.card}, {ship.id} needs a defense token and an obstacle at distance 1.")
    twice = referee.card.endswith("III") and len(referee.written("discard")) > 1
    for _ in range(min(2 if twice else 1, len(ship.defense), len(attack.dice))):
        defense.discard_one(referee, ship)
        attack.cancel("choose", attack.worst_first[::-1], "The defender picks the die to cancel")


@when.OBSTACLES(*ranks("Rockhopper"), optional=True)
def rockhopper(overlap: ObstacleOverlap) -> None:
    referee, side = overlap.referee, overlap.ship.side
    if "Rockhopper" in referee.table.players[side].spent:
        referee.forbid(f"{referee.card} works once a game, and has been used.")
    if not overlap.harmful:
        raise IllegalOrder(f"{overlap.ship.id} ends on no obstacle that would harm it.", "Take Rockhopper out of use.")
    overlap.ignored[referee.pick("choose", overlap.harmful, "The owner picks the obstacle to ignore")] = referee.card
    referee.count_use(side, "Rockhopper")
