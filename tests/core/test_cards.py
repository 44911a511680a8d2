from collections import Counter
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import threecard as tc
from tests.helpers import FIGURES
from tests.oracle import points, poker
from threecard.cards.deck import ACE, DECK, KING, Deck, card_mask, write_cards
from threecard.cards.points import SCORES, Points
from threecard.cards.ranking import BRAG, FIVE_CARD, FOUR_CARD, THREE_CARD
from threecard.core.errors import CardError, DealError, ThreecardError
from threecard.lookup.hands import hand_tables
from threecard.lookup.levels import levels_of
from threecard.text.notation.cards import read_cards, read_loose_cards


@pytest.mark.parametrize(
    "text",
    [
        *(
            "Qs 6h 4d",
            "qs6h4d",
            "QS,6H,4D",
            "Q♠ 6♥ 4♦",
            "Q♠\ufe0f 6♥\ufe0f 4♦\ufe0f",
            "Q♤6♡4♢",
            " Qs-6h-4d ",
        ),
        *(
            "[Qs, 6h, 4d]",
            "Qs/6h/4d",
            "Ｑｓ\u00a06h\t4d",
            "queen of spades, six of hearts and 4 of diamonds",
        ),
    ],
)
def test_cards_as_people_write_them(text):
    assert write_cards(read_cards(text)) == "Qs 6h 4d"


def test_ten_has_two_spellings():
    assert read_cards("10s10h") == read_cards("Ts Th")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("Qs qs 4d", "Qs .* twice"), ("Qs 1h 4d", "1h"), ("Qs 6 4d", "6 .* no suit"), ("Qx", "'x'")],
)
def test_bad_cards_are_named(text, cause):
    with pytest.raises(CardError, match=cause):
        read_cards(text)


@pytest.mark.parametrize(
    ("text", "cards"), [("Q-6-4", "Qs 6h 4d"), ("q64", "Qs 6h 4d"), ("10 10 10", "Ts Th Td")]
)
def test_ranks_alone_get_mixed_suits(text, cards):
    assert read_loose_cards(text) == (read_cards(cards), True)


def test_assumed_suits_avoid_cards_that_are_taken():
    assert "Qs" not in tc.hand("card-up", "Q-6-4", dealer="Qs").cards
    with pytest.raises(CardError, match="The deck has 4"):
        tc.hand("standard", "QQQ", dealer="QQ")


@given(st.lists(st.sampled_from(DECK), unique=True, max_size=11))
def test_notation_round_trips(cards):
    text = write_cards(cards)
    assert (
        read_cards(text)
        == read_cards(text.replace(" ", "").upper().replace("T", "10"))
        == tuple(cards)
    )


def test_three_card_hands_by_category():
    scores = [THREE_CARD.score(hand) for hand in combinations(DECK, 3)]
    assert Counter(map(THREE_CARD.category, scores)) == FIGURES["hands"]["three-card"]
    assert len(set(scores)) == 741


def test_hands_order():
    ladder = [
        "5s 3h 2d",
        "Ks Ad 2c",
        "2s 2d 3c",
        "8h 8d Ac",
        "9s 9d 2c",
        "Ah Jh 9h",
        "As 2d 3c",
        "2s 3d 4c",
        "As Kd Qc",
    ]
    hands = [tc.evaluate(cards) for cards in (*ladder, "2s 2h 2d", "As 2s 3s")]
    assert sorted(hands) == hands
    assert len(set(hands)) == len(hands)
    assert tc.evaluate("As 9h 4c") == tc.evaluate("Ah 9c 4d")
    assert tc.evaluate("As 2d 3c 4h Kd").category == "straight"
    with pytest.raises(TypeError):
        sorted([hands[0], tc.evaluate("As 2d 3c 4h")])


@pytest.mark.parametrize(
    ("ranking", "size"), [(THREE_CARD, 3), (FOUR_CARD, 5), (FOUR_CARD, 6), (FIVE_CARD, 6)]
)
@given(data=st.data())
def test_ranking_agrees_with_the_oracle(ranking, size, data):
    deck = data.draw(
        st.sampled_from([DECK, DECK[:15], [card for card in DECK if card % 13 in (0, 1, 2, 3, 12)]])
    )
    hands = [data.draw(st.permutations(deck))[:size] for _ in range(2)]
    ours, theirs = (poker.best(poker.cards(write_cards(hand)), ranking.size) for hand in hands)
    first, second = map(ranking.score, hands)
    assert (first < second, first == second) == (ours < theirs, ours == theirs)
    assert ranking.category(first) == ours[-1]


@pytest.mark.parametrize(
    "text",
    [
        *(
            "SJ HJ C4",
            "♠J ♥J ♣4",
            "J♠️ J❤️ 4♣️",
            "🂫🂻🃔",
            '["Js", "Jh", "4c"]',
            "spade jack, heart jack, club four",
        ),
        *(
            "the jack of spades, a jack of hearts and 4 of clubs",
            "Jack_of_Spades jack-of-hearts FOUR OF CLUBS (4C)",
        ),
        *(
            "{'rank': 'J', 'suit': 's'}, {'rank': 'J', 'suit': 'h'}, {'rank': '4', 'suit': 'c'}",
            ["J♠", "jh", "4C"],
        ),
    ],
    ids=str,
)
def test_cards_as_other_programs_write_them(text):
    assert read_cards(text) == read_cards("Js Jh 4c")


