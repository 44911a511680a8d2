"""The math report as a workbook whose formulas follow its pays."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from threecard.analysis.math_report import BAND_ROUNDS, MathReport
from threecard.analysis.odds.cost import BetOdds
from threecard.core.names import printable
from threecard.exact.decision import seat_cap_cents
from threecard.game.settle import Payout
from threecard.game.wager import ANTE, PLAY
from threecard.present.blocks import Block, DataTable, Facts, Text, flatten
from threecard.present.views.odds import bet_notes, house_costs_view, long_run_warnings, round_view
from threecard.present.views.reading import all_warnings_view, warnings_view
from threecard.present.views.report import (
    BANDS_NOTE,
    DISCLAIMER,
    cross_check_view,
    exposure_sentence,
    identity,
    progressive_view,
    report_strategy,
    report_title,
)
from threecard.present.views.rules import meter_title, rules_words, wager_table_view
from threecard.present.words import stakes_words
from threecard.text.notation.pays import kept_stake
from threecard.text.rule_files.rules import Rules

FIXED_NOTE = (
    "Change a yellow cell and the figures follow. The strategy stays fixed, as do the combinations: run the report "
    "again to derive a new one."
)
_PERCENT, _COUNT, _DECIMAL = "0.0000%", "#,##0", "#,##0.0000"
_AS_TYPED = "0.0#####%"  # an input, which must not look rounded
_FONT = "Calibri"
_CONFIDENCE = "Summary!$B$5"


class _Cell(NamedTuple):
    """Only this can hold a formula. A plain string is always written as text, whatever it starts with."""

    value: str | float | Fraction
    style: str = "General"
    editable: bool = False


class _Page:
    def __init__(self, sheet: Worksheet, widths: Sequence[int]) -> None:
        self.sheet, self.row, self.columns = sheet, 0, len(widths)
        self._width = sum(widths)
        for letter, width in zip("ABCDEFGHIJ", widths, strict=False):
            sheet.column_dimensions[letter].width = width
        sheet.sheet_view.showGridLines = False
        sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
        sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)

    def add(self, *values: str | _Cell, bold: bool = False) -> int:
        self.row += 1
        for column, value in enumerate(values, 1):
            cell = self.sheet.cell(self.row, column)
            cell.font = Font(_FONT, 11, bold=bold)
            if isinstance(value, _Cell):
                cell.value = (
                    float(value.value) if isinstance(value.value, Fraction) else value.value
                )
                cell.number_format = value.style
                if value.editable:
                    cell.fill = PatternFill("solid", fgColor="FFF2CC")
            else:
                cell.value, cell.data_type = printable(value), "s"
        return self.row

    def header(self, *titles: str) -> None:
        self.row += 1
        for cell in self.sheet[self.add(*titles)][: len(titles)]:
            cell.font, cell.fill = (
                Font(_FONT, 11, bold=True, color="FFFFFF"),
                PatternFill("solid", fgColor="0D6147"),
            )
            cell.alignment = Alignment(
                horizontal="right" if cell.column != 1 else "left", wrap_text=True
            )

    def paragraph(self, text: str, *, bold: bool = False) -> None:
        row = self.add(text, bold=bold)
        self.sheet.merge_cells(start_row=row, end_row=row, start_column=1, end_column=self.columns)
        self.sheet.cell(row, 1).alignment = Alignment(wrap_text=True, vertical="top")
        self.sheet.row_dimensions[row].height = 15 * (len(text) // self._width + 1) + 3

    def blocks(self, blocks: Iterable[Block]) -> None:
        for block in flatten(list(blocks)):
            if isinstance(block, Text):
                self.row += block.tone == "heading"
                self.paragraph(block.text, bold=block.tone in ("heading", "warning"))
            elif isinstance(block, Facts):
                for label, value in block.items:
                    self.add(label, value)
            elif isinstance(block, DataTable):
                if block.title:
                    self.row += 1
                    self.paragraph(block.title, bold=True)
                self.header(*block.columns)
                for row in block.rows:
                    for cell in self.sheet[self.add(*row)][1:]:
                        cell.alignment = Alignment(horizontal="right", wrap_text=True)


def _write_pays(page: _Page, rules: Rules, bet: BetOdds) -> list[str]:
    """Write the inputs. Returns each outcome's net per unit as a formula, with every pay rounded down to a cent."""

    def given(label: str, value: Fraction, style: str = "General", *, editable: bool = True) -> str:
        return f"$B${page.add(label, _Cell(value, style, editable))}"

    stake = given("Stake, in credits", Fraction(bet.stake_cents, 100), "0.00", editable=False)
    wagers = rules.with_the_ante if bet.name == ANTE else [rules.wagers[bet.name]]
    meters = {
        name: given(
            f"{meter_title(name)}, in credits", Fraction(rules.table.meters[name], 100), "#,##0.00"
        )
        for name, _, _ in wagers[0].meters
    }
    most = seat_cap_cents(rules)
    cap = given("Maximum win, in credits", Fraction(most, 100), "#,##0.00") if most else ""
    cells = {}
    for wager in sorted(wagers, key=lambda wager: wager.name in (ANTE, PLAY)):
        page.header(f"{wager.title} line", "Pays, for 1" if wager.progressive else "Pays, to 1")
        for line in dict.fromkeys(wager.lines):
            if line.pay.meter_share:
                cells[wager.name, line] = given(
                    f"{line.title}, share of the meter", line.pay.meter_share, _AS_TYPED
                )
            elif line.pay.prize_cents:
                cells[wager.name, line] = given(
                    f"{line.title}, prize in credits",
                    Fraction(line.pay.prize_cents, 100),
                    "#,##0.00",
                )
            else:
                cells[wager.name, line] = given(
                    line.title, line.pay.odds + kept_stake(wager.progressive)
                )

    def net(payout: Payout) -> str:
        wager, staked = (
            rules.wagers[payout.bet],
            f"{max(payout.stake_cents // bet.stake_cents, 1)}*{stake}",
        )
        if payout.line is None:
            return f"(-{staked})"
        pay, cell = payout.line.pay, cells[payout.bet, payout.line]
        paid = (
            f"{cell}*{meters[pay.meter]}"
            if pay.meter_share
            else cell
            if pay.prize_cents
            else f"{cell}*{staked}"
        )
        return f"(INT(ROUND({paid}*100,6))/100{f'-{staked}' if wager.progressive else ''})"

    def formula(payouts: Sequence[Payout]) -> str:
        own = [payout for payout in payouts if payout.bet in rules.wagers]
        wins = [f"MAX(0,{net(one)})" for one in own if one.line and not one.claim]
        taken_off = f"-MAX(0,{'+'.join(wins)}-{cap})" if cap and wins else ""
        return f"=ROUND({'+'.join(map(net, own))}{taken_off},2)/{stake}"

    return list(map(formula, bet._payouts))


