"""A new scenario as plain data, with comments for the person who will edit it. It knows no file syntax."""

import re
import secrets
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from searoom.rulesets.core import names
from searoom.rulesets.core.errors import ScenarioError, located


class Block(NamedTuple):
    """Some top-level keys, or one entry in a list such as "ships"."""

    #: The list that it is an entry of. It is empty for top-level keys.
    group: str
    values: Mapping[str, object] = frozendict()
    comments: tuple[str, ...] = ()
    #: Keys that have no effect until the user switches them on.
    suggested: Mapping[str, object] = frozendict()


class ReportLine(NamedTuple):
    text: str
    #: It says that a line of the list was left out.
    warning: bool


class FleetReport(NamedTuple):
    """What a user should be told about how one fleet list was read."""

    summary: str
    lines: tuple[ReportLine, ...]
    #: A sentence, if the pieces that were read do not add up to the list's own total.
    mismatch: str = ""
    side: str = ""
    #: Those that it brings, for the other player to choose from.
    objectives: tuple[str, ...] = ()


class ScenarioDraft(NamedTuple):
    title: str
    blocks: tuple[Block, ...]
    reports: tuple[FleetReport, ...]

    def with_opening(self, values: Mapping[str, object]) -> ScenarioDraft:
        """Set keys beside the one that makes it a whole game."""
        blocks = (Block("", {**block.values, **values}) if "play" in block.values else block for block in self.blocks)
        return self._replace(blocks=tuple(blocks))


def read_fleets[F](texts: Iterable[tuple[str, str]], read: Callable[[str], list[F]], whole_game: bool) -> list[F]:
    """Read the one or two fleets in some texts, each of which comes after its source's name."""
    fleets: list[F] = []
    for source, text in texts:
        with located(source):
            fleets += read(text)
    if len(fleets) > 2:
        raise ScenarioError(f"a table takes one or two fleet lists, and {len(fleets)} were given.")
    if whole_game and len(fleets) < 2:
        raise ScenarioError("a whole game needs two fleet lists.")
    return fleets


def fresh_seed() -> int:
    return secrets.randbelow(10**6)


def slug(name: str) -> str:
    """Make an id from a name.

    >>> slug("Lambda-class Shuttle")
    'lambda-shuttle'
    """
    return "-".join(word for word in re.findall(r"[^\W_]+", name.lower()) if word != "class") or "piece"


def numbered(stems: Sequence[str]) -> list[str]:
    """Number the ids that occur more than once.

    >>> numbered(["tie", "isd", "tie"])
    ['tie-1', 'isd', 'tie-2']
    """
    counts, ids = Counter(map(names.folded, stems)), list[str]()
    taken = set(counts)
    for stem in stems:
        name, number = stem, 0
        while counts[names.folded(stem)] > 1 and names.folded(name) in taken:
            number += 1
            name = f"{stem}-{number}"
        taken.add(names.folded(name))
        ids.append(name)
    return ids
