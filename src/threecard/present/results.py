"""Gives each public result its JSON, and its view at the prompt and in a notebook."""

from collections.abc import Callable
from functools import partial
from typing import Any

from threecard.analysis.audit.findings import Audit
from threecard.analysis.comparison import Comparison
from threecard.analysis.luck import Luck
from threecard.analysis.paytable_design import Design
from threecard.analysis.risk import Risk
from threecard.analysis.simulation import Simulation
from threecard.analysis.trips import Trips
from threecard.core.shown import as_json, render
from threecard.exact.advice import Advice
from threecard.exact.odds import BetOdds, Odds, RoundOdds
from threecard.present import analyst_view, compare_view, lab_view, odds_view, risk_view, shapes
from threecard.present.blocks import Block, Group, Json
from threecard.present.reading_view import reading_json, reading_view
from threecard.present.rules_view import rules_view
from threecard.rules.model import Rules
from threecard.rules.settlement import Settlement
from threecard.table.solo import Round

_RESULTS: dict[type, tuple[Callable[[Any], list[Block]], Callable[[Any], Json]]] = {
    Rules: (rules_view, shapes.rules_file_json),
    Odds: (odds_view.odds_view, shapes.odds_json),
    BetOdds: (odds_view.bet_view, shapes.bet_json),
    RoundOdds: (odds_view.round_view, shapes.round_odds_json),
    Advice: (odds_view.advice_view, shapes.advice_json),
    Settlement: (odds_view.settlement_view, shapes.settlement_json),
    Round: (odds_view.solo_round_view, shapes.solo_round_json),
    Comparison: (compare_view.comparison_view, shapes.comparison_json),
    Simulation: (lab_view.simulation_view, shapes.simulation_json),
    Trips: (lab_view.trips_view, shapes.trips_json),
    Risk: (risk_view.risk_view, shapes.risk_json),
    Luck: (risk_view.luck_view, shapes.luck_json),
    Design: (analyst_view.design_view, shapes.design_json),
    Audit: (analyst_view.audit_view, shapes.audit_json),
}


def _render(view: Callable[[Any], list[Block]], result: object, *, html: bool) -> str:
    brief = [
        block for block in view(result) if not (isinstance(block, Group) and block.title and "chart" not in block.title)
    ]
    if isinstance(result, Odds | Simulation | Risk):
        brief = [*reading_view(result.rules), *brief]
    if html:
        from threecard.present.html import as_html

        return as_html(brief, charts=False)
    from threecard.present.terminal import as_text

    return as_text(brief)


def _with_reading(shape: Callable[[Any], Json], result: Any) -> Json:
    """A result of one set of rules also says how their paytables were read."""
    rules = (
        result if isinstance(result, Rules) else None if isinstance(result, Round) else getattr(result, "rules", None)
    )
    return shape(result) | (reading_json(rules, result.bets if isinstance(result, Odds) else ()) if rules else {})


def register_results() -> None:
    for kind, (view, shape) in _RESULTS.items():
        render.register(kind, partial(_render, view))
        as_json.register(kind, partial(_with_reading, shape))
