"""The conditions that cards' rules are written in. Each reads a `Situation`."""

from collections.abc import Callable, Sequence
from typing import Any

from searoom.geometry.collision.clearance import Layout, clearances
from searoom.geometry.plane import TOUCH, Flags
from searoom.geometry.pose import Poses
from searoom.rulesets.core.names import listed
from searoom.rulesets.core.table import Piece, enemies
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.card_rules import Condition, Situation
from searoom.rulesets.star_wars.model.cards import SIZES
from searoom.rulesets.star_wars.model.pieces import GameTable, Obstacle, Ship, Squadron
from searoom.rulesets.star_wars.model.state import Command, Way
from searoom.rulesets.star_wars.play.commands import SPENT

# Whom a rule reaches

SHIP = Condition("on a ship", lambda now: isinstance(now.piece, Ship))
SQUADRON = Condition("on a squadron", lambda now: isinstance(now.piece, Squadron))
FRIENDLY = Condition("on a friend", lambda now: not enemies(now.piece, now.bearer))
ENEMY = Condition("on an enemy", lambda now: enemies(now.piece, now.bearer))
ANOTHER = Condition("on another piece", lambda now: now.piece.id != now.bearer.id)
FRIENDLY_SHIPS, ENEMY_SHIPS = (SHIP, FRIENDLY), (SHIP, ENEMY)
FRIENDLY_SQUADRONS, ENEMY_SQUADRONS = (SQUADRON, FRIENDLY), (SQUADRON, ENEMY)
NOT_UNIQUE = Condition("on a squadron that is not unique", lambda now: not now.piece.card.unique)
NO_LARGER = Condition(
    "on a ship that is no larger than its own",
    lambda now: SIZES.index(now.piece.card.size) <= SIZES.index(now.bearer.card.size),
)


def at(band: str) -> Condition:
    """The piece is at this distance or range of the card's bearer."""

    def miss(now: Situation) -> str:
        over = ruler.distance(now.bearer, now.piece) - ruler.reach(now.table, band)[1]
        return f"is {now.table.unit.text(over)} beyond that"

    return Condition(
        f"at {ruler.band_text(band)}", lambda now: ruler.at(now.table, now.bearer, now.piece, band), miss=miss
    )


def sized(*sizes: str) -> Condition:
    return Condition(f"on a {listed(sizes, 'or')} ship", lambda now: now.piece.card.size in sizes)


def has(keyword: str) -> Condition:
    return Condition(f"on a squadron with {keyword.title()}", lambda now: now.piece.has(keyword))


def lacks(keyword: str) -> Condition:
    return Condition(f"on a squadron without {keyword.title()}", lambda now: not now.piece.has(keyword))


# Where a piece stands

type Neighbours = Callable[[GameTable, Any], Sequence[Piece]]


def near(band: str, what: str, neighbours: Neighbours, of_other: bool = False) -> Condition:
    """The piece, or else the other party to its attack, is at this distance of one of some `neighbours`."""

    def measure(table: GameTable, piece: Piece, poses: Poses) -> Flags:
        others = [other for other in table.pieces.values() if other.in_play and other.id != piece.id]
        reach = ruler.reach(table, band)[1] + TOUCH
        layout = Layout([ruler.measured(other) for other in others], Poses.of([other.pose for other in others]))
        return clearances(ruler.measured(piece), poses, layout, reach) <= reach

    def holds(now: Situation) -> bool:
        subject = now.other if of_other else now.piece
        return subject is not None and any(
            ruler.at(now.table, subject, n, band) for n in neighbours(now.table, now.piece)
        )

    whose = "with the other party " if of_other else ""
    return Condition(f"{whose}at {ruler.band_text(band)} of {what}", holds, measure)


def near_an_obstacle(band: str) -> Condition:
    return near(band, "an obstacle", lambda table, piece: table.all(Obstacle))


def friendly_squadrons(table: GameTable, piece: Piece) -> list[Squadron]:
    return [squadron for squadron in table.all(Squadron) if not enemies(piece, squadron)]


# Rounds and activations


