"""Each seat's decisions against best play, and its result against chance."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np

from threecard.analysis.audit.dues import has_exposed_cards
from threecard.analysis.audit.findings import SeatResult
from threecard.analysis.audit.log import Log, groups, split_by
from threecard.analysis.audit.packing import unpacked
from threecard.analysis.luck import Luck, weigh_result
from threecard.core.distribution import Distribution
from threecard.core.errors import LimitError
from threecard.core.progress import tracked
from threecard.exact.rounds import count_round, without_fee
from threecard.exact.values import Decision, best_of, deciding_stakes, decision_for
from threecard.lookup.hands import Array, cards_of
from threecard.rules.model import Rules
from threecard.rules.outcome import Tally
from threecard.rules.settle import can_be_capped, net_cents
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
    decided = np.flatnonzero((rows["action"] >= 0) & has_exposed_cards(log))
    by_decision: dict[tuple[Rules, Decision], list[tuple[Array, int]]] = {}
    decide = cache(decision_for)
    for alike in tracked("Pricing the decisions", groups(rows, decided, ["setup"])):
        rules, stakes, _ = log.setups[rows["setup"][alike[0]]]
        decision, unit_cents = decide(rules, deciding_stakes(rules, stakes))
        by_decision.setdefault((rules, decision), []).append((alike, unit_cents))
    for (rules, decision), parts in by_decision.items():
        these = np.concatenate([alike for alike, _ in parts])
        units = np.repeat(np.array([unit for _, unit in parts], object), [len(alike) for alike, _ in parts])
        hands = cards_of(rows["player"][these], rules.game.seat_cards)
        table = decision.values_in(hands, unpacked(rows["dealt"][these], rules.exposed))
        values, dealers, raises = table[:-1], table[-1].astype(np.int64), np.array(decision.raises)
        best[these] = raises[best_of(values)]
        lost = values.max(axis=0) - values[np.searchsorted(raises, rows["action"][these]), np.arange(len(these))]
        wrong = np.flatnonzero(lost > 0)
        for same in split_by(wrong, [rows["seat"][these[wrong]], dealers[wrong]]):
            seat = int(rows["seat"][these[same[0]]])
            count, cost = mistakes.get(seat, (0, Fraction(0)))
            more = Fraction(int((lost[same].astype(object) * units[same]).sum()), int(dealers[same[0]]))
            mistakes[seat] = count + len(same), cost + more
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
        pooled = np.count_nonzero(np.bincount(deals[own])) < len(own) * (1 - _CHANCE_REPEATS)
        luck = None if pooled else _luck(log, own, net - int(rows["envy"][own].sum()), _MOST_MIXES // len(seats))
        if not luck:
            reasons.add(_POOLED if pooled else _TOO_VARIED)
        count, cost = decisions.mistakes.get(seat, (0, Fraction(0)))
        chances = (luck.at_least, luck.at_most) if luck else (None, None)
        results.append(SeatResult(log.seats[seat], len(own), net, count, cost, *chances))
    return results, sorted(reasons)


def _luck(log: Log, own: Array, result_cents: int, most_mixes: int) -> Luck | None:
    mixes: Counter[tuple[Rules, Stakes]] = Counter()
    for number, count in enumerate(np.bincount(log.rows["setup"][own]).tolist()):
        if count:
            mixes[log.setups[number][:2]] += count
    if len(mixes) > most_mixes:
        return None
    meter_cents = float(np.median(log.rows["meter"][own]))

    @cache
    def at_median(rules: Rules) -> Rules:
        """Analysis holds the meter fixed: here at its median, in whole stakes."""
        return replace(rules, meter_cents=round(meter_cents / rules.progressive_cents) * rules.progressive_cents)

    @cache
    def counted(rules: Rules, bets: tuple[str, ...], deciding: Stakes) -> Tally:
        return count_round(rules, Stakes((bet, deciding.get(bet, unit_stakes(rules)[bet])) for bet in bets))

    @cache
    def nets(key: tuple[Rules, tuple[str, ...], Stakes], stakes: Stakes) -> list[int]:
        """On each counted outcome. Bets that settle apart are priced apart, so that mixes can share the work."""
        return [net_cents(without_fee(key[0]), stakes, *outcome) for outcome in counted(*key)]

    parts = []
    for (rules, stakes), count in tracked("Weighing the results", list(mixes.items())):
        key = at_median(rules), tuple(stakes), deciding_stakes(rules, stakes)
        apart = [stakes] if can_be_capped(rules, stakes) else [Stakes([item]) for item in stakes.items()]
        totals = (sum(each) - rules.fee_cents for each in zip(*(nets(key, part) for part in apart), strict=True))
        parts.append((Distribution.of(zip(totals, counted(*key).values(), strict=True)), count))
    try:
        return weigh_result(parts, result_cents)
    except LimitError:
        return None
