"""`threecard odds`."""

from threecard import api
from threecard.cli.options import Given, PaceOption, with_shared_options
from threecard.core.amounts import read_pace
from threecard.present.odds_view import odds_view


@with_shared_options()
def run(
    given: Given,
    pace: PaceOption = "60",
) -> None:
    """What a table costs, counted exactly.

    With no --bet, every bet on offer is priced.

    \b
    Examples:
      threecard odds
      threecard odds --bet ante=10 --bet pair-plus=5 --pays pair-plus=1-4-6-30-40
      threecard odds --set exposed=1 --bet ante=10 --json
      threecard odds --rules ultimate --strategy "play-3x if player >= 'pair'; play if player >= 'Q-8-4'"
    """
    table, rate = given.rules, read_pace(pace)
    odds = api.odds(table, cents=given.cents, strategy=given.strategy)
    given.show(odds.to_dict, lambda: odds_view(odds, rate), check=list(odds.bets))
