"""The typeface, the fonts that stand in for letters that it lacks, and how much room text takes.

Sizes are pixels to the em.
"""

import unicodedata
from contextlib import suppress
from functools import cache, lru_cache
from importlib.resources import files

from PIL import ImageFont

FAMILY = "'Source Sans Pro', 'Source Sans 3', 'Segoe UI', Roboto, Helvetica, Arial, sans-serif"
#: From the top of a line to its baseline, in ems.
ASCENT = 0.98
#: Letters are drawn this many times too large and then reduced, since hinting at their own size spaces them unevenly.
FINE = 4
#: A size at which hinting hardly changes a letter's width.
MEASURED_AT = 250
#: Fonts that come with each system and have Chinese, Japanese or Korean. Pillow finds them by these names.
SYSTEM_FONTS = (
    *("YuGothM.ttc", "msyh.ttc", "msjh.ttc", "malgun.ttf", "msgothic.ttc", "simsun.ttc"),  # Windows
    *("Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc", "Arial Unicode.ttf"),  # macOS
    *("NotoSansCJK-Regular.ttc", "NotoSansCJK-VF.ttc", "SourceHanSans-Regular.ttc"),  # Linux
    *("wqy-microhei.ttc", "wqy-zenhei.ttc", "DroidSansFallbackFull.ttf", "NanumGothic.ttf", "DejaVuSans.ttf"),
)


def font(letter: str, size: float, bold: bool = False) -> ImageFont.FreeTypeFont:
    """Load a font that has a letter, if any has, `FINE` times as large as `size`."""
    return _load(_font_file(letter, bold), size * FINE)


@lru_cache(maxsize=64)
def _load(file: str, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size)


@lru_cache(maxsize=4096)
def _font_file(letter: str, bold: bool) -> str:
    own = str(files("font_source_sans_pro") / "files" / f"SourceSansPro-{'Bold' if bold else 'Regular'}.ttf")
    if letter.isascii() or _has_letter(own, letter):
        return own
    return next((file for file in _installed_fonts() if _has_letter(file, letter)), own)


def _has_letter(file: str, letter: str) -> bool:
    """A font draws each letter that it lacks just as it draws a code that is no letter at all."""
    drawn, missing = (bytes(_load(file, 16).getmask(each)) for each in (letter, "\uffff"))
    return drawn != missing


@cache
def _installed_fonts() -> list[str]:
    found = []
    for name in SYSTEM_FONTS:
        with suppress(OSError):
            found.append(str(ImageFont.truetype(name).path))
    return found


def printable(text: str) -> str:
    """Put text on one line, join accents to their letters, and blank the control characters that XML forbids."""
    composed = unicodedata.normalize("NFC", text)
    if composed.isprintable():
        return composed
    return "".join(" " if unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" else c for c in composed)


@lru_cache(maxsize=4096)
def advance(letter: str, bold: bool) -> float:
    """Give the room that a letter takes, in ems. Letters are not kerned, so that each is measured and drawn once."""
    if unicodedata.east_asian_width(letter) in ("W", "F"):
        return 1.0  # in any font, such as the one in which a browser draws an SVG
    return font(letter, MEASURED_AT, bold).getlength(letter) / (MEASURED_AT * FINE)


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
