"""The bank's side of a table."""

import math
from collections import Counter

from threecard.analysis.bank.house import LEAST_MAX_BUST, House
from threecard.analysis.trip.lattice import checkpoints
from threecard.core.amounts import credits
from threecard.core.names import counted
from threecard.game.model import MOST_SEATS
from threecard.present.blocks import Block, Chart, DataTable, Detail, Text, view_of
from threecard.present.views.charts import (
    GREY,
    axis,
    bars,
    compared,
    figure,
    line,
    numbers,
    percentile_bands,
)
from threecard.present.views.risk import in_credits, rarer_side, verdict
from threecard.present.words import (
    USUAL_PACE,
    Number,
    chance,
    fixed,
    money,
    percent,
    significant,
    stakes_words,
    strategy_title,
)

_PERCENTILE_NAMES = {
    5: "1 period in 20 ends below",
    50: "Half of all periods end below",
    95: "1 period in 20 ends above",
}
_TOO_SMALL = "under 1 in 100,000"


@view_of(House)
def house_view(house: House, pace: Number = USUAL_PACE, *, charts: bool = False) -> list[Block]:
    blocks: list[Block] = [
        *(Text(words, "lead") for words in _answers(house, pace)),
        _period_table(house),
        *(Text(words, "note") for words in _notes(house)),
        Detail([_round_table(house)]),
    ]
    if charts:
        basis = "exact" if house.errors is None else "estimate"
        blocks += [_period_chart(house, basis), _path_chart(house, basis)]
        if len(house.seats) > 1:
            blocks.append(_seats_chart(house))
    return blocks


def _answers(house: House, pace: Number) -> list[str]:
    def about(share: float) -> str:
        if house.errors is None or share > 0.9995:
            return chance(share)
        return _TOO_SMALL if share < LEAST_MAX_BUST else f"about {chance(share)}"

    exact = house.exact.mean_cents
    mean = house.dealt.mean_cents if exact is None else float(exact)
    verb = "wins" if mean >= 0 else "loses"
    if exact is None:
        verb += " about"
    hours = round(float(house.rounds / pace), 1)
    average = (
        f"On average the bank {verb} {money(abs(mean) * pace)} credits an hour, and "
        f"{money(abs(mean) * house.rounds)} in {counted(house.rounds, 'round')} "
        f"({hours:,.10g} {'hour' if hours == 1 else 'hours'}). "
        f"The chance that it ends behind is {about(house.losing)}."
    )
    bring = (
        f"Bring {'about ' if house.errors else ''}{in_credits(house.bank_to_bring_cents)} to "
        f"keep the chance of going bust within {house.max_bust * 100:g}%."
    )
    if house.bank_cents != house.bank_to_bring_cents:
        given = credits(house.bank_cents)
        bring = f"With a bank of {given}, the chance of going bust is {about(house.bust)}. {bring}"
    if house.win_cents is None:
        return [average, bring]
    side, share = rarer_side(house.at_least or 0, house.at_most or 0)
    result = f"a result as {side} as {credits(house.win_cents, sign=True)}"
    return [
        average,
        bring,
        f"For the bank, the chance of {result} is {about(share)}. {verdict(share)}",
    ]


def _amount(cents: int, error: float | None, *, sign: bool = False) -> str:
    """Write an amount, and if it is an estimate then with no more digits than it can claim."""
    if not error:
        return credits(cents, sign=sign)
    if abs(cents) < 1000:
        return f"{fixed(cents / 100, 2, sign=sign)} ± {significant(error / 100)}"
    return f"{fixed(cents / 100, 0, sign=sign)} ± {math.ceil(error / 100):,}"


def _share(share: float, error: float | None) -> str:
    if error is None:
        return chance(share)
    if share < LEAST_MAX_BUST:
        return _TOO_SMALL
    error = max(error, 1e-7)
    decimals = max(2, -math.floor(math.log10(100 * error)))
    return f"{percent(share, decimals)} ± {percent(error, decimals)}"


def _period_table(house: House) -> DataTable:
    errors = house.errors
    rows = [
        (name, _amount(house.percentiles[at], errors and errors.percentiles[at], sign=True))
        for at, name in _PERCENTILE_NAMES.items()
    ]
    bank = credits(house.bank_cents)
    rows += [
        ("Ends behind", _share(house.losing, errors and errors.losing)),
        (
            "Bank to bring",
            _amount(house.bank_to_bring_cents, errors and errors.bank_to_bring_cents),
        ),
        (f"A bank of {bank} goes bust", _share(house.bust, errors and errors.bust)),
    ]
    if house.win_cents is not None:
        win = credits(house.win_cents, sign=True)
        rows += [
            (f"{win} or better", _share(house.at_least or 0, errors and errors.at_least)),
            (f"{win} or worse", _share(house.at_most or 0, errors and errors.at_most)),
        ]
    basis = "Estimate ± its standard error" if errors else "Exact"
    return DataTable("The period", ("The bank's result", basis), rows)


