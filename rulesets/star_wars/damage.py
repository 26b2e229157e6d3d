"""Damage to ships. Each function returns the ship afterwards, and sentences that say what happened."""

from dataclasses import replace

from rulesets.core.names import counted
from rulesets.star_wars.pieces import Ship


def deal(ship: Ship, cards: int, faceup: bool = False) -> tuple[Ship, list[str]]:
    """Deal damage cards, which shields do not stop."""
    ship = replace(ship, damage=ship.damage + cards, destroyed=ship.damage + cards >= ship.card.hull)
    said = [f"{ship.id} takes {counted(cards, 'faceup card' if faceup else 'facedown card')}."] * bool(cards)
    return ship, said + [f"{ship.id} is destroyed."] * ship.destroyed


def suffer(ship: Ship, points: int, zone: str) -> tuple[Ship, list[str]]:
    """Each point of damage takes a shield from the zone, or else deals a facedown card."""
    stopped = min(points, ship.shields[zone])
    ship, said = deal(replace(ship, shields={**ship.shields, zone: ship.shields[zone] - stopped}), points - stopped)
    return ship, [f"{ship.id} loses {counted(stopped, f'{zone} shield')}."] * bool(stopped) + said
