import csv
import json
import os
import pty
import signal
import subprocess
import sys
import tracemalloc
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

import threecard as tc
from tests.helpers import COMMAND, EVERY_BET, cli, cli_json
from threecard.analysis.lab.experiment import Experiment
from threecard.analysis.lab.fit import fair_range, goodness_of_fit
from threecard.analysis.lab.simulation import Run
from threecard.core.distribution import Distribution
from threecard.game.settle import Stakes
from threecard.game.strategy import OPTIMAL
from threecard.sim.streams import batches

USUAL = {"ante": 1000, "pair-plus": 500}


def test_200_000_rounds_converge():
    run = tc.simulate(rounds=200_000, seed=1)
    assert run.rounds == sum(one.rounds for one in run.distribution) == 200_000
    assert 1.96 * run.standard_error_cents == pytest.approx(0.72, abs=0.005)
    assert abs(run.mean_cents - run.exact_mean_cents) < 3 * run.standard_error_cents


@pytest.mark.parametrize("cents", [USUAL, EVERY_BET, {"prime": 100}], ids=len)
def test_a_seed_gives_the_same_counts_on_any_number_of_threads(cents):
    first, *others = (
        tc.simulate(cents=cents, rounds=7_000_001, seed=3, threads=threads) for threads in (1, 2, 5)
    )
    assert others == [first, first]
    assert first.distribution != tc.simulate(cents=cents, rounds=7_000_001, seed=4).distribution


@pytest.mark.slow
@pytest.mark.parametrize("cents", [USUAL, EVERY_BET], ids=len)
def test_a_long_log_replays_to_the_counts_of_a_run_without_one(cents, tmp_path):
    """It is long enough to meet the rare lines."""
    tc.simulate(cents=cents, rounds=150_000, seed=2, log=tmp_path / "log.csv")
    logged = Counter(
        round(float(row["net"]) * 100)
        for row in csv.DictReader((tmp_path / "log.csv").read_text().splitlines())
    )
    assert logged == dict(tc.simulate(cents=cents, rounds=150_000, seed=2).distribution)
    assert (
        tc.audit("standard", tmp_path / "log.csv").findings == ()
    )  # each row settled again from its cards


@pytest.mark.parametrize("name", ["card-up", pytest.param("four-card", marks=pytest.mark.slow)])
def test_every_card_is_as_likely_in_every_place(name):
    rules = tc.Rules.load(name)
    dealer = Experiment(rules, Stakes({"ante": 100}), [OPTIMAL]).dealer
    cards = np.concatenate([dealer.record(batch)[0] for batch in batches(1, 500_000)])
    assert cards.shape == (500_000, rules.shape.seat_cards + rules.shape.dealer_cards)
    assert (np.diff(np.sort(cards), axis=1) > 0).all()
    for place in cards.T:
        assert stats.chisquare(np.bincount(place, minlength=52)).pvalue > 0.0001


@pytest.mark.slow
def test_the_fit_test_is_uniform_for_a_fair_dealer():
    p_values = [
        tc.simulate(cents=USUAL, rounds=20_000, seed=seed, threads=1).fit_p_value
        for seed in range(150)
    ]
    assert stats.kstest(p_values, "uniform").pvalue > 0.01


def test_the_fit_test_rejects_a_biased_dealer(monkeypatch):
    run = Run(tc.Rules.load(), Stakes(USUAL), [OPTIMAL], 1_000_000, 1, 1)
    dealer = run.experiment.dealer

    def crooked(batch):
        """In one round in fifty the seat loses all that it can."""
        cells = dealer.record(batch)[1]
        cells[49::50] = run.experiment.nets().argmin()
        return dealer.counted(cells)

    monkeypatch.setattr(dealer, "count", crooked)
    result = run.finish()
    assert result.fit_p_value < 1e-6
    assert not any(bet.agrees for bet in result.bets.values())
    assert not result.agrees
    assert "do not fit" in " ".join(repr(result).split())


@pytest.mark.parametrize("rounds", [1, 100, 30_000, 10**7, 10**12])
def test_a_fair_range_allows_for_a_jackpot(rounds):
    """With one prize the number of wins is binomial, so the chance of leaving it is known."""
    prize, odds = 10**8, 10**6
    least, most = fair_range(Distribution.of([(-100, odds - 1), (prize - 100, 1)]), rounds, 0.001)
    fewest, most_wins = ((end + 100) * rounds / prize for end in (least, most))
    wins = stats.binom(rounds, 1 / odds)
    outside = wins.cdf(np.ceil(fewest) - 1) + wins.sf(np.floor(most_wins))
    assert outside <= 0.001
    assert most_wins < wins.isf(1e-7) + 2


