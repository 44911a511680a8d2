"""The form in which a bet is written line by line."""

import tomllib
from contextlib import suppress
from pathlib import Path

from fastapi import APIRouter
from typing_extensions import TypedDict

from threecard.core.errors import ThreecardError
from threecard.exact.odds import price_bet
from threecard.present.blocks import Text
from threecard.present.html import as_html
from threecard.present.odds_view import bet_notes, outcome_table
from threecard.present.reading_view import bet_warnings, line_chances, warnings_view
from threecard.present.rules_view import wager_words
from threecard.present.words import one_in, percent
from threecard.rules.condition_text import read_condition
from threecard.rules.model import Rules
from threecard.rules.pay import read_pay
from threecard.rules.rule_file import BET_PREFIX
from threecard.rules.stakes import unit_stakes
from threecard.rules.wager import ANTE, MAIN_GAME, Wager
from threecard.rules.wager_text import check_bet_name
from threecard.rules.writing import write_one_line
from threecard.web.inputs import Body, TheForm, TheTable, blaming, page_rules
from threecard.web.work import HEAVY

router = APIRouter(dependencies=HEAVY)
_EXAMPLES = tomllib.loads((Path(__file__).parent / "example_bets.toml").read_text(encoding="utf-8"))


class WrittenLine(TypedDict):
    name: str
    when: str
    pays: str


class WrittenBet(TypedDict):
    name: str
    title: str
    stake: str
    lines: list[WrittenLine]


class Starts(TypedDict):
    examples: list[WrittenBet]
    offered: list[WrittenBet]


class Draft(Body):
    rules: str
    bet: WrittenBet


class Preview(TypedDict):
    name: str
    rules: str  # with the bet
    lead: str
    html: str
    chances: list[str]  # [line]


def _written(wager: Wager) -> WrittenBet:
    lines = [WrittenLine(name=line.name, when=line.when.text, pays=wager.pay_text(line)) for line in wager.lines]
    return {"name": wager.name, "title": wager.title, "stake": wager.stake, "lines": lines}


@router.post("/bet-starts")
def starts(form: TheForm) -> Starts:
    examples = []
    for name, table in _EXAMPLES.items():
        with suppress(ThreecardError):
            examples.append(_written(form.rules.change(set={BET_PREFIX + name: table}).wagers[name]))
    return {"examples": examples, "offered": list(map(_written, form.rules.wagers.values()))}


def _with_bet(rules: Rules, name: str, bet: WrittenBet) -> Rules:
    for at, line in enumerate(bet["lines"]):  # one at a time, so that a mistake is shown by its field
        with blaming(f"when-{at}"):
            read_condition(line["when"], rules.ranking)
        with blaming(f"pays-{at}"):
            read_pay(line["pays"], progressive=bet["stake"] == "progressive")
    stake = {} if name in MAIN_GAME else {"stake": bet["stake"]}
    return rules.change(set={BET_PREFIX + name: {"title": bet["title"], **stake, "lines": bet["lines"]}})


@router.post("/bet")
def preview(table: TheTable, draft: Draft) -> Preview:
    with blaming("bet-name"):
        name = check_bet_name(draft.bet["name"])
    rules = _with_bet(page_rules(table, draft.rules), name, draft.bet)
    wager = rules.wagers[name]
    staked = name if wager.takes_a_stake else ANTE
    odds = price_bet(rules, staked, unit_stakes(rules)[staked])
    subject = wager.title if staked == name else f"With this {wager.title}, the Ante"
    lead = f"{subject} has a house edge of {percent(odds.house_edge)}, and wins {percent(odds.hit_rate)} of the time."
    warnings = warnings_view(bet_warnings(rules, [name]))
    prize = [Text("Priced at a stake of 1. A fixed prize is worth less on a larger stake.", "note")]
    notes = prize if any(line.pay.prize_cents for line in wager.lines) else []
    return {
        "name": name,
        "rules": write_one_line(rules),
        "lead": lead,
        "html": as_html([*warnings, Text(wager_words(wager)), outcome_table(odds), *bet_notes(odds), *notes]),
        "chances": [
            f"{percent(chance, 4)}, or 1 in {one_in(chance)}" if chance else "Never paid"
            for chance in line_chances(rules, wager)
        ],
    }
