"""The report and rack card as they print, and How it works as it teaches."""

import re

from playwright.sync_api import expect

import threecard as tc
from tests.browser.pages import visit
from threecard.text.rule_files.catalogue import BUNDLED, RULE_SETS


def test_every_rack_card_prints_on_one_page(browser, tmp_path):
    with browser.new_context() as context:
        page = context.new_page()
        for name in BUNDLED:
            path = tmp_path / f"{name}.html"
            tc.report(name, path, rack_card=True)
            page.goto(path.as_uri())
            for paper in ("A4", "Letter"):
                assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1, name


def test_how_it_works_derives_the_threshold_and_teaches_every_game(page, assert_accessible):
    visit(page, "how")
    article = page.locator("article")
    expect(article).to_contain_text("-18,302")
    expect(article.locator(".plot .main-svg").first).to_be_visible()
    for heading in ("Why no betting system", "21+3", "Rummy", "Card Blackjack", "Baccarat"):
        expect(article.get_by_role("heading", name=heading, level=2)).to_be_visible()
    for rule_set in RULE_SETS.values():
        expect(article.locator("summary").get_by_text(rule_set.title, exact=True)).to_be_visible()
    assert_accessible()
