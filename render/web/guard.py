"""The checks that every request and socket passes before anything else sees it."""

import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

#: The page loads nothing from elsewhere, runs no inline script, cannot be framed, and tells nobody its address.
HEADERS = frozendict(
    {
        "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
        "Referrer-Policy": "same-origin",
        "Cross-Origin-Resource-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
    }
)


class Guard:
    """Lets through only those whose path starts with the link's secret, and that no other site has sent."""

    def __init__(self, app: ASGIApp, secret: str) -> None:
        self.app, self.secret = app, secret

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        if scope["type"] == "lifespan" or self._admits(scope):
            await self.app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            refusal = PlainTextResponse("This link is not for this table. Scan the QR code again.", 403)
            await refusal(scope, receive, send_with_headers)

    def _admits(self, scope: Scope) -> bool:
        headers, given = Headers(scope=scope), scope["path"].removeprefix("/").partition("/")[0]
        same_origin = headers.get("origin") in (None, f"http://{headers.get('host')}")
        return secrets.compare_digest(given.encode(errors="replace"), self.secret.encode()) and same_origin
