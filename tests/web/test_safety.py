"""What the server promises, each tried on loopback."""

import io
import threading
from types import SimpleNamespace

import PIL.Image
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

import searoom
from searoom.render.interaction import photo
from searoom.render.interaction.inputs import Command
from searoom.render.interaction.session import Session
from searoom.render.web import routes
from searoom.render.web.served_table import MOST_VISITORS
from searoom.rulesets.core import limits
from searoom.scenarios.document import Document
from searoom.scenarios.file.confinement import confined_to
from tests.scenarios.camera import as_file
from tests.scenarios.duel import ship, text
from tests.viewer.driver import Driver
from tests.web.client import Client, fetch, socket_to

DUEL = text(ship("a", (600, 200)), ship("b", (600, 700)))
PICTURE = PIL.Image.new("RGB", (640, 480), "navy")


def plotting(server, name="one", at=600 + 200j):
    client = Client(server, name)
    client.press("Plan")
    client.touch("tap", at)
    return client


@pytest.mark.parametrize("path", ["", "page.js", "fonts/SourceSansPro-Bold.ttf", "visitors/one/ruling.png"])
def test_every_request_needs_the_secret(serve, path):
    server = serve(DUEL)
    client = Client(server)
    root, secret, _ = server.link.rsplit("/", 2)
    assert fetch(server.link + path)[0] == 200
    for wrong in (f"{root}/", f"{root}/{secret[:-1]}/", f"{root}/{secret}x/", f"{root}/%C3%A9/"):
        assert fetch(wrong + path)[0] == 403
    assert len(secret) >= 22 and secret not in serve().link and client.view


def test_a_socket_and_an_upload_need_the_secret_and_the_same_origin(serve):
    server = serve(DUEL)
    client, root = Client(server), server.link.rsplit("/", 2)[0]
    for link, origin in ((f"{root}/wrong/", root), (server.link, "http://elsewhere.example"), (server.link, "null")):
        with pytest.raises(InvalidStatus, match="403"):
            socket_to(link, origin=origin)
        assert fetch(f"{link}visitors/one/photo", as_file(PICTURE), Origin=origin)[0] == 403
    assert fetch(f"{client.address}/photo", as_file(PICTURE), Origin=root)[0] == 204


def test_the_page_may_load_nothing_from_elsewhere(serve):
    assert "default-src 'self'" in fetch(serve().link)[1]["Content-Security-Policy"]


def test_no_file_is_served_but_the_pages_own(serve):
    assert {fetch(serve(DUEL).link + path)[0] for path in ("../routes.py", "%2e%2e/routes.py", "table.toml")} == {404}


def test_a_visitor_is_offered_no_file_dialog(serve):
    client = Client(serve(DUEL))
    assert client.view["screen"]["filing"] == []
    client.press("Take a photo")
    assert client.view["dialog"] is None and "only at the computer" in client.message


@pytest.mark.parametrize(
    "keys",
    [{"components": "mine.toml"}, {"components": "missing.toml"}, {"photo": {"file": "p.jpg", "pixels": [40, 30]}}],
)
def test_a_visitor_can_name_no_file_and_learns_nothing_of_one(tmp_path, keys):
    (tmp_path / "mine.toml").write_text("private = ")
    document = Document(DUEL, folder=tmp_path)
    with confined_to([]), pytest.raises(searoom.ScenarioError, match="only at the computer"):
        document.change(None, keys)
    assert document.version.text == DUEL


def test_visitors_act_within_that_confinement(serve, tmp_path):
    (tmp_path / "mine.toml").write_text('game = "star-wars-armada"')
    table = serve(DUEL).table
    with pytest.raises(searoom.ScenarioError, match="only at the computer"), table.acting():
        table.document.change(None, {"components": "mine.toml"})


@pytest.mark.parametrize(
    "message", ["{", '{"kind": "open", "path": "x"}', '{"kind": "seek", "position": NaN}', b"x", "x" * 300_000]
)
def test_a_bad_message_closes_only_its_own_socket(serve, message):
    server = serve(DUEL)
    bad, good = Client(server, "bad"), Client(server)
    with pytest.raises(ConnectionClosed):
        bad.socket.send(message)
        while True:
            bad.receive()
    good.press("Plan")


