"""The rounds and phases of a whole game: all that happens without a player's decision."""

from dataclasses import replace

from searoom.rulesets.core import names
from searoom.rulesets.core.copying import with_fields
from searoom.rulesets.star_wars.model import card_rules
from searoom.rulesets.star_wars.model.card_rules import Moment, Permit
from searoom.rulesets.star_wars.model.objectives import OBJECTIVE_TOKEN
from searoom.rulesets.star_wars.model.pieces import Craft, GameTable, Ship, Squadron
from searoom.rulesets.star_wars.model.state import ROUNDS, Activation, DefenseToken, Phase
from searoom.rulesets.star_wars.movement.course_changes import ExtraManeuver
from searoom.rulesets.star_wars.play import attack_limits, scoring, setup_steps, tokens
from searoom.rulesets.star_wars.play.card_effects import READY_COSTS
from searoom.rulesets.star_wars.play.facts import PhaseBegan
from searoom.rulesets.star_wars.play.referee import Referee
from searoom.rulesets.star_wars.play.windows import action_of

SQUADRONS_A_TURN = 2
DEPLOYED_LATE = "deployed by Admiral Raddus"
_NOTHING_DONE = Activation()
_RULES = {
    "command": "Status Phase: defense tokens and upgrades are readied, and the next round begins",
    "ship": "Ship Phase: the players take turns to activate one ship, starting with the first player",
    "squadron": "Squadron Phase: the players take turns to activate two squadrons, starting with the first player",
}


def check_not_over(referee: Referee) -> None:
    table = referee.table
    if table.phase == "over":
        referee.forbid(f"the game is over: {table.winner} won in round {table.round}.")


def lacking_dials(table: GameTable) -> list[Ship]:
    return [ship for ship in table.all(Ship) if len(ship.dials) < ship.card.command]


def waiting(table: GameTable, side: str) -> list[Craft]:
    """List what a side has left to activate in this phase."""
    crafts = table.all(Ship) if table.phase == "ship" else table.all(Squadron)
    return [craft for craft in crafts if craft.side == side and not craft.activated]


def any_activated(table: GameTable) -> bool:
    return any(isinstance(piece, Ship) and piece.activated for piece in table.pieces.values())


def advance(referee: Referee, waits_for_cards: bool = True) -> None:
    """Go on until a player has something to decide, which may be whether to use a card before the round ends."""
    while referee.table.whole_game and referee.table.phase != "over":
        table = referee.table
        if table.phase == "setup":
            if _set_up(referee):
                return
        elif not table.tournament and scoring.defeated(table):
            scoring.end_game(referee)
        elif table.active_squadron:
            if may_go_on(table.get(table.active_squadron, Squadron)):
                return
            end_squadron_activation(referee)
        elif table.interrupted:
            if table.squadrons_left:
                return
            resume(referee)
        elif table.active:
            ship = table.get(table.active, Ship)
            if ship.in_play and (ship.activation.step != "moved" or may_act_after_moving(table, ship)):
                return
            end_activation(referee)
        elif table.phase == "command":
            if lacking_dials(table):
                return
            _begin(referee, "ship")
        elif waiting(table, table.turn):
            return
        elif waiting(table, table.opponent(table.turn)):
            _hand_over(referee)
        elif table.phase == "ship" and not all(squadron.activated for squadron in table.all(Squadron)):
            _begin(referee, "squadron")
        elif waits_for_cards and _card_acts_before_round_ends(table):
            if table.phase == "ship":
                _begin(referee, "squadron")
            return
        else:
            status_phase(referee)


def _has_card_for(table: GameTable, ship: Ship, moment: Moment) -> bool:
    actions = (action_of(table, card) for card in ship.upgrades if card not in ship.exhausted)
    return any(action and action.when == moment for action in actions)


def _card_acts_before_round_ends(table: GameTable) -> bool:
    squadrons = table.all(Squadron)
    cloaked = any(s.has("cloak") and ("Cloak", s.id) not in s.activation.card_targets for s in squadrons)
    ships = (ship for ship in table.all(Ship) if squadrons and "squadron" in ship.tokens)
    return bool(table.reactions) or cloaked or any(_has_card_for(table, ship, "squadron phase") for ship in ships)


