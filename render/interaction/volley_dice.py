"""Asking what the players rolled for one volley."""

import re
from collections.abc import Callable, Mapping, Sequence

from searoom.render.interaction.overlays import Dialog, Overlays
from searoom.render.interaction.panel import Offer, Panel
from searoom.render.interaction.view import SMALL, Field
from searoom.render.scene import theme
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.volleys import Rolled


class VolleyDice(Dialog):
    """A box for each kind of die. `enter` may refuse what was typed, and the dialog then stays open."""

    kind = "form"

    def __init__(
        self, overlays: Overlays, title: str, asked: Mapping[str, str], rolled: Rolled, enter: Callable[[Rolled], None]
    ) -> None:
        super().__init__(overlays, title)
        self._asked, self._enter = asked, enter
        for key, label in asked.items():
            self.fields[label] = Field(label, " ".join(map(str, rolled.get(key, ()))), first=not self.fields)

    def fill_panel(self, panel: Panel) -> None:
        panel.text("Type each face, with spaces between. Leave all empty, and Searoom rolls.", theme.MUTED, SMALL)

    def buttons(self) -> Sequence[Offer]:
        return [Offer("Cancel", self.close), Offer("Use these dice", self._submit, chosen=True)]

    def _submit(self) -> None:
        self._enter({key: faces for key, label in self._asked.items() if (faces := self._faces(label))})
        self.close()

    def _faces(self, label: str) -> list[int]:
        words = re.findall(r"[^\s,;]+", self.fields[label].text)
        if wrong := [word for word in words if not (word.isdecimal() and len(word) < 4)]:
            raise ScenarioError(f"{label}: {wrong[0]!r} is not a face of a die.", "Type numbers, like 6 10 3.")
        return [int(word) for word in words]
