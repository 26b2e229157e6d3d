"""Playing an attack one choice at a time. The order so far is ruled on up to the first choice that it leaves open."""

import re
from collections.abc import Iterator

from searoom.rulesets.core.attack_prompts import AttackChoice, AttackPrompt, ShownDie
from searoom.rulesets.core.draws import Draw, stating
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.star_wars.model import card_rules
from searoom.rulesets.star_wars.model.card_rules import in_force
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship
from searoom.rulesets.star_wars.movement.course_changes import CountsAs
from searoom.rulesets.star_wars.play import commands, orders, targeting
from searoom.rulesets.star_wars.play.attack import NEXT_STEP, Attack
from searoom.rulesets.star_wars.play.attack_actions import BY_HAND
from searoom.rulesets.star_wars.play.attack_offers import AttackOffer, critical_offers, dice_on_table, offers
from searoom.rulesets.star_wars.play.attack_steps import CONCENTRATE_FIRE, AttackPaused
from searoom.rulesets.star_wars.play.forms import AttackOrder, read_order
from searoom.rulesets.star_wars.play.referee import CutShort, Paused, Referee
from searoom.rulesets.star_wars.play.windows import COMMAND, CRITICAL, DEFEND, ROLLED, TARGETED
from searoom.rulesets.star_wars.shooting import armament

_TITLES = {
    "gather": "Roll Attack Dice",
    "modify": "Resolve Attack Effects",
    "defend": "Spend Defense Tokens",
    "resolve": "Resolve Damage",
}


def attack_prompt(table: GameTable, data: OrderData) -> AttackPrompt | None:
    """Give the choices that are open next in an attack, or None if the order is not an attack."""
    order = read_order(data)
    if not isinstance(order, AttackOrder):
        return None
    referee = orders.referee_for(table, order)
    match _rule_until_paused(referee, order):
        case AttackPaused(attack=attack, question=None):
            title = (
                _TITLES[attack.step] if attack.kind == "attack" else f"{attack.kind.title()}: {_TITLES[attack.step]}"
            )
            chooser = attack.defender if attack.step == "defend" else attack.attacker
            choices = (*_step_choices(table, attack, data), *(_choice(attack, data, one) for one in offers(attack)))
            return AttackPrompt(title, chooser.id, _shown(attack), _account(referee), choices)
        case AttackPaused(attack=attack, question=Paused() as question):
            chooser_id = attack.attacker.id if question.key in ("roll", "reply", "add", "remove") else ""
            return AttackPrompt(question.title, chooser_id, _shown(attack), _account(referee), _answers(data, question))
        case Paused() as question:
            return AttackPrompt(question.title, account=_account(referee), choices=_answers(data, question))
    return AttackPrompt("The attack is over", account=_account(referee))


def _rule_until_paused(referee: Referee, order: AttackOrder) -> AttackPaused | Paused | None:
    referee.prompting = True
    try:
        targeting.declare_attack(referee, order)
    except (AttackPaused, Paused) as pause:
        return pause
    except CutShort:
        return None
    referee.check_all_used()
    return None


def _shown(attack: Attack) -> tuple[ShownDie, ...]:
    return tuple(ShownDie(*die) for die in dice_on_table(attack))


def _account(referee: Referee) -> tuple[str, ...]:
    return tuple(line for draft in referee.drafts for line in (draft.event.explanation.text, *draft.effects))


def _listing(data: OrderData, key: str, *entries: str) -> OrderData:
    """Copy an order, with these entries after whatever it lists under a key."""
    return stating(data, [Draw(key, entries)])


def _answers(data: OrderData, question: Paused) -> tuple[AttackChoice, ...]:
    return tuple(AttackChoice(_capitalised(one), _listing(data, question.key, one)) for one in question.options)


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _choice(attack: Attack, data: OrderData, offer: AttackOffer) -> AttackChoice:
    order = _listing(data, attack.key(attack.step), *offer.entries)
    by_hand = offer.source == BY_HAND
    label = re.sub(r"^spend (.+) extra ", r"discard \1 for ", offer.actions[0])
    return AttackChoice(_capitalised(label), order, offer.die, "" if by_hand else offer.source, by_hand)


