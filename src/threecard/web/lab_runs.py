"""The Lab's runs. Each deals on threads of its own, streams to its page, and stops when that page goes away."""

import asyncio
import json
import secrets
import threading
import time
from collections.abc import AsyncIterator
from functools import partial

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import StreamingResponse

from threecard.analysis.rig import choose_seed
from threecard.analysis.simulation import Run, reference_cents, rounds_for_precision
from threecard.analysis.trips import simulate_trips
from threecard.core.amounts import read_count, read_percent
from threecard.core.errors import LimitError
from threecard.present.blocks import Json
from threecard.present.charts import funnel_chart
from threecard.present.lab_view import simulation_view, speed_words, trips_view
from threecard.rules.strategy import read_strategy
from threecard.web.inputs import Form, TheForm, blaming
from threecard.web.odds_panels import panel, planned_trip

router = APIRouter()
MOST_RUNS = 2
MOST_ROUNDS = 10**10
_UPDATE_SECONDS = 0.25
_UNHEARD_SECONDS = 10  # a run that no page has asked about for this long is abandoned


class Lab:
    def __init__(self) -> None:
        self.runs: dict[str, Run] = {}
        self._places = threading.BoundedSemaphore(MOST_RUNS)

    def enter(self) -> None:
        if not self._places.acquire(timeout=1):  # a page that starts again has just told its last run to stop
            raise HTTPException(429, f"The Lab is already busy with {MOST_RUNS} runs. Stop one, or wait for it.")

    def leave(self) -> None:
        self._places.release()

    def stop_all(self) -> None:
        for run in tuple(self.runs.values()):
            run.stop.set()


class _Job(threading.Thread):
    def __init__(self, lab: Lab, run: Run) -> None:
        super().__init__(daemon=True)
        self.lab, self.dealing, self.key = lab, run, secrets.token_hex(8)
        self.heard = time.monotonic()
        self.ending: Json = {"error": "The run failed. The terminal that started threecard shows why."}

    def run(self) -> None:
        run = self.lab.runs[self.key] = self.dealing
        try:
            for _ in run.steps():
                if time.monotonic() - self.heard > _UNHEARD_SECONDS:
                    run.stop.set()
            self.ending = panel(simulation_view(run.result()))
        finally:
            del self.lab.runs[self.key]
            self.lab.leave()

    def progress(self) -> Json:
        run = self.dealing
        if not run.rounds:
            return {"run": self.key, "share": 0, "status": "Getting ready"}
        chart = funnel_chart(tuple(run.trace), run.exact, reference_cents(run.rig.stakes), run.wanted)
        status = f"{run.rounds:,} of {run.wanted:,} rounds, at {speed_words(run.rounds, run.seconds)}"
        return {"run": self.key, "share": run.rounds / run.wanted, "status": status, "figure": chart.figure}

    async def stream(self) -> AsyncIterator[str]:
        """Lines of JSON: progress, then the result."""
        try:
            while self.is_alive():
                self.heard = time.monotonic()
                yield json.dumps(self.progress()) + "\n"
                await asyncio.to_thread(self.join, _UPDATE_SECONDS)
            yield json.dumps(self.ending) + "\n"
        finally:
            self.dealing.stop.set()


def _rounds(form: Form) -> int:
    if form["until"] != "precision":
        return form.read("rounds", partial(read_count, what="the number of rounds", most=MOST_ROUNDS))
    precision = form.read("precision", partial(read_percent, what="a precision"))
    with blaming("precision"):
        rounds = rounds_for_precision(form.rules, form.stakes, form.strategy(), precision)
        if rounds > MOST_ROUNDS:
            raise LimitError(
                f"That takes {rounds:,} rounds, and the Lab deals up to {MOST_ROUNDS:,}. Use 'threecard simulate'."
            )
    return rounds


@router.post("/lab")
def start(form: TheForm, request: Request) -> StreamingResponse:
    lab: Lab = request.app.state.lab
    rounds, seed = _rounds(form), form.optional("seed", choose_seed)
    with blaming("compare"):
        others = [read_strategy(form.rules, name) for name in form["compare"].split(",") if name.strip()]
        job = _Job(lab, Run(form.rules, form.stakes, [form.strategy(), *others], rounds, seed, None))
    lab.enter()
    job.start()
    return StreamingResponse(
        job.stream(), media_type="application/x-ndjson", headers={"Lab-Seed": str(job.dealing.seed)}
    )


@router.post("/lab/{key}/stop")
async def stop(key: str, request: Request) -> Json:
    if run := request.app.state.lab.runs.get(key):
        run.stop.set()
    return {}


@router.post("/trips")
def trips(form: TheForm, request: Request) -> Json:
    lab: Lab = request.app.state.lab
    seed, exact = form.optional("seed", choose_seed), planned_trip(form)
    lab.enter()
    try:
        return panel(trips_view(form.read("trips", lambda count: simulate_trips(exact, count, seed))))
    finally:
        lab.leave()
