"""Counting with a board, which shares no card with the seat's hand or with the dealer's.

Against one hand of the seat's, every dealer's hand has a kind and so has every board: the parts of the cell that each
gives. The pairs of the two with no card in common are the sum, over each set S of the board's cards, of (-1)^|S| times
the dealer's hands that hold S. So no deal of all three is ever walked.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from math import comb

import numpy as np

from threecard.cards.deck import Cards
from threecard.cards.ranking import FIVE_CARD
from threecard.exact.spots import Spots, StoredSpots
from threecard.lookup.grading import Grading, comparisons, too_fine
from threecard.lookup.hands import Array, hand_tables, subset_index
from threecard.lookup.labels import Classes
from threecard.lookup.levels import levels_of
from threecard.lookup.orbits import orbits

_MOST_KINDS = 50_000  # of the dealer's hand and the board together
_MOST_STORED = 1 << 24  # counts


def _board_kinds(grading: Grading, hands: Array) -> Array:
    """[board, hand]; one past the last kind where they share a card."""
    boards, (kinds, with_board) = hand_tables(grading.spec.board), grading.column.shape[4:6]
    found = np.broadcast_to(grading.board[:, None] * with_board, (len(boards.masks), len(hands)))
    if grading.with_board.any():
        found = found + grading.with_board.take(levels_of(FIVE_CARD).beside(hands, 2))
    return np.where(boards.masks[:, None] & hand_tables(3).masks[hands], kinds * with_board, found)


def count_boards_alone(grading: Grading, classes: Classes, grade: Array) -> Array:
    """[outcome], where no condition looks at the dealer's hand."""
    kinds, hands = math.prod(grading.column.shape[4:6]), subset_index(classes.members.cards)
    counts = np.zeros(len(grading.outcomes), np.int64)
    for block in np.array_split(np.arange(len(hands)), len(hands) // 200):
        places = _board_kinds(grading, hands[block]) + (kinds + 1) * np.arange(len(block))
        found = np.bincount(places.ravel(), minlength=(kinds + 1) * len(block)).reshape(
            len(block), -1
        )[:, :kinds]
        outcomes = grading.outcomes_in(grade[block, None], np.arange(kinds) * grading.strides[5])
        np.add.at(counts, outcomes, found * classes.members.weight[block, None].astype(np.int64))
    return counts


class _Hand:
    """One of the seat's, against every dealer's hand and board."""

    def __init__(self, grading: Grading, cards: Array, grade: int) -> None:
        (_, _, ups, boths, *_), threes, hand = (
            grading.column.shape,
            hand_tables(3),
            subset_index(cards[None]),
        )
        levels, self._size = levels_of(grading.spec.ranking).by_hand, grading.spec.board
        kinds = (grading.dealer * ups + grading.up[threes.parts[grading.spec.exposed]]) * boths
        if grading.both.any():
            kinds += grading.both.take(levels_of(FIVE_CARD).beside(hand, 3)[:, 0])
        by_kind = (
            grading.column[grade]
            .reshape(-1, math.prod(grading.column.shape[4:6]), 3)
            .swapaxes(1, 2)
        )
        self.columns = by_kind.reshape(-1, by_kind.shape[-1])  # [the dealer's kind, the board's]
        self.dealers = kinds * 3 + comparisons(
            levels[hand], levels
        )  # [which cards are exposed, dealer's hand]
        self.dealers[:, threes.holding[1][cards].ravel()] = len(
            self.columns
        )  # these cannot be dealt
        boards = _board_kinds(grading, hand)[:, 0]
        self._boards = np.flatnonzero(boards < self.columns.shape[1])  # those that can be dealt
        self._board_kinds, cards_in_board = (
            boards[self._boards],
            hand_tables(self._size).cards[self._boards],
        )
        self._holding = _table(
            cards_in_board, self._board_kinds[:, None], 52, self.columns.shape[1]
        )  # [card, kind]

    def counts(self, groups: Array, count: int, width: int) -> Array:
        """[group, column], given each entry of `dealers` its group; one past the last leaves it out."""
        span, board_kinds = len(self.columns) + 1, self.columns.shape[1]
        kinds, total = groups * span + self.dealers, (count + 1) * span
        by_card = _table(hand_tables(3).parts[1][:, None], kinds, 52, total)
        dealers, boards = by_card.sum(axis=0) // 3, self._holding.sum(axis=0) // self._size
        pairs = np.outer(dealers, boards) - (by_card.T.astype(float) @ self._holding).astype(
            np.int64
        )
        if (
            self._size == 2
        ):  # a dealer's hand holds three boards, so the commonest kind is what the others leave
            rare = self._board_kinds != boards.argmax()
            held = kinds.take(hand_tables(3).holding[2][self._boards[rare]], axis=1)
            both_cards = _table(held, self._board_kinds[rare, None], total, board_kinds)
            both_cards[:, boards.argmax()] = 3 * dealers - both_cards.sum(axis=1)
            pairs += both_cards
        by_group = pairs.reshape(count + 1, span, -1)[:count, :-1].reshape(count, -1)
        return np.array([np.bincount(self.columns.ravel(), own, width) for own in by_group]).astype(
            np.int64
        )

    def boards_beside(self) -> Array:
        """[dealer's hand, kind]: the boards that share no card with it."""
        threes = hand_tables(3)
        apart: Array = self._holding.sum(axis=0) // self._size - self._holding[threes.cards].sum(
            axis=1
        )
        if self._size == 2:
            apart += _table(self._boards, self._board_kinds, comb(52, 2), self.columns.shape[1])[
                threes.parts[2]
            ].sum(axis=0)
        return apart


