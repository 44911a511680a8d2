"""An xlsx workbook's visible sheets, as rows of text."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import repeat
from typing import IO, Any

from threecard.core.errors import FileError, LimitError, ThreecardError
from threecard.logs.layout import UNCOMPUTED
from threecard.logs.limits import LONGEST_LINE, MOST_BYTES, MOST_COLUMNS, MOST_ROWS, too_large

# A row's number as an editor or a spreadsheet shows it, and its cells.
Line = tuple[int, list[str]]

# No row of a spreadsheet is made of so many tags.
_MOST_TAGS = 100_000


@contextmanager
def _refusing_damage() -> Iterator[None]:
    """Turn a failure into a refusal. What openpyxl raises depends on where the damage is."""
    try:
        yield
    except (ThreecardError, MemoryError):
        raise
    except Exception as error:
        raise FileError(
            f"This is not a workbook that can be read ({str(error)[:100]}). "
            "Save it again as .xlsx or CSV."
        ) from None


class Workbook:
    def __init__(self, file: IO[bytes]) -> None:
        from openpyxl import load_workbook

        # It warns of styles and extensions that it does not know, and a log needs neither.
        with _refusing_damage(), warnings.catch_warnings(action="ignore"):
            has_formulas = _look_over(zipfile.ZipFile(file))
            self._values = load_workbook(file, read_only=True, data_only=True)
            # It gives either the formulas or their stored values, so both take two readings.
            self._formulas = load_workbook(file, read_only=True) if has_formulas else None
        sheets = self._values.worksheets
        self.visible = [sheet.title for sheet in sheets if sheet.sheet_state == "visible"]
        self.hidden = [sheet.title for sheet in sheets if sheet.sheet_state != "visible"]

    def lines(self, name: str) -> Iterator[Line]:
        """Yield the rows of a sheet that hold anything."""
        with _refusing_damage():
            formulas = _rows(self._formulas[name]) if self._formulas else repeat(())
            rows = zip(_rows(self._values[name]), formulas, strict=False)
            for number, (values, written) in enumerate(rows, 1):
                if number > MOST_ROWS:
                    raise too_large()
                cells = [_text(cell.value) for cell in values[:MOST_COLUMNS]]
                for at, cell in enumerate(written[:MOST_COLUMNS]):
                    # A formula whose stored value is empty text has the type "str".
                    if cell.data_type == "f" and not cells[at] and values[at].data_type != "str":
                        cells[at] = UNCOMPUTED
                if any(cells):
                    yield number, cells


def _look_over(archive: zipfile.ZipFile) -> bool:
    """Refuse a workbook that would exhaust the memory, and say whether it has any formula."""
    if sum(part.file_size for part in archive.infolist()) > MOST_BYTES:
        raise LimitError(
            f"A workbook may unpack to {MOST_BYTES // 10**6} MB. Split it, or save it as CSV."
        )
    has_formulas = False
    for name in filter(lambda name: "worksheets/" in name, archive.namelist()):
        with archive.open(name) as part:
            while block := part.read(LONGEST_LINE):
                if block.count(b"<") > _MOST_TAGS and b"row" not in block:
                    raise LimitError(
                        "The sheet has more cells than a log can. "
                        "Copy the log alone to a new workbook."
                    )
                has_formulas |= b"f>" in block
    return has_formulas


def _rows(sheet: Any) -> Iterator[tuple[Any, ...]]:
    # Some programs state a sheet's size wrongly, and the rows beyond it would be lost.
    sheet.reset_dimensions()
    yield from sheet.iter_rows()


def _text(value: object) -> str:
    if isinstance(value, float):
        # A spreadsheet shows fifteen digits: 0.1 + 0.2 is 0.3 there.
        return f"{value:.15g}"
    if isinstance(value, str) and "_x" in value:
        from openpyxl.utils.escape import unescape

        return unescape(value)
    return "" if value is None else str(value)
