"""The bank's net in one round: counted where it can be, and sampled for the rest.

What each seat costs the bank, envy included, is counted. So a prize too rare to be sampled well
never comes from the sample: rounds that hold one are left out, and it is added at its exact chance.
The ordinary rounds are then tilted to the counted mean, plus the sampled mean of what the bank
saves when seats share a jackpot or the table's cap.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

import numpy as np

from threecard.analysis.bank.dealt_tables import TableDealer
from threecard.analysis.trip.lattice import Step
from threecard.core.distribution import Distribution
from threecard.exact.bank import Prize, WholeTable
from threecard.lookup.hands import Array

# A prize that may be shared is sampled once it is expected in so many rounds.
_ENOUGH_ROUNDS = 30


class Chances(NamedTuple):
    """The nets that a round can have, and the chance of each."""

    cents: Array
    chances: Array

    @classmethod
    def of(cls, net: Distribution) -> "Chances":
        cents, weights = np.array(net.weights, float).T
        return cls(cents, weights / weights.sum())

    @property
    def mean(self) -> float:
        return float(np.average(self.cents, weights=self.chances))

    @property
    def deviation(self) -> float:
        return math.sqrt(np.average((self.cents - self.mean) ** 2, weights=self.chances))

    def among(self, which: Array) -> "Chances":
        return Chances(self.cents[which], self.chances[which])

    def tilted(self, mean_cents: float) -> "Chances":
        """Return the nearest chances with this mean, each in proportion to exp(rate * cents).

        >>> Chances(np.array([0, 4]), np.array([0.5, 0.5])).tilted(3).chances.round(9).tolist()
        [0.25, 0.75]
        """
        if not self.cents.min() < mean_cents < self.cents.max():
            return self
        gaps = (self.cents - mean_cents) / self.deviation
        rate = 0.0
        for halving in range(50):
            powers = rate * gaps
            weights = self.chances * np.exp(powers - powers.max())
            rate -= math.copysign(4 / 2**halving, weights @ gaps)
        return Chances(self.cents, weights / weights.sum())

    def step(self, unit_cents: int) -> Step:
        """Return these as a step. A net between two units is split, which keeps the mean."""
        below, share = np.divmod(self.cents / unit_cents, 1)
        weights = np.append(self.chances * (1 - share), self.chances * share)
        return Step(np.append(below, below + 1)[weights > 0], weights[weights > 0])


class Dealt(NamedTuple):
    """Estimates for one round, from whole tables dealt and from the rare prizes counted.

    Where the exact mean is known, `mean_cents` does not use it, and so is a check on it. Elsewhere
    it is the counted mean plus the average saving.
    """

    rounds: int
    seed: int
    mean_cents: float
    sd_cents: float
    standard_error_cents: float
    sd_error_cents: float


class RoundEstimate(NamedTuple):
    """The best estimate, and the others that show how far off it may be."""

    best: Chances
    # From each group of the sample alone. There are none if `best` is exact.
    groups: Sequence[Chances]
    # With what the sample cannot show taken at its worst.
    doubt: Chances


def standard_error(groups: Sequence[float], *allowances: float) -> float:
    """Combine the spread of a figure between a sample's groups with what they cannot show.

    >>> standard_error([1, 7], 4)
    5.0
    """
    spread = np.std(groups, ddof=1) / math.sqrt(len(groups)) if groups else 0
    return math.hypot(spread, *allowances)


def estimate_round(
    table: WholeTable, deals: int, seed: int, threads: int
) -> tuple[RoundEstimate, Dealt, list[Prize]]:
    """Return the round's distribution, its moments as dealt, and the prizes that were counted."""
    seats = len(table.seats)
    most_cents = _largest_ordinary_cost(table, deals)
    rare = [prize for prize in table.prizes if prize.net_cents > most_cents]
    groups = TableDealer(table).sample(deals, seed, threads, most_cents)
    nets = Distribution.of(item for group in groups for item in group.bank_nets.weights)
    savings = Distribution.of(item for group in groups for item in group.savings.weights)
    counted = table.counted_mean_cents
    with_prizes = partial(_with_prizes, rare, seats)
    # The other seats' results in a round with a rare prize are not sampled.
    unseen_cents = nets.deviation * sum(prize.probability for prize in rare)
    if table.can_share:
        # Allow for one more ordinary saving than was seen, and for a rare prize being shared out.
        unseen_cents += seats * abs(most_cents) / deals
        unseen_cents += sum(one.net_cents * one.probability for one in rare if one.may_be_shared)
        sampled = savings
        mean_cents = float(counted + savings.mean)
        doubt = with_prizes(nets, mean_cents + unseen_cents, at_worst=True)
    else:
        sampled = nets
        mean_cents = with_prizes(nets).mean
        doubt = with_prizes(nets, counted, at_worst=True)
    best = with_prizes(nets, counted + savings.mean)
    parts = [with_prizes(group.bank_nets, counted + group.savings.mean) for group in groups]
    error = math.hypot(sampled.deviation / math.sqrt(deals), unseen_cents)
    sd_error = standard_error([part.deviation for part in parts], doubt.deviation - best.deviation)
    dealt = Dealt(deals, seed, mean_cents, best.deviation, error, sd_error)
    if seats == 1:
        cost = Chances.of(table.costs[0])
        exact = Chances(-cost.cents - table.rules.table.bank_fee_cents, cost.chances)
        return RoundEstimate(exact, [], exact), dealt, rare
    return RoundEstimate(best, parts, doubt), dealt, rare


def _largest_ordinary_cost(table: WholeTable, deals: int) -> int:
    """Return the most that a seat can cost without that being a rare prize.

    The largest prizes are rare until sqrt(deals) rounds are expected to hold one. Up to there,
    leaving out the rest of those rounds costs less than sampling the prizes would.
    """
    used = 0.0
    for prize in table.prizes:
        enough = _ENOUGH_ROUNDS * len(table.seats) if prize.may_be_shared else math.sqrt(deals)
        used += deals * prize.probability / enough
        if used > 1:
            break
    return prize.net_cents


def _with_prizes(
    rare: Sequence[Prize],
    seats: int,
    nets: Distribution,
    mean_cents: float | Fraction | None = None,
    *,
    at_worst: bool = False,
) -> Chances:
    """Add the rare prizes to a sample of ordinary rounds, tilted so that the whole has a mean.

    A prize goes to one seat, while the others have an average round. `at_worst`, they have a round
    that costs the bank half a standard deviation more, and a prize that may be shared goes to all.
    """
    winners = np.array([seats if at_worst and prize.may_be_shared else 1 for prize in rare])
    chances = np.array([prize.probability for prize in rare]) / winners
    costs = np.array([prize.net_cents for prize in rare], float) * winners
    ordinary = Chances.of(nets)
    usual_cents = ordinary.mean - ordinary.deviation / 2 if at_worst else ordinary.mean
    # The others' result is a whole number of the sample's steps, which keeps the grid coarse.
    steps = np.round(usual_cents * (1 - winners / seats) / nets.step_cents)
    prizes = steps * nets.step_cents - costs
    rest = 1 - chances.sum()
    if mean_cents is not None:
        ordinary = ordinary.tilted((mean_cents - prizes @ chances) / rest)
    return Chances(np.append(ordinary.cents, prizes), np.append(ordinary.chances * rest, chances))
