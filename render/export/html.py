"""What the HTML exports share. ElementTree does all the escaping."""

from collections.abc import Sequence
from importlib.resources import files
from xml.etree.ElementTree import Element, SubElement, tostring

from searoom.render.backends.svg import SharedDefinitions
from searoom.render.scene import text, theme


class HtmlFile:
    """One page that needs no other file. Its pictures share the drawings in `library`."""

    def __init__(self, title: str) -> None:
        self._root, self.library = Element("html", lang="en"), SharedDefinitions()
        head, self.body = SubElement(self._root, "head"), SubElement(self._root, "body")
        SubElement(head, "meta", charset="utf-8")
        SubElement(head, "meta", name="viewport", content="width=device-width, initial-scale=1")
        add(head, "title", title)
        names = ("BACKDROP", "PANEL", "RAISED", "LINE", "TEXT", "MUTED", "ACCENT", "WARNING")
        colours = "".join(f"--{name.lower()}:{theme.css(getattr(theme, name))};" for name in names)
        SubElement(head, "style").text = f":root{{{colours}}}\n{_asset('page.css')}"
        self.header = SubElement(self.body, "header")
        add(self.header, "h1", title)

    def finish(self, script: str = "") -> str:
        """Close the page, with the script that is in the file of this name, and give its text."""
        add(self.body, "footer", "Ruled by Searoom, an unofficial fan tool.", "muted")
        self.body.append(self.library.element)
        if script:
            SubElement(self.body, "script").text = _asset(script)
        return "<!doctype html>\n" + tostring(self._root, "unicode", method="html")


def add(parent: Element, tag: str, words: str, kind: str = "") -> Element:
    """Add an element that holds some text. `kind` is its class."""
    child = SubElement(parent, tag, {"class": kind} if kind else {})
    child.text = text.printable(words)
    return child


def add_table(parent: Element, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Add a table of text."""
    table = SubElement(parent, "table")
    for tag, cells in [("th", headings), *(("td", row) for row in rows)]:
        row = SubElement(table, "tr")
        for cell in cells:
            add(row, tag, cell)


def _asset(name: str) -> str:
    return (files("searoom.render.export") / name).read_text("utf-8")
