"""A progressive over the long run, where every credit put into a meter is paid out in the end."""

from fractions import Fraction
from typing import NamedTuple

from threecard.core.frozen import FrozenMap
from threecard.exact.pricing import price
from threecard.game.outcome import Tally
from threecard.game.settle import Stakes
from threecard.game.wager import Wager
from threecard.text.rule_files.rules import Rules


class MeterRun(NamedTuple):
    """None for a meter that no line pays from."""

    average_cents: Fraction | None
    rounds_between: Fraction | None  # wins of all of it; or of a part, where no line pays it all


class LongRun(NamedTuple):
    """For one seat, with envy apart, and ignoring the cents lost to rounding."""

    house_edge: Fraction
    meters: FrozenMap[str, MeterRun]


def long_run(rules: Rules, wager: Wager, tally: Tally) -> LongRun:
    """`tally` is of the bet made alone."""
    stakes, deals = Stakes({wager.name: wager.fixed_cents}), sum(tally.values())
    mean = price(rules.at(dict.fromkeys(rules.meters, 0)), stakes, tally).mean  # of the fixed pays
    lines = (
        (outcome.classify(wager.classifiers[False]), count) for (_, outcome), count in tally.items()
    )
    pays = [
        (wager.lines[line].pay, Fraction(count, deals)) for line, count in lines if line is not None
    ]
    meters = {}
    for meter in wager.meters:
        claims = [
            (pay.meter_share, chance)
            for pay, chance in pays
            if pay.meter_share and pay.meter == meter.name
        ]
        if not claims:
            meters[meter.name] = MeterRun(None, None)
            continue
        resets = sum((chance for share, chance in claims if share >= 1), Fraction(0))
        put_in = meter.share * wager.fixed_cents + resets * meter.reset_cents
        average = put_in / sum(share * chance for share, chance in claims)
        meters[meter.name] = MeterRun(
            average, Fraction(1) / (resets or sum(chance for _, chance in claims))
        )
        mean += put_in
    return LongRun(-mean / wager.fixed_cents, FrozenMap(meters))
