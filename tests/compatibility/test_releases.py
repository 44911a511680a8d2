"""Both promises, tried against the earlier releases themselves, which are taken from git."""

import json
import os
import shlex
import subprocess
import sys

import pytest

import threecard as tc
from tests.helpers import COMMAND, DATA, ROOT, cli_json

pytestmark = pytest.mark.slow
RELEASES = {"1.0.0": "aeb38c4", "1.1.0": "9162e13"}
WORDING = {"strategy_words", "warnings", "toml", "blind_spot", "notes"}  # meant for reading, so they may change
CHANGES = [
    "",
    "--rules original --set ties=player --set fold-forfeits=prime,six-card",
    "--rules card-up --pays 'pair-plus=pair 3 to 2; flush 4; royal 200' --set meter=12,345.67",
    "--rules home --set qualifier=none --set raises=1,3",
    "--set progressive-stake=5 --pays progressive=60-70-500 --pays mini-royal=none --set envy=none",
    "--rules four-card --pays aces-up=1-2-4-6-9-40-50",
]
EVERY_BET = "--bet ante=10 --bet pair-plus=5 --bet six-card=3 --bet prime=2 --bet mini-royal=1 --bet progressive=1"
LINES = [
    *(f"odds {changes}" for changes in CHANGES),
    f"odds {EVERY_BET} --strategy mimic",
    "odds --set exposed=2 --bet ante=1",
    f"hand 'Qs 6h 4d' {EVERY_BET}",
    "hand K-9-2 --rules card-up --dealer K",
    f"settle --player 'As Ks Qs' --dealer 'Js Ts 2d' --action play {EVERY_BET}",
    f"settle --player '2s 7h 9h' --dealer 'Qd 3c 4d' --action fold {EVERY_BET}",
    "risk --bankroll 300 --hours 3 --bet ante=10 --goal 500",
    "risk --max-bust 5% --rounds 100 --bet pair-plus=5",
    "luck --rounds 100 --net 79 --bet pair-plus=1",
    "design pair-plus --edge 2..4",
    f"audit '{DATA / 'rounds.csv'}' --pays pair-plus=1-3-5-30-40",
]


WITH_WRITTEN_BETS = [
    *(f"odds --rules {name}" for name in ("face-up", "ultimate", "brag", "crazy-4")),
    f"odds --rules '{ROOT / 'examples' / 'bad-beat.toml'}' --bet bad-beat=5 --bet ante=10 --set max-win=500 --set "
    "fee=1",
    "odds --set exposed=1 --set 'read=A; J Q K'",
    "compare standard original ultimate --bet ante=5",
]


@pytest.fixture(scope="module", params=RELEASES)
def version(request):
    return request.param


@pytest.fixture(scope="module")
def release(version, tmp_path_factory):
    """Runs a command line of that release."""
    folder = tmp_path_factory.mktemp("release")
    archive = subprocess.run(["git", "-C", ROOT, "archive", RELEASES[version], "src"], capture_output=True)
    if archive.returncode:
        pytest.skip("this copy has no git history")
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    env = os.environ | {"PYTHONPATH": str(folder / "src"), "THREECARD_CACHE": str(folder / "cache")}
    assert version in subprocess.check_output([*COMMAND, "--version"], env=env, text=True)

    def run(line, stdin=""):
        words = [sys.executable, "-m", "threecard", *shlex.split(line), "--json"]
        return json.loads(subprocess.run(words, env=env, input=stdin, capture_output=True, text=True).stdout)

    return run


def differences(then, now, path=""):
    """Where `now` has lost or changed something. It may have gained keys."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key in then.keys() - WORDING:
            yield from differences(then[key], now.get(key, "(missing)"), f"{path}.{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for at, pair in enumerate(zip(then, now, strict=True)):
            yield from differences(*pair, f"{path}[{at}]")
    elif now != (pytest.approx(then, abs=1e-9, rel=1e-9) if isinstance(then, float) else then):
        yield f"{path}: {then} is now {now}"[:300]


@pytest.mark.parametrize("line", LINES)
def test_its_answers(release, line):
    status = 1 if line.startswith("audit") else 0
    assert list(differences(release(line), cli_json(line, status=status))) == []


@pytest.mark.parametrize("version", ["1.1.0"], indirect=True)
@pytest.mark.parametrize("line", WITH_WRITTEN_BETS)
def test_its_answers_for_other_games(release, line):
    assert list(differences(release(line), cli_json(line))) == []


@pytest.mark.parametrize("changes", CHANGES[:5])
def test_its_files_lines_and_fingerprints(release, changes, tmp_path):
    name, _, rest = (
        changes.removeprefix("--rules ").partition(" ") if "--rules" in changes else ("standard", "", changes)
    )
    then = release(f"rules {name} {rest}")
    (tmp_path / "then.toml").write_text(then["toml"])
    assert list(differences(then, cli_json(f"rules {name} {rest}"))) == []
    assert (
        tc.Rules.load(tmp_path / "then.toml").fingerprint
        == tc.Rules.load(then["rules"]).fingerprint
        == then["fingerprint"]
    )


def test_its_log_and_its_database_with_a_round_in_play(release, tmp_path):
    release(f"simulate --rounds 3000 --seed 1 {EVERY_BET} --log '{tmp_path / 'log.csv'}'")
    audit = tc.audit("standard", tmp_path / "log.csv")
    assert (audit.rounds, audit.findings) == (3000, ())
    played = [release(f"play --seed 1 --data '{tmp_path / name}'", "10\nplay\n10\n") for name in ("then", "now")]
    assert played[0]["seats"][0]["balance_cents"] == 100_000
    then = release(f"play --data '{tmp_path / 'then'}'", "play\n")
    now = cli_json("play --data", tmp_path / "now", stdin="play\n")
    assert [line for line in differences(then, now) if ".time:" not in line] == []
    assert len(now["rounds"]) == 1
