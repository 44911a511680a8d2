"""Results against chance: each person's, and the whole table's."""

import math
from contextlib import suppress
from fractions import Fraction
from functools import cache
from statistics import NormalDist

import numpy as np

from threecard.analysis.audit.decisions import Decisions
from threecard.analysis.trip.luck import Luck, weigh_result
from threecard.core.distribution import Distribution
from threecard.core.errors import LimitError
from threecard.core.progress import tracked
from threecard.exact.decision import can_be_capped, deciding_stakes, net_cents
from threecard.exact.pricing import count_round, without_fee
from threecard.game.outcome import CountSpec, Tally
from threecard.game.settle import Stakes, cents_put_up, unit_stakes
from threecard.logs.cells import EMPTY
from threecard.logs.findings import SeatResult, Totals
from threecard.logs.log import Log
from threecard.lookup.hands import Array
from threecard.text.rule_files.rules import Rules

_MOST_MIXES = 12_000  # of stakes: about ten seconds
_MOST_SOLVED = 8  # games with a card exposed or five to a hand, each of which can take a second
_CHANCE_REPEATS = (
    0.01  # with no round numbers, a dealer's hand that comes twice running looks like one deal
)
_LEAST_SHARED_ROUNDS = 30  # to estimate from them how the seats move together
_POOLED = (
    "one person has several hands in a round, or the log needs a seat column to tell them apart"
)
_TOO_VARIED = "the stakes or the rules vary too much for it to be computed exactly"
_TOO_SHORT = f"a table of several seats needs {_LEAST_SHARED_ROUNDS} rounds"


class Results:
    def __init__(self, log: Log, deals: Array, decisions: Decisions) -> None:
        self._log, self._deals, self._decisions = log, deals, decisions
        self._own_cents = log.rows["paid"] - log.rows["envy"]
        self._mixes: dict[tuple[Rules, Stakes], int] = {}
        self._mix = np.array(
            [self._mixes.setdefault(setup[:2], len(self._mixes)) for setup in log.setups]
        )[log.rows["setup"]]
        solved = {
            CountSpec.of(rules, ())
            for rules in log.rule_sets
            if rules.exposed or rules.shape.seat_cards > 3
        }
        self._nets = (
            _distributions(log, list(self._mixes))
            if len(self._mixes) <= _MOST_MIXES and len(solved) <= _MOST_SOLVED
            else []
        )
        self.reasons: set[str] = set()  # for the chances left out

    def _luck(self, own: Array, result_cents: int) -> Luck | None:
        parts = [
            (net, count)
            for net, count in zip(self._nets, np.bincount(self._mix[own]).tolist(), strict=False)
            if count
        ]
        with suppress(LimitError):
            if parts:
                return weigh_result(parts, result_cents)
        self.reasons.add(_TOO_VARIED)
        return None

    def _shares_deals(self, own: Array) -> bool:
        return bool(
            np.count_nonzero(np.bincount(self._deals[own])) < len(own) * (1 - _CHANCE_REPEATS)
        )

    def of_player(self, name: str, own: Array) -> SeatResult:
        """Seats share a dealer, so only one seat's rounds are independent."""
        pooled = self._shares_deals(own)
        self.reasons.update([_POOLED] * pooled)
        luck = None if pooled else self._luck(own, _total(self._own_cents[own]))
        chances = (luck.at_least, luck.at_most) if luck else (None, None)
        return SeatResult(
            name,
            len(own),
            _total(self._log.rows["paid"][own]),
            *self._decisions.among(own),
            *chances,
        )

    def of_table(self, name: str, own: Array) -> Totals | None:
        """None if the stakes vary too much to price.

        The seats' exact chances, taken as independent, are widened by as much as the log shows them to move together.
        """
        if not self._nets:
            return None
        rows, counts = (
            self._log.rows,
            np.bincount(self._mix[own], minlength=len(self._nets)).tolist(),
        )
        staked = sum(
            cents_put_up(*mix) * count for mix, count in zip(self._mixes, counts, strict=True)
        )
        mean = sum(
            (net.mean * count for net, count in zip(self._nets, counts, strict=True)), Fraction(0)
        )
        rounds, cost = (
            int(np.count_nonzero(np.bincount(self._deals[own]))),
            self._decisions.among(own)[1],
        )
        won, expected = -_total(rows["paid"][own]), -mean - _total(rows["envy"][own])
        totals = Totals(name, rounds, staked, won, expected, cost, None, None, None)
        widening, error, shared = 1.0, 0.0, self._shares_deals(own)
        if shared and rounds < _LEAST_SHARED_ROUNDS:
            self.reasons.add(_TOO_SHORT)
            return totals
        if shared:
            apart = (
                sum(
                    float(net.variance) * count
                    for net, count in zip(self._nets, counts, strict=True)
                )
                or 1
            )
            gaps = (
                self._own_cents[own]
                - np.array([float(net.mean) for net in self._nets])[self._mix[own]]
            )
            products = np.bincount(self._deals[own], gaps) ** 2 - np.bincount(
                self._deals[own], gaps**2
            )
            widening, error = (
                max(1 + products.sum() / apart, 1),
                math.sqrt((products**2).sum()) / apart,
            )
        gap = float(expected + cost - won)  # in the seats' favour
        luck = self._luck(own, round(mean + gap / math.sqrt(widening)))
        if luck is None:
            return totals
        normal = NormalDist(0, luck.standard_deviation_cents or 1)
        error = abs(
            normal.cdf(gap / math.sqrt(widening)) - normal.cdf(gap / math.sqrt(widening + error))
        )
        return totals._replace(at_least=luck.at_most, at_most=luck.at_least, error=error)


def _total(cents: Array) -> int:
    return (
        int(cents.sum())
        if int(abs(cents).max()) * len(cents) < 2**63
        else int(cents.astype(object).sum())
    )


def _distributions(log: Log, mixes: list[tuple[Rules, Stakes]]) -> list[Distribution]:
    """Of each one's net under best play."""
    every = np.arange(len(log.rows))

    @cache
    def at_median(rules: Rules) -> Rules:
        """Analysis holds a meter fixed: here at its median, in whole stakes."""
        for wager in rules.wagers.values():
            for meter in wager.meters:
                logged = log.rows.meter(meter.name, every)
                median = (
                    np.median(logged[logged != EMPTY])
                    if (logged != EMPTY).any()
                    else rules.table.meters[meter.name]
                )
                rules = rules.at(
                    {meter.name: round(median / wager.fixed_cents) * wager.fixed_cents}
                )
        return rules

    @cache
    def counted(rules: Rules, bets: tuple[str, ...], deciding: Stakes) -> Tally:
        return count_round(
            rules, Stakes((bet, deciding.get(bet, unit_stakes(rules)[bet])) for bet in bets)
        )

    @cache
    def nets(key: tuple[Rules, tuple[str, ...], Stakes], stakes: Stakes) -> list[int]:
        """On each counted outcome. Bets that settle apart are priced apart, so that mixes can share the work."""
        return [net_cents(without_fee(key[0]), stakes, *outcome) for outcome in counted(*key)]

    found = []
    for rules, stakes in tracked("Weighing the results", mixes):
        key = at_median(rules), tuple(stakes), deciding_stakes(rules, stakes)
        apart = (
            [stakes]
            if can_be_capped(rules, stakes)
            else [Stakes([item]) for item in stakes.items()]
        )
        totals = (
            sum(each) - rules.fee_cents
            for each in zip(*(nets(key, part) for part in apart), strict=True)
        )
        found.append(Distribution.of(zip(totals, counted(*key).values(), strict=True)))
    return found
