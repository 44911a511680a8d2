"""The exact engine over HTTP. Each route answers with its command's JSON."""

from fastapi import APIRouter
from pydantic import Field

from threecard import api
from threecard.present import shapes
from threecard.present.blocks import Json
from threecard.web.inputs import RulesBody, TheTable, Whole

router = APIRouter(tags=["odds"])


class Staked(RulesBody):
    cents: dict[str, Whole] | None = Field(None, description="By bet. The default is 1 credit on the Ante.")


class OddsQuestion(Staked):
    strategy: str = "optimal"


class HandQuestion(Staked):
    cards: str = Field(examples=["Qs 6h 4d"])
    dealer: str = ""


class SettleQuestion(Staked):
    player: str
    dealer: str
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


@router.post("/odds")
def odds(table: TheTable, body: OddsQuestion) -> Json:
    """As `threecard odds --json`."""
    return shapes.odds_json(api.odds(body.load(table), **_arguments(body)))


@router.post("/hand")
def hand(table: TheTable, body: HandQuestion) -> Json:
    """As `threecard hand --json`."""
    return shapes.advice_json(api.hand(body.load(table), **_arguments(body)))


@router.post("/settle")
def settle(table: TheTable, body: SettleQuestion) -> Json:
    """As `threecard settle --json`."""
    return shapes.settlement_json(api.settle(body.load(table), **_arguments(body)))


@router.post("/risk")
def risk(table: TheTable, body: RiskQuestion) -> Json:
    """As `threecard risk --json`."""
    return shapes.risk_json(api.risk(body.load(table), **_arguments(body)))


@router.post("/luck")
def luck(table: TheTable, body: LuckQuestion) -> Json:
    """As `threecard luck --json`."""
    return shapes.luck_json(api.luck(body.load(table), **_arguments(body)))
