"""The pygame front end: it turns events into a session's inputs, and draws the session's view."""

from collections.abc import Iterable
from pathlib import Path

import pygame
from pygame import Surface

from searoom.render.interaction.inputs import Command, Gesture
from searoom.render.interaction.session import Session
from searoom.render.interaction.view import TableView
from searoom.render.viewer import keys, screens
from searoom.render.viewer.camera import TableCamera
from searoom.render.viewer.dialog import DialogBox
from searoom.render.viewer.sharing import Sharing
from searoom.render.viewer.trackpad import Trackpad
from searoom.render.viewer.widgets import NOWHERE, Spot, Ui
from searoom.scenarios.document import Document

ZOOM_STEP = 1.2
#: Pixels that a trackpad pans by for each notch, and steps of zoom for a pinch across the whole of it.
PAN_STEP, PINCH_STEPS = 24, 40
#: In pixels: how near a click must come to a piece, and how far a press may move and still be a click.
PICK_RADIUS, SLOP = 4, 4


class Viewer:
    """One window's worth of state: its session, camera, pointer and typing."""

    def __init__(self, surface: Surface, document: Document | None = None) -> None:
        self.sharing = Sharing()
        self.session = Session(document, serve=self.sharing.link)
        self.session.overlays.clipboard = pygame.scrap.get_text
        self.session.offer_recovery()
        self.surface, self.ui = surface, Ui(surface, self.session.activate)
        self.camera = TableCamera()
        #: The dialog on show, with the state of the typing in it.
        self.dialog: DialogBox | None = None
        #: Whether the window needs drawing again.
        self.stale = True
        self._boxes: dict[int, DialogBox] = {}
        #: The document and the panel's subject that were last shown.
        self._document: Document | None = None
        self._subject = 0
        self._dragged: Spot | None = None
        #: The button that is down on the table, where it was last, and what its release is. None is the end of a pan.
        self._held: tuple[int, tuple[int, int], Gesture | None] | None = None
        self._button_down = False
        self._trackpad = Trackpad()
        #: The key that opens a dialog must not also type into it.
        self._typing = False

    def frame(self, events: Iterable[pygame.Event], seconds: float) -> bool:
        """Take what has happened in the last `seconds`. Return whether the window was drawn."""
        with self.sharing.turn:
            drawn = self._frame(list(events), seconds)
        self.sharing.follow(self.session.document)
        return drawn

    def _frame(self, events: list[pygame.Event], seconds: float) -> bool:
        self._trackpad.tick(seconds)
        for event, following in zip(events, [*events[1:], None], strict=False):
            if not (following and event.type == following.type == pygame.MOUSEMOTION):
                with self.session.guard():
                    self._handle(event)
                self.stale = True
        self.stale |= self.session.tick(seconds)
        self._follow_session()
        self.stale |= self.camera.tick(seconds)
        drawing = self.stale
        if drawing:
            self._draw()
        return drawing

    def _follow_session(self) -> None:
        """Match the camera and the dialog to the session's, and tell it how the table is being looked at."""
        session = self.session
        if session.document is not self._document:
            self._document, self.camera = session.document, TableCamera()
            self.ui.scrolls.clear()
            self.ui.followed.clear()
        if session.framing:
            self.camera.follow(session.framing)
        session.look(self.camera.now.scale / self.ui.scale, self._button_down)

    def _handle(self, event: pygame.Event) -> None:
        session = self.session
        if self.stale and event.type in (pygame.KEYDOWN, pygame.TEXTINPUT) and (self.dialog or session.asking):
            self._draw()
        match event.type:
            case pygame.QUIT:
                session.command(Command.QUIT)
            case pygame.DROPFILE:
                session.open(Path(event.file))
            case pygame.KEYDOWN:
                self._key(event)
            case pygame.TEXTINPUT if self.dialog and self._typing:
                self.dialog.write(event.text)
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:
                self._press(event.button, self._pixel(event))
            case pygame.MOUSEMOTION:
                self._move(self._pixel(event))
            case pygame.MOUSEBUTTONUP:
                self._release(event.button, self._pixel(event))
            case pygame.MOUSEWHEEL if not self.ui.scroll(event.precise_y):
                self._scroll_table(complex(event.precise_x, event.precise_y))
            case pygame.MULTIGESTURE if event.num_fingers == 2 and not self._trackpad.scrolling:
                self._zoom(PINCH_STEPS * event.pinched)
            case pygame.WINDOWLEAVE:
                self.ui.pointer = NOWHERE
        self._follow_session()

    def _pixel(self, event: pygame.Event) -> tuple[int, int]:
        """Give the pixel that a mouse event is at. On a dense screen, the event has points."""
        x, y = event.pos
        return round(x * self.ui.density), round(y * self.ui.density)

    def _scroll_table(self, notches: complex) -> None:
        """Two fingers pan, and a wheel zooms. So does either with Ctrl, which is how Windows reports a pinch."""
        self._trackpad.note_scroll(notches)
        if pygame.key.get_mods() & keys.CONTROL or not self._trackpad.scrolling:
            self._zoom(notches.imag)
        elif not self.session.asking:
            self.camera.pan(-notches.conjugate() * self.ui.px(PAN_STEP))

    def _key(self, event: pygame.Event) -> None:
        self._typing = self.dialog is not None
        self.session.dismiss()
        if self.dialog:
            self.dialog.key(keys.latin_key(event), event.mod)
        elif event.key in keys.ZOOMS and not event.mod & keys.CONTROL:
            self._zoom(keys.ZOOMS[event.key])
        elif command := keys.command_for(event):
            self.session.command(command)

    def _gesture(self, gesture: Gesture, pixel: tuple[int, int]) -> bool:
        return self.session.gesture(gesture, self.camera.point(pixel), self.ui.px(PICK_RADIUS) / self.camera.now.scale)

    def _on_table(self, pixel: tuple[int, int]) -> bool:
        return bool(self.session.document) and not self.session.asking and self.camera.rect.collidepoint(pixel)

    def _press(self, button: int, pixel: tuple[int, int]) -> None:
        if self.stale:
            self._draw()
        self.ui.pointer, self._typing, self._button_down, spot = pixel, True, True, self.ui.under(pixel)
        self.session.dismiss()
        if spot is None and self._on_table(pixel):
            if button != pygame.BUTTON_LEFT:
                self._held = button, pixel, Gesture.INSPECT
            else:
                self._held = button, pixel, Gesture.RELEASE if self._gesture(Gesture.PRESS, pixel) else Gesture.CLICK
        elif spot and button == pygame.BUTTON_LEFT:
            if spot.drag:
                self._dragged = spot
                spot.drag(pixel)
            elif spot.click:
                spot.click()

    def _move(self, pixel: tuple[int, int]) -> None:
        self.ui.pointer = pixel
        if self._dragged and self._dragged.drag:
            self._dragged.drag(pixel)
        elif self._held is None:
            self._gesture(Gesture.HOVER if self._on_table(pixel) else Gesture.LEAVE, pixel)
        elif not self.session.asking:
            button, last, ending = self._held
            moved = complex(*pixel) - complex(*last)
            if ending is Gesture.RELEASE:
                self._gesture(Gesture.DRAG, pixel)
            elif ending is None or abs(moved) >= self.ui.px(SLOP):
                self.camera.pan(moved)
                self._held = button, pixel, None

    def _release(self, button: int, pixel: tuple[int, int]) -> None:
        self._dragged, self._button_down = None, False
        if self._held and self._held[0] == button:
            ending, self._held = self._held[2], None
            if ending:
                self._gesture(ending, pixel)

    def _zoom(self, steps: float) -> None:
        if not self.session.asking:
            pointer = self.ui.pointer
            self.camera.zoom(ZOOM_STEP**steps, pointer if self._on_table(pointer) else self.camera.rect.center)

    def _draw(self) -> None:
        ui, session, view = self.ui, self.session, self.session.view()
        ui.unsettled = False
        ui.begin(self.surface, live=not view.dialog)
        over = self.surface.get_rect()
        with session.guard():
            if isinstance(screen := view.screen, TableView):
                if screen.subject != self._subject:
                    self._subject, ui.scrolls["panel"], ui.followed["panel"] = screen.subject, 0, ""
                over = screens.table_rect(ui)
                self.camera.put(over)
                self._follow_session()
                screens.draw_table(ui, screen, session, self.camera)
            else:
                screens.draw_start(ui, screen, session)
        screens.draw_notices(ui, view, over)
        if view.dialog:
            # A dialog that opens another keeps its own cursor until that one closes.
            box = self._boxes.setdefault(view.dialog.number, DialogBox(session))
            if box is not self.dialog:
                self.dialog, ui.scrolls["dialog"], ui.followed["dialog"] = box, 0, ""
            ui.begin(self.surface)
            with session.guard():
                box.draw(ui, view.dialog)
        else:
            self.dialog, self._boxes = None, {}
        screens.draw_tooltip(ui)
        self.stale = ui.unsettled or session.message != (view.message.lines[0].text if view.message else "")
