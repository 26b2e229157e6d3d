"""What one line of a Star Wars: Armada fleet list says, in any builder's layout."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from searoom.rulesets.star_wars.fleets.spellings import cards_named, faction_named

LONGEST_LINE = 400
#: Stands for the bullet of an upgrade that shares its ship's row.
WITHIN_ROW = "within"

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
_FACTION_TALLY = re.compile(r"\W*((\w+) fleet) \((\d{1,5}) points\)", re.IGNORECASE)
#: A dot or a bracket marks a row's number. After only a space or a dash, a number is usually a count.
_ROW_NUMBER = re.compile(r"(\d{1,3})(?:(?P<marked> ?[.)•·?\N{REPLACEMENT CHARACTER}]+ ?)|[ :-]+)(?=\D)")
_DASH = " [-\N{EN DASH}\N{EM DASH}] "
_OBJECTIVES_ROW = re.compile(rf"\W*objectives(?:{_DASH}|: ?)(.*?)(?: \(0\))?", re.IGNORECASE)
_SQUADRONS_ROW = re.compile(r"\W*squadrons? ?(?:\((\d{1,4})[a-z ]*\))? ?: ?(.+)", re.IGNORECASE)
#: "ship: CR90 A" or "upgrade: Engine Techs".
_LABEL = re.compile(r"^(?:ship|(upgrade)) ?: ?(?=.)", re.IGNORECASE)
_BULLET = re.compile(r"[^\w\s\[(\"']+ ?")
_FLAGSHIP = re.compile(r" ?[\[(] ?flagship ?[\])] ?", re.IGNORECASE)
_COUNT = re.compile(r"(\d{1,4})(?: ?[x\N{MULTIPLICATION SIGN}] (?!wing)|[x\N{MULTIPLICATION SIGN}](?!-)| )", re.I)
_COUNT_AFTER = re.compile(r" [x\N{MULTIPLICATION SIGN}] ?(\d{1,4})$", re.IGNORECASE)
#: (40), ( 40 points), (2 x 11), (40 + 20) or (40 + 20: 60).
_COST = re.compile(
    r" ?\( ?(?P<each>\d+ ?[x\N{MULTIPLICATION SIGN}] ?)?(?P<cost>\d{1,4})"
    r"(?: ?\+ ?(?P<upgrades>\d{1,4})(?: ?[:=] ?(?P<total>\d{1,5}))?)? ?(?:points?|pts?)? ?\)$",
    re.IGNORECASE,
)
_TAG = re.compile(r" ?[\[({] ?([a-z ]+?) ?[\])}]", re.IGNORECASE)
_FAN_CONTENT = re.compile(r"(old ?)?(legacy|legends|nexus|arc) ?(alpha|beta)?", re.IGNORECASE)


@dataclass(frozen=True)
class ListLine:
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
    #: Whether it is an upgrade whose cost is part of its ship's.
    cost_in_ship: bool = False


def lines_of(text: str) -> list[ListLine]:
    """Read the rows that are not blank. One that names several cards gives a line for each."""
    rows = {number: row for number, raw in enumerate(re.split(r"\r\n?|\n", text), 1) if (row := _cleaned(raw))}
    return [line for number, row in _without_row_numbers(rows).items() for line in _row(number, row)]


def _without_row_numbers(rows: dict[int, str]) -> dict[int, str]:
    """Take off the numbers that are marked as those of rows, or all of them if they count up through the list."""
    found = {number: match for number, row in rows.items() if (match := _ROW_NUMBER.match(row))}
    counting_up = [int(match[1]) for match in found.values()] == list(range(1, len(found) + 1))
    all_numbered = counting_up and len(found) >= max(len(rows) - 1, 4)
    return rows | {n: rows[n][match.end() :] for n, match in found.items() if all_numbered or match["marked"]}


def _row(number: int, text: str) -> list[ListLine]:
    if len(text) > LONGEST_LINE:
        return [ListLine(number, f"{text[:60]}...", "card")]
    if match := _OBJECTIVES_ROW.fullmatch(text):
        return [ListLine(number, text, "header", "objectives", re.sub(_DASH, ",", match[1]))]
    if match := _SQUADRONS_ROW.fullmatch(text):
        squadrons = [_card(ListLine(number, name.strip(), "card")) for name in match[2].split(",") if name.strip()]
        if match[1] and len(squadrons) == 1 and squadrons[0].cost is None:
            squadrons = [replace(squadrons[0], cost=int(match[1]))]
        return [ListLine(number, text, "section", "squadrons"), *squadrons]
    line = _line(number, _LABEL.sub(lambda label: "+ " if label[1] else "", text))
    return (_ship_with_upgrades(line) if line.kind == "card" else None) or [line]


def _ship_with_upgrades(line: ListLine) -> list[ListLine] | None:
    """Read "Ship - Upgrade - Upgrade (cost of all)" or "Ship (Title): Upgrade, Upgrade"."""
    each_has_a_cost = len(re.findall(r"\( ?\d+[a-z ]*\)", line.text)) > 1
    head, *rest = re.split(rf"{_DASH}| \+ (?!\d)|: (?!\d)", line.text if each_has_a_cost else line.name)
    if not rest and "(" not in head:
        return None
    ship = _card(replace(line, text=head, cost=None)) if each_has_a_cost else replace(line, name=head)
    name, _, title = ship.name.removesuffix(")").partition(" (")
    if cards_named(line.name) or not any(card.group == "ships" for card in cards_named(name)):
        return None
    # "All Fighters, Follow Me!" is one card.
    written = [title, *(part for names in rest for part in re.split(r"(?i),(?! follow me)", names))]
    cost_in_ship = line.cost is not None and not each_has_a_cost
    upgrades = [_card(ListLine(line.number, part.strip(), "card")) for part in written if part.strip()]
    return [
        replace(ship, name=name),
        *(replace(each, bullet=WITHIN_ROW, cost_in_ship=cost_in_ship) for each in upgrades),
    ]


def _cleaned(row: str) -> str:
    with suppress(UnicodeError):
        # Forums and chat programs often mangle a bullet or an apostrophe in just this way.
        row = row.encode("cp1252").decode("utf-8")
    shown = "".join(c for c in row if c.isprintable() or c.isspace())
    return " ".join(unicodedata.normalize("NFC", shown).split()).lstrip("> ")


def _line(number: int, text: str) -> ListLine:
    if _RULE.fullmatch(text):
        return ListLine(number, text, "rule")
    if _VERSUS.fullmatch(text):
        return ListLine(number, text, "versus")
    if match := _SECTION.fullmatch(text):
        return ListLine(number, text, "section", match[1].lower())
    if match := _HEADER.fullmatch(text):
        return ListLine(number, text, "header", match[1].lower(), match[2].strip())
    if match := _BYLINE.fullmatch(text):
        return ListLine(number, text, "header", "faction", match[1])
    if match := _SUBTOTAL.fullmatch(text):
        return ListLine(number, text, "subtotal", total=int(match[1]))
    if match := _TALLY.fullmatch(text):
        return ListLine(number, text, "title", name=match[1], total=int(match[2]))
    if (match := _FACTION_TALLY.fullmatch(text)) and (faction := faction_named(match[2])):
        return ListLine(number, text, "title", name=match[1].title(), total=int(match[3]), faction=faction)
    return _card(ListLine(number, text, "card"))


def _card(line: ListLine) -> ListLine:
    name, flagship = _FLAGSHIP.subn(" ", line.text)
    name = name.strip()
    if match := _BULLET.match(name):
        line, name = replace(line, bullet=match[0].strip()), name[match.end() :]
    if match := _COST.search(name):
        total = int(match["total"] or int(match["cost"]) + int(match["upgrades"])) if match["upgrades"] else None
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
