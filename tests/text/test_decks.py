"""Shoes, removed and seen cards, and scores: how they are read, what they pay, what is refused."""

import pytest

import threecard as tc
from threecard.game.outcome import Deal
from threecard.game.settle import settle, unit_stakes
from threecard.text.notation.cards import read_cards, read_loose_cards
from threecard.text.rule_files.rules import read_one_line, read_rules
from threecard.text.rule_files.writing import write_one_line, write_rules
from threecard.text.seat.choices import check_stakes

BET = 'bets.b={lines=[{when="%s", pays="9 to 1"}]}'


def units_won(name, player, dealer=""):
    rules = tc.Rules.load(name)
    deal = Deal.of(rules, read_cards(player, rules.deck), read_cards(dealer, rules.deck))
    action = "play" if rules.actions else None
    payouts = settle(rules, rules.table, unit_stakes(rules), action, deal)
    return [payout.net_cents / 100 for payout in payouts]


@pytest.mark.parametrize(
    ("player", "won"),
    [
        ("7h 7h 7h", [100, 200, 270]),
        ("7h 7h 7s", [30, 50, 90]),
        ("6d 7d 8d", [40, 100, 180]),
        ("6d 7d 8c", [10, 30, -1]),
        ("As Ks Qs", [40, 15, 180]),
        ("Kc Kc Ac", [5, 15, -1]),
        ("Ac 5d 5h", [-1, 3, -1]),
        ("Ac 4d 4h", [-1, 2, -1]),
        ("Kc Kc 2d", [-1, -1, -1]),
    ],
)
def test_what_21_plus_3_lucky_lucky_and_top_3_pay(player, won):
    assert units_won("21-plus-3", player) == won


@pytest.mark.parametrize(
    ("name", "player", "dealer", "won"),
    [
        ("rummy", "As 2s 3s", "2c 5d 9h", [1, 4, 100]),
        ("rummy", "Ks Kd 5c", "2c 5d 9h", [1, 2, 2]),
        ("rummy", "Ks As Ac", "2c 2d 9h", [-1, -1, 1]),
        ("rummy", "Ks Qd 9c", "Kc Td Ah", [1, 0, -1]),
        ("three-card-blackjack", "As Kd 5c", "Ah Qc 2d", [1, 1]),
        ("three-card-blackjack", "As Kd 5c", "2h 3c 4d", [1, 0]),
        ("three-card-blackjack", "Ks Kd 5c", "2h 3c 4d", [0, 0]),
        ("three-card-blackjack", "7s 7d 7c", "Ah Qc 2d", [-1, -1]),
        ("three-card-baccarat", "Js Qd Kc", "2h 3c 4d", [0.95, -1]),
        ("three-card-baccarat", "Ts 5d 4c", "Kh 5c 4d", [-1, -1]),
        ("three-card-baccarat", "Qs 6d 3c", "Kh 5c 4d", [0, 20]),
    ],
)
def test_what_the_scored_games_pay(name, player, dealer, won):
    assert units_won(name, player, dealer) == won


@pytest.mark.parametrize(
    "line",
    [
        "standard | decks=6",
        "standard | decks=2 | meter-reset=7 | "
        + BET.replace("b=", "progressive=") % "both >= 'flush'",
        "standard | remove=hearts T 2c",
        "standard | exposed=2 | read=Q K A",
        "home | score={ A = 11, K = 4, Q = 3, J = 2 } | ranking=score | qualifier=12",
        "21-plus-3 | decks=8",
        "21-plus-3 | score=none | lucky-lucky=none",
        "21-plus-3 | score=none | " + BET.replace("b=", "lucky-lucky=") % "player == 'pair'",
        "three-card-blackjack | score=rummy | ante=none | pair-plus=1-3-6-30-40",
        "rummy | score=baccarat | qualifier=three faces",
        "three-card-baccarat | " + BET % "dealer == 'three faces' and player.score % 2 == 0",
    ],
)
def test_the_keys_read_back(line):
    rules = read_one_line(line)
    assert rules != read_one_line(line.partition("|")[0])
    assert read_rules(write_rules(rules)) == rules == read_one_line(write_one_line(rules))


