"""Paytable designs."""

from threecard.analysis.design.paytables import Candidate, Design
from threecard.core.amounts import credits, decimal
from threecard.core.names import sentence
from threecard.present.blocks import Block, DataTable, Detail, Text, view_of
from threecard.present.words import fixed, percent


def _candidate_row(table: Candidate) -> tuple[str, ...]:
    changed = decimal(table.units_changed, grouped=True) or fixed(table.units_changed, 2)
    return (
        table.pays,
        percent(table.house_edge, 3),
        percent(table.hit_rate),
        fixed(table.standard_deviation, 2),
        changed,
    )


@view_of(Design)
def design_view(design: Design) -> list[Block]:
    rules = design.rules
    title = rules.title(design.bet)
    low, high = (f"{float(edge * 100):g}%" for edge in design.edge_range)
    wanted = f"a house edge from {low} to {high}"
    now = (
        f"The table is now {design.current.pays}, at {percent(design.current.house_edge)}. "
        f"Each is priced at a stake of {credits(design.stake_cents)}"
    )
    if design.bet not in rules.bets:
        now += " on the Ante, whose edge this is, with best play for that table"
    blocks: list[Block]
    if design.paytables:
        first = design.paytables[0]
        lead = f"The closest {title} table with {wanted} is {first.pays}"
        table = DataTable(
            "",
            ("Pays, weakest hand first", "House edge", "Hit rate", "SD", "Units changed"),
            list(map(_candidate_row, design.paytables)),
            actions=[("Use", table.pays) for table in design.paytables],
        )
        blocks = [Text(f"{lead}, at {percent(first.house_edge)}.", "lead"), Text(f"{now}."), table]
    else:
        found = "has" if design.complete else "was found with"
        blocks = [
            Text(f"No whole-number {title} table {found} {wanted}.", "lead"),
            Text(f"{now}. Widen the range, or free a pinned line."),
        ]
    if not design.complete:
        words = "The search stopped at its limit, so there may be more tables further away."
        blocks.append(Text(words, "note"))
    rows = [
        (sentence(rules.paytable(design.bet).title(line)), fixed(share * 100, 4))
        for line, share in design.unit_worth.items()
    ]
    worth = DataTable(
        "What one more unit on a line is worth", ("Line", "Points off the edge"), rows
    )
    return [*blocks, Detail([worth])]
