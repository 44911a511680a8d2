"""Whole-number paytables for a side bet or the Ante Bonus, whose house edge lies in a range."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from operator import mul
from typing import NamedTuple

from threecard.analysis.design.search import Search
from threecard.analysis.odds.cost import price_bet
from threecard.core.amounts import MAX_AMOUNT, read_count, read_percent, split_range
from threecard.core.errors import AmountError, BetError, PaytableError, quoted
from threecard.core.frozen import FrozenMap
from threecard.core.names import listed, normalize_name, pick
from threecard.core.shown import Result, internal
from threecard.exact.decision import can_be_capped, seat_cap_cents, uncapped
from threecard.game.settle import Stakes, unit_stakes
from threecard.game.wager import ANTE, Pay
from threecard.text.notation.pays import kept_stake, read_pay
from threecard.text.paytables.reader import read_line_name
from threecard.text.rule_files.catalogue import BET_ALIASES
from threecard.text.rule_files.rules import Rules
from threecard.text.seat.choices import check_stakes

MOST_RESULTS = 200
_NEVER_FOLDED = 20  # a bonus so large that its hand is always played
_MOST_MISSES = 100  # tables priced in vain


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
    complete: bool  # False if the search gave up before it had filled the list
    stake_cents: int
    rules: Rules = internal()


def read_edge_range(text: object) -> tuple[Fraction, Fraction]:
    """Read a range in percent: `2..4`, `2%-4%` or a pair of numbers."""
    ends = text if isinstance(text, tuple | list) else split_range(str(text))
    if len(ends) != 2:
        raise AmountError(
            f"{quoted(text)} is not a range of house edges. Give two percentages, as in 2..4."
        )
    low, high = (read_percent(end, what="a house edge") for end in ends)
    if max(abs(low), abs(high)) > MAX_AMOUNT:
        raise AmountError(
            f"The range {quoted(text)} is beyond any paytable. Give percentages, as in 2..4."
        )
    if low > high:
        raise AmountError(f"The range {quoted(text)} runs backwards. Give the lower edge first.")
    return low, high


def designable(rules: Rules) -> list[str]:
    """Return the side bets, and then any bonus that is paid on the Ante."""
    bonuses = [name for name, wager in rules.wagers.items() if wager.stake == "bonus"]
    return [name for name in rules.bets if name != ANTE] + bonuses


def priced_by(rules: Rules, name: str) -> str:
    """Return the bet whose house edge a paytable is designed for."""
    return name if name in rules.bets else ANTE


def read_designed(rules: Rules, bet: object) -> str:
    """Return the name of the bet to design, or refuse one that has no edge of its own."""
    names = designable(rules)
    if not names:
        raise BetError(
            "These rules offer no side bet to design. Choose some that do, such as standard."
        )
    for tied in rules.tied_bets:
        if normalize_name(tied) == normalize_name(str(bet)):
            raise BetError(
                f"The {rules.title(tied)} is not a side bet, so it has no edge of its own. "
                "Price a table with odds instead."
            )
    name = pick(bet, names, what="a side bet on offer", error=BetError, aliases=BET_ALIASES)
    if name in rules.bets and "folded" in rules.wagers[name].mentions:
        raise BetError(
            f"The edge of {rules.title(name)} depends on when the seat folds. "
            "Price a table with odds instead."
        )
    return name


def design_paytables(
    rules: Rules,
    bet: object,
    edge: object,
    pins: Iterable[tuple[str, object]],
    limit: object,
    cents: Mapping[str, int] | None = None,
) -> Design:
    """Find the nearest tables with an edge in a range. `pins` hold lines to a pay or a range."""
    name = read_designed(rules, bet)
    edges = read_edge_range(edge)
    wanted = read_count(limit, what="the number of paytables", most=MOST_RESULTS)
    staked = priced_by(rules, name)
    stakes = unit_stakes(rules) if cents is None else check_stakes(rules, cents)
    if staked not in stakes:
        raise BetError(
            f"The design is priced at a stake on {rules.title(staked)}, and none was given. "
            f"Add {staked}=10."
        )
    designer = _Designer(rules, name, stakes[staked])
    lows, highs = designer.bounds(pins)
    found = designer.search(edges, lows, highs, wanted) if designer.lines else []
    nearest = sorted(dict.fromkeys(found), key=lambda table: table.units_changed)
    worth = designer.unit_worth(designer.current, rules)
    return Design(
        bet=name,
        edge_range=edges,
        current=designer.candidate(designer.current, rules),
        paytables=tuple(nearest[:wanted]),
        unit_worth=FrozenMap(zip(designer.lines, worth, strict=True)),
        complete=designer.complete,
        stake_cents=stakes[staked],
        rules=rules,
    )


class _Designer:
    """Searches for one bet's paytables, as lists of the numbers that a sign would print."""

    def __init__(self, rules: Rules, name: str, stake_cents: int) -> None:
        wager = rules.wagers[name]
        self.rules = rules
        self.stake_cents = stake_cents
        self.staked = priced_by(rules, name)
        self.paytable = rules.paytable(name)
        self.pays = {key: wager.pays[key] for key in self.paytable.in_order(wager.pays)}
        # A progressive keeps the stake, so its sign prints 1 more than its odds.
        self.kept = kept_stake(wager.progressive)
        # Prizes and shares of a meter stay as they are, as do a written bet's pushes and losses.
        self.lines = [
            key
            for key, pay in self.pays.items()
            if pay.is_odds and (pay.wins or self.paytable.ladder)
        ]
        self.current = [self.pays[key].odds + self.kept for key in self.lines]
        self.complete = True

    def candidate(self, numbers: Sequence[Fraction | int], rules: Rules) -> Candidate:
        """Price the table that has those numbers on its lines."""
        pays = self.pays.copy()
        distance = Fraction(0)
        for key, number, now in zip(self.lines, numbers, self.current, strict=True):
            pays[key] = Pay(Fraction(number - self.kept))
            distance += abs(number - now)
        wager = self.paytable.with_pays(pays)
        odds = price_bet(rules.offering(wager), self.staked, self.stake_cents)
        text = self.paytable.text(wager)
        return Candidate(text, odds.house_edge, odds.hit_rate, odds.standard_deviation, distance)

    def unit_worth(self, numbers: Sequence[Fraction | int], rules: Rules) -> list[Fraction]:
        """Return, for each line, how much edge one more unit on it takes away."""
        edge = self.candidate(numbers, rules).house_edge
        worth = []
        for at in range(len(numbers)):
            raised = list(numbers)
            raised[at] += 1
            worth.append(edge - self.candidate(raised, rules).house_edge)
        return worth

    def search(
        self, edges: tuple[Fraction, Fraction], lows: list[int], highs: list[int], wanted: int
    ) -> Iterator[Candidate]:
        """Yield the tables whose edge is in the range.

        The search takes the edge to be `unpaid - sum(worth * pay)`, and two things bend that. A
        small bonus can make a hand worth folding, which lowers the edge by up to `slack`, so the
        search looks wider and each table is then priced exactly. And a unit above the maximum win
        is worth nothing, so the search is repeated with the top lines held above it.
        """
        low_edge, high_edge = edges
        plain = uncapped(self.rules)
        generous = [_NEVER_FOLDED] * len(self.lines)
        worth = self.unit_worth(generous, plain)
        unpaid = self.candidate(generous, plain).house_edge + _NEVER_FOLDED * sum(worth)
        slack = unpaid - sum(map(mul, worth, lows)) - self.candidate(lows, plain).house_edge
        scale = math.lcm(*(one.denominator for one in worth))
        weights = [int(one * scale) for one in worth]
        cap = seat_cap_cents(self.rules)
        capped_pay = Fraction(cap, self.stake_cents) + self.kept if cap else MAX_AMOUNT
        if self.staked == ANTE and can_be_capped(self.rules, Stakes({ANTE: self.stake_cents})):
            self.complete = False  # the cap falls on the sum of several wagers
        highs_below_cap = [min(high, int(capped_pay)) for high in highs]
        held: list[int] = []
        for free in reversed(range(len(self.lines) + 1)):
            if free < len(self.lines):
                pay = min(max(math.ceil(self.current[free]), lows[free]), highs[free])
                if pay <= capped_pay:
                    return
                held.insert(0, pay)
            start = unpaid - sum(worth[free:]) * capped_pay
            least = math.ceil((start - high_edge - slack) * scale)
            most = math.floor((start - low_edge) * scale)
            search = Search(weights[:free], self.current[:free], least, most)
            nearest = search.nearest(lows[:free], highs_below_cap[:free])
            tried = islice(nearest, wanted + _MOST_MISSES)
            priced = (self.candidate(pays + held, self.rules) for pays in tried)
            in_range = (one for one in priced if low_edge <= one.house_edge <= high_edge)
            found = list(islice(in_range, wanted))
            if search.gave_up or (len(found) < wanted and next(nearest, None) is not None):
                self.complete = False
            yield from found

    def bounds(self, pins: Iterable[tuple[str, object]]) -> tuple[list[int], list[int]]:
        """Return the least and the most that each line may pay."""
        lows = dict.fromkeys(self.lines, 0)
        highs = dict.fromkeys(self.lines, MAX_AMOUNT)
        order = list(self.pays)
        # The lines around a jackpot or a prize must keep their order with it.
        for fixed_line, pay in self.pays.items():
            if pay.is_odds:
                continue
            net_cents = pay.net_cents(self.stake_cents, self.rules.table.meters)
            number = Fraction(net_cents, self.stake_cents) + self.kept
            for line in self.lines:
                if order.index(line) < order.index(fixed_line):
                    highs[line] = min(highs[line], math.floor(number))
                else:
                    lows[line] = max(lows[line], math.ceil(number))
        pinned = {}
        for label, value in pins:
            line = read_line_name(self.paytable, label)
            if line not in self.lines or line in pinned:
                names = listed(self.lines, "or")
                raise PaytableError(
                    f"Cannot pin {quoted(label)}. Name each of {names} at most once."
                )
            pinned[line] = _read_pin(line, value, self.kept)
        for line in self.lines:
            low, high = pinned.get(line, (1, MAX_AMOUNT))
            lows[line] = max(lows[line], low)
            highs[line] = min(highs[line], high)
        return list(lows.values()), list(highs.values())


def _read_pin(line: str, value: object, kept: int) -> tuple[int, int]:
    """Read one pay, such as `4` or `4 to 1`, or a range such as `3..5` or `..50`."""

    def read(text: str) -> int:
        if re.search("(?i)to|for|:|even", text):
            text = str(read_pay(text, progressive=bool(kept)).odds + kept)
        return read_count(text, what=f"the pay on {line}", least=0, most=MAX_AMOUNT)

    text = "..".join(map(str, value)) if isinstance(value, tuple | list) else str(value)
    first, dots, last = text.partition("..")
    if not dots:
        return read(text), read(text)
    low = read(first) if first.strip() else 1
    high = read(last) if last.strip() else MAX_AMOUNT
    if low > high:
        raise PaytableError(
            f"The range {quoted(value)} for {line} runs backwards. Give the lower pay first."
        )
    return low, high
