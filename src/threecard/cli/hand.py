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
    StrategyOption,
    load_rules,
    load_stakes,
)
from threecard.cli.output import show
from threecard.core.cards import read_cards
from threecard.exact.advice import chosen_action
from threecard.present import shapes
from threecard.present.blocks import Text
from threecard.present.odds_view import advice_view
from threecard.rules.stakes import check_stakes
from threecard.rules.strategy import OPTIMAL, read_strategy


def run(
    cards: Annotated[list[str], Argument(metavar="CARDS", help="Qs 6h 4d, or ranks alone: Q-6-4.")],
    dealer: Annotated[str, Option(metavar="CARDS", help="The dealer's cards that you have seen.")] = "",
    rules: RulesOption = None,
    pays: PaysOption = None,
    changes: SetOption = None,
    bet: BetOption = None,
    strategy: StrategyOption = "optimal",
    as_json: JsonOption = False,
) -> None:
    """Play or fold? The exact value of each action with one hand.

    \b
    Examples:
      threecard hand Qs 6h 4d
      threecard hand Q-9-2 --dealer Kh --bet ante=10
    """
    table = load_rules(rules, pays, changes)
    stakes, chosen = check_stakes(table, load_stakes(table, bet)), read_strategy(table, strategy)
    advice = api.hand(table, " ".join(cards), dealer=dealer, cents=stakes)
    action = chosen_action(table, stakes, chosen, read_cards(advice.cards), read_cards(advice.dealer))
    aside = [] if chosen is OPTIMAL else [Text(f"The strategy '{chosen.name}' would {action.replace('-', ' ')}.")]
    show(
        table,
        lambda: shapes.advice_json(advice) | ({"strategy_action": action} if aside else {}),
        lambda: advice_view(advice) + aside,
        as_json,
    )
