"""A simulation beside the exact figures, with a plain verdict."""

import math
import shlex

from threecard.analysis.lab.fit import LEAST_EXPECTED, z_score
from threecard.analysis.lab.simulation import (
    CONFIDENCE,
    FALSE_ALARM,
    Check,
    Simulation,
    reference_cents,
)
from threecard.analysis.lab.trips import Trips
from threecard.analysis.odds.cost import price_bet
from threecard.core.amounts import credits
from threecard.core.names import counted, listed, sentence
from threecard.exact.decision import deciding_stakes
from threecard.game.settle import Stakes
from threecard.game.strategy import OPTIMAL
from threecard.game.wager import ANTE
from threecard.present.blocks import Block, DataTable, Detail, Facts, Group, Text, view_of
from threecard.present.views.charts import funnel_chart, trips_chart
from threecard.present.words import (
    chance,
    fixed,
    money,
    percent,
    significant,
    stakes_words,
    strategy_title,
)
from threecard.text.rule_files.rules import Rules
from threecard.text.rule_files.writing import as_options

_Z = z_score(CONFIDENCE)
_BAND = f"{percent(CONFIDENCE, 0)} band, in points"
_MOST_RESULTS_LISTED = 30  # with more, the rare ones share a row


def command(name: str, rules: Rules, stakes: Stakes, strategy: str, *more: object) -> str:
    """Return the command line for these rules and stakes, quoted for a POSIX shell."""
    words = ["threecard", name, *as_options(rules)]
    for bet, cents in stakes.items():
        words += ["--bet", f"{bet}={credits(cents, grouped=False)}"]
    if strategy != OPTIMAL.name:
        words += ["--strategy", strategy]
    return shlex.join([*words, *map(str, more)])


def simulation_command(run: Simulation) -> str:
    options = [word for other in run.comparisons for word in ("--compare", other)]
    options += ["--rounds", str(run.rounds), "--seed", str(run.seed)]
    return command("simulate", run.rules, run.cents, run.strategy, *options)


def speed_words(rounds: int, seconds: float) -> str:
    rate = rounds / max(seconds, 1e-9)
    if rate >= 1e7:
        return f"{rate / 1e6:,.0f} million a second"
    return f"{_roughly(rate)} a second"


def _roughly(number: float) -> str:
    return f"{float(f'{number:.2g}'):,.0f}"


def _decimals(share: float) -> int:
    """Return the decimals that show two digits of `share` as a percentage."""
    if not share:
        return 2
    return min(max(2, 1 - math.floor(math.log10(abs(share) * 100))), 8)


def _edges(result: Check | Simulation, stake_cents: int, *more_means: float) -> list[str]:
    """Return as edges the simulated mean, the exact one and any more, with the same decimals."""
    exact = float(result.exact_mean_cents)
    half_band = _Z * result.standard_error_cents
    decimals = max(_decimals(cents / stake_cents) for cents in (half_band, exact))
    means = (result.mean_cents, exact, *more_means)
    return [percent(-mean / stake_cents, decimals) for mean in means]


def _band(error_cents: float, stake_cents: int) -> str:
    half = _Z * error_cents / stake_cents
    return f"+/-{fixed(half * 100, _decimals(half))}"


def verdict(run: Simulation) -> str:
    """Return one sentence or two on whether the run agrees with the exact odds."""
    if not run.agrees:
        strays = [run.rules.title(bet) for bet, check in run.bets.items() if not check.agrees]
        strays += [strategy_title(one.name) for one in run.comparisons.values() if not one.agrees]
        where = f", for {listed(strays)}" if strays else ""
        return (
            f"The counts do not fit the exact odds{where}. A fair run does this at most once in "
            f"{1 / FALSE_ALARM:,.0f}; if another seed does too, something is wrong."
        )
    if not run._fit.degrees:
        return "That is too few rounds to test against the exact odds."
    if len(run.bets) > 1:
        return "The simulation agrees with the exact odds, for each bet and for all together."
    return "The simulation agrees with the exact odds."


