"""What a page may send. Anything else closes its socket."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from searoom.render.scene.camera import CLOSEST, WIDEST, Camera
from searoom.rulesets.core import limits

type Pixels = Annotated[float, Field(ge=-1e8, le=1e8)]
type Text = Annotated[str, Field(max_length=limits.BYTES // 40)]


class _Checked(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class PageCamera(_Checked):
    """The camera as the page keeps it: the pixel at which the table's origin lies, the scale, and the view's size."""

    x: Pixels
    y: Pixels
    scale: Annotated[float, Field(ge=WIDEST, le=CLOSEST)]
    width: Annotated[float, Field(ge=1, le=8000)]
    height: Annotated[float, Field(ge=1, le=8000)]

    @classmethod
    def of(cls, camera: Camera) -> PageCamera:
        origin, size = camera.to_screen(0j), camera.size
        return cls(x=origin.real, y=origin.imag, scale=camera.scale, width=size.real, height=size.imag)

    @property
    def camera(self) -> Camera:
        size = complex(self.width, self.height)
        return Camera((size / 2 - complex(self.x, self.y)).conjugate() / self.scale, self.scale, size)


class Look(_Checked):
    """The user has panned or zoomed, or the room for the table has been resized."""

    kind: Literal["look", "resize"]
    camera: PageCamera


class Touch(_Checked):
    """A finger or a pointer did something at a pixel. A tap is a press that does not move."""

    kind: Literal["tap", "press", "drag", "release"]
    camera: PageCamera
    x: Pixels
    y: Pixels
    #: How near to a thing it must be to pick it.
    radius: Annotated[float, Field(ge=0, le=40)]


class Activate(_Checked):
    """A button or a card was pressed."""

    kind: Literal["activate"]
    action: Text


class Fill(_Checked):
    """The fields of the dialog with this number were typed in, and perhaps confirmed."""

    kind: Literal["fill", "submit"]
    dialog: int
    texts: Annotated[dict[Text, Text], Field(max_length=200)]


class Seek(_Checked):
    """The timeline's slider was moved."""

    kind: Literal["seek"]
    position: Annotated[float, Field(ge=0, le=1e6)]


class Cancel(_Checked):
    """Escape was pressed."""

    kind: Literal["cancel"]


type Message = Look | Touch | Activate | Fill | Seek | Cancel

MESSAGES: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="kind")])
