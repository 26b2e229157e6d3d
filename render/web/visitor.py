"""One browser at the served table: its session and its camera."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from searoom.render.export.save import captioned_png
from searoom.render.interaction.inputs import Command, Gesture
from searoom.render.interaction.session import Session
from searoom.render.interaction.view import Framing
from searoom.render.scene.camera import Camera
from searoom.render.scene.items import Raster, Region
from searoom.render.web.frames import FrameWriter
from searoom.render.web.messages import Activate, Cancel, Fill, Look, Message, Seek, Touch
from searoom.rulesets.core.errors import ScenarioError


class Visitor:
    """It outlasts a dropped connection, so that a phone that wakes up finds its plot and its dialog as they were."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.images: dict[int, Raster] = {}
        #: Whether its page needs a new frame, and how many sockets it has open.
        self.stale, self.connections = True, 0
        self.camera = Camera(0j, 1, 360 + 360j)
        #: What to keep in view when the page changes size, until the user looks elsewhere.
        self._framed: Region | None = None
        self._followed: Framing | None = None
        #: Whether the page must take this camera in place of its own.
        self._camera_moved = True
        #: Where a press that the mode took has been dragged to.
        self._held: complex | None = None

    def take(self, message: Message) -> None:
        """Pass a page's message to the session."""
        session, self.stale = self.session, True
        match message:
            case Look(kind="look"):
                self.camera, self._framed = message.camera.camera, None
            case Look(kind="resize"):
                self._show(self._framed, replace(self.camera, size=message.camera.camera.size))
            case Touch():
                self._touch(message)
            case Activate():
                session.dismiss()
                session.activate(message.action)
            case Fill() if session.overlays.dialog and session.overlays.dialog.number == message.dialog:
                (session.submit if message.kind == "submit" else session.fill)(message.texts)
            case Cancel():
                session.command(Command.CANCEL)
            case Seek():
                session.seek(message.position)

    def let_go(self) -> None:
        """End any drag, as when the connection drops in the middle of one."""
        if self._held is not None:
            point, self._held = self._held, None
            self.session.gesture(Gesture.RELEASE, point, 0)
            self.session.look(self.camera.scale)

    def frame(self, writer: FrameWriter) -> dict[str, object]:
        """Give all that has changed on the page."""
        session, workspace = self.session, self.session.workspace
        view = session.view()
        if session.framing and session.framing is not self._followed:
            self._followed = session.framing
            if region := session.framing.region_for(self.camera, self._framed):
                self._show(region, self.camera)
        session.look(self.camera.scale, self._held is not None)
        frame = writer.frame(view, session.scene() if workspace else [], self.camera)
        moved, self._camera_moved, self.stale = self._camera_moved, False, False
        marking = bool(workspace and workspace.mode is workspace.photo)
        return frame | {"camera_moved": moved, "dragging": self._held is not None, "loupe": marking}

    def picture(self) -> Callable[[], bytes]:
        """Note what is on show, and give the slow work of drawing that as a PNG with its caption."""
        if not self.session.workspace:
            raise ScenarioError("There is no table to share yet.")
        shown, half = self.session.workspace.mode.on_show(), self.camera.size / self.camera.scale / 2
        region = Region(self.camera.centre - half, self.camera.centre + half)
        return partial(captioned_png, shown.result, shown.slide, self.session.scene(), region)

    def _show(self, region: Region | None, camera: Camera) -> None:
        self.camera = Camera.fit(region, camera.size) if region else camera
        self._framed, self._camera_moved = region, True

    def _touch(self, touch: Touch) -> None:
        session, self.camera = self.session, touch.camera.camera
        point, radius = self.camera.to_table(complex(touch.x, touch.y)), touch.radius / self.camera.scale
        if touch.kind in ("tap", "press"):
            self.let_go()
            session.dismiss()
            session.look(self.camera.scale, held=True)
            self._held = point if session.gesture(Gesture.PRESS, point, radius) else None
            if touch.kind == "tap" and self._held is None:
                session.gesture(Gesture.CLICK, point, radius)
        if self._held is not None:
            self._held = point
            if touch.kind == "drag":
                session.gesture(Gesture.DRAG, point, radius)
            elif touch.kind != "press":
                self.let_go()
