"""The keywords, aces and upgrades that change squadrons' movement, engagement and command."""

from collections.abc import Iterator

from searoom.geometry.collision.clearance import clearance
from searoom.rulesets.core import names
from searoom.rulesets.core.facts import Moved
from searoom.rulesets.star_wars.cards import conditions as only
from searoom.rulesets.star_wars.cards.conditions import ENEMY_SQUADRONS, FRIENDLY_SQUADRONS, NOT_UNIQUE
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.card_rules import Condition, Gains, Permit, Rule, Situation, define
from searoom.rulesets.star_wars.model.limits import BY_HAND
from searoom.rulesets.star_wars.model.objectives import OBJECTIVE_TOKEN
from searoom.rulesets.star_wars.model.pieces import Obstacle, Ship, Squadron
from searoom.rulesets.star_wars.model.state import Activation
from searoom.rulesets.star_wars.movement.squadron_changes import (
    CommandRange,
    ExtraAttack,
    Relays,
    ShortMove,
    SpeedIs,
    SpeedPlus,
)
from searoom.rulesets.star_wars.play import actions, commands, damage, engagement, placing, rounds, tokens
from searoom.rulesets.star_wars.play import windows as when
from searoom.rulesets.star_wars.play.attack import Attack
from searoom.rulesets.star_wars.play.facts import Attacked, Countered
from searoom.rulesets.star_wars.play.forms import Use
from searoom.rulesets.star_wars.play.reactions import Happened, sets_off
from searoom.rulesets.star_wars.play.referee import Bearer, Referee
from searoom.rulesets.star_wars.play.squadron_command import squadron_value
from searoom.rulesets.star_wars.play.windows import action
from searoom.rulesets.star_wars.shooting.armament import Forbids
from searoom.rulesets.star_wars.shooting.engaged import engaged_with

ANAKIN, AHSOKA = "Anakin Skywalker (Y-wing)", "Ahsoka Tano (Republic officer)"
FCT, HAOR_CHALL = "Fighter Coordination Team", "Haor Chall Prototypes"
COMMANDED = (
    only.SQUADRON,
    Condition("on a squadron that its ship commands", lambda now: now.piece.activation.commanded_by == now.bearer.id),
)
HELD = Condition("on a squadron that engagement holds", lambda now: engagement.held_by(now.table, now.piece))
UNENGAGED = Condition("on a squadron that is not engaged", lambda now: not engagement.is_engaged(now.table, now.piece))
HAS_NOT_ATTACKED = Condition("on a squadron that has not attacked", lambda now: not now.piece.activation.attacks)
UNACTIVATED = Condition("on a squadron that has not activated", lambda now: not now.piece.activated)
HAS_TOKEN = Condition("with a defense token to spend", lambda now: now.piece.defense)
HAS_READY_TOKEN = Condition("with a ready token", lambda now: any(not token.exhausted for token in now.piece.defense))
ANOTHER_COMMANDS = Condition("on another ship's command", lambda now: now.other.id != now.bearer.id)
NO_FLOTILLA_COMMANDS = Condition("if the ship is no flotilla", lambda now: not now.other.card.flotilla)
HAS_SQUADRONS = Condition("with a friendly squadron", lambda now: only.friendly_squadrons(now.table, now.piece))
MAY_COMMAND = Condition(
    "with a squadron command to resolve",
    lambda now: now.table.squadrons_left or commands.ways(now.table, now.piece, "squadron"),
)
SQUADRON_PHASE = Condition(
    "in the Squadron Phase",
    lambda now: now.table.phase == "squadron" if now.table.whole_game else not now.piece.activation.commanded_by,
)
NEAR_ADEPT = only.near(
    "1",
    "a friendly squadron with Adept",
    lambda table, piece: [friend for friend in only.friendly_squadrons(table, piece) if friend.has("adept")],
)
DEFENDER_NEAR_FLEET = only.near(
    "1-3", "a friendly ship", lambda table, piece: table.ships_of(piece.side), of_other=True
)
FROM_INVISIBLE_HAND = Condition(
    "on a squadron that it has just launched",
    lambda now: now.piece.activation.launch == ("Invisible Hand", now.bearer.id),
)
YET_TO_ACTIVATE = Condition(
    "before its squadron has activated",
    lambda now: not now.piece.activated or "IG-88B" in now.piece.activation.used or not now.table.whole_game,
)


