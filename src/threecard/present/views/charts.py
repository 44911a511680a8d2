"""Charts, each defined once as a Plotly figure with the numbers behind it."""

import math
from collections.abc import Iterable, Mapping, Sequence

from threecard.analysis.lab.fit import z_score
from threecard.analysis.lab.simulation import CONFIDENCE
from threecard.analysis.lab.trips import Trips
from threecard.analysis.odds.cost import RoundOdds
from threecard.analysis.trip.lattice import PERCENTILES
from threecard.analysis.trip.risk import Risk
from threecard.core.amounts import credits
from threecard.core.distribution import Distribution
from threecard.present.blocks import Chart, DataTable, Json
from threecard.present.words import Number, percent, plain

GREEN = "#0d6147"
RED = "#a8261c"
BLUE = "#1f5fa8"
GREY = "#55615b"
_WASH = "rgba(13,97,71,0.13)"
_DEEP_WASH = "rgba(13,97,71,0.28)"
_MOST_BARS = 12

Columns = Mapping[str, Sequence[Number | str]]


def figure(traces: Iterable[Json], x: Json, y: Json, **layout: object) -> Json:
    """Lay out traces in the house style, on the axes `x` and `y`."""
    style = {"gridcolor": "#e9e6dc", "zeroline": False, "automargin": True, "fixedrange": True}
    legend = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "traceorder": "normal"}
    return {
        "data": list(traces),
        "layout": {
            "margin": dict.fromkeys("lrtb", 10),
            "font": {"family": "Inter, system-ui, sans-serif", "size": 12, "color": "#1c2421"},
            "paper_bgcolor": "rgba(0,0,0,0)",
            "plot_bgcolor": "rgba(0,0,0,0)",
            "legend": legend,
            "hovermode": "x unified",
            "xaxis": style | x,
            "yaxis": style | y,
            **layout,
        },
    }


def axis(title: str, **options: object) -> Json:
    return {"title": {"text": title, "standoff": 8}, **options}


def line(name: str, x: Sequence[object], y: Sequence[float], colour: str, **style: object) -> Json:
    return {
        "type": "scatter",
        "mode": "lines",
        "name": name,
        "x": list(x),
        "y": list(y),
        "line": {"color": colour, **style},
    }


def bars(x: Sequence[object], nets: Sequence[float], percents: Sequence[float]) -> Json:
    """Draw a bar for each chance, coloured by whether its net is a loss, even or a win."""
    colours = [{-1: RED, 0: GREY, 1: GREEN}[(net > 0) - (net < 0)] for net in nets]
    marker = {"color": colours}
    return {"type": "bar", "name": "Chance", "x": list(x), "y": list(percents), "marker": marker}


def _band(
    name: str, x: Sequence[object], low: Sequence[float], high: Sequence[float], colour: str
) -> list[Json]:
    lower = line(name, x, low, colour, width=0) | {"showlegend": False}
    upper = line(name, x, high, colour, width=0) | {"fill": "tonexty", "fillcolor": colour}
    return [lower, upper]


def numbers(title: str, columns: Columns) -> DataTable:
    """Make a chart's table, with digits enough for a spreadsheet."""

    def written(cell: Number | str) -> str:
        if isinstance(cell, str):
            return cell
        return plain(cell, 15 if isinstance(cell, int) else 10)

    rows = list(zip(*columns.values(), strict=True))
    words = [place for row in rows[:1] for place, cell in enumerate(row) if isinstance(cell, str)]
    return DataTable(title, list(columns), [tuple(map(written, row)) for row in rows], words)


def compared(x: Sequence[int], lines: Mapping[str, Sequence[float]]) -> list[Json]:
    """Draw the first of two lines solid, and the second dotted to compare it with."""
    first, second = lines
    return [line(first, x, lines[first], GREEN), line(second, x, lines[second], GREY, dash="dot")]


def percentile_bands(
    rounds: Sequence[int], cents: Sequence[tuple[int, ...]], noun: str
) -> tuple[list[Json], dict[str, Sequence[Number]]]:
    """Draw a fan from the `PERCENTILES` after so many rounds. Return its traces and its columns."""
    lines = [[one / 100 for one in column] for column in zip(*cents, strict=True)]
    lowest, low, median, high, highest = lines
    traces = [
        *_band(f"9 {noun} in 10", rounds, lowest, highest, _WASH),
        *_band(f"Half of {noun}", rounds, low, high, _DEEP_WASH),
        line("Median", rounds, median, GREEN, width=2.5),
    ]
    names = (f"{share}th percentile" for share in PERCENTILES)
    return traces, {"Rounds": rounds, **dict(zip(names, lines, strict=True))}


