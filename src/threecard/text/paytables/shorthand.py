"""A paytable as numbers alone: `1-3-6-30-40`, rising or falling."""

import re
from itertools import pairwise, product

from threecard.core.errors import PaytableError, quoted
from threecard.core.names import listed
from threecard.game.wager import Pay
from threecard.text.notation.pays import read_pay
from threecard.text.rule_files.templates import Template

_ODDS_ALONE = re.compile(r"\d[\d.,]*+ ?(?::|to) ?1(?![\d.])", re.IGNORECASE)
_MOST_COMMAS = 11


def line_list(template: Template) -> str:
    return listed(template.title(key) for key in template.shorthand)


def shorthand_in(template: Template, rows: list[str]) -> str | None:
    """The numbers, if the rows hold nothing else below their titles."""
    rows = [row.replace("\t", " ") for row in rows]
    if rows and rows[0].lower().startswith(
        template.blank.title.lower()
    ):  # the bet's name may lead its shorthand
        rest = rows[0][len(template.blank.title) :].lstrip(" :=-")
        rows[0] = (
            rest
            if len(re.findall(r"\d+", rest)) > 2 and not re.search("[a-zA-Z]", rest)
            else rows[0]
        )
    while (
        len(rows) > 1
        and _is_title(rows[0])
        and not template.find(rows[0])
        and not re.fullmatch(r"[\d.,%$ ]+|.*(to|for|:) ?1", rows[1])
    ):
        rows.pop(0)
    text = " ".join(rows)
    if (
        len(template.shorthand) == 1
        and len(re.findall(r"\d[\d.,]*", text)) <= 2
        and not template.one_more
    ):
        return None  # one pay, which may be written as odds
    if (
        not template.blank.progressive
        and len(_ODDS_ALONE.findall(text)) > 1
        and not _ODDS_ALONE.sub("", text).strip(" ,;")
    ):
        return re.sub(r"(?i) ?(:|to) ?1\b", "", text)
    return text if re.search(r"\d", text) and not re.search(r"[^\W\d_]{2}", text) else None


def _is_title(row: str) -> bool:
    return bool(re.search(r"[^\W\d_]{2}", row)) and not re.search(
        r"(?i)\d ?(to|for|[:/-]) ?\d|(?<!table) \d+$|push|even", row
    )


def read_shorthand(template: Template, text: str) -> tuple[dict[str, Pay], list[str]]:
    if re.search(r"^-|[\s,/;-]-\d", text) and not re.fullmatch(r"[\d.,%]++( -[\d.,%]++)++", text):
        raise PaytableError(f"{quoted(text)} has a negative pay. Pays are zero or more.")
    if text.count(":") == 1:
        raise PaytableError(
            f"{quoted(text)} has odds with no hand. Give one number for each of {line_list(template)}."
        )
    pieces = re.sub(r", +|[\s/;:-]+", " ", text.strip("[]() ").rstrip(",;. ")).split(",")
    if (
        len(pieces) > _MOST_COMMAS + 1
        or len(" ".join(pieces).split()) > len(template.usual) + _MOST_COMMAS
    ):
        raise PaytableError(
            f"{quoted(text)} has too many numbers. Give one for each of {line_list(template)}."
        )
    # A comma with no space after it may separate, group thousands or mark decimals: only one reading may fit.
    readings: list[dict[str, Pay]] = []
    errors: list[PaytableError] = []
    for marks in product(", ", repeat=len(pieces) - 1):
        words = "".join(
            piece + mark for piece, mark in zip(pieces, (*marks, ""), strict=True)
        ).split()
        try:
            readings.append(_lines(template, text, words))
        except PaytableError as error:
            errors.append(error)
    if len(readings) > 1:
        raise PaytableError(
            f"A comma in {quoted(text)} can be read two ways. Separate pays with '-' or ', '."
        )
    if not readings:
        raise errors[0 if " " in "".join(pieces) else -1]
    return readings[0], _doubts(template, readings[0])


def _doubts(template: Template, pays: dict[str, Pay]) -> list[str]:
    weakest = template.shorthand[0]
    if template.one_more not in pays or pays[weakest] != read_pay(
        "0", progressive=template.blank.progressive
    ):
        return []
    return [
        f"starts with 0, which was read as the pay for {template.title(weakest)}. "
        "If it is for a losing hand, leave it out."
    ]


def _lines(template: Template, text: str, words: list[str]) -> dict[str, Pay]:
    keys = (*template.shorthand, template.one_more) if template.one_more else template.shorthand
    if not len(template.shorthand) <= len(words) <= len(keys):
        extra = (
            f", and perhaps one more for {template.title(template.one_more)}"
            if template.one_more
            else ""
        )
        raise PaytableError(
            f"{quoted(text)} has {len(words)} numbers, but needs {len(template.shorthand)}: "
            f"{line_list(template)}{extra}."
        )
    if padded := next((word for word in words if re.match(r"0\d", word)), None):
        raise PaytableError(
            f"{quoted(padded)} in {quoted(text)} is not a pay. Write thousands as 1000 or 1,000."
        )
    pays = [read_pay(word, progressive=template.blank.progressive) for word in words]
    sizes = [pay.size for pay in pays]
    if any(a > b for a, b in pairwise(sizes)):
        if any(a < b for a, b in pairwise(sizes)):
            raise PaytableError(
                f"{quoted(text)} both rises and falls, so its order is unclear. Label each line."
            )
        pays.reverse()
    return dict(zip(keys, pays, strict=False))
