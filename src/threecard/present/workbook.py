"""The math report as a workbook whose formulas follow its pays."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from threecard.analysis.math_report import BAND_ROUNDS, MathReport
from threecard.core.names import printable, sentence
from threecard.exact.odds import BetOdds
from threecard.present.blocks import Block, Facts, Table, Text, flatten
from threecard.present.lab_view import simulation_view
from threecard.present.odds_view import bet_notes, round_view
from threecard.present.report_view import (
    BANDS_NOTE,
    DISCLAIMER,
    exposure_sentence,
    identity,
    report_strategy,
    report_title,
)
from threecard.present.rules_view import all_warnings_view, rules_words
from threecard.present.words import stakes_words
from threecard.rules.games import ANTE, ANTE_BONUS, BET_TITLES
from threecard.rules.grades import grade_title
from threecard.rules.model import Rules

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
                cell.value = float(value.value) if isinstance(value.value, Fraction) else value.value
                cell.number_format = value.style
                if value.editable:
                    cell.fill = PatternFill("solid", fgColor="FFF2CC")
            else:
                cell.value, cell.data_type = printable(value), "s"
        return self.row

    def header(self, *titles: str) -> None:
        self.row += 1
        for cell in self.sheet[self.add(*titles)][: len(titles)]:
            cell.font, cell.fill = Font(_FONT, 11, bold=True, color="FFFFFF"), PatternFill("solid", fgColor="0D6147")
            cell.alignment = Alignment(horizontal="right" if cell.column != 1 else "left", wrap_text=True)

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
            elif isinstance(block, Table):
                self.header(*block.columns)
                for row in block.rows:
                    for cell in self.sheet[self.add(*row)][1:]:
                        cell.alignment = Alignment(horizontal="right", wrap_text=True)


def _net_formulas(page: _Page, rules: Rules, bet: BetOdds) -> dict[str, tuple[str, Fraction]]:
    """Write the inputs. Returns each line's net per unit: as a formula, rounded down to a cent, and as it is now."""
    stake = f"$B${page.add('Stake, in credits', _Cell(Fraction(bet.stake_cents, 100), '0.00'))}"
    table = rules.paytables.get(ANTE_BONUS if bet.name == ANTE else bet.name)
    if table is None:
        return {}
    metered = table.kind.metered
    meter = (
        f"$B${page.add('Meter, in credits', _Cell(Fraction(rules.meter_cents, 100), '#,##0.00', True))}"
        if metered
        else ""
    )
    page.header(f"{table.kind.title} line", "Pays, for 1" if metered else "Pays, to 1")
    nets = {}
    for line, pay in reversed(list(table.lines.items())):
        name = sentence(grade_title(line))
        if pay.meter_share:
            paid = f"$B${page.add(f'{name}, share of the meter', _Cell(pay.meter_share, _AS_TYPED, True))}*{meter}"
        else:
            paid = f"$B${page.add(name, _Cell(pay.odds + metered, editable=True))}*{stake}"
        now = Fraction(pay.net_cents(bet.stake_cents, rules.meter_cents), bet.stake_cents)
        nets[line] = f"INT(ROUND({paid}*100,6))/100/{stake}{'-1' if metered else ''}", now
    return nets


def _bet_page(page: _Page, rules: Rules, bet: BetOdds) -> dict[str, str]:
    """Returns where each figure is, by its label."""
    page.paragraph(BET_TITLES[bet.name], bold=True)
    page.paragraph(FIXED_NOTE)
    nets = _net_formulas(page, rules, bet)
    page.header("Outcome", "Combinations", "Probability", "1 in", "Net pay", "Contribution")
    first, last = page.row + 1, page.row + len(bet.outcomes)
    for row, outcome in enumerate(bet.outcomes, first):
        net: str | Fraction = outcome.net
        if outcome.line:
            formula, now = nets[outcome.line]
            net = f"={formula}" + (f"{int(outcome.net - now):+}" if outcome.net != now else "")  # the Ante's showdown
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
        ("SD", f"=SQRT(SUMPRODUCT({chances},{pays},{pays})-{mean}^2)", _DECIMAL, bet.standard_deviation),
        ("Top award", f"=MAX({pays})", "General", max(outcome.net for outcome in bet.outcomes)),
        ("Top award, 1 in", f"=1/SUMIF({pays},MAX({pays}),{chances})", "#,##0.0", None),
    ]
    if bet.play_rate is not None:
        put_up = float(bet.mean_stake)
        figures += [
            ("Element of risk, over Ante and Play", f"=-{mean}/{put_up!r}", _PERCENT, bet.element_of_risk),
            ("Fold rate", f'=SUMIF(A{first}:A{last},"Fold",{chances})', _PERCENT, 1 - bet.play_rate),
        ]
    page.header("Figure, over the first stake", "Live", "Engine")
    places = {}
    for label, formula, style, exact in figures:
        row = page.add(label, _Cell(formula, style), "" if exact is None else _Cell(exact, style))
        places[label] = f"'{page.sheet.title}'!$B${row}"
    index = page.add("Volatility index", _Cell(f"=NORMSINV((1+{_CONFIDENCE})/2)*{places['SD']}", _DECIMAL))
    page.header("Return after so many rounds", "From", "To")
    for rounds in BAND_ROUNDS:
        ends = (f"=MAX(0,{places['Return']}{sign}$B${index}/SQRT(A{page.row + 1}))" for sign in "-+")
        page.add(_Cell(rounds, _COUNT), *(_Cell(end, "0.00%") for end in ends))
    page.row += 1
    page.blocks(bet_notes(bet))
    return places | {"Volatility index": f"'{page.sheet.title}'!$B${index}"}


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
        places = _bet_page(_Page(book.create_sheet(BET_TITLES[bet.name]), (52, 22, 14, 16, 12, 14)), odds.rules, bet)
        live = (_Cell(f"={places[label]}", style) for label, style in shown.items())
        summary.add(BET_TITLES[bet.name], *live, _Cell(bet.house_edge, _PERCENT))
    summary.row += 1
    summary.blocks(
        [
            Facts(identity(report)),
            *all_warnings_view(odds.rules),
            Text("The mix of stakes, as the engine priced it (these do not follow the yellow cells)", "heading"),
            Text(f"With {stakes_words(odds.cents)}, counted jointly, in credits:"),
            *round_view(odds.round),
            Text(exposure_sentence(report)),
            Text(BANDS_NOTE),
        ]
    )
    _Page(book.create_sheet("Rules"), (24, 44, 44, 24, 24)).blocks(
        [*map(Text, rules_words(odds.rules)), *report_strategy(report)]
    )
    _Page(book.create_sheet("Simulation"), (30, 22, 22, 26)).blocks(simulation_view(report.simulation, brief=True))
    with path.open("wb") as file:
        book.save(file)
