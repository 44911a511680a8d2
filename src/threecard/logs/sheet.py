"""A log as people save it: one or more sheets of numbered rows of text, each under a header."""

import csv
import io
import os
import re
import tempfile
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain, islice
from typing import IO, Any, NamedTuple

import numpy as np

from threecard.core.errors import FileError, LimitError, ThreecardError, located, quoted
from threecard.core.files import STRAY_BYTES, file_errors, guess_encoding, user_path
from threecard.core.names import listed
from threecard.core.progress import reporting
from threecard.logs.blocks import Block, ListBlock, plain_block
from threecard.logs.header import Header, columns_named, is_header, read_header
from threecard.logs.workbook import MOST_COLUMNS, Row, Workbook
from threecard.text.notation.cards import read_cards

MOST_ROWS = 5_000_000
MOST_BYTES = 500_000_000
LONGEST_LINE = 1 << 20  # bytes
_HEADER_WITHIN = 50  # lines
_ROWS_AT_ONCE, _ROWS_BETWEEN_LOOKS = (
    640,
    32,
)  # so few that they are freed before the garbage collector looks at them
_CHARACTERS_AT_ONCE = 1 << 20
_DECIMALS = re.compile(r"\W*+(?:\d{1,3}(?:[.,]\d{3})*|\d+)([.,])\d\d?\W*+")


class Sheet(NamedTuple):
    name: str  # empty unless the workbook has several
    header: Header
    blocks: Iterator[Block]  # after the header
    decimal_mark: (
        str | None
    )  # which decides whether `1.000` is a thousand; None if the file does not show


def too_large() -> LimitError:
    return LimitError(
        f"A log may have {MOST_ROWS:,} rows and {MOST_BYTES // 10**6} MB. Split this one."
    )


@contextmanager
def open_log(source: Any) -> Iterator[tuple[list[Sheet], list[str]]]:
    """The sheets of a path, an open file or a DataFrame, and notes on any left out. Its content tells its format."""
    is_path = isinstance(source, str | os.PathLike)
    with file_errors(source if is_path else "the log", "read"), ExitStack() as stack:
        file = stack.enter_context(_open_path(source) if is_path else _spooled(source))
        size = file.seek(0, os.SEEK_END)
        if size > MOST_BYTES:
            raise too_large()
        file.seek(0)
        head = file.read(4096)
        file.seek(0)
        if head.startswith(b"\xd0\xcf\x11\xe0"):
            raise FileError(
                "This is an old .xls workbook, or one with a password. Save it as .xlsx or CSV."
            )
        yield (
            _workbook_sheets(file)
            if head.startswith(b"PK\x03\x04")
            else ([_text_sheet(file, head)], [])
        )


def _open_path(source: str | os.PathLike[str]) -> IO[bytes]:
    path = user_path(source)
    if path.exists() and not path.is_file():
        raise FileError(f"{quoted(path)} is not a plain file. Save the log to a file first.")
    return path.open("rb")


@contextmanager
def _spooled(source: Any) -> Iterator[IO[bytes]]:
    if hasattr(source, "to_csv"):
        source = io.StringIO(source.to_csv(index=any(source.index.names)))
    if not hasattr(source, "read"):
        raise FileError(
            f"{quoted(source)} is not a log. Give a path, an open file or a pandas DataFrame."
        )
    with tempfile.TemporaryFile() as copy:
        try:
            while copy.tell() <= MOST_BYTES and (part := source.read(LONGEST_LINE)):
                copy.write(part.encode(errors="replace") if isinstance(part, str) else part)
        except ValueError as error:
            raise FileError(
                f"Cannot read the open file ({error}). Open it with 'rb', or give its path."
            ) from None
        yield copy


def _likeness(row: Row) -> tuple[bool, int]:
    return is_header(row[1]), len(columns_named(row[1]))


def _likeliest_header(rows: list[Row]) -> Row:
    """The first whole header; failing that, the row that comes nearest, for the message."""
    return next((row for row in rows if is_header(row[1])), None) or max(
        rows, key=_likeness, default=(1, [])
    )


def _find_header(top: list[Row]) -> Header:
    header = read_header(*_likeliest_header(top))
    for line, cells in top:
        if line < header.line and _holds_a_round(cells):
            raise FileError(
                f"Line {line} holds a round, but is above the header on line {header.line}. Move it below."
            )
    return header


def _holds_a_round(cells: list[str]) -> bool:
    return sum(map(_is_hand, cells)) > 1


def _is_hand(text: str) -> bool:
    try:
        return len(read_cards(text)) > 2
    except ThreecardError:
        return False


def _count_lines(file: IO[bytes]) -> int:
    lines = 0
    while block := file.read(LONGEST_LINE):
        breaks = max(block.count(b"\n"), block.count(b"\r"))
        if not breaks and len(block) == LONGEST_LINE:
            raise LimitError(
                "The file has a line of over 1 MB, so it is not a round log. Give each row its own line."
            )
        lines += breaks
    file.seek(0)
    return lines


