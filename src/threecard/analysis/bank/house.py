"""The bank's side of a whole table: one round, counted and dealt, and a period of many."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

from threecard.analysis.bank.one_round import Dealt, estimate_round
from threecard.analysis.bank.period import Period, PeriodEstimate
from threecard.analysis.trip.lattice import PERCENTILES
from threecard.core.amounts import credits, read_count
from threecard.core.errors import LimitError
from threecard.core.frozen import FrozenMap
from threecard.core.shown import Result, internal
from threecard.exact.bank import MOST_EXPOSURE_CENTS, BankRound, Prize, WholeTable
from threecard.game.settle import Stakes
from threecard.game.strategy import Strategy
from threecard.text.rule_files.rules import Rules

USUAL_DEALS = 1_000_000
LEAST_DEALS = 1000
MOST_DEALS = 100_000_000
# A night of eight hours.
USUAL_ROUNDS = 480
USUAL_MAX_BUST = 0.05
LEAST_MAX_BUST = 1e-5

# Another period at the same table is then answered without a count of up to three seconds.
_whole_table = lru_cache(4)(WholeTable)


def read_deals(value: object) -> int:
    return read_count(value, what="the tables to deal", least=LEAST_DEALS, most=MOST_DEALS)


class Errors(NamedTuple):
    """Standard errors, under the names of the figures that they belong to."""

    percentiles: FrozenMap[int, float]
    losing: float
    bust: float
    bank_to_bring_cents: float
    at_most: float | None
    at_least: float | None


@dataclass(frozen=True, repr=False, kw_only=True)
class House(Result):
    """A whole table from the bank's side, where a positive figure is the bank's win.

    `exact`, `counted_mean_cents`, `dealt` and `exposure_cents` are for one round, and the last is
    only a bound. From `rounds` on, the figures are for the period, and are estimates unless
    `errors` is null. `bank_to_bring_cents` is the least bank that keeps within `max_bust`. `bust`
    is for `bank_cents`, which is the bank given, or else the one to bring.
    """

    rules: Rules
    seats: tuple[Stakes, ...]
    strategy: str
    exact: BankRound
    counted_mean_cents: Fraction
    dealt: Dealt
    exposure_cents: int
    unseen_prizes: tuple[Prize, ...]
    rounds: int
    percentiles: FrozenMap[int, int]
    losing: float
    max_bust: float
    bank_to_bring_cents: int
    bank_cents: int
    bust: float
    win_cents: int | None
    at_most: float | None
    at_least: float | None
    errors: Errors | None
    period: Period = internal(compare=False)
    # What a round's variance would be if the seats did not share a dealer.
    independent_variance: float = internal()


def bank_table(
    rules: Rules,
    seats: tuple[Stakes, ...],
    strategy: Strategy,
    *,
    rounds: int,
    bank_cents: int | None,
    max_bust: float,
    win_cents: int | None,
    deals: int,
    seed: int,
    threads: int,
) -> House:
    """Count and deal one round of the table, and carry it through the period."""
    table = _whole_table(rules, seats, strategy)
    if max_bust < LEAST_MAX_BUST:
        raise LimitError("Dealt tables cannot show so small a risk. Ask for at least 0.001%.")
    exposure = table.exposure_cents
    if exposure > MOST_EXPOSURE_CENTS:
        raise LimitError(
            f"One round could cost {credits(exposure)}, which is too much to follow. Lower the "
            "stakes."
        )
    net, dealt, rare = estimate_round(table, deals, seed, threads)
    follow = partial(PeriodEstimate, net, rounds, min(threads, 2))
    period = follow()

    def down_to(loss_cents: int) -> PeriodEstimate:
        """A loss as large as a jackpot that was taken as ruin needs a grid of its own."""
        return period if loss_cents <= period.depth_cents else follow(depth_cents=loss_cents)

    for_bring = period
    if period.best.bust(period.depth_cents) > max_bust:
        for_bring = follow(max_bust)
    bring_cents = -(-for_bring.best.bank_for(max_bust) // 100) * 100
    if bank_cents is None:
        bank_cents = bring_cents
    for_bank = for_bring if bank_cents == bring_cents else down_to(bank_cents)
    for_win = down_to(-(win_cents or 0))
    errors = Errors(
        percentiles=FrozenMap(
            (share, period.error(partial(_percentile, place), 0))
            for place, share in enumerate(PERCENTILES)
        ),
        losing=period.error(Period.at_most, -1),
        bust=for_bank.error(Period.bust, bank_cents),
        bank_to_bring_cents=for_bring.error(lambda one, more: one.bank_for(max_bust) + more, 0),
        at_most=None if win_cents is None else for_win.error(Period.at_most, win_cents),
        at_least=None if win_cents is None else for_win.error(Period.at_least, win_cents),
    )
    is_exact = all(one.is_exact for one in (period, for_bring, for_bank, for_win))
    return House(
        rules=rules,
        seats=seats,
        strategy=strategy.name,
        exact=table.exact,
        counted_mean_cents=table.counted_mean_cents,
        dealt=dealt,
        exposure_cents=exposure,
        unseen_prizes=tuple(rare),
        rounds=rounds,
        percentiles=FrozenMap(zip(PERCENTILES, period.best.percentiles(), strict=True)),
        losing=period.best.at_most(-1),
        max_bust=max_bust,
        bank_to_bring_cents=bring_cents,
        bank_cents=bank_cents,
        bust=for_bank.best.bust(bank_cents),
        win_cents=win_cents,
        at_most=None if win_cents is None else for_win.best.at_most(win_cents),
        at_least=None if win_cents is None else for_win.best.at_least(win_cents),
        errors=None if is_exact else errors,
        period=period.best,
        independent_variance=float(sum(cost.variance for cost in table.costs)),
    )


def _percentile(place: int, period: Period, more_cents: int) -> int:
    return period.percentiles()[place] + more_cents
