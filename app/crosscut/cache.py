"""Remembering the most recent results of costly work."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

Outcome = TypeVar("Outcome")


class Cache:
    def __init__(self, size: int) -> None:
        self._size = size
        self._entries: OrderedDict[Hashable, Any] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], Outcome]) -> Outcome:
        with self._lock:
            if key in self._entries:
                self._entries.move_to_end(key)
                return self._entries[key]
        made = make()
        with self._lock:
            made = self._entries.setdefault(key, made)  # two threads end up with the same object
            if len(self._entries) > self._size:
                self._entries.popitem(last=False)
        return made
