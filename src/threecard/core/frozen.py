"""Values that can be a cache's key, or a field of a frozen result."""

from collections.abc import ItemsView, Iterable, Iterator, Mapping, ValuesView
from dataclasses import fields
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")
C = TypeVar("C", bound=type)


class FrozenMap(Mapping[K, V]):
    """A mapping that cannot change. Unlike `MappingProxyType`, it hashes and pickles."""

    __slots__ = ("_hash", "_items")

    def __init__(self, items: Mapping[K, V] | Iterable[tuple[K, V]] = ()) -> None:
        self._items = dict(items)
        self._hash: int | None = None

    def __getitem__(self, key: K) -> V:
        return self._items[key]

    def __contains__(self, key: object) -> bool:
        return key in self._items

    def __iter__(self) -> Iterator[K]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def items(self) -> ItemsView[K, V]:
        return self._items.items()

    def values(self) -> ValuesView[V]:
        return self._items.values()

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash(frozenset(self._items.items()))
        return self._hash

    def __eq__(self, other: object) -> bool:
        return self._items == (other._items if isinstance(other, FrozenMap) else other)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self._items,)  # another process hashes text differently

    def __repr__(self) -> str:
        return repr(self._items)


def hashed_once(cls: C) -> C:
    """Make a frozen dataclass keep its hash. That differs by process, so it is not pickled."""
    kind: Any = cls
    hash_fields = kind.__hash__

    def kept_hash(self: Any) -> int:
        if "_hash" not in vars(self):
            vars(self)["_hash"] = hash_fields(self)
        return int(self._hash)

    kind.__hash__ = kept_hash
    kind.__getstate__ = lambda self: {one.name: getattr(self, one.name) for one in fields(self)}
    return cls
