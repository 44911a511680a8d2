"""The engine's reading of the pages' one document."""

import itertools
import json

import pytest

import threecard as tc
from threecard.text.rule_files.catalogue import BUNDLED
from threecard.web.document import Document, bet_form

JSON = {"Content-Type": "application/json"}
SEVENS = {
    "written.0.bet-name": "sevens",
    "written.0.when-0": "player.count('7') == 3",
    "written.0.pays-0": "300",
}


@pytest.mark.parametrize("name", BUNDLED)
def test_every_bundled_bet_reads_back_from_its_form(name):
    rules = tc.Rules.load(name)
    for bet in rules.wagers:
        form = bet_form(rules, bet) | {"replaces": bet}
        document = Document(rules, {f"written.0.{part}": text for part, text in form.items()})
        assert (document.faults, document.rules) == ({}, rules), bet


def test_the_order_of_the_fields_never_matters():
    fields = {
        "rule.read": "A; J Q K",
        "rule.exposed": "1",
        "known.pair-plus": "1-4-6-25-35",
        "pay.pair-plus.flush": "3",
    }
    wanted = tc.Rules.load("standard | exposed=1 | read=A; J Q K | pair-plus=1-3-6-25-35")
    for order in itertools.permutations(fields.items()):
        assert Document(tc.Rules.load(), dict(order)).rules == wanted


def test_each_refused_field_has_its_own_fault_and_the_rest_stand():
    refused = {
        "rule.max-win": "lots",
        "rule.no-such-rule": "1",
        "paste.prime": "Flosh 9",
        "pay.pair-plus.flush": "x",
        "pay.pair-plus.straight": "y",
        "pay.no-such-bet.pair": "1",
        "meter.progressive": "high",
        "written.0.pays-0": "z",
    }
    sound = {"rule.ties": "player", "pay.pair-plus.pair": "2"}
    document = Document(tc.Rules.load(), SEVENS | refused | sound)
    assert set(document.faults) == set(refused)
    assert document.rules == tc.Rules.load("standard | ties=player | pair-plus=2-3-6-30-40")


def test_a_typed_meter_comes_before_the_tables_own():
    today = {"today.mega": "2,000,000", "today.minor": "7,000", "today.gone": "1"}
    document = Document(tc.Rules.load("millionaire"), today | {"meter.minor": "8,000"})
    meters = document.rules.table.meters
    assert (document.faults, meters["mega"], meters["minor"]) == ({}, 200_000_000, 800_000)


@pytest.mark.parametrize(
    "fields",
    [
        {"written.x": ""},
        {"written.0.bet-name": "a", "written.0.bet-stake": "odd"},
        {"written.0.bet-name": "\ud800"},
        {"pay.": "1", "pay.pair-plus": "1", "pay.pair-plus.nothing": "1"},
        {"known.": "x", "rule.": "x", "rule.bets.x": "{"},
    ],
    ids=ascii,
)
def test_a_damaged_link_gets_faults_and_no_failure(client, fields):
    reply = client.post("/ui/setup", content=json.dumps(fields), headers=JSON)
    assert reply.json()["faults"]


def test_http_takes_changes_as_python_does(client):
    changes = {"set": {"decks": 6, "raises": [1, 2]}, "pays": {"pair-plus": [1, 4, 6, 30, 40]}}
    cents = {"pair-plus": 100}
    reply = client.post("/api/v1/odds", json=changes | {"cents": cents}).json()
    odds = tc.odds(tc.Rules.load(**changes), cents=cents)
    assert reply["bets"]["pair-plus"]["house_edge"] == str(odds.bets["pair-plus"].house_edge)


@pytest.mark.parametrize("value", [True, 1e300, [[True]], {"a": {"b": None}}], ids=str)
def test_http_refuses_changes_that_make_no_sense(client, value):
    for changes in ({"decks": value}, {"score": value}, {"bets.x": value}):
        assert client.post("/api/v1/odds", json={"set": changes}).status_code == 422
    assert client.post("/api/v1/odds", json={"pays": {"prime": value}}).status_code == 422
