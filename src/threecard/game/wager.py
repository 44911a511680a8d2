"""Every bet is a wager, the Ante and Play included: a stake, and lines of a condition and a pay."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

from threecard.core.frozen import hashed_once
from threecard.core.names import sentence, slug
from threecard.game.condition import Classifier, Condition, Within, leaves

ANTE = "ante"
PLAY = "play"
ANTE_BONUS = "ante-bonus"
MAIN_GAME = (ANTE, PLAY, ANTE_BONUS)

# These are the parts of a settlement that are not wagers.
ENVY = "envy"
MAX_WIN = "max-win"
TABLE_MAX_WIN = "table-max-win"
FEE = "fee"

# The cents on each meter, by its name.
Balances = Mapping[str, int]
Stake = Literal[
    "free",  # whatever the seat puts on it
    "progressive",  # fixed by the rules, and never returned
    "ante",  # equal to the Ante, and lost by a fold
    "raise",  # the Play bet
    "bonus",  # nothing: it is paid on the Ante's stake
]


@dataclass(frozen=True)
class Pay:
    """A pay nets `odds` for each unit staked, plus any prize and any share of a meter."""

    # These are odds "to 1", so they are -1 where the stake is not returned.
    odds: Fraction
    meter_share: Fraction = Fraction(0)
    prize_cents: int = 0
    meter: str = ""

    def net_cents(self, stake_cents: int, meters: Balances) -> int:
        """Return what the stake nets, rounded down to a whole cent.

        >>> Pay(Fraction(19, 20)).net_cents(110, {})
        104
        """
        net = stake_cents * self.odds.numerator // self.odds.denominator + self.prize_cents
        return net + int(meters[self.meter] * self.meter_share) if self.meter_share else net

    @property
    def size(self) -> tuple[Fraction, int, Fraction]:
        """This sorts pays as a paytable does: odds, then prizes, then shares of a meter."""
        return self.meter_share, self.prize_cents, self.odds

    @property
    def is_odds(self) -> bool:
        """This is true when the pay is in proportion to the stake."""
        return not (self.meter_share or self.prize_cents)

    @property
    def wins(self) -> bool:
        return self.odds > 0 or not self.is_odds


PUSH = Pay(Fraction(0))
LOSE = Pay(Fraction(-1))
JACKPOT = Pay(Fraction(-1), Fraction(1))


class Meter(NamedTuple):
    """A meter says how a jackpot grows. Its balance is in the `TableSettings`."""

    name: str
    reset_cents: int
    # The share of each stake that goes to the meter.
    share: Fraction

    @property
    def title(self) -> str:
        return "Meter" if self.name == "progressive" else sentence(self.name.replace("-", " "))

    def fed_cents(self, stake_cents: int) -> int:
        """Return the whole cents that one stake adds to the meter.

        >>> Meter("mega", 500, Fraction(9, 1000)).fed_cents(100)
        0
        """
        return int(stake_cents * self.share)

    def after(self, balance_cents: int, claims: Sequence[Fraction]) -> tuple[list[int], int]:
        """Return what each claim on a share is paid, and what is left before the stakes feed it.

        Each is paid balance * claim / max(sum of claims, 1), rounded down.

        >>> Meter("mega", 500, Fraction(1, 10)).after(1000, [Fraction(1), Fraction(1, 2)])
        ([666, 333], 500)
        """
        paid = [int(balance_cents * claim / max(sum(claims), 1)) for claim in claims]
        left = self.reset_cents if sum(claims) >= 1 else balance_cents - sum(paid)
        return paid, left


@dataclass(frozen=True)
class PayLine:
    # The name may be empty.
    name: str
    when: Condition
    pay: Pay
    # This is paid to every other seat that has made the bet.
    envy_cents: int = 0

    @property
    def title(self) -> str:
        if self.name:
            return self.name
        root = self.when.root
        if isinstance(root, Within) and root.hand == "with_board":
            # "Your cards and the board make" is too long for a title.
            return sentence(root.words.removeprefix("a "))
        return sentence(self.when.words)


@hashed_once
@dataclass(frozen=True)
class Wager:
    """The first line that holds is paid. If none holds, the stake is lost."""

    name: str
    title: str
    stake: Stake = "free"
    lines: tuple[PayLine, ...] = ()
    # A main bet is offered beside the Ante, at its limits.
    main: bool = False
    # Only a progressive has a fixed stake, meters and envy.
    fixed_cents: int = 0
    meters: tuple[Meter, ...] = ()
    # The first of these lines that a seat's cards meet gives the others its `envy_cents`.
    envy: tuple[PayLine, ...] = ()
    # These are remarks on how the pays were read.
    notes: tuple[str, ...] = field(default=(), compare=False)

    @property
    def progressive(self) -> bool:
        return self.stake == "progressive"

    @property
    def takes_a_stake(self) -> bool:
        """This is true of a bet that a seat chooses to make. The others come with the Ante."""
        return self.stake in ("free", "progressive")

    def stake_cents(self, stakes: Mapping[str, int], antes_raised: int) -> int:
        """Return the cents that this wager's odds apply to, given a seat's stakes and raise."""
        if self.takes_a_stake:
            return stakes.get(self.name, 0)
        if self.stake == "raise":
            return stakes.get(ANTE, 0) * antes_raised
        return stakes.get(ANTE, 0)

    @cached_property
    def mentions(self) -> frozenset[str]:
        return frozenset().union(*(line.when.mentions for line in self.lines))

    @cached_property
    def ranked_hands(self) -> frozenset[str]:
        """These are the hands whose place in poker order some line asks about."""
        asked = (leaf for line in self.lines for leaf in leaves(line.when.root))
        return frozenset(leaf.hand for leaf in asked if isinstance(leaf, Within))

    @property
    def ranked_hand(self) -> str | None:
        """This is the hand that the lines rank, if they look at nothing else."""
        if len(self.mentions) == 1 and self.ranked_hands:
            return min(self.mentions)
        return None

    @cached_property
    def classifiers(self) -> tuple[Classifier, Classifier]:
        """These find the line that holds after a raise, and after a fold. Often they are equal."""
        played = Classifier(self.name, tuple(line.when for line in self.lines))
        return played, played._replace(folded="folded" in self.mentions)

    @cached_property
    def envy_classifier(self) -> Classifier:
        return Classifier(f"(envy of {self.name})", tuple(line.when for line in self.envy))

    @cached_property
    def by_key(self) -> dict[str, PayLine]:
        """These are the lines in order, each under a name for programs."""
        lines: dict[str, PayLine] = {}
        for number, line in enumerate(self.lines, 1):
            key = line_key(line.name) or f"line-{number}"
            while key in lines:
                key += f"-{number}"
            lines[key] = line
        return lines

    @property
    def pays(self) -> dict[str, Pay]:
        return {key: line.pay for key, line in self.by_key.items()}


def line_key(name: str) -> str:
    return slug(name).replace("-in-spades", "-spades")
