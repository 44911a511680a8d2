"""Which line of each wager holds: asked of one `Deal`, or kept in an `Outcome` for all the deals that answer alike."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from threecard.core.cards import Cards
from threecard.core.ranking import FIVE_CARD, Ranking
from threecard.rules.condition import Condition, Flag, Not
from threecard.rules.games import Game
from threecard.rules.hand_names import strength
from threecard.rules.model import Rules
from threecard.rules.reads import Group
from threecard.rules.wager import ANTE, Wager

SHOWDOWNS = ("no_qualify", "win", "tie", "loss")  # from the seat's side, before the rule on ties is applied
BEHIND, EVEN, AHEAD = range(3)  # the seat's hand against the dealer's
_TIES_COUNT_AS = {"push": "tied", "player": "won", "dealer": "lost"}

# Asked like a wager's lines, under names that no wager can have.
_SHOWDOWN, _RAISE_MORE = "(showdown)", "(raise more)"
_SHOWDOWN_TESTS = {
    "no_qualify": Condition("not qualified", Not(Flag("qualified"))),
    "tie": Condition("even", Flag("even")),
    "win": Condition("won", Flag("won")),
}


def comparison_flags(ties: str) -> dict[str, tuple[bool, bool, bool]]:
    """[flag][BEHIND, EVEN or AHEAD]."""
    words = ("lost", _TIES_COUNT_AS[ties], "won")
    flags = {flag: (words[0] == flag, words[1] == flag, words[2] == flag) for flag in ("won", "tied", "lost")}
    return flags | {"even": (False, True, False)}


_FLAGS_BY_TIES = {ties: comparison_flags(ties) for ties in _TIES_COUNT_AS}


class Verdicts(Protocol):
    """All that `settle` needs to know of a deal."""

    def line(self, wager: Wager, *, folded: bool) -> int | None:
        """The number of the first line that holds."""


@dataclass
class Deal:
    """One seat's cards against the dealer's, exposed ones first."""

    rules: Rules
    seat: Cards
    dealer: Cards
    qualified: bool
    comparison: int
    folded: bool = False
    _strengths: dict[str, int] = field(default_factory=dict, init=False, repr=False, compare=False)

    @classmethod
    def of(cls, rules: Rules, seat: Cards, dealer: Cards) -> "Deal":
        ours, theirs = rules.ranking.score(seat), rules.ranking.score(dealer)
        comparison = AHEAD if ours > theirs else EVEN if ours == theirs else BEHIND
        return cls(rules, seat, dealer, theirs >= rules.qualifying_score, comparison)

    @classmethod
    def of_hand(cls, rules: Rules, seat: Cards) -> "Deal":
        """For conditions on the player's hand alone."""
        return cls(rules, seat, (), False, EVEN)

    @property
    def showdown(self) -> str:
        return ("loss", "tie", "win")[self.comparison] if self.qualified else "no_qualify"

    def cards(self, hand: str) -> Cards:
        if hand == "both":
            return self.seat + self.dealer
        return self.seat if hand == "player" else self.dealer if hand == "dealer" else self.dealer[: self.rules.exposed]

    def strength(self, hand: str) -> int:
        if hand not in self._strengths:
            self._strengths[hand] = strength(FIVE_CARD if hand == "both" else self.rules.ranking, self.cards(hand))
        return self._strengths[hand]

    def flag(self, name: str) -> bool:
        if name in ("qualified", "folded"):
            return self.qualified if name == "qualified" else self.folded
        return _FLAGS_BY_TIES[self.rules.ties][name][self.comparison]

    def line(self, wager: Wager, *, folded: bool) -> int | None:
        self.folded = folded
        for number, condition in enumerate(wager.conditions):
            if condition.holds(self):
                return number
        return None


class Test(NamedTuple):
    """Which of these conditions is the first to hold?"""

    name: str
    folded: bool
    conditions: tuple[Condition, ...]


SHOWDOWN_TEST = Test(_SHOWDOWN, False, tuple(_SHOWDOWN_TESTS.values()))


@dataclass(frozen=True)
class Question:
    """All that counting needs to know. It holds no pay and no stake, so neither can cause a recount."""

    game: Game
    ranking: Ranking
    qualifying_score: int
    ties: str
    exposed: int
    read: tuple[Group, ...]
    tests: tuple[Test, ...]

    @classmethod
    def of(cls, rules: Rules, tests: Iterable[Test]) -> "Question":
        return cls(
            rules.game, rules.ranking, rules.qualifying_score, rules.ties, rules.exposed, rules.read, tuple(tests)
        )

    @property
    def mentions(self) -> frozenset[str]:
        return frozenset().union(*(condition.mentions for test in self.tests for condition in test.conditions))


def question_for(rules: Rules, bets: Iterable[str]) -> Question:
    """What must be known of a deal to settle stakes on `bets`."""
    staked = set(bets)
    wagers = [wager for name, wager in rules.wagers.items() if (name if wager.takes_a_stake else ANTE) in staked]
    tests = [Test(wager.name, False, wager.conditions) for wager in wagers]
    if ANTE in staked:
        tests += [Test(wager.name, True, wager.conditions) for wager in wagers if "folded" in wager.mentions]
        tests.append(SHOWDOWN_TEST)
        if rules.raise_more_when:
            tests.append(Test(_RAISE_MORE, False, (rules.raise_more_when,)))
    return Question.of(rules, tests)


@dataclass(frozen=True, eq=False)
class Outcome:
    """The answers to a `Question`. It holds no cards and no money."""

    answers: Mapping[tuple[str, bool], int | None]  # by a test's name, and whether it supposes a fold

    def line(self, wager: Wager, *, folded: bool) -> int | None:
        return self.answers[wager.name, folded and "folded" in wager.mentions]

    @property
    def showdown(self) -> str:
        answer = self.answers[_SHOWDOWN, False]
        return "loss" if answer is None else list(_SHOWDOWN_TESTS)[answer]

    @property
    def may_raise_more(self) -> bool:
        return self.answers.get((_RAISE_MORE, False), 0) is not None


Tally = dict[tuple[str | None, Outcome], int]  # deals or rounds, by action and outcome
