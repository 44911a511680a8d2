"""Whole-number paytables for a side bet or the Ante Bonus, whose house edge lies in a range."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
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
    """`2..4` or `2%-4%`, in percent; or a pair of such numbers."""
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
    """The side bets, and then any bonus that is paid on the Ante."""
    bonuses = [name for name, wager in rules.wagers.items() if wager.stake == "bonus"]
    return [name for name in rules.bets if name != ANTE] + bonuses


def priced_by(rules: Rules, name: str) -> str:
    """The bet whose house edge a paytable is designed for."""
    return name if name in rules.bets else ANTE


def read_designed(rules: Rules, bet: object) -> str:
    if not (names := designable(rules)):
        raise BetError(
            "These rules offer no side bet to design. Choose a rule set that does, such as standard."
        )
    if tied := next(
        (name for name in rules.tied_bets if normalize_name(name) == normalize_name(str(bet))), None
    ):
        raise BetError(
            f"The {rules.title(tied)} is not a side bet, so it has no edge of its own. Price a table with odds instead."
        )
    name = pick(bet, names, what="a side bet on offer", error=BetError, aliases=BET_ALIASES)
    if name in rules.bets and "folded" in rules.wagers[name].mentions:
        raise BetError(
            f"The edge of {rules.title(name)} depends on when the seat folds. Price a table with odds instead."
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
    """`pins` give lines one pay (`4`) or a range of them (`3..5`, `..50`). A prize or a share of the meter stays."""
    name, edges = read_designed(rules, bet), read_edge_range(edge)
    wanted, staked = (
        read_count(limit, what="the number of paytables", most=MOST_RESULTS),
        priced_by(rules, name),
    )
    stakes = unit_stakes(rules) if cents is None else check_stakes(rules, cents)
    if staked not in stakes:
        raise BetError(
            f"The design is priced at a stake on {rules.title(staked)}, and none was given. Add {staked}=10."
        )
    designer = _Designer(rules, name, stakes[staked], edges)
    found = designer.tables(*designer.bounds(pins), wanted) if designer.lines else []
    tables = sorted(dict.fromkeys(found), key=lambda table: table.units_changed)[:wanted]
    current = designer.candidate(designer.current)
    worth = FrozenMap(
        (
            line,
            current.house_edge
            - designer.candidate(
                pay + (at == raised) for at, pay in enumerate(designer.current)
            ).house_edge,
        )
        for raised, line in enumerate(designer.lines)
    )
    return Design(
        name, edges, current, tuple(tables), worth, designer.complete, stakes[staked], rules
    )


class _Designer:
    """The search needs an edge that falls by a fixed amount for each unit on a line. Two things bend that.

    Above the maximum win a unit is worth nothing, so the top lines are also tried held there. And a small bonus can
    make a hand worth folding, which lowers the edge; so the search looks wider, and each table is priced exactly.
    """

    def __init__(
        self, rules: Rules, name: str, stake_cents: int, edges: tuple[Fraction, Fraction]
    ) -> None:
        self.rules, self.stake, self.edges, self.complete = rules, stake_cents, edges, True
        self.template, wager, self.staked = (
            rules.template(name),
            rules.written[name],
            priced_by(rules, name),
        )
        self.pays = {key: wager.pays[key] for key in self.template.in_order(wager.pays)}
        self.kept = kept_stake(wager.progressive)
        self.lines = [
            key for key, pay in self.pays.items() if pay.is_odds and (pay.wins or wager.usual)
        ]
        self.current = [self.pays[key].odds + self.kept for key in self.lines]

    def candidate(self, pays: Iterable[Fraction | int], rules: Rules | None = None) -> Candidate:
        numbers = list(map(Fraction, pays))
        changed = {
            key: Pay(number - self.kept) for key, number in zip(self.lines, numbers, strict=True)
        }
        new = self.template.wager(self.pays | changed)
        odds = price_bet((rules or self.rules).offering(new), self.staked, self.stake)
        distance = sum(
            (abs(a - b) for a, b in zip(numbers, self.current, strict=True)), Fraction(0)
        )
        return Candidate(
            self.template.text(new),
            odds.house_edge,
            odds.hit_rate,
            odds.standard_deviation,
            distance,
        )

    def tables(self, lows: list[int], highs: list[int], wanted: int) -> Iterator[Candidate]:
        count, (low_edge, high_edge), plain = len(self.lines), self.edges, uncapped(self.rules)

        def edge(pays: Iterable[int]) -> Fraction:
            return self.candidate(pays, plain).house_edge

        base = edge([_NEVER_FOLDED] * count)
        worth = [
            base - edge(_NEVER_FOLDED + (at == line) for at in range(count))
            for line in range(count)
        ]
        unpaid, scale = (
            base + _NEVER_FOLDED * sum(worth),
            math.lcm(*(one.denominator for one in worth)),
        )
        slack = unpaid - sum(one * low for one, low in zip(worth, lows, strict=True)) - edge(lows)
        cap = seat_cap_cents(self.rules)
        most = cap // self.stake + self.kept if cap else MAX_AMOUNT
        if self.staked == ANTE and can_be_capped(self.rules, Stakes({ANTE: self.stake})):
            self.complete = False  # the cap falls on the sum of several wagers
        held = [
            min(max(math.ceil(pay), low, most + 1), high)
            for pay, low, high in zip(self.current, lows, highs, strict=True)
        ]
        for free in reversed(range(count + 1)):
            if free < count and (
                held[free] <= most or max(math.ceil(self.current[free]), lows[free]) <= most
            ):
                break
            start = unpaid - sum(worth[free:]) * (Fraction(cap or 0, self.stake) + self.kept)
            least, greatest = (
                math.ceil((start - high_edge - slack) * scale),
                math.floor((start - low_edge) * scale),
            )
            search = Search(
                [int(one * scale) for one in worth[:free]], self.current[:free], least, greatest
            )
            nearest = search.nearest(
                tuple(lows[:free]), tuple(min(high, most) for high in highs[:free])
            )
            priced = (
                self.candidate([*pays, *held[free:]])
                for pays in islice(nearest, wanted + _MOST_MISSES)
            )
            found = list(
                islice((one for one in priced if low_edge <= one.house_edge <= high_edge), wanted)
            )
            self.complete &= not search.gave_up and (
                len(found) == wanted or next(nearest, None) is None
            )
            yield from found

    def bounds(self, pins: Iterable[tuple[str, object]]) -> tuple[list[int], list[int]]:
        lines, order, pinned = self.lines, list(self.pays), set()
        lows, highs = dict.fromkeys(lines, 1), dict.fromkeys(lines, MAX_AMOUNT)
        for line, pay in self.pays.items():
            if (
                not pay.is_odds
            ):  # the lines around a jackpot or a prize must keep their order with it
                worth = (
                    Fraction(pay.net_cents(self.stake, self.rules.table.meters), self.stake)
                    + self.kept
                )
                for other in lines:
                    if order.index(other) < order.index(line):
                        highs[other] = min(highs[other], math.floor(worth))
                    else:
                        lows[other] = max(lows[other], math.ceil(worth))
        for label, value in pins:
            line = read_line_name(self.template, label)
            if line not in lines or line in pinned:
                raise PaytableError(
                    f"Cannot pin {quoted(label)}. Name each of {listed(lines, 'or')} at most once."
                )
            pinned.add(line)
            low, high = _read_pin(line, value, progressive=bool(self.kept))
            lows[line], highs[line] = (
                max(low, lows[line]) if lows[line] > 1 else low,
                min(high, highs[line]),
            )
        return list(lows.values()), list(highs.values())


def _read_pin(line: str, value: object, *, progressive: bool) -> tuple[int, int]:
    text = "..".join(map(str, value)) if isinstance(value, tuple | list) else str(value)
    first, dots, last = text.partition("..")
    texts = (first.strip() or "1", last.strip() or MAX_AMOUNT) if dots else (first, first)
    pays = (
        read_pay(end, progressive=progressive).odds + progressive
        if re.search("(?i)to|for|:|even", str(end))
        else end
        for end in texts
    )
    low, high = (
        read_count(str(end), what=f"the pay on {line}", least=0, most=MAX_AMOUNT) for end in pays
    )
    if low > high:
        raise PaytableError(
            f"The range {quoted(value)} for {line} runs backwards. Give the lower pay first."
        )
    return low, high
