"""What the pages need in order to show, edit and save a set of rules."""

from dataclasses import replace

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool
from typing_extensions import TypedDict

from threecard.analysis.design.paytables import designable
from threecard.core.amounts import credits
from threecard.core.files import decode
from threecard.core.names import sentence
from threecard.game.wager import ANTE
from threecard.present.views.table import rules_json
from threecard.present.views.table_replies import RulesJson
from threecard.table.store.saved_rules import save_rules
from threecard.text.notation.rankings import named_rankings
from threecard.text.paytables.reader import known_paytables
from threecard.text.rule_files.catalogue import BUNDLED
from threecard.text.rule_files.rules import Rules, bundled_rules, read_rules
from threecard.text.rule_files.writing import display_title, write_one_line, write_rules
from threecard.text.seat.strategy import strategy_names
from threecard.web.bet_form import bet_form
from threecard.web.document import Document, pays_of, under
from threecard.web.inputs import TheForm, attributed_to
from threecard.web.refusals import error_text

router = APIRouter()


class Editor(TypedDict):
    bet: str
    title: str
    main: bool
    pays: str
    known: list[str]
    lines: list[dict[str, str]]  # each with its `line`, `title` and `pay`


class WrittenBet(TypedDict):
    name: str
    title: str
    fields: dict[str, str]


class FieldFault(TypedDict):
    message: str
    choices: list[str]
    understood: dict[str, str] | None


class Setup(RulesJson):
    title: str
    set: str  # the name that the rules go by, unless it is a bundled one
    line_at_start: str  # without the meters as the table has them today
    faults: dict[str, FieldFault]
    settings: dict[str, str]
    meters: list[dict[str, str]]  # each with its `name`, `title`, `bet` and `text`
    editors: list[Editor]
    offered: list[WrittenBet]
    written: dict[str, str]  # the name of the bet at each place in the document
    withdrawn: dict[str, str]  # the title of each bet that the document takes off
    withheld_words: str
    designable: list[tuple[str, str]]  # the name of each paytable, and its title
    rankings: list[str]
    copies: list[int]  # of each card in the deck
    exposed: int
    most_exposed: int
    strategies: list[str]
    notes: list[str]  # on how the paytables were read


def written_bet(rules: Rules, name: str) -> WrittenBet:
    return WrittenBet(name=name, title=rules.title(name), fields=bet_form(rules, name))


def _editor(document: Document, bet: str) -> Editor:
    """Its lines are those before any single pay was typed, so that an emptied one stays in place."""
    rules = document.rules
    before = document.before_single_pays
    if bet not in (*before.wagers, *before.usual_bets):
        # It was taken off, or refused. The page has its lines if they are in the document.
        title = sentence(bet.replace("-", " "))
        return Editor(bet=bet, title=title, main=False, pays="none", known=[], lines=[])
    paytable = before.paytable(bet)
    pays = pays_of(rules, bet)
    typed = map(paytable.find, under(document.fields, f"pay.{bet}"))
    keys = {*pays_of(before, bet), *paytable.shorthand, paytable.one_more, *typed}
    return Editor(
        bet=bet,
        title=paytable.bet.title,
        main=paytable.bet.main,
        pays=rules.paytable(bet).text(rules.wagers[bet]) if pays else "none",
        known=list(map(paytable.text, known_paytables(paytable))),
        lines=[
            {"line": key, "title": sentence(paytable.title(key)), "pay": pays.get(key, "")}
            for key in reversed(paytable.in_order(list(filter(None, keys))))
        ],
    )


def _editable(document: Document) -> list[str]:
    rules = document.rules
    usual = [
        bet
        for bet in rules.usual_bets
        if ANTE in rules.wagers or rules.paytable(bet).bet.takes_a_stake
    ]
    # The usual bets pay on poker hands, which a game of points does not speak of.
    if rules.by_score:
        usual = []
    bets = (*usual, *document.base.paytables, *rules.paytables, *document.written.values())
    return [bet for bet in dict.fromkeys(bets) if bet not in rules.withheld]


def _setup(document: Document, name: str = "") -> Setup:
    rules = document.rules
    base = document.base
    if not name and base.name not in (*BUNDLED, "custom"):
        name = base.name
    return {
        **rules_json(rules),
        "title": name or display_title(rules),
        "set": name,
        "line_at_start": write_one_line(document.before_today),
        "faults": {
            field: FieldFault(
                message=error_text(error),
                choices=getattr(error, "choices", []),
                understood=getattr(error, "understood", None),
            )
            for field, error in document.faults.items()
        },
        "settings": rules.settings(),
        "meters": [
            {
                "name": meter.name,
                "title": meter.title,
                "bet": wager.name,
                "text": credits(rules.table.meters[meter.name]),
            }
            for wager in rules.wagers.values()
            for meter in wager.meters
        ],
        "editors": [_editor(document, bet) for bet in _editable(document)],
        "offered": [written_bet(rules, bet) for bet in rules.wagers],
        "written": document.written,
        "withdrawn": {
            bet: base.title(bet)
            for bet, text in under(document.fields, "known").items()
            if text == "none" and bet in base.wagers
        },
        "withheld_words": rules.withheld_words,
        "designable": [(bet, rules.title(bet)) for bet in designable(rules)],
        "rankings": list(named_rankings(rules.shape)),
        "copies": list(rules.deck.copies),
        "exposed": rules.exposed,
        "most_exposed": rules.shape.most_exposed,
        "strategies": list(strategy_names(rules)),
        "notes": [note for wager in rules.wagers.values() for note in wager.notes],
    }


@router.post("/setup")
def setup(form: TheForm) -> Setup:
    """Read the document. Only a base that cannot be read is refused outright."""
    return _setup(Document(form.rules, form.fields), form["set"])


@router.post("/rule-file")
async def open_rule_file(request: Request) -> Setup:
    """Read the rule file that is the request's body."""
    rules = await run_in_threadpool(read_rules, decode(await request.body()))
    return _setup(Document(rules, {}))


@router.post("/save")
def save(form: TheForm) -> dict[str, str]:
    database = form.table.database
    with attributed_to("name"):
        saved = save_rules(database, form["name"], form.rules, update=bool(form["update"]))
    return {"set": saved.name}


@router.post("/rules.toml")
def download_rules(form: TheForm) -> Response:
    rules = form.rules
    if rules.name in BUNDLED and rules != bundled_rules(rules.name):
        rules = replace(rules, name="my table", description="")
    return Response(write_rules(rules), media_type="application/toml")
