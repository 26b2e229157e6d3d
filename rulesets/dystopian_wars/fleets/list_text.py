"""Reading a fleet list as DW-Builder shares it, with or without its Markdown, or as a player types one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from searoom.rulesets.core import names
from searoom.rulesets.core.draft import ReportLine
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.dystopian_wars.model.profile_specs import printed_names
from searoom.rulesets.dystopian_wars.model.profiles import printed_profiles, property_keys

MOST_CHARACTERS = 50_000
MOST_MODELS = 100
_TIMES = "[x\N{MULTIPLICATION SIGN}]"
_DASH = " +[-\N{EN DASH}\N{EM DASH}]+ +"
_POINTS = re.compile(rf"(?:{_DASH}|[ ,:(\[]+)(\d[\d,. ]*?) ?(?:pts?|points)\b[)\].]*$", re.IGNORECASE)
_BULLET = re.compile("^[-+>\N{BULLET}\N{MIDDLE DOT} ]+|^\\d+[.)] ")
_MODELS = re.compile(
    rf"(?:(?P<role>attachment|tethered): )?(?:(?P<count>\d+) ?(?P<times>(?<=\d)x|x(?= )|\xd7)? ?)?"
    rf"(?P<name>.+?)(?: {_TIMES} ?(?P<count_after>\d+))?",
    re.IGNORECASE,
)
_HEADING = re.compile(r"battlefleet:.*|.* battlefleet|unassigned|no ships|total.*|`+\w*", re.IGNORECASE)
_ITEM = re.compile(r"(\d+) (.+)")


@dataclass
class Models:
    """One line of a list: some models of one class."""

    name: str
    count: int
    attachment: bool
    #: For each model, the keys that its equipment adds to its entry in a file.
    keys: list[dict[str, Any]]


@dataclass
class FleetList:
    """All that was read from one list."""

    name: str = ""
    faction: str = ""
    points: int | None = None
    #: Each is a Parent Unit's line, and then those of its Attachments.
    units: list[list[Models]] = field(default_factory=list)
    remarks: list[ReportLine] = field(default_factory=list)

    @property
    def model_count(self) -> int:
        return sum(line.count for unit in self.units for line in unit)


def read_lists(text: str) -> list[FleetList]:
    """Read each list in a text. A title that names a faction starts a new one. Raises ScenarioError.

    >>> [fleet] = read_lists("**Raid - Alliance - 165 pts**\\n- 3x **Pugio** - **165 pts**")
    >>> fleet.name, fleet.faction, [(line.count, line.name) for line in fleet.units[0]]
    ('Raid', 'Alliance', [(3, 'Pugio')])
    """
    if len(text) > MOST_CHARACTERS:
        raise ScenarioError(f"a fleet list has at most {MOST_CHARACTERS:,} characters.")
    sections: list[tuple[FleetList, list[tuple[int, str]]]] = [(FleetList(), [])]
    for number, line in _plain_lines(text):
        if title := _read_title(line):
            sections.append((title, []))
        else:
            sections[-1][1].append((number, line))
    for fleet, lines in sections:
        fleet.faction = fleet.faction or _likeliest_faction([line for _, line in lines])
        _read_body(fleet, lines)
        if fleet.model_count > MOST_MODELS:
            raise ScenarioError(f"a fleet has at most {MOST_MODELS} models, and this has {fleet.model_count}.")
    if not (fleets := [fleet for fleet, _ in sections if fleet.units]):
        example = 'Write a line for each unit, like "3x Pugio". For the names, run: searoom ships --game dystopian-wars'
        raise ScenarioError("no Dystopian Wars unit was found in this list.", example)
    fleets[0].remarks[:0] = [remark for fleet, _ in sections if not fleet.units for remark in fleet.remarks]
    return fleets


def _plain_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield each line that says anything, after its number, without Markdown, bullets or odd spaces."""
    for number, line in enumerate(text.splitlines(), 1):
        words = " ".join(re.sub("[*_#\N{ZERO WIDTH SPACE}\N{BYTE ORDER MARK}]", "", line[:1000]).split())
        if plain := _BULLET.sub("", words):
            yield number, plain


