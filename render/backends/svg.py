"""The SVG back end. ElementTree does all the escaping."""

import base64
import io
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np
import PIL.Image

from searoom.render.scene import text
from searoom.render.scene.camera import Frame
from searoom.render.scene.items import Drawing, Raster, Region, Shape, Style, path_data
from searoom.render.scene.sheet import DASH, GAP, Dots, Image, Pane, Part, Placed, Plate, Stroke, Words
from searoom.render.scene.theme import css

NAMESPACE = "http://www.w3.org/2000/svg"


def document(pane: Pane, title: str) -> str:
    root = picture(pane)
    root.insert(0, Element("title"))
    root[0].text = text.printable(title)
    root.attrib |= {"xmlns": NAMESPACE, "style": "max-width:100%;height:auto"}
    return tostring(root, "unicode")


def picture(pane: Pane, library: SharedDefinitions | None = None) -> Element:
    root = element(pane, library)
    root.attrib |= {"font-family": text.FAMILY, "stroke-linejoin": "round", "role": "img"}
    return root


class SharedDefinitions:
    """What the pictures on one page share, so that each drawing is written out once."""

    def __init__(self) -> None:
        self.element = Element("svg", width="0", height="0", style="position:absolute")
        self._definitions = SubElement(self.element, "defs")
        self._names: dict[Drawing, str] = {}

    def __len__(self) -> int:
        return len(self._names)

    def definitions(self, first: int) -> str:
        """Give the markup of the drawings from one number on."""
        return "".join(tostring(group, "unicode") for group in self._definitions[first:])

    def address(self, raster: Raster) -> str:
        """Give the address from which a page gets an image."""
        return _address(raster)

    def link(self, drawing: Drawing) -> str:
        if drawing not in self._names:
            self._names[drawing] = f"d{len(self._names)}"
            group = SubElement(self._definitions, "g", id=self._names[drawing])
            for shape in drawing.shapes:
                SubElement(
                    group, "path", _presentation(shape.style, 1) | {"vector-effect": "non-scaling-stroke"}, d=shape.path
                )
        return "#" + self._names[drawing]


def _presentation(style: Style, scale: float) -> dict[str, str]:
    """Give a style's attributes, for a path that is drawn at `scale` pixels to its unit."""
    attributes = {"fill": css(style.fill) if style.fill else "none"}
    if style.fill and style.opacity < 1:
        attributes["fill-opacity"] = f"{style.opacity:.3f}"
    if style.stroke:
        attributes |= {"stroke": css(style.stroke), "stroke-width": f"{style.width / scale:.4f}"}
        if style.dashed:
            attributes["stroke-dasharray"] = f"{DASH / scale:.4f} {GAP / scale:.4f}"
    return attributes


def _placed(placed: Placed, library: SharedDefinitions | None) -> Element:
    art, frame, weight = placed
    if library is not None and isinstance(art, Drawing):
        return Element("use", transform=frame.matrix, href=library.link(art))
    group = Element("g", transform=frame.matrix)
    for shape in [art] if isinstance(art, Shape) else art.shapes:
        SubElement(group, "path", _presentation(shape.style, abs(frame.factor) / weight), d=shape.path)
    return group


def _box(box: Region) -> dict[str, str]:
    numbers = {"x": box.low.real, "y": box.low.imag, "width": box.size.real, "height": box.size.imag}
    return {name: f"{round(number, 2):.10g}" for name, number in numbers.items()}


def _pane(pane: Pane, library: SharedDefinitions | None) -> Element:
    box = _box(pane.box)
    node = Element("svg", box, viewBox=" ".join(box.values()))
    SubElement(node, "rect", box, fill=css(pane.ground))
    node.extend([element(part, library) for part in pane.parts])
    return node


def _address(raster: Raster) -> str:
    file = io.BytesIO()
    PIL.Image.fromarray(raster.pixels).save(file, "PNG")
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()


def element(part: Part, library: SharedDefinitions | None = None) -> Element:
    match part:
        case Placed():
            return _placed(part, library)
        case Dots(shape, at, turns, weight):
            lines = [Frame(*dot).place(line) for dot in zip(at, turns * weight, strict=True) for line in shape.lines]
            return Element("path", _presentation(shape.style, 1 / weight), d=path_data(lines, shape.closed, 1))
        case Stroke(start, end, colour, width):
            line = path_data([np.array([start, end])], closed=False, decimals=2)
            return Element("path", _presentation(Style(stroke=colour, width=width), 1), d=line)
        case Pane():
            return _pane(part, library)
        case Image(raster, box):
            address = _address(raster) if library is None else library.address(raster)
            return Element("image", _box(box), href=address, preserveAspectRatio="none")
        case Plate(box, fill, opacity, edge, radius, weight):
            return Element("rect", _box(box) | _presentation(Style(fill, opacity, edge, weight), 1), rx=f"{radius:g}")
        case Words(words, corner, size, colour, bold):
            # A reader's own typeface is fitted to the room that ours takes.
            attributes = {
                "x": f"{corner.real:.1f}",
                "y": f"{corner.imag + text.ASCENT * size:.1f}",
                "font-size": f"{size:g}",
                "font-weight": "bold" if bold else "normal",
                "fill": css(colour),
                "textLength": f"{part.box.size.real:.1f}",
                "lengthAdjust": "spacingAndGlyphs",
            }
            node = Element("text", attributes)
            node.text = text.printable(words)
            return node
