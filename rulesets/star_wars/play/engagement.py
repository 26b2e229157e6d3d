"""Engagement: which squadrons cannot move, and what they may attack.

Enemy squadrons within distance 1 of each other are engaged. An engaged squadron cannot move, and must attack a squadron
rather than a ship. The keywords Grit, Heavy and Escort change that, and so does a card that gives a `Permit`.
"""

from searoom.rulesets.core import names
from searoom.rulesets.core.table import enemies
from searoom.rulesets.star_wars.model import card_rules
from searoom.rulesets.star_wars.model.card_rules import Permit, keyword
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship, Squadron
from searoom.rulesets.star_wars.play.card_use import use_rules
from searoom.rulesets.star_wars.play.referee import Referee
from searoom.rulesets.star_wars.shooting.engaged import engaged_with


def engaging_ships(table: GameTable, squadron: Squadron) -> list[str]:
    """List the ships whose cards engage a squadron. Each counts as two squadrons."""
    return [each.bearer.id for each in card_rules.acting(Permit.ENGAGED_BY_TWO_MORE, table, squadron)]


def is_engaged(table: GameTable, squadron: Squadron, apart_from: str = "") -> bool:
    """Tell whether anything engages a squadron, besides any one squadron."""
    return any(foe.id != apart_from for foe in engaged_with(table, squadron)) or bool(engaging_ships(table, squadron))


def held_by(table: GameTable, squadron: Squadron) -> list[str]:
    """List the enemies that keep a squadron from moving, unless a card frees it."""
    foes, ships = engaged_with(table, squadron), engaging_ships(table, squadron)
    if len(foes) == 1 and not ships and keyword(table, squadron, "grit"):
        return []
    return [*(foe.id for foe in foes if not foe.has("heavy")), *ships]


def is_protected(table: GameTable, defender: Squadron, attacker: Squadron) -> bool:
    """Tell whether a card keeps a squadron from being attacked by one that something else engages."""
    return bool(card_rules.acting(Permit.ATTACKED_LAST, table, defender)) and is_engaged(table, attacker, defender.id)


def is_free_to_move(table: GameTable, squadron: Squadron) -> bool:
    freed = Permit.MOVES_WHILE_ENGAGED, Permit.IGNORES_ENGAGEMENT
    return not held_by(table, squadron) or any(card_rules.acting(permit, table, squadron) for permit in freed)


def is_free_to_attack_ships(table: GameTable, squadron: Squadron) -> bool:
    freed = Permit.ATTACKS_SHIPS_WHILE_ENGAGED, Permit.IGNORES_ENGAGEMENT
    guarded = any(_guards_ships(table, foe, squadron) for foe in engaged_with(table, squadron))
    return not guarded or any(card_rules.acting(permit, table, squadron) for permit in freed)


def _use_card_to_free(referee: Referee, squadron: Squadron, *permits: Permit) -> bool:
    """Tell whether a card frees a squadron by one of these permits, and pay for that card."""
    return any(use_rules(referee, permit, squadron) for permit in (*permits, Permit.IGNORES_ENGAGEMENT))


def check_may_move(referee: Referee, squadron: Squadron) -> None:
    foes = held_by(referee.table, squadron)
    freed = (foes or referee.use) and _use_card_to_free(referee, squadron, Permit.MOVES_WHILE_ENGAGED)
    if foes and not freed:
        referee.forbid(f"{squadron.id} is engaged with {names.listed(foes)}, so it cannot move.")


def check_target(referee: Referee, squadron: Squadron, defender: Ship | Squadron) -> None:
    """Refuse a squadron's attack if engagement binds it to another target."""
    table = referee.table
    if isinstance(defender, Ship):
        guards = [foe.id for foe in engaged_with(table, squadron) if _guards_ships(table, foe, squadron)]
        if not _use_card_to_free(referee, squadron, Permit.ATTACKS_SHIPS_WHILE_ENGAGED) and guards:
            referee.forbid(f"{squadron.id} is engaged with {names.listed(guards)}, so it cannot attack a ship.")
    elif not _use_card_to_free(referee, squadron):
        if is_protected(table, defender, squadron):
            referee.forbid(f"{squadron.id} is engaged with another squadron, so it cannot attack {defender.id}.")
        if not keyword(table, defender, "escort") and not use_rules(referee, Permit.IGNORES_ESCORT, squadron):
            _check_escorts(referee, squadron)


def _guards_ships(table: GameTable, foe: Squadron, squadron: Squadron) -> bool:
    """A squadron must attack one that engages it if it can, rather than a ship."""
    if foe.has("heavy") and not card_rules.acting(Permit.GUARDS_SHIPS, table, foe):
        return False
    return not is_protected(table, foe, squadron)


def _check_escorts(referee: Referee, squadron: Squadron) -> None:
    table = referee.table
    escorts = {s.id for s in table.all(Squadron) if enemies(s, squadron) and keyword(table, s, "escort")}
    if engaged := escorts and [foe.id for foe in engaged_with(table, squadron) if foe.id in escorts]:
        referee.forbid(f"{squadron.id} is engaged with an Escort, so it must attack {names.listed(engaged, 'or')}.")
