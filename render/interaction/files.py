"""Opening, saving, reloading and exporting, without ever losing an edit unasked."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from searoom.render.export.save import draw, save_report
from searoom.render.interaction.chooser import SaveChooser
from searoom.render.interaction.dialogs import Question
from searoom.render.interaction.jobs import Progress
from searoom.render.interaction.mode import OnShow
from searoom.render.interaction.overlays import Overlays
from searoom.render.interaction.panel import Action
from searoom.rulesets.core.errors import SearoomError
from searoom.rulesets.core.names import counted
from searoom.scenarios.document import Document
from searoom.scenarios.file.saving import refuse_to_replace

SCENARIOS = (".toml",)
EXPORTS = (".png", ".svg", ".gif", ".html")


def folder_of(document: Document | None) -> Path:
    return document.path.parent if document and document.path else Path.cwd()


def save(overlays: Overlays, document: Document, then: Action | None = None) -> None:
    if document.path is None:
        save_as(overlays, document, then)
    elif document.changed_on_disk():
        answers: dict[str, Action] = {
            "Save as": partial(save_as, overlays, document, then),
            "Overwrite": partial(_write, overlays, document, then, document.path),
        }
        text = f"Something else has changed {document.name}. Saving over it would lose that change."
        Question(overlays, "The file has changed", text, answers).open()
    else:
        _write(overlays, document, then, document.path)


def save_as(overlays: Overlays, document: Document, then: Action | None = None) -> None:
    write = partial(_write, overlays, document, then)
    SaveChooser(overlays, "Save", folder_of(document) / document.name, SCENARIOS, write).open()


def leave(overlays: Overlays, document: Document | None, then: Action) -> None:
    """Do something that closes the document, once any changes are saved or given up."""

    def close() -> None:
        if document:
            document.drop_recovery_copy()
        then()

    if document and document.dirty:
        answers: dict[str, Action] = {"Save": partial(save, overlays, document, close), "Discard": close}
        Question(overlays, "Save your changes?", f"{document.name} has changes that are not saved.", answers).open()
    else:
        then()


def follow(overlays: Overlays, document: Document) -> bool:
    """Reload a file that has changed on disk, asking first if there are unsaved edits. Return whether it had."""
    if not document.newly_changed_on_disk():
        return False
    if document.dirty:
        text = f"Something else has changed {document.name}. If you load it, Undo brings back your unsaved edits."
        Question(
            overlays, "The file has changed", text, {"Load it": partial(_reload, overlays, document)}, "Keep mine"
        ).open()
    else:
        _reload(overlays, document)
    return True


def export(overlays: Overlays, document: Document, shown: OnShow, arcs: Sequence[str]) -> None:
    """Ask where to export a result, after a warning if an illegal order keeps rulings out of it."""

    def write(path: Path) -> None:
        scenario = document.scenario
        refuse_to_replace(path, scenario.start.files)
        names = [name for name in arcs if name in scenario.start.pieces]
        picture = partial(draw, shown.result, path, still=shown.slide, over=shown.over, arcs=names, scenario=scenario)
        _write_in_background(overlays, document, path, "Exported", lambda progress: picture(progress=progress))

    suggested = (folder_of(document) / document.name).with_suffix(".png")
    name = SaveChooser(overlays, "Export", suggested, EXPORTS, write).open
    if problem := document.version.problem:
        text = f"{_left_out(document)}\n{problem}"
        Question(overlays, "Export only part of the game?", text, {"Export that part": name}, risky=True).open()
    else:
        name()


def report(overlays: Overlays, document: Document) -> None:
    """Ask where to save a battle report of all the orders that can be ruled on."""

    def write(path: Path) -> None:
        _write_in_background(overlays, document, path, "Saved", partial(save_report, document.scenario, path))

    suggested = folder_of(document) / f"{Path(document.name).stem}-report.html"
    SaveChooser(overlays, "Save the report", suggested, (".html",), write).open()


def _write_in_background(
    overlays: Overlays, document: Document, path: Path, verb: str, work: Callable[[Progress], None]
) -> None:
    news = f"{verb} {path}. {_left_out(document)}".strip()
    overlays.start(f"Writing {path.name}", work, lambda _: overlays.say(news), vital=True)


def _left_out(document: Document) -> str:
    first, last = len(document.scenario.orders) + 1, len(document.version.whole.orders)
    if first > last:
        return ""
    later = f", and {counted(last - first, 'later order')}" if last > first else ""
    return f"The export leaves out order {first}, which is illegal{later}."


def _write(overlays: Overlays, document: Document, then: Action | None, path: Path) -> None:
    document.save(path)
    overlays.say(f"Saved {path}.")
    if then:
        then()


def _reload(overlays: Overlays, document: Document) -> None:
    try:
        document.reload()
    except SearoomError as error:
        overlays.warn(f"{error}\nThis is the last table that could be read.")
    else:
        overlays.say(f"Reloaded {document.name}.")
