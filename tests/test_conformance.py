"""What must hold for every bundled rule set, and for the variations that take other paths.

`make test` checks three sets, and `make test-slow` all the rest.
"""

import csv
import random
from collections import Counter

import pytest

import threecard as tc
from tests.helpers import DATA, Stacked, assert_ledger_balances
from threecard.cards.deck import rank_of, write_cards
from threecard.game.settle import unit_stakes
from threecard.present.render.html import as_html
from threecard.present.views.strategy import strategy_card_view
from threecard.table.store.history import round_log
from threecard.table.store.table import Table
from threecard.text.rule_files.catalogue import BUNDLED
from threecard.text.rule_files.rules import read_one_line, read_rules
from threecard.text.rule_files.writing import write_one_line, write_rules

VARIATIONS = [
    "standard | exposed=2",
    "standard | exposed=3",
    "standard | fold-forfeits=prime,six-card | ties=player | raises=1,2",
    "standard | exposed=1 | read=A; J Q K | max-win=100 | fee=0.50 | fold-forfeits=six-card",
    "standard | wins=low | qualifier=K-Q-9 | exposed=1 | raises=1,2",
    "standard | wild=2 Jh | ranking=pair > flush > three of a kind > straight > straight flush",
    "board-bets.toml",
    "own-bets.toml",
    "million.toml",
    "crazy-4 | exposed=1 | read=A; Kh Qh",
    "standard | decks=6",
    "standard | remove=T 2h | exposed=2 | read=Q K A",
    "rummy | decks=2 | exposed=1",
]
QUICK = ("standard", "three-card-blackjack", "21-plus-3")
EVERY = [*BUNDLED, *VARIATIONS]


def load(name):
    return tc.Rules.load(DATA / "tables" / name if name.endswith(".toml") else name)


@pytest.fixture(
    scope="module",
    params=[
        name if name in QUICK else pytest.param(name, marks=pytest.mark.slow) for name in EVERY
    ],
)
def rules(request):
    """With a module's scope, one set's tests run together and share its counts."""
    return load(request.param)


@pytest.fixture
def cents(rules):
    return {bet: rules.limits(bet)[0] for bet in rules.bets} | {rules.bets[0]: 2000}


@pytest.mark.parametrize("name", EVERY)
def test_its_file_reads_back(name):
    rules = load(name)
    assert read_rules(write_rules(rules)) == rules
    assert read_one_line(write_one_line(rules)) == rules


def test_its_tables_reconcile(rules, cents):
    odds = tc.odds(rules, cents=cents)
    for bet in odds.bets.values():
        assert sum(outcome.probability for outcome in bet.outcomes) == 1
        assert sum(outcome.contribution for outcome in bet.outcomes) == -bet.house_edge
    assert sum(outcome.combinations for outcome in odds.bets[rules.bets[0]].outcomes) == odds.deals
    if rules.actions:
        assert (
            odds.round.mean_cents > tc.odds(rules, cents=cents, strategy="always").round.mean_cents
        )


def test_its_chart_fed_back_as_conditions_has_the_edge_printed_on_it(rules):
    if not rules.actions:
        assert "nothing to decide" in as_html(strategy_card_view(rules, unit_stakes(rules)))
        return
    odds = tc.odds(rules, cents={"ante": 100})
    followed = (
        tc.odds(rules, cents={"ante": 100}, strategy=odds.strategy_chart_text)
        .bets["ante"]
        .house_edge
    )
    assert followed == odds.strategy_chart_house_edge >= odds.bets["ante"].house_edge
    assert f"{float(followed):.4%}" in as_html(strategy_card_view(rules, odds.cents)).replace(
        "−", "-"
    )


def test_simulation_fits_the_exact_distribution(rules, cents, kernel_only):
    run = tc.simulate(rules, cents=cents, rounds=10_000_000, seed=11)
    assert run.agrees
    assert run.fit_p_value > 0.001
    assert list(run.bets) == list(run.cents)
    for bet in run.bets.values():
        assert abs(bet.mean_cents - bet.exact_mean_cents) < 4 * bet.standard_error_cents


def test_the_logged_deals_replay_through_settle(rules, cents, tmp_path):
    run = tc.simulate(rules, cents=cents, rounds=500, seed=5, log=tmp_path / "log.csv")
    replayed = Counter()
    for at, row in enumerate(csv.DictReader((tmp_path / "log.csv").read_text().splitlines())):
        net = tc.settle(
            rules,
            player=row["player"],
            dealer=row["dealer"],
            action=row["action"],
            cents=cents,
            board=row.get("board"),
        ).net_cents
        replayed[net] += 1
        assert net == round(float(row["net"]) * 100)
        if at < 50 and rules.actions:
            seen = " ".join(row["dealer"].split()[: rules.exposed])
            assert (
                row["action"] == tc.hand(rules, row["player"], dealer=seen, cents=cents).best_action
            )
    assert replayed == dict(run.distribution)
    assert run == tc.simulate(rules, cents=cents, rounds=500, seed=5)
    audit = tc.audit("standard", tmp_path / "log.csv")
    assert (audit.rounds, audit.findings, audit.seats[0].mistakes) == (500, (), 0)


