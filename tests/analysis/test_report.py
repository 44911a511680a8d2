import html
import re
import subprocess
from dataclasses import replace

import openpyxl
import pytest

import threecard as tc
from tests.helpers import cli, need_program
from tests.text.test_wording import EVERY_SET
from threecard.analysis.math_report import worked_rounds
from threecard.cards.deck import write_cards
from threecard.game.settle import Stakes
from threecard.game.strategy import OPTIMAL

HOSTILE = replace(
    tc.Rules.load(pays={"pair-plus": "1.5-4-6-30-40"}).change(
        set={
            "bets.mine": {
                "title": "=1+1",
                "lines": [{"name": "<b>bold</b>", "when": "player >= 'flush'", "pays": "7 to 1"}],
            }
        }
    ),
    name="=1+1<script>alert(1)</script>",
)
# A pay of 3 to 2 on five cents rounds down.
WORKBOOKS = {
    "hostile": (HOSTILE, {"ante": 1000, "pair-plus": 5, "progressive": 100, "mine": 100}),
    "capped": ("ultimate | max-win=50", {"ante": 1000}),
    "rummy": ("rummy", {"ante": 100, "rummy-bonus": 100}),
}
NEW_PAYS = [
    ("Pair Plus", "Flush", 4),
    ("Ante", "Three of a kind", 3),
    ("Progressive", "Meter, in credits", 11_520),
]


@pytest.fixture(scope="module")
def recalculated(tmp_path_factory):
    """The workbooks by name, after a spreadsheet has computed their formulas."""
    folder = tmp_path_factory.mktemp("workbooks")
    for name, (rules, cents) in WORKBOOKS.items():
        tc.report(rules, folder / f"{name}.xlsx", cents=cents, rounds=1000)
    cents = {"ante": 100, "pair-plus": 100, "progressive": 100}
    tc.report("standard", folder / "edited.xlsx", cents=cents, rounds=1000)
    book = openpyxl.load_workbook(folder / "edited.xlsx")
    for sheet, label, pay in NEW_PAYS:
        next(row for row in book[sheet].iter_rows() if row[0].value == label)[1].value = pay
    book.save(folder / "edited.xlsx")
    command = [
        need_program("libreoffice", "soffice"),
        f"-env:UserInstallation={(folder / 'profile').as_uri()}",
        "--headless",
        "--convert-to",
        "xlsx",
        "--outdir",
        folder / "out",
        *folder.glob("*.xlsx"),
    ]
    subprocess.run(command, check=True, capture_output=True, timeout=180)
    paths = (folder / "out").glob("*.xlsx")
    return {path.stem: openpyxl.load_workbook(path, data_only=True) for path in paths}


def figures(sheet):
    return {row[0]: row[1] for row in sheet.iter_rows(values_only=True)}


def report_text(folder, rules, **options):
    """Write a report, and return its words with a bar after each cell."""
    tc.report(rules, folder / "report.html", rounds=1000, force=True, **options)
    page = (folder / "report.html").read_text(encoding="utf-8")
    body = page.partition("<main>")[2].partition("<script>")[0].replace("</td>", " | ")
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", body)).split())


@pytest.mark.slow
@pytest.mark.parametrize("name", WORKBOOKS)
def test_the_workbooks_formulas_give_the_engines_figures(recalculated, name):
    rules, cents = WORKBOOKS[name]
    book = recalculated[name]
    bets = tc.odds(rules, cents=cents).bets
    for sheet, bet in zip(book.worksheets[1:-2], bets.values(), strict=True):
        live = figures(sheet)
        expected = {
            "House edge": bet.house_edge,
            "Hit rate": bet.hit_rate,
            "Push rate": bet.push_rate,
            "SD": bet.standard_deviation,
            "Volatility index": 1.959963985 * bet.standard_deviation,
        }
        for label, figure in expected.items():
            assert live[label] == pytest.approx(float(figure), rel=1e-9), label
        assert figures(book["Summary"])[bet.title] == live["House edge"]
    risk = figures(book["Ante"])["Element of risk, over all that is put up"]
    assert risk == pytest.approx(float(bets["ante"].element_of_risk))
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert [cell for cell in cells if cell.data_type == "e"] == []


@pytest.mark.slow
def test_changing_a_pay_moves_the_return(recalculated):
    edges = figures(recalculated["edited"]["Summary"])
    assert [edges["Pair Plus"], edges["Ante"], edges["Progressive"]] == pytest.approx(
        [128 / 5525, 3672957 / 101792600, 0], abs=1e-12
    )


def test_users_text_stays_text(tmp_path):
    tc.report(HOSTILE, tmp_path / "report.xlsx", cents={"mine": 100}, rounds=1000)
    summary = openpyxl.load_workbook(tmp_path / "report.xlsx")["Summary"]
    assert [cell.data_type for cell in summary["A"] if cell.value == "=1+1"] == ["s"]
    tc.report(HOSTILE, tmp_path / "report.html", cents={"mine": 100}, rounds=1000)
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;alert(1)" in page
    assert "&lt;b&gt;bold" in page
    assert "<script>alert(1)" not in page
    assert "<b>bold" not in page


