"""What any part of the viewer may use: the open dialog, the message on show, and background work."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import pygame
from pygame import Rect

from searoom.render.scene import theme
from searoom.render.viewer.jobs import Job, Progress
from searoom.render.viewer.widgets import LARGE, PAD, ROW, Button, Column, Line, Spot, Ui

R = TypeVar("R")
ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)
NEWS_SECONDS = 4


class Dialog(ABC):
    """A box in the middle of the window. While it is open, nothing else answers."""

    width, height = 620, 560

    def __init__(self, shell: Shell, title: str) -> None:
        self.shell, self.title = shell, title
        #: Why the last thing tried in it was refused.
        self.error = ""

    @abstractmethod
    def body(self, ui: Ui, rect: Rect) -> None: ...

    @abstractmethod
    def buttons(self) -> Sequence[Button]:
        """Enter presses the one that is `chosen`."""

    def key(self, key: int, mod: int) -> None:
        if key == pygame.K_ESCAPE:
            self.close()
        elif key in ENTER and (action := next((b.action for b in self.buttons() if b.chosen), None)):
            action()

    def write(self, text: str) -> None:  # noqa: B027
        """Text was typed."""

    def close(self) -> None:
        if self in self.shell.dialogs:
            self.shell.dialogs.remove(self)

    def depth(self, text: str) -> int:
        """How tall some text is in it, before scaling."""
        ui = self.shell.ui
        return math.ceil(Column(ui, 0, 0, ui.px(self.width - 3 * PAD)).height_of([Line(text)]) / ui.scale)

    def draw(self, ui: Ui) -> None:
        window, pad, bar = ui.surface.get_rect(), ui.px(PAD), ui.px(ROW + 2 * PAD)
        rect = Rect(0, 0, ui.px(self.width), ui.px(self.height)).move_to(center=window.center)
        # It grows downwards for an error, so that what was typed stays where it was.
        room = min(ui.px(self.depth(self.error) + 2 * PAD + 4), window.height // 3) if self.error else 0
        rect.height += max(room - pad, 0)
        rect = rect.clamp(window.inflate(-pad, -pad)).clip(window.inflate(-pad, -pad))
        ui.surface.fill((110, 110, 110), special_flags=pygame.BLEND_RGB_MULT)
        ui.box(rect.inflate(2, 2), theme.LINE, radius=11)
        ui.box(rect, theme.PANEL, radius=10)
        rect = rect.inflate(-pad, 0)
        ui.label(Line(self.title, size=LARGE, bold=True), Rect(rect.left + pad, rect.top, rect.width - 2 * pad, bar))
        body = Rect(rect.left, rect.top + bar - pad, rect.width, rect.height - 2 * bar + pad)
        if self.error:
            body.height -= room - pad
            with ui.column(Rect(body.bottomleft, (body.width, room)), "error") as column:
                column.text(self.error, theme.WARNING)
        self.body(ui, body)
        ui.button_row(self.buttons(), rect.right - pad, rect.bottom - bar // 2, backwards=True)


class Shell:
    def __init__(self, ui: Ui) -> None:
        self.ui = ui
        #: The last is the one on show.
        self.dialogs: list[Dialog] = []
        self.jobs: list[Job[Any]] = []
        self.message = ""
        self._expires: float | None = None

    def open(self, dialog: Dialog) -> None:
        self.dialogs.append(dialog)
        self.ui.scrolls["dialog"] = 0

    def clear(self) -> None:
        """Forget all that belonged to the last document."""
        self.dialogs.clear()
        self.ui.scrolls.clear()
        for job in self.jobs:
            job.cancel()

    def say(self, news: str) -> None:
        """Show a message for a moment."""
        self.message, self._expires = news, time.monotonic() + NEWS_SECONDS

    def warn(self, trouble: str) -> None:
        """Show a message until the next click or key."""
        self.message, self._expires = trouble, None

    def dismiss(self) -> None:
        if self._expires is None:
            self.message = ""

    def start(
        self, label: str, work: Callable[[Progress], R], then: Callable[[R], object] | None = None, vital: bool = False
    ) -> Job[R]:
        """Run `work` off the window's thread, and `then` on it. A job with a label shows its progress."""
        job = Job(label, work, then, vital)
        self.jobs.append(job)
        return job

    def tick(self) -> bool:
        """Whether anything on show changed."""
        changed = any(job.label for job in self.jobs)
        for job in [job for job in self.jobs if job.finished]:
            self.jobs.remove(job)
            job.collect()
            changed = True
        if self.message and self._expires and time.monotonic() > self._expires:
            self.message, changed = "", True
        return changed

    def draw(self, over: Rect) -> None:
        """The message and any progress, at the top of an area."""
        ui = self.ui
        width = min(ui.px(560), over.width - ui.px(2 * PAD), ui.width(self.message) + ui.px(24))
        column = Column(ui, over.centerx - width // 2, over.top + ui.px(PAD), width)
        if self.message:
            stripe = theme.ACCENT if self._expires else theme.WARNING
            column.card([Line(self.message)], self.dismiss, chosen=bool(self._expires), stripe=stripe)
        for job in self.jobs:
            if job.label and not job.cancelled:
                rect = Rect(0, column.take(ui.px(48)).top, ui.px(320), ui.px(48)).move_to(centerx=over.centerx)
                ui.box(rect, theme.PANEL)
                ui.add(Spot(rect, job.label))
                stop = [] if job.vital else [Button("Stop", job.cancel)]
                end = ui.button_row(stop, rect.right - ui.px(8), rect.centery, backwards=True)
                inner = Column(ui, rect.left + ui.px(PAD), rect.top + ui.px(10), end - rect.left - ui.px(20))
                inner.progress(job.label, job.fraction)
