import os
import subprocess
import sys

import pytest

import threecard as tc
from tests.helpers import COMMAND, cli, cli_json
from threecard.cli.main import app


@pytest.mark.parametrize("name", [command.name for command in app.registered_commands])
def test_help_has_an_example(name):
    assert f"  threecard {name} " in cli(f"{name} --help").out


def test_version():
    assert cli("--version").out == f"threecard {tc.__version__}\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("odds --rules standrd", "Did you mean 'standard'"),
        ("odds --rules missing.toml", "No such file"),
        ("odds --set tie=player", "Did you mean 'ties'"),
        ("odds --set ties", "needs a name, '=' and a value"),
        ("odds --set ties=push --set ties=player", "given twice"),
        ("odds --bet pair-plsu=1", "Did you mean 'pair-plus'"),
        ("odds --bet ante=1 --bet Ante=2", "staked twice"),
        ("odds --bet ante=0", "Every stake is zero"),
        ("odds --bet ante=2e9", "limit is 1,000,000,000"),
        ("odds --bet progressive=5", "fixed at 1"),
        ("odds --bet ante-bonus=1", "no stake of its own"),
        ("odds --rules home --bet pair-plus=1", "do not offer pair-plus"),
        ("odds --pays prime=@missing.txt", "missing.txt"),
        ("odds --pays prime=pays.txt", "prime=@pays.txt"),
        ("odds --bet aces-up=5", "a bet of the four-card rules"),
        ("hand 9s 9d 4c 7h Kd", "Did you mean the four-card rules"),
        ("design blind --rules ultimate --edge 1..2", "no edge of its own"),
        ("odds --strategy optimum", "Did you mean 'optimal'"),
        ("odds --strategy simple", "not a strategy for this game"),
        ("odds --rules four-card --strategy Q-6-4", "Give 4 ranks"),
        ("odds --seen 'As As'", "seen: As (the ace of spades) appears twice"),
        ("hand Qs6h4d --seen Qs", "Qs (the queen of spades) is not in the deck"),
        ("hand 7h7h7h --set decks=2", "holds only 2"),
        ("hand 7h8h9h --rules 21-plus-3 --dealer Ks", "no hand in this game"),
        ("odds --rules rummy --strategy Q-6-4", "not a score"),
        ("compare standard 21-plus-3", "Table 2 (21-plus-3): These rules do not offer ante"),
        ("odds --jsn", "--json"),
        ("hand Qs 6h", "needs 3 cards"),
        ("hand Qs 6h 4d --dealer qs", "Qs (the queen of spades) appears twice"),
        ("hand Q64 --rules card-up", "expose 1 dealer card"),
        ("settle --player AsKsQs --dealer 2c3d9h", "needs an action"),
        ("settle --player AsKsQs --dealer 2c3d9h --action play-3x", "Use fold or play"),
        ("simulate --rounds 0", "from 1 to"),
        ("simulate --rounds 1e16", "1,000,000,000,000,000"),
        ("simulate --threads 0", "threads"),
        ("simulate --rounds 1e12 --plot missing/folder/run.html", "Cannot write"),
        ("risk --rounds 10", "either a bankroll"),
        ("risk --rounds 10 --bankroll 50 --goal 20", "not above the bankroll"),
        ("risk --rounds 10 --max-bust 120%", "below 100%"),
        ("design ante --edge 1..2", "not a side bet"),
        ("design prime --edge 4..2", "backwards"),
        ("report -o report.pdf", ".html or .xlsx"),
        ("audit ~nobody-here/log.csv", "Cannot read"),
        ("design prime --edge 1e999..1e999", "beyond any paytable"),
        ("report -o report.html --confidence 99.999999999999999999%", "below 100%"),
        ("audit missing.csv", "missing.csv"),
    ],
)
def test_bad_input_gets_a_message_and_status_2(line, cause):
    ran = cli(line)
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err


