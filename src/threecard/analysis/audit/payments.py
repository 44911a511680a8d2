"""Mispayments, and the single mistakes that would explain several of them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

import numpy as np

from threecard.analysis.audit.findings import MISPAYMENT, Cause, Finding
from threecard.analysis.audit.groups import groups
from threecard.analysis.audit.rows import Log
from threecard.core.amounts import credits, decimal
from threecard.core.names import listed
from threecard.rules.games import ANTE, ANTE_BONUS, BET_TITLES, ENVY, PLAY, STAKED_BETS
from threecard.rules.grades import grade_title
from threecard.rules.model import ACTIONS, FOLD, Rules
from threecard.rules.outcome import SHOWDOWNS, Outcome
from threecard.rules.settle import Line, net_cents, settle
from threecard.rules.stakes import Stakes

_SHOWDOWN_WORDS = dict(zip(SHOWDOWNS, ("a dealer who does not qualify", "a win", "a tie", "a loss"), strict=True))
_MOST_CAUSES = 5
Explanation = tuple[int, str]  # the less likely, the higher the number


def mispayments(log: Log) -> tuple[list[Finding], list[Cause]]:
    rows = log.rows
    findings: list[Finding] = []
    explained: Counter[frozenset[Explanation]] = Counter()
    fields = ("rules", "action", "outcome", "due", "paid", "envy", *STAKED_BETS)
    for alike in groups(rows, np.flatnonzero(rows["due"] != rows["paid"]), fields):
        row = rows[alike[0]]
        rules = replace(log.rule_sets[row["rules"]], meter_cents=int(row["meter"]))
        stakes, outcome = log.stakes(row), log.outcomes[row["outcome"]]
        action = ACTIONS[row["action"]] if row["action"] >= 0 else None
        lines = settle(rules, stakes, action, outcome, showdown="" if ANTE not in stakes else _showdown(outcome))
        if row["envy"]:
            lines.append(Line(ENVY, 0, int(row["envy"]), "Another seat's hand"))
        due, paid = int(row["due"]), int(row["paid"])
        reason = "; ".join(
            f"{BET_TITLES[line.bet]} {credits(line.net_cents, sign=True)} ({line.reason})" for line in lines
        )
        findings += [Finding(line, MISPAYMENT, reason, due, paid) for line in rows["line"][alike].tolist()]
        explained[frozenset(_explanations(rules, stakes, action, outcome, lines, paid - due))] += len(alike)
    return findings, _shared_causes(explained)


def _showdown(outcome: Outcome) -> str:
    return (
        "Dealer does not qualify"
        if outcome.showdown == SHOWDOWNS[0]
        else _SHOWDOWN_WORDS[outcome.showdown].capitalize()
    )


def _explanations(
    rules: Rules, stakes: Stakes, action: str | None, outcome: Outcome, lines: list[Line], excess: int
) -> Iterator[Explanation]:
    """Each single mistake that would pay `excess` cents too much."""
    nets = {line.bet: line.net_cents for line in lines}
    for bet, table in rules.paytables.items():
        stake = stakes.get(ANTE if bet == ANTE_BONUS else bet)
        if not stake:
            continue
        grade, title = getattr(outcome, table.kind.pays_on), table.kind.title
        line = table.line_for[grade]
        hand = grade_title(line or grade)
        hand = hand if hand.startswith(("three", "four", "two", "six", "high", "nothing", "mixed")) else f"a {hand}"
        odds = Fraction(nets.get(bet, 0) + excess, stake)
        if line and odds == (0 if bet == ANTE_BONUS else -1):
            yield 0, f"{title} not paid on {hand}"
            yield (
                0,
                f"{title} not paid after " + (f"a {action}" if action == FOLD else _SHOWDOWN_WORDS[outcome.showdown]),
            )
        elif odds >= 0 and odds.denominator <= 2:
            pay = f"{decimal(odds + 1)} for 1" if table.kind.metered else f"{decimal(odds)} to 1"
            yield (0 if line else 2), f"{hand} paid {pay} on {title}"
    if -excess == nets.get(ENVY):
        yield 0, "the envy bonus not paid"
    if action not in (None, FOLD):
        own = sum(nets.values()) - nets.get(ENVY, 0)
        for other in SHOWDOWNS:
            if net_cents(rules, stakes, action, outcome._replace(showdown=other)) - own == excess:
                yield 1, f"{_SHOWDOWN_WORDS[outcome.showdown]} settled as {_SHOWDOWN_WORDS[other]}"
        for bet in (ANTE, PLAY):
            if -excess == nets[bet] > 0:
                yield 1, f"the {BET_TITLES[bet]} returned without its win after {_SHOWDOWN_WORDS[outcome.showdown]}"


def _shared_causes(explained: Counter[frozenset[Explanation]]) -> list[Cause]:
    """Greedily, the explanation that covers the most rows; equally good ones are named together."""
    causes: list[Cause] = []
    while len(causes) < _MOST_CAUSES:
        covered: Counter[Explanation] = Counter()
        for explanations, count in explained.items():
            covered.update(dict.fromkeys(explanations, count))
        if not covered or max(covered.values()) < 2:
            break
        best = min(covered, key=lambda one: (-covered[one], one))
        rows = [explanations for explanations in explained if best in explanations]
        equals = sorted(text for rank, text in frozenset.intersection(*rows) if rank == best[0])
        causes.append(Cause(listed(equals, "or"), covered[best]))
        for explanations in rows:
            del explained[explanations]
    return causes
