"""Keeping what a photo shows of a ship's size or outline, in the library, for every ship of its type."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from searoom.render.interaction import my_ships
from searoom.render.interaction.context import Context
from searoom.render.interaction.panel import Offer
from searoom.render.interaction.photo_clicks import Clicks
from searoom.render.interaction.photo_edits import Subject
from searoom.render.interaction.photo_stage import Stage
from searoom.render.interaction.photo_tasks import REFINE, Task
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.table import Piece
from searoom.scenarios.library.cards import checked
from searoom.scenarios.measuring.photo_hulls import require_scale, trace_hull
from searoom.scenarios.measuring.photo_marks import PhotoMark
from searoom.scenarios.measuring.photo_record import PhotoRecord

MOST_POINTS = 32


class Tracing(Task):
    """Setting points round a marked ship's hull. `record` gives the photo's record as it is now."""

    advice = f"Follow the edge of the deck. {REFINE}"

    def __init__(self, context: Context, stage: Stage, piece: Piece, record: Callable[[], PhotoRecord]) -> None:
        self.context, self.piece, self.record, self.subject = context, piece, record, Subject(piece)
        self.title = f"The hull of the {piece.type}"
        require_scale(record(), self._marked())
        self.clicks = Clicks(context.viewpoint, stage, MOST_POINTS)

    @property
    def ready(self) -> bool:
        return len(self.clicks.pixels) >= 4 and {0, 1} <= self.clicks.pixels.keys()

    def mark(self) -> PhotoMark:
        """Keep the outline, and give the mark that stands the ship on it."""
        traced = trace_hull(self.record(), self._marked(), list(self.clicks.pixels.values()), self.clicks.error)
        unit = self.context.game.info.unit
        outline = [[round(part, 3) for part in point] for point in unit.export(traced.outline.tolist())]
        keep_shape(self.context, self.piece, {"outline": outline})
        return traced.mark

    def next_point(self) -> str:
        first = ("Mark the middle of the stern.", "Mark the tip of the bow.")[len(self.clicks.points) :]
        return first[0] if first else "Go on round the hull, from the bow and back toward it. Then choose Done."

    def _marked(self) -> PhotoMark:
        mark = self.record().mark_of(self.piece.id)
        if mark is None:
            raise ScenarioError(f"{self.piece.id} is no longer marked in this photo.")
        return mark


def hull_buttons(context: Context, piece: Piece, trace: Callable[[Piece], object]) -> list[Offer]:
    """Offer to keep a ship's measured size and, in a game whose ships have any shape, to trace it."""
    form = context.game.info.card_form
    if not (form and piece.group == "ships"):
        return []
    entry = context.document.values(context.document.entry_of(piece))
    shape = {key: entry[key] for key in form.shape_keys if key in entry}
    keep = partial(keep_shape, context, piece, shape) if shape else None
    offers = [Offer("Keep its size", keep, hint="In your library. A sheet or a ruler measures it")]
    if "outline" in form.shape_keys:
        offers.append(Offer("Trace its hull", partial(trace, piece), hint="For your library"))
    return offers


def keep_shape(context: Context, piece: Piece, shape: Mapping[str, Any]) -> None:
    """Make a shape that of a ship's type, in place of any other."""
    assert context.game.info.card_form
    old = my_ships.keys_of(context, piece.type)
    rest = {key: value for key, value in old.items() if key not in context.game.info.card_form.shape_keys}
    my_ships.save_type(context, checked(context.game, rest | dict(shape)))
