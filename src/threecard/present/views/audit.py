"""What an audit found."""

from collections import Counter
from collections.abc import Iterator, Sequence

from threecard.core.amounts import credits
from threecard.core.names import counted, listed
from threecard.logs.findings import (
    IMPOSSIBLE,
    LEVEL,
    MISPAYMENT,
    REVIEW,
    UNREADABLE,
    Audit,
    Finding,
    SeatResult,
    Totals,
)
from threecard.present.blocks import Block, DataTable, Detail, Text, view_of
from threecard.present.views.risk import rarer_side, verdict
from threecard.present.words import chance, money, percent, significant

_NOUNS = {
    MISPAYMENT: "mispayment",
    IMPOSSIBLE: "impossible row",
    UNREADABLE: "unreadable row",
    REVIEW: "unusual pattern",
}
# So many findings come with the answer, and so many with the details.
_FIRST_FINDINGS = 5
_MOST_FINDINGS = 200
_CHANCES = ("This or better", "This or worse")


@view_of(Audit)
def audit_view(audit: Audit) -> list[Block]:
    # A pattern concerns the whole log, so it must not be lost among single rows.
    findings = sorted(audit.findings, key=lambda finding: finding.kind != REVIEW)
    blocks = list(_answer(audit))
    if findings:
        blocks.append(_findings_table("Findings", findings[:_FIRST_FINDINGS]))
    details = list(_statistics(audit))
    if more := findings[_FIRST_FINDINGS:_MOST_FINDINGS]:
        title = "More findings"
        if len(findings) > _MOST_FINDINGS:
            title += f", up to {_MOST_FINDINGS} ('threecard audit --json' lists them all)"
        details.insert(0, _findings_table(title, more))
    return [*blocks, Detail(details)] if details else blocks


def _answer(audit: Audit) -> Iterator[Block]:
    kinds = Counter(finding.kind for finding in audit.findings)
    found = [counted(kinds[kind], noun) for kind, noun in _NOUNS.items() if kinds[kind]]
    summary = listed(found or ["every one is possible and was paid correctly"])
    if audit.rounds:
        yield Text(f"{counted(audit.rounds, 'row')} checked: {summary}.", "lead")
    else:
        yield Text("The log has no rounds under its header, so nothing was checked.", "lead")
    yield from (Text(note, "warning") for note in audit.notes)
    if excess := audit.overpaid_cents:
        side = "overpaid" if excess > 0 else "underpaid"
        yield Text(f"In all, the players were {side} by {credits(abs(excess))}.")
    for cause in audit.causes:
        share = "All" if cause.rows == kinds[MISPAYMENT] else f"{cause.rows:,} of the"
        yield Text(f"{share} {kinds[MISPAYMENT]:,} mispayments fit {cause.explanation}.")
    for seat in audit.seats:
        if (gain := seat.flagged_gain_cents) is not None:
            yield Text(
                f"The flagged play{seat.seat and f' of {seat.seat}'} "
                f"{'cost' if gain >= 0 else 'gave'} the bank {credits(abs(gain))}, "
                "against what best play would have done with the same cards."
            )
    if audit.totals:
        yield Text(_totals_words(audit.totals))


def _totals_words(totals: Totals) -> str:
    words = (
        f"In {counted(totals.rounds, 'round')} the seats staked {credits(totals.staked_cents)} at "
        f"the deal, and the bank {'won' if totals.won_cents >= 0 else 'lost'} "
        f"{credits(abs(totals.won_cents))}. Against best play it could expect "
        f"{money(totals.expected_cents, sign=True)}"
    )
    if totals.mistakes_cost_cents:
        others = "" if totals.flagged_gain_cents is None else " in the play that is not flagged"
        words += f", and {money(totals.mistakes_cost_cents)} more from mistakes{others}"
    if totals.at_least is None or totals.at_most is None:
        return f"{words}."
    side, share = rarer_side(totals.at_least, totals.at_most)
    return (
        f"{words}. For the bank, the chance of a result as {side} is "
        f"{_chance(share, totals.error)}. {verdict(share)}"
    )


def _chance(share: float | None, error: float | None = None) -> str:
    if share is None:
        return ""
    return f"about {chance(share)} ± {significant(100 * error)}%" if error else chance(share)


def _signed(cents: int | None) -> str:
    return "" if cents is None else credits(cents, sign=True)


def _findings_table(title: str, findings: Sequence[Finding]) -> DataTable:
    rows = [
        (f"{sheet}: {line}" if sheet else str(line), kind, _signed(due), _signed(paid), reason)
        for line, kind, reason, due, paid, sheet in findings
    ]
    return DataTable(title, ("Line", "Kind", "Due", "Paid", "Reason"), rows, (1, 4))


def _results_table(title: str, results: Sequence[SeatResult]) -> DataTable:
    rows = []
    for one in results:
        mistakes = (f"{one.mistakes:,}", money(one.mistakes_cost_cents))
        if one.flagged_gain_cents is not None and not one.mistakes:
            mistakes = ("flagged", "")
        own = (one.seat or "Player", f"{one.rounds:,}", _signed(one.net_cents))
        rows.append((*own, *mistakes, _chance(one.at_least), _chance(one.at_most)))
    return DataTable(title, ("Who", "Rounds", "Net", "Mistakes", "Their cost", *_CHANCES), rows)


def _statistics(audit: Audit) -> Iterator[Block]:
    if not audit.seats:
        return
    if audit.dealers:
        rows = [
            (
                one.name,
                f"{one.rounds:,}",
                credits(one.staked_cents),
                _signed(one.won_cents),
                money(one.expected_cents + one.mistakes_cost_cents, sign=True),
                _chance(one.at_least, one.error),
                _chance(one.at_most, one.error),
            )
            for one in audit.dealers
        ]
        columns = ("Dealer", "Rounds", "Staked", "Bank won", "Expected", *_CHANCES)
        yield DataTable("The bank's result by dealer", columns, rows)
    yield _results_table("Results and decisions", audit.seats)
    if audit.pairings:
        yield _results_table("With each dealer", audit.pairings)
    tests = [
        (name, "" if p_value is None else f"{p_value:.2g}", blind_spot)
        for name, p_value, blind_spot in audit.tests
    ]
    yield DataTable("Tests", ("Test", "p", "What this log is too short to show"), tests, (0, 2))
    yield Text(
        "A player's chances are exact, for best play at the stakes played. A chance with ± is an "
        "estimate. The p-values are corrected for the number of tests, and a fair log is flagged "
        f"at most {percent(LEVEL, 0)} of the time. A flag marks rounds to review: it is not proof "
        "of anything.",
        "note",
    )
