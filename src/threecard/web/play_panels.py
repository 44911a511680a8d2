"""What the Play pages need beyond the public API."""

from functools import partial

import numpy as np
from fastapi import APIRouter

from threecard import api
from threecard.core.amounts import read_cents, read_count
from threecard.exact.border import close_decision
from threecard.exact.plan import deciding_stakes
from threecard.present.blocks import Json, Text
from threecard.present.card_view import strategy_card_view
from threecard.present.charts import bankroll_chart
from threecard.present.odds_view import advice_sentence, mistake_sentence, values_table
from threecard.present.table_view import card_list
from threecard.present.words import stakes_words
from threecard.rules.stakes import read_action
from threecard.store.history import bankroll_path
from threecard.web.inputs import TheForm, TheTable
from threecard.web.odds_panels import panel, stakes_with_ante

router = APIRouter()


@router.post("/amount")
def amount(form: TheForm) -> Json:
    return {"cents": form.read("amount", partial(read_cents, what="a stake"))}


@router.get("/hint")
def hint(table: TheTable, number: int, seat: int) -> Json:
    advice = table.advice((number, seat))
    return panel([Text(advice_sentence(advice)), values_table(advice)._replace(title="")])


@router.post("/bankroll-chart")
def bankroll(form: TheForm) -> Json:
    state = form.table.state()
    seat = form.read("seat", partial(read_count, what="a seat", most=len(state.stacks)))
    return panel([bankroll_chart(bankroll_path(form.table.database, state, seat))])


@router.post("/drill")
def drill(form: TheForm) -> Json:
    """A close decision. It has nothing to do with the table's deck or ledger."""
    cards, seen = close_decision(form.rules, stakes_with_ante(form), np.random.default_rng())
    return {"cards": card_list(cards), "dealer": card_list(seen), "actions": form.rules.actions}


@router.post("/drill-answer")
def drill_answer(form: TheForm) -> Json:
    stakes = deciding_stakes(form.rules, stakes_with_ante(form))
    advice = api.hand(form.rules, form["hand"], dealer=form["seen"], cents=stakes)
    action = str(read_action(form.rules, stakes, form["action"]))
    cost = advice.cost_cents(action)
    verdict = (
        "Not quite. " + mistake_sentence(action, advice.best_action, cost)
        if cost
        else "Right. " + advice_sentence(advice)
    )
    values = values_table(advice)._replace(title=f"If this were played for {stakes_words(stakes)}")
    return panel([Text(verdict, "lead"), values], right=not cost)


@router.post("/strategy-card")
def strategy_card(form: TheForm) -> Json:
    return panel(strategy_card_view(form.rules, stakes_with_ante(form)))
