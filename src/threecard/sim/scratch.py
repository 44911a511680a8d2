"""The memory that a kernel works in: one block of attempts at a deal, small enough for the first-level cache."""

import numpy as np

from threecard.lookup.hands import Array
from threecard.sim.kernels import BLOCK, Block
from threecard.sim.vectors import SPAN


def aligned(array: Array) -> Array:
    """A copy that starts on a cache line, so that no vector straddles two."""
    room = np.empty(array.nbytes + 64, np.uint8)
    start = -room.ctypes.data % 64
    copy = room[start : start + array.nbytes].view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy


def new_block(card_count: int) -> Block:
    rows = card_count + card_count % 2
    draws, places = aligned(np.zeros((rows // 2, BLOCK), np.uint16)), aligned(np.zeros((rows, SPAN), np.uint16))
    cards, ordered = aligned(np.zeros((2, rows, BLOCK), np.uint8))
    cells, seats, first, second = aligned(np.zeros((4, BLOCK), np.uint32))
    fair = aligned(np.zeros(BLOCK, np.uint8))
    return Block(draws.ravel().view(np.uint64), draws, places, cards, fair, cells, seats, ordered, first, second)
