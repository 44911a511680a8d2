"""A `Game` never changes during play. `TableSettings` holds what changes or is local to a table."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Protocol, Self

from threecard.cards.deck import Cards, Deck, card_texts
from threecard.cards.points import Points
from threecard.cards.ranking import STRONGEST, THREE_CARD, Ranking, Scorer
from threecard.core.frozen import FrozenMap
from threecard.core.names import listed
from threecard.game.condition import Classifier, Condition
from threecard.game.wager import (
    ANTE,
    ENVY,
    FEE,
    MAX_WIN,
    PLAY,
    TABLE_MAX_WIN,
    Balances,
    Meter,
    Wager,
)

MOST_SEATS = 7
FOLD = "fold"
# Inside the engines, an action is the number of Antes raised.
RAISE_OF = {FOLD: 0, "play": 1, "play-2x": 2, "play-3x": 3}
ACTION_OF = {size: action for action, size in RAISE_OF.items()}
_OTHER_TITLES = {
    ENVY: "Envy bonus",
    MAX_WIN: "Maximum win",
    TABLE_MAX_WIN: "Table's maximum win",
    FEE: "Fee",
}


class Shape(NamedTuple):
    """The shape of a deal says how many cards each side gets, and how many make a hand."""

    name: str
    title: str
    seat_cards: int
    dealer_cards: int
    best_of: int
    most_exposed: int


class Threshold(NamedTuple):
    """A hand such as `Q-3-2`, or some points such as `17`, stands for a range of scores."""

    name: str
    low: int
    high: int

    def strengths(self, wins: str) -> tuple[int, int]:
        """Return the least and the most strength of the hands that are at least this good."""
        return (0, 2 * self.high + 1) if wins == "low" else (2 * self.low, STRONGEST)


class Group(NamedTuple):
    """Under a partial read, a seat learns only which group an exposed card is in."""

    # The words are those of `count`. The group of the cards left over has none.
    words: tuple[str, ...]
    mask: int

    @property
    def name(self) -> str:
        return " ".join(self.words) or "other"

    @property
    def title(self) -> str:
        return listed(self.words, "or") if self.words else "any other card"


def group_of(groups: tuple[Group, ...], card: int) -> Group:
    return next(group for group in groups if group.mask >> card & 1)


def seen_as(groups: tuple[Group, ...], exposed: Cards) -> tuple[str, ...]:
    """Name the exposed cards, or under a partial read their groups, in the groups' own order."""
    if not groups:
        return card_texts(exposed)
    return tuple(group.name for group in groups for card in exposed if group.mask >> card & 1)


