"""Deals batches for one question and policy: with a kernel once that is ready, and in plain NumPy until then."""

import threading
from collections.abc import Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from threecard.core.progress import announce
from threecard.game.outcome import CountSpec
from threecard.lookup.grading import Grading
from threecard.lookup.hands import Array
from threecard.lookup.policy import Policy
from threecard.sim.plain import deal_cards
from threecard.sim.streams import Batch

if TYPE_CHECKING:
    from threecard.sim.kernels.dealer import KernelDealer

_WORTH_A_KERNEL = 2_000_000  # rounds; fewer are dealt before Numba could be loaded
_KERNEL_CHUNKS = 96  # a few hundredths of a second, so that progress and stopping feel immediate
_loaded: set[tuple[CountSpec, bool]] = set()  # those whose kernels are in this process


class Order(NamedTuple):
    """All that a dealer is told. It is data alone, so that it can be sent to another machine."""

    grading: Grading
    policy: Policy


class Dealer:
    """Safe to share among threads. A cell is a choice times the number of outcomes, plus an outcome."""

    def __init__(self, order: Order, *, at_a_table: bool = False) -> None:
        self.order, self._at_a_table = order, at_a_table
        self.shape = order.policy.choice_count, len(order.grading.outcomes)
        self._kernel: KernelDealer | None = None
        self._plain_turn = threading.Lock()  # more threads would only keep the compiler waiting

    def prepare(self, rounds: int, *, wait: bool = False) -> None:
        """Load the kernel, if so many rounds are worth it. Unless told to `wait`, compile it while dealing goes on."""
        loaded = (self.order.grading.spec, self._at_a_table) in _loaded
        if self._kernel or (rounds <= _WORTH_A_KERNEL and not loaded):
            return
        if not find_spec("numba"):
            announce(
                "Numba is not installed, so the simulation is slower. Its counts are the same."
            )
        elif wait or loaded:
            self._load_kernel(threading.Event())
        else:
            ready_or_compiling = threading.Event()
            loader = threading.Thread(
                target=self._load_kernel, args=(ready_or_compiling,), name="compiler"
            )
            loader.start()
            ready_or_compiling.wait()
            loader.join(0.05)
            if loader.is_alive():
                announce(
                    "Compiling the simulator for this machine, once. Dealing speeds up in a few seconds."
                )

    def _load_kernel(self, ready_or_compiling: threading.Event) -> None:
        try:
            from threecard.sim.kernels.compiling import on_compiling
            from threecard.sim.kernels.dealer import KernelDealer

            with on_compiling(ready_or_compiling.set):
                if kernel := KernelDealer.for_order(*self.order):
                    first, cards = Batch(0, 1, range(1)), self.order.grading.spec.cards_dealt
                    _ = (
                        kernel.table_cells(first, cards, np.arange(cards)[None])
                        if self._at_a_table
                        else kernel.count(first)
                    )
            self._kernel = kernel
            _loaded.add((self.order.grading.spec, self._at_a_table))
        except ImportError:  # Numba is there, but does not work with this NumPy or this system
            pass
        finally:
            ready_or_compiling.set()

    @property
    def batch_chunks(self) -> int:
        return _KERNEL_CHUNKS if self._kernel else 1

    def count(self, batch: Batch) -> Array:
        """Rounds by [choice, outcome]."""
        if self._kernel:
            return self._kernel.count(batch)
        with self._plain_turn:
            return sum(
                (self.counted(self.record(part)[1]) for part in batch.split()),
                np.zeros(self.shape, np.int64),
            )

    def cells(self, batch: Batch) -> Array:
        """[round]."""
        return self._kernel.cells(batch) if self._kernel else self.record(batch)[1]

    def record(self, batch: Batch) -> tuple[Array, Array]:
        """The cards and the cell of each round."""
        cards = deal_cards(batch, self.order.grading.spec.cards_dealt)
        return cards, self._cells_of(cards)

    def _cells_of(self, cards: Array) -> Array:
        (grading, policy), size = self.order, self.order.grading.seat.size
        seats, dealers = cards[:, :size], cards[:, size:]
        return policy.choose(seats, dealers).astype(np.intp) * self.shape[1] + grading.classify(
            seats, dealers
        )

    def counted(self, cells: Array) -> Array:
        return (
            np.bincount(cells, minlength=self.shape[0] * self.shape[1])
            .reshape(self.shape)
            .astype(np.int64)
        )


def table_cells(dealers: Sequence[Dealer], chunk: Batch) -> list[Array]:
    """[seat][round]: whole tables from one deck, with each seat's own dealer. They must share a grading.

    The deck gives the first seat's deal as a single round has it, and then the other seats' cards.
    """
    spec = dealers[0].order.grading.spec
    size, deal = spec.shape.seat_cards, spec.cards_dealt
    rows = np.tile(np.arange(deal), (len(dealers), 1))
    rows[1:, :size] = deal + np.arange((len(dealers) - 1) * size).reshape(-1, size)
    card_count, cells = int(rows.max()) + 1, dict[int, Array]()
    for dealer in set(dealers):
        if kernel := dealer._kernel:
            seats = [seat for seat, own in enumerate(dealers) if own is dealer]
            cells.update(
                zip(seats, kernel.table_cells(chunk, card_count, rows[seats]), strict=True)
            )
    if len(cells) < len(dealers):
        by_card = deal_cards(chunk, card_count).T
        cells |= {
            seat: own._cells_of(by_card[rows[seat]].T)
            for seat, own in enumerate(dealers)
            if seat not in cells
        }
    return [cells[seat] for seat in range(len(dealers))]
