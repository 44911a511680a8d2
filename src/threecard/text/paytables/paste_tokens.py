"""Finds the hands and the pays in pasted text, wherever they stand."""

import csv
import re
import unicodedata
from itertools import compress
from typing import Literal, NamedTuple

from threecard.core.amounts import FOOTNOTE_MARKS
from threecard.core.errors import PaytableError, quoted
from threecard.text.notation.hand_names import label_key
from threecard.text.notation.pays import PAY
from threecard.text.rule_files.templates import Template

REST, BLANK = "(all other hands)", ""  # in place of a line's key, and of a pay
_MARKS = str.maketrans("−–—‑’×\xa0", "----'x ", "\ufeff\ufe0f\u200b")
_FRACTIONS = str.maketrans({"½": ".5", "¼": ".25", "¾": ".75"})
_TIDYING = (
    (
        r"(?i),? (?:regardless of|whatever|no matter what|whether or not) the dealer[a-z' ]*",
        "",
    ),  # as is true anyway
    (r"(?i)\b(to|for) one\b", r"\1 1"),
    (r"[.·_=](?: ?[.·_=]){2,}+|-{3,}+|\*\*", " "),  # leaders
    (
        r"(?<=\d)(?=[A-Za-z]{4})|(?<=[ :]1)(?=[2-6] (?i:of|card|pair))",
        " ",
    ),  # where cells were run together
    (r"(?m)^ *(?:#?\d{1,2}\.|\(?(?:\d{1,2}|[a-h]|[ivx]{1,4})\)|[-•*]) +(?=\w)", ""),  # bullets
)
_VALUE = re.compile(
    rf"(?i)(?:(?<![^\s(])[-+](?=[\d.]))?(?:1 in [\d,.]+|[\d.]+% of (?!the )[a-z][\w-]*|{PAY})(?![^\W_])"
)
_NO_PAY = re.compile(
    r"(?i)n/?a\b|no pay\b|(?<![^\t ])-{1,2}(?= *(?:\t|$)| -(?!\d))|(?<=\t)(?= *(?:\t|$))"
)
_THE_REST = re.compile(
    r"(?i)(?:(?:all|any)(?:thing)? |everything )?(?:others?|else|nothing|no (?:win|pair|hand)|los(?:s|er|ing)|"
    r"(?:less|lower)(?: than (?:an? )?(?:pair|three of a kind|trips|straight|flush))?)(?: else| hands?| outcomes?)?\b"
)
# Words that look like a hand or a pay, and are neither: titles, and cards given as an example.
NEUTRAL = re.compile(
    r"(?i)pairs? ?(?:plus|\+)|(?:six|6|3|4|three|four)[ -]card (?:bonus|poker|brag)|(?:to|for)[ -]1\b|aces up(?= pay)"
    r"|(?:3|4|three|four)[ -]card(?= straight| flush)|(?:(?:10|[2-9tjqka])[♠♥♦♣][ ,-]*){3,6}"
)
_WORD = re.compile(r"[^\W\d_]+|\d+|[♠♥♦♣]")
_TWO_HANDS = re.compile(r"(?i)[\t;]|straights?\W*(?:,|/|&|or|and)\W*(?:an? )?flush|\((?:a|\w\W)")


class Token(NamedTuple):
    kind: Literal["hand", "pay", "word"]
    value: str  # a line's key, a pay as written, or the word
    start: int
    end: int


