"""Known tables, printed in mixed layouts, names, notations and clutter, and read back."""

import random
import re
from fractions import Fraction

import pytest

import threecard as tc
from threecard.text.paytables.reader import read_paytable

PAYTABLES = {
    bet: rules.paytable(bet)
    for rules in (tc.Rules.load("four-card"), tc.Rules.load())
    for bet in rules.usual_bets
}
NAMES = {
    "pair": ["Pair", "One Pair", "Any pair", "pairs"],
    "pair-of-aces": ["Pair of Aces", "Aces"],
    "two-pair": ["Two Pair", "2 Pairs"],
    "flush": ["Flush", "Colour", "flushes"],
    "straight": ["Straight", "Run", "straights"],
    "three-of-a-kind": ["Three of a Kind", "3 of a kind", "Trips", "Three-of-a-Kind"],
    "full-house": ["Full House", "full houses"],
    "four-of-a-kind": ["Four of a Kind", "4-of-a-kind", "Quads"],
    "straight-flush": ["Straight Flush", "straight flushes", "SF"],
    "royal-flush": ["Royal Flush", "Royal"],
}
NOTATIONS = ["{:,} to 1", "{}:1", "{}-1", "{}-to-1", "{}/1", "{}", "{}x", "{} TO 1"]
ABOVE = [
    "",
    "{title}",
    "{title} pay table",
    "Welcome to the Golden Palace\n{title}",
    "Updated March 2025\n\n{title} payouts:",
]
BELOW = [
    "",
    "All other hands lose",
    "*Maximum payout is $25,000 per round",
    "House edge: 7.28%",
    "Must be 21 or older to play at this casino.",
]


