"""The pages' one document of rules: a base, and what was typed in each field.

| Field                      | Holds                                                       |
|----------------------------|-------------------------------------------------------------|
| `rule.KEY`                 | a house rule, as `--set` takes it                           |
| `written.N.PART`           | one field of the form of a bet that is written line by line |
| `known.BET`, `paste.BET`   | a whole paytable, or `none`                                 |
| `pay.BET.LINE`             | one pay, on top of those                                    |
| `today.NAME`, `meter.NAME` | a meter as the table has it, and as it was typed            |

The fields are read in that order, afresh each time. One that is refused gets a fault, and the
rules are those of the others.
"""

from collections.abc import Mapping
from itertools import count, takewhile

from threecard.core.errors import RulesError, ThreecardError
from threecard.core.names import slug
from threecard.game.wager import MAIN_GAME
from threecard.text.notation.pays import pay_text
from threecard.text.rule_files.progressive import as_written
from threecard.text.rule_files.rules import Rules, read_fields
from threecard.text.rule_files.wagers import check_bet_name, wager_table

Fields = Mapping[str, str]
# By the key that `read_fields` takes: the field that it came from, and its value.
Changes = dict[str, tuple[str, object]]
# Each maps a key of a rule file to its field in a bet's form.
_HEAD = {"title": "bet-title", "stake": "bet-stake", "fixed-stake": "bet-fixed"}
_LINE = {"when": "when", "pays": "pays", "name": "line", "envy": "envy"}
_METER = {key: f"meter-{key}" for key in ("name", "now", "reset", "share")}


def under(fields: Fields, prefix: str) -> dict[str, str]:
    """Return the fields whose names start with `prefix` and a dot, by the rest of their names.

    >>> under({"rule.ties": "player", "rules": "home"}, "rule")
    {'ties': 'player'}
    """
    start = f"{prefix}."
    return {name[len(start) :]: text for name, text in fields.items() if name.startswith(start)}


def groups(fields: Fields, prefix: str) -> dict[str, dict[str, str]]:
    """Return the fields under `prefix`, grouped by the next part of their names."""
    names = {name.partition(".")[0] for name in under(fields, prefix)}
    return {name: under(fields, f"{prefix}.{name}") for name in sorted(names)}


def pays_of(rules: Rules, bet: str) -> dict[str, str]:
    """Return a bet's pays by line, as text. A bet that is not on offer has none."""
    wager = rules.wagers.get(bet)
    return {key: pay_text(wager, line) for key, line in wager.by_key.items()} if wager else {}


class Document:
    """A document as it was read: its `rules`, and the `faults` of the fields that those omit."""

    def __init__(self, base: Rules, fields: Fields) -> None:
        self.base = base
        self.rules = base
        self.fields = fields
        self.faults: dict[str, ThreecardError] = {}
        # The name of the bet that is written at each place, such as "written.0".
        self.written: dict[str, str] = {}

        self._apply(self._house_rules() | self._written_bets() | self._paytables())
        self.before_single_pays = self.rules
        for bet, typed in groups(fields, "pay").items():
            self._change_pays(bet, typed)
        self._apply(self._meters("meter"))
        self.before_today = self.rules
        self._apply(self._meters("today") | self._meters("meter"))

    def _apply(self, changes: Changes, *, trial: bool = False) -> bool:
        """Make the sound changes, and note the faults. Return whether there were none."""
        values = {key: value for key, (_, value) in changes.items()}
        rules, faults = read_fields(self.rules, values)
        for key, error in faults.items():
            field = changes[key][0]
            if field in self.written:
                field += "." + (error.part or "bet-name")
            self.faults[field] = error
        if not trial:
            self.rules = rules
        return not faults

    def _house_rules(self) -> Changes:
        return {key: (f"rule.{key}", text) for key, text in under(self.fields, "rule").items()}

    def _written_bets(self) -> Changes:
        changes: Changes = {}
        for number, form in groups(self.fields, "written").items():
            place = f"written.{number}"
            try:
                name = check_bet_name(form.get("bet-name", ""))
                is_offered = name in self.base.wagers and name != form.get("replaces")
                if is_offered or name in self.written.values():
                    raise RulesError(f"Your table already has a bet named {name}. Rename this one.")
                self.written[place] = name
                changes[f"bets.{name}"] = (place, bet_table(name, form))
            except ThreecardError as error:
                self.faults[f"{place}.{error.part or 'bet-name'}"] = error
        return changes

    def _paytables(self) -> Changes:
        return {
            f"pays.{bet}": (f"{kind}.{bet}", text)
            for kind in ("known", "paste")
            for bet, text in under(self.fields, kind).items()
            if text.strip()
        }

    def _change_pays(self, bet: str, typed: Fields) -> None:
        """Try each pay alone, so that a fault stays with its own field. An empty one is no line."""
        key = f"pays.{bet}"
        pays = pays_of(self.rules, bet)
        for line, text in typed.items():
            field = f"pay.{bet}.{line}"
            if text.strip().casefold() in ("", "none", "no line"):
                pays.pop(line, None)
            elif self._apply({key: (field, {line: text})}, trial=True):
                pays[line] = text
        if pays != pays_of(self.rules, bet):
            self._apply({key: (field, pays or "none")})

    def _meters(self, kind: str) -> Changes:
        """A meter whose bet has gone has no field on the page, and so is passed over."""
        return {
            f"meters.{name}": (f"{kind}.{name}", text)
            for name, text in under(self.fields, kind).items()
            if name in self.rules.meters
        }


def bet_form(rules: Rules, name: str) -> dict[str, str]:
    """Return the form of a bet that is on offer."""
    table = wager_table(as_written(rules.wagers[name]), rules.table.meters)
    form = {"bet-name": name} | {field: table[key] for key, field in _HEAD.items() if key in table}
    meters = [{"name": meter} | parts for meter, parts in table.get("meters", {}).items()]
    for parts, rows in ((_LINE, table["lines"]), (_METER, meters)):
        for at, row in enumerate(rows):
            form |= {f"{field}-{at}": row.get(key, "") for key, field in parts.items()}
    return form


def _rows(form: Fields, parts: Fields) -> list[dict[str, str]]:
    first = next(iter(parts.values()))
    numbers = takewhile(lambda at: f"{first}-{at}" in form, count())
    return [{key: form.get(f"{field}-{at}", "") for key, field in parts.items()} for at in numbers]


def bet_table(name: str, form: Fields) -> dict[str, object]:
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
