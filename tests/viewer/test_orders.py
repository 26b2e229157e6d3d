"""Orders that are typed or picked, and the seed that they roll from."""

from itertools import count

import pytest

from searoom.rulesets import game_named
from searoom.scenarios.bundled import example
from searoom.scenarios.document import Document
from searoom.scenarios.file.loader import loads
from searoom.scenarios.file.starter import starter
from tests.viewer.driver import CTRL, Driver

SHIP = '[[ships]]\nid = "{}"\ntype = "{}"\nside = "{}"\nat = [600, {}]\nspeed = 1\nheading = {}\n'
FLEETS = SHIP.format("a", "Victory II", "red", 200, 0) + SHIP.format("b", "CR90 A", "blue", 500, 180)
DUEL = 'game = "star-wars-armada"\n' + FLEETS
GAME = 'game = "star-wars-armada"\nplay = "game"\nfirst = "red"\n' + FLEETS
SHOT = {"ship": "a", "attack": "b", "from": "front", "to": "front"}
REAL = {"roll": ["red hit", "red hit", "red crit"], "defend": []}


@pytest.fixture(autouse=True)
def seeds(monkeypatch):
    numbers = count(101)
    monkeypatch.setattr("secrets.randbelow", lambda _: next(numbers))


def planning(text, ship):
    player = Driver(Document(text), size=(1280, 1000))
    player.key("2")
    player.click(player.mode.table.pieces[ship].pose.at)
    player.settle()
    return player


def test_a_seed_comes_with_the_first_roll_and_undo_does_not_roll_again():
    document, other = Document(DUEL), Document(DUEL)
    document.commit({"ship": "b", "move": "0"})
    assert "seed" not in document.version.text
    document.commit(SHOT)
    other.commit(SHOT)
    assert (document.scenario.start.seed, other.scenario.start.seed) == (101, 102)
    rolled = document.version.text
    document.undo()
    assert "seed" not in document.version.text
    document.commit(SHOT)
    assert document.version.text == rolled


def test_real_dice_need_no_seed():
    document = Document(DUEL)
    document.commit(SHOT | REAL)
    assert "seed" not in document.version.text


@pytest.mark.parametrize("first", [{}, REAL], ids=["dice", "unnamed card"])
def test_no_seed_is_added_that_would_change_an_earlier_ruling(first):
    order = "".join(f"{key} = {value!r}\n" for key, value in (SHOT | first).items())
    document = Document(DUEL + "[[orders]]\n" + order)
    before = [(event.text, event.explanation.effects) for event in document.scenario.steps[0].events]
    document.commit(SHOT | {"ship": "b", "attack": "a"})
    assert "seed" not in document.version.text
    assert [(event.text, event.explanation.effects) for event in document.scenario.steps[0].events] == before


@pytest.mark.parametrize(
    ("name", "seed"), [("dystopian-wars", 101), ("kings-of-war-armada", 101), ("star-wars-armada", None)]
)
def test_a_new_file_has_its_own_seed_unless_that_would_draw_cards(name, seed):
    assert loads(starter(game_named(name))).data.get("seed") == seed


def test_any_stack_of_dials_can_be_set_from_the_panel():
    player = planning(GAME, "a")
    for label in ["Repair", "Navigate", "Back", "Repair", "Concentrate fire"]:
        player.click(label)
    assert player.document.entries("orders") == [{"ship": "a", "dials": ["repair", "repair", "concentrate fire"]}]


def test_a_written_order_names_the_ship_and_takes_a_plain_list():
    player = planning(GAME, "a")
    player.key("o")
    player.click("Write an order")
    box = player.spot("another key").rect
    player.enter("dials = repair, navigate, sqadron")
    assert "Did you mean" in player.message and player.spot("another key").rect == box
    player.key("a", CTRL)
    player.enter("dials = repair, navigate, squadron")
    assert player.document.entries("orders") == [{"ship": "a", "dials": ["repair", "navigate", "squadron"]}]


def test_commas_in_text_make_no_list():
    player = planning(DUEL, "a")
    player.key("o")
    player.settle()
    player.click("Write an order")
    player.enter("manual = Engine Techs, again; tokens = repair, navigate")
    assert player.document.entries("orders") == [
        {"ship": "a", "manual": "Engine Techs, again", "tokens": ["repair", "navigate"]}
    ]


def test_real_dice_go_with_a_volley():
    text = example("fire-as-she-bears").read_text()
    player = Driver(Document(text[: text.index("[[orders]]")]), size=(1280, 1000))
    for _ in player.mode.table.pieces:
        player.key("tab")
        player.settle()
        if found := [(measured, shot) for measured, shot in player.mode.shots.found if shot.order]:
            break
    measured, shot = found[0]
    player.click(f"{measured.a} {shot.source} at {measured.b}")
    player.key("r")
    roll = {weapon: [1] * number for weapon, number in shot.dice.items()}
    player.fill(roll=", ".join(f"{weapon} = {faces}" for weapon, faces in roll.items()))
    assert player.document.entries("orders")[0]["fire"][0]["roll"] == roll


def test_an_error_does_not_hide_the_last_box_of_a_long_form():
    player = Driver(Document(DUEL))
    player.key("3")
    player.click(600 + 200j)
    player.key("e")
    last = list(player.dialog.fields)[-1]
    player.fill(**{last: "nonsense, 1"})
    player.settle()
    assert player.message and player.spot(last).rect.height == 28
