"""A simulation beside the exact figures, with a plain verdict."""

import math
import shlex

from threecard.analysis.lab.fit import LEAST_EXPECTED, z_score
from threecard.analysis.lab.simulation import CONFIDENCE, Check, Simulation, reference_cents
from threecard.analysis.lab.trips import Trips
from threecard.analysis.odds.cost import price_bet
from threecard.core.amounts import credits
from threecard.core.names import counted, listed, sentence
from threecard.exact.decision import deciding_stakes
from threecard.game.settle import Stakes
from threecard.game.wager import ANTE
from threecard.present.blocks import Block, DataTable, Facts, Group, Text
from threecard.present.views.charts import funnel_chart, trips_chart
from threecard.present.words import (
    Number,
    chance,
    fixed,
    percent,
    significant,
    stakes_words,
    strategy_title,
)
from threecard.text.rule_files.rules import Rules
from threecard.text.rule_files.writing import as_options
from threecard.text.seat.strategy import OPTIMAL

ALARM = 0.001  # a fit this poor is called a disagreement
_Z = z_score(CONFIDENCE)


def command(name: str, rules: Rules, stakes: Stakes, strategy: str, *more: str) -> str:
    """The command line for these rules and stakes, quoted for a POSIX shell."""
    bets = [
        word
        for bet, cents in stakes.items()
        for word in ("--bet", f"{bet}={credits(cents, grouped=False)}")
    ]
    chosen = [] if strategy == OPTIMAL.name else ["--strategy", strategy]
    return shlex.join(["threecard", name, *as_options(rules), *bets, *chosen, *more])


def simulation_command(run: Simulation) -> str:
    others = [word for other in run.comparisons for word in ("--compare", other)]
    return command(
        "simulate",
        run.rules,
        run.cents,
        run.strategy,
        *others,
        "--rounds",
        str(run.rounds),
        "--seed",
        str(run.seed),
    )


def speed_words(rounds: int, seconds: float) -> str:
    rate = rounds / max(seconds, 1e-9)
    return (
        f"{rate / 1e6:,.0f} million a second"
        if rate >= 1e7
        else f"{float(f'{rate:.2g}'):,.0f} a second"
    )


def _decimals(half_width: float) -> int:
    return min(max(2, 1 - math.floor(math.log10(half_width * 100))), 8) if half_width else 2


def _edge_cells(mean: Number, exact: Number, error: float, over: int) -> tuple[str, str, str]:
    half = _Z * error / over
    decimals = max(_decimals(half), _decimals(abs(float(exact)) / over))
    return (
        percent(-mean / over, decimals),
        percent(-exact / over, decimals),
        f"+/-{fixed(half * 100, decimals)}",
    )


def _verdict(run: Simulation) -> str:
    off = abs(run.mean_cents - run.exact_mean_cents) / (run.standard_error_cents or 1)
    if run.fit_p_value < ALARM:
        return (
            "The counts do not fit the exact odds. A fair run does this once in 1,000; if another seed does too, "
            "something is wrong."
        )
    if not run._fit.degrees:
        return "That is too few rounds to test against the exact odds."
    if off > _Z:
        return "The counts fit the exact odds. The edge fell outside the band, as it does in about 1 run in 20."
    return "The simulation agrees with the exact odds."


def _strategy_verdict(run: Simulation, other: Check) -> str:
    """Which is better, from the exact figures; and whether a run of this length can tell."""
    first, second = strategy_title(run.strategy), strategy_title(other.name)
    gap, half = float(other.exact_mean_cents), _Z * other.standard_error_cents
    if not gap:
        return sentence(f"{first} and {second} are worth exactly the same.")
    better, worse = (second, first) if gap > 0 else (first, second)
    words = sentence(
        f"{better} is better than {worse}, by {significant(100 * abs(gap) / reference_cents(run.cents))} points."
    )
    if abs(other.mean_cents) > half and abs(gap) > half / 2:
        agrees = other.mean_cents * gap > 0
        return f"{words} This run {'can tell them apart' if agrees else 'points the other way, by chance'}."
    needed = run.rounds * (half / gap) ** 2 * 2  # which shows the gap in about four runs of five
    return f"{words} This run cannot tell them apart: that usually takes about {float(f'{needed:.2g}'):,.0f} rounds."


def _mix_words(run: Simulation) -> str:
    """Why the Ante's edge here is not the one that it has alone."""
    others = [run.rules.title(bet) for bet in deciding_stakes(run.rules, run.cents) if bet != ANTE]
    if ANTE not in run.cents or not others:
        return ""
    alone = price_bet(run.rules, ANTE, run.cents[ANTE]).house_edge
    return (
        f"These edges are for this mix of stakes, in which the decision also affects {listed(others)}. Best play then "
        f"gives up something on the Ante to save more there. Made alone, the Ante has a house edge of {percent(alone)}."
    )


def _limits(run: Simulation) -> str:
    over, exact = reference_cents(run.cents), run._exact
    half = _Z * run.standard_error_cents / over
    words = (
        "A sample of this size cannot show an error in the edge below about "
        f"{fixed(half * 100, _decimals(half))} points."
    )
    rare = sum(weight * run.rounds < LEAST_EXPECTED * exact.total for _, weight in exact.weights)
    if rare:
        words += (
            f" It also says little about {rare} of the {len(exact.weights)} possible results, each expected fewer than "
            f"{LEAST_EXPECTED} times: the fit test pools them, and the band is rough while they hold large pays."
        )
    return words


