from fractions import Fraction

import numpy as np
import pytest

import threecard as tc
from tests.helpers import cli
from threecard.analysis.bank.dealt_tables import TableDealer
from threecard.analysis.trip.lattice import Step, fall_chances
from threecard.cards.deck import write_cards
from threecard.core.distribution import Distribution
from threecard.exact.bank import exposure_cents
from threecard.game.settle import Stakes, unit_stakes
from threecard.sim.plain import deal_cards
from threecard.sim.streams import Batch
from threecard.text.seat.choices import read_seat
from threecard.text.seat.strategy import OPTIMAL

USUAL = {"ante": 1500, "pair-plus": 500}


@pytest.mark.parametrize("rounds", [1, 2, 25, 60, 2000])
@pytest.mark.parametrize(
    ("weights", "within"),
    [
        ([(-7, 1), (-1, 30), (0, 5), (2, 20)], 1e-6),
        ([(-1, 9), (1, 5)], 5e-3),
        ([(-40, 1), (1, 60)], 5e-3),
    ],
)
def test_the_lowest_point_against_walking_every_round(weights, within, rounds):
    step = Step(Distribution.of(weights))
    found = fall_chances(step, rounds)
    for depth in (1, 3, 12, 50, 570):
        live = np.eye(1, depth, depth - 1)[0]  # [what is left, less 1]
        for _ in range(rounds):
            live = step.spread(live)[-step.low :]
        assert found[min(depth, len(found) - 1)] == pytest.approx(
            1 - live.sum(), abs=within if rounds > 25 else 1e-8
        )


def test_one_seat_is_exact_and_mirrors_luck():
    house, luck = (
        tc.house(seats=1, cents=USUAL, rounds=200, win_cents=30_000, deals=1000),
        tc.luck(cents=USUAL, rounds=200, net_cents=-30_000),
    )
    assert house.errors is None
    assert (house.at_most, house.at_least) == pytest.approx((luck.at_least, luck.at_most), abs=1e-9)
    assert "Estimate ±" not in repr(house)


@pytest.mark.parametrize(
    "rules",
    [
        "standard | table-max-win=60 | max-win=50 | fee=1 | bank-fee=2",
        "standard | progressive=10%-50%-100%",
        "four-card",
    ],
)
def test_each_table_dealt_comes_to_what_settle_table_gives(rules):
    rules = tc.Rules.load(rules)
    seats = [
        unit_stakes(rules),
        Stakes({"ante": 2500}),
        unit_stakes(rules),
        Stakes({rules.bets[1]: 300}),
    ]
    chunk, size, deal = (
        Batch(5, 10**6, range(95, 96)),
        rules.shape.seat_cards,
        rules.shape.seat_cards + rules.shape.dealer_cards,
    )
    nets = TableDealer(rules, seats, OPTIMAL).bank_nets(chunk)[0]
    cards = deal_cards(chunk, deal + 3 * size).tolist()
    for at in [*np.argsort(nets)[:40], *range(40)]:
        hands = [
            write_cards(cards[at][start : start + size])
            for start in (0, deal, deal + size, deal + 2 * size)
        ]
        dealer = cards[at][size:deal]
        seen = write_cards(dealer[: rules.exposed])
        played = [
            {
                "player": hand,
                "cents": cents,
                "action": tc.hand(rules, hand, dealer=seen, cents=cents).best_action
                if "ante" in cents
                else None,
            }
            for hand, cents in zip(hands, seats, strict=True)
        ]
        assert (
            tc.settle_table(rules, dealer=write_cards(dealer), seats=played).bank_net_cents
            == nets[at]
        )
    assert -nets.min() <= exposure_cents(rules, seats)


def test_the_threads_and_the_kernel_change_nothing(request):
    asked = {"seats": 3, "cents": USUAL, "deals": 50_000, "seed": 4, "rounds": 20}
    plain = tc.house(**asked, threads=1)
    request.getfixturevalue("kernel_only")
    assert tc.house(**asked, threads=3) == plain != tc.house(**asked | {"seed": 5})


def test_the_errors_are_as_large_as_the_spread_between_seeds():
    found = [
        tc.house(
            "standard | table-max-win=200",
            seats=4,
            cents=USUAL,
            bank_cents=100_000,
            rounds=8,
            deals=4000,
            seed=seed,
        )
        for seed in range(12)
    ]
    assert found[0].exact == (None, None)
    spread, claimed = (
        np.std([house.losing for house in found], ddof=1),
        np.mean([house.errors.losing for house in found]),
    )
    assert 0.5 < spread / claimed < 2


def test_the_bank_to_bring_keeps_within_the_risk_and_less_does_not():
    asked = {"seats": 6, "cents": {"ante": 1500}, "rounds": 1000, "deals": 20_000}
    bring = tc.house(**asked, max_bust="2%").bank_cents
    assert (
        tc.house(**asked, bank_cents=bring).bust
        <= 0.0201
        < tc.house(**asked, bank_cents=bring - 3000).bust
    )


def test_envy_leaves_the_mean_exact_and_a_missed_prize_is_told():
    house = tc.house(seats=7, cents={"progressive": 100}, deals=1000, seed=2)
    odds = tc.odds(cents={"progressive": 100})
    assert house.exact == (
        -7 * (odds.round.mean_cents + 6 * odds.bets["progressive"].envy_mean_cents),
        None,
    )
    assert house.unseen_prizes[0].net_cents == 999_900
    assert "too rare to be seen" in repr(house)
    assert house.bank_cents > 999_900


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "--seats"),
        ("--seats 0", "1 to 7"),
        ("--seats 8", "1 to 7"),
        ("--seat ante=1 " * 8, "1 to 7"),
        ("--seats 2 --seat ante=1", "either"),
        ("--seats 6 --bet ante=15 --bet pair-plus=5 --bank 1000", "1,830"),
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
    found = tc.odds(
        tc.Rules.load(
            pays={
                "progressive": "straight flush 10%; mini royal 10%; mini royal in spades 10%; three of a kind 90"
            }
        ),
        cents={"progressive": 100},
    )
    assert found.bets["progressive"].long_run.meters["progressive"] == (
        20 / Fraction(48, 221_000),
        Fraction(22_100, 48),
    )
    assert "favours the player" in tc.odds(cents={"progressive": 100}).to_dict()["warnings"][0]


def test_a_jackpot_that_sets_the_bank_is_not_taken_to_ruin_it():
    asked = {
        "rules": "standard|meter=20000",
        "seats": 2,
        "cents": {"ante": 1000, "progressive": 100},
        "rounds": 20,
    }
    found = tc.house(**asked, deals=20_000)
    assert found.bank_to_bring_cents > 2_000_000
    assert found.bust is None
    assert (
        tc.house(**asked, deals=20_000, bank_cents=found.bank_to_bring_cents + 500_000).bust < 1e-4
    )


def test_a_bank_that_outlasts_one_jackpot_goes_bust_at_the_second():
    """It holds one and a half jackpots, and the period's other results are small beside them."""
    rules, chance = tc.Rules.load(pays={"mini-royal": "1000000"}), 4 / 22_100
    house = tc.house(
        rules, seats=1, cents={"ante": 101, "mini-royal": 100}, rounds=100, bank_cents=150_000_000
    )
    assert not house._period.follows(150_000_000)  # so it was followed on a grid of its own
    assert house.bust == pytest.approx(
        1 - (1 - chance) ** 100 - 100 * chance * (1 - chance) ** 99, rel=1e-4
    )
