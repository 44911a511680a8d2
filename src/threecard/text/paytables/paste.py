"""Reads a pasted paytable whole, or refuses it.

The text goes through `rows`, `tokens`, `sections` and `columns` in that order, and `remarks` reads
the rows that give no hand a pay.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from threecard.core.errors import ChoiceError, PaytableError, quoted
from threecard.core.names import listed
from threecard.game.wager import PUSH, Wager
from threecard.text.notation.pays import read_pay
from threecard.text.paytables.columns import Column, names_the_bet, pay_columns
from threecard.text.paytables.given import unknown_line, with_pays
from threecard.text.paytables.lines import Paytable
from threecard.text.paytables.remarks import (
    CONDITION,
    meaning_of_numbers,
    remark_notes,
)
from threecard.text.paytables.rows import tidy_rows
from threecard.text.paytables.sections import (
    Entry,
    Section,
    paired,
    read_sections,
    shorthand_in,
)
from threecard.text.paytables.shorthand import shorthand_pays
from threecard.text.paytables.tokens import NO_PAY, OTHER_HANDS, Tokenizer, of_kind

_LONGEST_TEXT = 20_000
_MOST_ROWS = 200
_RATIO = re.compile(r"(?i)(\d[\d.,]*) ?(to|[:/-]) ?(\d[\d.,]*)")
_BARE_NUMBER = re.compile(
    r"(?i)(?P<sign>[$€£])?(?P<number>[\d,. ]+)(?:x|(?P<unit>credits?|[$€£]))?"
)
# It heads a table of envy bonuses, and not a table that has a column for them.
_ENVY_HEADING = re.compile(r"(?i)(?!.*\bpay\w*\W+envy).*envy")


def read_paste(table: Paytable, text: str) -> Wager | None:
    """Return the bet with the pays in the text, or None if it holds no pay."""
    if len(text) > _LONGEST_TEXT or len(text.strip().splitlines()) > _MOST_ROWS:
        raise PaytableError(
            f"The text from {quoted(text.strip())} is too long for a title and pays. "
            "Paste the table alone."
        )
    sections = read_sections(table, tidy_rows(text, table.find))
    wanted = _sections_of_the_bet(table, sections)
    try:
        readings = [wager for section in wanted for wager in _read_section(table, section) if wager]
    except PaytableError as error:
        entries = [entry for section in wanted for entry in paired(table, section)]
        error.understood = _understood(entries) | (error.understood or {})
        raise
    by_text = {table.text(wager): wager for wager in readings}
    if len(by_text) > 1:
        raise ChoiceError(
            f"The text holds {len(by_text)} tables. Give one of them: {listed(by_text, 'or')}.",
            tuple(by_text),
        )
    if not readings:
        return None
    notes = readings[0].notes
    if table.bet.progressive and "envy" in text.lower():
        notes += (f"{table.bet.title} keeps its envy bonuses. To change them, set envy.",)
    return replace(readings[0], notes=notes)


def read_lines(table: Paytable, lines: list[tuple[str, str]]) -> Wager | None:
    """Return the bet with pays that are given line by line, each as a key and its text."""
    entries = [Entry(key, table.title(key), [pay]) for key, pay in lines]
    return _read_column(table, Section(), Column("", entries))


def _sections_of_the_bet(table: Paytable, sections: list[Section]) -> list[Section]:
    """Return the sections that are not another bet's. Those that make up one table are joined."""
    first, *later = sections
    sections = [first, *(one for one in later if not any(map(_ENVY_HEADING.match, one.headings)))]
    named = [one for one in sections if any(names_the_bet(table, row) for row in one.headings)]
    # `Bonus on the Ante` names the Ante Bonus too.
    named = named or [one for one in sections if _has_the_titles_words(table, one)]
    own_hands = {key for section in named for key in _hands_in(section)}
    wanted = [one for one in sections if one in named or not _is_foreign(table, one, own_hands)]
    if not wanted and table.known:
        raise PaytableError(
            f"The table is headed {quoted(_other_bet(table, first))}, which is another bet. "
            f"If it is meant for {table.bet.title}, remove that heading."
        )
    wanted = wanted or sections
    hands = Counter(key for section in wanted for key in set(_hands_in(section)))
    if max(hands.values(), default=2) > 1:
        return wanted
    for section in wanted[1:]:
        wanted[0].absorb(section)
    return wanted[:1]


def _has_the_titles_words(table: Paytable, section: Section) -> bool:
    words = set(table.bet.title.lower().split())
    return any(words <= set(re.findall(r"\w+", heading.lower())) for heading in section.headings)


def _hands_in(section: Section) -> list[str]:
    hands = of_kind(chain.from_iterable(row.tokens for row in section.rows), "hand")
    return [hand.value for hand in hands if hand.value != OTHER_HANDS]


def _other_bet(table: Paytable, section: Section) -> str | None:
    names = of_kind(Tokenizer(table).tokens("\t".join(section.headings)), "other bet")
    return names[0].value if names else None


def _is_foreign(table: Paytable, section: Section, own_hands: set[str]) -> bool:
    """Say whether a section is headed by another bet, or pays again the hands that this one has."""
    repeats = len(own_hands.intersection(_hands_in(section))) > 1
    is_conditional = any(map(CONDITION.search, section.headings))
    return bool(_other_bet(table, section)) or (repeats and not is_conditional)


