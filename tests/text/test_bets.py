"""Bets as lines: what they pay, and how a mistake in one is refused."""

import io
import random
import re
from contextlib import suppress

import pytest

import threecard as tc
from tests.helpers import ROOT, cli
from threecard.text.notation.cards import read_cards
from threecard.text.rule_files.catalogue import BUNDLED, GAMES, USUAL_BETS
from threecard.text.rule_files.rules import read_one_line, read_rules
from threecard.text.rule_files.settings import SETTINGS
from threecard.text.seat.strategy import read_strategy


def with_bet(when, pays="1 to 1", base="standard", **changes):
    return tc.Rules.load(
        base, set={"bets.mine": {"lines": [{"when": when, "pays": pays}]}, **changes}
    )


def nets(rules, player, dealer, action, **cents):
    cents = {bet.replace("_", "-"): stake for bet, stake in cents.items()}
    return {
        line.bet: line.net_cents
        for line in tc.settle(rules, player=player, dealer=dealer, action=action, cents=cents).lines
    }


@pytest.mark.parametrize(
    ("when", "cause"),
    [
        ("playr >= 'pair'", "playr.*player"),
        ("player >= 'flsh'", "flsh.*flush"),
        ("player >= 'full house'", "full house"),
        ("up >= 'pair'", "up"),
        ("player.count('purple') > 0", "purple"),
        ("__import__('os').getcwd()", "__import__|call"),
        ("player.total / 2 > 3", "/"),
        ("won and", "won and|syntax|finish"),
        pytest.param("won or " * 200 + "lost", "1,?000", id="long"),
        pytest.param("not (" * 40 + "won" + ")" * 40, "24", id="deep"),
    ],
)
def test_a_mistake_names_the_bet_the_line_and_the_word(when, cause):
    with pytest.raises(tc.ThreecardError, match=f"bets.mine: line 1.*({cause})"):
        with_bet(when)


def test_a_pay_with_the_stake_first_is_refused():
    with pytest.raises(tc.ThreecardError, match="10 to 1, or 1 to 10"):
        with_bet("won", "1:10")


def test_a_bet_on_a_fold_says_that_it_needs_an_ante():
    rules = with_bet("folded and won", "12 to 1")
    assert "never folds" in " ".join(tc.odds(rules).to_dict()["warnings"])
    with pytest.raises(tc.ThreecardError, match="when the seat folds"):
        tc.design(rules, "mine", edge="1..9")


def test_limits_on_bets_and_lines():
    line = {"when": "won", "pays": "1 to 1"}
    with pytest.raises(tc.ThreecardError, match="40 lines"):
        tc.Rules.load(set={"bets.mine": {"lines": [line] * 41}})
    with pytest.raises(tc.ThreecardError, match="24 bets"):
        tc.Rules.load(set={f"bets.b{n}": {"lines": [line]} for n in range(20)})


@pytest.mark.parametrize(
    ("when", "word"),
    [("both >= 'flush'", "both"), ("dealer.total > 9", "dealer"), ("up.count('A') > 0", "up")],
)
def test_five_card_games_refuse_by_name_what_they_cannot_count(when, word):
    with pytest.raises(tc.ThreecardError, match=word):
        with_bet(when, base="four-card")


def test_a_line_that_can_never_be_paid_is_warned_of():
    lines = [{"when": "player >= 'pair'", "pays": 1}, {"when": "player == 'flush'", "pays": 9}]
    rules = tc.Rules.load(set={"bets.mine": {"lines": lines}})
    assert "line 2" in " ".join(tc.odds(rules).to_dict()["warnings"])


def test_a_fixed_prize_ignores_the_stake():
    rules = with_bet("player == 'pair'", "$100")
    assert [
        nets(rules, "2s 2h 9c", "Kd 7c 3d", None, mine=stake)["mine"] for stake in (100, 900)
    ] == [10_000, 10_000]


def test_the_cap_and_the_fee_are_lines_of_their_own():
    rules = tc.Rules.load(set={"max-win": 100, "fee": "0.50"})
    assert nets(rules, "9s 9h 9c", "Kd 7c 3d", "play", ante=1000, pair_plus=500, prime=100) == {
        "ante": 1000,
        "play": 1000,
        "ante-bonus": 4000,
        "pair-plus": 15_000,
        "prime": -100,
        "max-win": -11_000,
        "fee": -50,
    }
    assert (
        tc.odds(tc.Rules.load(set={"fee": 1})).bets["ante"].house_edge
        == tc.odds().bets["ante"].house_edge
    )


