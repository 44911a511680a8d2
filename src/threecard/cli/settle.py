"""`threecard settle`."""

from typing import Annotated

from typer import Option

from threecard import api
from threecard.cli.options import Given, with_shared_options
from threecard.core.card_text import read_cards
from threecard.exact.advice import chosen_action
from threecard.present.odds_view import settlement_view
from threecard.rules.stakes import check_stakes
from threecard.rules.strategy import read_strategy
from threecard.rules.wager import ANTE


@with_shared_options()
def run(
    given: Given,
    player: Annotated[str, Option(metavar="CARDS", help="The seat's cards.")],
    dealer: Annotated[str, Option(metavar="CARDS", help="The dealer's cards.")],
    action: Annotated[
        str | None, Option(metavar="A", help="fold, play, play-2x or play-3x. Needed with an Ante.")
    ] = None,
) -> None:
    """What one round pays, bet by bet.

    With no --action, it takes the one that --strategy takes.

    \b
    Example:
      threecard settle --player "2s 3h 4c" --dealer "Jh 7c 5d" --action play --bet ante=10 --bet pp=5
    """
    table = given.rules
    stakes, chosen = check_stakes(table, given.cents), given.strategy_text and read_strategy(table, given.strategy)
    if chosen and action is None and ANTE in stakes:
        action = chosen_action(table, stakes, chosen, read_cards(player), read_cards(dealer)[: table.exposed])
    settled = api.settle(table, player=player, dealer=dealer, action=action, cents=stakes)
    given.show(settled.to_dict, lambda: settlement_view(settled))
