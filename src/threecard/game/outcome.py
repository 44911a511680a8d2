"""A `Deal` finds which line of a wager holds. An `Outcome` keeps that for all deals alike in it."""

import math
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from threecard.cards.deck import Cards, Deck, write_cards
from threecard.cards.points import Points
from threecard.cards.ranking import FIVE_CARD, Ranking, Scorer
from threecard.core.errors import BetError
from threecard.core.frozen import hashed_once
from threecard.core.names import listed
from threecard.game.condition import ALWAYS, AS_POKER, BOARD_HANDS, Classifier, Condition, Flag, Not
from threecard.game.model import Classifiable, Game, Group, Shape
from threecard.game.wager import ANTE, Wager

# A showdown is seen from the seat's side, before the rule on ties is applied.
SHOWDOWNS = ("no_qualify", "win", "tie", "loss")
# The seat's hand is lower than the dealer's, level with it, or higher.
BEHIND, EVEN, AHEAD = range(3)
# By the rules `wins` and `ties`, these are the flags that hold when the seat is behind, even and
# ahead. The flag `even` is for the showdown only, and no condition can name it.
COMPARED = {
    (wins, ties): ({behind}, {tie, "even"}, {ahead})
    for wins, behind, ahead in (("high", "lost", "won"), ("low", "won", "lost"))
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
    """A deal is one seat's cards against the dealer's, whose exposed cards come first.

    With no dealer's cards, it answers for the seat's hand alone.
    """

    game: Game
    seat: Cards
    dealer: Cards = ()
    board: Cards = ()
    qualified: bool = False
    comparison: int = EVEN
    _folded: bool = field(default=False, init=False, compare=False)
    _strengths: dict[str, int] = field(default_factory=dict, init=False, compare=False)

    @classmethod
    def of(cls, game: Game, seat: Cards, dealer: Cards, board: Cards = ()) -> "Deal":
        """Return the deal with the two hands compared."""
        if not dealer:
            return cls(game, seat, dealer, board)
        ours = game.ranking.score(seat)
        theirs = game.ranking.score(dealer)
        comparison = EVEN
        if ours != theirs:
            comparison = AHEAD if ours > theirs else BEHIND
        least, most = game.qualifying
        return cls(game, seat, dealer, board, least <= 2 * theirs <= most, comparison)

    def cards(self, hand: str) -> Cards:
        match hand:
            case "player":
                return self.seat
            case "dealer":
                return self.dealer
            case "both":
                return self.seat + self.dealer
            case "up":
                return self.dealer[: self.game.exposed]
            case "board":
                return self.board
        return self.seat + self.board

    def strength(self, hand: str) -> int:
        if hand not in self._strengths:
            ranking = FIVE_CARD if hand in AS_POKER else self.game.poker
            self._strengths[hand] = ranking.strength(self.cards(hand))
        return self._strengths[hand]

    def points(self, hand: str) -> int:
        assert self.game.score, "A condition can ask for a score only where the rules have one."
        return self.game.score.points(self.cards(hand))

    def flag(self, name: str) -> bool:
        if name == "qualified":
            return self.qualified
        if name == "folded":
            return self._folded
        return name in COMPARED[self.game.wins, self.game.ties][self.comparison]

    def classify(self, classifier: Classifier) -> int | None:
        self._folded = classifier.folded
        for number, condition in enumerate(classifier.conditions):
            if condition.holds(self):
                return number
        return None


def illegal_words(game: Game, action: str, cards: Cards) -> str:
    needs = (game.raise_more_when or ALWAYS).words
    legal = listed(game.legal_actions(Deal(game, cards)), "or")
    return (
        f"{action} is not allowed with {write_cards(cards)}: a larger raise needs that {needs}. "
        f"Use {legal}."
    )


def require_legal(game: Game, action: str, cards: Cards) -> None:
    if action not in game.legal_actions(Deal(game, cards)):
        raise BetError(illegal_words(game, action, cards))


@hashed_once
@dataclass(frozen=True)
class CountSpec:
    """Counting needs only this. It holds no pay and no stake, so neither can cause a recount."""

    shape: Shape
    deck: Deck
    ranking: Scorer
    poker: Ranking
    score: Points | None
    qualifying: tuple[int, int]
    wins: str
    ties: str
    board: int
    exposed: int
    read: tuple[Group, ...]
    classifiers: tuple[Classifier, ...]

    @classmethod
    def of(cls, game: Game, classifiers: Iterable[Classifier]) -> "CountSpec":
        asked = tuple(one for one in dict.fromkeys(classifiers) if one.conditions)
        return cls(
            game.shape,
            game.deck,
            game.ranking,
            game.poker,
            game.score,
            game.qualifying,
            game.wins,
            game.ties,
            game.board,
            game.exposed,
            game.read,
            asked,
        )

    @property
    def cards_dealt(self) -> int:
        """A round with one seat takes this many cards."""
        return self.shape.seat_cards + self.shape.dealer_cards + self.board

    @property
    def boards(self) -> int:
        """Each deal of the hands is counted with this many boards: one, if none is looked at."""
        if self.mentions.isdisjoint(BOARD_HANDS):
            return 1
        return math.comb(self.deck.size - self.cards_dealt + self.board, self.board)

    @property
    def deals(self) -> int:
        """This many deals are counted. Those that expose other dealer's cards count apart."""
        shape = self.shape
        seat_hands = math.comb(self.deck.size, shape.seat_cards)
        dealer_hands = math.comb(self.deck.size - shape.seat_cards, shape.dealer_cards)
        return seat_hands * dealer_hands * math.comb(shape.dealer_cards, self.exposed) * self.boards

    @cached_property
    def mentions(self) -> frozenset[str]:
        return frozenset().union(*(classifier.mentions for classifier in self.classifiers))


def wagers_of(game: Game, bets: Collection[str]) -> list[Wager]:
    """Return the wagers of those bets, and the wagers that come with them."""
    return [
        wager
        for name, wager in game.wagers.items()
        if (name if wager.takes_a_stake else ANTE) in bets
    ]


def needs_the_board(game: Game, bets: Collection[str]) -> bool:
    return any(not wager.mentions.isdisjoint(BOARD_HANDS) for wager in wagers_of(game, bets))


def spec_for(game: Game, bets: Iterable[str], *more: Classifier) -> CountSpec:
    """Return what must be known of a deal to settle one seat's stakes on `bets`."""
    staked = set(bets)
    wagers = wagers_of(game, staked)
    classifiers = [wager.classifiers[False] for wager in wagers]
    if ANTE in staked:
        classifiers += [wager.classifiers[True] for wager in wagers]
        classifiers += [SHOWDOWN_CLASSIFIER, game.raise_classifier]
    return CountSpec.of(game, [*classifiers, *more])


@dataclass(frozen=True, eq=False)
class Outcome:
    """An outcome is one way to answer a `CountSpec`. It holds no cards and no money."""

    # Each answer is under a classifier's name and whether that supposes a fold.
    answers: Mapping[tuple[str, bool], int | None]

    def classify(self, classifier: Classifier) -> int | None:
        return self.answers[classifier.name, classifier.folded] if classifier.conditions else None


# A tally counts deals or rounds, by action and outcome.
Tally = dict[tuple[str | None, Outcome], int]