def _trip_figure(traces: Iterable[Json]) -> Json:
    return figure(traces, axis("Rounds played"), axis("Bankroll, in credits", rangemode="tozero"))


def fan_chart(risk: Risk) -> Chart:
    rounds, bust, percentiles = zip(*risk.fan, strict=True)
    traces, columns = percentile_bands(rounds, percentiles, "trips")
    start = line("Start", [0, risk.rounds], [risk.bankroll_cents / 100] * 2, GREY, dash="dot")
    table = numbers("Exact fan", columns | {"Bust by then": bust})
    return Chart("Your bankroll over the trip (exact)", _trip_figure([*traces, start]), table)


def trips_chart(trips: Trips) -> Chart:
    paths = {f"Trip {n}": [cents / 100 for cents in path] for n, path in enumerate(trips.paths, 1)}
    lines = [
        line("Simulated trips", trips.moments, path, "rgba(31,95,168,0.42)", width=1)
        | {"showlegend": place == 0, "hoverinfo": "skip"}
        for place, path in enumerate(paths.values())
    ]
    *bands, median, _ = fan_chart(trips.exact).figure["data"]
    return Chart(
        f"The first {len(paths)} simulated trips, over the exact fan",
        _trip_figure([*bands, *lines, median]),
        numbers("Simulated trips", {"Rounds": trips.moments, **paths}),
    )


def funnel_chart(
    trace: Sequence[tuple[int, float]], exact: Distribution, over_cents: int, wanted: int
) -> Chart:
    """Draw the running edge in the band of the exact variance, out to the rounds `wanted`."""
    edge = -100 * float(exact.mean) / over_cents
    width = 100 * z_score(CONFIDENCE) * exact.deviation / over_cents
    # Only four decades are drawn, or the start would flatten the end.
    first = max(10, wanted // 10**4) if wanted > 100 else 1
    if trace:
        first = min(first, max(trace[-1][0] // 10, 1))
    grid = sorted({round(first * (wanted / first) ** (place / 80)) for place in range(81)})
    rounds = [count for count, _ in trace if count >= first]
    edges = [-100 * mean / over_cents for count, mean in trace if count >= first]

    def bound(sign: int, counts: Sequence[int]) -> list[float]:
        return [edge + sign * width / math.sqrt(count) for count in counts]

    traces = [
        *_band(
            f"Exact {percent(CONFIDENCE, 0)} band", grid, bound(-1, grid), bound(1, grid), _WASH
        ),
        line("Exact", grid, bound(0, grid), GREEN, dash="dash", width=1.5),
        line("Simulated", rounds, edges, BLUE),
    ]
    x = axis("Rounds dealt", type="log", dtick=1)
    y = axis("House edge", ticksuffix="%", hoverformat=".4f")
    columns: Columns = {
        "Rounds": rounds,
        "Simulated edge %": edges,
        "Exact edge %": bound(0, rounds),
        "Band low %": bound(-1, rounds),
        "Band high %": bound(1, rounds),
    }
    title = "The running house edge, inside the exact funnel"
    return Chart(title, figure(traces, x, y), numbers("Running edge", columns))


def bankroll_chart(path: Sequence[tuple[int, int, float]]) -> Chart:
    """Draw a seat's stack, and what the house edge alone would leave, after so many rounds."""
    rounds, stacks, expected = zip(*path, strict=True)
    lines = {
        "Stack": [cents / 100 for cents in stacks],
        "House edge alone": [cents / 100 for cents in expected],
    }
    x = axis("Rounds", dtick=1) if rounds[-1] < 6 else axis("Rounds")
    drawn = figure(compared(rounds, lines), x, {"hoverformat": ",.2f"})
    return Chart("Bankroll", drawn, numbers("Bankroll", {"Rounds": rounds, **lines}))


def round_chart(together: RoundOdds) -> Chart:
    """Draw the likeliest results, with one bar for all the rarer losses and one for the wins."""
    by_chance = sorted(together.distribution, key=lambda one: -one.probability)
    rare = by_chance[_MOST_BARS:]
    rows = [
        ("other losses", -1, sum(share for net, share in rare if net <= 0)),
        *((credits(net, sign=True), net, share) for net, share in sorted(by_chance[:_MOST_BARS])),
        ("other wins", 1, sum(share for net, share in rare if net > 0)),
    ]
    names, nets, shares = zip(*(row for row in rows if row[2]), strict=True)
    percents = [100 * float(share) for share in shares]
    x = axis("Net, in credits", type="category")
    y = axis("Share of rounds", ticksuffix="%", hoverformat=".3f")
    return Chart(
        "What a round's results look like (exact)",
        figure([bars(names, nets, percents)], x, y),
        numbers("Results of a round", {"Net": names, "Share of rounds %": percents}),
    )
