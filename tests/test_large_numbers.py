"""Sums that pass 32 bits. The last test runs these, and much of the engine's other tests, as the site would."""

import subprocess
import sysconfig

import pytest

import threecard as tc
from tests.helpers import ROOT, need_program

SMALL = {"ante": 100, "pair-plus": 100, "six-card": 100}
TIMES = 9_999_999
LARGE = {bet: cents * TIMES for bet, cents in SMALL.items()}


def test_the_odds_and_the_planner_scale_with_the_stakes():
    small, large = (tc.odds(cents=cents).round for cents in (SMALL, LARGE))
    assert (large.mean_cents, large.variance) == (
        small.mean_cents * TIMES,
        small.variance * TIMES**2,
    )
    small, large = (
        tc.risk(cents=cents, bankroll_cents=30 * cents["ante"], rounds=50)
        for cents in (SMALL, LARGE)
    )
    assert large.bust == small.bust > 0
    assert large.percentiles == {share: cents * TIMES for share, cents in small.percentiles.items()}


def test_a_whole_table_scales_with_the_stakes():
    small, large = (
        tc.house(seats=[cents] * 3, rounds=50, deals=20_000, seed=1) for cents in (SMALL, LARGE)
    )
    assert large.exact.mean_cents == small.exact.mean_cents * TIMES
    assert large.exact.variance == small.exact.variance * TIMES**2
    assert large.bank_to_bring_cents == pytest.approx(small.bank_to_bring_cents * TIMES, rel=0.02)


def test_a_long_log_at_large_stakes_audits_as_at_small_ones(tmp_path):
    nets = []
    for cents in (SMALL, LARGE):
        tc.simulate(cents=cents, rounds=150_000, seed=1, log=tmp_path / "log.csv")
        audit = tc.audit("standard", tmp_path / "log.csv")
        assert (audit.rounds, audit.findings) == (150_000, ())
        nets.append(audit.seats[0].net_cents)
    assert nets[1] == nets[0] * TIMES < -(2**32)


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_the_engine_under_pyodide():
    from tools.site import packages

    audits = [f"analysis/test_audit{part}" for part in ("", "_blocks", "_rounds")]
    files = [
        f"tests/{name}.py"
        for name in ("test_large_numbers", "test_table_figures", "table/test_table", *audits)
    ]
    line = [
        need_program("node"),
        ROOT / "tests" / "under_pyodide.mjs",
        ROOT,
        packages(),
        sysconfig.get_path("purelib"),
    ]
    ran = subprocess.run([*line, "-q", *files], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
