"""The bank's side of a table."""

import math
from collections import Counter
from fractions import Fraction

from threecard.analysis.bank.house import House
from threecard.core.amounts import credits
from threecard.core.names import counted
from threecard.exact.bank import bets_of
from threecard.present.blocks import Block, DataTable, Text
from threecard.present.views.charts import bank_path_chart, period_chart, seats_chart
from threecard.present.views.risk import rarer_side, verdict
from threecard.present.words import (
    USUAL_PACE,
    Number,
    chance,
    fixed,
    money,
    one_in,
    percent,
    significant,
    stakes_words,
    strategy_title,
)


def _seats_words(house: House) -> str:
    kinds = Counter(house.seats).items()
    return "; ".join(
        f"{counted(count, 'seat')} with {stakes_words(house.rules, stakes)}"
        for stakes, count in kinds
    )


def _whole(cents: float, *, sign: bool = False) -> str:
    """An estimate, with no more digits than it can claim."""
    return fixed(cents / 100, 0 if abs(cents) >= 1000 else 2, sign=sign)


def _estimate(house: House, share: float, error: float | None) -> str:
    if house.errors is None:
        return chance(share)
    if share < 1e-5:
        return "under 1 in 100,000"
    decimals = min(max(2, -math.floor(math.log10(100 * error))), 5) if error else 2
    return f"{percent(share, decimals)} ± {percent(max(error or 0, 10.0 ** -(decimals + 2)), decimals)}"


def _about(house: House, share: float) -> str:
    if house.errors is None or share > 0.9995:
        return chance(share)
    return "under 1 in 100,000" if share < 1e-5 else f"about {chance(share)}"


def _answer(house: House, pace: Number) -> list[Block]:
    mean = float(
        house.dealt.mean_cents if house.exact.mean_cents is None else house.exact.mean_cents
    )
    rough, hours = (
        "about " * (house.exact.mean_cents is None),
        Fraction(house.rounds) / Fraction(pace),
    )
    period = f"{counted(house.rounds, 'round')} ({round(float(hours), 1):,.10g} hour{'s' * (hours != 1)})"
    about = "about " * (house.errors is not None)
    lead = (
        f"On average the bank {'wins' if mean >= 0 else 'loses'} {rough}{money(abs(mean) * pace)} credits an hour, and "
        f"{money(abs(mean) * house.rounds)} in {period}. The chance that it ends behind is "
        f"{_about(house, house.losing)}."
    )
    safe = f"the chance of going bust within {house.max_bust * 100:g}%"
    bring = f"Bring {about}{credits(house.bank_to_bring_cents)} credits to keep {safe}."
    if house.bank_to_bring_cents - house.exposure_cents < 100:
        covers = "which covers the worst that one round could do"
        bring = (
            f"Bring {credits(house.bank_to_bring_cents)} credits, {covers}. That also keeps {safe}."
        )
    if (given := house._given_bank_cents) is not None and house.bust is not None:
        bring = f"With a bank of {credits(given)}, the chance of going bust is {_about(house, house.bust)}. {bring}"
    blocks: list[Block] = [Text(lead, "lead"), Text(bring, "lead")]
    if house.win_cents is not None and house.at_least is not None and house.at_most is not None:
        side, share = rarer_side(house.at_least, house.at_most)
        result = f"a result as {side} as {credits(house.win_cents, sign=True)}"
        blocks.append(
            Text(
                f"For the bank, the chance of {result} is {_about(house, share)}. {verdict(share)}",
                "lead",
            )
        )
    return blocks


