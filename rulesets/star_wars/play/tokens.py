"""Placing, moving and removing obstacles and tokens."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Literal

import shapely

from searoom.geometry.collision.separation import separation
from searoom.geometry.outline import disc
from searoom.geometry.plane import TOUCH
from searoom.geometry.pose import Pose
from searoom.rulesets.core import names
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.questions import Overlaps, those
from searoom.rulesets.core.table import Piece
from searoom.rulesets.star_wars.model import areas, ruler
from searoom.rulesets.star_wars.model.limits import (
    BY_HAND,
    AtCentre,
    AtEdge,
    ClearOf,
    Distance,
    Inside,
    Limit,
    Touching,
    first_fault,
    gap_between,
    overlap,
)
from searoom.rulesets.star_wars.model.objectives import EXOGORTH, MINE, OBJECTIVE_TOKEN, PURRGIL, PlacementStep, Shift
from searoom.rulesets.star_wars.model.pieces import GameTable, Marker, Obstacle, Ship, Squadron
from searoom.rulesets.star_wars.model.state import SHORT_EDGES
from searoom.rulesets.star_wars.movement.displacement import displace
from searoom.rulesets.star_wars.play import placing, setup_steps
from searoom.rulesets.star_wars.play.facts import Deployed, Removed, TokenMoved
from searoom.rulesets.star_wars.play.referee import Draft, Referee

type Flat = Obstacle | Marker

_PURRGIL_MOVE = Shift((PURRGIL,), "1-2")
#: How far a move "toward" a piece may stray to one side, as a share of its length: about 2 degrees.
_STRAY = 0.035


def unused_id(table: GameTable, type: str) -> str:
    stem = {OBJECTIVE_TOKEN: "token", MINE: "mine"}.get(type, type.removesuffix(" field").replace(" ", "-"))
    taken = set(map(names.folded, table.pieces))
    return next(name for n in count(1) if names.folded(name := f"{stem}-{n}") not in taken)


def new_token(table: GameTable, type: str, at: complex, side: str = "") -> Marker:
    """Take a token from the supply, and give it an id of its own."""
    outline = disc(table.parameters["token_diameter"])
    return Marker(id=unused_id(table, type), type=type, side=side, pose=Pose(at), outline=outline)


def of_type(table: GameTable, *types: str) -> list[Flat]:
    return [p for p in table.pieces.values() if isinstance(p, Obstacle | Marker) and p.in_play and p.type in types]


def with_tokens_on_obstacles(table: GameTable) -> GameTable:
    """Put an objective token on each obstacle, if the objective asks for that and the table has none."""
    if table.objective_card.tokens_on_obstacles and not of_type(table, OBJECTIVE_TOKEN):
        for obstacle in table.all(Obstacle):
            if obstacle.type != EXOGORTH:
                middle = shapely.point_on_surface(obstacle.outline.drawn_at(obstacle.pose))
                table = table.with_pieces(new_token(table, OBJECTIVE_TOKEN, complex(middle.x, middle.y)))
    return table


def placing_limits(table: GameTable, piece: Flat) -> list[Limit]:
    """List the limits on where an obstacle or token is placed."""
    step = setup_steps.placement_of(table, piece) or later_placement(table, piece)
    if not step:
        mines = [mine for mine in of_type(table, MINE) if mine.id != piece.id and piece.type == MINE]
        return [Inside(areas.play_area(table)), Distance("beyond", "1", mines, "every other mine")]
    others = [other for other in table.all(type(piece)) if other.id != piece.id]
    limits = _area_limits(table, step)
    if step.from_edges:
        edges = areas.player_edges(table)
        limits.append(Inside(areas.beyond_edges(table, edges, step.from_edges, "the players' edges")))
    if isinstance(piece, Obstacle) and step.from_edges:
        limits.append(Inside(areas.beyond_edges(table, areas.other_edges(table), "1", "the other two edges")))
    if step.apart and isinstance(piece, Obstacle):
        limits.append(Distance("beyond", step.apart, [o for o in others if o.type != EXOGORTH], "other obstacles"))
    elif step.apart:
        limits.append(Distance("beyond", step.apart, [o for o in others if o.type == piece.type], "the other tokens"))
    return limits + _near_limits(table, step, piece)


def later_placement(table: GameTable, piece: Flat) -> PlacementStep | None:
    """Find the objective's rule, if it has one, by which an obstacle is placed during the game."""
    card = table.objective_card
    return next((step for step in card.later if piece.type in step.types), None)


def _area_limits(table: GameTable, step: PlacementStep) -> list[Limit]:
    whole, setup = Inside(areas.play_area(table)), Inside(areas.setup_area(table))
    match step.where:
        case "setup area":
            return [setup]
        case "play area":
            return [whole]
        case "centre":
            return [AtCentre()]
        case "ambush zone":
            return [Inside(areas.ambush_zone(table))]
        case "between zones":
            name, edges = "the area between the deployment zones", areas.player_edges(table)
            return [Inside(whole.area.beyond(table, name, edges, *areas.zone_depth(table)))]
        case "first's edge":
            own = tuple(player.edge for player in table.players.values())[:1] or areas.player_edges(table)
            return [setup, AtEdge(own, "1-5", "the first player's edge")]
        case "short edges":
            taken = {
                min(SHORT_EDGES, key=lambda e: areas.gap_to_edge(table, t, e)) for t in of_type(table, *step.types)
            }
            free = tuple(edge for edge in SHORT_EDGES if edge not in taken) or SHORT_EDGES
            return [whole, AtEdge(free, "1", f"the {names.listed(free, 'or')} edge")]


