"""Changing a few fields of a large frozen value, which one order does dozens of times."""

from copy import copy
from functools import cache, cached_property
from typing import Any


def with_fields[T](value: T, **fields: object) -> T:
    """Do as `dataclasses.replace` does, in a time that does not grow with the number of fields.

    The copy is not built by `__init__`, so the class may have no `__post_init__`.
    """
    changed = copy(value)
    for name, field in fields.items():
        object.__setattr__(changed, name, field)
    kind: Any = type(value)
    for name in _cached_properties(kind):
        # Set first, as deleting what is not there would raise.
        object.__setattr__(changed, name, None)
        object.__delattr__(changed, name)
    return changed


@cache
def _cached_properties(kind: type) -> tuple[str, ...]:
    return tuple(name for name in dir(kind) if isinstance(getattr(kind, name), cached_property))
