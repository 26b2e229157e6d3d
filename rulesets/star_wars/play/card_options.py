"""The orders that play a card by itself, or that move a squadron by one, which are worth trying on a table."""

from collections.abc import Iterator

from searoom.geometry.pose import clockwise
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.table import Piece, enemies
from searoom.rulesets.star_wars.model import card_rules, ruler
from searoom.rulesets.star_wars.model.card_rules import Moment, Permit
from searoom.rulesets.star_wars.model.pieces import Craft, GameTable, Obstacle, Ship, Squadron
from searoom.rulesets.star_wars.model.state import COMMANDS
from searoom.rulesets.star_wars.movement.squadron_changes import ExtraAttack, ShortMove, SpeedPlus
from searoom.rulesets.star_wars.play import actions, setup_steps, squadrons
from searoom.rulesets.star_wars.play.card_effects import READY_COSTS
from searoom.rulesets.star_wars.play.windows import Action, action_of

#: The four directions in which a place is offered.
COMPASS = clockwise([0, 90, 180, 270]).tolist()


def xy(point: complex) -> list[float]:
    """Write a point as an order does."""
    return [round(point.real, 1), round(point.imag, 1)]


def card_orders(table: GameTable) -> Iterator[OrderData]:
    """Offer each card whose moment may have come, with each target. Where a place is needed, a few are offered."""
    sides = table.players if table.phase == "setup" else ()
    waiting = [craft for side in sides for craft in setup_steps.undeployed(table, side, Ship)]
    for bearer in [*table.all(Craft), *waiting]:
        for card in card_rules.ready_cards(table, bearer):
            if (action := action_of(table, card)) and _may_be_due(table, bearer, card, action.when):
                yield from ({"ship": bearer.id, "use": card, **keys} for keys in _keys(table, bearer, action))
        if isinstance(bearer, Squadron):
            yield from _out_of_turn(table, bearer)
        elif isinstance(bearer, Ship) and not table.begun:
            yield from ({"ship": bearer.id, "ready": card} for card in bearer.exhausted if card in READY_COSTS)


def _may_be_due(table: GameTable, bearer: Craft, card: str, moment: Moment) -> bool:
    """Rule out, cheaply, most cards whose moment it is not."""
    match moment:
        case "setup" | "first round" | "status phase":
            return not table.begun
        case "ship phase start":
            return table.phase == "ship" and not table.active
        case "activated" | "revealed":
            return table.phase == "ship" and table.active in ("", bearer.id) and not bearer.activation.maneuvers
        case "squadron command" | "after maneuver" | "after activation":
            return table.active == bearer.id
        case "enemy course":
            return bool(table.active or table.active_squadron)
        case "squadron activation":
            return bool(table.squadrons_left or table.active_squadron)
        case "reaction":
            return any((reaction.card, reaction.bearer) == (card, bearer.id) for reaction in table.reactions)
    return table.phase == "squadron"


def _keys(table: GameTable, bearer: Craft, action: Action) -> Iterator[OrderData]:
    """List the other keys that an order for a card might have."""
    targets = [p for p in table.pieces.values() if action.on and actions.may_target(table, bearer, action, p)]
    if action.when == "enemy course":
        targets = [piece for piece in targets if piece.id == table.active]
    if action.asks == "token":
        spots = [bearer.pose.at, table.size / 2, *(obstacle.pose.at for obstacle in table.all(Obstacle))]
        yield from ({"at": xy(spot)} for spot in spots)
    if action.asks in ("place", "token"):
        yield from ({"place": {p.id: xy(spot)}} for p in targets for spot in _spots(bearer, p))
    elif action.asks == "speed":
        for ship in targets if action.on else [bearer]:
            assert isinstance(ship, Ship)
            named = {"target": ship.id} if action.on else {}
            yield from ({**named, "speed": speed} for speed in (ship.speed - 1, ship.speed + 1) if speed >= 0)
    elif action.asks == "command":
        yield from ({"target": piece.id, "command": command} for piece in targets for command in COMMANDS)
    elif action.asks == "zone" and isinstance(bearer, Ship):
        yield from ({"zone": zone} for zone in bearer.shields)
    else:
        yield from ({"target": piece.id} for piece in targets) if action.on else [{}]


def _spots(bearer: Craft, piece: Piece) -> list[complex]:
    """Give four places to try: around where an obstacle lies, or else around the piece that has the card."""
    if isinstance(piece, Obstacle):
        return [piece.pose.at + piece.outline.radius * way for way in COMPASS]
    return [bearer.pose.at + (bearer.outline.radius + piece.outline.radius + 1) * way for way in COMPASS]


def moving_cards(table: GameTable, squadron: Squadron) -> list[str]:
    """Name the optional cards with which a squadron might move now."""
    moves = card_rules.offered(ShortMove, table, squadron)
    due = [e for e in moves if not table.whole_game or _may_be_due(table, e.bearer, e.rule.card, e.rule.change.when)]
    activated = squadrons.as_activated(table, squadron)
    changes = [
        each for kind in (SpeedPlus, Permit.IGNORES_ENGAGEMENT) for each in card_rules.offered(kind, table, activated)
    ]
    return card_rules.usable(due + changes)


def _out_of_turn(table: GameTable, squadron: Squadron) -> Iterator[OrderData]:
    """Offer the moves and attacks that cards give a squadron."""
    for card in moving_cards(table, squadron):
        far = squadrons.reach_of(table, squadron, [card])[1] * 0.99
        yield from ({"ship": squadron.id, "use": card, "to": xy(squadron.pose.at + far * way)} for way in COMPASS)
    for rule in card_rules.reaching(ExtraAttack, table, squadron):
        if _may_be_due(table, squadron, rule.card, rule.change.when):
            foes = [foe for foe in table.all(Craft) if enemies(squadron, foe) and ruler.at(table, squadron, foe, "1")]
            yield from ({"ship": squadron.id, "attack": foe.id, "use": rule.card} for foe in foes)
