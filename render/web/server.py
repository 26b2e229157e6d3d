"""Listening for phones on the local network."""

import secrets
import socket
import threading

import uvicorn

from searoom.render.web.routes import application
from searoom.render.web.served_table import ServedTable
from searoom.rulesets.core.errors import SearoomError

MESSAGE_BYTES = 200_000


class Server:
    """Serves one table at `link`, on a thread of its own, from when it is made until it is stopped."""

    def __init__(self, table: ServedTable, host: str | None = None, port: int = 0) -> None:
        """By default it takes this computer's address on its network, and any free port."""
        self.table, host = table, host or network_address()
        try:
            listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except OSError as error:
            raise SearoomError(f"Cannot listen on {host}: {error.strerror}.", "Try another --host or --port.") from None
        # Connections inherit this. Without it, each small frame would wait for the last one to be acknowledged.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        shown = network_address() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        secret = secrets.token_urlsafe(16)
        self.link = f"http://{shown}:{listener.getsockname()[1]}/{secret}/"
        config = uvicorn.Config(
            application(table, secret),
            ws_max_size=MESSAGE_BYTES,
            limit_concurrency=200,
            log_level="error",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=1,
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()

    def wait(self) -> None:
        """Return once the server has stopped."""
        while self._thread.is_alive():
            self._thread.join(0.5)  # with no time limit, Windows would not hear Ctrl+C

    def stop(self) -> None:
        """Close every connection, so that the link no longer works."""
        self._server.should_exit = True
        self.wait()


def network_address() -> str:
    """Find the address by which others on the network reach this computer."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))  # an address kept for examples: this picks a route, and sends nothing
        except OSError:
            raise SearoomError("This computer is on no network.", "Join the same Wi-Fi as the phone.") from None
        return str(probe.getsockname()[0])
