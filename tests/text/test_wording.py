"""Conditions, rules, reasons and warnings, as a player reads them."""

import random
import re

import pytest

import threecard as tc
from tests.helpers import DATA
from threecard.analysis.math_report import deal_round
from threecard.analysis.odds.cost import price_bet
from threecard.cards.deck import RANK_NAMES
from threecard.cards.ranking import plural
from threecard.game.settle import unit_stakes
from threecard.present.blocks import DataTable, flatten
from threecard.present.views.odds import long_run_warnings
from threecard.present.views.reading import bet_warnings
from threecard.present.views.rules import rules_view
from threecard.text.notation.conditions import read_condition
from threecard.text.rule_files.catalogue import BUNDLED
from threecard.text.wording.settlement import DealtSeat, settle_cards

SNAPSHOT = DATA / "sentences.txt"
RANKS = "|".join(word for rank, name in enumerate(RANK_NAMES) for word in (plural(rank), name))
KINDS = "(pure |straight )?(flush|straight|colour|sequence)"
ANY_HAND = re.compile(
    rf"two pair, \w+ and \w+|a full house, \w+ over \w+|\b(three|four) ({RANKS})\b"
    rf"|\b(an? )?(({RANKS})[- ]high( {KINDS})?|(pair|trail) of ({RANKS})|A-2-3 {KINDS})"
    r"|\d+ points?( with \w+ faces?)?|(?<=Your score is )\d+",
    re.IGNORECASE,
)
# These take seconds to count, so they are left to the slow suite.
COSTLY = ("four-card", "crazy-4", "millionaire", "card-up", "face-up", "ultimate")
EVERY_SET = [
    pytest.param(name, marks=pytest.mark.slow) if name in COSTLY else name for name in BUNDLED
]
SCORED = ["rummy", "three-card-blackjack", "three-card-baccarat"]


def lines_of(blocks):
    for block in flatten(blocks):
        if isinstance(block, DataTable):
            yield f"[{block.title}] " + " | ".join(block.columns)
            yield from (f"[{block.title}]   " + " | ".join(row) for row in block.rows)
        else:
            yield block.text


def rules_text(rules):
    return "\n".join(lines_of(rules_view(tc.Rules.load(rules))))


def reasons(rules):
    """Return each kind of reason once, with its hands and cards left out."""
    dice = random.Random(1)
    found = set()
    for number in range(120):
        deal = deal_round(rules, dice, stacked=number % 2)
        seat = DealtSeat(unit_stakes(rules), deal.seat, dice.choice(rules.actions[:2] or [None]))
        for line in settle_cards(rules, [seat], deal.dealer, deal.board).seats[0].lines:
            plain = re.sub(r" \([^)]*\)", "", ANY_HAND.sub("HAND", line.reason))
            found.add(f"{rules.title(line.bet)}: {plain}")
    return sorted(found)


def test_the_sentences_of_every_bundled_set():
    """After a change of words, delete the snapshot, run this, and read it as a player would."""
    seen = set()
    parts = []
    for rules in map(tc.Rules.load, BUNDLED):
        new = [text for text in (*lines_of(rules_view(rules)), *reasons(rules)) if text not in seen]
        seen.update(new)
        parts.append("\n".join([f"# {rules.name}, where no set above says the same", *new]))
    text = "\n\n".join(parts) + "\n"
    if not SNAPSHOT.exists():
        SNAPSHOT.write_text(text, encoding="utf-8")
        pytest.fail(f"Wrote {SNAPSHOT}. Read it, and run this again.")
    assert text == SNAPSHOT.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ("not (qualified and lost)", "the dealer does not qualify or your hand does not lose"),
        ("not (tied or not won)", "the hands do not tie and your hand wins"),
        (
            "won and not (tied and folded)",
            "your hand wins and (the hands do not tie or you do not fold)",
        ),
        ("not player.total > 20", "the total of your cards is at most 20"),
        ("20 < player.total", "the total of your cards is more than 20"),
        ("1 <= player.score <= 5", "your score is at least 1 and your score is at most 5"),
        ("not dealer.score <= 5", "the dealer's score is more than 5"),
        ("not player.count('7') >= 2", "fewer than 2 of your cards are 7"),
        ("not player.total % 2", "the total of your cards modulo 2 is 0"),
        ("player != 'mini royal in spades'", "you do not have a mini royal in spades"),
    ],
)
def test_a_condition_in_words(condition, words):
    rules = tc.Rules.load(set={"score": "blackjack"})
    assert read_condition(condition, rules.poker, rules.score).words == words


