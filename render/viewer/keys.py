"""The help overlay."""

from collections.abc import Sequence

from pygame import Rect

from searoom.render.viewer.shell import Dialog, Shell
from searoom.render.viewer.widgets import Button, Ui

LEFT = {
    "Anywhere": {
        "1, 2, 3, 4": "Replay, Plan, Set up, Photo",
        "Wheel, + and -": "Zoom about the pointer",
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
        "Ctrl+N": "The start screen",
        "Ctrl+E": "Export a picture, a GIF or a page",
        "Ctrl+Q": "Quit",
    },
    "Replay": {"Space": "Play or pause", "Left, Right": "Step through the events", "Home, End": "First, last"},
}
RIGHT = {
    "Plan": {
        "Tab": "The next ship",
        "Drag": "Plot a move to the pointer",
        "Enter": "Commit the move or the shot",
        "E": "Edit the order's keys",
        "R": "Commit it with your own dice",
        "G": "Suggest moves for your goals",
        "O": "Other orders",
    },
    "Set up": {
        "N": "Add a piece",
        "Arrows": "Nudge; with Shift, ten times as far",
        "Comma, full stop": "Turn 15 degrees; with Shift, 1",
        "C": "Snap to contact with the nearest",
        "E": "Edit its keys, or type a position",
        "D": "Add another like it",
        "Delete": "Remove it, and its orders",
    },
    "Photo": {
        "N": "Add a piece",
        "Tab": "Skip a hidden corner",
        "Arrows": "Refine the last click",
        "Backspace": "Take it back",
        "Enter": "Place the piece",
    },
}


class Help(Dialog):
    width, height = 860, 630

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Keys")

    def body(self, ui: Ui, rect: Rect) -> None:
        half = Rect(rect.topleft, (rect.width // 2, rect.height))
        for i, topics in enumerate((LEFT, RIGHT)):
            with ui.column(half.move(i * half.width, 0), f"help {i}") as column:
                for topic, keys in topics.items():
                    column.heading(topic)
                    column.pairs(keys, indent=125)

    def buttons(self) -> Sequence[Button]:
        return [Button("Close", self.close, chosen=True)]
