"""Gathers one bet's counted deals into rows that a person can tell apart."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from threecard.core.names import listed, sentence, uncapitalised
from threecard.core.shown import published
from threecard.game.condition import FLAGS
from threecard.game.model import FOLD, RAISE_OF
from threecard.game.outcome import SHOWDOWNS, Tally, showdown
from threecard.game.settle import Payout, Stakes, net_of, settle
from threecard.game.wager import ANTE, PLAY
from threecard.text.rule_files.rules import Rules

_SHOWDOWN_NAMES = dict(
    zip(SHOWDOWNS, ("dealer does not qualify", "win", "tie", "lose"), strict=True)
)


@dataclass(frozen=True)
class OutcomeOdds:
    name: str
    combinations: int
    probability: Fraction
    net: Fraction  # per unit staked

    @published
    def contribution(self) -> Fraction:
        """The share of return. Those of all the outcomes add up to minus the house edge."""
        return self.probability * self.net


class _Row(NamedTuple):
    action: str | None
    showdown: str | None
    payouts: tuple[Payout, ...]


def outcome_rows(
    rules: Rules, stakes: Stakes, tally: Tally
) -> list[tuple[OutcomeOdds, tuple[Payout, ...]]]:
    """Return each outcome of a stake on one bet, with the payouts that make up its net."""
    counts: Counter[_Row] = Counter()
    for (action, outcome), count in tally.items():
        played = None if action in (None, FOLD) else showdown(outcome)
        payouts = settle(rules, rules.table, stakes, action, outcome)
        counts[_Row(action, played, tuple(payouts))] += count
    names = {row: _name(row) for row in sorted(counts, key=partial(_place, rules))}
    # A name gets only as much detail as tells it from the others.
    for detail in (_hands, _results):
        alike = defaultdict(list)
        for row, name in names.items():
            alike[name].append(row)
        for rows in alike.values():
            details = {row: detail(rules, row) for row in rows}
            if len(set(details.values())) > 1:
                names |= {row: f"{names[row]} ({more})" for row, more in details.items() if more}
    (cents,) = stakes.values()
    found = []
    for row, name in names.items():
        chance = Fraction(counts[row], counts.total())
        net = Fraction(net_of(row.payouts), cents)
        found.append((OutcomeOdds(name, counts[row], chance, net), row.payouts))
    return found


def _line(rules: Rules, payout: Payout) -> int:
    """Return the number of the line that was paid, counting from 1."""
    return rules.wagers[payout.bet].lines.index(payout.line) + 1


def _named(row: _Row) -> list[Payout]:
    """Return the payouts that a row is named for: a side bet's own, or the Ante's bonuses."""
    paid = [payout for payout in row.payouts if payout.line]
    if row.action is None:
        return paid
    return [payout for payout in paid if payout.bet not in (ANTE, PLAY) and payout.net_cents > 0]


def _place(rules: Rules, row: _Row) -> tuple[object, ...]:
    """Return a key that sorts the best lines first, and the fold last."""
    lines = [_line(rules, payout) for payout in _named(row)]
    antes = RAISE_OF[row.action or FOLD]
    played = SHOWDOWNS.index(row.showdown) if row.showdown else 0
    return row.action == FOLD, not lines, lines, -antes, played, -net_of(row.payouts)


def _name(row: _Row) -> str:
    titles = dict.fromkeys(paid.line.title for paid in _named(row) if paid.line)
    if row.action is None:
        return next(iter(titles), "Anything else")
    if row.showdown is None:
        return "Fold"
    played = f"{row.action.replace('-', ' ')}, {_SHOWDOWN_NAMES[row.showdown]}"
    return sentence(f"{listed(titles)}: {played}" if titles else played)


def _hands(rules: Rules, row: _Row) -> str:
    """Name the lines of the Ante and Play that were paid for a particular hand."""
    lines = (paid.line for paid in row.payouts if paid.line and paid.bet in (ANTE, PLAY))
    titles = (line.title for line in lines if not line.when.mentions.issubset(FLAGS))
    return ", ".join(dict.fromkeys(map(uncapitalised, titles)))


def _results(rules: Rules, row: _Row) -> str:
    if row.action is None:
        return f"line {_line(rules, row.payouts[0])}" if row.payouts[0].line else "no line"
    staked = (payout for payout in row.payouts if payout.stake_cents)
    return ", ".join(f"{rules.title(one.bet)} {_verb(one.net_cents)}" for one in staked)


def _verb(net_cents: int) -> str:
    if net_cents == 0:
        return "pushes"
    return "wins" if net_cents > 0 else "loses"
