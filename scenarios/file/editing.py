"""Changing a scenario's text as its author would: comments, order, spelling and units stay as they were.

The text is cut into sections at its headers, and only the section that changes is parsed by tomlkit. That keeps
an edit quick in a long game, and keeps ships and orders interleaved where the author interleaved them.
"""

import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import dropwhile
from typing import Any, NamedTuple

import tomlkit

from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.names import folded
from searoom.rulesets.core.units import Unit, unit_word
from searoom.scenarios.file import toml_writer
from searoom.scenarios.file.toml_writer import inline

#: A header, with the comments that stand directly above it; or else a run of comments, so that it is read once.
_HEADER = re.compile(
    r"""^(?:[ \t]*#.*\n)*+[ \t]*\[\[?[ \t]*["']?([^\W\d][\w -]*?)["']?[ \t]*([.\]])|^(?:[ \t]*#.*\n)+""", re.MULTILINE
)
#: A length or an angle such as "30,5 cm". Without a unit, or with more digits, it is taken for two numbers.
_WITH_DECIMAL_COMMA = re.compile(r"[-\N{MINUS SIGN}]?\d+,\d\d? ?[^\d\s,]+")
_ITEM = re.compile(rf"{_WITH_DECIMAL_COMMA.pattern}|[^,\s][^,]*")


class Entry(NamedTuple):
    """One of a scenario's lists, such as "ships" or "orders", and a place in it."""

    group: str
    position: int


def changed(text: str, entry: Entry | None, changes: Mapping[str, Any]) -> str:
    """Set these keys on an entry, or on the scenario itself. A value of None takes its key out."""
    sections = _sections(text)
    if entry:
        i, key, position = _find(sections, entry)
        sections[i] = _set_keys(sections[i], changes, key, position)
    else:
        for name, value in changes.items():
            i = next((i for i, section in enumerate(sections) if _spelling(_parsed(section), name)), 0)
            sections[i] = _set_keys(sections[i], {name: value})
    return "".join(sections)


def added(text: str, group: str, values: Mapping[str, Any]) -> str:
    """Add an entry at the end of a list."""
    sections = _sections(text)
    if key := _spelling(_parsed(sections[0]), group):
        head = tomlkit.parse(sections[0])
        head[key].append(inline(values))
        return "".join([head.as_string(), *sections[1:]])
    keys = [next(iter(_parsed(section))) for section in sections[1:]]
    same_list = [i for i, key in enumerate(keys, 1) if folded(key) == group]
    orders = [i for i, key in enumerate(keys, 1) if folded(key) == "orders"]
    i = same_list[-1] + 1 if same_list else orders[0] if orders else len(sections)
    before, after = "".join(sections[:i]).rstrip("\n"), "".join(sections[i:])
    new = toml_writer.entry(keys[same_list[-1] - 1] if same_list else group, values)
    return f"{before}\n\n{new}\n" + (f"\n{after}" if after else "")


def removed(text: str, entry: Entry) -> str:
    """Take an entry out of its list."""
    sections = _sections(text)
    i, key, position = _find(sections, entry)
    if i:
        # Comments that follow it after a blank line are about something else.
        lines = sections[i].splitlines(keepends=True)
        last = max(n for n, line in enumerate(lines) if line.strip()[:1] not in ("", "#"))
        sections[i] = "".join(dropwhile(str.strip, lines[last:])).lstrip("\n")
    else:
        head = tomlkit.parse(sections[0])
        del head[key][position]
        sections[0] = head.as_string()
    return "".join(sections).rstrip("\n") + "\n"


def written(value: Any, prose: bool = False) -> str:
    """Write a value as a player would type it.

    >>> written("0 R1"), written([600, 200.5]), written("1.5"), written("1.5", prose=True), written(["a"])
    ('0 R1', '600, 200.5', '"1.5"', '1.5', '["a"]')
    """
    short = ", ".join(map(str, value)) if isinstance(value, list) else value
    return short if isinstance(short, str) and typed(short, prose) == value else inline(value).as_string()


