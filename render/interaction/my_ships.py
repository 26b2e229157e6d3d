"""Entering a ship's card, or measurements of the components, into the personal library and the open scenario."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from searoom.render.interaction.context import Context
from searoom.render.interaction.dialogs import TextForm
from searoom.render.interaction.panel import Action, Offer
from searoom.render.interaction.view import Field, detail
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
    edit_card(context, error.type_name)
    context.overlays.complain(error.message)


def edit_card(
    context: Context, name: str, then: Callable[[str], object] | None = None, skip: Action | None = None
) -> None:
    """Ask for a ship's card. `then` gets the name under which it was saved, and `skip` goes on without it."""
    form, before = context.game.info.card_form, keys_of(context, name)
    assert form

    def save(texts: Mapping[str, str]) -> None:
        keys = cards.card_type(context.game, texts, before)
        saved_name = keys["name"]
        if names.folded(saved_name) != names.folded(before["name"]) and type_named(own_types(context), saved_name):
            raise ScenarioError(
                f"you have {names.with_article(saved_name)} already.", "Choose another name, or change that one's card."
            )
        save_type(context, keys)
        dialog.close()  # the card is saved, whatever comes of `then`
        if then:
            then(saved_name)

    def later() -> None:
        assert skip
        skip()
        dialog.close()

    known = cards.card_texts(form, before)
    fields = [Field(cards.NAME, name)] + [
        Field(box.name, known[box.name], box.hint, row=row, label=box.name.removeprefix(row).strip().capitalize())
        for row, boxes in form.rows.items()
        for box in boxes
    ]
    first = next((i for i, field in enumerate(fields) if not field.text), 0)
    fields[first] = replace(fields[first], first=True)
    more = [Offer("Later", later, hint="A ruling will ask for what it needs")] if skip else []
    dialog = TextForm(context.overlays, "Copy the ship's card", fields, "Save", save, detail(form.advice), more)
    dialog.open()


def ask_for_measurements(context: Context) -> None:
    """Ask for readings of the player's own components, each under a sentence that says how to take it."""
    game, document, overlays = context.game, context.document, context.overlays

    def save(texts: Mapping[str, str]) -> None:
        figures = measurements.measured_figures(game, texts)
        if not overlays.remote:
            Library(game).save_figures(figures)
        document.rewrite(with_figures(document.version.text, figures))
        tables = "this table" if overlays.remote else "this table and every new one"
        overlays.say(f"Saved {names.counted(len(figures), 'measurement')} for {tables}.")

    fields: list[Field] = []
    for _, how, weights in game.info.measurements:
        for i, name in enumerate(weights):
            fields.append(Field(name, placeholder="mm", first=not fields, about="" if i else how))
    fields.append(Field(measurements.PRECISION, measurements.USUAL_PRECISION, "mm", about=measurements.PRECISION_HOW))
    TextForm(overlays, "Measure your components", fields, "Save", save).open()
