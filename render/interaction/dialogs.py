"""The common kinds of dialog: a notice, a question, boxes to fill in, and a list to pick from."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from searoom.render.interaction.inputs import Command
from searoom.render.interaction.overlays import Dialog, Overlays
from searoom.render.interaction.panel import Action, Offer, Panel
from searoom.render.interaction.view import Block, DialogKind, Field, Line, detail
from searoom.render.scene import theme
from searoom.rulesets.core import names

#: A longer list is cut short until the search narrows it.
MOST_LISTED = 150


class Notice(Dialog):
    """Something to read, with one button that closes it."""

    def __init__(
        self, overlays: Overlays, title: str, kind: DialogKind, close_label: str, body: Sequence[Block] = ()
    ) -> None:
        super().__init__(overlays, title)
        self.kind, self._close_label, self._body = kind, close_label, body

    def fill_panel(self, panel: Panel) -> None:
        panel.blocks += self._body

    def buttons(self) -> Sequence[Offer]:
        return [Offer(self._close_label, self.close, chosen=True)]


class Question(Dialog):
    """A question with a button for each answer. Confirming gives the first answer, unless that is `risky`."""

    kind = "question"

    def __init__(
        self,
        overlays: Overlays,
        title: str,
        text: str,
        answers: Mapping[str, Action],
        no: str = "Cancel",
        risky: bool = False,
    ) -> None:
        super().__init__(overlays, title)
        self.text, self.answers, self.no, self.risky = text, answers, no, risky

    def fill_panel(self, panel: Panel) -> None:
        panel.text(self.text)

    def buttons(self) -> Sequence[Offer]:
        answers = [
            Offer(label, partial(self._answer, label), i == 0 and not self.risky)
            for i, label in enumerate(self.answers)
        ]
        return [Offer(self.no, self.close, self.risky), *reversed(answers)]

    def _answer(self, label: str) -> None:
        self.close()
        self.answers[label]()


class TextForm(Dialog):
    """Boxes to fill in. `take` gets their texts by name. If it refuses them, the form stays open."""

    kind = "form"

    def __init__(
        self,
        overlays: Overlays,
        title: str,
        fields: Sequence[Field],
        verb: str,
        take: Callable[[Mapping[str, str]], object],
        advice: Line | None = None,
        more: Sequence[Offer] = (),
    ) -> None:
        super().__init__(overlays, title)
        self.fields = {field.name: field for field in fields}
        self._verb, self._take, self._advice, self._more = verb, take, advice, more

    def fill_panel(self, panel: Panel) -> None:
        if self._advice:
            panel.lines([self._advice])

    def buttons(self) -> Sequence[Offer]:
        return [*self._more, Offer("Cancel", self.close), Offer(self._verb, self._submit, chosen=True)]

    def _submit(self) -> None:
        self._take({name: field.text for name, field in self.fields.items()})
        self.close()


class Option(NamedTuple):
    """One entry of a list to pick from."""

    label: str
    detail: str
    action: Action


class Picker(Dialog):
    """A list that typing narrows."""

    kind = "list"
    prompt = "Type to search"

    def __init__(
        self,
        overlays: Overlays,
        title: str,
        options: Sequence[Option],
        more: Sequence[Offer] = (),
        short: Mapping[str, str] | None = None,
        last: Option | None = None,
    ) -> None:
        """`short` spells out abbreviations. `last` ends the list whatever the search is."""
        super().__init__(overlays, title)
        self.last = last
        self.options, self.more, self.short = options, more, short or {}
        self.fields["search"] = Field("search", placeholder=self.prompt, first=True)
        self.narrow()

    @property
    def search(self) -> str:
        return self.fields["search"].text

    def fill(self, texts: Mapping[str, str]) -> None:
        super().fill(texts)
        self.narrow()

    def narrow(self) -> None:
        wanted = names.words(self.search)

        def holds(text: str) -> bool:
            words = names.words(text)

            def begins(part: str) -> bool:
                return any("".join(words[i:]).startswith(part) for i in range(len(words)))

            return all(begins(part) or all(map(begins, self.short.get(part, part).split())) for part in wanted)

        # Words such as "squadron" mean little in a card's name, so `words` drops them. Here one may be all that counts.
        literal = names.folded(self.search)
        found = [o for o in self.options if holds(f"{o.label} {o.detail}") or literal in names.folded(o.label)]
        phrase = " ".join(wanted)

        def rank(option: Option) -> tuple[bool, ...]:
            label = " ".join(names.words(option.label))
            return literal != names.folded(option.label), not holds(option.label), phrase not in label, phrase != label

        self.found = sorted(found, key=rank)
        self.found += [self.last] if self.last else []
        self.current = 0

    def pick(self, option: Option) -> None:
        option.action()
        self.close()

    def fill_panel(self, panel: Panel) -> None:
        for i, option in enumerate(self.found[:MOST_LISTED]):
            lines, current = [Line(option.label), detail(option.detail)], i == self.current
            follow = f"{self.title} {self.search} {i}" if current else ""
            panel.card(lines, partial(self.pick, option), current, follow=follow)
        if len(self.found) > MOST_LISTED:
            panel.text(f"And {len(self.found) - MOST_LISTED} more. Type to narrow the list.", theme.MUTED)
        elif not self.found:
            panel.text("Nothing matches." if self.options else "There are none.", theme.MUTED)

    def buttons(self) -> Sequence[Offer]:
        choose = partial(self.pick, self.found[self.current]) if self.found else None
        return [*self.more, Offer("Cancel", self.close), Offer("Choose", choose, chosen=True)]

    def commands(self) -> Mapping[Command, Action | None]:
        return {**super().commands(), Command.UP: partial(self._step, -1), Command.DOWN: partial(self._step, 1)}

    def _step(self, by: int) -> None:
        if self.found:
            self.current = (self.current + by) % min(len(self.found), MOST_LISTED)
