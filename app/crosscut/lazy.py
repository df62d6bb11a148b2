"""A mapping whose values are made when first asked for."""

from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

Item = TypeVar("Item")


class Lazy(Mapping[str, Item]):
    def __init__(self, makers: Mapping[str, Callable[[], Item]]) -> None:
        self._makers = makers
        self._made: dict[str, Item] = {}

    def __getitem__(self, name: str) -> Item:
        if name not in self._made:
            self._made.setdefault(name, self._makers[name]())  # two threads end up with the same object
        return self._made[name]

    def __contains__(self, name: object) -> bool:
        return name in self._makers

    def __iter__(self) -> Iterator[str]:
        return iter(self._makers)

    def __len__(self) -> int:
        return len(self._makers)

    def __repr__(self) -> str:
        return f"<{', '.join(self)}>"
