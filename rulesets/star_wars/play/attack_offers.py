"""What each player may do in the step that an attack has reached: by the rules, by a card, or by hand."""

import tomllib
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cache
from itertools import combinations
from typing import Any, NamedTuple

from searoom.rulesets.star_wars.model.card_rules import in_force
from searoom.rulesets.star_wars.model.cards import DATA
from searoom.rulesets.star_wars.model.pieces import Craft, Ship
from searoom.rulesets.star_wars.model.state import COMMANDS
from searoom.rulesets.star_wars.play import defense
from searoom.rulesets.star_wars.play.attack import Attack
from searoom.rulesets.star_wars.play.attack_actions import BY_HAND, DEFENSE_TOKENS, NamedToken, Spend
from searoom.rulesets.star_wars.play.dice import FACES, Die


class AttackOffer(NamedTuple):
    """One or more actions, as an order states them."""

    actions: tuple[str, ...]
    #: The index of the die that they act on.
    die: int | None = None
    source: str = ""

    @property
    def entries(self) -> list[str]:
        return [f"{self.source}: {action}" if self.source else action for action in self.actions]


@cache
def attack_cards() -> dict[str, Any]:
    """Read the steps at which each card is offered."""
    return tomllib.loads((DATA / "attack_cards.toml").read_text("utf-8"))


def dice_on_table(attack: Attack) -> list[Die]:
    """List the pool. While it is being rolled, the dice still to come have no face."""
    unrolled = [Die(colour, "") for colour in FACES for _ in range(attack.pool[colour])]
    return attack.dice + unrolled[len(attack.dice) :] if attack.step == "gather" else attack.dice


def offers(attack: Attack) -> list[AttackOffer]:
    """List what the rules offer, then what the cards left to the players do, and then all that can be done by hand."""
    by_hand = list(dict.fromkeys(_by_hand(attack)))
    by_cards = [
        offer._replace(source=card[0].upper() + card[1:])
        for role, craft in (("attacker", attack.attacker), ("defender", attack.defender))
        for card in _cards_left_to_players(attack, craft)
        for offer in by_hand
        if any(fnmatchcase(offer.actions[0], pattern) for pattern in _patterns(role, attack.step, card))
    ]
    return [*_by_the_rules(attack), *by_cards, *(offer._replace(source=BY_HAND) for offer in by_hand)]


def critical_offers(attack: Attack) -> Iterator[AttackOffer]:
    """List the critical effects that the attacker may choose, the usual one first."""
    if attack.has_standard_critical:
        yield AttackOffer(("critical standard",))
    yield AttackOffer(("critical none",))
    rolled = {die.colour for die in attack.dice if die.crit}
    for card in _cards_left_to_players(attack, attack.attacker) if attack.has_critical else ():
        effect = attack_cards()["critical"].get(card)
        if effect and attack.kind != "salvo" and rolled & set(effect["colours"]):
            yield AttackOffer(tuple(effect.get("actions", ["critical"])), source=card)


def _patterns(role: str, step: str, card: str) -> list[str]:
    patterns: list[str] = attack_cards()[role].get(step, {}).get(card, [])
    return patterns


def _cards_left_to_players(attack: Attack, craft: Craft) -> list[str]:
    table = attack.referee.table
    friends = [friend for friend in table.all(Craft) if craft.side and friend.side == craft.side]
    shared = [card for friend in friends for card in friend.not_modelled if card in attack_cards()["for_friends"]]
    # Searoom may play one part of a card, and leave a choice in the last step to the players.
    choices = [card for card in in_force(table, craft) if _patterns("defender", "resolve", card)]
    return list(dict.fromkeys([*craft.not_modelled, *choices, *shared]))


