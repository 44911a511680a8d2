"""Whole tables dealt from one deck, and settled as `settle_table` settles them.

Most rounds cost the bank the sum of what each seat would cost it alone, which is settled once for
each outcome. Only a round with two claims on a meter, or with wins above the table's cap, is
settled whole. What it then costs the bank less is the round's saving.
"""

from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np

from threecard.core.distribution import Distribution
from threecard.core.progress import tracked
from threecard.core.threads import in_threads
from threecard.exact.bank import WholeTable
from threecard.game.settle import Stakes, own_payouts, won_cents
from threecard.game.table import Seat, settle_table
from threecard.lookup.grading import grading_for
from threecard.lookup.hands import Array, number_rows
from threecard.sim.dealer import Dealer, Order, table_cells
from threecard.sim.streams import Batch, batches

# A sample is kept in so many independent groups, whose spread gives an estimate's error.
_GROUPS = 8


class Tables(NamedTuple):
    """Some rounds of a whole table. Each array has an entry for each round, in cents."""

    bank_nets: Array
    savings: Array
    largest_costs: Array


class Sample(NamedTuple):
    """The bank's nets and the savings in some of the rounds dealt."""

    bank_nets: Distribution
    savings: Distribution


class _Kind:
    """Seats with the same stakes. The arrays are by cell, as a `Dealer` numbers them."""

    def __init__(self, table: WholeTable, stakes: Stakes) -> None:
        rules = table.rules
        self.policy, actions = table.policy(stakes)
        outcomes = grading_for(table.spec).outcomes
        self.seats = [Seat(stakes, action, one) for action in actions for one in outcomes]
        payouts = [own_payouts(rules, rules.table.meters, *seat) for seat in self.seats]
        claims = [tuple(one for one in own if one.claim) for own in payouts]
        wins = [won_cents(own) for own in payouts]
        self.cost = np.array([table.cost_cents(seat) for seat in self.seats], np.int64)
        self.won = np.array(wins, np.int64)
        self.claims = np.array([bool(own) for own in claims], np.uint8)
        # A saving depends only on the seats' wins and claims, so one cell stands for all alike.
        first: dict[object, int] = {}
        alike = enumerate(zip(wins, claims, strict=True))
        self.stand_in = np.array([first.setdefault(key, cell) for cell, key in alike])


class TableDealer:
    """Deals and settles the rounds of a whole table."""

    def __init__(self, table: WholeTable) -> None:
        kinds = {stakes: _Kind(table, stakes) for stakes in table.kinds}
        grading = grading_for(table.spec)
        dealer_for = cache(lambda policy: Dealer(Order(grading, policy), at_a_table=True))
        self._rules = table.rules
        self._kinds = [kinds[stakes] for stakes in table.seats]
        self._dealers = [dealer_for(kind.policy) for kind in self._kinds]
        self._cap = table.rules.table.max_win_cents if table.cap_can_bind else None
        self._saving_cents = cache(self._settle_saving)

    def deal(self, chunk: Batch) -> Tables:
        seats = list(zip(self._kinds, table_cells(self._dealers, chunk), strict=True))
        rounds = len(seats[0][1])
        nets = np.full(rounds, -self._rules.table.bank_fee_cents, np.int64)
        largest = np.full(rounds, np.iinfo(np.int64).min, np.int64)
        claims = np.zeros(rounds, np.uint8)
        for kind, cells in seats:
            costs = kind.cost.take(cells)
            nets -= costs
            np.maximum(largest, costs, out=largest)
            if kind.claims.any():
                claims += kind.claims.take(cells)
        shared = claims > 1
        if self._cap:
            shared |= sum(kind.won.take(cells) for kind, cells in seats) > self._cap
        savings = np.zeros(rounds, np.int64)
        if shared.any():
            stand_ins = np.array([kind.stand_in[cells[shared]] for kind, cells in seats])
            # Seats that stake alike may change places, which leaves fewer rounds to settle.
            for kind in set(self._kinds):
                alike = [own is kind for own in self._kinds]
                stand_ins[alike] = np.sort(stand_ins[alike], axis=0)
            numbers, examples = number_rows(stand_ins)
            settled = [self._saving_cents(*cells) for cells in stand_ins.T[examples].tolist()]
            savings[shared] = np.array(settled, np.int64)[numbers]
        return Tables(nets + savings, savings, largest)

    def _settle_saving(self, *cells: int) -> int:
        pairs = list(zip(self._kinds, cells, strict=True))
        table = self._rules.table
        settled = settle_table(self._rules, table, [kind.seats[cell] for kind, cell in pairs])
        apart = sum(int(kind.cost[cell]) for kind, cell in pairs)
        return settled.bank_net_cents + table.bank_fee_cents + apart

    def sample(self, rounds: int, seed: int, threads: int, most_cents: int) -> list[Sample]:
        """Deal so many rounds into groups, without those where a seat costs over `most_cents`."""

        def tally(chunk: Batch) -> list[dict[int, int]]:
            tables = self.deal(chunk)
            kept = tables.largest_costs <= most_cents
            columns = (tables.bank_nets[kept], tables.savings[kept])
            return [_counts(one[group::_GROUPS]) for one in columns for group in range(_GROUPS)]

        for dealer in set(self._dealers):
            dealer.prepare(rounds)
        totals = [Counter[int]() for _ in range(2 * _GROUPS)]
        chunks = tracked("Dealing whole tables", list(batches(seed, rounds)))
        for counts in in_threads(tally, chunks, threads):
            for total, more in zip(totals, counts, strict=True):
                total.update(more)
        found = [Distribution.of(total.items()) for total in totals]
        return list(map(Sample, found[:_GROUPS], found[_GROUPS:]))


def _counts(values: Array) -> dict[int, int]:
    distinct, counts = np.unique(values, return_counts=True)
    return dict(zip(distinct.tolist(), counts.tolist(), strict=True))
