"""A page's side of the socket, with no browser."""

import json
import time
import urllib.error
import urllib.request

from websockets.sync.client import connect

CAMERA = {"x": 0, "y": 900, "scale": 1, "width": 900, "height": 900}


def fetch(url, data=None, **headers):
    """Give the status, headers and body of a request, made with no proxy."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        response = opener.open(urllib.request.Request(url, data, headers))
    except urllib.error.HTTPError as refusal:
        response = refusal
    with response:
        return response.status, response.headers, response.read()


def socket_to(link, name="one", **options):
    return connect(
        f"{link.replace('http', 'ws', 1)}visitors/{name}/socket", proxy=None, legacy=True, max_size=None, **options
    )


class Client:
    def __init__(self, server, name="one"):
        self.address, self.socket = f"{server.link}visitors/{name}", socket_to(server.link, name)
        self.send("resize", camera=CAMERA)

    def receive(self):
        self.frame = json.loads(self.socket.recv(30))
        if self.frame["view"]:
            self.view = self.frame["view"]
        return self.frame

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"kind": kind, **fields}))
        while not self.receive()["answer"]:
            pass

    def wait_until(self, holds):
        limit = time.monotonic() + 30
        while not holds():
            assert time.monotonic() < limit
            time.sleep(0.03)
            self.send("look", camera=CAMERA)

    def action(self, label):
        return next(action for action in _actions(self.view["dialog"] or self.view["screen"]) if f"/{label}" in action)

    def press(self, label):
        self.send("activate", action=self.action(label))

    def touch(self, kind, point):
        self.send(kind, camera=CAMERA, x=point.real, y=900 - point.imag, radius=4)

    def submit(self, **texts):
        self.send("submit", dialog=self.view["dialog"]["number"], texts=texts)

    @property
    def message(self):
        return self.view["message"]["lines"][0]["text"] if self.view["message"] else ""


def _actions(data):
    if isinstance(data, dict):
        if data.get("action"):
            yield data["action"]
        data = list(data.values())
    for item in data if isinstance(data, list) else ():
        yield from _actions(item)
