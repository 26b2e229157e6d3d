"""Building a part of the view, and giving each of its actions a name that a front end can send back."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from searoom.render.interaction.view import (
    BODY,
    LARGE,
    Block,
    Button,
    Card,
    Gap,
    Heading,
    Line,
    Pairs,
    Row,
    Text,
    detail,
)
from searoom.render.scene import theme
from searoom.render.scene.theme import Colour

type Action = Callable[[], object]


class Offer(NamedTuple):
    """Something that the user can do, which is shown as a button. With no action it is greyed out."""

    label: str
    action: Action | None
    chosen: bool = False
    hint: str = ""
    asks_for_photo: bool = False


def default_action(offers: Iterable[Offer]) -> Action | None:
    """Find the action that confirming runs."""
    return next((offer.action for offer in offers if offer.chosen), None)


class Panel:
    """Collects blocks from the top down, and records their actions by name in `actions`.

    A name is made of the `area` and the control's label, so one from an outdated view never runs another's action.
    """

    def __init__(self, actions: dict[str, Action], area: str) -> None:
        self.blocks: list[Block] = []
        self._actions, self._area = actions, area
        self._uses = Counter[str]()

    def name(self, label: str, action: Action | None) -> str | None:
        """Record an action, and return its name."""
        self._uses[label] += 1
        if action is None:
            return None
        name = f"{self._area}/{label}/{self._uses[label]}"
        self._actions[name] = action
        return name

    def button(self, offer: Offer) -> Button:
        """Make a button without adding it to the blocks."""
        action = self.name(offer.label, offer.action)
        return Button(offer.label, action, offer.chosen, offer.hint, asks_for_photo=offer.asks_for_photo)

    def group(self, offers: Iterable[Offer]) -> tuple[Button, ...]:
        """Make several buttons without adding them to the blocks."""
        return tuple(map(self.button, offers))

    def buttons(self, offers: Iterable[Offer], label: str = "") -> None:
        self.blocks.append(Row(self.group(offers), label))

    def gap(self) -> None:
        self.blocks.append(Gap())

    def title(self, text: str, *details: str) -> None:
        self.lines([Line(text, size=LARGE, bold=True), *map(detail, details)])

    def heading(self, text: str) -> None:
        self.blocks.append(Heading(text))

    def text(self, text: str, colour: Colour = theme.TEXT, size: int = BODY, bold: bool = False) -> None:
        self.lines([Line(text, colour, size, bold)])

    def detail(self, text: str, colour: Colour = theme.MUTED) -> None:
        self.lines([detail(text, colour)])

    def lines(self, lines: Iterable[Line]) -> None:
        self.blocks.append(Text(tuple(lines)))

    def pairs(self, values: Mapping[str, str]) -> None:
        self.blocks.append(Pairs(tuple(values.items())))

    def card(
        self,
        lines: Iterable[Line],
        action: Action | None = None,
        chosen: bool = False,
        stripe: Colour | None = None,
        *,
        close: Offer | None = None,
        on_hover: Action | None = None,
        follow: str = "",
    ) -> None:
        shown = tuple(lines)
        name, hover = self.name(shown[0].text, action), self.name(f"preview {shown[0].text}", on_hover)
        self.blocks.append(Card(shown, name, chosen, stripe, self.button(close) if close else None, hover, follow))
