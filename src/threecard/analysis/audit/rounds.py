"""Checks that need a round's seats together: one deck, and one dealer's hand."""

import numpy as np

from threecard.cards.deck import card_name, write_cards
from threecard.game.model import MOST_SEATS
from threecard.logs.findings import IMPOSSIBLE, Finding
from threecard.logs.log import Log, Rows
from threecard.lookup.hands import Array, number_rows


def number_rounds(rows: Rows) -> Array:
    """[row]: its round. Rows share one by round number and dealer's hand, since joined logs repeat numbers."""
    if not _repeats(rows["round"]):
        return np.arange(len(rows))
    keys, dealers = rows["round"], _round_dealers(rows)
    order = np.lexsort((dealers, keys))
    numbers = np.empty(len(rows), np.intp)
    numbers[order] = np.cumsum(_changes(keys[order]) | _changes(dealers[order])) - 1
    return numbers


def _repeats(values: Array) -> bool:
    return not _changes(np.sort(values)).all()


def _round_dealers(rows: Rows) -> Array:
    """[row]: its dealer's hand; or where it shows none, that of a neighbouring row of its round."""
    starts = _changes(rows["round"])
    shown = np.maximum.reduceat(rows["dealer"], np.flatnonzero(starts))[np.cumsum(starts) - 1]
    return np.where(rows["dealer"] == 0, shown, rows["dealer"])


def _changes(values: Array) -> Array:
    return np.concatenate([[True], values[1:] != values[:-1]])[: len(values)]


def number_deals(log: Log, rounds: Array) -> Array:
    """[row]: as `rounds`, but joining neighbours that seem to share a deck. Statistics must not count a deal twice."""
    rows = log.rows
    unlabelled = (rows["round"] == -rows["line"]) & np.array([not seat for seat in log.seats])[
        rows["seat"]
    ]
    apart = rows["player"] & np.roll(rows["player"], 1) == 0
    follows = (
        ~_changes(rows["dealer"])
        & (rows["dealer"] != 0)
        & apart
        & (unlabelled | _changes(rows["seat"]))
    )
    deals: Array = rounds[~follows][np.cumsum(~follows) - 1]
    return deals


def _odd_dealers(log: Log, rounds: Array) -> dict[int, str]:
    """By row: those whose dealer's hand is not the one that most of their round has, or the first of those tied."""
    rows, dealers = log.rows, _round_dealers(log.rows)
    keys = number_rows([rows["round"], rows["source"]])[0]
    by_seat = np.lexsort((rows["seat"], keys))
    numbers_repeat = not (_changes(keys[by_seat]) | _changes(rows["seat"][by_seat])).all()
    # Where logs were joined and repeat their numbers, only neighbouring rows can be taken for one round.
    order = np.arange(len(rows)) if numbers_repeat else np.argsort(keys, kind="stable")
    starts = _changes(keys[order])
    runs = np.cumsum(starts) - 1
    leaders = order[np.lexsort((-np.bincount(rounds)[rounds[order]], runs))][starts][runs]
    return {
        int(
            order[at]
        ): f"The dealer's hand differs from that on {log.place(rows['line'][leaders[at]])}, in the same round."
        for at in np.flatnonzero(
            (dealers[order] != dealers[leaders]) & (dealers[order] != 0) & (dealers[leaders] != 0)
        ).tolist()
    }


def impossible_rows(log: Log, rounds: Array) -> dict[int, Finding]:
    """By row. Of two rows that clash, the later is named."""
    if not _repeats(log.rows["round"]):
        return {}
    rows, found = log.rows, _odd_dealers(log, rounds)
    lines = rows["line"]
    order = np.argsort(rounds, kind="stable")
    named = np.array([bool(seat) for seat in log.seats])
    for gap in range(MOST_SEATS, 0, -1):
        together = rounds[order[gap:]] == rounds[order[:-gap]]
        later, earlier = order[gap:][together], order[:-gap][together]
        ours, theirs = rows["board"][later], rows["board"][earlier]
        other_board = (ours != theirs) & (ours != 0) & (theirs != 0)
        shared = (
            rows["player"][later] & (rows["player"][earlier] | theirs)
            | ours & rows["player"][earlier]
        )
        same_seat = (rows["seat"][later] == rows["seat"][earlier]) & named[rows["seat"][later]]
        for at in np.flatnonzero(
            (shared != 0) | same_seat | other_board | (gap == MOST_SEATS)
        ).tolist():
            other, card = log.place(lines[earlier[at]]), int(shared[at]).bit_length() - 1
            if shared[at]:
                reason = f"{write_cards([card])} (the {card_name(card)}) is also dealt on {other}, in the same round."
            elif other_board[at]:
                reason = f"The board differs from that on {other}, in the same round."
            elif same_seat[at]:
                reason = f"This seat already has a hand in the round, on {other}."
            else:
                reason = f"The round has more than {MOST_SEATS} seats."
            found[int(later[at])] = reason
    return {at: log.finding(int(lines[at]), IMPOSSIBLE, reason) for at, reason in found.items()}
