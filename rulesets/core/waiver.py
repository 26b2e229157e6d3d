"""The players' last word: with `allow = "why"`, an order stands although a rule of play forbids it."""

from copy import replace
from dataclasses import dataclass, field

from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.events import Event


@dataclass
class Waiver:
    """One order's `allow`, and the rules of play that the order has broken so far.

    A rule of play says what a piece may do and when, so a card or a house rule can change it. Each refuses through
    `forbid`. What cannot be carried out at all, such as a shot out of arc, raises IllegalOrder itself.

    >>> waiver = Waiver("house rule")
    >>> waiver.forbid("isd has moved.")
    >>> waiver.sentences()
    ('Allowed by the players: house rule.', 'By the rules, isd has moved.')
    """

    reason: str | None = None
    broken: list[str] = field(default_factory=list)

    def forbid(self, message: str, fix: str = "") -> None:
        """Refuse the order, unless the players allow it. Then this returns, and the caller must carry on."""
        if self.reason is None:
            raise IllegalOrder(message, fix, allowable=True)
        if message not in self.broken:
            self.broken.append(message)

    def sentences(self) -> tuple[str, ...]:
        """Give the players' reason, and then each rule that it set aside."""
        if self.reason is None:
            return ()
        rules = [f"By the rules, {message}" for message in self.broken] or ["No rule forbade it."]
        return f"Allowed by the players: {self.reason.rstrip('.')}.", *rules

    def shown_on(self, event: Event) -> Event:
        """Give the order's main event, with the reason as its first effect."""
        sentences = self.sentences()
        return event.amended(lambda said: replace(said, effects=sentences + said.effects)) if sentences else event
