"""Searoom: an exact movement and collision referee for naval miniatures games."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from searoom.api import *  # noqa: F403


def __getattr__(name: str) -> Any:
    # The public names load on first use, so that `searoom --help` does not wait for NumPy.
    if name == "__all__" or not (name.startswith("_") or find_spec(f"searoom.{name}")):
        api = import_module("searoom.api")
        globals().update({public: getattr(api, public) for public in api.__all__}, __all__=api.__all__)
        if name in globals():
            return globals()[name]
    raise AttributeError(f"module 'searoom' has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__getattr__("__all__"))
