"""What the Play pages need beyond the public API."""

from contextlib import suppress
from functools import partial

import numpy as np
from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool
from typing_extensions import TypedDict

from threecard.core.amounts import read_cents, read_count
from threecard.core.errors import BetError, ThreecardError
from threecard.exact.advice import advise
from threecard.exact.border import close_decision
from threecard.exact.decision import deciding_stakes
from threecard.game.settle import Stakes
from threecard.game.strategy import CHART, OPTIMAL, Strategy
from threecard.present.blocks import Block, Text
from threecard.present.render.html import as_html
from threecard.present.views.charts import bankroll_chart
from threecard.present.views.hand import advice_sentence, values_table
from threecard.present.views.strategy import drill_verdict_view, strategy_card_view
from threecard.present.views.table import (
    choices_json,
    group_titles,
    held_json,
    table_json,
)
from threecard.present.views.table_replies import ChoiceJson, Held, TableJson
from threecard.table.store.history import bankroll_path
from threecard.table.store.table_file import MOST_FILE_BYTES, open_table_file
from threecard.text.notation.cards import read_cards
from threecard.text.seat.choices import check_stakes, read_action
from threecard.web.inputs import Form, TheForm, TheTable, page_rules, uploaded
from threecard.web.odds_panels import Panel, panel, with_ante
from threecard.web.table_api import Changes
from threecard.web.work import HEAVY

router = APIRouter()


class Amount(TypedDict):
    cents: int


class DrillQuestion(Held):
    """A hand to decide. If `dealer_groups` are given, they are shown in place of `dealer_hand`."""

    dealer_hand: Held
    dealer_groups: list[str]
    choices: list[ChoiceJson]


class Verdict(Panel):
    right: bool


class Opened(TableJson):
    """A table opened from a file. `kept` is where the one it replaced is, if that was used."""

    kept: str


class Seating(Changes):
    """Changes from a page, which also gives the name that the rules go by."""

    set: str = ""


@router.post("/amount")
def amount(form: TheForm) -> Amount:
    return {"cents": form.optional("amount", partial(read_cents, what="a stake")) or 0}


@router.post("/seating")
def change_seating(table: TheTable, body: Seating) -> TableJson:
    changes = body.model_dump(exclude={"rules", "set"})
    return table_json(
        table.configure(rules=page_rules(table, body.rules or "", body.set), **changes)
    )


@router.post("/hint")
def hint(form: TheForm) -> Panel:
    number = form.read("round", partial(read_count, what="a round"))
    seat = form.read("seat", partial(read_count, what="a seat"))
    advice = form.table.advice((number, seat))
    return panel([Text(advice_sentence(advice)), values_table(advice)._replace(title="")])


@router.post("/bankroll-chart")
def bankroll(form: TheForm) -> Panel:
    state = form.table.state()
    seat = form.read("seat", partial(read_count, what="a seat", most=len(state.stacks)))
    return panel([bankroll_chart(bankroll_path(form.table.database, state, seat))])


def _stakes_to_study(form: Form) -> tuple[Stakes, list[Block]]:
    """Return the seat's stakes that bear on a decision, and a note of any that were assumed.

    A stake that the table would refuse is passed over, so that it keeps nobody from study.
    """
    cents: dict[str, int] = {}
    for bet in form.rules.bets:
        with suppress(ThreecardError):
            cents |= check_stakes(form.rules, {bet: form.stake(bet)})
    stakes, assumed = with_ante(form.rules, Stakes(cents))
    deciding = deciding_stakes(form.rules, stakes)
    # An Ante alone is played alike at any size, so assuming its size needs no note.
    return deciding, (assumed if len(deciding) > 1 else [])


def _taught(form: Form) -> Strategy:
    return OPTIMAL if form["perfect"] else CHART


@router.post("/drill", dependencies=HEAVY)
def drill(form: TheForm) -> DrillQuestion:
    """Deal a close decision. It has nothing to do with the table's deck or ledger."""
    rules = form.rules
    if not rules.actions:
        raise BetError(
            "This game has no decision, so there is nothing to drill. "
            "The strategy card lists what each bet costs."
        )
    stakes, _ = _stakes_to_study(form)
    cards, seen = close_decision(rules, stakes, _taught(form), np.random.default_rng())
    return {
        **held_json(rules, cards),
        "dealer_hand": held_json(rules, seen),
        "dealer_groups": group_titles(rules, seen),
        "choices": choices_json(rules, cards),
    }


@router.post("/drill-answer", dependencies=HEAVY)
def drill_answer(form: TheForm) -> Verdict:
    rules = form.rules
    stakes, assumed = _stakes_to_study(form)
    cards = read_cards(form["hand"], rules.deck)
    seen = read_cards(form["seen"], rules.deck)
    advice = advise(rules, stakes, cards, seen)
    action = read_action(rules, form["action"])
    taught = advice.action_under(_taught(form))
    right, blocks = drill_verdict_view(advice, stakes, action, taught)
    return {"html": as_html([*blocks, *assumed]), "right": right}


@router.post("/strategy-card", dependencies=HEAVY)
def strategy_card(form: TheForm) -> Panel:
    stakes, assumed = _stakes_to_study(form)
    return panel([*strategy_card_view(form.rules, stakes), *assumed])


@router.get("/table-file")
def save_table_file(table: TheTable) -> Response:
    return Response(table.database.as_bytes(), media_type="application/vnd.sqlite3")


@router.post("/table-file")
async def replace_table(table: TheTable, request: Request) -> Opened:
    """Replace the table with a saved one, which is the request's whole body."""
    async with uploaded(request, MOST_FILE_BYTES) as path:
        kept = await run_in_threadpool(open_table_file, table, path.read_bytes())
    return {**table_json(table.state()), "kept": str(kept or "")}
