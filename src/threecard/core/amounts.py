"""Amounts and counts: read as people write them, held as integer cents."""

import operator
import re
import unicodedata
from fractions import Fraction

from threecard.core.errors import AmountError, quoted

MAX_AMOUNT = 10**9  # credits in a stake or bankroll, and units in a pay
MAX_CENTS = MAX_AMOUNT * 100
MAX_ROUNDS = 10**15

_CURRENCY = re.compile(r"(?:us\$|[$€£¥₹]|(?<![a-z])(?:usd|eur|gbp|credits?|cr)(?![a-z]))")
_SCALES = {
    "k": 3,
    "thousand": 3,
    "m": 6,
    "million": 6,
    "b": 9,
    "bn": 9,
    "billion": 9,
    "t": 12,
    "trillion": 12,
}
_NUMBER = re.compile(
    rf"([+-]?) ?([\d.,][\d.,_' ]*?) ?(?:e([+-]?\d{{1,3}})|({'|'.join(_SCALES)}))?", re.ASCII
)
# Each form of digits captures the whole part and the decimals.
_DIGIT_FORMS = (
    r"(\d+(?:_\d+)*)(?:\.(\d*))?",  # 1000.5 and 1_000
    r"()\.(\d+)",  # .5
    r"([1-9]\d*(?:,\d{3})+)(?:\.(\d*))?",  # 1,000.50
    r"(\d+),(\d{1,2})",  # 2,50
    r"([1-9]\d{0,2}(?:[ ']\d{3})+)(?:[.,](\d{1,2}))?",  # 1 000,50 and 1'000.50
    r"([1-9]\d{0,2}(?:\.\d{3})+),(\d{1,2})",  # 1.000,50
    r"([1-9]\d{0,2}(?:\.\d{3}){2,})()",  # 1.000.000
)
_ONE_POINT = re.compile(r"[1-9]\d{0,2}\.\d{3}")
FOOTNOTE_MARKS = re.compile("[⁰¹²³⁴-⁹†‡]")
_DIGIT = re.compile(r"\d")
_MARKS = str.maketrans("−–—’", "---'")
_LONGEST_NUMBER = 60  # characters


def read_number(value: object, *, what: str, decimal_mark: str | None = ".") -> Fraction:
    """Read a number with its sign.

    A comma before three digits groups thousands; before one or two it marks decimals.
    `decimal_mark` decides only the form `1.000`, which is refused if the mark is not known.

    >>> read_number("($1.000,50)", what="a net")
    Fraction(-2001, 2)
    """
    if isinstance(value, int) and value.bit_length() > 200:
        raise AmountError(f"That number is far too large for {what}.")
    text = _tidied(str(value))
    if len(text) <= _LONGEST_NUMBER and (match := _NUMBER.fullmatch(text)):
        sign, digits, exponent, scale = match.groups()
        is_bare_text = isinstance(value, str) and not exponent and not scale
        if is_bare_text and decimal_mark != "." and _ONE_POINT.fullmatch(digits):
            digits = _without_point(str(value), digits, decimal_mark)
        for form in _DIGIT_FORMS:
            if parts := re.fullmatch(form, digits):
                whole = re.sub(r"\D", "", parts[1])
                decimals = parts[2] or ""
                power = int(exponent or _SCALES.get(scale, 0)) - len(decimals)
                return int(sign + whole + decimals) * Fraction(10) ** power
    raise AmountError(
        f"Cannot read {quoted(value)} as {what}. Write a number such as 10, 2.50, 1,000 or 200k."
    )


def _tidied(text: str) -> str:
    """Return a number's text without its currency, and with any minus sign in front."""
    # A superscript would be normalised into a digit, so it becomes a mark that no number has.
    text = unicodedata.normalize("NFKC", FOOTNOTE_MARKS.sub("?", text))
    text = text.casefold().translate(_MARKS)
    text = _CURRENCY.sub(_currency_replacement, text[:200]).strip()
    if text.startswith("(") and text.endswith(")"):  # an accountant's minus
        return "-" + text[1:-1].strip()
    if text.endswith("-"):
        return "-" + text[:-1].strip()
    return text


def _currency_replacement(sign: re.Match[str]) -> str:
    """Drop a currency sign, unless that would join the digits on its two sides."""
    text = sign.string
    between_digits = _DIGIT.search(text, 0, sign.start()) and _DIGIT.search(text, sign.end())
    return "?" if between_digits else ""


def _without_point(text: str, digits: str, decimal_mark: str | None) -> str:
    joined = digits.replace(".", "")
    if decimal_mark is not None:
        return joined
    short = digits.rstrip("0").rstrip(".")
    cure = f" or {short}" if short != digits else ", or leave out the fraction of a cent"
    raise AmountError(
        f"{quoted(text)} could have a decimal point or a thousands mark. Write {joined}{cure}."
    )


def read_cents(
    value: object, *, what: str = "an amount", signed: bool = False, decimal_mark: str | None = None
) -> int:
    """Read credits as cents. Only a net result is `signed`, and it may pass the usual limit."""
    cents = read_number(value, what=what, decimal_mark=decimal_mark) * 100
    if cents.denominator != 1:
        raise AmountError(
            f"{quoted(value)} has a fraction of a cent. Give {what} with at most two decimals."
        )
    if cents < 0 and not signed:
        raise AmountError(f"{quoted(value)} is negative. Give {what} of zero or more.")
    limit = MAX_CENTS * MAX_AMOUNT * 10 if signed else MAX_CENTS
    if abs(cents) > limit:
        raise AmountError(
            f"{quoted(value)} is too large for {what}. The limit is {credits(limit)} credits."
        )
    return int(cents)


