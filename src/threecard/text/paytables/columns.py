"""Tells a pasted table's pays from its other columns: counts, chances, envy and other bets."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from threecard.core.errors import PaytableError, quoted
from threecard.text.paytables.lines import Paytable
from threecard.text.paytables.remarks import ODDS
from threecard.text.paytables.sections import Entry
from threecard.text.paytables.tokens import OTHER_HANDS, TABLE_LABEL, Tokenizer, of_kind

_LOSS = re.compile(r"(?i)|-1(\.0+)?|0|los\w+")
_NOT_PAYS = (
    r"combinations?|combos|count|ways|probability|chance|frequency|return(?!.{0,9}includ)"
    r"|contribution|envy(?: bonus)?|edge|\bev\b"
)
_NOT_NUMBERS = (
    r"(?:winning |poker |player'?s? )?hands?(?: type| rank\w*)?|outcome|event|result|description"
    r"|example|rank|no\.|#|(?:total )?points|score|total"
)
_TITLE = re.compile(
    rf"(?i){_NOT_NUMBERS}|{_NOT_PAYS}|{TABLE_LABEL}"
    r"|pairs? ?plus|ante(?: bonus)?|(?:six|6)[ -]card(?: bonus)?|\w+ (?:bonus|up)|blind"
    r"|(?:pay\w*|odds|prize|award)(?: x)?(?: ?\(?(?:to|for) 1\)?)?"
)
_SPACED = re.compile(r"\d{1,3}(?: \d{3})+")
_CHANCE = re.compile(r"1 in .*|-?[\d.]+ ?%|-?\d?\.\d{3,}.*")
_COUNT = re.compile(r"\d{1,3}(,\d{3})+|\d*\.?\d+")


class Column(NamedTuple):
    """One whole paytable among those pasted."""

    title: str
    entries: list[Entry]  # Each has one cell.


def names_the_bet(table: Paytable, heading: str) -> bool:
    return bool(of_kind(Tokenizer(table).tokens(heading), "this bet"))


def pay_columns(table: Paytable, headings: list[str], entries: list[Entry]) -> Iterator[Column]:
    """Yield each column that could be this bet's pays."""
    entries = [entry for entry in entries if not _is_the_losing_row(entry)]
    for entry in entries:
        if not entry.cells:
            raise PaytableError(
                f"The line {quoted(entry.label)} needs a hand and then its pay, "
                "as in 'Flush 3 to 1'."
            )
    if len(entries) - len({entry.key for entry in entries}) > 1:
        entries = _side_by_side(entries)
    titles = _column_titles(headings)
    entries = _with_spaced_numbers_settled(entries, len(titles))
    width = max((len(entry.cells) for entry in entries), default=0)
    if len(titles) < width or width == 1 < len(titles):
        titles = [""] * width
    full = [entry for entry in entries if len(entry.cells) == width]
    short = [entry for entry in entries if len(entry.cells) < width]
    places = _places_of_pays(table, full, titles[:width])
    for at in places:
        own = [entry._replace(cells=[entry.cells[at]]) for entry in full]
        if places == [0] and not names_the_bet(table, titles[at]):
            own += [entry._replace(cells=entry.cells[:1]) for entry in short]
        else:
            own += _own_strays(table, titles[at], short)
        yield Column(titles[at], own)


def _is_the_losing_row(entry: Entry) -> bool:
    """Say whether an entry is for the hands below every line, and gives them nothing."""
    if entry.key not in (OTHER_HANDS, "high-card"):
        return False
    if any(cell.lower().startswith("push") for cell in entry.cells):
        return False
    if len(entry.cells) > 1 and any(map(_CHANCE.fullmatch, entry.cells)):
        return entry.key == OTHER_HANDS or any(map(_LOSS.fullmatch, entry.cells))
    return all(_LOSS.fullmatch(cell) or re.fullmatch(r"[\d,]{5,}", cell) for cell in entry.cells)


