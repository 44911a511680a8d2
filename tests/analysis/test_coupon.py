import tomllib
from fractions import Fraction
from itertools import combinations, permutations
from types import SimpleNamespace

import numpy as np
import pytest

import threecard as tc
from tests.helpers import DATA, cli, cli_json
from tests.oracle import poker

ROWS = tomllib.loads((DATA / "decks.toml").read_text())["coupons"]
each_row = pytest.mark.parametrize("row", ROWS, ids=lambda row: f"{row['options']} {row['bet']}")
ANTE_BONUS = {"straight": 1, "three-of-a-kind": 4, "straight-flush": 5}
PAIR_PLUS = {"pair": 1, "flush": 3, "straight": 6, "three-of-a-kind": 30, "straight-flush": 40}


@each_row
def test_the_figures(row):
    found = cli_json(f"coupon {row['options']}")["bets"][row["bet"]]
    assert Fraction(found["value_cents"]) == Fraction(row["value_cents"])
    if "plays" in row:
        assert found["strategy_words"] == f"Play {row['plays']} or better and fold the rest."
    elif row["bet"] == "ante":
        assert found["strategy_words"] == "Always play."


@pytest.fixture(scope="module")
def dealt():
    """Three million rounds, dealt and ranked without the package."""
    hands = np.array(list(combinations(range(52), 3)))
    values = [poker.value([poker.DECK[card] for card in hand]) for hand in hands]
    ladder = sorted(set(values))
    places = {value: place for place, value in enumerate(ladder)}
    strengths = np.zeros((52, 52, 52), np.int16)
    for order in permutations(range(3)):
        strengths[tuple(hands.T[list(order)])] = [places[value] for value in values]
    cards = np.random.default_rng(1).integers(52, size=(6, 4_000_000), dtype=np.uint8)
    cards = cards[:, np.all([one != other for one, other in combinations(cards, 2)], axis=0)]
    ours = strengths[tuple(cards[:3])]
    return SimpleNamespace(
        ours=ours,
        theirs=strengths[tuple(cards[3:])],
        strength=lambda ranks: places[poker.value(poker.cards("{}s {}h {}d".format(*ranks[::2])))],
        odds=lambda pays, otherwise: np.array([pays.get(one[-1], otherwise) for one in ladder])[
            ours
        ],
    )


@each_row
def test_dealing_rounds_until_the_coupon_is_gone(row, dealt):
    options = row["options"]
    cash = 1 if options.startswith("match-play") else 0
    if row["bet"] == "pair-plus":
        odds = dealt.odds(PAIR_PLUS, -1)
        beside = 0
    else:
        played = dealt.ours >= (dealt.strength(row["plays"]) if "plays" in row else 0)
        qualified = dealt.theirs >= dealt.strength("Q-3-2")
        showdown = np.sign(dealt.ours - dealt.theirs)
        odds = np.where(played, np.where(qualified, showdown, 1), -1)
        play_bet = cash if "--play-on-cash" in options else cash + 1
        bonus_on = cash + 1 if "--bonus" in options else cash
        beside = played * (qualified * showdown * play_bet + dealt.odds(ANTE_BONUS, 0) * bonus_on)
    brought = np.maximum(odds, 0) + cash * odds + beside
    gone = odds < 0 if options.startswith("chip") else odds != 0
    coupons = 100 * np.diff(brought.cumsum()[gone], prepend=0)
    error = coupons.std() / np.sqrt(len(coupons))
    found = cli_json(f"coupon {options}")["bets"][row["bet"]]
    assert abs(coupons.mean() - Fraction(found["value_cents"])) < 3.5 * error < 1.5
    assert (odds[odds != 0] > 0).mean() == pytest.approx(Fraction(found["hit_rate"]), abs=0.001)


def test_it_leads_with_the_bet_the_value_and_the_play():
    printed = cli("coupon 'Match Play'=$25").out
    words = " ".join(printed.split())
    assert words.startswith("Put a match play of 25 on Mini Royal. There it is worth 20.25 credits")
    assert "even-money bets only. If yours is, put it on the Ante, where it is worth 10.98" in words
    assert "play Q-T-2 or better and fold the rest. With cash you would play Q-6-4" in words
    assert "hour" not in words
    assert len(printed.splitlines()) <= 40


def test_python_gives_the_commands_json_and_leaves_out_a_progressive():
    found = tc.coupon("standard", "free-bet", face_cents=1000, bonus=True)
    assert found.to_dict() == cli_json("coupon free-bet=10 --bonus")
    assert list(found.bets) == ["ante", "pair-plus", "six-card", "prime", "mini-royal"]


def test_a_push_on_a_side_bet_is_played_again():
    """My Hand wins and loses equally often, and pays 19 to 20."""
    values = {
        kind: tc.coupon("three-card-baccarat", kind, face_cents=2000).bets["my-hand"].value_cents
        for kind in ("free-bet", "match-play", "chip")
    }
    assert values == {"free-bet": 950, "match-play": 900, "chip": 1900}


@pytest.mark.parametrize("rules", ["rummy", "card-up", "21-plus-3", "standard | decks=6"])
def test_other_games_are_worded_and_a_match_play_is_worth_less_than_its_face(rules):
    found = tc.coupon(rules, face_cents=1000)
    assert 300 < found.bets[found.rules.bets[0]].value_cents < 1000
    assert repr(found).startswith("Put a match play of 10 on ")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("voucher=25", "match-play, free-bet or chip"),
        ("match-play", "match-play=25"),
        ("match-play=lots", "Cannot read 'lots' as a coupon's face value"),
        ("chip=-5", "negative"),
        ("chip=0", "Give its face value"),
        ("chip=1.005", "1.005"),
        ("free-bet=5 --play-on-cash", "only for a match play"),
        ("chip=5 --rules ultimate", "the Blind"),
        ("chip=5 --set fee=1", "a fee"),
        ("chip=5 --set table-max-win=500", "a maximum win"),
    ],
)
def test_refusals(options, cause):
    ran = cli(f"coupon {options}")
    assert ran.status == 2
    assert cause in ran.err


def test_a_chip_that_cannot_be_lost_is_refused():
    rules = tc.Rules.load(set={"bets.sure": {"lines": [{"when": "player.total > 0", "pays": 1}]}})
    with pytest.raises(tc.ThreecardError, match="never be used up"):
        tc.coupon(rules, "chip", face_cents=100)


def test_a_play_too_long_to_say_comes_with_its_chart():
    words = " ".join(repr(tc.coupon("face-up", "free-bet", face_cents=100)).split())
    assert "Follow the chart" in words
    assert "Dealer shows Play with" in words
