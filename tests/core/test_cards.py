from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import threecard as tc
from tests.helpers import FIGURES
from tests.oracle import poker
from threecard.cards.deck import DECK, write_cards
from threecard.cards.ranking import FIVE_CARD, FOUR_CARD, THREE_CARD
from threecard.core.errors import CardError, ThreecardError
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
    with pytest.raises(CardError, match="A deck has four"):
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
