"""Runs the app on loopback."""

import gc
import os
import socket
import sys
import threading
import webbrowser
from contextlib import closing, suppress
from types import FrameType

import uvicorn

from threecard.core.files import StrPath
from threecard.table.store.database import Database
from threecard.table.store.table import Table
from threecard.web.app import create_app

HOST = "127.0.0.1"


def listen(port: int) -> socket.socket:
    """Return a listening socket on `port`, or on any free one if that is taken."""
    # Naming the protocol makes asyncio turn off Nagle's delay, which would add 40 ms to a reply.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    # This lets a restart have its port back. On Windows it would share a port that is in use.
    if os.name == "posix":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((HOST, port))
    except OSError:
        listener.bind((HOST, 0))
    listener.listen(128)
    return listener


class Server(uvicorn.Server):
    def __init__(self, table: Table) -> None:
        self.app = create_app(table)
        config = uvicorn.Config(
            self.app, log_level="warning", timeout_graceful_shutdown=3, proxy_headers=False
        )
        super().__init__(config)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self.app.state.work.stop_all()
        super().handle_exit(sig, frame)


def _has_a_screen() -> bool:
    """Without a screen, `webbrowser` would start a text browser over our own terminal."""
    signs = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform != "linux" or any(map(os.environ.get, signs))


def serve(port: int, data: StrPath | None, *, open_browser: bool) -> None:
    with closing(Database(data)) as database, listen(port) as listener:
        server = Server(Table(database))
        chosen = listener.getsockname()[1]
        address = f"http://{HOST}:{chosen}/"
        if port not in (0, chosen):
            print(f"Port {port} is taken, so this is on port {chosen}.")
        print(
            f"threecard is at {address} (Ctrl-C stops it). Your table is kept in {database.path}",
            flush=True,
        )
        if open_browser and _has_a_screen():
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        # Otherwise a collection of all that was imported would now and then stall a request.
        gc.freeze()
        # A deal must not wait behind a long computation in another thread.
        sys.setswitchinterval(0.001)
        with suppress(KeyboardInterrupt):
            server.run([listener])
