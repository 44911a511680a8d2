"""The math report and the rack card. The workbook shares the sections that hold no formula."""

import math
from collections import defaultdict
from fractions import Fraction

from threecard.analysis.lab.fit import LEAST_EXPECTED, z_score
from threecard.analysis.math_report import BAND_ROUNDS, MathReport, worked_rounds
from threecard.analysis.odds.cost import BetOdds
from threecard.cards.deck import SUIT_SYMBOLS, SUITS, Cards, write_cards
from threecard.core.amounts import credits, write_share
from threecard.core.names import counted
from threecard.core.version import VERSION
from threecard.game.outcome import needs_the_board, wagers_of
from threecard.game.settle import Stakes, cents_put_up
from threecard.game.wager import ANTE, PayLine, Wager
from threecard.present.blocks import Block, Chart, DataTable, Facts, Text, flatten
from threecard.present.views.lab import checks_view, simulation_command, verdict
from threecard.present.views.odds import (
    bet_notes,
    house_costs_view,
    long_run_warnings,
    outcome_table,
    pay_words,
    round_view,
)
from threecard.present.views.reading import bet_warnings, line_chances, warnings_view
from threecard.present.views.rules import (
    game_title,
    meter_note,
    reachable_lines,
    rules_blocks,
    wager_table_view,
)
from threecard.present.views.strategy import strategy_view
from threecard.present.words import fixed, one_in, percent, stakes_words
from threecard.text.rule_files.rules import Rules
from threecard.text.rule_files.writing import display_title, write_one_line

DISCLAIMER = (
    "This is a mathematical analysis of the rules as stated. It is not a certification, nor a test "
    "of any real deck, dealer or device."
)
BANDS_NOTE = (
    "The volatility index is the SD times the normal score for the confidence. A band is the "
    "return, plus or minus the index over the square root of the rounds. This is the usual normal "
    "approximation, and the only inexact figure outside the simulation."
)


def report_html(rules: Rules, stakes: Stakes, report: MathReport | None) -> str:
    """Draw the report with the rack card as its last page, or with no report the card alone."""
    from threecard.present.render.html import environment

    card = [Text("How to play", "heading"), *rules_blocks(rules, stakes)]
    for wager in wagers_of(rules, stakes):
        if wager.name in rules.paytables:
            card.append(wager_table_view(rules, wager.name, lines=_met_lines(rules, wager)))
    limits = [
        f"{rules.title(bet)} {' to '.join(map(credits, sorted(set(rules.limits(bet)))))}"
        for bet in stakes
    ]
    card.append(Text(f"Limits: {'; '.join(limits)}.", "note"))
    blocks = flatten(report_view(report) if report else [])
    template = environment().get_template("document.html")
    return template.render(
        title=report_title(rules) if report else _title(rules),
        blocks=[block for block in blocks if not isinstance(block, Chart)],
        card_title=_title(rules),
        card=list(flatten(card)),
        plotly="",
    )


def _title(rules: Rules) -> str:
    """Return the rules' title. A poker set that was changed to a scored game loses its own."""
    if rules.by_score and rules.rule_set:
        return game_title(rules)
    return display_title(rules)


def report_title(rules: Rules) -> str:
    return f"Math report: {_title(rules)}"


def basis_view(report: MathReport) -> list[Block]:
    """Show any warning, and what identifies the rules and the engine."""
    odds = report.odds
    bets = [wager.name for wager in wagers_of(odds.rules, odds.cents)]
    warnings = bet_warnings(odds.rules, bets) + long_run_warnings(odds.bets.values())
    basis = [
        ("Engine", f"threecard {VERSION}"),
        ("Rules", write_one_line(odds.rules)),
        ("SHA-256 of the rules", odds.rules.fingerprint),
        ("Deals counted", f"{odds.deals:,}"),
    ]
    return [*warnings_view(warnings), DataTable("", ("Basis", "Value"), basis, (0, 1))]


def rules_and_strategy_view(report: MathReport) -> list[Block]:
    rules = report.odds.rules
    stakes = report.odds.cents
    blocks = [Text("The rules", "heading"), *rules_blocks(rules, stakes)]
    if ANTE not in stakes:
        return blocks
    alone = strategy_view(rules, Stakes({ANTE: stakes[ANTE]}), report.strategy)
    mixed = strategy_view(rules, stakes, report.strategy)
    if mixed != alone:
        mixed = [Text("For the Ante alone:"), *alone, Text("For the bets together:"), *mixed]
    return [*blocks, Text("The strategy", "heading"), *mixed]


