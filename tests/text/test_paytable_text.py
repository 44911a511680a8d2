from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import threecard as tc
from threecard.core.amounts import read_cents
from threecard.text.notation.cards import read_loose_cards
from threecard.text.paytables.reader import read_paytable
from threecard.text.rule_files.rules import read_one_line, read_rules
from threecard.text.rule_files.settings import SETTINGS

PAYTABLES = {
    bet: rules.paytable(bet)
    for rules in (tc.Rules.load("four-card"), tc.Rules.load())
    for bet in rules.usual_bets
}


def read(bet, text):
    wager = read_paytable(PAYTABLES[bet], text)
    return wager and PAYTABLES[bet].text(wager)


USUAL = [
    *(
        "1-3-6-30-40",
        "40/30/6/3/1",
        "40:1 30:1 6:1 3:1 1:1",
        "40 to 1, 30 to 1, 6 to 1, 3 to 1, 1 to 1",
        "40, 30, 6, 3, 1",
        "1 3 6 30 40",
        "40–30–6–3–1",
        "1,3,6,30,40",
        "1 - 3 - 6 - 30 - 40",
    ),
    "Pair Plus\nHand\tPays\nStraight Flush 40 to 1\n3 of a Kind: 30:1\n"
    "Straight 6 – 1\nFlush3-to-1\nPair even money",
    "PAIR PLUS PAY TABLE 2\r\n\r\nTrips ..... 30-1\r\nOne pair 1\r\n"
    "straight flush 41 for 1\r\nFLUSH = "
    "3/1\r\nstraight pays 6x",
    "pair 1, flush 3, straight 6, three of a kind 30, straight flush 40",
    "| Hand | Pays |\n|---|---|\n| Straight flush | 40 to 1 |\n| Trips | 30 to 1 |\n"
    "| Straight | 6 |\n| Flush | "
    "3 |\n| Pair | 1 |",
    "Pair Plus\nStraight Flush\n40 to 1\nThree of a Kind\n30 to 1\nStraight\n6 to 1\n"
    "Flush\n3 to 1\nPair\n1 to 1",
    "40 to 1 Straight Flush\n30 to 1 3 of a kind\n6 to 1 Straight\n3 to 1 Flush\n"
    "1 to 1 Pair\nAll other hands lose",
    "# Saved 2021\nPays,Hand\n40 to 1,Straight Flush\n30 to 1,Three of a Kind\n"
    "6 to 1,Straight\n3 to "
    "1,Flush\n1 to 1,Pair",
    "Pair Plus: 1-3-6-30-40",
    "Pair Plus\t\tProgressive\nHand\tPays\tHand\tPays\nSF\t40\tSF\t100\n"
    "Trips\t30\tTrips\t90\nStraight\t6\nFlush\t3\nPair\t1",
    "Ante Bonus: 1-4-5\nPair Plus: 1-3-6-30-40",
    "1 Straight flush 40\n2 Trips 30\n3 Straight 6\n4 Flush 3\n5 Pair 1",
    "Straight flush: three suited cards in sequence 40 to 1\n"
    "Trips (three cards of the same rank) 30\nStraight 6\n"
    "Flush - three cards of one suit - 3\nPair 1\nDealer qualifies with Queen high or better",
    "Hand\tExample\tPays\nSF\t5-6-7 of clubs\t40\nTrips\t7-7-7\t30\nStraight\t4-5-6\t6\n"
    "Flush\tKh 9h 2h\t3\nPair\t9-9-2\t1",
    "Ante Bonus\t\tPair Plus\nSF\t5\tSF\t40\nTrips\t4\tTrips\t30\n"
    "Straight\t1\tStraight\t6\n\t\tFlush\t3\n\t\tPair\t1",
    "SF 200\nTrips 150\nStraight 30\nFlush 15\nPair 5\nAll pays shown are for a $5 bet",
    "SF 40 to 1\nTrips 30 to 1\nStraight 6 to 1\nFlush 3:1\nPair 1:1\nPayouts include your bet",
    "Pair Plus Bonus 2\nStraight flush 40\nTrips 30\nStraight 6\nFlush 3\nPair 1\n"
    "Less than a pair\t-1",
    "Straight Flush (40:1)\nTrips 30 to 1¹\nStraight . . . . 6 to one\nFlush 3:1 odds\nPair 1:1†",
    "3 Card Poker\n1-3-6-30-40",
    "Hand\t$5 bet pays\nStraight Flush\t$200\nTrips\t$150\nStraight\t$30\nFlush\t$15\nPair\t$5",
    "Pays per 5 wagered\nStraight Flush 200\nTrips 150\nStraight 30\nFlush 15\nPair 5",
    "Hand\tDecimal odds\nStraight Flush\t41.00\nTrips\t31.00\nStraight\t7.00\n"
    "Flush\t4.00\nPair\t2.00",
    "Hand\tReturn (including stake)\nStraight Flush\t41\nTrips\t31\nStraight\t7\nFlush\t4\nPair\t2",
    "Straight Flush 41\nTrips 31\nStraight 7\nFlush 4\nPair 2\n*All payouts are for 1",
    "Hand\tStraight Flush\tTrips\tStraight\tFlush\tPair\nPays\t40\t30\t6\t3\t1",
    "Straight Flush,40\nThree of a Kind,30\nStraight,6\nFlush,3\nPair,1",
    "sep=,\nFloor report,\n,\nHand,Pays\nStraight Flush,40\nTrips,30\nStraight,6\nFlush,3\nPair,1",
    "Hand,Pays,\nStraight Flush,40,\nTrips,30,\nStraight,6,\nFlush,3,\nPair,1,",
    "Floor report\t\nHand\tPays\nStraight Flush\t40\t\nTrips\t30\t\nStraight\t6\t\n"
    "Flush\t3\t\nPair\t1\t",
    ";Hand;;Pays\n;Straight Flush;;40\n;Trips;;30\n;Straight;;6\n;Flush;;3\n;Pair;;1",
    '"Straight Flush";"40 to 1"\n"Three of a Kind";"30 to 1"\nStraight;6\nFlush;3\nPair;1',
]


