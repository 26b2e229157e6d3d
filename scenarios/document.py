"""A scenario being worked on: its text, the rulings on it, undo, and its file."""

import codecs
import zlib
from collections.abc import Mapping, Sequence
from copy import replace
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from searoom.geometry.pose import Pose
from searoom.rulesets.core import names
from searoom.rulesets.core.draft import fresh_seed, slug
from searoom.rulesets.core.errors import ScenarioError, SearoomError, located
from searoom.rulesets.core.table import Piece, Table
from searoom.rulesets.game import Game
from searoom.rulesets.schema.setup import FORMAT, Setup
from searoom.rulesets.schema.spec import folded_keys
from searoom.scenarios.file import editing
from searoom.scenarios.file.confinement import check_allowed
from searoom.scenarios.file.editing import Entry
from searoom.scenarios.file.files import read_text, read_toml
from searoom.scenarios.file.links import named_files, rewrite_links
from searoom.scenarios.file.loader import build_start, refuse_objections, with_objections
from searoom.scenarios.file.migrations import differences, migrated_text
from searoom.scenarios.file.recovery import RecoveryCopy, UnsavedWork
from searoom.scenarios.file.rosters import rosters, with_copies
from searoom.scenarios.file.saving import refuse_to_replace, save_bytes, save_text
from searoom.scenarios.library.store import Library
from searoom.scenarios.measuring.tape import TAPE_KEYS
from searoom.scenarios.replay import Step
from searoom.scenarios.scenario import Scenario

#: The keys under which orders name a piece.
_KEYS_NAMING_PIECES = ("ship", "attack", "target", "rams", "ram", "evade", "react", "place")


class Version(NamedTuple):
    """The document as it stood after one edit."""

    text: str
    #: All that the text says.
    whole: Scenario
    #: The same, without the first order that cannot be ruled on and those after it.
    ruled: Scenario
    #: Why that order cannot be ruled on.
    refusal: SearoomError | None

    @property
    def problem(self) -> str:
        return str(self.refusal or "")


