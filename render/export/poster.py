"""A picture with its caption, so that it still makes sense when it is passed on."""

import math
from collections.abc import Sequence

from searoom.render.export.slides import Slide, Slideshow
from searoom.render.scene import text, theme
from searoom.render.scene.camera import Camera
from searoom.render.scene.event_lines import event_lines
from searoom.render.scene.items import Region, Scene
from searoom.render.scene.layout import lay_out
from searoom.render.scene.sheet import Pane, Part, Plate, Words, enlarged

#: Square pixels. In a picture larger than this, words and lines grow with it.
PLAIN_AREA = 900 * 675
MARGIN = 18
#: The kinds of line that follow an event's effects in a caption, and the colour of each.
CAVEATS = frozendict(note=theme.WARNING, assumed=theme.MUTED)


class Poster:
    """A page layout with room for the longest caption among some slides, and the rest for the table."""

    def __init__(self, show: Slideshow, slides: Sequence[Slide], size: complex) -> None:
        self.show, self.size = show, size
        self.density = max(math.sqrt(size.real * size.imag / PLAIN_AREA), 1)
        self._inner = size / self.density
        tallest = max(self._caption(slide, 0)[-1].box.high.imag for slide in slides)
        self._view = self._inner - 1j * (tallest + 14)

    def pane(self, slide: Slide, scene: Scene, region: Region) -> Pane:
        view, top = self._view, self._view.imag
        parts: list[Part] = [
            lay_out(scene, Camera.fit(region, view)),
            Plate(Region(1j * top, view + 1j), theme.LINE, radius=0),
            Words("Searoom", complex(view.real - MARGIN - text.width("Searoom", 13), top + 11), 13, theme.MUTED),
            *self._caption(slide, top),
        ]
        return Pane(Region(0j, self.size), theme.PANEL, [enlarged(part, self.density) for part in parts])

    def _caption(self, slide: Slide, top: float) -> list[Words]:
        room, event = self._inner.real - 2 * MARGIN, slide.view.event
        title = text.shortened(self.show.title, 14, room - 70, True)
        paragraphs = [(slide.sentence, 19 if room > 600 else 15, theme.TEXT)]
        if event:
            details = event_lines(event, slide.view.after)
            effects = (" ".join(line.text for line in details if line.kind == "effect"), 14, theme.TEXT)
            caveats = [(str(line), 14, CAVEATS[line.kind]) for line in details if line.kind in CAVEATS]
            # A long caption is cut at its end, so the warning of a close call goes before the effects.
            paragraphs += [caveats[0], effects, *caveats[1:]] if event.close_call and caveats else [effects, *caveats]
        lines, y = [Words(title, complex(MARGIN, top + 10), 14, theme.ACCENT, True)], top + 31
        for paragraph, size, colour in paragraphs:
            for line in text.wrap(paragraph, size, room):
                if y - top > 0.42 * self._inner.imag:
                    cut = text.shortened(lines[-1].text + " \N{HORIZONTAL ELLIPSIS}", lines[-1].size, room)
                    return [*lines[:-1], lines[-1]._replace(text=cut)]
                lines.append(Words(line, complex(MARGIN, y), size, colour))
                y += text.line_height(size)
        return lines
