"""What the pages need in order to choose, show, edit and save a set of rules."""

import tomllib
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool
from typing_extensions import TypedDict

from threecard.analysis.design.paytables import designable
from threecard.analysis.odds.cost import price_bet
from threecard.core.amounts import credits
from threecard.core.errors import RulesError, ThreecardError
from threecard.core.files import decode
from threecard.core.names import sentence
from threecard.game.settle import unit_stakes
from threecard.game.wager import ANTE, MAIN_GAME
from threecard.present.blocks import Json, Text
from threecard.present.render.html import as_html
from threecard.present.views.odds import bet_notes, outcome_table
from threecard.present.views.reading import bet_warnings, line_chances, warnings_view
from threecard.present.views.rules import meter_note, stake_and_envy_words, wager_table_view
from threecard.present.views.table import meters_json, rules_json
from threecard.present.views.table_replies import MeterJson, RulesJson
from threecard.present.words import one_in, percent
from threecard.table.store.saved_rules import save_rules
from threecard.text.paytables.reader import known_paytables
from threecard.text.rule_files.catalogue import BUNDLED, RULE_SETS, VARIATIONS, RuleSet, Variation
from threecard.text.rule_files.rules import Rules, bundled_rules, read_rules
from threecard.text.rule_files.settings import named_rankings
from threecard.text.rule_files.writing import display_title, write_one_line, write_rules
from threecard.text.seat.strategy import strategy_names
from threecard.web.document import Document, bet_form, pays_of, under
from threecard.web.inputs import TheForm, attributed_to
from threecard.web.refusals import refused
from threecard.web.work import HEAVY

router = APIRouter()
_USUAL_STAKE_CENTS = 1000
_EXAMPLES = tomllib.loads(Path(__file__).with_name("example_bets.toml").read_text("utf-8"))
_PRIZE_NOTE = "Priced at a stake of 1. A fixed prize is worth less on a larger stake."


class Editor(TypedDict):
    bet: str
    title: str
    main: bool
    pays: str
    known: list[str]
    lines: list[dict[str, str]]  # each with its `line`, `title` and `pay`
    titles: list[str]  # of the bet's lines, in the order in which they are tried


class Setup(RulesJson):
    title: str
    set: str  # the name that the rules go by, unless it is a bundled one
    line_at_start: str  # without the meters as the table has them today
    faults: dict[str, Json]  # by field, each as the body of a refusal
    settings: dict[str, str]
    meters: list[MeterJson]
    editors: list[Editor]
    offered: list[dict[str, str]]  # the form of each bet
    written: dict[str, str]  # the name of the bet at each place in the document
    withheld_words: str
    designable: list[str]
    rankings: list[str]
    copies: list[int]  # of each card in the deck
    most_exposed: int
    strategies: list[str]
    notes: list[str]  # on how the paytables were read


def _editor(document: Document, bet: str) -> Editor:
    """An editor's lines are those before any single pay was typed, so an emptied one stays."""
    rules = document.rules
    before = document.before_single_pays
    if bet not in (*before.wagers, *before.usual_bets):
        # It was taken off, or refused. The page has its lines if they are in the document.
        title = document.base.title(bet) if bet in document.base.wagers else bet
        return Editor(bet=bet, title=title, main=False, pays="none", known=[], lines=[], titles=[])
    paytable = before.paytable(bet)
    pays = pays_of(rules, bet)
    typed = map(paytable.find, under(document.fields, f"pay.{bet}"))
    keys = {*pays_of(before, bet), *paytable.shorthand, paytable.one_more, *typed}
    return Editor(
        bet=bet,
        title=paytable.bet.title,
        main=paytable.bet.main,
        pays=rules.paytable(bet).text(rules.wagers[bet]) if pays else "none",
        titles=[line.title for line in paytable.bet.lines],
        known=list(map(paytable.text, known_paytables(paytable))),
        lines=[
            {"line": key, "title": sentence(paytable.title(key)), "pay": pays.get(key, "")}
            for key in reversed(paytable.in_order(list(filter(None, keys))))
        ],
    )


def _editable(document: Document) -> list[str]:
    rules = document.rules
    usual = rules.usual_bets
    if rules.by_score:
        # The usual bets pay on poker hands, which a game of points does not speak of.
        usual = []
    bets = dict.fromkeys(
        (*usual, *document.base.paytables, *rules.paytables, *document.written.values())
    )
    left_out = rules.withheld if ANTE in rules.wagers else (*rules.withheld, *MAIN_GAME)
    return [bet for bet in bets if bet not in left_out]


