"""The math report as a workbook whose formulas follow its pays."""

import re
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.worksheet.properties import PageSetupProperties

from threecard.analysis.math_report import BAND_ROUNDS, MathReport
from threecard.analysis.odds.cost import BetOdds
from threecard.core.names import printable
from threecard.exact.decision import seat_cap_cents
from threecard.game.outcome import wagers_of
from threecard.game.settle import Payout
from threecard.game.wager import ANTE, PLAY
from threecard.present.blocks import Block, DataTable, Facts, Text, flatten
from threecard.present.views import report as sections
from threecard.present.views.odds import bet_notes
from threecard.text.notation.pays import kept_stake
from threecard.text.rule_files.rules import Rules

_FIXED_NOTE = (
    "Change a yellow cell and that bet's figures follow. The strategy stays fixed, as do the "
    "combinations and the whole round's figures: run the report again to derive new ones."
)
_PERCENT = "0.0000%"
_CHANCE = "0.00000000"
_COUNT = "#,##0"
_TWO_PLACES = "#,##0.00"
_FOUR_PLACES = "#,##0.0000"
# A percentage that is an input must not look rounded.
_AS_TYPED = "0.0#####%"
_SUMMARY_FIGURES = ("House edge", "Return", "Hit rate", "SD", "Volatility index")


class _Cell(NamedTuple):
    """A number or a formula. A plain string is always written as text, whatever it starts with."""

    value: str | float | Fraction
    style: str = "General"


