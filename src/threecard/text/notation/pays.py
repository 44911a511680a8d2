"""This module reads and writes what one line pays."""

import re
from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction

from threecard.core.amounts import MAX_AMOUNT, credits, decimal, read_number, write_share
from threecard.core.errors import AmountError, PaytableError, quoted
from threecard.core.names import pick, slug
from threecard.game.wager import LOSE, PUSH, Pay, PayLine, Wager

NUMBER = (
    r"(?:\d{1,3}(?:[ ']\d{3}){1,4}(?![\d,.]?\d)|\d{1,20}(?:[.,]\d{1,20}){0,5}|(?<!\S)\.\d{1,20})"
    r"(?:e\d{1,3}|[km]\b)?"
)
_METER = (
    r"(?:(?:the|whole|entire|full|progressive) ){0,3}"
    r"(?:jackpot meter|meter|jackpot|progressive)(?: amount)?"
)
_MONEY = r"credits?|dollars?|euros?|usd|eur|gbp"
PAY = (
    rf"(?P<sign>(?:us)?[$€£₹] ?)?(?P<number>{NUMBER}(?: million\b)?)"
    rf"(?:[ -]{{0,3}}(?P<word>to|for|:|-|/)[ -]{{0,3}}[$€£]?(?P<per>{NUMBER})| ?x\b"
    rf"| ?(?P<money>[$€£](?!\d)|(?:{_MONEY})\b)"
    rf"| ?(?P<percent>%)(?: ?(?:of )?{_METER})?)?"
    rf"|(?P<even>even[ -]money|evens?)|(?P<push>push(?:es)?)"
    rf"|(?P<lose>los(?:es?|s))|(?P<all>{_METER})"
)
_PAY = re.compile(PAY, re.IGNORECASE)
_PAYS_IN_WORDS = {"even": Pay(Fraction(1)), "push": PUSH, "lose": LOSE}
_NAMED_SHARE = re.compile(
    rf"({NUMBER} ?%) (?:of )?(?:the )?([a-z][\w -]*?)(?: meter| jackpot)?", re.IGNORECASE
)


def kept_stake(progressive: bool) -> int:
    """Return what a printed number has beyond the odds. A progressive's pays are "for 1"."""
    return 1 if progressive else 0


def write_pay(pay: Pay, *, progressive: bool) -> str:
    """Write text that reads back as the same pay: `3 to 2`, `500 for 1`, `1,000 credits`."""
    if pay.meter_share:
        return f"{write_share(pay.meter_share)} of {pay.meter or 'the meter'}"
    if pay.prize_cents:
        return "1 credit" if pay.prize_cents == 100 else f"{credits(pay.prize_cents)} credits"
    if progressive:
        return _ratio(pay.odds + 1, "for")
    return {LOSE: "Lose", PUSH: "Push"}.get(pay) or _ratio(pay.odds, "to")


def pay_text(wager: Wager, line: PayLine) -> str:
    """Write a line's pay. A meter is named only if the wager has several."""
    pay = line.pay if len(wager.meters) > 1 else replace(line.pay, meter="")
    return write_pay(pay, progressive=wager.progressive)


def spoken_pay(wager: Wager, line: PayLine) -> str:
    """Write a pay as a table prints it: `19 to 20`, where a file has `0.95 to 1`."""
    odds = line.pay.odds
    short = line.pay.is_odds and not wager.progressive and 0 < odds < 1 and odds.denominator <= 100
    return f"{odds.numerator} to {odds.denominator}" if short else pay_text(wager, line)


def _ratio(number: Fraction, word: str) -> str:
    text = decimal(number, grouped=True)
    if text is None or (number.denominator > 1 and number.numerator < 10):
        return f"{number.numerator} {word} {number.denominator}"
    return f"{text} {word} 1"


def read_pay(
    value: object, *, progressive: bool, meters: Collection[str] = (), bare_word: str | None = None
) -> Pay:
    """Read one pay of a bet that has these `meters` of its own.

    `bare_word` is `to` or `for`, where a heading has said what a bare number means.
    """
    written = quoted(value).strip("'") if isinstance(value, int) else str(value)[:200]
    text = " ".join(written.split())
    match = _PAY.fullmatch(text)
    named = _NAMED_SHARE.fullmatch(text)
    if named and (slug(named[2]) in meters or not match):
        if not meters:
            raise PaytableError(
                f"{quoted(text)} names a meter, and this bet has none of its own. "
                "Add one to its meters."
            )
        meter = pick(named[2], meters, what="a meter of this bet", error=PaytableError)
        return replace(read_pay(named[1], progressive=progressive), meter=meter)
    if not match:
        raise PaytableError(
            f"{quoted(text)} is not a pay. "
            "Write '40 to 1', '3 to 2', '500 for 1', '1,000 credits', 'push' or 'lose'."
        )
    if match.lastgroup in _PAYS_IN_WORDS:
        return _PAYS_IN_WORDS[match.lastgroup]
    number = Fraction(100) if match["all"] else _read_size(match["number"])
    if match["all"] or match["percent"]:
        return _share(text, number, progressive)
    if (match["sign"] or match["money"]) and not match["per"]:
        return _prize(text, number, progressive)
    word = (match["word"] or "").lower()
    if word not in ("to", "for"):
        word = bare_word or word or ("for" if progressive else "to")
    return _odds(text, number, _read_size(match["per"] or "1"), word, progressive)


def _share(text: str, percent: Fraction, progressive: bool) -> Pay:
    if not progressive:
        raise PaytableError(
            f"{quoted(text)} is a share of a meter, and this bet has none. Give odds."
        )
    if not 0 < percent <= 100:
        raise PaytableError(
            f"{quoted(text)} is not a share of the meter. Give more than 0% and at most 100%."
        )
    return Pay(Fraction(-1), percent / 100)


def _prize(text: str, amount: Fraction, progressive: bool) -> Pay:
    if (amount * 100).denominator > 1:
        raise PaytableError(
            f"{quoted(text)} has a fraction of a cent. Give a prize with at most two decimals."
        )
    return Pay(Fraction(-kept_stake(progressive)), prize_cents=int(amount * 100))


def _odds(text: str, number: Fraction, per: Fraction, word: str, progressive: bool) -> Pay:
    if not per or number / per > MAX_AMOUNT:
        raise PaytableError(f"{quoted(text)} is above the limit of {MAX_AMOUNT:,} to 1.")
    odds = number / per - 1 if word == "for" else number / per
    if odds < 0 and not progressive:
        raise PaytableError(
            f"{quoted(text)} returns less than the stake. Leave a losing hand out, or write 'push'."
        )
    # `write_pay` will write this number, and it must read back.
    shown = odds + kept_stake(progressive)
    largest = shown if decimal(shown) else max(shown.numerator, shown.denominator)
    if largest > MAX_AMOUNT:
        raise PaytableError(
            f"{quoted(text)} needs numbers above the limit of {MAX_AMOUNT:,}. Round it."
        )
    return Pay(odds)


def _read_size(text: str) -> Fraction:
    if re.fullmatch(r"[1-9]\d{0,2}\.\d\d0", text):
        raise PaytableError(
            f"{quoted(text)} could have a decimal point or a thousands mark. Write 1000, or 2.5."
        )
    try:
        number = read_number(text, what="a pay")
    except AmountError as error:
        raise PaytableError(str(error)) from None
    if number > MAX_AMOUNT or decimal(number) is None:
        raise PaytableError(
            f"{quoted(text)} will not do for a pay. The limits are {MAX_AMOUNT:,} and six decimals."
        )
    return number
