"""What makes one hand better than another: the `Scorer` interface, and the poker rankings.

A score is an integer that orders hands. A strength is twice a score, plus one for the hands that
paytables set above their equals: the mini royal in spades, three of one card, and the six-card
royal. So a hand's name is one range of strengths, though suits never decide who wins.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, total_ordering
from itertools import combinations

from threecard.cards.deck import (
    ACE,
    DECK,
    RANK_NAMES,
    SPADES,
    SUIT_COUNT,
    Cards,
    card_mask,
    card_of,
    is_suited,
    rank_of,
    write_cards,
    write_ranks,
)
from threecard.core.frozen import hashed_once
from threecard.core.names import listed

Ranks = tuple[int, ...]

# No strength is as high as this.
STRONGEST = 1 << 26

_BITS_PER_RANK = 4
# The sizes of the groups of one rank that make each category.
_GROUPS = {
    "pair": (2,),
    "two-pair": (2, 2),
    "three-of-a-kind": (3,),
    "full-house": (3, 2),
    "four-of-a-kind": (4,),
}
_CATEGORY_OF_GROUPS = {groups: category for category, groups in _GROUPS.items()}
_PROMOTABLE = ("straight", "straight-flush", "three-of-a-kind")


class Scorer(ABC):
    """A scorer turns hands into integers that order them, and puts those into words."""

    # The scorer's name in a rule file, and its name for people.
    name: str
    title: str
    # How many cards make a hand.
    size: int
    # The mask of the cards that stand for any others.
    wild: int

    @abstractmethod
    def score(self, cards: Sequence[int]) -> int:
        """Return a number that is higher for a higher hand, and equal for hands that tie."""

    @abstractmethod
    def category(self, score: int) -> str:
        """Return the kind of hand, as programs name it: `straight-flush`, `blackjack`."""

    @abstractmethod
    def describe(self, score: int) -> str:
        """Return words that fit after "has": `jack high`, `a pair of nines`, `13 points`."""

    @abstractmethod
    def label(self, score: int) -> str:
        """Return a short name that no other score has: `Q-6-4`, `7-4-2 suited`, `13`."""

    @abstractmethod
    def best(self, cards: Cards) -> Cards:
        """Return the cards that count, the most important first."""

    def strength(self, cards: Cards) -> int:
        return 2 * self.score(cards)

    def stands_for(self, cards: Cards) -> Cards:
        """Return the cards, with each wild one replaced by what makes the highest hand."""
        return cards

    def uncounted(self, cards: Cards) -> Cards:
        """Return the cards that add no points, such as a Rummy hand's pair."""
        return ()

    def describe_cards(self, cards: Cards) -> str:
        """Return `describe`'s words, and what each card that is not itself stood for.

        Examples are `a pair of kings, with 2c as Kd` and `4 points, with 5h 6h counting nothing`.
        """
        notes = [
            f"{write_cards([card])} as {write_cards([meant])}"
            for card, meant in zip(cards, self.stands_for(cards), strict=True)
            if card != meant
        ]
        if idle := self.uncounted(cards):
            notes.append(f"{write_cards(idle)} counting nothing")
        words = self.describe(self.score(cards))
        return f"{words}, with {listed(notes)}" if notes else words

    def say(self, text: str) -> str:
        """Return the text with each category under the name that this game's players use."""
        return text

    def evaluate(self, cards: Cards) -> "Hand":
        score = self.score(cards)
        shown = write_cards(self.best(cards) + self.uncounted(cards))
        return Hand(self.category(score), shown, self.describe(score), self, cards, score)


