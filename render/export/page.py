"""The ruling sheet: one HTML file that steps through the rulings. With scripts off, it lists them all."""

from collections.abc import Callable, Sequence
from xml.etree.ElementTree import Element, SubElement

from searoom.render.backends.svg import SharedDefinitions, picture
from searoom.render.export.html import HtmlFile, add, add_table
from searoom.render.export.slides import Slide, Slideshow
from searoom.render.scene import text
from searoom.render.scene.camera import Camera
from searoom.render.scene.event_lines import event_lines
from searoom.render.scene.items import Region
from searoom.render.scene.layout import lay_out
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.table import Piece, Table
from searoom.rulesets.core.units import Unit
from searoom.scenarios.file.loader import self_contained
from searoom.scenarios.file.toml_writer import to_toml
from searoom.scenarios.scenario import Scenario

#: In pixels, which a phone shows at about their own size.
PICTURE = 480 + 450j
MOST_SLIDES = 2_000


def page(show: Slideshow, progress: Callable[[float], None]) -> str:
    if len(show.slides) > MOST_SLIDES + 1:
        raise ScenarioError(f"a page holds at most {MOST_SLIDES:,} events.", "Choose some, such as 1-500.")
    file = HtmlFile(show.title or "Searoom")
    header, body, library = file.header, file.body, file.library
    main = SubElement(body, "main", {"data-first": _anchor(show.key_slide)})
    table = show.slides[0].view.after
    if show.scenario and show.scenario.title:
        add(header, "p", ", ".join(filter(None, (show.scenario.game.info.title, table.edition))), "muted")
    assumed: set[str] = set()
    for done, slide in enumerate(show.slides, 1):
        main.append(_slide(show, slide, library, assumed))
        progress(done / len(show.slides))
    if len(show.slides) > 1:
        _contents(body, show)
    _basis(SubElement(body, "section"), table, show.scenario)
    return file.finish("page.js")


def _anchor(slide: Slide) -> str:
    return f"event-{slide.number}"


def _slide(show: Slideshow, slide: Slide, library: SharedDefinitions, assumed: set[str]) -> Element:
    article, event, table = Element("article", id=_anchor(slide)), slide.view.event, slide.view.after
    drawn = picture(lay_out(show.scene(slide), Camera.fit(show.region(slide), PICTURE)), library)
    drawn.set("aria-label", text.printable(slide.sentence))
    article.append(drawn)
    words = SubElement(article, "div")
    add(words, "h2", slide.sentence)
    if event:
        lines = event_lines(event, table, assumed)
        for line in lines:
            if line.kind in ("effect", "note"):
                add(words, "p", line.text, line.kind)
        listing = SubElement(words, "dl")
        for line in lines:
            if line.label:
                add(listing, "dt", line.label)
                add(listing, "dd", line.text)
    return article


def _contents(body: Element, show: Slideshow) -> None:
    bar = SubElement(body, "nav", hidden="")
    add(bar, "button", "Back").set("id", "back")
    SubElement(bar, "output", id="place")
    add(bar, "button", "Next").set("id", "next")
    section = SubElement(body, "section")
    add(section, "h2", "All the rulings")
    listing = SubElement(section, "ol", id="contents")
    for slide in show.slides:
        link = add(SubElement(listing, "li", value=str(slide.number)), "a", slide.sentence)
        link.set("href", f"#{_anchor(slide)}")
        if slide.view.event and slide.view.event.close_call:
            add(link, "span", " Close call.", "note")


def _basis(section: Element, table: Table, scenario: Scenario | None) -> None:
    """Add all that a judge needs to check the rulings against the real table."""
    unit = table.unit
    add(section, "h2", "What these rulings rest on")
    for note in table.notes:
        add(section, "p", note, "note")
    pieces = [(f"{p.id} ({p.type})", _size(p, unit), _place(p, table)) for p in table.pieces.values()]
    _grid(section, "The pieces, as first pictured", ("Piece", "Size", f"At ({unit.name})"), pieces)
    parameters = [(f"{figure.about} ({figure.name})", figure.text(unit), figure.status) for figure in table.parameters]
    _grid(section, "The figures used", ("Figure", "Value", "Status"), parameters)
    # Not the whole file: its seed and its later orders may be secrets from whoever is sent the sheet.
    if scenario and (types := self_contained(scenario).get("types")):
        details = SubElement(section, "details")
        add(details, "summary", "The scenario's own types")
        SubElement(details, "pre").text = "\n".join(map(text.printable, to_toml({"types": types}).splitlines()))
    add(section, "p", "Each \N{PLUS-MINUS SIGN} is one standard deviation.", "muted")


def _size(piece: Piece, unit: Unit) -> str:
    if not piece.outline.ring:
        return f"{unit.text(2 * piece.outline.discs[0].radius)} across"
    size = Region.around(piece.outline.corners).size
    return f"{unit.text(size.real)} by {unit.text(size.imag)}"


def _place(piece: Piece, table: Table) -> str:
    if piece.aside:
        return "off the table"
    unit, known, either = table.unit, table.tolerance_of(piece), "\N{PLUS-MINUS SIGN}"
    heading = f"heading {piece.pose.heading:.5g} {either} {known.heading:.2g}\N{DEGREE SIGN}"
    return f"{unit.point_text(piece.pose.at)} {either} {unit.text(known.position)}, {heading}"


def _grid(parent: Element, title: str, headings: tuple[str, ...], rows: Sequence[Sequence[str]]) -> None:
    details = SubElement(parent, "details")
    add(details, "summary", title)
    add_table(details, headings, rows)
