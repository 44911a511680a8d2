"""Where the commands meet the system that they run on."""

import os
import subprocess
import sys

import pytest

from tests.helpers import COMMAND, DATA, cli, cli_json

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's devices and permissions"),
]


def test_a_closed_pipe_leaves_a_clean_audit_clean():
    reader, writer = os.pipe()
    os.close(reader)
    ran = subprocess.run(
        [*COMMAND, "audit", DATA / "cases" / "total-row.csv"], stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (ran.returncode, ran.stderr) == (0, b"")


@pytest.mark.parametrize("words", [["odds"], ["rules", "home", "--json"]])
def test_a_full_device_is_an_error_in_words(words):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        ran = subprocess.run([*COMMAND, *words], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (ran.returncode, "Traceback" in ran.stderr, "space" in ran.stderr) == (2, False, True)


def test_replacing_a_file_keeps_its_permissions(tmp_path):
    (log := tmp_path / "log.csv").touch()
    log.chmod(0o640)
    cli_json("simulate --rounds 10 --force --log", log)
    assert (log.stat().st_mode & 0o777, log.read_text().count("\n")) == (0o640, 11)


def test_without_numba_it_says_so_and_deals_the_same():
    script = "import sys; sys.modules['numba'] = None; from threecard.cli.main import main; main()"
    line = "simulate --rounds 2100k --seed 1"
    ran = subprocess.run(
        [sys.executable, "-c", script, *line.split()], capture_output=True, text=True
    )
    assert "slower" in ran.stderr
    assert f"net {cli_json(line)['net_cents'] // 100:+,}." in " ".join(ran.stdout.split())


@pytest.mark.parametrize(
    "line", ["odds --bet pair-bonus=1", "odds --pays 'pair-plus=Royal Sampler 200; Pair 1'"]
)
def test_a_suggestion_never_names_another_bet_or_hand(line):
    ran = cli(line)
    assert (ran.status, "Did you mean" in ran.err) == (2, False)
