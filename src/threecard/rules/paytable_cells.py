"""A pasted paytable as sections of entries: each a line's name and the cells beside it, under some headings."""

import csv
import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from threecard.core.errors import PaytableError, quoted
from threecard.core.names import listed, squash
from threecard.rules.hand_names import label_key, misspelling
from threecard.rules.pay import PAY
from threecard.rules.paytable import Form

BLANK = ""  # a cell that holds no pay
_VALUE = re.compile(rf"(?:(?<![^\s(])[-+](?=[\d.]))?(?:1 in [\d,.]+|{PAY})(?![^\W_])|n/?a\b", re.IGNORECASE)
_GAP = re.compile(
    r"(?:[ .:=,;*_→·•)]|-(?![\d.])|(?<! )-|(?<=[=-])>|/(?= )|\b(?:pays?(?: out)?|wins?|odds|for|on)\b)*+", re.I
)
_EMPTY_CELL = re.compile(r"\t *-* *(?=\t|$)| -{1,3}(?= *(?:\t|$))")
_WORD_END = re.compile(r"[^\W\d_]+|\d+|♠")
_REMARK = re.compile(r"\(([^()]*)\)|\t([^\t]*[^\W\d_][^\t]*)|(?<=- )([^\t\d]+)")
_NARROWS = re.compile(
    r"(?i)or (?:better|higher)"
    r"|\b(?:up|only|except|max\w*|cap\w*|limit\w*|jacks|queens|kings|aces|tens|\w+(?:ades|earts|monds|lubs))\b"
)
_LOSING = re.compile(
    r"(all)?(any)?(thing)?(others?|else|less|lower|nothing|no(win|pair|hand)|highcard|(less|lower)than\w+?|los(s|es?|er|ing))"
    r"(else)?(hands?)?"
)
_SUMMARY = re.compile(r"(?i)\W*(house|edge|total|return|rtp|payback|hit |std|standard dev|variance|source|note)")
_TITLE_WORD = re.compile(
    r"(?i)\b(pay ?tables?|table|payouts?|pays?|schedule|version|poker|plus|casino|updated|exported|revised|effective)\b"
)
_HAND_WORD = re.compile(r"(?i)royal|straight|flush|pair|kind|trips|quads|full house|colou?r|aces|suited|a\W?k\W?q")
_ODDS = re.compile(r"(?i)\d ?(to|for|[:/-]) ?[12]\b(?![:/-]\d)")
_PAYS_IN_WORDS = re.compile(r"(?i)^(?!\W*(?:ties?|if|when|ante|play)\b).{1,40}\b(?:push(?:es)?|even[ -]money)\W*$")


class Entry(NamedTuple):
    key: str  # of the form's line
    label: str  # as written
    cells: list[str]
    place: int = 0  # among the entries of its row


@dataclass
class Section:
    headings: list[str] = field(default_factory=list)  # the rows above its entries
    entries: list[Entry] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # what was passed over among and below them
    fault: PaytableError | None = None  # which matters only if this section is the one wanted


def read_sections(form: Form, rows: list[str]) -> list[Section]:
    """`rows` have a tab between cells, where their cells could be told apart."""
    sections = [Section()]
    waiting: list[str] = []  # cells on rows of their own, ahead of their label
    for row in rows:
        section = sections[-1]
        entries, cells, remarks = _read_row(form, row)
        if entries and not (squash(row) == squash(form.title) and not section.entries and len(form.shorthand) > 1):
            entries[0].cells[:0], waiting = waiting, []
            section.entries += entries
            section.remarks += remarks
        elif cells and not remarks and not (len(cells) > 1 and _is_losing(row)):
            if section.entries and not _pays_come_first(section):
                section.entries[-1].cells.extend(cells)
            else:
                waiting += cells
                section.headings.append(_PAYS_FIRST)
        elif _PAYS_IN_WORDS.search(row):
            section.fault = section.fault or _not_a_line(form, row)
        elif _is_losing(row) or (section.entries and _is_footnote(row)):
            section.remarks += [] if _is_losing(row) else [row]
        elif _is_heading(form, row):
            if section.entries:
                sections.append(Section())
            sections[-1].headings.append(row)
        else:
            section.fault = section.fault or _not_a_line(form, row)
    if waiting and len(form.shorthand) == 1 and not sections[-1].entries:
        sections[-1].entries.append(Entry(form.shorthand[0], form.title, waiting))
    elif waiting:
        sections[-1].fault = PaytableError(f"{quoted(waiting[0])} has no hand beside it. Write 'Flush 3 to 1'.")
    if len(sections) > 1 and not sections[-1].entries and not sections[-1].fault:
        last = sections.pop()
        sections[-1].remarks += last.headings
    return sections