def typed(text: str, prose: bool = False) -> Any:
    """Read a value that a player typed, who may leave out quotes, brackets and braces. Blank text gives None.

    Commas part the items of a list, unless the value is `prose`.

    >>> typed("0 R1"), typed("3"), typed("600, 20"), typed("[31 cm, 2]"), typed(" ")
    ('0 R1', 3, [600, 20], ['31 cm', 2], None)
    >>> typed("red hit, blue crit"), typed("heavy = [6, 10]"), typed("Rams, 2", prose=True)
    (['red hit', 'blue crit'], {'heavy': [6, 10]}, 'Rams, 2')
    >>> typed("30,5 cm"), typed("30,5 cm, 20 cm"), typed("600,200")
    ('30,5 cm', ['30,5 cm', '20 cm'], [600, 200])
    """
    text = text.strip()
    if not text:
        return None
    if _WITH_DECIMAL_COMMA.fullmatch(text):
        return text
    for attempt in (text, f"[{text}]" if "," in text else "", f"{{{text}}}"):
        with suppress(tomllib.TOMLDecodeError):
            value = tomllib.loads(f"value = {attempt}")["value"]
            return text if prose and not isinstance(value, str) else value
    if not prose and re.fullmatch(r"\[[^][]*\]|[^][,]*,[^][]*", text):
        return [typed(part) for part in _ITEM.findall(text.strip("[]"))]
    return text


def length_like(old: object, millimetres: float, unit: Unit) -> float | str:
    """Write a length in the unit in which the one that it replaces was written.

    >>> from searoom.rulesets.core.units import MM
    >>> length_like("31 cm", 325, MM), length_like(310, 325, MM)
    ('32.5 cm', 325)
    """
    if isinstance(old, str) and (word := unit_word(old)):
        return f"{millimetres / unit.read('1' + word):.10f}".rstrip("0").rstrip(".") + word
    return plain(unit.number(millimetres))


def plain(number: float) -> float:
    """Drop a needless ".0"."""
    return int(number) if number == int(number) else number


def _sections(text: str) -> list[str]:
    """Cut the text into the top-level keys, then each table with its sub-tables. Each is valid TOML by itself."""
    sections, start = list[str](), 0
    for header in (found for found in _HEADER.finditer(text) if found[1]):
        section = text[start : header.start()]
        # A line of a long string or array can look like a header; then what comes before it is unfinished.
        if _is_toml(section) and not (header[2] == "." and sections and header[1] in _parsed(section)):
            sections.append(section)
            start = header.start()
    return [*sections, text[start:]]


@lru_cache(maxsize=32_768)
def _parsed(section: str) -> dict[str, Any]:
    return tomllib.loads(section)


def _is_toml(section: str) -> bool:
    try:
        _parsed(section)
    except tomllib.TOMLDecodeError:
        return False
    return True


def _spelling(table: Mapping[str, Any], name: str) -> str | None:
    return next((key for key in table if folded(key) == folded(name)), None)


def _find(sections: list[str], entry: Entry) -> tuple[int, str, int]:
    """Find the section that holds an entry, how it spells the list's name, and the entry's place in that section."""
    places = []
    for i, data in enumerate(map(_parsed, sections)):
        if key := _spelling(data, entry.group):
            if not isinstance(data[key], list):
                header = f"[{key}.{next(iter(data[key]))}]"
                raise ScenarioError(f"{header} stands apart from its entry.", "In the file, move it up to follow it.")
            places += [(i, key, position) for position in range(len(data[key]))]
    return places[entry.position]


def _set_keys(section: str, changes: Mapping[str, Any], *path: str | int) -> str:
    body = section.rstrip("\n")
    table: Any = tomlkit.parse(body + "\n")
    document = table
    for step in path:
        table = table[step]
    for name, value in changes.items():
        key = _spelling(table, name) or name
        if value is None:
            table.pop(key, None)
        elif isinstance(value, Mapping) and isinstance(table.get(key), Mapping):
            for gone in set(table[key]) - set(value):
                del table[key][gone]
            table[key].update({k: inline(v) for k, v in value.items() if table[key].get(k) != v})
        else:
            table[key] = inline(value)
    return str(document.as_string()).rstrip("\n") + (section[len(body) :] or "\n")
