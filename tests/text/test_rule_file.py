import subprocess
import sys
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import threecard as tc
from tests.helpers import ROOT
from threecard.text.rule_files.catalogue import BUNDLED, SHAPES
from threecard.text.rule_files.rules import read_one_line, read_rules
from threecard.text.rule_files.writing import (
    as_options,
    display_title,
    rules_title,
    write_one_line,
    write_rules,
)

PAYS = st.sampled_from(
    ["push", "1 to 1", "3 to 2", "22 to 7", "129 to 128", "12.5", "1,000", "500 for 1", "999999999"]
)
CHANGES = {
    "ties": st.sampled_from(["player", "dealer"]),
    "qualifier": st.sampled_from(["none", "K", "ace high"]),
    "raises": st.sampled_from(["1,2", [3]]),
    "meter": st.sampled_from(["11,520.25", 0]),
    "meter-share": st.just("12.5%"),
    "envy": st.sampled_from(["none", {"straight-flush": "1,000.50"}]),
    "main-limits": st.sampled_from(["0.50 to 1,000", [1, 2]]),
}


@settings(max_examples=25)
@given(
    st.sampled_from(["standard", "four-card"]),
    st.fixed_dictionaries({}, optional=CHANGES),
    st.data(),
)
def test_rules_survive_a_file_and_one_line(base, changes, data):
    rules = tc.Rules.load(base)
    tables = {
        bet: st.dictionaries(st.sampled_from(rules.paytable(bet).keys), PAYS, min_size=1)
        | st.just("none")
        for bet in rules.usual_bets
    }
    rules = rules.change(set=changes, pays=data.draw(st.fixed_dictionaries({}, optional=tables)))
    assert read_rules(write_rules(rules)) == rules
    assert read_one_line(write_one_line(rules)) == rules
    words = as_options(rules)
    options = [
        (flag, *text.split("=", 1)) for flag, text in zip(words[::2], words[1::2], strict=True)
    ]
    loaded = tc.Rules.load(
        next((option[1] for option in options if option[0] == "--rules"), "standard"),
        pays=[option[1:] for option in options if option[0] == "--pays"],
        set=[option[1:] for option in options if option[0] == "--set"],
    )
    assert loaded == rules


def test_the_standard_progressive_costs_the_same_today_and_in_the_long_run():
    progressive = tc.odds().bets["progressive"]
    assert progressive.house_edge == progressive.long_run.house_edge == Fraction(61, 221)


@pytest.mark.parametrize("name", BUNDLED)
def test_no_bundled_set_warns_about_its_own_pays(name):
    assert tc.Rules.load(name).to_dict()["warnings"] == []


@pytest.mark.parametrize(
    ("text", "balance_cents", "reset_cents"),
    [
        ('format = 4\nbase = "standard"', 542_000, 100_000),
        ('format = 3\nbase = "standard"', 1_000_000, 1_000_000),
        ('format = 2\nbase = "brag"\nmeter = 7', 700, 1_000_000),
        ('format = 1\ngame = "three-card"\npays.progressive = "9-10-50"', 1_000_000, 1_000_000),
    ],
)
def test_a_file_keeps_the_meter_of_its_format(text, balance_cents, reset_cents):
    rules = read_rules(text)
    assert rules.table.meters == {"progressive": balance_cents}
    assert rules.meters["progressive"].reset_cents == reset_cents


def test_stored_rules_may_have_keys_that_describe_no_bet():
    millionaire = tc.Rules.load("millionaire")
    assert read_rules('format = 3\nbase = "millionaire"\nmeter-reset = 5') == millionaire
    assert read_one_line("millionaire | meter-reset=5", stored=True) == millionaire


@pytest.mark.parametrize(
    ("bet", "shorthand", "labelled"),
    [
        ("prime", "0-4", "three of one colour push; six of one colour 4"),
        ("ante-bonus", "0-4-5-50", "straight push; trips 4; straight flush 5; mini royal 50"),
        ("progressive", "6-60-70-500", "trips 6; sf 60; mini royal 70; mini royal spades 500"),
    ],
)
def test_stored_shorthand_keeps_its_meaning(bet, shorthand, labelled):
    meant = tc.Rules.load(pays={bet: labelled})
    assert read_one_line(f"standard | {bet}={shorthand}", stored=True) == meant
    assert read_one_line(write_one_line(meant)) == meant
    old_file = read_rules(f'format = 3\nbase = "standard"\npays.{bet} = "{shorthand}"')
    assert old_file.wagers[bet].lines == meant.wagers[bet].lines


