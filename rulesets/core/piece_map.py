"""The pieces of a table by id, and the geometry that has been worked out from them."""

from collections.abc import Callable, Iterator, Mapping, ValuesView
from itertools import batched, chain
from typing import Any, cast

_PAGE = 24


class PieceMap[V](Mapping[str, V]):
    """A mapping that never changes, kept in pages. A changed copy shares all but the changed pages, so that a long
    game on a large table does not hold a whole list of pieces for every order.
    """

    def __init__(self, places: Mapping[str, tuple[int, int]], pages: tuple[tuple[V, ...], ...]) -> None:
        self._places, self._pages = places, pages
        self._derived: dict[tuple[object, type], object] = {}

    @classmethod
    def of(cls, items: Mapping[str, V]) -> PieceMap[V]:
        pages = tuple(batched(items.values(), _PAGE, strict=False))
        return cls({name: divmod(i, _PAGE) for i, name in enumerate(items)}, pages)

    def changed(self, items: Mapping[str, V]) -> PieceMap[V]:
        """Copy it with these entries, keeping what was derived from other kinds of piece."""
        if not items.keys() <= self._places.keys():
            return PieceMap.of({**self, **items})
        copy = self
        for name, value in items.items():
            copy = copy.with_entry(name, value)
        return copy

    def with_entry(self, name: str, value: V) -> PieceMap[V]:
        """Do as `changed` does, for one name that it already has."""
        page, line = self._places[name]
        pages, lines = list(self._pages), list(self._pages[page])
        lines[line] = value
        pages[page] = tuple(lines)
        copy = PieceMap(self._places, tuple(pages))
        for key, derived in self._derived.items():
            if not isinstance(value, key[1]):
                copy._derived[key] = derived
        return copy

    def derived[R](self, build: Callable[[list[Any]], R], kind: type) -> R:
        """Call `build` once on the pieces of a kind, and remember what it gives."""
        if (build, kind) not in self._derived:
            self._derived[build, kind] = build([value for value in self.values() if isinstance(value, kind)])
        return cast(R, self._derived[build, kind])

    def without_cache(self) -> PieceMap[V]:
        return PieceMap(self._places, self._pages)

    def __getitem__(self, name: str) -> V:
        page, line = self._places[name]
        return self._pages[page][line]

    def __contains__(self, name: object) -> bool:
        return name in self._places

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)

    def values(self) -> ValuesView[V]:
        return _Values(self)


class _Values[V](ValuesView[V]):
    _mapping: PieceMap[V]

    def __iter__(self) -> Iterator[V]:
        return chain.from_iterable(self._mapping._pages)
