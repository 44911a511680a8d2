"""The Lab's runs. A run deals only while its page asks for a step, so none outlives its page."""

import re
import secrets
import threading
import time
from collections import OrderedDict
from functools import partial
from typing import NotRequired

from fastapi import APIRouter, Request
from typing_extensions import TypedDict

from threecard.analysis.lab.simulation import Run, reference_cents, rounds_for_precision
from threecard.analysis.lab.trips import simulate_trips
from threecard.core.amounts import read_count, read_percent
from threecard.core.errors import LimitError, StaleError
from threecard.game.strategy import Strategy
from threecard.game.wager import ANTE
from threecard.present.blocks import Json
from threecard.present.render.html import as_html
from threecard.present.views.charts import funnel_chart
from threecard.present.views.lab import simulation_view, speed_words, trips_view
from threecard.text.rule_files.catalogue import named_strategies
from threecard.text.seat.strategy import read_strategy
from threecard.web.inputs import Form, TheForm, attributed_to
from threecard.web.odds_panels import Panel, panel, planned_trip
from threecard.web.work import HEAVY

router = APIRouter(dependencies=HEAVY)
MOST_RUNS = 4  # kept at once; a new one takes the place of the one left longest
MOST_ROUNDS = 10**10
_STEP_SECONDS = 0.25
_COMMA_OUTSIDE_BRACKETS = re.compile(r",(?![^()]{0,500}\))")


class RunReport(TypedDict):
    run: str
    seed: str
    share: float
    status: str
    figure: NotRequired[Json]
    # A run that has ended has these two.
    lead: NotRequired[str]
    html: NotRequired[str]


class _PacedRun:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.key = secrets.token_hex(8)
        self._steps = run.steps()
        self._lock = threading.Lock()
        self._ended = False

    def step(self) -> None:
        with self._lock:
            until = time.monotonic() + _STEP_SECONDS
            for _ in self._steps:
                if time.monotonic() > until:
                    return
            self._ended = True

    def stop(self) -> None:
        if not self.run.rounds:
            self.step()
        with self._lock:
            self._steps.close()
            self._ended = True

    def report(self) -> RunReport:
        run = self.run
        report = RunReport(run=self.key, seed=str(run.seed), share=0, status="Getting ready")
        if self._ended and not run.rounds:
            raise StaleError(
                "The run was cut off before its first round. Press Run to start it again."
            )
        if self._ended:
            lead, *rest = simulation_view(run.result())
            report["lead"] = as_html([lead])
            report["html"] = as_html(rest)
        elif run.rounds:
            chart = funnel_chart(
                tuple(run.trace), run.exact, reference_cents(run.experiment.stakes), run.wanted
            )
            speed = speed_words(run.rounds, run.seconds)
            report["share"] = run.rounds / run.wanted
            report["figure"] = chart.figure
            report["status"] = f"{run.rounds:,} of {run.wanted:,} rounds, at {speed}"
        return report


# The run that was asked about last comes last.
Runs = OrderedDict[str, _PacedRun]


def _rounds(form: Form) -> int:
    if form["until"] != "precision":
        return form.read(
            "rounds", partial(read_count, what="the number of rounds", most=MOST_ROUNDS)
        )
    precision = form.read("precision", partial(read_percent, what="a precision"))
    with attributed_to("precision"):
        rounds = rounds_for_precision(form.rules, form.stakes, form.strategy(), precision)
        if rounds > MOST_ROUNDS:
            raise LimitError(
                f"That takes {rounds:,} rounds, and the Lab deals up to {MOST_ROUNDS:,}. "
                "Use 'threecard simulate'."
            )
    return rounds


def _rivals(form: Form) -> list[Strategy]:
    """Return the strategies to compare with. An empty field stands for the game's usual ones."""
    names = _COMMA_OUTSIDE_BRACKETS.split(form["compare"][:5000])
    if not form["compare"] and ANTE in form.stakes:
        names = ["optimal", "always", *named_strategies(form.rules.shape)]
    wanted = [name for name in names if name.strip().casefold() not in ("", "none")]
    return [read_strategy(form.rules, name) for name in wanted]


@router.post("/lab")
def start(form: TheForm, request: Request) -> RunReport:
    runs: Runs = request.app.state.lab
    with attributed_to("compare"):
        strategies = [form.strategy(), *_rivals(form)]
        run = Run(form.rules, form.stakes, strategies, _rounds(form), form.seed("seed"), None)
    paced = _PacedRun(run)
    runs[paced.key] = paced
    if len(runs) > MOST_RUNS:
        runs.popitem(last=False)
    return paced.report()


@router.post("/lab-step")
def step(form: TheForm, request: Request) -> RunReport:
    runs: Runs = request.app.state.lab
    paced = runs.pop(form["run"], None)
    if paced is None:
        raise StaleError("That run is over, since the engine started afresh. Press Run again.")
    runs[paced.key] = paced
    if form["stop"]:
        paced.stop()
    else:
        paced.step()
    return paced.report()


@router.post("/trips")
def trips(form: TheForm) -> Panel:
    seed = form.seed("seed")
    exact = planned_trip(form)
    return panel(trips_view(form.read("trips", lambda count: simulate_trips(exact, count, seed))))
