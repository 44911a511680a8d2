import hashlib
from collections import Counter

from scipy import stats

from threecard.cards.deck import DECK, write_cards
from threecard.table import shuffle
from threecard.table.shuffle import shuffled


def test_the_shuffle_is_the_documented_one():
    deck = [rank + suit for suit in "cdhs" for rank in "23456789TJQKA"]
    stream = b"".join(hashlib.sha256(f"threecard:42:3:{n}".encode()).digest() for n in range(20))
    words = [int.from_bytes(stream[at : at + 4], "big") for at in range(0, len(stream), 4)]
    for place in range(51):
        size = 52 - place
        while (word := words.pop(0)) >= 2**32 - 2**32 % size:
            pass
        other = place + word % size
        deck[place], deck[other] = deck[other], deck[place]
    assert write_cards(shuffled(42, 3)).split() == deck


def test_every_card_is_as_likely_in_every_place():
    decks = [shuffled(1, number) for number in range(10_000)]
    assert all(sorted(deck) == list(DECK) for deck in decks[:100])
    places = Counter(pair for deck in decks for pair in enumerate(deck))
    statistic = (
        stats.chisquare([places[place, card] for place in DECK for card in DECK]).statistic
        * 51
        / 52
    )
    assert stats.chi2.sf(statistic, 51**2) > 0.001
    firsts = Counter((deck[0] % 13, deck[1] // 13) for deck in decks)
    assert stats.chisquare(list(firsts.values())).pvalue > 0.001


def test_without_a_seed_it_draws_from_the_operating_system(monkeypatch):
    asked = []
    monkeypatch.setattr(shuffle.secrets, "randbelow", lambda size: asked.append(size) or 0)
    assert shuffled(None, 1) == DECK
    assert asked == list(range(52, 1, -1))
