"""What has been released must stay. `surface.json` may gain entries, and never lose or change one."""

import inspect
import json
from pathlib import Path

import httpx
import typer

import threecard as tc
from tests.helpers import DATA, Stacked, cli, serving
from threecard.cli.main import app
from threecard.table.store.table import Table
from threecard.text.catalogue import BUNDLED

RELEASED = json.loads((Path(__file__).parent / "surface.json").read_text())
SEAT = {"player": "As Ks Qs", "action": "play"}
COMMANDS = [
    "odds",
    "hand Q64 --strategy always",
    "settle --player AsKsQs --dealer 2c3d9h --action play",
    "simulate --rounds 100 --compare mimic",
    "risk --bankroll 20 --rounds 10 --trips 10",
    "risk --bankroll 20 --rounds 10 --max-bust 5%",
    "odds --strategy always",
    "compare standard home",
    "house --seats 2 --deals 2000 --rounds 10 --win 5 --bank 100",
    "odds --bet progressive=1",
    "luck --rounds 10 --net 1",
    "design prime --edge 1..9",
    f"audit '{DATA / 'rounds.csv'}' --pays pair-plus=1-3-5-30-40",
    "rules",
    "rules home",
    "report --rounds 100 -o '{folder}/report.html'",
    "play --seed 1 --data '{folder}'",
]


def keys(value, path):
    if isinstance(value, dict):
        return {found for key, item in value.items() for found in keys(item, f"{path}.{key}")}
    return (
        {found for item in value for found in keys(item, f"{path}[]")} | {path} if isinstance(value, list) else {path}
    )


def python_surface():
    functions = [getattr(tc, name) for name in tc.__all__ if inspect.isfunction(getattr(tc, name))]
    results = (tc.deal(), tc.evaluate("2s 3s 4s"), tc.settle_table("standard", dealer="2c 3d 9h", seats=[SEAT]))
    members = {f"{type(one).__name__}.{name}" for one in results for name in dir(one) if not name.startswith("_")}
    return {*tc.__all__, *members} | {
        f"{function.__qualname__}({at if one.kind is not one.KEYWORD_ONLY else '*'}: "
        f"{one.replace(annotation=one.empty)})"
        for function in (*functions, tc.Rules.load, tc.Rules.change, tc.Round.act)
        for at, one in enumerate(inspect.signature(function).parameters.values())
    }


def flags():
    commands = typer.main.get_command(app).commands
    return {f"{name} {flag}" for name, command in commands.items() for one in command.params for flag in one.opts}


def json_keys(folder):
    lines = (line.replace("{folder}", str(folder)) for line in COMMANDS)
    return {
        key for line in lines for key in keys(json.loads(cli(f"{line} --json", stdin="5\nplay\n").out), line.split()[0])
    }


def http_surface(database):
    with serving(Table(database, Stacked())) as server, httpx.Client(base_url=server.url, trust_env=False) as client:
        described = client.get("/openapi.json").json()
        rule_sets = client.get("/api/v1/rules").json()
    routes = {f"{method} {path}" for path, methods in described["paths"].items() for method in methods}
    shapes = described["components"]["schemas"].items()
    return (
        routes
        | {f"{name}.{field}" for name, shape in shapes for field in shape["properties"]}
        | keys(rule_sets, "rules")
    )


def bundled():
    return {f"{name}: {key} = {text}" for name in BUNDLED for key, text in tc.Rules.load(name).as_text().items()}


def test_python_names_and_arguments():
    assert set(RELEASED["python"]) - python_surface() == set()


def test_flags():
    assert set(RELEASED["flags"]) - flags() == set()


def test_json_keys(tmp_path):
    assert set(RELEASED["json"]) - json_keys(tmp_path) == set()


def test_routes(database):
    assert set(RELEASED["http"]) - http_surface(database) == set()


def test_bundled_rule_sets():
    assert set(RELEASED["bundled"]) - bundled() == set()
