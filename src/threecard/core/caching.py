"""A cache for counts, which are slow enough that two threads should never make the same one."""

import threading
from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

F = TypeVar("F", bound=Callable[..., Any])


def shared_cache(size: int) -> Callable[[F], F]:
    """As `lru_cache`, for positional arguments. A second caller waits for the first, and no other caller does."""

    def decorate(function: F) -> F:
        cached = lru_cache(size)(function)
        locks: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()

        @wraps(function)
        def once(*arguments: Hashable) -> Any:
            with locks.setdefault(arguments, threading.RLock()):
                return cached(*arguments)

        return cast(F, once)

    return decorate
