"""A form's fields are read afresh, and the picker's games and variations are data."""

import random

import pytest

import threecard as tc
from threecard.text.rule_files.catalogue import RULE_SETS, VARIATIONS
from threecard.text.rule_files.rules import read_fields
from threecard.text.rule_files.settings import SETTINGS
from threecard.text.rule_files.writing import display_title

SEVENS = {"lines": [{"name": "Sevens", "when": "player.count('7') == 3", "pays": "300 to 1"}]}


def test_each_field_gets_its_own_fault_in_any_order():
    sound = {"ties": "player", "bets.sevens": SEVENS, "pays.sevens": {"sevens": "200 to 1"}}
    unsound = {"max-win": "lots", "read": "A", "pays.prime": "3-4-5", "meters.mega": "7", "x": "1"}
    fields = list((sound | unsound).items())
    for seed in range(4):
        random.Random(seed).shuffle(fields)
        rules, faults = read_fields(tc.Rules.load(), dict(fields))
        assert rules == tc.Rules.load(set=sound)
        assert rules.wagers["sevens"].lines[0].pay.odds == 200
        assert set(faults) == set(unsound)
        assert "lots" in str(faults["max-win"])


@pytest.mark.parametrize(
    ("fields", "cure"),
    [
        ({"read": "A; J Q K"}, {"exposed": "1"}),
        ({"wild": "2", "wins": "low"}, {"wins": "high"}),
        ({"bank": "player"}, {"pays.progressive": ""}),
        ({"fold-forfeits": "sevens"}, {"bets.sevens": SEVENS}),
    ],
)
def test_a_fault_goes_with_its_cause(fields, cure):
    assert len(read_fields(tc.Rules.load(), fields)[1]) == 1
    assert read_fields(tc.Rules.load(), fields | cure)[1] == {}


def test_an_empty_field_is_none_or_else_the_bases_value():
    base = tc.Rules.load(set={"max-win": 50, "ties": "dealer"})
    rules, faults = read_fields(base, {"max-win": " ", "ties": "", "pays.prime": "", "meter": ""})
    assert faults == {}
    assert rules == tc.Rules.load(set={"ties": "dealer"}, pays={"prime": "none"})


@pytest.mark.parametrize(
    ("changes", "part"),
    [
        ({"lines": [*SEVENS["lines"], {"when": "wun", "pays": "1"}]}, "when-1"),
        ({"lines": [{"when": "won", "pays": ""}]}, "pays-0"),
        ({"stake": "progressive", "meters": {"big": {"reset": 1, "share": "x"}}}, "meter-share-0"),
    ],
)
def test_a_fault_in_a_written_bet_says_which_part(changes, part):
    _, faults = read_fields(tc.Rules.load(), {"bets.sevens": SEVENS | changes})
    assert faults["bets.sevens"].part == part


@pytest.mark.parametrize("name", RULE_SETS)
def test_a_bundled_set_has_a_title_its_own_bet_and_settings_that_read_back(name):
    rules = tc.Rules.load(name)
    assert display_title(rules) == RULE_SETS[name].title
    assert rules.own_bet == RULE_SETS[name].bet
    assert read_fields(rules, rules.settings()) == (rules, {})


@pytest.mark.parametrize("variation", VARIATIONS, ids=lambda variation: variation.name)
def test_a_variation_is_known_by_its_title(variation):
    rules = tc.Rules.load(variation.base, set=variation.changes)
    assert display_title(rules) == variation.title
    assert display_title(rules.change(set={"fee": 1})).endswith(", with house rules")


@pytest.mark.parametrize("key", SETTINGS)
def test_the_example_of_each_setting_can_be_read(key):
    setting = SETTINGS[key]
    assert setting.text(setting.value(setting.example, tc.Rules.load())) != "none"
