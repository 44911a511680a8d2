"""What the pages need to show, edit and save a set of rules."""

from dataclasses import replace

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool
from typing_extensions import TypedDict

from threecard.analysis.design.paytables import designable
from threecard.core.files import decode
from threecard.core.names import sentence
from threecard.game.wager import ANTE, USUAL_METER
from threecard.present.views.rules import meter_title
from threecard.present.views.table import RulesJson, rules_json
from threecard.table.store.saved_rules import save_rules
from threecard.text.notation.pays import pay_text
from threecard.text.paytables.reader import known_paytables
from threecard.text.rule_files.catalogue import BUNDLED
from threecard.text.rule_files.rule_file import METER_PREFIX
from threecard.text.rule_files.rules import Rules, bundled_rules, read_rules
from threecard.text.rule_files.settings import SETTINGS, named_rankings
from threecard.text.rule_files.writing import write_rules
from threecard.text.seat.strategy import strategy_names
from threecard.web.inputs import Body, TheForm, TheTable, attributed_to, page_rules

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
    meters: list[tuple[str, str]]  # the key of each in `settings`, and its title
    editors: list[Editor]
    designable: list[tuple[str, str]]  # the name of each paytable, and its title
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


def _editor(rules: Rules, bet: str) -> Editor:
    template, wager = rules.template(bet), rules.written.get(bet)
    pays = {key: pay_text(wager, line) for key, line in wager.by_key.items()} if wager else {}
    keys = template.in_order(
        dict.fromkeys([*pays, *template.shorthand, *filter(None, [template.one_more])])
    )
    return {
        "bet": bet,
        "title": template.blank.title,
        "main": template.blank.main,
        "pays": template.text(wager) if wager else "none",
        "known": list(map(template.text, known_paytables(template))),
        "lines": [
            EditorLine(line=key, title=sentence(template.title(key)), pay=pays.get(key, ""))
            for key in reversed(keys)
        ],
    }


def _setup(rules: Rules, name: str) -> Setup:
    usual = (
        bet
        for bet, template in rules.templates.items()
        if template.blank.takes_a_stake or ANTE in rules.wagers
    )
    bets = dict.fromkeys((*usual, *rules.paytables))
    return {
        **rules_json(rules),
        "set": name,
        "settings": {
            key: text
            for key, text in rules.as_text().items()
            if key in SETTINGS or key.startswith(METER_PREFIX)
        },
        "meters": [
            ("meter" if name == USUAL_METER else METER_PREFIX + name, meter_title(name))
            for name in rules.meters
        ],
        "editors": [_editor(rules, bet) for bet in bets],
        "designable": [(bet, rules.title(bet)) for bet in designable(rules)],
        "rankings": list(named_rankings(rules.shape)),
        "exposed": rules.exposed,
        "most_exposed": rules.shape.most_exposed,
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
    with attributed_to("name"):
        saved = save_rules(
            form.table.database, form["name"], form.rules, update=bool(form["update"])
        )
    return _setup(saved, saved.name)


@router.post("/rules.toml")
def download_rules(form: TheForm) -> Response:
    rules = form.rules
    if rules.name in BUNDLED and rules != bundled_rules(rules.name):
        rules = replace(rules, name="my table", description="")
    return Response(write_rules(rules), media_type="application/toml")
