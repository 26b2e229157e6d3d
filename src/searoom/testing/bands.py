"""The law of range bands."""

from searoom.geometry.plane import TOUCH
from searoom.scenarios.scenario import Scenario
from searoom.testing.verdicts import pairs_to_measure, require


def bands_follow_distance(scenario: Scenario) -> None:
    """A shot's band is the one that its distance is in, and the end of a band belongs to it."""
    table, bands = scenario.start, scenario.game.info.traits.bands
    for a, b in pairs_to_measure(table) if bands else ():
        for shot in scenario.game.measure(table, a.id, b.id).shots:
            if shot.distance is not None and (shot.allowed or shot.range):
                band = next(
                    (band for band, end in bands.items() if shot.distance <= table.parameters[end] + TOUCH), None
                )
                require(
                    shot.range == band if band else shot.range not in bands,
                    f"{a.id}'s {shot.source} is {shot.distance:.9f} mm from {b.id}, "
                    f"which is {band or 'in the last band'}, but the range is given as {shot.range}.",
                )
