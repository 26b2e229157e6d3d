"""The two fleets before the first order: who goes first, pass tokens, commanders and the objective."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated

from searoom.rulesets.core import names
from searoom.rulesets.core.errors import IllegalOrder, ScenarioError, located
from searoom.rulesets.core.events import DefaultChoice
from searoom.rulesets.schema.fields import Count, Name, Text, one_of
from searoom.rulesets.schema.spec import Spec
from searoom.rulesets.star_wars.campaign import abilities
from searoom.rulesets.star_wars.model.objectives import OBJECTIVES
from searoom.rulesets.star_wars.model.pieces import Craft, GameTable, Ship, Squadron
from searoom.rulesets.star_wars.model.state import Edge, Few, Grant, Player
from searoom.rulesets.star_wars.play import damage, rounds, table_start
from searoom.rulesets.star_wars.play.forms import Order
from searoom.rulesets.star_wars.play.referee import Referee
from searoom.rulesets.star_wars.play.windows import DEPLOYED


class FleetSpec(Spec):
    side: Name
    name: Text = ""
    #: The commander's file, from which `abilities` is filled in as a scenario is read.
    roster: Text = ""
    abilities: Few[Name] = ()
    objectives: Few[Name] = ()
    edge: Annotated[Edge, one_of(Edge, "edge")] | None = None
    #: For a game that is under way.
    victory_tokens: Count = 0
    pass_tokens: Count | None = None


def start_game(table: GameTable, fleets: Sequence[FleetSpec], first: str | None, objective: str | None) -> GameTable:
    """Give a newly built table its players, and bring it to the first decision."""
    crafts: dict[str, list[Ship | Squadron]] = defaultdict(list)
    for piece in table.pieces.values():
        if isinstance(piece, Ship | Squadron):
            crafts[piece.side].append(piece)
    if table.whole_game and table.round == 1 and not all(map(table.ships_of, crafts)):
        table = replace(table, phase="setup")
    has_ships = (
        any(isinstance(c, Ship) and (c.in_play or table.phase == "setup") for c in own) for own in crafts.values()
    )
    if table.whole_game and (len(crafts) != 2 or "" in crafts or not all(has_ships)):
        raise ScenarioError("a whole game needs two sides, each with a ship.", "Give every ship and squadron its side.")
    sides = sorted(filter(None, crafts), key=lambda side: sum(craft.card.points for craft in crafts[side]))
    notes = (
        [DefaultChoice.of(f"The cheaper fleet picks the first player; {sides[0]} is used.", "first")]
        if table.whole_game and not first
        else []
    )
    if first:
        with located("first"):
            sides.insert(0, sides.pop(sides.index(names.exactly(first, sides, "side"))))
    ships = {side: [craft for craft in crafts[side] if isinstance(craft, Ship)] for side in crafts}
    # The side with fewer ships may pass a turn for each that it lacks, less one if it goes first.
    most = max(map(len, ships.values()), default=0)
    players = {s: Player(side=s, pass_tokens=max(most - len(ships[s]) - (s == sides[0]), 0)) for s in sides}
    listed: set[str] = set()
    for number, fleet in enumerate(fleets, 1):
        with located(f"fleet {number}"):
            side = names.exactly(fleet.side, sides, "side")
            if side in listed:
                raise ScenarioError(f"{side} has two fleets.", "Keep one.")
            listed.add(side)
            players[side] = _player(players[side], fleet, ships[side])
    table = replace(table, players=frozendict(players), objective=objective or "")
    edges = {names.exactly(fleet.side, sides, "side"): fleet.edge for fleet in fleets if fleet.edge}
    table = table_start.with_objective(table_start.with_edges(table, edges))
    for side, own in ships.items():
        table = table.with_pieces(*_with_grants(table, own, players.get(side)))
    table = replace(table, notes=(*table.notes, *notes, *_not_modelled(table), *table_start.setup_notes(table)))
    return _begin_play(table)


def _player(player: Player, fleet: FleetSpec, ships: list[Ship]) -> Player:
    try:
        held = abilities.legal([abilities.ability(name) for name in fleet.abilities])
    except IllegalOrder as error:
        raise ScenarioError(error.message, error.fix) from None
    if held and sum(ship.flagship for ship in ships) != 1:
        raise ScenarioError(
            f"{player.side}'s abilities need exactly one flagship.", "Add flagship = true to the commander's ship."
        )
    tokens = player.pass_tokens if fleet.pass_tokens is None else fleet.pass_tokens
    player = replace(player, name=fleet.name, abilities=tuple(one.name for one in held))
    return replace(player, pass_tokens=tokens, victory_tokens=fleet.victory_tokens)


def _with_grants(table: GameTable, ships: list[Ship], player: Player | None) -> Iterator[Ship]:
    """Give ships the objective and their commander's abilities. Rank I of an ability reaches only the flagship."""
    flagship = next((ship.id for ship in ships if ship.flagship), "")
    held = [abilities.ABILITIES[name] for name in player.abilities] if player else []
    for ship in ships:
        granted = [Grant(one.name, flagship) for one in held if one.in_battle and (ship.flagship or one.rank != 1)]
        if table.objective in OBJECTIVES:
            granted.append(Grant(table.objective))
        if granted:
            yield replace(ship, granted=tuple(granted))


def _held_by(cards: tuple[str, ...], ids: list[str]) -> str:
    """Say which pieces have some cards. An ace whose id is its name needs no more."""
    named_so = len(cards) == len(ids) == 1 and set(names.words(ids[0])) <= set(names.words(cards[0]))
    return cards[0] if named_so else f"{names.listed(cards)} on {names.listed(ids)}"


def _not_modelled(table: GameTable) -> Iterator[str]:
    bearers: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for piece in table.pieces.values():
        if isinstance(piece, Craft) and piece.not_modelled:
            bearers[piece.not_modelled].append(piece.id)
    missing = [_held_by(cards, ids) for cards, ids in bearers.items()]
    if table.objective and table.objective not in OBJECTIVES:
        missing.append(f"the objective {table.objective}")
    if table.whole_game and any(piece.type == "exogorth" for piece in table.pieces.values()):
        missing.append("an exogorth's attack on squadrons")
    if missing:
        yield f"Left to the players: {'; '.join(missing)}."


def _begin_play(table: GameTable) -> GameTable:
    referee = Referee(table, Order.model_construct())
    damage.shuffle(referee)
    for ship in table.all(Ship) if table.round == 1 else ():
        if (ship.granted or ship.upgrades) and not ship.activated:
            referee.trigger(DEPLOYED, ship)
    if table.whole_game and rounds.any_activated(table):
        # The file takes up a Ship Phase part way through.
        turn = min(table.players, key=lambda side: sum(ship.activated for ship in table.ships_of(side)))
        referee.change_table(phase="ship", begun=True, turn=turn)
    rounds.advance(referee)
    return referee.table
