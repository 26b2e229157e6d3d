"""Victory tokens, what objectives do as a round ends, and the end of the game."""

from collections import Counter
from collections.abc import Iterator

from searoom.rulesets.core import names
from searoom.rulesets.star_wars.model import areas, objectives, ruler
from searoom.rulesets.star_wars.model.cards import data
from searoom.rulesets.star_wars.model.limits import overlap
from searoom.rulesets.star_wars.model.objectives import ASTEROID, OBJECTIVE_TOKEN, RIFT, STATION
from searoom.rulesets.star_wars.model.pieces import GameTable, Obstacle, Ship, Squadron
from searoom.rulesets.star_wars.model.state import half_rounded_up
from searoom.rulesets.star_wars.play import damage, tokens
from searoom.rulesets.star_wars.play.facts import GameEnded, NearRift, TokensGained
from searoom.rulesets.star_wars.play.referee import Referee
from searoom.rulesets.star_wars.play.tokens import Flat
from searoom.rulesets.star_wars.shooting.token_dice import battery_dice_at

RULE = (
    "Winning: a side with no ship in play loses; otherwise the higher score wins, and a tie goes to the second player"
)
TOURNAMENT_RULE = (
    "Tournament Regulations: a side with only flotillas in play as a round ends loses; otherwise the higher score "
    "wins, and a tie goes to the second player"
)
#: In a tournament, the least that a defeated fleet is worth.
FULL_FLEET = 400
INTEL_SWEEP_POINTS = 75
MERCY_MISSION = "Mercy Mission"


def gain_tokens(referee: Referee, side: str, count: int) -> None:
    """Give a side victory tokens, as an effect of the current event."""
    held = referee.table.players[side].victory_tokens + count
    referee.change_player(side, victory_tokens=held)
    referee.say(f"{side} gains {names.counted(count, 'victory token')}, and has {held}.")


def award_tokens(referee: Referee, side: str, count: int, why: str) -> None:
    """Give a side victory tokens, as an event of its own."""
    card, held = referee.table.objective_card, referee.table.players[side].victory_tokens + count
    referee.change_player(side, victory_tokens=held)
    change = f"{'gains' if count >= 0 else 'gives back'} {names.counted(abs(count), 'victory token')}"
    worth = f"a victory token is worth {card.token_points} points" if card.token_points else "the most tokens score"
    referee.announce(TokensGained("", side, count), f"{card.name}: {worth}", f"{side} {change} {why}, and has {held}.")


def hyperspace_is_over(table: GameTable) -> bool:
    arrived = f"{objectives.HYPERSPACE_ASSAULT.name} "
    return any(entry.startswith(arrived) for player in table.players.values() for entry in player.spent)


def end_round(referee: Referee) -> None:
    """Resolve the objective's End of Round rule."""
    table = referee.table
    card = table.objective_card
    if card is objectives.RIFT_ASSAULT:
        _pull_of_rift(referee)
    if len(table.players) != 2:
        return
    if held := {objectives.CONTESTED_OUTPOST: STATION, objectives.VOLATILE_DEPOSITS: ASTEROID}.get(card):
        for obstacle in tokens.of_type(table, held):
            near = [ship for ship in table.all(Ship) if ruler.at(table, ship, obstacle, "1")]
            totals = {side: sum(ship.card.command for ship in near if ship.side == side) for side in table.players}
            _award_to_highest(referee, totals, f"for command at distance 1 of {obstacle.id}")
    for token in tokens.of_type(table, OBJECTIVE_TOKEN) if card is objectives.FIRE_LANES else ():
        _score_fire_lane(referee, token)


def _pull_of_rift(referee: Referee) -> None:
    table = referee.table
    for rift in tokens.of_type(table, RIFT):
        for ship in table.all(Ship):
            if ship.speed <= 1 and ruler.at(table, rift, ship, "1-2"):
                rule = "Rift Assault: a ship at speed 1 or less, at distance 1-2 of the rift, takes a card each round"
                referee.announce(NearRift(ship.id, rift.id), rule)
                damage.deal(referee, ship)


def _award_to_highest(referee: Referee, totals: dict[str, int], why: str) -> None:
    (side, most), (_, fewer) = Counter(totals).most_common()
    if most > fewer:
        award_tokens(referee, side, 1, f"{why} ({most} against {fewer})")


def _score_fire_lane(referee: Referee, token: Flat) -> None:
    table = referee.table
    standing_on = {piece.side for piece in table.solids.pieces if overlap(piece, token)}
    if len(standing_on) == 1:
        side = standing_on.pop()
        award_tokens(referee, table.opponent(side), 1, f"because {side} overlaps {token.id}")
    elif not standing_on:
        dice = {s: sum(battery_dice_at(table, ship, token) for ship in table.ships_of(s)) for s in table.players}
        _award_to_highest(referee, dice, f"for dice that bear on {token.id}")


def defeated(table: GameTable) -> list[str]:
    """List the sides that have no ship in play. In a tournament, flotillas do not count."""
    fighting = {ship.side for ship in table.all(Ship) if not (table.tournament and ship.card.flotilla)}
    return [side for side in table.players if side not in fighting]


