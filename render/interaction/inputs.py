"""The names of what a user can do, other than working a control. A front end maps its keys and touches to them."""

from enum import StrEnum, auto


class Gesture(StrEnum):
    """What a pointer or a finger does at a point of the table.

    If a `PRESS` is taken, any `DRAG` and a `RELEASE` follow. If not, the front end pans, or else sends a `CLICK`.
    """

    HOVER = auto()
    PRESS = auto()
    DRAG = auto()
    RELEASE = auto()
    CLICK = auto()
    #: Show or hide the arcs of the piece that is there.
    INSPECT = auto()
    #: The pointer is no longer over the table.
    LEAVE = auto()


class Command(StrEnum):
    """A request that needs no pointer. One that means nothing in the mode or dialog on show is ignored."""

    # The session's.
    START_SCREEN = auto()
    OPEN = auto()
    PASTE = auto()
    QUIT = auto()
    HELP = auto()
    # Those of any open table. A dialog takes the first two as well.
    CONFIRM = auto()
    CANCEL = auto()
    SAVE = auto()
    SAVE_AS = auto()
    EXPORT = auto()
    UNDO = auto()
    REDO = auto()
    REPLAY = auto()
    PLAN = auto()
    SET_UP = auto()
    PHOTO = auto()
    MEASURE = auto()
    FIT = auto()
    TOGGLE_ARCS = auto()
    HIDE_ARCS = auto()
    # Directions, which nudge a piece or step through a list.
    LEFT = auto()
    RIGHT = auto()
    UP = auto()
    DOWN = auto()
    FAR_LEFT = auto()
    FAR_RIGHT = auto()
    FAR_UP = auto()
    FAR_DOWN = auto()
    # The modes' own.
    PLAY_OR_PAUSE = auto()
    FIRST = auto()
    LAST = auto()
    NEXT = auto()
    PREVIOUS = auto()
    EDIT = auto()
    OWN_DICE = auto()
    SUGGEST = auto()
    OTHER_ORDERS = auto()
    ADD = auto()
    COPY = auto()
    DELETE = auto()
    TAKE_BACK = auto()
    TO_CONTACT = auto()
    TURN_LEFT = auto()
    TURN_RIGHT = auto()
    TURN_LEFT_FINELY = auto()
    TURN_RIGHT_FINELY = auto()


#: The way that each direction goes on the table, in steps.
NUDGES: frozendict[Command, complex] = frozendict(
    {Command.LEFT: -1, Command.RIGHT: 1, Command.UP: 1j, Command.DOWN: -1j}
    | {Command.FAR_LEFT: -10, Command.FAR_RIGHT: 10, Command.FAR_UP: 10j, Command.FAR_DOWN: -10j}
)
