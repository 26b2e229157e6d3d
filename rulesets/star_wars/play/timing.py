"""The moments at which a card is used out of the usual order of play. Outside a whole game, any time will do."""

from searoom.rulesets.star_wars.model.card_rules import Moment
from searoom.rulesets.star_wars.model.pieces import Craft, Ship
from searoom.rulesets.star_wars.model.state import CardReaction, without
from searoom.rulesets.star_wars.play import navigation, rounds, turns
from searoom.rulesets.star_wars.play.referee import Referee

WORDS: frozendict[Moment, str] = frozendict(
    {
        "setup": "in set-up",
        "first round": "at the start of the first round",
        "ship phase start": "at the start of the Ship Phase, before any ship activates",
        "activated": "as its ship activates, before the dial is revealed",
        "revealed": "as its ship's dial is revealed",
        "squadron command": "in its ship's squadron command",
        "enemy course": "before an enemy moves",
        "after maneuver": "after its ship's maneuver",
        "after activation": "as its ship's activation ends",
        "squadron activation": "in its squadron's activation",
        "squadron phase start": "at the start of the Squadron Phase",
        "squadron turn": "at the start of its side's turn in the Squadron Phase",
        "squadron phase": "in the Squadron Phase",
        "squadron phase end": "once every squadron has activated in the Squadron Phase",
        "status phase": "between rounds, before any dial is set",
        "reaction": "straight after the order that sets it off",
    }
)


def reach(referee: Referee, bearer: Craft, card: str, moment: Moment, other: str = "") -> None:
    """Bring play to the moment for a card, or refuse it. `other` is the piece or choice that it acts on."""
    if isinstance(bearer, Ship) and moment in ("activated", "revealed"):
        turns.advance_to(referee, bearer, moment, f"use {card}")
    elif referee.table.whole_game and not _arrives(referee, bearer, card, moment, other):
        referee.forbid(f"{card} is used {WORDS[moment]}.")


def _arrives(referee: Referee, bearer: Craft, card: str, moment: Moment, other: str) -> bool:
    if moment in ("ship phase start", "status phase"):
        turns.close_activation(referee)
    elif moment.startswith("squadron phase") or moment == "squadron turn":
        turns.close_activation(referee, may_end_round=False)
    table, done = referee.table, bearer.activation
    match moment:
        case "setup":
            return table.round == 1 and not table.begun
        case "first round":
            return table.round == 1 and not table.begun and table.phase != "setup"
        case "ship phase start":
            turns.expect(referee, "ship", f"{card} is used")
            referee.change_table(begun=True)
            return not rounds.any_activated(table)
        case "squadron command":
            return table.active == bearer.id and "squadron" in done.resolved and not done.attacks
        case "enemy course":
            return _before_move(referee, table.get(other, Craft))
        case "after maneuver" | "after activation":
            return table.active == bearer.id and done.step == "moved"
        case "squadron phase start":
            return table.phase == "squadron" and not table.squadrons_begun
        case "squadron turn":
            whole_turn = table.squadrons_left == rounds.SQUADRONS_A_TURN and not table.chosen_squadrons
            return table.phase == "squadron" and table.turn == bearer.side and whole_turn
        case "squadron phase":
            return table.phase == "squadron"
        case "squadron phase end":
            referee.change_table(squadrons_begun=True)
            return table.phase == "squadron" and not any(rounds.waiting(table, side) for side in table.players)
        case "status phase":
            return table.round > 1 and not table.begun
        case "reaction":
            referee.open_reactions = without(table.reactions, CardReaction(card, bearer.id, other))
            return CardReaction(card, bearer.id, other) in table.reactions
    return True


def _before_move(referee: Referee, mover: Craft) -> bool:
    table = referee.table
    if not isinstance(mover, Ship):
        return not mover.activation.maneuvers and (table.active_squadron == mover.id or not mover.activated)
    if table.active != mover.id:
        turns.advance_to(referee, mover, "activated", "")
        return True
    return mover.activation.step != "moved" or bool(navigation.extra_maneuver(table, mover))