def test_the_planner_agrees_with_one_round_of_odds(rules, cents):
    together = tc.odds(rules, cents=cents).round
    risk = tc.risk(rules, cents=cents, rounds=1, bankroll_cents=100_000)
    assert risk.ahead == pytest.approx(float(together.hit_rate), abs=1e-10)
    assert risk.mean_final_cents == pytest.approx(float(100_000 + together.mean_cents), abs=1e-3)


def test_it_plays_at_the_table_and_audits_clean(rules, cents, database, tmp_path):
    table = Table(database, Stacked())
    state = table.configure(rules=rules, seats=7)
    for number in range(1, 5):
        state = table.deal(
            number, {stack.seat: cents for stack in state.stacks if stack.seat != state.banker}
        )
        while state.open_round:
            state = table.decide(number, state.open_round.to_act.number, table.advice().best_action)
    assert_ledger_balances(database)
    assert all(stack.mistakes_cents == 0 for stack in state.stacks)
    (tmp_path / "log.csv").write_text("".join(round_log(database)))
    audit = tc.audit("standard", tmp_path / "log.csv")
    assert (audit.rounds, audit.findings) == (4 * (6 if state.banker else 7), ())


def test_whole_tables_add_up(rules, cents):
    """From a stripped deck too, where jackpots, envy and the cap come often."""
    rules, dice = rules.change(set={"bank-fee": "0.25", "table-max-win": 300}), random.Random(1)
    size, theirs = rules.shape.seat_cards, rules.shape.dealer_cards
    whole = rules.deck.cards
    for deck in [whole] * 5 + [[card for card in whole if rank_of(card) > 6]] * 20:
        cards = dice.sample(deck, len(deck))
        board = write_cards([cards.pop() for _ in range(rules.board)])
        hands = [
            write_cards(cards[at : at + size]) for at in range(theirs, len(cards) - size, size)
        ][:7]
        seats = [
            {"player": hand, "cents": cents, "action": dice.choice(rules.actions[:2] or [None])}
            for hand in hands
        ]
        done = tc.settle_table(rules, dealer=write_cards(cards[:theirs]), seats=seats, board=board)
        assert all(
            seat.net_cents == sum(line.net_cents for line in seat.lines) for seat in done.seats
        )
        assert sum(seat.net_cents for seat in done.seats) + done.bank_net_cents + 25 == 0
        for wager in rules.wagers.values():
            fed = [len(seats) * int(wager.fixed_cents * meter.share) for meter in wager.meters]
            lines = [line for seat in done.seats for line in seat.lines if line.bet == wager.name]
            for meter, added in zip(wager.meters, fed, strict=True):
                left, start = done.meters[meter.name] - added, rules.table.meters[meter.name]
                paid = [line.net_cents + line.stake_cents for line in lines]
                assert left == start or (
                    left == meter.reset_cents and sum(paid) >= start - len(seats)
                )
        for seat, own in zip(done.seats, seats, strict=True):
            alone = tc.settle(
                rules.change(set={"table-max-win": "none"}),
                dealer=write_cards(cards[:theirs]),
                board=board,
                **own,
            )
            shared = sum(
                line.net_cents for line in seat.lines if line.bet in ("envy", "table-max-win")
            )
            assert seat.net_cents - shared == alone.net_cents


def test_a_table_dealt_agrees_with_the_table_counted(rules, kernel_only):
    """So many tables are dealt that the mean is known to within a fraction of itself."""
    house = tc.house(rules, seats=3, cents={rules.bets[0]: 500}, deals=2_500_000, rounds=1)
    allowed = 4 * house.dealt.standard_error_cents
    assert abs(house.dealt.mean_cents - house.exact.mean_cents) < allowed
    assert allowed < abs(house.exact.mean_cents)
    if house.exact.variance is not None:
        assert house.dealt.sd_cents**2 == pytest.approx(float(house.exact.variance), rel=0.03)


def test_it_has_a_report(rules, tmp_path):
    tc.report(rules, tmp_path / "report.html", rounds=1000)
    assert rules.fingerprint in (tmp_path / "report.html").read_text(encoding="utf-8")