@hashed_once
@dataclass(frozen=True)
class Ranking(Scorer):
    """A poker ranking scores a hand by its category, and then by each rank in order of importance.

    >>> from threecard.cards.deck import KING
    >>> king, five = card_of(KING, SPADES), card_of(3, SPADES)
    >>> THREE_CARD.describe(THREE_CARD.score((king, king, five)))
    'a king-high flush'
    """

    name: str
    title: str
    size: int
    # The categories of hand, the weakest first.
    categories: tuple[str, ...]
    # Ranks that score above their place, each with the ranks that it scores as.
    promoted: tuple[tuple[Ranks, Ranks], ...] = ()
    # Only a ranking of three cards may have wild ones.
    wild: int = 0
    # The players' own names for categories, the longer names first.
    words: tuple[tuple[str, str], ...] = ()

    def score_ranks(self, ranks: Sequence[int], *, suited: bool = False) -> int:
        """Return the score of exactly `size` ranks."""
        return _score_ranks(self, tuple(sorted(ranks, reverse=True)), suited)

    def score(self, cards: Sequence[int]) -> int:
        return self._natural_score(self.stands_for(tuple(cards)))

    def strength(self, cards: Cards) -> int:
        return self._natural_strength(self.stands_for(cards))

    def _natural_score(self, cards: Cards) -> int:
        return max(
            self.score_ranks([rank_of(card) for card in hand], suited=is_suited(hand))
            for hand in combinations(cards, self.size)
        )

    def _natural_strength(self, cards: Cards) -> int:
        is_special = len(set(cards)) == 1 or card_mask(cards) in self.special_royals
        return 2 * self._natural_score(cards) + is_special

    @cached_property
    def special_royals(self) -> frozenset[int]:
        """The masks of the royals whose strength is odd."""

        def royal(suit: int, length: int) -> int:
            return card_mask(card_of(ACE - step, suit) for step in range(length))

        if self.size == 3:
            return frozenset([royal(SPADES, 3)])
        if self.size == 5:
            return frozenset(royal(suit, 6) for suit in range(SUIT_COUNT))
        return frozenset()

    def stands_for(self, cards: Cards) -> Cards:
        if not self.wild:
            return cards
        kept = tuple(sorted(card for card in cards if not self.wild >> card & 1))
        added = _best_completion(self, kept)
        if self._natural_strength(cards) == self._natural_strength(kept + added):
            return cards
        substitutes = iter(added)
        return tuple(card if card in kept else next(substitutes) for card in cards)

    def say(self, text: str) -> str:
        for name, own in self.words:
            text = text.replace(name, own)
        return text

    def category(self, score: int) -> str:
        return self.categories[score >> _BITS_PER_RANK * self.size]

    def ranks(self, score: int) -> Ranks:
        """Return the ranks behind a score, the most important first."""
        digits = self._digits(score)
        if self.category(score) in _PROMOTABLE:
            return next((ranks for ranks, scored in self.promoted if scored == digits), digits)
        return digits

    def _digits(self, score: int) -> Ranks:
        base = 1 << _BITS_PER_RANK
        return tuple(score // base**place % base for place in reversed(range(self.size)))

    def label(self, score: int) -> str:
        ranks = write_ranks(self.ranks(score))
        return f"{ranks} suited" if "flush" in self.category(score) else ranks

    def describe(self, score: int) -> str:
        ranks = self.ranks(score)
        top = ranks[0]
        match self.category(score).replace("-", " "):
            case "high card":
                words = f"{RANK_NAMES[top]} high"
            case "pair":
                words = f"a pair of {plural(top)}"
            case "two pair":
                words = f"two pair, {plural(top)} and {plural(ranks[2])}"
            case "three of a kind" if self.words:
                words = f"a three of a kind of {plural(top)}"
            case "three of a kind":
                words = f"three {plural(top)}"
            case "four of a kind":
                words = f"four {plural(top)}"
            case "full house":
                words = f"a full house, {plural(top)} over {plural(ranks[-1])}"
            case category if ranks != self._digits(score):
                words = f"an A-2-3 {category}"
            case category:
                article = "an" if RANK_NAMES[top] in ("ace", "eight") else "a"
                words = f"{article} {RANK_NAMES[top]}-high {category}"
        return self.say(words)

    def best(self, cards: Cards) -> Cards:
        order = self.ranks(self.score(cards))
        meant = dict(zip(cards, self.stands_for(cards), strict=True))
        hand = max(combinations(cards, self.size), key=self.score)
        return tuple(sorted(hand, key=lambda card: order.index(rank_of(meant[card]))))


@cache
def _score_ranks(ranking: Ranking, ranks: Ranks, suited: bool) -> int:
    """Return the score of ranks that are given from the highest down."""
    groups = tuple(size for size in sorted(map(ranks.count, set(ranks)), reverse=True) if size > 1)
    if suited and groups == (2,):
        # From a shoe, a suited pair is a flush, and compares from its highest card down.
        category = "flush"
    elif groups:
        category = _CATEGORY_OF_GROUPS[groups]
        ranks = tuple(sorted(ranks, key=ranks.count, reverse=True))
    else:
        ace_is_low = ranks[0] == ACE and ranks[1] == ranking.size - 2
        if ace_is_low or ranks[0] - ranks[-1] == ranking.size - 1:
            category = "straight-flush" if suited else "straight"
        else:
            category = "flush" if suited else "high-card"
        if ace_is_low:
            ranks = (*ranks[1:], ACE)
    score = ranking.categories.index(category)
    for rank in dict(ranking.promoted).get(ranks, ranks):
        score = score << _BITS_PER_RANK | rank
    return score


@cache
def _best_completion(ranking: Ranking, kept: Cards) -> Cards:
    """Return the other cards that make the highest hand with those that are not wild."""
    others = [card for card in DECK if card not in kept]
    completions = combinations(others, ranking.size - len(kept))
    return max(completions, key=lambda added: ranking._natural_strength(kept + added))


def holds(category: str, lesser: str) -> bool:
    """Return whether every hand of `category` has a hand of `lesser` among its cards.

    >>> holds("two-pair", "pair"), holds("straight-flush", "flush")
    (True, True)
    >>> holds("four-of-a-kind", "two-pair")
    False
    """
    if category in _GROUPS and lesser in _GROUPS:
        ours = (*_GROUPS[category], 0)
        return all(ours[place] >= size for place, size in enumerate(_GROUPS[lesser]))
    return lesser in category.split("-")


def plural(rank: int) -> str:
    return "sixes" if RANK_NAMES[rank] == "six" else f"{RANK_NAMES[rank]}s"


@total_ordering
@dataclass(frozen=True, eq=False)
class Hand:
    """A scored hand. Hands of one size compare by score alone, so suits never break a tie."""

    category: str
    # The cards that make the hand, the most important first.
    cards: str
    description: str
    _ranking: Scorer
    _held: Cards
    _score: int

    @property
    def ranking(self) -> str:
        """The game whose order of hands was used."""
        return self._ranking.title

    def to_dict(self) -> dict[str, str]:
        names = ("cards", "category", "description", "ranking")
        return {name: getattr(self, name) for name in names}

    def _identity(self) -> tuple[str, str]:
        return self.category, self._ranking.label(self._score)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Hand) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __lt__(self, other: "Hand") -> bool:
        if not isinstance(other, Hand) or other._ranking.size != self._ranking.size:
            return NotImplemented
        if other._ranking == self._ranking:
            return self._score < other._score
        if not (isinstance(self._ranking, Ranking) and isinstance(other._ranking, Ranking)):
            return NotImplemented
        # A table's own order counts for more than the default one.
        ranking = other._ranking if self._ranking == THREE_CARD else self._ranking
        return ranking.score(self._held) < ranking.score(other._held)

    def __repr__(self) -> str:
        words = self.description
        size = self._ranking.size
        if len(self._held) > size:
            words += f", the best {size} as in {self.ranking}"
            if size == 4:
                words += "; best=5 ranks them as ordinary poker"
        return f"<Hand {self.cards}: {words}>"


