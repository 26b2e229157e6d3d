"""The games. Each turns an order into geometric questions, and their answers into events and a new table."""

from importlib import import_module
from typing import Any

from searoom.rulesets.core import names
from searoom.rulesets.game import Game

#: Each game's name and folder. A folder's `game.py` has `GAME`, and is imported only when a file needs it.
GAMES = {
    "star-wars-armada": "star_wars",
    "kings-of-war-armada": "kings_of_war",
    "dystopian-wars": "dystopian_wars",
}


def game_named(name: str) -> Game[Any]:
    game: Game[Any] = import_module(f"searoom.rulesets.{GAMES[names.choose(name, GAMES, 'game')]}.game").GAME
    return game
