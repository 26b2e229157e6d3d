"""What a new player is told and shown: the hints, the notes, and where the camera looks."""

import re

import pytest

import searoom
from searoom.render.interaction.inputs import Command, Gesture
from searoom.render.interaction.session import Session
from searoom.render.scene import theme
from searoom.render.scene.items import Badge
from searoom.scenarios.bundled import examples
from searoom.scenarios.document import Document
from tests.viewer.driver import Driver
from tests.viewer.test_turns import GAME, A, B, picked

KEYS_AND_MOUSE = re.compile(
    r"\b(Click|click (a|to)|Esc|Enter (commits|places|fires)|Arrows|Comma|[A-Z] (adds|types))\b"
)
RAM = """game = "dystopian-wars"
edition = "4.01"
ships = [
  { id = "a", type = "Auxilia", side = "red", at = [20, 10] },
  { id = "b", type = "Kaiser", side = "blue", at = [20, 20], heading = 180 },
]
"""
DISPLACED = """game = "star-wars-armada"
ships = [{ id = "a", type = "CR90 A", side = "red", at = [600, 200], speed = 1 }]
squadrons = [{ id = "x", type = "X-wing", side = "blue", at = [600, 280] }]
orders = [{ ship = "a", move = "0" }]
"""


def words(session):
    """The sentences on the screen. A button's hint is a tooltip, which a phone never shows."""
    screen = session.view().screen
    return [line.text for block in screen.panel for line in getattr(block, "lines", ())] + [str(screen.bar)]


@pytest.mark.parametrize("game", ["star-wars-armada", "kings-of-war-armada", "dystopian-wars"])
def test_a_phone_is_never_told_to_click_or_to_press_a_key(game):
    demo = next(path for path in examples().values() if f'game = "{game}"' in path.read_text("utf-8"))
    session, said = Session(Document.copy_of(demo), remote=True), []
    for command in (Command.PLAN, Command.SET_UP, Command.PHOTO, Command.MEASURE):
        session.command(command)
        said += words(session)
        ship = next(piece for piece in session.workspace.mode.table.pieces.values() if piece.in_play)
        session.gesture(Gesture.RELEASE if session.gesture(Gesture.PRESS, ship.pose.at, 1) else Gesture.CLICK, 0j, 1)
        said += words(session)
    assert any("Tap" in sentence for sentence in said)
    assert [sentence for sentence in said if KEYS_AND_MOUSE.search(sentence)] == []


def test_a_ship_with_a_shot_is_told_how_to_attack_before_it_moves():
    assert picked().mode.hint().startswith("Click a target to attack it.")


def test_the_camera_comes_close_to_a_move_and_keeps_it_in_view():
    player = Driver(Document(GAME))
    whole_table = player.viewer.camera.now.scale
    player.click("Next: a")
    player.settle()
    camera = player.viewer.camera.now
    assert camera.scale > 1.5 * whole_table
    assert all(camera.viewport.holds(camera.to_screen(end)) for end in [A, *player.mode.fan[0].ends.at])
    player.click("Commit move")
    player.settle()
    camera = player.viewer.camera.now
    assert camera.viewport.holds(camera.to_screen(B))


def test_a_camera_that_was_placed_by_hand_comes_no_closer():
    player = Driver(Document(GAME))
    player.wheel(A, -1)
    player.settle()
    scale = player.viewer.camera.now.scale
    player.click("Next: a")
    player.settle()
    assert player.viewer.camera.now.scale == scale


def test_the_tape_is_not_hidden_by_the_tools_handles():
    def has_handles():
        return any(isinstance(item, Badge) and item.text == "R1" for item in player.viewer.session.scene())

    player = picked()
    assert has_handles()
    player.click("Measure")
    assert not has_handles()
    player.click("Done")
    assert has_handles()


def test_a_choice_that_searoom_made_points_to_the_form_and_the_terminal_names_the_key():
    player = Driver(Document(DISPLACED))
    (note,) = [sentence for sentence in words(player.viewer.session) if "picks the place" in sentence]
    assert note.endswith("the nearest one is used. Edit the order to change that.")
    player.click("Edit order 1")
    assert "place" in player.dialog.fields
    assert searoom.run(player.document.scenario).events[-1].notes[-1].endswith("Say another with place.")


def test_a_plotted_ram_says_how_many_dice_to_roll_but_not_what_they_gave():
    player = picked(RAM, (20 + 10j) * 25.4)
    player.click("ram")
    player.settle()
    said = " ".join(words(player.viewer.session))
    assert re.search(r"Odds: \d+ dice", said) and "Strikes" not in said


def test_table_settings_leave_out_a_files_own_cards():
    player = Driver(Document(DISPLACED + '[[types]]\nname = "Mine"\nlike = "CR90 A"\n'))
    player.click("Set up")
    player.click("Table settings")
    player.click("More")
    assert "title" in player.dialog.fields and "types" not in player.dialog.fields


def test_a_kings_of_war_class_may_be_its_letter():
    player = Driver(Document('game = "kings-of-war-armada"\n'))
    player.click("Add")
    player.enter("Elohi")
    player.fill(Class="L", Movement='5"', Turn="Red", Structure="50")
    player.click(600 + 400j)
    assert player.document.scenario.start.pieces["elohi"].card.size_class == "large"


def test_an_imperium_fleet_is_not_tan_beside_an_orange_one():
    table = Document(RAM).scenario.table
    assert theme.side_colour(table, "red") == theme.LIVERIES["orange"]
    assert theme.side_colour(table, "blue") == theme.LIVERIES["blue"]
