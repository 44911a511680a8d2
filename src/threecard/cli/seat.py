"""Commands about one seat: what it costs, what to do, and what it is paid."""

from functools import partial
from typing import Annotated

from typer import Argument, Option

from threecard import api
from threecard.analysis.design.paytables import design_paytables
from threecard.cards.deck import write_cards
from threecard.cli.options import Given, PaceOption, with_shared_options
from threecard.cli.output import print_json
from threecard.core.amounts import read_pace
from threecard.core.names import split_pair
from threecard.game.strategy import OPTIMAL
from threecard.game.wager import ANTE
from threecard.present.blocks import Text
from threecard.present.views.compare import comparison_view
from threecard.present.views.design import design_view
from threecard.present.views.hand import advice_view
from threecard.present.views.odds import odds_view
from threecard.present.views.reading import reading_json, warnings_view
from threecard.present.views.settlement import settlement_view
from threecard.text.notation.cards import read_cards
from threecard.text.rule_files.rules import Rules
from threecard.text.seat.choices import check_stakes
from threecard.text.seat.strategy import read_strategy

SeenOption = Annotated[
    str,
    Option(
        metavar="CARDS",
        help="Cards known to be out of the deck: other seats' hands, or what a shoe has dealt.",
    ),
]


@with_shared_options()
def odds(given: Given, seen: SeenOption = "", pace: PaceOption = "60") -> None:
    """What a table costs, counted exactly.

    With no --bet, every bet on offer is priced.

    \b
    Examples:
      threecard odds
      threecard odds --bet ante=10 --bet pair-plus=5 --pays pair-plus=1-4-6-30-40
      threecard odds --set exposed=1 --bet ante=10 --json
      threecard odds --strategy "play if player >= 'K-3-2'" --detail
    """
    rate = read_pace(pace)
    priced = api.odds(given.rules, cents=given.cents, strategy=given.strategy, seen=seen)
    view = partial(odds_view, priced, rate)
    given.show(priced.to_dict, view, check=list(priced.bets), as_read=True)


@with_shared_options(but=("source", "pays", "changes"))
def compare(
    given: Given,
    tables: Annotated[
        list[str],
        Argument(metavar="RULES RULES...", help="Each a name, a file, or rules on one line."),
    ],
    pace: PaceOption = "60",
) -> None:
    """Set tables side by side, and say which costs less.

    \b
    Examples:
      threecard compare standard original --bet ante=10 --bet pair-plus=5
      threecard compare face-up ultimate 'standard | ante-bonus=1-3-4' mine.toml
    """
    rate = read_pace(pace)
    loaded = [Rules.load(text) for text in tables]
    comparison = api.compare(loaded, cents=given.stakes_under(loaded[0]), strategy=given.strategy)
    if given.as_json:
        print_json(comparison.to_dict())
        return
    warnings = dict.fromkeys(text for rules in loaded for text in reading_json(rules)["warnings"])
    given.print([*warnings_view(warnings), *comparison_view(comparison, rate)])


@with_shared_options()
def hand(
    given: Given,
    cards: Annotated[list[str], Argument(metavar="CARDS", help="Qs 6h 4d, or ranks alone: Q-6-4.")],
    dealer: Annotated[
        str,
        Option(metavar="CARDS", help="The dealer's cards that you have seen, or the group read."),
    ] = "",
    seen: SeenOption = "",
) -> None:
    """Play or fold? The exact value of each action with one hand.

    \b
    Examples:
      threecard hand Qs 6h 4d
      threecard hand Q-9-2 --dealer Kh --bet ante=10
      threecard hand Js 9h 2d --seen "Qd Qc Kh Ks Ad Ac"
    """
    strategy = read_strategy(given.rules, given.strategy)
    advice = api.hand(given.rules, " ".join(cards), dealer=dealer, cents=given.cents, seen=seen)
    if strategy == OPTIMAL:
        given.show(advice.to_dict, lambda: advice_view(advice))
        return
    action = advice.action_under(strategy)
    aside = Text(f"The strategy '{strategy.name}' would {action.replace('-', ' ')}.")
    given.show(
        lambda: advice.to_dict() | {"strategy_action": action},
        lambda: [*advice_view(advice), aside],
    )


@with_shared_options()
def settle(
    given: Given,
    player: Annotated[str, Option(metavar="CARDS", help="The seat's cards.")],
    dealer: Annotated[str, Option(metavar="CARDS", help="The dealer's cards.")] = "",
    board: Annotated[
        str | None, Option(metavar="CARDS", help="The shared cards, at a table that deals them.")
    ] = None,
    action: Annotated[
        str | None, Option(metavar="A", help="fold, play, play-2x or play-3x. Needed with an Ante.")
    ] = None,
) -> None:
    """What one round pays, bet by bet.

    A seat with an Ante needs --action, or a --strategy to choose it.

    \b
    Example:
      threecard settle --player "2s 3h 4c" --dealer "Jh 7c 5d" --action play --bet ante=10
    """
    rules = given.rules
    stakes = check_stakes(rules, given.cents)
    strategy = read_strategy(rules, given.strategy)
    if given.strategy_text and action is None and ANTE in stakes:
        exposed = write_cards(read_cards(dealer, rules.deck)[: rules.exposed])
        action = api.hand(rules, player, dealer=exposed, cents=stakes).action_under(strategy)
    settled = api.settle(
        rules, player=player, dealer=dealer, action=action, cents=stakes, board=board
    )
    given.show(settled.to_dict, lambda: settlement_view(settled))


@with_shared_options(but=("strategy_text",))
def design(
    given: Given,
    bet: Annotated[
        str, Argument(metavar="BET", help="A side bet, such as pair-plus; or ante-bonus.")
    ],
    edge: Annotated[str, Option(metavar="LOW..HIGH", help="The house edge wanted, in percent.")],
    pin: Annotated[
        list[str] | None,
        Option(
            metavar="LINE=PAY",
            help="Hold a line to a pay (flush=4) or a range (trips=25..35). Repeatable.",
        ),
    ] = None,
    limit: Annotated[str, Option(metavar="N", help="How many paytables to list.")] = "10",
) -> None:
    """Find whole-number paytables with a given house edge.

    --bet gives the stake to price them at, which matters with a maximum win or a fixed prize.

    \b
    Examples:
      threecard design pair-plus --edge 2..4
      threecard design six-card --edge 8..9 --pin royal-flush=1000 --pin trips=5..7
      threecard design ante-bonus --edge 2..3 --bet ante=10
    """
    pins = [split_pair(text, "flush=4") for text in pin or ()]
    found = design_paytables(given.rules, bet, edge, pins, limit, given.cents)
    given.show(found.to_dict, lambda: design_view(found))
