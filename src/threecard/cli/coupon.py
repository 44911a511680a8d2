"""The command about a coupon."""

from typing import Annotated

from typer import Argument, Option

from threecard.analysis.coupon import read_kind
from threecard.api.coupon import coupon as value_coupon
from threecard.cli.options import NO_STAKES, Given, with_shared_options
from threecard.core.amounts import read_cents
from threecard.core.names import split_pair
from threecard.present.views.coupon import coupon_view


@with_shared_options(but=NO_STAKES)
def coupon(
    given: Given,
    written: Annotated[
        str,
        Argument(metavar="KIND=CREDITS", help="match-play, free-bet or chip, and its face value."),
    ],
    play_on_cash: Annotated[
        bool, Option("--play-on-cash", help="The Play bet equals a match play's cash alone.")
    ] = False,
    bonus: Annotated[
        bool, Option("--bonus", help="The Ante Bonus is paid on the coupon too.")
    ] = False,
) -> None:
    """What a match play, a free bet or a non-negotiable chip is worth, and how to play it.

    \b
    Examples:
      threecard coupon match-play=25
      threecard coupon match-play=25 --play-on-cash
      threecard coupon chip=10 --bonus
    """
    kind, face = split_pair(written, "match-play=25")
    found = value_coupon(
        given.rules,
        read_kind(kind),
        face_cents=read_cents(face, what="a coupon's face value"),
        play_on_cash=play_on_cash,
        bonus=bonus,
    )
    given.show(found.to_dict, lambda: coupon_view(found))
