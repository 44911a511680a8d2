"""What Write a bet shows beside its form: the examples, and the price of the bet on the screen."""

import tomllib
from contextlib import suppress
from pathlib import Path

from fastapi import APIRouter
from typing_extensions import TypedDict

from threecard.analysis.odds.cost import price_bet
from threecard.core.errors import RulesError, ThreecardError
from threecard.game.settle import unit_stakes
from threecard.game.wager import ANTE
from threecard.present.blocks import Text
from threecard.present.render.html import as_html
from threecard.present.views.odds import bet_notes, outcome_table
from threecard.present.views.reading import bet_warnings, line_chances, warnings_view
from threecard.present.views.rules import meter_note, stake_and_envy_words, wager_table_view
from threecard.present.words import one_in, percent
from threecard.web.inputs import TheForm
from threecard.web.setup_panels import WrittenBet, written_bet
from threecard.web.work import HEAVY

router = APIRouter(dependencies=HEAVY)
_EXAMPLES = tomllib.loads(Path(__file__).with_name("example_bets.toml").read_text("utf-8"))
_PRIZE_NOTE = "Priced at a stake of 1. A fixed prize is worth less on a larger stake."


class Preview(TypedDict):
    lead: str
    html: str
    chances: list[str]  # of each line


@router.post("/example-bets")
def example_bets(form: TheForm) -> list[WrittenBet]:
    """Return the examples that can be counted under these rules."""
    examples = []
    for name, table in _EXAMPLES.items():
        with suppress(ThreecardError):
            rules = form.rules.change(set={f"bets.{name}": table})
            if name in rules.wagers:
                examples.append(written_bet(rules, name))
    return examples


@router.post("/bet")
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
