"""The pieces of a table, by id."""

from collections.abc import Iterator, Mapping, ValuesView
from itertools import chain
from typing import TypeVar

V = TypeVar("V")
PAGE = 24


class PieceMap(Mapping[str, V]):
    """A mapping that never changes, kept in pages. A changed copy shares all but the changed pages, so that a long
    game on a large table does not hold a whole list of pieces for every order.
    """

    def __init__(self, places: Mapping[str, tuple[int, int]], pages: tuple[tuple[V, ...], ...]) -> None:
        self._places, self._pages = places, pages

    @classmethod
    def of(cls, items: Mapping[str, V]) -> PieceMap[V]:
        if isinstance(items, PieceMap):
            return items
        values = tuple(items.values())
        pages = tuple(values[start : start + PAGE] for start in range(0, len(values), PAGE))
        return cls({name: divmod(i, PAGE) for i, name in enumerate(items)}, pages)

    def changed(self, items: Mapping[str, V]) -> PieceMap[V]:
        if not items.keys() <= self._places.keys():
            return PieceMap.of({**self, **items})
        pages = list(self._pages)
        for name, value in items.items():
            page, line = self._places[name]
            pages[page] = (*pages[page][:line], value, *pages[page][line + 1 :])
        return PieceMap(self._places, tuple(pages))

    def __getitem__(self, name: str) -> V:
        page, line = self._places[name]
        return self._pages[page][line]

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)

    def values(self) -> ValuesView[V]:
        return _Values(self)


class _Values(ValuesView[V]):
    _mapping: PieceMap[V]

    def __iter__(self) -> Iterator[V]:
        return chain.from_iterable(self._mapping._pages)