def _dealt_mean(house: House) -> str:
    mean = fixed(house.dealt.mean_cents / 100, 4, sign=True)
    return f"{mean} ± {significant(house.dealt.standard_error_cents / 100)}"


def _round_table(house: House) -> DataTable:
    mean, variance = house.exact
    dealt_sd = f"{money(house.dealt.sd_cents)} ± {significant(house.dealt.sd_error_cents / 100)}"
    exact_mean = "not counted" if mean is None else fixed(mean / 100, 4, sign=True)
    rows = [
        ("Average win", exact_mean, _dealt_mean(house)),
        ("SD", "not counted" if variance is None else money(math.sqrt(variance)), dealt_sd),
    ]
    if len(house.seats) > 1:
        apart = money(math.sqrt(house.independent_variance))
        rows.append(("SD if the seats were independent", apart, ""))
    return DataTable("One round", ("The bank's result", "Exact", "From the tables dealt"), rows)


def _notes(house: House) -> list[str]:
    rules = house.rules
    seats = "; ".join(
        f"{counted(count, 'seat')} with {stakes_words(rules, stakes)}"
        for stakes, count in Counter(house.seats).items()
    )
    words = [f"For {seats}, and {strategy_title(house.strategy)}."]
    if rules.table.bank_fee_cents:
        words.append(
            f"The bank's fee of {credits(rules.table.bank_fee_cents)} a round is taken off."
        )
    if any(rules.wagers[bet].meters for stakes in house.seats for bet in stakes):
        words.append("Meters are held where they are.")
    words.append("Bust is being down to nothing after some round.")
    if house.errors:
        words.append(
            f"The estimates rest on {house.dealt.rounds:,} whole tables dealt with seed "
            f"{house.dealt.seed}, and are within two standard errors about 9 times in 10. Prizes "
            "too rare to sample are counted."
        )
    if house.exact.mean_cents is None:
        words.append(
            f"The average is {_dealt_mean(house)} a round. It is counted, except for what the bank "
            "saves when seats share a jackpot or a maximum win, which is estimated."
        )
    bound = (
        f"No round can cost more than {credits(house.exposure_cents)}. That is only a bound, "
        "which the cards may not be able to reach."
    )
    return [" ".join(words), bound]


def _period_chart(house: House, basis: str) -> Chart:
    low = house.percentiles[5]
    high = house.percentiles[95]
    spread = max(high - low, 100)
    round_widths = (lead * 10**power for power in range(20) for lead in (1, 2, 5))
    width = next(width for width in round_widths if width >= spread / 16)
    starts = range((low - spread // 2) // width * width, high + spread // 2, width)
    at_least = house.period.at_least
    percents = [100 * (at_least(start) - at_least(start + width)) for start in starts]
    middles = [(start + width / 2) / 100 for start in starts]
    marks = []
    if house.win_cents is not None:
        marks.append({"x": house.win_cents / 100, "y": 0, "text": "Yours", "ax": 0, "ay": -60})
    x = axis("The bank's result, in credits")
    y = axis("Share of periods", ticksuffix="%", hoverformat=".2f")
    columns = {"From": [start / 100 for start in starts], "Share of periods %": percents}
    return Chart(
        f"The bank's result for the period ({basis})",
        figure([bars(middles, middles, percents)], x, y, annotations=marks, bargap=0.08),
        numbers("The period's result", columns),
    )


def _path_chart(house: House, basis: str) -> Chart:
    rounds = checkpoints(house.rounds, 12)
    percentiles = [house.period.percentiles(moment) for moment in rounds]
    traces, columns = percentile_bands(rounds, percentiles, "periods")
    traces.append(line("Even", [0, house.rounds], [0, 0], GREY, dash="dot"))
    return Chart(
        f"The band of the bank's path ({basis})",
        figure(traces, axis("Rounds dealt"), axis("The bank's result so far, in credits")),
        numbers("The bank's path", columns),
    )


def _seats_chart(house: House) -> Chart:
    """Draw the SD for seats like the average of these, and for more of them only if it is exact."""
    count = len(house.seats)
    variance = house.exact.variance or house.dealt.sd_cents**2
    each = house.independent_variance / count
    covariance = (variance / count - each) / (count - 1)
    seats = range(1, (MOST_SEATS if house.exact.variance else count) + 1)
    lines = {
        "Sharing a dealer": [
            math.sqrt(max(n * each + n * (n - 1) * covariance, 0)) / 100 for n in seats
        ],
        "If independent": [math.sqrt(n * each) / 100 for n in seats],
    }
    y = axis("SD of a round, in credits", rangemode="tozero", hoverformat=".2f")
    whose = ", for your average seat" if len(set(house.seats)) > 1 else ""
    return Chart(
        f"SD by number of seats{whose} ({'exact' if house.exact.variance else 'estimate'})",
        figure(compared(seats, lines), axis("Seats", dtick=1), y),
        numbers("SD by seats", {"Seats": seats, **lines}),
    )