def true_odds_view(rules: Rules, bet: BetOdds) -> list[Block]:
    """Show the pays of a bet and of what comes with it, each beside the odds against it."""
    chances = defaultdict[tuple[str, PayLine | None], Fraction](Fraction)
    for outcome, payouts in zip(bet.outcomes, bet._payouts, strict=True):
        for payout in payouts:
            chances[payout.bet, payout.line] += outcome.probability
    blocks: list[Block] = []
    for wager in wagers_of(rules, [bet.name]):
        lines = _met_lines(rules, wager)
        table = wager_table_view(rules, wager.name, f"What {wager.title} pays", lines)
        odds = [_odds_against(chances[wager.name, line]) for line in lines]
        # The Ante's and Play's tables end with a row for a loss, which is no line.
        rows = [(*row, against) for row, against in zip(table.rows, [*odds, ""], strict=False)]
        blocks.append(table._replace(columns=(*table.columns, "True odds"), rows=rows))
    return blocks


def _met_lines(rules: Rules, wager: Wager) -> list[PayLine]:
    """Return the lines that some deal meets. The Ante's and Play's are not counted again."""
    lines = reachable_lines(rules, wager)
    if wager.name not in rules.paytables:
        return lines
    played, folded = (line_chances(rules, classifier) for classifier in wager.classifiers)
    met = [line for at, line in enumerate(wager.lines) if played[at] or folded[at]]
    return [line for line in lines if line in met]


def _odds_against(chance: Fraction) -> str:
    """Return the pay at which a bet on this chance alone would be fair: (1 - p) / p to 1.

    >>> _odds_against(Fraction(48, 22100))
    '459.42 to 1'
    """
    return f"{fixed(1 / chance - 1, 2)} to 1" if chance else "Never paid here"


def worked_rounds_view(report: MathReport, bet: BetOdds) -> DataTable:
    rules = report.odds.rules
    stakes = Stakes({bet.name: bet.stake_cents})
    rows = []
    for ending, deal, settled in worked_rounds(
        rules, stakes, report.strategy, report.simulation.seed
    ):
        hands = {"You": deal.seat, "Dealer": deal.dealer}
        if needs_the_board(rules, stakes):
            hands["Board"] = deal.board
        cards = [_hand_words(whose, hand) for whose, hand in hands.items() if hand]
        reasons = " ".join(
            f"{line.reason.removesuffix('.')} ({credits(line.net_cents, sign=True)})."
            for line in settled.lines
        )
        rows.append((ending, " ".join(cards), reasons, credits(settled.net_cents, sign=True)))
    title = f"Worked rounds, with {stakes_words(rules, stakes)}"
    return DataTable(title, ("Round", "Cards", "Settlement", "Net"), rows, (0, 1, 2))


def _hand_words(whose: str, cards: Cards) -> str:
    """Write a hand with suit symbols, and with spaces at which a line is never broken."""
    symbols = write_cards(cards).replace("T", "10").translate(str.maketrans(SUITS, SUIT_SYMBOLS))
    return f"{whose}: {symbols}".replace(" ", "\N{NO-BREAK SPACE}")


def _top_award(bet: BetOdds) -> tuple[Fraction, Fraction]:
    """Return the largest net pay, and its probability."""
    top = max(outcome.net for outcome in bet.outcomes)
    return top, sum((one.probability for one in bet.outcomes if one.net == top), Fraction(0))


def _bet_section(report: MathReport, bet: BetOdds) -> list[Block]:
    top, chance = _top_award(bet)
    over = "the Ante" if bet.name == ANTE else "the stake"
    rates = {f"House edge, over {over}": bet.house_edge, f"Return, over {over}": 1 - bet.house_edge}
    if bet.play_rate is not None:
        rates["Element of risk, over all that is put up"] = bet.element_of_risk
        rates["Return, over all that is put up"] = 1 - bet.element_of_risk
        rates["Fold rate"] = 1 - bet.play_rate
    rates |= {"Hit rate": bet.hit_rate, "Push rate": bet.push_rate}
    facts = [
        *((label, percent(rate, 4)) for label, rate in rates.items()),
        ("SD, per unit", fixed(bet.standard_deviation, 4)),
        ("Top award", f"{pay_words(top)}, 1 in {one_in(chance)}"),
    ]
    exact = f"At a stake of {credits(bet.stake_cents)}, the house edge is exactly {bet.house_edge}."
    return [
        Text(bet.title, "heading"),
        Facts(facts),
        *true_odds_view(report.odds.rules, bet),
        outcome_table(bet, "Every outcome"),
        Text(exact, "note"),
        *bet_notes(bet),
        *progressive_view(report.odds.rules, bet),
        worked_rounds_view(report, bet),
    ]


