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
_DIGIT_FORMS = tuple(  # each gives the whole part and the decimals
    re.compile(form, re.ASCII)
    for form in (
        r"(\d+(?:_\d+)*)(?:\.(\d*))?",
        r"()\.(\d+)",
        r"([1-9]\d*(?:,\d{3})+)(?:\.(\d*))?",
        r"(\d+),(\d{1,2})",
        r"([1-9]\d{0,2}(?:[ ']\d{3})+)(?:[.,](\d{1,2}))?",
        r"([1-9]\d{0,2}(?:\.\d{3})+),(\d{1,2})",
        r"([1-9]\d{0,2}(?:\.\d{3}){2,})()",
    )
)
_ONE_POINT = re.compile(r"[1-9]\d{0,2}\.\d{3}")
FOOTNOTE_MARKS = re.compile("[⁰¹²³⁴-⁹†‡]")
_DIGIT = re.compile(r"\d")
_MARKS = str.maketrans("−–—’", "---'")


def read_number(value: object, *, what: str, decimal_mark: str | None = ".") -> Fraction:
    """Any number, with its sign. A comma before three digits groups thousands; before one or two it marks decimals.

    `decimal_mark` decides only the form `1.000`, which is refused if the writer's mark is not known.
    """
    if isinstance(value, int) and value.bit_length() > 200:
        raise AmountError(f"That number is far too large for {what}.")
    # A superscript would be normalised into a digit, and a sign between digits would join them.
    text = (
        unicodedata.normalize("NFKC", FOOTNOTE_MARKS.sub("?", str(value)))
        .casefold()
        .translate(_MARKS)
    )
    text = _CURRENCY.sub(
        lambda sign: (
            "?" if _DIGIT.search(text, 0, sign.start()) and _DIGIT.search(text, sign.end()) else ""
        ),
        text[:200],
    ).strip()
    if text.startswith("(") and text.endswith(")"):  # an accountant's minus
        text = "-" + text[1:-1].strip()
    elif text.endswith("-"):
        text = "-" + text[:-1].strip()
    match = _NUMBER.fullmatch(text) if len(text) <= 60 else None
    if match:
        sign, digits, exponent, scale = match.groups()
        if (
            decimal_mark != "."
            and isinstance(value, str)
            and not (exponent or scale)
            and _ONE_POINT.fullmatch(digits)
        ):
            digits = _without_point(value, digits, decimal_mark)
        for form in _DIGIT_FORMS:
            if parts := form.fullmatch(digits):
                whole, decimals = re.sub(r"\D", "", parts[1]), parts[2] or ""
                power = int(exponent or _SCALES.get(scale, 0)) - len(decimals)
                return int(sign + whole + decimals) * Fraction(10) ** power
    raise AmountError(
        f"Cannot read {quoted(value)} as {what}. Write a number such as 10, 2.50, 1,000 or 200k."
    )


def _without_point(text: str, digits: str, decimal_mark: str | None) -> str:
    joined, short = digits.replace(".", ""), digits.rstrip("0").rstrip(".")
    if decimal_mark is None:
        cure = f" or {short}" if short != digits else ", or leave out the fraction of a cent"
        raise AmountError(
            f"{quoted(text)} could have a decimal point or a thousands mark. Write {joined}{cure}."
        )
    return joined


def read_cents(
    value: object, *, what: str = "an amount", signed: bool = False, decimal_mark: str | None = None
) -> int:
    """Credits as written, in cents. Only a net result is `signed`, and only it may pass the limit on amounts."""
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
            f"{quoted(value)} will not do for {what}. Give a whole number from {least:,} to {most:,}."
        )
    return int(count)


def split_range(text: str) -> list[str]:
    """The ends of `5..500`, `5 to 500`, `2%-4%` or `5, 500`. A dash that follows no number is a minus sign."""
    return [
        end.strip()
        for end in re.split(
            r"\.\.|\bto\b|(?<=[\w%$€£])(?<!\de)(?<!to) ?[-–]|, ", " ".join(text.split())
        )
    ]


def read_percent(value: object, *, what: str) -> Fraction:
    """`5%` or `5` as the fraction 1/20."""
    return read_number(str(value).strip().removesuffix("%"), what=what) / 100


def read_chance(value: object, *, what: str) -> Fraction:
    """`5%` or `0.05`. Typed text of 1 or more can only be a percentage, but a program's number is a probability."""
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
    """Check cents that a program passed. A float is refused, since it is usually credits by mistake."""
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
    """`1,000` or `2.50`, exactly."""
    whole, part = divmod(abs(cents), 100)
    prefix = "-" if cents < 0 else "+" if sign and cents else ""
    return f"{prefix}{whole:{',' if grouped else ''}}" + (f".{part:02}" if part else "")


def decimal(number: Fraction, *, grouped: bool = False) -> str | None:
    """`number` written exactly, or None if that takes more than six decimals."""
    scaled = number * 10**6
    if scaled.denominator != 1:
        return None
    whole, part = divmod(abs(int(scaled)), 10**6)
    return f"{'-' if number < 0 else ''}{whole:{',' if grouped else ''}}.{part:06}".rstrip(
        "0"
    ).rstrip(".")


def read_rounds(rounds: object, hours: object, pace: object) -> int:
    """A trip's length: `rounds`, or else `hours` at `pace` rounds an hour, to the nearest round."""
    if (rounds is None) == (hours is None):
        raise AmountError("Give the length of play either in rounds or in hours.")
    if hours is not None:
        exact = read_number(hours, what="hours") * read_pace(pace)
        if not Fraction(1, 2) <= exact <= MAX_ROUNDS:
            raise AmountError(
                f"{quoted(hours)} hours at {quoted(pace)} rounds an hour is not 1 to {MAX_ROUNDS:,} rounds."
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
    if (
        not 0 <= share <= 1
        or decimal(share) is None
        or ("%" not in str(value) and 0 < share < Fraction(1, 100))
    ):
        raise AmountError(
            f"{quoted(value)} is not a share. Give a percentage from 0% to 100%, such as 20%."
        )
    return share


def write_share(share: Fraction) -> str:
    return f"{decimal(share * 100)}%"
