"""Saving a result as a picture, an animation or a page."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from searoom.render.backends import svg
from searoom.render.export.page import page
from searoom.render.export.poster import Poster
from searoom.render.export.report import report
from searoom.render.export.slides import Result, Slideshow, slideshow_of
from searoom.render.scene.items import Item, Region, Scene
from searoom.render.scene.sheet import Pane
from searoom.rulesets.core.errors import ScenarioError, located
from searoom.rulesets.core.names import listed
from searoom.scenarios.file.saving import refuse_to_replace, save_bytes
from searoom.scenarios.scenario import Scenario
lazy from searoom.render.export import bitmaps

#: Each format's ending, and its usual width and height in pixels.
FORMATS = {".png": (1600, 1200), ".svg": (900, 675), ".gif": (800, 600), ".html": (900, 675), ".htm": (900, 675)}
SMALLEST, LARGEST = 240, 4096


def draw(
    result: Result,
    path: str | os.PathLike[str],
    *,
    event: int | range | None = None,
    size: tuple[int, int] | None = None,
    arcs: Sequence[str] = (),
    whole: bool = False,
    scenario: Scenario | None = None,
    progress: Callable[[float], None] = lambda _: None,
    still: int | None = None,
    over: Sequence[Item] = (),
) -> None:
    """Save a picture of a scenario or of any result, as PNG, SVG, GIF or HTML by the ending of `path`.

    `event` picks events by number, from 1; a still picture shows the most telling of those picked. `size` is the width
    and height in pixels. `arcs` names the pieces whose arcs to show, and `whole` shows the whole table. A preview or a
    measurement takes its title and its arcs from `scenario`. `progress` is told the fraction done of a GIF or a page.
    For the viewer, `still` numbers the slide that a still picture shows, and `over` is drawn on that slide.
    Raises ScenarioError.
    """
    ending = Path(path).suffix.lower()
    with located(str(path)):
        if ending not in FORMATS:
            raise ScenarioError(
                "its ending is not a picture's.", f"End the name with {listed(list(FORMATS)[:4], 'or')}."
            )
    width, height = FORMATS[ending] if size is None else size
    if not all(SMALLEST <= side <= LARGEST for side in (width, height)):
        raise ScenarioError(f"a picture's width and height must each be from {SMALLEST} to {LARGEST} pixels.")
    show = slideshow_of(result, scenario, [arcs] if isinstance(arcs, str) else arcs, whole)
    refuse_to_replace(path, show.key_slide.view.after.files)
    show = show.featuring(still, over)
    if event is not None:
        show = show.only(event if isinstance(event, range) else range(event, event + 1))
    save_bytes(path, _encoded(show, ending, complex(round(width), round(height)), progress))


def save_report(scenario: Scenario, path: Path, progress: Callable[[float], None] = lambda _: None) -> None:
    """Save a battle report as a web page. Raises ScenarioError."""
    with located(str(path)):
        if path.suffix.lower() not in (".html", ".htm"):
            raise ScenarioError("a report is a web page.", "End the name with .html.")
    refuse_to_replace(path, scenario.start.files)
    save_bytes(path, report(scenario, progress).encode())


def as_svg(result: Result) -> str:
    """Give the SVG that a notebook shows for a result."""
    return _svg(slideshow_of(result), complex(*FORMATS[".svg"]))


def captioned_png(result: Result, still: int | None, scene: Scene, region: Region) -> bytes:
    """Draw any scene under the caption of one of a result's slides."""
    show = slideshow_of(result).featuring(still)
    poster = Poster(show, [show.key_slide], 600 + 700j)
    return bitmaps.png(poster.pane(show.key_slide, scene, region), by=2)


def _encoded(show: Slideshow, ending: str, size: complex, progress: Callable[[float], None]) -> bytes:
    if ending == ".png":
        return bitmaps.png(_still(show, size))
    if ending == ".gif":
        return bitmaps.gif(show, size, progress)
    return (_svg(show, size) if ending == ".svg" else page(show, progress)).encode()


def _still(show: Slideshow, size: complex) -> Pane:
    slide = show.key_slide
    return Poster(show, [slide], size).pane(slide, show.scene(slide), show.region(slide))


def _svg(show: Slideshow, size: complex) -> str:
    return svg.document(_still(show, size), show.title or show.key_slide.sentence)
