"""The squadron command, and which squadrons it reaches."""

from searoom.rulesets.core.events import Event
from searoom.rulesets.star_wars.model import card_rules, ruler
from searoom.rulesets.star_wars.model.card_rules import Acting, Permit
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship, Squadron
from searoom.rulesets.star_wars.model.state import Interrupted, Way
from searoom.rulesets.star_wars.movement.squadron_changes import CommandRange, Relays
from searoom.rulesets.star_wars.play import commands, turns
from searoom.rulesets.star_wars.play.card_use import use_rules
from searoom.rulesets.star_wars.play.facts import SquadronsCommanded
from searoom.rulesets.star_wars.play.forms import SquadronCommand
from searoom.rulesets.star_wars.play.referee import Referee

RULE = "Squadron command: friendly squadrons at close-medium range activate one by one, to move and attack"


def resolve_command(referee: Referee, order: SquadronCommand) -> None:
    ship = turns.ship_in_play(referee.table, order.ship)
    late = use_rules(referee, Permit.COMMANDS_SQUADRONS_AFTER_MOVING, ship)
    if not (late and referee.table.active == ship.id and ship.activation.step == "moved"):
        ship = turns.advance_to(referee, ship, "commands", "command squadrons")
    referee.announce(SquadronsCommanded(ship.id, 0), RULE)
    referee.restate(Event(command(referee, ship, order.squadron), RULE))


def command(referee: Referee, ship: Ship, way: Way, free: bool = False) -> SquadronsCommanded:
    resolved = commands.resolve(referee, ship, "squadron", way, free)
    count = (ship.card.squadron if resolved.dial else 0) + int(resolved.token) + resolved.bonus
    table = referee.table
    if table.whole_game and table.active != ship.id:
        referee.change_table(interrupted=Interrupted(table.active, table.active_squadron, table.squadrons_left))
    referee.change_table(active=ship.id, active_squadron="", squadrons_left=count)
    moved = referee.table.whole_game and ship.activation.step == "moved"
    referee.log(ship, step="moved" if moved else "commands", relays=())
    return SquadronsCommanded(ship.id, count)


def squadron_value(table: GameTable, ship: Ship) -> int:
    """Give a ship's squadron value, as the limit on how many squadrons a card acts on."""
    return ship.card.squadron


def command_range(table: GameTable, ship: Ship) -> str:
    return next((each.rule.change.band for each in card_rules.acting(CommandRange, table, ship)), "close-medium")


def route(table: GameTable, ship: Ship, squadron: Squadron) -> tuple[str, ...] | None:
    """List the pieces through which a ship's command reaches a squadron, or give None if it does not."""
    if (direct := _route_by_ships(table, ship, squadron)) is not None:
        return direct
    for relay in _open_relays(table, ship, squadron):
        if isinstance(relay.bearer, Squadron) and (to_relay := _route_by_ships(table, ship, relay.bearer)) is not None:
            return *to_relay, relay.bearer.id
    return None


def _route_by_ships(table: GameTable, ship: Ship, squadron: Squadron) -> tuple[str, ...] | None:
    if ruler.at(table, ship, squadron, command_range(table, ship)):
        return ()
    return next(((r.bearer.id,) for r in _open_relays(table, ship, squadron) if isinstance(r.bearer, Ship)), None)


def _open_relays(table: GameTable, ship: Ship, squadron: Squadron) -> list[Acting]:
    """List the rules that can relay one more squadron of this command."""

    def count(relay: Acting) -> int:
        return relay.rule.change.count or table.get(relay.bearer.id, Squadron).has("relay")

    relays = card_rules.acting(Relays, table, squadron, other=ship)
    return [relay for relay in relays if ship.activation.relays.count(relay.bearer.id) < count(relay)]


def check_in_command(referee: Referee, ship: Ship, squadron: Squadron) -> None:
    table = referee.table
    if (through := route(table, ship, squadron)) is not None:
        referee.log(ship, relays=ship.activation.relays + through)
        return
    band = command_range(table, ship)
    over = table.unit.text(ruler.distance(ship, squadron) - ruler.reach(table, band)[1])
    referee.forbid(f"{ship.id} commands squadrons at {band} range, and {squadron.id} is {over} beyond that.")
