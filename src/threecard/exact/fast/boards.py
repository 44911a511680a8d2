"""Counting with a board, which shares no card with the seat's hand or with the dealer's.

Against one hand of the seat's, each dealer's hand has a kind and so has each board: the part of
the cell that it gives. Let D(S) and B(S) count those of one kind that hold the cards S. Then the
pairs of the two with no card in common number

    the sum, over the sets S of up to two cards, of (-1)^|S| D(S) B(S)

So no deal of all three is ever walked, which saves Millionaire about five minutes.
"""

from collections.abc import Iterator

import numpy as np

from threecard.cards.deck import CARD_COUNT
from threecard.exact.fast.comparing import Batch, by_comparison, dealer_traits, has_room
from threecard.exact.plain import Deals
from threecard.exact.spots import Spots
from threecard.lookup.grading import Grading
from threecard.lookup.hands import (
    Array,
    hand_tables,
    hand_ways,
    masks_of,
    number_alike,
    number_rows,
    ways_beside,
)


def join(grading: Grading, hand: Array, groups: Array, dealers: Array) -> Iterator[Deals]:
    """Yield what `plain.walk` does, in one part. The deck has one copy of a card at most."""
    cells = grading.cells_against(hand)
    # The dealer's hands that cannot be dealt make one kind, which is given no deals at the end.
    kinds, examples = number_rows([(groups * grading.strides.player + cells + 1) * dealers])
    group, cell, dealt = (part.flat[examples][:, None] for part in (groups, cells, dealers))

    boards = np.flatnonzero(ways_beside(grading.spec.deck, hand, grading.board_size))
    board_cells, places = np.unique(grading.board_cells(hand[None])[0, boards], return_inverse=True)
    columns = grading.columns_in(int(grading.seat.of(hand)), cell + board_cells)
    board_kinds, first = number_alike(columns.T)

    pairs = _pairs_apart(grading, kinds, boards, board_kinds[places])
    yield np.broadcast_to(group, pairs.shape), columns[:, first], pairs * dealt


def _pairs_apart(grading: Grading, kinds: Array, boards: Array, board_kinds: Array) -> Array:
    """Count the pairs with no card in common, by [kind of dealer's hand, kind of board]."""
    threes = hand_tables(3)
    dealer_counts = np.bincount(kinds.ravel()).astype(np.int64)
    board_counts = np.bincount(board_kinds)
    # Every dealer's hand meets as many boards, so the commonest kind gets what the others leave.
    commonest = board_counts.argmax()
    rare = board_kinds != commonest
    pairs = np.outer(dealer_counts, board_counts)
    if rare.any():
        cards = hand_tables(grading.board_size).cards[boards].T
        boards_holding = _tabulate(cards, board_kinds, (CARD_COUNT, len(board_counts)))
        holding = _tabulate(threes.parts[1][:, None], kinds, (CARD_COUNT, len(dealer_counts)))
        pairs -= (holding.T.astype(float) @ boards_holding).astype(np.int64)
    if grading.board_size == 2:
        holders = kinds.take(threes.holding[2][boards[rare]], axis=1)
        pairs += _tabulate(holders, board_kinds[rare, None], pairs.shape)
    pairs[:, commonest] += dealer_counts * grading.spec.boards - pairs.sum(axis=1)
    return pairs


def _tabulate(rows: Array, columns: Array, shape: tuple[int, ...]) -> Array:
    """Count how often each row comes with each column.

    >>> _tabulate(np.array([0, 1, 1]), np.array([1, 0, 0]), (2, 2)).tolist()
    [[0, 1], [2, 0]]
    """
    places = rows.astype(np.intp, copy=False) * shape[1] + columns
    return np.bincount(places.ravel(), minlength=shape[0] * shape[1]).reshape(shape)


def batches_of(spots: Spots) -> Iterator[Batch] | None:
    """Return every deal in batches, or None if there are too many kinds of dealer's hand.

    D(S) is then counted by inclusion-exclusion too, for all the seat's hands at once. Against
    `join` that saves Millionaire a second, and 10 s when cards have been seen.
    """
    kinds, examples = number_rows(dealer_traits(spots))
    board_count = len(hand_tables(spots.grading.board_size).cards)
    if spots.grading.sizes.both > 1 or not has_room(spots, len(examples) * board_count):
        return None
    return _batches(spots, kinds, examples)


def _batches(spots: Spots, kinds: Array, examples: Array) -> Iterator[Batch]:
    boards = hand_tables(spots.grading.board_size)
    # A dealer's hand is counted once with each board that it holds.
    held = hand_tables(3).parts[boards.size]
    with_boards = np.concatenate([own * len(boards.cards) + held for own in kinds])
    dealers = examples.repeat(len(boards.cards))
    for block, found in by_comparison(spots, with_boards, len(dealers)):
        # [comparison, class, kind, board]: D(S), where S is the whole board.
        holding = found.reshape(3, len(block), len(examples), -1).astype(np.int32)
        by_card = holding.take(boards.holding[1], axis=-1).sum(axis=-1, dtype=np.int32)
        by_card //= boards.size
        apart = by_card.sum(axis=-1, keepdims=True, dtype=np.int32) // 3
        for cards in boards.cards.T:
            apart = apart - by_card.take(cards, axis=-1)
        if boards.size == 2:
            apart += holding
        hands = spots.classes.cards[block]
        apart *= _boards_beside(spots.grading, hands)[:, None]
        cells = np.tile(spots.grading.board_cells(hands), len(examples))
        for comparison, deals in enumerate(apart):
            yield Batch(block, dealers, cells + comparison, deals)


def _boards_beside(grading: Grading, hands: Array) -> Array:
    """Return, by [hand, board], whether the board can be dealt beside the hand."""
    apart = masks_of(hands)[:, None] & hand_tables(grading.board_size).masks == 0
    return np.asarray(apart & (hand_ways(grading.spec.deck, grading.board_size) > 0))


def count_boards_alone(spots: Spots) -> Array:
    """Count the seat's hands and the boards by outcome, where nothing looks at the dealer."""
    grading = spots.grading
    counts = np.zeros(len(grading.outcomes), np.int64)
    for block in np.array_split(np.arange(len(spots.classes)), len(spots.classes) // 64 + 1):
        hands = spots.classes.cards[block]
        outcomes = grading.outcomes_in(spots.grade[block, None], grading.board_cells(hands))
        deals = spots.classes.weight[block, None] * _boards_beside(grading, hands)
        np.add.at(counts, outcomes.ravel(), deals.ravel())
    return counts
