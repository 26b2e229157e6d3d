"""Attack dice."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from searoom.rulesets.core import names
from searoom.rulesets.core.errors import ScenarioError

FACES = {
    "red": ("blank", "blank", "hit", "hit", "double", "crit", "crit", "accuracy"),
    "blue": ("hit", "hit", "hit", "hit", "crit", "crit", "accuracy", "accuracy"),
    "black": ("blank", "blank", "hit", "hit", "hit", "hit", "hit+crit", "hit+crit"),
}
#: By how much damage they do on average.
BEST_FIRST = ("black", "blue", "red")
_HITS = {"hit": 1, "double": 2, "hit+crit": 1}
_SPELLINGS = {
    "blank": ("blank", "miss"),
    "hit": ("hit",),
    "double": ("double", "double hit", "hit hit", "2 hits"),
    "crit": ("crit", "critical"),
    "hit+crit": ("hit crit", "crit hit"),
    "accuracy": ("accuracy", "acc"),
    "": ("",),
}


class Die(NamedTuple):
    """A die and the face that it shows. An order may leave either part empty."""

    colour: str
    face: str

    @property
    def crit(self) -> bool:
        return self.face.endswith("crit")

    def damage(self, crits_count: bool) -> int:
        return _HITS.get(self.face, 0) + (self.crit and crits_count)

    def fits(self, written: Die) -> bool:
        return written.colour in ("", self.colour) and written.face in ("", self.face)

    def __str__(self) -> str:
        return f"{self.colour} {self.face}".strip()


def read_die(text: object) -> Die:
    """Read a die as a player writes it.

    >>> read_die("Black hit + crit"), read_die("acc")
    (Die(colour='black', face='hit+crit'), Die(colour='', face='accuracy'))
    """
    words = names.words(str(text)[:40])
    colour = words[0] if words and words[0] in FACES else ""
    face = next((face for face, known in _SPELLINGS.items() if " ".join(words[bool(colour) :]) in known), None)
    if face is None or not words:
        raise ScenarioError(
            f"cannot read the die {str(text)[:40]!r}.",
            'Write one die in each pair of quotes, like "red hit". '
            "The faces are blank, hit, double, crit, hit+crit and accuracy.",
        )
    if colour and face and face not in FACES[colour]:
        raise ScenarioError(f"a {colour} die has no {face} face.")
    return Die(colour, face)


def shown(dice: Iterable[Die]) -> str:
    return names.listed(f"{n} \N{MULTIPLICATION SIGN} {d}" if n > 1 else str(d) for d, n in Counter(dice).items())
