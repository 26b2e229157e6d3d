"""The cards that change an attack's dice, range and obstruction, and which attacks a ship may make.

Each `Rule` gives a card's name, its change, and the conditions on which that acts. `on` says which pieces it reaches,
if not only the one that has the card. A battery is the dice that a hull zone rolls against ships.
"""

from searoom.rulesets.star_wars.cards import conditions as only
from searoom.rulesets.star_wars.cards.conditions import (
    AGAINST_A_SHIP,
    AGAINST_A_SQUADRON,
    DECLARED,
    FRIENDLY_SHIPS,
    FRIENDLY_SQUADRONS,
    NOT_SALVO,
    NOT_UNIQUE,
    SALVO,
)
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.card_rules import MODELLED, Condition, Permit, Rule, Situation, define
from searoom.rulesets.star_wars.model.pieces import Squadron
from searoom.rulesets.star_wars.play.ignition import CATACLYSM
from searoom.rulesets.star_wars.shooting.armament import (
    COLOURS,
    AddsAfterRoll,
    Armament,
    ArmamentGains,
    Forbids,
    KeepsDie,
    Reaches,
    Recolours,
    SetsObstructed,
    SwapsDice,
    TreatedAsObstructed,
)
from searoom.rulesets.star_wars.shooting.engaged import engaged_with
from searoom.rulesets.star_wars.shooting.targeting_token import Ignition

ACKBAR, PODS, EARLY_WARNING = "Admiral Ackbar", "Ordnance Pods", "Early Warning System"
#: A salvo has its printed dice.
BATTERY = (AGAINST_A_SHIP, NOT_SALVO)
SIDES, ENDS = only.from_zone("left", "right"), only.from_zone("front", "rear")
FAST = only.speed_at_least(3)
REAR_BATTERY = Condition("on the rear battery", lambda now: now.aim.source == "rear" or now.aim.kind == "salvo")
SIDES_ONLY_SO_FAR = Condition(
    "on a ship that has attacked from no zone but its left and right",
    lambda now: all(zone in ("left", "right") for zone, _ in now.piece.activation.aims),
)
CHAFF = Condition("on the zone with the chaff", lambda now: now.aim.target == now.piece.choices.get(EARLY_WARNING))
DEFENDER_UNENGAGED = Condition(
    "against a squadron that no friendly squadron engages", lambda now: not engaged_with(now.table, now.other)
)
DEFENDER_BY_SQUADRON = only.near("1", "a friendly squadron", only.friendly_squadrons, of_other=True)


def _squadron_attacks_at(band: str, *, or_defends: bool = False) -> Condition:
    def holds(now: Situation) -> bool:
        parties = (now.other, now.piece) if or_defends else (now.other,)
        return isinstance(now.other, Squadron) and any(ruler.at(now.table, now.bearer, s, band) for s in parties)

    return Condition(f"on an attack by a squadron, at distance {band}", holds)


