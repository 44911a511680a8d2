"""The games that the picker offers, and their edges."""

from functools import cache

from fastapi import APIRouter
from typing_extensions import TypedDict

from threecard.analysis.odds.cost import price_bet
from threecard.core.amounts import credits
from threecard.game.settle import unit_stakes
from threecard.present.words import percent
from threecard.text.rule_files.catalogue import RULE_SETS, VARIATIONS, RuleSet, Variation
from threecard.text.rule_files.rules import Rules, bundled_rules
from threecard.text.rule_files.writing import write_one_line
from threecard.web.inputs import TheForm
from threecard.web.work import HEAVY

router = APIRouter()
_USUAL_STAKE_CENTS = 1000


class Game(TypedDict):
    title: str
    description: str
    family: str
    line: str
    player_bank: bool
    stakes: dict[str, str]  # on the game's own bet


def _game(about: RuleSet | Variation, rules: Rules) -> Game:
    stake_cents = rules.wagers[rules.own_bet].fixed_cents or _USUAL_STAKE_CENTS
    return Game(
        title=about.title,
        description=about.line,
        family=about.family,
        line=write_one_line(rules),
        player_bank=rules.table.bank == "player",
        stakes={rules.own_bet: credits(stake_cents)},
    )


@router.get("/games")
@cache
def games() -> list[Game]:
    """Return the bundled sets and their variations. Nothing is counted."""
    sets = [_game(about, bundled_rules(name)) for name, about in RULE_SETS.items()]
    varied = [_game(one, bundled_rules(one.base).change(set=one.changes)) for one in VARIATIONS]
    return sets + varied


@router.post("/edge", dependencies=HEAVY)
def edge(form: TheForm) -> tuple[str, str]:
    """Return the edge of a game's own bet with best play, and words to follow it."""
    bet = form.rules.own_bet
    odds = price_bet(form.rules, bet, unit_stakes(form.rules)[bet])
    side = "house" if odds.house_edge >= 0 else "player's"
    return percent(abs(odds.house_edge)), f"{side} edge on {odds.title}"
