"""What the kit needs to know of each game, beyond what `Game` says. It is written from the rules, not the code."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from searoom.scenarios.scenario import Scenario


class Traits(NamedTuple):
    #: Range bands from the nearest, and the figure at which each ends.
    bands: Mapping[str, str]
    #: Other figures that are ranges worth standing on.
    reaches: Sequence[str] = ()
    editions: Sequence[str] = ()
    #: Keys to add to a ship now and then.
    variants: Sequence[Mapping[str, Any]] = ()
    #: A ship is lifted and set down, so only the end of its move counts.
    lifted: bool = False
    #: A move gives the length of each run.
    measured_runs: bool = False


TRAITS = {
    "star-wars-armada": Traits(
        bands={"close": "range_close", "medium": "range_medium", "long": "range_long"},
        reaches=["distance_1"],
        editions=["1.6", "1.5"],
        lifted=True,
    ),
    "kings-of-war-armada": Traits(
        bands={"point-blank": "point_blank", "normal": "long_range"},
        reaches=["close_range", "light_range", "heavy_range"],
        variants=[{"elf": True}, {"speed": "steady"}, {"size": [1, 4], "movement": 4}],
    ),
    "dystopian-wars": Traits(
        bands={"close": "close_range", "standard": "standard_range"},
        editions=["4.00", "diary"],
        variants=[{"size": [1, 4]}, {"unit": "line"}, {"size": [0.05, 3]}],
        measured_runs=True,
    ),
}


def traits_of(scenario: Scenario) -> Traits:
    return TRAITS[scenario.game.info.name]
