"""The site on real hosts, and over a connection that is cut."""

import re
import socket
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.pages import deal, kept_offline, press, quiet, visit
from tests.helpers import need_program
from tools.preview import Link, serving_files

pytestmark = [pytest.mark.slow, pytest.mark.timeout(300)]
# Every file that is fetched in a way of its own. The pages' other modules and styles come as `state.js` and `site.css`.
BEFORE_THE_DEAL = [
    *("main.js", "app/state.js", "site.css", "site/client.js", "worker.js", "build.js"),
    *("pyodide.js", "runtime.bin", "python.bin", "library.bin", "table.bin"),
]
AFTERWARDS = ["counting.bin", "app.bin", "plotly.js", "offline.js", "icon-512.png"]


@pytest.fixture
def tab(browser):
    with browser.new_context() as context:
        yield context.new_page()


def play_a_round(tab):
    deal(tab)
    press(tab, "Play")
    expect(tab.locator("#banner")).not_to_be_empty()


@pytest.mark.parametrize("name", BEFORE_THE_DEAL + AFTERWARDS)
def test_a_file_that_is_cut_is_said_so_and_fetched_later(tab, built_site, name):
    with serving_files(built_site, link := Link(cut={name})) as address:
        tab.goto(address, wait_until="commit")
        expect(tab.locator("body")).to_contain_text(
            re.compile("the connection was lost", re.IGNORECASE)
        )
        link.cut.clear()
        expect(tab.locator("#deal")).to_be_visible()
        if name in AFTERWARDS:
            kept_offline(tab)
        quiet(tab)
        expect(tab.locator("body")).not_to_contain_text("connection was lost")
        assert sum(path.endswith("python.bin") for path in link.asked) == 1 or name == "python.bin"


@contextmanager
def nginx(folder, scratch):
    program = need_program("nginx", "/usr/sbin/nginx")
    with socket.socket() as spare:
        spare.bind(("127.0.0.1", 0))
        port = spare.getsockname()[1]
    temporary = " ".join(
        f"{kind}_temp_path {scratch};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (scratch / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {scratch}/pid; events {{}} http {{ include /etc/nginx/mime.types; "
        f"default_type application/octet-stream; access_log off; {temporary} "
        f"server {{ listen 127.0.0.1:{port}; root {folder}; }} }}"
    )
    with subprocess.Popen(
        [program, "-e", scratch / "errors", "-c", scratch / "nginx.conf"]
    ) as server:
        try:
            while not (scratch / "pid").exists():
                assert server.poll() is None, (scratch / "errors").read_text()
            yield f"http://127.0.0.1:{port}/"
        finally:
            server.terminate()


@pytest.mark.parametrize("kind", ["nginx", "redirects"])
def test_behind_a_host_and_then_offline(tab, built_site, tmp_path, kind):
    with (
        nginx(built_site, tmp_path)
        if kind == "nginx"
        else serving_files(built_site, Link(redirects=True)) as address
    ):
        visit(tab, address + "play")
        kept_offline(tab)
    for page in ("play", "", "play/index.html"):
        visit(tab, address + page)
    play_a_round(tab)
    visit(tab, address + "odds?rules=original&pair-plus=5")
    expect(tab.locator("#details")).to_contain_text("2.32%")
