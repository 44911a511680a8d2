"""Every case in data/cases/expected.toml."""

import subprocess
import sys
import tomllib

import pytest

import threecard as tc
from tests.helpers import COMMAND, DATA, cli, cli_json
from threecard.text.rule_files.writing import write_one_line

FOLDER = DATA / "cases"
CASES = tomllib.loads((FOLDER / "expected.toml").read_text(encoding="utf-8"))


def cases(kind):
    return pytest.mark.parametrize("case", CASES[kind], ids=lambda case: case.get("file", kind))


@pytest.fixture(autouse=True)
def in_the_folder(monkeypatch):
    monkeypatch.chdir(FOLDER)


@cases("paytables")
def test_paytables(case):
    bet = case["bet"]
    pasted = f"odds --bet {bet}=1 --pays {bet}=@{case['file']}"
    if "refused" in case:
        assert case["refused"] in cli(pasted).err
    else:
        assert (
            cli_json(pasted)["round"]
            == cli_json(f"odds --bet {bet}=1 --pays {bet}={case['same_as']}")["round"]
        )


@cases("prices")
def test_prices(case):
    odds = cli_json(f"odds {case['options']}")
    assert odds["round"]["mean_cents"] == (
        case.get("mean_cents") or cli_json(f"odds {case['same_as']}")["round"]["mean_cents"]
    )
    assert not case.get("warns") or "only returns the stake" in " ".join(odds["warnings"])


@cases("right_or_refused")
def test_right_or_refused(case):
    ran = cli(f"odds {case['options']}")
    if ran.status == 2:
        assert "paytable: " in ran.err
    else:
        right = cli_json(f"odds {case['same_as']}")
        assert cli_json(f"odds {case['options']}")["round"] == right["round"]


@pytest.mark.parametrize("name", ["raise", "pp", "board", "profit", "hand", "decision", "croupier"])
def test_a_log_audits_clean_whatever_its_bets_are_named(name, tmp_path):
    (rules := tmp_path / "rules.toml").write_text(
        (FOLDER / "bet-raise.toml").read_text().replace("bets.raise", f"bets.{name}")
    )
    cli_json(
        f"simulate --rounds 300 --seed 1 --set board=1 --bet {name}=2 --bet pair-plus=5 "
        "--bet ante=1 --rules",
        rules,
        "--log",
        tmp_path / "log.csv",
    )
    assert cli_json("audit", tmp_path / "log.csv")["rounds"] == 300


def test_a_log_with_very_long_rules_audits_clean(tmp_path):
    lines = [
        {"name": "x" * 70, "when": " or ".join([f"player.total == {n}"] * 40), "pays": 2}
        for n in range(40)
    ]
    rules = tc.Rules.load(set={f"bets.b{n}": {"lines": lines} for n in range(5)})
    assert len(write_one_line(rules)) > 131_072
    tc.simulate(rules, rounds=3, seed=1, log=tmp_path / "log.csv")
    assert tc.audit("standard", tmp_path / "log.csv").findings == ()


@cases("nets")
def test_nets(case):
    assert cli_json(f"settle {case['settle']}")["net_cents"] == case["net_cents"]


@cases("cards")
def test_cards(case):
    assert cli_json("hand", case["text"]) == cli_json("hand", case["same_as"])


@cases("logs")
def test_logs(case):
    audit = cli_json("audit", case["file"], status=1 if case["findings"] else 0)
    assert (audit["rounds"], [finding["kind"] for finding in audit["findings"]]) == (
        case["rounds"],
        case["findings"],
    )
    assert all(name in audit["findings"][0]["reason"] for name in case.get("names", ()))


def run_capped(*words):
    """With 1 GB of memory and 10 s of processor time."""
    resource = pytest.importorskip("resource")

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))

    ran = subprocess.run(
        [*COMMAND, *map(str, words)], capture_output=True, text=True, preexec_fn=cap
    )
    assert ran.returncode in (0, 1, 2)
    assert "Traceback" not in ran.stderr
    assert "memory" not in ran.stderr
    return ran


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="caps memory as Linux does")
@pytest.mark.parametrize("line", CASES["bounded"] + CASES["answered"])
def test_bounded(line):
    ran = run_capped(*line.split())
    assert ran.stderr.startswith("Error: ") if ran.returncode == 2 else ran.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory as Linux does")
def test_a_log_on_one_endless_line(tmp_path):
    with (tmp_path / "log.csv").open("w") as file:
        file.write("player,dealer,action,ante,net\n")
        file.writelines("x," * 500_000 for _ in range(120))
    assert "line" in run_capped("audit", tmp_path / "log.csv").stderr.lower()
