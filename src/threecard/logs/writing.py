"""Writes the round log: CSV, one row per seat per round, amounts in credits."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from threecard.core.amounts import credits
from threecard.game.wager import USUAL_METER


def bet_column(bet: str) -> str:
    return bet.replace("-", "_")


def board_column(bets: Iterable[str]) -> str:
    """A bet may have the name `board`."""
    return "board_cards" if "board" in bets else "board"


def meter_column(meter: str) -> str:
    return "meter" if meter == USUAL_METER else f"meter_{bet_column(meter)}"


def log_columns(bets: Iterable[str], *extras: str) -> list[str]:
    return [
        "round",
        "time",
        "seat",
        "player",
        "dealer",
        "action",
        *map(bet_column, bets),
        "net",
        "rules",
        *extras,
    ]


def amount_cell(cents: int | None) -> str:
    return "" if cents is None else credits(cents, grouped=False)


def stake_cells(bets: Iterable[str], stakes: Mapping[str, int]) -> list[str]:
    return [amount_cell(stakes.get(bet)) for bet in bets]


def csv_text(rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """The rows as CSV, a few thousand at a time."""
    remaining = iter(rows)
    while block := list(islice(remaining, 4096)):
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(block)
        yield text.getvalue()
