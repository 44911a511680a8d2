"""`threecard hand`."""

from typing import Annotated

from typer import Argument, Option

from threecard import api
from threecard.cli.options import Given, with_shared_options
from threecard.core.card_text import read_cards
from threecard.exact.advice import chosen_action
from threecard.present.blocks import Text
from threecard.present.odds_view import advice_view
from threecard.rules.stakes import check_stakes
from threecard.rules.strategy import OPTIMAL, read_strategy


@with_shared_options()
def run(
    given: Given,
    cards: Annotated[list[str], Argument(metavar="CARDS", help="Qs 6h 4d, or ranks alone: Q-6-4.")],
    dealer: Annotated[
        str, Option(metavar="CARDS", help="The dealer's cards that you have seen, or the group read.")
    ] = "",
) -> None:
    """Play or fold? The exact value of each action with one hand.

    \b
    Examples:
      threecard hand Qs 6h 4d
      threecard hand Q-9-2 --dealer Kh --bet ante=10
    """
    table = given.rules
    stakes, chosen = check_stakes(table, given.cents), read_strategy(table, given.strategy)
    advice = api.hand(table, " ".join(cards), dealer=dealer, cents=stakes)
    aside, more = [], {}
    if chosen != OPTIMAL:
        action = chosen_action(table, stakes, chosen, read_cards(advice.cards), advice._seen)
        aside, more = (
            [Text(f"The strategy '{chosen.name}' would {action.replace('-', ' ')}.")],
            {"strategy_action": action},
        )
    given.show(lambda: advice.to_dict() | more, lambda: [*advice_view(advice), *aside])