def test_a_paytable_is_shown_as_read_with_its_warnings(tmp_path):
    (file := tmp_path / "pays.txt").write_text(
        "Pair 2\nFlush 7\nStraight 6\nTrips 30\nStraight flush 40", encoding="utf-16"
    )
    out = " ".join(cli(f"hand Q64 --pays 'Pair Plus=@{file}'").out.split())
    for words in (
        "Pair Plus, as read",
        "Flush 7 to 1",
        "pays less for straight than for flush",
        "favours the player",
        "assumes Qs 6h 4d",
    ):
        assert words in out
    assert "as read" in cli("odds --pays pair-plus=40/30/6/3/1").out
    assert "as read" not in cli("odds").out
    assert cli_json("odds --pays ante-bonus=3-4-5")["warnings"] == [
        "Ante favours the player with best play, by 3.14%. Check the pays and rules."
    ]


@pytest.mark.slow
@pytest.mark.parametrize("line", ["odds", "rules", "hand Q♠6♥4♦", "play --seed 1"])
def test_output_survives_a_pipe_and_an_ascii_terminal(line):
    plain = os.environ | {"PYTHONIOENCODING": "ascii", "NO_COLOR": "1"}
    ran = subprocess.run(
        [*COMMAND, *line.split()], input=b"5\nplay\n", capture_output=True, env=plain, check=True
    )
    assert ran.stdout.isascii()
    assert len(ran.stdout) > 200
    assert (b"\x1b" in ran.stdout, ran.stderr) == (False, b"")


@pytest.mark.slow
def test_a_closed_pipe_is_not_an_error():
    with subprocess.Popen(
        [*COMMAND, "odds", "--json"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_odds_loads_neither_numba_nor_the_web_stack():
    script = "from threecard.cli.main import app; app(['odds'], standalone_mode=False)"
    printed = subprocess.check_output(
        [sys.executable, "-c", f"import sys; {script}; print(*sys.modules)"], text=True
    )
    loaded = set(printed.splitlines()[-1].split())
    assert "numpy" in loaded
    assert not {"numba", "scipy", "fastapi", "starlette", "uvicorn", "jinja2"} & loaded


@pytest.mark.parametrize(
    "line", ["simulate --rounds 5k", "risk --bankroll 50 --rounds 40 --trips 100"]
)
def test_plots_are_self_contained(line, tmp_path):
    assert cli(line, "--plot", tmp_path / "plot.html").status == 0
    page = (tmp_path / "plot.html").read_text(encoding="utf-8")
    assert all(words in page for words in ("data-figure=", "Download as CSV", "plotly.js v"))


def test_a_strategy_can_choose_the_action():
    advice = cli_json("hand Q-4-2 --strategy mimic")
    assert (advice["best_action"], advice["strategy_action"]) == ("fold", "play")
    nets = [
        cli_json("settle --player Qs4h2d --dealer 2c3d9h --strategy", name)["net_cents"]
        for name in ("optimal", "mimic")
    ]
    assert nets == [-100, 100]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (
            "odds --pays pair-plus=1-4-6-30-40",
            "leaves out Pair Plus, which has no stake. Its house edge is 2.32%",
        ),
        ("odds", "Pair Plus none 7.28%"),
        (
            "odds --pays 'pair-plus=straight 1, trips 4, straight flush 5'",
            "pays nothing for pair or flush",
        ),
        (
            "risk --bankroll 20 --hours 3 --bet ante=15",
            "20 credits cannot cover one round, which needs 30",
        ),
    ],
)
def test_an_answer_says_what_it_leaves_out(line, words):
    assert words in " ".join(cli(line).out.split())


def test_printing_a_rule_file_warns_beside_it():
    ran = cli("rules --pays pair-plus=2-4-6-30-40")
    assert "favours the player" in ran.err
    assert "favours" not in ran.out


def test_simulated_trips_are_shares_like_the_exact_chances():
    result = cli_json("risk --bankroll 20 --rounds 100 --trips 4000 --seed 1")
    assert result["simulated"]["bust"] == pytest.approx(result["bust"], abs=0.03)
