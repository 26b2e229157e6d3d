"""Measuring a photograph by the four corners of a rectangle of known size."""

import math
from collections.abc import Mapping
from functools import partial
from typing import Any

import shapely

from searoom.geometry.fitting.least_squares import CORNERS, landmarks
from searoom.geometry.fitting.perspective import camera_misfit
from searoom.geometry.plane import Floats, to_xy
from searoom.render.interaction import photo_edits
from searoom.render.interaction.context import Context
from searoom.render.interaction.dialogs import Form, Option, Picker, Question
from searoom.render.interaction.panel import Action, Offer, Panel
from searoom.render.interaction.photo_clicks import Clicks
from searoom.render.interaction.photo_picture import Picture
from searoom.render.interaction.photo_tasks import Task
from searoom.render.interaction.view import SMALL
from searoom.render.scene import theme
from searoom.render.scene.items import Raster
from searoom.rulesets.core import names
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.schema.fields import Extent
from searoom.rulesets.schema.spec import Spec
from searoom.scenarios.measuring.photo import PAPER, Calibration

MAT = "Mat"
#: In `unlikeliness`: the most for a shape that fits, and by how much another must be worse to be doubted.
PLAUSIBLE, WORSE = 9, 3
#: Someone who photographs a mat fills more of the picture with it than this.
SMALL_MAT = 0.25


class _Size(Spec):
    size: Extent


class Calibrating(Task):
    verb = "Use these corners"

    def __init__(
        self, context: Context, picture: Picture, to_pixels: Floats, raster: Raster, known: Calibration | None
    ) -> None:
        self.context, self.table, self.raster, self.known = context, context.document.scenario.start, raster, known
        self.clicks = Clicks(context.viewpoint, picture, to_pixels, 4)
        self.things = {MAT: self.table.size, **PAPER}
        self.thing, self.size = MAT, self.table.size
        if known:
            self.clicks.restore(known.corners)
            alike = (
                name for name, size in self.things.items() if min(abs(known.size - s) for s in _both_ways(size)) < 1
            )
            self._use(next(alike, ""), known.size)

    @property
    def ready(self) -> bool:
        return len(self.clicks.pixels) == 4

    def finish(self, then: Action) -> None:
        """Asks first where the corners look more like those of something else."""
        pixels, picture = list(self.clicks.pixels.values()), self.clicks.picture.size
        others = {name: size for name, size in self.things.items() if (name == MAT) != (self.thing == MAT)}
        if self.thing not in self.things or not (
            doubt := _doubt(pixels, picture, self.size, others, self.thing == MAT)
        ):
            self._record(self.thing, self.size, then)
            return
        answers: dict[str, Action] = {
            f"It is {_called(name)}": partial(self._record, name, size, then)
            for name, size in {**others, self.thing: self.size}.items()
        }
        title, text = f"Is this {_called(self.thing)}?", f"{doubt} The wrong size would spoil every measurement."
        self.context.overlays.open(Question(self.context.overlays, title, text, answers, risky=True))

    def _record(self, thing: str, size: complex, then: Action) -> None:
        pixels, picture = list(self.clicks.pixels.values()), self.clicks.picture
        if thing == MAT:
            found = Calibration.from_clicks(pixels, size, size / 2, picture.size)
        else:  # anything else may lie either way, so the photo need not be turned
            ways = [Calibration.from_clicks(pixels, way, self.table.size / 2, picture.size) for way in _both_ways(size)]
            found = max(ways, key=lambda way: sum(way.corners[:2]).imag)
        document = self.context.document
        before = document.scenario.data.get("photo")
        photo_edits.record(document, picture.path, found, thing == MAT)
        placed = [piece.id for piece in document.scenario.start.pieces.values() if piece.tolerance]
        if self.known and placed and before != document.scenario.data["photo"]:
            self.context.overlays.warn(f"Place {names.listed(placed)} again: the old corners no longer hold.")
        elif abs((bottom := found.corners[1] - found.corners[0]).imag) > abs(bottom.real):
            self.context.overlays.say("The photo is turned a quarter, so that the mat lies as the table does.")
        then()

    def hint(self) -> str:
        if self.ready:
            return "Drag any mark to refine it, then press Enter."
        return f"Click corner {len(self.clicks.points) + 1} of 4, in any order. Hold and drag to refine it."

    def fill_panel(self, panel: Panel) -> None:
        unit = self.table.unit
        panel.text("Click the four corners of something flat whose size is known.")
        things = self.things
        buttons = [Offer(name, partial(self._use, name, size), name == self.thing) for name, size in things.items()]
        panel.buttons([*buttons, Offer("A base", self._list_bases, self.thing not in things)])
        size = f"{unit.text(self.size.real)} by {unit.text(self.size.imag)}"
        panel.buttons([Offer(size, self._ask_size, hint="Type another size")], "Size")
        if self.thing != MAT:
            panel.text("It is put in the middle of the table, so the table's edges mean nothing.", theme.MUTED, SMALL)

    def _use(self, thing: str, size: complex) -> None:
        self.thing, self.size = thing, size

    def _list_bases(self) -> None:
        options = [
            Option(piece.id, piece.type, partial(self._use, piece.id, 2 * marks["front right"]))
            for piece in self.table.pieces.values()
            if (marks := landmarks(piece.outline)).keys() >= set(CORNERS) and piece.group == "ships"
        ]
        self.context.overlays.open(Picker(self.context.overlays, "Whose base?", options))

    def _ask_size(self) -> None:
        def apply(changes: dict[str, Any]) -> None:
            self.size = _Size.read(values | changes, self.table.unit).size

        values = {"size": self.table.unit.export(self.size)}
        self.context.overlays.open(Form(self.context.overlays, "Its two sides", values, _Size, apply))


def _called(thing: str) -> str:
    return "the mat" if thing == MAT else thing


def _both_ways(size: complex) -> tuple[complex, complex]:
    return size, complex(size.imag, size.real)


def _doubt(pixels: list[complex], picture: complex, size: complex, others: Mapping[str, complex], mat: bool) -> str:
    """Why four corners seem to be those of one of the `others`, if they do."""
    misfits = {name: _misfit(pixels, picture, other) for name, other in others.items()}
    likeliest = min(misfits, key=misfits.__getitem__)
    if misfits[likeliest] > PLAUSIBLE:
        return ""
    if _misfit(pixels, picture, size) > misfits[likeliest] + WORSE:
        return f"These corners have more the shape of {'a sheet of paper' if mat else 'the mat'}."
    share = shapely.MultiPoint(to_xy(pixels)).convex_hull.area / (picture.real * picture.imag)
    return f"It fills only {share:.0%} of the photo, as a sheet of paper would." if mat and share < SMALL_MAT else ""


def _misfit(pixels: list[complex], picture: complex, size: complex) -> float:
    try:
        return camera_misfit(Calibration.from_clicks(pixels, size, 0j, picture).to_pixels, picture)
    except ScenarioError:
        return math.inf