def test_there_is_a_limit_to_visitors(serve):
    server = serve(DUEL)
    clients = [Client(server, str(n)) for n in range(MOST_VISITORS)]
    with pytest.raises(ConnectionClosed):
        Client(server, "late")
    clients[0].socket.close()
    clients[1].wait_until(lambda: not server.table.visitors["0"].connections)
    assert Client(server, "late").view


def test_uploads_have_limits_of_size_pixels_and_rate(serve, monkeypatch):
    monkeypatch.setattr(routes, "UPLOAD_BYTES", 20_000)
    monkeypatch.setattr(limits, "JPEG_PIXELS", 100_000)
    client = Client(serve(DUEL))
    assert fetch(f"{client.address}/photo", bytes(20_001))[0] == 413
    assert fetch(f"{client.address}/photo", as_file(PIL.Image.new("RGB", (400, 300))))[0] == 204
    client.wait_until(lambda: "megapixels" in client.message)
    statuses = [fetch(f"{client.address}/photo", b"x")[0] for _ in range(routes.UPLOADS_A_MINUTE)]
    assert statuses[-3:] == [204, 429, 429]


def test_a_photo_is_decoded_off_the_request_loop_and_loses_its_location(serve, monkeypatch, tmp_path):
    answered, decode, exif = threading.Event(), photo.decode, PIL.Image.Exif()
    monkeypatch.setattr(photo, "decode", lambda content: answered.wait(30) and decode(content))
    exif[0x8825] = {1: "N", 2: (51.0, 30.0, 0.0)}
    server = serve(DUEL)
    sender, other = Client(server), Client(server, "other")
    fetch(f"{sender.address}/photo", as_file(PICTURE, exif=exif, comment="Home"))
    other.press("Fit")
    answered.set()
    other.wait_until(lambda: server.table.visitors["other"].images)
    (number,), (saved,) = server.table.visitors["other"].images, tmp_path.glob("*.jpg")
    for content in (fetch(f"{other.address}/images/{number}")[2], saved.read_bytes()):
        assert not PIL.Image.open(io.BytesIO(content)).getexif() and b"Home" not in content


def test_a_dropped_connection_and_a_restart_lose_nothing(serve):
    server = serve(DUEL)
    plotting(server).socket.close()
    Client(server).press("Commit")
    server.stop()
    assert len(serve().table.document.scenario.orders) == 1


def test_of_two_orders_given_at_once_the_later_is_refused_aloud(serve, tmp_path):
    server = serve(DUEL)
    first, second = plotting(server), plotting(server, "two", 600 + 700j)
    outdated = second.action("Commit")
    first.press("Commit")
    second.send("activate", action=outdated)
    assert "table has changed" in second.message
    assert [order["ship"] for order in searoom.load(tmp_path / "table.toml").data["orders"]] == ["a"]


def test_a_form_never_overwrites_an_edit_made_while_it_was_open():
    document = Document(DUEL)
    session = Session(document, remote=True)
    session.workspace.switch("Set up")
    session.workspace.context.selected = "a"
    session.command(Command.EDIT)
    assert session.asking
    document.change(document.entry_of(document.scenario.start.pieces["a"]), {"speed": 1})
    session.submit({"speed": "3"})
    assert document.scenario.start.pieces["a"].speed == 1 and "Someone else" in session.message


def test_an_outside_change_to_the_file_is_not_overwritten(serve, tmp_path):
    table, path = serve(DUEL).table, tmp_path / "table.toml"
    with table.acting():
        path.write_text(f"# mine\n{DUEL}")
        table.document.change(None, {"title": "Theirs"})
    assert path.read_text().startswith("# mine")


def test_the_viewer_shows_a_code_and_serves_its_table_until_it_leaves_it(monkeypatch):
    monkeypatch.setattr("searoom.render.web.server.network_address", lambda: "127.0.0.1")
    viewer = Driver(Document(DUEL))
    viewer.click("Phone")
    code, address, _ = viewer.viewer.session.view().dialog.body
    invitation = SimpleNamespace(link=address.lines[0].text)
    assert fetch(invitation.link)[0] == 200 and len(code.rows) > 21
    client = plotting(invitation)
    client.press("Commit")
    assert len(viewer.document.scenario.orders) == 1
    viewer.viewer.sharing.follow(None)
    with pytest.raises(OSError, match="refused"):
        fetch(invitation.link)
