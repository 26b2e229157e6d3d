"""Asking a question, picking from a list, and filling in keys."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from types import UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

import pygame
from pygame import Rect

from searoom.render.scene import theme
from searoom.render.viewer.field import Field
from searoom.render.viewer.shell import Dialog, Shell
from searoom.render.viewer.widgets import PAD, ROW, SMALL, Action, Button, Line, Ui
from searoom.rulesets.core import names
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.schema.spec import Spec
from searoom.scenarios.file.editing import typed, written

#: A longer list is cut short until the search narrows it.
MOST_LISTED = 150


class Question(Dialog):
    """Enter gives the first answer, unless it is `risky`. Escape gives none."""

    width, height = 520, 180

    def __init__(
        self,
        shell: Shell,
        title: str,
        text: str,
        answers: Mapping[str, Action],
        no: str = "Cancel",
        risky: bool = False,
    ) -> None:
        super().__init__(shell, title)
        self.text, self.answers, self.no, self.risky = text, answers, no, risky
        self.height = max(self.height, 120 + self.depth(text))

    def body(self, ui: Ui, rect: Rect) -> None:
        with ui.column(rect, "dialog") as column:
            column.text(self.text)

    def buttons(self) -> Sequence[Button]:
        answers = [
            Button(label, partial(self._answer, label), i == 0 and not self.risky)
            for i, label in enumerate(self.answers)
        ]
        return [Button(self.no, self.close, self.risky), *reversed(answers)]

    def _answer(self, label: str) -> None:
        self.close()
        self.answers[label]()


class Option(NamedTuple):
    label: str
    detail: str
    action: Action


class Picker(Dialog):
    """A list that typing narrows."""

    def __init__(
        self,
        shell: Shell,
        title: str,
        options: Sequence[Option],
        more: Sequence[Button] = (),
        short: Mapping[str, str] | None = None,
    ) -> None:
        """`short` spells out abbreviations."""
        super().__init__(shell, title)
        self.options, self.more, self.short = options, more, short or {}
        self.search = Field(placeholder="Type to search")
        self.narrow()

    def narrow(self) -> None:
        wanted = names.words(self.search.text)

        def holds(text: str) -> bool:
            words = names.words(text)

            def begins(part: str) -> bool:
                return any("".join(words[i:]).startswith(part) for i in range(len(words)))

            return all(begins(part) or all(map(begins, self.short.get(part, part).split())) for part in wanted)

        found = [option for option in self.options if holds(f"{option.label} {option.detail}")]
        phrase = " ".join(wanted)
        self.found = sorted(found, key=lambda o: (not holds(o.label), phrase not in " ".join(names.words(o.label))))
        self.current, self._moved = 0, True

    def pick(self, option: Option) -> None:
        option.action()
        self.close()

    def body(self, ui: Ui, rect: Rect) -> None:
        pad, row = ui.px(PAD), ui.px(ROW + 4)
        self.search.draw(ui, Rect(rect.left + pad, rect.top + pad // 2, rect.width - 2 * pad, row), "search")
        with ui.column(Rect(rect.left, rect.top + row + pad, rect.width, rect.height - row - pad), "dialog") as column:
            for i, option in enumerate(self.found[:MOST_LISTED]):
                lines = [Line(option.label), Line(option.detail, theme.MUTED, SMALL)]
                card = column.card(lines, partial(self.pick, option), i == self.current)
                if i == self.current and self._moved:
                    column.wanted, self._moved = card, False
            if len(self.found) > MOST_LISTED:
                column.text(f"And {len(self.found) - MOST_LISTED} more. Type to narrow the list.", theme.MUTED)
            elif not self.found:
                column.text("Nothing matches." if self.options else "There are none.", theme.MUTED)

    def buttons(self) -> Sequence[Button]:
        choose = partial(self.pick, self.found[self.current]) if self.found else None
        return [*self.more, Button("Cancel", self.close), Button("Choose", choose, chosen=True)]

    def key(self, key: int, mod: int) -> None:
        if key in (pygame.K_UP, pygame.K_DOWN) and self.found:
            step = 1 if key == pygame.K_DOWN else -1
            self.current, self._moved = (self.current + step) % min(len(self.found), MOST_LISTED), True
        before = self.search.text
        self.search.key(key, mod)
        if self.search.text != before:
            self.narrow()
        super().key(key, mod)

    def write(self, text: str) -> None:
        self.search.write(text)
        self.narrow()


class Form(Dialog):
    """A box for each key that is set, then for each that `model` allows. `apply` gets those that were changed."""

    OTHER = "another key"
    #: Keys whose commas part no list, besides those that the model says are text.
    PROSE = ("move", "manual")

    def __init__(
        self,
        shell: Shell,
        title: str,
        values: Mapping[str, Any],
        model: type[Spec] | None,
        apply: Callable[[dict[str, Any]], object],
        verb: str = "Apply",
        without: Sequence[str] = (),
        only: Sequence[str] = (),
        examples: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(shell, title)
        self.values, self.apply, self.verb = values, apply, verb
        known = {field.alias or name: field for name, field in model.model_fields.items()} if model else {}
        hints = {key: _hint(field.annotation, field.default) for key, field in known.items()}
        hints |= {key: f"like {example}" for key, example in (examples or {}).items()}
        self._prose = {*self.PROSE, *(key for key, field in known.items() if _is_text(field.annotation))}
        keys = only or [key for key in {**values, **known} if key not in without]
        self.fields = {key: Field(self._was(key), hints.get(key, "")) for key in keys}
        if not model:
            self.fields[self.OTHER] = Field(placeholder="key = value; key = value")
        self.height = min(640, 120 + 32 * len(self.fields))
        self.focus(next(iter(self.fields)) if model else self.OTHER)

    def focus(self, key: str) -> None:
        self.focused, self._moved = key, True
        self.fields[key].selected = True

    def body(self, ui: Ui, rect: Rect) -> None:
        with ui.column(rect, "dialog") as column:
            indent = min(max(map(ui.width, self.fields)) + ui.px(PAD), column.width // 2)
            for key, field in self.fields.items():
                row = column.take(ui.px(ROW))
                ui.label(Line(key, theme.TEXT if field.text else theme.MUTED), Rect(row.topleft, (indent, row.height)))
                box = Rect(row.left + indent, row.top, row.width - indent, row.height)
                field.draw(ui, box, key, key == self.focused, partial(self.focus, key))
                if key == self.focused and self._moved:
                    column.wanted, self._moved = row, False

    def buttons(self) -> Sequence[Button]:
        return [Button("Cancel", self.close), Button(self.verb, self._submit, chosen=True)]

    def key(self, key: int, mod: int) -> None:
        if key in (pygame.K_TAB, pygame.K_UP, pygame.K_DOWN):
            keys, back = list(self.fields), key == pygame.K_UP or mod & pygame.KMOD_SHIFT
            self.focus(keys[(keys.index(self.focused) + (-1 if back else 1)) % len(keys)])
        self.fields[self.focused].key(key, mod)
        super().key(key, mod)

    def write(self, text: str) -> None:
        self.fields[self.focused].write(text)

    def _was(self, key: str) -> str:
        return written(self.values[key], key in self._prose) if key in self.values else ""

    def _submit(self) -> None:
        self._moved = True  # an error may take room from the boxes, and the one being typed in must stay in view
        texts = {key: field.text for key, field in self.fields.items() if field.text != self._was(key)}
        for line in filter(str.strip, texts.pop(self.OTHER, "").split(";")):
            key, equals, value = line.partition("=")
            if not (equals and key.strip()):
                raise ScenarioError(f"{line.strip()!r} is not a key and a value.", "Write it like: speed = 2")
            texts[key.strip()] = value
        self.apply({key: typed(text, key in self._prose) for key, text in texts.items()})
        self.close()


def _is_text(annotation: Any) -> bool:
    parts = get_args(annotation)[:1] if get_origin(annotation) is Annotated else get_args(annotation)
    if get_origin(annotation) in (Annotated, Union, UnionType):
        return any(map(_is_text, parts))
    return annotation is str


def _hint(annotation: Any, default: object) -> str:
    """The values that a key may have, where they are few, or else a default that is a plain word."""
    if annotation is bool:
        return "true or false"
    if get_origin(annotation) is Literal:
        return names.listed([str(value) for value in get_args(annotation)], "or")
    inner = (_hint(part, None) for part in get_args(annotation))
    return next(filter(None, inner), default if isinstance(default, str) else "")
