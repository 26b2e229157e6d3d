"""The steps of a turn that are neither moves nor shots, such as revealing a dial, repairing or passing."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from searoom.render.interaction.context import Context
from searoom.render.interaction.dialogs import Option, Picker
from searoom.render.interaction.order_forms import OrderForms
from searoom.render.interaction.panel import Offer, Panel
from searoom.render.interaction.view import Line, detail
from searoom.render.scene import theme
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.table import Piece
from searoom.rulesets.core.turn_prompts import OrderOffer, UnfinishedOrder
from searoom.scenarios.file.editing import Entry


class Steps:
    """Offers one piece's orders on one table or, with no piece, those of the game as a whole."""

    def __init__(
        self,
        context: Context,
        piece: Piece | None,
        commit: Callable[[OrderData], None],
        amend: Callable[[OrderData], None],
    ) -> None:
        self.context, self.piece, self.commit, self.amend = context, piece, commit, amend
        self.turns = context.game.turns(context.document.scenario.table)
        self.prompt = self.turns.prompt()
        self.forms = OrderForms(context, commit)
        self._offers = [offer for offer in self._open_offers(piece) if not offer.rare] if self.prompt else []
        #: The choices so far in an order that takes several, the latest last.
        self.unfinished: list[UnfinishedOrder] = []
        #: The offer that is waiting for a click on the table.
        self.pointing: OrderOffer | None = None

    @property
    def under_way(self) -> bool:
        return bool(self.unfinished or self.pointing)

    def back(self) -> None:
        """Take back the last choice."""
        if self.pointing:
            self.pointing = None
        else:
            self.unfinished.pop()

    def point_at(self, point: complex) -> None:
        if self.pointing and self.pointing.with_point:
            self.commit(self.pointing.with_point(point))

    def show(self, panel: Panel) -> None:
        if self.pointing:
            where = f"{self.context.overlays.click} the place on the table."
            lines = [Line(self.pointing.label), detail(where)]
            panel.card(lines, stripe=theme.ACCENT)
        elif self.unfinished:
            self._show(panel, self.unfinished[-1].offers)
            panel.detail(self.unfinished[-1].so_far)
        else:
            self._show(panel, self._offers)

    def ending(self) -> list[Offer]:
        """Give the button that ends the piece's activation, if it may."""
        return [Offer("Done", partial(self._take, offer), True, offer.label) for offer in self._offers if offer.ends]

    def pick(self) -> None:
        """List every order, the rare ones too."""

        def write() -> None:
            picker.close()
            self.forms.write(self.piece.id if self.piece else None)

        offers = [*(self._open_offers(self.piece) if self.piece else ()), *self._open_offers(None)]
        unlike = {offer.label: offer for offer in offers}.values()
        options = [Option(offer.label, offer.step, partial(self._take, offer)) for offer in unlike]
        title = f"Other orders for {self.piece.id}" if self.piece else "Other orders"
        picker = Picker(self.context.overlays, title, options, [Offer("Write an order", write)])
        picker.open()

    def _open_offers(self, piece: Piece | None) -> list[OrderOffer]:
        document = self.context.document
        given = len(document.scenario.orders)
        last = document.values(Entry("orders", given - 1)) if given else None
        return [offer for offer in self.turns.offers(piece) if offer.replaces in (None, last)]

    def _show(self, panel: Panel, offers: Sequence[OrderOffer]) -> None:
        for step, group in groupby(offers, lambda offer: offer.step):
            panel.heading(step)
            panel.buttons(Offer(offer.label, partial(self._take, offer)) for offer in group)

    def _take(self, offer: OrderOffer) -> None:
        if offer.unfinished:
            self.unfinished.append(self.turns.continued(offer.order))
        elif offer.with_point:
            self.pointing = offer
        elif offer.replaces:
            self.amend(offer.order)
        elif offer.form:
            title = f"{self.piece.id}: {offer.label}" if self.piece else offer.label
            self.forms.change(title, offer.order, offer.form)
        else:
            self.commit(offer.order)
