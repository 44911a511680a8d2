"""Each chart, defined once as a Plotly figure with its numbers."""

import math
from collections.abc import Iterable, Sequence

from threecard.analysis.fit import z_score
from threecard.analysis.risk import PERCENTILES, Risk
from threecard.analysis.simulation import CONFIDENCE
from threecard.analysis.trips import Trips
from threecard.core.distribution import Distribution
from threecard.exact.border import Curve
from threecard.present.blocks import Chart, Json, Table
from threecard.present.words import Number, action_title, percent, plain

GREEN, RED, BLUE, GOLD, GREY = "#0d6147", "#a8261c", "#1f5fa8", "#9a6a00", "#55615b"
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
            "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "traceorder": "normal"},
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


def _band(name: str, x: Sequence[object], low: Sequence[float], high: Sequence[float], colour: str) -> list[Json]:
    edge = _line(name, x, low, colour, width=0) | {"showlegend": False}
    return [edge, _line(name, x, high, colour, width=0) | {"fill": "tonexty", "fillcolor": colour}]


def _numbers(title: str, columns: dict[str, Sequence[Number | str]]) -> Table:
    cells = [
        [cell if isinstance(cell, str) else plain(cell, 15 if isinstance(cell, int) else 10) for cell in column]
        for column in columns.values()
    ]
    words = [at for at, column in enumerate(columns.values()) if column and isinstance(column[0], str)]
    return Table(title, list(columns), list(zip(*cells, strict=True)), words)


def value_chart(curve: Curve) -> Chart:
    values = {action_title(action): [cents / 100 for cents in nets] for action, nets in curve.values.items()}
    traces = [
        _line(name, curve.hands, nets, colour, dash="dash" if colour == RED else "solid")
        for (name, nets), colour in zip(values.items(), (RED, GREEN, GOLD, BLUE), strict=False)
    ]
    notes = []
    if curve.crossing:
        height = next(iter(values.values()))[curve.hands.index(curve.crossing)]
        notes.append(
            {"x": curve.hands.index(curve.crossing), "y": height, "text": curve.crossing, "ax": -35, "ay": -45}
        )
    x = _axis("Your hand, weakest first", type="category", nticks=9, showgrid=False)
    figure = _figure(traces, x, _axis("Average result, in credits", hoverformat=".3f"), annotations=notes)
    return Chart(
        "What each action is worth, hand by hand", figure, _numbers("Value by hand", {"Hand": curve.hands, **values})
    )


def _fan(risk: Risk) -> tuple[list[Json], Table]:
    rounds = [moment.rounds for moment in risk.fan]
    lines = [[moment.percentiles[at] / 100 for moment in risk.fan] for at in range(len(PERCENTILES))]
    traces = [
        *_band("9 trips in 10", rounds, lines[0], lines[4], _WASH),
        *_band("Half of trips", rounds, lines[1], lines[3], _DEEP_WASH),
        _line("Median", rounds, lines[2], GREEN, width=2.5),
    ]
    columns = {f"{share}th percentile": line for share, line in zip(PERCENTILES, lines, strict=True)}
    return traces, _numbers("Exact fan", {"Rounds": rounds, **columns, "Bust by then": [m.bust for m in risk.fan]})


def _trip_figure(traces: Iterable[Json], **layout: object) -> Json:
    return _figure(traces, _axis("Rounds played"), _axis("Bankroll, in credits", rangemode="tozero"), **layout)


def fan_chart(risk: Risk) -> Chart:
    traces, numbers = _fan(risk)
    start = _line("Start", [0, risk.rounds], [risk.bankroll_cents / 100] * 2, GREY, dash="dot", width=1)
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


def funnel_chart(trace: Sequence[tuple[int, float]], exact: Distribution, over_cents: int, wanted: int) -> Chart:
    """The running edge inside the band that the exact variance predicts, drawn out to the rounds `wanted`."""
    edge = -100 * float(exact.mean) / over_cents
    width = 100 * z_score(CONFIDENCE) * exact.deviation / over_cents
    first = max(10, wanted // 10**4) if wanted > 100 else 1  # four decades, or the start would flatten the end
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
        traces, _axis("Rounds dealt", type="log", dtick=1), _axis("House edge", ticksuffix="%", hoverformat=".4f")
    )
    low, high = bounds(rounds)
    columns = {"Simulated edge %": edges, "Exact edge %": [edge] * len(rounds), "Band low %": low, "Band high %": high}
    return Chart(
        "The running house edge, inside the exact funnel",
        figure,
        _numbers("Running edge", {"Rounds": rounds, **columns}),
    )


def bankroll_chart(path: Sequence[tuple[int, int, float]]) -> Chart:
    rounds = [point[0] for point in path]
    lines = {"Stack": [point[1] / 100 for point in path], "House edge alone": [point[2] / 100 for point in path]}
    traces = [
        _line(name, rounds, nets, colour, dash=dash)
        for (name, nets), colour, dash in zip(lines.items(), (GREEN, GREY), ("solid", "dot"), strict=True)
    ]
    x = _axis("Rounds", dtick=1) if rounds[-1] < 6 else _axis("Rounds")
    return Chart(
        "Bankroll", _figure(traces, x, {"hoverformat": ",.2f"}), _numbers("Bankroll", {"Rounds": rounds, **lines})
    )
