"""The exact engine over HTTP. Each route answers with its command's JSON."""

from collections.abc import Callable

from fastapi import APIRouter
from pydantic import Field

from threecard import api
from threecard.analysis.bank.house import USUAL_DEALS, USUAL_ROUNDS
from threecard.analysis.odds.comparison import Comparison
from threecard.analysis.odds.cost import Odds
from threecard.core.shown import Result
from threecard.exact.advice import Advice
from threecard.present import shapes
from threecard.present.blocks import Json
from threecard.text.wording.settlement import Settlement
from threecard.web.described import described
from threecard.web.inputs import Body, RulesBody, TheTable, Whole, find_rules
from threecard.web.work import HEAVY

router = APIRouter(tags=["odds"], dependencies=HEAVY)


class Staked(RulesBody):
    cents: dict[str, Whole] | None = Field(
        None, description="By bet. The default is 1 credit on the Ante."
    )


class OddsQuestion(Staked):
    strategy: str = "optimal"


class CompareQuestion(Body):
    tables: list[str] = Field(
        max_length=12, description="Each a bundled or saved rule set, or rules on one line."
    )
    cents: dict[str, Whole] | None = Field(
        None, description="By bet. The default is 1 credit on the Ante."
    )
    strategy: str = "optimal"


class HandQuestion(Staked):
    cards: str | list[str] = Field(examples=["Qs 6h 4d"])
    dealer: str | list[str] = ""


class SettleQuestion(Staked):
    player: str | list[str]
    dealer: str | list[str] = ""
    action: str | None = None
    board: str | list[str] | None = None


class RiskQuestion(OddsQuestion):
    rounds: Whole
    bankroll_cents: Whole | None = None
    max_bust: float | None = None
    goal_cents: Whole | None = None


class LuckQuestion(OddsQuestion):
    rounds: Whole
    net_cents: Whole


class HouseQuestion(OddsQuestion):
    seats: Whole | list[dict[str, Whole]] = Field(
        description="How many stake `cents`, or each seat's own stakes."
    )
    rounds: Whole = USUAL_ROUNDS
    bank_cents: Whole | None = None
    max_bust: float | None = None
    win_cents: Whole | None = None
    deals: Whole = USUAL_DEALS
    seed: Whole = 1
    threads: Whole | None = None


def _answer(ask: Callable[..., Result], table: TheTable, body: RulesBody) -> Json:
    return ask(body.load(table), **body.model_dump(exclude=set(RulesBody.model_fields))).to_dict()


@router.post("/compare", response_model=described(Comparison))
def compare(table: TheTable, body: CompareQuestion) -> Json:
    """As `threecard compare --json`."""
    return api.compare(
        [find_rules(table, text) for text in body.tables], cents=body.cents, strategy=body.strategy
    ).to_dict()


@router.post("/odds", response_model=described(Odds))
def odds(table: TheTable, body: OddsQuestion) -> Json:
    """As `threecard odds --json`."""
    return _answer(api.odds, table, body)


@router.post("/hand", response_model=described(Advice))
def hand(table: TheTable, body: HandQuestion) -> Json:
    """As `threecard hand --json`."""
    return _answer(api.hand, table, body)


@router.post("/settle", response_model=described(Settlement))
def settle(table: TheTable, body: SettleQuestion) -> Json:
    """As `threecard settle --json`."""
    return _answer(api.settle, table, body)


@router.post("/risk", response_model=shapes.Risk)
def risk(table: TheTable, body: RiskQuestion) -> Json:
    """As `threecard risk --json`."""
    return _answer(api.risk, table, body)


@router.post("/luck", response_model=shapes.Luck)
def luck(table: TheTable, body: LuckQuestion) -> Json:
    """As `threecard luck --json`."""
    return _answer(api.luck, table, body)


@router.post("/house", response_model=shapes.House)
def house(table: TheTable, body: HouseQuestion) -> Json:
    """As `threecard house --json`."""
    return _answer(api.house, table, body)
