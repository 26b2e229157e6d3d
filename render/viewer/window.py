"""The real window, and its loop."""

from __future__ import annotations

import os
import sys

import pygame

from render.viewer import files
from render.viewer.app import Viewer
from scenarios.document import Document

FRAMES_A_SECOND = 60
#: How long an idle viewer sleeps before it looks at its file again.
IDLE_MILLISECONDS = 400
LEAST_SIZE = (900, 520)


def has_display() -> bool:
    try:
        pygame.display.init()
    except pygame.error:
        return False
    return pygame.display.get_driver() not in ("dummy", "offscreen")


def show(document: Document | None) -> None:
    """Open the window, and return when it is closed."""
    os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
    pygame.display.init()
    width, height = pygame.display.get_desktop_sizes()[0]
    window = pygame.Window("Searoom", (min(width * 0.88, 2000), min(height * 0.85, 1200)), resizable=True)
    window.minimum_size = LEAST_SIZE
    pygame.key.set_repeat(350, 40)
    # Drawing lets go of the interpreter often, and must get it back at once from any background work.
    sys.setswitchinterval(0.0002)
    viewer = Viewer(window.get_surface(), document)
    try:
        _loop(window, viewer)
    finally:
        if viewer.running and viewer.document and viewer.document.dirty:
            print(f"Your unsaved work is in {files.rescue(viewer.document)}", file=sys.stderr)
        window.destroy()


def _loop(window: pygame.Window, viewer: Viewer) -> None:
    clock, active = pygame.Clock(), True
    while viewer.running:
        events = pygame.event.get()
        if not (events or active) and (woken := pygame.event.wait(IDLE_MILLISECONDS)):
            events = [woken]
        seconds = min(clock.tick(FRAMES_A_SECOND) / 1000, 0.1 if active else 0)
        viewer.surface = window.get_surface()
        if drawn := viewer.frame(events, seconds):
            document = viewer.document
            title = f"{'*' * document.dirty}{document.name} - Searoom" if document else "Searoom"
            if window.title != title:
                window.title = title
            window.flip()
        active = drawn or viewer.stale or bool(viewer.shell.jobs)
