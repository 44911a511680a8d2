import csv
import io
import random
from fractions import Fraction
from itertools import product

import pytest

import threecard as tc
from tests.helpers import EVERY_BET, Stacked, cli
from tests.oracle import poker
from threecard.logs.findings import LEVEL
from threecard.table.store.history import round_log
from threecard.table.store.table import Table

THRESHOLD = poker.value(poker.cards("Qs 6h 4d"))


def best_play(hand, dealer, chance):
    return poker.value(hand) >= THRESHOLD


def never_folds(hand, dealer, chance):
    return True


def by_whim(hand, dealer, chance):
    return best_play(hand, dealer, chance) or chance.random() < (0.8 if max(hand)[0] >= 11 else 0.3)


def sees_one_card(hand, dealer, chance):
    seen = chance.choice(dealer)[0]
    return seen < 12 or poker.value(hand) >= poker.value([(seen, "s"), (9, "h"), (2, "d")])


def played_net(hand, dealer):
    showdown = poker.showdown(poker.value(hand), poker.value(dealer), poker.QUEEN_HIGH)
    result = {"no_qualify": 1, "win": 2, "tie": 0, "loss": -2}[showdown]
    bonus = {"straight": 1, "three-of-a-kind": 4, "straight-flush": 5}.get(poker.value(hand)[-1], 0)
    return 10 * (result + bonus)


def played_log(path, seed, plays, rounds=200, deck=poker.DECK):
    """Dealt and paid by the oracle, with 10 on the Ante."""
    chance, lines = random.Random(seed), ["player,dealer,action,ante,net"]
    for _ in range(rounds):
        cards = chance.sample(deck, 6)
        hand, dealer = cards[:3], cards[3:]
        is_played = plays(hand, dealer, chance)
        ending = f"play,10,{played_net(hand, dealer)}" if is_played else "fold,10,-10"
        lines.append(f"{poker.text(hand)},{poker.text(dealer)},{ending}")
    path.write_text("\n".join(lines))
    return tc.audit("standard", path)


def rewrite(path, change):
    """Apply `change` to each row, given with its line."""
    rows = list(csv.DictReader(path.read_text().splitlines()))
    for line, row in enumerate(rows, 2):
        change(line, row)
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


@pytest.mark.slow
def test_false_alarms_stay_under_the_stated_level(tmp_path):
    audits = [
        played_log(tmp_path / "log", seed, (best_play, never_folds, by_whim)[seed % 3])
        for seed in range(600)
    ]
    assert {finding.kind for audit in audits for finding in audit.findings} <= {"review"}
    assert sum(bool(audit.findings) for audit in audits) <= LEVEL * len(audits)
    assert all(
        audit.tests[-1].p_value is None for audit in audits[1::3]
    )  # never folding gives the test nothing


@pytest.mark.slow
def test_a_player_who_sees_one_card_is_flagged_within_200_rounds(tmp_path):
    audits = [played_log(tmp_path / "log", seed, sees_one_card) for seed in range(100)]
    flagged = [
        audit
        for audit in audits
        if any("hidden cards" in finding.reason for finding in audit.findings)
    ]
    assert len(flagged) >= 90
    assert "Rounds to review" in flagged[0].findings[0].reason
    assert "cheat" not in repr(flagged[0]).lower()


def test_a_flagged_players_play_is_a_cost_to_the_bank_and_no_mistake(tmp_path):
    audit = played_log(tmp_path / "log", 1, sees_one_card, rounds=400)
    assert [finding.kind for finding in audit.findings] == ["review"]
    by_the_book = 0
    for row in csv.DictReader((tmp_path / "log").read_text().splitlines()):
        hand, dealer = poker.cards(row["player"]), poker.cards(row["dealer"])
        by_the_book += played_net(hand, dealer) if best_play(hand, dealer, None) else -10
    (seat,) = audit.seats
    gain = seat.net_cents - 100 * by_the_book
    assert seat.flagged_gain_cents == audit.totals.flagged_gain_cents == gain > 0
    assert seat.mistakes == seat.mistakes_cost_cents == audit.totals.mistakes_cost_cents == 0
    shown = " ".join(repr(audit).split())
    assert f"cost the bank {gain // 100:,}" in shown
    assert "mistake" not in shown
    assert "ordinary" not in shown


def test_the_answer_comes_first_and_the_rest_with_detail(tmp_path):
    tc.simulate(cents={"ante": 1000}, rounds=150, seed=1, log=(path := tmp_path / "log.csv"))
    rewrite(path, lambda _, row: row.update(net=999))
    short = cli("audit", path).out
    assert short.startswith("150 rows checked: 150 mispayments.")
    assert len(short.splitlines()) <= 40
    assert "Tests" not in short
    detailed = cli("audit --detail", path).out
    assert detailed.count(" mispayment ") == 150
    assert "Tests" in detailed


def test_a_short_deck_is_flagged(tmp_path):
    audit = played_log(tmp_path / "log", 1, best_play, rounds=1500, deck=poker.DECK[:-1])
    assert any("dealer's cards" in finding.reason for finding in audit.findings)


def test_decisions_and_luck_are_priced_exactly(tmp_path):
    (seat,) = played_log(path := tmp_path / "log", 3, by_whim).seats
    rows = list(csv.DictReader(path.read_text().splitlines()))
    costs = [
        tc.hand("standard", row["player"], cents={"ante": 1000}).cost_cents(row["action"])
        for row in rows
    ]
    assert (seat.mistakes, seat.mistakes_cost_cents) == (
        sum(map(bool, costs)),
        sum(costs, Fraction(0)),
    )
    assert seat.mistakes > 10
    assert seat.at_least == pytest.approx(
        tc.luck(cents={"ante": 1000}, rounds=200, net_cents=seat.net_cents).at_least
    )


