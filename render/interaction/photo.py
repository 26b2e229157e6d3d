"""Photo: enter a real table from a picture of it, with one stroke for each ship."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from searoom.render.interaction import photo_drawing, photo_edits
from searoom.render.interaction.chooser import Chooser
from searoom.render.interaction.context import Context
from searoom.render.interaction.dialogs import Question
from searoom.render.interaction.files import folder_of
from searoom.render.interaction.inputs import NUDGES, Command
from searoom.render.interaction.mode import PLAN, Mode
from searoom.render.interaction.panel import Action, Offer, Panel
from searoom.render.interaction.photo_choices import pick_piece, pick_reference
from searoom.render.interaction.photo_edits import Subject
from searoom.render.interaction.photo_hulls import Tracing, hull_buttons
from searoom.render.interaction.photo_picture import ENDINGS, Picture, decode, read_file
from searoom.render.interaction.photo_source import PhotoSource
from searoom.render.interaction.photo_stage import Stage
from searoom.render.interaction.photo_tasks import Measuring, Placing, Reference, Task
from searoom.render.interaction.plot import Plot
from searoom.render.interaction.view import SMALL, Line, detail
from searoom.render.interaction.viewpoint import around_pieces
from searoom.render.scene import theme
from searoom.render.scene.items import Raster, Region, Scene
from searoom.render.scene.pieces import table_scene
from searoom.rulesets.core import names
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.table import Piece, Table
from searoom.rulesets.schema.setup import GROUPS
from searoom.scenarios.measuring.photo_marks import PhotoMark
from searoom.scenarios.measuring.photo_placing import mark_piece
from searoom.scenarios.measuring.photo_record import PhotoRecord

#: A press that moves by fewer of the screen's pixels than this is a tap.
TAP = 8


class PhotoMode(Mode):
    name = "Photo"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.source = PhotoSource(context)
        #: Points that are being set by hand.
        self.task: Task | None = None
        #: The ends of the stroke on the stage, while it is drawn and until its ship is found.
        self.stroke: tuple[complex, complex] | None = None
        self._drawing = False
        #: The stage that the camera was last asked to show, or None if that was the table.
        self._framed: Stage | None = None
        self._staged: Stage | None = None
        self.edited()

    @property
    def table(self) -> Table:
        return self.document.scenario.start

    @property
    def stage(self) -> Stage | None:
        return self.source.stage

    @property
    def record(self) -> PhotoRecord:
        assert self.source.record
        return self.source.record

    def edited(self) -> None:
        """Keep the picture true to the scenario, and the camera on whichever of it and the table is on show."""
        self.source.follow(under_table=self.context.mode != self.name)
        self._follow_stage()

    def tick(self, seconds: float) -> bool:
        if not (self._drawing or self.overlays.dialog or self.overlays.jobs):
            self.stroke = None
        return self._follow_stage()

    def load(self, source: Path | bytes) -> None:
        """Make a picture the scenario's photo. What is kept is a copy, without its location or other metadata."""

        def read(_: object) -> tuple[Picture, bytes]:
            picture = decode(source) if isinstance(source, bytes) else decode(read_file(source), source.name)
            return picture, picture.as_jpeg()

        def show(done: tuple[Picture, bytes]) -> None:
            picture, jpeg = done
            photo_edits.attach(self.document, jpeg, picture.size, picture.focal(picture.size))
            self.context.mode, self.task = self.name, None
            self.edited()

        self._leave(partial(self.overlays.start, "Opening the photo", read, show))

    def refresh(self) -> None:
        """Points set by hand outlast a visit to another tab, and any edit that leaves their piece as it was."""
        if self.task and self.task.subject and not self._is_current(self.task.subject):
            self.task = None

    def press(self, point: complex) -> bool:
        if self.task:
            return self.task.clicks.press(point)
        self._drawing = bool(self.stage and self.stage.region.holds(point))
        self.stroke = (point, point) if self._drawing else None
        return self._drawing

    def drag(self, point: complex) -> None:
        if self.task:
            self.task.clicks.drag(point)
        elif self.stroke and self._drawing:
            self.stroke = self.stroke[0], point

    def release(self, point: complex) -> None:
        drawing, self._drawing = self._drawing, False
        if self.task:
            self.task.clicks.release()
        elif drawing and self.stroke and self.stage:
            start, self.stroke = self.stroke[0], (self.stroke[0], point)
            if abs(point - start) < self.viewpoint.millimetres(TAP):
                self.stroke = None
                self.click(start)
            else:
                self._stroked(self.stage, start, point)

    def click(self, point: complex) -> None:
        if self.task or not (self.stage and self.stage.region.holds(point)):
            return
        piece = photo_drawing.piece_at(self.stage, self.table, self.record, point)
        if piece or self.selected:
            self.context.selected = piece.id if piece else None
        elif not self.record.is_measured:
            self.overlays.warn("First drag along a ship, from its stern to its bow.")
        else:
            found = partial(self._tapped, self.stage.pixel(point))
            pick_piece(self.context, self.record, "What is this?", ("squadrons", "obstacles"), found)

    def hover(self, point: complex) -> None:
        return

    def commands(self) -> Mapping[Command, Action | None]:
        if not self.task:
            return {Command.ADD: self._add_by_hand if self.stage else None}
        clicks = self.task.clicks
        return {
            **{command: partial(clicks.nudge, way / abs(way)) for command, way in NUDGES.items()},
            Command.TAKE_BACK: clicks.take_back,
            Command.NEXT: clicks.skip if self.task.subject else None,
        }

    def escape(self) -> None:
        self.context.selected = None
        self._leave(partial(setattr, self, "task", None))

    def undo(self) -> Action | None:
        """While points are being set, it takes back the last."""
        return self.task.clicks.take_back if self.task and self.task.clicks.points else super().undo()

    def scene(self, under: Scene) -> Scene:
        if not self.stage:
            return table_scene(self.table, under=under)
        busy = self.task.subject.piece.id if self.task and self.task.subject else None
        return [
            self.stage.raster,
            *photo_drawing.marks_scene(self.stage, self.table, self.record, self.context.selected, busy),
            *(photo_drawing.stroke_scene(*self.stroke) if self.stroke else []),
            *(self.task.clicks.marks() if self.task else []),
        ]

    def loupe(self, side: int) -> Raster | None:
        return self.task.clicks.loupe(side) if self.task else None

    def hint(self) -> str:
        if self.task:
            return self.task.hint()
        if not self.stage:
            return "Start with a photo of the table."
        more = f" {self.overlays.click} any other piece." if self.record.is_measured else ""
        return f"Drag along each ship's base, from stern to bow.{more}"

    def actions(self) -> Sequence[Offer]:
        if task := self.task:
            return [
                Offer("Cancel", self.escape),
                Offer("Done", partial(self._finish, task) if task.ready else None, True),
            ]
        if not self.stage:
            label = "Take a photo" if self.overlays.remote else "Open a photo"
            return [Offer(label, self._choose, True, asks_for_photo=True)]
        ready = any(piece.group == "ships" for piece in photo_drawing.marked_pieces(self.table, self.record))
        return [
            Offer("New photo", self._choose, asks_for_photo=True),
            Offer("Plot a move", self._plot if ready else None, True),
        ]

    def fill_panel(self, panel: Panel) -> None:
        panel.title("Photo")
        if self.task:
            self.task.fill_panel(panel)
            return
        if self.stage:
            self._list_marks(panel)
        else:
            panel.text("Photograph the ships from above and a little to one side, so that their bases show.")
            if self.context.game.info.card_form:  # such a game has no bundled sizes for its hulls
                panel.text("First lay an A4 or Letter sheet flat beside them, to measure by.")
        if self.source.record:
            panel.gap()
            remove = partial(self.document.change, None, {"photo": None})
            panel.buttons([Offer("Remove the photo", remove, hint="The pieces stay where they are")])

    def _list_marks(self, panel: Panel) -> None:
        table, record = self.table, self.record
        marked = photo_drawing.marked_pieces(table, record)
        measure = partial(pick_reference, self.context, record, self._measure_by)
        if advice := photo_drawing.advice(table, record):
            offer = detail(f"{self.overlays.click} here to mark a sheet.", theme.ACCENT)
            panel.card([Line(advice, size=SMALL), offer], measure, stripe=theme.WARNING)
        for piece in marked:
            mark, chosen = record.mark_of(piece.id), piece.id == self.context.selected
            unsure = bool(mark and mark.method == "unsure")
            about = f"{piece.type}, {photo_drawing.accuracy(piece, mark, table.unit)}"
            lines = [Line(piece.id), detail(about, theme.WARNING if unsure else theme.MUTED)]
            select = partial(setattr, self.context, "selected", None if chosen else piece.id)
            panel.card(lines, select, chosen, theme.side_colour(table, piece.side))
            if speeds := piece.speed_choices():
                offers = [
                    Offer(str(speed), partial(self._set_speed, piece, speed), now) for speed, now in speeds.items()
                ]
                panel.buttons(offers, "Speed")
            if chosen or unsure:
                by_hand = Offer("Set by hand", partial(self._by_hand, Subject(piece)), hint="Under a loupe")
                panel.buttons([by_hand, Offer("Remove", partial(self._remove, piece))])
            if chosen and (hull := hull_buttons(self.context, piece, self._trace)):
                panel.buttons(hull)
        if waiting := [piece.id for piece in table.pieces.values() if piece.in_play and piece not in marked]:
            panel.detail(f"Not marked in this photo: {names.listed(waiting, 'and')}.", theme.WARNING)
        for reference in (mark for mark in record.marks if not mark.is_piece):
            drop = Offer("\N{MULTIPLICATION SIGN}", partial(photo_edits.remove_mark, self.document, record, reference))
            panel.card([Line(reference.name)], stripe=theme.ACCENT, close=drop)
        panel.buttons(
            [
                Offer("Add by hand", self._add_by_hand, hint="Set its corners under a loupe (N)"),
                Offer("Sheet, ruler or edge", measure, hint="Something more to measure the photo by"),
            ]
        )

    def _follow_stage(self) -> bool:
        """Drop what was being drawn on another picture, and move the camera. Return whether anything changed."""
        if self._staged is not self.stage:
            self._staged, self.task, self.stroke = self.stage, None, None
        wanted = self.stage if self.context.mode == self.name else None
        if wanted is self._framed:
            return False
        self._framed = wanted
        self.viewpoint.frame(wanted.region if wanted else self._table_region())
        return True

    def _table_region(self) -> Region:
        """Find what to show on leaving the picture: the move that is about to be plotted, or else all the pieces."""
        game, table = self.context.game, self.document.scenario.table
        piece = table.pieces.get(self.context.selected or "") if self.context.mode == PLAN else None
        if piece and piece.in_play and (movement := game.movement(table, piece)):
            return Plot(game, table, piece, movement, movement.start()).region
        return around_pieces(self.table)

    def _stroked(self, stage: Stage, stern: complex, bow: complex) -> None:
        """Ask which ship a stroke lies along, unless it lies along one that is marked already."""
        find = partial(self._find, (stage.pixel(stern), stage.pixel(bow)))
        piece = photo_drawing.piece_at(stage, self.table, self.record, (stern + bow) / 2)
        if piece and piece.group == "ships":
            find(Subject(piece))
        else:
            pick_piece(self.context, self.record, "Which ship is this?", ("ships",), find)

    def _tapped(self, pixel: complex, subject: Subject) -> None:
        if subject.piece.outline.ring:
            self._by_hand(subject)
        else:
            self._find((pixel, pixel), subject)

    def _find(self, stroke: tuple[complex, complex], subject: Subject) -> None:
        stage, record = self.stage, self.record
        if stage is None:
            return

        def keep(mark: PhotoMark) -> None:
            if self.stage is not stage or not self._is_current(subject):
                raise ScenarioError(f"The table changed while {mark.name} was being found.", "Mark it again.")
            self._add(mark, subject)

        self.overlays.start("", lambda _: mark_piece(stage.patch, record, subject.piece, stroke), keep)

    def _is_current(self, subject: Subject) -> bool:
        """Tell whether a piece is still in the scenario or, if it is new, its id still free."""
        now = self.table.pieces.get(subject.piece.id)
        return now is None if subject.new else now is not None and now.type == subject.piece.type

    def _add(self, mark: PhotoMark, subject: Subject | None) -> None:
        self.edited()
        moved = photo_edits.add_mark(self.document, self.record, mark, subject)
        self.edited()
        aside = f" Moved out of the way: {names.listed(moved, 'and')}." if moved else ""
        if mark.method == "unsure":
            self.overlays.warn(
                f"Unsure of {mark.name}. Check its outline, then mark it again or set it by hand.{aside}"
            )
        elif mark.turned_round:
            self.overlays.warn(f"Turned {mark.name} round: its token has the bow where the drag began.{aside}")
        elif subject:
            accuracy = photo_drawing.accuracy(self.table.pieces[mark.name], mark, self.table.unit)
            self.overlays.say(f"Placed {mark.name}, {accuracy}.{aside}")

    def _finish(self, task: Task) -> None:
        self._add(task.mark(), task.subject)
        self.task = None

    def _by_hand(self, subject: Subject) -> None:
        if self.stage:
            self.task = Placing(self.viewpoint, self.stage, subject)

    def _trace(self, piece: Piece) -> None:
        if self.stage:
            self.task = Tracing(self.context, self.stage, piece, lambda: self.record)

    def _measure_by(self, reference: Reference) -> None:
        if self.stage:
            self.task = Measuring(self.viewpoint, self.stage, reference)

    def _add_by_hand(self) -> None:
        pick_piece(self.context, self.record, "Add a piece", GROUPS, self._by_hand)

    def _set_speed(self, piece: Piece, speed: int | str) -> None:
        self.document.change(self.document.entry_of(piece), {"speed": speed})
        self.context.selected = piece.id

    def _remove(self, piece: Piece) -> None:
        self.document.remove(self.document.entry_of(piece))

    def _plot(self) -> None:
        """Go on to plot the move of the selected ship, or else of the first that was marked."""
        ships = [self.table.pieces[mark.name] for mark in self.record.marks if mark.is_piece]
        chosen = self.selected or next((ship for ship in ships if ship.group == "ships"), None)
        self.context.mode, self.context.selected = PLAN, chosen.id if chosen else None

    def _choose(self) -> None:
        Chooser(self.overlays, "Open", folder_of(self.document), ENDINGS, self.load).open()

    def _leave(self, then: Action) -> None:
        """Do something that ends the task, once any points are given up."""
        if clicks := len(self.task.clicks.pixels) if self.task else 0:
            text = f"You have set {names.counted(clicks, 'point')} that will be lost."
            Question(self.overlays, "Discard your points?", text, {"Discard": then}, "Keep them", True).open()
        else:
            then()
