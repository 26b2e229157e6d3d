"""The dialog that invites phones to the table."""

from collections.abc import Sequence

lazy import segno

from searoom.render.interaction.overlays import Dialog, Overlays
from searoom.render.interaction.panel import Offer, Panel
from searoom.render.interaction.view import SMALL, QrCode
from searoom.render.scene import theme

ADVICE = "Scan this with a phone on the same network. Anyone who has the link can see and change this table."


class Invitation(Dialog):
    """Shows the served table's link, and its QR code."""

    kind = "question"

    def __init__(self, overlays: Overlays, link: str) -> None:
        super().__init__(overlays, "Open this table on a phone")
        self.link = link
        self.code = QrCode(tuple(tuple(row) for row in segno.make(link, micro=False).matrix_iter(border=3)))

    def fill_panel(self, panel: Panel) -> None:
        panel.blocks.append(self.code)
        panel.text(self.link, theme.MUTED, SMALL)
        panel.text(ADVICE)

    def buttons(self) -> Sequence[Offer]:
        return [Offer("Done", self.close, chosen=True)]
