"""Opening, saving, reloading and exporting, without ever losing an edit unasked."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from searoom.render.export.save import draw
from searoom.render.export.slides import Result
from searoom.render.interaction.chooser import Namer
from searoom.render.interaction.dialogs import Question
from searoom.render.interaction.panel import Action
from searoom.render.interaction.shell import Shell
from searoom.rulesets.core.errors import SearoomError
from searoom.rulesets.core.names import counted
from searoom.scenarios.document import Document

SCENARIOS = (".toml",)
EXPORTS = (".png", ".svg", ".gif", ".html")


def folder_of(document: Document | None) -> Path:
    return document.path.parent if document and document.path else Path.cwd()


def save(shell: Shell, document: Document, then: Action | None = None) -> None:
    if document.path is None:
        save_as(shell, document, then)
    elif document.changed_on_disk():
        answers: dict[str, Action] = {
            "Save as": partial(save_as, shell, document, then),
            "Overwrite": partial(_write, shell, document, then, document.path),
        }
        text = f"Something else has changed {document.name}. Saving over it would lose that change."
        shell.open(Question(shell, "The file has changed", text, answers))
    else:
        _write(shell, document, then, document.path)


def save_as(shell: Shell, document: Document, then: Action | None = None) -> None:
    write = partial(_write, shell, document, then)
    shell.open(Namer(shell, "Save", folder_of(document) / document.name, SCENARIOS, write))


def leave(shell: Shell, document: Document | None, then: Action) -> None:
    """Do something that closes the document, once any changes are saved or given up."""
    if document and document.dirty:
        answers: dict[str, Action] = {"Save": partial(save, shell, document, then), "Discard": then}
        shell.open(Question(shell, "Save your changes?", f"{document.name} has changes that are not saved.", answers))
    else:
        then()


def follow(shell: Shell, document: Document) -> bool:
    """Reload a file that has changed on disk, asking first if there are unsaved edits. True if it had changed."""
    if not document.newly_changed_on_disk():
        return False
    if document.dirty:
        text = f"Something else has changed {document.name}. If you load it, Undo brings back your unsaved edits."
        shell.open(
            Question(shell, "The file has changed", text, {"Load it": partial(_reload, shell, document)}, "Keep mine")
        )
    else:
        _reload(shell, document)
    return True


def export(shell: Shell, document: Document, result: Callable[[], Result]) -> None:
    """Asks first if an illegal order keeps rulings out of it."""

    def write(path: Path) -> None:
        shown, scenario, news = result(), document.scenario, f"Exported {path}. {_left_out(document)}".strip()
        shell.start(
            f"Writing {path.name}",
            lambda progress: draw(shown, path, scenario=scenario, progress=progress),
            lambda _: shell.say(news),
            vital=True,
        )

    suggested = (folder_of(document) / document.name).with_suffix(".png")
    name = partial(shell.open, Namer(shell, "Export", suggested, EXPORTS, write))
    if problem := document.version.problem:
        text = f"{_left_out(document)}\n{problem}"
        shell.open(Question(shell, "Export only part of the game?", text, {"Export that part": name}, risky=True))
    else:
        name()


def _left_out(document: Document) -> str:
    first, last = len(document.scenario.orders) + 1, len(document.version.whole.orders)
    if first > last:
        return ""
    later = f", and {counted(last - first, 'later order')}" if last > first else ""
    return f"The export leaves out order {first}, which is illegal{later}."


def _write(shell: Shell, document: Document, then: Action | None, path: Path) -> None:
    document.save(path)
    shell.say(f"Saved {path}.")
    if then:
        then()


def _reload(shell: Shell, document: Document) -> None:
    try:
        document.reload()
    except SearoomError as error:
        shell.warn(f"{error}\nThis is the last table that could be read.")
    else:
        shell.say(f"Reloaded {document.name}.")
