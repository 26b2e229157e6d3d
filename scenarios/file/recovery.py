"""Copies of unsaved work, kept in the data folder as edits are made, so that a crash loses nothing."""

import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from filelock import FileLock
from pydantic import BaseModel, ConfigDict, Field

from searoom.rulesets.core.errors import ScenarioError
from searoom.scenarios.file.files import data_folder
from searoom.scenarios.file.saving import save_bytes, save_text

#: Marks the copies that this process makes. A process id would not do, as it is used again after a restart.
_THIS_RUN = secrets.token_hex(6)


class UnsavedWork(BaseModel):
    """All that is needed to carry on with a document."""

    model_config = ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64", defer_build=True)

    name: str
    text: str
    #: Its own file, if it has one, and the folder in which the files that it names are looked for.
    path: Path | None
    folder: Path | None
    #: The bytes of its file when that was last read or written.
    on_disk: bytes
    edited: datetime
    #: Its photo, if that has no file yet. The picture is large and seldom changes, so it is kept apart.
    photo_name: str = ""
    photo: bytes = Field(b"", exclude=True)


class RecoveryCopy:
    """The file that holds one document's unsaved work. It is locked for as long as that work is open."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or _folder() / f"{_THIS_RUN}-{secrets.token_hex(6)}.json"
        self._lock = FileLock(self.path.with_suffix(".lock"), blocking=False, thread_local=False)
        self._photo_path, self._photo_name = self.path.with_suffix(".jpg"), ""

    def write(self, work: UnsavedWork) -> None:
        """Raises ScenarioError."""
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not self._lock.is_locked:
                self._lock.acquire()
        except OSError as error:
            raise ScenarioError(f"cannot write in {self.path.parent}: {error.strerror}.") from None
        if work.photo_name not in ("", self._photo_name):
            save_bytes(self._photo_path, work.photo)
            self._photo_name = work.photo_name
        save_text(self.path, work.model_dump_json())

    def read_if_abandoned(self) -> UnsavedWork | None:
        """Give the work, unless another viewer has it open or it cannot be read."""
        with suppress(OSError, ValueError), self._lock:
            work = UnsavedWork.model_validate_json(self.path.read_bytes())
            has_photo = work.photo_name and self._photo_path.exists()
            return work.model_copy(update={"photo": self._photo_path.read_bytes()}) if has_photo else work
        return None

    def delete(self) -> None:
        with suppress(OSError):
            self.path.unlink()
        with suppress(OSError):
            self._photo_name = ""
            self._photo_path.unlink()
        self._lock.release(force=True)
        with suppress(OSError):
            Path(self._lock.lock_file).unlink()


def abandoned_work() -> list[tuple[RecoveryCopy, UnsavedWork]]:
    """List the work that earlier runs left unsaved, latest first."""
    copies = [RecoveryCopy(path) for path in _folder().glob("*.json") if not path.name.startswith(_THIS_RUN)]
    found = [(copy, work) for copy in copies if (work := copy.read_if_abandoned())]
    return sorted(found, key=lambda each: each[1].edited, reverse=True)


def _folder() -> Path:
    return data_folder() / "recovery"
