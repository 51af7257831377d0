"""A bounded cache that is read by subscript, which costs half of what a call does."""

from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


class Memo(dict[Any, T]):
    def __init__(self, compute: Callable[[Any], T], limit: int = 8192) -> None:
        self._compute, self._limit = compute, limit

    def __missing__(self, key: Any) -> T:
        if len(self) >= self._limit:
            self.clear()
        value = self[key] = self._compute(key)
        return value
