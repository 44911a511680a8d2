"""Tables side by side, and every known paytable by its cost."""

from dataclasses import replace

from threecard.analysis.odds.comparison import Comparison
from threecard.analysis.odds.cost import price_bet
from threecard.core.errors import RulesError
from threecard.core.names import listed, sentence, uncapitalised
from threecard.game.settle import Stakes, unit_stakes
from threecard.game.wager import ANTE, PLAY, USUAL_METER, Wager
from threecard.present.blocks import Block, DataTable, Text, view_of
from threecard.present.views.rules import game_title, meter_title
from threecard.present.words import (
    USUAL_PACE,
    Number,
    fixed,
    money,
    percent,
    significant,
    stakes_words,
)
from threecard.text.notation.pays import pay_text
from threecard.text.paytables.reader import known_paytables
from threecard.text.rule_files.catalogue import BUNDLED
from threecard.text.rule_files.rule_file import METER_PREFIX
from threecard.text.rule_files.rules import Rules
from threecard.text.rule_files.settings import SETTINGS
from threecard.text.rule_files.writing import differences, rules_title

_LETTERS = "ABCDEFGHIJKL"


@view_of(Comparison)
def comparison_view(comparison: Comparison, pace: Number = USUAL_PACE) -> list[Block]:
    tables, best = comparison.tables, comparison.tables[comparison.best]
    names = [f"{_LETTERS[at]}: {_short_name(table.rules)}" for at, table in enumerate(tables)]
    over = "the Ante" if ANTE in best.cents else "the stakes"
    edge = "House edge" if len(best.cents) == 1 else f"Loss on all the bets, as a share of {over}"
    figures = {
        edge: [percent(table.house_edge) for table in tables],
        "Cost a round": [money(-table.mean_cents) for table in tables],
        f"Cost an hour, at {float(pace):g} rounds": [
            money(-table.mean_cents * pace) for table in tables
        ],
        "Points worse than the best": [
            significant(100 * (table.house_edge - best.house_edge)) for table in tables
        ],
        "An hour dearer by": [
            money((best.mean_cents - table.mean_cents) * pace) for table in tables
        ],
    }
    lines = _line_rows([table.rules for table in tables], best.cents)
    differing = [at for at, row in enumerate(lines) if len(set(row[1:])) > 1]
    unstaked = _unstaked_differences([table.rules for table in tables], best.cents)
    return [
        Text(_verdict(comparison, pace), "lead"),
        *(
            [
                Text(
                    f"They also differ in {listed(unstaked)}, which that leaves out for want of a stake.",
                    "warning",
                )
            ]
            if unstaked
            else []
        ),
        DataTable(
            "What each costs", ("", *names), [(label, *cells) for label, cells in figures.items()]
        ),
        DataTable(
            "Line by line: those marked * differ",
            ("", *_LETTERS[: len(tables)]),
            lines,
            range(len(tables) + 1),
            marked=differing,
        ),
    ]


def _short_name(rules: Rules) -> str:
    base, changes = differences(rules)
    if rules.name not in BUNDLED or not changes:
        return rules_title(rules)
    change = ", ".join(key if len(text) > 30 else f"{key} {text}" for key, text in changes.items())
    return f"{base}, {change}" if len(change) <= 60 else rules_title(rules)


def _verdict(comparison: Comparison, pace: Number) -> str:
    best = comparison.tables[comparison.best]
    start = f"With {stakes_words(best.rules, best.cents)}"
    ties = [
        _LETTERS[at]
        for at, table in enumerate(comparison.tables)
        if table.mean_cents == best.mean_cents
    ]
    if len(ties) == len(comparison.tables):
        return f"{start}, these tables cost exactly the same."
    gaps = [
        f"{_LETTERS[at]} by {significant(100 * (table.house_edge - best.house_edge))} points of edge, or "
        f"{money((best.mean_cents - table.mean_cents) * pace)} credits an hour"
        for at, table in sorted(enumerate(comparison.tables), key=lambda item: -item[1].mean_cents)
        if table.mean_cents < best.mean_cents
    ]
    winner = (
        f"{ties[0]} ({_short_name(best.rules)}) is better. It beats"
        if len(ties) == 1
        else f"{listed(ties)} are best. They beat"
    )
    return f"{start}, {winner} {'; and '.join(gaps)}."