def _text_sheet(file: IO[bytes], head: bytes) -> Sheet:
    if (line_count := _count_lines(file)) > MOST_ROWS:
        raise too_large()
    csv.field_size_limit(
        max(csv.field_size_limit(), 2 * LONGEST_LINE)
    )  # a cell may hold a whole table's rules
    text = io.TextIOWrapper(file, encoding=guess_encoding(head), errors=STRAY_BYTES, newline="")
    lines = [line[:10_000] for line in islice(text, _HEADER_WITHIN)]
    tops = {
        mark: [(line, cells[:MOST_COLUMNS]) for line, cells in _top_rows(lines, mark)]
        for mark in ",;\t|"
    }
    delimiter = max(tops, key=lambda mark: _likeness(_likeliest_header(tops[mark])))
    header = _find_header(tops[delimiter])
    cells = [
        cell
        for line, row in tops[delimiter]
        if line > header.line
        for cell in row
        if len(cell) < 60
    ]
    marks = {match[1] for cell in cells if (match := _DECIMALS.fullmatch(cell))}
    decimal_mark = (
        marks.pop() if len(marks) == 1 else "." if not marks and delimiter == "," else None
    )
    text.seek(0)
    for _ in range(header.line):
        text.readline()
    return Sheet(
        "", header, _reported(_text_blocks(text, delimiter, header), line_count), decimal_mark
    )


def _top_rows(lines: list[str], delimiter: str) -> Iterator[Row]:
    """Records by their last line, for a header with a wrapped cell; then line by line, past a stray quotation mark."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    with suppress(csv.Error):
        yield from ((reader.line_num, cells) for cells in reader)
    for number, line in enumerate(lines, 1):
        yield number, next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def _reported(blocks: Iterator[Block], line_count: int) -> Iterator[Block]:
    with reporting("Reading the log") as report:
        for block in blocks:
            yield block
            report(int(block.lines[-1]) / (line_count + 2))


def _text_blocks(text: IO[str], delimiter: str, header: Header) -> Iterator[Block]:
    """From the line after the header."""
    line = header.line + 1
    while chunk := text.read(_CHARACTERS_AT_ONCE) + text.readline():
        if plain := plain_block(chunk, delimiter, len(header.titles), line):
            yield plain
            line += len(plain.lines)
        else:
            lines = io.StringIO(chunk, newline="").readlines()
            line = yield from _csv_blocks(chain(lines, text), len(lines), line, delimiter, header)


def _csv_blocks(
    lines: Iterator[str], least: int, first_line: int, delimiter: str, header: Header
) -> Generator[Block, None, int]:
    """Whole rows, until at least that many lines are read. Returns the number of the next line."""
    reader, line = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), first_line
    while reader.line_num < least:
        rows: list[list[str]] = []
        try:
            for _ in range(_ROWS_AT_ONCE // _ROWS_BETWEEN_LOOKS):
                rows.extend(islice(reader, _ROWS_BETWEEN_LOOKS))
                if len(rows[-1]) > MOST_COLUMNS:  # too wide to hold many of
                    break
        except csv.Error as error:
            start = _numbered([*rows, []], line, delimiter, header)[-1]
            raise FileError(f"Line {start}: {error}. Check the quotation marks there.") from None
        following = first_line + reader.line_num
        one_line_each = following - line == len(rows)
        numbers = (
            range(line, following) if one_line_each else _numbered(rows, line, delimiter, header)
        )
        yield ListBlock(np.array(numbers, np.int64), rows)
        line = following
    return line


def _numbered(rows: list[list[str]], line: int, delimiter: str, header: Header) -> list[int]:
    """The line that each row starts on, where some have a line break in a cell."""
    numbers = []
    for cells in rows:
        later_lines = [part for cell in cells for part in re.split(r"\r\n?|\n", cell)[1:]]
        if any(part.count(delimiter) >= len(header.titles) - 1 for part in later_lines):
            raise FileError(
                f"Line {line}: a quotation mark is not closed, so the rows after it would be lost. Close it."
            )
        numbers.append(line)
        line += 1 + len(later_lines)
    return numbers


def _workbook_sheets(file: IO[bytes]) -> tuple[list[Sheet], list[str]]:
    book, sheets, others = Workbook(file), [], {}
    for name in book.sheets:
        rows = book.rows(name)
        top = list(islice(rows, _HEADER_WITHIN))
        if any(is_header(cells) or _holds_a_round(cells) for _, cells in top):
            with located(f"Sheet {quoted(name)}"):
                header = _find_header(
                    [(line, [*cells, *[""] * 5]) for line, cells in top]
                )  # for a last, merged title
            below = chain((row for row in top if row[0] > header.line), rows)
            sheets.append(
                Sheet(name if len(book.sheets) > 1 else "", header, _in_blocks(below, header), None)
            )
        elif top:
            others[name] = top
    if not sheets:
        if book.hidden and not others:
            raise FileError(
                f"No visible sheet holds anything. Unhide {listed(map(quoted, book.hidden), 'or')}."
            )
        _find_header([row for top in others.values() for row in top])  # which says what is missing
    notes = (
        [f"Hidden sheets were not read: {listed(map(quoted, book.hidden))}."] if book.hidden else []
    )
    return sheets, notes + (
        [f"Sheets that hold no log: {listed(map(quoted, others))}."] if others else []
    )


def _in_blocks(rows: Iterator[Row], header: Header) -> Iterator[Block]:
    """In a workbook no comma can shift a cell, so whatever stands beside the table is left out."""
    width = len(header.titles)
    with reporting("Reading the workbook") as report:
        while block := list(islice(rows, _ROWS_AT_ONCE)):
            report(0)
            for _, cells in block:
                if len(cells) > width:
                    width = len(cells) if is_header(cells) else width
                    del cells[width:]
            yield ListBlock(
                np.array([line for line, _ in block], np.int64), [cells for _, cells in block]
            )
