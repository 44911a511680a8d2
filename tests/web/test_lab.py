import html
import re

from tests.helpers import cli

LONG = {"bet.ante": "10", "bet.six-card": "1", "rounds": "10B", "seed": "1"}


def step(client, report, **more):
    return client.post("/ui/lab-step", json={"run": report["run"], **more})


def test_a_stopped_run_names_the_command_that_repeats_it(client):
    rivals = "K-3-2, play if player.count('A', 'K') > 0"
    report = client.post(
        "/ui/lab", json=LONG | {"rules": "standard | pair-plus=pair 2; flush 5", "compare": rivals}
    ).json()
    assert step(client, report).json()["figure"]
    ended = step(client, report, stop="yes").json()
    assert "Stopped after" in ended["lead"]
    page = html.unescape(ended["html"])
    again = " ".join(cli(re.search(r"<code>threecard (.*)</code>", page)[1]).out.split())
    assert re.search(r"net [-+][\d,]+\.", page)[0] in again


def test_a_run_deals_only_when_asked_and_few_are_kept(client, server):
    reports = [client.post("/ui/lab", json=LONG).json() for _ in range(5)]
    assert [paced.run.rounds for paced in server.app.state.lab.values()] == [0] * 4
    assert [step(client, reports[at]).status_code for at in (0, 4)] == [409, 200]


def test_a_bad_field_is_named(client):
    bad = (
        ("rounds", "11B"),
        ("seed", "x"),
        ("strategy", "play if won"),
        ("bet.ante", "1.001"),
        ("compare", "smart"),
    )
    for field, value in bad:
        assert client.post("/ui/lab", json=LONG | {field: value}).json()["field"] == field
