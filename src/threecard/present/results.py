"""Gives each public result its JSON, and its view at the prompt and in a notebook."""

from collections.abc import Callable
from functools import partial
from typing import Any

from threecard.analysis.bank.house import House
from threecard.analysis.design.paytables import Design
from threecard.analysis.lab.simulation import Simulation
from threecard.analysis.lab.trips import Trips
from threecard.analysis.odds.comparison import Comparison
from threecard.analysis.odds.cost import BetOdds, Odds, RoundOdds
from threecard.analysis.trip.luck import Luck
from threecard.analysis.trip.risk import Risk
from threecard.core.shown import as_json, render
from threecard.exact.advice import Advice
from threecard.logs.findings import Audit
from threecard.present import shapes
from threecard.present.blocks import Block, Group, Json
from threecard.present.views import audit, compare, design, lab, odds, risk
from threecard.present.views.house import house_view
from threecard.present.views.reading import reading_json, reading_view
from threecard.present.views.rules import rules_view
from threecard.table.solo import Round
from threecard.text.rule_files.rules import Rules
from threecard.text.rule_files.writing import write_one_line, write_rules
from threecard.text.wording.settlement import Settlement, TableSettlement

_RESULTS: dict[type, tuple[Callable[[Any], list[Block]], object]] = {  # its view, and its shape
    Rules: (rules_view, None),
    Odds: (odds.odds_view, shapes.Odds),
    BetOdds: (odds.bet_view, shapes.BetOdds),
    RoundOdds: (odds.round_view, shapes.RoundOdds),
    Advice: (odds.advice_view, shapes.Advice),
    Settlement: (odds.settlement_view, shapes.Settlement),
    TableSettlement: (odds.table_settlement_view, shapes.TABLE_SETTLEMENT),
    Round: (odds.solo_round_view, shapes.ROUND),
    Comparison: (compare.comparison_view, shapes.Comparison),
    Simulation: (lab.simulation_view, shapes.SIMULATION),
    Trips: (lab.trips_view, shapes.TRIPS),
    Risk: (risk.risk_view, shapes.Risk),
    House: (house_view, shapes.House),
    Luck: (risk.luck_view, shapes.Luck),
    Design: (design.design_view, shapes.DESIGN),
    Audit: (audit.audit_view, shapes.AUDIT),
}


def _render(view: Callable[[Any], list[Block]], result: object, *, html: bool) -> str:
    brief = [
        block
        for block in view(result)
        if not (isinstance(block, Group) and block.title and "chart" not in block.title)
    ]
    if isinstance(result, Odds | Simulation | Risk | House):
        brief = [*reading_view(result.rules), *brief]
    if html:
        from threecard.present.render.html import as_html

        return as_html(brief, charts=False)
    from threecard.present.render.terminal import as_text

    return as_text(brief)


def _with_reading(shape: object, result: Any) -> Json:
    """A result of one set of rules also says how their paytables were read."""
    if isinstance(result, Rules):
        file = {
            "name": result.name,
            "rules": write_one_line(result),
            "fingerprint": result.fingerprint,
        }
        return file | {"toml": write_rules(result)} | reading_json(result)
    rules = None if isinstance(result, Round) else getattr(result, "rules", None)
    found: Json = shapes.shaped(result, shape)
    found |= reading_json(rules, result.bets if isinstance(result, Odds) else ()) if rules else {}
    if isinstance(result, Odds):
        found["warnings"] += odds.long_run_warnings(result.bets[bet] for bet in result.cents)
    return found


def register_results() -> None:
    for kind, (view, shape) in _RESULTS.items():
        render.register(kind, partial(_render, view))
        as_json.register(kind, partial(_with_reading, shape))
