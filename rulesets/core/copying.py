"""Changing a few fields of a large frozen value, which one order does dozens of times."""

from functools import cache, cached_property
from typing import Any


def with_fields[T](value: T, **fields: object) -> T:
    """Do as `dataclasses.replace` does, in a time that does not grow with the number of fields.

    The copy is not built by `__init__`, so the class may have no `__post_init__`.
    """
    kind: Any = type(value)
    state: Any = value.__getstate__()
    state = state | fields
    for name in _cached_properties(kind):
        state.pop(name, None)
    changed: T = object.__new__(kind)
    object.__setattr__(changed, "__dict__", state)
    return changed


@cache
def _cached_properties(kind: type) -> tuple[str, ...]:
    return tuple(name for name in dir(kind) if isinstance(getattr(kind, name), cached_property))
