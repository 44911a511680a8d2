"""The panels of Trip, Coupon and Bank."""

import math
from contextlib import suppress
from fractions import Fraction
from functools import partial

from fastapi import APIRouter

from threecard import api
from threecard.analysis.bank.house import read_deals
from threecard.analysis.coupon import MATCH_PLAY, read_kind
from threecard.analysis.trip.risk import Risk
from threecard.api.coupon import coupon as value_coupon
from threecard.core.amounts import (
    read_cents,
    read_chance,
    read_count,
    read_positive,
    read_rounds,
    read_share,
)
from threecard.core.errors import LimitError
from threecard.game.model import MOST_SEATS
from threecard.present.blocks import Text
from threecard.present.views.coupon import coupon_view
from threecard.present.views.house import house_view
from threecard.present.views.risk import (
    bankroll_sentence,
    luck_view,
    risk_reading,
    risk_view,
    stakes_sentence,
    usual_advice_view,
)
from threecard.text.seat.choices import read_seat
from threecard.web.inputs import Form, TheForm, attributed_to
from threecard.web.odds_panels import Panel, panel
from threecard.web.work import HEAVY

router = APIRouter(dependencies=HEAVY)
_read_round_count = partial(read_count, what="the number of rounds")


def _rounds_in_hours(form: Form, name: str) -> int:
    return form.read(name, lambda hours: read_rounds(None, hours, float(form.pace)))


def _risk_accepted(form: Form) -> Fraction:
    return form.read("risk", partial(read_chance, what="a risk of going bust"))


def planned_trip(form: Form) -> Risk:
    bankroll = form.cents("bankroll", "a bankroll")
    rounds = _rounds_in_hours(form, "hours")
    goal = form.optional("goal", partial(read_cents, what="a goal"))
    with attributed_to("goal" if goal is not None and goal <= bankroll else "hours"):
        return api.risk(
            **form.seat,
            rounds=rounds,
            bankroll_cents=bankroll,
            goal_cents=goal,
            rebate=form.optional("rebate", read_share),
            comps=form.optional("comps", read_share),
        )


@router.post("/trip")
def trip(form: TheForm) -> Panel:
    risk = planned_trip(form)
    blocks = risk_view(risk)
    # The answer stands even if the larger bankrolls of the usual advice are out of reach.
    with suppress(LimitError):
        blocks += usual_advice_view(risk)
    return panel(blocks)


def _smallest_alike(form: Form) -> dict[str, int]:
    """Return the smallest stakes in whole credits that are in the form's proportion.

    The planner tries multiples of the stakes it is given, and the answer may be below the form's.
    """
    wagers = form.rules.wagers
    free = {bet: cents for bet, cents in form.stakes.items() if not wagers[bet].progressive}
    whole_credits, odd_cents = divmod(math.gcd(*free.values()), 100)
    times = 1 if odd_cents else whole_credits
    return dict(form.stakes) | {bet: cents // times for bet, cents in free.items()}


@router.post("/within-risk")
def within_risk(form: TheForm) -> Panel:
    """Say what to bring for these stakes, and what to bet with this bankroll."""
    rounds = _rounds_in_hours(form, "hours")
    plan = partial(api.risk, **form.seat, rounds=rounds, max_bust=_risk_accepted(form))
    with attributed_to("risk"):
        bring = plan()
        bet = plan(bankroll_cents=form.cents("bankroll", "a bankroll"), cents=_smallest_alike(form))
    return panel(
        [
            *risk_reading(form["risk"]),
            Text("How much should I bring?", "heading"),
            Text(bankroll_sentence(bring), "lead"),
            Text("What can I bet?", "heading"),
            Text(stakes_sentence(bet, with_multiple=False), "lead"),
        ]
    )


@router.post("/luck")
def luck(form: TheForm) -> Panel:
    net = form.cents("net", "a net result", signed=True)
    rounds = form.read("played", _read_round_count)
    with attributed_to("played"):
        return panel(luck_view(api.luck(**form.seat, rounds=rounds, net_cents=net)))


@router.post("/coupon")
def coupon(form: TheForm) -> Panel:
    kind = form.read("coupon", read_kind)
    valued = value_coupon(
        form.rules,
        kind,
        face_cents=form.read("face", read_positive),
        play_on_cash=kind == MATCH_PLAY and bool(form["play-on-cash"]),
        bonus=bool(form["coupon-bonus"]),
    )
    return panel(coupon_view(valued))


@router.post("/house")
def house(form: TheForm) -> Panel:
    """Answer for the bank. A seat with no stakes of its own has those under "Your table"."""
    count = form.read("seats", partial(read_count, what="the number of seats", most=MOST_SEATS))
    seats = [
        form.optional(f"seat-{seat}", partial(read_seat, form.rules)) or form.stakes
        for seat in range(1, count + 1)
    ]
    if form["unit"] == "rounds":
        rounds = form.read("period", _read_round_count)
    else:
        rounds = _rounds_in_hours(form, "period")
    found = api.house(
        form.rules,
        seats=seats,
        strategy=form.strategy().name,
        rounds=rounds,
        bank_cents=form.optional("bank-size", partial(read_cents, what="a bank")),
        max_bust=_risk_accepted(form),
        win_cents=form.optional("bank-win", partial(read_cents, what="a win", signed=True)),
        deals=form.read("deals", read_deals),
        seed=form.seed("bank-seed"),
    )
    return panel([*risk_reading(form["risk"]), *house_view(found, form.pace, charts=True)])
