"""Whole-number paytables for a side bet whose house edge lies in a range."""

import heapq
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count, islice
from typing import NamedTuple

from threecard.core.amounts import MAX_AMOUNT, read_count, read_percent, split_range
from threecard.core.errors import AmountError, BetError, PaytableError, quoted
from threecard.core.frozen import FrozenMap
from threecard.core.names import listed, pick, squash
from threecard.core.progress import tracked
from threecard.core.shown import Result
from threecard.exact.odds import price_bet
from threecard.rules.games import BET_ALIASES
from threecard.rules.model import Rules
from threecard.rules.pay import Pay, kept_stake
from threecard.rules.paytable import Paytable, WrittenForm
from threecard.rules.paytable_text import read_line_name
from threecard.rules.stakes import unit_stakes
from threecard.rules.wager import ANTE

MOST_RESULTS = 200
_MOST_BOXES = 40_000  # about a second
Pays = tuple[int, ...]  # weakest line first


class Candidate(NamedTuple):
    pays: str  # as `--pays` reads it
    house_edge: Fraction
    hit_rate: Fraction
    standard_deviation: float
    units_changed: Fraction  # from the current table, summed over the lines


@dataclass(frozen=True, repr=False)
class Design(Result):
    bet: str
    edge_range: tuple[Fraction, Fraction]
    current: Candidate
    paytables: tuple[Candidate, ...]  # the fewest units changed first
    unit_worth: FrozenMap[str, Fraction]  # by line: the edge that one more unit takes away
    rules: Rules
    complete: bool  # False if the search gave up before it had filled the list


def read_edge_range(text: object) -> tuple[Fraction, Fraction]:
    """`2..4` or `2%-4%`, in percent; or a pair of such numbers."""
    ends = text if isinstance(text, tuple | list) else split_range(str(text))
    if len(ends) != 2:
        raise AmountError(f"{quoted(text)} is not a range of house edges. Give two percentages, as in 2..4.")
    low, high = (read_percent(end, what="a house edge") for end in ends)
    if max(abs(low), abs(high)) > MAX_AMOUNT:
        raise AmountError(f"The range {quoted(text)} is beyond any paytable. Give percentages, as in 2..4.")
    if low > high:
        raise AmountError(f"The range {quoted(text)} runs backwards. Give the lower edge first.")
    return low, high


def design_paytables(
    rules: Rules, bet: object, edge: object, pins: Iterable[tuple[str, object]], limit: object
) -> Design:
    """`pins` give lines one pay (`4`) or a range of them (`3..5`, `..50`). A prize or a share of the meter stays."""
    name = _side_bet(rules, bet)
    low_edge, high_edge = read_edge_range(edge)
    wanted = read_count(limit, what="the number of paytables", most=MOST_RESULTS)
    table, stake = rules.paytables[name], unit_stakes(rules)[name]
    form, kept = table.form, kept_stake(table.form.progressive)
    lines = [key for key, pay in table.pays.items() if pay.is_odds and (pay.wins or not isinstance(form, WrittenForm))]
    current = [table.pays[key].odds + kept for key in lines]

    def candidate(pays: Iterable[Fraction | int]) -> Candidate:
        numbers = list(map(Fraction, pays))
        new = Paytable.of(form, {**table.pays, **{key: Pay(n - kept) for key, n in zip(lines, numbers, strict=True)}})
        odds = price_bet(replace(rules, wagers=FrozenMap({**rules.wagers, name: new.wager})), name, stake)
        distance = sum((abs(a - b) for a, b in zip(numbers, current, strict=True)), Fraction(0))
        return Candidate(str(new), odds.house_edge, odds.hit_rate, odds.standard_deviation, distance)

    outcomes = price_bet(rules, name, stake).outcomes
    deals = sum(outcome.combinations for outcome in outcomes)
    weights = [sum(outcome.combinations for outcome in outcomes if outcome.line == line) for line in lines]
    unpaid = candidate([0] * len(lines)).house_edge  # the edge falls from this by weight / deals for each unit
    search = _Search(weights, current, math.ceil((unpaid - high_edge) * deals), math.floor((unpaid - low_edge) * deals))
    found = list(islice(search.nearest(*_bounds(rules, table, lines, pins)), wanted)) if lines else []
    worth = FrozenMap((line, Fraction(weight, deals)) for line, weight in zip(lines, weights, strict=True))
    tables = tuple(map(candidate, found))
    return Design(name, (low_edge, high_edge), candidate(current), tables, worth, rules, not search.gave_up)


def _side_bet(rules: Rules, bet: object) -> str:
    side_bets = [name for name in rules.bets if name != ANTE]
    if not side_bets:
        raise BetError("These rules offer no side bet to design. Choose a rule set that does, such as standard.")
    if linked := next((one for one in rules.with_the_ante[2:] if squash(one.name) == squash(str(bet))), None):
        raise BetError(
            f"The {linked.title} is not a side bet, so it has no edge of its own. Price a table with odds instead."
        )
    name = pick(bet, side_bets, what="a side bet on offer", error=BetError, aliases=BET_ALIASES)
    if "folded" in rules.wagers[name].mentions:
        raise BetError(
            f"The edge of {rules.title(name)} depends on when the seat folds. Price a table with odds instead."
        )
    return name


