"""The checks that need a round's seats together: they share one deck, dealer's hand and board."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

import numpy as np

from threecard.cards.deck import card_name, write_cards
from threecard.core.progress import tracked
from threecard.game.model import MOST_SEATS
from threecard.logs.findings import IMPOSSIBLE
from threecard.logs.log import Log, unpacked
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
    follows = ~_changes(rows["dealer"]) & (rows["dealer"] != 0)
    follows &= is_unlabelled | _changes(rows["seat"])
    for at in np.flatnonzero(follows & (rounds != np.roll(rounds, 1))):
        cards = unpacked(rows["player"][at - 1]) + unpacked(rows["player"][at])
        follows[at] = log.rule_sets[rows["rules"][at]].deck.holds(cards)
    deals: Array = rounds[~follows][np.cumsum(~follows) - 1]
    return deals


def drop_impossible_rows(log: Log) -> None:
    """Report and drop each row that cannot be in its round. Of two that clash, it is the later."""
    rounds = number_rounds(log.rows)
    reasons = dict(_odd_dealers(log, rounds))
    together = np.flatnonzero(np.bincount(rounds)[rounds] > 1)
    together = together[np.argsort(rounds[together], kind="stable")]
    fields = ["line", "rules", "seat", "player", "dealt", "shown", "board"]
    seats = zip(
        rounds[together], together.tolist(), log.rows[fields][together].tolist(), strict=True
    )
    for _, own in groupby(tracked("Checking the rounds", list(seats)), itemgetter(0)):
        reasons.update(_clashes(log, [(at, *row) for _, at, row in own]))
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


def _clashes(log: Log, seats: list[tuple[int, ...]]) -> Iterator[tuple[int, str]]:
    """Yield the rows of one round that clash with an earlier one."""
    lines_of_card: dict[int, list[int]] = defaultdict(list)
    line_of_seat: dict[int, int] = {}
    line_of_board: dict[int, int] = {}
    dealer_cards = 0
    for count, (at, line, rule_set, seat, player, dealt, shown, board) in enumerate(seats, 1):
        rules = log.rule_sets[rule_set]
        # Each shared card counts once, on the first row that shows it.
        cards = unpacked(player)[: None if rules.has_dealer else rules.shape.seat_cards - shown]
        if shown > dealer_cards:
            cards += unpacked(dealt)[dealer_cards:shown]
            dealer_cards = shown
        if board and not line_of_board:
            cards += unpacked(board)
        if count > MOST_SEATS:
            yield at, f"The round has more than {MOST_SEATS} seats."
        if seat and line_of_seat.setdefault(seat, line) != line:
            place = log.place(line_of_seat[seat])
            yield at, f"This seat already has a hand in the round, on {place}."
        if board:
            line_of_board.setdefault(board, line)
            first_board, first_line = next(iter(line_of_board.items()))
            if board != first_board:
                yield (
                    at,
                    f"The board differs from that on {log.place(first_line)}, in the same round.",
                )
        for card in cards:
            lines = lines_of_card[card]
            lines.append(line)
            if len(lines) > rules.deck.copies[card]:
                yield at, _dealt_too_often(log, card, lines)


def _dealt_too_often(log: Log, card: int, lines: list[int]) -> str:
    name = f"{write_cards([card])} (the {card_name(card)})"
    if len(lines) == 2:
        return f"{name} is also dealt on {log.place(lines[0])}, in the same round."
    return (
        f"{name} is dealt {len(lines)} times in this round, first on {log.place(lines[0])}. "
        "The shoe does not hold so many."
    )