class _Sheet:
    """A worksheet that is written from the top down."""

    def __init__(self, book: Workbook, title: str, widths: Sequence[int]) -> None:
        self.sheet = book.create_sheet(title)
        self.widths = widths
        self.row = 0
        for letter, width in zip("ABCDEFG", widths, strict=False):
            self.sheet.column_dimensions[letter].width = width
        self.sheet.sheet_view.showGridLines = False
        self.sheet.page_setup.orientation = "landscape"
        self.sheet.page_setup.fitToHeight = 0
        self.sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)

    def add(self, *values: str | _Cell, bold: bool = False) -> str:
        """Write the next row, and return the full address of its second cell."""
        self.row += 1
        for column, value in enumerate(values, 1):
            cell = self.sheet.cell(self.row, column)
            cell.font = Font("Calibri", 11, bold=bold)
            if isinstance(value, _Cell):
                cell.value = value.value if isinstance(value.value, str) else float(value.value)
                cell.number_format = value.style
            else:
                cell.value = printable(value)
                cell.data_type = "s"
                cell.alignment = Alignment(wrap_text=True, vertical="top")
        return f"'{self.sheet.title}'!$B${self.row}"

    def add_input(self, label: str, value: Fraction | float, style: str = "General") -> str:
        """Write a yellow cell, which the reader is invited to change, and return its address."""
        address = self.add(label, _Cell(value, style))
        self.sheet.cell(self.row, 2).fill = PatternFill("solid", fgColor="FFF2CC")
        return address

    def add_header(self, *titles: str) -> None:
        self.row += 1
        self.add(*titles)
        for cell in self.sheet[self.row][: len(titles)]:
            cell.font = Font("Calibri", 11, bold=True, color="FFFFFF")
            cell.fill = PatternFill("solid", fgColor="0D6147")

    def add_paragraph(self, text: str, *, bold: bool = False) -> None:
        self.add(text, bold=bold)
        self.sheet.merge_cells(None, self.row, 1, self.row, len(self.widths))
        # A spreadsheet does not fit a row's height to merged cells.
        self.sheet.row_dimensions[self.row].height = 15 * (len(text) // sum(self.widths)) + 18

    def add_blocks(self, blocks: Sequence[Block]) -> None:
        for block in flatten(blocks):
            if isinstance(block, Text):
                if block.tone == "heading":
                    self.row += 1
                self.add_paragraph(block.text, bold=block.tone in ("heading", "warning"))
            elif isinstance(block, Facts):
                for label, value in block.items:
                    self.add(label, value)
            elif isinstance(block, DataTable):
                if block.title:
                    self.add_blocks([Text(block.title, "heading")])
                self.add_header(*block.columns)
                for row in block.rows:
                    self.add(*row)


def _write_pays(sheet: _Sheet, rules: Rules, bet: BetOdds) -> list[str]:
    """Write a bet's inputs, and return each outcome's net for a unit staked as a formula."""

    def add_credits(label: str, cents: int) -> str:
        return sheet.add_input(f"{label}, in credits", cents / 100, _TWO_PLACES)

    stake = sheet.add("Stake, in credits", _Cell(bet.stake_cents / 100, _TWO_PLACES))
    meters = {
        meter.name: add_credits(meter.title, rules.table.meters[meter.name])
        for meter in rules.wagers[bet.name].meters
    }
    cap_cents = seat_cap_cents(rules)
    cap = add_credits("Maximum win", cap_cents) if cap_cents else ""
    # What each line pays, as a formula in which {} stands for its stake.
    pays = {}
    for wager in sorted(wagers_of(rules, [bet.name]), key=lambda one: one.name in (ANTE, PLAY)):
        sheet.add_header(f"{wager.title} line", f"Pays, {'for' if wager.progressive else 'to'} 1")
        for line in dict.fromkeys(wager.lines):
            pay = line.pay
            if pay.meter_share:
                share = sheet.add_input(f"{line.title}, meter share", pay.meter_share, _AS_TYPED)
                paid = f"{share}*{meters[pay.meter]}"
            elif pay.prize_cents:
                paid = add_credits(f"{line.title}, prize", pay.prize_cents)
            else:
                paid = sheet.add_input(line.title, pay.odds + kept_stake(wager.progressive)) + "*{}"
            # The pay is rounded down to a cent, after ROUND has removed floating-point error.
            kept = "-{}" if wager.progressive else ""
            pays[wager.name, line] = f"(INT(ROUND({paid}*100,6))/100{kept})"

    def net(payout: Payout) -> str:
        staked = f"{max(payout.stake_cents // bet.stake_cents, 1)}*{stake}"
        return (pays[payout.bet, payout.line] if payout.line else "(-{})").replace("{}", staked)

    def formula(payouts: Sequence[Payout]) -> str:
        own = [payout for payout in payouts if payout.bet in rules.wagers]
        wins = [f"MAX(0,{net(one)})" for one in own if one.line and not one.claim]
        over_the_cap = f"-MAX(0,{'+'.join(wins)}-{cap})" if cap and wins else ""
        return f"=ROUND({'+'.join(map(net, own))}{over_the_cap},2)/{stake}"

    return list(map(formula, bet._payouts))


def _write_bet(sheet: _Sheet, rules: Rules, bet: BetOdds, confidence: str) -> list[_Cell]:
    """Write a bet's sheet, and return the cells that repeat its figures in the summary."""
    sheet.add_paragraph(bet.title, bold=True)
    sheet.add_paragraph(_FIXED_NOTE)
    nets = _write_pays(sheet, rules, bet)
    sheet.add_header(
        "Outcome", "Combinations", "Probability", "True odds, to 1", "Net pay", "Contribution"
    )
    first = sheet.row + 1
    last = sheet.row + len(nets)
    for row, (outcome, net) in enumerate(zip(bet.outcomes, nets, strict=True), first):
        sheet.add(
            outcome.name,
            _Cell(outcome.combinations, _COUNT),
            _Cell(f"=B{row}/B${last + 1}", _CHANCE),
            _Cell(f"=1/C{row}-1", _TWO_PLACES),
            _Cell(net),
            _Cell(f"=C{row}*E{row}", _PERCENT),
        )
    names, counts, chances, pays, shares = (f"{at}{first}:{at}{last}" for at in "ABCEF")
    totals = (_Cell(f"=SUM({counts})", _COUNT), _Cell(f"=SUM({chances})", _CHANCE))
    sheet.add("Total", *totals, "", "", _Cell(f"=SUM({shares})", _PERCENT), bold=True)
    mean = f"F{sheet.row}"
    addresses = {}
    links = {}

    def add(label: str, formula: str, exact: Fraction | float = 0, style: str = _PERCENT) -> None:
        engine = [_Cell(exact, style)] if exact else []
        addresses[label] = sheet.add(label, _Cell(f"={formula}", style), *engine)
        links[label] = _Cell(f"={addresses[label]}", style)

    sheet.add_header("Figure, over the first stake", "Live", "Engine")
    add("House edge", f"-{mean}", bet.house_edge)
    add("Return", f"1+{mean}", 1 - bet.house_edge)
    add("Hit rate", f'SUMIF({pays},">0",{chances})', bet.hit_rate)
    add("Push rate", f"SUMIF({pays},0,{chances})", bet.push_rate)
    deviation = f"SQRT(SUMPRODUCT({chances},{pays},{pays})-{mean}^2)"
    add("SD", deviation, bet.standard_deviation, _FOUR_PLACES)
    add("Top award", f"MAX({pays})", max(outcome.net for outcome in bet.outcomes), "General")
    add("Top award, 1 in", f"1/SUMIF({pays},MAX({pays}),{chances})", style=_TWO_PLACES)
    if bet.play_rate is not None:
        risk = f"-{mean}/{float(bet.mean_stake)!r}"
        add("Element of risk, over all that is put up", risk, bet.element_of_risk)
        add("Fold rate", f'SUMIF({names},"Fold",{chances})', 1 - bet.play_rate)
    add("Volatility index", f"NORMSINV((1+{confidence})/2)*{addresses['SD']}", style=_FOUR_PLACES)
    sheet.add_header("Return after so many rounds", "From", "To")
    for rounds in BAND_ROUNDS:
        half = f"{addresses['Volatility index']}/SQRT(A{sheet.row + 1})"
        ends = (_Cell(f"=MAX(0,{addresses['Return']}{sign}{half})", "0.00%") for sign in "-+")
        sheet.add(_Cell(rounds, _COUNT), *ends)
    sheet.row += 1
    sheet.add_blocks([*bet_notes(bet), *sections.progressive_view(rules, bet)])
    return [links[label] for label in _SUMMARY_FIGURES]


def _sheet_name(title: str, taken: Sequence[str]) -> str:
    """Make a sheet's name from a title. A spreadsheet refuses some signs, length and repeats."""
    name = " ".join(re.sub(r"[^\w +-]", " ", title).split())[:27] or "Bet"
    others = {other.casefold() for other in (*taken, "Rules", "Simulation", "History")}
    return name if name.casefold() not in others else f"{name} {len(taken)}"


def write_workbook(report: MathReport, path: Path) -> None:
    rules = report.odds.rules
    book = Workbook()
    del book[book.sheetnames[0]]
    summary = _Sheet(book, "Summary", (30, 24, 14, 14, 14, 18, 22))
    summary.add_paragraph(sections.report_title(rules), bold=True)
    summary.add_blocks([Text(sections.DISCLAIMER), Text(_FIXED_NOTE)])
    confidence = summary.add_input("Confidence", report.confidence, _AS_TYPED)
    summary.add_header("Bet, over its first stake", *_SUMMARY_FIGURES, "Engine's house edge")
    written = sections.rules_and_strategy_view(report)
    for bet in report.odds.bets.values():
        sheet = _Sheet(book, _sheet_name(bet.title, book.sheetnames), (52, 22, 22, 16, 12, 14))
        live = _write_bet(sheet, rules, bet, confidence)
        summary.add(bet.title, *live, _Cell(bet.house_edge, _PERCENT))
        written += [*sections.true_odds_view(rules, bet), sections.worked_rounds_view(report, bet)]
    summary.add_blocks(
        [*sections.basis_view(report), *sections.round_section(report), Text(sections.BANDS_NOTE)]
    )
    _Sheet(book, "Rules", (30, 34, 50, 18, 18)).add_blocks(written)
    _Sheet(book, "Simulation", (30, 22, 22, 26)).add_blocks(sections.simulation_section(report))
    with path.open("wb") as file:
        book.save(file)
