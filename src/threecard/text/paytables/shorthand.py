"""Shorthand is a paytable as numbers alone, rising or falling: `1-3-6-30-40`."""

import re
from itertools import product

from threecard.core.errors import PaytableError, quoted
from threecard.core.names import listed
from threecard.game.wager import Pay
from threecard.text.notation.pays import read_pay
from threecard.text.paytables.lines import Paytable

_MOST_COMMAS = 11


def line_list(paytable: Paytable) -> str:
    """Name the lines that the numbers of shorthand stand for."""
    return listed(map(paytable.title, paytable.shorthand))


def shorthand_pays(paytable: Paytable, text: str) -> dict[str, Pay]:
    """Read shorthand, and return the pays by the keys of their lines."""
    cure = f"Give one number for each of {line_list(paytable)}."
    if re.search(r"^-|[\s,/;-]-\d", text) and not re.fullmatch(r"[\d.,%]++( -[\d.,%]++)++", text):
        raise PaytableError(f"{quoted(text)} has a negative pay. Pays are zero or more.")
    if text.count(":") == 1:
        raise PaytableError(f"{quoted(text)} has odds with no hand. {cure}")
    spaced = re.sub(r", +|[\s/;:-]+", " ", text.strip("[]() ").rstrip(",;. "))
    first, *pieces = spaced.split(",")
    if len(pieces) > _MOST_COMMAS or spaced.count(" ") > len(paytable.keys) + _MOST_COMMAS:
        raise PaytableError(f"{quoted(text)} has too many numbers. {cure}")

    # A comma with no space after it may separate pays, group thousands or mark decimals. Each
    # reading is tried, and only one may fit.
    readings = []
    errors = []
    for marks in product(", ", repeat=len(pieces)):
        reading = first + "".join(mark + piece for mark, piece in zip(marks, pieces, strict=True))
        try:
            readings.append(_pays(paytable, text, reading.split()))
        except PaytableError as error:
            errors.append(error)
    if len(readings) > 1:
        raise PaytableError(
            f"A comma in {quoted(text)} can be read two ways. Separate pays with '-' or ', '."
        )
    if not readings:
        # Where other marks separate the pays, the commas were most likely meant as part of them.
        raise errors[0 if " " in spaced else -1]
    return readings[0]


def _pays(paytable: Paytable, text: str, words: list[str]) -> dict[str, Pay]:
    keys = list(paytable.shorthand)
    if paytable.one_more and len(words) == len(keys) + 1:
        keys.append(paytable.one_more)
    if len(words) != len(keys):
        lines = line_list(paytable)
        if paytable.one_more:
            lines += f", and perhaps one more for {paytable.title(paytable.one_more)}"
        raise PaytableError(
            f"{quoted(text)} has {len(words)} numbers, but needs {len(keys)}: {lines}."
        )
    for word in words:
        if re.match(r"0\d", word):
            raise PaytableError(
                f"{quoted(word)} in {quoted(text)} is not a pay. Write thousands as 1000 or 1,000."
            )
    pays = [read_pay(word, progressive=paytable.bet.progressive) for word in words]
    rising = sorted(pays, key=lambda pay: pay.size)
    if pays not in (rising, rising[::-1]):
        raise PaytableError(
            f"{quoted(text)} both rises and falls, so its order is unclear. Label each line."
        )
    is_long = paytable.one_more in keys and not paytable.stored
    if is_long and paytable.bet.progressive and not rising[-1].meter_share:
        raise PaytableError(
            f"{quoted(text)} has a number more than {line_list(paytable)}. That would be the "
            "jackpot's, and it is no share of the meter. Label each line, as in 'straight 6'."
        )
    if is_long and not rising[0].wins:
        raise PaytableError(
            f"{quoted(text)} starts with 0, which could be for {paytable.title(keys[0])} or for a "
            "losing hand. Leave it out, or label each line."
        )
    return dict(zip(keys, rising, strict=True))