def tidy_rows(text: str) -> list[str]:
    """With a tab wherever a bar, a run of spaces, or the delimiter of a file with headings parts two cells."""
    text = unicodedata.normalize(
        "NFKC", FOOTNOTE_MARKS.sub("", text).translate(_FRACTIONS)
    ).translate(_MARKS)
    for pattern, replacement in _TIDYING:
        text = re.sub(pattern, replacement, text)
    rows = [row for row in text.splitlines() if re.search(r"\w", row)]
    for delimiter in ",;":
        records = [next(csv.reader([row], delimiter=delimiter), []) for row in rows]
        wide = [cells for cells in records if len(cells) > 1]
        even = (
            len(wide) > 2
            and len(set(map(len, wide))) == 1
            and not _VALUE.fullmatch(wide[0][-1].strip())
        )
        if even and (len(wide[0]) > 2 or not re.search(r"\d", wide[0][0] + wide[0][-1])):
            used = [any(map(str.strip, column)) for column in zip(*wide, strict=True)]
            return [
                "\t".join(compress(cells, used) if len(cells) > 1 else cells) for cells in records
            ]
    return [
        re.sub(r" *\| *| {2,}", "\t", row.replace('"', " ").strip().strip("|")).strip(" ")
        for row in rows
    ]


def tokens_of(template: Template, row: str, *, pay_first: bool = False) -> list[Token]:
    """Where a number could start a hand or be a pay, as in `1 pair`, it is whichever is due."""
    found: list[Token] = []
    at = 0
    while at <= len(row):
        last = next(
            (token.kind for token in reversed(found) if token.kind != "word"),
            "hand" if pay_first else "pay",
        )
        hand, pay = _hand_at(template, row, at, [one.value for one in found]), _VALUE.match(row, at)
        if (
            pay
            and pay["per"]
            and (after := _hand_at(template, row, pay.start("per"), []))
            and not _stands_alone(template, row, pay.end(), after)
        ):
            pay = _VALUE.match(row, at, pay.end("number"))  # `30 - 3 of a kind`
        title, empty = NEUTRAL.match(row, at), _NO_PAY.match(row, at)
        if title and (not hand or hand.end <= title.end()):
            token = Token("word", title[0], at, title.end())
        elif hand and not (
            pay and last == "hand" and _stands_alone(template, row, pay.end(), hand)
        ):
            token = hand
        elif pay or (empty and found):
            if pay and row[at - 1 : at] == "," and re.search(r"\d,\d\d?(?!\d)", pay[0]):
                raise PaytableError(
                    f"A comma in {quoted(row)} can be read two ways. Write '40 to 1' or '2.5'."
                )
            token = Token(
                "pay", pay[0] if pay else BLANK, at, next(filter(None, (pay, empty))).end()
            )
        elif word := _WORD.match(row, at):
            token = Token("word", word[0], at, word.end())
        else:
            at += 1
            continue
        found.append(token)
        at = max(token.end, at + 1)
    return found


def _stands_alone(template: Template, row: str, pay_end: int, hand: Token) -> bool:
    """Whether what is left of a hand's name, without the pay at its start, is nothing or is a name too."""
    fills_a_cell = row[hand.start - 1 : hand.start] == "\t" and row[hand.end : hand.end + 1] in (
        "\t",
        "",
    )
    return pay_end >= hand.end or (
        not fills_a_cell and bool(template.find(row[pay_end : hand.end]))
    )


def _hand_at(template: Template, row: str, start: int, before: list[str]) -> Token | None:
    """The longest name that starts here. In a row of hands, a second straight flush is a straight and then a flush."""
    if not _WORD.match(row, start):
        return None
    rest = _THE_REST.match(row, start)
    found = (
        Token("hand", REST, start, rest.end())
        if rest and (not before or not _VALUE.match(row, start))
        else None
    )
    # Such as `of` or `pays`.
    if not label_key(re.sub(r"(?i)a\W{0,3}k|all", "k", row[start : start + 9], count=1).split()[0]):
        return found
    for word in _WORD.finditer(row, start, start + 200):
        text = row[start : word.end()]
        if _TWO_HANDS.search(text) or len(text.split()) > 12:
            break
        key = (
            template.find(text)
            if label_key(word[0]) or re.search("(?i)better|higher", word[0])
            else None
        )
        again = key in before and row[start - 1] != "(" and not any(map(_VALUE.fullmatch, before))
        if key and not (found and again):
            found = Token("hand", key, start, word.end())
    return found
