"""What the pages need to show and edit a set of rules."""

from dataclasses import replace

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from threecard.core.files import decode
from threecard.core.names import sentence
from threecard.present.blocks import Json
from threecard.present.table_view import rules_json
from threecard.rules.grades import grade_title
from threecard.rules.model import Rules
from threecard.rules.rule_file import BUNDLED, bundled_rules, known_paytables, read_rules, write_rules
from threecard.rules.strategy import strategy_names
from threecard.web.inputs import RulesBody, TheForm, TheTable

router = APIRouter()


def _setup_json(rules: Rules) -> Json:
    editors = []
    for name, kind in rules.game.bets.items():
        table = rules.paytables.get(name)
        held = table.lines if table else ()
        shown = [
            line for line in reversed(kind.grades) if line in held or line in kind.lines or line == kind.extra_line
        ]
        lines = [
            {
                "line": line,
                "title": sentence(grade_title(line)),
                "pay": table.pay_text(line) if table and line in held else "",
            }
            for line in shown
        ]
        known = list(map(str, known_paytables(kind)))
        editors.append({"bet": name, "title": kind.title, "main": kind.main, "lines": lines, "known": known})
    return {
        **rules_json(rules),
        "settings": rules.as_text(),
        "editors": editors,
        "exposed": rules.exposed,
        "most_exposed": rules.game.most_exposed,
        "strategies": strategy_names(rules),
    }


@router.post("/setup")
def setup(table: TheTable, body: RulesBody) -> Json:
    return _setup_json(body.load(table))


@router.post("/rule-file")
async def open_rule_file(request: Request) -> Json:
    """The body is the file itself."""
    return _setup_json(await run_in_threadpool(read_rules, decode(await request.body())))


@router.post("/rules.toml")
def download_rules(form: TheForm) -> Response:
    rules = form.rules
    if rules.name in BUNDLED and rules != bundled_rules(rules.name):
        rules = replace(rules, name="my table", description="")
    return Response(write_rules(rules), media_type="application/toml")