def _bounds(rules: Rules, table: Paytable, lines: list[str], pins: Iterable[tuple[str, object]]) -> tuple[Pays, Pays]:
    stake, kept = unit_stakes(rules)[table.form.name], kept_stake(table.form.progressive)
    # Above the maximum win a further unit would be worth nothing, so no table goes there.
    most = min(rules.max_win_cents // stake + kept, MAX_AMOUNT) if rules.max_win_cents else MAX_AMOUNT
    lows, highs, order = dict.fromkeys(lines, 1), dict.fromkeys(lines, most), list(table.pays)
    for line, pay in table.pays.items():
        if not pay.is_odds:  # the lines around a jackpot or a prize must keep their order with it
            worth = Fraction(pay.net_cents(stake, rules.meter_cents), stake) + kept
            for other in lines:
                if order.index(other) < order.index(line):
                    highs[other] = min(highs[other], math.floor(worth))
                else:
                    lows[other] = max(lows[other], math.ceil(worth))
    pinned = set()
    for label, value in pins:
        line = read_line_name(table.form, label)
        if line not in lines or line in pinned:
            raise PaytableError(f"Cannot pin {quoted(label)}. Name each of {listed(lines, 'or')} at most once.")
        pinned.add(line)
        low, high = _read_pin(line, value)
        lows[line], highs[line] = max(low, lows[line]) if lows[line] > 1 else low, min(high, highs[line])
    return tuple(lows.values()), tuple(highs.values())


def _read_pin(line: str, value: object) -> tuple[int, int]:
    text = "..".join(map(str, value)) if isinstance(value, tuple | list) else str(value)
    first, dots, last = text.partition("..")
    texts = (first.strip() or "1", last.strip() or MAX_AMOUNT) if dots else (first, first)
    low, high = (read_count(end, what=f"the pay on {line}", least=0, most=MAX_AMOUNT) for end in texts)
    if low > high:
        raise PaytableError(f"The range {quoted(value)} for {line} runs backwards. Give the lower pay first.")
    return low, high


class _Search:
    """Best-first branch and bound over boxes of pays, for a weighted sum between `least` and `most`."""

    def __init__(self, weights: list[int], current: list[Fraction], least: int, most: int) -> None:
        self.weights, self.least, self.most = weights, least, most
        self.scale = math.lcm(*(pay.denominator for pay in current))  # distances are whole numbers of 1 / scale
        self.current = [int(pay * self.scale) for pay in current]
        self.heaviest = sorted((at for at, weight in enumerate(weights) if weight), key=lambda at: -weights[at])
        self.gave_up = False

    def nearest(self, lows: Pays, highs: Pays) -> Iterator[Pays]:
        heap: list[tuple[int, int, list[int], list[int]]] = []
        order = count()

        def push(low: list[int], high: list[int]) -> None:
            if self._tighten(low, high):
                heapq.heappush(heap, (self._bound(low, high), -next(order), low, high))

        push(list(lows), list(highs))
        for _ in tracked("Searching the paytables", range(_MOST_BOXES)):
            if not heap:
                return
            *_, low, high = heapq.heappop(heap)
            at = next((at for at in (*self.heaviest, *range(len(low))) if low[at] < high[at]), None)
            if at is None:
                yield tuple(low)
                continue
            middle = (low[at] + high[at]) // 2
            push(low[:], [*high[:at], middle, *high[at + 1 :]])
            push([*low[:at], middle + 1, *low[at + 1 :]], high[:])
        self.gave_up = True

    def _tighten(self, low: list[int], high: list[int]) -> bool:
        """Shrink a box by the order of the lines and by the range. False if nothing in it can fit."""
        for at in range(1, len(low)):
            low[at], high[-at - 1] = max(low[at], low[at - 1]), min(high[-at - 1], high[-at])
        floor, ceiling = (sum([w * pay for w, pay in zip(self.weights, pays, strict=True)]) for pays in (low, high))
        step = math.gcd(*[self.weights[at] for at in self.heaviest if low[at] < high[at]]) or 1
        if floor > self.most or ceiling < self.least or self.most - (self.most - floor) % step < self.least:
            return False
        before = low + high
        for at in self.heaviest:
            weight = self.weights[at]
            low[at], high[at] = (
                max(low[at], high[at] - (ceiling - self.least) // weight),
                min(high[at], low[at] + (self.most - floor) // weight),
            )
        if any(a > b for a, b in zip(low, high, strict=True)):
            return False
        return (
            low != high or before == low + high or self._tighten(low, high)
        )  # a single table is checked as it ends up

    def _bound(self, low: list[int], high: list[int]) -> int:
        """No table in the box is nearer: clamp the current one into it, then move the heaviest lines first."""
        scale = self.scale
        pays = [min(max(pay, a * scale), b * scale) for pay, a, b in zip(self.current, low, high, strict=True)]
        distance = sum([abs(a - b) for a, b in zip(pays, self.current, strict=True)])
        total = sum([weight * pay for weight, pay in zip(self.weights, pays, strict=True)])
        rising = total < self.least * scale
        gap = self.least * scale - total if rising else total - self.most * scale
        for at in self.heaviest:
            if gap <= 0:
                break
            room = high[at] * scale - pays[at] if rising else pays[at] - low[at] * scale
            moved = min(room, -(-gap // self.weights[at]))
            distance, gap = distance + moved, gap - moved * self.weights[at]
        return distance
