import math
from fractions import Fraction

import numpy as np
import pytest

import threecard as tc
from tests.helpers import cli, cli_json
from threecard.analysis.bank.dealt_tables import TableDealer
from threecard.analysis.bank.period import EXACT_ROUNDS, fall_chances
from threecard.analysis.trip.lattice import Step
from threecard.cards.deck import write_cards
from threecard.exact.bank import WholeTable
from threecard.game.settle import Stakes, unit_stakes
from threecard.present.views.house import house_view
from threecard.sim.plain import deal_cards
from threecard.sim.streams import Batch, batches
from threecard.text.seat.choices import read_seat

USUAL = {"ante": 1500, "pair-plus": 500}
MILLIONAIRE = {"rules": "millionaire", "seats": 2, "cents": {"ante": 1500, "millionaire": 500}}
# Every seat claims the whole meter at once, in 4 rounds of 22,100.
DEALERS_JACKPOT = {
    "stake": "progressive",
    "fixed-stake": 1,
    "meters": {"pot": {"now": 4000, "reset": 4000, "share": "10%"}},
    "lines": [
        {"when": "dealer >= 'mini royal'", "pays": "100% of pot"},
        {"when": "player >= 'straight'", "pays": 10},
    ],
}


@pytest.mark.parametrize("rounds", [1, 2, 25, 60, 2000])
@pytest.mark.parametrize(
    ("weights", "within"),
    [
        ({-7: 1, -1: 30, 0: 5, 2: 20}, 1e-6),
        ({-1: 9, 1: 5}, 5e-3),
        ({-40: 1, 1: 60}, 5e-3),
    ],
)
def test_the_lowest_point_against_walking_every_round(weights, within, rounds):
    step = Step(np.array(list(weights)), np.array(list(weights.values())))
    one_round = np.bincount(step.moves - step.low, step.chances)
    found = fall_chances(step, rounds)
    for depth in (1, 3, 12, 50, 570):
        live = np.eye(1, depth, depth - 1)[0]
        for _ in range(rounds):
            live = np.convolve(live, one_round)[-step.low :]
        tolerance = within if rounds > EXACT_ROUNDS else 1e-8
        assert found[min(depth, len(found) - 1)] == pytest.approx(1 - live.sum(), abs=tolerance)


def test_one_seat_is_exact_and_mirrors_luck():
    house = tc.house(seats=1, cents=USUAL, rounds=200, win_cents=30_000, deals=1000)
    luck = tc.luck(cents=USUAL, rounds=200, net_cents=-30_000)
    assert house.errors is None
    assert (house.at_most, house.at_least) == pytest.approx((luck.at_least, luck.at_most), abs=1e-9)
    assert "Estimate ±" not in repr(house)
    titles = [block.title for block in house_view(house, charts=True)[-2:]]
    assert titles == [
        "The bank's result for the period (exact)",
        "The band of the bank's path (exact)",
    ]


@pytest.mark.parametrize(
    "rules",
    [
        "standard | table-max-win=60 | max-win=50 | fee=1 | bank-fee=2",
        "standard | progressive=10%-50%-100%",
        "standard | progressive=60%-60%-100% | envy=straight flush:7",
        pytest.param("four-card", marks=pytest.mark.slow),
    ],
)
def test_each_table_dealt_comes_to_what_settle_table_gives(rules):
    rules = tc.Rules.load(rules)
    every_bet = unit_stakes(rules)
    seats = [every_bet, Stakes({"ante": 2500}), every_bet, Stakes({rules.bets[1]: 300})]
    chunk = Batch(5, 10**6, range(95, 96))
    size = rules.shape.seat_cards
    first_deal = size + rules.shape.dealer_cards
    tables = TableDealer(WholeTable(rules, seats)).deal(chunk)
    cards = deal_cards(chunk, rules.deck, first_deal + 3 * size).tolist()
    starts = (0, first_deal, first_deal + size, first_deal + 2 * size)
    for at in {*np.argsort(tables.bank_nets)[:12], *np.argsort(-tables.savings)[:12], *range(6)}:
        dealer = cards[at][size:first_deal]
        seen = write_cards(dealer[: rules.exposed])
        played = []
        for start, cents in zip(starts, seats, strict=True):
            seat = {"player": write_cards(cards[at][start : start + size]), "cents": cents}
            if "ante" in cents:
                seat["action"] = tc.hand(
                    rules, seat["player"], dealer=seen, cents=cents
                ).best_action
            played.append(seat)
        settled = tc.settle_table(rules, dealer=write_cards(dealer), seats=played)
        assert settled.bank_net_cents == tables.bank_nets[at]
    assert -tables.bank_nets.min() <= WholeTable(rules, seats).exposure_cents


@pytest.mark.slow
def test_the_threads_and_the_kernel_change_nothing(request):
    asked = {"seats": 3, "cents": USUAL, "deals": 50_000, "seed": 4, "rounds": 20}
    plain = tc.house(**asked, threads=1)
    request.getfixturevalue("kernel_only")
    assert tc.house(**asked, threads=3) == plain != tc.house(**asked | {"seed": 5})


