"""Hand ranking. A ranking is a hand size and an ordered list of categories.

A score orders hands. A strength is twice a score, plus one for the hands that paytables set above their equals: the
mini royal in spades, and the six-card royal. So a hand's name is one range of strengths, though suits never decide who
wins.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, total_ordering
from itertools import combinations

from threecard.cards.deck import ACE, DECK, RANK_NAMES, SPADES, Cards, card_mask, write_cards
from threecard.core.frozen import hashed_once

Ranks = tuple[int, ...]

_SHAPES = {  # by the largest group of one rank, and the number of cards in groups
    (1, 0): "high-card",
    (2, 2): "pair",
    (2, 4): "two-pair",
    (3, 3): "three-of-a-kind",
    (3, 5): "full-house",
    (4, 4): "four-of-a-kind",
}
STRONGEST = 1 << 26  # above any strength
_PROMOTABLE = ("straight", "straight-flush", "three-of-a-kind")
# Summed over cards: three bits count each rank, and above them four bits count each suit.
_TALLY = tuple((1 << 3 * (card % 13)) + (1 << 40 + 4 * (card // 13)) for card in range(52))
_RANK_BITS = (1 << 40) - 1
_EACH_SUIT = 0x1111 << 40


@hashed_once
@dataclass(frozen=True)
class Ranking:
    """Scores hands. A score is the category, then each rank in order of importance, four bits each."""

    name: str  # as a rule file gives it
    title: str
    size: int
    categories: tuple[str, ...]  # weakest first
    promoted: tuple[tuple[Ranks, Ranks], ...] = ()  # ranks, and what they score as
    wild: int = 0  # the mask of the cards that stand for any others; for three cards only
    words: tuple[
        tuple[str, str], ...
    ] = ()  # its players' own names for categories, the longer first
    _best_with: dict[Cards, Cards] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )
    _unsuited: dict[int, int] = field(default_factory=dict, init=False, repr=False, compare=False)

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
        for rank in dict(self.promoted).get(tuple(ordered), ordered) if self.promoted else ordered:
            score = score << 4 | rank
        return score

    def score(self, cards: Sequence[int]) -> int:
        """The score of the best `size` of the cards."""
        return self._natural_score(self.stands_for(tuple(cards)) if self.wild else cards)

    def stands_for(self, cards: Cards) -> Cards:
        """The cards, with each wild one replaced in its place by what makes the highest hand."""
        kept = tuple(sorted(card for card in cards if not self.wild >> card & 1))
        if len(kept) == len(cards):
            return cards
        if kept not in self._best_with:
            others = combinations(
                [card for card in DECK if card not in kept], len(cards) - len(kept)
            )
            self._best_with[kept] = max(
                others, key=lambda more: self._natural_strength(kept + more)
            )
        if self._natural_strength(cards) == self._natural_strength(kept + self._best_with[kept]):
            return cards
        more = iter(self._best_with[kept])
        return tuple(card if card in kept else next(more) for card in cards)

    def _natural_strength(self, cards: Cards) -> int:
        return 2 * self._natural_score(cards) + (card_mask(cards) in self.special_royals)

    def _natural_score(self, cards: Sequence[int]) -> int:
        tally = sum([_TALLY[card] for card in cards])
        best = self._unsuited.get(tally & _RANK_BITS)
        if best is None:
            best = max(
                map(self.score_ranks, combinations([card % 13 for card in cards], self.size))
            )
            self._unsuited[tally & _RANK_BITS] = best
        flushes = (
            tally + (8 - self.size) * _EACH_SUIT
        ) & 8 * _EACH_SUIT  # a suit's count carries at `size`
        if flushes:
            best = (
                best if len(cards) > self.size else 0
            )  # a suited run is no straight, wherever straights rank
            suit = (flushes.bit_length() - 41) // 4
            for ranks in combinations(
                [card % 13 for card in cards if card // 13 == suit], self.size
            ):
                best = max(best, self.score_ranks(ranks, suited=True))
        return best

    @cached_property
    def special_royals(self) -> frozenset[int]:
        """The masks of the hands whose strength is odd."""
        suits, length = {3: ([SPADES], 3), 5: (range(4), 6)}.get(self.size, ([], 0))
        return frozenset(
            card_mask(suit * 13 + ACE - step for step in range(length)) for suit in suits
        )

    def strength(self, cards: Cards) -> int:
        return self._natural_strength(self.stands_for(cards) if self.wild else cards)

    def say(self, text: str) -> str:
        """`text`, with the categories under the names that this game's players use."""
        for name, own in self.words:
            text = text.replace(name, own)
        return text

    def category(self, score: int) -> str:
        return self.categories[score >> 4 * self.size]

    def ranks(self, score: int) -> tuple[int, ...]:
        """The ranks behind a score, the most important first."""
        digits = self._digits(score)
        if self.category(score) in _PROMOTABLE:
            return next((ranks for ranks, scored in self.promoted if scored == digits), digits)
        return digits

    def _digits(self, score: int) -> tuple[int, ...]:
        return tuple((score >> 4 * place) & 15 for place in reversed(range(self.size)))

    def describe(self, score: int) -> str:
        """Words that fit after "has": `jack high`, `a pair of nines`."""
        return self.say(self._describe(score))

    def _describe(self, score: int) -> str:
        category, ranks = self.category(score), self.ranks(score)
        if "straight" in category and ranks != self._digits(score):
            return f"an A-2-3 {category.replace('-', ' ')}"
        top = RANK_NAMES[ranks[0]]
        tops, others = plural(ranks[0]), plural(ranks[-1])
        return {
            "high-card": f"{top} high",
            "pair": f"a pair of {tops}",
            "two-pair": f"two pair, {tops} and {plural(ranks[2])}",
            "three-of-a-kind": f"a {self.say('three of a kind')} of {tops}"
            if self.words
            else f"three {tops}",
            "four-of-a-kind": f"four {tops}",
            "full-house": f"a full house, {tops} over {others}",
        }.get(
            category, f"{'an' if top[0] in 'ae' else 'a'} {top}-high {category.replace('-', ' ')}"
        )

    def best(self, cards: Cards) -> Cards:
        """The cards that count, the most important first."""
        order = self.ranks(self.score(cards))
        if self.wild:
            meant = dict(zip(cards, self.stands_for(cards), strict=True))
            return tuple(sorted(cards, key=lambda card: order.index(meant[card] % 13)))
        return tuple(
            sorted(
                max(combinations(cards, self.size), key=self.score),
                key=lambda c: order.index(c % 13),
            )
        )

    def evaluate(self, cards: Cards) -> "Hand":
        score = self.score(cards)
        return Hand(
            self.category(score),
            write_cards(self.best(cards)),
            self.describe(score),
            self,
            cards,
            score,
        )


