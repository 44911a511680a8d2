"""A log once read: its rows as columns of numbers, and what those stand for."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from threecard.core.errors import quoted
from threecard.game.outcome import Outcome
from threecard.game.settle import Payout
from threecard.logs.cells import EMPTY, Setup
from threecard.logs.findings import Finding
from threecard.lookup.hands import Array, number_rows
from threecard.text.rule_files.rules import Rules

_WIDE = (
    "line",  # as an editor numbers it, plus LINES_A_SHEET for each earlier sheet
    "round",  # as `Catalogue.round_key` gives it; with no number, minus its first line
    "source",  # a number for its table and the header that it is under
    *("player", "dealer"),  # masks of cards; 0 if the dealer's are not all shown
    "board",  # a mask too; 0 if it is not shown
    "dealt",  # the dealer's cards shown, in order, as `packed` gives them
    *(
        "due",
        "paid",
    ),  # `due` is what the seat would get alone, until the round's other seats are known
    "won",  # the part of that which the table's cap applies to
    *("envy", "logged_envy"),
    "banked",  # the banker's net, as logged
)
_NARROW = (
    *("seat", "name", "dealer_name"),
    "person",  # its name, numbered after the seats; or with no name, its seat
    *("setup", "rules", "outcome", "reaches_others"),
    "action",  # the Antes raised, or -1 for none
)
_TYPES = dict.fromkeys(_WIDE, np.int64) | dict.fromkeys(_NARROW, np.int32)
LINES_A_SHEET = 1 << 32


class Rows:
    """A column for each field, and for each meter logged. A structured array would do, but reading one field of it
    reads them all from memory."""

    def __init__(self, columns: dict[str, Array]) -> None:
        self._columns = columns

    @classmethod
    def of(cls, count: int, **given: Array) -> "Rows":
        """The fields not given are 0."""
        zeros = {name: np.zeros(count, kind) for name, kind in _TYPES.items() if name not in given}
        return cls(
            zeros
            | {name: column.astype(_TYPES.get(name, np.int64)) for name, column in given.items()}
        )

    @classmethod
    def joined(cls, parts: list["Rows"]) -> "Rows":
        """Empties the parts as it goes, so that the log is never held twice."""
        parts = [cls.of(0), *parts]
        sizes, columns = list(map(len, parts)), {}
        for name in {name for part in parts for name in part._columns}:
            own = (part._columns.pop(name, None) for part in parts)
            columns[name] = np.concatenate(
                [
                    np.full(size, EMPTY) if one is None else one
                    for one, size in zip(own, sizes, strict=True)
                ]
            )
        return cls(columns)

    def __len__(self) -> int:
        return len(self["line"])

    def __getitem__(self, name: str) -> Array:
        return self._columns[name]

    def __setitem__(self, name: str, values: Array | list[int]) -> None:
        self._columns[name][:] = values

    def meter(self, name: str, among: Array) -> Array:
        """What it stood at in those rows; EMPTY where the log does not say."""
        column = self._columns.get(f"meter {name}")
        return np.full(len(among), EMPTY) if column is None else column[among]

    def take(self, which: Array) -> "Rows":
        return Rows({name: column[which] for name, column in self._columns.items()})

    def at(self, row: int) -> dict[str, int]:
        return {name: int(column[row]) for name, column in self._columns.items()}


@dataclass
class Log:
    rows: Rows = field(default_factory=lambda: Rows.of(0))  # those that could be settled
    sheets: list[str] = field(default_factory=list)
    rule_sets: list[Rules] = field(default_factory=list)
    setups: list[Setup] = field(default_factory=list)
    seats: list[str] = field(default_factory=list)
    names: list[str] = field(default_factory=list)  # the first is empty
    outcomes: list[Outcome] = field(default_factory=list)
    shared: dict[int, list[Payout]] = field(
        default_factory=dict
    )  # by line, where other seats changed what is due
    findings: list[Finding] = field(default_factory=list)
    incomplete: list[int] = field(
        default_factory=list
    )  # the rounds that had a row which could not be settled
    unused_columns: dict[str, None] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def finding(
        self,
        line: int,
        kind: str,
        reason: str,
        due_cents: int | None = None,
        paid_cents: int | None = None,
    ) -> Finding:
        sheet, own_line = divmod(int(line), LINES_A_SHEET)
        return Finding(own_line, kind, reason, due_cents, paid_cents, self.sheets[sheet])

    def person(self, row: int) -> str:
        return self.names[int(self.rows["name"][row])] or self.seats[int(self.rows["seat"][row])]

    def place(self, line: int) -> str:
        """`line 4`, with its sheet where there are several."""
        sheet, own_line = divmod(int(line), LINES_A_SHEET)
        return f"line {own_line}" + (
            f" of {quoted(self.sheets[sheet])}" if self.sheets[sheet] else ""
        )

    def drop(self, faults: dict[int, Finding]) -> None:
        """Take out the rows that these findings name, by their places in `rows`."""
        self.incomplete += self.rows["round"][list(faults)].tolist()
        self.findings += faults.values()
        if faults:
            self.rows = self.rows.take(np.delete(np.arange(len(self.rows)), list(faults)))


def groups(rows: Rows, among: Array, fields: Sequence[str]) -> list[Array]:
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
