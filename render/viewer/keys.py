"""The command that each key gives, and the help that lists them."""

import pygame
from pygame import Rect

from searoom.render.interaction.inputs import Command
from searoom.render.viewer.widgets import Ui

#: Control, or Command on a Mac.
CONTROL = pygame.KMOD_CTRL | pygame.KMOD_META
PLAIN = {
    pygame.K_RETURN: Command.CONFIRM,
    pygame.K_KP_ENTER: Command.CONFIRM,
    pygame.K_ESCAPE: Command.CANCEL,
    pygame.K_F1: Command.HELP,
    pygame.K_1: Command.REPLAY,
    pygame.K_2: Command.PLAN,
    pygame.K_3: Command.SET_UP,
    pygame.K_4: Command.PHOTO,
    pygame.K_f: Command.FIT,
    pygame.K_m: Command.MEASURE,
    pygame.K_a: Command.TOGGLE_ARCS,
    pygame.K_LEFT: Command.LEFT,
    pygame.K_RIGHT: Command.RIGHT,
    pygame.K_UP: Command.UP,
    pygame.K_DOWN: Command.DOWN,
    pygame.K_SPACE: Command.PLAY_OR_PAUSE,
    pygame.K_HOME: Command.FIRST,
    pygame.K_END: Command.LAST,
    pygame.K_TAB: Command.NEXT,
    pygame.K_e: Command.EDIT,
    pygame.K_r: Command.OWN_DICE,
    pygame.K_g: Command.SUGGEST,
    pygame.K_o: Command.OTHER_ORDERS,
    pygame.K_n: Command.ADD,
    pygame.K_d: Command.COPY,
    pygame.K_c: Command.TO_CONTACT,
    pygame.K_DELETE: Command.DELETE,
    pygame.K_BACKSPACE: Command.TAKE_BACK,
    pygame.K_COMMA: Command.TURN_LEFT,
    pygame.K_PERIOD: Command.TURN_RIGHT,
}
WITH_CONTROL = {
    pygame.K_n: Command.START_SCREEN,
    pygame.K_o: Command.OPEN,
    pygame.K_v: Command.PASTE,
    pygame.K_q: Command.QUIT,
    pygame.K_s: Command.SAVE,
    pygame.K_e: Command.EXPORT,
    pygame.K_z: Command.UNDO,
    pygame.K_y: Command.REDO,
}
#: What Shift turns a command into.
SHIFTED = {
    Command.SAVE: Command.SAVE_AS,
    Command.UNDO: Command.REDO,
    Command.TOGGLE_ARCS: Command.HIDE_ARCS,
    Command.NEXT: Command.PREVIOUS,
    Command.LEFT: Command.FAR_LEFT,
    Command.RIGHT: Command.FAR_RIGHT,
    Command.UP: Command.FAR_UP,
    Command.DOWN: Command.FAR_DOWN,
    Command.TURN_LEFT: Command.TURN_LEFT_FINELY,
    Command.TURN_RIGHT: Command.TURN_RIGHT_FINELY,
}
ZOOMS = {pygame.K_PLUS: 1, pygame.K_EQUALS: 1, pygame.K_KP_PLUS: 1, pygame.K_MINUS: -1, pygame.K_KP_MINUS: -1}
#: By scancode, which is the place of a key whatever is printed on it.
US_KEYS = {
    **{pygame.KSCAN_A + i: pygame.K_a + i for i in range(26)},
    **{pygame.KSCAN_1 + i: pygame.K_1 + i for i in range(9)},
    pygame.KSCAN_COMMA: pygame.K_COMMA,
    pygame.KSCAN_PERIOD: pygame.K_PERIOD,
}

#: The two columns of the help.
LEFT = {
    "Anywhere": {
        "1, 2, 3, 4": "Replay, Plan, Set up, Photo",
        "Wheel, + and -": "Zoom about the pointer",
        "Trackpad": "Scroll to pan, and pinch to zoom",
        "Right drag": "Pan; so does a drag on the bare table",
        "F": "Fit the table, or the pieces",
        "M": "Measure between any two things",
        "A, right click": "A ship's arcs and range bands",
        "Shift+A": "Hide all arcs",
        "Esc": "Let go, or close a box",
        "F1, ?": "This help",
    },
    "Files": {
        "Ctrl+Z, Ctrl+Y": "Undo, redo",
        "Ctrl+S": "Save; with Shift, save as",
        "Ctrl+O": "Open",
        "Ctrl+V": "On the start screen, paste a fleet list",
        "Ctrl+N": "The start screen",
        "Ctrl+E": "Export a picture, a GIF or a page",
        "Ctrl+Q": "Quit",
    },
    "Replay": {"Space": "Play or pause", "Left, Right": "Step through the events", "Home, End": "First, last"},
}
RIGHT = {
    "Plan": {
        "Tab": "The next ship that is due",
        "Drag": "Plot a move to the pointer",
        "Enter": "Commit the move or the shot",
        "E": "Edit the order",
        "R": "Commit it with your own dice",
        "G": "Suggest moves for your goals",
        "O": "Other orders",
    },
    "Set up": {
        "N": "Add a piece",
        "Arrows": "Nudge; with Shift, ten times as far",
        "Comma, full stop": "Turn 15 degrees; with Shift, 1",
        "C": "Snap to contact with the nearest",
        "E": "Edit it, or type a position",
        "D": "Add another like it",
        "Delete": "Remove it, and its orders",
    },
    "Photo": {
        "Drag": "Mark a ship, from stern to bow",
        "N": "Add a piece by hand",
        "Tab": "Skip a hidden corner",
        "Arrows": "Refine the last point",
        "Backspace": "Take it back",
        "Enter": "Finish, or plot a move",
    },
}


def latin_key(event: pygame.Event) -> int:
    """Give the key that was pressed or, if that is no shortcut, the one that a US keyboard has in its place."""
    key: int = event.key
    if (key, event.scancode) == (pygame.K_SEMICOLON, pygame.KSCAN_COMMA):
        return pygame.K_PERIOD  # a French keyboard has its full stop there
    if key in PLAIN or key in ZOOMS or pygame.K_a <= key <= pygame.K_z:
        return key
    return US_KEYS.get(event.scancode, key)


def command_for(event: pygame.Event) -> Command | None:
    key = latin_key(event)
    if event.unicode == "?" and key != pygame.K_COMMA:
        return Command.HELP
    command = (WITH_CONTROL if event.mod & CONTROL else PLAIN).get(key)
    return SHIFTED.get(command, command) if command and event.mod & pygame.KMOD_SHIFT else command


def draw_help(ui: Ui, rect: Rect) -> None:
    half = Rect(rect.topleft, (rect.width // 2, rect.height))
    for i, topics in enumerate((LEFT, RIGHT)):
        with ui.column(half.move(i * half.width, 0), f"help {i}") as column:
            for topic, keys in topics.items():
                column.heading(topic)
                column.pairs(keys, indent=125)
