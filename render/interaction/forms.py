"""A form for the keys of a piece, an order or a table, in a player's words."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from searoom.render.interaction.overlays import Dialog, Overlays
from searoom.render.interaction.panel import Offer, Panel
from searoom.render.interaction.view import Field
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.game import GameInfo
from searoom.rulesets.schema.spec import Spec
from searoom.scenarios.file.editing import typed, written

#: The keys of every game that players often set. A game adds its own in `GameInfo.key_labels`.
LABELS = frozendict(
    id="Name",
    type="Type",
    side="Side",
    at="Position",
    heading="Heading",
    title="Title",
    table="Table size",
    ship="Ship",
    move="Move",
)
#: Keys whose commas part no list, besides those that the model says are text.
PROSE = ("move", "manual")


class Form(Dialog):
    """Shows the keys that are set or often wanted, and folds the rest away. `apply` gets those that were changed."""

    kind = "form"
    OTHER = "another key"

    def __init__(
        self,
        overlays: Overlays,
        title: str,
        values: Mapping[str, Any],
        model: type[Spec] | None,
        apply: Callable[[dict[str, Any]], object],
        verb: str = "Apply",
        *,
        info: GameInfo | None = None,
        without: Sequence[str] = (),
        first: Sequence[str] = (),
        also: Sequence[str] = (),
        present: Mapping[str, Any] = frozendict(),
        choices: Mapping[str, Sequence[object]] = frozendict(),
    ) -> None:
        """`first` are the only keys not to fold, and `also` are shown besides the usual ones.

        `present` has values that hold although `values` leaves them out.
        """
        super().__init__(overlays, title)
        known = {field.alias or name: field for name, field in model.model_fields.items()} if model else {}
        self.apply, self.verb = apply, verb
        self._labels = {**LABELS, **(info.key_labels if info else {})}
        self._examples = info.dice_keys if info else {}
        defaults = {key: field.default for key, field in known.items() if isinstance(field.default, str | int | float)}
        self._before = {**defaults, **present, **values}
        self._prose = {*PROSE, *(key for key, field in known.items() if str in _alternatives(field.annotation))}
        self._choices = {key: found for key, field in known.items() if (found := _choices(field.annotation))}
        self._choices |= {key: tuple(found) for key, found in choices.items() if key in known}
        #: The keys that are set in parts, such as the shields of each zone.
        self._parted = [key for key, value in present.items() if isinstance(value, Mapping) and key not in values]
        self._chosen: dict[str, object] = {}
        self._texts_before: dict[str, str] = {}
        self._shown: list[str] = []
        self._starts_typing = model is not None
        self._keys = [key for key in dict.fromkeys([*first, *values, *known]) if key not in without]
        self._show(first or [key for key in self._keys if key in values or key in self._labels or key in also])
        if not model:
            self.fields[self.OTHER] = Field(self.OTHER, placeholder="key = value; key = value", first=True)

    def fill_panel(self, panel: Panel) -> None:
        for key in (key for key in self._shown if key in self._choices):
            now = self._chosen.get(key, self._before.get(key))
            offers = (
                Offer(_choice_label(key, value), partial(self._choose, key, value), str(value) == str(now))
                for value in self._choices[key]
            )
            panel.buttons(offers, self._label(key))

    def buttons(self) -> Sequence[Offer]:
        folded = [key for key in self._keys if key not in self._shown]
        more = [Offer("More", partial(self._show, folded), hint="The settings that are seldom wanted")]
        return [*(more if folded else []), Offer("Cancel", self.close), Offer(self.verb, self._submit, chosen=True)]

    def _label(self, key: str) -> str:
        return self._labels.get(key) or key.replace("_", " ").capitalize()

    def _show(self, keys: Sequence[str]) -> None:
        self._shown += keys
        for key in (key for key in keys if key not in self._choices):
            if key in self._parted:
                for part, value in self._before[key].items():
                    self._add(Field(f"{key} {part}", str(value), row=self._label(key), label=part.capitalize()))
            else:
                example = f"like {self._examples[key]}" if key in self._examples else ""
                first = self._starts_typing and not self.fields
                self._add(Field(key, self._text(key), example, first, label=self._label(key)))

    def _add(self, field: Field) -> None:
        self.fields[field.name], self._texts_before[field.name] = field, field.text

    def _text(self, key: str) -> str:
        match value := self._before.get(key):
            case None | [] | "":
                return ""
            case [str() as only] if "," not in only:
                return only
            case float() if value.is_integer():
                return f"{value:.0f}"
        return written(value, key in self._prose)

    def _choose(self, key: str, value: object) -> None:
        """Choosing the same again takes the key out."""
        self._chosen[key] = None if value == self._chosen.get(key, self._before.get(key)) else value

    def _value(self, key: str, text: str) -> Any:
        value = typed(text, key in self._prose)
        if isinstance(self._before.get(key), list) and key not in self._prose and isinstance(value, str):
            return [value]
        return value

    def _submit(self) -> None:
        texts = {name: box.text for name, box in self.fields.items() if box.text != self._texts_before.get(name, "")}
        for line in filter(str.strip, texts.pop(self.OTHER, "").split(";")):
            key, equals, value = line.partition("=")
            if not (equals and key.strip()):
                raise ScenarioError(f"{line.strip()!r} is not a key and a value.", "Write it like: speed = 2")
            texts[key.strip()] = value
        changes: dict[str, Any] = dict(self._chosen)
        for name, text in texts.items():
            key, _, part = name.partition(" ")
            if key not in self._parted:
                changes[name] = self._value(name, text)
            elif text.strip():
                changes.setdefault(key, {})[part] = typed(text)
        self.apply(changes)
        if self.overlays.dialog is self:  # otherwise it waits under a question about what it gave
            self.close()


def _alternatives(annotation: Any) -> list[Any]:
    """List the plain types that an annotation allows, other than None."""
    if get_origin(annotation) is Annotated:
        return _alternatives(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return [plain for part in get_args(annotation) for plain in _alternatives(part)]
    return [] if annotation is type(None) else [annotation]


def _choices(annotation: Any) -> tuple[object, ...]:
    """List the values that a key may have, if they can be listed."""
    found: list[object] = []
    for plain in _alternatives(annotation):
        if not (plain is bool or get_origin(plain) is Literal):
            return ()
        found += (False, True) if plain is bool else get_args(plain)
    return tuple(found)


def _choice_label(key: str, value: object) -> str:
    if key == "play":
        return "rounds and turns" if value == "game" else "any order at any time"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)