class Document:
    """An edit either succeeds and can be undone, or raises SearoomError and changes nothing."""

    def __init__(self, text: str, name: str = "untitled.toml", folder: Path | None = None) -> None:
        self.name, self.folder = name, folder
        #: Photos that came as bytes, by a name that stands for that content alone. Saving writes the one in use.
        self.attachments: dict[str, bytes] = {}
        #: None until it has a file of its own.
        self.path: Path | None = None
        self.version = self._read_saved(text, None)
        #: Counts the edits, undos and redos. Saving is none of those, though it may rewrite the links to other files.
        self.revision = 0
        #: Chosen once, so that undo cannot be used to roll again.
        self._seed = fresh_seed()
        self._undo: list[Version] = []
        self._redo: list[Version] = []
        self._saved = self.version.text
        #: The bytes of the file when it was last read or written, and its stamp when it was last looked at.
        self._on_disk = b""
        self._stamp: tuple[int, int] | None = None
        self._recovery_copy = RecoveryCopy()
        #: The unsaved text that was last put in that copy.
        self._copied: str | None = None

    @classmethod
    def new(cls, game: Game[Any]) -> Document:
        """Start an empty table, with the user's own measurements."""
        text = editing.changed("", None, {"format": FORMAT, "game": game.info.name, **game.info.starter})
        return cls(Library(game).copied_into(text))

    @classmethod
    def copy_of(cls, path: Path) -> Document:
        """Open a file, such as a demo, that must not be saved over."""
        return cls(read_text(path), path.name, path.parent)

    @classmethod
    def open(cls, path: Path) -> Document:
        stamp = _stamp(path)
        with located(str(path)):
            text = read_text(path)
        document = cls(text, str(path), path.parent)
        document.path, document.name, document._stamp, document._on_disk = path, path.name, stamp, path.read_bytes()
        return document

    @classmethod
    def recovered(cls, work: UnsavedWork) -> Document:
        """Carry on with unsaved work. If its file has changed since, saving asks before replacing it."""
        document = cls(work.text, work.name, work.folder)
        document.path, document._on_disk, document._saved = work.path, work.on_disk, ""
        document.attachments |= {work.photo_name: work.photo} if work.photo else {}
        return document

    @property
    def scenario(self) -> Scenario:
        return self.version.ruled

    @property
    def next_table(self) -> Table:
        """The table, with the dice and cards that committing an order now would draw."""
        scenario = self.scenario
        seed = scenario.table.seed if "seed" in scenario.data or scenario.table.draws else self._seed
        return replace(scenario.table, seed=seed, draws=_draws_after(scenario.data.get("orders", [])))

    @property
    def dirty(self) -> bool:
        return self.version.text != self._saved

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def undo(self) -> None:
        if self._undo:
            self._redo.append(self.version)
            self._switch_to(self._for_folder(self._undo.pop(), self.folder))

    def redo(self) -> None:
        if self._redo:
            self._undo.append(self.version)
            self._switch_to(self._for_folder(self._redo.pop(), self.folder))

    def as_written(self) -> tuple[Setup, Table]:
        """Give the checked set-up, and its table with each piece just where the file says."""
        return build_start(self.scenario.game, self.scenario.data, self.folder)

    def entries(self, group: str) -> list[dict[str, Any]]:
        return [folded_keys(entry) for entry in self.version.whole.data.get(group, [])]

    def values(self, entry: Entry | None) -> dict[str, Any]:
        """Give the keys of an entry, or the scenario's own keys."""
        data = self.version.whole.data
        return folded_keys(data.entry(*entry) if entry else data)

    def entry_of(self, piece: Piece) -> Entry:
        ids = [" ".join(str(values.get("id")).split()) for values in self.entries(piece.group)]
        if piece.id not in ids:
            raise ScenarioError(f"{piece.id} has no entry of its own in this file, so it cannot be changed here.")
        return Entry(piece.group, ids.index(piece.id))

    def fresh_id(self, name: str) -> str:
        """Make an id that no piece has, from the first word of a type's name, or two where one says too little."""
        first, second, *_ = *slug(name).split("-"), ""
        stem = f"{first}-{second}" if second and len(first) <= 2 + second.isalpha() else first
        taken = {names.folded(piece) for piece in self.scenario.start.pieces}
        ids = [stem, *(f"{stem}-{n}" for n in range(2, len(taken) + 2))]
        return next(candidate for candidate in ids if names.folded(candidate) not in taken)

    def rewrite(self, text: str) -> None:
        """Replace the whole text, as one edit."""
        self._accept(self._read_edit(text))

    def change(self, entry: Entry | None, changes: Mapping[str, Any]) -> None:
        """Set keys; None takes one out. Orders follow a piece whose id changes."""
        text = editing.changed(self.version.text, entry, changes)
        if entry and entry.group != "orders" and changes.get("id"):
            old = self.values(entry)["id"]
            for i, order in enumerate(self.entries("orders")):
                if renamed := _rename_piece(order, str(old), changes["id"]):
                    text = editing.changed(text, Entry("orders", i), renamed)
        self.rewrite(text)

    def add(self, group: str, values: Mapping[str, Any]) -> None:
        self.rewrite(editing.added(self.version.text, group, values))

    def remove(self, entry: Entry) -> None:
        """Remove an entry. A piece takes with it the orders that name it."""
        text = self.version.text
        if entry.group != "orders":
            name = str(self.values(entry)["id"])
            for i, order in reversed(list(enumerate(self.entries("orders")))):
                if _rename_piece(order, name, ""):
                    text = editing.removed(text, Entry("orders", i))
        self.rewrite(editing.removed(text, entry))

    def commit(self, order: Mapping[str, Any]) -> None:
        """Add an order, if it is legal. Whatever Searoom rolls or draws for it is written into it."""
        if self.version.problem:
            raise ScenarioError(self.version.problem.split("\n")[0], "Change or delete that order first, in Replay.")
        version = self._read_edit(editing.added(self.version.text, "orders", order))
        if version.problem:
            raise ScenarioError(version.problem)
        self._accept(self._with_last_draws_stated(version))

    def place(self, piece: Piece, pose: Pose) -> None:
        """Stand a piece elsewhere before the first order."""
        entry, unit = self.entry_of(piece), self.scenario.game.info.unit
        values = self.values(entry)
        olds, parts = values.get("at") or (0, 0), (pose.at.real, pose.at.imag)
        changes = self.unpinned(piece)
        if pose.at != piece.pose.at or "at" not in values:
            changes["at"] = [editing.length_like(old, part, unit) for old, part in zip(olds, parts, strict=True)]
        if pose.heading != piece.pose.heading or ("at" not in values and pose.heading):
            changes["heading"] = editing.plain(round(pose.heading % 360, 10))
        self.change(entry, changes)

    def unpinned(self, piece: Piece) -> dict[str, Any]:
        """Give the changes that let `at` place a piece that a tape, or an outline in table coordinates, now places."""
        values = self.values(self.entry_of(piece))
        changes: dict[str, Any] = {key: None for key in TAPE_KEYS if key in values}
        if not (changes or "at" in values) and isinstance(values.get("outline"), list):
            changes["outline"] = self.scenario.game.info.unit.export(list(piece.outline.ring))
        return changes

    def changed_on_disk(self) -> bool:
        """Tell whether saving would overwrite something that was not read from the file."""
        try:
            return self.path is not None and self.path.read_bytes() != self._on_disk
        except OSError:
            return False

    def newly_changed_on_disk(self) -> bool:
        """Report each outside change once. This is cheap enough to ask often."""
        if self.path is None or (stamp := _stamp(self.path)) == self._stamp:
            return False
        self._stamp = stamp
        return self.changed_on_disk()

    def reload(self) -> None:
        """Take the file as it is now. Undo brings back what was here."""
        assert self.path
        with located(self.name):
            text = read_text(self.path)
        on_disk = self.path.read_bytes()
        self._accept(self._read_saved(text, self.version))
        self._saved, self._on_disk = self.version.text, on_disk

    def save(self, path: Path) -> None:
        """Save with the line ends and byte-order mark that the file had. On failure the old file stays whole."""
        refuse_to_replace(path, named_files(self.scenario))
        version = self._for_folder(self.version, path.parent)
        text = version.text.replace("\n", "\r\n" if b"\r\n" in self._on_disk else "\n")
        if self._on_disk.startswith(codecs.BOM_UTF8):
            text = f"\ufeff{text}"
        if (photo := self._attached_photo()) and not (path.parent / photo).exists():
            save_bytes(path.parent / photo, self.attachments[photo])
        save_text(path, text)
        self.version, self.path, self.name, self.folder = version, path, path.name, path.parent
        self._saved, self._on_disk, self._stamp = self.version.text, text.encode(), _stamp(path)

    def update_recovery_copy(self) -> None:
        """Keep a copy of any unsaved work, or drop the copy if there is none. Raises ScenarioError."""
        unsaved = self.version.text if self.dirty else None
        if unsaved == self._copied:
            return
        self._copied = unsaved
        if unsaved is None:
            self.drop_recovery_copy()
            return
        work = UnsavedWork(
            name=self.name,
            text=unsaved,
            path=self.path.resolve() if self.path else None,
            folder=(self.folder or Path()).absolute(),
            on_disk=self._on_disk,
            edited=datetime.now().astimezone(),
            photo_name=self._attached_photo(),
            photo=self.attachments.get(self._attached_photo(), b""),
        )
        with located("No recovery copy is being kept, so save often"):
            self._recovery_copy.write(work)

    def drop_recovery_copy(self) -> None:
        """Give up the unsaved work, as far as a later start is concerned."""
        self._recovery_copy.delete()

    def attached_files(self) -> list[Path]:
        """List where the attachments lie once they are saved."""
        return [((self.folder or Path()) / name).absolute() for name in self.attachments]

    def _attached_photo(self) -> str:
        """Give the name of the scenario's photo, if that is one of the attachments."""
        name = folded_keys(self.version.whole.data.get("photo", {})).get("file")
        return str(name) if name in self.attachments else ""

    def _read_edit(self, text: str) -> Version:
        """Read the text, adding a seed if it is the first to need chance, so that not every table rolls alike."""
        version = self._read(text, self.version)
        for path in named_files(version.whole):
            if path not in self.attached_files():
                check_allowed(path)
        refuse_objections(version.whole.start, self.version.whole.start)
        if "seed" in version.whole.data or self.scenario.table.draws or not version.ruled.table.draws:
            return version
        seeded = self._read(editing.changed(text, None, {"seed": self._seed}), None)
        # A stated seed can make an earlier order draw a card, and rulings that were made must stand.
        pairs = zip(version.ruled.steps, seeded.ruled.steps, strict=False)
        return version if any(new.after.draws and not old.after.draws for old, new in pairs) else seeded

    def _with_last_draws_stated(self, version: Version) -> Version:
        scenario, step = version.ruled, version.ruled.steps[-1]
        if not any(event.drawn for event in step.events):
            return version
        *earlier, order = scenario.data["orders"]
        seed = step.before.seed if "seed" in scenario.data else self._seed
        table = replace(step.before, seed=seed, draws=_draws_after(earlier))
        stated = scenario.game.with_draws(order, scenario.game.apply(table, step.order)[1])
        text = editing.changed(version.text, Entry("orders", len(earlier)), differences(order, stated))
        rewritten = self._read(text, version)
        return version if rewritten.problem else rewritten

    def _switch_to(self, version: Version) -> None:
        self.version, self.revision = version, self.revision + 1

    def _accept(self, version: Version) -> None:
        if version.text != self.version.text:
            self._undo.append(self.version)
            self._redo.clear()
            self._switch_to(version)

    def _for_folder(self, version: Version, folder: Path | None) -> Version:
        """Adapt a version to another folder, so that the files that it names are still found."""
        if folder == version.whole.folder:
            return version
        text = rewrite_links(version.text, version.whole, folder or Path(), self.attachments)
        return _make_version(text, self._load(text, folder), version)

    def _read_saved(self, text: str, last: Version | None) -> Version:
        """Read a file's text, and bring it to the latest format, which is the one that edits are written in."""
        whole = self._load(text, self.folder)
        with located(self.name):
            return _make_version(migrated_text(text, read_toml(text), whole.data), whole, last)

    def _read(self, text: str, last: Version | None) -> Version:
        return _make_version(text, self._load(text, self.folder), last)

    def _load(self, text: str, folder: Path | None) -> Scenario:
        with located(self.name):
            data = read_toml(text)
        return with_objections(data, self.name, folder)