_TRIPS_ON_TOP = ("high-card", "pair", "flush", "straight", "straight-flush", "three-of-a-kind")
_ACE_TWO_THREE = (1, 0, ACE)
_THREE_THREES = (1, 1, 1)

THREE_CARD = Ranking(
    "poker",
    "Three Card Poker",
    3,
    ("high-card", "pair", "flush", "straight", "three-of-a-kind", "straight-flush"),
)
TEEN_PATTI = Ranking(
    "teen-patti",
    "Teen Patti",
    3,
    _TRIPS_ON_TOP,
    promoted=((_ACE_TWO_THREE, (ACE, 1, 0)),),
    words=(
        ("straight flush", "pure sequence"),
        ("three of a kind", "trail"),
        ("straight", "sequence"),
        ("flush", "colour"),
    ),
)
BRAG = Ranking(
    "brag",
    "Brag",
    3,
    _TRIPS_ON_TOP,
    promoted=((_ACE_TWO_THREE, (ACE + 1, 1, 0)), (_THREE_THREES, (ACE + 1,) * 3)),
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
        "high-card",
        "pair",
        "two-pair",
        "three-of-a-kind",
        "straight",
        "flush",
        "full-house",
        "four-of-a-kind",
        "straight-flush",
    ),
)
RANKINGS = (THREE_CARD, TEEN_PATTI, BRAG, FOUR_CARD)
