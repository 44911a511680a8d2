"""One bet's table of outcomes: its counted deals gathered into rows that a person can tell apart."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from threecard.core.names import listed, sentence
from threecard.core.shown import published
from threecard.game.model import FOLD, RAISE_OF
from threecard.game.outcome import SHOWDOWNS, Tally, showdown
from threecard.game.settle import Payout, Stakes, settle
from threecard.game.wager import ANTE, PLAY
from threecard.text.rule_files.rules import Rules

_SHOWDOWN_NAMES = dict(
    zip(SHOWDOWNS, ("dealer does not qualify", "win", "tie", "lose"), strict=True)
)


@dataclass(frozen=True)
class OutcomeOdds:
    name: str
    line: str | None  # of the bet; on the Ante, of its bonus
    combinations: int
    probability: Fraction
    net: Fraction  # per unit staked

    @published
    def contribution(self) -> Fraction:
        """These add up to minus the house edge."""
        return self.probability * self.net


class _Row(NamedTuple):
    action: str | None
    showdown: str | None
    payouts: tuple[Payout, ...]


def outcome_rows(
    rules: Rules, stakes: Stakes, tally: Tally
) -> list[tuple[OutcomeOdds, tuple[Payout, ...]]]:
    """For a stake on one bet: each row, and what it is made of."""
    counts: Counter[_Row] = Counter()
    for (action, outcome), count in tally.items():
        played = None if action in (None, FOLD) else showdown(outcome)
        counts[
            _Row(action, played, tuple(settle(rules, rules.table, stakes, action, outcome)))
        ] += count
    rows = sorted(counts, key=lambda row: _place(rules, row))
    names = [_name(row) for row in rows]
    for detail in (_results, _lines):  # only as much as tells the rows apart
        repeats = Counter(names)
        names = [
            f"{name} ({detail(rules, row)})" if repeats[name] > 1 else name
            for name, row in zip(names, rows, strict=True)
        ]
    (cents,), total = stakes.values(), counts.total()
    found = []
    for name, row in zip(names, rows, strict=True):
        key = next(
            (
                list(rules.wagers[paid.bet].by_key)[_number(rules, paid) - 1]
                for paid in _named_payouts(row)
            ),
            None,
        )
        net = Fraction(sum(payout.net_cents for payout in row.payouts), cents)
        found.append(
            (OutcomeOdds(name, key, counts[row], Fraction(counts[row], total), net), row.payouts)
        )
    return found


def _number(rules: Rules, payout: Payout) -> int:
    """Of its line, from 1."""
    return rules.wagers[payout.bet].lines.index(payout.line) + 1


def _named_payouts(row: _Row) -> list[Payout]:
    """Those whose lines give the row its name: a side bet's own, or what wins beside the Ante and Play."""
    paid = [payout for payout in row.payouts if payout.line is not None]
    return [
        payout
        for payout in paid
        if not row.action or (payout.bet not in (ANTE, PLAY) and payout.net_cents > 0)
    ]


def _place(rules: Rules, row: _Row) -> tuple[object, ...]:
    lines = [_number(rules, payout) for payout in _named_payouts(row)]
    played = SHOWDOWNS.index(row.showdown) if row.showdown else 0
    net = sum(payout.net_cents for payout in row.payouts)
    return row.action == FOLD, not lines, lines, -RAISE_OF[row.action or FOLD], played, -net


def _name(row: _Row) -> str:
    titles = dict.fromkeys(paid.line.title for paid in _named_payouts(row) if paid.line)
    if row.action is None:
        return next(iter(titles), "Anything else")
    if row.showdown is None:
        return "Fold"
    played = f"{row.action.replace('-', ' ')}, {_SHOWDOWN_NAMES[row.showdown]}"
    return sentence(f"{listed(titles)}: {played}" if titles else played)


def _results(rules: Rules, row: _Row) -> str:
    if row.action is None:
        return f"line {_number(rules, row.payouts[0])}" if row.payouts[0].line else "no line"
    staked = (payout for payout in row.payouts if payout.stake_cents)
    verbs = {1: "wins", 0: "pushes", -1: "loses"}
    return ", ".join(
        f"{rules.title(bet)} {verbs[(net > 0) - (net < 0)]}" for bet, _, net, _ in staked
    )


def _lines(rules: Rules, row: _Row) -> str:
    return (
        ", ".join(
            f"{rules.title(one.bet)} line {_number(rules, one)}" for one in row.payouts if one.line
        )
        or "no line"
    )
