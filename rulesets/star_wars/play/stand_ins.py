"""Mines and stations as targets. For the length of an attack, a mine counts as a squadron and a station as a ship."""

from collections.abc import Iterator
from contextlib import contextmanager

from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.table import Piece
from searoom.rulesets.star_wars.model.limits import overlap
from searoom.rulesets.star_wars.model.objectives import MINE
from searoom.rulesets.star_wars.model.pieces import Craft, GameTable, Marker, Obstacle, Ship, Squadron
from searoom.rulesets.star_wars.play import turns
from searoom.rulesets.star_wars.play.referee import Referee
from searoom.rulesets.star_wars.shooting.station_shots import as_ship
from searoom.rulesets.star_wars.shooting.token_shots import as_squadron


def stand_in(table: GameTable, target: Piece) -> Ship | Squadron:
    """Give the ship or squadron that a target is, or counts as."""
    if isinstance(target, Craft):
        return turns.craft_named(table, target.id)
    if not target.in_play or (isinstance(target, Obstacle) and target.wrecked):
        raise IllegalOrder(f"{target.id} is destroyed or off the table, so it cannot be attacked.")
    if isinstance(target, Marker) and target.type == MINE:
        return as_squadron(target)
    if isinstance(target, Obstacle) and target.hull:
        return as_ship(table, target)
    raise IllegalOrder(
        f"{target.id} cannot be attacked.", "Besides ships and squadrons, a mine can, and a station with a hull."
    )


@contextmanager
def standing_in(referee: Referee, attacker: Ship | Squadron, target: Piece) -> Iterator[None]:
    """Put a target's stand-in on the table, and afterwards give the target what its stand-in suffered."""
    if isinstance(target, Craft):
        yield
        return
    if isinstance(target, Marker):
        if isinstance(attacker, Squadron):
            referee.forbid(f"{attacker.id} is a squadron, and only a ship can attack a mine.")
        if overlap(attacker, target):
            referee.forbid(f"{attacker.id} is on top of {target.id}, so by a community ruling it cannot attack it.")
    # An attack on a mine is no part of one on squadrons, before it or after.
    referee.log(attacker, squadrons_attacked=())
    referee.table = referee.table.with_pieces(stand_in(referee.table, target)).without_cache()
    yield
    hit = referee.table.pieces[target.id]
    referee.table = referee.table.with_pieces(target).without_cache()
    referee.change(target, damage=hit.damage, destroyed=hit.destroyed and isinstance(target, Marker))
    referee.log(attacker, squadrons_attacked=())
