"""The open scenario's photo, kept true to the scenario whichever mode is on show."""

from dataclasses import replace
from pathlib import Path

from searoom.render.interaction.context import Context
from searoom.render.interaction.photo_picture import Picture, decode, read_file, straightened
from searoom.render.interaction.photo_stage import Stage
from searoom.render.scene.items import Raster, Region
from searoom.scenarios.file.files import named_path
from searoom.scenarios.measuring.photo_record import PhotoRecord, read_photo


class PhotoSource:
    """Reads the picture that the scenario names, and lays it under the table. Both are done in the background."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.record: PhotoRecord | None = None
        #: None until the picture has been read.
        self.stage: Stage | None = None
        self._named: object = None
        self._laid: object = None

    def follow(self, under_table: bool) -> None:
        """Catch up with the scenario. The picture is straightened only if it is wanted `under_table`."""
        scenario = self.context.document.scenario
        table, record = scenario.start, read_photo(scenario.data, scenario.start.unit)
        self.record = record and record.following(table)
        if (named := record and (named_path(record.file, None).name, record.size, table.size)) != self._named:
            self._named, self._laid, self.stage, self.context.photo = named, None, None, None
            if record:
                self._read(record, table.size, under_table)
        if self.record and self.stage:
            if not self.record.size:
                self.record = replace(
                    self.record, size=self.stage.size, focal=self.stage.picture.focal(self.stage.size)
                )
            if under_table and self.record != self._laid:
                self._lay(self.record, self.stage.picture, Region(0j, table.size))

    def _read(self, record: PhotoRecord, table_size: complex, under_table: bool) -> None:
        document, named = self.context.document, self._named
        folder, attached = document.folder or Path(), document.attachments.get(record.file)

        def read(_: object) -> Stage:
            # A scenario that was sent with its photo finds it in the same folder.
            path = named_path(record.file, folder)
            path = path if path.is_file() else folder / path.name
            picture = decode(attached or read_file(path), path.name)
            return Stage(picture, record.size or picture.full_size, table_size)

        def show(stage: Stage) -> None:
            if named == self._named:
                self.stage = stage
                self.follow(under_table)

        self.context.overlays.start("Opening the photo", read, show)

    def _lay(self, record: PhotoRecord, picture: Picture, table: Region) -> None:
        def show(raster: Raster) -> None:
            if record == self._laid:
                self.context.photo = raster

        self._laid, self.context.photo = record, None
        if record.is_measured:
            self.context.overlays.start("", lambda _: straightened(picture, record, table), show)