def test_each_bet_is_checked_against_its_own_edge_with_one_verdict():
    cents = dict.fromkeys(EVERY_BET, 100)
    for seed in range(8):
        run = tc.simulate(cents=cents, rounds=20_000, seed=seed, threads=1)
        assert run.agrees
    said = " ".join(repr(run).split())
    assert "agrees with the exact odds, for each bet" in said
    assert "Simulated edge" not in said
    assert run.bets["ante"].exact_mean_cents == tc.odds(cents={"ante": 100}).round.mean_cents


def test_a_log_gives_its_meters_and_scores(tmp_path):
    rules = tc.Rules.load(set={"score": "blackjack"})
    tc.simulate(rules, cents={"progressive": 100}, rounds=1, seed=1, log=tmp_path / "log.csv")
    (row,) = csv.DictReader((tmp_path / "log.csv").read_text().splitlines())
    assert (row["player"], row["player_score"], row["meter"]) == ("8c 7c 5d", "20", "5420")


def test_a_log_replaces_a_file_only_by_force(tmp_path):
    rules = tmp_path / "mine.toml"
    rules.write_text(text := 'format = 3\nbase = "standard"\n')
    refused = cli("simulate --rounds 10 --rules", rules, "--log", rules)
    assert (refused.status, rules.read_text()) == (2, text)
    assert "--force" in refused.err
    with pytest.raises(tc.ThreecardError, match="force=True"):
        tc.simulate(rounds=10, log=rules)
    assert cli("simulate --rounds 10 --force --log", rules).status == 0
    assert tc.audit("standard", rules).rounds == 10
    assert [file.name for file in tmp_path.iterdir()] == ["mine.toml"]


def test_rare_outcomes_are_pooled_and_impossible_ones_rejected():
    weights = {"a": 600, "b": 380, "c": 9, "d": 9, "e": 2}
    fit = goodness_of_fit({"a": 590, "b": 380, "e": 30}, weights)
    assert fit.degrees == 2
    assert fit.p_value == pytest.approx(stats.chisquare([590, 380, 30], [600, 380, 20]).pvalue)
    assert goodness_of_fit({"a": 1, "z": 1}, weights).p_value == 0


def test_strategies_are_compared_on_the_same_deals():
    run = tc.simulate(rounds=1_000_000, seed=1, compare=["mimic", "always", "K-3-2"])
    assert list(run.comparisons) == ["mimic", "always", "K-3-2"]
    for other in run.comparisons.values():
        alone = tc.simulate(rounds=1_000_000, seed=1, strategy=other.name)
        assert other.mean_cents == pytest.approx(alone.mean_cents - run.mean_cents)
        assert other.exact_mean_cents == alone.exact_mean_cents - run.exact_mean_cents
        assert (
            abs(other.mean_cents - other.exact_mean_cents)
            < 4 * other.standard_error_cents
            < 4 * run.standard_error_cents
        )


def test_a_precision_sets_the_rounds():
    run = cli_json("simulate --precision 0.5")
    assert 1.96 * run["standard_error_cents"] == pytest.approx(0.5, rel=1e-3)
    assert Fraction(run["exact_mean_cents"]) == tc.odds().round.mean_cents


def test_memory_does_not_grow_with_the_rounds():
    def peak(rounds):
        tracemalloc.start()
        tc.simulate(rounds=rounds, seed=1, threads=2)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    Experiment(tc.Rules.load(), Stakes({"ante": 100}), [OPTIMAL]).dealer.prepare(10**9, wait=True)
    assert peak(400_000_000) < peak(4_000_000) + 1_000_000


@pytest.mark.slow
def test_ctrl_c_reports_a_run_that_can_be_repeated():
    screen, terminal = pty.openpty()
    words = [*COMMAND, "simulate", "--rounds", "1e14", "--seed", "9", "--json"]
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=terminal, env=os.environ | {"TERM": "xterm"}
    ) as process:
        os.close(terminal)
        shown = b""
        while b"Dealing" not in shown:
            shown += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        partial = json.loads(process.communicate(timeout=30)[0])
    os.close(screen)
    assert (process.returncode, partial["interrupted"]) == (0, True)
    assert (
        cli_json("simulate --seed 9 --rounds", partial["rounds"])["distribution"]
        == partial["distribution"]
    )


@pytest.mark.slow
def test_a_run_with_nowhere_to_cache_compiles_and_says_so():
    script = (
        # With no locators, it is as if no folder were writable.
        "from numba.core import caching; caching.CacheImpl._locator_classes = []\n"
        "from threecard.cli.main import main; main()"
    )
    ran = subprocess.run(
        [sys.executable, "-c", script, "simulate", "--rounds", "3M"],
        capture_output=True,
        text=True,
        check=True,
    )
    assert "Compiling the simulator" in ran.stderr
    assert "3,000,000 rounds" in ran.stdout
