"""Gives each public result its JSON, and its view at the prompt and in a notebook."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from threecard.analysis.odds.cost import Odds
from threecard.core.shown import Result, as_json, render, whole_json
from threecard.present import shapes, views
from threecard.present.blocks import VIEWS, Json, flatten
from threecard.present.views.odds import long_run_warnings
from threecard.present.views.reading import reading_json, reading_view
from threecard.text.rule_files.rules import Rules
from threecard.text.rule_files.writing import write_one_line, write_rules

as_json.register(Rules, write_one_line)

# TRANSITION: a result keeps its old view and shape until its view is marked with `view_of`.
_OLD = {
    "Rules": ("rules.rules_view", None),
    "Settlement": ("settlement.settlement_view", shapes.Settlement),
    "TableSettlement": ("settlement.table_settlement_view", shapes.TABLE_SETTLEMENT),
    "Round": ("settlement.solo_round_view", shapes.ROUND),
    "Simulation": ("lab.simulation_view", shapes.SIMULATION),
    "Trips": ("lab.trips_view", shapes.TRIPS),
    "Risk": ("risk.risk_view", shapes.Risk),
    "House": ("house.house_view", shapes.House),
    "Luck": ("risk.luck_view", shapes.Luck),
    "Audit": ("audit.audit_view", shapes.AUDIT),
}


def _load_views() -> None:
    """Import every view, each of which registers itself."""
    for module in iter_modules(views.__path__):
        import_module(f"{views.__name__}.{module.name}")


@render.register(Result)
def _render(result: Any, *, html: bool) -> str:
    _load_views()
    view = VIEWS.get(type(result))
    if view is None:  # TRANSITION
        module, name = _OLD[type(result).__name__][0].split(".")
        view = getattr(import_module(f"{views.__name__}.{module}"), name)
    blocks = list(flatten(view(result), detail=False))
    if hasattr(result, "rules") and hasattr(result, "strategy"):
        blocks += reading_view(result.rules)
    if html:
        from threecard.present.render.html import as_html

        return as_html(blocks, charts=False)
    from threecard.present.render.terminal import as_text

    return as_text(blocks)


@whole_json.register(Result)
def _result_json(result: Any) -> Json:
    if type(result).__name__ in _OLD:  # TRANSITION
        _load_views()
    if type(result).__name__ in _OLD and type(result) not in VIEWS:  # TRANSITION
        found: Json = shapes.shaped(result, _OLD[type(result).__name__][1])
    else:
        found = as_json(result)
    if hasattr(result, "rules"):
        found |= reading_json(result.rules)
    return found


@whole_json.register(Odds)
def _odds_json(odds: Odds) -> Json:
    """Every bet that was priced is checked, and not only those that the user changed."""
    found: Json = as_json(odds) | reading_json(odds.rules, odds.bets)
    found["warnings"] += long_run_warnings(odds.bets[bet] for bet in odds.cents)
    return found


@whole_json.register(Rules)
def _rules_json(rules: Rules) -> Json:
    return {
        "name": rules.name,
        "rules": write_one_line(rules),
        "fingerprint": rules.fingerprint,
        "toml": write_rules(rules),
        **reading_json(rules),
    }
