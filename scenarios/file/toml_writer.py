"""Writing TOML as a person would: a header for each entry of a list, and every other table on one line."""

import textwrap
from collections.abc import Mapping
from typing import Any

import tomlkit


def to_toml(data: Mapping[str, Any]) -> str:
    """Write a whole file.

    >>> print(to_toml({"ships": [{"id": "a", "shields": {"front": 1}}], "seed": 1}), end="")
    seed = 1
    <BLANKLINE>
    [[ships]]
    id = "a"
    shields = {front = 1}
    """
    lists = {key: value for key, value in data.items() if _is_list_of_tables(value)}
    top = {key: value for key, value in data.items() if key not in lists}
    return document(keys(top), *(entry(group, values) for group, listed in lists.items() for values in listed))


def document(*blocks: str) -> str:
    """Join blocks of lines, with a blank line between them."""
    return "\n\n".join(filter(None, blocks)) + "\n"


def entry(group: str, values: Mapping[str, Any]) -> str:
    """Write one entry of a list, under its header."""
    return f"[[{group}]]\n{keys(values)}"


def keys(values: Mapping[str, Any]) -> str:
    """Write a line for each key whose value is not None."""
    return tomlkit.dumps({key: inline(value) for key, value in values.items() if value is not None}).rstrip("\n")


def comment(*paragraphs: str) -> str:
    return "\n".join(f"# {line}" for text in paragraphs for line in textwrap.wrap(text, 116, break_on_hyphens=False))


def switched_off(text: str) -> str:
    """Turn lines into comments, which a player can turn back."""
    return textwrap.indent(text, "# ")


def inline(value: Any) -> Any:
    """Make a tomlkit item that takes one line, so that it needs no header."""
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({key: inline(item) for key, item in value.items() if item is not None})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(inline, value))
        return array
    return tomlkit.item(value)


def _is_list_of_tables(value: object) -> bool:
    return isinstance(value, list | tuple) and bool(value) and all(isinstance(item, Mapping) for item in value)
