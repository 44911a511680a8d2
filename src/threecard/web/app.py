"""Puts the app together. `/api/v1` is public and stays compatible; `/ui` serves our own pages and may change."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from threecard.core.errors import StaleError, StoreError, ThreecardError
from threecard.core.progress import listening
from threecard.core.version import VERSION
from threecard.present.blocks import Json
from threecard.store.table import Table
from threecard.web import analyst_panels, lab_runs, odds_api, odds_panels, pages, play_panels, setup_panels, table_api
from threecard.web.guard import Guard, refusal

_STATUS: dict[type, int] = {StaleError: 409, StoreError: 503}


class Refusal(BaseModel):
    error: str


def create_app(table: Table) -> FastAPI:
    working: Json = {}

    def hear(task: str, share: float | None) -> None:
        if share is None:
            working["notice"] = task
        elif share < 1:
            working.update(task=task, share=share)
        else:
            working.clear()

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with listening(hear):
            yield

    app = FastAPI(
        title="threecard",
        version=VERSION,
        description="Money is integer cents of fun credits. An exact value is a fraction as text, such as `402/5525`.",
        docs_url=None,  # those pages load scripts from a CDN
        redoc_url=None,
        lifespan=lifespan,
    )
    app.state.table, app.state.lab = table, lab_runs.Lab()
    for public in (table_api, odds_api):
        refused: dict[int | str, Json] = {"4XX": {"model": Refusal, "description": "Refused, and nothing changed."}}
        app.include_router(public.router, prefix="/api/v1", responses=refused)
    for private in (setup_panels, play_panels, odds_panels, analyst_panels, lab_runs):
        app.include_router(private.router, prefix="/ui", include_in_schema=False)
    app.include_router(pages.router, include_in_schema=False)

    @app.get("/ui/working", include_in_schema=False)
    async def slow_work() -> Json:
        """What the engine is busy with, for a page that has been kept waiting. A notice is handed out once."""
        return {**working, "notice": working.pop("notice", None)}

    mimetypes.add_type("text/javascript", ".js")  # Windows may have it registered as plain text
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    for kind in (ThreecardError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(Guard)
    return app


def _fault_words(fault: Json) -> str:
    if fault["type"] == "json_invalid" or fault["loc"] == ("body",):
        return "The body must be a valid JSON object, sent with Content-Type: application/json"
    unknown = "not a field of this request; /openapi.json lists them"
    return (
        f"{'.'.join(map(str, fault['loc']))[:100]}: {unknown if fault['type'] == 'extra_forbidden' else fault['msg']}"
    )


async def _refuse(_: Request, error: Exception) -> JSONResponse:
    if isinstance(error, HTTPException):
        return refusal(error.status_code, str(error.detail))
    if isinstance(error, RequestValidationError):
        return refusal(422, "; ".join(map(_fault_words, error.errors()[:3])) + ".")
    return refusal(_STATUS.get(type(error), 422), str(error), getattr(error, "field", None))
