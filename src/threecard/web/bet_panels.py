"""The form in which a bet is written line by line."""

import tomllib
from contextlib import suppress
from pathlib import Path
from typing import NotRequired, cast

from fastapi import APIRouter
from typing_extensions import TypedDict

from threecard.analysis.odds.cost import price_bet
from threecard.core.amounts import credits, read_cents, read_positive, read_share
from threecard.core.errors import RulesError, ThreecardError
from threecard.core.names import slug
from threecard.game.settle import unit_stakes
from threecard.game.wager import ANTE
from threecard.present.blocks import Text
from threecard.present.render.html import as_html
from threecard.present.views.odds import bet_notes, outcome_table
from threecard.present.views.reading import bet_warnings, line_chances, warnings_view
from threecard.present.views.rules import progressive_words, wager_words
from threecard.present.words import one_in, percent
from threecard.text.notation.conditions import read_condition
from threecard.text.notation.pays import read_pay
from threecard.text.rule_files.rule_file import BET_PREFIX
from threecard.text.rule_files.rules import Rules
from threecard.text.rule_files.wagers import MAIN_GAME, check_bet_name, wager_table
from threecard.text.rule_files.writing import write_one_line
from threecard.web.inputs import Body, FieldError, TheForm, TheTable, attributed_to, page_rules
from threecard.web.work import HEAVY

router = APIRouter(dependencies=HEAVY)
_EXAMPLES = tomllib.loads((Path(__file__).parent / "example_bets.toml").read_text(encoding="utf-8"))


class WrittenLine(TypedDict):
    name: str
    when: str
    pays: str
    envy: NotRequired[str]


class WrittenMeter(TypedDict):
    name: str
    now: str
    reset: str
    share: str


class WrittenBet(TypedDict):
    name: str
    title: str
    stake: str
    lines: list[WrittenLine]
    fixed: NotRequired[str]  # these two count only for a progressive
    meters: NotRequired[list[WrittenMeter]]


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


def _written(rules: Rules, name: str) -> WrittenBet:
    wager = rules.written[name]
    table = wager_table(wager, rules.table.meters)
    return {
        "name": name,
        "title": wager.title,
        "stake": wager.stake,
        "fixed": table.get("fixed-stake", ""),
        "lines": [cast(WrittenLine, {"name": "", "envy": ""} | line) for line in table["lines"]],
        "meters": [
            cast(WrittenMeter, {"name": meter} | parts)
            for meter, parts in table.get("meters", {}).items()
        ],
    }


@router.post("/bet-starts")
def starts(form: TheForm) -> Starts:
    examples = []
    for name, table in _EXAMPLES.items():
        with suppress(ThreecardError):
            examples.append(_written(form.rules.change(set={BET_PREFIX + name: table}), name))
    return {
        "examples": examples,
        "offered": [_written(form.rules, name) for name in form.rules.wagers],
    }


def _with_bet(rules: Rules, name: str, bet: WrittenBet) -> Rules:
    """Each field is read alone first, so that a mistake is shown beside it."""
    progressive = bet["stake"] == "progressive"
    table: dict[str, object] = {"title": bet["title"]} | (
        {} if name in MAIN_GAME else {"stake": bet["stake"]}
    )
    meters = bet.get("meters", []) if progressive else []
    for at, meter in enumerate(meters):
        for part, read in (("now", read_cents), ("reset", read_cents), ("share", read_share)):
            with attributed_to(f"meter-{part}-{at}"):
                read(dict(meter)[part] or ("0" if part == "now" else ""))
        if slug(meter["name"]) in (slug(other["name"]) for other in meters[:at]):
            raise FieldError(
                RulesError("Another meter has that name. Give each its own."), f"meter-name-{at}"
            )
    if progressive and bet.get("fixed", "").strip():
        with attributed_to("bet-fixed"):
            table["fixed-stake"] = credits(read_positive(bet.get("fixed")))
    lines = [dict(line) | ({} if progressive else {"envy": ""}) for line in bet["lines"]]
    for at, line in enumerate(lines):
        with attributed_to(f"when-{at}"):
            read_condition(line["when"], rules.ranking)
        with attributed_to(f"pays-{at}"):
            read_pay(
                line["pays"],
                progressive=progressive,
                meters=[slug(meter["name"]) for meter in meters],
            )
        with attributed_to(f"envy-{at}"):
            read_cents(line.get("envy") or 0, what="an envy bonus")
    named = {
        meter["name"]: {"now": meter["now"], "reset": meter["reset"], "share": meter["share"]}
        for meter in meters
    }
    return rules.change(set={BET_PREFIX + name: table | {"meters": named, "lines": lines}})


@router.post("/bet")
def preview(table: TheTable, draft: Draft) -> Preview:
    with attributed_to("bet-name"):
        name = check_bet_name(draft.bet["name"])
    rules = _with_bet(page_rules(table, draft.rules), name, draft.bet)
    wager = rules.wagers[name]
    staked = name if wager.takes_a_stake else ANTE
    odds = price_bet(rules, staked, unit_stakes(rules)[staked])
    subject = wager.title if staked == name else f"With this {wager.title}, the Ante"
    lead = f"{subject} has a house edge of {percent(odds.house_edge)}, and wins {percent(odds.hit_rate)} of the time."
    warnings = warnings_view(bet_warnings(rules, [name]))
    prize = [Text("Priced at a stake of 1. A fixed prize is worth less on a larger stake.", "note")]
    notes = (
        prize if any(line.pay.prize_cents for line in wager.lines) and not wager.progressive else []
    )
    notes += [Text(progressive_words(rules, wager))] if wager.progressive else []
    return {
        "name": name,
        "rules": write_one_line(rules),
        "lead": lead,
        "html": as_html(
            [*warnings, Text(wager_words(wager)), outcome_table(odds), *bet_notes(odds), *notes]
        ),
        "chances": [
            f"{percent(chance, 4)}, or 1 in {one_in(chance)}" if chance else "Never paid"
            for chance in line_chances(rules, wager.classifiers[False])
        ],
    }
