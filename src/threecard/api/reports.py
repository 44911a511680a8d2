"""The math report, and the rack card that ends it."""

from pathlib import Path

from threecard.analysis.math_report import build_report
from threecard.api.arguments import Cents, RulesLike, StrategyLike, as_rules
from threecard.core.amounts import read_chance
from threecard.core.errors import FileError, quoted
from threecard.core.files import StrPath, replacing
from threecard.game.settle import unit_stakes
from threecard.present.views.report import report_html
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
    rack_card: bool = False,
    force: bool = False,
) -> None:
    """Write the math report as `.html` or `.xlsx`, or with `rack_card` only its last page.

    It covers the bets in `cents`, or else every bet on offer with one unit on each. `rounds` and
    `seed` are those of the simulation that checks it. Only `force` replaces an existing file.
    """
    table = as_rules(rules)
    suffix = Path(path).suffix.lower()
    if suffix not in (".html", ".htm", ".xlsx"):
        raise FileError(
            f"Cannot tell which kind of report {quoted(path)} should be. "
            "End its name in .html or .xlsx."
        )
    if rack_card and suffix == ".xlsx":
        raise FileError("A rack card is a page to print, not a workbook. End its name in .html.")
    stakes = check_stakes(table, unit_stakes(table) if cents is None else cents)
    level = float(read_chance(confidence, what="a confidence"))
    played = read_strategy(table, strategy)
    with replacing(path, force=force) as scratch:
        built = None
        if not rack_card:
            built = build_report(table, stakes, played, confidence=level, rounds=rounds, seed=seed)
        if built and suffix == ".xlsx":
            from threecard.present.render.workbook import write_workbook

            write_workbook(built, scratch)
        else:
            scratch.write_text(report_html(table, stakes, built), encoding="utf-8")
