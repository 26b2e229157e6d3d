"""Laying out and drawing the start screen, an open table, and the notices over them."""

import pygame
from pygame import Rect

from searoom.render.backends.canvas import paint
from searoom.render.interaction.session import Session
from searoom.render.interaction.view import SMALL, Line, StartView, TableView, View
from searoom.render.scene import theme
from searoom.render.scene.camera import Camera
from searoom.render.scene.items import Raster
from searoom.render.viewer.camera import TableCamera
from searoom.render.viewer.timeline import draw_timeline
from searoom.render.viewer.widgets import PAD, ROW, Column, Spot, Ui

PANEL_WIDTH, BAR_HEIGHT = 340, 44
#: The loupe's width, and how far it keeps from the pointer so as not to hide the base.
LOUPE, AWAY = 168, 56


def table_rect(ui: Ui) -> Rect:
    """Give the part of the window that shows the table."""
    (width, height), bar = ui.surface.size, ui.px(BAR_HEIGHT)
    return Rect(0, bar, max(width - ui.px(PANEL_WIDTH), 1), max(height - 2 * bar, 1))


def draw_start(ui: Ui, screen: StartView, session: Session) -> None:
    window, pad = ui.surface.get_rect(), ui.px(PAD)
    page = Rect(0, 0, ui.px(1160), ui.px(790)).move_to(center=window.center).clip(window)
    menu = Rect(page.topleft, (ui.px(400), page.height))
    picture = Rect(menu.right, page.top, page.width - menu.width, page.height).inflate(-2 * pad, -4 * pad)
    ui.surface.fill(theme.BACKDROP)
    if screen.region:
        ui.box(picture.inflate(2, 2), theme.LINE, radius=0)
        camera = Camera.fit(screen.region, complex(*picture.size), complex(*picture.topleft))
        ui.unsettled |= not paint(ui.surface, session.scene(), camera, magnified=ui.scale)
        ui.add(Spot(picture, "picture", ui.clicker(screen.action)))
    with ui.column(menu, "start") as column:
        column.blocks(screen.menu)


def draw_table(ui: Ui, screen: TableView, session: Session, camera: TableCamera) -> None:
    window, bar, pad = ui.surface.get_rect(), ui.px(BAR_HEIGHT), ui.px(PAD)
    panel = Rect(0, bar, ui.px(PANEL_WIDTH), window.height - bar).move_to(right=window.right)
    top, bottom = Rect(0, 0, window.width, bar), Rect(0, window.bottom - bar, panel.left, bar)
    for rect in (top, panel, bottom):
        ui.surface.fill(theme.PANEL, rect)
        ui.add(Spot(rect, ""))
    pygame.draw.lines(ui.surface, theme.LINE, False, [(0, bar - 1), (window.right, bar - 1)])
    pygame.draw.lines(ui.surface, theme.LINE, False, [panel.topleft, panel.bottomleft])
    # The toolbar comes first, so that Save is still there if the table fails to draw.
    _draw_toolbar(ui, top.inflate(-pad, 0), screen)
    ui.unsettled |= not paint(ui.surface, session.scene(), camera.now, camera.moving, ui.scale)
    if isinstance(screen.bar, str):
        ui.label(Line(screen.bar, theme.MUTED), bottom.inflate(-2 * pad, 0))
    else:
        draw_timeline(ui, bottom.inflate(-2 * pad, 0), screen.bar, session.seek)
    if camera.rect.collidepoint(ui.pointer) and (loupe := session.loupe(ui.px(LOUPE))):
        _draw_loupe(ui, loupe, camera.rect)
    if screen.footer:
        panel.height -= bar
        pygame.draw.line(ui.surface, theme.LINE, panel.bottomleft, panel.bottomright)
        Column(ui, panel.left + pad, panel.bottom + (bar - ui.px(ROW)) // 2, panel.width - 2 * pad).buttons(
            screen.footer
        )
    with ui.column(panel, "panel") as column:
        column.blocks(screen.panel)


def draw_notices(ui: Ui, view: View, over: Rect) -> None:
    """Draw the message and any progress at the top of an area."""
    text = view.message.lines[0].text if view.message else ""
    width = min(ui.px(560), over.width - ui.px(2 * PAD), ui.width(text) + ui.px(24))
    column = Column(ui, over.centerx - width // 2, over.top + ui.px(PAD), width)
    if view.message:
        column.card(view.message)
    for job in view.jobs:
        rect = Rect(0, column.take(ui.px(48)).top, ui.px(320), ui.px(48)).move_to(centerx=over.centerx)
        ui.box(rect, theme.PANEL)
        ui.add(Spot(rect, job.label))
        end = ui.button_row([job.stop] if job.stop else [], rect.right - ui.px(8), rect.centery, backwards=True)
        inner = Column(ui, rect.left + ui.px(PAD), rect.top + ui.px(10), end - rect.left - ui.px(20))
        inner.progress(job.label, job.fraction)


def draw_tooltip(ui: Ui) -> None:
    window = ui.surface.get_rect()
    if (spot := ui.under(ui.pointer)) and spot.hint:
        rect = Rect(0, 0, min(ui.width(spot.hint, SMALL) + ui.px(16), window.width), ui.px(24))
        rect.center = ui.pointer[0], spot.rect.bottom + ui.px(18)
        if rect.bottom > window.bottom:
            rect.bottom = spot.rect.top - ui.px(6)
        rect.clamp_ip(window)
        ui.box(rect, theme.LINE)
        ui.label(Line(spot.hint, size=SMALL), rect.inflate(-ui.px(8), 0), "center")


def _draw_toolbar(ui: Ui, rect: Rect, screen: TableView) -> None:
    left, right, gap = rect.left, rect.right, ui.px(PAD)
    for group in (screen.filing, screen.history):
        left = ui.button_row(group, left, rect.centery) + gap
    for group in (screen.tools, screen.tabs):
        right = ui.button_row(group, right, rect.centery, backwards=True) - gap
    ui.label(Line(screen.title, theme.MUTED), Rect(left, rect.top, max(right - left, 0), rect.height), "center")


def _draw_loupe(ui: Ui, loupe: Raster, table: Rect) -> None:
    (x, y), away, side = ui.pointer, ui.px(AWAY), len(loupe.pixels)
    rect = Rect(0, 0, side, side).move_to(bottomleft=(x + away, y - away))
    if rect.top < table.top:
        rect.top = y + away
    if rect.right > table.right:
        rect.right = x - away
    rect.clamp_ip(table)
    ui.box(rect.inflate(6, 6), theme.TEXT, radius=3)
    ui.surface.blit(pygame.image.frombytes(loupe.pixels[..., :3].tobytes(), rect.size, "RGB"), rect)
    for way in (1, -1, 1j, -1j):
        ends = [(rect.centerx + (way * d).real, rect.centery + (way * d).imag) for d in (4, side / 5)]
        pygame.draw.line(ui.surface, theme.BACKDROP, ends[0], ends[1], 3)
        pygame.draw.line(ui.surface, theme.WARNING, ends[0], ends[1])