def _near_limits(table: GameTable, step: PlacementStep, piece: Flat) -> list[Limit]:
    if not step.near:
        return []
    band, types = step.near
    hosts = [host for host in of_type(table, *types) if host.id != piece.id]
    if band != "touching":
        return [Distance("at", band, hosts, f"the {types[0]}" if len(types) == 1 else "an obstacle")] if hosts else []
    rivals = [rival for rival in of_type(table, piece.type) if rival.id != piece.id]
    free = [host for host in hosts if all(gap_between(host, rival) > BY_HAND for rival in rivals)]
    solid = [other for other in (*table.all(Ship), *table.all(Obstacle), *table.all(Marker)) if other.id != piece.id]
    return [Touching(free, f"an obstacle that no other {piece.type} touches"), ClearOf(solid, by_eye=True)]


def place(
    referee: Referee, piece: Flat, limits: Sequence[Limit], rule: str, wishes: Mapping[str, complex] = frozendict()
) -> None:
    """Set down an obstacle or token, which may be new to the table. `wishes` are for squadrons that it displaces."""
    table, piece = referee.table, replace(piece, aside=False)
    placing.check_room(table, piece, kinds=())
    if fault := first_fault(table, piece, limits):
        referee.forbid(f"{piece.id} {fault}.")
    referee.table = table.with_pieces(piece)
    text = f"{piece.id} ({piece.type}) is placed."
    referee.announce(Deployed(piece.id, piece.pose.at, piece.pose.heading), rule, text)
    if piece.type == EXOGORTH:
        referee.table, displaced = displace(referee.table, piece, 0, wishes)
        referee.drafts += map(Draft, displaced)


def near_its_place(piece: Flat, relation: Literal["at", "within"], band: str) -> Limit:
    """Limit how far a piece is moved. Its old place has a name of its own, as it was measured apart from the new."""
    return Distance(relation, band, [replace(piece, id=f"where {piece.id} was")], "where it is")


def moving_limits(table: GameTable, piece: Flat, band: str) -> list[Limit]:
    """A moved piece ends within a distance of where it was, and an obstacle ends on nothing but what it carries."""
    limits: list[Limit] = [near_its_place(piece, "within", band)]
    if isinstance(piece, Obstacle):
        stays = {piece.id, *(token.id for token in carried_by(table, piece))}
        limits.append(ClearOf([other for other in table.all(Piece) if other.id not in stays]))
    return limits


def carried_by(table: GameTable, piece: Flat) -> list[Marker]:
    if not isinstance(piece, Obstacle):
        return []
    return those(placing.under(table, piece, Marker), table.all(Marker), lambda token: Overlaps(token, piece))


def shift(referee: Referee, piece: Flat, pose: Pose, limits: Sequence[Limit], rule: str) -> None:
    """Move an obstacle or token. The tokens on an obstacle go with it, and a piece may always stay where it is."""
    table, moved = referee.table, replace(piece, pose=pose)
    placing.check_room(table, moved, kinds=())
    if pose != piece.pose and (fault := first_fault(table, moved, limits)):
        referee.forbid(f"{piece.id} {fault}.")
    referee.change(piece, pose=pose)
    text = f"{piece.id} moves {table.unit.text(abs(pose.at - piece.pose.at))}."
    referee.announce(TokenMoved(piece.id, pose.at), rule, text)
    referee.amend(lambda said: replace(said, track=lambda: (piece.pose, pose)))
    for token in carried_by(table, piece):
        referee.change(token, pose=Pose(pose.place(piece.pose.local(token.pose.at))))
        referee.say(f"{token.id} goes with it.")


def shift_rule(table: GameTable, piece: Flat) -> Shift | None:
    """Find the rule by which the players move a piece between rounds."""
    rules = (table.objective_card.shift, _PURRGIL_MOVE)
    return next((rule for rule in rules if rule and piece.type in rule.types), None)


def move_toward(referee: Referee, piece: Flat, start: Flat, target: Flat) -> None:
    """Check a move that had to go toward a gravity rift, and remove the piece if it now touches the rift."""
    table = referee.table
    line = separation(start.outline, start.pose, target.outline, target.pose)
    step, aim = piece.pose.at - start.pose.at, line.on_second - line.on_first
    along = step * aim.conjugate() / (abs(aim) or 1)
    if abs(along.imag) > max(along.real, 0) * _STRAY + BY_HAND or along.real < -BY_HAND:
        referee.forbid(
            f"{piece.id} must move straight toward {target.id}, along the line between their closest points."
        )
    in_the_way = [p for p in table.all(Piece) if p.id != piece.id and not (isinstance(p, Marker) and overlap(p, piece))]
    short = table.parameters["distance_1"] - ruler.farthest(start, piece)
    if short > BY_HAND + TOUCH and all(gap_between(piece, other) > BY_HAND for other in in_the_way):
        referee.forbid(
            f"{piece.id} must reach the end of distance 1 or be blocked, and is {table.unit.text(short)} short."
        )
    if gap_between(piece, target) <= BY_HAND:
        referee.change(piece, destroyed=True)
        referee.say(f"It touches {target.id}, so it is removed.")


def remove(referee: Referee, piece: Piece) -> None:
    """Take an obstacle or token off the table, from where it can be placed again."""
    if isinstance(piece, Ship | Squadron) or not piece.in_play:
        raise IllegalOrder(f"{piece.id} is not an obstacle or token on the table, so it cannot be removed.")
    referee.change(piece, aside=True)
    referee.announce(Removed(piece.id), "The players removed this themselves, as a card told them to")
