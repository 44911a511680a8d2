import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import STALE, press, quiet, reload, visit
from tests.helpers import cli


def test_the_lab_opens_on_a_finished_run(page, assert_accessible):
    visit(page, "lab")
    expect(page.locator("#answer")).to_contain_text(re.compile("Over 10?,000,000 rounds"))
    for words in ("3.37%", "7.28%", "Mimic the dealer", "Observed", "--seed 1"):
        expect(page.locator("#result")).to_contain_text(words)
    expect(page.locator("#trips .lead")).to_contain_text("The exact chance is 54.1%")
    expect(page.locator(".output .plot:has(.main-svg)")).to_have_count(2)
    assert_accessible()
    page.get_by_label("Run until").select_option("precision")
    page.get_by_label("Edge to").fill("1")
    page.get_by_label("Seed").fill("")
    expect(page.locator("#result")).to_have_class(STALE)
    press(page, "Run")
    expect(page.locator("#answer")).not_to_contain_text("10,000,000")
    expect(page.locator("#result")).not_to_have_class(STALE)
    # One point of a 10-credit Ante is 0.10, and a 95% band is 1.96 standard errors.
    expect(page.locator("#result .facts")).to_contain_text("Standard error0.051")
    other = page.context.new_page()
    visit(other, page.url)  # the address has the seed that was drawn
    expect(other.locator("#answer")).to_have_text(page.locator("#answer").inner_text())


@pytest.mark.slow
def test_a_long_run_outlasts_a_typo_and_a_round_of_play_and_its_result_a_reload(page):
    page.goto("lab?rules=standard&ante=10&six-card=1&rounds=10B&compare=K-3-2&trips=10")
    expect(page.locator("#live-status")).to_contain_text(
        re.compile("of 10,000,000,000 rounds, at .* a second")
    )
    page.get_by_label("Rounds (1k").fill("10Bx")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Rounds (1k")).to_have_accessible_description(re.compile("10Bx"))
    page.get_by_role("link", name="Play", exact=True).click()
    page.locator("#deal").click()
    expect(page.locator("#deciding")).to_be_visible()
    page.go_back()
    expect(page.locator("#live-plot .main-svg").first).to_be_visible()
    press(page, "Stop")
    expect(page.locator("#answer")).to_contain_text("Stopped after")
    lead = page.locator("#answer").inner_text()
    quiet(page)
    reload(page)
    expect(page.locator("#answer")).to_have_text(lead)
    command = page.locator("#result code").inner_text().removeprefix("threecard ")
    assert re.search(r"net [-+][\d,]+\.", page.locator("#result").inner_text())[0] in " ".join(
        cli(command).out.split()
    )
