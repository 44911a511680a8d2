"""Mispayments, and the single mistakes that would explain several of them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

import numpy as np

from threecard.analysis.audit.dues import rules_in_force
from threecard.core.amounts import credits, decimal
from threecard.core.names import listed, sentence, uncapitalised
from threecard.core.progress import tracked
from threecard.exact.decision import net_cents
from threecard.game.model import FOLD
from threecard.game.outcome import AHEAD, BEHIND, EVEN, Deal, showdown
from threecard.game.settle import Payout, net_of, settle
from threecard.game.wager import ANTE, ENVY, FEE, MAX_WIN, PLAY, TABLE_MAX_WIN
from threecard.logs.findings import MISPAYMENT, Cause
from threecard.logs.layout import EMPTY
from threecard.logs.log import Log, Row, Setup, split_by, unpacked
from threecard.lookup.hands import Array
from threecard.text.notation.hand_names import with_article
from threecard.text.rule_files.rules import Rules
from threecard.text.wording.reasons import explain, held_title

_SHOWDOWN_WORDS = {
    "no_qualify": "a dealer who does not qualify",
    "win": "a win",
    "tie": "a tie",
    "loss": "a loss",
}
_MOST_CAUSES = 5
# How far-fetched a mistake is, from 0 up, and the mistake in words.
Explanation = tuple[int, str]


def report_mispayments(log: Log) -> list[Cause]:
    """Report each row whose net is not what it is due. Return the causes that several share."""
    rows = log.rows
    explained: Counter[frozenset[Explanation]] = Counter()
    wrong = np.flatnonzero(rows["due"] != rows["paid"])
    # Where points decide, a reason names them, and so holds for one deal alone.
    is_scored = np.array([bool(rules.score) for rules in log.rule_sets])[rows["rules"][wrong]]
    columns = (rows[field][wrong] for field in ("setup", "outcome", "due", "paid", "envy"))
    groups = split_by(wrong, *columns, np.where(is_scored, wrong, 0))
    for alike in tracked("Explaining mispayments", groups):
        row = Row(*rows[alike[0]].tolist())
        rules = rules_in_force(log, alike[:1])
        setup = log.setups[row.setup]._replace(rules=rules)
        dealt = unpacked(row.dealt) if rules.has_dealer else ()
        size = rules.shape.dealer_cards
        deal = Deal.of(rules, unpacked(row.player), dealt[:size], dealt[size:])
        payouts = log.shared_payouts.get(row.line)
        payouts = payouts or settle(rules, rules.table, setup.stakes, setup.action, deal)
        lines = explain(rules, deal, payouts, folded=setup.action == FOLD, name_cards=False)
        reasons = [
            f"{rules.title(line.bet)} {credits(line.net_cents, sign=True)} ({line.reason})"
            for line in lines
        ]
        explanations = set(_explanations(setup, deal, payouts, row.paid - row.due))
        if row.envy:
            reasons.append(
                f"{rules.title(ENVY)} {credits(row.envy, sign=True)} (Another seat's hand)"
            )
        if row.envy == row.due - row.paid:
            explanations.add((0, "the envy bonus not paid"))
        explained[frozenset(explanations)] += len(alike)
        for line in rows["line"][alike].tolist():
            reason = _scores(rules, row) + "; ".join(reasons)
            log.report(line, MISPAYMENT, reason, row.due, row.paid)
    is_misstated = (rows["logged_envy"] != EMPTY) & (rows["logged_envy"] != rows["envy"])
    for row in map(Row._make, rows[is_misstated & (rows["due"] == rows["paid"])].tolist()):
        reason = (
            f"The envy cell says {credits(row.logged_envy)}, but {credits(row.envy)} is due. "
            "The net is right."
        )
        log.report(row.line, MISPAYMENT, reason, row.due, row.paid)
    return _shared_causes(explained)


def _scores(rules: Rules, row: Row) -> str:
    """Return a sentence such as `13 points against 17 points. `, if the game counts points."""
    if not rules.score:
        return ""
    hands = filter(None, (row.player, row.dealer))
    scores = (rules.score.describe(rules.score.score(unpacked(hand))) for hand in hands)
    return sentence(" against ".join(scores)) + ". "


def report_banker_nets(log: Log, rounds: Array) -> None:
    """Report each round in which the banker's net is not minus the seats'.

    The cells may give it row by row, or whole once, or whole on every row; and with the bank's fee
    or without. One that matches a mispaid seat adds nothing to that seat's own finding.
    """
    rows = log.rows
    fees = np.array([rules.table.bank_fee_cents for rules in log.rule_sets])[rows["rules"]]
    is_given = rows["banked"] != EMPTY
    is_odd = is_given & (rows["banked"] != -rows["paid"]) & (rows["banked"] != -rows["paid"] - fees)
    is_doubtful = np.isin(rounds, rounds[is_odd]) & ~np.isin(rows["round"], log.incomplete)
    for own in split_by(np.flatnonzero(is_doubtful), rounds[is_doubtful]):
        cells = rows["banked"][own[is_given[own]]].tolist()
        fee = int(fees[own[0]])
        due = -sum(rows["due"][own].tolist())
        paid = -sum(rows["paid"][own].tolist())
        right = {due, paid, due - fee, paid - fee}
        if sum(cells) in right or (len(set(cells)) == 1 and cells[0] in right):
            continue
        reason = f"The banker's net should be minus the seats' nets of {credits(-due, sign=True)}"
        reason += f", less its fee of {credits(fee)}." if fee else "."
        log.report(rows["line"][own[is_odd[own]][0]], MISPAYMENT, reason, due - fee, sum(cells))


def _explanations(
    setup: Setup, deal: Deal, due: list[Payout], excess: int
) -> Iterator[Explanation]:
    """Yield each single mistake that would pay `excess` cents too much."""
    rules, stakes, action, _ = setup
    result = _SHOWDOWN_WORDS[showdown(deal)]
    nets = Counter({payout.bet: payout.net_cents for payout in due})
    for bet, wager in rules.paytables.items():
        stake = stakes.get(bet if wager.takes_a_stake else ANTE)
        if not stake:
            continue
        line = deal.classify(wager.classifiers[action == FOLD])
        title = held_title(rules, deal, wager, None) if line is None else wager.lines[line].title
        hand = with_article(uncapitalised(title))
        odds = Fraction(nets[bet] + excess, stake)
        if line is not None and odds == (0 if wager.stake == "bonus" else -1):
            yield 0, f"{wager.title} not paid on {hand}"
            if rules.has_dealer:
                yield 0, f"{wager.title} not paid after {'a fold' if action == FOLD else result}"
        elif odds >= 0 and odds.denominator <= 2:
            pay = f"{decimal(odds + 1)} for 1" if wager.progressive else f"{decimal(odds)} to 1"
            yield (2 if line is None else 0), f"{hand} paid {pay} on {wager.title}"
    for deduction in (MAX_WIN, TABLE_MAX_WIN, FEE):
        if excess == -nets[deduction]:
            yield 0, f"the {rules.title(deduction).lower()} not applied"
    if action in (None, FOLD):
        return
    others = [replace(deal, qualified=True, comparison=other) for other in (AHEAD, EVEN, BEHIND)]
    for other in (replace(deal, qualified=False), *others):
        if net_cents(rules, stakes, action, other) - net_of(due) == excess:
            yield 1, f"{result} settled as {_SHOWDOWN_WORDS[showdown(other)]}"
    for bet in (ANTE, PLAY):
        if -excess == nets[bet] > 0:
            yield 1, f"the {rules.title(bet)} returned without its win after {result}"


def _shared_causes(explained: Counter[frozenset[Explanation]]) -> list[Cause]:
    """Choose greedily the explanations that cover the most rows. Equal ones are named together."""
    causes: list[Cause] = []
    while len(causes) < _MOST_CAUSES:
        covered: Counter[Explanation] = Counter()
        for explanations, count in explained.items():
            covered.update(dict.fromkeys(explanations, count))
        if max(covered.values(), default=0) < 2:
            break
        best = max(sorted(covered), key=covered.__getitem__)
        taken = [explanations for explanations in explained if best in explanations]
        equals = sorted(text for rank, text in frozenset.intersection(*taken) if rank == best[0])
        causes.append(Cause(listed(equals, "or"), covered[best]))
        for explanations in taken:
            del explained[explanations]
    return causes
