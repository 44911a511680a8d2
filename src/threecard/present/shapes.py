"""The JSON of the command line and the web API. Released keys never change; an exact value is a fraction as text."""

from fractions import Fraction

from threecard.analysis.audit.findings import Audit
from threecard.analysis.comparison import Comparison
from threecard.analysis.luck import Luck
from threecard.analysis.paytable_design import Design
from threecard.analysis.risk import Risk
from threecard.analysis.simulation import Simulation
from threecard.analysis.trips import Trips
from threecard.exact.advice import Advice
from threecard.exact.odds import BetOdds, Odds, RoundOdds
from threecard.present.blocks import Json
from threecard.rules.model import Rules
from threecard.rules.settlement import Settlement
from threecard.rules.writing import write_one_line, write_rules
from threecard.table.solo import Round


def _pick(source: object, *names: str) -> Json:
    values = {name: getattr(source, name) for name in names}
    return {name: str(value) if isinstance(value, Fraction) else value for name, value in values.items()}


def _setting(result: Odds | Simulation | Risk) -> Json:
    return {"rules": write_one_line(result.rules), "cents": dict(result.cents), "strategy": result.strategy}


def bet_json(bet: BetOdds) -> Json:
    shape = _pick(bet, "stake_cents", "house_edge", "element_of_risk", "hit_rate", "variance", "standard_deviation")
    if bet.play_rate is not None:
        shape |= _pick(bet, "play_rate")
    if bet.envy_mean_cents is not None:
        shape |= _pick(bet, "break_even_meter_cents", "envy_mean_cents")
    return shape | {
        "outcomes": [_pick(o, "name", "combinations", "probability", "net", "contribution") for o in bet.outcomes]
    }


def round_odds_json(together: RoundOdds) -> Json:
    chances = [_pick(one, "net_cents", "probability") for one in together.distribution]
    return _pick(together, "mean_cents", "variance", "hit_rate", "forfeit_cost_cents") | {"distribution": chances}


def odds_json(odds: Odds) -> Json:
    return {
        **_setting(odds),
        **_pick(odds, "strategy_words", "deals", "strategy_chart_text", "strategy_chart_house_edge"),
        "strategy_chart": [row._asdict() for row in odds.strategy_chart],
        "leaks": [leak._asdict() for leak in odds.leaks],
        "bets": {name: bet_json(bet) for name, bet in odds.bets.items()},
        "round": round_odds_json(odds.round),
    }


def rules_file_json(rules: Rules) -> Json:
    return {
        "name": rules.name,
        "rules": write_one_line(rules),
        "fingerprint": rules.fingerprint,
        "toml": write_rules(rules),
    }


def comparison_json(comparison: Comparison) -> Json:
    tables = [
        {"rules": write_one_line(table.rules), "cents": dict(table.cents), **_pick(table, "mean_cents", "house_edge")}
        for table in comparison.tables
    ]
    return {"tables": tables, "best": comparison.best}


def solo_round_json(dealt: Round) -> Json:
    return {
        "rules": write_one_line(dealt.rules),
        "cents": dict(dealt.cents),
        **{name: list(getattr(dealt, name)) for name in ("player", "dealer", "actions")},
        **_pick(dealt, "action", "over", "net_cents"),
        "lines": [line._asdict() for line in dealt.lines],
    }


def advice_json(advice: Advice) -> Json:
    return {
        **_pick(advice, "cards", "dealer", "suits_assumed", "category", "best_action"),
        "actions": {action: _pick(value, "mean_cents") for action, value in advice.actions.items()},
        "showdown": advice.showdown._asdict(),
    }


def settlement_json(settlement: Settlement) -> Json:
    return {"net_cents": settlement.net_cents, "lines": [line._asdict() for line in settlement.lines]}


def simulation_json(run: Simulation) -> Json:
    means = ("mean_cents", "exact_mean_cents", "standard_error_cents")
    return {
        **_setting(run),
        **_pick(run, "rounds", "seed", "interrupted", "net_cents", *means, "fit_p_value", "seconds"),
        "distribution": [one._asdict() for one in run.distribution],
        "bets": {bet.name: _pick(bet, *means) for bet in run.bets.values()},
        "comparisons": {other.name: _pick(other, *means) for other in run.comparisons.values()},
    }


def risk_json(risk: Risk) -> Json:
    return {
        **_setting(risk),
        **_pick(risk, "bankroll_cents", "rounds", "goal_cents", "bust", "ahead", "reached_goal", "mean_final_cents"),
        "percentiles": {str(share): cents for share, cents in risk.percentiles.items()},
        **({} if risk.multiple is None else {"multiple": risk.multiple}),
    }


def trips_json(trips: Trips) -> Json:
    shares = {name: count / trips.trips for name, count in _pick(trips, "bust", "ahead", "reached_goal").items()}
    return _pick(trips, "trips", "seed") | shares


def luck_json(luck: Luck) -> Json:
    return _pick(luck, "rounds", "net_cents", "at_least", "at_most", "mean_cents")


def design_json(design: Design) -> Json:
    return {
        **_pick(design, "bet", "complete"),
        "paytables": [
            _pick(table, "pays", "house_edge", "hit_rate", "standard_deviation") for table in design.paytables
        ],
        "unit_worth": {line: str(worth) for line, worth in design.unit_worth.items()},
    }


def audit_json(audit: Audit) -> Json:
    return {
        "rounds": audit.rounds,
        "findings": [
            _pick(one, "line", "kind", "reason", "due_cents", "paid_cents", "sheet") for one in audit.findings
        ],
        "causes": [cause._asdict() for cause in audit.causes],
        "seats": [_pick(seat, *seat._fields) for seat in audit.seats],
        "tests": [_pick(test, "name", "p_value", "blind_spot") for test in audit.tests],
        "notes": list(audit.notes),
    }