def simulation_view(run: Simulation, *, brief: bool = False) -> list[Block]:
    """`brief` leaves out the speed, which no seed repeats, and the long table of counts."""
    over = reference_cents(run.cents)
    seen, exact, band = _edge_cells(
        run.mean_cents, run.exact_mean_cents, run.standard_error_cents, over
    )
    base = "the Ante" if ANTE in run.cents else "the stakes"
    base += ", counting its take from every bet" if ANTE in run.cents and len(run.cents) > 1 else ""
    start = "Stopped after" if run.interrupted else "Over"
    lead = (
        f"{start} {counted(run.rounds, 'round')}, the house took {seen} of {base}; the exact figure is {exact}. "
        f"{_verdict(run)}"
    )
    facts = [
        ("Simulated edge", seen),
        ("Exact edge", exact),
        (f"{percent(CONFIDENCE, 0)} band, in points", band),
        ("Fit test", f"p = {run.fit_p_value:.3g}" if run._fit.degrees else "too few rounds"),
        *([] if brief else [("Speed", speed_words(run.rounds, run.seconds))]),
    ]
    blocks: list[Block] = [
        Text(lead, "lead"),
        Facts(facts),
        funnel_chart(run._trace, run._exact, over, run.rounds),
    ]
    if len(run.bets) > 1:
        rows = [
            (run.rules.title(bet.name), *_edge_cells(*bet[1:], run.cents[bet.name]))
            for bet in run.bets.values()
        ]
        blocks.append(
            DataTable("House edge by bet", ("Bet", "Simulated", "Exact", "Band, in points"), rows)
        )
        blocks.append(
            Text(
                f"Each bet falls outside its band in about 1 run in 20. {_mix_words(run)}".strip(),
                "note",
            )
        )
    if run.comparisons:
        blocks += [Text(_strategy_verdict(run, other)) for other in run.comparisons.values()]
        rows = [
            (sentence(strategy_title(other.name)), *_edge_cells(*other[1:], over))
            for other in run.comparisons.values()
        ]
        title = f"Edge added against {strategy_title(run.strategy)}, on the same deals"
        blocks.append(
            DataTable(
                title,
                ("Strategy", "Simulated", "Exact", f"{percent(CONFIDENCE, 0)} interval, in points"),
                rows,
            )
        )
    setting = (
        f"Simulated with {stakes_words(run.rules, run.cents)} and {strategy_title(run.strategy)}; net "
        f"{credits(run.net_cents, sign=True)}."
    )
    return [
        *blocks,
        *([] if brief else [Group("Observed against expected, by result", [_counts_table(run)])]),
        Text(f"{setting} {_limits(run)} This command deals the same rounds again:", "note"),
        Text(simulation_command(run), "code"),
    ]


def _counts_table(run: Simulation) -> DataTable:
    observed, weights, rows = dict(run.distribution), dict(run._exact.weights), []
    pooled = [0.0, 0.0]
    for net in sorted(observed.keys() | weights.keys()):
        share, count = weights.get(net, 0) / run._exact.total, observed.get(net, 0)
        expected = share * run.rounds
        if 0 < expected < LEAST_EXPECTED and len(weights) > 30:
            pooled = [pooled[0] + count, pooled[1] + expected]
            continue
        spread = math.sqrt(expected * (1 - share))
        off = (
            fixed((count - expected) / spread, 1, sign=True)
            if spread and expected >= LEAST_EXPECTED
            else ""
        )
        rows.append((credits(net, sign=True), f"{count:,}", fixed(expected, 1), off))
    if pooled[1]:
        rows.append(("Rarer", fixed(pooled[0], 0), fixed(pooled[1], 1), ""))
    return DataTable("", ("Net", "Observed", "Expected", "Off by, in SDs"), rows, ())


def trips_view(trips: Trips) -> list[Block]:
    exact, count = trips.exact, trips.trips
    results = [("Go bust", trips.bust, exact.bust), ("Finish ahead", trips.ahead, exact.ahead)]
    if exact.goal_cents is not None:
        results.append(
            (f"Reach {credits(exact.goal_cents)}", trips.reached_goal, exact.reached_goal)
        )
    rows = [
        (
            name,
            percent(seen),
            percent(share),
            f"+/-{fixed(100 * _Z * math.sqrt(share * (1 - share) / count), 2)}",
        )
        for name, seen, share in results
    ]
    lead = (
        f"Of {counted(count, 'trip')} of {counted(exact.rounds, 'round')}, dealt card by card, "
        f"{percent(trips.bust, 1)} went bust. The exact chance is {chance(exact.bust)}."
    )
    options = [
        "--bankroll",
        credits(exact.bankroll_cents, grouped=False),
        "--rounds",
        str(exact.rounds),
    ]
    options += ["--goal", credits(exact.goal_cents, grouped=False)] if exact.goal_cents else []
    again = command(
        "risk",
        exact.rules,
        exact._priced,
        exact.strategy,
        *options,
        "--trips",
        str(count),
        "--seed",
        str(trips.seed),
    )
    return [
        Text(lead, "lead"),
        DataTable(
            "", ("Result", "Simulated", "Exact", f"{percent(CONFIDENCE, 0)} band, in points"), rows
        ),
        trips_chart(trips),
        Text(again, "code"),
    ]
