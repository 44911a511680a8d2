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
from threecard.present import shapes
from threecard.present.odds_view import settlement_view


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
    as_json: JsonOption = False,
) -> None:
    """What one round pays, bet by bet.

    \b
    Example:
      threecard settle --player "2s 3h 4c" --dealer "Jh 7c 5d" --action play --bet ante=10 --bet pp=5
    """
    table = load_rules(rules, pays, changes)
    settled = api.settle(table, player=player, dealer=dealer, action=action, cents=load_stakes(table, bet))
    show(table, lambda: shapes.settlement_json(settled), lambda: settlement_view(settled), as_json)