def test_a_blind_follows_the_ante_and_a_raise_needs_its_hand():
    assert nets("ultimate", "Ks 9h 4c", "Qd 7c 3d", "fold", ante=1000) == {
        "ante": -1000,
        "blind": -1000,
    }
    assert nets("ultimate", "4s 5h 6c", "Qd 7c 3d", "play-3x", ante=1000) == {
        "ante": 1000,
        "play": 3000,
        "blind": 1500,
    }
    assert list(tc.hand("ultimate", "As Kh 9c", dealer="2d").actions) == ["fold", "play"]
    with pytest.raises(tc.ThreecardError, match="pair"):
        nets("ultimate", "As Kh 9c", "Qd 7c 3d", "play-2x", ante=1000)


@pytest.mark.parametrize(
    ("ranking", "order"),
    [
        ("poker", "As Ks Qs > Ad Ah Ac > 3d 3h 3c > Ad Kh Qc > Kd Qh Jc > Ad 2h 3c"),
        ("teen-patti", "Ad Ah Ac > 3d 3h 3c > As Ks Qs > Ad Kh Qc > Ad 2h 3c > Kd Qh Jc"),
        ("brag", "3d 3h 3c > Ad Ah Ac > As 2s 3s > As Ks Qs > Ad 2h 3c > Ad Kh Qc"),
    ],
)
def test_rankings(ranking, order):
    score = tc.Rules.load(set={"ranking": ranking}).ranking.score
    scores = [score(read_cards(cards)) for cards in order.split(" > ")]
    assert scores == sorted(set(scores), reverse=True)


def test_a_printed_file_can_have_any_line_edited():
    edited = cli("rules standard").out.replace(
        'when = "tied", pays = "Push"', 'when = "tied", pays = "1 to 1"'
    )
    assert tc.odds(read_rules(edited)).round == tc.odds(tc.Rules.load(set={"ties": "player"})).round


def test_no_code_tests_the_name_of_a_game_or_a_side_bet():
    # One of these two is also a kind of stake, and the other is part of the main game.
    names = "|".join({*GAMES, *BUNDLED, *USUAL_BETS} - {"progressive", "ante-bonus"})
    test = re.compile(rf"""(==|!=|\bin) \(?["']({names})["']""")
    sources = [file for kind in ("py", "js") for file in (ROOT / "src").rglob(f"*.{kind}")]
    assert [file.name for file in sources if test.search(file.read_text(encoding="utf-8"))] == []


WORDS = (
    "player dealer both up won folded not and or ( ) . count total score , == >= < + - * % 7 0 "
    "99999999999 'pair' 'blackjack' 'Q-6-4' 'red' '7h' '' \" \\ [ ] : = A lambda é \0 \n if ; play"
)


def readers():
    standard = tc.Rules.load()
    yield from (tc.evaluate, read_rules, read_one_line, with_bet)
    yield lambda text: with_bet("won", text)
    yield lambda text: with_bet(text, score="best-21")
    yield lambda text: read_strategy(standard, text)
    yield lambda text: read_strategy(standard, f"play if {text}")
    yield lambda text: tc.Rules.load(pays={"pair-plus": text})
    yield lambda text: tc.Rules.load(pays={"progressive": f"Flush {text}"})
    yield lambda text: tc.design(standard, "prime", edge=text)
    yield lambda text: tc.design(standard, "prime", edge="1..2", pin={"three of one colour": text})
    yield lambda text: tc.audit(
        standard, io.StringIO(f"player,dealer,action,ante,net\n{text},{text},play,1,{text}")
    )
    yield from (lambda text, key=key: tc.Rules.load(set={key: text}) for key in SETTINGS)


def test_readers_fail_on_random_words_only_with_our_own_errors():
    dice = random.Random(1)
    read = 0
    for _ in range(60):
        text = dice.choice(["", " "]).join(dice.choices(WORDS.split(" "), k=dice.randint(1, 9)))
        for reader in readers():
            with suppress(tc.ThreecardError):
                reader(text)
                read += 1
    assert read


@pytest.mark.slow
@pytest.mark.parametrize("character", " \t\n.-,(19aQ'$")
def test_readers_end_on_long_runs_of_one_character(character):
    """A pattern that backtracked would not end within the test's time limit."""
    refused = 0
    for text in (character * 200_000, f"1{character * 19_000}x", f"pair{character * 900}x"):
        for reader in readers():
            try:
                reader(text)
            except tc.ThreecardError:
                refused += 1
    assert refused > 50