def _bet_page(page: _Page, rules: Rules, bet: BetOdds) -> dict[str, str]:
    """Returns where each figure is, by its label."""
    page.paragraph(bet.title, bold=True)
    page.paragraph(FIXED_NOTE)
    nets = _write_pays(page, rules, bet)
    page.header("Outcome", "Combinations", "Probability", "1 in", "Net pay", "Contribution")
    first, last = page.row + 1, page.row + len(bet.outcomes)
    for row, (outcome, net) in enumerate(zip(bet.outcomes, nets, strict=True), first):
        page.add(
            outcome.name,
            _Cell(outcome.combinations, _COUNT),
            _Cell(f"=B{row}/B${last + 1}", "0.00000000"),
            _Cell(f"=1/C{row}", "#,##0.0"),
            _Cell(net),
            _Cell(f"=C{row}*E{row}", _PERCENT),
        )
    counts, chances, pays, shares = (f"{letter}{first}:{letter}{last}" for letter in "BCEF")
    totals = (
        _Cell(f"=SUM({counts})", _COUNT),
        _Cell(f"=SUM({chances})", "0.00000000"),
        "",
        "",
        _Cell(f"=SUM({shares})", _PERCENT),
    )
    mean = f"F{page.add('Total', *totals, bold=True)}"
    figures: list[tuple[str, str, str, Fraction | float | None]] = [
        ("House edge", f"=-{mean}", _PERCENT, bet.house_edge),
        ("Return", f"=1+{mean}", _PERCENT, 1 - bet.house_edge),
        ("Hit rate", f'=SUMIF({pays},">0",{chances})', _PERCENT, bet.hit_rate),
        ("Push rate", f"=SUMIF({pays},0,{chances})", _PERCENT, bet.push_rate),
        (
            "SD",
            f"=SQRT(SUMPRODUCT({chances},{pays},{pays})-{mean}^2)",
            _DECIMAL,
            bet.standard_deviation,
        ),
        ("Top award", f"=MAX({pays})", "General", max(outcome.net for outcome in bet.outcomes)),
        ("Top award, 1 in", f"=1/SUMIF({pays},MAX({pays}),{chances})", "#,##0.0", None),
    ]
    if bet.play_rate is not None:
        put_up = float(bet.mean_stake)
        figures += [
            (
                "Element of risk, over all that is put up",
                f"=-{mean}/{put_up!r}",
                _PERCENT,
                bet.element_of_risk,
            ),
            (
                "Fold rate",
                f'=SUMIF(A{first}:A{last},"Fold",{chances})',
                _PERCENT,
                1 - bet.play_rate,
            ),
        ]
    page.header("Figure, over the first stake", "Live", "Engine")
    places = {}
    for label, formula, style, exact in figures:
        row = page.add(label, _Cell(formula, style), "" if exact is None else _Cell(exact, style))
        places[label] = f"'{page.sheet.title}'!$B${row}"
    index = page.add(
        "Volatility index", _Cell(f"=NORMSINV((1+{_CONFIDENCE})/2)*{places['SD']}", _DECIMAL)
    )
    page.header("Return after so many rounds", "From", "To")
    for rounds in BAND_ROUNDS:
        ends = (
            f"=MAX(0,{places['Return']}{sign}$B${index}/SQRT(A{page.row + 1}))" for sign in "-+"
        )
        page.add(_Cell(rounds, _COUNT), *(_Cell(end, "0.00%") for end in ends))
    page.row += 1
    page.blocks([*bet_notes(bet), *progressive_view(rules, bet)])
    return places | {"Volatility index": f"'{page.sheet.title}'!$B${index}"}


