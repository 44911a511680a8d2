"""The bank's side of a whole table: one round, counted and dealt, and a period of many."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import NamedTuple

import numpy as np

from threecard.analysis.bank.dealt_tables import TableDealer
from threecard.analysis.bank.period import Chances, Followed, Period, grid_for
from threecard.analysis.trip.lattice import checkpoints
from threecard.analysis.trip.risk import PERCENTILES
from threecard.core.amounts import credits
from threecard.core.distribution import Distribution
from threecard.core.errors import LimitError, StackError
from threecard.core.frozen import FrozenMap
from threecard.core.shown import Result
from threecard.exact.bank import (
    MOST_EXPOSURE_CENTS,
    BankRound,
    count_bank_round,
    exposure_cents,
    nets_alone,
)
from threecard.game.settle import Stakes
from threecard.text.rule_files.rules import Rules
from threecard.text.seat.strategy import Strategy

USUAL_DEALS, LEAST_DEALS = 1_000_000, 1000
USUAL_ROUNDS = 480  # a night of eight hours
USUAL_MAX_BUST, _LEAST_MAX_BUST = 0.05, 1e-5
_MOMENTS = 12


class Dealt(NamedTuple):
    rounds: int
    seed: int
    mean_cents: float
    sd_cents: float
    standard_error_cents: float


class Prize(NamedTuple):
    """The wins that were too rare to be dealt to seats with some stakes: the largest, and the chance of any a round."""

    net_cents: int
    probability: float


class Errors(NamedTuple):
    """Standard errors, under the names of the figures that they belong to."""

    percentiles: FrozenMap[int, float]
    losing: float
    bust: float | None
    bank_to_bring_cents: float
    at_most: float | None
    at_least: float | None


@dataclass(frozen=True, repr=False)
class House(Result):
    """A positive figure is the bank's win."""

    rules: Rules
    seats: tuple[Stakes, ...]
    strategy: str
    exact: BankRound
    dealt: Dealt
    exposure_cents: int  # no round costs more
    unseen_prizes: tuple[Prize, ...]
    rounds: int  # from here on, for the period
    percentiles: FrozenMap[int, int]  # of its result, in cents
    losing: float
    max_bust: float
    bank_to_bring_cents: int  # the least that keeps within `max_bust`, and covers any one round
    bank_cents: int  # that one; or the bank given, if no risk was
    bust: float | None  # of the bank given; or of the one to bring, unless a jackpot sets that one
    win_cents: int | None
    at_most: float | None
    at_least: float | None
    errors: Errors | None  # None where one seat's figures are exact, to 1 in 100 million
    _given_bank_cents: int | None
    _period: Period = field(compare=False)
    _variances: tuple[float, float] = field(
        compare=False
    )  # of a round; and what independent seats would give
    _sd_error_cents: float = field(compare=False)  # of the dealt one

    @property
    def path(self) -> list[tuple[int, tuple[int, ...]]]:
        """The percentiles of the result so far, after some rounds of the period."""
        return [
            (rounds, self._period.percentiles(rounds))
            for rounds in checkpoints(self.rounds, _MOMENTS)
        ]


class Asked(NamedTuple):
    """What is wanted of the period."""

    rounds: int
    bank_cents: int | None = None
    max_bust: float | None = None
    win_cents: int | None = None