def _snipers_left(now: Situation) -> bool:
    commanded = [s for s in now.table.pieces.values() if isinstance(s, Squadron) and s.id != now.piece.id]
    return sum(s.activation.commanded_by == now.bearer.id and AHSOKA in s.activation.used for s in commanded) < 3


def _snipe_dice(squadron: Squadron) -> int:
    return min(sum(squadron.card.anti_squadron), 3)


# Keywords that are gained
define(
    Rule("Intel", Gains("grit"), (only.at("1"),), on=FRIENDLY_SQUADRONS),
    Rule("Plo Koon (commander)", Gains("grit"), (only.lacks("adept"), NEAR_ADEPT), on=FRIENDLY_SQUADRONS),
    Rule(
        "Plo Koon (commander)", Permit.ADDS_ACCURACY, (only.AGAINST_A_SHIP, DEFENDER_NEAR_FLEET), on=FRIENDLY_SQUADRONS
    ),
    Rule("Hot Landing", Gains("grit"), (only.has("adept"), SQUADRON_PHASE), on=FRIENDLY_SQUADRONS),
    Rule("Tel Trevura", Gains("escort"), (HAS_READY_TOKEN,)),
    Rule(AHSOKA, Gains("snipe", _snipe_dice), (NOT_UNIQUE, Condition("on 3 squadrons", _snipers_left)), on=COMMANDED),
    Rule("Invisible Hand", Gains("ai-battery"), (FROM_INVISIBLE_HAND, only.has("ai-battery")), on=COMMANDED),
    Rule("Invisible Hand", Gains("ai-antisquadron"), (FROM_INVISIBLE_HAND, only.has("ai-antisquadron")), on=COMMANDED),
)

# Speed. What lowers it acts before what raises it.
define(
    Rule("Admiral Chiraneau", SpeedIs(2), (HELD,), on=COMMANDED),
    Rule("Ketsu Onyo", SpeedPlus(-2), (only.at("1"),), on=ENEMY_SQUADRONS),
    Rule("Independence", SpeedIs(4), (HAS_NOT_ATTACKED,), on=COMMANDED, optional=True),
    Rule("Independence", Forbids("attack"), (only.used("Independence"), only.DECLARED), on=COMMANDED),
    Rule("All Fighters, Follow Me!", SpeedPlus(1), on=COMMANDED),
    Rule("Vector", SpeedPlus(1), (only.lacks("heavy"),), on=COMMANDED),
    Rule("Corrupter", SpeedPlus(1), (only.has("bomber"),), on=COMMANDED),
)

# Engagement and targets
define(
    Rule("Admiral Chiraneau", Permit.MOVES_WHILE_ENGAGED, on=COMMANDED),
    Rule("Tycho Celchu", Permit.MOVES_WHILE_ENGAGED),
    Rule("Tycho Celchu", Permit.ATTACKS_SHIPS_WHILE_ENGAGED),
    Rule(
        ANAKIN,
        Permit.IGNORES_ENGAGEMENT,
        (only.used_fewer_than(1, ANAKIN), HAS_TOKEN),
        optional=True,
        cost="defense token",
    ),
    Rule(ANAKIN, Permit.IGNORES_ENGAGEMENT, (only.used(ANAKIN),)),
    Rule("Instigator", Permit.ENGAGED_BY_TWO_MORE, (only.at("1"),), on=ENEMY_SQUADRONS),
    Rule("Advanced Transponder Net", Permit.GUARDS_SHIPS, (only.at("1-2"),), on=FRIENDLY_SQUADRONS),
    Rule("Valen Rudor", Permit.ATTACKED_LAST),
    Rule("IG-88", Permit.IGNORES_ESCORT),
    Rule("IG-88", Permit.IGNORES_COUNTER),
    Rule("Major Rhymer", Permit.ATTACKS_SHIPS_AT_CLOSE_RANGE, (only.at("1"),), on=FRIENDLY_SQUADRONS),
)

