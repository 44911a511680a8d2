"""Reads a paytable as people write or paste it: shorthand, or labelled lines under a title."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import pairwise, product

from threecard.core.amounts import FOOTNOTE_MARKS, MAX_AMOUNT, decimal, read_number
from threecard.core.errors import AmountError, PaytableError, located, quoted
from threecard.core.files import require_small
from threecard.core.names import listed, squash
from threecard.rules.games import BetKind
from threecard.rules.grades import grade_title
from threecard.rules.line_names import find_line, read_line_name
from threecard.rules.paytable import JACKPOT, Pay, Paytable

_NUMBER = r"[$€£]?(?:\d{1,3}(?:[ ']\d{3})+(?!\d)|\d+(?:[.,]\d+)*|(?<![^\s])\.\d+)(?:e\d{1,3}|k\b)?"
_PAY = (
    rf"(?P<number>{_NUMBER})(?:[\s-]*(?P<word>to|for|:|-|/)[\s-]*(?P<per>{_NUMBER})|\s*x|\s*credits?"
    r"|\s*(?P<percent>%)(?:\s*(?:of\s*)?(?:the\s*)?(?:progressive\s*)?(?:meter|jackpot|progressive))?)?"
    r"|(?P<even>even[\s-]money|evens?)|(?P<push>push(?:es)?)|(?P<all>(?:the\s)?(?:whole\s)?(?:meter|jackpot))"
)
_LEADER = r"(?:[\s.:=,;|*_→·•-]|(?<=[=-])>)"
_PAY_ONLY = re.compile(_PAY, re.IGNORECASE)
_LABEL_FIRST = re.compile(rf"(?P<label>.*?[^\W\d_].*?)(?P<gap>{_LEADER}*?)(?P<pay>{_PAY})", re.IGNORECASE)
_PAY_FIRST = re.compile(rf"(?P<pay>{_PAY})(?P<gap>{_LEADER}+)(?:for |on )?(?P<label>.+)", re.IGNORECASE)
_NEXT_ENTRY = re.compile(
    r"(?:(?<=[\d%])|(?<=money)|(?<=push)|(?<=meter))(?:\s*[;|]|,(?!\d)|\s/\s)\s*(?=.*[a-z]{3})", re.I
)
_LOSING = re.compile(r"(all)?(any)?(other|others|else|nothing|highcard|lessthan\w+?|loser?)(hands?)?(loses?|loss|1)?")
_TITLE_WORD = re.compile(
    r"\b(pay ?tables?|table|payouts?|schedule|version|poker|plus|bonus|casino|updated|exported|revised|effective)\b",
    re.I,
)
_MARKS = str.maketrans("−–—‑’×", "----'x", "\ufeff\ufe0f\u200b")
_HAND_WORD = re.compile(r"royal|straight|flush|pair|kind|trips|quads|full house|colou?r|aces|suited|a\W*k\W*q", re.I)
_ODDS = re.compile(r"\d\s*(to|for|[:/-])\s*[12]\b(?![:/-]\d)", re.I)
_BARE_ODDS = re.compile(r"(?:\d[\d.,]* ?(?::|to) ?1(?:[,;]? |$)){2,}", re.I)
_LONGEST_LINE, _MOST_LINES = 300, 200


def read_paytable(kind: BetKind, source: object) -> Paytable | None:
    """The table in `source`: text, a list of shorthand numbers, or a mapping of line to pay. None for `none`."""
    with located(f"{kind.title} paytable"):
        if isinstance(source, Mapping):
            lines = _collect(kind, ((str(label), str(pay)) for label, pay in source.items()))
        else:
            text = ", ".join(map(str, source)) if isinstance(source, list | tuple) else str(source)
            require_small(text, "The text")
            if squash(text) == "none":
                return None
            lines = _read_text(kind, unicodedata.normalize("NFKC", FOOTNOTE_MARKS.sub("", text)).translate(_MARKS))
        if not lines:
            raise PaytableError(
                f"No pays found in {quoted(source)}. Write one number for each of {_line_list(kind)}, "
                f"or lines such as '{grade_title(kind.lines[-1])} 40 to 1', or 'none'."
            )
    if kind.metered and kind.extra_line and not any(pay.meter_share for pay in lines.values()):
        lines.setdefault(kind.extra_line, JACKPOT)
    return Paytable.of(kind, lines)


def _line_list(kind: BetKind) -> str:
    return listed(map(grade_title, kind.lines))


def _read_text(kind: BetKind, text: str) -> dict[str, Pay]:
    rows = [row for row in map(_tidy, text.splitlines()) if re.search(r"\w", row)]
    if len(rows) > _MOST_LINES or any(len(row) > _LONGEST_LINE for row in rows):
        raise PaytableError(f"The text from {quoted(rows[0])} is too long for a title and pays. Paste the table alone.")
    if rows and rows[0][0].isalpha():  # the bet's name may lead its shorthand
        rows[0] = re.sub(rf"(?i)^{kind.title}\W*(?=[\d.,]+([-/ ,]+[\d.,%]+){{2,}}$)", "", rows[0])
    titles = 0
    while titles < len(rows) and _is_title(kind, rows[titles], rows[titles + 1 : titles + 2]):
        titles += 1
    rows = rows[titles:]
    if len(rows) == 1 and len(kind.lines) == 1 and _PAY_ONLY.fullmatch(rows[0]):
        return {kind.lines[0]: _read_pay(kind, rows[0])}
    if not kind.metered and _BARE_ODDS.fullmatch(" ".join(rows)):
        return _read_shorthand(kind, re.sub(r"(?i) ?(:|to) ?1\b", "", " ".join(rows)))
    if rows and not any(re.search(r"[^\W\d_]{2}", row) for row in rows):
        return _read_shorthand(kind, " ".join(rows))
    return _collect(kind, _entries(kind, rows))


def _tidy(line: str) -> str:
    """Without dot leaders, quotation marks, brackets round the odds, or words that only restate them."""
    row = re.sub(r"[\s.·_=*-]{4,}", " .. ", line.replace('"', " ")).strip(" \t|*•").rstrip(";,. ")
    row = re.sub(r"(?i)\b(to|for) one\b", r"\1 1", row).removesuffix(" odds")
    return re.sub(r"\((\d[\d.,]* ?(?:to|for|[:/-]) ?\d)\)$", r"\1", row)


def _is_title(kind: BetKind, row: str, following: list[str]) -> bool:
    """A row that might be a pay is never a title: it is read, or refused by name."""
    if not re.search(r"[^\W\d_]{2}", row) or _PAY_ONLY.fullmatch(row) or _ODDS.search(row):
        return False
    if squash(row) == squash(kind.title):
        return True
    if following and _PAY_ONLY.fullmatch(following[0]):
        return len(kind.lines) == 1 and not re.search(r"\d", row)  # else a label, with its pay below it
    rest = re.sub(rf"(?i){kind.title}", "", row)
    entry = _split_entry(kind, _parts(kind, row)[0])
    if _HAND_WORD.search(rest) or find_line(kind, entry[0] if entry else row):
        return bool(_TITLE_WORD.search(rest)) and not re.search(r"\d", rest)
    # "Bonus" names lines as well as tables, so before a number it does not make a title.
    return not entry or row.startswith("#") or rest != row or bool(_TITLE_WORD.search(re.sub("(?i)bonus", "", row)))


def _split_entry(kind: BetKind, row: str) -> tuple[str, str] | None:
    """A row's label and pay. A known label settles which comes first."""
    matches = [match for form in (_LABEL_FIRST, _PAY_FIRST) if (match := form.fullmatch(row))]
    known = [match for match in matches if find_line(kind, match["label"])]
    match = known[0] if known else _LABEL_FIRST.fullmatch(row)
    if match is None:
        return None
    if known and match["gap"].endswith(",") and re.search(r"\d,\d\d?(?!\d)", match["pay"]):
        raise PaytableError(f"A comma in {quoted(row)} can be read two ways. Write pays such as '40 to 1' or '2.5'.")
    negative = match.re is _LABEL_FIRST and re.search(r"\s-$", match["gap"])
    return match["label"].strip(), ("-" if negative else "") + match["pay"]