def _side_by_side(entries: list[Entry]) -> list[Entry]:
    """Make one table with several columns of tables that each have their own labels."""
    merged: dict[str, Entry] = {}
    for key, label, cells in entries:
        merged.setdefault(key, Entry(key, label, [])).cells.extend(filter(None, cells))
    return list(merged.values())


def _own_strays(table: Paytable, title: str, strays: list[Entry]) -> list[Entry]:
    """Of the lines that only some columns have, return those of the column with this title.

    The column that is headed by the bet's name has the bet's usual hands, and no others.
    """
    own = []
    for entry in strays:
        is_clear = len(entry.cells) == 1 and entry.key != table.one_more
        if entry.key == OTHER_HANDS:
            own.append(entry._replace(cells=entry.cells[:1]))
        elif not is_clear or not names_the_bet(table, title):
            raise PaytableError(
                f"{quoted(entry.label)} has fewer pays than other lines, so its column is unclear. "
                "Paste one table."
            )
        elif entry.key in table.shorthand:
            own.append(entry)
    return own


def _column_titles(headings: list[str]) -> list[str]:
    """Return the titles of the columns that hold numbers."""
    if len(headings) > 2 and all(map(_TITLE.fullmatch, headings[-2:])):
        # The table was pasted a cell to a row.
        headings = ["\t".join(filter(_TITLE.fullmatch, headings))]
    found: list[str] = []
    for heading in headings:
        cells = heading.split("\t") if "\t" in heading else _TITLE.findall(heading)
        titles = [cell for cell in cells if not re.fullmatch(f"(?i) *({_NOT_NUMBERS})? *", cell)]
        # Under a row of the bets' names, a row of `Pays` and `Pays` again adds nothing.
        if not (len(titles) == len(found) > 1 and len(set(titles)) == 1):
            found = titles
    return found


def _with_spaced_numbers_settled(entries: list[Entry], titled_columns: int) -> list[Entry]:
    """Read `1 000` as a thousand, and `40 100` as two cells if the rest of the table has two."""
    widths = [len(entry.cells) for entry in entries if not any(map(_SPACED.match, entry.cells))]
    width = max([titled_columns, *widths])
    settled = []
    for entry in entries:
        cells = []
        for cell in entry.cells:
            spaced = _SPACED.match(cell)
            if spaced and " 0" not in cell and len(entry.cells) < width:
                cells += cell.split(" ", 1)
            elif not spaced or " 0" in cell or spaced[0].endswith(" 500"):
                cells.append(cell)
            else:
                raise PaytableError(
                    f"{quoted(cell)} could be one number or two. "
                    "Write it without a space, or give one."
                )
        settled.append(entry._replace(cells=cells))
    return settled


def _places_of_pays(table: Paytable, entries: list[Entry], titles: list[str]) -> list[int]:
    """Return the columns that may hold the pays: by their titles, and then by what they hold."""
    every = list(range(len(titles)))
    named = [at for at in every if names_the_bet(table, titles[at])]
    places = [at for at in named or every if not re.search(f"(?i){_NOT_PAYS}", titles[at])]
    if len(places) == 1:
        return places
    cells = {entry.key: entry.cells for entry in entries if entry.key != OTHER_HANDS}
    weakest_first = [cells[key] for key in table.in_order(cells)]
    held = {at: [row[at] for row in weakest_first if row[at]] for at in every}
    return [at for at in places or every if _could_be_pays(held[at])] or places


def _could_be_pays(cells: list[str]) -> bool:
    """Judge a column, weakest hand first. Chances are small, and counts fall as hands improve."""
    if all(map(_CHANCE.fullmatch, cells)):
        return False
    if len(cells) < 2 or any(map(ODDS.search, cells)) or not all(map(_COUNT.fullmatch, cells)):
        return True
    numbers = [float(cell.replace(",", "")) for cell in cells]
    return numbers[0] <= numbers[-1] and max(numbers) >= 1
