"""The table before the first order: the players' edges, the objective's pieces, and the checks of set-up."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import cycle

from searoom.geometry.outline import disc, polygon
from searoom.geometry.pose import Pose
from searoom.rulesets.core import names
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.star_wars.model import areas, objectives
from searoom.rulesets.star_wars.model.cards import data
from searoom.rulesets.star_wars.model.limits import first_fault
from searoom.rulesets.star_wars.model.objectives import MARKERS, OBJECTIVE_TOKEN, STATION
from searoom.rulesets.star_wars.model.pieces import Craft, GameTable, Marker, Obstacle, Ship, Squadron
from searoom.rulesets.star_wars.model.state import Edge
from searoom.rulesets.star_wars.play import deployment, rounds, setup_steps, tokens

UNARMED_STATION_HULL = 10


def with_edges(table: GameTable, named: Mapping[str, Edge]) -> GameTable:
    """Seat the players. A side that names no edge takes the one that its ships are nearer than the other side's are."""
    edges = areas.player_edges(table)
    if strays := set(named.values()) - set(edges):
        raise ScenarioError(f"the players' edges are the {names.listed(edges)}, not the {min(strays)}.")
    if len(set(named.values())) < len(named):
        raise ScenarioError("two fleets have the same edge.", "Give each its own.")

    def leaning(side: str) -> float:
        """This is negative for a side that belongs at the first of the two edges."""
        if side in named:
            return abs(table.size) * (-1 if named[side] == edges[0] else 1)
        gaps = [[areas.gap_to_edge(table, ship, edge) for edge in edges] for ship in table.ships_of(side)]
        return sum(near - far for near, far in gaps) / max(len(gaps), 1)

    if len(table.players) == 2:
        seats = dict(zip(sorted(table.players, key=leaning), edges, strict=True))
    else:
        seats = {side: edges[leaning(side) > 0] for side in table.players}
    return replace(table, players=frozendict({s: replace(p, edge=seats[s]) for s, p in table.players.items()}))


def with_objective(table: GameTable) -> GameTable:
    """Lay the objective's pieces beside the table, unless the file has its own, and apply its rules for stations."""
    card = table.objective_card
    if table.phase == "setup":
        listed = [piece for piece in table.pieces.values() if isinstance(piece, Obstacle | Marker)]
        lacks_obstacles = not any(isinstance(piece, Obstacle) for piece in listed)
        lacks_tokens = not any(piece.type == OBJECTIVE_TOKEN for piece in listed)
        for step in dict.fromkeys(card.before + card.after + card.later):
            table = _with_waiting_pieces(
                table, [t for t in step.types if (lacks_tokens if t in MARKERS else lacks_obstacles)]
            )
    elif table.round == 1:
        table = tokens.with_tokens_on_obstacles(table)
    for station in [piece for piece in table.pieces.values() if isinstance(piece, Obstacle) and piece.type == STATION]:
        hull = station.hull or (UNARMED_STATION_HULL if card is objectives.STATION_ASSAULT else 0)
        table = table.with_pieces(replace(station, hull=hull, obstructs=card is not objectives.CONTESTED_OUTPOST))
    return table


def _with_waiting_pieces(table: GameTable, types: list[str]) -> GameTable:
    """Add a piece of each of these types beside the table, with the shapes that come in the game's box."""
    shapes = data("obstacles")
    # A shape's name starts as its type does, such as "asteroid-big".
    in_box = {kind: cycle([name for name in shapes if name.startswith(kind[:4])]) for kind in types}
    for kind in types:
        if kind in MARKERS:
            table = table.with_pieces(replace(tokens.new_token(table, kind, 0j), aside=True))
            continue
        if shape := next(in_box[kind], ""):
            outline = polygon(complex(*point) for point in shapes[shape])
        else:
            outline = disc(table.parameters["obstacle_diameter"])
            note = (
                f"The shape of {names.with_article(kind)} is not known, so it is assumed to be a disc."
                " To use yours, list the obstacles."
            )
            table = replace(table, notes=tuple(dict.fromkeys((*table.notes, note))))
        name = tokens.unused_id(table, kind)
        table = table.with_pieces(Obstacle(id=name, type=kind, pose=Pose(0j), outline=outline, aside=True))
    return table


def setup_notes(table: GameTable) -> Iterator[str]:
    """Say what a file's pieces lack for the objective, and where they break the rules of set-up."""
    card = table.objective_card
    if card.left_to_players:
        yield f"Left to the players, of {card.name}: {card.left_to_players}."
    if table.phase != "setup" and len(table.players) == 2:
        if card.objective_ships and not all(setup_steps.objective_ship_of(table, side) for side in table.players):
            yield f"{card.name} needs an objective ship on each side: add objective_ship = true to it."
        if card is objectives.SOLAR_CORONA and not table.corona:
            yield 'Solar Corona needs its edge: add corona = "left" or "right" at the top.'
    untouched = table.round == 1 and not rounds.any_activated(table) and not any(s.dials for s in table.all(Ship))
    if table.whole_game and untouched and (faults := list(_setup_faults(table))):
        more = f"; and {len(faults) - 3} more" if faults[3:] else ""
        yield f"As a set-up, this is not legal: {'; '.join(faults[:3])}{more}."


def _setup_faults(table: GameTable) -> Iterator[str]:
    """Set the pieces down again one by one, ships before squadrons, and give what is wrong with each."""
    placed: list[Obstacle | Marker | Ship | Squadron] = [*table.all(Obstacle), *table.all(Marker)]
    placed.sort(key=lambda piece: _step_number(table, piece.type))
    placed += [*table.all(Ship), *table.all(Squadron)]
    so_far = replace(table.with_pieces(*(replace(piece, aside=True) for piece in placed)), phase="setup")
    for piece in placed:
        if isinstance(piece, Craft):
            ways = [way.limits for way in deployment.ways_for(so_far, replace(piece, aside=True))]
        else:
            ways = [tokens.placing_limits(so_far, piece)]
        faults = [first_fault(so_far, piece, limits) for limits in ways]
        if faults and all(faults):
            yield f"{piece.id} {faults[0]}"
        so_far = so_far.with_pieces(piece)


def _step_number(table: GameTable, type: str) -> int:
    steps = table.objective_card.before
    return next((number for number, step in enumerate(steps) if type in step.types), len(steps))
