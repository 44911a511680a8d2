"""The exact engine over HTTP. Each route takes its function's arguments and gives its JSON."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from inspect import signature
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import Field, StrictFloat, create_model

from threecard import api
from threecard.analysis.odds.comparison import MOST_TABLES, Comparison
from threecard.api.arguments import Cents, StrategyLike
from threecard.core.shown import Result
from threecard.present.blocks import Json
from threecard.text.notation.cards import CardsLike
from threecard.web.described import described
from threecard.web.inputs import Body, RulesBody, TheTable, Whole, find_rules
from threecard.web.work import HEAVY

router = APIRouter(tags=["odds"], dependencies=HEAVY)

Stakes = Annotated[
    dict[str, Whole] | None, Field(description="By bet. The default is 1 credit on the Ante.")
]
# The JSON that a request gives for each type of Python argument, where the two differ.
_JSON_TYPES: dict[object, object] = {
    int: Whole,
    int | None: Whole | None,
    float | Fraction | str | None: StrictFloat | str | None,
    int | Sequence[Cents]: Whole | list[dict[str, Whole]],
    Cents: Stakes,
    CardsLike: str | list[str],
    CardsLike | None: str | list[str] | None,
    StrategyLike: str,
}


def _serve(ask: Callable[..., Result]) -> None:
    """Add the route for a function whose first argument is the rules."""
    name = ask.__name__
    _, *arguments = signature(ask).parameters.values()
    fields: dict[str, Any] = {}
    for one in arguments:
        default = ... if one.default is one.empty else one.default
        fields[one.name] = (_JSON_TYPES.get(one.annotation, one.annotation), default)
    question = create_model(f"{name.title()}Question", __base__=RulesBody, **fields)

    def answer(table: TheTable, body: Any) -> Json:
        return ask(body.load(table), **body.model_dump(include=set(fields))).to_dict()

    # FastAPI finds the model of the body here.
    answer.__annotations__["body"] = question
    reply = described(signature(ask).return_annotation)
    router.post(f"/{name}", name=name, description=ask.__doc__, response_model=reply)(answer)


for function in (api.odds, api.hand, api.settle, api.coupon, api.risk, api.luck, api.house):
    _serve(function)


class CompareQuestion(Body):
    tables: list[str] = Field(
        max_length=MOST_TABLES,
        description="Each a bundled or saved rule set, or rules on one line.",
    )
    cents: Stakes = None
    strategy: str = "optimal"


@router.post("/compare", response_model=described(Comparison))
def compare(table: TheTable, body: CompareQuestion) -> Json:
    """Find what each of two or more tables costs, at the same stakes."""
    tables = [find_rules(table, text) for text in body.tables]
    return api.compare(tables, cents=body.cents, strategy=body.strategy).to_dict()
