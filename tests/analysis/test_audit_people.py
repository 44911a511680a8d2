"""The audit follows people and dealers, checks the banker, and gives the table's totals."""

import io
import random

import pytest
from scipy import stats

import threecard as tc
from threecard.cards.deck import DECK, write_cards
from threecard.exact.decision import net_cents
from threecard.game.outcome import Deal
from threecard.game.settle import Stakes

BETTER_THAN = tc.evaluate("Qs 6h 4d")


def logged(seed, rounds, peeks=lambda name, dealer: False):
    """Audit four people who change seats, under three dealers.

    They play a third of their weak hands, unless they peek.
    """
    dice = random.Random(seed)
    rules = tc.Rules.load()
    rows = ["round,dealer_name,seat,name,player,dealer,action,ante,net"]
    for number in range(rounds):
        cards = dice.sample(DECK, 15)
        dealer = f"D{number % 3}"
        names = dice.sample(["Al", "Bo", "Cy", "Di"], 4)
        theirs = tuple(cards[12:])
        for seat, name in enumerate(names):
            ours = tuple(cards[3 * seat : 3 * seat + 3])
            hunch = theirs[0] % 13 < 10 if peeks(name, dealer) else dice.random() < 1 / 3
            action = "play" if hunch or rules.ranking.evaluate(ours) >= BETTER_THAN else "fold"
            net = net_cents(rules, Stakes({"ante": 1000}), action, Deal.of(rules, ours, theirs))
            hands = f"{write_cards(ours)},{write_cards(theirs)}"
            rows.append(f"{number},{dealer},{seat},{name},{hands},{action},10,{net // 100}")
    return tc.audit("standard", io.StringIO("\n".join(rows)))


def test_a_player_who_peeks_with_one_dealer_is_named_with_that_dealer():
    audit = logged(1, 1500, lambda *who: who == ("Cy", "D2"))
    (finding,) = audit.findings
    assert finding.reason.startswith("Cy with dealer D2")
    assert [one.seat for one in audit.pairings if one.flagged_gain_cents] == ["Cy with dealer D2"]
    assert [one.name for one in audit.dealers if one.at_least is None] == ["D2"]
    assert sorted(seat.seat for seat in audit.seats) == ["Al", "Bo", "Cy", "Di"]
    assert (
        sum(one.won_cents for one in audit.dealers)
        == audit.totals.won_cents
        == -sum(one.net_cents for one in audit.pairings)
    )
    assert audit.totals[1:3] == (1500, 6_000_000)
    assert audit.totals.expected_cents == -6000 * tc.odds(cents={"ante": 1000}).round.mean_cents


@pytest.mark.slow
def test_fair_logs_stay_within_the_bound_and_their_totals_are_as_unusual_as_chance_makes_them():
    audits = [logged(seed, 200) for seed in range(150)]
    assert sum(bool(audit.findings) for audit in audits) <= 4
    assert stats.kstest([audit.totals.at_most for audit in audits], "uniform").pvalue > 0.01


@pytest.mark.parametrize(
    ("cells", "wrong"),
    [
        (("-20", "10"), False),
        (("-22", "10"), False),
        (("-12", ""), False),
        (("-10", "-10"), False),
        (("-20", "0"), True),
        (("10", ""), True),
    ],
)
def test_the_bankers_net_by_row_or_by_round(cells, wrong):
    log = (
        "round,seat,player,dealer,action,ante,net,banker_net\n"
        "1,2,Ks 9d 4c,Qh 7c 2d,play,10,20,{}\n1,3,8s 6d 3c,Qh 7c 2d,fold,10,-10,{}"
    )
    findings = tc.audit("home | bank-fee=2", io.StringIO(log.format(*cells))).findings
    assert [(one.kind, one.due_cents) for one in findings] == [("mispayment", -1200)] * wrong


def test_a_bankers_wrong_cell_is_no_overpayment_of_the_players():
    header = "round,seat,player,dealer,action,ante,net,banker_net\n"
    audit = tc.audit("home", io.StringIO(header + "1,1,2s 3h 9c,Qh 7c 5d,fold,10,-10,50"))
    assert (len(audit.findings), audit.overpaid_cents) == (1, 0)
    assert "overpaid" not in repr(audit)
    audit = tc.audit("home", io.StringIO(header + "1,1,2s 3h 9c,Qh 7c 5d,fold,10,30,-30"))
    assert "overpaid by 40" in repr(audit)
