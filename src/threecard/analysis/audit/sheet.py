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

from threecard.core.errors import FileError, LimitError, quoted
from threecard.core.files import STRAY_BYTES, guess_encoding
from threecard.core.names import listed, squash
from threecard.rules.games import BET_ALIASES, STAKED_BETS

MOST_ROWS = 5_000_000
MOST_BYTES = 500_000_000
_HEADER_WITHIN = 50  # lines
_REQUIRED = ("player", "dealer", "net")
_COLUMNS = {
    "round": ("round no", "round number", "round id", "hand no", "hand number", "game id"),
    "time": ("date", "timestamp", "date time"),
    "seat": ("seat no", "seat number", "position", "spot"),
    "player": ("player cards", "player hand", "players cards", "players hand", "hand", "cards"),
    "dealer": ("dealer cards", "dealer hand", "dealers cards", "dealers hand"),
    "action": ("decision", "player action"),
    "net": ("net win", "net result", "net profit", "profit", "win/loss", "p/l", "p&l", "result"),
    "rules": (),
    "meter": (),
    "envy": ("envy bonus",),
    "banker": (),
    **{
        bet: tuple(
            f"{name} {suffix}"
            for name in (bet, *(alias for alias, meant in BET_ALIASES.items() if meant == bet and alias != "jackpot"))
            for suffix in ("", "bet", "stake", "wager")
        )
        for bet in STAKED_BETS
    },
}
_SYNONYMS = {squash(synonym): name for name, synonyms in _COLUMNS.items() for synonym in synonyms}
_PROPER = {squash(name): name for name in _COLUMNS}
_CARD_COLUMNS = {key: name for key, name in _SYNONYMS.items() if name in ("player", "dealer") and key.startswith(name)}
_UNIT = re.compile(r"(?i)[(\[]\s*(?:[$€£]|usd|eur|gbp|(?:in )?credits?)\s*[)\]]|[\s_](?:usd|eur|gbp|credits)$")
_DECIMALS = re.compile(r"\W*(?:\d{1,3}(?:[.,]\d{3})*|\d+)([.,])\d\d?\W*")

Row = tuple[int, list[str]]


class Sheet(NamedTuple):
    header: list[str]
    columns: dict[str, int]
    rows: Iterator[Row]  # after the header, with their line numbers
    decimal_comma: bool | None  # which decides whether `1.000` is a thousand; None if the file does not show
    notes: tuple[str, ...] = ()


def match_columns(header: list[str], line: int) -> dict[str, int]:
    """The more telling title wins: "player cards" over "player" (perhaps a name), and that over "hand"."""
    columns: dict[str, int] = {}
    for names in (_CARD_COLUMNS, _PROPER, _SYNONYMS):
        settled = set(columns)
        for at, title in enumerate(header):
            name = names.get(squash(_UNIT.sub("", title.strip())))
            if name and name not in settled:
                if name in columns and name != "time":
                    raise FileError(
                        f"Line {line}: the columns {quoted(header[columns[name]])} and {quoted(title)} "
                        f"could both be {name}. Rename or remove one."
                    )
                columns[name] = at
    return columns


def _known(cells: list[str]) -> int:
    keys = {squash(_UNIT.sub("", cell.strip())) for cell in cells}
    return len(keys & (_PROPER.keys() | _SYNONYMS.keys()))


def _find_header(rows: Iterable[Row]) -> tuple[int, Row]:
    """The first row that names the most columns, and how many it names."""
    return max(
        ((_known(cells), (line, cells)) for line, cells in rows), key=lambda found: found[0], default=(0, (1, []))
    )


def _sheet(header: Row, rows: Iterator[Row], decimal_comma: bool | None, notes: tuple[str, ...] = ()) -> Sheet:
    line, titles = header
    columns = match_columns(titles, line)
    missing = [name for name in _REQUIRED if name not in columns]
    if not any(bet in columns for bet in STAKED_BETS):
        missing.append("a stake such as ante")
    if missing:
        where = f"Line {line}: the header has" if columns else "No header found: there is"
        raise FileError(
            f"{where} no column for {listed(missing)}. A log needs player, dealer, action, a stake and net."
        )
    return Sheet(titles, columns, (row for row in rows if row[0] > line), decimal_comma, notes)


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
        top = [line[:10_000] for line in islice(text, _HEADER_WITHIN)]
        headers = {mark: _find_header(_top_rows(top, mark)) for mark in ",;\t|"}
        delimiter = max(headers, key=lambda mark: headers[mark][0])
        header = headers[delimiter][1]
        cells = [cell for line, row in _top_rows(top, delimiter) if line > header[0] for cell in row]
        marks = {match[1] for cell in cells if (match := _DECIMALS.fullmatch(cell))}
        commas = marks == {","} if len(marks) == 1 else None if marks or delimiter == ";" else False
        text.seek(0)
        yield _sheet(header, _csv_rows(islice(text, header[0], None), delimiter, header), commas)


def _top_rows(lines: list[str], delimiter: str) -> Iterator[Row]:
    """Records by their last line, for a header with a wrapped cell; then line by line, past a stray quotation mark."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    with suppress(csv.Error):
        yield from ((reader.line_num, cells) for cells in reader)
    for number, line in enumerate(lines, 1):
        yield number, next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def too_large() -> LimitError:
    return LimitError(f"A log may have {MOST_ROWS:,} rows and {MOST_BYTES // 10**6} MB. Split this one.")


def _csv_rows(lines: Iterable[str], delimiter: str, header: Row) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line = header[0] + 1
    try:
        for cells in reader:
            following = header[0] + reader.line_num + 1
            if following > line + 1 and any(
                part.count(delimiter) >= len(header[1]) - 1 for cell in cells for part in cell.splitlines()[1:]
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
            headers = [_find_header(islice(_workbook_rows(page), _HEADER_WITHIN)) for page in pages]
            best = max(range(len(pages)), key=lambda at: headers[at][0])
        notes = (f"Only the sheet {quoted(pages[best].title)} was read.",) if len(pages) > 1 else ()
        yield _sheet(headers[best][1], _workbook_rows(pages[best]), False, notes)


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
