"""The one typeface, and how much room text takes in it. Sizes are pixels to the em."""

import unicodedata
from functools import lru_cache
from importlib.resources import files

from PIL import ImageFont

FAMILY = "'Source Sans Pro', 'Source Sans 3', 'Segoe UI', Roboto, Helvetica, Arial, sans-serif"
#: From the top of a line to its baseline, in ems.
ASCENT = 0.98
#: Letters are drawn this many times too large and then reduced, since hinting at their own size spaces them unevenly.
FINE = 4
#: A size at which hinting hardly changes a letter's width.
MEASURED_AT = 250


@lru_cache(maxsize=64)
def font(size: float, bold: bool = False) -> ImageFont.FreeTypeFont:
    """Load the font, `FINE` times as large as `size`."""
    name = f"SourceSansPro-{'Bold' if bold else 'Regular'}.ttf"
    return ImageFont.truetype(str(files("font_source_sans_pro") / "files" / name), size * FINE)


def printable(text: str) -> str:
    """Put text on one line, join accents to their letters, and blank the control characters that XML forbids."""
    composed = unicodedata.normalize("NFC", text)
    if composed.isprintable():
        return composed
    return "".join(" " if unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" else c for c in composed)


@lru_cache(maxsize=4096)
def advance(letter: str, bold: bool) -> float:
    """Give the room that a letter takes, in ems. Letters are not kerned, so that each is measured and drawn once."""
    return font(MEASURED_AT, bold).getlength(letter) / (MEASURED_AT * FINE)


@lru_cache(maxsize=8192)
def width(text: str, size: float, bold: bool = False) -> float:
    return size * sum(advance(letter, bold) for letter in printable(text))


def line_height(size: float) -> int:
    return round(size * 1.3)


def _fitting(text: str, size: float, room: float, bold: bool) -> int:
    """Count the characters at the start of a text that fit. At least one always does."""
    low, high = 1, len(text)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if width(text[:middle], size, bold) <= room else (low, middle - 1)
    return low


@lru_cache(maxsize=2048)
def shortened(text: str, size: float, max_width: float, bold: bool = False) -> str:
    if width(text, size, bold) <= max_width:
        return text
    return text[: _fitting(text, size, max_width - size, bold)].rstrip() + "\N{HORIZONTAL ELLIPSIS}"


@lru_cache(maxsize=2048)
def wrap(text: str, size: float, max_width: float, bold: bool = False) -> tuple[str, ...]:
    """Break text into lines that fit. A word too long for a line is broken."""
    lines: list[str] = []
    for paragraph in text.splitlines():
        line, used = "", 0.0
        for word in paragraph.split():
            if line and (longer := used + width(" " + word, size, bold)) <= max_width:
                line, used = f"{line} {word}", longer
                continue
            lines += [line] if line else []
            line = word
            while len(line) > 1 and width(line, size, bold) > max_width:
                cut = _fitting(line, size, max_width, bold)
                lines.append(line[:cut])
                line = line[cut:]
            used = width(line, size, bold)
        lines.append(line)
    return tuple(lines)