# The squadron command. `other` is the ship that gives it.
define(
    Rule("Boosted Comms", CommandRange("close-long")),
    Rule("Relay", Relays(), (only.at("1-3"),), on=FRIENDLY_SQUADRONS),
    Rule("Matchstick", Relays(3), (only.has("bomber"), only.at("1-3")), on=FRIENDLY_SQUADRONS),
    Rule("Centicore", Relays(2), (ANOTHER_COMMANDS, only.at("close-medium")), on=FRIENDLY_SQUADRONS),
    Rule(
        "Triumphant",
        Relays(3),
        (ANOTHER_COMMANDS, NO_FLOTILLA_COMMANDS, only.AFTER_FIRST_ROUND, only.lacks("adept"), only.at("close")),
        on=FRIENDLY_SQUADRONS,
    ),
    Rule("Flight Commander", Permit.COMMANDS_SQUADRONS_AFTER_MOVING),
    Rule("Flight Commander", Permit.ACTS_AFTER_MOVING, (MAY_COMMAND,)),
)

# Moves and attacks outside an activation
IN_REACH = (only.at("close-medium"), UNENGAGED)
define(
    Rule(FCT, ShortMove("1", "after maneuver", most=squadron_value), IN_REACH, on=FRIENDLY_SQUADRONS, optional=True),
    Rule(FCT, Permit.ACTS_AFTER_MOVING, (HAS_SQUADRONS,)),
    Rule(
        "Squall",
        ShortMove("2", "activated", most=lambda table, ship: 3, ends_unengaged=True),
        IN_REACH,
        on=FRIENDLY_SQUADRONS,
        optional=True,
    ),
    Rule("Cloak", ShortMove("1", "squadron phase end"), optional=True),
    Rule("Whisper", ShortMove("1", "reaction"), optional=True),
    Rule("Kickback", ShortMove("1", "reaction"), optional=True),
    Rule(
        "Moralo Eval",
        ShortMove("1", "reaction"),
        (Condition("if it is free to move", lambda now: not HELD.holds(now)),),
        optional=True,
    ),
    Rule("Moralo Eval", ExtraAttack("reaction"), optional=True),
    Rule(
        "IG-88B",
        ExtraAttack("squadron phase start", activates=True),
        (only.AGAINST_A_SQUADRON, YET_TO_ACTIVATE),
        optional=True,
    ),
    Rule(HAOR_CHALL, ExtraAttack("enemy course"), optional=True),
    Rule(HAOR_CHALL, Permit.ATTACKS_SHIPS_WHILE_ENGAGED, optional=True),
)


@sets_off("Whisper")
def spent_a_token(happened: Happened, squadron: Squadron) -> Iterator[str]:
    defended = any(isinstance(fact, Attacked | Countered) and fact.other == squadron.id for fact in happened.facts)
    if defended and happened.before.get(squadron.id, Squadron).defense != squadron.defense:
        yield "move"


@sets_off("Kickback")
def attacked(happened: Happened, squadron: Squadron) -> Iterator[str]:
    if any(isinstance(fact, Attacked | Countered) and fact.ship == squadron.id for fact in happened.facts):
        yield "move"


@sets_off("Moralo Eval")
def token_moved(happened: Happened, squadron: Squadron) -> Iterator[str]:
    before = happened.before
    for token in tokens.of_type(before, OBJECTIVE_TOKEN):
        now = happened.after.pieces[token.id]
        gone = now.pose != token.pose or not now.in_play
        if gone and ruler.at(before, squadron, token, "1-2") and not placing.under(before, token, Obstacle):
            yield from ("move", "attack")


@sets_off("Strategic")
def ended_move_by_token(happened: Happened, squadron: Squadron) -> Iterator[str]:
    table = happened.after
    if any(isinstance(fact, Moved) and fact.ship == squadron.id for fact in happened.facts):
        yield from (t.id for t in tokens.of_type(table, OBJECTIVE_TOKEN) if ruler.at(table, squadron, t, "1"))