@pytest.mark.parametrize("text", ["two jacks, four", "a pair of jacks and a four", "2 jacks 4"])
def test_a_count_before_a_rank(text):
    assert read_loose_cards(text) == read_loose_cards("J-J-4")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Кs 9h 4c", "cyrillic letter ka"),
        ("🂬 9h 4c", "knight"),
        ("jacks, four", "how many"),
        ("Js H9 4c", "Cannot read"),
    ],
)
def test_what_could_be_misread_is_refused(text, cause):
    with pytest.raises(ThreecardError, match=cause):
        read_loose_cards(text)


def test_a_deck_names_the_card_that_it_lacks():
    shoe = Deck.of(decks=2, removed=card_mask(read_cards("Ts")))
    assert (shoe.size, shoe.without(read_cards("As Ks")).size) == (102, 100)
    with pytest.raises(DealError, match=r"As .* appears 3 times, but the shoe holds only 2"):
        shoe.without(read_cards("As") * 3)
    with pytest.raises(DealError, match=r"Ts .* is not in the deck"):
        shoe.require_holds(read_cards("Ts"))


def test_a_shoes_repeated_cards_are_ranked():
    ladder = ["As Ah Ks", "Ks Qs 9s", "Ks Ks 5s", "As 4s 2s", "As 2d 3c", "7s 7s 7s", "8s 8h 8d"]
    scores = [THREE_CARD.score(read_cards(cards, deck=None)) for cards in ladder]
    assert scores == sorted(set(scores))
    assert THREE_CARD.category(scores[2]) == "flush"
    assert scores[5] == THREE_CARD.score(read_cards("7s 7h 7d"))


@pytest.mark.parametrize(
    ("score", "cards", "words"),
    [
        ("blackjack", "As Ah 9d", "21 points"),
        ("blackjack", "As Kh Qd", "21 points"),
        ("blackjack", "Ks Qh 5d", "25 points"),
        ("best-21", "As Kh Qd", "blackjack, with Qd counting nothing"),
        ("best-21", "Ks 9h 5d", "19 points, with 5d counting nothing"),
        ("best-21", "7s 7h 7d", "21 points"),
        ("baccarat", "Ks Qh 7d", "7 points with two faces"),
        ("baccarat", "Ts Th Ad", "1 point"),
        ("baccarat", "Ks Qh Jd", "three faces"),
        ("rummy", "As 2s Kd", "10 points, with As 2s counting nothing"),
        ("rummy", "As Ks 2d", "13 points"),
        ("rummy", "Qs Ks As", "1 point, with Qs Ks counting nothing"),
        ("rummy", "5h 5d 6h", "5 points, with 5h 6h counting nothing"),
    ],
)
def test_a_scored_hand_in_words(score, cards, words):
    assert SCORES[score].describe_cards(read_cards(cards)) == words


@pytest.mark.parametrize("score", [*SCORES, {"A": 11, "K": -4}], ids=str)
def test_the_table_of_each_score_agrees_with_the_oracle(score):
    scorer = SCORES[score] if isinstance(score, str) else Points.table({ACE: 11, KING: -4})
    hands = hand_tables(3).cards[::7]
    scores = levels_of(scorer).scores[levels_of(scorer).of(hands)].tolist()
    expected = [points.scored(poker.cards(write_cards(hand)), score) for hand in hands.tolist()]
    assert list(map(scorer.points_of, scores)) == [total for _, total in expected]
    pairs = sorted(set(zip(scores, expected, strict=True)))
    assert [theirs for _, theirs in pairs] == sorted(set(expected))
    assert len(pairs) == len(set(scores))


@pytest.mark.parametrize(
    ("ranking", "size"),
    [(BRAG, 3), (replace(THREE_CARD, wild=card_mask(read_cards("2s 2h Js"))), 3), (FOUR_CARD, 5)],
)
def test_the_table_of_each_ranking_agrees_with_the_ranking(ranking, size):
    dealt = np.random.default_rng(1).random((500, 26)).argsort(axis=1)[:, :size] + 26
    royals = [read_cards(text)[:size] for text in ("As Ks Qs Js Ts", "As Ks 2h Qs Js")]
    hands = np.vstack([dealt, royals])
    expected = [ranking.strength(tuple(hand)) for hand in hands.tolist()]
    assert levels_of(ranking).strengths_of(hands).tolist() == expected


def test_points_compare_only_with_the_same_points():
    rummy = [tc.evaluate(cards, rules="rummy") for cards in ("Ks 9h 4d", "2s 2h 4d")]
    assert rummy[1] < rummy[0]
    for other in (tc.evaluate("Ks 9h 4d"), tc.evaluate("Ks 9h 4d", rules="three-card-baccarat")):
        with pytest.raises(TypeError):
            sorted([rummy[0], other])
        with pytest.raises(TypeError):
            sorted([other, rummy[0]])
