"""Action Dice and Victory & Valour cards."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Annotated

from pydantic import PlainValidator

from searoom.rulesets.core import limits, names
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.dystopian_wars.model.pieces import Critical, GameTable

#: In the order of 1 to 6 on a plain die.
FACES = ("Blank", "Standard Counter", "Heavy Counter", "Standard Strike", "Heavy Strike", "Exploding Strike")
STANDARD, HEAVY, EXPLODING = FACES[3:]
_SHORT = {"standard": STANDARD, "strike": STANDARD, "heavy": HEAVY, "counter": FACES[1], "miss": FACES[0]}
_SHORT |= {str(number): face for number, face in enumerate(FACES, 1)}


def _read_faces(value: object) -> tuple[str, ...]:
    words = value.split("," if "," in value else None) if isinstance(value, str) else value
    if not isinstance(words, list | tuple) or len(words) > limits.DICE:
        raise ScenarioError(
            f"dice are a list of at most {limits.DICE} faces.",
            'Write it like ["heavy", "blank"], or as 1 to 6: [5, 1].',
        )
    return tuple(_SHORT.get(names.folded(str(w))) or names.choose(str(w)[:40], FACES, "face") for w in words)


Faces = Annotated[tuple[str, ...], PlainValidator(_read_faces)]


def _read_criticals(value: object) -> tuple[Critical, ...]:
    words = value.split(",") if isinstance(value, str) else value
    if not isinstance(words, list | tuple) or len(words) > limits.DICE:
        raise ScenarioError(
            f"this is a list of at most {limits.DICE} Critical Damage Effects.", 'Write it like ["breach", "hazard"].'
        )
    known, spellings = list(map(str, Critical)), {"defenses": "defences", "nav": "navigation"}
    return tuple(Critical(names.choose(str(word)[:40], known, "Critical Damage Effect", spellings)) for word in words)


Criticals = Annotated[tuple[Critical, ...], PlainValidator(_read_criticals)]


def scores(disorder: int) -> dict[str, int]:
    """Give the hits for each Strike. Disorder turns Heavy, and then Exploding, Strikes into Standard ones."""
    return {STANDARD: 1, HEAVY: 1 if disorder >= 2 else 2, EXPLODING: 1 if disorder >= 3 else 2}


def strikes_text(faces: Sequence[str]) -> str:
    counts = Counter(faces)
    return names.listed(names.counted(counts[face], face) for face in FACES[:2:-1] if counts[face]) or "no Strikes"


def deck(table: GameTable) -> tuple[int, ...]:
    """Give how many cards have each value, from 1 up."""
    return table.deck or (1,) * int(table.parameters.rule("crew_cards").split()[-1])


def draw(table: GameTable, chance: Random) -> int:
    return chance.choices(range(1, len(deck(table)) + 1), deck(table))[0]


def chance_to_pass(table: GameTable, crew: int) -> float:
    return sum(deck(table)[: max(crew, 0)]) / sum(deck(table))
