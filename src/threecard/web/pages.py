"""Every address serves the same frame, whose script draws the view."""

from functools import cache
from pathlib import Path

from fastapi import APIRouter, Request
from fastapi.responses import FileResponse, HTMLResponse, RedirectResponse

from threecard.present.render.html import TEMPLATES, environment, plotly_script
from threecard.present.views.guide import guide_figures
from threecard.web.odds_panels import Panel

frames = APIRouter()
router = APIRouter()
STATIC = Path(__file__).parent / "static"
PAGES = (
    "play",
    "play/drill",
    "play/card",
    "play/history",
    "odds",
    "odds/bet",
    "odds/compare",
    "odds/hands",
    "odds/trip",
    "odds/coupon",
    "odds/bank",
    "odds/analyst",
    "lab",
    "how",
)
_OWN_TEMPLATES = Path(__file__).parent / "templates"


def frame(path: str, *, root: str = "/", site: str = "", **loading: object) -> str:
    """Return a page's HTML.

    `root` leads from the page to the app's top folder. On the static site, `site` names the
    folder of its files, and `loading` says how its scripts start.
    """
    template = environment(_OWN_TEMPLATES).get_template("frame.html")
    return template.render(loading, path=path, root=root, site=site)


def _page(request: Request) -> HTMLResponse:
    return HTMLResponse(frame(request.url.path.removeprefix("/")))


for _path in PAGES:
    frames.get(f"/{_path}")(_page)


@router.get("/how")
@cache
def guide() -> Panel:
    return {"html": environment(_OWN_TEMPLATES).get_template("guide.html").render(guide_figures())}


@frames.get("/")
def home() -> RedirectResponse:
    return RedirectResponse("/play")


@frames.get("/plotly.js")
def plotly() -> FileResponse:
    return FileResponse(plotly_script(), media_type="text/javascript")


@frames.get("/blocks.css")
def block_styles() -> FileResponse:
    return FileResponse(TEMPLATES / "blocks.css", media_type="text/css")
