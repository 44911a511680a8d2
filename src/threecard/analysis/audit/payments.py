"""Mispayments, and the single mistakes that would explain several of them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

import numpy as np

from threecard.analysis.audit.cells import EMPTY
from threecard.analysis.audit.dues import dealt_cards
from threecard.analysis.audit.findings import MISPAYMENT, Cause, Finding
from threecard.analysis.audit.log import Log, groups
from threecard.core.amounts import credits, decimal
from threecard.core.names import listed
from threecard.core.progress import tracked
from threecard.rules.actions import FOLD
from threecard.rules.hand_names import with_article
from threecard.rules.outcome import AHEAD, BEHIND, EVEN, SHOWDOWNS, Deal
from threecard.rules.settle import Payout, net_cents, settle
from threecard.rules.settlement import SettledLine, explain, held_title
from threecard.rules.stakes import Stakes
from threecard.rules.wager import ANTE, ENVY, FEE, MAX_WIN, PLAY

_SHOWDOWN_WORDS = dict(zip(SHOWDOWNS, ("a dealer who does not qualify", "a win", "a tie", "a loss"), strict=True))
_MOST_CAUSES = 5
_ALIKE = ("setup", "outcome", "due", "paid", "envy")
Explanation = tuple[int, str]  # the less likely, the higher the number


def mispayments(log: Log) -> tuple[list[Finding], list[Cause]]:
    rows = log.rows
    findings: list[Finding] = []
    explained: Counter[frozenset[Explanation]] = Counter()
    for alike in tracked("Explaining mispayments", groups(rows, np.flatnonzero(rows["due"] != rows["paid"]), _ALIKE)):
        row = rows.at(alike[0])
        (rules, stakes, action), envy = log.setups[row["setup"]], row["envy"]
        rules = replace(rules, meter_cents=row["meter"])
        seat, dealer = (tuple(cards[0].tolist()) for cards in dealt_cards(rules, rows, alike[:1]))
        deal, due, paid = Deal.of(rules, seat, dealer), row["due"], row["paid"]
        lines = [
            *explain(deal, stakes, action, name_cards=False).lines,
            *[SettledLine(ENVY, 0, envy, "Another seat's hand")] * bool(envy),
        ]
        reason = "; ".join(f"{rules.title(bet)} {credits(net, sign=True)} ({why})" for bet, _, net, why in lines)
        findings += [log.finding(line, MISPAYMENT, reason, due, paid) for line in rows["line"][alike].tolist()]
        explanations = {(0, "the envy bonus not paid")} if envy == due - paid else set()
        explained[frozenset(explanations.union(_explanations(deal, stakes, action, paid - due)))] += len(alike)
    return [*findings, *_wrong_envy_cells(log)], _shared_causes(explained)


def _wrong_envy_cells(log: Log) -> list[Finding]:
    """In rows whose net is right."""
    rows = log.rows
    wrong = (rows["logged_envy"] != EMPTY) & (rows["logged_envy"] != rows["envy"]) & (rows["due"] == rows["paid"])
    columns = (rows[name][wrong].tolist() for name in ("line", "logged_envy", "envy", "paid"))
    return [
        log.finding(
            line,
            MISPAYMENT,
            f"The envy cell says {credits(logged)}, but {credits(due)} is due. The net is right.",
            net,
            net,
        )
        for line, logged, due, net in zip(*columns, strict=True)
    ]


def _explanations(deal: Deal, stakes: Stakes, action: str | None, excess: int) -> Iterator[Explanation]:
    """Each single mistake that would pay `excess` cents too much."""
    rules, showdown = deal.rules, _SHOWDOWN_WORDS[deal.showdown]
    payouts = {payout.bet: payout for payout in settle(rules, stakes, action, deal)}
    for bet in rules.paytables:
        wager, payout = rules.wagers[bet], payouts.get(bet, Payout(bet, 0, 0))
        if not (stake := stakes.get(bet if wager.takes_a_stake else ANTE)):
            continue
        line = deal.line(wager, folded=action == FOLD)
        title = wager.lines[line].title if line is not None else held_title(deal, wager, payout)
        hand, odds = with_article(title[0].lower() + title[1:]), Fraction(payout.net_cents + excess, stake)
        if line is not None and odds == (0 if wager.stake == "bonus" else -1):
            yield 0, f"{wager.title} not paid on {hand}"
            yield 0, f"{wager.title} not paid after " + (f"a {action}" if action == FOLD else showdown)
        elif odds >= 0 and odds.denominator <= 2:
            pay = f"{decimal(odds + 1)} for 1" if wager.progressive else f"{decimal(odds)} to 1"
            yield (2 if line is None else 0), f"{hand} paid {pay} on {wager.title}"
    for bet in payouts.keys() & {MAX_WIN, FEE}:
        if excess == -payouts[bet].net_cents:
            yield 0, f"the {rules.title(bet).lower()} not applied"
    if action not in (None, FOLD):
        own = sum(payout.net_cents for payout in payouts.values())
        others = [replace(deal, qualified=True, comparison=other) for other in (AHEAD, EVEN, BEHIND)]
        for other in (replace(deal, qualified=False), *others):
            if net_cents(rules, stakes, action, other) - own == excess:
                yield 1, f"{showdown} settled as {_SHOWDOWN_WORDS[other.showdown]}"
        for bet in (ANTE, PLAY):
            if -excess == payouts[bet].net_cents > 0:
                yield 1, f"the {rules.title(bet)} returned without its win after {showdown}"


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
