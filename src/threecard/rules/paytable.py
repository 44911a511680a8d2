"""A paytable: what each line pays, and which line a hand takes."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from threecard.core.amounts import decimal
from threecard.core.frozen import FrozenMap
from threecard.core.names import sentence
from threecard.rules.games import BetKind
from threecard.rules.grades import grade_title


@dataclass(frozen=True)
class Pay:
    odds: Fraction  # the net win per unit staked: "to 1"
    meter_share: Fraction = Fraction(0)

    def net_cents(self, stake_cents: int, meter_cents: int) -> int:
        """Rounded down to a whole cent."""
        odds, share = self.odds, self.meter_share
        return stake_cents * odds.numerator // odds.denominator + meter_cents * share.numerator // share.denominator


@dataclass(frozen=True)
class Paytable:
    kind: BetKind
    lines: FrozenMap[str, Pay]  # weakest first

    @classmethod
    def of(cls, kind: BetKind, lines: dict[str, Pay]) -> "Paytable":
        return cls(kind, FrozenMap((grade, lines[grade]) for grade in kind.grades if grade in lines))

    @cached_property
    def line_for(self) -> dict[str, str | None]:
        """The line that pays each grade, or None where it loses."""
        return {
            grade: next((case for case in self.kind.cases(grade) if case in self.lines), None)
            for grade in self.kind.grades
        }

    @cached_property
    def reasons(self) -> dict[str, str]:
        """Why each grade gets what it does."""
        reasons = {}
        for grade, line in self.line_for.items():
            name = "Less than three of a kind" if grade == "nothing" else sentence(grade_title(grade))
            if line is None:
                reasons[grade] = f"{name}: no pay"
            else:
                pay = self.pay_text(line)
                counts_as = f" counts as {grade_title(line)} and" if line != grade else ""
                reasons[grade] = f"{name}{counts_as} {'pushes' if pay == 'Push' else f'pays {pay}'}"
        return reasons

    def meter_share(self, grade: str) -> Fraction:
        line = self.line_for[grade]
        return self.lines[line].meter_share if line else Fraction(0)

    def pay_text(self, line: str) -> str:
        """`40 to 1`, `3 to 2`, `500 for 1`, `Push`: text that reads back as the same pay."""
        pay = self.lines[line]
        if pay.meter_share:
            return f"{decimal(pay.meter_share * 100)}% of the meter"
        if self.kind.metered or pay.odds < 0:
            return _ratio(pay.odds + 1, "for")
        return _ratio(pay.odds, "to") if pay.odds else "Push"

    def __str__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        """One line that reads back as this table: shorthand where that can say it."""
        return self._shorthand() or "; ".join(f"{line} {self.pay_text(line)}" for line in self.lines)

    def _shorthand(self) -> str | None:
        kind, lines = self.kind, dict(self.lines)
        if kind.metered and kind.extra_line and lines.get(kind.extra_line) == JACKPOT:
            del lines[kind.extra_line]
        if tuple(lines) not in (kind.lines, (*kind.lines, kind.extra_line)):
            return None
        numbers = [pay.odds + kind.metered for pay in lines.values()]
        texts = [decimal(number) for number in numbers]
        plain = not any(pay.meter_share for pay in lines.values()) and min(numbers) >= 0 and None not in texts
        return "-".join(map(str, texts)) if plain and all(a <= b for a, b in pairwise(numbers)) else None


JACKPOT = Pay(Fraction(-1), Fraction(1))


def _ratio(number: Fraction, word: str) -> str:
    text = decimal(number, grouped=True)
    if text is None or (number.denominator > 1 and number.numerator < 10):
        return f"{number.numerator} {word} {number.denominator}"
    return f"{text} {word} 1"
