"""Results against chance: each person's, and the whole table's."""

import math
from contextlib import suppress
from fractions import Fraction
from statistics import NormalDist, median

import numpy as np

from threecard.analysis.audit.decisions import Decisions
from threecard.analysis.audit.people import Share
from threecard.analysis.trip.luck import Luck, weigh_result
from threecard.core.distribution import Distribution
from threecard.core.errors import LimitError
from threecard.core.progress import tracked
from threecard.exact.pricing import round_distribution
from threecard.game.outcome import CountSpec
from threecard.game.settle import Stakes, cents_put_up
from threecard.logs.findings import SeatResult, Totals
from threecard.logs.log import Log
from threecard.lookup.hands import Array
from threecard.text.rule_files.rules import Rules

# Each mix of stakes takes a millisecond or two.
_MOST_MIXES = 12_000
# Each game with a card exposed, or with five to a hand, can take a second.
_MOST_SOLVED = 8
# With no round numbers, a dealer's hand that comes twice running looks like one deal.
_CHANCE_REPEATS = 0.01
# It takes this many rounds to estimate how the seats move together.
_LEAST_SHARED_ROUNDS = 30


class Results:
    def __init__(self, log: Log, deals: Array, decisions: Decisions, is_flagged: Array) -> None:
        """`is_flagged` marks the rows of those whose play seems to follow hidden cards."""
        self._log = log
        self._deals = deals
        self._decisions = decisions
        self._is_flagged = is_flagged
        # A mix is a set of rules and stakes. Each row has the number of its own.
        self._mixes: dict[tuple[Rules, Stakes], int] = {}
        of_setup = [self._mixes.setdefault(setup[:2], len(self._mixes)) for setup in log.setups]
        self._mix = np.array(of_setup)[log.rows["setup"]]
        self._nets = _distributions(log, list(self._mixes))

    def _left_out(self, reason: str) -> None:
        self._log.notes.append(f"No chance is given where {reason}.")

    def _parts(self, own: Array) -> list[tuple[Distribution, int]]:
        """Return the net of each mix under best play, with how many of those rows have it."""
        counts = np.bincount(self._mix[own]).tolist()
        return [(net, count) for net, count in zip(self._nets, counts, strict=False) if count]

    def _luck(self, own: Array, result_cents: int) -> Luck | None:
        with suppress(LimitError):
            if self._nets:
                return weigh_result(self._parts(own), result_cents)
        self._left_out("the stakes or the rules vary too much for it to be computed exactly")
        return None

    def _rounds(self, own: Array) -> int:
        return int(np.count_nonzero(np.bincount(self._deals[own])))

    def _shares_deals(self, own: Array) -> bool:
        return self._rounds(own) < len(own) * (1 - _CHANCE_REPEATS)

    def _total(self, field: str, own: Array) -> int:
        return sum(self._log.rows[field][own].tolist())

    def _play(self, own: Array) -> tuple[int, Fraction, int | None]:
        """Return the number of mistakes, their cost, and what any flagged play gained."""
        flagged = own[self._is_flagged[own]]
        gain = self._decisions.gain_cents(flagged) if len(flagged) else None
        return *self._decisions.mistakes(own[~self._is_flagged[own]]), gain

    def of_player(self, share: Share) -> SeatResult:
        own = share.rows
        result = SeatResult(share.name, len(own), self._total("paid", own), *self._play(own))
        if self._shares_deals(own):
            # Seats share a dealer, so only one seat's rounds are independent.
            self._left_out(
                "one person has several hands in a round, "
                "or the log needs a seat column to tell them apart"
            )
        elif luck := self._luck(own, result.net_cents - self._total("envy", own)):
            return result._replace(at_least=luck.at_least, at_most=luck.at_most)
        return result

    def of_table(self, name: str, own: Array) -> Totals | None:
        """Return the bank's result in those rows, or None if the stakes vary too much to price.

        The chance is that of independent seats, widened by as much as they move together.
        """
        if not self._nets:
            return None
        counts = np.bincount(self._mix[own], minlength=len(self._mixes)).tolist()
        staked = sum(cents_put_up(*mix) * counts[at] for mix, at in self._mixes.items())
        mean = sum((net.mean * count for net, count in self._parts(own)), Fraction(0))
        _, cost, gain = self._play(own)
        won = -self._total("paid", own)
        expected = -mean - self._total("envy", own)
        totals = Totals(name, self._rounds(own), staked, won, expected, cost, gain)
        if gain is not None:
            # Chance is no measure of play that follows the hidden cards.
            return totals
        if self._shares_deals(own) and totals.rounds < _LEAST_SHARED_ROUNDS:
            self._left_out(f"a table of several seats has under {_LEAST_SHARED_ROUNDS} rounds")
            return totals
        inflation, error = self._variance_inflation(own) if self._shares_deals(own) else (1, 0)
        seats_luck = float(expected + cost - won)
        scaled = seats_luck / math.sqrt(inflation)
        luck = self._luck(own, round(mean + scaled))
        if luck is None:
            return totals
        normal = NormalDist(0, luck.standard_deviation_cents or 1)
        error = abs(normal.cdf(scaled) - normal.cdf(seats_luck / math.sqrt(inflation + error)))
        return totals._replace(at_least=luck.at_most, at_most=luck.at_least, error=error)

    def _variance_inflation(self, own: Array) -> tuple[float, float]:
        """Estimate the table's variance over that of independent seats, and its standard error.

        With d a row's net less its mean, each deal adds (Σd)² - Σd² to the variance.
        """
        rows = self._log.rows
        means = np.array([float(net.mean) for net in self._nets])
        deviations = rows["paid"][own] - rows["envy"][own] - means[self._mix[own]]
        deals = self._deals[own]
        added = np.bincount(deals, deviations) ** 2 - np.bincount(deals, deviations**2)
        independent = sum(float(net.variance) * count for net, count in self._parts(own)) or 1
        return max(1 + added.sum() / independent, 1), math.sqrt(added @ added) / independent


def _distributions(log: Log, mixes: list[tuple[Rules, Stakes]]) -> list[Distribution]:
    """Return the net of each mix under best play; or none, if that would take too long."""
    slow = (rules for rules in log.rule_sets if rules.exposed or rules.shape.seat_cards > 3)
    if len(mixes) > _MOST_MIXES or len({CountSpec.of(rules, ()) for rules in slow}) > _MOST_SOLVED:
        return []
    at_medians = {rules: _at_median_meters(log, rules) for rules in log.rule_sets}
    weighed = tracked("Weighing the results", mixes)
    return [round_distribution(at_medians[rules], stakes) for rules, stakes in weighed]


def _at_median_meters(log: Log, rules: Rules) -> Rules:
    """Return the rules with each meter held at its median in the log, in whole stakes."""
    medians = {}
    for wager in rules.wagers.values():
        for meter in wager.meters:
            cents = median(log.meters[meter.name].values() or [rules.table.meters[meter.name]])
            medians[meter.name] = round(cents / wager.fixed_cents) * wager.fixed_cents
    return rules.at(medians)
