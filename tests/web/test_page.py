"""The page in a real browser, at a phone's size and by touch."""

import io
import re
from importlib.resources import files
from typing import get_args

import numpy as np
import PIL.Image
import pytest

import searoom
from searoom.render.interaction.view import Block, QrCode
from searoom.rulesets import game_named
from searoom.scenarios.library.store import Library
from tests.scenarios.camera import Camera, as_file, photograph, pieces, stroke
from tests.scenarios.duel import ship, text

CAMERA = Camera(300 + 225j, 700, 35, 8, 0.01, size=2400 + 1800j)
#: They are bow to bow, about 100 mm apart, so a move straight ahead runs into the other in any of the games.
SHIPS = pieces(("CR90 Corvette A", 190 + 200j, 90), ("Victory II", 375 + 200j, 270))
DUEL = text(ship("a", (600, 200)), ship("b", (600, 700)))
OWN_CARD = {"name": "Own brig", "class": "medium", "movement": 5, "turn": 30, "structure": 30, "size": [1.6, 3.2]}


@pytest.fixture(scope="module")
def photo():
    return as_file(photograph(CAMERA, SHIPS))


@pytest.mark.parametrize(
    ("game", "types", "verdict"),
    [
        ("star-wars-armada", ("CR90 Corvette A", "Victory II"), "overlaps"),
        ("dystopian-wars", ("Pugio", "Gladius"), "collides with"),
        ("kings-of-war-armada", ("Own brig", "Own brig"), "own-brig"),
    ],
)
def test_from_the_link_to_a_ruling_in_twelve_gestures(serve, phone, photo, tmp_path, game, types, verdict):
    if game.startswith("kings"):  # no card of this game is bundled, so a player enters theirs once, beforehand
        Library(game_named(game)).save_type(
            OWN_CARD | {side: {"heavy": 1} for side in ("front", "left", "right", "rear")}
        )
    player = phone(serve())
    player.press(game_named(game).info.title)
    player.send_photo(photo)
    for piece, name in zip(SHIPS, types, strict=True):
        player.drag(*map(player.workspace.photo.stage.points, stroke(CAMERA, piece, np.random.default_rng(1))))
        player.type(name)
        player.press(name)
    player.press("Plot a move")
    assert verdict in player.text("#panel")
    player.press("Commit")
    assert player.gestures <= 12
    assert player.page.evaluate("document.documentElement.scrollWidth") == 360
    assert verdict in " ".join(event.text for event in searoom.run(searoom.load(tmp_path / "table.toml")).events)
    player.press("Share")
    picture = player.page.request.get(player.page.locator("#shared-picture").evaluate("image => image.src"))
    assert PIL.Image.open(io.BytesIO(picture.body())).size == (1200, 1400)


def test_an_attack_is_played_by_tapping_the_dice(serve, phone):
    player = phone(serve(text(ship("a", (600, 200)), ship("b", (600, 520)))))
    player.press("Plan")
    player.tap(600 + 200j)
    for label in ("a front at b", "Enter real dice", "Red double", "Red hit", "Done", "red double", "Spend evade"):
        player.press(label)
    player.press("Play it for me")
    assert "That is 1 damage." in player.text("#panel")


def test_a_list_is_searched_key_by_key_and_opens_at_its_top(serve, phone):
    player = phone(serve(DUEL))
    player.press("Set up")
    player.press("Add")
    player.button("Victory II").scroll_into_view_if_needed()
    box = player.page.locator("dialog[open] input")
    assert box.bounding_box()["y"] > player.page.locator("#dialog-title").bounding_box()["y"]
    player.press("Cancel")
    player.press("Add")
    assert player.page.locator("#dialog-scroll").evaluate("list => list.scrollTop") == 0
    player.type("nebulon")
    assert box.input_value() == "nebulon"
    assert "Nebulon-B" in player.text("#dialog-body") and "Victory" not in player.text("#dialog-body")


def test_an_attack_has_its_choices_in_view(serve, phone):
    player = phone(serve(text(ship("a", (600, 200)), ship("b", (600, 520)))))
    player.press("Plan")
    player.tap(600 + 200j)
    assert player.page.is_visible("#more")
    player.press("a front at b")
    choice, footer = player.button("Enter real dice").bounding_box(), player.page.locator("#footer").bounding_box()
    assert choice["y"] + choice["height"] <= footer["y"]


def test_a_game_starts_from_two_pasted_lists_after_a_wrong_tap(serve, phone, tmp_path):
    player = phone(serve())
    player.press("Dystopian Wars")
    player.press("Choose another game")
    player.press("Start from two fleet lists")
    player.paste("not a list")
    player.press("Add this list")
    assert player.text("#dialog-error") and player.page.input_value("textarea") == "not a list"
    # The blank lines take the first list past the most that a one-line box holds.
    for fleet in ("\n" * 2000 + "Faction: Rebel\nCR90 Corvette A (44)", "Faction: Empire\nVictory I (73)"):
        player.paste(fleet)
        player.press("Add this list")
    player.press("Start the game")
    assert "places an asteroid, a debris field or a station" in player.text("#panel")
    ships = [piece.type for piece in searoom.load(tmp_path / "table.toml").start.pieces.values() if piece.side]
    assert ships == ["CR90 Corvette A", "Victory I-class Star Destroyer"]


def test_a_table_that_the_host_chose_cannot_be_put_away(serve, phone):
    assert "Choose another game" not in phone(serve(DUEL)).text("#panel")


def test_two_phones_see_one_table_and_can_measure_and_replay(serve, phone):
    server = serve(DUEL)
    first, second = phone(server), phone(server, width=1280, height=720)
    first.press("Plan")
    first.tap(600 + 200j)
    first.press("Commit")
    second.press("Replay")
    assert "a flies 0 0" in second.text("#panel")
    first.press("Fit")
    first.press("Measure")
    first.tap(600 + 334.6j)
    first.tap(600 + 700j)
    # Two small bases, 71 mm long, whose centres are 365.4 mm apart.
    assert "294.4 mm" in first.text("#panel")


def test_a_pinch_zooms_at_once_with_no_server(serve, phone):
    server = serve(DUEL)
    player = phone(server)
    with server.table.lock:  # the table cannot answer
        player.touch("Start", 150 + 200j, 210 + 200j)
        player.touch("Move", 120 + 200j, 240 + 200j)
        player.page.wait_for_function(
            "/scale\\((2|1\\.99)/.test(document.getElementById('scene').getAttribute('transform'))"
        )
        player.touch("End")


def test_the_loupe_shows_while_a_ship_is_marked(serve, phone, photo):
    player = phone(serve(text()))
    player.send_photo(photo)
    player.drag(
        *map(player.workspace.photo.stage.points, stroke(CAMERA, SHIPS[0], np.random.default_rng(1))), lift=False
    )
    assert player.page.is_visible("#loupe")


def test_users_text_stays_text(serve, phone):
    name = "<img src=x onerror=alert(1)>"
    player = phone(serve(text(ship(name, (600, 200)), ship("</text><script>", (600, 700)))))
    player.press("Plan")
    player.tap(600 + 200j)
    assert name in player.text("#panel") and name in player.page.text_content("#scene")
    assert player.page.locator("main img, main script").count() == 0


def test_the_page_can_show_every_kind_of_block():
    script = (files("searoom.render.web") / "page/blocks.js").read_text("utf-8")
    drawn = set(re.findall(r"^  (\w+):", script.partition("const BLOCKS")[2], re.MULTILINE))
    assert drawn == {kind.__name__ for kind in get_args(Block.__value__) if kind is not QrCode}
