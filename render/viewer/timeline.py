"""The transport buttons, and the line to scrub along with a mark for each event."""

from collections.abc import Callable

import pygame
from pygame import Rect

from searoom.render.scene import theme
from searoom.render.viewer.mode import event_colour
from searoom.render.viewer.player import Player
from searoom.render.viewer.widgets import PAD, SMALL, Button, Line, Spot, Ui

PLAY = (((0.1, 0), (1, 0.5), (0.1, 1)),)
PAUSE = (((0.1, 0), (0.38, 0), (0.38, 1), (0.1, 1)), ((0.62, 0), (0.9, 0), (0.9, 1), (0.62, 1)))
NEXT = (((0, 0), (0.75, 0.5), (0, 1)), ((0.78, 0), (1, 0), (1, 1), (0.78, 1)))
BACK = tuple(tuple((1.0 - x, y) for x, y in polygon) for polygon in NEXT)
SPEEDS = (1.0, 2.0, 4.0, 0.5)
#: How near, in pixels, the scrubber must come to a mark to stop on it.
SNAP = 4


def timeline(ui: Ui, rect: Rect, player: Player, step: Callable[[int], None]) -> None:
    def change_speed() -> None:
        player.speed = SPEEDS[(SPEEDS.index(player.speed) + 1) % len(SPEEDS)]

    def scrub(pixel: tuple[int, int]) -> None:
        position = (pixel[0] - track.left) / spacing
        player.seek(round(position) if abs(position - round(position)) * spacing <= SNAP else position)

    count = len(player.moments)
    pause = Button("Pause", player.pause, True, "Pause (Space)", PAUSE)
    transport = [
        Button("Back", (lambda: step(-1)) if player.position > 0 else None, hint="Last event (Left)", icon=BACK),
        pause if player.playing else Button("Play", player.play, True, "Play (Space)", PLAY),
        Button("Next", (lambda: step(1)) if player.position < count else None, hint="Next event (Right)", icon=NEXT),
    ]
    left = ui.button_row(transport, rect.left, rect.centery) + ui.px(PAD)
    speed = Rect(0, 0, ui.px(48), ui.px(28)).move_to(midright=rect.midright)
    ui.button(Button(f"{player.speed:g}\N{MULTIPLICATION SIGN}", change_speed, hint="Speed of the replay"), speed)
    counter = Rect(0, rect.top, ui.width(f"{count} / {count}", SMALL) + ui.px(28), rect.height)
    counter.right = speed.left
    ui.label(Line(f"{player.index + 1} / {count}", theme.MUTED, SMALL), counter, "center")

    track = Rect(left, rect.centery - ui.px(2), max(counter.left - left, 1), ui.px(4))
    spacing = track.width / count
    ui.box(track, theme.LINE)
    ui.box(Rect(track.topleft, (player.position * spacing, track.height)), theme.ACCENT)
    for i, moment in enumerate(player.moments):
        colour = event_colour(moment.event)
        height = ui.px(10 if colour == theme.MUTED else 18)
        if spacing >= 2 or colour != theme.MUTED:  # any closer, and plain marks would merge into a bar
            width = 1 if spacing < 4 and colour == theme.MUTED else 2
            pygame.draw.rect(
                ui.surface, colour, (track.left + (i + 1) * spacing - 1, track.centery - height // 2, width, height)
            )
    knob = Rect(0, 0, ui.px(14), ui.px(14))
    ui.box(knob.move_to(center=(track.left + player.position * spacing, track.centery)), theme.TEXT, radius=7)
    pointed = min(max(round((ui.pointer[0] - track.left) / spacing) - 1, 0), count - 1)
    ui.add(Spot(track.inflate(knob.width, ui.px(28)), "timeline", drag=scrub, hint=player.moments[pointed].event.text))