def holds(category: str, lesser: str) -> bool:
    """Whether every hand of `category` has a hand of `lesser` among its cards.

    >>> holds("two-pair", "pair"), holds("straight-flush", "flush"), holds("four-of-a-kind", "two-pair")
    (True, True, False)
    """
    groups = {
        name: (largest, grouped - largest)
        for (largest, grouped), name in _SHAPES.items()
        if grouped
    }
    if category in groups and lesser in groups:
        return all(
            ours >= theirs for ours, theirs in zip(groups[category], groups[lesser], strict=True)
        )
    return lesser in category.split("-")


def plural(rank: int) -> str:
    return RANK_NAMES[rank] + ("es" if RANK_NAMES[rank] == "six" else "s")


@total_ordering
@dataclass(frozen=True, eq=False)
class Hand:
    """A ranked hand. Hands of one size compare by strength alone, so suits never break a tie."""

    category: str
    cards: str  # those that count, the most important first
    description: str
    _ranking: Ranking
    _held: Cards
    _score: int

    @property
    def ranking(self) -> str:
        """The game whose order of hands was used."""
        return self._ranking.title

    def to_dict(self) -> dict[str, str]:
        return {
            name: getattr(self, name) for name in ("cards", "category", "description", "ranking")
        }

    def _identity(self) -> tuple[str, tuple[int, ...]]:
        return self.category, self._ranking.ranks(self._score)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Hand) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __lt__(self, other: "Hand") -> bool:
        if not isinstance(other, Hand) or other._ranking.size != self._ranking.size:
            return NotImplemented
        if other._ranking is self._ranking or other._ranking == self._ranking:
            return self._score < other._score
        ranking = (
            other._ranking if self._ranking == THREE_CARD else self._ranking
        )  # the table's, and not the default
        return ranking.score(self._held) < ranking.score(other._held)

    def __repr__(self) -> str:
        size, how = self._ranking.size, ""
        if len(self._held) > size:
            how = f", the best {size} as in {self.ranking}" + (
                "; best=5 ranks them as ordinary poker" if size == 4 else ""
            )
        return f"<Hand {self.cards}: {self.description}{how}>"


THREE_CARD = Ranking(
    "poker",
    "Three Card Poker",
    3,
    ("high-card", "pair", "flush", "straight", "three-of-a-kind", "straight-flush"),
)
_TRIPS_ON_TOP = ("high-card", "pair", "flush", "straight", "straight-flush", "three-of-a-kind")
_ACE_TWO_THREE, _THREES = (1, 0, ACE), (1, 1, 1)
TEEN_PATTI = Ranking(
    "teen-patti",
    "Teen Patti",
    3,
    _TRIPS_ON_TOP,
    ((_ACE_TWO_THREE, (ACE, 1, 0)),),
    words=(
        ("straight flush", "pure sequence"),
        ("three of a kind", "trail"),
        ("straight", "sequence"),
        ("flush", "colour"),
    ),
)
BRAG = Ranking(
    "brag", "Brag", 3, _TRIPS_ON_TOP, ((_ACE_TWO_THREE, (ACE + 1, 1, 0)), (_THREES, (ACE + 1,) * 3))
)
FOUR_CARD = Ranking(
    "poker",
    "Four Card Poker",
    4,
    (
        "high-card",
        "pair",
        "two-pair",
        "straight",
        "flush",
        "three-of-a-kind",
        "straight-flush",
        "four-of-a-kind",
    ),
)
FIVE_CARD = Ranking(
    "poker",
    "ordinary poker",
    5,
    (
        *("high-card", "pair", "two-pair", "three-of-a-kind", "straight"),
        *("flush", "full-house", "four-of-a-kind", "straight-flush"),
    ),
)
RANKINGS = (THREE_CARD, TEEN_PATTI, BRAG, FOUR_CARD)
