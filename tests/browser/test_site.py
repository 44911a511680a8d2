"""What only the static site has to do: start, store, work offline and upgrade."""

import json
import random
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.pages import card_names, deal, downloaded, engine, follow, press, reload, table_of, visit
from tests.helpers import DATA, EVERY_BET, FAMILY, assert_ledger_balances, cli_json
from threecard.store.database import Database
from tools import site
from tools.preview import serving_files

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]
on_the_site = pytest.mark.parametrize("host", ["site"])


def kept_offline(page):
    page.evaluate("navigator.serviceWorker.ready.then(() => true)")


@on_the_site
def test_how_it_works_and_the_standard_odds_need_no_engine(page):
    page.context.route("**/engine.zip", lambda route: None)  # which never answers
    page.goto("how")
    expect(page.locator("article")).to_contain_text("3.37% of your Ante")
    page.get_by_role("navigation").get_by_role("link", name="Odds").click()
    expect(page.locator("#cost .lead")).to_contain_text("this table costs 0.70")
    expect(page.locator("#working")).to_contain_text("the engine")


@on_the_site
def test_figures_equal_the_native_ones_from_one_start_of_the_engine(page, monkeypatch):
    monkeypatch.chdir(DATA)
    started = []
    page.on("worker", started.append)
    visit(page, "play")
    every_bet = " ".join(f"--bet {bet}={cents / 100}" for bet, cents in EVERY_BET.items())
    for options in (every_bet, *(row["options"] for row in FAMILY["rounds"] + FAMILY["reads"])):
        native = cli_json(f"odds {options}")
        ours = engine(page, "POST api/v1/odds", {"rules": native["rules"], "cents": native["cents"]})
        assert ours["round"] == native["round"]
    trip = {"cents": {"ante": 1000, "pair-plus": 500}, "rounds": 180}
    for route, more, options, keys in (
        ("risk", {"bankroll_cents": 30_000}, "--bankroll 300", ("bust", "ahead")),
        ("luck", {"net_cents": -50_000}, "--net -500", ("at_least", "at_most")),
    ):
        ours = engine(page, f"POST api/v1/{route}", trip | more)
        native = cli_json(f"{route} --bet ante=10 --bet pair-plus=5 --rounds 180 {options}")
        assert [ours[key] for key in keys] == pytest.approx([native[key] for key in keys], abs=1e-8, rel=0)
    follow(page, "Odds", "How it works", "Play")
    assert len(started) == 1


@on_the_site
def test_twenty_tabs_closed_at_random_moments_lose_no_cent(page):
    dice, shown = random.Random(1), 0
    visit(page, "play")
    for _ in range(20):
        tab = page.context.new_page()
        visit(tab, "play")
        assert table_of(tab)["seats"][0]["rounds"] >= shown
        for window in (tab, page):  # both hammer at the same rounds
            window.evaluate(
                "window.hammer ??= setInterval("
                "() => document.querySelector('#deal, [aria-keyshortcuts=F]').click(), 30)"
            )
        tab.wait_for_timeout(dice.uniform(0, 400))
        shown = int(re.search(r"over (\d+) round", tab.locator("#totals").inner_text())[1])
        tab.close()
        page.evaluate("clearInterval(window.hammer); window.hammer = undefined")
    follow(page, "History")
    page.get_by_text("Save this table to a file").click()
    with Database.scratch_copy(downloaded(page, page.get_by_text("Save the table")).read_bytes()) as saved:
        assert_ledger_balances(saved)
        with saved.reading() as sql:
            assert sql.execute("SELECT count(*) FROM rounds").fetchone()[0] >= shown > 10


def tamper_with_the_worker(page, script):
    def serve(route):
        route.fulfill(response=(reply := route.fetch()), body=script + reply.text())

    page.context.route("**/site/storage.js", serve)


