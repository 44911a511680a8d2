"""The site on real hosts, over a connection that is cut, and in browsers that lack something."""

import re
import socket
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.pages import deal, kept_offline, press, quiet, visit
from tests.helpers import need_program
from tools.preview import Link, serving_files

pytestmark = pytest.mark.timeout(300)
LOST = re.compile("the connection was lost", re.IGNORECASE)
# Every file that is fetched in a way of its own, in the order in which they are needed.
PAGE_FILES = ["main.js", "app/state.js", "site.css", "site/client.js"]
ENGINE_FILES = [
    "worker.js",
    "build.js",
    "pyodide.js",
    "runtime.bin",
    "python.bin",
    "library.bin",
    "table.bin",
    "counting.bin",
    "app.bin",
    "offline.js",
    "icon-512.png",
]


@pytest.fixture
def tab(browser):
    with browser.new_context() as context:
        yield context.new_page()


def play_a_round(tab):
    deal(tab)
    press(tab, "Play")
    expect(tab.locator("#banner")).not_to_be_empty()


def hold_back_the_engine(tab):
    """How it works and the first view of Odds are ready made, so they need none."""
    tab.context.route("**/site/worker.js", lambda route: None)


def times_asked(link, name):
    return sum(path.endswith(name) for path in link.asked)


def wait_until(tab, holds):
    for _ in range(1200):
        if holds():
            return
        tab.wait_for_timeout(100)
    pytest.fail("It never happened.")


@pytest.mark.parametrize("name", PAGE_FILES)
def test_a_page_whose_file_is_cut_says_so_and_goes_on_later(tab, built_site, name):
    hold_back_the_engine(tab)
    link = Link(cut={name})
    with serving_files(built_site, link) as address:
        tab.goto(address + "how/", wait_until="commit")
        expect(tab.locator("body")).to_contain_text(LOST)
        link.cut.clear()
        expect(tab.locator("#cut")).to_have_count(0)
        expect(tab.locator("article")).to_contain_text("Q-6-4")


def test_a_page_is_not_reloaded_while_the_network_is_down(tab, built_site):
    link = Link(cut={"app/state.js", "worker.js"}, cached=True)
    with serving_files(built_site, link) as address:
        tab.goto(address + "how/", wait_until="commit")
        expect(tab.locator("#cut")).to_be_visible()
        link.down = True
        tab.wait_for_timeout(2500)
        assert tab.url == address + "how/"
        expect(tab.locator("#cut")).to_be_visible()
        link.cut.remove("app/state.js")
        link.down = False
        expect(tab.locator("article")).to_contain_text("Q-6-4")


def test_each_file_of_the_engine_that_is_cut_is_said_so_and_fetched_later(tab, built_site):
    link = Link(cut=set(ENGINE_FILES))
    with serving_files(built_site, link) as address:
        tab.goto(address, wait_until="commit")
        for name in ENGINE_FILES:
            wait_until(tab, lambda name=name: times_asked(link, name) >= 2)
            expect(tab.locator("body")).to_contain_text(LOST)
            link.cut.remove(name)
        kept_offline(tab)
        quiet(tab)
        expect(tab.locator("body")).not_to_contain_text(LOST)
        play_a_round(tab)


def test_a_chart_is_drawn_once_the_network_is_back(tab, built_site):
    hold_back_the_engine(tab)
    link = Link(cut={"plotly.js"})
    with serving_files(built_site, link) as address:
        tab.goto(address + "how/")
        expect(tab.locator(".plot").first).to_contain_text("when the connection is back")
        link.cut.clear()
        expect(tab.locator(".plot .main-svg").first).to_be_visible()
        expect(tab.locator(".plot").first).not_to_contain_text("connection")


def test_webassembly_without_memory_is_said_so(browser, built_site):
    too_few_pages = "--js-flags=--wasm-max-mem-pages=16"
    launch = browser.browser_type.launch
    with (
        serving_files(built_site) as address,
        launch(executable_path=browser.executable, args=[too_few_pages]) as small,
    ):
        tab = small.new_page()
        tab.goto(address)
        expect(tab.locator("main")).to_contain_text("could not give the engine the memory")


def test_the_list_of_games_has_its_edges_without_a_count(tab, built_site):
    tab.context.route("**/counting.bin", lambda route: None)
    with serving_files(built_site) as address:
        tab.goto(address + "odds/")
        tab.locator(".game-field").click()
        expect(tab.locator("#picker .game", has_text="Four Card Poker")).to_contain_text("2.79%")


def test_odds_open_without_what_safari_16_lacks(tab, built_site):
    hold_back_the_engine(tab)
    tab.add_init_script("delete Response.json")
    with serving_files(built_site) as address:
        tab.goto(address + "odds/")
        expect(tab.locator("#cost .lead")).to_contain_text("costs 0.70")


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
    (scratch / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid {scratch}/pid; events {{}}
        http {{
          include /etc/nginx/mime.types; default_type application/octet-stream;
          access_log off; {temporary}
          server {{ listen 127.0.0.1:{port}; root {folder}; }}
        }}""")
    command = [program, "-e", scratch / "errors", "-c", scratch / "nginx.conf"]
    with subprocess.Popen(command) as server:
        try:
            while not (scratch / "pid").exists():
                assert server.poll() is None, (scratch / "errors").read_text()
            yield f"http://127.0.0.1:{port}/"
        finally:
            server.terminate()


@pytest.mark.parametrize("kind", ["nginx", "redirects"])
def test_behind_a_host_and_then_offline(tab, built_site, tmp_path, kind):
    if kind == "nginx":
        host = nginx(built_site, tmp_path)
    else:
        host = serving_files(built_site, Link(redirects=True))
    with host as address:
        visit(tab, address + "play")
        kept_offline(tab)
    for page in ("play", "", "play/index.html"):
        tab.goto(address + page)
        expect(tab).to_have_title(re.compile("· threecard"))
    quiet(tab)
    play_a_round(tab)
