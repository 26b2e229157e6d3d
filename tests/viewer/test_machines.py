"""Dense screens, trackpads, and keyboards other than the US one."""

import pygame
import pytest

from searoom.render.interaction.inputs import Command
from searoom.render.viewer import keys
from searoom.scenarios.bundled import example
from searoom.scenarios.document import Document
from tests.viewer.driver import CTRL, SHIFT, Driver


def dispute(size=(1280, 720)):
    player = Driver(Document.copy_of(example("ram-dispute")), size)
    player.key("3")
    player.settle()
    return player


@pytest.mark.parametrize(
    ("printed", "place", "mod", "command"),
    [
        ("\N{CYRILLIC SMALL LETTER YA}", pygame.KSCAN_Z, CTRL, Command.UNDO),
        ("\N{CYRILLIC SMALL LETTER EF}", pygame.KSCAN_A, SHIFT, Command.HIDE_ARCS),
        ("\N{CYRILLIC SMALL LETTER YU}", pygame.KSCAN_PERIOD, 0, Command.TURN_RIGHT),
        ("\N{GREEK SMALL LETTER SIGMA}", pygame.KSCAN_S, CTRL, Command.SAVE),
        (";", pygame.KSCAN_Q, CTRL, Command.QUIT),  # Greek
        ("z", pygame.KSCAN_W, CTRL, Command.UNDO),  # French, as are the rest
        ("w", pygame.KSCAN_Z, CTRL, None),
        ("a", pygame.KSCAN_Q, 0, Command.TOGGLE_ARCS),
        ("\N{LATIN SMALL LETTER E WITH ACUTE}", pygame.KSCAN_2, 0, Command.PLAN),
        (",", pygame.KSCAN_M, 0, Command.TURN_LEFT),
        (";", pygame.KSCAN_COMMA, 0, Command.TURN_RIGHT),
    ],
)
def test_shortcuts_work_on_other_layouts(printed, place, mod, command):
    event = pygame.Event(pygame.KEYDOWN, key=ord(printed), scancode=place, mod=mod, unicode=printed)
    assert keys.command_for(event) is command


def test_two_fingers_pan_a_pinch_zooms_and_a_wheel_still_zooms():
    player = dispute()
    player.hover((400, 300))
    start = player.viewer.camera.now
    player.post(pygame.MOUSEWHEEL, precise_x=0.0, precise_y=0.3)
    player.post(pygame.MOUSEWHEEL, precise_x=0.0, precise_y=1.0)
    player.post(pygame.MULTIGESTURE, num_fingers=2, pinched=0.001)
    player.frame()
    panned = player.viewer.camera.now
    assert panned.scale == start.scale
    assert panned.centre.imag > start.centre.imag
    player.frame(1)
    player.post(pygame.MULTIGESTURE, num_fingers=2, pinched=0.05)
    player.frame()
    pinched = player.viewer.camera.now
    assert pinched.scale > panned.scale
    assert pinched.to_table(400 + 300j) == pytest.approx(panned.to_table(400 + 300j))
    player.wheel((400, 300), -1)
    assert player.viewer.camera.now.scale < pinched.scale


def test_a_dense_screen_has_the_same_window_in_twice_the_pixels_and_takes_clicks_in_points():
    plain, dense = dispute(), dispute((2560, 1440))
    dense.viewer.ui.density = 2
    dense.hover((0, 0))
    assert dense.viewer.camera.now.scale == pytest.approx(2 * plain.viewer.camera.now.scale)
    dense.click(plain.pixel(plain.mode.table.pieces["victory"].pose.at))
    assert dense.context.selected == "victory"
    dense.click(plain.pixel("Plan"))
    assert dense.context.mode == "Plan"
