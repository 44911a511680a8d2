"""The question of what a coupon is worth."""

from threecard.analysis.coupon import MATCH_PLAY, Coupon, Terms, read_kind, value_coupon
from threecard.api.arguments import RulesLike, as_rules
from threecard.core.amounts import require_cents
from threecard.core.errors import AmountError


def coupon(
    rules: RulesLike = "standard",
    kind: str = MATCH_PLAY,
    *,
    face_cents: int,
    play_on_cash: bool = False,
    bonus: bool = False,
) -> Coupon:
    """Find what a "match-play", a "free-bet" or a non-negotiable "chip" is worth on each bet.

    With `play_on_cash`, the Play bet equals a match play's cash alone, and not the whole Ante. With
    `bonus`, the Ante Bonus is paid on the coupon too.
    """
    face_cents = require_cents(face_cents, what="a coupon's face value")
    if not face_cents:
        raise AmountError("A coupon of 0 is worth nothing. Give its face value, such as 25.")
    terms = Terms(read_kind(kind), face_cents, bool(play_on_cash), bool(bonus))
    return value_coupon(as_rules(rules), terms)
