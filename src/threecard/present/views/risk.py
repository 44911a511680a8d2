"""The trip planner's answers."""

from threecard.analysis.trip.luck import Luck
from threecard.analysis.trip.risk import Risk, plan_from_bankroll
from threecard.core.amounts import credits, read_chance, write_share
from threecard.core.names import counted, listed
from threecard.game.settle import cents_put_up, cents_to_cover
from threecard.game.wager import ANTE
from threecard.present.blocks import Block, DataTable, Facts, Text, view_of
from threecard.present.views.charts import fan_chart
from threecard.present.words import bet_name, chance, money, stakes_words, strategy_title

_ONE_SEAT = Text(
    "This is for one seat. Seats share a dealer, so for a whole table use 'threecard house', or "
    "Bank under Odds.",
    "note",
)
# The numbers of bets that guides say to bring.
_USUAL_ADVICE = (30, 40, 50)


def in_credits(cents: int) -> str:
    """Write an amount with its noun: `1 credit` or `2.50 credits`."""
    return "1 credit" if cents == 100 else f"{credits(cents)} credits"


def risk_reading(typed: str) -> list[Block]:
    """Say how a risk was read, if it was typed without a percent sign."""
    typed = typed.strip()
    if not typed or "%" in typed:
        return []
    risk = read_chance(typed, what="a risk of going bust")
    words = f"The risk {typed} was read as {float(risk) * 100:g}%."
    if risk != read_chance(f"{typed}%", what="a risk of going bust"):
        words += f" If you meant {typed}%, write the percent sign."
    return [Text(words, "note")]


def _within(risk: Risk) -> str:
    accepted = f"{(risk.max_bust or 0) * 100:g}%"
    return f"the chance of going bust within {accepted} over {counted(risk.rounds, 'round')}"


def stakes_sentence(risk: Risk, *, with_multiple: bool = True) -> str:
    """Say what a bankroll can bet."""
    stakes = stakes_words(risk.rules, risk.trip.stakes)
    start = f"With {in_credits(risk.bankroll_cents)}"
    if not risk.multiple:
        return (
            f"{start}, even {stakes} is too much to keep {_within(risk)}: it is "
            f"{chance(risk.bust)}. Try smaller stakes."
        )
    words = f"{start}, bet at most {stakes} to keep {_within(risk)}."
    if with_multiple:
        words += f" That is {risk.multiple:,} times the stakes given."
    for bet, cents in risk.cents.items():
        least, most = risk.rules.limits(bet)
        name = bet_name(risk.rules, bet)
        if cents < least:
            return (
                f"{words} That is below this table's minimum of {credits(least)} on {name}, so "
                "bring more, play for less time, or find a cheaper table."
            )
        if cents > most:
            return f"{words} This table takes at most {credits(most)} on {name}."
    return words


def bankroll_sentence(risk: Risk) -> str:
    """Say what to bring, or what to bet if it was the stakes that were chosen."""
    if risk.multiple is not None:
        return stakes_sentence(risk)
    return f"Bring {in_credits(risk.bankroll_cents)} to keep {_within(risk)}."


def _costs(cents: float) -> str:
    return f"{'costs' if cents >= 0 else 'wins'} {money(abs(cents))}"


def _what_comes_back(risk: Risk) -> list[Block]:
    parts = []
    if risk.trip.rebate is not None:
        parts.append(f"{money(risk.rebate_cents)} from a {write_share(risk.trip.rebate)} rebate")
    if risk.trip.comps is not None:
        parts.append(f"{money(risk.comps_cents)} in {write_share(risk.trip.comps)} comps")
    if not parts:
        return []
    words = (
        f"After what comes back, the trip {_costs(risk.cost_cents)} credits on average. The play "
        f"itself {_costs(risk.bankroll_cents - risk.mean_final_cents)}, and you get back "
        f"{listed(parts)}."
    )
    return [Text(words, "lead")]


@view_of(Risk)
def risk_view(risk: Risk) -> list[Block]:
    stakes = stakes_words(risk.rules, risk.trip.stakes)
    bankroll = in_credits(risk.bankroll_cents)
    cover_cents = cents_to_cover(risk.rules, risk.trip.stakes)
    if risk.bankroll_cents < cover_cents:
        if ANTE in risk.trip.stakes:
            stakes += ", and any Play bet"
        short = f"{bankroll} cannot cover one round, which needs {credits(cover_cents)}"
        return [Text(f"{short}: {stakes}.", "lead")]
    lead = (
        f"With {bankroll} for {counted(risk.rounds, 'round')}, the chance of going bust is "
        f"{chance(risk.bust)}, and of finishing ahead {chance(risk.ahead)}."
    )
    facts = [("Go bust", chance(risk.bust)), ("Finish ahead", chance(risk.ahead))]
    if risk.goal_cents is not None:
        facts.append((f"Reach {credits(risk.goal_cents)}", chance(risk.reached_goal)))
    facts.append(("Average finish", money(risk.mean_final_cents)))
    facts.append(("Median finish", credits(risk.percentiles[50])))
    note = (
        f"For {stakes} and {strategy_title(risk.strategy)}. The chances are good to 1 in 100 "
        f"million. Bust is falling below {credits(cover_cents)}, which a round needs. Nine trips "
        f"in ten finish between {credits(risk.percentiles[5])} and {credits(risk.percentiles[95])}."
    )
    return [
        Text(bankroll_sentence(risk) if risk.max_bust else lead, "lead"),
        *_what_comes_back(risk),
        Facts(facts),
        fan_chart(risk),
        Text(note, "note"),
        _ONE_SEAT,
    ]


def usual_advice_view(risk: Risk) -> list[Block]:
    """Put figures on the advice to "bring 30 to 50 bets"."""
    bet_cents = cents_put_up(risk.rules, risk.trip.stakes)
    rows = []
    for bets in _USUAL_ADVICE:
        plan = plan_from_bankroll(risk.trip._replace(goal_cents=None), bets * bet_cents)
        rows.append(
            (f"{bets} bets", credits(bets * bet_cents), chance(plan.bust), chance(plan.ahead))
        )
    length = counted(risk.rounds, "round")
    title = f'"Bring 30 to 50 bets", at {credits(bet_cents)} a round for {length}'
    return [DataTable(title, ("Advice", "Bankroll", "Go bust", "Finish ahead"), rows)]


def rarer_side(at_least: float, at_most: float) -> tuple[str, float]:
    """Return whether a result was "good" or "bad", and the chance of one as good or as bad."""
    return ("good", at_least) if at_least <= at_most else ("bad", at_most)


def verdict(share: float) -> str:
    """Say how unusual a result with this chance is."""
    if share >= 0.05:
        return "That is ordinary."
    return "That is unusual." if share >= 0.001 else "That is very rare."


@view_of(Luck)
def luck_view(luck: Luck) -> list[Block]:
    side, share = rarer_side(luck.at_least, luck.at_most)
    lead = (
        f"The chance of a result as {side} as {credits(luck.net_cents, sign=True)} in "
        f"{counted(luck.rounds, 'round')} is {chance(share)}. {verdict(share)}"
    )
    facts = [
        ("This or better", chance(luck.at_least)),
        ("This or worse", chance(luck.at_most)),
        ("Average result", money(luck.mean_cents, sign=True)),
        ("SD", money(luck.standard_deviation_cents)),
    ]
    note = "Exact, with no limit on the bankroll. It says nothing about the next round."
    return [Text(lead, "lead"), Facts(facts), Text(note, "note"), _ONE_SEAT]
