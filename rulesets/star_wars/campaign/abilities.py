"""The commander abilities of the Rebellion in the Rim campaign, and which of them a commander may have together.

The tiers and costs come from one fan fleet builder's data. The Star Wars: Armada Wiki confirms most of the Gunnery
and Navigation ones.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from searoom.rulesets.core import names
from searoom.rulesets.core.errors import IllegalOrder

MOST_TIERS = 4
RANKS = ("I", "II", "III")


class Ability(NamedTuple):
    """One thing that a commander can learn. Its tier, 1 to 3, counts toward the most that one commander may have."""

    category: str
    name: str
    tier: int
    #: In XP.
    cost: int
    effect: str
    #: False for one that acts between battles, or while the fleet is built.
    in_battle: bool = True
    cost_assumed: bool = False

    @property
    def rank(self) -> int:
        """1 to 3, or 0 for an ability that is not ranked."""
        return self.tier if self.name.split()[-1] in RANKS else 0

    @property
    def family(self) -> str:
        """Its name without the rank."""
        return self.name.rpartition(" ")[0] if self.rank else self.name

    @property
    def requires(self) -> Ability | None:
        """The rank below, which it replaces."""
        return ABILITIES[f"{self.family} {RANKS[self.rank - 2]}"] if self.rank > 1 else None


_BY_CATEGORY = {
    "Engineering": [
        ("Repair Expert", 1, 2, "A refit removes one more scar."),
        (
            "Master Engineer I",
            1,
            3,
            "The flagship starts with a repair token. Its token gives 1 more point, "
            "and with a dial its first hull repair costs 2.",
        ),
        ("Master Engineer II", 2, 3, "Master Engineer I, for all friendly ships."),
        ("Master Engineer III", 3, 4, "As rank II. With a dial, each shield regained also lets one shield move."),
    ],
    "Espionage": [
        ("Infiltrator I", 1, 2, "After deployment, a small flagship may redeploy in its own zone."),
        ("Infiltrator II", 2, 3, "After deployment, one small or medium ship may redeploy."),
        (
            "Infiltrator III",
            3,
            4,
            "One ship that is not huge may redeploy. In round 1, up to two ships make a speed-1 maneuver.",
        ),
        (
            "Concealment I",
            1,
            2,
            "Defending at distance 1 of an obstacle, the flagship may discard a defense token to cancel a die.",
        ),
        ("Concealment II", 2, 3, "Concealment I, for all friendly ships."),
        ("Concealment III", 3, 3, "As rank II, with up to two tokens and a die for each."),
    ],
    "Gunnery": [
        ("Master Gunner I", 1, 3, "The flagship starts with a concentrate fire token. A token may act as a dial."),
        ("Master Gunner II", 2, 3, "Master Gunner I, for all friendly ships."),
        ("Master Gunner III", 3, 4, "As rank II. The die that a dial adds may be of any colour."),
        (
            "Ambush Gunner I",
            1,
            3,
            "At distance 1-2 of an obstacle or a friendly ship, the flagship's attacks ignore obstruction.",
        ),
        ("Ambush Gunner II", 2, 3, "Ambush Gunner I, for all friendly ships."),
        ("Ion Technician", 2, 3, "An attacking ship may add a blue die, and then removes a die."),
        ("Ordnance Expert", 2, 3, "A ship attacking at close range may add a black die, and then removes a die."),
    ],
    "Logistics": [
        ("Ready Defender", 1, 2, "No Low Fuel when defending an area without a friendly base."),
        ("Independent Raider", 1, 2, "No Low Fuel when assaulting an area without a base, next to a friendly base."),
        ("Additional Support", 2, 3, "One ship with a fleet support slot gets a second."),
        ("Command Staff", 2, 3, "The flagship gets another officer slot."),
        ("Command Bridge", 2, 4, "One medium or large ship without a fleet command slot gets one."),
    ],
    "Navigation": [
        (
            "Master Navigator I",
            1,
            3,
            "The flagship starts with a navigate token. Its navigate command also gives "
            "1 more yaw at the last joint, or 1 more change of speed.",
        ),
        ("Master Navigator II", 2, 4, "Master Navigator I, for all friendly ships."),
        ("Master Navigator III", 3, 4, "As rank II, with the yaw at any joint."),
        ("Rockhopper I", 1, 2, "Once a game, the flagship may ignore an obstacle that it overlaps."),
        ("Rockhopper II", 2, 3, "Once a game, any one friendly ship may ignore an obstacle that it overlaps."),
    ],
    "Squadron Tactics": [
        ("Master Coordinator I", 1, 3, "The flagship starts with a squadron token. A token activates 1 more squadron."),
        ("Master Coordinator II", 2, 3, "Master Coordinator I, for all friendly ships."),
        ("Master Coordinator III", 3, 4, "As rank II. Squadron commands reach to long range."),
        ("Rapid Deployment", 1, 2, "Squadrons deploy at distance 1-3 of a friendly ship."),
        ("Fighter Group Leader", 2, 4, "A commanded squadron may reroll one attack die in that activation."),
    ],
}

ABILITIES = {
    name: Ability(
        category,
        name,
        tier,
        cost,
        effect,
        in_battle=category != "Logistics" and name != "Repair Expert",
        # The source says 1 XP, which looks like a slip: no other tier-3 ability costs under 3.
        cost_assumed=name == "Master Engineer III",
    )
    for category, rows in _BY_CATEGORY.items()
    for name, tier, cost, effect in rows
}


def ability(name: str) -> Ability:
    """Find an ability by its name as a person types it. Raises ScenarioError.

    >>> ability("master gunner 2").requires.name
    'Master Gunner I'
    """
    return ABILITIES[names.choose(name, ABILITIES, "ability")]


def tiers(held: Iterable[Ability]) -> int:
    return sum(one.tier for one in held)


def rank(held: Iterable[Ability], family: str) -> int:
    """Give the tier at which an ability is held, or 0 if it is not.

    >>> rank([ability("Master Gunner II")], "Master Gunner")
    2
    """
    return max((one.tier for one in held if one.family == family), default=0)


def legal(held: Sequence[Ability]) -> tuple[Ability, ...]:
    """Return the same abilities, or raise IllegalOrder if one commander may not have them all."""
    for i, one in enumerate(held):
        for other in held[:i]:
            if other == one:
                raise IllegalOrder(f"a commander cannot have {one.name} twice.")
            if other.family == one.family:
                raise IllegalOrder(
                    f"a commander cannot have both {other.name} and {one.name}.", "A higher rank replaces the lower."
                )
    if tiers(held) > MOST_TIERS:
        each = names.listed(f"{one.name} ({one.tier})" for one in held)
        raise IllegalOrder(f"the tiers of {each} add up to {tiers(held)}, and the most is {MOST_TIERS}.")
    return tuple(held)


def after_buying(held: Sequence[Ability], bought: Ability, replacing: Ability | None = None) -> tuple[Ability, ...]:
    """Give a commander's abilities after a purchase, leaving XP aside. Raises IllegalOrder."""
    if replacing and replacing not in held:
        raise IllegalOrder(f"the commander does not have {replacing.name} to replace.")
    if same := next((one for one in held if one.family == bought.family and one.tier >= bought.tier), None):
        raise IllegalOrder(f"the commander already has {same.name}.")
    if lower := bought.requires:
        if lower not in held:
            raise IllegalOrder(f"{bought.name} needs {lower.name}, which the commander does not have.")
        if replacing not in (None, lower):
            raise IllegalOrder(
                f"{bought.name} can replace only {lower.name}.",
                "Another ability can be replaced only by one that needs no lower rank.",
            )
        replacing = lower
    return legal([bought if one == replacing else one for one in held] if replacing else [*held, bought])
