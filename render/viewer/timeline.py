"""The transport buttons, and the line to scrub along with a mark for each event."""

from collections.abc import Callable

import pygame
from pygame import Rect

from searoom.render.interaction.view import SMALL, Line, Timeline
from searoom.render.scene import theme
from searoom.render.viewer.widgets import PAD, Spot, Ui

#: How near, in pixels, the scrubber must come to a mark to stop on it.
SNAP = 4


def draw_timeline(ui: Ui, rect: Rect, timeline: Timeline, seek: Callable[[float], None]) -> None:
    def scrub(pixel: tuple[int, int]) -> None:
        position = (pixel[0] - track.left) / spacing
        seek(round(position) if abs(position - round(position)) * spacing <= SNAP else position)

    count = len(timeline.events)
    left = ui.button_row(timeline.transport, rect.left, rect.centery) + ui.px(PAD)
    speed = Rect(0, 0, ui.px(48), ui.px(28)).move_to(midright=rect.midright)
    ui.button(timeline.speed, speed)
    counter = Rect(0, rect.top, ui.width(f"{count} / {count}", SMALL) + ui.px(28), rect.height)
    counter.right = speed.left
    ui.label(Line(f"{timeline.current + 1} / {count}", theme.MUTED, SMALL), counter, "center")

    track = Rect(left, rect.centery - ui.px(2), max(counter.left - left, 1), ui.px(4))
    spacing = track.width / count
    ui.box(track, theme.LINE)
    ui.box(Rect(track.topleft, (timeline.position * spacing, track.height)), theme.ACCENT)
    for i, (_, colour) in enumerate(timeline.events):
        height = ui.px(10 if colour == theme.MUTED else 18)
        if spacing >= 2 or colour != theme.MUTED:  # any closer, and plain marks would merge into a bar
            width = 1 if spacing < 4 and colour == theme.MUTED else 2
            pygame.draw.rect(
                ui.surface, colour, (track.left + (i + 1) * spacing - 1, track.centery - height // 2, width, height)
            )
    knob = Rect(0, 0, ui.px(14), ui.px(14))
    ui.box(knob.move_to(center=(track.left + timeline.position * spacing, track.centery)), theme.TEXT, radius=7)
    pointed = min(max(round((ui.pointer[0] - track.left) / spacing) - 1, 0), count - 1)
    ui.add(Spot(track.inflate(knob.width, ui.px(28)), "timeline", drag=scrub, hint=timeline.events[pointed][0]))
