"""Works the viewer as a player does, through pygame's own event queue."""

import time

import pygame

from searoom.render.interaction.plotting import Plotting
from searoom.render.viewer.app import Viewer

CTRL, SHIFT = pygame.KMOD_LCTRL, pygame.KMOD_LSHIFT


class Driver:
    def __init__(self, document=None, size=(1280, 720)):
        pygame.display.init()
        pygame.event.clear()
        self.viewer = Viewer(pygame.Surface(size, depth=32), document)
        self.frame()

    @property
    def document(self):
        return self.viewer.session.document

    @property
    def mode(self):
        return self.viewer.session.workspace.mode

    @property
    def context(self):
        return self.viewer.session.workspace.context

    @property
    def dialog(self):
        return self.viewer.session.overlays.dialogs[-1] if self.viewer.session.overlays.dialogs else None

    @property
    def message(self):
        return self.dialog.error if self.dialog else self.viewer.session.overlays.message

    @property
    def labels(self):
        return [spot.label for spot in self.viewer.ui.spots if spot.label]

    def post(self, kind, **fields):
        usual = {pygame.KEYDOWN: {"scancode": 0}, pygame.MOUSEWHEEL: {"precise_x": 0.0}}
        pygame.event.post(pygame.Event(kind, **usual.get(kind, {}) | fields))

    def frame(self, seconds=0.0):
        drawn = self.viewer.frame(pygame.event.get(), seconds)
        while self.waits_for_rulings and self.explaining:
            self.viewer.frame([], 0)
        assert "fault in Searoom" not in self.message or self.faults_expected, self.message
        return drawn

    faults_expected = False
    #: A ruling may take a few frames to appear, which is sooner than a player could act.
    waits_for_rulings = True

    @property
    def explaining(self):
        mode = self.document and self.mode
        return isinstance(mode, Plotting) and mode.explaining.behind(mode.plot)

    def settle(self):
        """Until animation and background work are over."""
        deadline = time.monotonic() + 60
        while self.frame(10) or self.viewer.session.overlays.jobs:
            assert time.monotonic() < deadline
            time.sleep(0.02 * bool(self.viewer.session.overlays.jobs))

    def key(self, name, mod=0):
        self.post(pygame.KEYDOWN, key=pygame.key.key_code(name), mod=mod, unicode="")
        if len(name) == 1 and not mod & CTRL:
            self.post(pygame.TEXTINPUT, text=name)
        self.frame()

    def type(self, text):
        self.post(pygame.KEYDOWN, key=pygame.K_UNKNOWN, mod=0, unicode="")
        self.post(pygame.TEXTINPUT, text=text)
        self.frame()

    def enter(self, text):
        self.type(text)
        self.key("return")

    def fill(self, **values):
        """Type in the boxes of a form, and press Enter."""
        for key, text in values.items():
            if key not in self.dialog.fields:
                self.click("More")
            assert key in self.dialog.fields
            while self.viewer.dialog.focused != key:
                self.post(pygame.KEYDOWN, key=pygame.K_TAB, mod=0, unicode="")
                self.frame()
            self.type(text) if text else self.key("backspace")
        self.key("return")

    def spot(self, label):
        """The first with that label, or else the first whose label holds it."""
        spots = self.viewer.ui.spots
        found = [s for s in spots if s.label == label] or [s for s in spots if label in s.label]
        assert found, f"{label!r} is not among {self.labels}"
        return found[0]

    def pixel(self, target):
        """Of a label, of a point on the table, or a pixel itself."""
        if isinstance(target, str):
            return self.spot(target).rect.center
        if isinstance(target, complex):
            pixel = self.viewer.camera.now.to_screen(target)
            return round(pixel.real), round(pixel.imag)
        return target

    def hover(self, target):
        self.post(pygame.MOUSEMOTION, pos=self.pixel(target))
        self.frame()

    def click(self, target, button=1):
        self.drag(target, button=button)

    def drag(self, *targets, button=1):
        first, *rest = pixels = [self.pixel(target) for target in targets]
        self.post(pygame.MOUSEMOTION, pos=first)
        self.post(pygame.MOUSEBUTTONDOWN, pos=first, button=button)
        for pixel in rest:
            self.hover(pixel)
        self.post(pygame.MOUSEBUTTONUP, pos=pixels[-1], button=button)
        self.frame()

    def wheel(self, target, notches):
        self.post(pygame.MOUSEMOTION, pos=self.pixel(target))
        self.post(pygame.MOUSEWHEEL, precise_y=notches)
        self.frame()

    def paste(self, text):
        pygame.scrap.put_text(text)
        self.key("v", CTRL)

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))
        self.frame()
