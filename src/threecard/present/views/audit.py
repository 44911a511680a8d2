"""What an audit found."""

from collections import Counter
from collections.abc import Sequence

from threecard.analysis.audit.fairness import LEVEL
from threecard.core.amounts import credits
from threecard.core.names import counted, listed
from threecard.logs.findings import (
    IMPOSSIBLE,
    MISPAYMENT,
    REVIEW,
    UNREADABLE,
    Audit,
    SeatResult,
    Totals,
)
from threecard.present.blocks import Block, DataTable, Text
from threecard.present.views.risk import rarer_side, verdict
from threecard.present.words import chance, money, percent, significant

_NOUNS = {
    MISPAYMENT: "mispayment",
    IMPOSSIBLE: "impossible row",
    UNREADABLE: "unreadable row",
    REVIEW: "pattern",
}


def audit_view(audit: Audit, most_findings: int = 200) -> list[Block]:
    kinds = Counter(finding.kind for finding in audit.findings)
    found = [
        counted(kinds[kind], noun) + (" to review" if kind == REVIEW else "")
        for kind, noun in _NOUNS.items()
        if kinds[kind]
    ]
    lead = (
        f"{counted(audit.rounds, 'row')} checked: "
        f"{listed(found) if found else 'every one is possible and was paid correctly'}."
    )
    if not audit.rounds:
        lead = "The log has no rounds under its header, so nothing was checked."
    blocks: list[Block] = [Text(lead, "lead"), *(Text(note, "warning") for note in audit.notes)]
    if kinds[MISPAYMENT]:
        excess = sum(
            (finding.paid_cents or 0) - (finding.due_cents or 0) for finding in audit.findings
        )
        blocks.append(
            Text(
                f"In all, the players were {'over' if excess >= 0 else 'under'}paid by {credits(abs(excess))}."
            )
        )
    for cause in audit.causes:
        share = "All" if cause.rows == kinds[MISPAYMENT] else f"{cause.rows:,} of the"
        blocks.append(Text(f"{share} {kinds[MISPAYMENT]:,} mispayments fit {cause.explanation}."))
    if audit.findings:
        rows = [
            (
                f"{f.sheet}: {f.line}" if f.sheet else str(f.line),
                f.kind,
                *(
                    "" if cents is None else credits(cents, sign=True)
                    for cents in (f.due_cents, f.paid_cents)
                ),
                f.reason,
            )
            for f in audit.findings[:most_findings]
        ]
        blocks.append(
            DataTable("Findings", ("Line", "Kind", "Due", "Paid", "Reason"), rows, (1, 4))
        )
        if len(audit.findings) > most_findings:
            blocks.append(
                Text(
                    f"These are the first {most_findings}. 'threecard audit --json' lists them all.",
                    "note",
                )
            )
    return [*blocks, *_statistics(audit)]


def _chances(result: SeatResult | Totals) -> list[str]:
    return ["" if share is None else chance(share) for share in (result.at_least, result.at_most)]


def _results_table(title: str, whose: str, results: Sequence[SeatResult]) -> DataTable:
    rows = [
        (
            one.seat or "Player",
            f"{one.rounds:,}",
            credits(one.net_cents, sign=True),
            f"{one.mistakes:,}",
            money(one.mistakes_cost_cents),
            *_chances(one),
        )
        for one in results
    ]
    return DataTable(
        title,
        (whose, "Rounds", "Net", "Mistakes", "Their cost", "This or better", "This or worse"),
        rows,
    )


def _totals_view(totals: Totals, dealers: Sequence[Totals]) -> list[Block]:
    words = (
        f"In {counted(totals.rounds, 'round')} the seats staked {credits(totals.staked_cents)} at the deal, and the "
        f"bank {'won' if totals.won_cents >= 0 else 'lost'} {credits(abs(totals.won_cents))}. Against best play it "
        f"could expect {money(totals.expected_cents, sign=True)}"
    )
    words += (
        f", and {money(totals.mistakes_cost_cents)} more from mistakes."
        if totals.mistakes_cost_cents
        else "."
    )
    if totals.at_least is not None and totals.at_most is not None:
        side, share = rarer_side(totals.at_least, totals.at_most)
        error = f" (an estimate, ± {significant(100 * totals.error)}%)" if totals.error else ""
        words += f" For the bank, the chance of a result as {side} is {chance(share)}{error}. {verdict(share)}"
    rows = [
        (
            *(
                one.name,
                f"{one.rounds:,}",
                credits(one.staked_cents),
                credits(one.won_cents, sign=True),
            ),
            money(one.expected_cents + one.mistakes_cost_cents, sign=True),
            *(
                f"{text} ± {significant(100 * one.error)}%" if one.error else text
                for text in _chances(one)
            ),
        )
        for one in dealers
    ]
    columns = (
        "Dealer",
        "Rounds",
        "Staked",
        "Bank won",
        "Expected",
        "This or better",
        "This or worse",
    )
    title = "The bank's result by dealer" + " (chances with ± are estimates)" * any(
        one.error for one in dealers
    )
    return [Text(words), *([DataTable(title, columns, rows)] if rows else [])]


def _statistics(audit: Audit) -> list[Block]:
    if not audit.seats:
        return []
    tests = [
        (test.name, "" if test.p_value is None else f"{test.p_value:.2g}", test.blind_spot)
        for test in audit.tests
    ]
    note = (
        "A player's chances are exact, for best play at the stakes played. The p-values are corrected for the "
        "number of tests, "
        f"and a fair log is flagged at most {percent(LEVEL, 0)} of the time. A flag marks rounds to review: it "
        "is not proof of anything."
    )
    return [
        *(_totals_view(audit.totals, audit.dealers) if audit.totals else ()),
        _results_table("Results and decisions", "Seat or name", audit.seats),
        *([_results_table("With each dealer", "Who", audit.pairings)] if audit.pairings else []),
        DataTable("Tests", ("Test", "p", "What this log is too short to show"), tests, (0, 2)),
        Text(note, "note"),
    ]
