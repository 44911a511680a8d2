"""The panels of Odds. Each takes the page's fields and answers with HTML."""

import math
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial

from fastapi import APIRouter
from typing_extensions import TypedDict

from threecard import api
from threecard.analysis.bank.house import read_deals
from threecard.analysis.coupon import MATCH_PLAY, read_kind
from threecard.analysis.odds.comparison import compare_tables
from threecard.analysis.odds.cost import compute_odds
from threecard.analysis.trip.risk import Risk
from threecard.core.amounts import (
    read_cents,
    read_chance,
    read_count,
    read_positive,
    read_rounds,
    read_share,
)
from threecard.core.errors import BetError, LimitError
from threecard.game.model import MOST_SEATS
from threecard.game.settle import Stakes
from threecard.game.strategy import OPTIMAL
from threecard.game.wager import ANTE
from threecard.present.blocks import Block, Text
from threecard.present.render.html import as_html
from threecard.present.views.compare import comparison_view, known_tables_view
from threecard.present.views.coupon import coupon_view
from threecard.present.views.hand import advice_view, border_view
from threecard.present.views.house import house_view
from threecard.present.views.odds import answer_view, bets_view, distribution_view
from threecard.present.views.reading import all_warnings_view, bet_warnings, warnings_view
from threecard.present.views.risk import (
    bankroll_sentence,
    luck_view,
    risk_reading,
    risk_view,
    stakes_sentence,
    usual_advice_view,
)
from threecard.present.views.strategy import leaks_view, strategy_costs_view
from threecard.text.notation.cards import read_cards, read_loose_cards
from threecard.text.rule_files.rules import Rules
from threecard.text.seat.choices import read_seat
from threecard.text.seat.strategy import read_strategy, strategy_names
from threecard.web.inputs import Form, TheForm, attributed_to, page_rules
from threecard.web.work import HEAVY

router = APIRouter(dependencies=HEAVY)
_read_round_count = partial(read_count, what="the number of rounds")


class Panel(TypedDict):
    html: str


class CostPanel(Panel):
    details: str


class HandPanel(Panel):
    cards: list[str]
    dealer: list[str]


def panel(blocks: Sequence[Block]) -> Panel:
    return {"html": as_html(blocks)}


def with_ante(rules: Rules, stakes: Stakes) -> tuple[Stakes, list[Block]]:
    """Return stakes with an Ante, which a decision needs, and a warning if one was assumed."""
    if ANTE in stakes or ANTE not in rules.wagers:
        return stakes, []
    words = "Only a seat with an Ante has a decision, and you have none. This assumes an Ante of 1."
    return Stakes({ANTE: 100, **stakes}), [Text(words, "warning")]


def _without_cards_gone(form: Form) -> Rules:
    """Return the rules with a deck that lacks the other cards which the seat has seen."""
    rules = form.rules
    return (
        form.optional("gone", lambda text: rules.with_seen(read_cards(text, rules.deck))) or rules
    )


@router.post("/cost")
def cost(form: TheForm) -> CostPanel:
    """Return the answer under `html`, and each bet's table of outcomes under `details`."""
    odds = compute_odds(_without_cards_gone(form), form.stakes, form.strategy(), every_bet=True)
    return {
        "html": as_html([*answer_view(odds, form.pace), *all_warnings_view(form.rules)]),
        "details": as_html([*bets_view(odds), *distribution_view(odds.round)]),
    }


def _compared_table(form: Form, letter: str) -> Rules:
    """Return the table in one column, with one paytable replaced if one was given."""
    rules = form.rules
    if form[letter] != "yours":
        rules = form.read(letter, lambda text: page_rules(form.table, text, form[f"{letter}-set"]))
    if not form[f"{letter}-pays"]:
        return rules
    return form.read(f"{letter}-pays", lambda text: rules.change(pays={form["compared"]: text}))


@router.post("/compare")
def compare(form: TheForm) -> Panel:
    tables = {letter: _compared_table(form, letter) for letter in "abcd" if form[letter]}
    staked = {bet: rules.title(bet) for rules in tables.values() for bet in rules.bets}
    shared = {}
    warnings = []
    for bet in filter(form.stake, staked):
        if all(bet in rules.bets for rules in tables.values()):
            shared[bet] = form.stake(bet)
        else:
            warnings.append(f"{staked[bet]} is left out, since not every table offers it.")
    if warnings and not shared:
        raise BetError("These tables share none of your bets. Stake one that they all offer.")
    comparison = compare_tables(list(tables.values()), shared, form["strategy"] or OPTIMAL)
    for letter, rules in tables.items():
        if form[f"{letter}-pays"] and form["compared"] in rules.wagers:
            for warning in bet_warnings(rules, [form["compared"]]):
                warnings.append(f"{letter.upper()}: {warning}")
    return panel([*comparison_view(comparison, form.pace), *warnings_view(warnings)])


@router.post("/known-tables")
def known_tables(form: TheForm) -> Panel:
    return panel([known_tables_view(form.rules)])


@router.post("/hand")
def hand(form: TheForm) -> HandPanel:
    """Advise on a hand. The field `seen` holds the dealer's cards, or the groups read in them."""
    rules = _without_cards_gone(form)
    stakes, blocks = with_ante(rules, form.stakes)
    cards, _ = form.read("hand", partial(read_loose_cards, deck=rules.deck))
    with attributed_to("seen" if len(cards) == rules.shape.seat_cards else "hand"):
        advice = api.hand(
            rules, form["hand"], dealer=form.optional("seen", str) or "", cents=stakes
        )
    blocks += advice_view(advice)
    if len(advice._seen) == rules.exposed and advice.actions:
        blocks += border_view(rules, stakes, advice._seen, advice._cards)
    dealer = [] if rules.read else advice.dealer.split()
    return {"html": as_html(blocks), "cards": advice.cards.split(), "dealer": dealer}


@router.post("/habits")
def habits(form: TheForm) -> Panel:
    rules = form.rules
    stakes, blocks = with_ante(rules, form.stakes)
    if ANTE not in stakes:
        return panel([Text("This game has no decision, so no habit can cost anything.")])
    named = [read_strategy(rules, name) for name in strategy_names(rules)]
    own = form.strategy("threshold")
    with attributed_to("threshold"):
        blocks += strategy_costs_view(rules, stakes, [*named, own], form.pace)
        if own != OPTIMAL:
            blocks += [Text("Your own strategy", "heading"), *leaks_view(rules, stakes, own)]
    return panel(blocks)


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
    valued = api.coupon(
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
