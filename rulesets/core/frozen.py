"""A base for families of small frozen dataclasses, such as the kinds of fact."""

from dataclasses import dataclass, field
from typing import dataclass_transform


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Frozen:
    """Each subclass is a frozen dataclass, with no decorator of its own."""

    def __init_subclass__(cls) -> None:
        # Making a dataclass is slow, and a subclass that declares no field inherits all that it needs.
        if cls.__annotate__ is not None:
            dataclass(frozen=True)(cls)
