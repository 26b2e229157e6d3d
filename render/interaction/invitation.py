"""The dialog that invites phones to the table."""

lazy import segno

from searoom.render.interaction.dialogs import Notice
from searoom.render.interaction.overlays import Overlays
from searoom.render.interaction.view import Line, QrCode, Text, detail

ADVICE = "Scan this with a phone on the same network. Anyone who has the link can see and change this table."


def invite(overlays: Overlays, link: str) -> None:
    """Show the served table's link, and its QR code."""
    code = QrCode(tuple(tuple(row) for row in segno.make(link, micro=False).matrix_iter(border=3)))
    body = code, Text((detail(link),)), Text((Line(ADVICE),))
    Notice(overlays, "Open this table on a phone", "question", "Done", body).open()