def test_a_table_of_points_in_a_file():
    rules = read_rules('format = 4\nbase = "home"\nscore = { A = 11, face = 2, 10 = 0 }')
    assert rules.setting("score") == "{ A = 11, K = 2, Q = 2, J = 2, T = 0 }"
    assert rules.score.points(read_cards("As Kd 9c")) == 22


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("standard | decks=9", "from 1 to 8"),
        ("standard | remove=red spades 2 to 9", "too small to deal: it has 5 cards left"),
        ("standard | remove=red black", "too small to deal"),
        ("standard | ranking=score", "Set score too"),
        ("standard | score=rummy | ranking=score", "'Q-3-2' is not a score"),
        ("rummy | qualifier=31", "not a score.*from 0 to 30"),
        ("rummy | ranking=poker", "'20' is not a hand of 3 cards"),
        ("rummy | " + BET % "player == '13'", "player.score == 21"),
        ("standard | remove=22", "does not pick cards"),
        ("rummy | score=none", "score"),
        ("standard | score=cribbage", "not a score"),
        ("standard | score=hearts=3", "not a rank"),
        ("standard | score=K=1, face=2", "given twice"),
        ("standard | decks=2 | wild=2", "wild.*several decks"),
        ("millionaire | decks=2", "board.*several decks"),
        ("four-card | decks=2", "decks.*three-card games"),
        ("crazy-4 | remove=2", "remove.*three-card games"),
        ("rummy | wild=2", "ranking=score"),
        ("standard | read=A", "none is exposed"),
        ("standard | " + BET % "player.score > 3", "needs the rule 'score'"),
        ("rummy | " + BET % "both.score > 3", "Only player and dealer"),
        ("rummy | " + BET % "player == 'blackjack'", "not a hand under these rules"),
        ("21-plus-3 | " + BET % "won", "'won' has no meaning"),
        ("21-plus-3 | " + BET % "player > 'suited trips'", "== or !="),
        ("21-plus-3 | exposed=1", "from 0 to 0"),
    ],
)
def test_refusals_name_their_cause(line, cause):
    with pytest.raises(tc.ThreecardError, match=cause):
        read_one_line(line)


def test_a_shoe_withholds_only_the_bet_that_ranks_six_cards():
    shoe = tc.Rules.load(set={"decks": 6})
    assert shoe.bets == ("ante", "pair-plus", "prime", "mini-royal", "progressive")
    with pytest.raises(tc.ThreecardError, match=r"Six Card Bonus.*several decks"):
        check_stakes(shoe, {"6 card bonus": 100})
    assert shoe.change(set={"decks": 1}) == tc.Rules.load()


def test_each_mention_of_a_seen_card_takes_one_copy():
    shoe = tc.Rules.load("21-plus-3")
    five = shoe.with_seen(read_cards("7h " * 5, None))
    assert five.deck.size == 307
    assert write_one_line(five) == "21-plus-3"
    assert five.change(pays={"top-3": "none"}).deck == five.deck
    with pytest.raises(tc.ThreecardError, match=r"seen: 7h.*holds only 6"):
        shoe.with_seen(read_cards("7h " * 7, None))
    with pytest.raises(tc.ThreecardError, match="too small to deal"):
        tc.Rules.load().with_seen(tuple(range(47)))
    with pytest.raises(tc.ThreecardError, match=r"seen.*three-card games"):
        tc.Rules.load("four-card").with_seen((0,))


def test_ranks_alone_take_suits_that_the_deck_still_holds():
    deck = tc.Rules.load(set={"remove": "Qs Qh Qd"}).deck
    assert read_loose_cards("Q", deck=deck) == (read_cards("Qc"), True)
    with pytest.raises(tc.ThreecardError, match="rank Q"):
        read_loose_cards("Q-Q-4", deck=deck)
