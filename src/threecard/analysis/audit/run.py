"""An audit from start to end."""

import numpy as np

from threecard.analysis.audit.decisions import MOST_SEATS_SHOWN, price_decisions, seat_results
from threecard.analysis.audit.dues import settle_rows
from threecard.analysis.audit.fairness import LEVEL, deal_tests, hidden_card_tests
from threecard.analysis.audit.findings import REVIEW, Audit, Finding, Test
from threecard.analysis.audit.log import Log
from threecard.analysis.audit.payments import mispayments
from threecard.analysis.audit.rounds import add_envy, impossible_rows, number_deals, number_rounds
from threecard.analysis.audit.rows import read_log
from threecard.analysis.audit.sheet import open_log
from threecard.core.errors import quoted
from threecard.core.names import counted, listed
from threecard.rules.model import Rules
from threecard.table.log import bet_column


def audit_log(source: object, rules: Rules) -> Audit:
    """`source` is a path, an open file or a DataFrame. `rules` settle the rows that do not name their own."""
    with open_log(source) as (sheets, notes):
        log = read_log(sheets, rules)
    row_count = len(log.rows) + len(log.findings)
    settle_rows(log)
    notes += [*log.notes, *_other_rules(log, rules)]
    if not len(log.rows):
        return Audit(row_count, _in_order(log), (), (), (), (*notes, *_unused(log)), rules)
    rounds = number_rounds(log.rows)
    clashes = impossible_rows(log, rounds)
    log.incomplete += log.rows["round"][list(clashes)].tolist()
    notes += add_envy(log, rounds)
    log.drop(clashes)
    rounds = np.delete(rounds, list(clashes))
    wrong, causes = mispayments(log)
    notes += _unused(log, mispaid=bool(wrong))
    decisions = price_decisions(log)
    deals = number_deals(log, rounds)
    seats, why_not = seat_results(log, deals, decisions)
    tests = [*deal_tests(log, deals), *hidden_card_tests(log, deals, decisions)]
    log.findings += [_to_review(log, test) for test in tests if test.p_value is not None and test.p_value <= LEVEL]
    log.findings += wrong
    if len(log.seats) > MOST_SEATS_SHOWN:
        notes.append(f"Results and hidden-card tests cover the {MOST_SEATS_SHOWN} seats with the most rounds.")
    if why_not:
        notes.append(f"Where no chance is given, {listed(why_not, 'or')}.")
    return Audit(row_count, _in_order(log), tuple(causes), tuple(seats), tuple(tests), tuple(notes), rules)


def _in_order(log: Log) -> tuple[Finding, ...]:
    return tuple(sorted(log.findings, key=lambda finding: (log.sheets.index(finding.sheet), finding.line)))


def _to_review(log: Log, test: Test) -> Finding:
    which = f" Start with {listed(map(log.place, test.lines))}." if test.lines else ""
    reason = f"{test.name}: a pattern that chance rarely gives (p = {test.p_value:.1g}). Rounds to review.{which}"
    return log.finding(test.lines[0] if test.lines else log.rows["line"][0], REVIEW, reason)


def _other_rules(log: Log, given: Rules) -> list[str]:
    others = [at for at, rules in enumerate(log.rule_sets) if rules != given]
    if not (count := int(np.isin(log.rows["rules"], others).sum())):
        return []
    return [f"The log names its own rules for {counted(count, 'row')}, so the rules given were not used there."]


def _unused(log: Log, *, mispaid: bool = False) -> list[str]:
    names = listed(dict.fromkeys(bet_column(bet) for rules in log.rule_sets for bet in rules.bets), "or")
    hint = f" If one holds a stake, that would explain mispayments: head it {names}." if mispaid else ""
    return [f"Columns not used: {listed(map(quoted, log.unused_columns))}.{hint}"] if log.unused_columns else []
