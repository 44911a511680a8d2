"""Gives each public result its JSON, and its view at the prompt and in a notebook."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from threecard.analysis.odds.cost import Odds
from threecard.core.shown import Result, as_json, render, whole_json
from threecard.present import views
from threecard.present.blocks import VIEWS, Json, Text, flatten
from threecard.present.views.odds import long_run_warnings
from threecard.present.views.reading import reading_json, reading_view
from threecard.text.rule_files.rules import Rules
from threecard.text.rule_files.writing import write_one_line, write_rules

as_json.register(Rules, write_one_line)


@render.register(Result)
def _render(result: Any, *, html: bool) -> str:
    # Each view registers itself as it is imported.
    for module in iter_modules(views.__path__):
        import_module(f"{views.__name__}.{module.name}")
    blocks = list(flatten(VIEWS[type(result)](result), detail=False))
    if hasattr(result, "rules"):
        reading = reading_view(result.rules)
        has_warning = any(isinstance(block, Text) for block in reading)
        if has_warning or isinstance(result, Odds):
            blocks += reading
    if html:
        from threecard.present.render.html import as_html

        return as_html(blocks, charts=False)
    from threecard.present.render.terminal import as_text

    return as_text(blocks)


@whole_json.register(Result)
def _result_json(result: Any) -> Json:
    found: Json = as_json(result)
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
