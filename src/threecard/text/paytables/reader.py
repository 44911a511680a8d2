"""Reads a paytable as people write or paste it: shorthand, or hands and pays in any layout."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from threecard.core.errors import ChoiceError, PaytableError, located, quoted
from threecard.core.files import require_small
from threecard.core.names import counted, listed, normalize_name
from threecard.game.wager import JACKPOT, PUSH, Pay, Wager
from threecard.text.notation.hand_names import SYNONYMS
from threecard.text.notation.pays import read_pay
from threecard.text.paytables.paste_pairs import (
    ODDS,
    Entry,
    Section,
    paired,
    read_sections,
    unknown_line,
)
from threecard.text.paytables.paste_tokens import BLANK, REST, tidy_rows
from threecard.text.paytables.shorthand import line_list, read_shorthand, shorthand_in
from threecard.text.rule_files.catalogue import USUAL_BETS
from threecard.text.rule_files.templates import Template

_WITH_THE_STAKE = (
    r"decimal odds|includ\w+ (?:\w+ ){0,2}(?:stake|bet|wager)|(?:stake|bet|wager) included"
)
_PER_STAKE = re.compile(
    r"(?i)(?:^|\t|\b(?:per|for|on) (?:an? |each |every )?)[$€£]?(\d{1,4})(?: credits?| coins?)? (?:bet|wager|stake)"
    r"|\bper [$€£]?(\d{1,4})\b"
)
_LONGEST_TEXT, _MOST_ROWS = 20_000, 200
_NOT_PAYS = (
    r"combinations?|combos|count|ways|probability|chance|frequency|return(?!.{0,9}includ)|"
    r"contribution|envy(?: bonus)?|edge|ev\b"
)
_NOT_VALUES = r"(?:winning |poker |player'?s? )?hands?(?: type| rank\w*)?|outcome|event|result|description|example|rank|no\.|#"
_COLUMN = re.compile(
    rf"(?i){_NOT_VALUES}|{_NOT_PAYS}|(?:pay ?table|table|version|option|pt)[ -]?\w{{1,3}}\b"
    r"|pairs? ?plus|ante(?: bonus)?|(?:six|6)[ -]card(?: bonus)?|\w+ (?:bonus|up)|blind"
    r"|(?:pay\w*|odds|prize|award)(?: x)?(?: ?\(?(?:to|for) 1\)?)?"
)
_SAYS_NO_NUMBER = r"(?i)\b(?:to|for)[ -]1\b|\b[346][ -]card"
_RATIO = re.compile(r"(\d[\d.,]*) ?(to|[:/-]) ?(\d[\d.,]*)", re.IGNORECASE)
_SPACED = re.compile(r"\d{1,3}(?: \d{3})+")


class _Column(NamedTuple):
    """One whole table among those pasted."""

    heading: str
    cells: list[tuple[Entry, str]]
    section: Section
    unused: str = ""  # the other columns, in words


def read_paytable(template: Template, source: object) -> Wager | None:
    """The table in `source`: text, a list of shorthand numbers, or a mapping of line to pay. None for `none`."""
    with located(f"{template.blank.title} paytable"):
        if isinstance(source, Mapping):
            cells = [
                (Entry(read_line_name(template, str(label)), str(label), []), str(pay))
                for label, pay in source.items()
            ]
            pays, notes = _pays(template, _Column("", cells, Section()))
        else:
            text = ", ".join(map(str, source)) if isinstance(source, list | tuple) else str(source)
            require_small(text, "The text")
            if normalize_name(text) in ("none", "notoffered"):
                return None
            pays, notes = _read_text(template, text)
        if not pays:
            raise PaytableError(
                f"No pays found in {quoted(source)}. Write one number for each of {line_list(template)}, "
                f"or lines such as '{template.title(template.usual[-1])} 40 to 1', or 'none'."
            )
    return _finished(template, pays, notes)


def read_line_name(template: Template, label: str) -> str:
    if key := template.find(label):
        return key
    raise unknown_line(template, label)


def _finished(template: Template, pays: dict[str, Pay], notes: list[str]) -> Wager:
    if (
        not template.blank.progressive
        and template.known
        and all(pay.prize_cents for pay in pays.values())
    ):
        pays = {key: Pay(Fraction(pay.prize_cents, 100)) for key, pay in pays.items()}
        notes = [*notes, "is all money, so each amount was read as the win for one credit staked."]
    if (
        template.blank.progressive
        and template.one_more
        and not any(pay.meter_share for pay in pays.values())
    ):
        pays = {template.one_more: JACKPOT} | pays
    return replace(
        template.wager(pays), notes=tuple(f"{template.blank.title} {note}" for note in notes)
    )


def known_paytables(template: Template) -> list[Wager]:
    """The tables in circulation for a bet."""
    return [wager for text in template.known if (wager := read_paytable(template, text))]


def _read_text(template: Template, text: str) -> tuple[dict[str, Pay], list[str]]:
    if len(text) > _LONGEST_TEXT or len(text.strip().splitlines()) > _MOST_ROWS:
        raise PaytableError(
            f"The text from {quoted(text.strip())} is too long for a title and pays. Paste the table alone."
        )
    rows = tidy_rows(text)
    if numbers := shorthand_in(template, rows):
        return read_shorthand(template, numbers)
    sections = read_sections(template, rows)
    named = [
        section
        for section in sections
        if _names(template, " ".join(section.headings)) and section.items
    ]
    wanted = [
        (section, paired(template, section))
        for section in (named if len(sections) > 1 and named else sections)
    ]
    every = [entry for _, entries in wanted for entry in entries]
    if len(wanted) > 1 and not _repeats(every):  # one table, with subheadings
        first, *later = (section for section, _ in wanted)
        first.remarks += [
            text for section in later for text in (*section.headings, *section.remarks)
        ]
        first.fault = next((section.fault for section, _ in wanted if section.fault), None)
        wanted = [(first, every)]
    try:
        if fault := next((section.fault for section, _ in wanted if section.fault), None):
            raise fault
        columns = [
            column for section, entries in wanted for column in _columns(template, section, entries)
        ]
        columns = [column for column in columns if _names(template, column.heading)] or columns
        readings = {
            template.text(_finished(template, *reading)): reading
            for column in columns
            if (reading := _pays(template, column))[0]
        }
    except PaytableError as error:
        error.understood = _understood(template, every) | dict.fromkeys(error.understood or (), "")
        raise
    if len(readings) > 1:
        raise ChoiceError(
            f"The text holds {len(readings)} tables. Give one of them: {listed(readings, 'or')}.",
            tuple(readings),
        )
    pays, notes = next(iter(readings.values()), ({}, []))
    others = len(sections) - len(named) if len(sections) > 1 and named else 0
    return pays, notes + [
        f"was read from under its own heading, without the {counted(others, 'other table')}."
    ] * bool(others)


def _understood(template: Template, entries: list[Entry]) -> dict[str, str]:
    """By line: its pay; or nothing, where that is the doubt."""
    keys = Counter(entry.key for entry in entries if entry.key != REST)
    found = dict.fromkeys(keys, "")
    for entry in entries:
        if keys[entry.key] == 1 and len(set(entry.cells)) == 1:
            with suppress(PaytableError):
                read_pay(entry.cells[0], progressive=template.blank.progressive)
                found[entry.key] = entry.cells[0]
    return found


def _names(template: Template, heading: str) -> bool:
    return any(
        normalize_name(name) in normalize_name(heading)
        for name in (template.blank.title, template.blank.name, *template.aliases)
        if len(name) > 5
    )


def _repeats(entries: list[Entry]) -> bool:
    return len({entry.key for entry in entries}) < len(entries)


def _columns(template: Template, section: Section, entries: list[Entry]) -> Iterator[_Column]:
    entries = [entry for entry in entries if entry.cells or entry.key not in (REST, "high-card")]
    entries = [
        entry
        for entry in entries
        if entry.key != REST or len(entry.cells) == 1 or "push" in str(entry).lower()
    ]
    if empty := next((entry for entry in entries if not entry.cells), None):
        raise PaytableError(
            f"The line {quoted(empty.label)} needs a hand and then its pay, as in 'Flush 3 to 1'."
        )
    titles, met = _column_titles(section), Counter[str]()
    if (
        len(entries) - len({entry.key for entry in entries}) > 1
    ):  # whole tables, each with its own labels
        tables: dict[int, list[tuple[Entry, str]]] = {}
        for entry in entries:
            tables.setdefault(met[entry.key], []).append((entry, entry.cells[0]))
            met[entry.key] += 1
        tops = [
            row.split("\t") if "\t" in row else _COLUMN.findall(row) for row in section.headings
        ]
        names = next((top for top in tops if len(top) == len(tables)), [""] * len(tables))
        once = [
            (entry, entry.cells[0])
            for entry in entries
            if met[entry.key] == 1 and entry.key in template.shorthand
        ]
        for name, cells in zip(
            names, tables.values(), strict=True
        ):  # a line given once is in the table that needs it
            yield _Column(name, cells + once * _names(template, name), section)
        return
    entries = _with_spaced_numbers_settled(entries, len(titles))
    width = max((len(entry.cells) for entry in entries if entry.key != REST), default=0)
    titles = next(
        (own for own in (titles, section.row_titles) if len(own) >= width > 1 or len(own) == width),
        [""] * width,
    )
    ragged = [entry for entry in entries if len(entry.cells) < width and entry.key != REST]
    places = _pay_columns(template, entries, titles[:width])
    for at in places:
        others = [title or f"column {n + 2}" for n, title in enumerate(titles[:width]) if n != at]
        cells = [(entry, entry.cells[at]) for entry in entries if len(entry.cells) >= width]
        cells += [
            (entry, entry.cells[0])
            for entry in entries
            if len(entry.cells) < width and entry.key == REST
        ]
        if ragged and places == [0]:
            cells += [(entry, entry.cells[0]) for entry in ragged]
        elif (
            ragged
            and _names(template, titles[at])
            and all(len(entry.cells) == 1 for entry in ragged)
        ):
            cells += [
                (entry, entry.cells[0]) for entry in ragged if entry.key in template.shorthand
            ]
        elif ragged and not any(_names(template, title) for title in titles):
            raise PaytableError(
                f"{quoted(ragged[0].label)} has fewer pays than other lines, so its column is unclear. Paste one table."
            )
        yield _Column(titles[at], cells, section, listed(map(quoted, others)) if others else "")


def _column_titles(section: Section) -> list[str]:
    """Of the columns that hold numbers."""
    row = section.headings[-1] if section.headings else ""
    titles = row.split("\t") if "\t" in row else _COLUMN.findall(row)
    if (
        "\t" not in row
        and len(section.headings) > 2
        and all(map(_COLUMN.fullmatch, section.headings[-2:]))
    ):
        titles = [
            heading for heading in section.headings if _COLUMN.fullmatch(heading)
        ]  # one cell to a row
    return [
        title
        for title in map(str.strip, titles)
        if title and not re.fullmatch(f"(?i){_NOT_VALUES}", title)
    ]


def _with_spaced_numbers_settled(entries: list[Entry], titled_columns: int) -> list[Entry]:
    """`1 000` is a thousand, and `40 100` is two columns if the rest of the table has two."""
    plain_width = max(
        [titled_columns, *(len(e.cells) for e in entries if not any(map(_SPACED.match, e.cells)))]
    )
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


def _pay_columns(template: Template, entries: list[Entry], titles: list[str]) -> list[int]:
    """By their headings; and among the rest, by what they hold."""
    places = [at for at, title in enumerate(titles) if not re.search(f"(?i){_NOT_PAYS}", title)]
    by_key = {entry.key: entry.cells for entry in entries if entry.key != REST}
    held = {
        at: [
            cells[at]
            for key in template.in_order(by_key)
            if any((cells := by_key[key])[at : at + 1])
        ]
        for at in places
    }

    def could_pay(cells: list[str]) -> bool:
        """Chances are small, and counts fall as hands get better."""
        bare = [
            float(cell.replace(",", ""))
            for cell in cells
            if re.fullmatch(r"\d{1,3}(,\d{3})+|\d*\.?\d+", cell)
        ]
        shares = all(re.fullmatch(r"1 in .*|-?[\d.]+ ?%|-?\d?\.\d{3,}.*", cell) for cell in cells)
        return not shares and not (
            len(bare) == len(cells) > 1 and (bare[0] > bare[-1] or max(bare) < 1)
        )

    possible = [at for at in places if could_pay(held[at])] if len(places) > 1 else places
    marked = [
        at for at in possible if any(map(ODDS.search, held[at])) or _names(template, titles[at])
    ]
    return (possible if all(titles) else marked) or possible or places


def _pays(template: Template, column: _Column) -> tuple[dict[str, Pay], list[str]]:
    cells, section = _by_line(template, column.cells), column.section
    unread = (
        text
        for text in (*section.headings, *section.remarks)
        if re.search(r"\d", re.sub(_SAYS_NO_NUMBER, "", text))
    )
    notes = [
        f"was read without {quoted(' '.join(text.split()))}."
        for text in unread
        if not _PER_STAKE.search(text)
    ]
    notes += [f"was read without the numbers under {column.unused}."] * bool(column.unused)
    if _stake_comes_first(list(cells.values())):
        cells = {key: _RATIO.sub(r"\3 to \1", cell) for key, cell in cells.items()}
        notes.append("puts the stake first, so 1:40 was read as 40 to 1.")
    headings = " \t".join((column.heading, *section.headings))
    if not _names(template, headings) and (other := _other_bet_named(headings)):
        notes.append(f"was given a table headed {other}. Check that this is the right one.")
    word = _meaning_of_bare_numbers(
        (column.heading, *section.headings, *section.remarks, *section.row_titles)
    )
    stake = _PER_STAKE.search(column.heading) or _PER_STAKE.search(headings)
    if (
        stake
        and not template.blank.progressive
        and all(re.fullmatch(r"[$€£]?[\d,.]+", cell) for cell in cells.values())
    ):
        size = stake[1] or stake[2]
        cells = {key: f"{cell} {word or 'to'} {size}" for key, cell in cells.items()}
        notes.append(f"gives the pays for a stake of {size}, so each was divided by that.")
    read = partial(
        read_pay,
        progressive=template.blank.progressive,
        meters=[one.name for one in template.blank.meters],
    )
    pays = {key: read(cell, bare_word=word) for key, cell in cells.items()}
    for key, cell in cells.items():
        if (
            pays[key] == PUSH
            and not template.blank.progressive
            and "for" in f"{cell} {word}".lower()
            and cell[0].isdigit()
        ):
            notes.append(
                f"pays 1 for 1 on {template.title(key)}, which only returns the stake. If it wins, the table means "
                "'to 1'."
            )
    return pays, notes


def _by_line(template: Template, given: list[tuple[Entry, str]]) -> dict[str, str]:
    """The cells that hold a pay, the weakest hand first. All other hands can lose, which needs no line, or push."""
    cells: dict[str, str] = {}
    for entry, cell in given:
        key = entry.key
        if key in (REST, "high-card") and re.fullmatch(r"(?i)|-1(\.0+)?|0|los\w+", cell):
            continue
        if key == REST:
            if not cell.lower().startswith("push"):
                raise unknown_line(template, entry.label)
            if any(
                line.pay == PUSH for line in template.blank.lines
            ):  # a written bet has its own way to say that
                continue
            key = "high-card-or-better"
        if cells.setdefault(key, cell) != cell:
            raise PaytableError(
                f"{quoted(entry.label)} repeats the line for {template.title(key)}. Give each once."
            )
    return {key: cells[key] for key in template.in_order(cells) if cells[key] != BLANK}


def _meaning_of_bare_numbers(around: tuple[str, ...]) -> str | None:
    """`to` or `for`, from the first of these headings and remarks that says."""
    for text in around:
        found = {
            word.lower() for word in re.findall(r"(?i)(?<![\d,] )(?<!\d)\b(to|for)[ -]1\b", text)
        }
        if len(found) == 1 or re.search(f"(?i){_WITH_THE_STAKE}", text):
            return found.pop() if len(found) == 1 else "for"
    return None


def _other_bet_named(headings: str) -> str | None:
    """A bet whose name is also a hand's, or a word that many tables use, does not count."""
    named = (
        bet
        for bet, aliases in USUAL_BETS.items()
        for name in (bet, *aliases)
        if "-" in name and normalize_name(name) in normalize_name(headings)
    )
    return next((bet for bet in named if bet not in SYNONYMS), None)


def _stake_comes_first(cells: list[str]) -> bool:
    """`cells` are in order of strength. `1 to 2` is a half, unless better hands would then all pay less."""
    ratios = [match for cell in cells if (match := _RATIO.fullmatch(cell))]
    turned = [
        match
        for match in ratios
        if match[1] == "1" and match[3].replace(",", "").isdigit() and match[3] != "1"
    ]
    sizes = [int(match[3].replace(",", "")) for match in turned]
    spelt = all(match[2].lower() == "to" for match in turned)
    if turned and all(match[1] == "1" for match in ratios):
        return (
            (len(sizes) > 2 and all(a <= b for a, b in pairwise(sizes)))
            if spelt
            else max(sizes) > 2
        )
    if not spelt and max(sizes) > 2:
        text = turned[sizes.index(max(sizes))][0]
        raise PaytableError(
            f"{quoted(text)} puts the stake first, and other lines do not. Write each as '40 to 1'."
        )
    return False
