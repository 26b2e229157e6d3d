"""Photo: enter a real table from a picture of it."""

import os
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from searoom.render.interaction import adding
from searoom.render.interaction.chooser import Chooser
from searoom.render.interaction.context import Context
from searoom.render.interaction.dialogs import Question
from searoom.render.interaction.files import folder_of
from searoom.render.interaction.inputs import NUDGES, Command
from searoom.render.interaction.mode import Mode
from searoom.render.interaction.panel import Action, Offer, Panel
from searoom.render.interaction.photo_corners import Calibrating
from searoom.render.interaction.photo_picture import ENDINGS, Picture, dimmed
from searoom.render.interaction.photo_tasks import Placing, Task, accuracy
from searoom.render.interaction.view import LARGE, SMALL, Line
from searoom.render.scene import theme
from searoom.render.scene.items import Label, Raster, Region, Scene, Shape, Style
from searoom.render.scene.pieces import table_scene, whole
from searoom.rulesets.core.names import counted
from searoom.rulesets.core.table import Piece, Table
from searoom.scenarios.measuring.photo import Calibration, read_photo


class PhotoMode(Mode):
    name = "Photo"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.task: Task | None = None
        #: The scenario's photo, once it has been read.
        self.picture: Picture | None = None
        self.calibration: Calibration | None = None
        #: It as it is, where the other modes have it dimmed.
        self._bright: Raster | None = None
        self._followed: object = None
        self.edited()

    @property
    def table(self) -> Table:
        return self.document.scenario.start

    def edited(self) -> None:
        """Keep the picture under the table true to the scenario, whichever mode is on show."""
        found, table = read_photo(self.document.scenario.data, self.table.unit), Region(0j, self.table.size)
        if (wanted := (found, table)) == self._followed:
            return
        known = self.task.clicks.picture if self.task else self.picture
        self._followed, self.picture, self.calibration, self.context.photo, self.task = wanted, None, None, None, None
        if found is None:
            return
        name, calibration = found
        folder = self.document.folder or Path()

        def read(_: object) -> tuple[Picture, Raster, Raster]:
            # A scenario that was sent with its photo finds it in the same folder.
            path = folder / (name if os.path.isfile(folder / name) else Path(name).name)  # noqa: PTH113
            picture = known if known and known.path.resolve() == path.resolve() else Picture(path)
            raster = picture.under(calibration.to_pixels, table)
            return picture, raster, dimmed(raster)

        def show(done: tuple[Picture, Raster, Raster]) -> None:
            if wanted == self._followed:
                (self.picture, self._bright, self.context.photo), self.calibration = done, calibration
                if self.context.mode == self.name:
                    self.viewpoint.frame(done[1].region.padded(10))

        self.overlays.start("Straightening the photo", read, show)

    def load(self, path: Path, known: Calibration | None = None) -> None:
        """Start to measure a picture, from the corners that are `known` if any are."""
        region = Region(0j, self.table.size)

        def read(_: object) -> Calibrating:
            picture = Picture(path)
            to_pixels = picture.flat(region)
            return Calibrating(self.context, picture, to_pixels, picture.under(to_pixels, region), known)

        def show(task: Calibrating) -> None:
            self.task, self.context.mode = task, self.name
            self.viewpoint.frame(task.raster.region.padded(10))

        self._leave(partial(self.overlays.start, f"Opening {path.name}", read, show))

    def refresh(self) -> None:
        """Marks outlast a visit to another tab, and any edit that leaves their piece as it was."""
        if isinstance(task := self.task, Placing) and not task.current:
            self.task = None

    def press(self, point: complex) -> bool:
        return bool(self.task and self.task.clicks.press(point))

    def drag(self, point: complex) -> None:
        if self.task:
            self.task.clicks.drag(point)

    def release(self, point: complex) -> None:
        if self.task:
            self.task.clicks.release()

    def click(self, point: complex) -> None:
        if not self.task and (piece := self.viewpoint.piece_at(self.table.pieces.values(), point)):
            self._place(piece)

    def commands(self) -> Mapping[Command, Action | None]:
        if not self.task:
            return {Command.ADD: self._list if self.calibration else None}
        clicks = self.task.clicks
        return {
            **{command: partial(clicks.nudge, way / abs(way)) for command, way in NUDGES.items()},
            Command.TAKE_BACK: clicks.take_back,
            Command.NEXT: clicks.skip if isinstance(self.task, Placing) else None,
        }

    def escape(self) -> None:
        self._leave(self._cancel)

    def undo(self) -> Action | None:
        """While there are marks, it takes back the last."""
        return self.task.clicks.take_back if self.task and self.task.clicks.points else super().undo()

    def scene(self, under: Scene) -> Scene:
        marks = self.task.clicks.marks() if self.task else []
        if isinstance(self.task, Calibrating):
            return [self.task.raster, *marks]
        if not (self.context.photo and self._bright):
            return table_scene(self.table, under=under)
        # Only outlines, so that the photo shows how well each fits.
        scene: Scene = [self._bright, *under]
        busy = self.task.piece.id if isinstance(self.task, Placing) else None
        for piece in self.table.pieces.values():
            if piece.in_play and piece.id != busy:
                colour = theme.side_colour(self.table, piece.side)
                style = Style(stroke=colour, width=1 + bool(piece.tolerance), dashed=not piece.tolerance)
                scene += Shape.of(piece.outline.drawn_at(piece.pose), style)
                if piece.group == "ships":  # a bare base looks the same from either end
                    bow = [piece.pose.place(piece.outline.radius * point) for point in (-0.2, 0.4j, 0.2)]
                    scene.append(Shape.line(bow, style))
                scene += [] if busy else [Label(piece.id, piece.pose.at, colour, piece.outline.radius * (1 + 1j))]
        return scene + marks

    def loupe(self, side: int) -> Raster | None:
        return self.task.clicks.loupe(side) if self.task else None

    def hint(self) -> str:
        if self.task:
            return self.task.hint()
        return "Choose a piece to place, or press N to add one." if self.calibration else "Open a photo of the table."

    def actions(self) -> Sequence[Offer]:
        if task := self.task:
            return [Offer("Cancel", self.escape), Offer(task.verb, self._finish if task.ready else None, True)]
        if not self.picture:
            return [Offer("Open a photo", self._choose, True)]
        again = Offer(
            "Corners",
            partial(self.load, self.picture.path, self.calibration),
            hint="Move the four corners, or change what they measure",
        )
        return [Offer("New photo", self._choose), again, Offer("Add", self._list, True, "N")]

    def fill_panel(self, panel: Panel) -> None:
        panel.text("Photo", size=LARGE, bold=True)
        if self.task:
            self.task.fill_panel(panel)
        elif not self.calibration:
            panel.text("Photograph the table from above, with all of the mat or a sheet of paper in view.")
            panel.text("Paper next to the ships, taken from close by, measures best.", theme.MUTED, SMALL)
        else:
            panel.text("Choose a piece, then click the corners of its base.")
            for piece in self.table.pieces.values():
                colour = theme.MUTED if piece.tolerance else theme.WARNING
                lines = [Line(piece.id), Line(f"{piece.type}, {accuracy(piece, self.table.unit)}", colour, SMALL)]
                panel.card(lines, partial(self._place, piece), stripe=theme.side_colour(self.table, piece.side))
        if "photo" in self.document.scenario.data and not self.task:
            panel.gap()
            remove = partial(self.document.change, None, {"photo": None})
            panel.buttons([Offer("Remove the photo", remove, hint="The pieces stay where they are")])

    def _finish(self) -> None:
        assert self.task
        self.task.finish(self._finished)

    def _finished(self) -> None:
        self.edited()
        if isinstance(self.task, Calibrating) and self.context.photo:  # the corners were left as they were
            self.viewpoint.frame(self.context.photo.region.padded(10))
        self.task = None

    def _choose(self) -> None:
        self.overlays.open(Chooser(self.overlays, "Open", folder_of(self.document), ENDINGS, self.load))

    def _place(self, piece: Piece, new: Mapping[str, Any] | None = None) -> None:
        if self.picture and self.calibration:
            self.task = Placing(self.context, self.picture, self.calibration, piece, new)

    def _list(self) -> None:
        adding.pick(self.context, lambda group, new: self._place(adding.trial(self.context, group, new), new))

    def _leave(self, then: Action) -> None:
        """Do something that ends the task, once any clicks are given up."""
        if clicks := len(self.task.clicks.pixels) if self.task else 0:
            text = f"You have made {counted(clicks, 'mark')} that will be lost."
            self.overlays.open(
                Question(self.overlays, "Discard your marks?", text, {"Discard": then}, "Keep them", True)
            )
        else:
            then()

    def _cancel(self) -> None:
        if isinstance(self.task, Calibrating):
            self.viewpoint.frame(whole(self.table))
        self.task = None
