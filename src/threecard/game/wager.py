"""A wager: a stake, and lines of a condition and a pay. Every bet is one, the Ante and Play included."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

from threecard.core.frozen import hashed_once
from threecard.core.names import sentence, slug
from threecard.game.condition import Classifier, Condition, Within

ANTE, PLAY, ANTE_BONUS = "ante", "play", "ante-bonus"
ENVY, MAX_WIN, TABLE_MAX_WIN, FEE = (
    "envy",
    "max-win",
    "table-max-win",
    "fee",
)  # a settlement's other parts
USUAL_METER = "progressive"  # that of a progressive which names none

Balances = Mapping[str, int]  # cents, by meter
Stake = Literal[
    "free",  # whatever the seat puts on it
    "progressive",  # fixed by the rules, and never returned
    "ante",  # equal to the Ante, and lost by a fold
    "raise",  # the Play bet
    "bonus",  # nothing: it is paid on the Ante's stake
]


@dataclass(frozen=True)
class Pay:
    odds: Fraction  # the net per unit staked, "to 1"; -1 where the stake is not returned
    meter_share: Fraction = Fraction(0)
    prize_cents: int = 0  # won whatever the stake
    meter: str = USUAL_METER

    def net_cents(self, stake_cents: int, meters: Balances) -> int:
        """Rounded down to a whole cent."""
        net = stake_cents * self.odds.numerator // self.odds.denominator + self.prize_cents
        return net + int(meters[self.meter] * self.meter_share) if self.meter_share else net

    @property
    def size(self) -> tuple[Fraction, int, Fraction]:
        """Sorts pays as a paytable does: odds, then prizes, then shares of a meter."""
        return self.meter_share, self.prize_cents, self.odds

    @property
    def is_odds(self) -> bool:
        """Whether it is in proportion to the stake."""
        return not (self.meter_share or self.prize_cents)

    @property
    def wins(self) -> bool:
        return self.odds > 0 or not self.is_odds


PUSH, LOSE, JACKPOT = Pay(Fraction(0)), Pay(Fraction(-1)), Pay(Fraction(-1), Fraction(1))


class Meter(NamedTuple):
    """How a jackpot grows. What it stands at belongs to the `Table`."""

    name: str
    reset_cents: int
    share: Fraction  # of each stake

    def fed_cents(self, stake_cents: int) -> int:
        return int(stake_cents * self.share)

    def after(self, balance_cents: int, claims: Sequence[Fraction]) -> tuple[list[int], int]:
        """What each claim on a share of it is paid, and what is left before the round's stakes feed it.

        >>> Meter("mega", 500, Fraction(1, 10)).after(1000, [Fraction(1), Fraction(1, 2)])
        ([666, 333], 500)
        """
        paid = [int(balance_cents * claim / max(sum(claims), 1)) for claim in claims]
        return paid, self.reset_cents if sum(claims) >= 1 else balance_cents - sum(paid)


@dataclass(frozen=True)
class PayLine:
    name: str  # may be empty
    when: Condition
    pay: Pay
    envy_cents: int = 0  # for every other seat that has made the bet

    @property
    def title(self) -> str:
        root = self.when.root
        if (
            not self.name and isinstance(root, Within) and root.hand == "with_board"
        ):  # which is long to say
            return sentence(root.words.removeprefix("a "))
        return self.name or sentence(self.when.words)


@hashed_once
@dataclass(frozen=True)
class Wager:
    """The first line that holds is paid. With none, the stake is lost."""

    name: str
    title: str
    stake: Stake
    lines: tuple[PayLine, ...]
    main: bool = False  # offered beside the Ante, at its limits
    fixed_cents: int = 0  # these three, for a progressive
    meters: tuple[Meter, ...] = ()
    envy: tuple[
        PayLine, ...
    ] = ()  # the first that a seat's cards meet gives the others its `envy_cents`
    usual: bool = field(
        default=False, compare=False
    )  # its lines are those that its template gives these pays
    notes: tuple[str, ...] = field(default=(), compare=False)  # doubts about how its pays were read

    @property
    def progressive(self) -> bool:
        return self.stake == "progressive"

    @property
    def takes_a_stake(self) -> bool:
        """Whether a seat chooses to make it. The others come with the Ante."""
        return self.stake in ("free", "progressive")

    @cached_property
    def mentions(self) -> frozenset[str]:
        return frozenset().union(*(line.when.mentions for line in self.lines))

    @cached_property
    def classifiers(self) -> tuple[Classifier, Classifier]:
        """[whether the seat folded]: which line holds. They are one test unless a line looks at the fold."""
        played = Classifier(self.name, tuple(line.when for line in self.lines))
        return played, played._replace(folded="folded" in self.mentions)

    @cached_property
    def envy_classifier(self) -> Classifier:
        return Classifier(f"(envy of {self.name})", tuple(line.when for line in self.envy))

    @cached_property
    def by_key(self) -> dict[str, PayLine]:
        """Its lines in order, each under a name for programs."""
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
