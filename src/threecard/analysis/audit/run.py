"""An audit from start to end."""

from dataclasses import replace

import numpy as np

from threecard.analysis.audit.decisions import Decisions
from threecard.analysis.audit.dues import settle_rounds, settle_rows
from threecard.analysis.audit.fairness import HiddenCards, deal_tests, is_flagged
from threecard.analysis.audit.payments import report_banker_nets, report_mispayments
from threecard.analysis.audit.people import find_people
from threecard.analysis.audit.results import Results
from threecard.analysis.audit.rounds import drop_impossible_rows, number_deals, number_rounds
from threecard.core.errors import quoted
from threecard.core.names import counted, listed
from threecard.logs.findings import MISPAYMENT, REVIEW, Audit, SignificanceTest
from threecard.logs.log import Log
from threecard.logs.rows import read_log
from threecard.logs.writing import bet_column
from threecard.text.rule_files.rules import Rules


def audit_log(source: object, rules: Rules) -> Audit:
    """Audit a path, an open file or a DataFrame. `rules` settle the rows that name none."""
    log = read_log(source, rules)
    audit = Audit(rounds=len(log.rows) + len(log.findings), rules=rules)
    others = [at for at, own in enumerate(log.rule_sets) if own != rules]
    if count := int(np.isin(log.rows["rules"], others).sum()):
        log.notes.append(
            f"The log names its own rules for {counted(count, 'row')}, and the audit went by those."
        )
    if len(log.rows):
        drop_impossible_rows(log)
        settle_rows(log)
    if len(log.rows):
        audit = _analysed(log, audit)
    _note_unused_columns(log)
    log.findings.sort(key=lambda finding: (log.sheets.index(finding.sheet), finding.line))
    return replace(audit, findings=tuple(log.findings), notes=tuple(dict.fromkeys(log.notes)))


def _analysed(log: Log, audit: Audit) -> Audit:
    """Check the payments of a log's sound rows, and then their statistics."""
    rounds = number_rounds(log.rows)
    settle_rounds(log, rounds)
    causes = report_mispayments(log)
    report_banker_nets(log, rounds)

    deals = number_deals(log, rounds)
    of_the_deal = deal_tests(log, deals)
    for test in filter(is_flagged, of_the_deal):
        _report_pattern(log, test, [])
    people = find_people(log)
    decisions = Decisions(log)
    of_people, suspects = HiddenCards(log, deals, decisions.best).test(people)
    flagged_rows = np.zeros(len(log.rows), bool)
    for suspect in suspects:
        _report_pattern(log, suspect.test, suspect.lines)
        flagged_rows[suspect.rows] = True

    results = Results(log, deals, decisions, flagged_rows)
    dealers = (results.of_table(dealer.name, dealer.rows) for dealer in people.dealers)
    return replace(
        audit,
        overpaid_cents=sum((log.rows["paid"] - log.rows["due"]).tolist()),
        causes=tuple(causes),
        seats=tuple(map(results.of_player, people.players)),
        pairings=tuple(map(results.of_player, people.pairings)),
        totals=results.of_table("", np.arange(len(log.rows))),
        dealers=tuple(filter(None, dealers)),
        tests=(*of_the_deal, *of_people),
    )


def _report_pattern(log: Log, test: SignificanceTest, lines: list[int]) -> None:
    reason = f"{test.name}: a pattern that chance rarely gives (p = {test.p_value:.1g})."
    if lines:
        reason += f" Rounds to review: start with {listed(map(log.place, lines))}."
    log.report(lines[0] if lines else log.rows["line"][0], REVIEW, reason)


def _note_unused_columns(log: Log) -> None:
    if not log.unused_columns:
        return
    note = f"Columns not used: {listed(map(quoted, dict.fromkeys(log.unused_columns)))}."
    if any(finding.kind == MISPAYMENT for finding in log.findings):
        titles = dict.fromkeys(bet_column(bet) for rules in log.rule_sets for bet in rules.bets)
        note += (
            " If one holds a stake, that would explain mispayments: "
            f"head it {listed(titles, 'or')}."
        )
    log.notes.append(note)
