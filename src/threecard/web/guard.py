"""Keeps other sites' pages away from the local server, and bounds what a request may send."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from threecard.core.files import MAX_TEXT_BYTES
from threecard.web.refusals import error_text

MOST_BODY_BYTES = MAX_TEXT_BYTES + 48_000  # the largest paste, and the rest of its request
# Each of these streams its body to disk, under a limit of its own.
UPLOAD_PATHS = ("/ui/audit", "/ui/table-file")
_OUR_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?", re.IGNORECASE)
_HEADERS = {
    # Plotly writes its own styles, so those may be inline. Scripts may not.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def refusal(status: int, message: str) -> JSONResponse:
    return JSONResponse({"error": error_text(message)}, status)


def _foreign(headers: Headers) -> JSONResponse | None:
    host = headers.get("host", "")
    if not _OUR_HOST.fullmatch(host):
        return refusal(
            400, "The Host header is not this machine. Open the app at 127.0.0.1 or localhost."
        )
    embedded = (
        headers.get("sec-fetch-site") in ("cross-site", "same-site")
        and headers.get("sec-fetch-mode") != "navigate"
    )
    if embedded or headers.get("origin", f"http://{host}") != f"http://{host}":
        return refusal(
            403, "The request's Origin is another site. Only the app's own pages may call it."
        )
    return None


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        size = 0

        async def receive_within_limit() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > MOST_BODY_BYTES and scope["path"] not in UPLOAD_PATHS:
                raise HTTPException(413, "The request is above the limit of 1 MB.")
            return message

        app = _foreign(Headers(scope=scope)) or self.app
        await app(scope, receive_within_limit, send_with_headers)
