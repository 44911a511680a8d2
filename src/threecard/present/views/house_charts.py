"""The charts of the bank's side."""

import math

from threecard.analysis.bank.house import House
from threecard.analysis.trip.lattice import checkpoints
from threecard.game.model import MOST_SEATS
from threecard.present.blocks import Chart
from threecard.present.views.charts import (
    GREY,
    axis,
    bars,
    compared,
    figure,
    line,
    numbers,
    percentile_bands,
)


def house_charts(house: House) -> list[Chart]:
    basis = "exact" if house.errors is None else "estimate"
    charts = [_period_chart(house, basis), _path_chart(house, basis)]
    if len(house.seats) > 1:
        charts.append(_seats_chart(house))
    return charts


def _period_chart(house: House, basis: str) -> Chart:
    low = house.percentiles[5]
    high = house.percentiles[95]
    spread = max(high - low, 100)
    round_widths = (lead * 10**power for power in range(20) for lead in (1, 2, 5))
    width = next(width for width in round_widths if width >= spread / 16)
    starts = range((low - spread // 2) // width * width, high + spread // 2, width)
    at_least = house.period.at_least
    percents = [100 * (at_least(start) - at_least(start + width)) for start in starts]
    middles = [(start + width / 2) / 100 for start in starts]
    marks = []
    if house.win_cents is not None:
        marks.append({"x": house.win_cents / 100, "y": 0, "text": "Yours", "ax": 0, "ay": -60})
    x = axis("The bank's result, in credits")
    y = axis("Share of periods", ticksuffix="%", hoverformat=".2f")
    columns = {"From": [start / 100 for start in starts], "Share of periods %": percents}
    return Chart(
        f"The bank's result for the period ({basis})",
        figure([bars(middles, middles, percents)], x, y, annotations=marks, bargap=0.08),
        numbers("The period's result", columns),
    )


def _path_chart(house: House, basis: str) -> Chart:
    rounds = checkpoints(house.rounds, 12)
    percentiles = [house.period.percentiles(moment) for moment in rounds]
    traces, columns = percentile_bands(rounds, percentiles, "periods")
    traces.append(line("Even", [0, house.rounds], [0, 0], GREY, dash="dot"))
    return Chart(
        f"The band of the bank's path ({basis})",
        figure(traces, axis("Rounds dealt"), axis("The bank's result so far, in credits")),
        numbers("The bank's path", columns),
    )


def _seats_chart(house: House) -> Chart:
    """Draw the SD for seats like the average of these, and for more of them only if it is exact."""
    count = len(house.seats)
    variance = house.exact.variance or house.dealt.sd_cents**2
    each = house.independent_variance / count
    covariance = (variance / count - each) / (count - 1)
    seats = range(1, (MOST_SEATS if house.exact.variance else count) + 1)
    lines = {
        "Sharing a dealer": [
            math.sqrt(max(n * each + n * (n - 1) * covariance, 0)) / 100 for n in seats
        ],
        "If independent": [math.sqrt(n * each) / 100 for n in seats],
    }
    y = axis("SD of a round, in credits", rangemode="tozero", hoverformat=".2f")
    whose = ", for your average seat" if len(set(house.seats)) > 1 else ""
    return Chart(
        f"SD by number of seats{whose} ({'exact' if house.exact.variance else 'estimate'})",
        figure(compared(seats, lines), axis("Seats", dtick=1), y),
        numbers("SD by seats", {"Seats": seats, **lines}),
    )
