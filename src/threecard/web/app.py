"""Puts the app together. `/api/v1` is public. `/ui` serves our own pages, and may change."""

import mimetypes

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from threecard.core.errors import ThreecardError
from threecard.core.version import VERSION
from threecard.present.blocks import Json
from threecard.table.store.table import Table
from threecard.web import (
    analyst_panels,
    lab_runs,
    odds_api,
    odds_panels,
    pages,
    play_panels,
    setup_panels,
    table_api,
    work,
)
from threecard.web.guard import Guard, refusal
from threecard.web.refusals import refused

# Windows takes these from its registry, where other programs may have changed them.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_PAGE_MODULES = (
    setup_panels,
    play_panels,
    odds_panels,
    analyst_panels,
    lab_runs,
    work,
    pages,
)


class Refusal(BaseModel):
    error: str


def create_app(table: Table, *, describe_pages: bool = False) -> FastAPI:
    """Make the app. With `describe_pages`, its OpenAPI description covers `/ui` too."""
    app = FastAPI(
        title="threecard",
        version=VERSION,
        description="Money is integer cents of fun credits. "
        "An exact value is a fraction as text, such as `402/5525`.",
        docs_url=None,  # those pages load scripts from a CDN
        redoc_url=None,
    )
    app.state.table = table
    app.state.lab = lab_runs.Runs()
    app.state.work = work.Work()
    refusals: dict[int | str, Json] = {
        "4XX": {"model": Refusal, "description": "Refused, and nothing changed."}
    }
    for public in (table_api, odds_api):
        app.include_router(public.router, prefix="/api/v1", responses=refusals)
    for private in _PAGE_MODULES:
        app.include_router(private.router, prefix="/ui", include_in_schema=describe_pages)
    app.include_router(pages.frames, include_in_schema=False)
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=pages.STATIC, check_dir=False))
    for kind in (ThreecardError, RequestValidationError, HTTPException, ClientDisconnect):
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(Guard)
    return app


def _fault_words(fault: Json) -> str:
    if fault["type"] == "json_invalid" or fault["loc"] == ("body",):
        return "The body must be a valid JSON object, sent with Content-Type: application/json"
    place = ".".join(map(str, fault["loc"]))[:100]
    if fault["type"] == "extra_forbidden":
        return f"{place}: not a field of this request; /openapi.json lists them"
    return f"{place}: {fault['msg']}"


async def _refuse(_: Request, error: Exception) -> JSONResponse:
    if isinstance(error, HTTPException):
        return refusal(error.status_code, str(error.detail))
    if isinstance(error, RequestValidationError):
        return refusal(422, "; ".join(map(_fault_words, error.errors()[:3])) + ".")
    if isinstance(error, ClientDisconnect):
        return refusal(400, "The request was cut off before its end.")
    status, body = refused(error)
    return JSONResponse(body, status)
