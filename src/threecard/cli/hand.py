"""`threecard hand`."""

from typing import Annotated

from typer import Argument, Option

from threecard import api
from threecard.cli.options import (
    BetOption,
    JsonOption,
    PaysOption,
    RulesOption,
    SetOption,
    load_rules,
    load_stakes,
)
from threecard.cli.output import show
from threecard.present import shapes
from threecard.present.odds_view import advice_view
from threecard.rules.strategy import read_strategy


def run(
    cards: Annotated[list[str], Argument(metavar="CARDS", help="Qs 6h 4d, or ranks alone: Q-6-4.")],
    dealer: Annotated[str, Option(metavar="CARDS", help="The dealer's cards that you have seen.")] = "",
    rules: RulesOption = None,
    pays: PaysOption = None,
    changes: SetOption = None,
    bet: BetOption = None,
    strategy: Annotated[str, Option(hidden=True)] = "optimal",
    as_json: JsonOption = False,
) -> None:
    """Play or fold? The exact value of each action with one hand.

    \b
    Examples:
      threecard hand Qs 6h 4d
      threecard hand Q-9-2 --dealer Kh --bet ante=10
    """
    table = load_rules(rules, pays, changes)
    read_strategy(table, strategy)  # shared with the other commands; every action is valued, whatever it says
    advice = api.hand(table, " ".join(cards), dealer=dealer, cents=load_stakes(table, bet))
    show(table, lambda: shapes.advice_json(advice), lambda: advice_view(advice), as_json)
