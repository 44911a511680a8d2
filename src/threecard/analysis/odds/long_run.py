"""A progressive's edge as its meters move: over the long run, and where it breaks even."""

import math
from bisect import bisect_left
from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from threecard.core.frozen import FrozenMap
from threecard.exact.pricing import price
from threecard.game.outcome import Tally
from threecard.game.settle import Stakes
from threecard.game.wager import Wager
from threecard.text.rule_files.rules import Rules


class MeterRun(NamedTuple):
    """One meter. The long-run figures are None if no line pays from it."""

    now_cents: int  # where it stood for the bet's own figures
    average_cents: Fraction | None = None
    # The rounds between wins of all of it, or of a part of it where no line pays it all.
    rounds_between: Fraction | None = None


class LongRun(NamedTuple):
    """The figures are for one seat, with envy apart, and with no rounding of what is paid out."""

    house_edge: Fraction
    meters: FrozenMap[str, MeterRun]


def long_run(rules: Rules, wager: Wager, tally: Tally) -> LongRun:
    """Return the edge and each meter's average over time, from the tally of the bet made alone.

    On average a meter pays out what is put in, which is the whole cents fed to it from each stake
    and its reset after each jackpot. So

        average = (fed + P(jackpot) * reset) / sum of (P(line) * the line's share of the meter)

    >>> import threecard as tc
    >>> rules = "standard | meter-reset=1000 | meter-share=20%"
    >>> tc.odds(rules).bets["progressive"].long_run.meters["progressive"].average_cents
    Fraction(542000, 1)
    """
    stakes = Stakes({wager.name: wager.fixed_cents})
    mean = price(rules.at(dict.fromkeys(rules.meters, 0)), stakes, tally).mean
    deals = sum(tally.values())
    meters = {}
    for meter in wager.meters:
        # The chance of each share of this meter being won.
        claims: dict[Fraction, Fraction] = defaultdict(Fraction)
        for (_, outcome), count in tally.items():
            line = outcome.classify(wager.classifiers[False])
            pay = None if line is None else wager.lines[line].pay
            if pay and pay.meter_share and pay.meter == meter.name:
                claims[pay.meter_share] += Fraction(count, deals)
        now = rules.table.meters[meter.name]
        if not claims:
            meters[meter.name] = MeterRun(now)
            continue
        jackpot = sum(chance for share, chance in claims.items() if share >= 1)
        put_in = Fraction(meter.fed_cents(wager.fixed_cents) + jackpot * meter.reset_cents)
        average = put_in / sum(share * chance for share, chance in claims.items())
        meters[meter.name] = MeterRun(now, average, Fraction(1, jackpot or sum(claims.values())))
        mean += put_in
    return LongRun(-mean / wager.fixed_cents, FrozenMap(meters))


def break_even_meter(rules: Rules, wager: Wager, tally: Tally) -> int | None:
    """Return the lowest meter at which the bet has no edge, if it has just one meter that pays."""
    if len(wager.meters) != 1:
        return None
    stakes = Stakes({wager.name: wager.fixed_cents})

    def mean(meter_cents: int) -> Fraction:
        return price(rules.at({wager.meters[0].name: meter_cents}), stakes, tally).mean

    # At multiples of `step` no share of the meter is rounded, so there the mean is a straight line.
    step = math.lcm(*(line.pay.meter_share.denominator for line in wager.lines))
    slope = (mean(step) - mean(0)) / step
    if not slope:
        return None
    lowest = max(0, math.ceil(-mean(0) / slope))
    return lowest + bisect_left(range(step), Fraction(0), key=lambda more: mean(lowest + more))