def read_count(value: object, *, what: str, least: int = 1, most: int = MAX_ROUNDS) -> int:
    if type(value) is int and least <= value <= most:
        return value
    count = read_number(value, what=what, decimal_mark=None)
    if count.denominator != 1 or not least <= count <= most:
        raise AmountError(
            f"{quoted(value)} will not do for {what}. "
            f"Give a whole number from {least:,} to {most:,}."
        )
    return int(count)


def split_range(text: str) -> list[str]:
    """Return the ends of a range. A dash that follows no number is a minus sign.

    >>> [split_range(text) for text in ("5..500", "5 to 500", "2%-4%", "-1..1")]
    [['5', '500'], ['5', '500'], ['2%', '4%'], ['-1', '1']]
    """
    separator = r"\.\.|\bto\b|(?<=[\w%$€£])(?<!\de)(?<!to) ?[-–]|, "
    return [end.strip() for end in re.split(separator, " ".join(text.split()))]


def read_percent(value: object, *, what: str) -> Fraction:
    """Read `5%` or `5` as the fraction 1/20."""
    return read_number(str(value).strip().removesuffix("%"), what=what) / 100


def read_chance(value: object, *, what: str) -> Fraction:
    """Read `5%` or `0.05`.

    Typed text of 1 or more can only be a percentage, but a program's number is a probability.
    """
    chance = read_percent(value, what=what)
    if not isinstance(value, str) or ("%" not in value and chance < Fraction(1, 100)):
        chance *= 100
    if not 1e-15 < chance < 1 - 1e-15:
        cure = (
            "above 0% and below 100%, like 5%"
            if isinstance(value, str)
            else "above 0 and below 1, like 0.05"
        )
        raise AmountError(f"{quoted(value)} will not do for {what}. Give a chance {cure}.")
    return chance


def require_cents(value: object, *, what: str, signed: bool = False) -> int:
    """Check cents that a program passed. A float is refused, since it is often credits."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        given = f"The {type(value).__name__} {quoted(value)}"
        raise AmountError(
            f"{given} will not do for {what}. Give whole cents as an integer, such as 1000."
        )
    cents = operator.index(value)
    if not signed and not 0 <= cents <= MAX_CENTS:
        raise AmountError(
            f"{quoted(cents)} cents will not do for {what}. Give from 0 to {MAX_CENTS:,} cents."
        )
    return cents


def credits(cents: int, *, sign: bool = False, grouped: bool = True) -> str:
    """Write cents exactly as credits, such as `1,000` or `2.50`. With `sign`, a gain has a plus."""
    whole, part = divmod(abs(cents), 100)
    text = f"{whole:,}" if grouped else str(whole)
    if part:
        text += f".{part:02}"
    if cents < 0:
        return f"-{text}"
    return f"+{text}" if sign and cents else text


def decimal(number: Fraction, *, grouped: bool = False) -> str | None:
    """Write a number exactly, or return None if that takes more than six decimals."""
    scaled = number * 10**6
    if scaled.denominator != 1:
        return None
    whole, part = divmod(abs(int(scaled)), 10**6)
    text = f"{whole:,}" if grouped else str(whole)
    if part:
        text += f".{part:06}".rstrip("0")
    return f"-{text}" if number < 0 else text


def read_rounds(rounds: object, hours: object, pace: object) -> int:
    """Return `rounds`, or else `hours` at `pace` rounds an hour, to the nearest round."""
    if (rounds is None) == (hours is None):
        raise AmountError("Give the length of play either in rounds or in hours.")
    if hours is not None:
        exact = read_number(hours, what="hours") * read_pace(pace)
        if not Fraction(1, 2) <= exact <= MAX_ROUNDS:
            raise AmountError(
                f"{quoted(hours)} hours at {quoted(pace)} rounds an hour "
                f"is not 1 to {MAX_ROUNDS:,} rounds."
            )
        return int(exact + Fraction(1, 2))
    return read_count(rounds, what="the number of rounds")


def read_pace(value: object) -> Fraction:
    pace = read_number(value, what="a pace")
    if not 0 < pace <= MAX_AMOUNT:
        raise AmountError(
            f"{quoted(value)} will not do for a pace. Give the rounds an hour, such as 60."
        )
    return pace


def read_positive(value: object) -> int:
    if cents := read_cents(value):
        return cents
    raise AmountError(f"{quoted(value)} is nothing. Give at least 0.01.")


def read_share(value: object) -> Fraction:
    share = read_percent(value, what="a share")
    # A bare 0.2 could mean a fifth, or a fifth of a percent.
    ambiguous = "%" not in str(value) and 0 < share < Fraction(1, 100)
    if ambiguous or not 0 <= share <= 1 or decimal(share) is None:
        raise AmountError(
            f"{quoted(value)} is not a share. Give a percentage from 0% to 100%, such as 20%."
        )
    return share


def write_share(share: Fraction) -> str:
    return f"{decimal(share * 100)}%"
