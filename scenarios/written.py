"""A scenario's data as its author wrote it, safe from changes by whoever gave it or reads it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from searoom.scenarios.shared_list import SharedList


@dataclass(frozen=True, eq=False)
class WrittenData(Mapping[str, Any]):
    """Each look-up gives a fresh copy of plain lists and dicts."""

    _keys: Mapping[str, Any]

    @classmethod
    def of(cls, data: Mapping[str, Any]) -> WrittenData:
        return cls(plain_copy(data))

    def with_order(self, order: Mapping[str, Any]) -> WrittenData:
        orders = SharedList.of(self._keys.get("orders", ())).plus([plain_copy(order)])
        return WrittenData({**self._keys, "orders": orders})

    def with_first_orders(self, count: int) -> WrittenData:
        return WrittenData({**self._keys, "orders": self._keys.get("orders", ())[:count]})

    def entry(self, group: str, position: int) -> Any:
        """Copy one entry of a list, without the cost of copying the rest."""
        return plain_copy(self._keys[group][position])

    def __getitem__(self, key: str) -> Any:
        return plain_copy(self._keys[key])

    def __contains__(self, key: object) -> bool:
        return key in self._keys

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)


def plain_copy(value: Any) -> Any:
    """Copy lists and tables, with NumPy's values and arrays turned into Python's."""
    if type(value) in (str, int, float, bool):
        return value
    if isinstance(value, (np.generic, np.ndarray)):
        return value.tolist()
    if isinstance(value, Mapping):
        return {key: plain_copy(item) for key, item in value.items()}
    return [plain_copy(item) for item in value] if isinstance(value, (list, tuple, SharedList)) else value
