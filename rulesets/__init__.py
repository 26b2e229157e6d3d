"""The games. Each turns an order into geometric questions, and their answers into events and a new table."""

from importlib import import_module
from typing import Any

from searoom.rulesets.core import names
from searoom.rulesets.game import Game

#: Each game's name, and the module that has its `GAME`. A game is imported only when a file needs it.
GAMES = {
    "star-wars-armada": "searoom.rulesets.star_wars.game",
    "kings-of-war-armada": "searoom.rulesets.kings_of_war.game",
    "dystopian-wars": "searoom.rulesets.dystopian_wars.game",
}


def game_named(name: str) -> Game[Any]:
    """Find the game that a user named."""
    game: Game[Any] = import_module(GAMES[names.choose(name, GAMES, "game")]).GAME
    return game
