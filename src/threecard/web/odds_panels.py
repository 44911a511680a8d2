"""The Odds page's panels. Each takes the page's fields and answers with HTML."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from fastapi import APIRouter

from threecard import api
from threecard.analysis.risk import Risk
from threecard.core.amounts import read_cents, read_count, read_rounds
from threecard.core.cards import read_cards, read_loose_cards
from threecard.core.errors import LimitError
from threecard.core.frozen import FrozenMap
from threecard.exact.odds import compute_odds, price_bet
from threecard.present import compare_view, odds_view, risk_view
from threecard.present.blocks import Block, Json, Text
from threecard.present.html import as_html
from threecard.present.rules_view import all_warnings_view
from threecard.rules.games import ANTE
from threecard.rules.stakes import Stakes, unit_stakes
from threecard.rules.strategy import read_strategy, strategy_names
from threecard.web.inputs import Form, TheForm, blaming

router = APIRouter()


def panel(blocks: Sequence[Block], **more: object) -> Json:
    return {"html": as_html(blocks), **more}


def stakes_with_ante(form: Form) -> Stakes:
    """A question about decisions needs an Ante, so one credit stands in for a missing one."""
    return Stakes({ANTE: 100, **form.stakes})


@router.post("/cost")
def cost(form: TheForm) -> Json:
    """The answer under `html`, and each bet's table of outcomes under `details`."""
    rules = form.rules
    odds = compute_odds(rules, form.stakes)
    every = ((bet, odds.bets.get(bet) or price_bet(rules, bet, unit)) for bet, unit in unit_stakes(rules).items())
    odds = replace(odds, bets=FrozenMap(every))
    answer = [
        *odds_view.answer_view(odds, form.pace),
        *all_warnings_view(rules),
    ]
    return panel(answer, details=as_html([*odds_view.bets_view(odds), *odds_view.distribution_view(odds.round)]))


@router.post("/paytables")
def paytables(form: TheForm) -> Json:
    return panel(compare_view.paytables_view(form.rules))


@router.post("/hand")
def hand(form: TheForm) -> Json:
    stakes = stakes_with_ante(form)
    seen, _ = form.read("seen", read_loose_cards)
    with blaming("seen" if not form.rules.exposed <= len(seen) <= form.rules.game.most_exposed else "hand"):
        advice = api.hand(form.rules, form["hand"], dealer=form["seen"], cents=stakes)
    blocks = odds_view.advice_view(advice)
    if len(seen) == form.rules.exposed:
        blocks += compare_view.border_view(form.rules, stakes, read_cards(advice.dealer))
    return panel(blocks, cards=advice.cards.split(), dealer=advice.dealer.split())


@router.post("/habits")
def habits(form: TheForm) -> Json:
    named = [read_strategy(form.rules, name) for name in strategy_names(form.rules)]
    return panel(
        compare_view.habits_view(form.rules, stakes_with_ante(form), [*named, form.strategy("threshold")], form.pace)
    )


def trip_rounds(form: Form) -> int:
    pace = form.pace
    return form.read("hours", lambda hours: read_rounds(None, hours, float(pace)))


def planned_trip(form: Form) -> Risk:
    bankroll = form.read("bankroll", partial(read_cents, what="a bankroll"))
    goal, rounds = form.optional("goal", partial(read_cents, what="a goal")), trip_rounds(form)
    with blaming("goal" if goal is not None and goal <= bankroll else "hours"):
        strategy = form.strategy().name
        return api.risk(
            form.rules, cents=form.stakes, strategy=strategy, rounds=rounds, bankroll_cents=bankroll, goal_cents=goal
        )


@router.post("/trip")
def trip(form: TheForm) -> Json:
    risk = planned_trip(form)
    blocks = risk_view.risk_view(risk)
    with suppress(LimitError):  # the trip asked for still stands if its larger cousins are out of reach
        blocks += risk_view.usual_advice_view(risk)
    return panel(blocks)


@router.post("/bankroll")
def bankroll(form: TheForm) -> Json:
    rounds = trip_rounds(form)
    risk = form.read(
        "risk", lambda text: api.risk(form.rules, cents=form.stakes, rounds=rounds, max_bust=text.rstrip("% ") + "%")
    )
    return panel([Text(risk_view.bankroll_sentence(risk), "lead")])


@router.post("/luck")
def luck(form: TheForm) -> Json:
    net = form.read("net", partial(read_cents, what="a net result", signed=True))
    rounds = form.read("played", partial(read_count, what="the number of rounds"))
    with blaming("played"):
        return panel(risk_view.luck_view(api.luck(form.rules, cents=form.stakes, rounds=rounds, net_cents=net)))