def test_a_jackpot_that_is_never_dealt_is_in_the_mean():
    """The seats' means and their envy are counted, and add up to 6.07 a round."""
    odds = tc.odds("millionaire", cents=MILLIONAIRE["cents"])
    counted = -2 * (odds.round.mean_cents + odds.bets["millionaire"].envy_mean_cents)
    house = tc.house(**MILLIONAIRE, deals=100_000, rounds=10)
    assert house.counted_mean_cents == counted
    assert round(house.dealt.mean_cents) == 607
    assert house.dealt.standard_error_cents < 20
    assert house.dealt.sd_cents == pytest.approx(math.sqrt(2 * odds.round.variance), rel=0.01)
    assert "wins about 363.98 credits an hour" in repr(house)


def estimates(house):
    """Return each estimate, and its stated error."""
    dealt = house.dealt
    errors = house.errors
    pairs = [
        (dealt.mean_cents, dealt.standard_error_cents),
        (dealt.sd_cents, dealt.sd_error_cents),
        (house.losing, errors.losing),
        (house.bust, errors.bust),
        (house.percentiles[5], errors.percentiles[5]),
        (house.bank_to_bring_cents, errors.bank_to_bring_cents),
    ]
    return np.array(pairs).T


def errors_off(house, truth):
    """Return how far each estimate is from that of a far larger sample, in standard errors."""
    ours, our_errors = estimates(house)
    theirs, their_errors = estimates(truth)
    return (ours - theirs) / np.hypot(our_errors, their_errors)


@pytest.mark.slow
@pytest.mark.parametrize(
    "table",
    [
        MILLIONAIRE,
        {"seats": 6, "cents": USUAL | {"six-card": 500}},
        {"seats": 5, "cents": {"ante": 500, "progressive": 100}},
        {"rules": "standard | table-max-win=200", "seats": 4, "cents": USUAL},
        {"rules": "standard | progressive=20%-60%-100%", "seats": 7, "cents": {"progressive": 100}},
    ],
    ids=["millionaire", "six-card", "envy", "cap", "shared-meter"],
)
def test_the_stated_errors_hold_over_many_seeds(table):
    asked = table | {"rounds": 20, "bank_cents": 40_000}
    truth = tc.house(**asked, deals=1_000_000, seed=0)
    houses = [tc.house(**asked, deals=10_000, seed=seed) for seed in range(1, 21)]
    off = abs(np.array([errors_off(house, truth) for house in houses]))
    assert (off < 2).mean() >= 0.87
    assert (off < 2).mean(axis=0).min() >= 0.75
    assert off.max() < 5
    # Nor are the errors far too large.
    assert off.mean() > 0.25


@pytest.mark.parametrize("deals", [1000, 30_000, pytest.param(300_000, marks=pytest.mark.slow)])
def test_the_error_allows_for_a_jackpot_that_every_seat_shares(deals):
    rules = tc.Rules.load(set={"bets.pot": DEALERS_JACKPOT})
    alone = tc.odds(rules, cents={"pot": 100}).round.mean_cents
    truth = -4 * alone + 3 * 400_000 * Fraction(4, 22_100)
    bust = 1 - (1 - 4 / 22_100) ** 10
    for seed in range(3):
        house = tc.house(
            rules,
            seats=4,
            cents={"pot": 100},
            rounds=10,
            bank_cents=200_000,
            deals=deals,
            seed=seed,
        )
        assert abs(house.dealt.mean_cents - truth) < 3 * house.dealt.standard_error_cents
        assert abs(house.bust - bust) < 3 * house.errors.bust


@pytest.mark.slow
def test_a_small_bank_against_walking_the_tables_dealt():
    """The bank is far below the worst round, which is six royal flushes and cannot be dealt."""
    cents = Stakes(USUAL | {"six-card": 500})
    house = tc.house(seats=6, cents=cents, rounds=40, bank_cents=50_000, deals=200_000)
    dealer = TableDealer(WholeTable(house.rules, [cents] * 6))
    nets = np.concatenate([dealer.deal(chunk).bank_nets for chunk in batches(9, 600_000)])
    lowest = nets.reshape(-1, 40).cumsum(axis=1).min(axis=1)
    assert house.bust == pytest.approx((lowest <= -50_000).mean(), abs=0.012)
    assert (lowest <= -house.bank_to_bring_cents).mean() == pytest.approx(0.05, abs=0.007)
    assert house.bank_to_bring_cents < 200_000 < house.exposure_cents == 3_183_000
    assert "No round can cost more than 31,830. That is only a bound" in repr(house)


def test_the_bank_to_bring_keeps_within_the_risk_and_less_does_not():
    asked = {"seats": 6, "cents": {"ante": 1500}, "rounds": 200, "deals": 5000}
    found = tc.house(**asked, max_bust="2%")
    assert found.bank_cents == found.bank_to_bring_cents
    assert found.bust <= 0.02 < tc.house(**asked, bank_cents=found.bank_cents - 1500).bust