@dataclass(frozen=True, kw_only=True, repr=False)
class Game:
    """The fields are the rules as docs/rules.md gives them. The properties follow from those."""

    shape: Shape
    wagers: FrozenMap[str, Wager]
    decks: int = 1
    # `removed` and `wild` are masks of cards.
    removed: int = 0
    wild: int = 0
    # These cards are known to be out of the deck.
    seen: Cards = ()
    # This is the poker order that decides who wins, or None where the score decides.
    order: Ranking | None = THREE_CARD
    score: Points | None = None
    ties: str = "push"
    wins: str = "high"
    # The shared cards are dealt after the dealer's, and turned once the seats have acted.
    board: int = 0
    qualifying_hand: Threshold | None = None
    exposed: int = 0
    read: tuple[Group, ...] = ()
    raises: tuple[int, ...] = (1,)
    raise_more_when: Condition | None = None
    fold_forfeits: tuple[str, ...] = ()
    max_win_cents: int | None = None
    fee_cents: int = 0

    @cached_property
    def deck(self) -> Deck:
        return Deck.of(self.decks, self.removed).without(self.seen)

    @cached_property
    def poker(self) -> Ranking:
        """This ranking gives the names in conditions their meaning, even in a scored game."""
        order = self.order or THREE_CARD
        return replace(order, wild=self.wild) if self.wild else order

    @property
    def by_score(self) -> bool:
        return self.order is None

    @property
    def ranking(self) -> Scorer:
        """This scorer decides who wins, and names each hand."""
        return self.score if self.score and self.by_score else self.poker

    @property
    def has_dealer(self) -> bool:
        """This is true if the dealer is dealt a hand."""
        return self.shape.dealer_cards > 0

    @property
    def most_seats(self) -> int:
        """The deck has enough cards for this many seats."""
        for_the_seats = self.deck.size - self.shape.dealer_cards - self.board
        return min(MOST_SEATS, for_the_seats // self.shape.seat_cards)

    @cached_property
    def qualifying(self) -> tuple[int, int]:
        """The dealer qualifies with any strength from the first of these to the second."""
        return self.qualifying_hand.strengths(self.wins) if self.qualifying_hand else (0, STRONGEST)

    @property
    def or_better(self) -> str:
        """These words follow a hand, to take in all the hands that beat it."""
        if self.by_score:
            return "or less" if self.wins == "low" else "or more"
        return "or lower" if self.wins == "low" else "or better"

    @cached_property
    def bets(self) -> tuple[str, ...]:
        """These are the wagers that a seat chooses a stake for."""
        return tuple(name for name, wager in self.wagers.items() if wager.takes_a_stake)

    @property
    def with_the_ante(self) -> list[Wager]:
        """These are the Ante and every wager that comes with it."""
        return [wager for wager in self.wagers.values() if comes_with_the_ante(wager)]

    @property
    def tied_bets(self) -> list[str]:
        """These bets are made with every Ante, and equal it."""
        return [name for name, wager in self.wagers.items() if wager.stake == "ante"]

    @property
    def paytables(self) -> dict[str, Wager]:
        """These are all the wagers but the Ante and Play."""
        return {name: wager for name, wager in self.wagers.items() if name not in (ANTE, PLAY)}

    @cached_property
    def meters(self) -> dict[str, Meter]:
        return {meter.name: meter for wager in self.wagers.values() for meter in wager.meters}

    @cached_property
    def actions(self) -> tuple[str, ...]:
        """These are the actions that some hand may take, the smallest stake first."""
        return (FOLD, *(ACTION_OF[size] for size in self.raises)) if ANTE in self.wagers else ()

    @cached_property
    def raise_classifier(self) -> Classifier:
        return Classifier("(larger raise)", (self.raise_more_when,) if self.raise_more_when else ())

    def legal_actions(self, deal: "Classifiable") -> tuple[str, ...]:
        """Return the actions open to this hand. Any hand may fold or make the smallest raise."""
        barred = self.raise_more_when and deal.classify(self.raise_classifier) is None
        return self.actions[:2] if barred else self.actions

    def lost_by_a_fold(self, wager: Wager) -> bool:
        return comes_with_the_ante(wager) or wager.name in self.fold_forfeits

    def title(self, bet: str) -> str:
        """Return the title of a wager, or of any other part of a settlement."""
        return self.wagers[bet].title if bet in self.wagers else _OTHER_TITLES[bet]


def comes_with_the_ante(wager: Wager) -> bool:
    """Return whether a stake on the Ante puts this wager in play, as it does the Ante itself."""
    return wager.name == ANTE or not wager.takes_a_stake


class Classifiable(Protocol):
    """Settling needs to know only this of a seat's cards and the dealer's."""

    def classify(self, classifier: Classifier) -> int | None:
        """Return the index of the first condition that holds."""


@dataclass(frozen=True, kw_only=True)
class TableSettings:
    # The balance of each of the game's meters, in cents.
    meters: FrozenMap[str, int]
    bank: str = "house"
    bank_fee_cents: int = 0
    # This caps the wins of all the seats together.
    max_win_cents: int | None = None
    start_cents: int = 100_000
    main_limits: tuple[int, int] = (500, 50_000)
    side_limits: tuple[int, int] = (100, 10_000)

    def limits(self, wager: Wager) -> tuple[int, int]:
        """Return the least and the most that the table takes on a wager, in cents."""
        if wager.progressive:
            return wager.fixed_cents, wager.fixed_cents
        return self.main_limits if wager.main or wager.name == ANTE else self.side_limits


@dataclass(frozen=True, kw_only=True, repr=False)
class GameAtTable(Game):
    """Pricing and settling need no more of the rules than a game and its table's settings."""

    table: TableSettings
    # These side bets are in the rules, but cannot be offered with this deck.
    withheld: FrozenMap[str, Wager] = field(default_factory=FrozenMap)

    @property
    def every_wager(self) -> dict[str, Wager]:
        return {**self.wagers, **self.withheld}

    def limits(self, bet: str) -> tuple[int, int]:
        return self.table.limits(self.wagers[bet])

    def at(self, meters: Balances) -> Self:
        """Return a copy with other balances. A meter that the game lacks is passed over."""
        balances = {name: meters.get(name, cents) for name, cents in self.table.meters.items()}
        return replace(self, table=replace(self.table, meters=FrozenMap(balances)))
