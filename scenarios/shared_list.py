"""A sequence that is cheap to extend without changing it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

_PAGE = 64


@dataclass(frozen=True, slots=True)
class SharedList[T](Sequence[T]):
    """A longer copy shares all the full pages, so that adding an order does not copy the whole game so far."""

    full_pages: tuple[tuple[T, ...], ...] = ()
    last_page: tuple[T, ...] = ()

    @staticmethod
    def of[Item](items: Sequence[Item]) -> SharedList[Item]:
        return items if isinstance(items, SharedList) else SharedList[Item]().plus(items)

    def plus(self, items: Sequence[T]) -> SharedList[T]:
        full, rest = self.full_pages, (*self.last_page, *items)
        while len(rest) >= _PAGE:
            full, rest = (*full, rest[:_PAGE]), rest[_PAGE:]
        return SharedList(full, rest)

    def __len__(self) -> int:
        return len(self.full_pages) * _PAGE + len(self.last_page)

    def __iter__(self) -> Iterator[T]:
        return chain(*self.full_pages, self.last_page)

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return tuple(self[i] for i in range(len(self))[index])
        page, line = divmod(range(len(self))[index], _PAGE)
        return self.last_page[line] if page == len(self.full_pages) else self.full_pages[page][line]
