"""The session on its own, worked as a front end other than the window would work it."""

import dataclasses
import json
import subprocess
import sys

import pytest

from searoom.render.interaction.inputs import Command, Gesture
from searoom.render.interaction.session import Session
from searoom.scenarios.document import Document

SHIP = '[[ships]]\nid = "{}"\ntype = "CR90 A"\nat = [{}, 200]\nspeed = 1\n'
DUEL = 'game = "star-wars-armada"\n' + SHIP.format("a", 300) + SHIP.format("b", 900)
A, B, FINGER = 300 + 200j, 900 + 200j, 15
WITHOUT_PYGAME = """
import sys
sys.modules["pygame"] = None
from searoom.render.interaction.inputs import Gesture
from searoom.render.interaction.session import Session
from searoom.scenarios.document import Document

session = Session(Document(sys.argv[1]))
assert session.gesture(Gesture.PRESS, 300 + 200j, 5)
session.gesture(Gesture.DRAG, 310 + 500j, 5)
session.gesture(Gesture.RELEASE, 310 + 500j, 5)
assert session.scene()
[commit] = [button for button in session.view().screen.footer if button.label == "Commit move"]
session.activate(commit.action)
assert not session.view().message
print(session.document.entries("orders"))
"""


def action(session, label):
    return next(button.action for button in session.view().screen.footer if button.label == label)


def tap(session, point, radius=FINGER):
    session.gesture(Gesture.RELEASE if session.gesture(Gesture.PRESS, point, radius) else Gesture.CLICK, point, radius)


def test_a_move_is_plotted_and_committed_with_pygame_unimportable():
    done = subprocess.run([sys.executable, "-c", WITHOUT_PYGAME, DUEL], capture_output=True, text=True, check=False)
    # The ship swings about its bow, so both clicks go furthest, and a left turn puts its centre to the right.
    assert done.stdout == "[{'ship': 'a', 'move': 'L2', 'tool': 'left'}]\n", done.stderr


@pytest.mark.parametrize("command", [Command.REPLAY, Command.PLAN, Command.SET_UP, Command.PHOTO, Command.EDIT])
def test_a_view_is_frozen_data_that_can_be_sent(command):
    session = Session(Document(DUEL + '[[orders]]\nship = "b"\nmove = "0"\n'))
    session.command(Command.PLAN)
    tap(session, A)
    session.command(command)
    view = session.view()
    assert not view.message and view.screen.panel and view in {view}
    sent = json.dumps(dataclasses.asdict(view), default=lambda point: [point.real, point.imag])
    assert json.loads(sent)["screen"]["tabs"][0]["label"] == "Replay"


@pytest.mark.parametrize(("radius", "picked"), [(2, False), (FINGER, True)])
def test_a_finger_picks_from_further_than_a_mouse(radius, picked):
    assert Session(Document(DUEL)).gesture(Gesture.PRESS, A + 40, radius) is picked


def test_a_form_is_submitted_whole_and_a_refusal_keeps_what_was_typed():
    session = Session(Document(DUEL))
    tap(session, A)
    session.activate(action(session, "Edit"))
    session.submit({"move": "R2 R2"})
    assert session.view().dialog.buttons[-1].label == "Allow anyway"
    session.command(Command.CANCEL)
    assert {field.name: field.text for field in session.view().dialog.fields}["move"] == "R2 R2"
    session.submit({"move": "R1"})
    assert session.document.entries("orders") == [{"ship": "a", "move": "R1", "tool": "right"}]
    assert not session.view().dialog


def test_two_people_share_a_document_and_neither_acts_on_a_table_that_they_have_not_seen():
    document = Document(DUEL)
    first, second = Session(document), Session(document)
    tap(first, A)
    tap(second, B)
    outdated = action(second, "Commit move")
    first.activate(action(first, "Commit move"))
    second.activate(outdated)
    assert "has changed" in second.message and not first.message
    second.activate(action(second, "Commit move"))
    assert [order["ship"] for order in document.entries("orders")] == ["a", "b"]