def _period_table(house: House) -> DataTable:
    errors = house.errors

    def amount(cents: int, error: float | None, *, sign: bool = False) -> str:
        return (
            f"{_whole(cents, sign=sign)} ± {_whole(error) if abs(cents) < 1000 else f'{math.ceil(error / 100):,}'}"
            if error
            else credits(cents, sign=sign)
        )

    names = {5: "1 period in 20 ends below", 50: "Half end below", 95: "1 period in 20 ends above"}
    bank = house.bank_to_bring_cents if house._given_bank_cents is None else house._given_bank_cents
    rows = [
        *(
            (name, amount(house.percentiles[at], errors and errors.percentiles[at], sign=True))
            for at, name in names.items()
        ),
        ("Ends behind", _estimate(house, house.losing, errors and errors.losing)),
        ("Bank to bring", amount(house.bank_to_bring_cents, errors and errors.bank_to_bring_cents)),
    ]
    if house.bust is not None:
        rows.append(
            (
                f"A bank of {credits(bank)} goes bust",
                _estimate(house, house.bust, errors and errors.bust),
            )
        )
    if house.win_cents is not None:
        win = credits(house.win_cents, sign=True)
        rows.append(
            (f"{win} or better", _estimate(house, house.at_least or 0, errors and errors.at_least))
        )
        rows.append(
            (f"{win} or worse", _estimate(house, house.at_most or 0, errors and errors.at_most))
        )
    return DataTable(
        "The period",
        ("The bank's result", "Estimate ± its standard error" if errors else "Exact"),
        rows,
    )


def _round_table(house: House) -> DataTable:
    (mean, variance), dealt = house.exact, house.dealt
    rows = [
        (
            "Average win",
            "not counted" if mean is None else fixed(mean / 100, 4, sign=True),
            f"{fixed(dealt.mean_cents / 100, 4, sign=True)} ± {significant(dealt.standard_error_cents / 100)}",
        ),
        (
            "SD",
            "not counted" if variance is None else money(math.sqrt(variance)),
            f"{money(dealt.sd_cents)} ± {significant(house._sd_error_cents / 100)}",
        ),
    ]
    if len(house.seats) > 1:
        rows.append(("SD if the seats were independent", money(math.sqrt(house._variances[1])), ""))
    return DataTable(
        "One round", ("The bank's result", "Exact", "Estimate, from the tables dealt"), rows
    )


def _notes(house: House) -> list[Block]:
    dealt, fee = house.dealt, house.rules.table.bank_fee_cents
    words = [
        f"For {_seats_words(house)}, and {strategy_title(house.strategy)}.",
        f"The bank's fee of {credits(fee)} a round is taken off." * bool(fee),
        "Meters are held where they are."
        * any(house.rules.wagers[bet].meters for bet in bets_of(house.seats)),
        f"Bust is being down to nothing after some round. No round can cost more than {credits(house.exposure_cents)}.",
        f"The estimates rest on {dealt.rounds:,} whole tables dealt with seed {dealt.seed}, and are within two "
        "standard errors 9 times in 10 or more.",
    ]
    if house.exact.mean_cents is None:
        period_error = money(dealt.standard_error_cents * house.rounds)
        tie = (
            "A shared jackpot"
            if house.rules.table.max_win_cents is None
            else "The table's maximum win"
        )
        words.append(
            f"{tie} ties the seats together, so the average is an estimate too: "
            f"over the period, its standard error is {period_error}."
        )
    unseen = [
        Text(
            f"The largest prizes, up to {credits(prize.net_cents)}, were too rare to be seen in the tables dealt. "
            f"They come once in {one_in(prize.probability)} rounds, and were added to the period at their exact "
            "chances.",
            "warning",
        )
        for prize in house.unseen_prizes
        if len(house.seats) > 1
    ]
    return [*unseen, Text(" ".join(filter(None, words)), "note")]


def house_view(house: House, pace: Number = USUAL_PACE, *, charts: bool = False) -> list[Block]:
    pictures = (
        [
            period_chart(house),
            bank_path_chart(house),
            *([seats_chart(house)] * (len(house.seats) > 1)),
        ]
        if charts
        else []
    )
    return [
        *_answer(house, pace),
        _period_table(house),
        _round_table(house),
        *_notes(house),
        *pictures,
    ]
