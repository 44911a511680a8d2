import hashlib
import re
from collections import Counter

import pytest
from scipy import stats

import threecard as tc
from tests.helpers import ROOT, cli_json
from threecard.cards.deck import DECK, Deck, rank_of, suit_of, write_cards
from threecard.table import shuffle
from threecard.table.shuffle import shuffled


@pytest.mark.parametrize(("decks", "removed"), [(1, "none"), (8, "none"), (1, "T"), (2, "2")])
def test_the_shuffle_is_the_documented_one(decks, removed):
    ranks = "23456789TJQKA".replace(removed, "")
    cards = [rank + suit for suit in "cdhs" for rank in ranks for _ in range(decks)]
    stream = b"".join(hashlib.sha256(f"threecard:42:3:{n}".encode()).digest() for n in range(60))
    words = [int.from_bytes(stream[at : at + 4], "big") for at in range(0, len(stream), 4)]
    for place in range(len(cards) - 1):
        size = len(cards) - place
        word = words.pop(0)
        while word >= 2**32 - 2**32 % size:
            word = words.pop(0)
        other = place + word % size
        cards[place], cards[other] = cards[other], cards[place]
    deck = tc.Rules.load(set={"decks": decks, "remove": removed}).deck
    assert write_cards(shuffled(42, 3, deck)).split() == cards


@pytest.mark.parametrize(
    ("row", "changes"),
    [("One deck", {}), ("`decks = 6`", {"decks": 6}), ('`remove = "T"`', {"remove": "T"})],
)
def test_the_table_and_the_library_deal_what_the_manual_says(row, changes, tmp_path):
    manual = (ROOT / "docs" / "playing.md").read_text(encoding="utf-8")
    cards = re.search(rf"\| {row} \| `(.+)` \|", manual)[1].split()
    options = "".join(f" --set {key}={value}" for key, value in changes.items())
    (dealt,) = cli_json(f"play --seed 1{options} --data", tmp_path, stdin="5\nf\n")["rounds"]
    assert dealt["hands"][0]["cards"] + dealt["dealer"] == cards
    folded = tc.deal(tc.Rules.load(set=changes), seed=1).act("fold")
    assert [*folded.player, *folded.dealer] == cards


def test_every_card_is_as_likely_in_every_place():
    decks = [shuffled(1, number) for number in range(5_000)]
    assert all(sorted(deck) == list(DECK) for deck in decks[:100])
    places = Counter(pair for deck in decks for pair in enumerate(deck))
    statistic = stats.chisquare([places[place, card] for place in DECK for card in DECK]).statistic
    # The counts of a permutation are tied by place and by card, which this factor allows for.
    assert stats.chi2.sf(statistic * 51 / 52, 51**2) > 0.001
    firsts = Counter((rank_of(deck[0]), suit_of(deck[1])) for deck in decks)
    assert stats.chisquare(list(firsts.values())).pvalue > 0.001


def test_a_shoe_repeats_a_card_as_often_as_it_should():
    shoe = Deck.of(decks=6)
    repeats = sum(len(set(shuffled(1, number, shoe, count=2))) == 1 for number in range(20_000))
    assert stats.binomtest(repeats, 20_000, 5 / 311).pvalue > 0.001


def test_without_a_seed_it_draws_from_the_operating_system(monkeypatch):
    asked = []
    monkeypatch.setattr(shuffle.secrets, "randbelow", lambda size: asked.append(size) or 0)
    assert shuffled(None, 1) == DECK
    assert asked == list(range(52, 1, -1))
