"""The exact engine over HTTP. Each route answers with its command's JSON."""

from fastapi import APIRouter
from pydantic import Field

from threecard import api
from threecard.present import shapes
from threecard.present.blocks import Json
from threecard.present.reading_view import reading_json
from threecard.web import replies
from threecard.web.inputs import Body, RulesBody, TheTable, Whole, find_rules
from threecard.web.work import HEAVY

router = APIRouter(tags=["odds"], dependencies=HEAVY)


class Staked(RulesBody):
    cents: dict[str, Whole] | None = Field(None, description="By bet. The default is 1 credit on the Ante.")


class OddsQuestion(Staked):
    strategy: str = "optimal"


class CompareQuestion(Body):
    tables: list[str] = Field(max_length=12, description="Each a bundled or saved rule set, or rules on one line.")
    cents: dict[str, Whole] | None = Field(None, description="By bet. The default is 1 credit on the Ante.")
    strategy: str = "optimal"


class HandQuestion(Staked):
    cards: str | list[str] = Field(examples=["Qs 6h 4d"])
    dealer: str | list[str] = ""


class SettleQuestion(Staked):
    player: str | list[str]
    dealer: str | list[str]
    action: str | None = None


class RiskQuestion(OddsQuestion):
    rounds: Whole
    bankroll_cents: Whole | None = None
    max_bust: float | None = None
    goal_cents: Whole | None = None


class LuckQuestion(OddsQuestion):
    rounds: Whole
    net_cents: Whole


def _arguments(body: RulesBody) -> Json:
    return body.model_dump(exclude=set(RulesBody.model_fields))


@router.post("/odds", response_model=replies.Odds, response_model_exclude_unset=True)
def odds(table: TheTable, body: OddsQuestion) -> Json:
    """As `threecard odds --json`."""
    result = api.odds(body.load(table), **_arguments(body))
    return shapes.odds_json(result) | reading_json(result.rules, result.bets)


@router.post("/compare", response_model=replies.Comparison)
def compare(table: TheTable, body: CompareQuestion) -> Json:
    """As `threecard compare --json`."""
    tables = [find_rules(table, text) for text in body.tables]
    return shapes.comparison_json(api.compare(tables, cents=body.cents, strategy=body.strategy))


@router.post("/hand", response_model=replies.Advice)
def hand(table: TheTable, body: HandQuestion) -> Json:
    """As `threecard hand --json`."""
    rules = body.load(table)
    return shapes.advice_json(api.hand(rules, **_arguments(body))) | reading_json(rules)


@router.post("/settle", response_model=replies.Settlement)
def settle(table: TheTable, body: SettleQuestion) -> Json:
    """As `threecard settle --json`."""
    rules = body.load(table)
    return shapes.settlement_json(api.settle(rules, **_arguments(body))) | reading_json(rules)


@router.post("/risk", response_model=replies.Risk, response_model_exclude_unset=True)
def risk(table: TheTable, body: RiskQuestion) -> Json:
    """As `threecard risk --json`."""
    rules = body.load(table)
    return shapes.risk_json(api.risk(rules, **_arguments(body))) | reading_json(rules)


@router.post("/luck", response_model=replies.Luck)
def luck(table: TheTable, body: LuckQuestion) -> Json:
    """As `threecard luck --json`."""
    rules = body.load(table)
    return shapes.luck_json(api.luck(rules, **_arguments(body))) | reading_json(rules)
