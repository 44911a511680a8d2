"""The trip planner's answers."""

from threecard.analysis.trip.luck import Luck
from threecard.analysis.trip.risk import Risk, plan_trip
from threecard.core.amounts import credits
from threecard.core.names import counted
from threecard.game.settle import cents_put_up, cents_to_cover
from threecard.game.wager import ANTE
from threecard.present.blocks import Block, DataTable, Facts, Text
from threecard.present.views.charts import fan_chart
from threecard.present.words import bet_name, chance, money, stakes_words, strategy_title

_ONE_SEAT = Text(
    "This is for one seat. Seats share a dealer, so for a whole table use 'threecard house', or Bank under Odds.",
    "note",
)
_USUAL_ADVICE = (30, 40, 50)  # bets to bring


def stakes_sentence(risk: Risk, *, with_multiple: bool = True) -> str:
    """What a bankroll can bet."""
    stakes, start = (
        stakes_words(risk.rules, risk._priced),
        f"With {credits(risk.bankroll_cents)} credits",
    )
    within = f"the chance of going bust within {(risk.max_bust or 0) * 100:g}% over {counted(risk.rounds, 'round')}"
    if not risk.multiple:
        return f"{start}, even {stakes} is too much to keep {within}: it is {chance(risk.bust)}. Try smaller stakes."
    multiple = f" That is {risk.multiple:,} times the stakes given." if with_multiple else ""
    return f"{start}, bet at most {stakes} to keep {within}.{multiple}{_outside_the_limits(risk)}"


def _outside_the_limits(risk: Risk) -> str:
    for bet, cents in risk.cents.items():
        least, most = risk.rules.limits(bet)
        if cents < least:
            return (
                f" That is below this table's minimum of {credits(least)} on {bet_name(risk.rules, bet)}, so bring "
                "more, play for less time, or find a cheaper table."
            )
        if cents > most:
            return f" This table takes at most {credits(most)} on {bet_name(risk.rules, bet)}."
    return ""


def bankroll_sentence(risk: Risk) -> str:
    if risk.multiple is not None:
        return stakes_sentence(risk)
    return (
        f"Bring {credits(risk.bankroll_cents)} credits to keep the chance of going bust within "
        f"{(risk.max_bust or 0) * 100:g}% over {counted(risk.rounds, 'round')}."
    )


def risk_view(risk: Risk) -> list[Block]:
    cover = credits(needed := cents_to_cover(risk.rules, risk._priced))
    if risk.bankroll_cents < needed:
        short = (
            f"{credits(risk.bankroll_cents)} credits cannot cover one round, which needs {cover}"
        )
        play = ", and any Play bet" * (ANTE in risk._priced)
        return [Text(f"{short}: {stakes_words(risk.rules, risk._priced)}{play}.", "lead")]
    lead = (
        f"With {credits(risk.bankroll_cents)} credits for {counted(risk.rounds, 'round')}, the chance of going bust is "
        f"{chance(risk.bust)}, and of finishing ahead {chance(risk.ahead)}."
    )
    facts = [("Go bust", chance(risk.bust)), ("Finish ahead", chance(risk.ahead))]
    if risk.goal_cents is not None:
        facts.append((f"Reach {credits(risk.goal_cents)}", chance(risk.reached_goal)))
    facts += [
        ("Average finish", money(risk.mean_final_cents)),
        ("Median finish", credits(risk.percentiles[50])),
    ]
    note = (
        f"Exact to 1 in 100 million, for {stakes_words(risk.rules, risk._priced)} and {strategy_title(risk.strategy)}. "
        f"Bust is falling below {cover}, which a round needs. "
        f"Nine trips in ten finish between {credits(risk.percentiles[5])} and {credits(risk.percentiles[95])}."
    )
    return [
        Text(bankroll_sentence(risk) if risk.max_bust else lead, "lead"),
        Facts(facts),
        fan_chart(risk),
        Text(note, "note"),
        _ONE_SEAT,
    ]


def usual_advice_view(risk: Risk) -> list[Block]:
    """Puts a figure on "bring 30 to 50 bets"."""
    bet, strategy = cents_put_up(risk.rules, risk._priced), risk._strategy
    plans = [
        plan_trip(risk.rules, risk._priced, strategy, bet * bets, risk.rounds)
        for bets in _USUAL_ADVICE
    ]
    rows = [
        (f"{bets} bets", credits(plan.bankroll_cents), chance(plan.bust), chance(plan.ahead))
        for bets, plan in zip(_USUAL_ADVICE, plans, strict=True)
    ]
    title = f'"Bring 30 to 50 bets", at {credits(bet)} a round for {counted(risk.rounds, "round")}'
    return [DataTable(title, ("Advice", "Bankroll", "Go bust", "Finish ahead"), rows)]


def rarer_side(at_least: float, at_most: float) -> tuple[str, float]:
    """Whether a result was good or bad, and the chance of one as good or as bad."""
    return ("good", at_least) if at_least <= at_most else ("bad", at_most)


def verdict(share: float) -> str:
    return (
        "That is ordinary."
        if share >= 0.05
        else "That is unusual."
        if share >= 0.001
        else "That is very rare."
    )


def luck_view(luck: Luck) -> list[Block]:
    side, share = rarer_side(luck.at_least, luck.at_most)
    lead = (
        f"The chance of a result as {side} as {credits(luck.net_cents, sign=True)} in {counted(luck.rounds, 'round')} "
        f"is {chance(share)}. {verdict(share)}"
    )
    facts = [
        ("This or better", chance(luck.at_least)),
        ("This or worse", chance(luck.at_most)),
        ("Average result", money(luck.mean_cents, sign=True)),
        ("SD", money(luck.standard_deviation_cents)),
    ]
    return [
        Text(lead, "lead"),
        Facts(facts),
        Text("Exact, with no limit on the bankroll. It says nothing about the next round.", "note"),
        _ONE_SEAT,
    ]
