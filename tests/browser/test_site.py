"""What only the static site has to do: start, store, work offline and upgrade."""

import json
import random
import re
import shutil

import httpx
import pytest
from playwright.sync_api import expect

import threecard as tc
from tests.browser.pages import (
    card_names,
    deal,
    downloaded,
    engine,
    follow,
    kept_offline,
    on_the_site,
    press,
    quiet,
    reload,
    table_of,
    visit,
)
from tests.helpers import (
    DATA,
    EVERY_BET,
    FAMILY,
    ROOT,
    assert_ledger_balances,
    cli,
    cli_json,
    serving,
)
from threecard.table.store.database import Database
from threecard.table.store.table import Table
from tools import site
from tools.preview import serving_files

pytestmark = pytest.mark.timeout(600)
RELEASED_TABLE = ROOT / "tests" / "compatibility" / "1.1.0" / "threecard.sqlite3"


@on_the_site
def test_how_it_works_and_the_standard_odds_need_no_engine(page):
    page.context.route("**/table.bin", lambda route: None)  # which never answers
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
        ours = engine(
            page, "POST api/v1/odds", {"rules": native["rules"], "cents": native["cents"]}
        )
        assert ours["round"] == native["round"]
    trip = {"cents": {"ante": 1000, "pair-plus": 500}, "rounds": 180}
    for route, more, options, keys in (
        ("risk", {"bankroll_cents": 30_000}, "--bankroll 300", ("bust", "ahead")),
        ("luck", {"net_cents": -50_000}, "--net -500", ("at_least", "at_most")),
    ):
        ours = engine(page, f"POST api/v1/{route}", trip | more)
        native = cli_json(f"{route} --bet ante=10 --bet pair-plus=5 --rounds 180 {options}")
        assert [ours[key] for key in keys] == pytest.approx(
            [native[key] for key in keys], abs=1e-8, rel=0
        )
    follow(page, "Odds", "How it works", "Play")
    assert len(started) == 1


@on_the_site
def test_tabs_closed_at_random_moments_lose_no_cent(page):
    dice = random.Random(1)
    shown = 0
    visit(page, "play")
    for _ in range(5):
        tab = page.context.new_page()
        visit(tab, "play")
        assert table_of(tab)["seats"][0]["rounds"] >= shown
        for window in (tab, page):  # both hammer at the same rounds
            window.evaluate(
                "window.hammer ??= setInterval("
                "() => document.querySelector('#deal, [aria-keyshortcuts=F]').click(), 30)"
            )
        # A new tab first loads NumPy, so the random moment is counted from when play is under way.
        tab.wait_for_function(
            r"(least) => /over (\d+)/.exec(totals.innerText)[1] >= least",
            arg=shown + 2,
        )
        tab.wait_for_timeout(dice.uniform(0, 800))
        shown = int(re.search(r"over (\d+) round", tab.locator("#totals").inner_text())[1])
        tab.close()
        page.evaluate("clearInterval(window.hammer); window.hammer = undefined")
    follow(page, "History")
    page.get_by_text("Save this table to a file").click()
    with Database.scratch_copy(
        downloaded(page, page.get_by_text("Save the table")).read_bytes()
    ) as saved:
        assert_ledger_balances(saved)
        with saved.reading() as sql:
            assert sql.execute("SELECT count(*) FROM rounds").fetchone()[0] >= shown > 5


def tamper_with_the_worker(page, script):
    def serve(route):
        route.fulfill(response=(reply := route.fetch()), body=script + reply.text())

    page.context.route("**/site/storage.js", serve)


@on_the_site
def test_storage_that_is_denied_is_said_so(page):
    tamper_with_the_worker(
        page, "indexedDB.open = () => { throw new DOMException('', 'SecurityError'); };"
    )
    visit(page, "play")
    expect(page.locator("#warning")).to_contain_text("does not allow storage")
    deal(page)
    cards = card_names(page, "seat-cards")
    follow(page, "Odds", "Trip")
    page.get_by_label("Hours of play").fill("20000")
    page.get_by_role("textbox", name="Bankroll").fill("90000")
    expect(page.locator("#working")).to_contain_text("Planning the trip")
    press(page, "Stop this work")
    page.get_by_role("link", name="Play", exact=True).click()
    assert len(cards) == len(table_of(page)["round"]["hands"][0]["cards"]) == 3


@on_the_site
def test_a_move_that_cannot_be_stored_is_not_made(page):
    refuse = "() => { throw new DOMException('', 'QuotaExceededError'); }"
    tamper_with_the_worker(page, f"IDBObjectStore.prototype.put = {refuse};")
    visit(page, "play")
    deal(page)
    expect(page.locator("#refusal")).to_contain_text("storage is full")
    assert table_of(page)["next_round"] == 1