def _read_title(line: str) -> FleetList | None:
    *name, last = re.split(_DASH, _POINTS.sub("", line))
    faction = next((each for each in _factions() if names.words(each) == names.words(last)), None)
    if not faction:
        return None
    points = _POINTS.search(line)
    return FleetList(" - ".join(name)[:100], faction, int(re.sub(r"\D", "", points[1])) if points else None)


def _factions() -> list[str]:
    return list(dict.fromkeys(printed.faction for printed in printed_profiles().values()))


def _likeliest_faction(lines: list[str]) -> str:
    """Give the faction that has the most of the classes in a list with no title."""
    typed = [found["name"] for line in lines if (found := _MODELS.fullmatch(_POINTS.sub("", line)))]
    printed = printed_profiles()

    def classes_of(faction: str) -> int:
        return sum(any(printed[name].faction == faction for name in _classes(each, faction)) for each in typed)

    return max(_factions(), key=classes_of)


def _classes(typed: str, faction: str) -> tuple[str, ...]:
    """List the profiles that a name in a list can mean. It may be in the plural."""
    return printed_names(typed, faction) or printed_names(typed.removesuffix("s"), faction)


def _read_body(fleet: FleetList, lines: list[tuple[int, str]]) -> None:
    #: The line that any equipment belongs to. It is None after one that was left out.
    last: Models | None = None
    parent: list[Models] | None = None
    for number, line in lines:
        bare = _POINTS.sub("", line)
        found = _MODELS.fullmatch(bare)
        if not found or _HEADING.fullmatch(bare):
            continue
        role, classes = (found["role"] or "").lower(), _classes(found["name"], fleet.faction)
        marked = bool(role or found["times"] or found["count_after"] or bare != line)
        if not marked and _ITEM.fullmatch(bare) and not _starts_with_class(found["name"], classes):
            if last:
                for item in _equip(last, bare):
                    text = f"Note on line {number}: the list does not say which {last.name} has {item!r}."
                    fleet.remarks.append(ReportLine(f"{text} It goes to the first.", warning=False))
            continue
        last = None
        if role == "tethered":
            text = f"Note on line {number}: tethered models are tokens, left to the players."
            fleet.remarks.append(ReportLine(text, warning=False))
        elif not _starts_with_class(found["name"], classes):
            parent = parent if role or not marked else None
            hint = f" {names.unknown(found['name'], printed_profiles(), 'class').fix}" if marked else ""
            text = f"NOT USED: line {number}, {line[:80]!r}, names no known class.{hint}"
            fleet.remarks.append(ReportLine(text, warning=True))
        else:
            if len(classes) > 1:
                others = names.listed(classes[1:], "or")
                text = f"Note on line {number}: {found['name']!r} is taken as {classes[0]}, not {others}."
                fleet.remarks.append(ReportLine(text, warning=True))
            count = min(int(found["count"] or found["count_after"] or 1), MOST_MODELS + 1)
            last = Models(classes[0], count, bool(role and parent), [{} for _ in range(count)])
            if last.attachment and parent:
                parent.append(last)
            elif count:
                fleet.units.append(parent := [last])


def _starts_with_class(typed: str, classes: tuple[str, ...]) -> bool:
    """Say whether a name starts as those of some profiles do, and so is not just a word such as "Cruiser"."""
    first = {form for word in names.words(typed)[:1] for form in (word, word.removesuffix("s"))}
    return bool(classes) and all(first & set(names.words(name)) for name in classes)


def _equip(models: Models, line: str) -> list[str]:
    """Give the models whatever in a line of equipment changes a ruling, and list what only some of them have."""
    shared_out = []
    upgrades = printed_profiles()[models.name].upgrades
    for item in filter(None, map(_ITEM.fullmatch, line.split(" / "))):
        name = re.sub(r"\bG\.$", "Generator", item[2]).replace("Repulsion Field", "Repulsion")
        upgrade = next((gives for title, gives in upgrades.items() if names.words(title) == names.words(name)), None)
        keys = property_keys(upgrade or ([name] if name.endswith("Generator") else []))[0]
        for own in models.keys[: int(item[1])]:
            own |= keys
        if keys and int(item[1]) < models.count:
            shared_out.append(item[0])
    return shared_out