def _sheet_name(title: str, taken: Sequence[str]) -> str:
    """A spreadsheet refuses some signs, long names and repeats."""
    name = " ".join(re.sub(r"[^\w +-]", " ", title).split())[:27] or "Bet"
    others = {other.casefold() for other in (*taken, "Rules", "Simulation", "History")}
    return name if name.casefold() not in others else f"{name} {len(taken)}"


def write_workbook(report: MathReport, path: Path) -> None:
    book, odds = Workbook(), report.odds
    del book[book.sheetnames[0]]
    summary = _Page(book.create_sheet("Summary"), (30, 14, 14, 14, 14, 18, 22))
    summary.paragraph(report_title(report), bold=True)
    summary.paragraph(DISCLAIMER)
    summary.paragraph(FIXED_NOTE)
    summary.row += 1
    summary.add("Confidence", _Cell(report.confidence, _AS_TYPED, True))
    shown = {
        "House edge": _PERCENT,
        "Return": _PERCENT,
        "Hit rate": _PERCENT,
        "SD": _DECIMAL,
        "Volatility index": _DECIMAL,
    }
    summary.header("Bet, over its first stake", *shown, "Engine's house edge")
    for bet in odds.bets.values():
        places = _bet_page(
            _Page(
                book.create_sheet(_sheet_name(bet.title, book.sheetnames)), (52, 22, 14, 16, 12, 14)
            ),
            odds.rules,
            bet,
        )
        live = (_Cell(f"={places[label]}", style) for label, style in shown.items())
        summary.add(bet.title, *live, _Cell(bet.house_edge, _PERCENT))
    summary.row += 1
    summary.blocks(
        [
            Facts(identity(report)),
            *all_warnings_view(odds.rules),
            *warnings_view(long_run_warnings(odds.bets.values())),
            Text(
                "The mix of stakes, as the engine priced it (these do not follow the yellow cells)",
                "heading",
            ),
            Text(f"With {stakes_words(odds.rules, odds.cents)}, counted jointly, in credits:"),
            *round_view(odds.round),
            *house_costs_view(odds),
            Text(exposure_sentence(report)),
            Text(BANDS_NOTE),
        ]
    )
    written = [
        wager_table_view(odds.rules, bet)
        for bet, wager in odds.rules.paytables.items()
        if not wager.usual
    ]
    _Page(book.create_sheet("Rules"), (24, 44, 44, 24, 24)).blocks(
        [*map(Text, rules_words(odds.rules)), *written, *report_strategy(report)]
    )
    _Page(book.create_sheet("Simulation"), (30, 22, 22, 26)).blocks(cross_check_view(report))
    with path.open("wb") as file:
        book.save(file)
