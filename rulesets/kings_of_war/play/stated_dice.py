"""Writing what Searoom rolled into an order, so that the order no longer depends on the seed."""

from collections.abc import Mapping, Sequence
from typing import Any

from searoom.rulesets.core.draws import stating
from searoom.rulesets.core.events import Event
from searoom.rulesets.core.units import INCHES
from searoom.rulesets.kings_of_war.model.facts import ShotRuled
from searoom.rulesets.schema.spec import folded_keys

#: For each list of volleys in an order: the key that a bare word stands for, and the key that fills the list unasked.
_VOLLEYS = {"fire": ("position", "fire_best"), "react": ("ship", "react_all")}


def with_draws(order: Mapping[str, Any], events: Sequence[Event]) -> dict[str, Any]:
    """Copy an order, with each roll to evade and each volley's dice. Automatic volleys are written out."""
    stated = folded_keys(order)
    for event in events:
        draws = event.explanation.drawn
        if draws and isinstance(event.fact, ShotRuled):
            _state_volley(stated, event.fact, event)
        elif draws:
            assert isinstance(draws[0].value, Mapping)
            stated["evade"] = {**stated.get("evade", {}), **draws[0].value}
    return stated


def _state_volley(order: dict[str, Any], shot: ShotRuled, event: Event) -> None:
    key = "react" if shot.reaction and shot.step else "fire"
    word, automatic = _VOLLEYS[key]
    written = order.get(key, [])
    entries = list(written) if isinstance(written, list | tuple) else [written]
    if shot.entry is None:
        order.pop(automatic, None)
        entries.append(stating(_entry_for(shot), event.explanation.drawn))
    else:
        entry = entries[shot.entry]
        entries[shot.entry] = stating({word: entry} if isinstance(entry, str) else entry, event.explanation.drawn)
    order[key] = entries


def _entry_for(shot: ShotRuled) -> dict[str, Any]:
    if shot.reaction:
        return {"ship": shot.ship, "position": shot.position, "step": shot.step}
    passing = {} if shot.into_step is None else {"after": INCHES.number(shot.into_step)}
    return {"position": shot.position, "target": shot.other, "step": shot.step, **passing}
