import re
from contextlib import closing

import pytest

from tests.helpers import assert_ledger_balances, cli, cli_json
from threecard.table.store.database import Database


@pytest.fixture
def play(tmp_path):
    return lambda typed, options="": " ".join(
        cli(f"play --seed 1 {options} --data", tmp_path, stdin=typed).out.split()
    )


def test_a_round_with_a_hint_and_a_mistake(play):
    out = play("10 5\nh\np\nq\n")
    for words in (
        "Js 7d 8c Jack high",
        "Fold. With jack high, that is 1.38 credits better than playing.",
        "Won 5.",
        "Ante 10 +10 Dealer has ten high and does not qualify: Ante wins, Play pushes",
        "Pair Plus 5 -5",
        "Coach: Playing gave up 1.38 credits on average.",
    ):
        assert words in out


def test_only_a_typed_or_unusual_paytable_is_shown_on_sitting_down(play):
    assert "as read" not in play("q\n")
    for options in ("--pays pair-plus=1-4-6-30-40", ""):
        out = play("q\n", options)
        assert (out.count("as read"), out.count("Pair Plus, as read")) == (1, 1)


def test_bad_answers_are_asked_again(play):
    out = play("1\nante=ten\nprme 5\npair plus 5, ante: 6\nmaybe\nf\ncoach\n\nf\n")
    assert all(
        words in out
        for words in (
            "Ante takes 5 to 500",
            "Cannot read",
            "Did you mean 'prime'",
            "Use fold or play",
            "Lost 11.",
        )
    )
    assert "Coach:" not in out


def test_a_round_left_open_is_resumed_before_the_rules_change(play):
    play("10\n")
    out = play("fold\nq\n", "--rules original")
    assert "Resuming" in out
    assert out.index("Js 7d 8c") < out.index("Lost 10.") < out.index("(original)")


def test_the_home_game(tmp_path):
    typed = "name [bold]Sam\n10\n20\np\nf\nout\n5\np\n"
    result = cli_json("play --rules home --seats 3 --seed 1 --data", tmp_path, stdin=typed)
    assert [one["banker_name"] for one in result["rounds"]] == ["Seat 1", "[bold]Sam"]
    assert [len(one["hands"]) for one in result["rounds"]] == [2, 1]
    assert sum(seat["balance_cents"] for seat in result["seats"]) == 300_000
    with closing(Database(tmp_path)) as database:
        assert_ledger_balances(database)


def test_starting_again_is_deliberate(play):
    assert "has 1,000" not in play("100\nf\nagain\nrestart\n\n").partition("Lost 100.")[2]
    assert "Started again. The history is kept. Round 2" in play("restart\ny\n")
    assert "has 1,000" in play("q\n")


def test_four_card_raises(play):
    assert "Play 15 " in play("5\n3\n", "--rules four-card")


def test_the_bankers_result_gives_the_fee(play):
    out = play("10\nf\nq\n", "--rules home --set bank-fee=1")
    assert "Banker Seat 1: +9, after the bank's fee of 1." in out
    assert "Seat 1's edge includes 1 paid in the bank's fees." in out


def test_rummy_speaks_of_points_and_never_of_poker(play):
    out = play("10\nh\np\n" + "10\nf\n" * 11, "--rules rummy")
    assert "Js 7d 8c 25 points" in out
    assert re.search(r"\d+ points?, with \w\w \w\w counting nothing", out)
    assert not re.search("flush|straight| high", out)


def test_21_plus_3_has_no_dealers_hand(play):
    out = play("10\nq\n", "--rules 21-plus-3")
    assert "Seat 1: 5s 8h 3d Eight high (16 points) Lost 10." in out
    assert "Dealer:" not in out


def test_a_read_of_several_cards_names_only_their_groups(play):
    out = play("10\nq\n", "--set exposed=3 --set read=red")
    assert "in the dealer's hand: red; red; any other card." in out
    assert "4h" not in out


def test_no_more_seats_play_than_the_deck_can_deal(play):
    out = play("5\n" * 7 + "q\n", "--seats 7 --rules original --set 'remove=2 3 4 5 6 7 8'")
    assert "Seat 1:" in out
    out = play("f\n" * 7 + "5\n" * 7 + "q\n", "--set 'remove=2 3 4 5 6 7 8 9'")
    assert "This deck has cards for only 5 seats. Have the others sit out." in out
