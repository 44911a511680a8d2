"""The product understands what it says."""

import random

import pytest

import threecard as tc
from tests.helpers import cli_json
from threecard.cards.deck import DECK, rank_of
from threecard.game.outcome import Deal
from threecard.text.notation.conditions import read_condition
from threecard.text.notation.pays import pay_text, read_pay
from threecard.text.rule_files.catalogue import BUNDLED

TABLES = [
    "standard",
    "card-up",
    "face-up",
    "ultimate",
    "standard | exposed=1 | read=A; J Q K",
    "standard | wins=low | qualifier=none",
    pytest.param("crazy-4", marks=pytest.mark.slow),
]


@pytest.mark.parametrize("rules", TABLES)
def test_a_strategy_as_printed_is_that_strategy_in_any_letter_case(rules):
    chart = tc.odds(rules, cents={"ante": 100}, strategy="chart")
    said = [chart.strategy_chart_text, "the strategy card"]
    if "the chart" in chart.strategy_words:
        with pytest.raises(tc.ThreecardError, match="chart for the strategy card"):
            tc.odds(rules, strategy=chart.strategy_words)
    else:
        said += [chart.strategy_words, f"Best play: {chart.strategy_words}"]
    for text in said:
        for form in (text, text.upper(), text.lower()):
            assert tc.odds(rules, cents={"ante": 100}, strategy=form).round == chart.round, form


@pytest.mark.parametrize("rules", ["standard", "brag", "teen-patti", "four-card"])
def test_a_hand_as_described_is_a_hand_in_a_condition(rules):
    rules, dice = tc.Rules.load(rules), random.Random(1)
    decks = [DECK, [card for card in DECK if rank_of(card) in (0, 1, 2, 12)], DECK[:13]]
    for cards in (
        tuple(dice.sample(deck, rules.shape.seat_cards)) for deck in decks for _ in range(60)
    ):
        words = rules.ranking.describe(rules.ranking.score(cards))
        assert read_condition(f"player == '{words.upper()}'", rules.poker).holds(
            Deal(rules, cards)
        ), words


@pytest.mark.parametrize(
    "read", ["ace; face; other", "A; J, Q or K; any other card", "ACES; FACE CARDS", "a; j to k"]
)
def test_a_read_as_people_say_it(read):
    masks = [
        [group.mask for group in tc.Rules.load(set={"exposed": 1, "read": text}).read]
        for text in (read, "A; J Q K")
    ]
    assert masks[0] == masks[1]


def test_every_bundled_pay_reads_back_and_can_be_pinned():
    for wager in (wager for name in BUNDLED for wager in tc.Rules.load(name).wagers.values()):
        for line in wager.lines:
            meters = [meter.name for meter in wager.meters]
            text = pay_text(wager, line).upper()
            pay = read_pay(text, progressive=wager.progressive, meters=meters)
            assert pay.size == line.pay.size
            assert pay.meter == line.pay.meter or len(meters) == 1
    assert cli_json("design pair-plus --edge 2..4 --pin 'flush=4 to 1'") == cli_json(
        "design pair-plus --edge 2..4 --pin flush=4"
    )
