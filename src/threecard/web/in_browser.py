"""The same app, called from a web worker under Pyodide instead of served over HTTP."""

import asyncio
from collections.abc import Callable
from typing import Any

import anyio.to_thread
from starlette.types import Message

from threecard.core.errors import StoreError
from threecard.core.progress import Listener, listening
from threecard.store.database import Database
from threecard.store.table import Table
from threecard.web.app import create_app
from threecard.web.guard import refusal


async def _run_inline(function: Callable[..., Any], *arguments: Any, **_: Any) -> Any:
    return function(*arguments)


class Engine:
    """The worker keeps the database's content in the browser's storage. Bytes come from it as JavaScript arrays."""

    def __init__(self, folder: str) -> None:
        anyio.to_thread.run_sync = _run_inline  # type: ignore[assignment]  # FastAPI's way to a thread; there are none
        self._database = Database(folder)
        self._app = create_app(Table(self._database))
        self._new = self.content()
        self.status = 0  # of the last reply

    def commits(self) -> int:
        return self._database.commits

    def content(self) -> bytes:
        return self._database.as_bytes()

    def load(self, content: Any) -> str | None:
        """Take what is stored, or with nothing a new table. Returns what is wrong with it, if anything is."""
        try:
            with self._database.scratch_copy(content.to_bytes() if content else self._new) as stored:
                self._database.become(stored)
        except StoreError as error:
            return f"The table in this browser's storage cannot be opened, and was left as it is. {error}"
        return None

    async def answer(self, method: str, address: str, body: Any, listener: Listener) -> bytes:
        path, _, query = address.partition("?")
        scope = {
            "type": "http",
            "asgi": {"version": "3.0", "spec_version": "2.4"},
            "method": method,
            "scheme": "http",
            "path": f"/{path}",
            "query_string": query.encode(),
            "headers": [(b"host", b"localhost"), (b"content-type", b"application/json")],
        }
        unread: list[Message] = [{"type": "http.request", "body": body.to_bytes()}]
        sent: list[Message] = []

        async def receive() -> Message:
            return unread.pop() if unread else await asyncio.Future()  # this client never goes away

        async def send(message: Message) -> None:
            sent.append(message)

        try:
            with listening(listener):
                await self._app(scope, receive, send)
        except MemoryError:
            sent.clear()
            await refusal(503, "This device has too little memory for that. The installed app can do it.")(
                scope, receive, send
            )
        self.status = sent[0]["status"]
        return b"".join(message.get("body", b"") for message in sent[1:])
