"""The math report."""

import math
from fractions import Fraction

from threecard.analysis.lab.fit import LEAST_EXPECTED, z_score
from threecard.analysis.math_report import BAND_ROUNDS, MathReport
from threecard.analysis.odds.cost import BetOdds
from threecard.core.amounts import credits, write_share
from threecard.core.names import sentence
from threecard.core.version import VERSION
from threecard.game.model import MOST_SEATS
from threecard.game.settle import Stakes, cents_put_up
from threecard.game.wager import ANTE
from threecard.present.blocks import Block, DataTable, Facts, Text
from threecard.present.views.lab import simulation_view
from threecard.present.views.odds import (
    bet_notes,
    house_costs_view,
    long_run_warnings,
    outcome_table,
    pay_words,
    round_view,
)
from threecard.present.views.reading import all_warnings_view, warnings_view
from threecard.present.views.rules import game_title, rules_words, wager_table_view
from threecard.present.views.strategy import strategy_view
from threecard.present.words import fixed, one_in, percent, stakes_words
from threecard.text.rule_files.rules import Rules
from threecard.text.rule_files.writing import rules_title, write_one_line

DISCLAIMER = (
    "This is a mathematical analysis of the rules as stated. It is not a certification, nor a test of any real "
    "deck, dealer or device."
)
BANDS_NOTE = (
    "The volatility index is the SD times the normal score for the confidence. A band is the return, plus or minus the "
    "index over the square root of the rounds. This is the usual normal approximation, and the only inexact figure "
    "outside the cross-check."
)


def report_title(report: MathReport) -> str:
    return f"Math report: {game_title(report.odds.rules)}, {rules_title(report.odds.rules)}"


def identity(report: MathReport) -> list[tuple[str, str]]:
    rules = report.odds.rules
    return [
        ("Engine", f"threecard {VERSION}"),
        ("Rules", write_one_line(rules)),
        ("SHA-256 of the rules", rules.fingerprint),
        ("Deals counted", f"{report.odds.deals:,}"),
    ]


def report_strategy(report: MathReport) -> list[Block]:
    odds = report.odds
    if ANTE not in odds.bets:
        return []
    alone = strategy_view(odds.rules, Stakes({ANTE: odds.bets[ANTE].stake_cents}), report.strategy)
    mixed = strategy_view(odds.rules, odds.cents, report.strategy) if ANTE in odds.cents else alone
    return (
        alone
        if mixed == alone
        else [Text("For the Ante alone:"), *alone, Text("For the mix of stakes:"), *mixed]
    )


def exposure_sentence(report: MathReport) -> str:
    envy = (
        " Envy bonuses are apart from this."
        if any(bet.envy_mean_cents for bet in report.odds.bets.values())
        else ""
    )
    return (
        f"At the table limits ({stakes_words(report.odds.rules, report.table_maximum)}), the most that one seat can "
        f"win in a round is {credits(report.largest_win_cents)} credits, net.{envy} A whole table of {MOST_SEATS} "
        "such seats can win no more than "
        f"{credits(report.table_exposure_cents - report.odds.rules.table.bank_fee_cents)}, envy and meters included. "
        "That supposes the best hands, each dealt once, and each meeting its best deal."
    )


def top_award(bet: BetOdds) -> tuple[Fraction, Fraction]:
    """The largest net pay, and its probability."""
    top = max(outcome.net for outcome in bet.outcomes)
    return top, sum(
        (outcome.probability for outcome in bet.outcomes if outcome.net == top), Fraction(0)
    )


def _bet_section(report: MathReport, bet: BetOdds) -> list[Block]:
    rules = report.odds.rules
    top, odds = top_award(bet)
    over = "the Ante" if bet.name == ANTE else "the stake"
    facts = [
        (f"House edge, over {over}", percent(bet.house_edge, 4)),
        (f"Return, over {over}", percent(1 - bet.house_edge, 4)),
    ]
    if bet.play_rate is not None:
        facts += [
            ("Element of risk, over all that is put up", percent(bet.element_of_risk, 4)),
            ("Return, over all that is put up", percent(1 - bet.element_of_risk, 4)),
            ("Fold rate", percent(1 - bet.play_rate, 4)),
        ]
    facts += [("Hit rate", percent(bet.hit_rate, 4)), ("Push rate", percent(bet.push_rate, 4))]
    facts += [
        ("SD, per unit", fixed(bet.standard_deviation, 4)),
        ("Top award", f"{pay_words(top)}, 1 in {one_in(odds)}"),
    ]
    parts = [wager.name for wager in rules.with_the_ante] if bet.name == ANTE else [bet.name]
    pays = [
        wager_table_view(rules, part, f"{rules.title(part)} pays")
        for part in parts
        if part in rules.paytables
    ]
    exact = Text(
        f"At a stake of {credits(bet.stake_cents)}, the house edge is exactly {bet.house_edge}.",
        "note",
    )
    return [
        Text(bet.title, "heading"),
        *pays,
        Facts(facts),
        outcome_table(bet),
        exact,
        *bet_notes(bet),
        *progressive_view(rules, bet),
    ]


