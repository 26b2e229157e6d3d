"""Damage, shields and the damage deck.

Damage that shields do not stop is dealt as cards, and a ship is destroyed when it has as many as its hull value.
A facedown card only counts. A faceup one also has the effect that is printed on it.
"""

from collections import Counter

from searoom.rulesets.core import names
from searoom.rulesets.core.draws import Draw
from searoom.rulesets.core.events import DefaultChoice
from searoom.rulesets.star_wars.model.pieces import Ship, Squadron
from searoom.rulesets.star_wars.model.state import without
from searoom.rulesets.star_wars.play.referee import Bearer, Referee
from searoom.rulesets.star_wars.play.windows import DEALT

#: Each card's copies and effect. One that starts with "now" is resolved once and turned facedown.
CARDS = {
    "Blinded Gunners": (2, "it cannot spend accuracies"),
    "Comm Noise": (2, "now the opponent slows it by 1 or resets its top dial"),
    "Compartment Fire": (2, "its defense tokens do not ready"),
    "Crew Panic": (2, "before each reveal it suffers 1 damage or loses the dial"),
    "Damaged Controls": (2, "overlapping a ship or an obstacle deals it one more card"),
    "Injured Crew": (4, "now it discards a defense token"),
    "Life Support Failure": (2, "it cannot have command tokens"),
    "Capacitor Failure": (2, "a zone with no shields cannot gain any, or redirect"),
    "Coolant Discharge": (2, "only one of its attacks a round can be on a ship"),
    "Damaged Munitions": (2, "it rolls one die fewer against ships"),
    "Depowered Armament": (2, "it cannot attack at long range"),
    "Disengaged Fire Control": (2, "it cannot make obstructed attacks"),
    "Faulty Countermeasures": (2, "it cannot spend exhausted defense tokens"),
    "Point-Defense Failure": (2, "it rolls one die fewer against squadrons"),
    "Power Failure": (2, "its engineering value is halved, rounding down"),
    "Projector Misaligned": (2, "now its best shielded zone loses all its shields"),
    "Ruptured Engine": (2, "each maneuver with its dial at 2 or more does it 1 damage"),
    "Shield Failure": (2, "now up to two zones lose a shield each"),
    "Structural Damage": (8, "now it takes one more card"),
    "Targeter Disruption": (2, "it cannot resolve critical effects"),
    "Thrust-Control Malfunction": (2, "its last adjustable joint loses a click"),
    "Thruster Fissure": (2, "changing speed does it 1 damage"),
}
DECK = Counter({name: copies for name, (copies, _) in CARDS.items()})
#: A faceup card that the players drew and did not name. It has no effect.
UNNAMED = "unnamed card"
FACEDOWN = "facedown"


def stays_faceup(card: str) -> bool:
    return card == UNNAMED or not CARDS[card][1].startswith("now")


def deal(referee: Referee, ship: Ship, cards: int = 1, faceup: int = 0, told: bool = False) -> None:
    """Deal damage cards, which shields do not stop, the first `faceup` of them faceup.

    `told` means that the event's own sentence already gives the facedown ones.
    """
    for _ in range(min(faceup, cards)):
        if not referee.now(ship).destroyed:
            _deal_faceup(referee, ship)
        cards -= 1
    ship = referee.now(ship)
    if cards and not ship.destroyed:
        cards = min(cards, ship.card.hull - ship.damage)
        if not told:
            referee.say(f"{ship.id} takes {names.counted(cards, 'facedown card')}.")
        _add_cards(referee, ship, cards)


def _add_cards(referee: Referee, ship: Ship, cards: int) -> None:
    ship = referee.now(ship)
    referee.change(ship, damage=ship.damage + cards, destroyed=ship.damage + cards >= ship.card.hull)
    if referee.now(ship).destroyed:
        referee.say(f"{ship.id} is destroyed.")
    referee.change_table(dealt=referee.table.dealt + cards)
    if referee.table.dealt >= DECK.total():
        shuffle(referee)


def shuffle(referee: Referee) -> None:
    """Remake the deck from all the cards that are not on ships."""
    ships = referee.table.all(Ship)
    referee.change_table(
        dealt=sum(ship.damage for ship in ships), seen=tuple(card for ship in ships for card in ship.faceup)
    )


