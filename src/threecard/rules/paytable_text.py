"""Reads a paytable as people write or paste it: shorthand, or a table of cells with headings."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from threecard.core.amounts import FOOTNOTE_MARKS
from threecard.core.errors import ChoiceError, PaytableError, located, quoted
from threecard.core.files import require_small
from threecard.core.names import listed, squash
from threecard.rules.games import USUAL_BETS
from threecard.rules.hand_names import SYNONYMS
from threecard.rules.pay import JACKPOT, Pay, read_pay
from threecard.rules.paytable import Form, Paytable, find_line
from threecard.rules.paytable_cells import (
    BLANK,
    Entry,
    Section,
    as_tabbed,
    read_sections,
    unknown_line,
    with_hands_down,
)
from threecard.rules.shorthand import line_list, read_shorthand, shorthand_in

_MARKS = str.maketrans("−–—‑’×\xa0", "----'x ", "\ufeff\ufe0f\u200b")
_FRACTIONS = str.maketrans({"½": ".5", "¼": ".25", "¾": ".75"})
_WITH_THE_STAKE = r"decimal odds|includ\w+ (?:\w+ ){0,2}(?:stake|bet|wager)|(?:stake|bet|wager) included"
_PER_STAKE = re.compile(
    r"(?i)(?:^|\t|\b(?:per|for|on) (?:an? |each |every )?)[$€£]?(\d{1,4})(?: credits?| coins?)? (?:bet|wager|stake)"
    r"|\bper [$€£]?(\d{1,4})\b"
)
_LONGEST_TEXT, _MOST_ROWS = 20_000, 200
_NOT_PAYS = (
    r"combinations?|combos|count|ways|probability|chance|frequency|return(?!.{0,9}includ)|"
    r"contribution|envy(?: bonus)?|edge|ev\b"
)
_NOT_VALUES = (
    r"(?:winning |poker |player'?s? )?hands?(?: type| rank\w*)?|outcome|event|result|description|example|rank|no\.|#"
)
_COLUMN = re.compile(
    rf"(?i){_NOT_VALUES}|{_NOT_PAYS}|(?:pay ?table|table|version|option|pt)[ -]?\w{{1,3}}\b"
    r"|pairs? ?plus|ante(?: bonus)?|(?:six|6)[ -]card(?: bonus)?"
    r"|(?:pay\w*|odds|prize|award)(?: x)?(?: ?\(?(?:to|for) 1\)?)?"
)
_RATIO = re.compile(r"(\d[\d.,]*) ?(to|[:/-]) ?(\d[\d.,]*)", re.IGNORECASE)
_SPACED = re.compile(r"\d{1,3}(?: \d{3})+")


class _Column(NamedTuple):
    """One whole table among those pasted."""

    heading: str
    cells: list[tuple[Entry, str]]
    section: Section


def read_paytable(form: Form, source: object) -> Paytable | None:
    """The table in `source`: text, a list of shorthand numbers, or a mapping of line to pay. None for `none`."""
    with located(f"{form.title} paytable"):
        if isinstance(source, Mapping):
            cells = [
                (Entry(read_line_name(form, str(label)), str(label), []), str(pay)) for label, pay in source.items()
            ]
            pays, notes = _pays(form, _Column("", cells, Section()))
        else:
            text = ", ".join(map(str, source)) if isinstance(source, list | tuple) else str(source)
            require_small(text, "The text")
            if squash(text) in ("none", "notoffered"):
                return None
            pays, notes = _read_text(form, text)
        if not pays:
            raise PaytableError(
                f"No pays found in {quoted(source)}. Write one number for each of {line_list(form)}, "
                f"or lines such as '{list(form.titles.values())[-1]} 40 to 1', or 'none'."
            )
    return _finished(form, pays, notes)


def read_line_name(form: Form, label: str) -> str:
    if key := find_line(form, label):
        return key
    raise unknown_line(form, label)


def _finished(form: Form, pays: dict[str, Pay], notes: list[str]) -> Paytable:
    if not form.progressive and form.known and all(pay.prize_cents for pay in pays.values()):
        pays = {key: Pay(Fraction(pay.prize_cents, 100)) for key, pay in pays.items()}
        notes = [*notes, "is all money, so each amount was read as the win for one credit staked."]
    if form.progressive and form.one_more and not any(pay.meter_share for pay in pays.values()):
        pays = {form.one_more: JACKPOT} | pays
    return Paytable.of(form, pays, tuple(f"{form.title} {note}" for note in notes))


def _read_text(form: Form, text: str) -> tuple[dict[str, Pay], list[str]]:
    if len(text) > _LONGEST_TEXT or len(text.strip().splitlines()) > _MOST_ROWS:
        raise PaytableError(
            f"The text from {quoted(text.strip())} is too long for a title and pays. Paste the table alone."
        )
    plain = unicodedata.normalize("NFKC", FOOTNOTE_MARKS.sub("", text).translate(_FRACTIONS)).translate(_MARKS)
    plain = re.sub(r"(?i)\b(to|for) one\b", r"\1 1", re.sub(r"[.·_=](?: ?[.·_=]){2,}+|-{3,}+|\*\*", " ", plain))
    rows = [row for row in as_tabbed(plain.splitlines()) if re.search(r"\w", row)]
    if numbers := shorthand_in(form, rows):
        return read_shorthand(form, numbers)
    sections = read_sections(form, with_hands_down(form, rows))
    named = [section for section in sections if _names(form, " ".join(section.headings)) and section.entries]
    wanted = named if len(sections) > 1 and named else sections
    if fault := next((section.fault for section in wanted if section.fault), None):
        raise fault
    if len(wanted) > 1 and not _repeats([entry for section in wanted for entry in section.entries]):
        wanted = [_joined(wanted)]  # one table, with subheadings
    columns = [column for section in wanted for column in _columns(form, section)]
    columns = [column for column in columns if _names(form, column.heading)] or columns
    readings = {str(_finished(form, *reading)): reading for column in columns if (reading := _pays(form, column))[0]}
    if len(readings) > 1:
        raise ChoiceError(
            f"The text holds {len(readings)} tables. Give one of them: {listed(readings, 'or')}.", tuple(readings)
        )
    return next(iter(readings.values()), ({}, []))


def _joined(sections: list[Section]) -> Section:
    remarks = [text for at, one in enumerate(sections) for text in (*(one.headings if at else ()), *one.remarks)]
    return Section(sections[0].headings, [entry for one in sections for entry in one.entries], remarks)


def _names(form: Form, heading: str) -> bool:
    return any(squash(name) in squash(heading) for name in (form.title, form.name, *form.aliases) if len(name) > 5)


def _repeats(entries: list[Entry]) -> bool:
    return len({entry.key for entry in entries}) < len(entries)


def _columns(form: Form, section: Section) -> Iterator[_Column]:
    entries = section.entries
    if empty := next((entry for entry in entries if not entry.cells), None):
        raise PaytableError(f"The line {quoted(empty.label)} needs a hand and then its pay, as in 'Flush 3 to 1'.")
    titles = _column_titles(section)
    places = max((entry.place for entry in entries), default=0) + 1
    if _repeats(entries) and 1 < places < len(entries):  # whole tables side by side, each with its own labels
        tops = [row.split("\t") if "\t" in row else _COLUMN.findall(row) for row in section.headings]
        names = next((top for top in tops if len(top) == places), [""] * places)
        for place, name in enumerate(names):
            yield _Column(name, [(entry, entry.cells[0]) for entry in entries if entry.place == place], section)
        return
    entries = _with_spaced_numbers_settled(entries, len(titles))
    width = max((len(entry.cells) for entry in entries), default=0)
    titles = titles if len(titles) >= width > 1 or len(titles) == width else [""] * width
    for at in _pay_columns(form, entries, titles[:width]):
        ragged = [entry for entry in entries if len(entry.cells) < width]
        others_are_extras = all(re.search(f"(?i){_NOT_PAYS}", title) for title in titles[at + 1 : width])
        cells = [(entry, entry.cells[at]) for entry in entries if len(entry.cells) == width]
        if ragged and at == 0 and others_are_extras:
            cells += [(entry, entry.cells[0]) for entry in ragged]
        elif ragged and _names(form, titles[at]) and all(len(entry.cells) == 1 for entry in ragged):
            cells += [(entry, entry.cells[0]) for entry in ragged if entry.key in form.shorthand]
        elif ragged and not any(_names(form, title) for title in titles):
            raise PaytableError(
                f"{quoted(ragged[0].label)} has fewer pays than other lines, so its column is unclear. Paste one table."
            )
        yield _Column(titles[at], cells, section)


def _column_titles(section: Section) -> list[str]:
    """Of the columns that hold numbers."""
    row = section.headings[-1] if section.headings else ""
    titles = row.split("\t") if "\t" in row else _COLUMN.findall(row)
    if "\t" not in row and len(section.headings) > 2 and all(map(_COLUMN.fullmatch, section.headings[-2:])):
        titles = [heading for heading in section.headings if _COLUMN.fullmatch(heading)]  # one cell to a row
    return [title for title in map(str.strip, titles) if title and not re.fullmatch(f"(?i){_NOT_VALUES}", title)]


def _with_spaced_numbers_settled(entries: list[Entry], titled_columns: int) -> list[Entry]:
    """`1 000` is a thousand, and `40 100` is two columns if the rest of the table has two."""
    plain_width = max([titled_columns, *(len(e.cells) for e in entries if not any(map(_SPACED.match, e.cells)))])
    settled = []
    for entry in entries:
        cells = []
        for cell in entry.cells:
            if not _SPACED.match(cell) or " 0" in cell:
                cells.append(cell)
            elif len(entry.cells) < plain_width:
                cells += cell.split(" ", 1)
            elif _SPACED.findall(cell)[0].endswith(" 500"):
                cells.append(cell)
            else:
                raise PaytableError(
                    f"{quoted(cell)} could be one number or two. Write it without a space, or give one."
                )
        settled.append(entry._replace(cells=cells))
    return settled


def _pay_columns(form: Form, entries: list[Entry], titles: list[str]) -> list[int]:
    """By their headings; and among the rest, by what they hold."""
    places = [at for at, title in enumerate(titles) if not re.search(f"(?i){_NOT_PAYS}", title)]
    if len(places) < 2:
        return places
    held = {at: [entry.cells[at] for entry in entries if at < len(entry.cells) and entry.cells[at]] for at in places}
    share = r"[-+]?0?\.\d+|1 in .*" + ("" if form.progressive else r"|.*%")
    places = [at for at in places if not all(re.fullmatch(share, cell) for cell in held[at])]
    odds = [at for at in places if any(_RATIO.search(cell) or " for " in cell for cell in held[at])]
    return odds if odds and not any(titles) else places


def _pays(form: Form, column: _Column) -> tuple[dict[str, Pay], list[str]]:
    cells: dict[str, str] = {}
    for entry, cell in column.cells:
        if entry.key in cells:
            raise PaytableError(f"{quoted(entry.label)} repeats the line for {form.titles[entry.key]}. Give each once.")
        cells[entry.key] = cell
    cells = {key: cells[key] for key in form.titles if cells.get(key, BLANK) != BLANK}
    section = column.section
    unread = (re.sub(r"(?i)\b(?:to|for)[ -]1\b", "", remark) for remark in section.remarks)
    notes = [
        f"was read without {quoted(remark)}."
        for remark, rest in zip(section.remarks, unread, strict=True)
        if re.search(r"\d", rest)
    ]
    if _stake_comes_first(list(cells.values())):
        cells = {key: _RATIO.sub(r"\3 to \1", cell) for key, cell in cells.items()}
        notes.append("puts the stake first, so 1:40 was read as 40 to 1.")
    headings = " \t".join((column.heading, *section.headings))
    if not _names(form, headings) and (other := _other_bet_named(headings)):
        notes.append(f"was given a table headed {other}. Check that this is the right one.")
    word = _meaning_of_bare_numbers((column.heading, *section.headings, *section.remarks))
    stake = _PER_STAKE.search(column.heading) or _PER_STAKE.search(headings)
    if stake and not form.progressive and all(re.fullmatch(r"[$€£]?[\d,.]+", cell) for cell in cells.values()):
        size = stake[1] or stake[2]
        cells = {key: f"{cell} {word or 'to'} {size}" for key, cell in cells.items()}
        notes.append(f"gives the pays for a stake of {size}, so each was divided by that.")
    return {key: read_pay(cell, progressive=form.progressive, bare_word=word) for key, cell in cells.items()}, notes


def _meaning_of_bare_numbers(around: tuple[str, ...]) -> str | None:
    """`to` or `for`, from the first of these headings and remarks that says."""
    for text in around:
        found = {word.lower() for word in re.findall(r"(?i)(?<![\d,] )(?<!\d)\b(to|for)[ -]1\b", text)}
        if len(found) == 1 or re.search(f"(?i){_WITH_THE_STAKE}", text):
            return found.pop() if len(found) == 1 else "for"
    return None


def _other_bet_named(headings: str) -> str | None:
    """A bet whose name is also a hand's, or a word that many tables use, does not count."""
    named = (
        bet
        for bet, aliases in USUAL_BETS.items()
        for name in (bet, *aliases)
        if "-" in name and squash(name) in squash(headings)
    )
    return next((bet for bet in named if bet not in SYNONYMS), None)


def _stake_comes_first(cells: list[str]) -> bool:
    """`cells` are in order of strength. `1 to 2` is a half, unless better hands would then all pay less."""
    ratios = [match for cell in cells if (match := _RATIO.fullmatch(cell))]
    turned = [match for match in ratios if match[1] == "1" and match[3].replace(",", "").isdigit() and match[3] != "1"]
    sizes = [int(match[3].replace(",", "")) for match in turned]
    spelt = all(match[2].lower() == "to" for match in turned)
    if turned and all(match[1] == "1" for match in ratios):
        return (len(sizes) > 2 and all(a <= b for a, b in pairwise(sizes))) if spelt else max(sizes) > 2
    if not spelt and max(sizes) > 2:
        text = turned[sizes.index(max(sizes))][0]
        raise PaytableError(f"{quoted(text)} puts the stake first, and other lines do not. Write each as '40 to 1'.")
    return False