def progressive_view(rules: Rules, bet: BetOdds) -> list[Block]:
    """Its meters' settings, and what envy adds at a full table."""
    rows = [
        (sentence(name), credits(rules.table.meters[name]), credits(reset), write_share(share))
        for name, reset, share in rules.wagers[bet.name].meters
    ]
    blocks: list[Block] = (
        [DataTable("Meters", ("Meter", "Stands at", "Resets to", "Share of each stake"), rows)]
        if rows
        else []
    )
    if bet.envy_mean_cents and bet.long_run:
        added = (MOST_SEATS - 1) * bet.envy_mean_cents / bet.stake_cents
        words = (
            f"At a full table of {MOST_SEATS} seats, envy adds {percent(added, 4)} to the return. That makes it "
            f"{percent(1 - bet.house_edge + added, 4)} at today's meter, and "
            f"{percent(1 - bet.long_run.house_edge + added, 4)} over the long run."
        )
        blocks.append(Text(words))
    return blocks


def cross_check_view(report: MathReport) -> list[Block]:
    mix = simulation_view(report.simulation, brief=True)
    if report.bet_by_bet is report.simulation:
        return mix
    return [
        *mix,
        Text("Every bet on offer", "heading"),
        *simulation_view(report.bet_by_bet, brief=True),
    ]


def _bands(report: MathReport) -> list[Block]:
    odds, z = report.odds, z_score(report.confidence)
    staked = cents_put_up(odds.rules, odds.cents)
    series = [
        (bet.title, 1 - bet.house_edge, bet.standard_deviation, top_award(bet)[1])
        for bet in odds.bets.values()
    ]
    rarest = min(top_award(odds.bets[bet])[1] for bet in odds.cents)
    series.append(
        (
            "The mix, over its first stakes",
            1 + odds.round.mean_cents / staked,
            math.sqrt(odds.round.variance) / staked,
            rarest,
        )
    )

    def band(back: Fraction, deviation: float, top_odds: Fraction, rounds: int) -> str:
        half = z * deviation / math.sqrt(rounds)
        return f"{fixed(max(back - half, 0) * 100, 1)} to {fixed((back + half) * 100, 1)}" + "*" * (
            top_odds * rounds < LEAST_EXPECTED
        )

    rows = [
        (name, fixed(z * sd, 2), *(band(back, sd, top, n) for n in BAND_ROUNDS))
        for name, back, sd, top in series
    ]
    title = f"Return in percent after so many rounds, at {report.confidence * 100:g}% confidence"
    rough = (
        f" A star marks a rough band: the top award is expected fewer than {LEAST_EXPECTED} times."
    )
    return [
        DataTable(title, ("Bet", "Volatility index", *(f"{n:,}" for n in BAND_ROUNDS)), rows),
        Text(BANDS_NOTE + rough, "note"),
    ]


def report_view(report: MathReport) -> list[Block]:
    odds = report.odds
    rules = odds.rules
    summary = [
        (
            bet.title,
            percent(bet.house_edge, 4),
            percent(1 - bet.house_edge, 4),
            percent(bet.hit_rate, 4),
            fixed(bet.standard_deviation, 4),
        )
        for bet in odds.bets.values()
    ]
    return [
        Text(DISCLAIMER),
        DataTable(
            "Summary, over each bet's first stake",
            ("Bet", "House edge", "Return", "Hit rate", "SD"),
            summary,
        ),
        *all_warnings_view(rules),
        *warnings_view(long_run_warnings(odds.bets.values())),
        DataTable("", ("Basis", "Value"), identity(report), (0, 1)),
        Text("Rules and strategy", "heading"),
        *map(
            Text,
            filter(
                None,
                (
                    rules.description if rules_title(rules) == rules.name else "",
                    *rules_words(rules),
                ),
            ),
        ),
        *report_strategy(report),
        *(block for bet in odds.bets.values() for block in _bet_section(report, bet)),
        Text("The mix of stakes", "heading"),
        Text(f"With {stakes_words(odds.rules, odds.cents)}, counted jointly, in credits:"),
        *round_view(odds.round),
        *house_costs_view(odds),
        Text(exposure_sentence(report)),
        Text("Volatility", "heading"),
        *_bands(report),
        Text("Cross-check by simulation", "heading"),
        *cross_check_view(report),
    ]