_PAYS_FIRST = "\0"  # among a section's headings, it marks that each pay stands above its label


def _pays_come_first(section: Section) -> bool:
    return _PAYS_FIRST in section.headings


def as_tabbed(rows: list[str]) -> list[str]:
    """With a tab wherever a bar, a run of spaces, or the delimiter of a file with headings parts two cells."""
    for delimiter in ",;":
        records = [next(csv.reader([row], delimiter=delimiter), []) for row in rows]
        wide = [cells for cells in records if len(cells) > 1]
        if len(wide) <= 2 or len(set(map(len, wide))) > 1 or _VALUE.fullmatch(wide[0][-1].strip()):
            continue
        if len(wide[0]) > 2 or not re.search(r"\d", wide[0][0] + wide[0][-1]):
            return ["\t".join(cells) for cells in records]
    tabbed = (re.sub(r" *\| *| {2,}", "\t", row.replace('"', " ").strip().strip("|")) for row in rows)
    return [row.strip(" ") for row in tabbed]


def with_hands_down(form: Form, rows: list[str]) -> list[str]:
    """A table whose hands run across the top, turned so that each has a row."""
    cells = [row.split("\t") for row in rows]
    for at, top in enumerate(cells):
        hands = sum(label_key(cell) in form.labels for cell in top)
        if hands >= max(3, len(top) - 1) and cells[at + 1 :] and all(len(row) == len(top) for row in cells[at:]):
            return [*rows[:at], *map("\t".join, zip(*cells[at:], strict=True))]
    return rows


@lru_cache(maxsize=64)
def _beginnings(form: Form) -> frozenset[str]:
    return frozenset({"k", *(label[:size] for label in form.labels for size in range(len(label) + 1))})  # A-K, of A-K-Q


def _label_at(form: Form, row: str, start: int) -> tuple[str, int] | None:
    """The line with the longest name that starts here, and where that name ends."""
    found = None
    if not _WORD_END.match(row, start):
        return None
    for word in _WORD_END.finditer(row, start, start + 200):
        text = row[start : word.end()]
        key = label_key(text)
        if key not in _beginnings(form) or re.search(r"[\t;]|\((?:a|\w\W)", text, re.IGNORECASE):
            break
        if text in form.titles or key in form.labels:
            found = text if text in form.titles else form.labels[key], word.end()
    return found


def _read_row(form: Form, row: str) -> tuple[list[Entry], list[str], list[str]]:
    """Its entries; else its cells, if it is nothing but cells; and what was passed over."""
    row = re.sub(r"^(?:#?\d{1,2}[.)]|[a-h]\)|[-•*]) +(?=\w)", "", row)
    readings = [_scan(form, row, label_first=first) for first in (True, False)]
    whole = [reading for reading in readings if reading and all(entry.cells for entry in reading[0])]
    return next(iter(whole), None) or readings[0] or ([], [], [row])


def _scan(form: Form, row: str, *, label_first: bool) -> tuple[list[Entry], list[str], list[str]] | None:
    entries: list[Entry] = []
    leading: list[str] = []
    remarks: list[str] = []
    at = 0
    while at < len(row):
        cells = entries[-1].cells if entries else leading
        wants_label = bool(cells) if entries else label_first or bool(leading)
        label, value = _label_at(form, row, at), _VALUE.match(row, at)
        if entries and (empty := _EMPTY_CELL.match(row, at)):
            cells.append(BLANK)
            at = empty.end()
        elif label and (wants_label or not value):
            entries.append(Entry(label[0], row[at : label[1]], [], len(entries)))
            at = label[1]
        elif value:
            if row[at - 1 : at] == "," and re.search(r"\d,\d\d?(?!\d)", value[0]):
                raise PaytableError(f"A comma in {quoted(row)} can be read two ways. Write '40 to 1' or '2.5'.")
            cells.append(BLANK if squash(value[0]) == "na" else value[0])
            at = value.end()
        elif (end := _gap_end(form, row, at)) > at:
            at = end
        elif (remark := _REMARK.match(row, at)) or (
            cells and entries and (remark := re.compile(r"(\D+)$").match(row, at))
        ):
            text = next(filter(None, remark.groups()), "").strip()
            restates = not entries or form.labels.get(label_key(text)) == entries[-1].key
            if not restates and (_NARROWS.search(text) or _ODDS.search(text)):
                return None
            remarks += [] if restates else [text]
            at = remark.end()
        else:
            return None
    if len(entries) > 1 and entries[0].key == entries[1].key and not entries[0].cells:  # `SF (Straight Flush)`
        entries = [entry._replace(place=entry.place - 1) for entry in entries[1:]]
    if entries and leading:
        entries = _with_leading(entries, leading)
    return (entries, [] if entries else leading, remarks) if entries or leading else None


