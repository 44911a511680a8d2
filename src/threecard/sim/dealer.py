"""Deals batches for one grading and policy: in plain NumPy, and with a kernel once one is ready."""

import shutil
import threading
from collections.abc import Sequence
from functools import lru_cache
from importlib.util import find_spec
from typing import TYPE_CHECKING, NamedTuple, cast

import numpy as np

from threecard.core.errors import DealError
from threecard.core.progress import announce
from threecard.lookup.grading import Grading
from threecard.lookup.hands import Array
from threecard.lookup.policy import Policy
from threecard.sim.plain import deal_cards
from threecard.sim.streams import Batch

if TYPE_CHECKING:
    from threecard.sim.kernels.scalar_dealer import ScalarDealer
    from threecard.sim.kernels.vector_dealer import VectorDealer

# Fewer rounds than this are dealt before Numba could be loaded.
_WORTH_A_KERNEL = 2_000_000
# These take a few hundredths of a second, so that progress and stopping feel immediate.
_KERNEL_CHUNKS = 96


class Order(NamedTuple):
    """Holds all that a dealer is told. It is data alone, so it can be sent to another machine."""

    grading: Grading
    policy: Policy


class Dealer:
    """Deals an order, and is safe to share among threads.

    A round comes out as its cell, which is its choice times the number of outcomes, plus its
    outcome. A dealer whose rounds are wanted one by one, and not only counted, is `at_a_table`.
    """

    def __init__(self, order: Order, *, at_a_table: bool = False) -> None:
        self.order = order
        self.shape = order.policy.choice_count, len(order.grading.outcomes)
        self._at_a_table = at_a_table
        self._kernel: ScalarDealer | VectorDealer | None = None
        # More than one thread of plain dealing would only keep the compiler waiting.
        self._plain_turn = threading.Lock()

    def prepare(self, rounds: int, *, wait: bool = False) -> None:
        """Load a kernel, if so many rounds are worth it.

        Unless told to `wait`, a kernel that must be compiled is compiled while dealing goes on.
        """
        if self._kernel or rounds <= _WORTH_A_KERNEL:
            return
        if not find_spec("numba"):
            announce("Numba is not installed, so dealing is slower. The counts are the same.")
            return
        ready_or_compiling = threading.Event()
        loader = threading.Thread(target=self._load, args=[ready_or_compiling], name="compiler")
        loader.start()
        ready_or_compiling.wait()
        loader.join(None if wait else 0.05)
        if loader.is_alive():
            announce("Compiling the simulator for this machine, once. Dealing will soon speed up.")

    def _load(self, ready_or_compiling: threading.Event) -> None:
        try:
            from threecard.sim.kernels.compiling import CACHE_FOLDER, on_compiling

            with on_compiling(ready_or_compiling.set):
                try:
                    self._kernel = kernel_for(self.order, self._at_a_table)
                except Exception:  # a damaged cache can raise any error, and has one remedy
                    shutil.rmtree(CACHE_FOLDER, ignore_errors=True)
                    self._kernel = kernel_for(self.order, self._at_a_table)
        except (ImportError, OSError):  # Numba does not work here, or the disk is full
            pass
        finally:
            ready_or_compiling.set()

    @property
    def batch_chunks(self) -> int:
        return _KERNEL_CHUNKS if self._kernel else 1

    def count(self, batch: Batch) -> Array:
        """Return the number of rounds by [choice, outcome]."""
        if self._kernel:
            return self._kernel.count(batch).reshape(self.shape)
        with self._plain_turn:
            return self.counted(np.hstack([self.record(chunk)[1] for chunk in batch.split()]))

    def record(self, batch: Batch) -> tuple[Array, Array]:
        """Return the cards and the cell of each round."""
        spec = self.order.grading.spec
        cards = deal_cards(batch, spec.deck, spec.cards_dealt)
        return cards, self._cells_of(cards)

    def counted(self, cells: Array) -> Array:
        """Return how many of the cells there are, by [choice, outcome]."""
        counts = np.bincount(cells, minlength=self.shape[0] * self.shape[1])
        return counts.astype(np.int64).reshape(self.shape)

    def seat_cells(self, chunk: Batch, card_count: int, rows: Array) -> Array:
        """Deal `card_count` cards a round, and return the cells by [seat, round].

        `rows` says, by [seat, card of its deal], which of those cards that is.
        """
        if self._kernel and self._at_a_table:
            return cast("ScalarDealer", self._kernel).cells(chunk, card_count, rows)
        cards = deal_cards(chunk, self.order.grading.spec.deck, card_count)
        return np.array([self._cells_of(cards.T[own].T) for own in rows])

    def _cells_of(self, cards: Array) -> Array:
        grading, policy = self.order
        seats, others = np.hsplit(cards, [grading.spec.shape.seat_cards])
        choices = policy.choose(seats, others).astype(np.intp)
        return choices * self.shape[1] + grading.classify(seats, others)


@lru_cache(maxsize=4)
def kernel_for(order: Order, at_a_table: bool) -> "ScalarDealer | VectorDealer":
    """Return the fastest kernel that can deal an order, once it has been compiled."""
    from threecard.sim.kernels.scalar_dealer import ScalarDealer
    from threecard.sim.kernels.vector_dealer import VectorDealer, fits_vectors

    kind = VectorDealer if fits_vectors(*order) and not at_a_table else ScalarDealer
    kernel = kind(*order)
    kernel.count(Batch(0, 1, range(1)))
    return kernel


def table_cells(dealers: Sequence[Dealer], chunk: Batch) -> list[Array]:
    """Deal whole tables from one deck, and return each seat's cells.

    Each seat has its own dealer, and they must share a grading. The deck gives the first seat's
    deal as a single round has it, and then the other seats' cards.
    """
    spec = dealers[0].order.grading.spec
    size = spec.shape.seat_cards
    card_count = spec.cards_dealt + (len(dealers) - 1) * size
    if card_count > spec.deck.size:
        raise DealError(
            f"{len(dealers)} seats need {card_count} cards, but the deck has {spec.deck.size}."
        )
    rows = np.tile(np.arange(spec.cards_dealt), (len(dealers), 1))
    rows[1:, :size] = np.arange(spec.cards_dealt, card_count).reshape(-1, size)
    cells: dict[int, Array] = {}
    for dealer in set(dealers):
        seats = [seat for seat, own in enumerate(dealers) if own is dealer]
        cells.update(zip(seats, dealer.seat_cells(chunk, card_count, rows[seats]), strict=True))
    return [cells[seat] for seat in range(len(dealers))]
