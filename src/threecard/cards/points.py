"""Scorers that count the points of three cards: blackjack, best-21, baccarat, rummy or a table.

A hand's points are what players say and what `HAND.score` reads. Its score also holds what breaks
a tie between equal points, so use `points_of` and `strengths_of` to go from one to the other.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, combinations_with_replacement

from threecard.cards.deck import (
    ACE,
    JACK,
    KING,
    RANK_COUNT,
    Cards,
    card_of,
    is_suited,
    rank_of,
)
from threecard.cards.ranking import Scorer

# The points of each rank, from the two to the ace.
USUAL_POINTS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 1)
# A rank may be worth this many points, or as many below zero, and keep every strength in range.
MOST_POINTS = 1000

# A score is this many steps for each point above the fewest, and then the steps that break a tie.
_STEPS = 4
_FEWEST = -3 * MOST_POINTS


def _score_of(points: int, tie_break: int = 0) -> int:
    return (points - _FEWEST) * _STEPS + tie_break


@dataclass(frozen=True)
class Points(Scorer):
    """A hand is worth the sum of the points of the cards that count.

    >>> skat = Points.table({ACE: 11, KING: 4})
    >>> skat.describe(skat.score([card_of(rank, 0) for rank in (ACE, KING, JACK)]))
    '25 points'
    """

    name: str
    title: str
    # The points of each rank.
    values: tuple[int, ...] = USUAL_POINTS
    size: int = 3
    wild: int = 0

    @classmethod
    def table(cls, points_by_rank: Mapping[int, int]) -> "Points":
        """Return the scorer in which a rank that is not named counts as usual."""
        values = (points_by_rank.get(rank, usual) for rank, usual in enumerate(USUAL_POINTS))
        return cls("points", "a table of points", tuple(values))

    @property
    def named(self) -> dict[str, int]:
        """The score of each hand that has a name, such as `blackjack`."""
        return {}

    def _sum(self, cards: Sequence[int]) -> int:
        return sum(self.values[rank_of(card)] for card in cards)

    def score(self, cards: Sequence[int]) -> int:
        return _score_of(self._sum(self.best(tuple(cards))))

    def best(self, cards: Cards) -> Cards:
        return cards

    def uncounted(self, cards: Cards) -> Cards:
        return tuple((Counter(cards) - Counter(self.best(cards))).elements())

    def points(self, cards: Sequence[int]) -> int:
        return self.points_of(self.score(cards))

    def points_of(self, score: int) -> int:
        return score // _STEPS + _FEWEST

    def strengths_of(self, points: int) -> tuple[int, int]:
        """Return the least and the most strength of the hands that rank with these points."""
        return 2 * _score_of(points), 2 * _score_of(points + 1) - 1

    @cached_property
    def possible_points(self) -> list[int]:
        """Every number of points that some hand has, in rising order."""
        rank_sets = combinations_with_replacement(range(RANK_COUNT), self.size)
        hands = (map(card_of, ranks, range(self.size)) for ranks in rank_sets)
        return sorted({self.points(tuple(hand)) for hand in hands})

    def _name_of(self, score: int) -> str:
        return next((name for name, own in self.named.items() if own == score), "")

    def category(self, score: int) -> str:
        return self._name_of(score).replace(" ", "-") or "points"

    def label(self, score: int) -> str:
        return self._name_of(score) or str(self.points_of(score))

    def describe(self, score: int) -> str:
        points = self.points_of(score)
        return self._name_of(score) or ("1 point" if points == 1 else f"{points} points")


class Blackjack(Points):
    """All three cards count, and one ace is 11 if that does not pass 21."""

    def _sum(self, cards: Sequence[int]) -> int:
        total = super()._sum(cards)
        has_ace = any(rank_of(card) == ACE for card in cards)
        return total + 10 if has_ace and total + 10 <= 21 else total


class BestTwentyOne(Blackjack):
    """The best two or three cards count, up to 21. A blackjack beats any other 21."""

    @property
    def named(self) -> dict[str, int]:
        return {"blackjack": _score_of(21, tie_break=1)}

    def score(self, cards: Sequence[int]) -> int:
        counted = self.best(tuple(cards))
        points = self._sum(counted)
        is_blackjack = points == 21 and len(counted) == 2
        return _score_of(points, tie_break=is_blackjack)

    def best(self, cards: Cards) -> Cards:
        # Of equal sums `max` takes the first, so a blackjack is found before three cards of 21.
        choices = [*combinations(cards, 2), cards]
        return max((choice for choice in choices if self._sum(choice) <= 21), key=self._sum)


class Baccarat(Points):
    """The last digit of the sum counts. More faces break a tie, and three beat everything."""

    @property
    def named(self) -> dict[str, int]:
        return {"three faces": _score_of(10)}

    def score(self, cards: Sequence[int]) -> int:
        faces = sum(JACK <= rank_of(card) <= KING for card in cards)
        if faces == 3:
            return self.named["three faces"]
        return _score_of(self._sum(cards) % 10, tie_break=faces)

    def points_of(self, score: int) -> int:
        return super().points_of(score) % 10

    def label(self, score: int) -> str:
        return super().label(score) + self._faces(score)

    def describe(self, score: int) -> str:
        return super().describe(score) + self._faces(score)

    def _faces(self, score: int) -> str:
        return ("", " with one face", " with two faces")[score % _STEPS]


class Rummy(Points):
    """One pair, three of a kind or suited run counts nothing. A-2 is a run, and K-A is not."""

    def best(self, cards: Cards) -> Cards:
        return min(self._ways_to_meld(cards), key=self._sum)

    def _ways_to_meld(self, cards: Cards) -> Iterator[Cards]:
        """Yield the cards that are left after each meld, and after none."""
        yield cards
        if _is_meld(cards):
            yield ()
        for place, card in enumerate(cards):
            if _is_meld(cards[:place] + cards[place + 1 :]):
                yield (card,)


def _is_meld(cards: Cards) -> bool:
    places = sorted(-1 if rank_of(card) == ACE else rank_of(card) for card in cards)
    is_run = places == list(range(places[0], places[0] + len(cards)))
    return places[0] == places[-1] or (is_run and is_suited(cards))


SCORES = {
    scorer.name: scorer
    for scorer in (
        Blackjack("blackjack", "blackjack"),
        BestTwentyOne("best-21", "Three Card Blackjack"),
        Baccarat("baccarat", "Three Card Baccarat"),
        Rummy("rummy", "Three Card Rummy"),
    )
}
