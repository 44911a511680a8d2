"""An audit from start to end."""

import numpy as np

from threecard.analysis.audit.decisions import MOST_SEATS_SHOWN, price_decisions, seat_results
from threecard.analysis.audit.fairness import LEVEL, deal_tests, hidden_card_tests
from threecard.analysis.audit.findings import REVIEW, Audit, Finding
from threecard.analysis.audit.payments import mispayments
from threecard.analysis.audit.rounds import add_envy, impossible_rows, number_deals, number_rounds
from threecard.analysis.audit.rows import Log, read_log
from threecard.analysis.audit.sheet import open_sheet
from threecard.core.errors import FileError, quoted
from threecard.core.files import StrPath, file_errors, user_path
from threecard.core.names import counted, listed
from threecard.rules.games import ANTE, STAKED_BETS
from threecard.rules.model import Rules


def audit_log(path: StrPath, rules: Rules) -> Audit:
    """`rules` settle the rows that do not name their own."""
    with file_errors(path, "read"), open_sheet(user_path(path)) as sheet:
        log = read_log(sheet, rules)
    findings, notes = log.findings, [*sheet.notes, *_other_rules(log, rules)]
    if not len(log.rows):
        if ANTE in sheet.header.columns and "action" not in sheet.header.columns and findings:
            raise FileError("The header has a column for ante but none for action. Add one, with play or fold.")
        return Audit(log.total, tuple(findings), (), (), (), (*notes, *_unused(log)))
    rounds = number_rounds(log.rows)
    clashes = impossible_rows(log, rounds)
    log.incomplete += log.rows["round"][list(clashes)].tolist()
    notes += add_envy(log, rounds)
    if clashes:
        findings += clashes.values()
        log.rows, rounds = np.delete(log.rows, list(clashes)), np.delete(rounds, list(clashes))
    wrong, causes = mispayments(log)
    notes += _unused(log, mispaid=bool(wrong))
    decisions = price_decisions(log)
    deals = number_deals(log, rounds)
    seats, why_not = seat_results(log, deals, decisions)
    tests = [*deal_tests(log, deals), *hidden_card_tests(log, deals, decisions)]
    for test in tests:
        if test.p_value is not None and test.p_value <= LEVEL:
            which = f" Start with lines {listed(map(str, test.lines))}." if test.lines else ""
            reason = (
                f"{test.name}: a pattern that chance rarely gives (p = {test.p_value:.1g}). Rounds to review.{which}"
            )
            findings.append(Finding(test.lines[0] if test.lines else int(log.rows["line"][0]), REVIEW, reason))
    if len(log.seats) > MOST_SEATS_SHOWN:
        notes.append(f"Results and hidden-card tests cover the {MOST_SEATS_SHOWN} seats with the most rounds.")
    if why_not:
        notes.append(f"Where no chance is given, {listed(why_not, 'or')}.")
    ordered = sorted([*findings, *wrong], key=lambda finding: finding.line)
    return Audit(log.total, tuple(ordered), tuple(causes), tuple(seats), tuple(tests), tuple(notes))


def _other_rules(log: Log, given: Rules) -> list[str]:
    others = [at for at, rules in enumerate(log.rule_sets) if rules != given]
    if not (count := int(np.isin(log.rows["rules"], others).sum())):
        return []
    return [f"The log names its own rules for {counted(count, 'row')}, so the rules given were not used there."]


def _unused(log: Log, *, mispaid: bool = False) -> list[str]:
    unused = dict.fromkeys(quoted(title) for header in log.headers for title in header.unused)
    names = listed((bet.replace("-", "_") for bet in STAKED_BETS), "or")
    hint = f" If one holds a stake, that would explain mispayments: head it {names}." if mispaid else ""
    return [f"Columns not used: {listed(unused)}.{hint}"] if unused else []
