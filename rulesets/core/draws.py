"""What Searoom rolled or drew because an order did not state it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from searoom.rulesets.core import names


@dataclass(frozen=True)
class Draw:
    """One roll or card that came from the seed, and how an order states it."""

    #: The key that states it, in an order or in one entry of an order.
    key: str
    #: Plain data, as a file has it under that key. A tuple goes after whatever the key lists already.
    value: object
    #: What to call it, such as "the dice" or "the damage card".
    name: str = "the dice"
    verb: Literal["rolled", "drew"] = "rolled"


def draws_sentence(draws: Sequence[Draw]) -> str:
    """Say what Searoom rolled and drew.

    >>> draws_sentence([Draw("roll", ("red hit",)), Draw("cards", ("Crew Panic",), "the damage card", "drew")])
    'Searoom rolled the dice and drew the damage card.'
    """
    verbs = dict.fromkeys(draw.verb for draw in draws)
    clauses = [f"{verb} {names.listed(dict.fromkeys(d.name for d in draws if d.verb == verb))}" for verb in verbs]
    return f"Searoom {names.listed(clauses)}."


def stating(keys: Mapping[str, Any], draws: Iterable[Draw]) -> dict[str, Any]:
    """Copy the keys of an order, or of one of its entries, with these draws written in.

    >>> stating({"ship": "a", "Cards": "Crew Panic"}, [Draw("cards", ("Comm Noise",)), Draw("skill", 4)])
    {'ship': 'a', 'cards': ['Crew Panic', 'Comm Noise'], 'skill': 4}
    """
    stated = {names.folded(key): value for key, value in keys.items()}
    for draw in draws:
        if isinstance(draw.value, tuple):
            before = stated.get(draw.key, [])
            stated[draw.key] = [*(before if isinstance(before, list) else [before]), *draw.value]
        else:
            stated[draw.key] = draw.value
    return stated
