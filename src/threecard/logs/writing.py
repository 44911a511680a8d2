"""Writes the round log: CSV with one row for each seat in each round, and amounts in credits."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from threecard.cards.deck import Cards
from threecard.core.amounts import credits
from threecard.game.model import Game

SCORE_COLUMNS = ("player_score", "dealer_score")


def bet_column(bet: str) -> str:
    return bet.replace("-", "_")


def board_column(bets: Iterable[str]) -> str:
    """Return the title of the shared cards' column, since a bet may be called `board` too."""
    return "board_cards" if "board" in bets else "board"


def meter_column(meter: str) -> str:
    return "meter" if meter == "progressive" else f"meter_{bet_column(meter)}"


def log_columns(bets: Iterable[str], *extras: str) -> list[str]:
    before = ["round", "time", "seat", "player", "dealer", "action"]
    return [*before, *map(bet_column, bets), "net", "rules", *extras]


def amount_cell(cents: int | None) -> str:
    return "" if cents is None else credits(cents, grouped=False)


def stake_cells(bets: Iterable[str], stakes: Mapping[str, int]) -> list[str]:
    return [amount_cell(stakes.get(bet)) for bet in bets]


def score_cells(game: Game, player: Cards, dealer: Cards) -> list[int | str]:
    """Return the cells under SCORE_COLUMNS. They are empty in a game that counts no points."""
    return [game.score.points(hand) if game.score and hand else "" for hand in (player, dealer)]


def csv_text(rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """Yield the rows as CSV, a few thousand at a time."""
    remaining = iter(rows)
    while block := list(islice(remaining, 4096)):
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(block)
        yield text.getvalue()