def _parts(kind: BetKind, row: str) -> list[str]:
    """A row may hold several lines, unless it reads whole as one."""
    entry = _split_entry(kind, row)
    return [row] if entry and find_line(kind, entry[0]) else _NEXT_ENTRY.split(row)


def _entries(kind: BetKind, rows: list[str]) -> Iterator[tuple[str, str]]:
    parts = (part.strip(" |") for row in rows for part in _parts(kind, row))
    for part in parts:
        entry = _split_entry(kind, part)
        if _LOSING.fullmatch(squash(part)) and (not entry or re.search(r"[^\d\s]\s*-1$", part)):
            continue
        if entry:
            yield entry
            continue
        below = next(parts, "")  # a table copied from a page often has one cell to a line
        if not _PAY_ONLY.fullmatch(below):
            raise PaytableError(f"The line {quoted(part)} needs a hand and then its pay, as in 'Flush 3 to 1'.")
        yield part, below


def _collect(kind: BetKind, entries: Iterable[tuple[str, str]]) -> dict[str, Pay]:
    lines: dict[str, Pay] = {}
    for label, pay in entries:
        line = read_line_name(kind, label)
        if line in lines:
            raise PaytableError(f"{quoted(label)} repeats the line for {grade_title(line)}. Give each line once.")
        lines[line] = _read_pay(kind, pay)
    return lines