def may_act_after_moving(table: GameTable, ship: Ship) -> bool:
    """Tell whether Ignition or a card leaves a ship that has moved anything to do."""
    if ship.token.special and "SPHA-T" not in ship.exhausted:
        return True
    if not (ship.upgrades or ship.granted):
        return False
    offers = [
        *card_rules.offered(ExtraManeuver, table, ship),
        *card_rules.offered(Permit.ACTS_AFTER_MOVING, table, ship),
    ]
    return (
        any(not each.unmet for each in offers)
        or _has_card_for(table, ship, "after activation")
        or attack_limits.may_attack_after_moving(table, ship)
    )


def _set_up(referee: Referee) -> bool:
    """Go on to the next decision of set-up, and tell whether there is one."""
    due = setup_steps.due(referee.table)
    if not due or due.action != "place":
        referee.table = tokens.with_tokens_on_obstacles(referee.table)
    referee.change_table(setup_step=str(due or ""), turn=due.side if due and due.action == "deploy" else "")
    if not due:
        referee.change_table(phase="command", squadrons_left=0)
        referee.announce(PhaseBegan("", referee.table.round, "command"), "Setup: the first round follows deployment")
    return bool(due)


def may_go_on(squadron: Squadron) -> bool:
    """Tell whether a squadron may still do the other of moving and attacking."""
    done = squadron.activation
    both = bool(done.commanded_by or squadron.has("rogue"))
    return squadron.in_play and both and not (done.maneuvers and done.attacks)


def end_squadron_activation(referee: Referee) -> None:
    referee.change_table(active_squadron="")
    table = referee.table
    if table.phase == "squadron" and not (table.squadrons_left or table.interrupted):
        _hand_over(referee)


def resume(referee: Referee) -> None:
    """End any squadron command that was allowed out of turn. It was no activation, so the turn does not pass."""
    if before := referee.table.interrupted:
        referee.change_table(
            active=before.active,
            active_squadron=before.active_squadron,
            squadrons_left=before.squadrons_left,
            interrupted=None,
        )


def end_activation(referee: Referee) -> None:
    ship = referee.table.get(referee.table.active, Ship)
    if ship.in_play and ship.activation.held:
        referee.say(f"{ship.id}'s unspent {names.listed(ship.activation.held)} dial is lost.")
    referee.change(ship, activation=with_fields(ship.activation, held=()), pending=ship.pending._replace(slowed=0))
    referee.change_table(active="")
    _hand_over(referee)


def _hand_over(referee: Referee) -> None:
    table = referee.table
    referee.change_table(
        turn=table.opponent(table.turn),
        chosen_squadrons=(),
        squadrons_left=SQUADRONS_A_TURN if table.phase == "squadron" else 0,
    )


def _begin(referee: Referee, phase: Phase) -> None:
    table = referee.table
    for token in tokens.of_type(table, OBJECTIVE_TOKEN) if scoring.hyperspace_is_over(table) else ():
        referee.change(token, destroyed=True)
    turn = "" if phase == "command" else table.first
    referee.change_table(phase=phase, turn=turn, squadrons_left=SQUADRONS_A_TURN if phase == "squadron" else 0)
    text = "" if table.whole_game else f"Round {table.round} begins."
    referee.announce(PhaseBegan("", table.round, phase), _RULES[phase], text)


def status_phase(referee: Referee) -> None:
    scoring.end_round(referee)
    table = referee.table
    if table.whole_game and (table.round == ROUNDS or scoring.defeated(table)):
        scoring.end_game(referee)
        return
    crafts = [with_fields(craft, activated=False, activation=_NOTHING_DONE) for craft in _crafts(table)]
    referee.table = table.with_pieces(*map(_readied, crafts))
    players = {side: replace(player, passed=False, gained_dial=None) for side, player in table.players.items()}
    referee.change_table(
        round=table.round + 1,
        begun=False,
        squadrons_begun=False,
        chosen_squadrons=(),
        reactions=(),
        players=frozendict(players),
    )
    _begin(referee, "command")


def _crafts(table: GameTable) -> list[Craft]:
    return [piece for piece in table.pieces.values() if isinstance(piece, Craft)]


def _readied(craft: Craft) -> Craft:
    ready = tuple(DefenseToken(token.kind) for token in craft.defense)
    if isinstance(craft, Squadron):
        return replace(craft, defense=ready, gained=frozendict())
    assert isinstance(craft, Ship)
    # Magnite Crystal cannot be readied at speed 0.
    stuck = {*READY_COSTS, *([] if craft.speed else ["Magnite Crystal Tractor Beam Array"])}
    unready = tuple(card for card in craft.exhausted if card in stuck)
    defense = craft.defense if "Compartment Fire" in craft.faceup else ready
    return with_fields(craft, defense=defense, exhausted=unready, lasting=(), choices=frozendict())
