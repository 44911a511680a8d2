"""The one place where heavy work is bounded and cancelled.

A route that may count for long takes a turn here. Once its client has gone, its time is up or the
server is closing, its work stops at the engine's next report of progress. A move at the table is
watched in the same way, but never waits.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass

from fastapi import APIRouter, Depends, HTTPException, Request
from typing_extensions import TypedDict

from threecard.core.errors import LimitError, StoppedError
from threecard.core.progress import listening

MOST_AT_ONCE = 2
MOST_WAITING = 200
MOST_SECONDS = 600
router = APIRouter()


class Progress(TypedDict):
    task: str
    share: float | None


@dataclass(eq=False)
class Job:
    key: str  # chosen by the page, to ask how it is going
    progress: Progress
    deadline: float = float("inf")
    stopped: bool = False

    def hear(self, task: str, share: float | None) -> None:
        if self.stopped:
            raise StoppedError("The work was stopped.")
        if time.monotonic() > self.deadline:
            raise LimitError(
                f"That took more than the limit of {MOST_SECONDS} seconds. "
                "Use the command line for it."
            )
        self.progress = Progress(task=task, share=share)

    async def stop_when_gone(self, request: Request) -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        self.stopped = True


class Work:
    def __init__(self) -> None:
        self.jobs: set[Job] = set()
        self._turns = asyncio.Semaphore(MOST_AT_ONCE)

    def stop_all(self) -> None:
        for job in tuple(self.jobs):
            job.stopped = True

    @asynccontextmanager
    async def turn(self, request: Request, *, at_once: bool = False) -> AsyncIterator[None]:
        """Wait for a turn, and watch the work. The request's body must have been read."""
        if not at_once and sum(not job.stopped for job in self.jobs) >= MOST_WAITING:
            raise HTTPException(
                429, f"{MOST_WAITING} requests are already waiting. Try again when some have ended."
            )
        waiting = Progress(task="Waiting for other work to end", share=None)
        job = Job(request.headers.get("work-key", ""), waiting)
        watcher = asyncio.create_task(job.stop_when_gone(request))
        self.jobs.add(job)
        try:
            async with nullcontext() if at_once else self._turns:
                job.deadline = time.monotonic() + MOST_SECONDS
                job.hear("Counting", None)
                with listening(job.hear):
                    yield
        finally:
            job.stopped = True
            self.jobs.remove(job)
            watcher.cancel()


async def _take_a_turn(request: Request) -> AsyncIterator[None]:
    async with request.app.state.work.turn(request):
        yield


async def _be_watched(request: Request) -> AsyncIterator[None]:
    async with request.app.state.work.turn(request, at_once=True):
        yield


# These are given as the `dependencies` of a route or a router.
HEAVY = [Depends(_take_a_turn)]
WATCHED = [Depends(_be_watched)]


@router.get("/working")
async def progress(request: Request, key: str) -> Progress:
    work: Work = request.app.state.work
    for job in work.jobs:
        if job.key == key:
            return job.progress
    return Progress(task="Counting", share=None)
