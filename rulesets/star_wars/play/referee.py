"""The working copy of the table on which one order is ruled, and the account of what happens."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import Any, Concatenate, NamedTuple, Protocol, cast

from searoom.rulesets.core import names
from searoom.rulesets.core.copying import with_fields
from searoom.rulesets.core.draws import Draw
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.events import DefaultChoice, Event, Explanation
from searoom.rulesets.core.facts import Fact
from searoom.rulesets.core.table import Piece
from searoom.rulesets.core.waiver import Waiver
from searoom.rulesets.star_wars.model.pieces import Craft, GameTable, Ship
from searoom.rulesets.star_wars.model.state import Activation, CardReaction, Player
from searoom.rulesets.star_wars.play.card_effects import Effect, Window
from searoom.rulesets.star_wars.play.forms import AttackOrder, Order

_NO_EVENT = Event(Fact(""), "")


class CutShort(Exception):
    """The ship was destroyed before it could carry out the rest of its order."""


class Paused(Exception):
    """An order that is being played by prompts needs one of `options`, to go after what it lists under `key`."""

    def __init__(self, key: str, options: Sequence[str], title: str) -> None:
        self.key, self.options, self.title = key, tuple(dict.fromkeys(options)), title


class Bearer(NamedTuple):
    """The ship that a card is acting on."""

    referee: Referee
    id: str

    @property
    def ship(self) -> Ship:
        return self.referee.table.get(self.id, Ship)


@dataclass
class Draft:
    """An event, and the sentences that the rules have added to it so far."""

    event: Event
    effects: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    drawn: list[Draw] = field(default_factory=list)

    def finish(self) -> Event:
        effects, notes, drawn = tuple(self.effects), tuple(self.notes), tuple(self.drawn)
        if not (effects or notes or drawn):
            return self.event
        return self.event.amended(
            lambda said: replace(
                said, effects=said.effects + effects, notes=said.notes + notes, drawn=said.drawn + drawn
            )
        )


class _Changeable[**Fields, P](Protocol):
    """A piece, seen so that mypy checks keyword arguments against its fields."""

    def __replace__(self, *args: Fields.args, **fields: Fields.kwargs) -> P: ...


def _keywords_of[V, **Fields](
    _: Callable[Concatenate[V, Fields], V],
) -> Callable[[Callable[..., None]], Callable[Concatenate[Referee, Fields], None]]:
    """Have mypy check a method's keyword arguments against a dataclass's fields."""
    return lambda method: method


def _keywords_after_owner[V, Owner, **Fields](
    _: Callable[Concatenate[V, Fields], V], __: type[Owner]
) -> Callable[[Callable[..., None]], Callable[Concatenate[Referee, Owner, Fields], None]]:
    """Do the same for a method whose first argument says whose value is changed."""
    return lambda method: method


class Referee:
    """Rules change `table` through this and tell what happened. It lasts for one order, so `apply` stays pure."""

    def __init__(self, table: GameTable, order: Order, use: Sequence[str] = (), skip: Sequence[str] = ()) -> None:
        self.table, self.order = table, order
        #: Whether to stop at each choice that the order leaves open, and not take its default.
        self.prompting = False
        self.waiver = Waiver(order.allow)
        self.drafts: list[Draft] = []
        #: The event that `say` and `note` add to. What is said before the first event is dropped.
        self.current = Draft(_NO_EVENT)
        #: The card whose effect is acting.
        self.card = ""
        #: The optional cards that the order names, and those of them that have acted.
        self.use = list(use)
        self.acted: set[str] = set()
        #: The cards that the order leaves out.
        self.skip = list(skip)
        #: For a card that could not act, the condition that failed.
        self.unmet: dict[str, str] = {}
        #: The reactions that stay open after this order, because it is itself one.
        self.open_reactions: tuple[CardReaction, ...] = ()
        self._held_back: Draft | None = None
        self._written: dict[str, list[Any]] = {}

    def forbid(self, message: str, fix: str = "") -> None:
        """Refuse the order by a rule of play. If the players allow it, this returns and the order goes on."""
        self.waiver.forbid(message, fix)

    def now[P: Piece](self, piece: P) -> P:
        """Give a piece as it stands after the changes so far."""
        return cast(P, self.table.pieces[piece.id])

    def change[**Fields, P: Piece](self, piece: _Changeable[Fields, P], *_: Fields.args, **fields: Fields.kwargs) -> P:
        """Change some fields of a piece as it now stands, and return it."""
        changed = with_fields(self.now(cast(P, piece)), **fields)
        self._put(changed)
        return changed

    @_keywords_after_owner(Activation.__replace__, Craft)
    def log(self, craft: Craft, **fields: Any) -> None:
        """Add to what a ship or squadron has done this round."""
        now = self.now(craft)
        self._put(with_fields(now, activation=with_fields(now.activation, **fields)))

    def _put(self, piece: Piece) -> None:
        self.table = with_fields(self.table, pieces=self.table.pieces.with_entry(piece.id, piece))

    @_keywords_of(GameTable.__replace__)
    def change_table(self, **fields: Any) -> None:
        # Most orders clear what is already clear.
        for name, value in fields.items():
            if getattr(self.table, name) != value:
                self.table = with_fields(self.table, **fields)
                break

    @_keywords_after_owner(Player.__replace__, str)
    def change_player(self, side: str, **fields: Any) -> None:
        self.change_table(
            players=frozendict(self.table.players) | {side: with_fields(self.table.players[side], **fields)}
        )

    def count_use(self, side: str, entry: str) -> None:
        """Count a use of something that a fleet has only so often."""
        self.change_player(side, spent=(*self.table.players[side].spent, entry))

    @cached_property
    def chance(self) -> Random:
        self.table, source = self.table.chance()
        return source

    def record(self, event: Event, *asides: Event) -> None:
        """Add events to the account. What is said from now on is added to the first."""
        said, self._held_back = self._held_back or Draft(event), None
        self.current = Draft(event, said.effects, said.notes)
        self.drafts += [self.current, *map(Draft, asides)]

    def hold_back(self) -> None:
        """Keep what is said from now on for the next event, which has yet to be recorded."""
        self.current = self._held_back = Draft(self.current.event)

    def announce(self, fact: Fact, rule: str, text: str = "") -> None:
        """Record a fact that has no geometry. Without `text`, it is told in its own sentence."""
        self.record(Event(fact, rule, (lambda: Explanation(text)) if text else None))

    def restate(self, event: Event) -> None:
        """Replace the current event, now that more is known, and keep what has been said about it."""
        self.current.event = event

    def amend(self, change: Callable[[Explanation], Explanation]) -> None:
        """Change the current event's explanation, if that is ever asked for."""
        self.restate(self.current.event.amended(change))

    def say(self, effect: str) -> None:
        self.current.effects.append(f"{self.card}: {effect}" if self.card else effect)

    def note(self, note: str) -> None:
        if note not in self.current.notes:
            self.current.notes.append(note)

    def drew(self, draw: Draw) -> None:
        """Say that something came from the seed."""
        self.current.drawn.append(draw)

    def prompt(self, key: str, options: Sequence[str], title: str) -> None:
        """Stop for a player's answer, if the order is being played by prompts."""
        if self.prompting:
            raise Paused(key, options, title)

    def open[M](self, window: Window[M], craft: Craft, moment: M) -> None:
        """Let a piece's cards act in a window, but for those that the order skips. Damage cards cannot be skipped."""
        if (craft := self.now(craft)).in_play or not isinstance(moment, Bearer):
            for effect in window.acting(self.table, craft, self.use):
                if effect.card not in self.skip or (isinstance(craft, Ship) and effect.card in craft.faceup):
                    self.act(effect, moment)

    def trigger(self, window: Window[Bearer], ship: Ship) -> Ship:
        """Open a window that needs only the ship, and return the ship as its cards leave it."""
        self.open(window, ship, Bearer(self, ship.id))
        return self.now(ship)

    def act[M](self, effect: Effect[M], moment: M) -> None:
        outer, self.card = self.card, effect.card
        self.acted.add(effect.card)
        effect.act(moment)
        self.card = outer

    def written(self, key: str) -> list[Any]:
        """Give what is left of a list in the order. Callers take items out as they use them."""
        return self._written.setdefault(key, list(getattr(self.order, key, None) or ()))

    def pick(self, key: str, options: Sequence[str], choice: str) -> str:
        """Take the option that the order names under `key`, or else the first. `choice` says who picks what."""
        for typed in self.written(key):
            if len(found := names.matches(typed, options)) == 1:
                self.written(key).remove(typed)
                return found[0]
        if len(set(options)) > 1:
            self.prompt(key, options, choice)
            self.note(DefaultChoice.of(f"{choice}; {options[0]} is used.", key))
        return options[0]

    def check_all_used(self) -> None:
        """Refuse an order if something that the player wrote had no effect."""
        for card in self.use:
            if card not in self.acted:
                why = f"acts only {self.unmet[card]}" if card in self.unmet else "has nothing to act on in this order"
                self.forbid(f"{card} {why}.", "Take it out of use.")
        for key in self.order.LISTS:
            if left := self._written.get(key, getattr(self.order, key, None)):
                rolled = key == "roll" and isinstance(self.order, AttackOrder)
                fix = 'Take it out, or say what it is for, like modify = ["add red"].' if rolled else "Take it out."
                raise IllegalOrder(f"{key} has {str(left[0])!r}, which is not an option here or is one too many.", fix)
        if left := self.written("cards"):
            self.note(f"{names.listed(left)} is named in cards, but was not dealt.")
