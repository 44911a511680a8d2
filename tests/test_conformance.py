"""What must hold for every bundled rule set, and for the variations that take other paths through the engines."""

import csv
from collections import Counter

import pytest

import threecard as tc
from tests.helpers import DATA, Stacked, assert_ledger_balances
from threecard.present.card_view import strategy_card_view
from threecard.present.html import as_html
from threecard.rules.games import BUNDLED
from threecard.rules.model import read_one_line, read_rules
from threecard.rules.writing import write_one_line, write_rules
from threecard.store.history import round_log
from threecard.store.table import Table

VARIATIONS = [
    "standard | exposed=2",
    "standard | exposed=3",
    "standard | fold-forfeits=prime,six-card | ties=player | raises=1,2",
    "standard | exposed=1 | read=A; J Q K | max-win=100 | fee=0.50 | fold-forfeits=six-card",
    "own-bets.toml",
    "million.toml",
    "crazy-4 | exposed=1 | read=A; Kh Qh",
]


@pytest.fixture(params=[*BUNDLED, *(pytest.param(line, marks=pytest.mark.slow) for line in VARIATIONS)])
def rules(request):
    return tc.Rules.load(DATA / "tables" / request.param if request.param.endswith(".toml") else request.param)


@pytest.fixture
def cents(rules):
    return {bet: rules.limits(bet)[0] for bet in rules.bets} | {"ante": 2000}


def test_its_file_reads_back(rules):
    assert read_rules(write_rules(rules)) == rules
    assert read_one_line(write_one_line(rules)) == rules


def test_its_tables_reconcile(rules, cents):
    odds = tc.odds(rules, cents=cents)
    for bet in odds.bets.values():
        assert sum(outcome.probability for outcome in bet.outcomes) == 1
        assert sum(outcome.contribution for outcome in bet.outcomes) == -bet.house_edge
    assert sum(outcome.combinations for outcome in odds.bets["ante"].outcomes) == odds.deals
    assert odds.round.mean_cents > tc.odds(rules, cents=cents, strategy="always").round.mean_cents


def test_its_chart_fed_back_as_conditions_has_the_edge_printed_on_it(rules):
    odds = tc.odds(rules, cents={"ante": 100})
    followed = tc.odds(rules, cents={"ante": 100}, strategy=odds.strategy_chart_text).bets["ante"].house_edge
    assert followed == odds.strategy_chart_house_edge >= odds.bets["ante"].house_edge
    assert f"{float(followed):.4%}" in as_html(strategy_card_view(rules, odds.cents)).replace("−", "-")


def test_simulation_fits_the_exact_distribution(rules, cents):
    run = tc.simulate(rules, cents=cents, rounds=20_000_000, seed=11)
    assert run.fit_p_value > 0.001
    assert list(run.bets) == list(run.cents)
    for bet in run.bets.values():
        assert abs(bet.mean_cents - bet.exact_mean_cents) < 4 * bet.standard_error_cents


def test_the_kernels_deals_replay_through_settle(rules, cents, tmp_path):
    run = tc.simulate(rules, cents=cents, rounds=4000, seed=5, log=tmp_path / "log.csv")
    replayed = Counter()
    for at, row in enumerate(csv.DictReader((tmp_path / "log.csv").read_text().splitlines())):
        net = tc.settle(rules, player=row["player"], dealer=row["dealer"], action=row["action"], cents=cents).net_cents
        replayed[net] += 1
        assert net == round(float(row["net"]) * 100)
        if at < 300:
            seen = " ".join(row["dealer"].split()[: rules.exposed])
            assert row["action"] == tc.hand(rules, row["player"], dealer=seen, cents=cents).best_action
    assert replayed == dict(run.distribution)
    assert run == tc.simulate(rules, cents=cents, rounds=4000, seed=5)
    audit = tc.audit("standard", tmp_path / "log.csv")
    assert (audit.rounds, audit.findings, audit.seats[0].mistakes) == (4000, (), 0)


def test_the_planner_agrees_with_one_round_of_odds(rules, cents):
    together = tc.odds(rules, cents=cents).round
    risk = tc.risk(rules, cents=cents, rounds=1, bankroll_cents=100_000)
    assert risk.ahead == pytest.approx(float(together.hit_rate), abs=1e-10)
    assert risk.mean_final_cents == pytest.approx(float(100_000 + together.mean_cents), abs=1e-3)


def test_it_plays_at_the_table_and_audits_clean(rules, cents, database, tmp_path):
    table = Table(database, Stacked())
    state = table.configure(rules=rules, seats=7)
    for number in range(1, 5):
        state = table.deal(number, {stack.seat: cents for stack in state.stacks if stack.seat != state.banker})
        while state.open_round:
            state = table.decide(number, state.open_round.to_act.number, table.advice().best_action)
    assert_ledger_balances(database)
    assert all(stack.mistakes_cents == 0 for stack in state.stacks)
    (tmp_path / "log.csv").write_text("".join(round_log(database)))
    audit = tc.audit("standard", tmp_path / "log.csv")
    assert (audit.rounds, audit.findings) == (4 * (6 if state.banker else 7), ())


def test_it_has_a_report(rules, tmp_path):
    tc.report(rules, tmp_path / "report.html", rounds=1000)
    assert rules.fingerprint in (tmp_path / "report.html").read_text(encoding="utf-8")