@pytest.mark.parametrize("name", BUNDLED)
def test_rules_read_as_a_person_would_write_them(name):
    assert not re.search(r"failing that|not so that|Line \d", rules_text(name), re.IGNORECASE)


@pytest.mark.parametrize("rules", ["four-card", "standard | qualifier=none | ties=dealer"])
def test_a_line_that_no_showdown_reaches_is_left_out(rules):
    assert "does not qualify" in rules_text("standard")
    assert "The hands tie" in rules_text("standard")
    assert "does not qualify" not in rules_text(rules)
    assert "The hands tie" not in rules_text(rules)


@pytest.mark.parametrize("name", SCORED)
def test_a_scored_game_never_speaks_of_poker(name):
    text = "\n".join([rules_text(name), *reasons(tc.Rules.load(name))])
    assert "score" in text
    assert not re.search(r"(?i)poker|flush|straight|high card|side cards", text)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("standard | decks=6", "A shoe of 6 decks (312 cards)"),
        ("standard | decks=6", "that hold a pair are a flush"),
        ("standard | remove=T", "One 48-card deck"),
        ("standard | remove=T", "taken out of the deck: T"),
        ("standard | exposed=2 | read=A; J Q K", "how many are in each group"),
        ("rummy | score={ A = 11, K = 4, 7 = 0 }", "ace 11, king 4, queen 10, jack 10, seven 0"),
        ("21-plus-3", "no dealer's hand"),
        ("standard", "These figures are an example: set them from the casino's sign."),
    ],
)
def test_the_rules_say_what_is_particular_to_them(rules, words):
    assert words in rules_text(rules)


def test_a_meter_that_was_set_is_not_called_an_example():
    assert "example" not in rules_text("standard | meter=23456")


@pytest.mark.parametrize(
    ("rules", "player", "dealer", "bet", "reason"),
    [
        (
            "ultimate",
            "9s 9d 4c",
            "Ah Jc 6d",
            "blind",
            "A pair of nines beat the dealer's ace high. The Blind pays only on a win with a "
            "flush or better, but comes back on any other win.",
        ),
        (
            "rummy",
            "5h 6h 4c",
            "8s 5d 2c",
            "play",
            "Play wins 2 to 1, because your score is at most 5",
        ),
        (
            "three-card-blackjack",
            "As Kd 5c",
            "Ah Qc 9d",
            "ante",
            "Blackjack tied with the dealer: Ante and Play win, because you have blackjack",
        ),
    ],
)
def test_a_reason_says_why(rules, player, dealer, bet, reason):
    settled = tc.settle(rules, player=player, dealer=dealer, action="play")
    assert {line.bet: line.reason for line in settled.lines}[bet] == reason


def test_a_lost_bet_names_the_weakest_hand_that_it_pays():
    settled = tc.settle("21-plus-3", player="Kh 9h 3h", dealer="", cents={"top-3": 500})
    assert "Top 3 pays only on three of a kind or better" in settled.lines[0].reason


def test_a_reason_follows_the_condition_and_not_its_spelling():
    def reason(condition):
        lines = [{"when": condition, "pays": "2 to 1"}]
        rules = tc.Rules.load(set={"bets.mine": {"lines": lines}})
        settled = tc.settle(rules, player="Ks 9d 4c", dealer="2h 7c 6d", cents={"mine": 100})
        return settled.lines[0].reason

    assert reason("player >= 'pair of queens'") == reason('("pair of queens" <= player)')
    assert "pays only on a pair of queens or better" in reason("player >= 'pair of queens'")


@pytest.mark.parametrize("name", EVERY_SET)
def test_no_bundled_set_warns_about_its_own_pays(name):
    rules = tc.Rules.load(name)
    assert bet_warnings(rules, rules.wagers) == []
    bets = (price_bet(rules, bet, cents) for bet, cents in unit_stakes(rules).items())
    assert long_run_warnings(bets) == []


def test_a_rarer_and_better_hand_that_pays_less_is_warned_of():
    rules = tc.Rules.load(
        pays={"pair-plus": "pair 1; flush 6; straight 3; trips 30; straight flush 40"}
    )
    assert bet_warnings(rules, ["pair-plus"]) == [
        "Pair Plus pays less for straight than for flush, a worse hand."
    ]


def test_an_edge_that_wild_cards_overturn_is_explained():
    (warning,) = bet_warnings(tc.Rules.load("teen-patti | wild=A K 4 7"), ["pair-plus"])
    assert "on average it wins 12.65 for each 1 staked" in warning
    assert "made for a game without wild cards" in warning
