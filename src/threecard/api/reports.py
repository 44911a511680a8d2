"""The math report."""

from pathlib import Path

from threecard.analysis.math_report import build_report
from threecard.api.arguments import Cents, RulesLike, StrategyLike, as_rules
from threecard.core.amounts import read_chance
from threecard.core.errors import FileError, quoted
from threecard.core.files import StrPath, replacing
from threecard.present.views.report import report_title, report_view
from threecard.text.seat.choices import check_stakes
from threecard.text.seat.strategy import read_strategy


def report(
    rules: RulesLike,
    path: StrPath,
    *,
    cents: Cents = None,
    strategy: StrategyLike = "optimal",
    confidence: float | str = 0.95,
    rounds: int = 10_000_000,
    seed: int = 1,
    force: bool = False,
) -> None:
    """Write the math report as `.html` or `.xlsx`. With no `cents`, the mix is one unit on every bet.

    `rounds` and `seed` are those of the simulation that cross-checks it.
    """
    table, suffix = as_rules(rules), Path(path).suffix.lower()
    if suffix not in (".html", ".htm", ".xlsx"):
        raise FileError(
            f"Cannot tell which kind of report {quoted(path)} should be. End its name in .html or .xlsx."
        )
    stakes, level = (
        None if cents is None else check_stakes(table, cents),
        read_chance(confidence, what="a confidence"),
    )
    with replacing(path, force=force) as scratch:
        built = build_report(
            table,
            stakes,
            read_strategy(table, strategy),
            confidence=float(level),
            rounds=rounds,
            seed=seed,
        )
        if suffix == ".xlsx":
            from threecard.present.render.workbook import write_workbook

            write_workbook(built, scratch)
        else:
            from threecard.present.render.html import as_document

            scratch.write_text(
                as_document(report_title(built), report_view(built)), encoding="utf-8"
            )
