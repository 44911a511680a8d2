"""A log once read: its rows as one compact array, and what their numbers stand for."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from threecard.analysis.audit.cells import Setup
from threecard.analysis.audit.findings import Finding
from threecard.core.errors import quoted
from threecard.lookup.hands import Array, number_rows
from threecard.rules.model import Rules
from threecard.rules.outcome import Outcome

_WIDE = (
    "line",  # as an editor numbers it, plus LINES_A_SHEET for each earlier sheet
    "round",  # a hash of its number; with no number, its first line
    "source",  # a hash of its table and of the header that it is under
    *("player", "dealer"),  # masks of cards; 0 if the dealer's are not all shown
    "dealt",  # the dealer's cards shown, in order, as `packed` gives them
    *("meter", "due", "paid"),  # `due` leaves envy out until the round's other seats are known
    *("envy", "logged_envy"),
)
_NARROW = ("seat", "setup", "rules", "outcome", "action")  # `action` is the Antes raised, or -1 for none
ROW = np.dtype([*((name, np.int64) for name in _WIDE), *((name, np.int32) for name in _NARROW)])
LINES_A_SHEET = 1 << 32


@dataclass
class Log:
    rows: Array = field(default_factory=lambda: np.zeros(0, ROW))  # those that could be settled
    sheets: list[str] = field(default_factory=list)
    rule_sets: list[Rules] = field(default_factory=list)
    setups: list[Setup] = field(default_factory=list)
    seats: list[str] = field(default_factory=list)
    outcomes: list[Outcome] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    incomplete: list[int] = field(default_factory=list)  # the rounds that had a row which could not be settled
    unused_columns: dict[str, None] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def finding(
        self, line: int, kind: str, reason: str, due_cents: int | None = None, paid_cents: int | None = None
    ) -> Finding:
        sheet, own_line = divmod(int(line), LINES_A_SHEET)
        return Finding(own_line, kind, reason, due_cents, paid_cents, self.sheets[sheet])

    def place(self, line: int) -> str:
        """`line 4`, with its sheet where there are several."""
        sheet, own_line = divmod(int(line), LINES_A_SHEET)
        return f"line {own_line}" + (f" of {quoted(self.sheets[sheet])}" if self.sheets[sheet] else "")

    def drop(self, faults: dict[int, Finding]) -> None:
        """Take out the rows that these findings name, by their places in `rows`."""
        self.incomplete += self.rows["round"][list(faults)].tolist()
        self.findings += faults.values()
        self.rows = np.delete(self.rows, list(faults)) if faults else self.rows


def card_count(packed: Array) -> Array:
    counts: Array = packed & 15
    return counts


def unpacked(packed: Array, count: int) -> Array:
    """[row, card]: the first `count` cards of each."""
    return (
        np.array([(packed >> (4 + 6 * place)) & 63 for place in range(count)], np.uint8).reshape(count, len(packed)).T
    )


def mask_of_packed(packed: Array) -> Array:
    masks, counts = np.zeros(len(packed), np.int64), card_count(packed)
    for place in range(min(int(counts.max(initial=0)), 9)):
        masks |= (place < counts).astype(np.int64) << ((packed >> (4 + 6 * place)) & 63)
    return masks


def groups(rows: Array, among: Array, fields: Sequence[str]) -> list[Array]:
    """Split the row numbers `among` into those that agree on `fields`, each in rising order."""
    return split_by(among, [rows[name][among] for name in fields])


def split_by(among: Array, columns: Sequence[Array]) -> list[Array]:
    if not len(among):
        return []
    numbers, examples = number_rows(columns)
    if len(examples) == 1:
        return [among]
    order = np.argsort(numbers.astype(np.min_scalar_type(len(examples))), kind="stable")
    return np.split(among[order], np.bincount(numbers).cumsum()[:-1])
