"""The Odds page's panels. Each takes the page's fields and answers with HTML."""

import math
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial

from fastapi import APIRouter
from typing_extensions import TypedDict

from threecard import api
from threecard.analysis.bank.house import LEAST_DEALS, Asked, bank_table
from threecard.analysis.lab.experiment import choose_seed
from threecard.analysis.odds.comparison import compare_tables
from threecard.analysis.odds.cost import compute_odds
from threecard.analysis.trip.risk import Risk
from threecard.cards.deck import card_texts
from threecard.core.amounts import read_cents, read_chance, read_count, read_rounds
from threecard.core.errors import LimitError, StackError
from threecard.core.threads import usable_cores
from threecard.game.model import MOST_SEATS
from threecard.game.settle import Stakes
from threecard.game.wager import ANTE
from threecard.present.blocks import Block, Text
from threecard.present.render.html import as_html
from threecard.present.views.compare import comparison_view, known_tables_view
from threecard.present.views.house import house_view
from threecard.present.views.odds import advice_view, answer_view, bets_view, distribution_view
from threecard.present.views.reading import all_warnings_view, bet_warnings, warnings_view
from threecard.present.views.risk import (
    bankroll_sentence,
    luck_view,
    risk_view,
    stakes_sentence,
    usual_advice_view,
)
from threecard.present.views.strategy import border_view, leaks_view, strategy_costs_view
from threecard.text.notation.card_words import group_named
from threecard.text.notation.cards import read_loose_cards
from threecard.text.rule_files.rules import Rules
from threecard.text.seat.choices import check_stakes, read_seat
from threecard.text.seat.strategy import OPTIMAL, read_strategy, strategy_names
from threecard.web.inputs import FieldError, Form, TheForm, attributed_to, page_rules
from threecard.web.work import HEAVY

router = APIRouter(dependencies=HEAVY)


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
    """A question about decisions needs an Ante. One credit stands in for a missing one, with a warning to show."""
    if ANTE in stakes or ANTE not in rules.wagers:
        return stakes, []
    words = "Only a seat with an Ante has a decision, and you have none. This assumes an Ante of 1."
    return Stakes({ANTE: 100, **stakes}), [Text(words, "warning")]


@router.post("/cost")
def cost(form: TheForm) -> CostPanel:
    """The answer under `html`, and each bet's table of outcomes under `details`."""
    odds = compute_odds(form.rules, form.stakes, form.strategy(), every_bet=True)
    return {
        "html": as_html([*answer_view(odds, form.pace), *all_warnings_view(form.rules)]),
        "details": as_html([*bets_view(odds), *distribution_view(odds.round)]),
    }


def _compared_table(form: Form, letter: str) -> Rules:
    """A whole table, with one paytable replaced if one was pasted."""
    with attributed_to(letter):
        rules = (
            form.rules
            if form[letter] == "yours"
            else page_rules(form.table, form[letter], form[f"{letter}-set"])
        )
    with attributed_to(f"{letter}-pays"):
        return (
            rules.change(pays={form["compared"]: form[f"{letter}-pays"]})
            if form[f"{letter}-pays"]
            else rules
        )


@router.post("/compare")
def compare(form: TheForm) -> Panel:
    letters = [letter for letter in "abcd" if form[letter]]
    tables = [_compared_table(form, letter) for letter in letters]
    staked = {bet: rules.title(bet) for rules in tables for bet in rules.bets if form.stake(bet)}
    shared = {bet: form.stake(bet) for bet in staked if all(bet in rules.bets for rules in tables)}
    with attributed_to(f"bet.{tables[0].bets[0]}"):
        check_stakes(tables[0], shared)
    comparison = compare_tables(tables, shared, form["strategy"] or OPTIMAL)
    warnings = [
        f"{staked[bet]} is left out, since not every table offers it."
        for bet in staked
        if bet not in shared
    ]
    warnings += [
        f"{letter.upper()}: {warning}"
        for letter, rules in zip(letters, tables, strict=True)
        if form[f"{letter}-pays"] and form["compared"] in rules.wagers
        for warning in bet_warnings(rules, [form["compared"]])
    ]
    return panel([*comparison_view(comparison, form.pace), *warnings_view(warnings)])


@router.post("/known-tables")
def known_tables(form: TheForm) -> Panel:
    return panel([known_tables_view(form.rules)])


@router.post("/hand")
def hand(form: TheForm) -> HandPanel:
    rules, (stakes, assumed) = form.rules, with_ante(form.rules, form.stakes)
    shown = form.optional("seen", str) or ""
    is_group = group_named(rules.read, shown) is not None
    with attributed_to("seen"):
        seen = () if is_group else read_loose_cards(shown)[0]
    fits = is_group or rules.exposed <= len(seen) <= rules.shape.most_exposed
    with attributed_to("hand" if fits else "seen"):
        advice = api.hand(rules, form["hand"], dealer=shown, cents=stakes)
    blocks = [*assumed, *advice_view(advice)]
    if len(seen) == rules.exposed and advice.actions:
        blocks += border_view(rules, stakes, seen)
    dealer = card_texts(seen) if rules.read else advice.dealer.split()
    return {"html": as_html(blocks), "cards": advice.cards.split(), "dealer": list(dealer)}


