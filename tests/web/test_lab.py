import html
import json
import re
import time

from tests.helpers import cli

LONG = {"ante": "10", "six-card": "1", "rounds": "10B", "seed": "1"}


def wait_until_idle(server):
    for _ in range(100):
        if not server.app.state.lab.runs:
            return True
        time.sleep(0.1)
    return False


def test_a_stopped_run_names_the_command_that_repeats_it(client):
    with client.stream(
        "POST", "/ui/lab", json=LONG | {"rules": "standard | pair-plus=pair 2; flush 5", "compare": "K-3-2"}
    ) as reply:
        for update in map(json.loads, reply.iter_lines()):
            if update.get("figure"):
                client.post(f"/ui/lab/{update['run']}/stop")
    page = html.unescape(update["html"])
    assert "Stopped after" in page
    again = " ".join(cli(re.search(r"<code>threecard (.*)</code>", page)[1]).out.split())
    assert re.search(r"net [-+][\d,]+\.", page)[0] in again


def test_runs_are_limited_leave_play_alone_and_stop_with_their_page(client, server):
    with client.stream("POST", "/ui/lab", json=LONG), client.stream("POST", "/ui/lab", json=LONG):
        refused = client.post("/ui/lab", json=LONG)
        assert (refused.status_code, "already busy" in refused.json()["error"]) == (429, True)
        assert client.post("/api/v1/table/deal", json={"round": 1, "bets": {"1": {"ante": 500}}}).is_success
        runs = list(server.app.state.lab.runs.values())
    assert wait_until_idle(server)
    assert [run.rounds < run.wanted for run in runs] == [True, True]


def test_a_bad_field_is_named(client):
    for field, value in (("rounds", "11B"), ("seed", "x"), ("strategy", "smart"), ("ante", "1.001")):
        assert client.post("/ui/lab", json=LONG | {field: value}).json()["field"] == field
