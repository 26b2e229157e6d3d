"""What one line of a Star Wars: Armada fleet list says, in any builder's layout."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from searoom.rulesets.star_wars.fleets.spellings import faction_named

LONGEST_LINE = 300

_KEYS = (
    "name|faction|commander|author|version|gamemode|game mode|campaign|skirmish|objectives|(?:total )?points|total"
    "|(?:assault|defen[sc]e|navigation)(?: objective)?"
)
_HEADER = re.compile(rf"({_KEYS}) ?:(.*)", re.IGNORECASE)
_BYLINE = re.compile(r"(\w[\w ]*?) - (author:.*)", re.IGNORECASE)
_SECTION = re.compile(r"(squadrons|ships) ?(\([\d/ ]*\))? ?:?", re.IGNORECASE)
_RULE = re.compile(r"[=_-]{3,}|```\w*")
_VERSUS = re.compile(r"\W*(?:vs?|versus)\W*", re.IGNORECASE)
_SUBTOTAL = re.compile(r"= ?(\d{1,5})\b[a-z ]*", re.IGNORECASE)
#: The used points stand just before the limit: (used/limit), or (squadrons/used/limit).
_TALLY = re.compile(r"(.*?) ?\((?:\d+ ?/ ?)?(\d{1,5}) ?/ ?\d+\)")
_BULLET = re.compile(r"[^\w\s\[(\"']+ ?")
_FLAGSHIP = re.compile(r" ?[\[(] ?flagship ?[\])] ?", re.IGNORECASE)
_COUNT = re.compile(r"(\d{1,4})(?: ?[x\N{MULTIPLICATION SIGN}] (?!wing)|[x\N{MULTIPLICATION SIGN}](?!-)| )", re.I)
_COUNT_AFTER = re.compile(r" [x\N{MULTIPLICATION SIGN}] ?(\d{1,4})$", re.IGNORECASE)
#: (40), ( 40 points), (2 x 11) or (40 + 20: 60).
_COST = re.compile(
    r" ?\( ?(?P<each>\d+ ?[x\N{MULTIPLICATION SIGN}] ?)?(?P<cost>\d{1,4})"
    r"(?: ?\+ ?\d+ ?[:=] ?(?P<total>\d{1,5}))? ?(?:points?|pts?)? ?\)$",
    re.IGNORECASE,
)
_TAG = re.compile(r" ?[\[({] ?([a-z ]+?) ?[\])}]", re.IGNORECASE)
_FAN_CONTENT = re.compile(r"(old ?)?(legacy|legends|nexus|arc) ?(alpha|beta)?", re.IGNORECASE)


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    kind: Literal["header", "title", "section", "rule", "versus", "subtotal", "card"]
    #: A header's key or a section's name, in lower case.
    key: str = ""
    #: A card's name, a header's value or a title.
    name: str = ""
    bullet: str = ""
    count: int | None = None
    cost: int | None = None
    #: Whether the line says that its cost is for one of several.
    cost_is_each: bool = False
    #: What the line says that its ship, or the fleet, adds up to.
    total: int | None = None
    flagship: bool = False
    faction: str = ""
    fan_content: str = ""
    #: "com" or "off", where the line tells a commander from an officer.
    role: str = ""


def lines_of(text: str) -> list[Line]:
    """Read the lines that are not blank."""
    rows = ((number, _cleaned(row)) for number, row in enumerate(re.split(r"\r\n?|\n", text), 1))
    return [_line(number, row) for number, row in rows if row]


def _cleaned(row: str) -> str:
    with suppress(UnicodeError):
        # Forums and chat programs often mangle a bullet or an apostrophe in just this way.
        row = row.encode("cp1252").decode("utf-8")
    shown = "".join(c for c in row if c.isprintable() or c.isspace())
    return " ".join(unicodedata.normalize("NFC", shown).split()).lstrip("> ")


def _line(number: int, text: str) -> Line:
    if len(text) > LONGEST_LINE:
        return Line(number, f"{text[:60]}...", "card")
    if _RULE.fullmatch(text):
        return Line(number, text, "rule")
    if _VERSUS.fullmatch(text):
        return Line(number, text, "versus")
    if match := _SECTION.fullmatch(text):
        return Line(number, text, "section", match[1].lower())
    if match := _HEADER.fullmatch(text):
        return Line(number, text, "header", match[1].lower(), match[2].strip())
    if match := _BYLINE.fullmatch(text):
        return Line(number, text, "header", "faction", match[1])
    if match := _SUBTOTAL.fullmatch(text):
        return Line(number, text, "subtotal", total=int(match[1]))
    if match := _TALLY.fullmatch(text):
        return Line(number, text, "title", name=match[1], total=int(match[2]))
    return _card(Line(number, text, "card"))


def _card(line: Line) -> Line:
    name, flagship = _FLAGSHIP.subn(" ", line.text)
    name = name.strip()
    if match := _BULLET.match(name):
        line, name = replace(line, bullet=match[0].strip()), name[match.end() :]
    if match := _COST.search(name):
        total = int(match["total"]) if match["total"] else None
        line = replace(line, cost=int(match["cost"]), cost_is_each=bool(match["each"]), total=total)
        name = name[: match.start()]
    if match := _COUNT.match(name) or _COUNT_AFTER.search(name):
        line, name = replace(line, count=int(match[1])), name[: match.start()] + name[match.end() :]
    for tag in _TAG.finditer(name):
        if _FAN_CONTENT.fullmatch(tag[1]):
            line, name = replace(line, fan_content=tag[1]), name.replace(tag[0], "")
        elif tag[1].lower() in ("com", "commander", "off", "officer"):
            line, name = replace(line, role=tag[1][:3].lower()), name.replace(tag[0], "")
        elif faction := faction_named(tag[1]):
            line, name = replace(line, faction=faction), name.replace(tag[0], "")
    return replace(line, name=name.strip(), flagship=bool(flagship))