def _read_section(table: Paytable, section: Section) -> Iterator[Wager | None]:
    """Yield the bet as each of the section's columns of pays would have it."""
    numbers = shorthand_in(table, section)
    entries = [] if numbers else paired(table, section)
    if section.faults:
        raise section.faults[0]
    if numbers:
        word, stake = meaning_of_numbers(table, "", section.headings + section.footnotes)
        if word not in (None, _usual_word(table)) or stake not in (None, "1"):
            raise PaytableError(
                f"Shorthand is always '{_usual_word(table)} 1', and the text says otherwise. "
                "Name each hand beside its pay."
            )
        notes = list(remark_notes(section.headings, section.footnotes))
        yield with_pays(table, shorthand_pays(table, numbers), notes)
    for column in pay_columns(table, section.headings, entries):
        yield _read_column(table, section, column)


def _usual_word(table: Paytable) -> str:
    return "for" if table.bet.progressive else "to"


def _understood(entries: list[Entry]) -> dict[str, str]:
    """Return each line's pay as it was written, or nothing where that is in doubt."""
    found: dict[str, str] = {}
    for key, _, cells in entries:
        found[key] = cells[0] if len(set(cells)) == 1 and key not in found else ""
    found.pop(OTHER_HANDS, None)
    return found


def _read_column(table: Paytable, section: Section, column: Column) -> Wager | None:
    cells = _cells_by_line(table, column.entries)
    notes = list(remark_notes(section.headings, section.footnotes))
    if _stake_comes_first(list(cells.values())):
        cells = {key: _RATIO.sub(r"\3 to \1", cell) for key, cell in cells.items()}
        notes.append("puts the stake first, so 1:40 was read as 40 to 1.")
    if re.search(r"(?i)\bfor[ -]1\b", column.title):
        # Under such a title, the mark in `41-1` or `41:1` stands for `for`.
        cells = {key: re.sub(r" ?[:/-] ?(?=1$)", " for ", cell) for key, cell in cells.items()}
    bare = {key: match for key, cell in cells.items() if (match := _BARE_NUMBER.fullmatch(cell))}
    if bare:
        word, stake = meaning_of_numbers(table, column.title, section.headings + section.footnotes)
        prizes = [key for key, match in bare.items() if match["sign"] or match["unit"]]
        if stake:
            notes.append(f"gives the pays for a stake of {stake}, so each was divided by that.")
        elif len(prizes) == len(cells) and table.known and not table.bet.progressive:
            stake = "1"
            notes.append("is all money, so each amount was read as the win for one credit staked.")
        for key, match in bare.items():
            if stake or (word and key not in prizes):
                cells[key] = f"{match['number']} {word or _usual_word(table)} {stake or 1}"
    meters = [meter.name for meter in table.bet.meters]
    pays = {}
    for key, cell in cells.items():
        pays[key] = read_pay(cell, progressive=table.bet.progressive, meters=meters)
        if pays[key] == PUSH and not table.bet.progressive and "for" in cell.lower():
            notes.append(
                f"pays 1 for 1 on {table.title(key)}, which only returns the stake. "
                "If it wins, the table means 'to 1'."
            )
    return with_pays(table, pays, notes) if pays else None


def _cells_by_line(table: Paytable, entries: list[Entry]) -> dict[str, str]:
    """Return the cells that hold a pay, weakest hand first. The other hands may only push."""
    cells: dict[str, str] = {}
    for entry in entries:
        key = entry.key
        cell = entry.cells[0]
        if key == OTHER_HANDS:
            if not cell.lower().startswith("push"):
                raise unknown_line(table, entry.label)
            if any(line.pay == PUSH for line in table.bet.lines):
                # The bet has its own way to say that.
                continue
            key = "high-card-or-better"
        if cells.setdefault(key, cell) != cell:
            raise PaytableError(
                f"{quoted(entry.label)} repeats the line for {table.title(key)}. Give each once."
            )
    return {key: cells[key] for key in table.in_order(cells) if cells[key] != NO_PAY}


def _stake_comes_first(cells: list[str]) -> bool:
    """Say whether odds are written as `1:40`. The cells are in order, weakest hand first.

    `1 to 2` is a half, unless better hands would then all pay less.
    """
    ratios = [match for cell in cells if (match := _RATIO.fullmatch(cell))]
    turned = [one for one in ratios if one[1] == "1" and re.fullmatch(r"(?!1$)[\d,]+", one[3])]
    if not turned:
        return False
    sizes = [int(ratio[3].replace(",", "")) for ratio in turned]
    is_throughout = all(ratio[1] == "1" for ratio in ratios)
    if all(ratio[2].lower() == "to" for ratio in turned):
        return is_throughout and len(sizes) > 2 and sizes == sorted(sizes)
    if max(sizes) > 2 and not is_throughout:
        largest = turned[sizes.index(max(sizes))][0]
        raise PaytableError(
            f"{quoted(largest)} puts the stake first, and other lines do not. "
            "Write each as '40 to 1'."
        )
    return max(sizes) > 2
