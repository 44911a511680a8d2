import json
import socket

import pytest

from tests.helpers import ROOT, cli_json, server_process

DEAL = {"round": 1, "bets": {"1": {"ante": 1000}}}
ELSEWHERE = "other.example"  # only ever the value of a header sent to our own server


def test_no_reply_shows_a_hidden_card_before_the_reveal(client, deck):
    deck.tops.append("Ks 9h 4c 2d 3d 8s Jh 7c 5d")
    client.patch("/api/v1/table", json={"rules": "card-up", "seats": 2})
    bets = {"ante": 1000, "six-card": 100, "prime": 100}
    replies = [client.post("/api/v1/table/deal", json={"round": 1, "bets": {"1": bets, "2": bets}})]
    assert replies[0].json()["round"]["dealer"] == ["Jh"]
    assert [hand["cards"] for hand in replies[0].json()["round"]["hands"]] == [
        ["Ks", "9h", "4c"],
        [],
    ]
    replies.append(
        client.post("/api/v1/table/decision", json={"round": 1, "seat": 1, "action": "fold"})
    )
    replies += map(
        client.get,
        ("/api/v1/table", "/api/v1/table/advice", "/api/v1/history", "/api/v1/history.csv"),
    )
    replies.append(client.post("/ui/hint", json={"round": "1", "seat": "2"}))
    for reply in replies:
        assert reply.status_code == 200
        assert "7c" not in reply.text.replace(replies[0].json()["rules"]["fingerprint"], "")
    assert all(hand["lines"] == [] for hand in replies[1].json()["round"]["hands"])
    last = client.post("/api/v1/table/decision", json={"round": 1, "seat": 2, "action": "play"})
    assert last.json()["round"]["dealer"] == ["Jh", "7c", "5d"]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"round": 1, "bets": {"1": {"ante": 50_000, "prime": 100}}}, 422, "the stack is 1,000"),
        ({"round": 1, "bets": {"1": {"antee": 500}}}, 422, "Did you mean 'ante'"),
        ({"round": 1, "bets": {"1": {"ante": 10.5}}}, 422, "bets.1.ante"),
        ({"round": 1, "bets": {"1": {"ante": True}}}, 422, "bets.1.ante"),
        ({"round": 1, "bets": {"1": {"ante": 10**400}}}, 422, "will not do"),
        (DEAL | {"seed": 1}, 422, "seed"),
        (DEAL | {"round": 10**30}, 409, "next round is 1"),
        (DEAL | {"fingerprint": "old"}, 409, "rules were changed"),
    ],
)
def test_a_refused_deal_names_the_cause_and_changes_nothing(client, body, status, cause):
    before = client.get("/api/v1/table").json()
    reply = client.post("/api/v1/table/deal", json=body)
    assert reply.status_code == status
    assert cause in reply.json()["error"]
    assert client.get("/api/v1/table").json() == before


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": ELSEWHERE}, 400),
        ({"Host": f"127.0.0.1.{ELSEWHERE}"}, 400),
        ({"Origin": f"http://{ELSEWHERE}"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "no-cors"}, 403),
    ],
)
def test_other_sites_are_refused(client, headers, status):
    assert client.post("/api/v1/table/deal", json=DEAL, headers=headers).status_code == status
    assert client.get("/api/v1/table").json()["next_round"] == 1


def test_oversized_bodies_are_refused_even_without_a_length(client):
    body = json.dumps({"pays": {"prime": " " * 1_100_000}}).encode()
    assert client.post("/api/v1/odds", content=body).status_code == 413
    assert (
        client.post("/api/v1/odds", content=iter([body[:600_000], body[600_000:]])).status_code
        == 413
    )


@pytest.mark.parametrize(
    "path", ["/play", "/play/drill", "/play/card", "/play/history", "/odds", "/lab", "/how"]
)
def test_every_page_has_the_policy_and_the_notices(client, path):
    reply = client.get(path)
    assert reply.headers["content-security-policy"].startswith("default-src 'self'")
    for words in (
        "Fun credits only, no real money. 21+",
        "ncpgambling.org",
        "not affiliated",
        "may be illegal",
    ):
        assert words in reply.text


def test_the_api_never_opens_a_path(client, tmp_path):
    (table := tmp_path / "pays").write_text("1-4-6-30-40")
    for body in (
        {"rules": str(ROOT / "examples" / "my-casino.toml")},
        {"pays": {"pair-plus": f"@{table}"}},
    ):
        assert client.post("/api/v1/odds", json=body).status_code == 422