def end_game(referee: Referee) -> None:
    table, losers = referee.table, defeated(referee.table)
    effects = []
    for craft in _crafts(table):
        if craft.aside and not craft.destroyed:
            referee.change(craft, destroyed=True)
            effects.append(f"{craft.id} is still set aside, so it counts as destroyed.")
    for side, count, why in _final_tokens(referee.table):
        if count:
            award_tokens(referee, side, count, why)
    for side, points, why in list(_final_points(referee.table, losers)):
        referee.change_player(side, victory_points=referee.table.players[side].victory_points + points)
        effects.append(f"{why}, so {side} scores {points} points.")
    score = referee.table.score
    winner, how = max(reversed(score), key=score.__getitem__), ""
    if len(losers) == 1:
        left = "only flotillas" if table.ships_of(losers[0]) else "no ship"
        winner, how = table.opponent(losers[0]), f", as {losers[0]} has {left} left"
    elif losers and table.tournament:
        winner, how = table.second, " as second player, since both fleets are destroyed"
    elif len(set(score.values())) == 1:
        how = " the tie, as second player"
    referee.change_table(active="", active_squadron="", squadrons_left=0, interrupted=None)
    referee.change_table(phase="over", winner=winner, turn="")
    scores = names.listed(f"{side} {points}" for side, points in score.items())
    text = f"The game ends in round {table.round}, with {scores}: {winner} wins{how}."
    fact = GameEnded("", table.round, winner, frozendict(score))
    referee.announce(fact, TOURNAMENT_RULE if table.tournament else RULE, text)
    referee.current.effects += effects


def _crafts(table: GameTable) -> list[Ship | Squadron]:
    return [piece for piece in table.pieces.values() if isinstance(piece, Ship | Squadron)]


def _final_tokens(table: GameTable) -> Iterator[tuple[str, int, str]]:
    first, second = table.players
    if table.objective_card is objectives.BLOCKADE_RUN:
        runners = [ship for ship in _crafts(table) if isinstance(ship, Ship) and ship.side == second]
        zone = areas.deployment_zone(table, first)
        yield first, sum(ship.destroyed for ship in runners), f"for {second}'s ships destroyed"
        yield second, sum(map(zone.holds, table.ships_of(second))), f"for ships within {zone.name}"
    if table.objective_card is objectives.STATION_ASSAULT:
        stations = [station for station in table.all(Obstacle) if station.hull]
        yield first, sum(station.wrecked for station in stations), "for stations destroyed"
        yield second, sum(not station.wrecked for station in stations), "for stations that survive"


def _final_points(table: GameTable, losers: list[str]) -> Iterator[tuple[str, int, str]]:
    """List the points that count only at the end, each with its side and its reason."""
    card, whole_fleets = table.objective_card, losers if table.tournament else []
    for side in whole_fleets:
        fleet = [craft for craft in _crafts(table) if craft.side == side]
        worth = max(sum(craft.card.points for craft in fleet), FULL_FLEET)
        rest = worth - sum(craft.card.points for craft in fleet if craft.destroyed)
        yield table.opponent(side), rest, f"{side}'s whole fleet counts as destroyed, for {worth} in all"
    for ship in (craft for craft in _crafts(table) if isinstance(craft, Ship)):
        scorer, half = table.opponent(ship.side), half_rounded_up(ship.card.points)
        if ship.destroyed or ship.side in whole_fleets:
            if ship.destroyed and ship.objective_ship and card in (objectives.ADVANCED_GUNNERY, objectives.MOST_WANTED):
                yield scorer, cost_without_upgrades(ship), f"{ship.id} was an objective ship, whose card counts twice"
        elif ship.card.size == "huge" and 2 * ship.damage >= ship.card.hull:
            yield scorer, half, f"{ship.id} is crippled, which is worth half its cost"
        elif ship.damage and card is objectives.OPENING_SALVO:
            yield scorer, half, f"{ship.id} is damaged, which under Opening Salvo is worth half its cost"
        if MERCY_MISSION in ship.upgrades and ship.destroyed:
            yield scorer, 15, f"{ship.id} was destroyed with {MERCY_MISSION}"
        elif MERCY_MISSION in ship.upgrades and areas.deployment_zone(table, scorer).holds(ship):
            yield ship.side, 40, f"{ship.id} has brought {MERCY_MISSION} within the enemy's deployment zone"
    held = Counter({side: player.victory_tokens for side, player in table.players.items()}).most_common()
    if card is objectives.INTEL_SWEEP and held[0][1] > held[1][1]:
        yield held[0][0], INTEL_SWEEP_POINTS, f"{held[0][0]} has more victory tokens"


def cost_without_upgrades(ship: Ship) -> int:
    """Give the printed cost of a ship's own card."""
    name = ship.card.name, ship.card.faction
    return int(next((c["points"] for c in data("ships") if (c["name"], c["faction"]) == name), ship.card.points))
