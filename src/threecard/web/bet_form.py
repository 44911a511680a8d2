"""A written bet as the fields of its form, such as `bet-title`, `when-0` and `meter-now-1`."""

from collections.abc import Mapping
from itertools import count, takewhile

from threecard.core.errors import RulesError
from threecard.core.names import slug
from threecard.game.wager import MAIN_GAME
from threecard.text.rule_files.progressive import as_written
from threecard.text.rule_files.rules import Rules
from threecard.text.rule_files.wagers import wager_table

# Each maps a key of a rule file to its field in the form.
_HEAD = {"title": "bet-title", "stake": "bet-stake", "fixed-stake": "bet-fixed"}
_LINE = {"when": "when", "pays": "pays", "name": "line", "envy": "envy"}
_METER = {key: f"meter-{key}" for key in ("name", "now", "reset", "share")}


def bet_form(rules: Rules, name: str) -> dict[str, str]:
    """Return the form of a bet that is on offer."""
    table = wager_table(as_written(rules.wagers[name]), rules.table.meters)
    form = {"bet-name": name} | {field: table[key] for key, field in _HEAD.items() if key in table}
    meters = [{"name": meter} | parts for meter, parts in table.get("meters", {}).items()]
    for parts, rows in ((_LINE, table["lines"]), (_METER, meters)):
        for at, row in enumerate(rows):
            form |= {f"{field}-{at}": row.get(key, "") for key, field in parts.items()}
    return form


def _rows(form: Mapping[str, str], parts: Mapping[str, str]) -> list[dict[str, str]]:
    first = next(iter(parts.values()))
    numbers = takewhile(lambda at: f"{first}-{at}" in form, count())
    return [{key: form.get(f"{field}-{at}", "") for key, field in parts.items()} for at in numbers]


def bet_table(name: str, form: Mapping[str, str]) -> dict[str, object]:
    """Return a form as the table of a rule file. Fields that the form hides are left out."""
    table: dict[str, object] = {key: form[field] for key, field in _HEAD.items() if form.get(field)}
    if name in MAIN_GAME:
        table.pop("stake", None)
    lines = _rows(form, _LINE)
    if table.get("stake") != "progressive":
        table.pop("fixed-stake", None)
        return table | {"lines": [line | {"envy": ""} for line in lines]}
    meters: dict[str, object] = {}
    for at, meter in enumerate(_rows(form, _METER)):
        meter_name = meter.pop("name")
        if slug(meter_name) in map(slug, meters):
            error = RulesError("Another meter has that name. Give each its own.")
            error.part = f"meter-name-{at}"
            raise error
        meters[meter_name] = meter
    return table | {"meters": meters, "lines": lines}
