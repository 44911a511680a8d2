"""A run is a fixed series of chunks, each with generators that are seeded by its own number.

So the counts do not depend on who deals which chunk, and a run is the start of any longer run with
its seed.
"""

import hashlib
from bisect import bisect_left
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from threecard.lookup.hands import Array

CHUNK_ROUNDS = 1 << 18
LANES = 64  # independent xoshiro256++ generators in a chunk, side by side
BLOCK = 1024  # attempts at a deal, drawn together; a few are thrown away, and the rest are rounds


def _early_starts() -> list[int]:
    """Return where the first chunks start. They are small, so that a short run has a curve."""
    starts = [0]
    while starts[-1] // 10 < CHUNK_ROUNDS:
        starts.append(starts[-1] + max(10, starts[-1] // 10))
    return starts


_STARTS = _early_starts()


def chunk_start(chunk: int) -> int:
    early = min(chunk, len(_STARTS) - 1)
    return _STARTS[early] + (chunk - early) * CHUNK_ROUNDS


def _chunks_to_reach(rounds: int) -> int:
    if rounds <= _STARTS[-1]:
        return bisect_left(_STARTS, rounds)
    return len(_STARTS) + (rounds - _STARTS[-1] - 1) // CHUNK_ROUNDS


class Batch(NamedTuple):
    """Names some neighbouring chunks of a run of `rounds` rounds."""

    seed: int
    rounds: int
    chunks: range

    def sizes(self) -> Array:
        """Return the number of rounds in each chunk."""
        ends = [min(chunk_start(chunk), self.rounds) for chunk in (*self.chunks, self.chunks.stop)]
        return np.diff(np.array(ends, np.int64))

    def states(self) -> Array:
        """Return the generators' states by [chunk, word]: SHAKE-256 of the seed and the chunk."""
        states = np.empty((len(self.chunks), 4 * LANES), np.uint64)
        for state, chunk in zip(states, self.chunks, strict=True):
            source = hashlib.shake_256(f"threecard simulation {self.seed} {chunk}".encode())
            state[:] = np.frombuffer(source.digest(state.nbytes), "<u8")
        return states

    def split(self) -> list["Batch"]:
        return [self._replace(chunks=range(chunk, chunk + 1)) for chunk in self.chunks]


def batches(
    seed: int, rounds: int, *, most_chunks: Callable[[], int] = lambda: 1
) -> Iterator[Batch]:
    """Yield the whole run in order. A batch adds at most a tenth to what came before it."""
    chunk = 0
    end = _chunks_to_reach(rounds)
    while chunk < end:
        size = min(max(1, chunk_start(chunk) // 10 // CHUNK_ROUNDS), most_chunks(), end - chunk)
        yield Batch(seed, rounds, range(chunk, chunk + size))
        chunk += size
