"""The exact engine over HTTP. Each route answers with its command's JSON."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field, StrictFloat

from threecard import api
from threecard.analysis.bank.house import USUAL_DEALS, USUAL_ROUNDS, House
from threecard.analysis.coupon import Coupon
from threecard.analysis.odds.comparison import MOST_TABLES, Comparison
from threecard.analysis.odds.cost import Odds
from threecard.analysis.trip.luck import Luck
from threecard.analysis.trip.risk import Risk
from threecard.core.shown import Result
from threecard.exact.advice import Advice
from threecard.present.blocks import Json
from threecard.text.wording.settlement import Settlement
from threecard.web.described import described
from threecard.web.inputs import Body, RulesBody, TheTable, Whole, find_rules
from threecard.web.work import HEAVY

router = APIRouter(tags=["odds"], dependencies=HEAVY)


Cards = str | list[str]
Cents = Annotated[
    dict[str, Whole] | None, Field(description="By bet. The default is 1 credit on the Ante.")
]
Share = Annotated[StrictFloat | str | None, Field(examples=[0.05, "5%"])]
Seen = Annotated[Cards, Field(description="Cards known to be out of the deck.")]


class Staked(RulesBody):
    cents: Cents = None


class Played(Staked):
    strategy: str = "optimal"


class OddsQuestion(Played):
    seen: Seen = ""


class CompareQuestion(Body):
    tables: list[str] = Field(
        max_length=MOST_TABLES,
        description="Each a bundled or saved rule set, or rules on one line.",
    )
    cents: Cents = None
    strategy: str = "optimal"


class HandQuestion(Staked):
    cards: Cards = Field(examples=["Qs 6h 4d"])
    dealer: Cards = ""
    seen: Seen = ""


class SettleQuestion(Staked):
    player: Cards
    dealer: Cards = ""
    action: str | None = None
    board: Cards | None = None


class RiskQuestion(Played):
    rounds: Whole
    bankroll_cents: Whole | None = None
    max_bust: Share = None
    goal_cents: Whole | None = None
    rebate: Share = None
    comps: Share = None


class LuckQuestion(Played):
    rounds: Whole
    net_cents: Whole


class CouponQuestion(RulesBody):
    kind: str = "match-play"
    face_cents: Whole
    play_on_cash: bool = False
    bonus: bool = False


class HouseQuestion(Played):
    seats: Whole | list[dict[str, Whole]] = Field(
        description="How many stake `cents`, or each seat's own stakes."
    )
    rounds: Whole = USUAL_ROUNDS
    bank_cents: Whole | None = None
    max_bust: Share = None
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


@router.post("/risk", response_model=described(Risk))
def risk(table: TheTable, body: RiskQuestion) -> Json:
    """As `threecard risk --json`."""
    return _answer(api.risk, table, body)


@router.post("/luck", response_model=described(Luck))
def luck(table: TheTable, body: LuckQuestion) -> Json:
    """As `threecard luck --json`."""
    return _answer(api.luck, table, body)


@router.post("/coupon", response_model=described(Coupon))
def coupon(table: TheTable, body: CouponQuestion) -> Json:
    """As `threecard coupon --json`."""
    return _answer(api.coupon, table, body)


@router.post("/house", response_model=described(House))
def house(table: TheTable, body: HouseQuestion) -> Json:
    """As `threecard house --json`."""
    return _answer(api.house, table, body)
