"""A plain file server on loopback, for the site's tests and benchmarks."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

_PART_BYTES = 1 << 16


@dataclass
class Link:
    """How the files travel."""

    sent: list[int] = field(default_factory=list)  # the size of each part
    bytes_a_second: float = 0  # for all the files together; 0 is as fast as it goes
    # A reply stops half way if its address ends in one of these.
    cut: set[str] = field(default_factory=set)
    cached: bool = False  # the browser may keep a version's files, as most hosts allow
    down: bool = False  # every connection is closed with no reply
    asked: list[str] = field(default_factory=list)
    redirects: bool = False  # a folder's page is reached through its index.html
    turn: threading.Lock = field(default_factory=threading.Lock)


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, *arguments: Any, link: Link, directory: Path) -> None:
        self.link = link
        super().__init__(*arguments, directory=str(directory))

    def log_message(self, *_: object, **__: object) -> None:
        pass

    def end_headers(self) -> None:
        # A page is always asked for afresh, so that a new version is seen.
        if self.link.cached and "/v-" in self.path:
            self.send_header("Cache-Control", "max-age=600")
        super().end_headers()

    def send_head(self) -> Any:
        path, mark, query = self.path.partition("?")
        if self.link.down:
            return None
        self.link.asked.append(path)
        if not (self.link.redirects and path.endswith("/")):
            return super().send_head()
        self.send_response(302)
        self.send_header("Location", f"{path}index.html{mark}{query}")
        self.end_headers()
        return None

    def copyfile(self, source: Any, target: Any) -> None:
        content = source.read()
        if self.path.partition("?")[0].endswith(tuple(self.link.cut)):
            content = content[: len(content) // 2]
        for start in range(0, len(content), _PART_BYTES):
            part = content[start : start + _PART_BYTES]
            if self.link.bytes_a_second:
                with self.link.turn:
                    time.sleep(len(part) / self.link.bytes_a_second)
            target.write(part)
            self.link.sent.append(len(part))


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, *_: object) -> None:
        """A tab that is closed leaves its downloads half way."""


@contextmanager
def serving_files(folder: Path, link: Link | None = None) -> Iterator[str]:
    """Serve `folder` until the block ends, and yield its address."""
    handler = partial(_Handler, link=link or Link(), directory=folder)
    with _Server(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