@pytest.mark.parametrize(
    ("route", "body", "line"),
    [
        (
            "odds",
            {"rules": "standard | ties=player", "cents": {"ante": 1000}},
            "--set ties=player --bet ante=10",
        ),
        ("odds", {"pays": {"pair-plus": "2-4-6-30-40"}}, "--pays pair-plus=2-4-6-30-40"),
        ("odds", {"rules": "home", "seen": ["As", "Ah"]}, "--rules home --seen AsAh"),
        ("hand", {"cards": "Q64", "dealer": "Kh", "seen": "2c"}, "Q64 --dealer Kh --seen 2c"),
        (
            "settle",
            {"player": "AsKsQs", "dealer": "2c3d9h", "action": "play"},
            "--player AsKsQs --dealer 2c3d9h --action p",
        ),
        ("risk", {"rounds": 50, "max_bust": 0.05}, "--rounds 50 --max-bust 5%"),
        ("coupon", {"kind": "chip", "face_cents": 500, "bonus": True}, "chip=5 --bonus"),
        (
            "risk",
            {"rounds": 50, "bankroll_cents": 2000, "rebate": "20%", "comps": 0.25},
            "--rounds 50 --bankroll 20 --rebate 20% --comps 25%",
        ),
        ("luck", {"rounds": 50, "net_cents": -700}, "--rounds 50 --net -7"),
    ],
)
def test_routes_answer_as_the_commands_do(client, route, body, line):
    answer = client.post(f"/api/v1/{route}", json=body).json()
    assert answer == cli_json(f"{route} {line}")


def test_every_json_reply_is_described(client):
    paths = client.get("/openapi.json").json()["paths"]
    del paths["/api/v1/history.csv"]
    for path, methods in paths.items():
        for route in methods.values():
            assert "$ref" in route["responses"]["200"]["content"]["application/json"]["schema"], (
                path
            )


def test_a_name_with_a_joined_emoji_is_kept(client):
    name = "\U0001f468\u200d\U0001f4bb table"
    assert client.post("/api/v1/rules", json={"name": name}).json()["rule_sets"][-1]["name"] == name
    assert not client.delete("/api/v1/rules", params={"name": name}).json()["rule_sets"][-1][
        "saved"
    ]


def test_saved_rules_can_be_played_by_name(client):
    sets = client.post(
        "/api/v1/rules", json={"name": "<b>Vegas</b>", "pays": {"prime": "3-5"}}
    ).json()["rule_sets"]
    assert (sets[-1]["name"], sets[-1]["line"]) == ("<b>Vegas</b>", "standard | prime=3-5")
    assert (
        client.patch("/api/v1/table", json={"rules": "<b>vegas</b>"}).json()["rules"]["name"]
        == "<b>Vegas</b>"
    )
    assert (
        len(client.delete("/api/v1/rules", params={"name": "<b>Vegas</b>"}).json()["rule_sets"])
        == len(sets) - 1
    )


def test_history_comes_in_pages(client):
    for number in range(1, 6):
        client.post("/api/v1/table/deal", json={"round": number, "bets": {"1": {"prime": 100}}})
    rounds = client.get("/api/v1/history", params={"before": 5, "limit": 2}).json()["rounds"]
    assert [one["number"] for one in rounds] == [4, 3]


@pytest.mark.slow
def test_a_taken_port_is_passed_over(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as ours:
        port = ours.getsockname()[1]
        with server_process(tmp_path, port) as (_, address, said):
            assert f"Port {port} is taken" in said
            assert not address.endswith(f":{port}")


@pytest.mark.parametrize(
    ("body", "kind", "cause"),
    [
        ("{}", "application/x-www-form-urlencoded", "Content-Type: application/json"),
        ("{", "application/json", "valid JSON"),
        ('{"bets": {}}', "application/json", "body.bets: not a field"),
    ],
)
def test_a_malformed_body_is_explained(client, body, kind, cause):
    reply = client.post("/api/v1/odds", content=body, headers={"Content-Type": kind})
    assert reply.status_code == 422
    assert cause in reply.json()["error"]


def test_history_marks_changed_rules_but_not_a_moving_meter(client):
    for number, changed in enumerate((False, False, True), 1):
        if changed:
            client.patch("/api/v1/table", json={"rules": "standard | pair-plus=1-4-6-25-40"})
        dealt = client.post(
            "/api/v1/table/deal", json={"round": number, "bets": {"1": {"progressive": 100}}}
        )
        assert dealt.json()["round"]["rules_name"] == (
            "standard, changed" if changed else "standard"
        )