# The armament, and then how far it reaches
define(
    Rule("Lucid Voice", Armament(red=3), (AGAINST_A_SHIP, REAR_BATTERY)),
    Rule("Lucid Voice", ArmamentGains(blue=-1, black=1), (*BATTERY, SIDES)),
    Rule("Enhanced Armament", ArmamentGains(red=1), (*BATTERY, SIDES)),
    Rule("High-Capacity Ion Turbines", ArmamentGains(blue=1), (*BATTERY, SIDES)),
    Rule("Spinal Armament", ArmamentGains(red=1), (*BATTERY, ENDS)),
    Rule("Expanded Launchers", ArmamentGains(black=2), (*BATTERY, only.from_zone("front"))),
    Rule("Rapid Reload", ArmamentGains(black=1), (*BATTERY, SIDES)),
    Rule(PODS, Armament(black=1), (AGAINST_A_SQUADRON, DECLARED, only.used_fewer_than(1, PODS)), optional=True),
    Rule(PODS, Armament(black=1), (AGAINST_A_SQUADRON, DECLARED, only.used(PODS))),
    Rule("Flak Guns", Recolours(COLOURS, "black"), (AGAINST_A_SQUADRON, NOT_SALVO)),
    Rule("Heavy Fire Zone", Recolours(("blue",), "red"), (AGAINST_A_SQUADRON, DEFENDER_UNENGAGED), optional=True),
    Rule("Flak Guns", Reaches("black", "medium"), (AGAINST_A_SHIP, SALVO)),
    Rule("Flak Guns", Reaches("blue", "long"), (AGAINST_A_SHIP, SALVO)),
    Rule("Disposable Capacitors", Reaches("blue", "long"), (AGAINST_A_SHIP, only.NOT_IGNITION)),
    Rule("Insidious", Reaches("black", "medium"), (AGAINST_A_SHIP, only.on_zone("rear"))),
    Rule("Commander Sato", SwapsDice(2), (AGAINST_A_SHIP, DEFENDER_BY_SQUADRON), on=FRIENDLY_SHIPS, optional=True),
    Rule(
        ACKBAR,
        AddsAfterRoll(red=2),
        (*BATTERY, SIDES, SIDES_ONLY_SO_FAR, only.used_fewer_than(1, ACKBAR)),
        on=FRIENDLY_SHIPS,
        optional=True,
    ),
    Rule(ACKBAR, AddsAfterRoll(red=2), (*BATTERY, SIDES, only.used(ACKBAR)), on=FRIENDLY_SHIPS),
    Rule(ACKBAR, Forbids("attack from its front or rear"), (ENDS, DECLARED), on=FRIENDLY_SHIPS, optional=True),
    Rule(ACKBAR, Forbids("attack from its front or rear"), (ENDS, DECLARED, only.used(ACKBAR)), on=FRIENDLY_SHIPS),
)

# Obstruction. The defender's cards are read first, so that "cannot be obstructed" has the last word.
define(
    Rule("Admiral Montferrat", TreatedAsObstructed(), (AGAINST_A_SHIP, FAST)),
    Rule(
        "General Cracken",
        TreatedAsObstructed(),
        (AGAINST_A_SHIP, FAST, only.sized("small", "medium")),
        on=FRIENDLY_SHIPS,
    ),
    Rule(EARLY_WARNING, TreatedAsObstructed(), (CHAFF,)),
    Rule("Jamming Field", TreatedAsObstructed(), (_squadron_attacks_at("1-2", or_defends=True),), on=(only.SQUADRON,)),
    Rule("Stronghold", TreatedAsObstructed(), (only.has("swarm"), only.at("1-2")), on=FRIENDLY_SQUADRONS),
    Rule("Ciena Ree", TreatedAsObstructed()),
    Rule("Luminara Unduli", TreatedAsObstructed(), (NOT_UNIQUE, _squadron_attacks_at("1")), on=FRIENDLY_SQUADRONS),
    Rule("IG-88B", SetsObstructed(True), (DECLARED, only.used("IG-88B"))),
    Rule("Jaina's Light", SetsObstructed(False)),
    Rule("DIS-T81", SetsObstructed(False)),
    Rule("General Romodi", KeepsDie(), (AGAINST_A_SHIP, only.CROSSES), on=FRIENDLY_SHIPS),
    Rule("General Romodi", AddsAfterRoll(red=1), (*BATTERY, only.CROSSES), on=FRIENDLY_SHIPS),
)

# Which attacks a ship may make
define(
    Rule("Depowered Armament", Forbids("attack at long range"), (only.at_range("long"),)),
    Rule("Disengaged Fire Control", Forbids("make an obstructed attack", if_obstructed=True)),
    Rule("Demolisher", Permit.ONE_ATTACK_AFTER_MOVING),
    Rule("Gunnery Team", Permit.SECOND_ATTACK_FROM_ZONE),
    Rule("Gunnery Team", Permit.ONE_ATTACK_PER_ZONE_AND_TARGET),
    Rule("Impetuous", Permit.EXTRA_ATTACK_ON_SQUADRON, (only.used_fewer_than(1, "Impetuous"),), optional=True),
    Rule(
        PODS,
        Permit.EXTRA_ATTACK_ON_SQUADRONS,
        (only.used_fewer_than(1, PODS),),
        optional=True,
        cost="exhaust",
        lasts=True,
    ),
)


define(
    Rule("Orbital Bombardment Particle Cannons", Ignition("long")),
    Rule("Superheavy Composite Beam Turbolasers", Ignition("medium")),
)
MODELLED.add(CATACLYSM)
