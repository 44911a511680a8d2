"""Tables side by side, and every known paytable by its cost."""

from dataclasses import replace

from threecard.analysis.odds.comparison import ComparedTable, Comparison
from threecard.analysis.odds.cost import price_bet
from threecard.core.errors import RulesError
from threecard.core.names import listed, sentence, uncapitalised
from threecard.game.settle import Stakes
from threecard.game.wager import ANTE, PLAY, Wager
from threecard.present.blocks import Block, DataTable, Detail, Text, view_of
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
from threecard.text.rule_files.rule_file import METER_PREFIX
from threecard.text.rule_files.rules import Rules
from threecard.text.rule_files.settings import SETTINGS
from threecard.text.rule_files.writing import display_title

_LETTERS = "ABCDEFGHIJKL"
_MOST_LINES = 20  # that a command prints without --detail


@view_of(Comparison)
def comparison_view(comparison: Comparison, pace: Number = USUAL_PACE) -> list[Block]:
    best = comparison.tables[comparison.best]
    tables = dict(zip(_LETTERS, comparison.tables, strict=False))
    all_rules = [table.rules for table in comparison.tables]
    blocks: list[Block] = [Text(_verdict(tables, best, pace), "lead")]
    if unstaked := _unstaked_differences(all_rules, best.cents):
        words = (
            f"They also differ in {listed(unstaked)}, which that leaves out for want of a stake."
        )
        blocks.append(Text(words, "warning"))
    over = "the Ante" if ANTE in best.cents else "the stakes"
    labels = (
        "House edge" if len(best.cents) == 1 else f"Loss on all the bets, as a share of {over}",
        "Cost a round",
        f"Cost an hour, at {float(pace):g} rounds",
    )
    columns = [
        (
            percent(table.house_edge),
            money(-table.mean_cents),
            money(-table.mean_cents * pace),
        )
        for table in comparison.tables
    ]
    names = [f"{letter}: {display_title(table.rules)}" for letter, table in tables.items()]
    costs = DataTable("What each costs", ("", *names), list(zip(labels, *columns, strict=True)))
    rows = _rule_rows(all_rules) + _line_rows(all_rules, best.cents)
    lines = DataTable(
        "Line by line: those marked * differ",
        ("", *tables),
        rows,
        words=range(len(tables) + 1),
        marked=[at for at, row in enumerate(rows) if _differs(row)],
    )
    blocks.append(costs)
    if rows:
        blocks.append(lines if len(rows) <= _MOST_LINES else Detail([lines]))
    return blocks


def _verdict(tables: dict[str, ComparedTable], best: ComparedTable, pace: Number) -> str:
    start = f"With {stakes_words(best.rules, best.cents)}"
    winners = []
    gaps = []
    for letter, table in sorted(tables.items(), key=lambda item: -item[1].mean_cents):
        if table.mean_cents == best.mean_cents:
            winners.append(letter)
        else:
            points = significant(100 * (table.house_edge - best.house_edge))
            hourly = money((best.mean_cents - table.mean_cents) * pace)
            gaps.append(f"{letter} by {points} points of edge, or {hourly} credits an hour")
    if not gaps:
        return f"{start}, these tables cost exactly the same."
    beaten = "; and ".join(gaps)
    if len(winners) > 1:
        return f"{start}, {listed(winners)} are best. They beat {beaten}."
    return f"{start}, {winners[0]} ({display_title(best.rules)}) is better. It beats {beaten}."


def _unstaked_differences(tables: list[Rules], stakes: Stakes) -> list[str]:
    """Return the titles of the bets that every table offers, on different terms, with no stake."""
    titles = []
    for bet in tables[0].bets:
        wagers = {rules.wagers.get(bet) for rules in tables}
        if bet not in stakes and len(wagers) > 1 and None not in wagers:
            titles.append(tables[0].title(bet))
    return titles


def _differs(row: tuple[str, ...]) -> bool:
    return len(set(row[1:])) > 1


def _rule_rows(tables: list[Rules]) -> list[tuple[str, ...]]:
    """Return a row for each rule and each meter in which the tables differ."""
    settings = [rules.settings() for rules in tables]
    rows = []
    for key in dict.fromkeys(key for own in settings for key in own):
        if key in SETTINGS or key.startswith(METER_PREFIX):
            title = (
                SETTINGS[key].title
                if key in SETTINGS
                else f"{sentence(key.removeprefix(METER_PREFIX))} meter"
            )
            rows.append((title, *(own.get(key) or "none" for own in settings)))
    return list(filter(_differs, rows))


def _line_rows(tables: list[Rules], stakes: Stakes) -> list[tuple[str, ...]]:
    """Return a row for each line of every bet that is staked or that differs."""
    rows = []
    for bet in dict.fromkeys(bet for rules in tables for bet in rules.wagers):
        wagers = [rules.wagers.get(bet) for rules in tables]
        offered = list(filter(None, wagers))
        in_play = (bet if offered[0].takes_a_stake else ANTE) in stakes
        differs = len(set(wagers)) > 1 and (in_play or all(wagers))
        if differs or (in_play and bet not in (ANTE, PLAY)):
            for title in dict.fromkeys(line.title for wager in offered for line in wager.lines):
                label = f"{offered[0].title}: {uncapitalised(title)}"
                rows.append((label, *(_pay_cell(wager, title, offered) for wager in wagers)))
    return rows


def _pay_cell(wager: Wager | None, title: str, offered: list[Wager]) -> str:
    """Return a line's pay, and its condition if the lines of that title do not all share it."""
    if wager is None:
        return "not offered"
    line = next((line for line in wager.lines if line.title == title), None)
    if line is None:
        return "no line"
    conditions = {one.when.text for other in offered for one in other.lines if one.title == title}
    pay = pay_text(wager, line)
    return pay if len(conditions) == 1 else f"{pay} if {line.when.words}"


def known_tables_view(rules: Rules) -> DataTable:
    """List every known paytable as it would be under these rules, the cheapest first."""
    at_the_house = replace(rules, table=replace(rules.table, bank="house"))
    priced = []
    # The usual bets pay on poker hands, which mean nothing to the player of a scored game.
    usual = [] if rules.by_score else rules.usual_bets
    side_bets = [bet for bet in rules.bets if bet != ANTE]
    for name in dict.fromkeys(usual + side_bets):
        paytable = rules.paytable(name)
        yours = paytable.text(rules.wagers[name]) if name in rules.wagers else None
        staked = name if paytable.bet.takes_a_stake else ANTE
        title = paytable.bet.title if staked == name else "Ante, with its bonus"
        wagers = {paytable.text(wager): wager for wager in known_paytables(paytable)}
        if yours:
            wagers[yours] = rules.wagers[name]
        for pays, wager in wagers.items():
            try:
                offered = at_the_house.offering(wager)
            except RulesError:
                # These rules cannot have it, as when another progressive has its meter.
                continue
            if staked in offered.bets:
                odds = price_bet(offered, staked)
                priced.append((odds, title, f"{pays} (yours)" if pays == yours else pays))
    priced.sort(key=lambda row: row[0].house_edge)
    rows = [
        (
            title,
            pays,
            percent(odds.house_edge),
            percent(odds.hit_rate),
            fixed(odds.standard_deviation, 2),
        )
        for odds, title, pays in priced
    ]
    columns = ("Bet", "Pays, weakest hand first", "House edge", "Hit rate", "SD")
    return DataTable("", columns, rows, words=(0, 1))
