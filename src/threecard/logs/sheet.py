"""A log as people save it: one or more sheets of numbered rows of text, each under a header."""

import csv
import io
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any, NamedTuple

from threecard.core.errors import FileError, LimitError, ThreecardError, located, quoted
from threecard.core.files import decode, file_errors, user_path
from threecard.core.names import listed
from threecard.logs.header import Header, columns_named, is_header, read_header
from threecard.logs.layout import read_hand
from threecard.logs.limits import LONGEST_LINE, MOST_BYTES, MOST_COLUMNS, MOST_ROWS, too_large
from threecard.logs.workbook import Line, Workbook
from threecard.text.rule_files.rules import Rules

_HEADER_WITHIN = 50  # lines
_DECIMALS = re.compile(r"\W*+(?:\d{1,3}(?:[.,]\d{3})*|\d+)([.,])\d\d?\W*+")


class Sheet(NamedTuple):
    name: str  # It is empty unless the workbook has several.
    header: Header
    lines: Iterator[Line]  # Those below the header.
    # These three are known only of text. The mark decides whether `1.000` is a thousand.
    delimiter: str = ""
    decimal_mark: str | None = None
    line_count: int = MOST_ROWS


def open_log(source: Any, rules: Rules) -> tuple[list[Sheet], list[str]]:
    """Return the sheets of a path, an open file or a DataFrame, and notes on any left out."""
    data = _bytes_of(source)
    if len(data) > MOST_BYTES:
        raise too_large()
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise FileError(
            "This is an old .xls workbook, or one with a password. Save it as .xlsx or CSV."
        )
    if data.startswith(b"PK\x03\x04"):
        return _workbook_sheets(Workbook(io.BytesIO(data)), rules)
    return [_text_sheet(data, rules)], []


def _bytes_of(source: Any) -> bytes:
    if isinstance(source, str | os.PathLike):
        path = user_path(source)
        with file_errors(source, "read"):
            if path.exists() and not path.is_file():
                raise FileError(f"{quoted(path)} is not a plain file. Save the log to one first.")
            if path.stat().st_size > MOST_BYTES:
                raise too_large()
            return path.read_bytes()
    if hasattr(source, "to_csv"):
        source = io.StringIO(source.to_csv(index=any(source.index.names)))
    if not hasattr(source, "read"):
        raise FileError(
            f"{quoted(source)} is not a log. Give a path, an open file or a pandas DataFrame."
        )
    copy = io.BytesIO()
    try:
        while copy.tell() <= MOST_BYTES and (part := source.read(LONGEST_LINE)):
            copy.write(part.encode(errors="replace") if isinstance(part, str) else part)
    except (OSError, ValueError) as error:
        raise FileError(
            f"Cannot read the open file ({error}). Open it with 'rb', or give its path."
        ) from None
    return copy.getvalue()


def _text_sheet(data: bytes, rules: Rules) -> Sheet:
    line_count = _count_lines(data)
    # A cell may hold a whole table's rules.
    csv.field_size_limit(max(csv.field_size_limit(), 2 * LONGEST_LINE))
    # A StringIO would take four bytes for each character.
    text = io.TextIOWrapper(io.BytesIO(decode(data).encode()), "utf-8", newline="")
    lines = [line[:10_000] for line in islice(text, _HEADER_WITHIN)]
    tops = {mark: list(_top_lines(lines, mark)) for mark in ",;\t|"}
    delimiter = max(tops, key=lambda mark: max(map(_likeness, tops[mark]), default=0))
    header = _find_header(tops[delimiter], rules)
    cells = [cell for number, row in tops[delimiter] if number > header.line for cell in row]
    marks = {match[1] for cell in cells if (match := _DECIMALS.fullmatch(cell[:60]))}
    if not marks and delimiter == ",":
        marks = {"."}
    text.seek(0)
    below = _records(islice(text, header.line, None), delimiter, header)
    return Sheet("", header, below, delimiter, marks.pop() if len(marks) == 1 else None, line_count)


def _count_lines(data: bytes) -> int:
    count = 0
    for start in range(0, len(data), LONGEST_LINE):
        block = data[start : start + LONGEST_LINE]
        breaks = max(block.count(b"\n"), block.count(b"\r"))
        if not breaks and len(block) == LONGEST_LINE:
            raise LimitError(
                "The file has a line of over 1 MB, so it is not a round log. "
                "Give each row its own line."
            )
        count += breaks
    if count > MOST_ROWS:
        raise too_large()
    return count + 1


def _top_lines(lines: list[str], delimiter: str) -> Iterator[Line]:
    """Yield the records, for a header with a wrapped cell; then each line, for a stray quote."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    with suppress(csv.Error):
        yield from ((reader.line_num, cells[:MOST_COLUMNS]) for cells in reader)
    for number, line in enumerate(lines, 1):
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        yield number, cells[:MOST_COLUMNS]


def _records(lines: Iterable[str], delimiter: str, header: Header) -> Iterator[Line]:
    """Yield each record below the header, with the number of the line that it starts on."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    number = header.line + 1
    try:
        for cells in reader:
            last = header.line + reader.line_num
            if last > number and _swallows_rows(cells, delimiter, header):
                raise csv.Error("a quotation mark is not closed, so later rows would be lost")
            yield number, cells
            number = last + 1
    except csv.Error as error:
        raise FileError(f"Line {number}: {error}. Check the quotation marks there.") from None


def _swallows_rows(cells: list[str], delimiter: str, header: Header) -> bool:
    wrapped = (part for cell in cells for part in cell.splitlines()[1:])
    return any(part.count(delimiter) >= len(header.titles) - 1 for part in wrapped)


def _likeness(line: Line) -> int:
    return len(columns_named(line[1]))


def _find_header(top: list[Line], rules: Rules) -> Header:
    """Read the first whole header. With none, the row that comes nearest gives the message."""
    nearest = max(top, key=_likeness, default=(1, []))
    header = read_header(*next((line for line in top if is_header(line[1], rules)), nearest), rules)
    for number, cells in top:
        if number < header.line and _holds_a_round(cells):
            raise FileError(
                f"Line {number} holds a round, but is above the header on line {header.line}. "
                "Move it below."
            )
    return header


def _holds_a_round(cells: list[str]) -> bool:
    hands = 0
    for cell in cells:
        with suppress(ThreecardError):
            hands += len(read_hand("", (cell,))) > 2
    return hands > 1


def _workbook_sheets(book: Workbook, rules: Rules) -> tuple[list[Sheet], list[str]]:
    sheets = []
    others = {}
    for name in book.visible:
        lines = book.lines(name)
        # A last title that is merged over a hand's columns needs empty cells after it.
        top = [(number, [*cells, *[""] * 5]) for number, cells in islice(lines, _HEADER_WITHIN)]
        if any(is_header(cells, rules) or _holds_a_round(cells) for _, cells in top):
            with located(f"Sheet {quoted(name)}"):
                header = _find_header(top, rules)
            below = chain([line for line in top if line[0] > header.line], lines)
            sheets.append(Sheet(name if len(book.visible) > 1 else "", header, below))
        elif top:
            others[name] = top
    hidden = listed(map(quoted, book.hidden))
    if book.hidden and not sheets and not others:
        raise FileError(f"No visible sheet holds anything. Unhide {hidden}.")
    if not sheets:
        # This raises the error that says what is missing.
        _find_header(list(chain.from_iterable(others.values())), rules)
    notes = [f"Hidden sheets were not read: {hidden}."] if book.hidden else []
    if others:
        notes.append(f"Sheets that hold no log: {listed(map(quoted, others))}.")
    return sheets, notes
