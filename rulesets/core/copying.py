"""Changing a few fields of a large frozen value, which one order does dozens of times."""

from copy import copy


def with_fields[T](value: T, **fields: object) -> T:
    """Do as `dataclasses.replace` does, in a time that does not grow with the number of fields.

    The copy is not built by `__init__`, and keeps any cached property. So none may depend on a field that is changed.
    """
    changed = copy(value)
    for name, field in fields.items():
        object.__setattr__(changed, name, field)
    return changed
