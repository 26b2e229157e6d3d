"""Set up: add, move and change the pieces as they stand before the first order."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from searoom.geometry.pose import Pose
from searoom.render.interaction import adding, setup_forms
from searoom.render.interaction.context import Context
from searoom.render.interaction.inputs import NUDGES, Command
from searoom.render.interaction.mode import PLAN, SET_UP, Mode
from searoom.render.interaction.my_ships import ask_for_measurements, edit_card
from searoom.render.interaction.panel import Action, Offer, Panel
from searoom.render.interaction.placing import TURN, Carried, Placer
from searoom.render.interaction.placing_by_tape import Taping
from searoom.render.interaction.view import Line, detail
from searoom.render.scene import plans, theme
from searoom.render.scene.items import Scene, Shape, Style
from searoom.render.scene.pieces import ghost, table_scene
from searoom.rulesets.core.movement import Handle
from searoom.rulesets.core.names import counted
from searoom.rulesets.core.table import Piece, Table
from searoom.scenarios.file.editing import plain

#: Pixels: how near a neighbour draws a piece into contact, and how far ahead of a piece its turning handle stands.
SNAP, HANDLE_AHEAD = 6, 22


class SetupMode(Mode):
    name = SET_UP

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.carried: Carried | None = None
        #: The one last chosen for a piece in the hand.
        self.side = ""
        self.snapping = True
        self.taping: Taping | None = None
        #: The document's revision when a new piece was last taken up.
        self._taken_after: int | None = None

    @property
    def table(self) -> Table:
        return self.document.scenario.start

    @property
    def foreseen(self) -> Table:
        carried = self.carried
        return self.table.with_pieces(replace(carried.placer.piece, pose=carried.pose)) if carried else self.table

    @property
    def handle(self) -> Handle | None:
        """What turns the selected piece. A disc has no heading."""
        piece = self.foreseen.pieces.get(self.context.selected or "")
        if not (piece and piece.in_play and piece.outline.ring):
            return None
        ahead = piece.outline.radius + self.viewpoint.millimetres(HANDLE_AHEAD)
        return Handle(piece.pose.place(1j * ahead), "", {}, chosen=False)

    def refresh(self) -> None:
        # Choosing a ship from the library edits the file, and the ship is taken up after that edit.
        if self._taken_after != self.document.revision:
            self.carried = None
        self._taken_after = self.taping = None

    def press(self, point: complex) -> bool:
        if self.taping:
            return False
        if self.carried:
            self.drag(point)
            return True
        piece = self.selected
        turning = self.handle and abs(self.handle.at - point) < self._reach
        if not turning:
            piece = self.viewpoint.piece_at(self.table.pieces.values(), point)
        if piece:
            self.context.selected = piece.id
            self.carried = Carried(Placer(self.table, piece), piece.pose, None if turning else piece.pose.at - point)
        return piece is not None

    def click(self, point: complex) -> None:
        self.taping.click(point) if self.taping else super().click(point)

    def hover(self, point: complex) -> None:
        self.drag(point) if self.carried else super().hover(point)

    def drag(self, point: complex) -> None:
        if self.carried:
            snap = self.viewpoint.millimetres(SNAP) if self.snapping else None
            self.carried.follow(point, self._reach / 4, snap)

    def release(self, point: complex) -> None:
        if not (carried := self.carried):
            return
        piece, pose = carried.placer.piece, carried.pose
        if carried.new:
            at = [plain(part) for part in self.table.unit.export(pose.at)]
            self.document.add(piece.group, {**carried.new, "at": at, "heading": plain(pose.heading % 360)})
            self.context.selected = piece.id
            return
        self.carried = None
        if pose != piece.pose:
            self.document.place(piece, pose)

    def escape(self) -> None:
        self.carried = self.taping = self.context.selected = None

    def commands(self) -> Mapping[Command, Action | None]:
        if self.taping:
            return {}
        commands: dict[Command, Action] = {
            Command.ADD: self._list,
            Command.TURN_LEFT: partial(self._turn, -TURN),
            Command.TURN_RIGHT: partial(self._turn, TURN),
            Command.TURN_LEFT_FINELY: partial(self._turn, -1),
            Command.TURN_RIGHT_FINELY: partial(self._turn, 1),
        }
        if not (piece := self.selected):
            return commands
        step = self.table.unit.millimetres * 10.0 ** (1 - self.table.unit.decimals)
        return {
            **commands,
            **{command: partial(self._put, piece, piece.pose.shifted(way * step)) for command, way in NUDGES.items()},
            **dict.fromkeys((Command.DELETE, Command.TAKE_BACK), partial(self._remove, piece)),
            Command.TO_CONTACT: partial(self._touch, piece),
            Command.EDIT: partial(setup_forms.edit_piece, self.context, piece),
            Command.COPY: partial(self._copy, piece),
        }

    def scene(self, under: Scene) -> Scene:
        carried = self.carried
        moved = {carried.placer.piece.id: carried.pose} if carried and not (carried.new or carried.blocked) else {}
        scene = table_scene(self.table, poses=moved, under=under, **self.context.look)
        if self.taping:
            return scene + self.taping.scene()
        if carried and not moved:
            colour = theme.DANGER if carried.blocked else None
            return scene + ghost(self.table, carried.placer.piece, carried.pose, colour)
        if not (handle := self.handle):
            return scene
        piece = self.foreseen.pieces[self.context.selected or ""]
        bow = piece.pose.place(1j * piece.outline.corners.imag.max())
        return [*scene, Shape.line([bow, handle.at], Style(stroke=theme.ACCENT)), *plans.handles([handle])]

    def hint(self) -> str:
        if self.taping:
            return self.taping.hint()
        if carried := self.carried:
            at, unit = carried.pose.at, self.table.unit
            where = f"Its centre is {unit.text(at.real)} from the left edge, and {unit.text(at.imag)} from the bottom."
            put = self.overlays.with_keys(f"{self.overlays.click} to put it down.", "Comma and full stop turn it.")
            return put if carried.new else where
        if self.selected:
            return self.overlays.with_keys("Drag it, or its handle to turn it.", "Arrows nudge; E types a position.")
        return self.overlays.with_keys("Drag a piece to move it, or choose Add.", "N adds one too.")

    def actions(self) -> Sequence[Offer]:
        if self.taping:
            return self.taping.actions()
        settings = partial(setup_forms.edit_table, self.context)
        snap = partial(setattr, self, "snapping", not self.snapping)
        return [
            Offer("Table settings", settings, hint="Title, size, edition, seed and the rest"),
            Offer("Snap on" if self.snapping else "Snap off", snap, hint="Draw dragged pieces into contact"),
            Offer("Add", self._list, True, "N"),
        ]

    def fill_panel(self, panel: Panel) -> None:
        table, piece = self.table, self.selected
        if self.taping:
            self.taping.fill_panel(panel)
            return
        if piece:
            self._piece_panel(panel, piece)
        elif self.carried and self.carried.new:
            new = self.carried.placer.piece
            panel.title(f"Adding {new.id}", new.type)
            self._side_buttons(panel, new, partial(self._take_for, self.carried))
        else:
            panel.title("Set up", self.context.game.info.title)
        if not self.carried:
            panel.buttons(self._play_button())
        if self.context.game.info.measurements and not (piece or self.carried):
            measure = partial(ask_for_measurements, self.context)
            panel.buttons([Offer("Measure my components", measure, hint="Once, for surer rulings on every table")])
        if orders := len(self.document.version.whole.orders):
            panel.detail(f"This is the table before its {counted(orders, 'order')}.")
        if problem := self.document.version.problem:
            panel.card([Line(problem)], stripe=theme.DANGER)
        if not (table.pieces or self.carried):
            panel.text("The table is empty. Choose Add to put a ship on it.", theme.MUTED)
        for group in dict.fromkeys(other.group for other in table.pieces.values()):
            panel.heading(group)
            for other in (other for other in table.pieces.values() if other.group == group):
                lines = [Line(other.id), detail(other.type)]
                panel.card(lines, partial(self._select, other), other is piece, theme.side_colour(table, other.side))

    def _piece_panel(self, panel: Panel, piece: Piece) -> None:
        edit = partial(setup_forms.edit_piece, self.context, piece)
        buttons = [Offer("Edit", edit, hint="Its name, speed, damage and the rest (E)")]
        self.context.describe(panel, self.table, piece, self.escape, buttons)
        self._side_buttons(panel, piece, partial(self._set_side, piece))
        panel.buttons(
            [
                *self._card_button(piece),
                Offer("To contact", partial(self._touch, piece), hint="Touch the nearest piece (C)"),
                Offer("By tape", partial(self._tape, piece) if piece.in_play else None, hint="Place it by measuring"),
                Offer("Copy", partial(self._copy, piece), hint="D"),
                Offer("Delete", partial(self._remove, piece), hint="With any orders that name it"),
            ]
        )

    def _play_button(self) -> list[Offer]:
        """Offer to go on to the game, once there are two sides."""
        if len({piece.side for piece in self.table.pieces.values() if piece.group == "ships"}) < 2:
            return []
        if self.context.game.turns(self.table).prompt():
            return [Offer("Go to the game", self._play, hint="Key 2")]
        begin = partial(setup_forms.begin_game, self.context, self._play)
        play = Offer("Play a whole game", begin, hint="With rounds and turns")
        return [play] if self.context.game.info.opening_keys else []

    def _card_button(self, piece: Piece) -> list[Offer]:
        if not (self.context.game.info.card_form and piece.group == "ships"):
            return []
        return [Offer("Card", partial(edit_card, self.context, piece.type), hint="For its type")]

    def _side_buttons(self, panel: Panel, piece: Piece, choose: Callable[[str], None]) -> None:
        if piece.group != "obstacles":
            sides = sorted(adding.sides(self.context, piece.side))
            panel.buttons([Offer(side, partial(choose, side), side == piece.side) for side in sides], "Side")

    @property
    def _reach(self) -> float:
        return self.viewpoint.reach(plans.HANDLE_RADIUS + 2)

    def _tape(self, piece: Piece) -> None:
        self.taping = Taping(self.context, piece, partial(setattr, self, "taping", None))
        self.context.new_subject()

    def _play(self) -> None:
        self.context.mode, self.context.selected = PLAN, None

    def _select(self, piece: Piece) -> None:
        self.context.selected = piece.id
        self.context.new_subject()
        self.viewpoint.reveal(piece.pose.at)

    def _list(self) -> None:
        adding.ask(self.context, "Add a piece", adding.listings(self.context), self._take, self.side)

    def _copy(self, piece: Piece) -> None:
        values = self.document.values(self.document.entry_of(piece))
        values |= {**self.document.unpinned(piece), "id": self.document.fresh_id(piece.id)}
        self._take(piece.group, {key: value for key, value in values.items() if value is not None}, piece.pose.heading)

    def _take(self, group: str, values: dict[str, Any], heading: float | None = None) -> None:
        """Make a new piece follow the pointer."""
        piece = adding.trial(self.context, group, values)
        self.context.selected, self._taken_after = None, self.document.revision
        pose, unturned = Pose(self.table.size / 2, heading or 0), heading is None and group != "obstacles"
        self.carried = Carried(Placer(self.table, piece), pose, 0j, values, unturned)
        self.drag(self.viewpoint.pointer)

    def _take_for(self, carried: Carried, side: str) -> None:
        self.side = side
        heading = None if carried.unturned else carried.pose.heading
        self._take(carried.placer.piece.group, {**(carried.new or {}), "side": side}, heading)

    def _turn(self, degrees: float) -> None:
        if self.carried:
            self.carried.pose = Pose(self.carried.pose.at, self.carried.pose.heading + degrees)
            self.carried.unturned = False
        elif piece := self.selected:
            self._put(piece, Pose(piece.pose.at, piece.pose.heading + degrees))

    def _put(self, piece: Piece, pose: Pose, within: float = 0) -> None:
        self.document.place(piece, Placer(self.table, piece).snapped(pose, within))

    def _touch(self, piece: Piece) -> None:
        self._put(piece, piece.pose, math.inf)

    def _set_side(self, piece: Piece, side: str) -> None:
        self.document.change(self.document.entry_of(piece), {"side": side})

    def _remove(self, piece: Piece) -> None:
        before = len(self.document.version.whole.orders)
        self.document.remove(self.document.entry_of(piece))
        if gone := before - len(self.document.version.whole.orders):
            self.overlays.say(f"Deleted {piece.id} and {counted(gone, 'order')}. Undo brings them back.")
