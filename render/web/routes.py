"""The page's addresses, all under the link's secret."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.resources import files

from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp
from starlette.websockets import WebSocket, WebSocketDisconnect

from searoom.render.web.frames import FrameWriter, encoded
from searoom.render.web.guard import Guard
from searoom.render.web.messages import MESSAGES
from searoom.render.web.served_table import ServedTable
from searoom.render.web.visitor import Visitor
from searoom.rulesets.core.errors import SearoomError

UPLOAD_BYTES = 40_000_000
UPLOADS_A_MINUTE = 10
TICK_SECONDS = 1 / 30
#: The codes with which a socket is closed.
BAD_MESSAGE, TABLE_FULL = 1008, 1013


def application(table: ServedTable, secret: str) -> ASGIApp:
    """Build the web application for a table."""
    handlers = _Handlers(table)
    routes = [
        WebSocketRoute("/visitors/{visitor}/socket", handlers.socket),
        Route("/visitors/{visitor}/photo", handlers.upload, methods=["POST"]),
        Route("/visitors/{visitor}/images/{number:int}", handlers.image),
        Route("/visitors/{visitor}/ruling.png", handlers.picture),
        Mount("/fonts", StaticFiles(directory=str(files("font_source_sans_pro") / "files"))),
        Mount("/", StaticFiles(directory=str(files("searoom.render.web") / "page"), html=True)),
    ]
    return Guard(Starlette(routes=[Mount(f"/{secret}", routes=routes)], lifespan=handlers.ticking), secret)


class _Handlers:
    def __init__(self, table: ServedTable) -> None:
        self.table = table
        self._uploads: deque[float] = deque(maxlen=UPLOADS_A_MINUTE)
        #: Pictures are drawn one at a time, as they share the back end's caches.
        self._drawing = asyncio.Lock()

    @asynccontextmanager
    async def ticking(self, _: Starlette) -> AsyncIterator[None]:
        """Keep replays playing and background work collected, for as long as the server runs."""

        async def tick() -> None:
            while True:
                began = time.monotonic()
                await asyncio.sleep(TICK_SECONDS)
                self.table.tick(min(time.monotonic() - began, 0.2))

        task = asyncio.create_task(tick())
        yield
        task.cancel()

    async def socket(self, socket: WebSocket) -> None:
        """Answer each message with a frame, and send one whenever anything else changes the page."""
        name = socket.path_params["visitor"][:64]
        await socket.accept()
        if not (visitor := self.table.visitor(name)):
            await socket.close(TABLE_FULL)
            return
        writer = FrameWriter(name, visitor.images)
        visitor.connections += 1
        visitor.stale = True
        receiving = asyncio.ensure_future(socket.receive_text())
        try:
            while True:
                await asyncio.wait([receiving], timeout=TICK_SECONDS)
                if answering := receiving.done():
                    message = MESSAGES.validate_json(receiving.result())
                    receiving = asyncio.ensure_future(socket.receive_text())
                    with self.table.acting():
                        visitor.take(message)
                if visitor.stale:
                    with self.table.acting():
                        frame = visitor.frame(writer)
                    await socket.send_json(frame | {"answer": answering})
        except ValidationError, KeyError:
            with suppress(WebSocketDisconnect):
                await socket.close(BAD_MESSAGE)
        except WebSocketDisconnect:
            pass
        finally:
            receiving.cancel()
            visitor.connections -= 1
            with self.table.acting():
                visitor.let_go()

    async def upload(self, request: Request) -> Response:
        """Take a photo. The session decodes it on another thread, and keeps it only without its metadata."""
        visitor, now = self._visitor(request), time.monotonic()
        if len(self._uploads) == UPLOADS_A_MINUTE and now - self._uploads[0] < 60:
            raise HTTPException(429, "That is too many photos in a minute. Wait a moment, and try again.")
        self._uploads.append(now)
        content = bytearray()
        async for chunk in request.stream():
            content += chunk
            if len(content) > UPLOAD_BYTES:
                raise HTTPException(413, f"That photo is over the limit of {UPLOAD_BYTES // 10**6} MB.")
        with self.table.acting():
            visitor.session.open_photo(bytes(content))
            visitor.stale = True
        return Response(status_code=204)

    async def image(self, request: Request) -> Response:
        """Give an image that a frame refers to."""
        if not (raster := self._visitor(request).images.get(request.path_params["number"])):
            raise HTTPException(404)
        content, media_type = await run_in_threadpool(encoded, raster)
        return Response(content, media_type=media_type, headers={"Cache-Control": "private, max-age=86400"})

    async def picture(self, request: Request) -> Response:
        """Give what a visitor is looking at, as a picture to share."""
        try:
            with self.table.acting():
                draw = self._visitor(request).picture()
            async with self._drawing:
                content = await run_in_threadpool(draw)
        except SearoomError as error:
            raise HTTPException(409, str(error)) from None
        return Response(content, media_type="image/png", headers={"Cache-Control": "no-store"})

    def _visitor(self, request: Request) -> Visitor:
        if not (visitor := self.table.visitors.get(request.path_params["visitor"])):
            raise HTTPException(404)
        return visitor
