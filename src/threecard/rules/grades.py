"""Grades: the facts about a deal that a paytable can pay on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from threecard.core.cards import ACE, SPADES, is_red
from threecard.core.ranking import FIVE_CARD, FOUR_CARD, THREE_CARD, Ranking


@dataclass(frozen=True)
class Special:
    """A part of a category that can have a line of its own."""

    name: str
    category: str
    top_rank: int
    suit: int | None = None


@dataclass(frozen=True, eq=False)
class HandGrader:
    """Grades a hand by its category, or by the last of `specials` that it fits."""

    ranking: Ranking
    specials: tuple[Special, ...]

    @cached_property
    def grades(self) -> tuple[str, ...]:
        """Weakest first."""
        return tuple(
            name
            for category in self.ranking.categories
            for name in (category, *(special.name for special in self.specials if special.category == category))
        )

    def grade(self, score: int, suit: int | None = None) -> str:
        """`suit` is that of any one card: only a hand all of one suit can have a grade that names a suit."""
        category = self.ranking.category(score)
        for special in reversed(self.specials):
            fits = special.category == category and special.suit in (None, suit)
            if fits and special.top_rank == self.ranking.ranks(score)[0]:
                return special.name
        return category


THREE_CARD_HAND = HandGrader(
    THREE_CARD,
    (Special("mini-royal", "straight-flush", ACE), Special("mini-royal-spades", "straight-flush", ACE, SPADES)),
)
FOUR_CARD_HAND = HandGrader(FOUR_CARD, (Special("pair-of-aces", "pair", ACE),))
BEST_FIVE = HandGrader(FIVE_CARD, (Special("royal-flush", "straight-flush", ACE),))

SIX_CARD_GRADES = ("nothing", *BEST_FIVE.grades[BEST_FIVE.grades.index("three-of-a-kind") :], "six-card-royal")
COLOUR_GRADES = ("mixed-colours", "three-of-one-colour", "six-of-one-colour")
SIX_CARD_ROYAL_RANKS = range(ACE - 5, ACE + 1)

# What each grade is also a case of, the best first. A grade with no line takes the first of these that has one.
ALSO_COUNTS_AS = {
    "mini-royal-spades": ("mini-royal", "straight-flush"),
    "mini-royal": ("straight-flush",),
    "six-card-royal": ("royal-flush", "straight-flush"),
    "royal-flush": ("straight-flush",),
    "straight-flush": ("straight", "flush"),
    "four-of-a-kind": ("three-of-a-kind",),
    "full-house": ("three-of-a-kind",),
    "three-of-a-kind": ("pair",),
    "pair-of-aces": ("pair",),
    "six-of-one-colour": ("three-of-one-colour",),
}


def grade_title(grade: str) -> str:
    """`three of a kind`."""
    titles = {"mini-royal-spades": "mini royal in spades", "six-card-royal": "six-card royal"}
    return titles.get(grade, grade.replace("-", " "))


def best_five_grade(score: int) -> str:
    grade = BEST_FIVE.grade(score)
    return grade if grade in SIX_CARD_GRADES else SIX_CARD_GRADES[0]


def grade_six_card(seat: Sequence[int], dealer: Sequence[int]) -> str:
    cards = (*seat, *dealer)
    grade = best_five_grade(FIVE_CARD.score(cards))
    if grade == "royal-flush" and sorted(cards) == [cards[0] // 13 * 13 + rank for rank in SIX_CARD_ROYAL_RANKS]:
        return "six-card-royal"
    return grade


def grade_colour(seat: Sequence[int], dealer: Sequence[int]) -> str:
    colours = set(map(is_red, seat))
    if len(colours) > 1:
        return "mixed-colours"
    return "six-of-one-colour" if set(map(is_red, dealer)) == colours else "three-of-one-colour"