@on_the_site
def test_storage_that_is_denied_is_said_so(page):
    tamper_with_the_worker(page, "indexedDB.open = () => { throw new DOMException('', 'SecurityError'); };")
    visit(page, "play")
    expect(page.locator("#warning")).to_contain_text("does not allow storage")
    deal(page)
    cards = card_names(page, "seat-cards")
    follow(page, "Odds", "Trip")
    page.get_by_label("Hours of play").fill("1500")
    page.get_by_role("textbox", name="Bankroll").fill("90000")
    expect(page.locator("#working")).to_contain_text("Planning the trip")
    press(page, "Stop this work")  # which replaces the worker that held the table
    page.get_by_role("link", name="Play", exact=True).click()
    assert len(cards) == len(table_of(page)["round"]["hands"][0]["cards"]) == 3


@on_the_site
def test_a_move_that_cannot_be_stored_is_not_made(page):
    tamper_with_the_worker(
        page, "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); };"
    )
    visit(page, "play")
    deal(page)
    expect(page.locator("#refusal")).to_contain_text("storage is full")
    assert table_of(page)["next_round"] == 1


def test_offline_a_reload_in_mid_round_and_an_upgrade(browser, built_site, tmp_path):
    shutil.copytree(built_site, folder := tmp_path / "host" / "app")
    with browser.new_context() as context:
        page = context.new_page()
        with serving_files(tmp_path / "host") as address:
            visit(page, address + "app/")
            kept_offline(page)
            deal(page)
            cards = card_names(page, "seat-cards")

            (files,) = folder.glob("v-*")
            files = shutil.move(files, tmp_path / "files")
            with (files / "static" / "main.js").open("a") as script:
                script.write("document.documentElement.dataset.newer = 'yes';")
            version = site.publish(files, folder)
            (folder / version / "plotly.js").rename(tmp_path / "late.js")  # an upload that is not yet whole
            update = """async () => {
              const kept = await navigator.serviceWorker.getRegistration();
              await kept.update();
              const next = kept.installing ?? kept.waiting;
              while (next && !['activated', 'redundant'].includes(next.state))
                await new Promise((go) => setTimeout(go, 50));
            }"""
            page.evaluate(update)
            reload(page)
            expect(page.locator("html[data-newer]")).to_have_count(0)
            (tmp_path / "late.js").rename(folder / version / "plotly.js")
            page.evaluate(update)
        reload(page)  # with the host gone
        expect(page.locator("html[data-newer]")).to_have_count(1)
        assert card_names(page, "seat-cards") == cards
        press(page, "Play")
        expect(page.locator("#bankroll .main-svg").first).to_be_visible()
        visit(page, address + "app/odds?rules=original&pair-plus=5")
        expect(page.locator("#details")).to_contain_text("2.32%")


def test_over_plain_http_it_runs_without_offline(browser, built_site):
    """A name that is not the loopback's own makes the browser treat our file server as insecure."""
    rule = "--host-resolver-rules=MAP plain.test 127.0.0.1"
    path = browser.executable
    with (
        serving_files(built_site) as address,
        browser.browser_type.launch(executable_path=path, args=[rule, "--no-proxy-server"]) as other,
    ):
        page = other.new_page()
        visit(page, address.replace("127.0.0.1", "plain.test"))
        assert page.evaluate("isSecureContext") is False
        deal(page)
        reload(page)
        expect(page.locator("#deciding")).to_be_visible()


def test_it_carries_its_licences_and_can_be_installed(built_site):
    (files,) = built_site.glob("v-*")
    licences = (files / "licences.txt").read_text(encoding="utf-8").lower()
    pins = (site.HERE / "site-packages.txt").read_text().splitlines()
    names = [pin.partition("==")[0].lower().replace("-", "_") for pin in pins if "==" in pin]
    assert [name for name in (*names, "pyodide", "plotly.js") if name not in licences] == []
    manifest = json.loads((built_site / "manifest.json").read_text())
    assert [(built_site / icon["src"]).is_file() for icon in manifest["icons"]] == [True, True]