def rows(pattern):
    return lambda lines: "\n".join(
        pattern.format(hand, pay, 9000 // place**2) for place, (hand, pay) in enumerate(lines, 1)
    )


def in_a_sentence(pattern):
    return lambda lines: (
        ", ".join(pattern.format(*line) for line in lines[:-1])
        + f" and {pattern.format(*lines[-1])}."
    )


LAYOUTS = [
    *map(
        rows,
        [
            "{} {}",
            "{}: {}",
            "{}\t{}",
            "| {} | {} |",
            "{} ..... {}",
            "{1}\t{0}",
            "{1} - {0}",
            "• {} pays {}",
            "{}\n{}",
            "{1}\n{0}",
            "{} ({})",
        ],
    ),
    *map(
        in_a_sentence, ["{1} on {0}", "a {} pays {}", "{1} for a {0}", "{} is paid at odds of {}"]
    ),
    lambda lines: " ".join(f"{hand} {pay}" for hand, pay in lines),
    lambda lines: "; ".join(f"{hand} = {pay}" for hand, pay in lines),
    lambda lines: "\n".join("\t".join(part) for part in zip(("Hand", "Pays"), *lines, strict=True)),
    lambda lines: "\n".join(cell for part in zip(*lines, strict=True) for cell in part),
    lambda lines: (
        "Hand\tChance\tPays\n"
        + "\n".join(f"{hand}\t0.0{at}31\t{pay}" for at, (hand, pay) in enumerate(lines))
    ),
]


# Each makes its line another one, so a table that has one can only be refused.
QUALIFIERS = [
    "{} (JJ+)",
    "{} (red)",
    "natural {}",
    "{}, dealer qualifies",
    "not {}",
    "no {}",
    "{} with a joker",
    "{} (2nd time)",
    "{} > 9",
    "losing {}",
    "{} (Tuesdays)",
    "{} unless beaten",
    "half {}",
]
# Each with what it makes of a bare number: the odds. None if no table can be read with it.
FOOTERS = {
    "Payouts shown do not include your original bet.": lambda number: number,
    "Pays exclude the stake": lambda number: number,
    "Your wager is not included": lambda number: number,
    "Prizes never include your bet": lambda number: number,
    "These pays are not for 1": lambda number: number,
    "Minimum bet $5": lambda number: number,
    "Gambling problem? Call 1-800-GAMBLER": lambda number: number,
    "Payouts include your original bet.": lambda number: number - 1,
    "All pays are for 1": lambda number: number - 1,
    "The stake is not returned": lambda number: number - 1,
    "All pays shown are for a $5 bet": lambda number: number / 5,
    "Pays are per $10 wagered": lambda number: number / 10,
    "Wins are paid only when the dealer qualifies": None,
    "A straight in hearts pays double": None,
    "Pairs below sixes push": None,
    "A lucky hand wins 50 to 1": None,
    "5% commission on all wins": None,
    "Suited hands only": None,
}


def printed_table(dice, footer, qualifier="{}"):
    """Return a paytable, its pays by line, whether they are bare numbers, and a print of them."""
    table = PAYTABLES[dice.choice(["pair-plus", "pair-plus", "ante-bonus", "six-card", "aces-up"])]
    known = [text.split("-") for text in table.known]
    numbers = dice.choice([one for one in known if len(one) == len(table.shorthand)])
    pays = dict(zip(table.shorthand, map(Fraction, numbers), strict=True))
    notation = dice.choice(NOTATIONS)
    qualified = dice.choice(table.shorthand)
    lines = []
    for key, pay in pays.items():
        name = dice.choice(NAMES[key])
        label = qualifier.format(name) if key == qualified else name
        lines.append((label, notation.format(int(pay))))
    heading = dice.choice(ABOVE).format(title=table.bet.title)
    body = dice.choice(LAYOUTS)(lines[:: dice.choice([1, -1])])
    text = dice.choice(["\n", "\r\n", "\n\n"]).join([heading, body, footer])
    case = dice.choice([str, str, str.upper, str.lower])
    return table, pays, notation in ("{}", "{}x"), case(text)


def odds_read(table, text):
    """Return the odds by line, or None for a refusal."""
    try:
        wager = read_paytable(table, text)
    except tc.ThreecardError:
        return None
    assert not any(re.search(r"without .*\d", note) for note in wager.notes), repr(text)
    return {key: pay.odds for key, pay in wager.pays.items()}


def test_a_printed_table_reads_back():
    dice = random.Random(1)
    for _ in range(200):
        table, pays, _, text = printed_table(dice, dice.choice(BELOW))
        assert odds_read(table, text) == pays, repr(text)


@pytest.mark.parametrize("qualifier", QUALIFIERS)
def test_a_hand_with_a_qualifier_is_refused(qualifier):
    dice = random.Random(qualifier)
    for _ in range(12):
        table, _, _, text = printed_table(dice, dice.choice(BELOW), qualifier)
        assert odds_read(table, text) is None, repr(text)


@pytest.mark.parametrize(("footer", "odds_of"), FOOTERS.items(), ids=list(FOOTERS))
def test_a_footer_is_read_rightly_or_refused_and_never_changes_odds(footer, odds_of):
    dice = random.Random(footer)
    for _ in range(12):
        table, pays, is_bare, text = printed_table(dice, footer)
        read = odds_read(table, text)
        if odds_of is None:
            assert read is None, repr(text)
        elif is_bare:
            assert read in (None, {key: odds_of(pay) for key, pay in pays.items()}), repr(text)
        else:
            assert read == pays, repr(text)


def test_cells_that_were_run_together():
    text = "Pair Plus Straight Flush40 to 13 of a Kind30 to 1Straight6 to 1Flush3 to 1Pair1 to 1"
    assert PAYTABLES["pair-plus"].text(read_paytable(PAYTABLES["pair-plus"], text)) == "1-3-6-30-40"


def test_a_refusal_carries_what_was_understood():
    with pytest.raises(tc.ThreecardError, match="repeats") as refusal:
        read_paytable(PAYTABLES["pair-plus"], "Pair 1\nFlush 3 to 1\nTrips 30\n3 of a kind 25")
    assert refusal.value.understood == {"pair": "1", "flush": "3 to 1", "three-of-a-kind": ""}


def test_what_is_said_of_the_dealer_or_of_other_casinos_changes_no_pay():
    bonus = (
        "Even money for a straight, 4-to-1 for trips and 6-to-1 for a straight flush, "
        "regardless of the dealer's hand."
    )
    assert list(odds_read(PAYTABLES["ante-bonus"], bonus).values()) == [6, 4, 1]
    text = (
        "Pair 1 to 1\nFlush 4 to 1 (some casinos pay 3 to 1)\nStraight 6 to 1\n"
        "Trips 30 to 1\nStraight flush 40 to 1"
    )
    rules = tc.Rules.load(pays={"pair-plus": text})
    assert rules.fingerprint == tc.Rules.load(pays={"pair-plus": "1-4-6-30-40"}).fingerprint
    assert rules.wagers["pair-plus"].notes == ()


def test_a_line_in_doubt_opens_without_its_pay():
    with pytest.raises(tc.ThreecardError) as refusal:
        read_paytable(PAYTABLES["pair-plus"], "Flush 3 to 1\nPair (JJ+) 1 to 1")
    assert refusal.value.understood == {"flush": "3 to 1", "pair": ""}
