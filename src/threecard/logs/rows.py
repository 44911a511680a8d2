"""Reads a log a row at a time. A row is kept, or reported, or is plainly no round."""

import re
import struct
from collections.abc import Hashable
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from threecard.core.errors import (
    AmountError,
    BetError,
    DealError,
    FileError,
    ThreecardError,
    located,
)
from threecard.core.names import listed, normalize_name
from threecard.core.progress import reporting
from threecard.game.model import RAISE_OF
from threecard.logs.findings import IMPOSSIBLE, UNREADABLE
from threecard.logs.header import HANDS, NEEDED, Header, is_header, read_header
from threecard.logs.layout import EMPTY, NO_ACTIONS, REMEMBERED, Layout, is_blank, read_hand
from threecard.logs.limits import MOST_ROWS, too_large
from threecard.logs.log import LINES_A_SHEET, NO_ACTION, ROW_TYPE, Log, Person, Setup
from threecard.logs.sheet import Sheet, open_log
from threecard.text.rule_files.catalogue import BUNDLED
from threecard.text.rule_files.rules import Rules, read_one_line

_TOTAL = re.compile(
    r"(?i)\W*+(?:(?:grand|sub|running|page|session|day)[ -]?)?(?:totals?|sum|average|mean)\b"
)
_LOG_WORDS = {"play", "fold", *map(normalize_name, BUNDLED)}
_LINES_BETWEEN_REPORTS = 4096
# The fields of a `Row`, with zeros for those that the audit fills in.
_ROW_BYTES = struct.Struct("<17q40x")


def read_log(source: object, rules: Rules) -> Log:
    """Read the rows, and settle none. `rules` are for those that do not name their own."""
    reader = _Reader(rules)
    sheets, reader.log.notes = open_log(source, rules)
    for sheet in sheets:
        reader.read_sheet(sheet)
    return reader.finished()


class _Who(NamedTuple):
    source: int
    seat: int
    person: int
    dealer_name: int


class _Numbering(dict[Any, int]):
    """Numbers its keys from 0, in the order in which they are first asked for."""

    def __missing__(self, key: object) -> int:
        return self.setdefault(key, len(self))


