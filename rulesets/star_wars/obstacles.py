"""What an obstacle does to a ship that ends a maneuver on it."""

from __future__ import annotations

from dataclasses import replace

from rulesets.core.events import Event
from rulesets.core.names import exactly
from rulesets.star_wars import damage
from rulesets.star_wars.margins import Approach, covered
from rulesets.star_wars.pieces import Battle, Obstacle, Ship

RULES = {
    "asteroid": "an asteroid field deals one faceup card",
    "debris": "a debris field does 2 damage to one hull zone",
    "station": "a station may repair one damage card",
    "dust field": "a dust field does no harm",
    "gravity rift": "a gravity rift sets the speed dial to 0",
    "purrgil": "a purrgil does damage equal to the ship's speed",
    "exogorth": "an exogorth does 1 damage",
}


def resolve(table: Battle, start: Ship, ship: Ship, speed: int, zone: str | None) -> tuple[Battle, list[Event]]:
    """Every obstacle under `ship` takes effect. `start` is the ship before it moved."""
    under: list[Obstacle] = covered(table, ship, ship.pose, Obstacle)
    # The owner picks the order, and would repair first if there is anything to repair, and last if not.
    under.sort(key=lambda obstacle: (obstacle.type == "station") != bool(ship.damage))
    events = []
    for obstacle in under:
        if ship.destroyed:
            break
        approach = Approach.to(obstacle, table, start, ship.pose, speed)
        evidence = approach.evidence(table)
        points = {"debris": 2, "purrgil": ship.speed, "exogorth": 1}.get(obstacle.type, 0)
        effects: list[str] = []
        if points:
            if not zone:
                evidence["notes"] += (
                    "The owner picks the hull zone; the best shielded is used. Say another with zone.",
                )
            struck = (
                exactly(zone, ship.shields, "hull zone") if zone else max(ship.shields, key=ship.shields.__getitem__)
            )
            ship, effects = damage.suffer(ship, points, struck)
        elif obstacle.type == "asteroid":
            ship, effects = damage.deal(ship, 1, faceup=True)
        elif obstacle.type == "station" and ship.damage:
            ship, effects = replace(ship, damage=ship.damage - 1), [f"{ship.id} discards a damage card."]
        elif obstacle.type == "gravity rift":
            ship, effects = replace(ship, speed=0), [f"{ship.id}'s speed dial is set to 0."]
        events.append(
            Event(
                kind="obstacle",
                ship=ship.id,
                rule=f"Obstacles: {RULES[obstacle.type]}",
                text=f"{ship.id} ends on {obstacle.id} ({obstacle.type}) by {table.unit.text(approach.margin)}.",
                details={"other": obstacle.id},
                effects=tuple(effects),
                **evidence,
            )
        )
    return table.with_pieces(ship), events
