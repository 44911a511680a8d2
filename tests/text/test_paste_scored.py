"""The paytables of the shoe and the scored games, as casinos print them."""

import pytest

import threecard as tc
from threecard.text.notation.pays import pay_text
from threecard.text.paytables.reader import read_paytable

PRINTS = [
    (
        "21-plus-3",
        "21-plus-3",
        "21+3 Pay Table\nSuited Trips 100:1\nStraight Flush 35:1\nThree of a Kind 33:1\n"
        "Straight 10:1\nFlush 5:1",
        "5-10-33-35-100",
    ),
    (
        "21-plus-3",
        "21-plus-3",
        "Suited three of a kind 9 to 1\nStraight flush 9 to 1\nThree of a kind 9 to 1\n"
        "Straight 9 to 1\nFlush 9 to 1",
        "9-9-9-9-9",
    ),
    (
        "21-plus-3",
        "top-3",
        "Top 3\nThree of a Kind (Suited) 250 to 1\n"
        "Straight Flush 180 to 1\nThree of a Kind 90 to 1",
        "90-180-250",
    ),
    (
        "21-plus-3",
        "lucky-lucky",
        "Lucky Lucky\nSuited 777 200 to 1\nSuited 678 100 to 1\nUnsuited 777 50 to 1\n"
        "Unsuited 678 30 to 1\nSuited 21 10 to 1\nUnsuited 21 3 to 1\nAny 20 2 to 1\nAny 19 2 to 1",
        "2-3-10-30-50-100-200",
    ),
    (
        "21-plus-3",
        "lucky-lucky",
        "Hand\tPays\n7-7-7 suited\t500\n6-7-8 suited\t100\n7-7-7\t50\n6-7-8\t30\n21 suited\t15\n"
        "21\t3\n19 or 20\t2",
        "2-3-15-30-50-100-500",
    ),
    (
        "rummy",
        "rummy-bonus",
        "Total points | Pays\nA-2-3 suited | 50 to 1\n0 | 25 to 1\n1-6 | 2 to 1\n7-10 | 1 to 1\n"
        "11-12 | 4 to 1",
        "1-2-4-25-50",
    ),
    (
        "rummy",
        "rummy-bonus",
        "Suited A-2-3: 100\n0 points: 20\n1 to 6 points: 2\n7 to 10 points: 1\n11 or 12 points: 4",
        "1-2-4-20-100",
    ),
    ("three-card-baccarat", "tie", "Tie 25 to 1", "25"),
]


@pytest.mark.parametrize(("rules", "bet", "printed", "shorthand"), PRINTS)
def test_a_print_reads_as_its_shorthand(rules, bet, printed, shorthand):
    pasted = tc.Rules.load(rules, pays={bet: printed})
    assert pasted.wagers[bet].pays == tc.Rules.load(rules, pays={bet: shorthand}).wagers[bet].pays
    assert pasted.wagers[bet].pays != tc.Rules.load(rules).wagers[bet].pays


@pytest.mark.parametrize(
    ("rules", "bet", "printed"),
    [
        ("21-plus-3", "lucky-lucky", "Suited 21 15 to 1\n21 3 to 1\n20 2 to 1\n19 1 to 1"),
        ("21-plus-3", "lucky-lucky", "Suited 21 15 to 1\n21 3 to 1\n20 2 to 1"),
        ("21-plus-3", "lucky-lucky", "Suited 21 15 to 1\n21 3 to 1\n18 1 to 1"),
        ("21-plus-3", "lucky-lucky", "Suited 21 15 to 1\n21 3 to 1\n22 5"),
        ("rummy", "rummy-bonus", "0 25 to 1\n1-5 2 to 1\n6-10 1 to 1"),
        ("rummy", "rummy-bonus", "0\t25\n1-5\t2\n6-10\t1"),
    ],
)
def test_scores_that_are_not_the_bets_lines_are_refused(rules, bet, printed):
    with pytest.raises(tc.ThreecardError, match="paytable: "):
        tc.Rules.load(rules, pays={bet: printed})


@pytest.mark.parametrize(
    "name", ["21-plus-3", "rummy", "three-card-blackjack", "three-card-baccarat"]
)
def test_each_bet_reads_back_from_the_names_of_its_lines(name):
    rules = tc.Rules.load(name)
    for bet, wager in rules.wagers.items():
        table = rules.paytable(bet)
        printed = "\n".join(f"{line.title} {pay_text(wager, line)}" for line in wager.lines)
        for text in (printed, table.text(wager)):
            assert read_paytable(table, text).pays == wager.pays, text
