"""Every figure in data/table.toml."""

import math
from fractions import Fraction

import pytest

import threecard as tc
from tests.helpers import DATA, TABLE, cli_json


def rows(kind):
    """Parametrize a test by the rows of one kind. A card up makes the variance slow to count."""
    params = []
    for row in TABLE[kind]:
        name = row.get("options", row.get("rules"))
        marks = [pytest.mark.slow] if "card-up" in name else []
        params.append(pytest.param(row, id=name, marks=marks))
    return pytest.mark.parametrize("row", params)


@pytest.fixture(autouse=True)
def in_the_folder(monkeypatch):
    monkeypatch.chdir(DATA)


@rows("rounds")
def test_rounds(row):
    together = cli_json(f"odds {row['options']}")["round"]
    for key in row.keys() & {"mean_cents", "variance"}:
        assert Fraction(together[key]) == Fraction(row[key])


@rows("same")
def test_same(row):
    ours, theirs = (cli_json(f"odds {row[key]}")["round"] for key in ("options", "same_as"))
    assert ours == theirs


@rows("houses")
def test_houses(row):
    house = cli_json(f"house {row['options']} --deals 100k --rounds 1")
    assert {key: Fraction(text) for key, text in house["exact"].items()} == {
        key: Fraction(row[key]) for key in ("mean_cents", "variance")
    }
    assert (
        abs(house["dealt"]["mean_cents"] - Fraction(row["mean_cents"]))
        < 4 * house["dealt"]["standard_error_cents"]
    )
    assert house["dealt"]["sd_cents"] == pytest.approx(
        math.sqrt(Fraction(row["variance"])), rel=0.015
    )


@rows("periods")
def test_periods(row):
    house = cli_json(f"house {row['options']} --deals 200k")
    for key in row.keys() - {"options"}:
        assert house[key] == pytest.approx(row[key], abs=0.003)


@rows("long_runs")
def test_long_runs(row):
    found = cli_json(f"odds {row['options']}")["bets"][row["bet"]]["long_run"]
    assert Fraction(found["house_edge"]) == Fraction(row["house_edge"])
    for key in ("average_cents", "rounds_between"):
        assert found["meters"][row["meter"]][key] == row[key]


@rows("settlements")
def test_settlements(row):
    rules = tc.Rules.load(row["rules"])
    done = tc.settle_table(
        rules, **{key: row[key] for key in row.keys() & {"dealer", "seats", "board"}}
    )
    assert ([seat.net_cents for seat in done.seats], done.bank_net_cents) == (
        row["nets"],
        row["bank"],
    )
    # A meter that the row does not give has no stake on it, and so stays as it was.
    assert done.meters == {**rules.table.meters, **row.get("meters", {})}
