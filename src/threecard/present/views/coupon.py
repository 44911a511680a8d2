"""What a coupon is worth."""

from threecard.analysis.coupon import CHIP, KINDS, MATCH_PLAY, Coupon, CouponBet
from threecard.core.amounts import credits
from threecard.core.names import uncapitalised
from threecard.game.wager import ANTE
from threecard.present.blocks import Block, DataTable, Text, view_of
from threecard.present.views.strategy import chart_table
from threecard.present.words import bet_name, chance, money, percent


@view_of(Coupon)
def coupon_view(coupon: Coupon) -> list[Block]:
    rules = coupon.rules
    values = {bet: one.value_cents for bet, one in coupon.bets.items()}

    def worth(bet: str) -> str:
        share = percent(values[bet] / coupon.face_cents, 1)
        return f"{money(values[bet])} credits, or {share} of its face"

    name = f"{KINDS[coupon.kind].lower()} of {credits(coupon.face_cents)}"
    best = coupon.best_bet
    answers = [
        f"Put a {name} on {bet_name(rules, best)}. There it is worth {worth(best)}, and its "
        f"chance of a win is {chance(coupon.bets[best].hit_rate)}."
    ]
    even_money = "Many coupons are good for even-money bets only."
    if best != ANTE and ANTE in values:
        even_money += f" If yours is, put it on the Ante, where it is worth {worth(ANTE)}."
    else:
        even_money += " Check that yours may go on this one."
    if values.keys() != {ANTE}:
        answers.append(even_money)
    ranked = sorted(coupon.bets.items(), key=lambda item: -item[1].value_cents)
    rows = [
        (rules.title(bet), money(value), percent(value / coupon.face_cents, 1), chance(hit_rate))
        for bet, (value, hit_rate, *_) in ranked
    ]
    return [
        *(Text(words, "lead") for words in answers),
        *(_how_to_play(coupon.bets[ANTE]) if ANTE in values else ()),
        DataTable("What it is worth on each bet", ("Bet", "Credits", "Of its face", "Wins"), rows),
        Text(" ".join(_terms(coupon)), "note"),
    ]


def _how_to_play(ante: CouponBet) -> list[Block]:
    words = f"With the coupon on the Ante, {uncapitalised(ante.strategy_words)}"
    if not ante.cash_strategy_words:
        words += " That is the same as with cash."
    elif any(row.dealer_shows for row in ante.strategy_chart):
        words += " That differs from the best play for cash."
    else:
        words += f" With cash you would {uncapitalised(ante.cash_strategy_words)}"
    blocks: list[Block] = [Text(words, "lead")]
    if "chart" in ante.strategy_words:
        blocks.append(chart_table(ante.strategy_chart))
    return blocks


def _terms(coupon: Coupon) -> list[str]:
    words = ["Exact, for one use: the cash that it brings on average until it is gone."]
    if coupon.kind == MATCH_PLAY:
        words.append("It is staked beside as much cash, whose results count too.")
    if coupon.kind == CHIP:
        words.append("It stays after a win or a push.")
    else:
        words.append("It is gone after a win, and is played again after a push.")
    if ANTE in coupon.bets:
        equals = "the cash alone" if coupon.play_on_cash else "the whole Ante, coupon included"
        words.append(f"The Play bet is cash, and is sized by {equals}.")
    for wager in coupon.rules.wagers.values():
        if wager.stake == "bonus":
            words.append(
                f"The {wager.title} is paid on {'the coupon too' if coupon.bonus else 'cash only'}."
            )
    if coupon.bets.keys() != {ANTE}:
        words.append("Side bets pay their full odds.")
    return words