def _setup(document: Document, name: str = "") -> Setup:
    rules = document.rules
    if not name and rules.name not in (*BUNDLED, "custom"):
        name = rules.name
    return {
        **rules_json(rules),
        "title": name or display_title(rules),
        "set": name,
        "line_at_start": write_one_line(document.before_today),
        "faults": {field: refused(error)[1] for field, error in document.faults.items()},
        "settings": rules.settings(),
        "meters": meters_json(rules, rules.table.meters, rules.wagers),
        "editors": [_editor(document, bet) for bet in _editable(document)],
        "offered": [bet_form(rules, bet) for bet in rules.wagers],
        "written": document.written,
        "withheld_words": rules.withheld_words,
        "designable": list(designable(rules)),
        "rankings": list(named_rankings(rules.shape)),
        "copies": list(rules.deck.copies),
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


class Game(TypedDict):
    title: str
    description: str
    family: str
    line: str
    player_bank: bool
    stakes: dict[str, str]  # on the game's own bet


def _game(about: RuleSet | Variation, rules: Rules) -> Game:
    stake_cents = rules.wagers[rules.own_bet].fixed_cents or _USUAL_STAKE_CENTS
    return Game(
        title=about.title,
        description=about.line,
        family=about.family,
        line=write_one_line(rules),
        player_bank=rules.table.bank == "player",
        stakes={rules.own_bet: credits(stake_cents)},
    )


@router.get("/games")
@cache
def games() -> list[Game]:
    """Return the bundled sets and their variations. Nothing is counted."""
    sets = [_game(about, bundled_rules(name)) for name, about in RULE_SETS.items()]
    varied = [_game(one, bundled_rules(one.base).change(set=one.changes)) for one in VARIATIONS]
    return sets + varied


@router.post("/edge", dependencies=HEAVY)
def edge(form: TheForm) -> tuple[str, str]:
    """Return the edge of a game's own bet with best play, and words to follow it."""
    bet = form.rules.own_bet
    odds = price_bet(form.rules, bet, unit_stakes(form.rules)[bet])
    side = "house" if odds.house_edge >= 0 else "player's"
    return percent(abs(odds.house_edge)), f"{side} edge on {odds.title}"


class Preview(TypedDict):
    lead: str
    html: str
    chances: list[str]  # of each line


@router.post("/example-bets", dependencies=HEAVY)
def example_bets(form: TheForm) -> list[dict[str, str]]:
    """Return the forms of the examples that can be counted under these rules."""
    examples = []
    for name, table in _EXAMPLES.items():
        with suppress(ThreecardError):
            rules = form.rules.change(set={f"bets.{name}": table})
            if name in rules.wagers:
                examples.append(bet_form(rules, name))
    return examples


@router.post("/bet", dependencies=HEAVY)
def preview(form: TheForm) -> Preview:
    rules = form.rules
    wager = rules.wagers.get(form["bet"])
    if wager is None:
        raise RulesError(rules.withheld_words or "That bet is not on your table.")
    staked = wager.name if wager.takes_a_stake else ANTE
    odds = price_bet(rules, staked, unit_stakes(rules)[staked])
    subject = wager.title if wager.takes_a_stake else f"With this {wager.title}, the Ante"
    blocks = [
        *warnings_view(bet_warnings(rules, [wager.name])),
        wager_table_view(rules, wager.name),
        outcome_table(odds),
        *bet_notes(odds),
    ]
    if wager.progressive:
        blocks.append(Text(f"{stake_and_envy_words(wager)} {meter_note(rules, wager)}"))
    elif any(line.pay.prize_cents for line in wager.lines):
        blocks.append(Text(_PRIZE_NOTE, "note"))
    return Preview(
        lead=f"{subject} has a house edge of {percent(odds.house_edge)}, "
        f"and wins {percent(odds.hit_rate)} of the time.",
        html=as_html(blocks),
        chances=[
            f"{percent(chance, 4)}, or 1 in {one_in(chance)}" if chance else "Never paid"
            for chance in line_chances(rules, wager.classifiers[False])
        ],
    )