def bank_table(
    rules: Rules,
    seats: Sequence[Stakes],
    strategy: Strategy,
    asked: Asked,
    *,
    deals: int,
    seed: int,
    threads: int,
) -> House:
    exposure, max_bust = exposure_cents(rules, seats), asked.max_bust or USUAL_MAX_BUST
    _require_possible(asked, exposure)
    exact = count_bank_round(rules, seats, strategy)
    sample = TableDealer(rules, seats, strategy).sample(deals, seed, threads)
    seen = Distribution.of(item for group in sample.groups for item in group.weights)
    alone = nets_alone(rules, seats, strategy)
    unseen = [
        [item for item in net.probabilities() if item[0] > sample.largest_wins[stakes]]
        for stakes, net in zip(seats, alone, strict=True)
    ]
    if len(seats) == 1:
        nets = [
            Chances.of(
                Distribution.of(
                    (-net - rules.table.bank_fee_cents, n) for net, n in alone[0].weights
                )
            )
        ]
    else:
        missed = [item for own in unseen for item in own]
        nets = [_corrected(part, missed, exact.mean_cents) for part in (seen, *sample.groups)]
    grid_to = partial(
        grid_for, nets[0], asked.rounds, least_chance=min(max_bust, 0.05), exact=len(nets) == 1
    )
    grid = grid_to(deepest_cents=-(asked.win_cents or 0))
    period = deep = Followed(nets, asked.rounds, grid, threads)
    whole, error = period.whole, period.error
    bring = -(-max(whole.bank_for(max_bust), exposure, 1) // 100) * 100
    bank, win = bring if asked.bank_cents is None else asked.bank_cents, asked.win_cents
    if asked.bank_cents is not None and not whole.follows(bank):  # it would outlast a jackpot
        deep = Followed(nets, asked.rounds, grid_to(deepest_cents=bank, deepest_only=True), threads)
    followed = asked.bank_cents is not None or whole.follows(bank)
    errors = Errors(
        percentiles=FrozenMap(
            (share, max(error(partial(_percentile, at), 0), grid.unit_cents / 2))
            for at, share in enumerate(PERCENTILES)
        ),
        losing=error(Period.at_most, -1),
        bust=deep.error(Period.bust, bank) if followed else None,
        bank_to_bring_cents=error(
            lambda period, more: max(period.bank_for(max_bust) + more, exposure), 0
        ),
        at_most=None if win is None else error(Period.at_most, win),
        at_least=None if win is None else error(Period.at_least, win),
    )
    prizes = {
        stakes: Prize(own[-1][0], seats.count(stakes) * float(sum(p for _, p in own)))
        for stakes, own in zip(seats, unseen, strict=True)
        if own
    }
    return House(
        rules=rules,
        seats=tuple(seats),
        strategy=strategy.name,
        exact=exact,
        dealt=Dealt(
            deals, seed, float(seen.mean), seen.deviation, seen.deviation / math.sqrt(deals)
        ),
        exposure_cents=exposure,
        unseen_prizes=tuple(prizes.values()),
        rounds=asked.rounds,
        percentiles=FrozenMap(zip(PERCENTILES, whole.percentiles(), strict=True)),
        losing=whole.at_most(-1),
        max_bust=max_bust,
        bank_to_bring_cents=bring,
        bank_cents=bring if asked.max_bust else bank,
        bust=deep.whole.bust(bank) if followed else None,
        win_cents=win,
        at_most=None if win is None else whole.at_most(win),
        at_least=None if win is None else whole.at_least(win),
        errors=None if period.exact and deep.exact else errors,
        _given_bank_cents=asked.bank_cents,
        _period=whole,
        _sd_error_cents=nets[0].error_of_deviation(deals),
        _variances=(
            float(exact.variance or nets[0].deviation ** 2),
            float(sum(net.variance for net in alone)),
        ),
    )


def _percentile(at: int, period: Period, more_cents: int) -> int:
    return period.percentiles()[at] + more_cents


def _require_possible(asked: Asked, exposure: int) -> None:
    if exposure > MOST_EXPOSURE_CENTS:
        raise LimitError(
            f"One round could cost {credits(exposure)}, which is too much to follow. Lower the stakes."
        )
    if asked.bank_cents is not None and asked.bank_cents < max(exposure, 1):
        raise StackError(
            f"A bank of {credits(asked.bank_cents)} cannot cover one round, which could cost up to "
            f"{credits(exposure)}. "
            "Bring more, lower the stakes, or cap the table's wins with the rule table-max-win."
        )
    if asked.max_bust is not None and asked.max_bust < _LEAST_MAX_BUST:
        raise LimitError("Dealt tables cannot show so small a risk. Ask for at least 0.001%.")


def _corrected(
    seen: Distribution, missed: list[tuple[int, Fraction]], mean_cents: Fraction | None
) -> Chances:
    """A sample, with what is known exactly put right: the prizes that it missed, and then its mean."""
    net = Chances.of(seen)
    cents, chances = (
        -np.array([won for won, _ in missed], float),
        np.array([chance for _, chance in missed], float),
    )
    rest = max(1 - chances.sum(), 0.5)
    if mean_cents is not None:
        net = net.tilted((float(mean_cents) - cents @ chances) / rest)
    return Chances(np.append(net.cents, cents), np.append(net.chances * rest, chances))
