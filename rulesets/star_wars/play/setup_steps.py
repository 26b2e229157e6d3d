"""The order of set-up: what is still to be placed, deployed or chosen, and by whom."""

from typing import Literal, NamedTuple

from searoom.rulesets.core import names
from searoom.rulesets.core.table import Piece
from searoom.rulesets.star_wars.model import objectives
from searoom.rulesets.star_wars.model.objectives import DEBRIS, PlacementStep
from searoom.rulesets.star_wars.model.pieces import Craft, GameTable, Marker, Obstacle, Ship, Squadron


class Due(NamedTuple):
    """The next decision of set-up."""

    side: str
    action: Literal["place", "deploy", "objective ship", "corona"]
    #: Those to pick from.
    pieces: tuple[Piece, ...] = ()

    def __str__(self) -> str:
        kinds = (piece.group[:-1] if isinstance(piece, Craft) else piece.type for piece in self.pieces)
        kinds = (f"{kind} field" if kind == DEBRIS else kind for kind in kinds)
        what = names.listed(map(names.with_article, dict.fromkeys(kinds)), "or")
        doing = {
            "place": f"places {what}",
            "deploy": f"deploys {what}",
            "objective ship": "chooses an objective ship",
            "corona": "chooses the edge that is the corona",
        }
        return f"{self.side} {doing[self.action]}"


def due(table: GameTable) -> Due | None:
    """Give the next decision, or None if set-up is complete."""
    card = table.objective_card
    return _placing(table, card.before) or _deploying(table) or _placing(table, card.after) or _choosing(table)


def placement_of(table: GameTable, piece: Piece) -> PlacementStep | None:
    """Find the step of set-up in which an obstacle or token is placed."""
    card = table.objective_card
    return next((step for step in card.before + card.after if piece.type in step.types), None)


def _placing(table: GameTable, steps: tuple[PlacementStep, ...]) -> Due | None:
    for step in steps:
        pieces = [p for p in table.pieces.values() if isinstance(p, Obstacle | Marker) and p.type in step.types]
        if waiting := tuple(piece for piece in pieces if piece.aside):
            turn = step.by[(len(pieces) - len(waiting)) % len(step.by)]
            return Due(list(table.players)[turn], "place", waiting)
    return None


def undeployed[C: Craft](table: GameTable, side: str, kind: type[C]) -> list[C]:
    """List what a side has yet to deploy, leaving out what a card has set aside."""
    crafts = [piece for piece in table.pieces.values() if isinstance(piece, kind) and piece.side == side]
    return [craft for craft in crafts if craft.aside and not (craft.set_aside_by or craft.destroyed)]


def ambushes(table: GameTable, craft: Craft) -> bool:
    """Tell whether Fighter Ambush holds a squadron back until the fleets are deployed."""
    second = craft.side == table.second
    return table.objective_card is objectives.FIGHTER_AMBUSH and second and isinstance(craft, Squadron)


def _deploying(table: GameTable) -> Due | None:
    turn = table.first if table.objective_card.first_deploys_all else table.turn or table.first
    for side in (turn, table.opponent(turn)):
        if crafts := _deployable(table, side):
            return Due(side, "deploy", crafts)
    last = tuple(undeployed(table, table.second, Squadron))
    return Due(table.second, "deploy", last) if last else None


def _deployable(table: GameTable, side: str) -> tuple[Craft, ...]:
    """A turn is one ship or two squadrons, and an odd squadron waits until its side has no ship left to deploy."""
    card, ships = table.objective_card, undeployed(table, side, Ship)
    squadrons = [squadron for squadron in undeployed(table, side, Squadron) if not ambushes(table, squadron)]
    if not ships or (table.squadrons_left and squadrons and side == table.turn):
        return tuple(squadrons)
    if card is objectives.SURPRISE_ATTACK and side == table.first and (flagships := [s for s in ships if s.flagship]):
        return tuple(flagships)
    return tuple(ships) if len(squadrons) < 2 or card is objectives.FLEET_AMBUSH else (*ships, *squadrons)


def _choosing(table: GameTable) -> Due | None:
    card = table.objective_card
    for side in table.players if card.objective_ships else ():
        if table.ships_of(side) and not objective_ship_of(table, side):
            chooser = table.second if card is objectives.MOST_WANTED else side
            return Due(chooser, "objective ship", tuple(table.ships_of(side)))
    return Due(table.second, "corona") if card is objectives.SOLAR_CORONA and not table.corona else None


def objective_ship_of(table: GameTable, side: str) -> Ship | None:
    return next((s for s in table.pieces.values() if isinstance(s, Ship) and s.side == side and s.objective_ship), None)
