"""A view is what a seat knows of the dealer's exposed cards, as far as it can matter."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from threecard.cards.deck import Deck
from threecard.game.model import Group
from threecard.game.outcome import CountSpec
from threecard.lookup.grading import grading_for
from threecard.lookup.hands import (
    CARD_MASKS,
    Array,
    hand_numbers,
    hand_tables,
    hand_ways,
    number_rows,
)
from threecard.lookup.levels import levels_of
from threecard.lookup.orbits import RELABELLINGS, UNDOING, relabelled, relabellings_of


@dataclass(frozen=True, eq=False)
class Views:
    """Views give a number to each thing that a seat may see."""

    deck: Deck
    exposed: int
    # [the relabelling of the seat's hand, the exposed cards as a hand]: the view.
    table: Array
    read: tuple[Group, ...] = ()

    @classmethod
    def alike_for_all(
        cls, deck: Deck, exposed: int, *traits: Array, read: tuple[Group, ...] = ()
    ) -> "Views":
        """Return the views that tell exposed cards apart by some traits, whatever a seat holds."""
        views = number_rows([np.zeros(len(hand_tables(exposed).cards), int), *traits])[0]
        return cls(deck, exposed, np.tile(views.astype(np.uint16), (len(RELABELLINGS), 1)), read)

    @cached_property
    def count(self) -> int:
        return int(self.table.max()) + 1

    @cached_property
    def examples(self) -> Array:
        """[relabelling, view]: exposed cards that give it, and that can be dealt if any can."""
        hands = np.argsort(hand_ways(self.deck, self.exposed) > 0, kind="stable")
        examples = np.zeros((len(RELABELLINGS), self.count), np.intp)
        np.put_along_axis(examples, self.table[:, hands], hands, axis=1)
        return examples

    @property
    def canonical_table(self) -> Array:
        """`table`, by the exposed cards in the suits of the canonical form of the seat's hand."""
        return np.take_along_axis(self.table, relabelled(self.exposed)[UNDOING], axis=1)

    def of(self, hands: Array, seen: Array) -> Array:
        """Return the view in each spot, whose cards lie along the last axis of both arrays."""
        relabelling = relabellings_of(hands) if self.exposed else 0
        return np.asarray(self.table[relabelling, hand_numbers(seen[..., : self.exposed])])


@lru_cache(maxsize=24)
def views_for(spec: CountSpec) -> Views:
    """Return the views that best play needs."""
    grading = grading_for(spec)
    only_compares = grading.sizes.both == 1 and not grading.board_size
    if spec.exposed == 3 and only_compares and not spec.read:
        # Nothing is hidden, so only the dealer's level and grades matter.
        levels = levels_of(spec.ranking).by_hand
        return Views.alike_for_all(spec.deck, 3, levels, grading.dealer, grading.up)
    return views_seen(spec.deck, spec.exposed, spec.read)


@lru_cache(maxsize=8)
def views_seen(deck: Deck, exposed: int, read: tuple[Group, ...]) -> Views:
    """Return a view for each thing that the seat can tell apart.

    Under a read, that is how many cards are in each group. Otherwise it is the cards themselves,
    in the suits of the hand's canonical form, so that the hands of an orbit can share their views.
    """
    if not read:
        return Views(deck, exposed, relabelled(exposed))
    cards = hand_tables(exposed).cards
    counts = [(CARD_MASKS & group.mask != 0)[cards].sum(axis=1) for group in read]
    # The views with more cards of an earlier group come first.
    return Views.alike_for_all(deck, exposed, *(-count for count in counts), read=read)
