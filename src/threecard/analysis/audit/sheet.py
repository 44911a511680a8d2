"""A log file as people save it, as numbered rows of text under a header."""

import csv
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from threecard.analysis.audit.header import Header, columns_named, is_header, read_header
from threecard.core.cards import read_cards
from threecard.core.errors import FileError, LimitError, ThreecardError, quoted
from threecard.core.files import STRAY_BYTES, guess_encoding

MOST_ROWS = 5_000_000
MOST_BYTES = 500_000_000
_HEADER_WITHIN = 50  # lines
_DECIMALS = re.compile(r"\W*(?:\d{1,3}(?:[.,]\d{3})*|\d+)([.,])\d\d?\W*")

Row = tuple[int, list[str]]


class Sheet(NamedTuple):
    header: Header
    rows: Iterator[Row]  # after the header, with their line numbers
    decimal_mark: str | None  # which decides whether `1.000` is a thousand; None if the file does not show
    notes: tuple[str, ...] = ()


def _likeness(row: Row) -> tuple[bool, int]:
    return is_header(row[1]), len(columns_named(row[1]))


def _likeliest_header(rows: list[Row]) -> Row:
    """The first whole header; failing that, the row that comes nearest, for the message."""
    return next((row for row in rows if is_header(row[1])), None) or max(rows, key=_likeness, default=(1, []))


def _find_header(top: list[Row]) -> Header:
    header = read_header(*_likeliest_header(top))
    for line, cells in top:
        if line < header.line and sum(map(_is_hand, cells)) > 1:
            raise FileError(f"Line {line} holds a round, but is above the header on line {header.line}. Move it below.")
    return header


def _is_hand(text: str) -> bool:
    try:
        return len(read_cards(text)) > 2
    except ThreecardError:
        return False


@contextmanager
def open_sheet(path: Path) -> Iterator[Sheet]:
    """CSV, TSV or xlsx, told apart by content."""
    if path.exists() and not path.is_file():
        raise FileError(f"{quoted(path)} is not a plain file. Save the log to a file first.")
    if path.stat().st_size > MOST_BYTES:
        raise too_large()
    with path.open("rb") as file:
        head = file.read(4096)
        breaks = sum(max(block.count(b"\n"), block.count(b"\r")) for block in iter(lambda: file.read(1 << 22), b""))
    if head.startswith(b"PK\x03\x04"):
        with _open_workbook(path) as sheet:
            yield sheet
        return
    if head.startswith(b"\xd0\xcf\x11\xe0"):
        raise FileError("This is an old .xls workbook, or one with a password. Save it as .xlsx or CSV.")
    if breaks > MOST_ROWS:
        raise too_large()
    with path.open(encoding=guess_encoding(head), errors=STRAY_BYTES, newline="") as text:
        lines = [line[:10_000] for line in islice(text, _HEADER_WITHIN)]
        tops = {mark: list(_top_rows(lines, mark)) for mark in ",;\t|"}
        delimiter = max(tops, key=lambda mark: _likeness(_likeliest_header(tops[mark])))
        header = _find_header(tops[delimiter])
        cells = [cell for line, row in tops[delimiter] if line > header.line for cell in row]
        marks = {match[1] for cell in cells if (match := _DECIMALS.fullmatch(cell))}
        decimal_mark = marks.pop() if len(marks) == 1 else "." if not marks and delimiter == "," else None
        text.seek(0)
        yield Sheet(header, _csv_rows(islice(text, header.line, None), delimiter, header), decimal_mark)


def _top_rows(lines: list[str], delimiter: str) -> Iterator[Row]:
    """Records by their last line, for a header with a wrapped cell; then line by line, past a stray quotation mark."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    with suppress(csv.Error):
        yield from ((reader.line_num, cells) for cells in reader)
    for number, line in enumerate(lines, 1):
        yield number, next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def too_large() -> LimitError:
    return LimitError(f"A log may have {MOST_ROWS:,} rows and {MOST_BYTES // 10**6} MB. Split this one.")


def _csv_rows(lines: Iterable[str], delimiter: str, header: Header) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line = header.line + 1
    try:
        for cells in reader:
            following = header.line + reader.line_num + 1
            if following > line + 1 and any(
                part.count(delimiter) >= len(header.titles) - 1 for cell in cells for part in cell.splitlines()[1:]
            ):
                raise csv.Error("a quotation mark is not closed, so the rows after it would be lost")
            yield line, cells
            line = following
    except csv.Error as error:
        raise FileError(f"Line {line}: {error}. Check the quotation marks there.") from None


@contextmanager
def _open_workbook(path: Path) -> Iterator[Sheet]:
    import openpyxl

    with path.open("rb") as file, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and extensions, which a log does not need
        with _workbook_errors():
            if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > MOST_BYTES:
                raise too_large()
            pages = openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets
            tops = [list(islice(_workbook_rows(page), _HEADER_WITHIN)) for page in pages]
            best = max(range(len(pages)), key=lambda at: _likeness(_likeliest_header(tops[at])))
        header = _find_header(tops[best])
        notes = (f"Only the sheet {quoted(pages[best].title)} was read.",) if len(pages) > 1 else ()
        yield Sheet(header, islice(_workbook_rows(pages[best]), header.line, None), None, notes)


@contextmanager
def _workbook_errors() -> Iterator[None]:
    try:
        yield
    except LimitError:
        raise
    except Exception as error:  # damage surfaces as any of zipfile's, the XML parser's or openpyxl's errors
        raise FileError(f"This is not a workbook that can be read ({error}). Save it again as .xlsx or CSV.") from None


def _workbook_rows(page: Any) -> Iterator[Row]:
    page.reset_dimensions()  # some programs write a size that would cut rows off
    with _workbook_errors():
        for line, values in enumerate(page.iter_rows(values_only=True), 1):
            # Fifteen digits is what the spreadsheet shows: 0.1 + 0.2 is 0.3 there.
            yield line, ["" if v is None else f"{v:.15g}" if isinstance(v, float) else str(v) for v in values]
