"""Dealing from Python, and results as data."""

import io
import json
import pickle

import pandas
import pytest

import threecard as tc
from tests.helpers import DATA, cli_json

ANTE = {"ante": 1000}


def test_a_dealt_round_is_a_value_that_hides_the_dealers_cards():
    dealt = tc.deal("standard", cents=ANTE, seed=1, number=1)
    assert (dealt.player, dealt.dealer, dealt.actions) == (("Js", "7d", "8c"), (), ("fold", "play"))
    done = dealt.act("play")
    assert (done.dealer, done.net_cents, dealt.net_cents) == (("4h", "2s", "Th"), 1000, None)
    assert (
        done.lines
        == tc.settle(
            "standard", player=done.player, dealer=done.dealer, action="play", cents=ANTE
        ).lines
    )
    for shown in (repr(dealt), str(dealt), dealt._repr_html_(), json.dumps(dealt.to_dict())):
        assert not any(card in shown for card in ("4h", "2s", "Th "))
    assert pickle.loads(pickle.dumps(dealt)).act("play") == done
    with pytest.raises(tc.ThreecardError, match="over"):
        done.act("fold")
    with pytest.raises(AttributeError):
        dealt.action = "play"


def test_unseeded_deals_differ():
    assert len({tc.deal().player for _ in range(20)}) > 15


@pytest.mark.parametrize(
    ("result", "line"),
    [
        (lambda: tc.odds(cents=ANTE), "odds --bet ante=10"),
        (lambda: tc.hand("standard", ["Qs", "6h", "4d"]), "hand Qs6h4d"),
        (
            lambda: tc.settle("home", player="Qs6h4d", dealer="Ks7h2d", action="fold"),
            "settle --rules home --player Qs6h4d --dealer Ks7h2d --action fold",
        ),
        (lambda: tc.risk(rounds=9, bankroll_cents=500), "risk --rounds 9 --bankroll 5"),
        (lambda: tc.luck(rounds=9, net_cents=500), "luck --rounds 9 --net 5"),
        (lambda: tc.design("standard", "prime", edge="1..9"), "design prime --edge 1..9"),
        (lambda: tc.compare(["standard", "home"]), "compare standard home"),
        (
            lambda: tc.audit("standard", DATA / "cases" / "total-row.csv"),
            f"audit '{DATA / 'cases' / 'total-row.csv'}'",
        ),
    ],
    ids=lambda value: value.split()[0] if isinstance(value, str) else "",
)
def test_to_dict_is_the_commands_json(result, line):
    found = result()
    assert json.loads(json.dumps(found.to_dict())) == cli_json(line)
    assert type(found).__name__ in tc.__all__


def test_tables_load_into_pandas_and_a_frame_is_audited():
    odds = tc.odds(cents=ANTE)
    assert pandas.DataFrame(odds.bets["ante"].outcomes)["combinations"].sum() == odds.deals
    assert list(pandas.DataFrame(odds.strategy_chart)["action"]) == ["play"]
    log = DATA / "rounds.csv"
    expected = tc.audit("standard", log)
    for source in (
        pandas.read_csv(log),
        io.StringIO(log.read_text()),
        io.BytesIO(log.read_bytes()),
    ):
        assert tc.audit("standard", source) == expected


def test_six_cards_say_which_ranking_they_got():
    four, five = (tc.evaluate("9s 9h 9d 4c 4h Kd", best=best) for best in (None, 5))
    assert (four.category, five.category) == ("three-of-a-kind", "full-house")
    assert "Four Card" in repr(four)


@pytest.mark.slow
def test_the_largest_stakes_for_a_bankroll():
    trip = {"rounds": 100, "bankroll_cents": 50_000}
    risk = tc.risk(cents={"ante": 100, "progressive": 100}, max_bust=0.05, **trip)
    assert dict(risk.cents) == {"ante": 100 * risk.multiple, "progressive": 100}
    assert (
        risk.bust
        <= 0.05
        < tc.risk(cents={"ante": 100 * (risk.multiple + 1), "progressive": 100}, **trip).bust
    )
    assert tc.risk(cents={"ante": 20_000}, max_bust=0.05, **trip).multiple == 0


@pytest.mark.slow
def test_bolder_stakes_may_outrun_a_fee():
    trip = {"rounds": 20, "bankroll_cents": 10_000, "cents": {"pair-plus": 100}}
    risk = tc.risk("standard | fee=5", max_bust=0.795, **trip)
    assert risk.multiple > 1
    assert risk.bust <= 0.795 < tc.risk("standard | fee=5", **trip).bust


def test_a_logged_blind_must_equal_the_ante_and_names_are_not_cards():
    log = (
        "Player,Cards,Dealer,Dealer Cards,action,ante,blind,net\n"
        + "Al,Ks 8h 3d,Bo,Jc 7d 2s,play,10,{},10\n"
    )
    right, wrong = (tc.audit("ultimate", io.StringIO(log.format(blind))) for blind in (10, 50))
    assert (right.findings, [finding.reason for finding in wrong.findings]) == (
        (),
        ["The Blind of 50 must equal the Ante."],
    )


@pytest.mark.parametrize("changes", ["ties=player", ["ties=player"], ["ab"], [("ties",)], 3])
def test_changes_that_are_not_pairs_are_refused(changes):
    with pytest.raises(tc.ThreecardError, match="is not a mapping"):
        tc.Rules.load(set=changes)
