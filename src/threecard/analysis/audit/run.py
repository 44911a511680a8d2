"""An audit from start to end."""

import numpy as np

from threecard.analysis.audit.decisions import price_decisions
from threecard.analysis.audit.dues import settle_rounds, settle_rows
from threecard.analysis.audit.fairness import deal_tests, hidden_card_tests, is_flagged
from threecard.analysis.audit.payments import mispayments, wrong_banker_nets
from threecard.analysis.audit.people import (
    MOST_DEALERS,
    MOST_PAIRINGS,
    MOST_PEOPLE,
    dealer_name,
    find_people,
    pairing_title,
)
from threecard.analysis.audit.results import Results
from threecard.analysis.audit.rounds import impossible_rows, number_deals, number_rounds
from threecard.core.errors import quoted
from threecard.core.names import counted, listed
from threecard.logs.findings import REVIEW, Audit, Finding, Trial
from threecard.logs.log import Log
from threecard.logs.rows import read_log
from threecard.logs.sheet import open_log
from threecard.logs.writing import bet_column
from threecard.text.rule_files.rules import Rules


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
    notes += settle_rounds(log, rounds)
    log.drop(clashes)
    rounds = np.delete(rounds, list(clashes))
    wrong, causes = mispayments(log)
    notes += _unused(log, mispaid=bool(wrong))
    decisions = price_decisions(log)
    deals = number_deals(log, rounds)
    people, results = find_people(log), Results(log, deals, decisions)
    of_the_deal, (of_people, to_review) = (
        deal_tests(log, deals),
        hidden_card_tests(log, deals, decisions, people),
    )
    log.findings += [
        _to_review(log, test) for test in (*filter(is_flagged, of_the_deal), *to_review)
    ]
    log.findings += wrong + wrong_banker_nets(log, rounds)
    seats = tuple(results.of_player(log.person(own[0]), own) for own in people.players)
    pairings = tuple(results.of_player(pairing_title(log, own), own) for own in people.pairings)
    totals = results.of_table("", np.arange(len(log.rows)))
    dealers = tuple(
        filter(None, (results.of_table(dealer_name(log, own), own) for own in people.dealers))
    )
    if people.left_out:
        notes.append(
            f"Results and hidden-card tests cover those with the most rounds: up to {MOST_PEOPLE} seats or players, "
            f"{MOST_DEALERS} dealers and {MOST_PAIRINGS} pairings of the two."
        )
    if results.reasons:
        notes.append(f"Where no chance is given, {listed(sorted(results.reasons), 'or')}.")
    tests = (*of_the_deal, *of_people)
    return Audit(
        row_count,
        _in_order(log),
        tuple(causes),
        seats,
        tests,
        tuple(notes),
        rules,
        totals,
        dealers,
        pairings,
    )


def _in_order(log: Log) -> tuple[Finding, ...]:
    return tuple(
        sorted(log.findings, key=lambda finding: (log.sheets.index(finding.sheet), finding.line))
    )


def _to_review(log: Log, test: Trial) -> Finding:
    which = f" Start with {listed(map(log.place, test.lines))}." if test.lines else ""
    reason = f"{test.name}: a pattern that chance rarely gives (p = {test.p_value:.1g}). Rounds to review.{which}"
    return log.finding(test.lines[0] if test.lines else log.rows["line"][0], REVIEW, reason)


def _other_rules(log: Log, given: Rules) -> list[str]:
    others = [at for at, rules in enumerate(log.rule_sets) if rules != given]
    if not (count := int(np.isin(log.rows["rules"], others).sum())):
        return []
    return [
        f"The log names its own rules for {counted(count, 'row')}, and the audit went by those."
    ]


def _unused(log: Log, *, mispaid: bool = False) -> list[str]:
    names = listed(
        dict.fromkeys(bet_column(bet) for rules in log.rule_sets for bet in rules.bets), "or"
    )
    hint = (
        f" If one holds a stake, that would explain mispayments: head it {names}."
        if mispaid
        else ""
    )
    return (
        [f"Columns not used: {listed(map(quoted, log.unused_columns))}.{hint}"]
        if log.unused_columns
        else []
    )
