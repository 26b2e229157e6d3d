"""The working copy of the table on which one order is ruled."""

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Any, TypeVar, cast

from searoom.rulesets.core import names
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.events import Event, untyped_event, untyped_replace
from searoom.rulesets.core.table import Piece
from searoom.rulesets.star_wars.model.pieces import Craft, GameTable, Ship
from searoom.rulesets.star_wars.model.state import altered
from searoom.rulesets.star_wars.play.forms import Order
from searoom.rulesets.star_wars.play.windows import Bearer, Effect, Window

P = TypeVar("P", bound=Piece)
C = TypeVar("C", bound=Craft)
M = TypeVar("M")


class CutShort(Exception):
    """The ship was destroyed before it could carry out the rest of its order."""


class Referee:
    """Rules change `table` through this and tell what happened. It lasts for one order, so `apply` stays pure."""

    def __init__(self, table: GameTable, order: Order, use: Sequence[str] = ()) -> None:
        self.table, self.order = table, order
        self.events: list[Event] = []
        #: The card whose effect is acting.
        self.card = ""
        #: The optional cards that the order names, and those of them that have acted.
        self.use = list(use)
        self.acted: set[str] = set()
        self._subject = 0
        self._written: dict[str, list[Any]] = {}

    def now(self, piece: P) -> P:
        return cast(P, self.table.pieces[piece.id])

    def change(self, piece: P, **fields: Any) -> P:
        piece = altered(self.now(piece), **fields)
        self.table = self.table.with_pieces(piece)
        return piece

    def log(self, craft: C, **fields: Any) -> C:
        """Add to what a ship or squadron has done this round."""
        return self.change(craft, activation=altered(self.now(craft).activation, **fields))

    def set(self, **fields: Any) -> None:
        self.table = altered(self.table, **fields)

    def player(self, side: str, **fields: Any) -> None:
        self.set(players={**self.table.players, side: altered(self.table.players[side], **fields)})

    def spend(self, side: str, entry: str) -> None:
        """Count a use of something that a fleet has only so often."""
        self.player(side, spent=(*self.table.players[side].spent, entry))

    @cached_property
    def chance(self) -> Random:
        self.table, source = self.table.chance()
        return source

    def record(self, event: Event, *asides: Event) -> None:
        """What is said from now on hangs on `event`."""
        self._subject = len(self.events)
        self.events += [event, *asides]

    def announce(self, kind: str, piece: Piece | None, rule: str, text: str, **details: Any) -> None:
        self.record(untyped_event(kind=kind, ship=piece.id if piece else "", rule=rule, text=text, details=details))

    def amend(self, **fields: Any) -> None:
        self.events[self._subject] = untyped_replace(self.events[self._subject], **fields)

    def say(self, effect: str) -> None:
        self.amend(effects=(*self.events[self._subject].effects, f"{self.card}: {effect}" if self.card else effect))

    def note(self, note: str) -> None:
        if note not in (notes := self.events[self._subject].notes):
            self.amend(notes=(*notes, note))

    def detail(self, **details: Any) -> None:
        self.amend(details={**self.events[self._subject].details, **details})

    def open(self, window: Window[M], ship: Craft, moment: M) -> None:
        """Let a ship's cards act."""
        if isinstance(ship := self.now(ship), Ship) and (ship.in_play or not isinstance(moment, Bearer)):
            for effect in window.acting(self.table, ship, self.use):
                if effect.card in ship.faceup or not any(names.matches(n, [effect.card]) for n in self.order.skip):
                    self.act(effect, moment)

    def trigger(self, window: Window[Bearer], ship: Ship) -> Ship:
        self.open(window, ship, Bearer(self, ship.id))
        return self.now(ship)

    def act(self, effect: Effect[M], moment: M) -> None:
        outer, self.card = self.card, effect.card
        self.acted.add(effect.card)
        effect.act(moment)
        self.card = outer

    def written(self, key: str) -> list[Any]:
        """What is left of a list in the order. Take items out as they are used."""
        return self._written.setdefault(key, list(getattr(self.order, key, None) or ()))

    def pick(self, key: str, options: Sequence[str], choice: str) -> str:
        """The option that the order names under `key`, or else the first. `choice` says who picks what."""
        for typed in self.written(key):
            if len(found := names.matches(typed, options)) == 1:
                self.written(key).remove(typed)
                return found[0]
        if len(set(options)) > 1:
            self.note(f"{choice}; {options[0]} is used. Say another with {key}.")
        return options[0]

    def check_all_used(self) -> None:
        """Nothing that a player wrote is silently ignored."""
        for card in self.use:
            if card not in self.acted:
                raise IllegalOrder(f"{card} has nothing to act on in this order.", "Take it out of use.")
        for key in self.order.LISTS:
            if left := self.written(key):
                raise IllegalOrder(
                    f"{key} has {str(left[0])!r}, which is not an option here or is one too many.", "Take it out."
                )
        if left := self.written("cards"):
            self.note(f"{names.listed(left)} is named in cards, but was not dealt.")
