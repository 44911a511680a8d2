"""The checks that need a round's seats together: they share one deck, dealer's hand and board."""

from collections import defaultdict
from collections.abc import Iterator
from operator import attrgetter

import numpy as np

from threecard.cards.deck import card_name, write_cards
from threecard.core.progress import tracked
from threecard.game.model import MOST_SEATS
from threecard.logs.findings import IMPOSSIBLE
from threecard.logs.log import Log, Row, split_by, unpacked
from threecard.lookup.hands import Array, number_rows


def number_rounds(rows: Array) -> Array:
    """Return each row's round, by label and dealer's hand, since joined logs repeat labels."""
    return number_rows([rows["round"], _round_dealers(rows)])[0]


def _round_dealers(rows: Array) -> Array:
    """Return each row's dealer's hand; or where it shows none, that of a neighbour in its round."""
    starts = _changes(rows["round"])
    shown = np.maximum.reduceat(rows["dealer"], np.flatnonzero(starts))[np.cumsum(starts) - 1]
    return np.where(rows["dealer"] == 0, shown, rows["dealer"])


def _changes(values: Array) -> Array:
    """Mark the first of each run of equal values."""
    return np.append(True, values[1:] != values[:-1])


def number_deals(log: Log, rounds: Array) -> Array:
    """Return the rounds, with neighbours joined that seem to share a deal, whatever their labels.

    A statistic must not count one dealer's hand twice.
    """
    rows = log.rows
    is_unlabelled = (rows["round"] == -rows["line"]) & (rows["seat"] == 0)
    follows = ~_changes(rows["dealer"]) & (rows["dealer"] != 0) & _changes(rows["player"])
    follows &= is_unlabelled | _changes(rows["seat"])
    deals: Array = rounds[~follows][np.cumsum(~follows) - 1]
    return deals


def drop_impossible_rows(log: Log) -> None:
    """Report and drop each row that cannot be in its round. Of two that clash, it is the later."""
    rounds = number_rounds(log.rows)
    reasons = dict(_odd_dealers(log, rounds))
    together = np.flatnonzero(np.bincount(rounds)[rounds] > 1)
    for places in tracked("Checking the rounds", split_by(together, rounds[together])):
        reasons.update(_clashes(log, places))
    log.drop({at: (IMPOSSIBLE, reason) for at, reason in reasons.items()})


def _odd_dealers(log: Log, rounds: Array) -> Iterator[tuple[int, str]]:
    """Yield the rows whose dealer's hand is not the one that most rows with their label have."""
    rows = log.rows
    labels = number_rows([rows["round"], rows["source"]])[0]
    # Where joined logs repeat their labels, only neighbouring rows can be taken for one round.
    if len(number_rows([labels, rows["seat"]])[1]) < len(rows):
        labels = np.cumsum(_changes(labels)) - 1
    commonest_first = np.lexsort((-np.bincount(rounds)[rounds], labels))
    leaders = commonest_first[_changes(labels[commonest_first])][labels]
    dealers = _round_dealers(rows)
    is_odd = (dealers != dealers[leaders]) & (dealers != 0) & (dealers[leaders] != 0)
    for at in np.flatnonzero(is_odd).tolist():
        place = log.place(rows["line"][leaders[at]])
        yield at, f"The dealer's hand differs from that on {place}, in the same round."


def _clashes(log: Log, places: Array) -> Iterator[tuple[int, str]]:
    """Yield the rows of one round that clash with an earlier one."""
    rows = list(map(Row._make, log.rows[places].tolist()))
    rules = log.rule_sets[rows[0].rules]
    # The shared cards count once, on a row that shows the most of them.
    dealer = max(rows, key=attrgetter("shown"))
    board = next((row for row in rows if row.board), dealer)
    lines_of_card = defaultdict(list)
    for card in unpacked(dealer.dealt)[: dealer.shown] + unpacked(board.board):
        lines_of_card[card].append(board.line)
    line_of_seat: dict[int, int] = {}
    for at, row in zip(places.tolist(), rows, strict=True):
        if row.seat and line_of_seat.setdefault(row.seat, row.line) != row.line:
            place = log.place(line_of_seat[row.seat])
            yield at, f"This seat already has a hand in the round, on {place}."
        if row.board not in (0, board.board):
            yield at, f"The board differs from that on {log.place(board.line)}, in the same round."
        cards = unpacked(row.player)
        # With no dealer's hand, an up-card that is shown is the last card of each seat's.
        for card in cards if rules.has_dealer else cards[: len(cards) - row.shown]:
            lines = lines_of_card[card]
            lines.append(row.line)
            if len(lines) > rules.deck.copies[card]:
                yield at, _dealt_too_often(log, card, lines)
    for at in places[MOST_SEATS:].tolist():
        yield at, f"The round has more than {MOST_SEATS} seats."


def _dealt_too_often(log: Log, card: int, lines: list[int]) -> str:
    name = f"{write_cards([card])} (the {card_name(card)})"
    if len(lines) == 2:
        return f"{name} is also dealt on {log.place(lines[0])}, in the same round."
    return (
        f"{name} is dealt {len(lines)} times in this round, first on {log.place(lines[0])}. "
        "The shoe does not hold so many."
    )
