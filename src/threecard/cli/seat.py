"""Commands about one seat: what it costs, what to do, what it is paid, and how a trip may go."""

from typing import Annotated

from typer import Argument, Option

from threecard import api
from threecard.analysis.trips import simulate_trips
from threecard.cli.options import (
    Given,
    HoursOption,
    PaceOption,
    PlotOption,
    RoundsOption,
    SeedOption,
    with_shared_options,
)
from threecard.cli.output import make_console, plotting, print_json
from threecard.core.amounts import read_cents, read_pace, read_rounds
from threecard.core.errors import AmountError
from threecard.exact.advice import chosen_action
from threecard.game.wager import ANTE
from threecard.present.blocks import Text
from threecard.present.render.terminal import draw
from threecard.present.views.compare import comparison_view
from threecard.present.views.lab import trips_view
from threecard.present.views.odds import advice_view, odds_view, settlement_view
from threecard.present.views.reading import reading_json, warnings_view
from threecard.present.views.risk import luck_view, risk_view
from threecard.text.cards import read_cards
from threecard.text.choices import check_stakes
from threecard.text.rules import Rules
from threecard.text.strategy import OPTIMAL, read_strategy


@with_shared_options()
def odds(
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
    priced = api.odds(table, cents=given.cents, strategy=given.strategy)
    given.show(priced.to_dict, lambda: odds_view(priced, rate), check=list(priced.bets))


@with_shared_options(but=("source", "pays", "changes"))
def compare(
    given: Given,
    tables: Annotated[list[str], Argument(metavar="RULES RULES...", help="Each a name, a file, or rules on one line.")],
    pace: PaceOption = "60",
) -> None:
    """Set tables side by side, and say which costs less.

    \b
    Examples:
      threecard compare standard original --bet ante=10 --bet pair-plus=5
      threecard compare face-up ultimate 'standard | ante-bonus=1-3-4' mine.toml
    """
    compared, rate = [Rules.load(text) for text in tables], read_pace(pace)
    comparison = api.compare(compared, cents=given.stakes_under(compared[0]), strategy=given.strategy)
    if given.as_json:
        print_json(comparison.to_dict())
    else:
        warnings = dict.fromkeys(text for rules in compared for text in reading_json(rules)["warnings"])
        draw(make_console(), [*warnings_view(warnings), *comparison_view(comparison, rate)])


@with_shared_options()
def hand(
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


@with_shared_options()
def settle(
    given: Given,
    player: Annotated[str, Option(metavar="CARDS", help="The seat's cards.")],
    dealer: Annotated[str, Option(metavar="CARDS", help="The dealer's cards.")],
    board: Annotated[str | None, Option(metavar="CARDS", help="The shared cards, at a table that deals them.")] = None,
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
    settled = api.settle(table, player=player, dealer=dealer, action=action, cents=stakes, board=board)
    given.show(settled.to_dict, lambda: settlement_view(settled))


@with_shared_options()
def risk(
    given: Given,
    bankroll: Annotated[str | None, Option(metavar="CREDITS", help="What you bring.")] = None,
    max_bust: Annotated[
        str | None,
        Option(
            metavar="5%",
            help="Find the smallest bankroll with at most this risk; or with --bankroll, the largest stakes.",
        ),
    ] = None,
    rounds: RoundsOption = None,
    hours: HoursOption = None,
    pace: PaceOption = "60",
    goal: Annotated[str | None, Option(metavar="CREDITS", help="A bankroll to stop at.")] = None,
    trips: Annotated[str | None, Option(metavar="N", help="Check the answer on this many simulated trips.")] = None,
    seed: SeedOption = None,
    plot: PlotOption = None,
) -> None:
    """Plan a trip: the exact chances of going bust and of finishing ahead.

    \b
    Examples:
      threecard risk --bankroll 300 --hours 3 --bet ante=10 --goal 500
      threecard risk --max-bust 5% --rounds 180 --bet ante=10
      threecard risk --bankroll 500 --max-bust 5% --rounds 180 --bet ante=1
    """
    table = given.rules
    if seed is not None and trips is None:
        raise AmountError("The planner is exact and needs no seed. --seed goes with --trips.")
    with plotting(plot, "Trip plan") as page:
        plan = api.risk(
            table,
            rounds=read_rounds(rounds, hours, pace),
            bankroll_cents=None if bankroll is None else read_cents(bankroll, what="a bankroll"),
            max_bust=max_bust,
            goal_cents=None if goal is None else read_cents(goal, what="a goal"),
            cents=given.cents,
            strategy=given.strategy,
        )
        dealt = None if trips is None else simulate_trips(plan, trips, seed)
        page += [*risk_view(plan), *(trips_view(dealt) if dealt else ())]
    given.show(lambda: plan.to_dict() | ({"simulated": dealt.to_dict()} if dealt else {}), lambda: page)


@with_shared_options()
def luck(
    given: Given,
    net: Annotated[str, Option(metavar="CREDITS", help="What you won, or with a minus sign, lost.")],
    rounds: RoundsOption = None,
    hours: HoursOption = None,
    pace: PaceOption = "60",
) -> None:
    """How unusual a result was.

    \b
    Example:
      threecard luck --rounds 180 --net -400 --bet ante=10 --bet pair-plus=5
    """
    cents, count = read_cents(net, what="a net result", signed=True), read_rounds(rounds, hours, pace)
    weighed = api.luck(given.rules, rounds=count, net_cents=cents, cents=given.cents, strategy=given.strategy)
    given.show(weighed.to_dict, lambda: luck_view(weighed))
