"""Boards, rankings of one's own, low hands, wild cards and tables with no Ante."""

import copy
import dataclasses
import io
import pickle
import re

import pytest

import threecard as tc
from tests.helpers import cli, cli_json
from threecard.text.rule_files.rules import read_rules
from threecard.text.rule_files.writing import as_options, write_one_line, write_rules

ON_THE_BOARD = '--set \'bets.b={lines=[{when="%s", pays="9 to 1"}]}\''


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("odds --set 'ranking=pair > flush > pair > straight > trips'", "pair twice"),
        ("odds --set 'ranking=pair > flush > straight > trips'", "leaves out straight flush"),
        ("odds --set 'ranking=pair > full house > straight'", "not a hand to rank"),
        (
            "odds --set 'ranking=high card > pair > flush > straight > trips > sf'",
            "always the lowest",
        ),
        ("odds --set board=3", "0 to 2"),
        ("odds --rules four-card --set board=2", "three-card games"),
        ("odds --rules crazy-4 --set wild=2", "three-card games"),
        ("odds --set wild=2 --set wins=low", "wins=low"),
        ("odds --rules muflis", "teen-patti | wins=low"),
        ("odds --bet progressive=5", "progressive-stake=5"),
        ("odds --rules millionaire --bet millionaire=1", "fixed-stake = 1"),
        ("odds --rules millionaire --set meter=9000", "meters.mega"),
        ("odds --pays progressive=6-60-70-500", "no share of the meter"),
        ("odds --pays pair-plus=0-1-3-6-30-40", "for a losing hand"),
        ("odds --set wild=joker", "does not pick cards"),
        ("odds --rules millionaire --set board=0", "this table has none"),
        ("odds --rules millionaire --set board=1", "five cards"),
        ("odds " + ON_THE_BOARD % "board.total > 9", "this table has none"),
        ("odds --rules home --pays ante=none", "no bet left"),
        ("odds --pays play=none", "ante=none"),
        ("odds --rules teen-patti --pays ante-bonus=1-4-5", "comes with the Ante"),
        ("odds --rules teen-patti --strategy always", "no decision"),
        (
            "settle --rules millionaire --player AsKsQs --dealer 2c3c9d --bet millionaire=5",
            "look at the board",
        ),
        (
            "settle --rules millionaire --player AsKsQs --dealer 2c3c9d --board 'As Js' "
            "--bet millionaire=5",
            "As",
        ),
        ("settle --player AsKsQs --dealer 2c3c9d --board 'Ts Js' --action play", "no board"),
    ],
)
def test_refusals(line, cause):
    ran = cli(line)
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err


@pytest.mark.parametrize(
    "line",
    [
        "standard | ante=none",
        "ultimate | ante=none | wild=Jh Js",
        "teen-patti | wins=low",
        "millionaire | ranking=sf > pair > flush > run > trips",
    ],
)
def test_they_read_back_and_have_fingerprints_of_their_own(line):
    rules = tc.Rules.load(line)
    assert read_rules(write_rules(rules)) == rules == tc.Rules.load(write_one_line(rules))
    assert write_rules(rules).startswith("format = 4")
    assert rules.fingerprint != tc.Rules.load(line.partition(" ")[0]).fingerprint
    assert cli_json("odds", *as_options(rules))["rules"] == write_one_line(rules)


def test_a_wild_card_makes_the_highest_hand_and_ties_a_natural_one():
    rules = tc.Rules.load(set={"wild": "2"})
    assert [
        tc.evaluate(cards, rules=rules).description
        for cards in ("2c Kd 7s", "2c 2d 9h", "2c 8h 3h")
    ] == [
        "a pair of kings",
        "a jack-high straight flush",
        "an ace-high flush",
    ]
    assert tc.evaluate("2c Kd 7s", rules=rules) == tc.evaluate("Kh Kc 7d", rules=rules)
    assert tc.hand(rules, "2c Kd 7s").description == "a pair of kings, with 2c as Kc"


@pytest.mark.parametrize("text", ["AK47", "ak47", "A-K-4-7", "A, K, 4 and 7"])
def test_wild_cards_as_players_spell_them(text):
    assert tc.Rules.load(set={"wild": text}).setting("wild") == "A K 7 4"


def test_with_the_low_hand_winning_every_sentence_says_so():
    rules = tc.Rules.load("standard | wins=low | qualifier=none")
    odds = tc.odds(rules, cents={"ante": 100})
    assert re.fullmatch(
        r"Play \S+ or lower.*, play .* or higher and fold the rest\.", odds.strategy_words
    )
    assert [row.hand.split()[-1] for row in odds.strategy_chart] == ["lower", "higher"]
    assert "qualifies with K-Q-9 or lower" in repr(rules.change(set={"qualifier": "K-Q-9"}))
    won = tc.settle(rules, player="7s 4h 2c", dealer="Ks 9d 3c", action="play")
    assert (won.net_cents, "lower hand wins" in won.lines[0].reason) == (200, True)
    assert (
        tc.odds(rules, strategy="9-5-2").strategy_words == "Play 9-5-2 or lower and fold the rest."
    )


@pytest.mark.parametrize(
    "line",
    [
        "odds",
        "hand 9s8s7s",
        "settle --player 9s8s2s --dealer 2c2d7h",
        "risk --bankroll 9 --rounds 9",
        "design pair-plus --edge 2..4",
        "house --seats 2 --deals 1000",
        "simulate --rounds 1000",
    ],
)
def test_a_teen_patti_player_never_reads_of_an_ante(line):
    ran = cli(f"{line} --rules teen-patti")
    assert ran.status == 0
    assert re.findall(r"\bAnte\b|\bPlay\b|[Ff]old|[Ff]lush|[Ss]traight|of a kind", ran.out) == []


def test_a_round_keeps_the_board_and_the_dealers_cards_from_every_walk_of_its_fields():
    dealt = tc.deal("millionaire", cents={"ante": 500, "millionaire": 500}, seed=1)
    assert (dealt.board, dealt.act("fold").board) == ((), ("7h", "5h"))
    assert not dataclasses.is_dataclass(dealt)
    assert pickle.loads(pickle.dumps(dealt)) == dealt == copy.deepcopy(dealt)


@pytest.mark.parametrize(
    ("board", "kind"),
    [
        ("Jd Td", None),
        ("", "unreadable"),
        ("Jd", "impossible"),
        ("Jd 9c", "impossible"),
        ("Jd Ad", "impossible"),
    ],
)
def test_a_logs_board_is_one_for_the_round(board, kind):
    log = f"""round,seat,player,dealer,Board,millionaire,net
1,1,Ad Kd Qd,9h 7c 5d,Jd Td,5,79995
1,2,8s 6d 3c,9h 7c 5d,{board},5,1995"""
    findings = tc.audit("millionaire", io.StringIO(log)).findings
    assert [finding.kind for finding in findings] == ([kind] if kind else [])


def test_a_suited_run_is_a_straight_flush_even_where_a_straight_is_higher():
    rules = tc.Rules.load(set={"ranking": "straight > trips > straight flush > flush > pair"})
    assert tc.evaluate("7d 6d 5d", rules=rules) < tc.evaluate("4d 3c 2d", rules=rules)
    counts = {
        one.name: one.combinations
        for one in tc.odds(rules, cents={"pair-plus": 100}).bets["pair-plus"].outcomes
    }
    assert (counts["Straight"], counts["Straight flush"]) == (720, 48)