def _unstaked_differences(tables: list[Rules], stakes: Stakes) -> list[str]:
    shared = [
        bet
        for bet in tables[0].bets
        if bet not in stakes and all(bet in rules.bets for rules in tables)
    ]
    return [
        tables[0].title(bet) for bet in shared if len({rules.wagers[bet] for rules in tables}) > 1
    ]


def _line_rows(tables: list[Rules], stakes: Stakes) -> list[tuple[str, ...]]:
    """The rules that differ; and the lines of every bet that is staked or that differs."""
    rows = [("Game", *(game_title(rules) for rules in tables))]
    rows += [
        (sentence(key.replace("-", " ")), *(rules.setting(key) for rules in tables))
        for key in SETTINGS
    ]
    for meter in dict.fromkeys(
        name for rules in tables for name in rules.meters if name != USUAL_METER
    ):
        rows.append(
            (
                meter_title(meter),
                *(rules.as_text().get(METER_PREFIX + meter, "none") for rules in tables),
            )
        )
    rows = [row for row in rows if len(set(row[1:])) > 1]
    for bet in dict.fromkeys(bet for rules in tables for bet in rules.wagers):
        wagers = [rules.wagers.get(bet) for rules in tables]
        first = next(filter(None, wagers))
        in_play = bet in stakes or (not first.takes_a_stake and ANTE in stakes)
        differs = len(set(wagers)) > 1 and (in_play or all(wagers))
        if differs or (in_play and bet not in (ANTE, PLAY)):
            lines = dict.fromkeys(line.title for wager in wagers if wager for line in wager.lines)
            rows += [
                (f"{first.title}: {uncapitalised(title)}", *_pays_of(wagers, title))
                for title in lines
            ]
    return rows


def _pays_of(wagers: list[Wager | None], title: str) -> list[str]:
    """With each line's condition too, where lines of this name do not all have the same one."""
    found = [
        next((line for line in wager.lines if line.title == title), None) if wager else None
        for wager in wagers
    ]
    one_condition = len({line.when.text for line in found if line}) == 1
    return [
        "not offered"
        if not wager
        else "no line"
        if not line
        else pay_text(wager, line) + ("" if one_condition else f" if {line.when.words}")
        for wager, line in zip(wagers, found, strict=True)
    ]


def known_tables_view(rules: Rules) -> DataTable:
    """Each as it would be under these rules, the cheapest first."""
    priced = []
    at_the_house = replace(rules, table=replace(rules.table, bank="house"))
    for name, template in rules.templates.items():
        yours = rules.written.get(name)
        if ANTE not in rules.wagers and not template.blank.takes_a_stake:
            continue
        for wager in dict.fromkeys((*known_paytables(template), *([yours] if yours else []))):
            try:
                offered = at_the_house.offering(wager)
            except RulesError:  # the table has another progressive on the usual meter
                continue
            bet, title = (
                (name, wager.title) if wager.takes_a_stake else (ANTE, "Ante, with its bonus")
            )
            pays = offered.template(name).text(wager) + (" (yours)" if wager == yours else "")
            priced.append((price_bet(offered, bet, unit_stakes(offered)[bet]), title, pays))
    rows = [
        (
            title,
            pays,
            percent(odds.house_edge),
            percent(odds.hit_rate),
            fixed(odds.standard_deviation, 2),
        )
        for odds, title, pays in sorted(priced, key=lambda row: row[0].house_edge)
    ]
    return DataTable(
        "", ("Bet", "Pays, weakest hand first", "House edge", "Hit rate", "SD"), rows, (0, 1)
    )