@on_the_site
def test_the_browser_is_asked_only_once_to_keep_the_table(page):
    asked = []
    page.expose_function("asked", lambda: asked.append(True))
    page.add_init_script("navigator.storage.persist = () => window.asked()")
    for _ in range(2):
        visit(page, "play")
        for _ in range(2):
            deal(page)
            press(page, "Fold")
            quiet(page)
    assert table_of(page)["next_round"] == 5
    assert len(asked) == 1


def test_offline_a_reload_in_mid_round_and_an_upgrade(browser, built_site, tmp_path):
    folder = shutil.copytree(built_site, tmp_path / "host" / "app")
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
            # The upload is not yet whole.
            (folder / version / "plotly.js").rename(tmp_path / "late.js")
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
    """The browser treats our file server as insecure if it has a name other than localhost."""
    rule = "--host-resolver-rules=MAP plain.test 127.0.0.1"
    path = browser.executable
    with (
        serving_files(built_site) as address,
        browser.browser_type.launch(
            executable_path=path, args=[rule, "--no-proxy-server"]
        ) as other,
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


@on_the_site
def test_stopping_the_lab_keeps_the_engine_and_a_five_card_game_is_solved_once(page):
    started = []
    page.on("worker", started.append)
    page.goto("lab?rules=standard&ante=10&rounds=10B")
    expect(page.locator("#live-status")).to_contain_text("of 10,000,000,000 rounds")
    press(page, "Stop")
    expect(page.locator("#answer")).to_contain_text("Stopped after")
    question = {"rules": "four-card", "cents": {"ante": 100}}
    first = engine(page, "POST api/v1/odds", question)
    assert len(started) == 1
    before = dates_of_stored_counts(page)
    assert before
    visit(page, "play")
    assert engine(page, "POST api/v1/odds", question) == first
    assert dates_of_stored_counts(page) == before


def dates_of_stored_counts(page):
    request = "getAll(IDBKeyRange.bound(['counts'], ['counts', []]))"
    return stored(page, request, then="(files) => files.map((one) => one.lastModified)")


def stored(page, request, then="(found) => found"):
    return page.evaluate(f"""async () => {{
      const done = (request) => new Promise((go) => (request.onsuccess = () => go(request.result)));
      const database = await done(indexedDB.open('threecard /some/folder/'));
      const store = database.transaction('table', 'readwrite').objectStore('table');
      return done(store.{request}).then({then});
    }}""")


@on_the_site
def test_a_table_that_an_earlier_release_stored_whole_opens(page):
    visit(page, "play")
    content = RELEASED_TABLE.read_bytes()
    with Database.scratch_copy(content) as database:
        balances = [stack.balance_cents for stack in Table(database).state().stacks]
    stored(page, f"put(new Uint8Array({list(content)}), 'content')")
    stored(page, "put('earlier', 'revision')")
    for _ in range(2):
        reload(page)
        assert [seat["balance_cents"] for seat in table_of(page)["seats"]] == balances
        engine(
            page,
            "POST ui/save",
            {"rules": "original", "name": "so that it is stored again", "update": "yes"},
        )


@on_the_site
def test_a_log_at_large_stakes_has_the_installed_apps_audit(page, database, tmp_path):
    log = tmp_path / "fair.csv"
    cli(f"simulate --rounds 5000 --seed 1 --bet ante=9000000 --bet pair-plus=5000000 --log {log}")
    with serving(Table(database)) as server, httpx.Client(trust_env=False, timeout=60) as client:
        native = (
            client.post(f"{server.url}/ui/audit", content=log.read_bytes())
            .raise_for_status()
            .json()["html"]
        )
    visit(page, "odds/analyst")
    page.locator("input[type=file][name=log]").set_input_files(log)
    expect(page.locator("#audit")).to_contain_text("5,000")
    text = "(html) => Object.assign(document.createElement('div'), { innerHTML: html }).textContent"
    figures = re.compile(r"[-+]?\d[\d,.]*%?").findall
    assert figures(page.locator("#audit").text_content()) == figures(page.evaluate(text, native))
    assert tc.audit("standard", log).findings == ()


@on_the_site
def test_a_table_that_is_opened_from_a_file_outlasts_a_reload(page):
    visit(page, "play/history")
    page.get_by_text("Save this table to a file").click()
    page.locator("[name=table-file]").set_input_files(RELEASED_TABLE)
    press(page, "Replace them")
    expect(page.locator("#rounds .past")).to_have_count(6)
    reload(page)
    expect(page.locator("#rounds .past")).to_have_count(6)