@router.post("/habits")
def habits(form: TheForm) -> Panel:
    rules, (stakes, assumed) = form.rules, with_ante(form.rules, form.stakes)
    if ANTE not in stakes:
        return panel([Text("This game has no decision, so no habit can cost anything.")])
    named, own = (
        [read_strategy(rules, name) for name in strategy_names(rules)],
        form.strategy("threshold"),
    )
    with attributed_to("threshold"):
        costs = strategy_costs_view(rules, stakes, [*named, own], form.pace)
        leaks = [Text("Your own strategy", "heading"), *leaks_view(rules, stakes, own)]
    return panel([*assumed, *costs, *(leaks if own != OPTIMAL else [])])


def _trip_rounds(form: Form) -> int:
    pace = form.pace
    return form.read("hours", lambda hours: read_rounds(None, hours, float(pace)))


def _bankroll(form: Form) -> int:
    return form.read("bankroll", partial(read_cents, what="a bankroll"))


def _risk_accepted(form: Form) -> Fraction:
    return form.read("risk", partial(read_chance, what="a risk of going bust"))


def planned_trip(form: Form) -> Risk:
    bankroll, rounds = _bankroll(form), _trip_rounds(form)
    goal = form.optional("goal", partial(read_cents, what="a goal"))
    with attributed_to("goal" if goal is not None and goal <= bankroll else "hours"):
        return api.risk(
            form.rules,
            cents=form.stakes,
            strategy=form.strategy_text,
            rounds=rounds,
            bankroll_cents=bankroll,
            goal_cents=goal,
        )


@router.post("/trip")
def trip(form: TheForm) -> Panel:
    risk = planned_trip(form)
    blocks = risk_view(risk)
    with suppress(
        LimitError
    ):  # the trip asked for still stands if its larger cousins are out of reach
        blocks += usual_advice_view(risk)
    return panel(blocks)


def _smallest_alike(form: Form) -> Stakes:
    """The smallest stakes in whole credits that are in the same proportion, so that the answer can be below them."""
    free = {
        bet: cents for bet, cents in form.stakes.items() if not form.rules.wagers[bet].progressive
    }
    times = (
        1
        if any(cents % 100 for cents in free.values())
        else max(math.gcd(*free.values()) // 100, 1)
    )
    return Stakes({**form.stakes, **{bet: cents // times for bet, cents in free.items()}})


@router.post("/within-risk")
def within_risk(form: TheForm) -> Panel:
    """What to bring for these stakes, and what to bet with this bankroll."""
    rounds, allowed = _trip_rounds(form), _risk_accepted(form)
    plan = partial(
        api.risk,
        form.rules,
        cents=form.stakes,
        strategy=form.strategy_text,
        rounds=rounds,
        max_bust=allowed,
    )
    with attributed_to("risk"):
        bring, bet = plan(), plan(bankroll_cents=_bankroll(form), cents=_smallest_alike(form))
    return panel(
        [
            *(Text("How much should I bring?", "heading"), Text(bankroll_sentence(bring), "lead")),
            *(
                Text("What can I bet?", "heading"),
                Text(stakes_sentence(bet, with_multiple=False), "lead"),
            ),
        ]
    )


@router.post("/luck")
def luck(form: TheForm) -> Panel:
    net = form.read("net", partial(read_cents, what="a net result", signed=True))
    rounds = form.read("played", partial(read_count, what="the number of rounds"))
    with attributed_to("played"):
        weighed = api.luck(
            form.rules, cents=form.stakes, strategy=form.strategy_text, rounds=rounds, net_cents=net
        )
    return panel(luck_view(weighed))


@router.post("/house")
def house(form: TheForm) -> Panel:
    """A seat with no stakes of its own has those under "Your table"."""
    count = form.read("seats", partial(read_count, what="the number of seats", most=MOST_SEATS))
    seats = [
        form.optional(f"seat-{n}", partial(read_seat, form.rules)) or form.stakes
        for n in range(1, count + 1)
    ]
    pace, bank = form.pace, form.optional("bank-size", partial(read_cents, what="a bank"))
    rounds = form.read("period", lambda hours: read_rounds(None, hours, float(pace)))
    win = form.optional("bank-win", partial(read_cents, what="the bank's win", signed=True))
    deals = form.read("deals", partial(read_count, what="the tables to deal", least=LEAST_DEALS))
    asked = Asked(rounds, bank, float(_risk_accepted(form)), win)
    seed, strategy = choose_seed(form.optional("bank-seed", choose_seed)), form.strategy()
    try:
        found = bank_table(
            form.rules, seats, strategy, asked, deals=deals, seed=seed, threads=usable_cores()
        )
    except StackError as error:
        raise FieldError(error, "bank-size") from None
    return panel(house_view(found, pace, charts=True))
