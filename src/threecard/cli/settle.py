"""`threecard settle`."""

from typing import Annotated

from typer import Option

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
from threecard.core.cards import read_cards
from threecard.exact.advice import chosen_action
from threecard.present import shapes
from threecard.present.odds_view import settlement_view
from threecard.rules.games import ANTE
from threecard.rules.stakes import check_stakes
from threecard.rules.strategy import read_strategy


def run(
    player: Annotated[str, Option(metavar="CARDS", help="The seat's cards.")],
    dealer: Annotated[str, Option(metavar="CARDS", help="The dealer's cards.")],
    action: Annotated[
        str | None, Option(metavar="A", help="fold, play, play-2x or play-3x. Needed with an Ante.")
    ] = None,
    rules: RulesOption = None,
    pays: PaysOption = None,
    changes: SetOption = None,
    bet: BetOption = None,
    strategy: Annotated[
        str | None, Option(metavar="S", help="With no --action, take the one that this strategy takes.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """What one round pays, bet by bet.

    \b
    Example:
      threecard settle --player "2s 3h 4c" --dealer "Jh 7c 5d" --action play --bet ante=10 --bet pp=5
    """
    table = load_rules(rules, pays, changes)
    stakes, chosen = check_stakes(table, load_stakes(table, bet)), strategy and read_strategy(table, strategy)
    if chosen and action is None and ANTE in stakes:
        action = chosen_action(table, stakes, chosen, read_cards(player), read_cards(dealer)[: table.exposed])
    settled = api.settle(table, player=player, dealer=dealer, action=action, cents=stakes)
    show(table, lambda: shapes.settlement_json(settled), lambda: settlement_view(settled), as_json)