def _by_the_rules(attack: Attack) -> Iterator[AttackOffer]:
    for source in dict.fromkeys(attack.adds):
        yield from (AttackOffer((f"add {colour}",), source=source) for colour in attack.addable_colours)
    for source in dict.fromkeys(attack.rerolls):
        yield from (AttackOffer((f"reroll {die}",), i, source) for i, die in enumerate(attack.dice))
    free = defense.free_tokens(attack)
    # "Exhausted" is said only where there is a ready one too.
    tokens = dict.fromkeys(
        NamedToken(t.kind, (t.exhausted and t._replace(exhausted=False) in free) or None) for t in free
    )
    if attack.step == "modify" and attack.spendable_accuracies:
        yield from (AttackOffer((f"lock {token}",)) for token in tokens)
    elif attack.step == "defend":
        for token in tokens:
            if not defense.why_not(attack, Spend(token)):
                yield from _ways_to_spend(attack, token)


def _ways_to_spend(attack: Attack, token: NamedToken) -> Iterator[AttackOffer]:
    defender = attack.referee.now(attack.defender)
    if token.kind == "redirect" and isinstance(defender, Ship):
        for zone in defender.token.adjacent(attack.target):
            yield AttackOffer((f"spend {token} to {zone}",))
            most = min(defender.shields[zone], attack.total, 10)
            yield from (AttackOffer((f"spend {token} {points} to {zone}",)) for points in range(1, most))
    elif token.kind == "evade" and attack.dice:
        for extra in (False,) if defense.why_not(attack, Spend(token, extra=True)) else (False, True):
            count = min(defense.evaded_dice(attack, extra), len(attack.dice))
            spend = f"spend {token} extra" if extra else f"spend {token}"
            groups = dict.fromkeys(combinations(sorted(map(str, attack.dice)), count))
            for i, die in enumerate(attack.dice):
                yield from (
                    AttackOffer((f"{spend} {' and '.join(group)}",), i) for group in groups if str(die) in group
                )
    else:
        yield AttackOffer((f"spend {token}",))


def _by_hand(attack: Attack) -> Iterator[AttackOffer]:
    if attack.step != "resolve":
        yield from _on_dice(attack)
    actions = list(_on_tokens(attack))
    if attack.step != "gather":
        actions += ["damage +1", "damage -1"]
    defender = attack.referee.now(attack.defender)
    if attack.step == "modify" and isinstance(defender, Ship):
        actions += [f"raid {command}" for command in COMMANDS if command not in defender.raid]
    if attack.step == "resolve" and isinstance(defender, Ship):
        actions += ["deal 1 faceup", "deal 1 facedown", *(f"deal 1 to {zone}" for zone in defender.shields)]
        actions += [f"move 1 to {zone}" for zone in defender.shields if zone != attack.target and attack.damage]
        actions += [f"remove 1 {zone} shield" for zone, shields in defender.shields.items() if shields]
    yield from (AttackOffer((action,)) for action in actions)


def _on_dice(attack: Attack) -> Iterator[AttackOffer]:
    for i, die in enumerate(dice_on_table(attack)):
        changes = [f"change {die} to {face}" for face in FACES[die.colour] if face != die.face]
        actions = [f"reroll {die}", f"cancel {die}", *changes] if die.face else [f"remove {die}"]
        yield from (AttackOffer((action,), i) for action in actions)
    if attack.kind != "salvo":
        yield from (AttackOffer((f"add {colour}",)) for colour in FACES)
        if attack.step == "modify":
            yield from (AttackOffer((f"add {colour} {face}",)) for colour in FACES for face in FACES[colour])


def _on_tokens(attack: Attack) -> Iterator[str]:
    if attack.step == "modify":
        yield from (f"lock {token.kind}" for token in defense.free_tokens(attack))
    elif attack.step == "defend":
        yield from (f"spend {kind}" for kind in DEFENSE_TOKENS if kind not in attack.spent)
    for role, craft in (("attacker", attack.attacker), ("defender", attack.defender)):
        for token in attack.referee.now(craft).defense:
            yield f"{'ready' if token.exhausted else 'exhaust'} {token.kind} of {role}"
            yield f"discard {NamedToken(*token)} of {role}"
