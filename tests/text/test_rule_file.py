import pytest
from hypothesis import given
from hypothesis import strategies as st

import threecard as tc
from tests.helpers import ROOT, cli
from threecard.text.rule_files.catalogue import SHAPES
from threecard.text.rule_files.rules import read_one_line, read_rules
from threecard.text.rule_files.writing import as_options, write_one_line, write_rules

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


@given(
    st.sampled_from(["standard", "four-card"]),
    st.fixed_dictionaries({}, optional=CHANGES),
    st.data(),
)
def test_rules_survive_a_file_and_one_line(base, changes, data):
    kinds = tc.Rules.load(base).templates
    tables = {
        name: st.dictionaries(st.sampled_from(kind.usual), PAYS, min_size=1) | st.just("none")
        for name, kind in kinds.items()
    }
    rules = tc.Rules.load(
        base, set=changes, pays=data.draw(st.fixed_dictionaries({}, optional=tables))
    )
    assert read_rules(write_rules(rules)) == rules
    assert read_one_line(write_one_line(rules)) == rules
    assert read_rules(cli("rules", *(as_options(rules) or ["standard"])).out) == rules


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_file_as_windows_saves_it(tmp_path, encoding):
    text = 'Format = 1\r\nname = "Café"\r\nbase = "Standard"\r\nFold_Forfeits = ["Pair Plus"]\r\n'
    (path := tmp_path / "mine.toml").write_bytes(text.encode(encoding))
    rules = tc.Rules.load(path)
    assert (rules.name, rules.fold_forfeits) == ("Café", ("pair-plus",))


def test_a_file_copied_from_a_page():
    assert read_rules('```toml\nformat =\xa01\nbase = "ｈｏｍｅ"\n```') == tc.Rules.load("home")


def test_a_file_without_a_base_offers_only_the_bets_it_lists():
    rules = read_rules('format = 1\ngame = "three-card"\n[pays]\npair-plus = [1, 4, 6, 30, 40]')
    assert rules.bets == ("ante", "pair-plus")
    assert rules.qualifier == tc.Rules.load().qualifier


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
        ("format = 4\nnovelty = 1", "Upgrade"),
        ('base = "standard"', "format = 3"),
        ("format = 1", "game"),
        ("format = ", "not valid TOML"),
    ],
)
def test_mistakes_are_refused_with_a_remedy(text, cause):
    with pytest.raises(tc.ThreecardError, match=cause):
        read_rules(text)


def test_a_large_file_is_refused(tmp_path):
    (path := tmp_path / "big.toml").write_text("#" * 1_000_001)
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