def test_ones_own_rules_may_have_the_name_of_a_bundled_set():
    rules = read_rules('format = 2\nname = "brag"\nbase = "home"\nties = "player"')
    assert rules.rule_set is None
    assert rules_title(rules) == display_title(rules) == "brag"
    assert write_one_line(rules) == "home | ties=player"


# The package's own `__init__` imports the engines, so an empty one stands in for it.
WITHOUT_NUMPY = """import sys, types
sys.modules["numpy"] = None
sys.modules["threecard"] = types.ModuleType("threecard")
sys.modules["threecard"].__path__ = sys.argv[1:]
from threecard.text.rule_files.writing import BUNDLED, bundled_rules, write_one_line
print(*(write_one_line(bundled_rules(name)) for name in BUNDLED))"""


def test_loading_and_writing_rules_need_no_numpy():
    printed = subprocess.check_output([sys.executable, "-c", WITHOUT_NUMPY, *tc.__path__])
    assert tuple(printed.decode().split()) == BUNDLED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_windows_saves_it(tmp_path, encoding):
    text = 'Format = 1\r\nname = "Café"\r\nbase = "Standard"\r\nFold_Forfeits = ["Pair Plus"]\r\n'
    path = tmp_path / "mine.toml"
    path.write_bytes(text.encode(encoding))
    rules = tc.Rules.load(path)
    assert (rules.name, rules.fold_forfeits) == ("Café", ("pair-plus",))


def test_utf_16_with_no_mark_is_named_as_the_cause(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_bytes('format = 4\nbase = "home"'.encode("utf-16-le"))
    with pytest.raises(tc.ThreecardError, match="Save it as UTF-8"):
        tc.Rules.load(path)


def test_a_file_copied_from_a_page():
    assert read_rules('```toml\nformat =\xa01\nbase = "ｈｏｍｅ"\n```') == tc.Rules.load("home")


def test_a_file_without_a_base_offers_only_the_bets_it_lists():
    rules = read_rules('format = 1\ngame = "three-card"\n[pays]\npair-plus = [1, 4, 6, 30, 40]')
    assert rules.bets == ("ante", "pair-plus")
    assert rules.qualifying_hand.name == "Q-3-2"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            'format = 1\nbase = "standard"\ntise = "push"',
            "'tise' is not a key.*Did you mean 'ties'",
        ),
        ('format = 1\nbase = "standard"\nties = "plyer"', "ties: 'plyer'.*Did you mean 'player'"),
        ('format = 1\nbase = "standard"\n[pays]\npair-pls = "none"', "Did you mean 'pair-plus'"),
        (
            'format = 1\nbase = "standard"\n[pays.prime]\nfloosh = 3',
            "'floosh' is not a line of Prime",
        ),
        ('format = 1\nbase = "standard"\n[pays]\nties = "push"', "Move it above"),
        ('format = 1\nbase = "standard"\nexposed = 4', "from 0 to 3"),
        ('format = 1\nbase = "standard"\nbank = "player"', "bank has no meter"),
        ("format = 5\nnovelty = 1", "Upgrade"),
        ('base = "standard"', "format = 4"),
        ("format = 1", "game"),
        ("format = ", "not valid TOML"),
    ],
)
def test_mistakes_are_refused_with_a_remedy(text, cause):
    with pytest.raises(tc.ThreecardError, match=cause):
        read_rules(text)


def test_a_large_file_is_refused(tmp_path):
    path = tmp_path / "big.toml"
    path.write_text("#" * 1_000_001)
    with pytest.raises(tc.ThreecardError, match="1 MB"):
        tc.Rules.load(path)


def test_one_line_never_opens_a_path():
    with pytest.raises(tc.ThreecardError, match="not a bundled rule set"):
        read_one_line(str(ROOT / "examples" / "my-casino.toml"))


def test_the_fingerprint_follows_the_pays_and_not_the_name():
    changed = tc.Rules.load(pays={"pair-plus": "1-4-6-30-40"})
    assert (
        changed.fingerprint == tc.Rules.load("original").fingerprint != tc.Rules.load().fingerprint
    )
    assert changed.shape == SHAPES["three-card"]