def checks_view(run: Simulation) -> list[Block]:
    """Return the table that sets each bet against its own exact edge."""
    rows = []
    for bet, check in run.bets.items():
        # The best mean for the seat is the least edge for the house.
        ends = check.most_cents, check.least_cents
        simulated, exact, least, most = _edges(check, run.cents[bet], *ends)
        rows.append((run.rules.title(bet), simulated, exact, f"{least} to {most}"))
    note = (
        f"In at least {percent(1 - FALSE_ALARM, 1)} of fair runs of this length, every bet lies in "
        "its range. A range allows for rare prizes, so it is wide where one could sway the run."
    )
    return [
        DataTable("House edge by bet", ("Bet", "Simulated", "Exact", "Range for a fair run"), rows),
        Text(note + _mix_words(run), "note"),
    ]


def _mix_words(run: Simulation) -> str:
    """Say why the Ante's edge here is not the one that it has alone, if it is not."""
    others = [run.rules.title(bet) for bet in deciding_stakes(run.rules, run.cents) if bet != ANTE]
    if ANTE not in run.cents or not others:
        return ""
    alone = price_bet(run.rules, ANTE, run.cents[ANTE]).house_edge
    return (
        f" These edges are for this mix of stakes, in which the decision also affects "
        f"{listed(others)}. Best play then gives up something on the Ante to save more there. "
        f"Made alone, the Ante has a house edge of {percent(alone)}."
    )


def _strategy_verdict(run: Simulation, other: Check) -> str:
    """Say which strategy is better by the exact figures, and whether this run can tell."""
    better = strategy_title(run.strategy)
    worse = strategy_title(other.name)
    gap = float(other.exact_mean_cents)
    if not gap:
        return sentence(f"{better} and {worse} are worth exactly the same.")
    if gap > 0:
        better, worse = worse, better
    points = significant(100 * abs(gap) / run.cents[ANTE])
    words = sentence(f"{better} is better than {worse}, by {points} points.")
    half = _Z * other.standard_error_cents
    if abs(other.mean_cents) <= half or abs(gap) <= half / 2:
        # So many rounds show the gap in about four runs of five.
        needed = _roughly(2 * run.rounds * (half / gap) ** 2)
        return f"{words} This run cannot tell them apart: that usually takes about {needed} rounds."
    if other.mean_cents * gap > 0:
        return f"{words} This run can tell them apart."
    return f"{words} This run points the other way, by chance."


def _comparisons_view(run: Simulation) -> list[Block]:
    ante = run.cents[ANTE]
    rows = []
    for other in run.comparisons.values():
        simulated, exact = _edges(other, ante)
        band = _band(other.standard_error_cents, ante)
        rows.append((sentence(strategy_title(other.name)), simulated, exact, band))
    title = f"Edge added against {strategy_title(run.strategy)}, on the same deals"
    return [
        *(Text(_strategy_verdict(run, other)) for other in run.comparisons.values()),
        DataTable(title, ("Strategy", "Simulated", "Exact", _BAND), rows),
    ]


def _rare_results_words(run: Simulation) -> str:
    exact = run._exact
    rare = sum(weight * run.rounds < LEAST_EXPECTED * exact.total for _, weight in exact.weights)
    if not rare:
        return ""
    return (
        f" A run of this length says little about {rare} of the {len(exact.weights)} possible "
        f"results, which are each expected fewer than {LEAST_EXPECTED} times."
    )


def _headline(run: Simulation) -> tuple[str, list[tuple[str, str]]]:
    """Return what the house took, in words and as facts. Several bets have no one edge."""
    stake = reference_cents(run.cents)
    if len(run.cents) > 1:
        seen = money(-run.mean_cents)
        exact = money(-run.exact_mean_cents)
        facts = [
            ("Simulated cost a round", seen),
            ("Exact cost a round", exact),
            ("Standard error", money(run.standard_error_cents)),
        ]
        return f"{seen} credits a round; the exact figure is {exact}", facts
    seen, exact = _edges(run, stake)
    facts = [
        ("Simulated edge", seen),
        ("Exact edge", exact),
        (_BAND, _band(run.standard_error_cents, stake)),
    ]
    base = "the Ante" if ANTE in run.cents else "the stake"
    return f"{seen} of {base}; the exact figure is {exact}", facts


