"""Each chart, defined once as a Plotly figure with its numbers."""

import math
from collections.abc import Iterable, Sequence

from threecard.analysis.bank.house import House
from threecard.analysis.lab.fit import z_score
from threecard.analysis.lab.simulation import CONFIDENCE
from threecard.analysis.lab.trips import Trips
from threecard.analysis.odds.cost import RoundOdds
from threecard.analysis.trip.risk import PERCENTILES, Risk
from threecard.core.amounts import credits
from threecard.core.distribution import Distribution
from threecard.exact.border import Curve
from threecard.game.model import MOST_SEATS
from threecard.present.blocks import Chart, DataTable, Json
from threecard.present.words import Number, action_title, percent, plain

GREEN, RED, BLUE, GOLD, GREY = "#0d6147", "#a8261c", "#1f5fa8", "#9a6a00", "#55615b"
_MOST_BARS = 12
_WASH, _DEEP_WASH = "rgba(13,97,71,0.13)", "rgba(13,97,71,0.28)"


def _figure(traces: Iterable[Json], x: Json, y: Json, **layout: object) -> Json:
    axis = {"gridcolor": "#e9e6dc", "zeroline": False, "automargin": True, "fixedrange": True}
    return {
        "data": list(traces),
        "layout": {
            "margin": {"l": 10, "r": 10, "t": 10, "b": 10},
            "font": {"family": "Inter, system-ui, sans-serif", "size": 12, "color": "#1c2421"},
            "paper_bgcolor": "rgba(0,0,0,0)",
            "plot_bgcolor": "rgba(0,0,0,0)",
            "legend": {
                "orientation": "h",
                "x": 0,
                "y": 1,
                "yanchor": "bottom",
                "traceorder": "normal",
            },
            "hovermode": "x unified",
            "xaxis": axis | x,
            "yaxis": axis | y,
            **layout,
        },
    }


def _axis(title: str, **options: object) -> Json:
    return {"title": {"text": title, "standoff": 8}, **options}


def _line(name: str, x: Sequence[object], y: Sequence[float], colour: str, **line: object) -> Json:
    return {
        "type": "scatter",
        "mode": "lines",
        "name": name,
        "x": list(x),
        "y": list(y),
        "line": {"color": colour, **line},
    }


def _band(
    name: str, x: Sequence[object], low: Sequence[float], high: Sequence[float], colour: str
) -> list[Json]:
    edge = _line(name, x, low, colour, width=0) | {"showlegend": False}
    return [edge, _line(name, x, high, colour, width=0) | {"fill": "tonexty", "fillcolor": colour}]


def _numbers(title: str, columns: dict[str, Sequence[Number | str]]) -> DataTable:
    cells = [
        [
            cell if isinstance(cell, str) else plain(cell, 15 if isinstance(cell, int) else 10)
            for cell in column
        ]
        for column in columns.values()
    ]
    words = [
        at for at, column in enumerate(columns.values()) if column and isinstance(column[0], str)
    ]
    return DataTable(title, list(columns), list(zip(*cells, strict=True)), words)


def value_chart(curve: Curve) -> Chart:
    values = {
        action_title(action): [cents / 100 for cents in nets]
        for action, nets in curve.values.items()
    }
    traces = [
        _line(name, curve.hands, nets, colour, dash="dash" if colour == RED else "solid")
        for (name, nets), colour in zip(values.items(), (RED, GREEN, GOLD, BLUE), strict=False)
    ]
    notes = []
    if curve.crossing:
        height = next(iter(values.values()))[curve.hands.index(curve.crossing)]
        notes.append(
            {
                "x": curve.hands.index(curve.crossing),
                "y": height,
                "text": curve.crossing,
                "ax": -35,
                "ay": -45,
            }
        )
    x = _axis("Your hand, the worst first", type="category", nticks=9, showgrid=False)
    figure = _figure(
        traces, x, _axis("Average result, in credits", hoverformat=".3f"), annotations=notes
    )
    return Chart(
        "What each action is worth, hand by hand",
        figure,
        _numbers("Value by hand", {"Hand": curve.hands, **values}),
    )


def _percentile_bands(
    rounds: list[int], cents: list[tuple[int, ...]], noun: str
) -> tuple[list[Json], dict[str, Sequence[Number | str]]]:
    lines = [[row[at] / 100 for row in cents] for at in range(len(PERCENTILES))]
    traces = [
        *_band(f"9 {noun} in 10", rounds, lines[0], lines[4], _WASH),
        *_band(f"Half of {noun}", rounds, lines[1], lines[3], _DEEP_WASH),
        _line("Median", rounds, lines[2], GREEN, width=2.5),
    ]
    return traces, {"Rounds": rounds} | {
        f"{share}th percentile": line for share, line in zip(PERCENTILES, lines, strict=True)
    }


