"""The examples in the README and the manual are run."""

import doctest
import re

import pytest

import threecard as tc
from tests.helpers import ROOT, cli
from threecard.rules.model import read_rules
from threecard.rules.settings import SETTINGS

PAGES = {page: page.read_text(encoding="utf-8") for page in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}


def blocks(language):
    return [block for text in PAGES.values() for block in re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S)]


@pytest.mark.parametrize("block", blocks("console"), ids=lambda block: block.splitlines()[0])
def test_commands_print_what_is_shown(block):
    line, shown = block.split("\n", 1)
    printed = cli(line.removeprefix("$ threecard ")).out
    assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE), (
        printed
    )


@pytest.mark.parametrize("block", blocks("pycon"), ids=range(len(blocks("pycon"))))
def test_python_examples(block):
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(block, {}, "example", None, 0))
    assert result.attempted > result.failed == 0


def test_example_files():
    assert [read_rules(block).name for block in blocks("toml")] == ["My casino"]
    assert tc.Rules.load(ROOT / "examples" / "my-casino.toml").fold_forfeits == ("pair-plus",)
    assert tc.Rules.load(pays={"pair-plus": (ROOT / "examples" / "pair-plus.txt").read_text()}) == tc.Rules.load(
        "original"
    )


def test_links_lead_somewhere():
    links = [page.parent / link for page, text in PAGES.items() for link in re.findall(r"\]\(([^)#:]+)[#)]", text)]
    assert links
    assert [link for link in links if not link.exists()] == []


def test_every_rule_is_documented():
    assert [key for key in SETTINGS if f"`{key}`" not in PAGES[ROOT / "docs" / "rules.md"]] == []
