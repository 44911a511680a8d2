"""The analyst's tools on the Odds page: paytable design, the math report and the audit."""

import re
import tempfile
from functools import partial
from pathlib import Path
from typing import Literal

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from threecard import api
from threecard.analysis.design.paytables import (
    design_paytables,
    priced_by,
    read_designed,
    read_edge_range,
)
from threecard.core.amounts import read_chance
from threecard.core.names import normalize_name, split_pair
from threecard.game.settle import Stakes, unit_stakes
from threecard.logs.limits import MOST_BYTES
from threecard.present.views.audit import audit_view
from threecard.present.views.design import design_view
from threecard.web.inputs import Form, TheForm, TheTable, attributed_to, page_rules, uploaded
from threecard.web.odds_panels import Panel, panel
from threecard.web.work import HEAVY

router = APIRouter()
_DESIGNS_SHOWN = 10


@router.post("/design", dependencies=HEAVY)
def design(form: TheForm) -> Panel:
    rules = form.rules
    bet = form.read("design", partial(read_designed, rules))
    staked = priced_by(rules, bet)
    cents = {staked: form.stake(staked)} if staked in rules.bets and form.stake(staked) else None
    form.read("edge", read_edge_range)
    with attributed_to("pins"):
        pins = [
            split_pair(text, "flush=4")
            for text in re.split(r";|,(?!\d)", form["pins"])
            if normalize_name(text) not in ("", "none")
        ]
        designs = design_paytables(rules, bet, form["edge"], pins, _DESIGNS_SHOWN, cents)
    return panel(design_view(designs))


def _covered(form: Form) -> Stakes | None:
    """Return the stakes of the bets that a report covers, or None for every bet."""
    bet = form["report-bets"]
    if bet == "*":
        return form.stakes
    if bet not in form.rules.bets:
        return None
    return Stakes({bet: form.stake(bet) or unit_stakes(form.rules)[bet]})


@router.post("/report/{file}", dependencies=HEAVY)
def report(
    form: TheForm, file: Literal["report.html", "report.xlsx", "rack-card.html"]
) -> Response:
    form.read("confidence", lambda text: read_chance(text, what="a confidence"))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / file
        api.report(
            form.rules,
            path,
            cents=_covered(form),
            strategy=form.strategy().name,
            confidence=form["confidence"],
            seed=form.seed("report-seed"),
            rack_card=file == "rack-card.html",
        )
        return Response(path.read_bytes(), media_type="application/octet-stream")


@router.post("/audit")
async def audit(table: TheTable, request: Request, rules: str = "standard") -> Panel:
    """Audit the log that is the request's body."""
    async with uploaded(request, MOST_BYTES) as path, request.app.state.work.turn(request):
        return await run_in_threadpool(
            lambda: panel(audit_view(api.audit(page_rules(table, rules), path)))
        )
