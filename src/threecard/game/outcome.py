"""Which line of each wager holds: asked of one `Deal`, or kept in an `Outcome` for all the deals that answer alike."""

import math
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from threecard.cards.deck import Cards
from threecard.cards.ranking import FIVE_CARD, Ranking
from threecard.core.frozen import hashed_once
from threecard.game.condition import AS_POKER, BOARD_HANDS, Classifier, Condition, Flag, Not
from threecard.game.model import Classifiable, Game, Group, Shape
from threecard.game.wager import ANTE, Wager

SHOWDOWNS = (
    "no_qualify",
    "win",
    "tie",
    "loss",
)  # from the seat's side, before the rule on ties is applied
BEHIND, EVEN, AHEAD = range(
    3
)  # the seat's hand is lower than the dealer's, level with it, or higher
# [which hand wins, who ties go to][BEHIND, EVEN or AHEAD]: the flags that hold. `even` is no word of a condition.
COMPARED = {
    (wins, ties): ({"lost"}, {tie, "even"}, {"won"})[::order]
    for wins, order in (("high", 1), ("low", -1))
    for ties, tie in (("push", "tied"), ("player", "won"), ("dealer", "lost"))
}
SHOWDOWN_CLASSIFIER = Classifier(
    "(showdown)",
    tuple(Condition("", root) for root in (Not(Flag("qualified")), Flag("even"), Flag("won"))),
)


def showdown(deal: Classifiable) -> str:
    return {0: "no_qualify", 1: "tie", 2: "win", None: "loss"}[deal.classify(SHOWDOWN_CLASSIFIER)]


@dataclass
class Deal:
    """One seat's cards against the dealer's, exposed ones first."""

    game: Game
    seat: Cards
    dealer: Cards = ()  # with none, it answers for the seat's hand alone
    board: Cards = ()
    qualified: bool = False
    comparison: int = EVEN
    _folded: bool = field(default=False, init=False, compare=False)
    _strengths: dict[str, int] = field(default_factory=dict, init=False, compare=False)

    @classmethod
    def of(cls, game: Game, seat: Cards, dealer: Cards, board: Cards = ()) -> "Deal":
        ours, theirs = game.ranking.score(seat), game.ranking.score(dealer)
        comparison = AHEAD if ours > theirs else EVEN if ours == theirs else BEHIND
        return cls(
            game,
            seat,
            dealer,
            board,
            game.qualifying[0] <= 2 * theirs <= game.qualifying[1],
            comparison,
        )

    def cards(self, hand: str) -> Cards:
        if hand in AS_POKER:
            return self.seat + (self.dealer if hand == "both" else self.board)
        if hand == "up":
            return self.dealer[: self.game.exposed]
        return self.seat if hand == "player" else self.dealer if hand == "dealer" else self.board

    def strength(self, hand: str) -> int:
        if hand not in self._strengths:
            self._strengths[hand] = (FIVE_CARD if hand in AS_POKER else self.game.ranking).strength(
                self.cards(hand)
            )
        return self._strengths[hand]

    def flag(self, name: str) -> bool:
        if name in ("qualified", "folded"):
            return self.qualified if name == "qualified" else self._folded
        return name in COMPARED[self.game.wins, self.game.ties][self.comparison]

    def classify(self, classifier: Classifier) -> int | None:
        self._folded = classifier.folded
        for number, condition in enumerate(classifier.conditions):
            if condition.holds(self):
                return number
        return None


@hashed_once
@dataclass(frozen=True)
class CountSpec:
    """All that counting needs to know. It holds no pay and no stake, so neither can cause a recount."""

    shape: Shape
    ranking: Ranking
    qualifying: tuple[int, int]
    wins: str
    ties: str
    board: int
    exposed: int
    read: tuple[Group, ...]
    classifiers: tuple[Classifier, ...]

    @classmethod
    def of(cls, game: Game, classifiers: Iterable[Classifier]) -> "CountSpec":
        asked = tuple(
            classifier for classifier in dict.fromkeys(classifiers) if classifier.conditions
        )
        return cls(
            game.shape,
            game.ranking,
            game.qualifying,
            game.wins,
            game.ties,
            game.board,
            game.exposed,
            game.read,
            asked,
        )

    def covers(self, other: "CountSpec") -> bool:
        """Whether it asks all that `other` does, of the same deals."""
        same_deals = (
            replace(self, classifiers=other.classifiers) == other and self.boards == other.boards
        )
        return same_deals and set(other.classifiers) <= set(self.classifiers)

    @property
    def cards_dealt(self) -> int:
        """For one seat's round."""
        return self.shape.seat_cards + self.shape.dealer_cards + self.board

    @property
    def boards(self) -> int:
        """How many each deal of the hands is counted with: just one, unless a condition looks at the board."""
        return (
            1
            if self.mentions.isdisjoint(BOARD_HANDS)
            else math.comb(52 - self.cards_dealt + self.board, self.board)
        )

    @property
    def deals(self) -> int:
        """Those that differ in which dealer cards are exposed count apart."""
        seat, dealer = self.shape.seat_cards, self.shape.dealer_cards
        return (
            math.comb(52, seat)
            * math.comb(52 - seat, dealer)
            * math.comb(dealer, self.exposed)
            * self.boards
        )

    @cached_property
    def mentions(self) -> frozenset[str]:
        return frozenset().union(*(classifier.mentions for classifier in self.classifiers))


def wagers_of(game: Game, bets: Collection[str]) -> list[Wager]:
    """Those bets, and what comes with them."""
    return [
        wager
        for name, wager in game.wagers.items()
        if (name if wager.takes_a_stake else ANTE) in bets
    ]


def needs_the_board(game: Game, bets: Collection[str]) -> bool:
    return any(not wager.mentions.isdisjoint(BOARD_HANDS) for wager in wagers_of(game, bets))


def spec_for(game: Game, bets: Iterable[str], *more: Classifier) -> CountSpec:
    """What must be known of a deal to settle one seat's stakes on `bets`."""
    staked = set(bets)
    wagers = wagers_of(game, staked)
    classifiers = [wager.classifiers[False] for wager in wagers]
    if ANTE in staked:
        classifiers += [
            *(wager.classifiers[True] for wager in wagers),
            SHOWDOWN_CLASSIFIER,
            game.raise_classifier,
        ]
    return CountSpec.of(game, [*classifiers, *more])


@dataclass(frozen=True, eq=False)
class Outcome:
    """The answers to a `CountSpec`. It holds no cards and no money."""

    answers: Mapping[
        tuple[str, bool], int | None
    ]  # by a test's name, and whether it supposes a fold

    def classify(self, classifier: Classifier) -> int | None:
        return self.answers[classifier.name, classifier.folded] if classifier.conditions else None


Tally = dict[tuple[str | None, Outcome], int]  # deals or rounds, by action and outcome
