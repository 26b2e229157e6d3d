"""The cards that change a ship's commands, maneuvers and overlaps."""

from searoom.rulesets.core.table import enemies
from searoom.rulesets.star_wars.cards import conditions as only
from searoom.rulesets.star_wars.cards.conditions import FRIENDLY_SHIPS
from searoom.rulesets.star_wars.model.card_rules import Permit, Rule, define
from searoom.rulesets.star_wars.model.cards import SIZES
from searoom.rulesets.star_wars.movement.allowance import Leeway
from searoom.rulesets.star_wars.movement.course_changes import (
    CountsAs,
    ExtraManeuver,
    FirstJointIsTwo,
    LosesLastYaw,
    May,
    TurnsInPlace,
)
from searoom.rulesets.star_wars.play import card_use
from searoom.rulesets.star_wars.play import windows as when
from searoom.rulesets.star_wars.play.windows import ShipOverlap

SPEED, YAW, LAST_YAW = Leeway(speed=1), Leeway(yaw=1), Leeway(last_yaw=1)
DRAVEN, TRENCH, SILVER = "General Draven (commander)", "Admiral Trench", "Clone Captain Silver"
JERJERROD, MADINE, OZZEL = "Moff Jerjerrod", "General Madine", "Admiral Ozzel (officer)"
TOKEN_ALONE, DIAL_ALONE = only.spends("token"), only.spends("dial")
WITH_TOKEN, WITH_DIAL = only.spends("token", "both"), only.spends("dial", "both")
OLDER_MADINE = "The older Madine is assumed to give a token one more step of speed or click of yaw."

# What a command counts as. The last rule that acts decides.
define(
    Rule(
        "Commander Beck",
        Permit.FREE_COMMAND_TOKEN,
        (WITH_TOKEN, only.used_fewer_than(2, "Commander Beck")),
        optional=True,
    ),
    Rule(
        "Leia Organa (commander)",
        CountsAs("both", last=True),
        (DIAL_ALONE, only.FIRST_COMMAND),
        on=FRIENDLY_SHIPS,
        optional=True,
    ),
    Rule("Admiral Piett", CountsAs("dial"), (TOKEN_ALONE,), on=FRIENDLY_SHIPS, optional=True, cost="exhaust"),
    Rule(
        "T-series Tactical Droid",
        CountsAs("dial"),
        (TOKEN_ALONE, only.commands("navigate", "squadron", "repair")),
        optional=True,
        cost="exhaust",
    ),
    Rule(TRENCH, CountsAs("both"), (TOKEN_ALONE, only.command_chosen_for(TRENCH))),
    Rule(DRAVEN, CountsAs("token"), (WITH_DIAL, only.command_chosen_for(DRAVEN))),
)

# Determine Course. A chart loses yaw before it gains any.
define(
    Rule("Rakehell", TurnsInPlace(), (only.HAS_NAVIGATED,), optional=True),
    Rule("Thrust-Control Malfunction", LosesLastYaw(), only.AT_DIAL_SPEED),
    Rule("Harrow", FirstJointIsTwo(up_to_speed=1), (only.NOT_SLOWED,)),
    Rule(
        JERJERROD,
        FirstJointIsTwo(up_to_speed=4),
        (only.ON_DIAL_COLUMN,),
        on=FRIENDLY_SHIPS,
        optional=True,
        cost="damage",
    ),
    Rule(JERJERROD, FirstJointIsTwo(up_to_speed=4), (only.ON_DIAL_COLUMN, only.used(JERJERROD)), on=FRIENDLY_SHIPS),
    Rule("Nav Team", May(Leeway(), Leeway(speed=-1, yaw=1)), (WITH_TOKEN,)),
    Rule(MADINE, May(YAW), (only.edition("1.6"), only.FIRST_MANEUVER), on=FRIENDLY_SHIPS),
    Rule(MADINE, May(YAW), (only.edition("1.5"), WITH_DIAL), on=FRIENDLY_SHIPS),
    Rule(MADINE, May(SPEED, YAW), (only.edition("1.5"), WITH_TOKEN), on=FRIENDLY_SHIPS, note=OLDER_MADINE),
    Rule("Admiral Ozzel (commander)", May(SPEED), on=FRIENDLY_SHIPS),
    Rule("Entrapment Formation!", May(SPEED)),
    Rule("Take Evasive Action!", May(LAST_YAW), only.AT_DIAL_SPEED),
    Rule("Swift Return", May(SPEED, YAW), (only.near_an_obstacle("1-2"),)),
    Rule(SILVER, May(Leeway(speed=3)), (only.DOES_NOT_NAVIGATE,), optional=True, cost="exhaust"),
)

# After the maneuver
define(
    Rule("Jaina's Light", Permit.IGNORES_OBSTACLES),
    Rule("Jaina's Light", Permit.CLEAR_OF_OBSTACLES),
    Rule("Chart Officer", Permit.IGNORES_OBSTACLES, optional=True, cost="discard"),
    Rule(
        "Engine Techs", ExtraManeuver(), (only.AFTER_NAVIGATING, only.NO_SHIP_OVERLAPPED), optional=True, cost="exhaust"
    ),
    Rule("Quantum Storm", ExtraManeuver(straight=True), (only.AFTER_NAVIGATING,), optional=True, cost="exhaust"),
    Rule(OZZEL, ExtraManeuver(), (only.START_OF_FIRST_ROUND, only.used_fewer_than(1, OZZEL)), optional=True),
)


@when.RAM("Amity", optional=True)
def amity(ram: ShipOverlap) -> None:
    if ram.moving or not enemies(ram.ship, ram.other):
        ram.referee.forbid("Amity acts only when an enemy ship overlaps it.")
    for name in ram.cards:
        ram.cards[name] += 1
    ram.referee.say("Each ship takes one more facedown card.")


@when.RAM("Garel's Honor", "Eclipse")
def faceup_ram(ram: ShipOverlap) -> None:
    acts = ram.moving == (ram.referee.card == "Garel's Honor")
    if acts and enemies(ram.ship, ram.other) and ram.cards[ram.other.id]:
        ram.faceup.add(ram.other.id)
        ram.referee.say(f"{ram.other.id}'s card is faceup instead.")


@when.RAM("Hardened Bulkheads")
def hardened_bulkheads(ram: ShipOverlap) -> None:
    facedown = ram.cards[ram.ship.id] - (ram.ship.id in ram.faceup)
    if facedown and SIZES.index(ram.other.card.size) < SIZES.index(ram.ship.card.size):
        ram.cards[ram.ship.id] -= 1
        ram.referee.say(f"{ram.ship.id} takes one facedown card fewer.")


@when.RAM("Admiral Montferrat")
def montferrat_lost(ram: ShipOverlap) -> None:
    if ram.moving:
        card_use.pay(ram.referee, ram.ship, "Admiral Montferrat", "discard")