def _read_pay(kind: BetKind, text: str) -> Pay:
    match = _PAY_ONLY.fullmatch(text.strip())
    if not match:
        raise PaytableError(f"{quoted(text)} is not a pay. Write '40 to 1', '3 to 2', '500 for 1', '12.5' or 'push'.")
    if match["even"] or match["push"]:
        return Pay(Fraction(bool(match["even"])))
    number = Fraction(100) if match["all"] else _read_size(match["number"])
    if match["all"] or match["percent"]:
        if not kind.metered:
            raise PaytableError(f"{quoted(text)} is a share of a meter, and {kind.title} has none. Give odds.")
        if not 0 < number <= 100:
            raise PaytableError(f"{quoted(text)} is not a share of the meter. Give more than 0% and at most 100%.")
        return Pay(Fraction(-1), number / 100)
    per = _read_size(match["per"] or "1")
    if not per or number / per > MAX_AMOUNT:
        raise PaytableError(f"{quoted(text)} is above the limit of {MAX_AMOUNT:,} to 1.")
    word = (match["word"] or ("for" if kind.metered else "to")).lower()
    if word == "for" and number < per and not kind.metered:
        raise PaytableError(f"{quoted(text)} returns less than the stake. Leave a losing hand out, or write 'push'.")
    odds = number / per - (word == "for")
    shown = odds + kind.metered  # what `Paytable.pay_text` writes, which must read back
    if shown > MAX_AMOUNT or (decimal(shown) is None and max(shown.numerator, shown.denominator) > MAX_AMOUNT):
        raise PaytableError(f"{quoted(text)} needs numbers above the limit of {MAX_AMOUNT:,}. Round it.")
    return Pay(odds)


def _read_size(text: str) -> Fraction:
    if re.fullmatch(r"\D?[1-9]\d{0,2}\.\d\d0", text):
        raise PaytableError(f"{quoted(text)} could have a decimal point or a thousands mark. Write 1000, or 2.5.")
    try:
        number = read_number(text, what="a pay")
    except AmountError as error:
        raise PaytableError(str(error)) from None
    if number > MAX_AMOUNT or (number * 10**6).denominator > 1:
        raise PaytableError(f"{quoted(text)} will not do for a pay. The limits are {MAX_AMOUNT:,} and six decimals.")
    return number


def _read_shorthand(kind: BetKind, text: str) -> dict[str, Pay]:
    if re.search(r"^-|[\s,/;-]-\d", text) and not re.fullmatch(r"[\d.,%]+( -[\d.,%]+)+", text):
        raise PaytableError(f"{quoted(text)} has a negative pay. Pays are zero or more.")
    if text.count(":") == 1:
        raise PaytableError(f"{quoted(text)} has odds with no hand. Give one number for each of {_line_list(kind)}.")
    pieces = re.sub(r",\s+|\s\.\.\s|[\s/;|:-]+", " ", text.strip("[]() ")).split(",")
    if len(pieces) > 12:
        raise PaytableError(f"{quoted(text)} has too many numbers. Give one for each of {_line_list(kind)}.")
    # A comma with no space after it may separate, group thousands or mark decimals: only one reading may fit.
    readings: list[dict[str, Pay]] = []
    errors: list[PaytableError] = []
    for marks in product(", ", repeat=len(pieces) - 1):
        words = "".join(piece + mark for piece, mark in zip(pieces, (*marks, ""), strict=True)).split()
        try:
            readings.append(_shorthand_lines(kind, text, words))
        except PaytableError as error:
            errors.append(error)
    if len(readings) > 1:
        raise PaytableError(f"A comma in {quoted(text)} can be read two ways. Separate pays with '-' or ', '.")
    if not readings:
        raise errors[0 if " " in "".join(pieces) else -1]
    return readings[0]


def _shorthand_lines(kind: BetKind, text: str, words: list[str]) -> dict[str, Pay]:
    names = (*kind.lines, kind.extra_line) if kind.extra_line else kind.lines
    if not len(kind.lines) <= len(words) <= len(names):
        extra = f", and perhaps one more for {grade_title(kind.extra_line)}" if kind.extra_line else ""
        raise PaytableError(
            f"{quoted(text)} has {len(words)} numbers, but needs {len(kind.lines)}: {_line_list(kind)}{extra}."
        )
    if padded := next((word for word in words if re.match(r"0\d", word)), None):
        raise PaytableError(f"{quoted(padded)} in {quoted(text)} is not a pay. Write thousands as 1000 or 1,000.")
    pays = [_read_pay(kind, word) for word in words]
    sizes = [(pay.meter_share, pay.odds) for pay in pays]
    if any(a > b for a, b in pairwise(sizes)):
        if any(a < b for a, b in pairwise(sizes)):
            raise PaytableError(f"{quoted(text)} both rises and falls, so its order is unclear. Label each line.")
        pays.reverse()
    return dict(zip(names, pays, strict=False))
