"""The games and their kinds of bet, as data. What a table may vary is in `Rules` instead."""

from dataclasses import dataclass
from typing import Literal

from threecard.core.cards import Cards
from threecard.core.frozen import FrozenMap
from threecard.core.ranking import Ranking
from threecard.rules.grades import (
    ALSO_COUNTS_AS,
    COLOUR_GRADES,
    FOUR_CARD_HAND,
    SIX_CARD_GRADES,
    THREE_CARD_HAND,
    HandGrader,
)

Fact = Literal["hand", "six_card", "colour"]  # the fields of `Outcome` that paytables pay on

ANTE, PLAY, ANTE_BONUS, ENVY = "ante", "play", "ante-bonus", "envy"
BET_ALIASES = {
    "pp": "pair-plus",
    "pairs-plus": "pair-plus",
    "six-card-bonus": "six-card",
    "6-card": "six-card",
    "6-card-bonus": "six-card",
    "6cb": "six-card",
    "bonus": ANTE_BONUS,
    "prog": "progressive",
    "jackpot": "progressive",
}


@dataclass(frozen=True, eq=False)
class BetKind:
    """A bet with a paytable."""

    name: str
    title: str
    pays_on: Fact
    grades: tuple[str, ...]  # all that `pays_on` can be, weakest first
    lines: tuple[str, ...]  # what shorthand's numbers stand for, weakest first
    extra_line: str | None = None  # what one more number stands for
    metered: bool = False  # a fixed stake that is never returned, and a jackpot
    main: bool = False  # offered first, at the Ante's limits

    @property
    def payable(self) -> tuple[str, ...]:
        """The grades that may have a line."""
        return self.grades[1:]

    def cases(self, grade: str) -> list[str]:
        """`grade` and all that it is a special case of, the best first."""
        found = {grade}
        for wider in ALSO_COUNTS_AS.get(grade, ()):
            found.update(self.cases(wider))
        return [name for name in reversed(self.grades) if name in found]


@dataclass(frozen=True, eq=False)
class Game:
    name: str
    title: str
    grader: HandGrader
    seat_cards: int
    dealer_cards: int
    most_exposed: int
    default_rules: str  # the bundled rule set that gives a rule file its defaults
    bets: FrozenMap[str, BetKind]
    # Named strategies: steps of (weakest hand, Antes raised), strongest first. "qualifier" stands for that hand.
    habits: FrozenMap[str, tuple[tuple[str, int], ...]]

    @property
    def ranking(self) -> Ranking:
        return self.grader.ranking

    def grade(self, cards: Cards) -> str:
        return self.grader.grade(self.ranking.score(cards), cards[0] // 13)

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return _game, (self.name,)  # games compare by identity, so a pickle must come back as the same object


def _game(name: str) -> Game:
    return GAMES[name]


def _bets(*kinds: BetKind) -> FrozenMap[str, BetKind]:
    return FrozenMap((kind.name, kind) for kind in kinds)


_THREE, _FOUR = THREE_CARD_HAND.grades, FOUR_CARD_HAND.grades
_TOP = ("three-of-a-kind", "straight-flush")

THREE_CARD_POKER = Game(
    name="three-card",
    title="Three Card Poker",
    grader=THREE_CARD_HAND,
    seat_cards=3,
    dealer_cards=3,
    most_exposed=3,
    default_rules="standard",
    bets=_bets(
        BetKind(ANTE_BONUS, "Ante Bonus", "hand", _THREE, ("straight", *_TOP), "mini-royal"),
        BetKind(
            "pair-plus", "Pair Plus", "hand", _THREE, ("pair", "flush", "straight", *_TOP), "mini-royal", main=True
        ),
        BetKind("six-card", "Six Card Bonus", "six_card", SIX_CARD_GRADES, SIX_CARD_GRADES[1:-1], "six-card-royal"),
        BetKind("prime", "Prime", "colour", COLOUR_GRADES, COLOUR_GRADES[1:]),
        BetKind("mini-royal", "Mini Royal", "hand", _THREE, ("mini-royal",)),
        BetKind("progressive", "Progressive", "hand", _THREE, (*_TOP, "mini-royal"), "mini-royal-spades", metered=True),
    ),
    habits=FrozenMap({"mimic": (("qualifier", 1),)}),
)

FOUR_CARD_POKER = Game(
    name="four-card",
    title="Four Card Poker",
    grader=FOUR_CARD_HAND,
    seat_cards=5,
    dealer_cards=6,
    most_exposed=1,
    default_rules="four-card",
    bets=_bets(
        BetKind(ANTE_BONUS, "Ante Bonus", "hand", _FOUR, (*_TOP, "four-of-a-kind")),
        BetKind("aces-up", "Aces Up", "hand", _FOUR, _FOUR[_FOUR.index("pair-of-aces") :], main=True),
    ),
    habits=FrozenMap({"simple": (("T-T-3-2", 3), ("3-3-4-2", 1))}),
)

GAMES = {game.name: game for game in (THREE_CARD_POKER, FOUR_CARD_POKER)}
BET_TITLES = {ANTE: "Ante", PLAY: "Play", ENVY: "Envy bonus"} | {
    kind.name: kind.title for game in GAMES.values() for kind in game.bets.values()
}
STAKED_BETS = tuple(name for name in BET_TITLES if name not in (PLAY, ENVY, ANTE_BONUS))