def _deal_faceup(referee: Referee, ship: Ship) -> None:
    card = _draw(referee)
    referee.say(f"{ship.id} takes 1 faceup card" + ("." if card == UNNAMED else f", {card}: {CARDS[card][1]}."))
    if stays_faceup(card):
        referee.change(ship, faceup=(*referee.now(ship).faceup, card))
    referee.change_table(seen=(*referee.table.seen, card))
    _add_cards(referee, ship, 1)
    for effect in DEALT.effects:
        if effect.card == card and not referee.now(ship).destroyed:
            referee.act(effect, Bearer(referee, ship.id))


def _draw(referee: Referee) -> str:
    table = referee.table
    if written := referee.written("cards"):
        card = names.choose(written.pop(0), CARDS, "damage card")
        if sum(ship.faceup.count(card) for ship in table.all(Ship)) >= DECK[card]:
            referee.forbid(f"the deck has only {DECK[card]} of {card}, and they are faceup on ships.")
        return card
    # Nobody may look at a facedown card, so any card not yet seen is as likely as any other to be on top.
    unseen = list((DECK - Counter(table.seen)).elements())
    if getattr(referee.order, "roll", None) is not None or not table.draws_cards:
        referee.prompt("cards", list(CARDS), "Draw a faceup damage card")
    if table.draws_cards and unseen:
        card = referee.chance.choice(unseen)
        referee.drew(Draw("cards", (card,), "the damage card", "drew"))
        return card
    referee.note('The faceup card has no effect here until it is named: add cards = ["its name"].')
    return UNNAMED


def suffer(referee: Referee, ship: Ship, points: int, zone: str | None = None, faceup: int = 0) -> None:
    """Each point of damage takes a shield from the zone, or else deals a card."""
    ship = referee.now(ship)
    if not points or ship.destroyed:
        return
    if not (zone := zone or referee.order.zone):
        referee.note(DefaultChoice.of("The owner picks the hull zone; the best shielded is used.", "zone"))
    zone = names.exactly(zone, ship.shields, "hull zone") if zone else best_shielded(ship)[0]
    if stopped := min(points, ship.shields[zone]):
        add_shields(referee, ship, zone, -stopped)
        referee.say(f"{ship.id} loses {names.counted(stopped, f'{zone} shield')}.")
    deal(referee, ship, points - stopped, faceup)


def best_shielded(ship: Ship) -> list[str]:
    """List the hull zones, from the most shields to the fewest."""
    return sorted(ship.shields, key=lambda zone: -ship.shields[zone])


def add_shields(referee: Referee, ship: Ship, zone: str, count: int) -> None:
    shields = referee.now(ship).shields
    referee.change(ship, shields=frozendict(shields) | {zone: shields[zone] + count})


def capacitor_failed(ship: Ship, zone: str) -> bool:
    return "Capacitor Failure" in ship.faceup and not ship.shields[zone]


def rechargeable(ship: Ship) -> list[str]:
    """List the zones that can gain a shield, the weakest first."""
    zones = [
        zone
        for zone, most in ship.most_shields.items()
        if ship.shields[zone] < most and not capacitor_failed(ship, zone)
    ]
    return sorted(zones, key=ship.shields.__getitem__)


def cards_on(ship: Ship) -> list[str]:
    """List the damage cards that a ship could discard, faceup ones first."""
    return [*ship.faceup, FACEDOWN] if ship.damage > len(ship.faceup) else [*ship.faceup]


def discard(referee: Referee, ship: Ship, card: str) -> None:
    ship = referee.now(ship)
    referee.change(ship, damage=ship.damage - 1, faceup=without(ship.faceup, card))
    referee.say(f"{ship.id} discards {'a damage card' if card in (FACEDOWN, UNNAMED) else card}.")


def damage_squadron(referee: Referee, squadron: Squadron, points: int) -> None:
    """A squadron loses hull points, or with a negative number regains them."""
    squadron = referee.now(squadron)
    points = max(min(points, squadron.card.hull - squadron.damage), -squadron.damage)
    if points:
        left = squadron.card.hull - squadron.damage - points
        referee.change(squadron, damage=squadron.damage + points, destroyed=not left)
        verb = "loses" if points > 0 else "regains"
        referee.say(f"{squadron.id} {verb} {abs(points)} hull, and {f'has {left}' if left else 'is destroyed'}.")
