"""Lays a grading and a policy out as the scalar kernel's tables, and runs it."""

from math import comb

import numpy as np

from threecard.cards.deck import CARD_COUNT, RANK_COUNT, STANDARD_DECK
from threecard.cards.ranking import FIVE_CARD
from threecard.lookup.grading import Grading
from threecard.lookup.hands import CARD_MASKS, Array, hand_numbers, multisets, subsets
from threecard.lookup.levels import Levels, levels_of
from threecard.lookup.orbits import relabellings_of
from threecard.lookup.policy import Policy
from threecard.sim.kernels import scalar
from threecard.sim.kernels.scalar import CHOICE_SHIFT, LEVEL_SHIFT, Axis, Scratch, Tables
from threecard.sim.plain import biased_draws, dealing_order, draw_sizes
from threecard.sim.streams import BLOCK, Batch

_CARD_AT = dealing_order(STANDARD_DECK)  # [a card, as the kernels number it]
_NO_LEVELS = np.zeros(0, np.uint16)
_MOST_IN_A_HAND = 6


class ScalarDealer:
    """Deals any order, and can give the cell of each round."""

    def __init__(self, grading: Grading, policy: Policy) -> None:
        self._spec = grading.spec
        self._cell_count = policy.choice_count * len(grading.outcomes)
        self._tables = _tables(grading, policy)

    def count(self, batch: Batch) -> Array:
        counts = np.zeros(self._cell_count, np.int64)
        card_count = self._spec.cards_dealt
        for chunk in batch.split():
            scalar.add_counts(self.cells(chunk, card_count, np.arange(card_count)[None])[0], counts)
        return counts

    def cells(self, chunk: Batch, card_count: int, rows: Array) -> Array:
        """Return the cells by [seat, round]. `scalar.deal_cells` says what `rows` are."""
        sizes = draw_sizes(self._spec.deck, card_count)
        tables = self._tables._replace(sizes=sizes, biased=biased_draws(sizes))
        draws = np.empty((len(sizes), BLOCK), np.uint16)
        scratch = Scratch(
            words=draws.ravel().view(np.uint64),
            draws=draws,
            fair=np.empty(BLOCK, np.uint8),
            places=np.empty((sizes.size, BLOCK), np.uint16),
            hand=np.empty((_MOST_IN_A_HAND, BLOCK), np.uint16),
            exposed_keys=np.empty(BLOCK, np.uint32),
            seat_keys=np.empty(BLOCK, np.uint32),
            shared_totals=np.empty(BLOCK, np.int64),
            totals=np.empty(BLOCK, np.int64),
        )
        out = np.empty((len(rows), chunk.sizes()[0]), np.intp)
        scalar.deal_cells(tables, scratch, chunk.states()[0], rows, out)
        return out


def _tables(grading: Grading, policy: Policy) -> Tables:
    spec = grading.spec
    strides = grading.strides
    ends = np.cumsum([spec.shape.seat_cards, spec.shape.dealer_cards])
    seat, dealer, board = np.split(np.arange(spec.cards_dealt), ends)
    up = dealer[: spec.exposed]
    deck = dealing_order(spec.deck)

    def by_hand(cards: Array, grades: Array, stride: int) -> Axis:
        grades = grades.take(hand_numbers(_hands(len(cards))))
        return _axis(deck, cards, grades * stride)

    def by_poker_level(more: Array, grades: Array, stride: int) -> Axis:
        return _axis(deck, np.append(seat, more), grades * stride, levels_of(FIVE_CARD))

    # An axis with only one grade adds nothing, and is left empty.
    empty = _axis(deck, seat, np.zeros(0))
    board_axis = both_axis = with_board_axis = up_axis = empty
    if grading.sizes.board > 1:
        board_axis = by_hand(board, grading.board, strides.board)
    if grading.sizes.both > 1:
        both_axis = by_poker_level(dealer, grading.both, strides.both)
    if grading.sizes.with_board > 1:
        with_board_axis = by_poker_level(board, grading.with_board, strides.with_board)
    if spec.exposed:
        up_axis = by_hand(up, grading.up, strides.up)

    hands = _hands(len(seat))
    rows = policy.rows.of(hands)
    levels = levels_of(spec.ranking).of(hands).astype(np.int64)
    entries = (levels << LEVEL_SHIFT) + grading.seat.of(hands) * strides.player
    choice_rows = np.zeros((0, 2))
    if policy.views.exposed:
        choice_rows = np.column_stack([rows, relabellings_of(hands)])
    else:
        entries += policy.choices[rows, 0].astype(np.int64) << CHOICE_SHIFT
    views = policy.views.table[:, hand_numbers(_hands(policy.views.exposed))]
    sizes = draw_sizes(spec.deck, spec.cards_dealt)
    return Tables(
        sizes=sizes,
        biased=biased_draws(sizes),
        card_bits=CARD_MASKS[deck],
        shared=(_dealer_axis(grading, deck, dealer), board_axis, up_axis),
        own=(both_axis, with_board_axis, _axis(deck, seat, entries)),
        hands=choice_rows.astype(np.uint32),
        views=np.ascontiguousarray(views, np.uint32),
        choices=np.ascontiguousarray(policy.choices),
        outcome_of_cell=grading.outcome_of_cell,
        outcome_count=len(grading.outcomes),
    )


def _dealer_axis(grading: Grading, deck: Array, cards: Array) -> Axis:
    levels = levels_of(grading.spec.ranking)
    parts = grading.dealer.astype(np.int64) * grading.strides.dealer
    if len(cards) > 3:
        return _axis(deck, cards, parts - (np.arange(len(parts)) << LEVEL_SHIFT), levels)
    if not len(cards):
        # With no dealer's hand, a grading takes the seat to be behind.
        return _axis(deck, cards, np.array([-len(levels.scores) << LEVEL_SHIFT]))
    numbers = hand_numbers(_hands(3))
    return _axis(deck, cards, (parts - (levels.by_hand << LEVEL_SHIFT))[numbers])


def _hands(size: int) -> Array:
    """Return the hands in the order of their numbers. Only short ones may repeat a card."""
    return _CARD_AT[multisets(CARD_COUNT, size) if size <= 3 else subsets(CARD_COUNT, size)]


def _axis(deck: Array, cards: Array, entries: Array, levels: Levels | None = None) -> Axis:
    """Return an axis whose entries are by `_hands` or, given `levels`, by level."""
    size = len(cards)
    members = deck % RANK_COUNT if levels else np.argsort(_CARD_AT)[deck]
    # Adding 0, 1, 2 and so on to rising members makes those that repeat differ.
    step = 1 if levels or size <= 3 else 0
    terms = [[comb(member + k * step, k + 1) for member in members.tolist()] for k in range(size)]
    return Axis(
        cards=np.ascontiguousarray(cards),
        terms=np.array(terms, np.uint32).reshape(size, len(deck)),
        by_ranks=levels.by_ranks(size) if levels else _NO_LEVELS,
        by_suit=levels.by_suit if levels else _NO_LEVELS,
        entries=entries.astype(np.int64),
    )
