"""Array helpers for a log's rows."""

from collections.abc import Sequence

import numpy as np

from threecard.core.cards import DECK
from threecard.lookup.hands import BINOMIALS, Array


def groups(rows: Array, among: Array, fields: Sequence[str]) -> list[Array]:
    """Split the row numbers `among` into those that agree on `fields`, each in rising order."""
    if not len(among):
        return []
    key = np.zeros(len(among), np.int64)
    for field in fields:
        values = rows[field][among]
        if values.min() != values.max():
            key = np.unique(key * len(among) + np.unique(values, return_inverse=True)[1], return_inverse=True)[1]
    order = np.argsort(key, kind="stable")
    return np.split(among[order], np.flatnonzero(np.diff(key[order])) + 1)


def mask_index(masks: Array) -> Array:
    """`hand_index` of each mask of cards."""
    masks, index, place = masks.copy(), np.zeros(len(masks), np.int64), 1
    while masks.any():
        lowest = masks & ~(masks - 1)
        index += BINOMIALS[place][np.bitwise_count(lowest - 1) % len(DECK)] * (masks != 0)
        masks, place = masks ^ lowest, place + 1
    return index
