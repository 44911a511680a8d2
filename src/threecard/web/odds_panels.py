"""The panels of Cost, Compare and Hands. Each takes the page's fields and answers with HTML."""

from collections.abc import Sequence
from functools import partial

from fastapi import APIRouter
from typing_extensions import TypedDict

from threecard import api
from threecard.analysis.odds.comparison import compare_tables
from threecard.analysis.odds.cost import compute_odds
from threecard.core.errors import BetError
from threecard.game.settle import Stakes
from threecard.game.strategy import OPTIMAL
from threecard.game.wager import ANTE
from threecard.present.blocks import Block, Text
from threecard.present.render.html import as_html
from threecard.present.views.border import border_view
from threecard.present.views.compare import comparison_view, known_tables_view
from threecard.present.views.hand import advice_view
from threecard.present.views.odds import answer_view, bets_view, distribution_view
from threecard.present.views.reading import all_warnings_view, bet_warnings, warnings_view
from threecard.present.views.strategy import leaks_view, strategy_costs_view
from threecard.text.notation.cards import read_cards, read_loose_cards
from threecard.text.rule_files.rules import Rules
from threecard.text.seat.strategy import read_strategy, strategy_names
from threecard.web.inputs import Form, TheForm, attributed_to, page_rules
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
