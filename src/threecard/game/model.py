"""A `Game`, which never changes during play; and a `TableSettings`, which holds what does change or is local."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Protocol

from threecard.cards.deck import Cards, card_texts, is_suit_blind
from threecard.cards.ranking import STRONGEST, Ranking, Ranks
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
RAISE_OF = {
    FOLD: 0,
    "play": 1,
    "play-2x": 2,
    "play-3x": 3,
}  # inside the engines, an action is the Antes raised
ACTION_OF = {size: action for action, size in RAISE_OF.items()}
_OTHER_TITLES = {
    ENVY: "Envy bonus",
    MAX_WIN: "Maximum win",
    TABLE_MAX_WIN: "Table's maximum win",
    FEE: "Fee",
}


class Shape(NamedTuple):
    """Of a deal."""

    name: str
    title: str
    seat_cards: int
    dealer_cards: int
    best_of: int  # how many cards make a hand
    most_exposed: int


class Group(NamedTuple):
    """Under a partial read, a seat learns only which group the exposed card is in."""

    words: tuple[str, ...]  # as `count` takes them; none for the cards left over
    mask: int

    @property
    def name(self) -> str:
        return " ".join(self.words) or "other"

    @property
    def title(self) -> str:
        return listed(self.words, "or") if self.words else "any other card"


def group_of(groups: tuple[Group, ...], card: int) -> Group:
    return next(group for group in groups if (group.mask >> card) & 1)


def seen_as(groups: tuple[Group, ...], exposed: Cards) -> tuple[str, ...]:
    """The exposed cards as the seat knows them: by name, or under a partial read by their group's."""
    return (group_of(groups, exposed[0]).name,) if groups else card_texts(exposed)


def reads_suits(groups: tuple[Group, ...]) -> bool:
    return not all(is_suit_blind(group.mask) for group in groups)


@dataclass(frozen=True, kw_only=True, repr=False)
class Game:
    shape: Shape
    ranking: Ranking
    wagers: FrozenMap[str, Wager]
    ties: str = "push"
    wins: str = "high"
    board: int = 0  # shared cards, dealt after the dealer's and turned once the seats have acted
    qualifier: Ranks | None = None
    exposed: int = 0
    read: tuple[Group, ...] = ()
    raises: tuple[int, ...] = (1,)
    raise_more_when: Condition | None = None
    fold_forfeits: tuple[str, ...] = ()
    max_win_cents: int | None = None
    fee_cents: int = 0

    @cached_property
    def qualifying_score(self) -> int:
        return self.ranking.score_ranks(self.qualifier) if self.qualifier else 0

    @cached_property
    def qualifying(self) -> tuple[int, int]:
        """The least and the most strength with which the dealer qualifies."""
        low = self.qualifier and self.wins == "low"
        return (0, 2 * self.qualifying_score + 1) if low else (2 * self.qualifying_score, STRONGEST)

    @property
    def or_better(self) -> str:
        return "or lower" if self.wins == "low" else "or better"

    @cached_property
    def bets(self) -> tuple[str, ...]:
        """The wagers that a seat chooses a stake for."""
        return tuple(name for name, wager in self.wagers.items() if wager.takes_a_stake)

    @property
    def with_the_ante(self) -> list[Wager]:
        """The Ante, and every wager that comes with it."""
        return [
            wager for name, wager in self.wagers.items() if name == ANTE or not wager.takes_a_stake
        ]

    @property
    def tied_bets(self) -> list[str]:
        """Those made with every Ante, and equal to it."""
        return [name for name, wager in self.wagers.items() if wager.stake == "ante"]

    @property
    def paytables(self) -> dict[str, Wager]:
        """Every wager but the Ante and Play."""
        return {name: wager for name, wager in self.wagers.items() if name not in (ANTE, PLAY)}

    @cached_property
    def meters(self) -> dict[str, Meter]:
        return {meter.name: meter for wager in self.wagers.values() for meter in wager.meters}

    @cached_property
    def actions(self) -> tuple[str, ...]:
        """Those that some hand may take, the smallest stake first."""
        return (FOLD, *(ACTION_OF[size] for size in self.raises)) if ANTE in self.wagers else ()

    @cached_property
    def raise_classifier(self) -> Classifier:
        return Classifier("(larger raise)", (self.raise_more_when,) if self.raise_more_when else ())

    def legal_actions(self, deal: "Classifiable") -> tuple[str, ...]:
        """Any hand may fold or make the smallest raise."""
        barred = self.raise_more_when and deal.classify(self.raise_classifier) is None
        return self.actions[:2] if barred else self.actions

    def lost_by_a_fold(self, wager: Wager) -> bool:
        return wager.name == ANTE or not wager.takes_a_stake or wager.name in self.fold_forfeits

    def title(self, bet: str) -> str:
        """Of a wager, or of any other part of a settlement."""
        return self.wagers[bet].title if bet in self.wagers else _OTHER_TITLES[bet]


class Classifiable(Protocol):
    """All that settling needs to know of a seat's cards and the dealer's."""

    def classify(self, classifier: Classifier) -> int | None:
        """The number of the first condition that holds."""


@dataclass(frozen=True, kw_only=True)
class TableSettings:
    meters: FrozenMap[str, int]  # what each stands at, in cents
    bank: str = "house"
    bank_fee_cents: int = 0
    max_win_cents: int | None = None  # of all the seats together
    start_cents: int = 100_000
    main_limits: tuple[int, int] = (500, 50_000)
    side_limits: tuple[int, int] = (100, 10_000)

    def limits(self, wager: Wager) -> tuple[int, int]:
        """The least and the most that it takes on `wager`, in cents."""
        if wager.progressive:
            return wager.fixed_cents, wager.fixed_cents
        return self.main_limits if wager.main or wager.name == ANTE else self.side_limits

    def at(self, meters: Balances) -> "TableSettings":
        return replace(self, meters=FrozenMap({**self.meters, **meters}))
