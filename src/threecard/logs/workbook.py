"""An xlsx workbook's visible sheets, as rows of text.

The parts are streamed here, not through openpyxl, which fills in every empty row and column up to a stray cell, and
cannot give a formula and its stored value in one pass.
"""

import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO
from xml.etree import ElementTree
from xml.parsers import expat

from threecard.core.errors import FileError, LimitError

MOST_COLUMNS = 256  # cells further right are no part of a log
MOST_UNPACKED_BYTES = 500_000_000
UNCOMPUTED = "=(a formula with no stored value)"
_MOST_CELLS = 40_000_000
_LAST_COLUMN = 16_384
_LONGEST_INDEX = 5_000_000  # bytes in the parts that list the sheets
_LONGEST_CELL = 1_000_000

Row = tuple[int, list[str]]


@contextmanager
def _damage() -> Iterator[None]:
    try:
        yield
    except (FileError, LimitError):
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        expat.ExpatError,
        SyntaxError,
        LookupError,
        ValueError,
        EOFError,
        RuntimeError,
    ) as error:
        raise FileError(
            f"This is not a workbook that can be read ({str(error)[:100]}). Save it again as .xlsx or CSV."
        ) from None


class Workbook:
    def __init__(self, file: IO[bytes]) -> None:
        with _damage():
            self._archive = zipfile.ZipFile(file)
            if sum(part.file_size for part in self._archive.infolist()) > MOST_UNPACKED_BYTES:
                raise LimitError(
                    f"A workbook may unpack to {MOST_UNPACKED_BYTES // 10**6} MB. Split it, or save it as CSV."
                )
            book = self._targets("", "officeDocument").popitem()[1]
            parts = self._targets(book, "worksheet")
            self.hidden: list[str] = []
            self.sheets: dict[str, str] = {}  # by name: its part
            for sheet in self._index(book).iterfind(".//{*}sheet"):
                part = next(
                    (parts.get(value) for key, value in sheet.items() if key.endswith("}id")), None
                )
                if part and sheet.get("state", "visible") == "visible":
                    self.sheets[sheet.get("name", "")] = part
                elif part:
                    self.hidden.append(sheet.get("name", ""))
            reader = _Reader([])
            shared = self._targets(book, "sharedStrings").values()
            self._strings = [
                cells[0] for part in shared for _, cells in reader.read(self._archive.open(part))
            ]

    def _index(self, part: str) -> ElementTree.Element:
        return ElementTree.fromstring(self._archive.open(part).read(_LONGEST_INDEX))

    def _targets(self, part: str, kind: str) -> dict[str, str]:
        """By id: the parts of one kind that `part` refers to."""
        folder, name = posixpath.split(part)
        return {
            link.get("Id", ""): posixpath.normpath(
                posixpath.join(folder, link.get("Target", ""))
            ).lstrip("/")
            for link in self._index(posixpath.join(folder, "_rels", f"{name}.rels"))
            if link.get("Type", "").endswith(f"/{kind}")
        }

    def rows(self, name: str) -> Iterator[Row]:
        """Those that hold anything, with their numbers."""
        with _damage(), self._archive.open(self.sheets[name]) as part:
            yield from _Reader(self._strings).read(part)


class _Reader:
    """Reads a sheet's rows; or the shared strings, each as a row of one cell."""

    def __init__(self, strings: list[str]) -> None:
        self._strings = strings
        self._done: list[Row] = []
        self._cells: list[str] = []
        self._line = self._column = self._cell_count = 0
        self._kind = self._text = ""
        self._in_text = self._in_phonetics = self._has_formula = False

    def read(self, part: IO[bytes]) -> Iterator[Row]:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = (
            self._start,
            self._end,
            self._data,
        )
        while block := part.read(1 << 16):
            parser.Parse(block)
            yield from self._done
            self._done = []
        parser.Parse(b"", True)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if tag in ("c", "si"):
            place = attributes.get("r")
            self._column = _column_number(place) if place else self._column + (tag == "c")
            self._kind, self._text, self._has_formula = attributes.get("t", "n"), "", False
            self._cell_count += 1
            if self._column > _LAST_COLUMN or self._cell_count > _MOST_CELLS:
                raise LimitError(
                    "The sheet has more cells than a log can. Copy the log alone to a new workbook."
                )
        elif tag in ("v", "t"):
            self._in_text = not self._in_phonetics
        elif tag == "row":
            self._line, self._column, self._cells = int(attributes.get("r", self._line + 1)), 0, []
        self._has_formula |= tag == "f"
        self._in_phonetics |= tag == "rPh"

    def _data(self, text: str) -> None:
        if self._in_text and len(self._text) < _LONGEST_CELL:
            self._text += text

    def _end(self, tag: str) -> None:
        tag, self._in_text = tag.rpartition(":")[2], False
        if tag == "c" and self._column <= MOST_COLUMNS and (value := self._value()):
            self._cells += [""] * (self._column - len(self._cells))
            self._cells[self._column - 1] = value
        elif tag == "row" and self._cells:
            self._done.append((self._line, self._cells))
        elif tag == "si":
            self._done.append((0, [self._text]))
        self._in_phonetics &= tag != "rPh"

    def _value(self) -> str:
        if not self._text:
            return UNCOMPUTED if self._has_formula and self._kind != "str" else ""
        if self._kind == "s":
            return self._strings[int(self._text)]
        # Fifteen digits is what the spreadsheet shows: 0.1 + 0.2 is 0.3 there.
        return f"{float(self._text):.15g}" if self._kind == "n" else self._text


def _column_number(place: str) -> int:
    number = 0
    for letter in re.sub(r"[^A-Z]", "", place[:8]):
        number = number * 26 + ord(letter) - ord("A") + 1
    return number
