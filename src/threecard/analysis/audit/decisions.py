"""Each seat's decisions against best play, and its result against chance."""

from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np

from threecard.analysis.audit.findings import SeatResult
from threecard.analysis.audit.groups import groups, mask_index
from threecard.analysis.audit.rows import Log
from threecard.analysis.luck import Luck, weigh_result
from threecard.core.distribution import Distribution
from threecard.core.errors import LimitError
from threecard.exact.plan import action_values, count_round, deciding_spots, deciding_stakes, gains_over_folding
from threecard.lookup.hands import Array
from threecard.rules.games import ANTE, STAKED_BETS
from threecard.rules.outcome import Tally
from threecard.rules.settle import net_cents
from threecard.rules.stakes import Stakes, unit_stakes

MOST_SEATS_SHOWN = 20
_MOST_MIXES = 12_000  # of stakes, for all the seats together: about ten seconds
_CHANCE_REPEATS = 0.01  # with no round numbers, a dealer's hand that comes twice running looks like one deal
_POOLED = "several rows share a dealer's hand, and the log needs a seat column to tell them apart"
_TOO_VARIED = "the stakes vary too much for it to be computed exactly"


class Decisions(NamedTuple):
    best: Array  # [row]: Antes raised by best play; -1 with no decision
    mistakes: dict[int, tuple[int, Fraction]]  # by seat: how many, and their cost in cents


def price_decisions(log: Log) -> Decisions:
    rows = log.rows
    best = np.full(len(rows), -1, np.int8)
    mistakes: dict[int, tuple[int, Fraction]] = {}
    for same_rules in groups(rows, np.flatnonzero(rows["action"] >= 0), ["rules"]):
        rules = log.rule_sets[rows["rules"][same_rules[0]]]
        sizes = np.array((0, *rules.raises))
        for alike in groups(rows, same_rules, [ANTE, *rules.fold_forfeits]):
            stakes = log.stakes(rows[alike[0]])
            spots = deciding_spots(rules, stakes)
            gains = gains_over_folding(rules, stakes, spots)
            kinds = spots.kinds(mask_index(rows["player"][alike]), mask_index(rows["seen"][alike]))
            dealers = int(spots.counts[kinds[0]].sum())
            for grade in np.unique(spots.grade[kinds]).tolist():
                here = spots.grade[kinds] == grade
                these, values = alike[here], action_values(spots, gains, grade, kinds[here])
                best[these] = sizes[values.argmax(axis=1)]
                lost = values.max(axis=1) - values[np.arange(len(these)), np.searchsorted(sizes, rows["action"][these])]
                for wrong in groups(rows, these[lost > 0], ["seat"]):
                    seat = int(rows["seat"][wrong[0]])
                    count, cost = mistakes.get(seat, (0, Fraction(0)))
                    more = sum(lost[np.searchsorted(these, wrong)].tolist())
                    mistakes[seat] = count + len(wrong), cost + Fraction(more, dealers)
    return Decisions(best, mistakes)


def busiest_seats(log: Log) -> list[Array]:
    """The rows of each seat, in order of first appearance, for the seats with the most."""
    by_seat = groups(log.rows, np.arange(len(log.rows)), ["seat"])
    return sorted(sorted(by_seat, key=len, reverse=True)[:MOST_SEATS_SHOWN], key=lambda rows: int(rows[0]))


def seat_results(log: Log, deals: Array, decisions: Decisions) -> tuple[list[SeatResult], list[str]]:
    """Seats share a dealer, so only one seat's rounds are independent, and the chance is given seat by seat.

    Also returns the reasons for any chances left out.
    """
    rows, seats, results = log.rows, busiest_seats(log), []
    reasons: set[str] = set()
    for own in seats:
        seat, net = int(rows["seat"][own[0]]), sum(rows["paid"][own].tolist())
        pooled = len(np.unique(deals[own])) < len(own) * (1 - _CHANCE_REPEATS)
        luck = None if pooled else _luck(log, own, net - int(rows["envy"][own].sum()), _MOST_MIXES // len(seats))
        if not luck:
            reasons.add(_POOLED if pooled else _TOO_VARIED)
        count, cost = decisions.mistakes.get(seat, (0, Fraction(0)))
        chances = (luck.at_least, luck.at_most) if luck else (None, None)
        results.append(SeatResult(log.seats[seat], len(own), net, count, cost, *chances))
    return results, sorted(reasons)


def _luck(log: Log, own: Array, result_cents: int, most_mixes: int) -> Luck | None:
    mixes = groups(log.rows, own, ["rules", *STAKED_BETS])
    if len(mixes) > most_mixes:
        return None
    meter_cents = float(np.median(log.rows["meter"][own]))

    @cache
    def counted(rules_number: int, bets: tuple[str, ...], deciding: Stakes) -> Tally:
        rules = log.rule_sets[rules_number]
        return count_round(rules, Stakes((bet, deciding.get(bet, unit_stakes(rules)[bet])) for bet in bets))

    @cache
    def nets(key: tuple[int, tuple[str, ...], Stakes], bet: str, cents: int) -> list[int]:
        """One bet's net on each counted outcome. Bets settle apart, so mixes with a stake in common share this."""
        rules = log.rule_sets[key[0]]  # analysis holds the meter fixed: here at its median, in whole stakes
        rules = replace(rules, meter_cents=round(meter_cents / rules.progressive_cents) * rules.progressive_cents)
        return [net_cents(rules, Stakes({bet: cents}), *outcome) for outcome in counted(*key)]

    parts = []
    for alike in mixes:
        number, stakes = int(log.rows["rules"][alike[0]]), log.stakes(log.rows[alike[0]])
        key = number, tuple(stakes), deciding_stakes(log.rule_sets[number], stakes)
        totals = map(sum, zip(*(nets(key, bet, cents) for bet, cents in stakes.items()), strict=True))
        parts.append((Distribution.of(zip(totals, counted(*key).values(), strict=True)), len(alike)))
    try:
        return weigh_result(parts, result_cents)
    except LimitError:
        return None