def _fan(risk: Risk) -> tuple[list[Json], DataTable]:
    traces, columns = _percentile_bands(
        [m.rounds for m in risk.fan], [m.percentiles for m in risk.fan], "trips"
    )
    return traces, _numbers("Exact fan", columns | {"Bust by then": [m.bust for m in risk.fan]})


def _trip_figure(traces: Iterable[Json], **layout: object) -> Json:
    return _figure(
        traces, _axis("Rounds played"), _axis("Bankroll, in credits", rangemode="tozero"), **layout
    )


def fan_chart(risk: Risk) -> Chart:
    traces, numbers = _fan(risk)
    start = _line(
        "Start", [0, risk.rounds], [risk.bankroll_cents / 100] * 2, GREY, dash="dot", width=1
    )
    return Chart("Your bankroll over the trip (exact)", _trip_figure([*traces, start]), numbers)


def trips_chart(trips: Trips) -> Chart:
    paths = {f"Trip {n}": [cents / 100 for cents in path] for n, path in enumerate(trips.paths, 1)}
    lines = [
        _line("Simulated trips", trips.moments, path, "rgba(31,95,168,0.42)", width=1)
        | {"showlegend": not at, "hoverinfo": "skip"}
        for at, path in enumerate(paths.values())
    ]
    fan = _fan(trips.exact)[0]
    title = f"The first {len(paths)} simulated trips, over the exact fan"
    return Chart(
        title,
        _trip_figure([*fan[:-1], *lines, fan[-1]]),
        _numbers("Simulated trips", {"Rounds": trips.moments, **paths}),
    )


