"""Rules on one line, for a log's `rules` column, a link or a command: a bundled set and what differs from it.

For example `standard | pair-plus=1-4-6-30-40 | ties=player`. Stored logs rely on the bundled sets never changing.
"""

from dataclasses import replace
from functools import lru_cache

from threecard.core.names import squash
from threecard.rules.games import BET_ALIASES
from threecard.rules.model import Rules, split_pair
from threecard.rules.rule_file import BUNDLED, bundled_rules
from threecard.rules.settings import SETTINGS


def differences(rules: Rules) -> tuple[str, dict[str, str]]:
    """The nearest bundled set, and the paytables and settings that differ from it."""
    texts = rules.as_text()
    candidates = [
        (name, {key: texts[key] for key, text in base.as_text().items() if text != texts[key]})
        for name in BUNDLED
        if (base := bundled_rules(name)).game is rules.game
    ]
    return min(candidates, key=lambda candidate: len(candidate[1]))


@lru_cache(maxsize=64)
def write_one_line(rules: Rules) -> str:
    base, changes = differences(rules)
    return " | ".join([base, *(f"{key}={text}" for key, text in changes.items())])


@lru_cache(maxsize=64)
def read_one_line(text: str) -> Rules:
    """Never opens a file, so it is safe on text from a request or a log."""
    name, *parts = text.split("|")
    base = bundled_rules(name)
    pairs = [split_pair(part, "ties=player") for part in parts]
    bets = set(map(squash, (*base.game.bets, *BET_ALIASES)))
    return base.change(
        pays=[pair for pair in pairs if squash(pair[0]) in bets],
        set=[pair for pair in pairs if squash(pair[0]) not in bets],
    )


def as_options(rules: Rules) -> list[str]:
    """Command-line words that give these rules."""
    base, changes = differences(rules)
    words = [] if base == BUNDLED[0] else ["--rules", base]
    for key, text in changes.items():
        words += ["--set" if key in SETTINGS else "--pays", f"{key}={text}"]
    return words


def at_usual_meter(rules: Rules) -> Rules:
    """A round's rules hold the meter as it then stood, which does not make them other rules."""
    return replace(rules, meter_cents=bundled_rules(rules.game.default_rules).meter_cents)


def rules_title(rules: Rules) -> str:
    """The name, marked when it is that of a bundled set which these rules no longer equal."""
    if rules.name in BUNDLED and rules != bundled_rules(rules.name):
        base, changes = differences(rules)
        return f"{rules.name}, changed" if changes else base
    return rules.name