def _step_choices(table: GameTable, attack: Attack, data: OrderData) -> Iterator[AttackChoice]:
    """List the ways to end this step, and the commands and cards that have a key of their own in the order."""
    if attack.step == "resolve":
        yield from _critical_cards(table, attack, data)
        for offer in critical_offers(attack):
            order = _listing(data, attack.key("resolve"), *offer.entries)
            yield AttackChoice(_critical_label(attack, offer), order, source=offer.source, ends_step=True)
        return
    done = _listing(data, attack.key(NEXT_STEP[attack.step]))
    if attack.step != "gather":
        yield AttackChoice("Done", done, ends_step=True)
        for choice in _commands_and_cards(table, attack, data) if attack.kind == "attack" else ():
            if _is_legal(table, choice.order):
                yield choice
        return
    if not attack.dice_source.real:
        yield AttackChoice("Roll the dice", done, ends_step=True)
    yield AttackChoice("Enter real dice", _listing(done, attack.dice_source.key), ends_step=True)
    yield from _pool_cards(table, attack, data)
    if attack.kind == "counter" and not attack.order.gather:
        yield AttackChoice("Do not counter", _listing(data, "reply"), ends_step=True)


def _pool_cards(table: GameTable, attack: Attack, data: OrderData) -> Iterator[AttackChoice]:
    """List the optional cards that would change the pool before it is rolled."""
    referee = attack.referee
    cards = card_rules.usable(armament.offers(referee.table, attack.attacker, attack.defender, attack.aim))
    held = in_force(referee.table, attack.defender)
    for card in [*cards, *(effect.card for effect in TARGETED.effects if effect.optional and effect.card in held)]:
        if (
            attack.kind == "attack"
            and card not in referee.use
            and _is_legal(table, order := _listing(data, "use", card))
        ):
            yield AttackChoice(f"Use {card}", order, source=card)


def _critical_cards(table: GameTable, attack: Attack, data: OrderData) -> Iterator[AttackChoice]:
    """List the critical effects that Searoom plays itself."""
    held = in_force(attack.referee.table, attack.attacker) if attack.kind == "attack" else []
    for card in (effect.card for effect in CRITICAL.effects if effect.card in held):
        if _is_legal(table, order := _listing(_listing(data, "use", card), "resolve", "critical none")):
            yield AttackChoice(f"Resolve the critical effect of {card}", order, source=card, ends_step=True)


def _critical_label(attack: Attack, offer: AttackOffer) -> str:
    if offer.source:
        return f"Choose the critical effect of {offer.source}"
    if offer.actions == ("critical standard",):
        return "Deal the damage, with the first card faceup"
    return "Deal the damage, with no critical effect" if attack.has_critical else "Deal the damage"


def _commands_and_cards(table: GameTable, attack: Attack, data: OrderData) -> Iterator[AttackChoice]:
    referee, order = attack.referee, attack.order
    ship = referee.now(attack.attacker if attack.step == "modify" else attack.defender)
    if isinstance(ship, Ship) and attack.step == "modify" and not order.concentrate:
        for way in commands.ways(referee.table, ship, "concentrate fire"):
            label = f"Spend the {commands.SPENT[way]}"
            yield AttackChoice(label, stating(data, [Draw("concentrate", way)]), source=CONCENTRATE_FIRE)
    # These cards act at the start of their step, so they cannot come after what has been stated in it.
    optional = [effect.card for effect in (ROLLED if attack.step == "modify" else DEFEND).effects if effect.optional]
    if attack.step == "modify" and order.concentrate:
        optional += [effect.card for effect in COMMAND.effects if effect.optional]
        optional += card_rules.usable(
            card_rules.offered(CountsAs, table, ship, command="concentrate fire", way=order.concentrate)
        )
    held = [*in_force(referee.table, ship), *(card for card in optional if card_rules.bearers(table, card))]
    for card in dict.fromkeys(held) if not attack.stated(attack.step) else ():
        if card in optional and card not in referee.use:
            yield AttackChoice(f"Use {card}", _listing(data, "use", card), source=card)


def _is_legal(table: GameTable, data: OrderData) -> bool:
    """Tell whether an order stands as far as it goes, with every card that it uses having acted."""
    order = read_order(data)
    assert isinstance(order, AttackOrder)
    try:
        _rule_until_paused(referee := orders.referee_for(table, order), order)
    except IllegalOrder:
        return False
    return referee.acted.issuperset(referee.use)
