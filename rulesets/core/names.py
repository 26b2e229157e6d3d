"""Finding the name that a person meant."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache

from searoom.rulesets.core.errors import ScenarioError

_NOISE = {"class", "the", "squadron", "squadrons"}
_NUMERALS = {"i": "1", "ii": "2", "iii": "3", "mk": "mark"}


@lru_cache(maxsize=4096)
def words(name: str) -> tuple[str, ...]:
    """Split a name into words, without its case, accents and punctuation.

    >>> words("CR-90a"), words("Victory II-class")
    (('cr', '90', 'a'), ('victory', '2'))
    """
    plain = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    found = [_NUMERALS.get(word, word) for word in re.findall(r"\d+|[^\W\d_]+", plain)]
    return tuple(word for word in found if word not in _NOISE) or tuple(found)


def matches(name: str, known: Iterable[str], short: Mapping[str, str] | None = None) -> list[str]:
    """List the known names that `name` is, or else those with all its words. `short` spells out abbreviations."""
    wanted = [part for word in words(name) for part in words((short or {}).get(word, word))]
    names = list(dict.fromkeys(known))
    same = [n for n in names if "".join(words(n)) == "".join(wanted)]
    return same or [n for n in names if wanted and set(wanted) <= set(words(n))]


def choose(name: str, known: Collection[str], what: str, short: Mapping[str, str] | None = None) -> str:
    """Find the one known name that `name` can mean."""
    return only_match(name, [name] if name in known else matches(name, known, short), known, what)


def only_match(name: str, found: Sequence[str], known: Collection[str], what: str, advice: str = "") -> str:
    """Give the one name that was `found` for `name`, and refuse none or several. `advice` is as for `unknown`."""
    if not found:
        raise unknown(name, known, what, advice)
    if len(found) > 1:
        raise ScenarioError(f"{name!r} could be more than one {what}.", f"Write {listed(found[:8], 'or')}.")
    return found[0]


def exactly(name: str, known: Collection[str], what: str) -> str:
    """Find the known name that differs at most in case and spacing. This suits ids, where a guess could do harm."""
    if name in known:
        return name
    for candidate in known:
        if folded(candidate) == folded(name):
            return candidate
    raise unknown(name, known, what)


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """Give one spelling to names that differ only in case, spaces, hyphens or underscores."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFC", name).strip().casefold())


def unknown(name: str, known: Collection[str], what: str, advice: str = "") -> ScenarioError:
    """Make the error for a name that is not known, suggesting the nearest and then giving any other `advice`."""
    name = name[:80]
    wanted = words(name)

    def likeness(candidate: str) -> float:
        spellings = (words(candidate), words(candidate)[: len(wanted)])
        return max(difflib.SequenceMatcher(None, " ".join(wanted), " ".join(s)).ratio() for s in spellings)

    nearest = max(known, key=likeness, default=None)
    if nearest is None:
        fix = "There are none."
    elif likeness(nearest) >= 0.6:
        fix = f"Did you mean {nearest!r}?"
    else:
        fix = f"Use {listed(known, 'or')}." if len(known) <= 30 else f"The nearest is {nearest!r}."
    return ScenarioError(f"unknown {what} {name!r}.", f"{fix} {advice}" if advice else fix)


def listed(items: Iterable[str], joiner: str = "and") -> str:
    """Join items as a sentence does.

    >>> listed(["a", "b", "c"])
    'a, b and c'
    """
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def counted(count: int, noun: str, plural: str = "") -> str:
    """Write a number with its noun.

    >>> counted(1, "card"), counted(2, "die", "dice")
    ('1 card', '2 dice')
    """
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def with_article(noun: str) -> str:
    """Put "a" or "an" before a noun. One that starts with two capitals is read letter by letter.

    >>> [with_article(name) for name in ("Victory", "Imperial", "MC80", "CR90")]
    ['a Victory', 'an Imperial', 'an MC80', 'a CR90']
    """
    return f"an {noun}" if re.match(r"[aeioAEIO]|[FHLMNRSX][A-Z]", noun) else f"a {noun}"
