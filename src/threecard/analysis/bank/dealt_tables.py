"""Whole tables dealt from one deck, and settled by `settle_table`.

Most rounds come to the sum of what each seat would get alone, which is settled once for each outcome. A round whose
seats affect one another is settled whole.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

import numpy as np

from threecard.core.distribution import Distribution
from threecard.core.progress import reporting
from threecard.core.threads import in_threads
from threecard.exact.bank import bets_of, cap_can_bind, seat_policy
from threecard.game.settle import Stakes, net_of, own_payouts, won_cents
from threecard.game.table import Seat, reaches_others, settle_table, table_spec
from threecard.lookup.grading import Grading, grading_for
from threecard.lookup.hands import Array, number_rows
from threecard.sim.dealer import Dealer, Order, table_cells
from threecard.sim.streams import Batch, batches
from threecard.text.rule_files.rules import Rules
from threecard.text.seat.strategy import Strategy

GROUPS = 8  # independent parts of the sample, whose spread gives an estimate's error


class Sample(NamedTuple):
    groups: list[Distribution]  # of the bank's net
    largest_wins: dict[Stakes, int]  # that a seat with those stakes was seen to get, alone


class _Kind:
    """Seats with the same stakes. Its arrays are by cell, as a `Dealer` numbers them."""

    def __init__(
        self,
        rules: Rules,
        stakes: Stakes,
        actions: list[str | None],
        grading: Grading,
        bets: set[str],
    ) -> None:
        self.seats = [
            Seat(stakes, action, outcome) for action in actions for outcome in grading.outcomes
        ]
        own = [own_payouts(rules, rules.table.meters, *seat) for seat in self.seats]
        self.net = np.array(
            [net_of(settle_table(rules, rules.table, [seat]).payouts[0]) for seat in self.seats]
        )
        self.won = np.array(list(map(won_cents, own)))
        self.reaches = np.array(
            [
                reaches_others(rules, bets, paid, seat.deal)
                for paid, seat in zip(own, self.seats, strict=True)
            ]
        )
        # To the other seats, cells that reach none of them differ only in what they win.
        numbers, examples = number_rows([self.won, self.reaches * (1 + np.arange(len(own)))])
        self.stand_in = examples[numbers]


class TableDealer:
    def __init__(self, rules: Rules, seats: Sequence[Stakes], strategy: Strategy) -> None:
        self._rules, self._seats, bets = rules, list(seats), bets_of(seats)
        grading = grading_for(table_spec(rules, bets))
        policies = {stakes: seat_policy(rules, stakes, strategy) for stakes in seats}
        dealers = {
            policy: Dealer(Order(grading, policy), at_a_table=True)
            for policy, _ in policies.values()
        }
        kinds = {
            stakes: _Kind(rules, stakes, actions, grading, bets)
            for stakes, (_, actions) in policies.items()
        }
        self._dealers, self._kinds = (
            [dealers[policies[stakes][0]] for stakes in seats],
            [kinds[stakes] for stakes in seats],
        )
        self._cap = rules.table.max_win_cents if cap_can_bind(rules, seats) else None
        self._joint_cents: dict[tuple[int, ...], int] = {}

    def prepare(self, rounds: int, *, wait: bool = False) -> None:
        for dealer in set(self._dealers):
            dealer.prepare(rounds, wait=wait)

    def bank_nets(self, chunk: Batch) -> tuple[Array, list[int]]:
        """[round]; and [seat]: its largest net."""
        seats = list(zip(self._kinds, table_cells(self._dealers, chunk), strict=True))
        bank, largest = np.full(len(seats[0][1]), -self._rules.table.bank_fee_cents), []
        linked = np.zeros(len(bank), bool)
        for kind, cells in seats:
            nets = kind.net.take(cells)
            bank -= nets
            largest.append(int(nets.max()))
            if kind.reaches.any():
                linked |= kind.reaches.take(cells)
        if self._cap:
            linked |= sum(kind.won.take(cells) for kind, cells in seats) > self._cap
        if linked.any():
            stand_ins = np.array([kind.stand_in[cells[linked]] for kind, cells in seats])
            for kind in set(self._kinds):  # seats that stake alike may change places
                alike = [own is kind for own in self._kinds]
                stand_ins[alike] = np.sort(stand_ins[alike], axis=0)
            numbers, examples = number_rows(stand_ins)
            bank[linked] -= np.array(
                [self._joint(tuple(row)) for row in stand_ins.T[examples].tolist()]
            )[numbers]
        return bank, largest

    def _joint(self, cells: tuple[int, ...]) -> int:
        """What the seats get together, beyond what they would alone."""
        if cells not in self._joint_cents:
            seats = list(zip(self._kinds, cells, strict=True))
            settled = settle_table(
                self._rules, self._rules.table, [kind.seats[cell] for kind, cell in seats]
            )
            self._joint_cents[cells] = sum(map(net_of, settled.payouts)) - sum(
                int(kind.net[cell]) for kind, cell in seats
            )
        return self._joint_cents[cells]

    def _tally(self, chunk: Batch) -> tuple[list[dict[int, int]], list[int]]:
        nets, largest = self.bank_nets(chunk)
        parts = (np.unique(nets[group::GROUPS], return_counts=True) for group in range(GROUPS))
        return [
            dict(zip(values.tolist(), counts.tolist(), strict=True)) for values, counts in parts
        ], largest

    def sample(self, rounds: int, seed: int, threads: int) -> Sample:
        self.prepare(rounds)
        groups, largest, dealt = [Counter[int]() for _ in range(GROUPS)], dict[Stakes, int](), 0
        with (
            reporting("Dealing whole tables") as report,
            closing(in_threads(self._tally, batches(seed, rounds), threads)) as source,
        ):
            for parts, wins in source:
                for group, part in zip(groups, parts, strict=True):
                    group.update(part)
                    dealt += sum(part.values())
                for stakes, won in zip(self._seats, wins, strict=True):
                    largest[stakes] = max(won, largest.get(stakes, won))
                report(dealt / rounds)
        return Sample([Distribution.of(group.items()) for group in groups], largest)
