"""Mispayments, and the single mistakes that would explain several of them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

import numpy as np

from threecard.analysis.audit.dues import dealt_cards, rules_in_force, seat_of
from threecard.core.amounts import credits, decimal
from threecard.core.names import listed
from threecard.core.progress import tracked
from threecard.exact.decision import net_cents
from threecard.game.model import FOLD
from threecard.game.outcome import AHEAD, BEHIND, EVEN, SHOWDOWNS, Deal, showdown
from threecard.game.settle import Payout, Stakes, settle
from threecard.game.wager import ANTE, ENVY, FEE, MAX_WIN, PLAY, TABLE_MAX_WIN
from threecard.logs.cells import EMPTY
from threecard.logs.findings import MISPAYMENT, Cause, Finding
from threecard.logs.log import Log, groups, split_by
from threecard.lookup.hands import Array
from threecard.text.notation.hand_names import with_article
from threecard.text.rule_files.rules import Rules
from threecard.text.wording.reasons import SettledLine, explain, held_title

_SHOWDOWN_WORDS = dict(
    zip(SHOWDOWNS, ("a dealer who does not qualify", "a win", "a tie", "a loss"), strict=True)
)
_MOST_CAUSES = 5
_ALIKE = ("setup", "outcome", "due", "paid", "envy")
Explanation = tuple[int, str]  # the less likely, the higher the number


def mispayments(log: Log) -> tuple[list[Finding], list[Cause]]:
    rows = log.rows
    findings: list[Finding] = []
    explained: Counter[frozenset[Explanation]] = Counter()
    for alike in tracked(
        "Explaining mispayments", groups(rows, np.flatnonzero(rows["due"] != rows["paid"]), _ALIKE)
    ):
        row = rows.at(alike[0])
        rules, (stakes, action, _), envy = (
            rules_in_force(log, alike[:1]),
            seat_of(log, alike[0]),
            row["envy"],
        )
        size = rules.shape.dealer_cards
        seat, dealer = (tuple(cards[0].tolist()) for cards in dealt_cards(rules, rows, alike[:1]))
        deal, due, paid = (
            Deal.of(rules, seat, dealer[:size], dealer[size:]),
            row["due"],
            row["paid"],
        )
        payouts = log.shared.get(row["line"]) or settle(rules, rules.table, stakes, action, deal)
        lines = [*explain(rules, deal, payouts, folded=action == FOLD, name_cards=False)]
        lines += [SettledLine(ENVY, 0, envy, "Another seat's hand")] if envy else []
        reason = "; ".join(
            f"{rules.title(bet)} {credits(net, sign=True)} ({why})" for bet, _, net, why in lines
        )
        findings += [
            log.finding(line, MISPAYMENT, reason, due, paid)
            for line in rows["line"][alike].tolist()
        ]
        explanations = {(0, "the envy bonus not paid")} if envy == due - paid else set()
        explained[
            frozenset(
                explanations.union(_explanations(rules, deal, stakes, action, payouts, paid - due))
            )
        ] += len(alike)
    return [*findings, *_wrong_envy_cells(log)], _shared_causes(explained)


def _wrong_envy_cells(log: Log) -> list[Finding]:
    """In rows whose net is right."""
    rows = log.rows
    wrong = (
        (rows["logged_envy"] != EMPTY)
        & (rows["logged_envy"] != rows["envy"])
        & (rows["due"] == rows["paid"])
    )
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


def wrong_banker_nets(log: Log, rounds: Array) -> list[Finding]:
    """A round's cells may give the banker's net row by row, or its whole net once or on every row.

    The bank's fee may be in it or not. One that matches a mispaid seat adds nothing to that seat's own finding.
    """
    rows, findings = log.rows, []
    given = rows["banked"] != EMPTY
    fees = np.array([rules.table.bank_fee_cents for rules in log.rule_sets])[rows["rules"]]
    mirrored = (rows["banked"] == -rows["paid"]) | (rows["banked"] == -rows["paid"] - fees)
    doubtful = np.isin(rounds, rounds[given & ~mirrored]) & ~np.isin(rows["round"], log.incomplete)
    for own in split_by(np.flatnonzero(doubtful), [rounds[doubtful]]):
        cells, fee = rows["banked"][own[given[own]]].tolist(), int(fees[own[0]])
        due, paid = (-sum(rows[name][own].tolist()) for name in ("due", "paid"))
        repeated = len(set(cells)) == 1 and cells[0] in (due, paid, due - fee, paid - fee)
        if not repeated and sum(cells) not in (due, paid, due - fee, paid - fee):
            less = f", less its fee of {credits(fee)}" * bool(fee)
            reason = f"The banker's net should be minus the seats' nets of {credits(-due, sign=True)}{less}."
            line = rows["line"][own[given[own] & ~mirrored[own]][0]]
            findings.append(log.finding(line, MISPAYMENT, reason, due - fee, sum(cells)))
    return findings


def _explanations(
    rules: Rules, deal: Deal, stakes: Stakes, action: str | None, due: list[Payout], excess: int
) -> Iterator[Explanation]:
    """Each single mistake that would pay `excess` cents too much."""
    result, payouts = _SHOWDOWN_WORDS[showdown(deal)], {payout.bet: payout for payout in due}
    for bet, wager in rules.paytables.items():
        payout = payouts.get(bet, Payout(bet, 0, 0))
        if not (stake := stakes.get(bet if wager.takes_a_stake else ANTE)):
            continue
        line = deal.classify(wager.classifiers[action == FOLD])
        title = (
            wager.lines[line].title if line is not None else held_title(rules, deal, wager, None)
        )
        hand, odds = (
            with_article(title[0].lower() + title[1:]),
            Fraction(payout.net_cents + excess, stake),
        )
        if line is not None and odds == (0 if wager.stake == "bonus" else -1):
            yield 0, f"{wager.title} not paid on {hand}"
            yield (
                0,
                f"{wager.title} not paid after " + (f"a {action}" if action == FOLD else result),
            )
        elif odds >= 0 and odds.denominator <= 2:
            pay = f"{decimal(odds + 1)} for 1" if wager.progressive else f"{decimal(odds)} to 1"
            yield (2 if line is None else 0), f"{hand} paid {pay} on {wager.title}"
    for bet in payouts.keys() & {MAX_WIN, TABLE_MAX_WIN, FEE}:
        if excess == -payouts[bet].net_cents:
            yield 0, f"the {rules.title(bet).lower()} not applied"
    if action not in (None, FOLD):
        own = sum(payout.net_cents for payout in payouts.values())
        others = [
            replace(deal, qualified=True, comparison=other) for other in (AHEAD, EVEN, BEHIND)
        ]
        for other in (replace(deal, qualified=False), *others):
            if net_cents(rules, stakes, action, other) - own == excess:
                yield 1, f"{result} settled as {_SHOWDOWN_WORDS[showdown(other)]}"
        for bet in (ANTE, PLAY):
            if -excess == payouts[bet].net_cents > 0:
                yield 1, f"the {rules.title(bet)} returned without its win after {result}"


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
