"""The end of the game."""

from searoom.rulesets.core import names
from searoom.rulesets.star_wars.model.pieces import Ship
from searoom.rulesets.star_wars.model.state import half_rounded_up
from searoom.rulesets.star_wars.play.facts import GameEnded
from searoom.rulesets.star_wars.play.referee import Referee

RULE = (
    "Winning: a side with no ship in play loses; otherwise the higher score wins, and a tie goes to the second player"
)


def end_game(referee: Referee) -> None:
    table = referee.table
    effects = []
    standing = [side for side in table.players if table.ships_of(side)]
    for ship in table.pieces.values():
        if not isinstance(ship, Ship) or ship.destroyed:
            continue
        crippled = ship.card.size == "huge" and 2 * ship.damage >= ship.card.hull
        if ship.aside:
            referee.change(ship, destroyed=True)
            effects.append(f"{ship.id} is still set aside, so it counts as destroyed.")
        elif crippled or (ship.damage and table.objective == "Opening Salvo"):
            scorer, half = referee.table.players[table.opponent(ship.side)], half_rounded_up(ship.card.points)
            referee.change_player(scorer.side, victory_points=scorer.victory_points + half)
            why = "crippled" if crippled else "damaged, under Opening Salvo"
            effects.append(f"{ship.id} is {why}, so {scorer.side} scores {half} points, half its cost.")
    score = referee.table.score
    winner = standing[0] if len(standing) == 1 else max(reversed(score), key=score.__getitem__)
    referee.change_table(phase="over", winner=winner, turn="", active="", active_squadron="", squadrons_left=0)
    how = ""
    if len(standing) == 1:
        how = f", as {table.opponent(winner)} has no ship left"
    elif len(set(score.values())) == 1:
        how = " the tie, as second player"
    scores = names.listed(f"{side} {points}" for side, points in score.items())
    text = f"The game ends in round {table.round}, with {scores}: {winner} wins{how}."
    referee.announce(GameEnded("", table.round, winner, frozendict(score)), RULE, text)
    referee.current.effects += effects
