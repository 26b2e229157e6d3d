"""PNG and animated GIF, drawn by the same back end as the window."""

import io
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from tempfile import TemporaryFile
from typing import NamedTuple, cast

import numpy as np
import PIL.Image

from searoom.render.backends import canvas
from searoom.render.export.poster import Poster
from searoom.render.export.slides import Slide, Slideshow, most_disputed
from searoom.render.scene.items import Region
from searoom.render.scene.moments import Moment
from searoom.render.scene.pieces import whole
from searoom.render.scene.sheet import Pane, enlarged
from searoom.rulesets.core.errors import ScenarioError

#: Milliseconds a frame, while a piece moves.
FRAME_TIME = 60
#: Pillow holds every frame of a GIF, at a byte for each pixel.
MOST_PIXELS = 300_000_000
#: Milliseconds: the longest that every event may take to read, and how long the highlights take in its place.
LONGEST_IN_FULL, HIGHLIGHTS_TIME = 90_000, 55_000
MOST_HIGHLIGHTS = 200


def png(pane: Pane, by: float = 1) -> bytes:
    """Draw a pane as a PNG file, enlarged `by` some factor."""
    pane = cast(Pane, enlarged(pane, by))
    file = io.BytesIO()
    canvas.image(pane).save(file, "PNG", compress_level=4)
    return file.getvalue()


class _Frame(NamedTuple):
    slide: Slide
    #: How far through the slide's move it is.
    fraction: float
    region: Region
    milliseconds: int


def gif(show: Slideshow, size: complex, progress: Callable[[float], None]) -> bytes:
    """Animate the slides: each in full or, if that would take too long to watch, the highlights."""
    slides = [slide for slide in show.slides if slide.number or not isinstance(show.slides[-1].view, Moment)]
    most = int(MOST_PIXELS / (size.real * size.imag))
    in_full = sum(map(_reading_time, slides)) <= LONGEST_IN_FULL
    planned = list(_every_event(show, slides, most) if in_full else _highlights(show, slides))
    if len(planned) > most:
        raise ScenarioError("this is too long for a GIF of that size.", "Choose fewer events, or a smaller size.")
    poster = Poster(show, list({frame.slide.number: frame.slide for frame in planned}.values()), size)

    def draw(frame: _Frame) -> PIL.Image.Image:
        return canvas.image(poster.pane(frame.slide, show.scene(frame.slide, frame.fraction), frame.region))

    palette = _palette([draw(frame._replace(fraction=1)) for frame in planned[:: len(planned) // 6 + 1]])

    def reduced(pictures: Iterator[PIL.Image.Image]) -> Iterator[PIL.Image.Image]:
        for done, picture in enumerate(pictures, 1):
            yield picture.quantize(palette=palette, dither=PIL.Image.Dither.NONE)
            progress(done / len(planned))

    times = [frame.milliseconds for frame in planned]
    # One core draws while the other encodes. Pillow lets go of the interpreter only when it writes to a real file.
    with ThreadPoolExecutor(1) as drawer, TemporaryFile() as file:
        frames = reduced(drawer.map(draw, planned, buffersize=4))
        next(frames).save(file, "GIF", save_all=True, append_images=frames, duration=times, loop=0, optimize=False)
        file.seek(0)
        return file.read()


def _every_event(show: Slideshow, slides: list[Slide], most_frames: int) -> Iterator[_Frame]:
    """Show each move in motion, and each ruling for long enough to read."""
    spare = max(most_frames - len(slides), 1e-9)
    tick = max(FRAME_TIME, 1000 * sum(slide.view.seconds for slide in slides) / spare)
    for slide, region in zip(slides, _regions_by_order(show, slides), strict=True):
        count = int(1000 * slide.view.seconds / tick)
        for step in range(count):
            yield _Frame(slide, step / count, region, FRAME_TIME if step else 600)
        yield _Frame(slide, 1, region, _reading_time(slide))


def _highlights(show: Slideshow, slides: list[Slide]) -> list[_Frame]:
    """Show the chief ruling of each order that has any geometry, from one steady view, in about a minute."""
    chosen = []
    for _, group in groupby(slides[:-1], _order_of):
        if ruled := [slide for slide in group if slide.view.event and slide.view.event.witness]:
            chosen.append(most_disputed(ruled))
    chosen = chosen[:: len(chosen) // MOST_HIGHLIGHTS + 1]
    places = [piece.pose.at for slide in slides for piece in slide.view.after.pieces.values() if piece.in_play]
    table = whole(slides[-1].view.after)
    region = table if show.wide or not places else Region.around(places).padded(0.06 * abs(table.size)).within(table)
    each = min(HIGHLIGHTS_TIME // max(len(chosen), 1), 3000)
    return [*(_Frame(slide, 1, region, each) for slide in chosen), _Frame(slides[-1], 1, region, 5000)]


def _order_of(slide: Slide) -> int | None:
    return slide.view.order if isinstance(slide.view, Moment) else None


def _reading_time(slide: Slide) -> int:
    return min(1200 + 25 * len(slide.sentence), 5000)


def _regions_by_order(show: Slideshow, slides: list[Slide]) -> Iterator[Region]:
    """Give a region for each slide. The view holds still through the events of one order."""
    for _, group in groupby(slides, _order_of):
        regions = [show.region(slide) for slide in group]
        yield from [Region.around(regions)] * len(regions)


def _palette(samples: list[PIL.Image.Image]) -> PIL.Image.Image:
    """Choose one palette, so that nothing flickers. The ground is most of a frame, so counts are flattened."""
    counted = [entry for sample in samples for entry in sample.getcolors(sample.width * sample.height) or ()]
    counts, colours = zip(*counted, strict=True)
    strip = np.repeat(np.array(colours, np.uint8), (np.array(counts) ** 0.6).astype(int), axis=0)
    return PIL.Image.fromarray(strip[None]).quantize(256)
