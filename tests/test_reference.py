"""Every command, option, JSON key, Python name and route in the reference is in the product."""

import inspect
import json
import re
from fractions import Fraction
from operator import attrgetter

import pytest
from typer.main import get_command

import threecard as tc
from tests.helpers import DATA, ROOT, cli
from threecard.cli.main import app
from threecard.table.store.table import Table
from threecard.web.app import create_app

MANUAL = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
COMMANDS = get_command(app).commands

# Between them, each command's lines bring out all of its keys.
EXAMPLES = {
    "odds": ["--bet ante=1 --bet progressive=1"],
    "compare": ["standard home"],
    "hand": ["Q-6-4"],
    "settle": ["--player AsKsQs --dealer 2c3d9h --action play"],
    "coupon": ["match-play=10 --rules home"],
    "risk": ["--rounds 9 --bankroll 50 --max-bust 5% --rebate 20% --comps 25%"],
    "luck": ["--rounds 9 --net 5"],
    "house": ["--seats 2 --rounds 9 --deals 1000 --seed 1"],
    "simulate": ["--rounds 100 --seed 1"],
    "design": ["pair-plus --edge 2..4 --limit 1"],
    "audit": [f"'{DATA / 'rounds.csv'}' --pays ante-bonus=1-3-4"],
    "report": ["--rules home --rounds 100 -o report.html"],
    "rules": ["", "home"],
    "play": ["--data ."],
}


def table(heading):
    """Return the rows of the table whose header starts so, as the code spans in each cell."""
    lines = MANUAL[MANUAL.index(f"| {heading} |") :].split("\n\n")[0].splitlines()[2:]
    assert lines
    return [[re.findall("`([^`]+)`", cell) for cell in line.split("|")[1:]] for line in lines]


def by_name(rows):
    return {re.match(r"[\w.]+", row[0][0])[0]: row for row in rows}


def options_of(command):
    return {name for one in COMMANDS[command].params for name in one.opts if name.startswith("-")}


def key_paths(text):
    """Expand `a.{b, c}` into `a.b` and `a.c`."""
    braces = re.search(r"\{([^{}]*)\}", text)
    if not braces:
        return {text}
    texts = (text.replace(braces[0], part) for part in braces[1].split(", "))
    return set().union(*map(key_paths, texts))


def values_at(path, values):
    for step in re.findall(r"\[\]|\w+", path):
        if step == "[]":
            values = [item for value in values for item in value]
        elif step.isupper():
            values = [item for value in values for item in value.values()]
        else:
            values = [value[step] for value in values if step in value]
    return values


def test_the_commands_and_their_options():
    shared = {span.split()[0] for row in table("Option") for span in row[0]}
    rows = by_name(table("Command | Answers"))
    assert set(rows) == set(COMMANDS)
    assert shared <= options_of("odds")
    for command, row in rows.items():
        assert set(row[2]) == options_of(command) - shared, command


JSON_KEYS = by_name(table("Command | Main keys"))


@pytest.mark.parametrize("command", JSON_KEYS)
def test_the_json_keys(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    replies = [json.loads(cli(f"{command} {line} --json").out) for line in EXAMPLES[command]]
    for path in set().union(*map(key_paths, JSON_KEYS[command][1])):
        values = values_at(path, replies)
        assert values, path
        if path.endswith("*"):
            assert [str(Fraction(value)) for value in values] == values, path


def test_the_exit_status_of_bad_input():
    assert cli("odds --bet nothing=1").status == int(re.search(r"(\d) for bad input", MANUAL)[1])


CALLS = by_name(table("Call"))


@pytest.mark.parametrize("name", CALLS)
def test_the_python_calls(name):
    parameters = [
        one for one in inspect.signature(attrgetter(name)(tc)).parameters if one != "self"
    ]
    arguments = CALLS[name][0][0].removeprefix(name).strip("()").split(", ")
    positional = [one for one in arguments if not one.endswith("=")]
    assert parameters[: len(positional)] == positional
    assert {one.removesuffix("=") for one in arguments} == set(parameters)


def test_every_public_function_is_listed():
    assert {name for name in tc.__all__ if name.islower()} == set(filter(str.islower, CALLS))


def test_the_attributes_of_results():
    seat = {"player": "As Ks Qs", "action": "play"}
    results = {
        "evaluate": tc.evaluate("As Ks Qs"),
        "deal": tc.deal(seed=1),
        "settle_table": tc.settle_table("standard", dealer="2c 3d 9h", seats=[seat]),
    }
    for name, row in CALLS.items():
        for attribute in re.findall(r"(?:^| )\.(\w+)", " ".join(row[1])):
            assert hasattr(results[name], attribute), (name, attribute)


def test_the_routes(database):
    paths = create_app(Table(database)).openapi()["paths"]
    served = {
        f"{method.upper()} {path.removeprefix('/api/v1')}"
        for path in paths
        for method in paths[path]
    }
    assert {span for row in table("Route") for span in row[0]} == served
