"""A log once it is read: its rows as numbers, and what those numbers stand for."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from threecard.cards.deck import CARD_COUNT, Cards
from threecard.core.errors import quoted
from threecard.game.outcome import Outcome
from threecard.game.settle import Payout, Stakes
from threecard.logs.findings import Finding
from threecard.lookup.hands import Array, number_rows
from threecard.text.rule_files.rules import Rules

LINES_A_SHEET = 1 << 32
NO_ACTION = -1


class Setup(NamedTuple):
    """What many rows have in common."""

    rules: Rules
    stakes: Stakes
    action: str | None
    # The row gives an action, though it has no Ante to act on.
    lacks_its_ante: bool = False


class Row(NamedTuple):
    """One seat in one round. Cards are `packed`, and an amount is in cents or EMPTY."""

    line: int  # As an editor numbers it, plus LINES_A_SHEET for each earlier sheet.
    round: int  # Rows with one label have one number. With no label, it is minus the first line.
    source: int  # A number for the row's table and the header that it is under.
    seat: int  # 0 if it has neither a seat nor a name.
    person: int  # A place in `Log.people`, as is the next.
    dealer_name: int
    setup: int  # A place in `Log.setups`.
    rules: int  # A place in `Log.rule_sets`.
    action: int  # The Antes raised, or NO_ACTION.
    player: int
    dealt: int  # The dealer's cards in order and then the board, with stand-ins if not shown.
    shown: int  # How many of the dealer's cards are shown.
    dealer: int  # The dealer's cards sorted, or 0 unless all are shown. So is the board.
    board: int
    paid: int
    logged_envy: int
    banked: int  # The banker's net, as logged.
    # The audit fills in the rest.
    outcome: int  # A place in `Log.outcomes`.
    due: int
    won: int  # The part of what is due that a table's cap applies to.
    envy: int
    reaches_others: int  # 1 if its cards can change what another seat is due.


ROW_TYPE = np.dtype([(name, "<i8") for name in Row._fields])


class Person(NamedTuple):
    """A player is followed by name across seats, and by seat only where there is no name."""

    name: str
    is_a_seat: bool = False

    @property
    def title(self) -> str:
        return f"Seat {self.name}" if self.is_a_seat else self.name or "The player"


@dataclass
class Log:
    rows: Array = field(default_factory=lambda: np.zeros(0, ROW_TYPE))  # Those that are sound.
    sheets: list[str] = field(default_factory=list)
    rule_sets: list[Rules] = field(default_factory=list)
    setups: list[Setup] = field(default_factory=list)
    people: list[Person] = field(default_factory=list)  # The first has no name.
    outcomes: list[Outcome] = field(default_factory=list)
    # By meter and by line: the balance before that round.
    meters: dict[str, dict[int, int]] = field(default_factory=lambda: defaultdict(dict))
    # By line, where other seats changed what is due.
    shared_payouts: dict[int, list[Payout]] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    # The rounds with a row that could not be settled.
    incomplete: list[int] = field(default_factory=list)
    unused_columns: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def report(
        self, line: int, kind: str, reason: str, due: int | None = None, paid: int | None = None
    ) -> None:
        sheet, number = divmod(int(line), LINES_A_SHEET)
        self.findings.append(Finding(number, kind, reason, due, paid, self.sheets[sheet]))

    def place(self, line: int) -> str:
        """Return `line 4`, with its sheet where there are several."""
        sheet, number = divmod(int(line), LINES_A_SHEET)
        name = self.sheets[sheet]
        return f"line {number} of {quoted(name)}" if name else f"line {number}"

    def drop(self, faults: dict[int, tuple[str, str]]) -> None:
        """Report rows and take them out. Each is given by its place, with a kind and a reason."""
        for at, fault in faults.items():
            self.report(self.rows["line"][at], *fault)
        if faults:
            self.incomplete += self.rows["round"][list(faults)].tolist()
            self.rows = np.delete(self.rows, list(faults))

    def groups(self, among: Array, *fields: str) -> list[Array]:
        """Split some places in `rows` into those that agree on these fields."""
        return split_by(among, *(self.rows[name][among] for name in fields))


def split_by(among: Array, *columns: Array) -> list[Array]:
    """Split an array into the parts for which the columns agree, and keep each in order.

    >>> split_by(np.array([10, 11, 12]), np.array([7, 5, 7]))
    [array([11]), array([10, 12])]
    """
    if not len(among):
        return []
    numbers = number_rows(columns)[0]
    return np.split(among[np.argsort(numbers, kind="stable")], np.bincount(numbers).cumsum()[:-1])


def packed(cards: Cards | list[int]) -> int:
    """Return up to eight cards as one number, with a byte for each. No cards make 0.

    >>> unpacked(packed((0, 51, 0)))
    (0, 51, 0)
    """
    return int.from_bytes([card + 1 for card in cards], "little")


@lru_cache(1 << 18)
def unpacked(number: int) -> Cards:
    return tuple(byte - 1 for byte in int(number).to_bytes(8, "little") if byte)


def card_rows(column: Array, size: int = 8) -> Array:
    """Unpack a column into a row of cards for each number. CARD_COUNT fills a short row."""
    cards: Array = np.minimum(column.astype("<i8").view(np.uint8).reshape(-1, 8) - 1, CARD_COUNT)
    return cards[:, :size]
