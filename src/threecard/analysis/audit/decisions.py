"""Each seat's decisions against best play, and its result against chance."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from threecard.analysis.audit.findings import SeatResult
from threecard.analysis.audit.groups import groups, mask_index
from threecard.analysis.audit.rows import Log
from threecard.analysis.luck import Luck, weigh_result
from threecard.core.errors import LimitError
from threecard.exact.plan import action_values, count_round, deciding_spots, gains_over_folding
from threecard.lookup.hands import Array
from threecard.rules.games import ANTE, STAKED_BETS
from threecard.rules.settle import metered_stake, price

MOST_SEATS_SHOWN = 20
_MOST_PRICINGS = 400_000  # outcomes priced for the chances of all the seats together: a few seconds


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


def seat_results(log: Log, decisions: Decisions) -> list[SeatResult]:
    """Seats share a dealer, so only one seat's rounds are independent, and the chance is given seat by seat."""
    rows, seats, results = log.rows, busiest_seats(log), []
    for own in seats:
        seat, net = int(rows["seat"][own[0]]), sum(rows["paid"][own].tolist())
        luck = _luck(log, own, net - int(rows["envy"][own].sum()), _MOST_PRICINGS // len(seats))
        count, cost = decisions.mistakes.get(seat, (0, Fraction(0)))
        chances = (luck.at_least, luck.at_most) if luck else (None, None)
        results.append(SeatResult(log.seats[seat], len(own), net, count, cost, *chances))
    return results


def _luck(log: Log, own: Array, net_cents: int, pricings: int) -> Luck | None:
    parts = []
    for alike in groups(log.rows, own, ["rules", *STAKED_BETS]):
        rules, stakes = log.rule_sets[log.rows["rules"][alike[0]]], log.stakes(log.rows[alike[0]])
        if metered_stake(rules, stakes):  # analysis holds the meter fixed: here at its median, in whole stakes
            stake = rules.progressive_cents
            rules = replace(rules, meter_cents=round(float(np.median(log.rows["meter"][alike])) / stake) * stake)
        tally = count_round(rules, stakes)
        pricings -= len(tally) + 100
        if pricings < 0:
            return None
        parts.append((price(rules, stakes, tally), len(alike)))
    try:
        return weigh_result(parts, net_cents)
    except LimitError:
        return None
