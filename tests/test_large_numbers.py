"""Sums that pass 32 bits, which is the size of NumPy's own integers under Pyodide."""

import json
import re
import subprocess
from pathlib import Path

import pytest

import threecard as tc
from tests import large_answers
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
        tc.simulate(cents=cents, rounds=20_000, seed=1, log=tmp_path / "log.csv", force=True)
        audit = tc.audit("standard", tmp_path / "log.csv")
        assert (audit.rounds, audit.findings) == (20_000, ())
        nets.append(audit.seats[0].net_cents)
    assert nets[1] == nets[0] * TIMES < -(2**32)


def under_pyodide(*arguments):
    """Run pytest as the site would run the engine, and return what it prints."""
    from tools.site import packages

    runner = [need_program("node"), ROOT / "tests" / "under_pyodide.mjs"]
    folders = [ROOT, packages(), Path(pytest.__file__).parents[1]]
    ran = subprocess.run([*runner, *folders, "-q", *arguments], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout[-5000:] + ran.stderr
    return ran.stdout


def leaves(value, path=""):
    if isinstance(value, list):
        value = dict(enumerate(value))
    if not isinstance(value, dict):
        return {path: value}
    return {at: leaf for key in value for at, leaf in leaves(value[key], f"{path}/{key}").items()}


@pytest.mark.slow
def test_every_answer_is_the_same_under_pyodide(tmp_path):
    """The table's tests run there too, since it has its own SQLite."""
    needs_a_process = "tests/table/test_table.py::test_no_game_needs_numpy_before_a_decision"
    printed = under_pyodide(
        "tests/large_answers.py", "tests/table/test_table.py", "--deselect", needs_a_process
    )
    theirs = json.loads(re.search(f"{large_answers.MARK}(.*)", printed)[1])
    ours = large_answers.answers(tmp_path)
    # A report's charts hold floats in full, so only its visible text is compared.
    for found in (ours, theirs):
        found["report"] = re.sub(r"(?s)<script.*?</script>|<[^>]*>", " ", found["report"]).split()
    expected = {
        path: pytest.approx(leaf, rel=1e-6, abs=1e-9) if isinstance(leaf, float) else leaf
        for path, leaf in leaves(ours).items()
    }
    found = leaves(theirs)
    assert found.keys() == expected.keys()
    assert [
        (path, leaf, expected[path]) for path, leaf in found.items() if leaf != expected[path]
    ] == []
