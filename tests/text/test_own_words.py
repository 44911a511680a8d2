"""The product understands what it says, and what it says is kept where it can be read."""

import random
import re

import pytest

import threecard as tc
from tests.helpers import DATA, cli, cli_json
from threecard.cards.deck import DECK, RANK_NAMES
from threecard.cards.ranking import plural
from threecard.game.outcome import Deal
from threecard.game.settle import unit_stakes
from threecard.present.views.rules import rules_words
from threecard.text.notation.conditions import read_condition
from threecard.text.notation.pays import pay_text, read_pay
from threecard.text.rule_files.catalogue import BUNDLED
from threecard.text.wording.settlement import DealtSeat, settle_cards

SNAPSHOT = DATA / "sentences.txt"
TABLES = [
    "standard",
    "card-up",
    "face-up",
    "ultimate",
    "standard | exposed=1 | read=A; J Q K",
    "standard | wins=low | qualifier=none",
    "crazy-4",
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
    decks = [DECK, [card for card in DECK if card % 13 in (0, 1, 2, 12)], DECK[:13]]
    for cards in (
        tuple(dice.sample(deck, rules.shape.seat_cards)) for deck in decks for _ in range(60)
    ):
        words = rules.ranking.describe(rules.ranking.score(cards))
        assert read_condition(f"player == '{words.upper()}'", rules.ranking).holds(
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
            assert (
                read_pay(
                    pay_text(wager, line).upper(), progressive=wager.progressive, meters=meters
                )
                == line.pay
            )
    assert cli_json("design pair-plus --edge 2..4 --pin 'flush=4 to 1'") == cli_json(
        "design pair-plus --edge 2..4 --pin flush=4"
    )


def reasons(rules):
    """Each kind once, with its ranks and cards left out."""
    dice, found = random.Random(1), set()
    ranks = "|".join(word for rank, name in enumerate(RANK_NAMES) for word in (plural(rank), name))
    kinds = "(pure |straight )?(flush|straight|colour|sequence)"
    hands = rf"\b(an? )?(({ranks})[- ]high( {kinds})?|(pair|trail) of ({ranks})|A-2-3 {kinds})"
    size, theirs = rules.shape.seat_cards, rules.shape.dealer_cards
    for deck in [
        DECK,
        DECK[6:13] + DECK[45:],
        [card for card in DECK if card % 13 > 9],
        DECK[39:],
    ] * 400:
        cards = dice.sample(deck, size + theirs + rules.board)
        action = dice.choice(rules.actions[:2] or [None])
        seat = DealtSeat(unit_stakes(rules), tuple(cards[:size]), action)
        for line in (
            settle_cards(rules, [seat], tuple(cards[size:][:theirs]), tuple(cards[size + theirs :]))
            .seats[0]
            .lines
        ):
            plain = re.sub(
                rf"(?i)two pair, \w+ and \w+|a full house, \w+ over \w+|\b(three|four) ({ranks})\b|{hands}",
                "HAND",
                line.reason,
            )
            found.add(f"{rules.title(line.bet)}: " + re.sub(r" \([^)]*\)", "", plain))
    return sorted(found)


def test_the_sentences_of_every_bundled_set():
    """After a change of words, delete the snapshot, run this, and read what it writes as a player would."""
    seen, parts = set(), []
    for rules in map(tc.Rules.load, BUNDLED):
        new = [text for text in (*rules_words(rules), *reasons(rules)) if text not in seen]
        seen.update(new)
        parts.append("\n".join([f"# {rules.name}, where no set above says the same", *new]))
    text, known = "\n\n".join(parts) + "\n", SNAPSHOT.exists()
    if not known:
        SNAPSHOT.write_text(text, encoding="utf-8")
    assert known
    assert text == SNAPSHOT.read_text(encoding="utf-8")


def test_the_blind_says_what_happened_and_then_what_that_pays():
    settled = tc.settle("ultimate", player="9s 9d 4c", dealer="Ah Jc 6d", action="play")
    assert (
        settled.lines[2].reason
        == "You won with a pair of nines. The Blind pays on a win with a flush or better, so it comes back."
    )


def test_trip_says_when_its_advice_is_below_the_tables_minimum():
    assert "below this table's minimum of 5 on the Ante" in " ".join(
        cli("risk --bankroll 120 --max-bust 5% --hours 3").out.split()
    )
