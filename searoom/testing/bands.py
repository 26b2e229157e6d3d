"""Laws about range and arcs."""

from geometry.plane import TOUCH
from scenarios.scenario import Scenario
from searoom.testing.verdicts import pairs_to_measure, require

#: For each game, its range bands from the nearest, and the figure at which each ends.
BANDS = {
    "star-wars-armada": {"close": "range_close", "medium": "range_medium", "long": "range_long"},
}


def band_ends(scenario: Scenario) -> dict[str, float]:
    return {band: scenario.start.figures[name] for band, name in BANDS[scenario.game.name].items()}


def bands_follow_distance(scenario: Scenario) -> None:
    """A shot's band is the one that its distance is in, and the end of a band belongs to it."""
    table, ends = scenario.start, band_ends(scenario)
    for a, b in pairs_to_measure(table):
        for shot in scenario.game.measure(table, a.id, b.id).shots:
            if shot.distance is not None:
                band = next((band for band, end in ends.items() if shot.distance <= end + TOUCH), None)
                require(
                    shot.range == band if band else shot.range not in ends,
                    f"{a.id}'s {shot.source} is {shot.distance:.9f} mm from {b.id}, "
                    f"which is {band or 'beyond every band'}, but the range is given as {shot.range}.",
                )