def funnel_chart(
    trace: Sequence[tuple[int, float]], exact: Distribution, over_cents: int, wanted: int
) -> Chart:
    """The running edge inside the band that the exact variance predicts, drawn out to the rounds `wanted`."""
    edge = -100 * float(exact.mean) / over_cents
    width = 100 * z_score(CONFIDENCE) * exact.deviation / over_cents
    first = (
        max(10, wanted // 10**4) if wanted > 100 else 1
    )  # four decades, or the start would flatten the end
    first = min(first, max(trace[-1][0] // 10, 1)) if trace else first
    grid = sorted({round(first * (wanted / first) ** (at / 80)) for at in range(81)})
    shown = [point for point in trace if point[0] >= first]
    rounds, edges = [n for n, _ in shown], [-100 * mean / over_cents for _, mean in shown]

    def bounds(counts: Sequence[int]) -> list[list[float]]:
        return [[edge + sign * width / math.sqrt(n) for n in counts] for sign in (-1, 1)]

    low, high = bounds(grid)
    traces = [
        *_band(f"Exact {percent(CONFIDENCE, 0)} band", grid, low, high, _WASH),
        _line("Exact", grid, [edge] * len(grid), GREEN, dash="dash", width=1.5),
        _line("Simulated", rounds, edges, BLUE),
    ]
    figure = _figure(
        traces,
        _axis("Rounds dealt", type="log", dtick=1),
        _axis("House edge", ticksuffix="%", hoverformat=".4f"),
    )
    low, high = bounds(rounds)
    columns = {
        "Simulated edge %": edges,
        "Exact edge %": [edge] * len(rounds),
        "Band low %": low,
        "Band high %": high,
    }
    return Chart(
        "The running house edge, inside the exact funnel",
        figure,
        _numbers("Running edge", {"Rounds": rounds, **columns}),
    )


def bankroll_chart(path: Sequence[tuple[int, int, float]]) -> Chart:
    rounds = [point[0] for point in path]
    lines = {
        "Stack": [point[1] / 100 for point in path],
        "House edge alone": [point[2] / 100 for point in path],
    }
    traces = [
        _line(name, rounds, nets, colour, dash=dash)
        for (name, nets), colour, dash in zip(
            lines.items(), (GREEN, GREY), ("solid", "dot"), strict=True
        )
    ]
    x = _axis("Rounds", dtick=1) if rounds[-1] < 6 else _axis("Rounds")
    return Chart(
        "Bankroll",
        _figure(traces, x, {"hoverformat": ",.2f"}),
        _numbers("Bankroll", {"Rounds": rounds, **lines}),
    )


def _bars(x: Sequence[object], nets: Sequence[float], percents: Sequence[float]) -> Json:
    colours = [RED if net < 0 else GREEN if net else GREY for net in nets]
    return {
        "type": "bar",
        "name": "Chance",
        "x": list(x),
        "y": list(percents),
        "marker": {"color": colours},
    }


def round_chart(together: RoundOdds) -> Chart:
    """The likeliest results, with all the rarer wins, and all the rarer losses, as one bar each."""
    likeliest = sorted(sorted(together.distribution, key=lambda one: -one.probability)[:_MOST_BARS])
    bars = [(credits(net, sign=True), float(net), 100 * float(share)) for net, share in likeliest]
    for name, side in (("other losses", -1), ("other wins", 1)):
        rest = sum(
            one.probability
            for one in together.distribution
            if one not in likeliest and (one.net_cents > 0) == (side > 0)
        )
        bars.insert(len(bars) * (side > 0), (name, side, 100 * float(rest)))
    names, nets, shares = zip(*(bar for bar in bars if bar[2]), strict=True)
    x, y = (
        _axis("Net, in credits", type="category"),
        _axis("Share of rounds", ticksuffix="%", hoverformat=".3f"),
    )
    numbers = _numbers("Results of a round", {"Net": names, "Share of rounds %": shares})
    return Chart(
        "What a round's results look like (exact)",
        _figure([_bars(names, nets, shares)], x, y),
        numbers,
    )


def _basis(house: House) -> str:
    return "exact" if house.errors is None else "estimate"


def period_chart(house: House) -> Chart:
    low, high = house.percentiles[5], house.percentiles[95]
    spread = max(high - low, 100)
    width = min(
        size
        for power in range(16)
        for lead in (1, 2, 5)
        if (size := lead * 10**power) >= spread / 16
    )
    starts = range((low - spread // 2) // width * width, high + spread // 2, width)
    shares = [
        100 * (house._period.at_least(start) - house._period.at_least(start + width))
        for start in starts
    ]
    middles = [(start + width / 2) / 100 for start in starts]
    x, y = (
        _axis("The bank's result, in credits"),
        _axis("Share of periods", ticksuffix="%", hoverformat=".2f"),
    )
    marks = (
        []
        if house.win_cents is None
        else [{"x": house.win_cents / 100, "y": 0, "text": "Yours", "ax": 0, "ay": -60}]
    )
    numbers = _numbers(
        "The period's result",
        {"From": [start / 100 for start in starts], "Share of periods %": shares},
    )
    figure = _figure([_bars(middles, middles, shares)], x, y, annotations=marks, bargap=0.08)
    return Chart(f"The bank's result for the period ({_basis(house)})", figure, numbers)


def bank_path_chart(house: House) -> Chart:
    path = house.path
    traces, columns = _percentile_bands(
        [rounds for rounds, _ in path], [cents for _, cents in path], "periods"
    )
    even = _line("Even", [0, house.rounds], [0, 0], GREY, dash="dot", width=1)
    figure = _figure(
        [*traces, even], _axis("Rounds dealt"), _axis("The bank's result so far, in credits")
    )
    return Chart(
        f"The band of the bank's path ({_basis(house)})",
        figure,
        _numbers("The bank's path", columns),
    )


def seats_chart(house: House) -> Chart:
    """For seats like the average of these. Beyond their number it goes only where the covariance is exact."""
    (together, apart), count, exact = (
        house._variances,
        len(house.seats),
        house.exact.variance is not None,
    )
    seats, covariance = (
        list(range(1, (MOST_SEATS if exact else count) + 1)),
        (together - apart) / (count * (count - 1)),
    )
    lines = {
        "Sharing a dealer": [
            math.sqrt(max(n * apart / count + n * (n - 1) * covariance, 0)) / 100 for n in seats
        ],
        "If independent": [math.sqrt(n * apart / count) / 100 for n in seats],
    }
    traces = [
        _line(name, seats, values, colour, dash=dash)
        for (name, values), colour, dash in zip(
            lines.items(), (GREEN, GREY), ("solid", "dot"), strict=True
        )
    ]
    figure = _figure(
        traces,
        _axis("Seats", dtick=1),
        _axis("SD of a round, in credits", rangemode="tozero", hoverformat=".2f"),
    )
    like = ", for your average seat" * (len(set(house.seats)) > 1)
    title = f"SD by number of seats{like} ({'exact' if exact else 'estimate'})"
    return Chart(title, figure, _numbers("SD by seats", {"Seats": seats, **lines}))