def test_bust_is_for_bank_cents_whatever_else_is_asked():
    line = "house --seats 1 --bet ante=15 --rounds 50 --deals 1000"
    both = cli_json(f"{line} --bank 100 --max-bust 1%")
    assert (both["bank_cents"], both["bust"]) == (10_000, cli_json(f"{line} --bank 100")["bust"])
    assert both["bank_to_bring_cents"] == cli_json(f"{line} --max-bust 1%")["bank_cents"] > 10_000
    assert cli_json(f"{line} --bank 0")["bust"] == 1


def test_envy_leaves_the_mean_exact_and_a_rare_prize_is_counted():
    rules = tc.Rules.load("standard | meter=10000")
    house = tc.house(rules, seats=7, cents={"progressive": 100}, deals=1000, rounds=300)
    odds = tc.odds(rules, cents={"progressive": 100})
    envy = odds.bets["progressive"].envy_mean_cents
    assert house.exact == (-7 * (odds.round.mean_cents + 6 * envy), None)
    assert house.unseen_prizes[0][:2] == (999_900 + 6 * 10_000, pytest.approx(7 / 22_100))
    assert "too rare to sample are counted" in " ".join(repr(house).split())
    # A jackpot comes in 9% of such periods, so the bank must be able to pay one.
    assert house.bank_to_bring_cents > 900_000
    assert house.bust <= 0.05


def test_stakes_beyond_32_bits_change_no_chance():
    small, large = (
        tc.house(seats=6, cents={"ante": cents, "pair-plus": cents}, rounds=20, deals=5000)
        for cents in (100, 10**8)
    )
    assert large.losing == pytest.approx(small.losing, abs=1e-9)
    assert large.dealt.mean_cents == pytest.approx(small.dealt.mean_cents * 10**6)
    assert large.percentiles == {at: cents * 10**6 for at, cents in small.percentiles.items()}


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("0.5", "The risk 0.5 was read as 50%. If you meant 0.5%, write the percent sign."),
        ("1", "The risk 1 was read as 1%.\n"),
    ],
)
def test_it_says_how_a_bare_risk_was_read(typed, words):
    printed = cli(f"house --seats 1 --deals 1000 --rounds 5 --max-bust {typed}").out
    assert words in printed
    assert len(printed.splitlines()) <= 40


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "--seats"),
        ("--seats 0", "1 to 7"),
        ("--seats 8", "1 to 7"),
        ("--seat ante=1 " * 8, "1 to 7"),
        ("--seats 2 --seat ante=1", "either"),
        ("--seats 2 --deals 1e12", "1,000 to 100,000,000"),
        ("--seats 2 --max-bust 0.0001%", "at least 0.001%"),
        ("--seat 'ante=5 blind=5'", "do not offer blind"),
        ("--seats 2 --rounds 1e12 --deals 1000", "too long"),
    ],
)
def test_refusals(options, cause):
    ran = cli(f"house {options}")
    assert ran.status == 2
    assert cause in ran.err


def test_a_seats_stakes_as_people_type_them():
    rules = tc.Rules.load()
    for text in ("ante=1,000 pair-plus=2.50", "Ante = 1 000, Pair Plus = 2.5", "pp=2.50;ante=1000"):
        assert read_seat(rules, text) == {"ante": 100_000, "pair-plus": 250}


def test_the_long_run_of_a_meter_that_pays_in_parts():
    """It is fed 20 cents a round, and 48 hands in 22,100 take a tenth of it."""
    pays = "straight flush 10%; mini royal 10%; mini royal in spades 10%; three of a kind 90"
    found = tc.odds(tc.Rules.load(pays={"progressive": pays}), cents={"progressive": 100})
    meter = found.bets["progressive"].long_run.meters["progressive"]
    assert meter.average_cents == 20 / Fraction(48, 221_000)
    assert meter.rounds_between == Fraction(22_100, 48)


def test_a_bank_that_outlasts_one_jackpot_goes_bust_at_the_second():
    """It holds one and a half jackpots, and the period's other results are small beside them."""
    rules = tc.Rules.load(pays={"mini-royal": "1000000"})
    cents = {"ante": 101, "mini-royal": 100}
    house = tc.house(
        rules,
        seats=1,
        cents=cents,
        rounds=100,
        bank_cents=150_000_000,
        win_cents=-150_000_000,
        deals=1000,
    )
    chance = 4 / 22_100
    two_or_more = 1 - (1 - chance) ** 100 - 100 * chance * (1 - chance) ** 99
    assert (house.bust, house.at_most) == pytest.approx((two_or_more, two_or_more), rel=1e-4)


def test_a_bank_of_one_credit_is_in_the_singular():
    house = tc.house(seats=1, rounds=1, max_bust="90%", deals=1000)
    assert "Bring 1 credit to keep" in repr(house)