def _gap_end(form: Form, row: str, at: int) -> int:
    """Past what only parts cells. A bracket or a tab counts, unless it opens a remark."""
    if row[at] in "(\t":
        start = at + 1 + len(row[at + 1 :]) - len(row[at + 1 :].lstrip(" "))
        value = _VALUE.match(row, start)
        starts_words = value and re.match(r" [^\W\d_]{2}", row[value.end() :])
        is_value = value and (not starts_words or (row[at] == "\t" and _ODDS.search(value[0])))
        opens_cell = is_value or (row[at] == "\t" and (_label_at(form, row, start) or not _REMARK.match(row, at)))
        return at + 1 if opens_cell else at
    gap = _GAP.match(row, at)
    return gap.end() if gap else at


def _with_leading(entries: list[Entry], leading: list[str]) -> list[Entry]:
    if not entries[-1].cells:  # each pay stands before its label
        before = [leading, *(entry.cells for entry in entries[:-1])]
        return [entry._replace(cells=cells) for entry, cells in zip(entries, before, strict=True)]
    numbering = len(leading) == 1 and re.fullmatch(r"\d\d?", leading[0]) and not _ODDS.search(leading[0])
    return entries if numbering else [entries[0]._replace(cells=leading + entries[0].cells), *entries[1:]]


def _is_losing(row: str) -> bool:
    words = re.sub(r"(?i)(?<=[^\d\s])[\s:.]*(-1|0|-|n/a|no pay|los(es?|s))(?![\w:-]| to)([\s\d.,%+-]*)$", "", row)
    return bool(_LOSING.fullmatch(squash(words))) and not re.search(r"(?i)push|\d", words)


def _is_footnote(row: str) -> bool:
    """A row that gives a hand its odds is never one: it is read, or refused by name."""
    if _HAND_WORD.search(re.sub(r"(?i)pairs? ?(plus|\+)", "", row)) and _ODDS.search(row):
        return False
    return bool(_SUMMARY.match(row)) or row.startswith(("*", "(")) or (len(row.split()) >= 6 and "\t" not in row)


def _is_heading(form: Form, row: str) -> bool:
    rest = re.sub(
        rf"(?i){re.escape(form.title)}|pairs? ?(plus|\+)|\b(x|pays?|paid|odds) ?\(?(to|for|:) ?1\b|\((to|for) 1\)",
        " ",
        row,
    )
    rest = re.sub(r"(?i)(?<![\d ]) +(to|for) 1\b", " ", rest)
    if _ODDS.search(rest) or not re.search(r"[^\W\d_]{2}", row):
        return False
    if not re.search(r"\d", rest):
        return not _HAND_WORD.search(rest) or bool(
            _TITLE_WORD.search(rest) and not re.search(r"(?i)\bpays\b.*\bto\b", rest)
        )
    if _HAND_WORD.search(rest):
        return False
    is_titled = row.startswith("#") or rest != row or _TITLE_WORD.search(row) or _SUMMARY.match(row)
    return bool(is_titled) or not re.search(r"\d[ %]*$", row) or len(row.split()) >= 6


def _not_a_line(form: Form, row: str) -> PaytableError:
    values = list(_VALUE.finditer(row))
    if _label_at(form, row, 0) and (remark := re.search(r"(?<=\d)\s*\(([^()]*)\)", row)):
        words = quoted(" ".join(row.split()))
        return PaytableError(
            f"In {words}, {quoted(remark[1])} may change the pay. Remove it; a cap is the rule max-win."
        )
    if not values:
        return PaytableError(f"The line {quoted(row)} needs a hand and then its pay, as in 'Flush 3 to 1'.")
    label = row[values[0].end() :] if len(values) == 1 and not values[0].start() else row[: values[-1].start()]
    return unknown_line(form, label.strip(" \t.:=,;-") or row)


def unknown_line(form: Form, label: str) -> PaytableError:
    hint = f" Did you mean {form.titles[meant]!r}?" if (meant := misspelling(label, form.labels)) else ""
    choices = listed(form.titles.values(), "or")
    return PaytableError(f"{quoted(label)} is not a line of {form.title}.{hint} Use {choices}; or remove that line.")