def _table(rows: Array, columns: Array, height: int, width: int) -> Array:
    """How often each row and column come together."""
    places = rows.astype(np.intp, copy=False) * width + columns
    return (
        np.bincount(places.ravel(), minlength=height * width)
        .reshape(height, width)
        .astype(np.int64, copy=False)
    )


@dataclass(frozen=True, eq=False)
class BoardSpots(Spots):
    @property
    def _block_size(self) -> int:
        return 16

    def _hand(self, at: int) -> tuple[_Hand, Array]:
        """A class's, and the view that each set of exposed cards is to its example."""
        members = self.classes.members
        return _Hand(self.grading, members.cards[at], self.grade[at]), orbits(
            self.exposed
        ).relabelled[members.relabelling[at]]

    def _sums(self, values: Array, classes: Array) -> Array:
        sums = np.zeros((len(values), len(classes), comb(52, self.exposed)), values.dtype)
        for place, at in enumerate(classes.tolist()):
            hand, views = self._hand(at)
            boards = hand.boards_beside().astype(values.dtype)
            for total, by_column in zip(sums[:, place], values[:, place], strict=True):
                if by_column.any():
                    by_kind = np.concatenate(
                        [by_column[hand.columns], np.zeros_like(by_column[hand.columns[:1]])]
                    )
                    by_entry = (by_kind[hand.dealers] * boards).sum(axis=-1)
                    total[views] = by_entry.take(hand_tables(3).places_of_parts[self.exposed]).sum(
                        axis=1
                    )
        return sums

    def counts_by_choice(self, classes: Array, choices: Array) -> Iterator[tuple[int, Array]]:
        made, choices = np.unique(choices, return_inverse=True)
        counts = []
        for at, own in zip(classes.tolist(), choices.reshape(len(classes), -1), strict=True):
            hand, views = self._hand(at)
            counts.append(
                hand.counts(
                    own[views].take(hand_tables(3).parts[self.exposed]),
                    len(made),
                    self.outcome_at.shape[1],
                )
            )
        return zip(made.tolist(), np.swapaxes(counts, 0, 1), strict=True)


def count_spots(grading: Grading, classes: Classes, grade: Array) -> Spots:
    if grading.strides[0] > _MOST_KINDS:
        raise too_fine(
            grading.spec,
            f"{grading.strides[0]:,} kinds of dealer's hand and board, and the limit is {_MOST_KINDS:,}",
        )
    spots = BoardSpots(grading, classes, grade, grading.outcome_at)
    if spots.exposed or len(classes) * grading.outcome_at.shape[1] > _MOST_STORED:
        return spots
    blocks = spots.blocks("Counting the deals", len(classes))
    counts = [
        found
        for block in blocks
        for _, found in spots.counts_by_choice(block, np.zeros((len(block), 1), np.uint8))
    ]
    return StoredSpots(
        grading,
        classes,
        grade,
        grading.outcome_at,
        np.concatenate(counts).T[:, :, None].copy(),
        np.arange(len(classes)),
    )


def count_one_spot(grading: Grading, cards: Cards, fits: Array) -> Array:
    """[column]: the deals in which the dealer's hand `fits`, given as [which cards are exposed, hand]."""
    hand = _Hand(grading, np.array(cards), int(grading.seat.of(np.array(cards))))
    return np.asarray(hand.counts(1 - fits, 1, grading.outcome_at.shape[1])[0])