def progressive_view(rules: Rules, bet: BetOdds) -> list[Block]:
    """Show how a bet's meters are fed, and where they stand."""
    wager = rules.wagers[bet.name]
    feeds = [
        f"{meter.title}: resets to {credits(meter.reset_cents)}, and takes "
        f"{write_share(meter.share)} of each stake."
        for meter in wager.meters
    ]
    return [Text(" ".join([*feeds, meter_note(rules, wager)]))] if feeds else []


def round_section(report: MathReport) -> list[Block]:
    """Show the bets together, and the most that a round can cost the bank."""
    odds = report.odds
    rules = odds.rules
    exposure = report.table_exposure_cents - rules.table.bank_fee_cents
    has_envy = any(bet.envy_mean_cents for bet in odds.bets.values())
    limits = (
        f"At the table limits ({stakes_words(rules, report.table_maximum)}), the most that one "
        f"seat can win in a round is {credits(report.largest_win_cents)} credits, net"
        f"{', not counting envy bonuses' if has_envy else ''}. A whole table of {rules.most_seats} "
        f"such seats can win no more than {credits(exposure)} in all. That is a bound, which "
        "supposes the best hands, each meeting its best deal."
    )
    return [
        Text("A whole round", "heading"),
        Text(f"With {stakes_words(rules, odds.cents)}, in credits:"),
        *round_view(odds.round),
        *house_costs_view(odds),
        Text(limits),
    ]


def _volatility_section(report: MathReport) -> list[Block]:
    odds = report.odds
    z = z_score(report.confidence)

    def row(name: str, edge: Fraction, deviation: float, top_chance: Fraction) -> list[str]:
        cells = [name, fixed(z * deviation, 2)]
        for rounds in BAND_ROUNDS:
            half = z * deviation / math.sqrt(rounds)
            low = fixed(100 * max(1 - edge - half, 0), 1)
            high = fixed(100 * (1 - edge + half), 1)
            star = "*" if top_chance * rounds < LEAST_EXPECTED else ""
            cells.append(f"{low} to {high}{star}")
        return cells

    bets = odds.bets.values()
    rows = [
        row(bet.title, bet.house_edge, bet.standard_deviation, _top_award(bet)[1]) for bet in bets
    ]
    if len(rows) > 1:
        staked = cents_put_up(odds.rules, odds.cents)
        deviation = math.sqrt(odds.round.variance) / staked
        rarest = min(_top_award(bet)[1] for bet in bets)
        rows.append(row("All together", -odds.round.mean_cents / staked, deviation, rarest))
    title = (
        "Return, in percent of the first stakes, after so many rounds, "
        f"at {report.confidence * 100:g}% confidence"
    )
    stars = f"A star marks a rough band: the top award is due fewer than {LEAST_EXPECTED} times."
    return [
        Text("Volatility", "heading"),
        DataTable(title, ("Bet", "Volatility index", *(f"{n:,}" for n in BAND_ROUNDS)), rows),
        Text(f"{BANDS_NOTE} {stars}", "note"),
    ]


def simulation_section(report: MathReport) -> list[Block]:
    run = report.simulation
    return [
        Text("A check by simulation", "heading"),
        Text(f"A separate engine dealt {counted(run.rounds, 'round')}. {verdict(run)}"),
        *checks_view(run),
        Text("This command deals the same rounds again:", "note"),
        Text(simulation_command(run), "code"),
    ]


def report_view(report: MathReport) -> list[Block]:
    bets = report.odds.bets.values()
    summary = [
        (
            bet.title,
            *(percent(rate, 4) for rate in (bet.house_edge, 1 - bet.house_edge, bet.hit_rate)),
            fixed(bet.standard_deviation, 4),
        )
        for bet in bets
    ]
    columns = ("Bet", "House edge", "Return", "Hit rate", "SD")
    terms = (
        "A row is paid only when no row above it is. True odds are the odds against its being "
        "paid, with the strategy given here. A bet's outcomes are counted over just the cards that "
        "decide it, so their total may be less than the number of deals. The engine dealt and "
        "settled the worked rounds, from a stacked deck where an ending is rare. The last page is "
        "a rack card."
    )
    return [
        Text(DISCLAIMER),
        DataTable("Summary, over each bet's first stake", columns, summary),
        *basis_view(report),
        Text(terms, "note"),
        *rules_and_strategy_view(report),
        *(block for bet in bets for block in _bet_section(report, bet)),
        *round_section(report),
        *_volatility_section(report),
        *simulation_section(report),
    ]
