import subprocess
from dataclasses import replace

import openpyxl
import pytest

import threecard as tc
from tests.helpers import cli, need_program

HOSTILE = replace(
    tc.Rules.load(pays={"pair-plus": "1.5-4-6-30-40"}),
    name="=1+1<script>alert(1)</script>",
    description="<b>bold</b>",
)


def recalculated(path):
    words = [
        need_program("libreoffice", "soffice"),
        f"-env:UserInstallation={(path.parent / 'profile').as_uri()}",
        "--headless",
    ]
    subprocess.run(
        [*words, "--convert-to", "xlsx", "--outdir", path.parent / "out", path],
        check=True,
        capture_output=True,
        timeout=180,
    )
    return openpyxl.load_workbook(path.parent / "out" / path.name, data_only=True)


def figures(sheet):
    return {row[0]: row[1] for row in sheet.iter_rows(values_only=True)}


@pytest.mark.parametrize(
    "rules", [HOSTILE, tc.Rules.load("four-card")], ids=["three-card", "four-card"]
)
def test_the_workbooks_formulas_give_the_engines_figures(tmp_path, rules):
    cents = {"ante": 1000, rules.bets[1]: 5}  # 3 to 2 on five cents rounds down
    tc.report(rules, tmp_path / "report.xlsx", cents=cents, rounds=1000)
    book, bets = (
        recalculated(tmp_path / "report.xlsx"),
        {**tc.odds(rules).bets, **tc.odds(rules, cents=cents).bets},
    )
    for sheet, bet in zip(book.worksheets[1:-2], bets.values(), strict=True):
        live = figures(sheet)
        expected = [
            bet.house_edge,
            bet.hit_rate,
            bet.push_rate,
            bet.standard_deviation,
            1.959963985 * bet.standard_deviation,
        ]
        names = ("House edge", "Hit rate", "Push rate", "SD", "Volatility index")
        assert [live[name] for name in names] == pytest.approx(list(map(float, expected)), rel=1e-9)
        assert figures(book["Summary"])[sheet.title] == live["House edge"]
    assert figures(book["Ante"])["Element of risk, over all that is put up"] == pytest.approx(
        float(bets["ante"].element_of_risk)
    )
    assert not [
        cell for sheet in book for row in sheet.iter_rows() for cell in row if cell.data_type == "e"
    ]


def test_changing_a_pay_moves_the_return(tmp_path):
    tc.report("standard", path := tmp_path / "report.xlsx", rounds=1000)
    book = openpyxl.load_workbook(path)
    for sheet, line, pay in (
        ("Pair Plus", "Flush", 4),
        ("Ante", "Three of a kind", 3),
        ("Progressive", "Meter, in credits", 11_520),
    ):
        next(row for row in book[sheet].iter_rows() if row[0].value == line)[1].value = pay
    book.save(path)
    edges = figures(recalculated(path)["Summary"])
    assert [edges["Pair Plus"], edges["Ante"], edges["Progressive"]] == pytest.approx(
        [128 / 5525, 3672957 / 101792600, 0], abs=1e-12
    )


def test_users_text_stays_text(tmp_path):
    from threecard.present.render.workbook import _Page

    tc.report(HOSTILE, tmp_path / "report.html", rounds=1000)
    html = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;alert(1)" in html
    assert "<script>alert(1)" not in html
    assert "<b>bold" not in html
    page = _Page(openpyxl.Workbook().active, [10])
    page.add(HOSTILE.name)
    assert page.sheet["A1"].data_type == "s"


def test_the_html_report_has_what_a_lab_asks_for(tmp_path):
    assert cli("report --confidence 90 --rounds 10k -o", tmp_path / "report.html").status == 0
    html = (tmp_path / "report.html").read_text(encoding="utf-8").split("<script>")[0]
    largest = (
        500 * (2 + 5) + 500 * 40 + 100 * (1000 + 4 + 5000) + 9999
    )  # a spade mini royal, into a royal flush, all black
    for text in (
        "not a certification",
        "Q-6-4",
        "686689/20358520",
        "11,520",
        "90% confidence",
        "10,000,000",
        "--seed 1",
        f"{largest:,}",
    ):
        assert text in html
    assert 'src="' not in html


def test_an_edited_workbook_is_replaced_only_by_force(tmp_path):
    path = tmp_path / "report.xlsx"
    path.write_text("my edits")
    assert cli("report --rules home --rounds 1000 -o", path).status != 0
    with pytest.raises(tc.ThreecardError, match="already exists"):
        tc.report("home", path, rounds=1000)
    assert path.read_text() == "my edits"
    assert cli("report --rules home --rounds 1000 --force -o", path).status == 0
    assert "Summary" in openpyxl.load_workbook(path)
