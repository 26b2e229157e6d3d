"""What lies over the screen, for any mode to use: the open dialog, the message on show, and background work."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from searoom.render.interaction.inputs import Command
from searoom.render.interaction.jobs import Job, Progress
from searoom.render.interaction.panel import Action, Offer, Panel, default_action
from searoom.render.interaction.view import Card, DialogKind, DialogView, Field, JobView, Line
from searoom.render.scene import theme
from searoom.rulesets.core import limits

_numbers = count()
NEWS_SECONDS = 4


class Dialog(ABC):
    """A box that asks the user something. While it is open, nothing else answers."""

    kind: DialogKind

    def __init__(self, overlays: Overlays, title: str) -> None:
        self.overlays, self.title, self.number = overlays, title, next(_numbers)
        self.fields: dict[str, Field] = {}
        #: Why the last thing tried in it was refused.
        self.error = ""

    def fill_panel(self, panel: Panel) -> None:
        """Add what goes between the fields and the buttons."""
        return

    @abstractmethod
    def buttons(self) -> Sequence[Offer]:
        """List its buttons. Confirming presses the one that is `chosen`."""

    def commands(self) -> Mapping[Command, Action | None]:
        return {Command.CANCEL: self.close, Command.CONFIRM: default_action(self.buttons())}

    def fill(self, texts: Mapping[str, str]) -> None:
        """Set the text of some fields, by their names."""
        for name in texts.keys() & self.fields.keys():
            field = self.fields[name]
            self.fields[name] = replace(field, text=texts[name] if field.many_lines else texts[name][: limits.TEXT])

    def open(self) -> None:
        self.overlays.dialogs.append(self)

    def close(self) -> None:
        if self in self.overlays.dialogs:
            self.overlays.dialogs.remove(self)

    def view(self, actions: dict[str, Action]) -> DialogView:
        panel = Panel(actions, f"dialog {self.number}")
        fields, buttons = tuple(self.fields.values()), panel.group(self.buttons())
        self.fill_panel(panel)
        return DialogView(self.number, self.kind, self.title, fields, tuple(panel.blocks), buttons, self.error)


class Overlays:
    """One user's dialogs, message and background jobs."""

    def __init__(self, remote: bool = False) -> None:
        #: Whether the user is on another device, and so has no business with this computer's files.
        self.remote = remote
        #: Gives the text on the clipboard. A front end that has one sets this.
        self.clipboard: Callable[[], str] = str
        #: The last is the one on show.
        self.dialogs: list[Dialog] = []
        self.jobs: list[Job[Any]] = []
        self.message = ""
        self._expires: float | None = None

    @property
    def dialog(self) -> Dialog | None:
        return self.dialogs[-1] if self.dialogs else None

    @property
    def click(self) -> str:
        """The verb that starts an instruction to point at something."""
        return "Tap" if self.remote else "Click"

    def with_keys(self, instruction: str, keys: str) -> str:
        """Follow an instruction with what the keys do, unless the user is on a device where they do nothing."""
        return instruction if self.remote else f"{instruction} {keys}"

    @property
    def working(self) -> bool:
        """Whether a short job is under way. Each slows the frames, so those that can wait take turns."""
        return any(not job.label for job in self.jobs)

    def clear(self) -> None:
        """Forget all that belonged to the last document."""
        self.dialogs.clear()
        for job in self.jobs:
            job.cancel()

    def say(self, news: str) -> None:
        """Show a message for a moment."""
        self.message, self._expires = news, time.monotonic() + NEWS_SECONDS

    def warn(self, trouble: str) -> None:
        """Show a message until the next click or key."""
        self.message, self._expires = trouble, None

    def complain(self, trouble: str) -> None:
        """Say why something failed, in the dialog if one is open."""
        if self.dialog:
            self.dialog.error = trouble
        else:
            self.warn(trouble)

    def dismiss(self) -> None:
        if self._expires is None:
            self.message = ""

    def start[R](
        self, label: str, work: Callable[[Progress], R], then: Callable[[R], object] | None = None, vital: bool = False
    ) -> Job[R]:
        """Run `work` on another thread, and `then` on the session's. A job with a label shows its progress."""
        job = Job(label, work, then, vital)
        self.jobs.append(job)
        return job

    def tick(self) -> bool:
        """Collect finished jobs and expire the message. Return whether anything on show changed."""
        changed = any(job.label for job in self.jobs)
        for job in [job for job in self.jobs if job.finished]:
            self.jobs.remove(job)
            job.collect()
            changed = True
        if self.message and self._expires and time.monotonic() > self._expires:
            self.message, changed = "", True
        return changed

    def message_card(self, panel: Panel) -> Card | None:
        # The action stays when the message goes, as the click that runs it may already have dismissed a warning.
        is_news, dismiss = self._expires is not None, panel.name("dismiss", self.dismiss)
        if not self.message:
            return None
        return Card((Line(self.message),), dismiss, is_news, theme.ACCENT if is_news else theme.WARNING)

    def progress(self, panel: Panel) -> tuple[JobView, ...]:
        return tuple(
            JobView(job.label, job.fraction, None if job.vital else panel.button(Offer("Stop", job.cancel)))
            for job in self.jobs
            if job.label and not job.cancelled
        )
