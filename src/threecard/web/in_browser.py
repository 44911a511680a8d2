"""The engine, called from the static site's worker under Pyodide instead of served over HTTP.

The table's own few routes call the table directly, so that a hand can be dealt before the web
framework has been fetched, which saves seconds on a first visit. The rest go through the app.
"""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from threecard.core.errors import StoppedError, StoreError, ThreecardError
from threecard.core.progress import Listener, listening
from threecard.present.blocks import Json
from threecard.present.views.table import rule_sets_json, table_json
from threecard.table import coach
from threecard.table.store.database import FILE_NAME, Database
from threecard.table.store.saved_rules import saved_rules
from threecard.table.store.table import Table
from threecard.web.refusals import refused

# Hears a task and the share of it that is done, and returns whether to go on.
Reporter = Callable[[str, float | None], bool]

_ROUTES: dict[str, Callable[[Table, Json], object]] = {
    "GET api/v1/rules": lambda table, _: rule_sets_json(saved_rules(table.database)),
    "GET api/v1/table": lambda table, _: table_json(table.state()),
    "POST api/v1/table/deal": lambda table, body: table_json(
        table.deal(
            body["round"],
            {int(seat): cents for seat, cents in body["bets"].items()},
            fingerprint=body.get("fingerprint"),
        )
    ),
    "POST api/v1/table/decision": lambda table, body: table_json(
        table.decide(body["round"], body["seat"], body["action"])
    ),
}
_TOO_LARGE = StoreError("This device has too little memory for that. The installed app can do it.")


class Engine:
    """What the worker calls. The worker itself keeps the database's file in browser storage."""

    def __init__(self, folder: str) -> None:
        self.status = 0  # the HTTP status of the last reply
        self._folder = folder
        self._table: Table | None = None
        self._app: Any = None

    def commits(self) -> int:
        return self._table.database.commits if self._table else 0

    def close(self) -> None:
        if self._table:
            self._table.database.close()

    def open(self) -> str | None:
        """Open the table in the folder, or a new one. Return what is wrong with it, if anything."""
        try:
            self._table = Table(Database(self._folder, shown_as="It"))
        except StoreError as error:
            # This file is only a copy of what is stored.
            (Path(self._folder) / FILE_NAME).unlink()
            self.open()
            return (
                "The table in this browser's storage cannot be opened, and was left as it is. "
                f"{error}"
            )
        if self._app:
            self._app.state.table = self._table
        return None

    def needs_the_app(self, route: str) -> bool:
        return route not in _ROUTES

    def count_ahead(self) -> None:
        """Count the open round's game now, so that its first decision need not wait."""
        assert self._table
        dealt = self._table.state().open_round
        if dealt and dealt.rules.shape.seat_cards == 3:
            coach.count_ahead(dealt)

    def start_the_app(self) -> None:
        import anyio.to_thread

        from threecard.web.app import create_app

        async def run_inline(function: Callable[..., Any], *arguments: Any, **_: Any) -> Any:
            return function(*arguments)

        assert self._table
        # FastAPI runs each route in a thread, and Pyodide has none.
        anyio.to_thread.run_sync = run_inline  # type: ignore[assignment]
        self._app = create_app(self._table)

    def move(self, route: str, body: str, report: Reporter) -> str:
        """Answer one of the table's own routes, in JSON."""
        assert self._table
        try:
            with listening(_stoppable(report)):
                reply = _ROUTES[route](self._table, json.loads(body or "{}"))
            self.status = 200
        except (ThreecardError, MemoryError) as error:
            self.status, reply = refused(_TOO_LARGE if isinstance(error, MemoryError) else error)
        return json.dumps(reply)

    async def answer(self, route: str, body: Any, report: Reporter) -> bytes:
        """Answer any route through the ASGI app. `body` is a JavaScript array of bytes."""
        import asyncio

        method, address = route.split(" ")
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
        unread: list[Json] = [{"type": "http.request", "body": body.to_bytes()}]
        sent: list[Json] = []

        async def receive() -> Json:
            # The next message would be a disconnection, and this client never goes away.
            return unread.pop() if unread else await asyncio.Future()

        async def send(message: Json) -> None:
            sent.append(message)

        try:
            with listening(_stoppable(report)):
                await self._app(scope, receive, send)
        except MemoryError:
            self.status, reply = refused(_TOO_LARGE)
            return json.dumps(reply).encode()
        self.status = sent[0]["status"]
        return b"".join(message.get("body", b"") for message in sent[1:])


def _stoppable(report: Reporter) -> Listener:
    def hear(task: str, share: float | None) -> None:
        if not report(task, share):
            raise StoppedError("The work was stopped.")

    return hear