def test_planted_mispayments_are_all_found(tmp_path):
    tc.simulate(cents=EVERY_BET, rounds=3000, seed=1, log=(path := tmp_path / "log.csv"))
    chance, planted = random.Random(1), {}

    def plant(line, row):
        if chance.random() < 0.03:
            due, error = round(float(row["net"]) * 100), chance.choice([-1, 1, 500, -1000])
            row["net"], planted[line] = f"{(due + error) / 100:.2f}", (due, due + error)

    rewrite(path, plant)
    assert {
        f.line: (f.due_cents, f.paid_cents) for f in tc.audit("standard", path).findings
    } == planted


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"pays": {"pair-plus": "1-4-6-30-40"}}, "a flush paid 4 to 1 on Pair Plus"),
        ({"pays": {"ante-bonus": "0-4-5"}}, "Ante Bonus not paid on a straight"),
        ({"set": {"ties": "dealer"}}, "a tie settled as a loss"),
    ],
)
def test_a_shared_cause_is_named(tmp_path, options, cause):
    tc.simulate(
        tc.Rules.load(**options),
        cents={"ante": 1000, "pair-plus": 700},
        rounds=10_000,
        seed=1,
        log=(path := tmp_path / "log.csv"),
    )
    rewrite(path, lambda _, row: row.update(rules=""))
    audit = tc.audit("standard", path)
    assert audit.causes == ((cause, len(audit.findings)),)
    assert f"fit {cause}" in repr(audit)


def test_our_own_export_audits_clean_through_jackpots_and_changes_of_rules(database, tmp_path):
    table = Table(database, Stacked("2c 5d 9h 3c 6d Th 4c 7d Jh", "As Ks Qs Ah Kh Qh 2c 5d 9h"))
    state = table.configure(seats=3, names={2: "=cmd()"})
    changes = {
        3: tc.Rules.load(pays={"pair-plus": "pair 3 to 2; flush 5"}, set={"meter": 777}),
        5: tc.Rules.load("card-up"),
    }
    for number in range(1, 8):
        state = table.configure(rules=changes.get(number))
        state = table.deal(number, dict.fromkeys((1, 2, 3), EVERY_BET))
        while state.open_round:
            state = table.decide(number, state.open_round.to_act.number, "play")
    (path := tmp_path / "log.csv").write_text("".join(round_log(database)))
    rows = list(csv.DictReader(path.read_text().splitlines()))
    assert [(row["seat"], row["name"], row["meter"], row["envy"]) for row in rows[3:6]] == [
        ("1", "", "5420.60", "25"),
        ("2", "'=cmd()", "5420.60", "100"),
        ("3", "", "5420.60", "125"),
    ]
    assert tc.audit("four-card", path).findings == ()
    rewrite(path, lambda line, row: line == 7 and row.update(net=float(row["net"]) - 125, envy=""))
    (finding,) = tc.audit("standard", path).findings
    assert (finding.line, finding.due_cents - finding.paid_cents) == (7, 12_500)


def test_luck_is_at_the_stakes_played(tmp_path):
    stakes = [(5 + n % 7, 5 + n % 11) for n in range(3)]
    rows = [f"7s 5h 2c,Kh 7c 3d,fold,{ante},{side},{-ante - side}" for ante, side in stakes]
    (path := tmp_path / "log").write_text(
        "\n".join(["player,dealer,action,ante,pair_plus,net", *rows])
    )
    rounds = [
        tc.odds(cents={"ante": ante * 100, "pair-plus": side * 100}).round.distribution
        for ante, side in stakes
    ]
    worse = sum(a[1] * b[1] * c[1] for a, b, c in product(*rounds) if a[0] + b[0] + c[0] <= -3600)
    assert tc.audit("standard", path).seats[0].at_most == pytest.approx(float(worse), abs=1e-10)


@pytest.mark.parametrize("cents", [EVERY_BET, {"ante": 500}])
def test_it_says_when_a_log_overrides_the_rules_given(tmp_path, cents):
    tc.simulate(cents=cents, rounds=50, seed=1, log=tmp_path / "log.csv")
    assert not any(
        "its own rules" in note for note in tc.audit("standard", tmp_path / "log.csv").notes
    )
    assert "its own rules for 50 rows" in tc.audit("original", tmp_path / "log.csv").notes[0]


def test_an_unknown_stake_column_is_named_before_the_mispayments(tmp_path):
    (tmp_path / "log.csv").write_text(
        "player,dealer,action,ante,side,net\n2s 7d 9c,As Kd 4c,fold,10,5,-15\n"
    )
    shown = " ".join(repr(tc.audit("standard", tmp_path / "log.csv")).split())
    assert shown.index("Columns not used: 'side'. If one holds a stake") < shown.index("underpaid")


def test_a_missing_hand_is_unreadable_and_not_impossible(tmp_path):
    (tmp_path / "log.csv").write_text("player,dealer,action,ante,net\n2s 7d 9c,,play,10,-10\n")
    assert [finding.kind for finding in tc.audit("standard", tmp_path / "log.csv").findings] == [
        "unreadable"
    ]


@pytest.mark.parametrize(("rules", "net"), [("standard", 9999), ("standard | meter=777", 776)])
def test_a_stored_log_with_no_meter_column_keeps_the_meter_that_it_was_dealt_with(rules, net):
    log = f"player,dealer,progressive,net,rules\nAs Ks Qs,2c 3d 9h,1,{net},{rules}"
    assert tc.audit("standard", io.StringIO(log)).findings == ()