def _draws_after(orders: Sequence[object]) -> int:
    # Stated dice do not move the seed on, so each order needs draws of its own, or all would roll alike.
    return zlib.crc32(repr(list(orders)).encode())


def _make_version(text: str, whole: Scenario, last: Version | None) -> Version:
    if whole.orders and rosters(whole.data):
        text = with_copies(text, read_toml(text), whole.data)
    legal, refusal = whole.as_far_as_legal(_unchanged_steps(last.ruled, whole) if last else ())
    if refusal:
        refusal.places.insert(0, f"Order {len(legal.orders) + 1}")
    return Version(text, whole, legal, refusal)


def _unchanged_steps(old: Scenario, new: Scenario) -> list[Step]:
    """List the rulings that an edit leaves as they were."""
    if any(old.data.get(key) != new.data.get(key) for key in {*old.data, *new.data} - {"orders", "title"}):
        return []
    pairs = zip(old.data["orders"], new.data.get("orders", []), strict=False)
    same = next((i for i, (was, now) in enumerate(pairs) if was != now), len(new.orders))
    return list(old.steps[:same])


def _rename_piece(order: Mapping[str, Any], old: str, new: str) -> dict[str, Any]:
    """Give the keys of an order under which it names a piece, with the piece's new id."""

    def under(key: str, value: Any) -> Any:
        if isinstance(value, Mapping):
            return {under(key, inner): under(names.folded(inner), item) for inner, item in value.items()}
        if isinstance(value, list):
            return [under(key, item) for item in value]
        return new if key in _KEYS_NAMING_PIECES and names.folded(str(value)) == names.folded(old) else value

    return {key: under(key, value) for key, value in order.items() if under(key, value) != value}


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