@view_of(Simulation)
def simulation_view(run: Simulation) -> list[Block]:
    """Show a run beside the exact figures, with the verdict first."""
    taken, facts = _headline(run)
    start = "Stopped after" if run.interrupted else "Over"
    lead = f"{start} {counted(run.rounds, 'round')}, the house took {taken}. {verdict(run)}"
    fit = f"p = {run.fit_p_value:.3g}" if run._fit.degrees else "too few rounds"
    facts.append(("Fit test", fit))
    facts.append(("Speed", speed_words(run.rounds, run.seconds)))
    blocks: list[Block] = [
        Text(lead, "lead"),
        Facts(facts),
        *checks_view(run),
        funnel_chart(run._trace, run._exact, reference_cents(run.cents), run.rounds),
    ]
    if run.comparisons:
        blocks += _comparisons_view(run)
    blocks.append(Detail([Group("Observed against expected, by result", [_counts_table(run)])]))
    setting = (
        f"Simulated with {stakes_words(run.rules, run.cents)} and {strategy_title(run.strategy)}; "
        f"net {credits(run.net_cents, sign=True)}.{_rare_results_words(run)} "
        "This command deals the same rounds again:"
    )
    return [*blocks, Text(setting, "note"), Text(simulation_command(run), "code")]


def _counts_table(run: Simulation) -> DataTable:
    observed = dict(run.distribution)
    weights = dict(run._exact.weights)
    rows = []
    rare_count = 0
    rare_expected = 0.0
    for net in sorted(observed.keys() | weights.keys()):
        share = weights.get(net, 0) / run._exact.total
        count = observed.get(net, 0)
        expected = share * run.rounds
        if 0 < expected < LEAST_EXPECTED and len(weights) > _MOST_RESULTS_LISTED:
            rare_count += count
            rare_expected += expected
            continue
        off = ""
        if share < 1 and expected >= LEAST_EXPECTED:
            off = fixed((count - expected) / math.sqrt(expected * (1 - share)), 1, sign=True)
        rows.append((credits(net, sign=True), f"{count:,}", fixed(expected, 1), off))
    if rare_expected:
        rows.append(("Rarer", f"{rare_count:,}", fixed(rare_expected, 1), ""))
    return DataTable("", ("Net", "Observed", "Expected", "Off by, in SDs"), rows, ())


@view_of(Trips)
def trips_view(trips: Trips) -> list[Block]:
    """Show simulated trips beside the planner's exact chances."""
    exact = trips.exact
    results = [("Go bust", trips.bust, exact.bust), ("Finish ahead", trips.ahead, exact.ahead)]
    options = ["--bankroll", credits(exact.bankroll_cents, grouped=False), "--rounds", exact.rounds]
    if exact.goal_cents is not None:
        goal = f"Reach {credits(exact.goal_cents)}"
        results.append((goal, trips.reached_goal, exact.reached_goal))
        options += ["--goal", credits(exact.goal_cents, grouped=False)]
    options += ["--trips", trips.trips, "--seed", trips.seed]
    rows = []
    for name, seen, share in results:
        half = _Z * math.sqrt(share * (1 - share) / trips.trips)
        rows.append((name, percent(seen), percent(share), f"+/-{fixed(100 * half, 2)}"))
    lead = (
        f"Of {counted(trips.trips, 'trip')} of {counted(exact.rounds, 'round')}, dealt card by "
        f"card, {percent(trips.bust, 1)} went bust. The exact chance is {chance(exact.bust)}."
    )
    return [
        Text(lead, "lead"),
        DataTable("", ("Result", "Simulated", "Exact", _BAND), rows),
        trips_chart(trips),
        Text(command("risk", exact.rules, exact.trip.stakes, exact.strategy, *options), "code"),
    ]
