"""Offering the work that was unsaved when an earlier viewer was stopped."""

from collections.abc import Callable

from searoom.render.interaction.dialogs import Question
from searoom.render.interaction.overlays import Overlays
from searoom.rulesets.core.errors import ScenarioError, SearoomError
from searoom.scenarios.document import Document
from searoom.scenarios.file.recovery import RecoveryCopy, UnsavedWork, abandoned_work


def offer_latest(overlays: Overlays, show: Callable[[Document], None]) -> None:
    """Ask about the latest abandoned work, if there is any. After it is discarded, ask about the next."""
    if found := abandoned_work():
        _ask(overlays, *found[0], show)


def offer_for(overlays: Overlays, document: Document | None, show: Callable[[Document], None]) -> bool:
    """Ask about any abandoned work on a document's own file. Return whether there is some."""
    own = document.path.resolve() if document and document.path else None
    for copy, work in abandoned_work() if own else ():
        if work.path == own:
            _ask(overlays, copy, work, show)
            return True
    return False


def _ask(overlays: Overlays, copy: RecoveryCopy, work: UnsavedWork, show: Callable[[Document], None]) -> None:
    def recover() -> None:
        try:
            document = Document.recovered(work)
        except SearoomError as error:
            raise ScenarioError(str(error), f"Your work is still kept, in {copy.path}") from None
        document.update_recovery_copy()
        copy.delete()
        show(document)

    def discard() -> None:
        copy.delete()
        offer_latest(overlays, show)

    when = f"{work.edited:%H:%M} on {work.edited.day} {work.edited:%B}"
    text = f"Searoom was stopped before your changes to {work.name} were saved. The last was made at {when}."
    Question(overlays, "Recover your work?", text, {"Recover": recover, "Discard": discard}, "Later").open()
