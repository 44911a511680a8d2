"""A wager: a stake, and lines of a condition and a pay. Every bet is one, the Ante and Play included."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from threecard.core.names import sentence, slug
from threecard.rules.condition import Condition
from threecard.rules.condition_words import condition_words
from threecard.rules.pay import Pay, write_pay

ANTE, PLAY, ANTE_BONUS = "ante", "play", "ante-bonus"
ENVY, MAX_WIN, FEE = "envy", "max-win", "fee"  # parts of a settlement that are not wagers

Stake = Literal[
    "free",  # whatever the seat puts on it
    "progressive",  # fixed by the rules, and never returned
    "ante",  # equal to the Ante, and lost by a fold
    "raise",  # the Play bet
    "bonus",  # nothing: it is paid on the Ante's stake
]
MAIN_GAME: dict[str, tuple[str, Stake]] = {
    ANTE: ("Ante", "free"),
    PLAY: ("Play", "raise"),
    ANTE_BONUS: ("Ante Bonus", "bonus"),
}


@dataclass(frozen=True)
class PayLine:
    name: str  # may be empty
    when: Condition
    pay: Pay

    @property
    def title(self) -> str:
        return self.name or sentence(condition_words(self.when))


@dataclass(frozen=True)
class Wager:
    """The first line that holds is paid. With none, the stake is lost."""

    name: str
    title: str
    stake: Stake
    lines: tuple[PayLine, ...]
    main: bool = False  # offered beside the Ante, at its limits
    notes: tuple[str, ...] = field(default=(), compare=False)  # doubts about how its pays were read

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(tuple(line.pay for line in self.lines))

    @property
    def progressive(self) -> bool:
        return self.stake == "progressive"

    @property
    def takes_a_stake(self) -> bool:
        """Whether a seat chooses to make it. The others come with the Ante."""
        return self.stake in ("free", "progressive")

    @cached_property
    def conditions(self) -> tuple[Condition, ...]:
        return tuple(line.when for line in self.lines)

    @cached_property
    def mentions(self) -> frozenset[str]:
        return frozenset().union(*(line.when.mentions for line in self.lines))

    @cached_property
    def keys(self) -> tuple[str, ...]:
        """[line]: a name for programs, different for each."""
        keys: list[str] = []
        for number, line in enumerate(self.lines, 1):
            key = slug(line.name).replace("-in-spades", "-spades") or f"line-{number}"
            while key in keys:
                key += f"-{number}"
            keys.append(key)
        return tuple(keys)

    def pay_text(self, line: PayLine) -> str:
        return write_pay(line.pay, progressive=self.progressive)

    def most_cents(self, stake_cents: int, meter_cents: int) -> int:
        """The most that it could win."""
        return max(0, *(line.pay.net_cents(stake_cents, meter_cents) for line in self.lines))
