"""PNG and animated GIF, drawn by the same back end as the window."""

import io
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import cast

import numpy as np
import PIL.Image

from searoom.render.backends import canvas
from searoom.render.export.poster import Poster
from searoom.render.export.slides import Slide, Slideshow
from searoom.render.scene.items import Region
from searoom.render.scene.moments import Moment
from searoom.render.scene.sheet import Pane, enlarged
from searoom.rulesets.core.errors import ScenarioError

#: Milliseconds a frame, while a piece moves.
FRAME_TIME = 60
#: Pillow holds every frame of a GIF, at a byte for each pixel.
MOST_PIXELS = 300_000_000


def png(pane: Pane, by: float = 1) -> bytes:
    """Draw a pane as a PNG file, enlarged `by` some factor."""
    pane = cast(Pane, enlarged(pane, by))
    file = io.BytesIO()
    canvas.image(pane).save(file, "PNG", compress_level=4)
    return file.getvalue()


def gif(show: Slideshow, size: complex, progress: Callable[[float], None]) -> bytes:
    slides = [slide for slide in show.slides if slide.number or not isinstance(show.slides[-1].view, Moment)]
    spare = int(MOST_PIXELS / (size.real * size.imag)) - len(slides)
    if spare < 0:
        raise ScenarioError("this is too long for a GIF of that size.", "Choose fewer events, or a smaller size.")
    # In a long game, pieces move in fewer frames.
    tick = max(FRAME_TIME, 1000 * sum(slide.view.seconds for slide in slides) / max(spare, 1e-9))
    steps = [int(1000 * slide.view.seconds / tick) for slide in slides]
    poster, regions = Poster(show, slides, size), list(_regions_by_order(show, slides))

    def frame(i: int, fraction: float = 1.0) -> PIL.Image.Image:
        return canvas.image(poster.pane(slides[i], show.scene(slides[i], fraction), regions[i]))

    palette = _palette([frame(i) for i in range(0, len(slides), len(slides) // 6 + 1)])
    frames, times = [], []
    for i, (slide, count) in enumerate(zip(slides, steps, strict=True)):
        for step in range(count + 1):
            frames.append(
                frame(i, step / count if count else 1).quantize(palette=palette, dither=PIL.Image.Dither.NONE)
            )
            times.append(_reading_time(slide) if step == count else FRAME_TIME if step else 600)
            progress(len(frames) / (sum(steps) + len(steps)))
    file = io.BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=times, loop=0, optimize=False)
    return file.getvalue()


def _reading_time(slide: Slide) -> int:
    return min(1200 + 25 * len(slide.sentence), 5000)


def _regions_by_order(show: Slideshow, slides: list[Slide]) -> Iterator[Region]:
    """Give a region for each slide. The view holds still through the events of one order."""
    for _, group in groupby(slides, lambda slide: slide.view.order if isinstance(slide.view, Moment) else None):
        regions = [show.region(slide) for slide in group]
        yield from [Region.around(regions)] * len(regions)


def _palette(samples: list[PIL.Image.Image]) -> PIL.Image.Image:
    """Choose one palette, so that nothing flickers. The ground is most of a frame, so counts are flattened."""
    counted = [entry for sample in samples for entry in sample.getcolors(sample.width * sample.height) or ()]
    counts, colours = zip(*counted, strict=True)
    strip = np.repeat(np.array(colours, np.uint8), (np.array(counts) ** 0.6).astype(int), axis=0)
    return PIL.Image.fromarray(strip[None]).quantize(256)
