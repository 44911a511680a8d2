"""Hand ranking. A ranking is a hand size and an ordered list of categories."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import total_ordering
from itertools import combinations

from threecard.core.cards import ACE, RANK_NAMES, Cards, write_cards

_SHAPES = {  # by the largest group of one rank, and the number of cards in groups
    (1, 0): "high-card",
    (2, 2): "pair",
    (2, 4): "two-pair",
    (3, 3): "three-of-a-kind",
    (3, 5): "full-house",
    (4, 4): "four-of-a-kind",
}
# Summed over cards: three bits count each rank, and above them four bits count each suit.
_TALLY = tuple((1 << 3 * (card % 13)) + (1 << 40 + 4 * (card // 13)) for card in range(52))
_RANK_BITS = (1 << 40) - 1
_EACH_SUIT = 0x1111 << 40


@dataclass(frozen=True, eq=False)
class Ranking:
    """Scores hands. A score is the category, then each rank in order of importance, four bits each."""

    size: int
    categories: tuple[str, ...]  # weakest first
    _unsuited: dict[int, int] = field(default_factory=dict, repr=False)

    def score_ranks(self, ranks: Sequence[int], *, suited: bool = False) -> int:
        """The score of exactly `size` ranks."""
        ordered = sorted(ranks, reverse=True)
        distinct = len(set(ordered))
        if distinct < self.size:
            ordered.sort(key=ranks.count, reverse=True)
            groups = [ranks.count(rank) for rank in ordered]
            category = _SHAPES[groups[0], self.size - groups.count(1)]
        else:
            wheel = ordered[0] == ACE and ordered[1] == self.size - 2
            if wheel or ordered[0] - ordered[-1] == self.size - 1:
                category = "straight-flush" if suited else "straight"
                ordered = [*ordered[1:], ACE] if wheel else ordered
            else:
                category = "flush" if suited else "high-card"
        score = self.categories.index(category)
        for rank in ordered:
            score = score << 4 | rank
        return score

    def score(self, cards: Sequence[int]) -> int:
        """The score of the best `size` of the cards."""
        tally = sum([_TALLY[card] for card in cards])
        best = self._unsuited.get(tally & _RANK_BITS)
        if best is None:
            best = max(map(self.score_ranks, combinations([card % 13 for card in cards], self.size)))
            self._unsuited[tally & _RANK_BITS] = best
        flushes = (tally + (8 - self.size) * _EACH_SUIT) & 8 * _EACH_SUIT  # a suit's count carries at `size`
        if flushes:
            suit = (flushes.bit_length() - 41) // 4
            for ranks in combinations([card % 13 for card in cards if card // 13 == suit], self.size):
                best = max(best, self.score_ranks(ranks, suited=True))
        return best

    def category(self, score: int) -> str:
        return self.categories[score >> 4 * self.size]

    def ranks(self, score: int) -> tuple[int, ...]:
        """The ranks behind a score, the most important first."""
        return tuple(score >> 4 * place & 15 for place in reversed(range(self.size)))

    def describe(self, score: int) -> str:
        """Words that fit after "has": `jack high`, `a pair of nines`."""
        category, ranks = self.category(score), self.ranks(score)
        top = RANK_NAMES[ranks[0]]
        tops, others = _plural(ranks[0]), _plural(ranks[-1])
        return {
            "high-card": f"{top} high",
            "pair": f"a pair of {tops}",
            "two-pair": f"two pair, {tops} and {_plural(ranks[2])}",
            "three-of-a-kind": f"three {tops}",
            "four-of-a-kind": f"four {tops}",
            "full-house": f"a full house, {tops} over {others}",
        }.get(category, f"{'an' if top[0] in 'ae' else 'a'} {top}-high {category.replace('-', ' ')}")

    def best(self, cards: Cards) -> Cards:
        """The cards that count, the most important first."""
        order = self.ranks(self.score(cards))
        return tuple(sorted(max(combinations(cards, self.size), key=self.score), key=lambda c: order.index(c % 13)))

    def evaluate(self, cards: Cards) -> "Hand":
        score = self.score(cards)
        return Hand(self.size, score, self.category(score), write_cards(self.best(cards)), self.describe(score))


def _plural(rank: int) -> str:
    return RANK_NAMES[rank] + ("es" if RANK_NAMES[rank] == "six" else "s")


@total_ordering
@dataclass(frozen=True)
class Hand:
    """A ranked hand. Hands of one game compare by strength alone, so suits never break a tie."""

    _size: int
    _score: int
    category: str = field(compare=False)
    cards: str = field(compare=False)  # those that count, the most important first
    description: str = field(compare=False)

    def __lt__(self, other: "Hand") -> bool:
        if not isinstance(other, Hand) or other._size != self._size:
            return NotImplemented
        return self._score < other._score

    def __repr__(self) -> str:
        return f"<Hand {self.cards}: {self.description}>"


THREE_CARD = Ranking(3, ("high-card", "pair", "flush", "straight", "three-of-a-kind", "straight-flush"))
FOUR_CARD = Ranking(
    4, ("high-card", "pair", "two-pair", "straight", "flush", "three-of-a-kind", "straight-flush", "four-of-a-kind")
)
FIVE_CARD = Ranking(
    5,
    (
        *("high-card", "pair", "two-pair", "three-of-a-kind", "straight"),
        *("flush", "full-house", "four-of-a-kind", "straight-flush"),
    ),
)
