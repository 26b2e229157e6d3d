"""The real window, and its loop."""

import gc
import os
import sys

import pygame

from searoom.render.scene.text import printable
from searoom.render.viewer.app import Viewer
from searoom.scenarios.document import Document

#: Frames a second; and how often an idle viewer looks for something to do. `event.wait` would look 1,000 times.
FRAME_RATE, IDLE_RATE = 60, 20
LEAST_SIZE = (900, 520)


def _start_display() -> None:
    # Otherwise `kill` would only ask whether to save. Unsaved work already has its recovery copy.
    os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
    # Windows would otherwise stretch a small picture over a dense screen, and macOS would report no pinch.
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    os.environ.setdefault("SDL_MOUSE_TOUCH_EVENTS", "1")
    pygame.display.init()


def has_display() -> bool:
    try:
        _start_display()
    except pygame.error:
        return False
    return pygame.display.get_driver() not in ("dummy", "offscreen")


def prepare() -> None:
    _start_display()
    pygame.display.set_allow_screensaver(True)
    pygame.key.set_repeat(350, 40)
    # Drawing lets go of the interpreter often, and must get it back at once from any background work.
    sys.setswitchinterval(0.0002)
    # A full collection stops the window for several frames, and at the usual threshold it comes every few seconds.
    gc.set_threshold(50_000)


def show(document: Document | None) -> None:
    """Open the window, and return when it is closed."""
    prepare()
    width, height = pygame.display.get_desktop_sizes()[0]
    size = min(width * 0.88, 2000), min(height * 0.85, 1200)
    window = pygame.Window("Searoom", size, resizable=True, allow_high_dpi=True)
    window.minimum_size = LEAST_SIZE
    viewer = Viewer(window.get_surface(), document)
    try:
        _loop(window, viewer)
    finally:
        window.destroy()


def _loop(window: pygame.Window, viewer: Viewer) -> None:
    clock, quiet = pygame.Clock(), 0.0
    while viewer.session.running:
        seconds = clock.tick(IDLE_RATE if quiet > 1 else FRAME_RATE) / 1000
        viewer.surface = window.get_surface()
        viewer.ui.density = viewer.surface.width / window.size[0]
        quiet = 0 if viewer.session.overlays.jobs else quiet + seconds
        if viewer.frame(pygame.event.get(), min(seconds, 0.1)):
            document, quiet = viewer.session.document, 0
            title = f"{'*' if document.dirty else ''}{document.name} - Searoom" if document else "Searoom"
            if window.title != printable(title):
                window.title = printable(title)
            window.flip()