def edition(number: str) -> Condition:
    return Condition(f"in edition {number}", lambda now: now.table.edition == number)


def used(card: str) -> Condition:
    return Condition(f"once {card} is used", lambda now: card in now.piece.activation.used)


def used_fewer_than(times: int, card: str) -> Condition:
    text = "once an activation" if times == 1 else f"{times} times an activation"
    return Condition(text, lambda now: now.piece.activation.used.count(card) < times)


AFTER_FIRST_ROUND = Condition("after the first round", lambda now: now.table.round > 1)
START_OF_FIRST_ROUND = Condition(
    "at the start of the first round",
    lambda now: now.table.round == 1 and not (now.table.begun or now.piece.activated),
)

# Commands


def spends(*ways: Way) -> Condition:
    text = f"on a command by {listed((SPENT[way] for way in ways), 'or')}"
    return Condition(f"{text} alone" if len(ways) == 1 else text, lambda now: now.way in ways)


def commands(*kinds: Command) -> Condition:
    return Condition(f"on a {listed(kinds, 'or')} command", lambda now: now.command in kinds)


def command_chosen_for(card: str) -> Condition:
    return Condition("on the command on its dial", lambda now: now.command == now.piece.choices.get(card))


FIRST_COMMAND = Condition(
    "on a ship that has resolved no other command this round",
    lambda now: not (now.piece.activation.resolved and now.table.whole_game),
)

# Maneuvers

NAVIGATES = Condition("with a navigate command", lambda now: now.way)
HAS_NAVIGATED = Condition("with a navigate command", lambda now: now.way or "navigate" in now.piece.activation.resolved)
DOES_NOT_NAVIGATE = Condition("without a navigate command", lambda now: not HAS_NAVIGATED.holds(now))
FIRST_MANEUVER = Condition("in the first maneuver of an activation", lambda now: not now.extra)
NOT_SLOWED = Condition("on a ship that is not slowed", lambda now: not now.slowed)
ON_DIAL_COLUMN = Condition("at the speed on the dial", lambda now: not now.extra or now.piece.speed == 1)
AT_DIAL_SPEED = (NOT_SLOWED, ON_DIAL_COLUMN)
NO_SHIP_OVERLAPPED = Condition("if no ship was overlapped", lambda now: not now.piece.activation.overlapped)


def _after_navigating(now: Situation) -> bool:
    """Outside a whole game, the maneuver before need not be in the file."""
    done = now.piece.activation
    if now.table.whole_game:
        return now.table.active == now.piece.id and "navigate" in done.resolved
    return "navigate" in done.resolved or not done.maneuvers


AFTER_NAVIGATING = Condition("after a maneuver with a navigate command", _after_navigating)


def speed_at_least(speed: int) -> Condition:
    return Condition(f"at speed {speed} or more", lambda now: now.piece.speed >= speed)


# Attacks. `piece` is the attacker for a change to the dice, and the defender for a change to obstruction.

#: A threat map asks about a ship that is not there.
AGAINST_A_SHIP = Condition("against a ship", lambda now: not isinstance(now.other, Squadron))
AGAINST_A_SQUADRON = Condition("against a squadron", lambda now: isinstance(now.other, Squadron))
SALVO = Condition("on a salvo", lambda now: now.aim.kind == "salvo")
NOT_SALVO = Condition("on an attack that is not a salvo", lambda now: now.aim.kind != "salvo")
DECLARED = Condition("on an attack that is not a reply", lambda now: now.aim.kind == "attack")
CROSSES = Condition("if a ship or an obstacle obstructs the attack", lambda now: now.aim.crosses)
NOT_IGNITION = Condition("on a hull zone's battery", lambda now: "special" not in now.aim.source)


def from_zone(*zones: str) -> Condition:
    return Condition(f"from the {listed(zones, 'or')} hull zone", lambda now: now.aim.source in zones)


def on_zone(zone: str) -> Condition:
    return Condition(f"against a {zone} hull zone", lambda now: now.aim.target == zone)


def at_range(*bands: str) -> Condition:
    return Condition(f"at {listed(bands, 'or')} range", lambda now: now.aim.range in bands)