class _Reader:
    def __init__(self, rules: Rules) -> None:
        self.log = Log()
        self._given = rules
        self._values = bytearray()
        self._rule_sets = _Numbering()
        self._setups = _Numbering()
        self._people = _Numbering({Person(""): 0})
        self._labels = _Numbering({"": 0})
        self._spellings: dict[str, str] = {}
        # By a header's titles: the header, and its layouts by a row's `rules` cell.
        self._layouts: dict[Hashable, tuple[Header, dict[str, Layout]]] = {}
        self._setup = lru_cache(REMEMBERED)(self._read_setup)
        self._who = lru_cache(REMEMBERED)(self._read_who)
        self._header_count = 0
        self._row_count = 0
        self._total_lines: list[int] = []
        # The last round that had a sound row.
        self._round = 0
        self._round_dealer = 0
        self._round_seats: set[int] = set()

    def read_sheet(self, sheet: Sheet) -> None:
        first_line = len(self.log.sheets) * LINES_A_SHEET
        self.log.sheets.append(sheet.name)
        self._sheet = sheet
        self._net_so_far = 0
        self._follow(sheet.header)
        with reporting("Reading the log") as report:
            for number, cells in sheet.lines:
                self._row_count += 1
                if self._row_count % _LINES_BETWEEN_REPORTS == 0:
                    report(number / sheet.line_count)
                if self._row_count > MOST_ROWS:
                    raise too_large()
                try:
                    if any(cells):
                        self._read_row(first_line + number, cells)
                except ThreecardError as error:
                    self._set_aside(first_line + number, cells, error)

    def _follow(self, header: Header) -> None:
        self._header_count += 1
        key = header.titles, self._sheet.decimal_mark
        self._header, self._by_rules = self._layouts.setdefault(key, (header, {}))
        self._width = len(header.titles)
        self._rules_place = header.columns.get("rules", (self._width,))[0]
        self._layout("")

    def _layout(self, text: str) -> Layout:
        if text not in self._by_rules:
            rules = self._logged_rules(text) if text.strip() else self._given
            self._by_rules[text] = Layout(self._header, rules, self._sheet.decimal_mark)
        return self._by_rules[text]

    def _logged_rules(self, text: str) -> Rules:
        # A log with a progressive and no meter dates from when the meter started at 10,000.
        titles = self._header.titles
        if "progressive" in titles and "meter" not in titles and not re.search(r"\bmeter *=", text):
            text += " | meter=10000"
        with located("rules"):
            return read_one_line(text, stored=True)

    def _fitted(self, cells: list[str]) -> list[str]:
        """Return a row as wide as the header, with the one empty cell more that `Layout` needs."""
        return cells[: self._width] + [""] * max(self._width + 1 - len(cells), 1)

    def _read_row(self, line: int, given: list[str]) -> None:
        if len(given) > self._width and self._sheet.delimiter and _is_data(given[self._width]):
            raise AmountError(
                "The row has more cells than the header. "
                "Is a comma in an amount or a hand unquoted?"
            )
        cells = self._fitted(given)
        layout = self._layout(cells[self._rules_place])
        staked = self._setup(layout, layout.bet_cells(cells))
        if staked is None:
            _require_sitting_out(layout, cells)
            return
        setup, setup_numbers = staked
        cards = layout.cards(cells, setup)
        amounts = layout.amounts(*layout.amount_cells(cells))
        for meter, at in layout.meters.items():
            if cells[at] and (cents := layout.amount("meter", cells[at])) != EMPTY:
                self.log.meters[meter][line] = cents
        label, seat, name, dealer_name, table = layout.label_cells(cells)
        who = self._who(self._header_count, seat, name, dealer_name, table)
        number = self._number_round(line, label, who.seat, cards.dealer)
        # In this order, these are the fields of a `Row`.
        self._values += _ROW_BYTES.pack(line, number, *who, *setup_numbers, *cards, *amounts)
        self._net_so_far += amounts.paid

    def _read_setup(
        self, layout: Layout, cells: tuple[str, ...]
    ) -> tuple[Setup, tuple[int, int, int]] | None:
        """Return a row's setup, and its `setup`, `rules` and `action` as `Row` has them."""
        setup = layout.setup(*cells)
        if setup is None:
            return None
        action = RAISE_OF[setup.action] if setup.action else NO_ACTION
        return setup, (self._setups[setup], self._rule_sets[setup.rules], action)

    def _read_who(self, header_count: int, seat: str, name: str, dealer: str, table: str) -> _Who:
        seat = seat.strip()
        person = self._person(name) or (self._people[Person(seat, is_a_seat=True)] if seat else 0)
        source = self._labels[header_count, table.strip()]
        return _Who(source, self._labels[seat or name.strip()], person, self._person(dealer))

    def _person(self, text: str) -> int:
        """Return the number of a name, whatever its letter case and its spaces."""
        name = " ".join(text.split())
        return self._people[Person(self._spellings.setdefault(name.casefold(), name))]

    def _round_labelled(self, label: str) -> int:
        """Return a number that only this label has. A plain number needs no remembering."""
        if label.isdecimal() and len(label) < 18:
            return 2 * int(label) + 2
        return 2 * self._labels[label] + 1

    def _number_round(self, line: int, label: str, seat: int, dealer: int) -> int:
        """Return a row's `round`.

        A row with no label joins the round above if it has that dealer's hand, and either that
        round has a label, as with merged cells, or this is a new seat.
        """
        label = label.strip()
        same_dealer = dealer and dealer == self._round_dealer
        has_room = self._round > 0 or (seat and seat not in self._round_seats)
        if label or not (same_dealer and has_room):
            self._round = self._round_labelled(label) if label else -line
            self._round_dealer = dealer
            self._round_seats = set()
        self._round_seats.add(seat)
        return self._round

    def _set_aside(self, line: int, given: list[str], error: ThreecardError) -> None:
        """Report a row that could not be read, unless it is a header, a note or a total."""
        if is_header(given, self._given):
            self._follow(read_header(line % LINES_A_SHEET, given, self._given))
            return
        cells = self._fitted(given)
        layout = self._layout("")
        stakes = [cells[at] for one in self._by_rules.values() for at in one.stakes.values()]
        if not "".join([layout.text(cells, *layout.columns), *stakes]).strip(" \t`\x1a"):
            return
        if _is_total(layout, cells, self._net_so_far):
            self._total_lines.append(line)
            return
        self.log.report(
            line, IMPOSSIBLE if isinstance(error, DealError) else UNREADABLE, str(error)
        )
        # With no label, the row may belong to the round above it or to the one below.
        label = layout.text(cells, "round")
        self.log.incomplete += [self._round_labelled(label)] if label else [self._round, -line - 1]

    def finished(self) -> Log:
        log = self.log
        log.rows = np.frombuffer(self._values, ROW_TYPE)
        log.rule_sets = list(self._rule_sets)
        log.setups = list(self._setups)
        log.people = list(self._people)
        for header, layouts in self._layouts.values():
            stakes = {at for layout in layouts.values() for at in layout.stakes.values()}
            meters = {at for layout in layouts.values() for at in layout.meters.values()}
            if not stakes:
                raise FileError(
                    f"Line {header.line}: the header has no column for a stake such as ante. "
                    + NEEDED
                )
            log.unused_columns += [
                header.titles[at] for at in header.others if at not in stakes | meters
            ]
        if not len(log.rows) and any(finding.reason == NO_ACTIONS for finding in log.findings):
            raise FileError(NO_ACTIONS)
        if self._total_lines:
            places = listed(map(log.place, self._total_lines[:20]))
            log.notes.append(f"Rows of totals were passed over: {places}.")
        return log


def _is_data(cell: str) -> bool:
    """Say whether a cell beyond the header was pushed there by a stray comma, or is a note."""
    is_words = re.search(r"[^\W\d_]{3}", cell) and "|" not in cell
    return bool(cell.strip()) and (not is_words or normalize_name(cell) in _LOG_WORDS)


def _require_sitting_out(layout: Layout, cells: list[str]) -> None:
    """Refuse a row with no stake, unless it is for a seat that sat the round out."""
    texts = [layout.text(cells, name).casefold() for name in ("player", "action")]
    is_out = all(is_blank(text) or text in ("out", "sit out") for text in texts)
    if not is_out or layout.amount("net", layout.text(cells, "net")) not in (0, EMPTY):
        raise BetError("The row has cards, an action or a net, but no stake.")
    if not layout.text(cells, "seat"):
        raise BetError("The row has no stake and no cards, so it is not a round.")


def _is_total(layout: Layout, cells: list[str], net_so_far: int) -> bool:
    """Say whether a row without cards is called a total, or only adds up the nets above it."""
    for hand in HANDS:
        with suppress(ThreecardError):
            if read_hand(hand, (layout.text(cells, hand),)):
                return False
    with suppress(ThreecardError):
        is_bare = not layout.text(cells, *HANDS, "round", "seat", "action")
        if is_bare and layout.amount("net", layout.text(cells, "net")) == net_so_far:
            return True
    return any(map(_TOTAL.match, cells))
