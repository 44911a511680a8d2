"""Gives each public result its view, at the prompt and in a notebook."""

from collections.abc import Callable
from functools import partial
from typing import Any

from threecard.analysis.audit.findings import Audit
from threecard.analysis.luck import Luck
from threecard.analysis.paytable_design import Design
from threecard.analysis.risk import Risk
from threecard.analysis.simulation import Simulation
from threecard.analysis.trips import Trips
from threecard.core.shown import render
from threecard.exact.advice import Advice
from threecard.exact.odds import BetOdds, Odds, RoundOdds
from threecard.present import analyst_view, lab_view, odds_view, risk_view
from threecard.present.blocks import Block, Group
from threecard.present.rules_view import reading_view, rules_view
from threecard.rules.model import Rules
from threecard.rules.settle import Settlement

_VIEWS: dict[type, Callable[[Any], list[Block]]] = {
    Rules: rules_view,
    Odds: odds_view.odds_view,
    BetOdds: odds_view.bet_view,
    RoundOdds: odds_view.round_view,
    Advice: odds_view.advice_view,
    Settlement: odds_view.settlement_view,
    Simulation: lab_view.simulation_view,
    Trips: lab_view.trips_view,
    Risk: risk_view.risk_view,
    Luck: risk_view.luck_view,
    Design: analyst_view.design_view,
    Audit: analyst_view.audit_view,
}


def _render(view: Callable[[Any], list[Block]], result: object, *, html: bool) -> str:
    brief = [block for block in view(result) if not (isinstance(block, Group) and block.title)]
    if isinstance(result, Odds | Simulation | Risk):
        brief = [*reading_view(result.rules), *brief]
    if html:
        from threecard.present.html import as_html

        return as_html(brief, charts=False)
    from threecard.present.terminal import as_text

    return as_text(brief)


def register_views() -> None:
    for kind, view in _VIEWS.items():
        render.register(kind, partial(_render, view))
