"""All that a front end shows, apart from the table itself, as frozen data.

An `action` is a name to pass back to `Session.activate`. It is None where there is nothing to do.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from searoom.render.scene import theme
from searoom.render.scene.camera import Camera
from searoom.render.scene.items import Region
from searoom.render.scene.theme import Colour

#: Sizes of type, in pixels at the usual scale.
SMALL, BODY, LARGE, HUGE = 13, 15, 19, 44
#: The camera stays where it is rather than come closer by less than this factor.
WORTH_ZOOMING = 1.2
type DialogKind = Literal["question", "list", "form", "choices", "help"]


class Line(NamedTuple):
    """A paragraph in one style. An empty one takes no room."""

    text: str
    colour: Colour = theme.TEXT
    size: int = BODY
    bold: bool = False


def detail(text: str, colour: Colour = theme.MUTED) -> Line:
    """Make a line of small type, to go under one that matters more."""
    return Line(text, colour, SMALL)


@dataclass(frozen=True)
class Button:
    label: str
    action: str | None
    #: Whether it is the selected one of a row, or the one that `Command.CONFIRM` presses.
    chosen: bool = False
    hint: str = ""
    #: The name of a picture to show in place of the label: "Play", "Pause", "Next" or "Back".
    icon: str = ""
    #: A front end with a camera uses that in place of the action, and calls `Session.open_photo`.
    asks_for_photo: bool = False


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Text:
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Pairs:
    """Labels, each with its value beside it."""

    rows: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Row:
    """Buttons side by side."""

    buttons: tuple[Button, ...]
    label: str = ""


@dataclass(frozen=True)
class Card:
    """A box of text, such as one entry of a list."""

    lines: tuple[Line, ...]
    action: str | None = None
    chosen: bool = False
    stripe: Colour | None = None
    #: A small button in its corner.
    close: Button | None = None
    #: The action for when the pointer rests on it.
    on_hover: str | None = None
    #: If this is set, scroll the card into view, and again only when this changes.
    follow: str = ""


@dataclass(frozen=True)
class Diagram:
    """A base with its bow up, and points on it, in millimetres."""

    rim: tuple[complex, ...]
    arrow: tuple[complex, ...]
    #: Each point has a colour, and a radius in pixels.
    points: tuple[tuple[complex, Colour, int], ...]


@dataclass(frozen=True)
class QrCode:
    """A link for a phone to scan, as rows of squares. Each is 1 where it is dark."""

    rows: tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class DieButton:
    #: Its colour and face in words, such as "red hit".
    name: str
    #: Empty until it is rolled.
    face: str
    colour: Colour
    action: str | None
    chosen: bool


@dataclass(frozen=True)
class Dice:
    """Dice as they lie."""

    dice: tuple[DieButton, ...]


@dataclass(frozen=True)
class Gap:
    """A little space between two blocks."""


type Block = Heading | Text | Pairs | Row | Card | Diagram | QrCode | Dice | Gap


@dataclass(frozen=True)
class Field:
    """A box for text. Its name is what `Session.fill` takes."""

    name: str
    text: str = ""
    placeholder: str = ""
    #: Whether typing starts here.
    first: bool = False
    #: Fields with the same row go side by side, under that title.
    row: str = ""
    #: A sentence to show above it.
    about: str = ""
    #: What to call it, if not by its name.
    label: str = ""
    #: Whether it takes many lines, to be pasted where Searoom cannot read the clipboard.
    many_lines: bool = False


@dataclass(frozen=True)
class Timeline:
    """A slider over the events of a replay. Event i is complete at position i + 1, which `Session.seek` takes."""

    #: Each event's sentence and colour.
    events: tuple[tuple[str, Colour], ...]
    position: float
    current: int
    #: Back, Play or Pause, and Next.
    transport: tuple[Button, ...]
    speed: Button


@dataclass(frozen=True)
class Framing:
    """A request to move the camera, which is the front end's own. Follow each request once."""

    number: int
    region: Region
    #: Whether to move only if part of the region is out of view, and then to come no closer.
    only_if_hidden: bool = False
    #: How many times closer to come all the same, unless the user has placed the camera by hand.
    zoom: float = 1
    #: Whether a camera that the user has placed by hand stays where it is, whatever is out of view.
    optional: bool = False
    #: What to show instead if the camera already shows just that region.
    closer: Region | None = None

    def region_for(self, camera: Camera, framed: Region | None) -> Region | None:
        """Give the region to show, or None to stay. `framed` is the last one shown, unless the user has moved since."""
        if not self.only_if_hidden:
            return self.closer if self.closer and self.region == framed else self.region
        if self.optional and not framed:
            return None
        middle, half = self.region.centre, camera.size / camera.scale / 2
        near = Region.around([*self.region, middle - half / self.zoom, middle + half / self.zoom])
        if framed and Camera.fit(near, camera.size).scale > WORTH_ZOOMING * camera.scale:
            return near
        in_view = Region(camera.centre - 0.94 * half, camera.centre + 0.94 * half)
        if self.region == framed or all(map(in_view.holds, self.region)):
            return None
        if self.optional:
            return self.region
        return Region.around([*self.region.padded(0.08 * abs(self.region.size)), middle - half, middle + half])


@dataclass(frozen=True)
class TableView:
    """All that surrounds an open table."""

    title: str
    #: The toolbar's groups of buttons.
    filing: tuple[Button, ...]
    history: tuple[Button, ...]
    tabs: tuple[Button, ...]
    tools: tuple[Button, ...]
    #: It changes when the panel starts on a new subject, and should scroll back to its top.
    subject: int
    panel: tuple[Block, ...] = ()
    #: The buttons that stay in view at the foot of the panel.
    footer: tuple[Button, ...] = ()
    #: What goes under the table: a sentence on what to do next, or the replay's controls.
    bar: str | Timeline = ""


@dataclass(frozen=True)
class StartView:
    """The first screen. The session's scene is a demo's, once `region` is known, and `action` opens that demo."""

    menu: tuple[Block, ...]
    region: Region | None
    action: str | None


@dataclass(frozen=True)
class DialogView:
    """A box over the screen. One of the kind "help" has no body, as only a front end knows its own keys."""

    #: No two dialogs have the same number.
    number: int
    kind: DialogKind
    title: str
    fields: tuple[Field, ...]
    body: tuple[Block, ...]
    buttons: tuple[Button, ...]
    error: str


@dataclass(frozen=True)
class JobView:
    """The progress of some slow work. The fraction is 0 until there is any to report."""

    label: str
    fraction: float
    stop: Button | None


@dataclass(frozen=True)
class View:
    screen: StartView | TableView
    #: While there is a dialog, nothing else answers.
    dialog: DialogView | None
    message: Card | None
    jobs: tuple[JobView, ...]
