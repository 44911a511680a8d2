"""The analyst's tools on the Odds page: paytable design, the math report and the audit."""

import re
import tempfile
from pathlib import Path
from typing import Literal

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from threecard import api
from threecard.analysis.audit.sheet import MOST_BYTES, too_large
from threecard.analysis.paytable_design import design_paytables, read_edge_range
from threecard.core.amounts import read_chance
from threecard.present.analyst_view import audit_view, design_view
from threecard.present.blocks import Json, Text
from threecard.rules.model import split_pair
from threecard.rules.stakes import read_bet_name
from threecard.web.inputs import TheForm, TheTable, blaming, find_rules
from threecard.web.odds_panels import panel

router = APIRouter()


@router.post("/design")
def design(form: TheForm) -> Json:
    rules = form.rules
    if len(rules.bets) == 1:
        return panel([Text("These rules offer no side bet to design.")])
    bet = form.read("design", lambda text: read_bet_name(rules, text or rules.bets[1]))
    form.read("edge", read_edge_range)
    with blaming("pins"):
        pins = [split_pair(text, "flush=4") for text in re.split(r";|,(?!\d)", form["pins"]) if text.strip()]
        return panel(design_view(design_paytables(rules, bet, form["edge"], pins, 10)))


@router.post("/report.{kind}")
def report(form: TheForm, kind: Literal["html", "xlsx"]) -> Response:
    form.read("confidence", lambda text: read_chance(text, what="a confidence"))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / f"report.{kind}"
        api.report(form.rules, path, cents=form.stakes, confidence=form["confidence"])
        return Response(path.read_bytes(), media_type="application/octet-stream")


@router.post("/audit")
async def audit(table: TheTable, request: Request, rules: str = "standard") -> Json:
    """The body is the log itself."""
    if int(request.headers.get("content-length", 0)) > MOST_BYTES:
        raise too_large()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "log"
        with path.open("wb") as file:
            async for part in request.stream():
                file.write(part)
                if file.tell() > MOST_BYTES:
                    raise too_large()
        return await run_in_threadpool(lambda: panel(audit_view(api.audit(find_rules(table, rules), path))))
