"""Known tables, printed in mixed layouts, names, notations and clutter, and read back."""

import random

import pytest

import threecard as tc
from threecard.text.paytables.reader import read_paytable

TEMPLATES = tc.Rules.load("four-card").templates | tc.Rules.load().templates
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


@pytest.mark.parametrize("seed", range(8))
def test_a_printed_table_reads_back(seed):
    dice = random.Random(seed)
    for _ in range(60):
        template = TEMPLATES[
            dice.choice(["pair-plus", "pair-plus", "ante-bonus", "six-card", "aces-up"])
        ]
        known = dice.choice(
            [text for text in template.known if text.count("-") + 1 == len(template.shorthand)]
        )
        notation, case = dice.choice(NOTATIONS), dice.choice([str, str, str.upper, str.lower])
        lines = [
            (dice.choice(NAMES[key]), notation.format(int(pay)))
            for key, pay in zip(template.shorthand, known.split("-"), strict=True)
        ]
        parts = (
            dice.choice(ABOVE).format(title=template.blank.title),
            dice.choice(LAYOUTS)(lines[:: dice.choice([1, -1])]),
            dice.choice(BELOW),
        )
        text = case(dice.choice(["\n", "\r\n", "\n\n"]).join(parts))
        try:
            wager = read_paytable(template, text)
        except tc.ThreecardError as error:
            pytest.fail(f"{text!r}: {error}")
        assert template.text(wager) == known, repr(text)
        assert all(
            any(number in note for note in wager.notes)
            for number in ("2025", "25,000", "7.28")
            if number in text
        ), repr(text)


def test_cells_that_were_run_together():
    text = "Pair PlusStraight Flush40 to 13 of a Kind30 to 1Straight6 to 1Flush3 to 1Pair1 to 1".replace(
        "PlusS", "Plus S"
    )
    assert TEMPLATES["pair-plus"].text(read_paytable(TEMPLATES["pair-plus"], text)) == "1-3-6-30-40"


def test_a_refusal_carries_what_was_understood():
    with pytest.raises(tc.ThreecardError, match="repeats") as refusal:
        read_paytable(TEMPLATES["pair-plus"], "Pair 1\nFlush 3 to 1\nTrips 30\n3 of a kind 25")
    assert refusal.value.understood == {"pair": "1", "flush": "3 to 1", "three-of-a-kind": ""}


def test_what_is_said_of_the_dealer_or_of_other_casinos_changes_no_pay():
    bonus = "Even money for a straight, 4-to-1 for trips and 6-to-1 for a straight flush, regardless of the dealer's hand."
    assert tc.Rules.load(pays={"ante-bonus": bonus}).as_text()["ante-bonus"] == "1-4-6"
    text = "Pair 1 to 1\nFlush 4 to 1 (some casinos pay 3 to 1)\nStraight 6 to 1\nTrips 30 to 1\nStraight flush 40 to 1"
    rules = tc.Rules.load(pays={"pair-plus": text})
    assert rules.as_text()["pair-plus"] == "1-4-6-30-40"
    assert "some casinos pay 3 to 1" in rules.wagers["pair-plus"].notes[0]
