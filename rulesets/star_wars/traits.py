"""What the testing kit may assume of Star Wars: Armada."""

from searoom.rulesets.core.traits import Traits


class GameTraits(Traits):
    bands = frozendict(close="range_close", medium="range_medium", long="range_long")
    other_ranges = ("distance_1",)
    editions = ("1.6", "1.5")
    steering_keys = ("ship", "move", "tool", "navigate", "use", "skip", "speed")
    handed_keys = ("move", "tool")
    verdict_fields = ("other", "speed")
    lifted = True