@when.SQUADRON_MOVED("Mauler Mithel")
def mauler_mithel(on: Bearer) -> None:
    for foe in engaged_with(on.referee.table, on.referee.table.get(on.id, Squadron)):
        damage.damage_squadron(on.referee, foe, 1)


@when.ROLLED("DBS-404", optional=True)
def dbs_404(attack: Attack) -> None:
    referee, droid, defender = attack.referee, attack.attacker, attack.defender
    assert isinstance(droid, Squadron)
    if (gap := clearance(droid.outline, droid.pose, defender.outline, defender.pose)) > BY_HAND:
        referee.forbid(f"DBS-404 must touch the defender, and is {referee.table.unit.text(gap)} from it.")
    if droid.damage + 1 >= droid.card.hull:
        referee.forbid("the damage would destroy DBS-404 before its attack was complete.")
    damage.damage_squadron(referee, droid, 1)
    attack.add(attack.colours_rolled())


@when.DEFEND("DFS-311")
def dfs_311(attack: Attack) -> None:
    if attack.obstructed:
        attack.rerolls.append("DFS-311")


@when.DEFENDED("Tel Trevura")
def tel_trevura(attack: Attack) -> None:
    tel = attack.referee.table.get(attack.defender.id, Squadron)
    if attack.spent and len(tel.defense) < len(attack.defender.defense):
        damage.damage_squadron(attack.referee, tel, -3)


def _give(referee: Referee, order: Use, keyword: str) -> None:
    for squadron in actions.targets(referee.table, order):
        assert isinstance(squadron, Squadron)
        referee.change(squadron, gained=squadron.gained | {keyword: 1})
        referee.say(f"{squadron.id} gains {keyword.title()}.")


@action("Hera Syndulla (VCX-100)", "squadron phase start", on=(*FRIENDLY_SQUADRONS, only.at("1-2")), most=2)
def hera_syndulla(referee: Referee, hera: Squadron, order: Use) -> None:
    _give(referee, order, "rogue")


@action(
    "Wedge Antilles (officer)",
    "squadron phase",
    on=(*FRIENDLY_SQUADRONS, NOT_UNIQUE, only.lacks("strategic"), only.at("1-5")),
    most=3,
)
def wedge_antilles(referee: Referee, ship: Ship, order: Use) -> None:
    commands.pay(referee, ship, "squadron", "token")
    referee.say(f"{ship.id} spends its squadron token.")
    _give(referee, order, "cloak")


@action("Hyperspace Rings", "setup", on=(*FRIENDLY_SQUADRONS, only.lacks("rogue")), most=squadron_value, off_table=True)
def hyperspace_rings(referee: Referee, ship: Ship, order: Use) -> None:
    _give(referee, order, "scout")


@action("Han Solo", "ship phase start")
def han_solo(referee: Referee, han: Squadron, order: Use) -> None:
    if han.activated and referee.table.whole_game:
        referee.forbid(f"{han.id} has had its activation this round.")
    referee.change(han, activated=True, activation=Activation(commanded_by=han.id))
    referee.change_table(active_squadron=han.id)
    referee.say(f"{han.id} activates, and may move and attack.")


@action(
    "Hyperwave Signal Boost",
    "squadron turn",
    "exhaust",
    on=(*FRIENDLY_SQUADRONS, UNACTIVATED, only.at("close-long")),
    most=squadron_value,
    needs_target=False,
)
def hyperwave_signal_boost(referee: Referee, ship: Ship, order: Use) -> None:
    chosen = tuple(squadron.id for squadron in actions.targets(referee.table, order))
    referee.change_table(chosen_squadrons=chosen, squadrons_left=len(chosen), squadrons_begun=True)
    referee.say(f"This turn activates {names.listed(chosen) or 'no squadron'}.")
    if referee.table.whole_game and not chosen:
        rounds.end_squadron_activation(referee)
