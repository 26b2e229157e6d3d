"""Entering a ship's card, or measurements of the components, into the personal library and the open scenario."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from searoom.render.interaction.context import Context
from searoom.render.interaction.overlays import Dialog
from searoom.render.interaction.panel import Action, Offer, Panel
from searoom.render.interaction.view import SMALL, Field
from searoom.render.scene import theme
from searoom.rulesets.core import names
from searoom.rulesets.core.errors import MissingFigures, ScenarioError, SearoomError
from searoom.scenarios.file import editing
from searoom.scenarios.file.components import Keys
from searoom.scenarios.library import cards, measurements
from searoom.scenarios.library.store import Library, components_of, type_named, with_figures, with_type


def own_types(context: Context) -> list[Keys]:
    """List the types in the open scenario, and then the others in the library."""
    document = context.document
    types = components_of(context.game, document.scenario.data, document.folder)[0]
    try:
        saved = Library(context.game).contents()[0]
    except SearoomError as error:
        context.overlays.warn(f"Your library cannot be read: {error}")
        saved = []
    return [*types, *(kind for kind in saved if not type_named(types, kind["name"]))]


def keys_of(context: Context, name: str) -> Keys:
    """Give all that is known of a type, beyond any whole card that the game has for it."""
    form = context.game.info.card_form
    known = form.partly_known.get(name, {}) if form else {}
    return {"name": name, **known, **(type_named(own_types(context), name) or {})}


def save_type(context: Context, keys: Mapping[str, Any]) -> None:
    """Put a type in the open scenario and in the library. If its shape is new, that replaces its ships' own."""
    document, form = context.document, context.game.info.card_form
    assert form
    text, old = with_type(document.version.text, keys), keys_of(context, keys["name"])
    if any(key in keys and keys[key] != old.get(key) for key in form.shape_keys):
        for piece in document.scenario.start.pieces.values():
            if piece.type == keys["name"]:
                text = editing.changed(text, document.entry_of(piece), dict.fromkeys(form.shape_keys))
    document.rewrite(text)
    if context.overlays.remote:
        return
    Library(context.game).save_type(keys)
    context.overlays.say(f"{keys['name']} is in your library, and in this file.")


def ask_for_card(context: Context, error: MissingFigures) -> None:
    """Open the form for a card that a ruling needs. If the user has declined before, only say so."""
    if context.overlays.dialog or error.type_name in context.cards_asked:
        context.overlays.complain(f"{error.message} In Set up, select it and choose Card.")
        return
    context.cards_asked.add(error.type_name)
    context.overlays.open(CardDialog(context, error.type_name))
    context.overlays.complain(error.message)


class CardDialog(Dialog):
    """A ship's card to fill in. `then` gets the name under which it was saved."""

    kind = "form"

    def __init__(
        self, context: Context, name: str, then: Callable[[str], object] | None = None, skip: Action | None = None
    ) -> None:
        super().__init__(context.overlays, "Copy the ship's card")
        assert context.game.info.card_form
        self.context, self.form, self.then, self.skip = context, context.game.info.card_form, then, skip
        self.before = keys_of(context, name)
        texts = cards.card_texts(self.form, self.before)
        boxes = [
            Field(box.name, texts[box.name], box.hint, row=row, label=box.name.removeprefix(row).strip().capitalize())
            for row, each in self.form.rows.items()
            for box in each
        ]
        fields = [Field(cards.NAME, name), *boxes]
        first = next((field for field in fields if not field.text), fields[0])
        self.fields = {field.name: replace(field, first=field is first) for field in fields}

    def fill_panel(self, panel: Panel) -> None:
        panel.text(self.form.advice, theme.MUTED, SMALL)

    def buttons(self) -> Sequence[Offer]:
        later = [Offer("Later", self._skip, hint="A ruling will ask for what it needs")] if self.skip else []
        return [*later, Offer("Cancel", self.close), Offer("Save", self._save, chosen=True)]

    def _skip(self) -> None:
        assert self.skip
        self.skip()
        self.close()

    def _save(self) -> None:
        keys = cards.card_type(
            self.context.game, {name: field.text for name, field in self.fields.items()}, self.before
        )
        renamed = names.folded(keys["name"]) != names.folded(self.before["name"])
        if renamed and type_named(own_types(self.context), keys["name"]):
            raise ScenarioError(
                f"you have a {keys['name']} already.", "Choose another name, or change that one's card."
            )
        save_type(self.context, keys)
        self.close()
        if self.then:
            self.then(keys["name"])


class MeasurementsDialog(Dialog):
    """Readings to take from the player's own components, each under a sentence that says how."""

    kind = "form"

    def __init__(self, context: Context) -> None:
        super().__init__(context.overlays, "Measure your components")
        self.context = context
        for _, how, weights in context.game.info.measurements:
            for i, name in enumerate(weights):
                self.fields[name] = Field(name, placeholder="mm", first=not self.fields, about="" if i else how)
        precision = measurements.PRECISION
        self.fields[precision] = Field(precision, measurements.USUAL_PRECISION, "mm", about=measurements.PRECISION_HOW)

    def buttons(self) -> Sequence[Offer]:
        return [Offer("Cancel", self.close), Offer("Save", self._save, chosen=True)]

    def _save(self) -> None:
        game, document = self.context.game, self.context.document
        figures = measurements.measured_figures(game, {name: field.text for name, field in self.fields.items()})
        if not self.overlays.remote:
            Library(game).save_figures(figures)
        document.rewrite(with_figures(document.version.text, figures))
        self.close()
        tables = "this table" if self.overlays.remote else "this table and every new one"
        self.overlays.say(f"Saved {names.counted(len(figures), 'measurement')} for {tables}.")