@pytest.mark.parametrize("text", USUAL)
def test_the_usual_pair_plus_as_people_write_it(text):
    assert read("pair-plus", text) == "1-3-6-30-40"


@pytest.mark.parametrize(
    ("bet", "text", "expected"),
    [
        ("pair-plus", "200-40-30-6-3-1", "1-3-6-30-40-200"),
        ("pair-plus", "1-4-4-30-30", "1-4-4-30-30"),
        ("pair-plus", "1,5-3-6-30-1,000", "1.5-3-6-30-1000"),
        (
            "pair-plus",
            "Royal Flush 1,000 to 1; Flush 3 to 2; Pair Push",
            "pair Push; flush 3 to 2; mini-royal 1,000 to 1",
        ),
        (
            "pair-plus",
            "A-K-Q suited 500 for 1\nStraight 12.5",
            "straight 12.5 to 1; mini-royal 499 to 1",
        ),
        (
            "pair-plus",
            "Mini Royal (A-K-Q suited) 100:1\nflush 7 to 3",
            "flush 7 to 3; mini-royal 100 to 1",
        ),
        ("pair-plus", "A-K-Q suited $1,000 bonus\nPair 1", "pair 1 to 1; mini-royal 1,000 credits"),
        ("pair-plus", "Straight 6½ to 1", "straight 6.5 to 1"),
        (
            "six-card",
            "Six card royal $1M\nTrips 5",
            "three-of-a-kind 5 to 1; six-card-royal 1,000,000 credits",
        ),
        (
            "six-card",
            "6-Card Super Royal (Diamonds) $1,000,000\n"
            "6-Card Super Royal (Hearts, Spades, Clubs) $100,000\nTrips 5",
            "three-of-a-kind 5 to 1; six-card-royal 100,000 credits; "
            "six-card-royal-in-diamonds 1,000,000 credits",
        ),
        ("mini-royal", "5000-1", "5000"),
        ("mini-royal", "Mini Royal\n4,000 to 1", "4000"),
        ("six-card", "5-10-15-25-50-200-1,000-100,000", "5-10-15-25-50-200-1000-100000"),
        (
            "six-card",
            "6 Card Bonus\nRoyal 1000-1\nQuads 50-1",
            "four-of-a-kind 50 to 1; royal-flush 1,000 to 1",
        ),
        ("prime", "All 6 cards same color 5 to 1\n3 cards of the same colour 3 to 1", "3-5"),
        ("progressive", "100%/500/100/60", "60-100-500"),
        ("progressive", "Trips 60\nStraight flush 70 for 1\nMini royal 500", "60-70-500"),
        ("aces-up", "Pair of Aces 1\n2 Pair 3 to 1", "pair-of-aces 1 to 1; two-pair 3 to 1"),
        (
            "pair-plus",
            "Flush 3\nPair 1\nAll other hands push",
            "high-card-or-better Push; pair 1 to 1; flush 3 to 1",
        ),
        ("pair-plus", "Straight or flush: 4 to 1", "flush 4 to 1; straight 4 to 1"),
        ("pair-plus", "Mini royal\t-\nFlush\t3\nPair\tN/A", "flush 3 to 1"),
        ("ante-bonus", "None", "None"),
        (
            "ante-bonus",
            "Ante Bonus\t\tPair Plus\nSF\t5\tSF\t40\nTrips\t4\tTrips\t30\n"
            "Straight\t1\tStraight\t6\n\t\tFlush\t3\n\t\tPair\t1",
            "1-4-5",
        ),
        (
            "progressive",
            "Pays on a $5 bet\nAKQ spades 100%\nMini royal $2,500\nSF $350\nTrips $300",
            "60-70-500",
        ),
        ("pair-plus", "Pair (jacks or better) 1", "pair-of-jacks-or-better 1 to 1"),
        ("pair-plus", "Flush 3\nPair 1\nAce high push", "ace-high Push; pair 1 to 1; flush 3 to 1"),
        ("pair-plus", "Three aces 60\nTrips 30", "three-of-a-kind 30 to 1; three-aces 60 to 1"),
        (
            "pair-plus",
            "Pair or better 1\nFlush 3\nStraight 6\nTrips 30\nStraight flush 40",
            "1-3-6-30-40",
        ),
    ],
)
def test_other_forms(bet, text, expected):
    assert str(read(bet, text)) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1-3-6-30", "4 numbers, but needs 5"),
        ("1-6-3-30-40", "rises and falls"),
        ("1,3,6,30,40,200", "two ways"),
        ("Flsh 3 to 1", "'Flsh' is not a line.*Did you mean 'flush'"),
        ("Five of a kind 100 to 1\nPair 1", "'Five of a kind' is not a line"),
        ("Trips 30\n3 of a kind 25", "'3 of a kind' repeats"),
        ("Pair 1\nFlush\nStraight 6", "'Flush' needs a hand and then its pay"),
        ("Mini Royal Bonus 200:1\nPair 1", "'Mini Royal Bonus' is not a line"),
        ("Mini Royal Bonus 200\nPair 1", "'Mini Royal Bonus' is not a line"),
        ("AKQ suited 200 (max 5000)\nPair 1", "AKQ suited 200"),
        ("Mystery Bonus 200\nPair 1", "'Mystery Bonus' is not a line"),
        ("Pair 1\nLess than a pair 2-1", "'Less than a pair' is not a line"),
        ("Straight Flush,40,1\nPair,1,1", "two ways"),
        ("40:1 Stright Flush\nPair 1", "Stright Flush"),
        ("Straight Flush forty to one\nPair 1", "Straight Flush forty"),
        ("Royal Flush 1.000 to 1", "thousands mark"),
        (
            "Straight Flush 40 to 1 (max $5,000)\nPair 1",
            "'max' is not understood.*A cap is the rule max-win",
        ),
        (
            "Straight Flush 40 to 1 (dealer must qualify)\nPair 1",
            "'dealer must qualify' is not understood",
        ),
        ("6 CARD BONUS\nStraight Flush 200\nFlush 15", "headed '6 CARD BONUS', which is another"),
        ("Flush 3\nPair (JJ+) 1 to 1", "'JJ\\+' is not understood"),
        ("Flush+ 3\nPair 1", "'\\+' is not understood"),
        ("Flush 3\nPair 1\nWins are paid only if the dealer qualifies", "'only' is not understood"),
        ("Flush 3\nPair 1\nPays never include your bet", "'never' is not understood"),
        ("Pair Plus, for 1\nFlush 4\nPair 2\nAll pays are to 1", "two meanings"),
        ("Pays for 1\n2-4-7-31-41", "Shorthand is always 'to 1'"),
        ("Flush 3\nPair 1\nSuited\nStraight 40", "'Suited' is not understood"),
        ("Three aces or kings 100\nPair 1", "'Three aces' needs a hand and then its pay"),
        ("Flush 3\nPair 1\nA natural pays 100 to 1", "natural"),
        ("Hand\tCombinations\nFlush\t1,096\nPair\t3,744", "No pays found"),
        ("3:1", "odds with no hand"),
        ("Title\n" * 300, "too long"),
        ("Flush -3", "not a pay"),
        ("-1-3-6-30-40", "negative"),
        ("Flush 3 to 0", "limit"),
        ("Flush 2000000000", "limits"),
        ("Flush 100%", "share of a meter"),
        ("", "No pays found"),
        pytest.param("x" * 1_000_001, "1 MB", id="huge"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(tc.ThreecardError, match=cause):
        read_paytable(PAYTABLES["pair-plus"], text)


PIECES = [
    "pair",
    "flush",
    "royal",
    "trips",
    " to ",
    " for ",
    "push",
    "1,000",
    "%",
    "none",
    "=",
    "|",
    "standard|",
    "format=1\n",
]
NOISE = st.one_of(
    st.text(),
    st.lists(st.sampled_from([*PIECES, *"0123456789-/,.:; \n()eQs"]), max_size=14).map("".join),
)


@settings(max_examples=100)
@given(NOISE)
def test_readers_fail_only_with_our_own_errors(text):
    for reader in (read_cents, read_loose_cards, read_rules, read_one_line):
        with suppress(tc.ThreecardError):
            reader(text)
    for key in SETTINGS:
        with suppress(tc.ThreecardError):
            tc.Rules.load(set={key: text})
    for kind in PAYTABLES.values():
        try:
            table = read_paytable(kind, text)
        except tc.ThreecardError:
            continue
        assert table is None or read_paytable(kind, kind.text(table)) == table


def test_a_mini_royal_in_the_other_suits():
    text = (
        "AKQ Spades 100%\nAKQ Hearts/Diamonds/Clubs $500\nStraight flush $100\nThree of a kind $90"
    )
    assert read("progressive", text) == (
        "three-of-a-kind 90 credits; straight-flush 100 credits; mini-royal 500 credits; "
        "mini-royal-spades 100% of the meter"
    )
