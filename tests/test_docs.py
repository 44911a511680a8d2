"""The examples in the README and the manual are run."""

import doctest
import re
import runpy
from fractions import Fraction
from itertools import combinations

import pytest

import threecard as tc
from tests.helpers import ROOT, cli
from tests.oracle import poker
from threecard.game.settle import unit_stakes
from threecard.present.views.reading import bet_warnings
from threecard.text.rule_files.rules import read_rules
from threecard.text.rule_files.settings import SETTINGS

PAGES = {
    page: page.read_text(encoding="utf-8")
    for page in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))
}


def blocks(language):
    return [
        block
        for text in PAGES.values()
        for block in re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S)
    ]


@pytest.mark.parametrize("block", blocks("console"), ids=lambda block: block.splitlines()[0])
def test_commands_print_what_is_shown(block, monkeypatch):
    monkeypatch.chdir(ROOT)
    line, shown = block.split("\n", 1)
    printed = cli(line.removeprefix("$ threecard ")).out
    assert doctest.OutputChecker().check_output(
        shown, printed, doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    ), printed


@pytest.mark.parametrize("block", blocks("pycon"), ids=range(len(blocks("pycon"))))
def test_python_examples(block):
    result = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(block, {}, "example", None, 0)
    )
    assert result.attempted > result.failed == 0


def counted(rules, bet, holds):
    """The share of the player's hands that a bet wins with, by the engine and by the oracle."""
    hands = list(combinations(poker.DECK, 3))
    return tc.odds(rules, cents={bet: 100}).bets[bet].hit_rate, Fraction(
        sum(map(holds, hands)), len(hands)
    )


RULE_FILES = {rules.name: rules for rules in map(read_rules, blocks("toml"))}


@pytest.mark.parametrize("block", blocks("toml"), ids=range(len(blocks("toml"))))
def test_each_rule_file_is_priced_and_dealt_alike(block):
    rules = read_rules(block)
    cents = unit_stakes(rules)
    assert not any("never be paid" in warning for warning in bet_warnings(rules, rules.wagers))
    assert tc.simulate(rules, cents=cents, rounds=500_000, seed=1).fit_p_value > 0.001


def test_the_recipe_for_a_side_bet():
    ours, theirs = counted(
        RULE_FILES["sevens"], "sevens", lambda hand: [rank for rank, _ in hand].count(7) == 2
    )
    assert ours == theirs
    (block,) = (block for block in blocks("toml") if "[bets.sevens]" in block)
    four_card = tc.odds(
        read_rules(block.replace("standard", "four-card")), cents={"ante": 100, "sevens": 100}
    )
    assert four_card.bets["ante"].house_edge == tc.odds("four-card").bets["ante"].house_edge


def test_the_recipes_for_a_house_rule_and_a_game():
    def net(name, player, action):
        rules = RULE_FILES[name]
        return tc.settle(
            rules, player=player, dealer="Jh 7c 3d", action=action, cents={"ante": 100}
        ).net_cents

    assert net("play always has action", "Ks 9h 4c", "play") == 200
    assert net("blind brag", "As 2h 3c", "play-2x") == 300
    with pytest.raises(tc.ThreecardError, match="flush"):
        net("blind brag", "As Ah 3c", "play-2x")


def test_the_example_scripts(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    bot = runpy.run_path(str(ROOT / "examples" / "bot.py"))
    assert (
        bot["expected_cents"]
        == 1000 * tc.odds(cents={"ante": 1000}, strategy="K-3-2").round.mean_cents
    )
    assert 0 < abs(bot["net_cents"] - bot["expected_cents"]) < 4 * 1600 * 1000**0.5
    invented = runpy.run_path(str(ROOT / "examples" / "new_side_bet.py"))
    assert 0.04 <= tc.odds(invented["rules"]).bets["sevens"].house_edge <= 0.05
    assert "Lucky Sevens" in (tmp_path / "sevens.html").read_text(encoding="utf-8")
    assert "Net over 1,000 rounds" in capsys.readouterr().out


def test_example_files():
    assert (ROOT / "examples" / "bad-beat.toml").read_text() in blocks("toml")
    assert tc.Rules.load(ROOT / "examples" / "my-casino.toml").fold_forfeits == ("pair-plus",)
    assert tc.Rules.load(
        pays={"pair-plus": (ROOT / "examples" / "pair-plus.txt").read_text()}
    ) == tc.Rules.load("original")


def test_links_lead_somewhere():
    links = [
        page.parent / link
        for page, text in PAGES.items()
        for link in re.findall(r"\]\(([^)#:]+)[#)]", text)
    ]
    assert links
    assert [link for link in links if not link.exists()] == []


def test_every_rule_is_documented():
    assert [key for key in SETTINGS if f"`{key}`" not in PAGES[ROOT / "docs" / "rules.md"]] == []
