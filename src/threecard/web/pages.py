"""The pages. They know no rules and no odds: those come from the routes beside this one."""

from functools import cache
from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import FileResponse, HTMLResponse, RedirectResponse

from threecard.present.guide import guide_figures
from threecard.present.html import TEMPLATES, environment, plotly_script

router = APIRouter()
_OWN_TEMPLATES = Path(__file__).parent / "templates"
_PAGES = {
    "/play": "play",
    "/play/drill": "drill",
    "/play/card": "card",
    "/play/history": "history",
    "/odds": "odds",
    "/lab": "lab",
    "/how": "how",
}


@cache
def _render(path: str) -> str:
    name = _PAGES[path]
    return (
        environment(_OWN_TEMPLATES)
        .get_template(f"{name}.html")
        .render(path=path, **(guide_figures() if name == "how" else {}))
    )


def _add_page(path: str) -> None:
    @router.get(path)
    def page() -> HTMLResponse:
        return HTMLResponse(_render(path))


for _path in _PAGES:
    _add_page(_path)


@router.get("/")
def home() -> RedirectResponse:
    return RedirectResponse("/play")


@router.get("/plotly.js")
def plotly() -> FileResponse:
    return FileResponse(plotly_script(), media_type="text/javascript")


@router.get("/blocks.css")
def block_styles() -> FileResponse:
    return FileResponse(TEMPLATES / "blocks.css", media_type="text/css")
