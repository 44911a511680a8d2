"""What the pages need to show, edit and save a set of rules."""

from dataclasses import replace

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool
from typing_extensions import TypedDict

from threecard.core.files import decode
from threecard.core.names import sentence
from threecard.present.table_view import RulesJson, rules_json
from threecard.rules.games import BUNDLED
from threecard.rules.model import Rules, bundled_rules, read_rules
from threecard.rules.paytable import Form as PaytableForm
from threecard.rules.settings import SETTINGS
from threecard.rules.strategy import strategy_names
from threecard.rules.wager_changes import form_of, known_paytables
from threecard.rules.writing import write_rules
from threecard.store.saved_rules import save_rules
from threecard.web.inputs import Body, TheForm, TheTable, blaming, page_rules

router = APIRouter()


class EditorLine(TypedDict):
    line: str
    title: str
    pay: str


class Editor(TypedDict):
    bet: str
    title: str
    main: bool
    pays: str
    known: list[str]
    lines: list[EditorLine]


class Setup(RulesJson):
    set: str  # the name that the rules go by, unless it is a bundled one
    settings: dict[str, str]
    editors: list[Editor]
    rankings: list[str]
    exposed: int
    most_exposed: int
    strategies: list[str]
    notes: list[str]  # on how the paytable just given was read


class Edit(Body):
    rules: str
    set: str = ""
    pays: dict[str, str | dict[str, str]] = {}  # noqa: RUF012 (Pydantic copies a default)
    changes: dict[str, str] = {}  # noqa: RUF012


def _editor(rules: Rules, form: PaytableForm) -> Editor:
    table = rules.paytables.get(form.name)
    held = table.pays if table else ()
    lines = [
        EditorLine(line=key, title=sentence(title), pay=table.pay_text(key) if table and key in held else "")
        for key, title in reversed(list(form.titles.items()))
        if key in (*held, *form.shorthand, form.one_more)
    ]
    known = list(map(str, known_paytables(form)))
    pays = str(table or "none")
    return {"bet": form.name, "title": form.title, "main": form.main, "pays": pays, "known": known, "lines": lines}


def _setup(rules: Rules, name: str) -> Setup:
    bets = dict.fromkeys((*rules.forms, *rules.paytables))
    return {
        **rules_json(rules),
        "set": name,
        "settings": {key: rules.setting(key) for key in SETTINGS},
        "editors": [_editor(rules, form_of(bet, rules.wagers, rules.forms)) for bet in bets],
        "rankings": list(rules.game.rankings),
        "exposed": rules.exposed,
        "most_exposed": rules.game.most_exposed,
        "strategies": list(strategy_names(rules)),
        "notes": [note for wager in rules.wagers.values() for note in wager.notes],
    }


def _own_name(rules: Rules) -> str:
    return "" if rules.name in (*BUNDLED, "custom") else rules.name


@router.post("/setup")
def setup(table: TheTable, edit: Edit) -> Setup:
    rules = page_rules(table, edit.rules, edit.set)
    return _setup(rules.change(pays=edit.pays, set=edit.changes), edit.set or _own_name(rules))


@router.post("/rule-file")
async def open_rule_file(request: Request) -> Setup:
    """The body is the file itself."""
    rules = await run_in_threadpool(read_rules, decode(await request.body()))
    return _setup(rules, _own_name(rules))


@router.post("/save")
def save(form: TheForm) -> Setup:
    with blaming("name"):
        saved = save_rules(form.table.database, form["name"], form.rules, update=bool(form["update"]))
    return _setup(saved, saved.name)


@router.post("/rules.toml")
def download_rules(form: TheForm) -> Response:
    rules = form.rules
    if rules.name in BUNDLED and rules != bundled_rules(rules.name):
        rules = replace(rules, name="my table", description="")
    return Response(write_rules(rules), media_type="application/toml")