def test_the_default_report_has_what_a_lab_asks_for(tmp_path):
    assert cli("report --confidence 90 --rounds 100k -o", tmp_path / "report.html").status == 0
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    # A mini royal in spades that makes a royal flush with three more black cards.
    largest = 500 * (2 + 5) + 500 * 40 + 100 * (1000 + 4 + 5000) + 5419
    for text in (
        "not a certification",
        "Q-6-4",
        "686689/20358520",
        "11,520",
        "90% confidence",
        "10,000,000",
        "--seed 1",
        f"{largest:,}",
        "These figures are an example",
    ):
        assert text in page
    assert "Warning" not in page
    assert 'src="' not in page


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_simulation_checks_each_bet_against_its_own_edge(tmp_path, seed):
    cents = {"ante": 100, "pair-plus": 100, "mini-royal": 100}
    check = report_text(tmp_path, "standard", cents=cents, seed=seed).partition("A check by")[2]
    assert check.count("agrees with the exact odds") == 1
    for title, edge in (("Ante", "3.37%"), ("Pair Plus", "7.28%"), ("Mini Royal", "9.48%")):
        assert re.search(rf"{title} \| \S+ \| {edge} \|", check)


def test_a_report_on_one_bet_covers_that_bet_alone(tmp_path):
    text = report_text(tmp_path, "standard", cents={"pair-plus": 500})
    assert "Straight flush | 40 to 1 | 459.42 to 1 |" in text
    assert "Pair | 1 to 1 | 4.90 to 1 |" in text
    assert not re.search("Six Card|Prime|Progressive|Ante Bonus|qualif|Q-6-4", text)


def test_a_line_that_no_deal_meets_is_warned_of_and_left_out_of_the_pays(tmp_path):
    lines = [
        {"name": "Four sevens", "when": "player.count('7') == 4", "pays": "900 to 1"},
        {"name": "A seven", "when": "player.count('7') > 0", "pays": "3 to 1"},
    ]
    rules = tc.Rules.load(set={"bets.mine": {"lines": lines}})
    text = report_text(tmp_path, rules, cents={"mine": 100})
    assert "line 1 (Four sevens) can never be paid" in text
    assert "| 900 to 1" not in text
    assert "| 3 to 1" in text


@pytest.mark.parametrize("name", ["rummy", "three-card-blackjack", "three-card-baccarat"])
def test_a_scored_games_report_never_states_pokers_ranking(tmp_path, name):
    text = report_text(tmp_path, name)
    assert "A hand's score is" in text
    assert not re.search(r"(?i)poker|flush|straight|high card", text)


@pytest.mark.parametrize("name", EVERY_SET)
def test_every_bet_has_a_worked_win_and_loss_and_the_ante_a_tie(name):
    rules = tc.Rules.load(name)
    for bet in rules.bets:
        cents = {bet: rules.limits(bet)[0]}
        rounds = {one.ending: one for one in worked_rounds(rules, Stakes(cents), OPTIMAL, seed=1)}
        assert rounds["A win"].settlement.net_cents > 0 or bet == "ante"
        assert rounds["A loss"].settlement.net_cents < 0 or bet == "ante"
        assert ("A tie" in rounds) == (bet in ("ante", "my-hand", "their-hand"))
        for ending, deal, settlement in rounds.values():
            action = "fold" if ending == "A fold" else "play"
            if bet == "ante" and rules.raises != (1,):
                continue
            again = tc.settle(
                rules,
                player=write_cards(deal.seat),
                dealer=write_cards(deal.dealer),
                board=write_cards(deal.board),
                action=action if bet == "ante" else None,
                cents=cents,
            )
            assert again.lines == settlement.lines


def test_a_rack_card_has_the_rules_and_pays_and_no_analysis(tmp_path):
    card = report_text(tmp_path, "standard", rack_card=True)
    assert "queen high or better" in card
    assert "Straight flush | 40 to 1 |" in card
    assert "edge" not in card
    assert "up-card" in report_text(tmp_path, "21-plus-3", rack_card=True)
    with pytest.raises(tc.ThreecardError, match="not a workbook"):
        tc.report("standard", tmp_path / "card.xlsx", rack_card=True)


def test_an_edited_workbook_is_replaced_only_by_force(tmp_path):
    path = tmp_path / "report.xlsx"
    path.write_text("my edits")
    assert cli("report --rules home --rounds 1000 -o", path).status != 0
    with pytest.raises(tc.ThreecardError, match="already exists"):
        tc.report("home", path, rounds=1000)
    assert path.read_text() == "my edits"
    assert cli("report --rules home --rounds 1000 --force -o", path).status == 0
    assert "Summary" in openpyxl.load_workbook(path)


def test_the_rack_card_gives_the_limits_of_its_bets(tmp_path):
    tc.report("standard", tmp_path / "r.html", cents={"ante": 100, "progressive": 100}, rounds=1000)
    assert "Limits: Ante 5 to 500; Progressive 1." in (tmp_path / "r.html").read_text("utf-8")
