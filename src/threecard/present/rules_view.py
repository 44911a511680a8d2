"""Rules in words, and paytables as they were read."""

from collections.abc import Iterable
from itertools import combinations

from threecard.core.amounts import credits
from threecard.core.cards import write_ranks
from threecard.core.names import counted, listed, sentence
from threecard.exact.odds import price_bet
from threecard.present.blocks import Block, Group, Json, Table, Text
from threecard.present.words import percent
from threecard.rules.games import ANTE, ANTE_BONUS, BET_TITLES
from threecard.rules.grades import grade_title
from threecard.rules.model import Rules
from threecard.rules.one_line import rules_title
from threecard.rules.paytable import Paytable
from threecard.rules.rule_file import BUNDLED, bundled_rules, known_paytables
from threecard.rules.stakes import unit_stakes


def qualifier_words(rules: Rules) -> str:
    if not rules.qualifier:
        return "The dealer always qualifies"
    ranking, score = rules.game.ranking, rules.qualifying_score
    lowest = rules.qualifier[1:] == tuple(reversed(range(ranking.size - 1))) and ranking.category(score) == "high-card"
    return f"The dealer qualifies with {ranking.describe(score) if lowest else write_ranks(rules.qualifier)} or better"


def rules_words(rules: Rules) -> list[str]:
    game = rules.game
    best = f", and each uses the best {game.ranking.size}" if game.seat_cards > game.ranking.size else ""
    exposed = (
        f" {counted(rules.exposed, 'dealer card')} {'is' if rules.exposed == 1 else 'are'} face up."
        if rules.exposed
        else ""
    )
    raises = (
        "equal to the Ante" if rules.raises == (1,) else f"of {listed(map(str, rules.raises), 'or')} times the Ante"
    )
    unqualified = " If not, the Ante wins 1 to 1 and Play pushes." if rules.qualifier else ""
    ties = "A tie pushes both." if rules.ties == "push" else f"Ties go to the {rules.ties}."
    words = [
        f"One 52-card deck is shuffled for every round. A seat gets {game.seat_cards} cards and the dealer "
        f"{game.dealer_cards}{best}.{exposed}",
        f"Hands rank, best first: {', '.join(map(grade_title, reversed(game.ranking.categories)))}.",
        f"A seat with an Ante folds and loses it, or makes a Play bet {raises}.",
        f"{qualifier_words(rules)}.{unqualified} In a showdown the better hand wins Ante and Play, 1 to 1. {ties}",
    ]
    if ANTE_BONUS in rules.paytables:
        words.append("The Ante Bonus is paid on the Ante whatever the dealer holds, but never after a fold.")
    if len(rules.bets) > 1:
        forfeits = [BET_TITLES[bet] for bet in rules.fold_forfeits if bet in rules.bets]
        after_fold = f"A fold forfeits {listed(forfeits)}." if forfeits else "They are still resolved after a fold."
        words.append(f"Side bets pay their best line only, rounded down to a cent. {after_fold}")
    if any(table.kind.metered for table in rules.paytables.values()):
        words.append(
            f"The progressive stake is {credits(rules.progressive_cents)} and is never returned. "
            f"The figures hold the meter at {credits(rules.meter_cents)}."
        )
    if rules.bank == "player":
        words.append("One seat is the banker: it holds the dealer's hand, and pays and collects from its own stack.")
    return words


def paytable_rows(table: Paytable) -> list[tuple[str, str]]:
    """The best hand first, as casinos print it."""
    return [(sentence(grade_title(line)), table.pay_text(line)) for line in reversed(list(table.lines))]


def unusual_paytables(rules: Rules) -> list[str]:
    """The bets whose tables came from the user and not from the game's usual rules."""
    usual = bundled_rules(rules.name if rules.name in BUNDLED else rules.game.default_rules).paytables
    return [bet for bet, table in rules.paytables.items() if bet in rules.replaced or table != usual.get(bet)]


def paytable_warnings(rules: Rules, bets: Iterable[str]) -> list[str]:
    warnings = []
    for bet in bets:
        staked = ANTE if bet == ANTE_BONUS else bet
        if bet != ANTE:
            warnings += _order_warnings(rules, rules.paytables[bet])
        edge = price_bet(rules, staked, unit_stakes(rules)[staked]).house_edge
        if edge < 0:
            warnings.append(f"{BET_TITLES[staked]} favours the player, by {percent(-edge)}. Check the pays and rules.")
    return list(dict.fromkeys(warnings))


def _order_warnings(rules: Rules, table: Paytable) -> list[str]:
    stake = rules.progressive_cents if table.kind.metered else 10**8
    nets = {
        grade: table.lines[line].net_cents(stake, rules.meter_cents) if line else -stake
        for grade, line in table.line_for.items()
    }
    for worse, better in combinations(nets, 2):
        if nets[better] < nets[worse]:
            return [
                f"{table.kind.title} pays less for {grade_title(better)} than for {grade_title(worse)}, a worse hand."
            ]
    if missing := [grade_title(grade) for grade in table.kind.lines if table.line_for[grade] is None]:
        return [f"{table.kind.title} pays nothing for {listed(missing, 'or')}. Check that this is the right table."]
    borrowed = [grade for grade in table.kind.lines if table.line_for[grade] not in (grade, None)]
    return [
        f"{table.kind.title} has no line for {grade_title(grade)}, so it pays as "
        f"{grade_title(str(table.line_for[grade]))}."
        for grade in borrowed
    ]


def as_read_view(rules: Rules, bets: Iterable[str]) -> list[Block]:
    return [Table(f"{BET_TITLES[bet]}, as read", ("Hand", "Pays"), paytable_rows(rules.paytables[bet])) for bet in bets]


def warnings_view(warnings: Iterable[str]) -> list[Block]:
    return [Text(warning, "warning") for warning in warnings]


def rules_view(rules: Rules) -> list[Block]:
    tables = [Table(table.kind.title, ("Hand", "Pays"), paytable_rows(table)) for table in rules.paytables.values()]
    return [
        Text(f"{rules.game.title}: {rules_title(rules)}", "lead"),
        *map(Text, rules_words(rules)),
        Group("", tables),
    ]


def rule_sets_view() -> list[Block]:
    sets = [(name, bundled_rules(name).description) for name in BUNDLED]
    games = dict.fromkeys(bundled_rules(name).game for name in BUNDLED)
    tables = [
        (game.name, kind.name, ", ".join(map(str, known_paytables(kind))))
        for game in games
        for kind in game.bets.values()
    ]
    return [
        Table("Rule sets", ("Name", "What it is"), sets, (0, 1)),
        Table("Known paytables, for --pays", ("Game", "Bet", "Pays, weakest hand first"), tables, (0, 1, 2)),
        Text("To make your own: threecard rules standard > mine.toml, edit it, then use --rules mine.toml.", "note"),
    ]


def all_warnings_view(rules: Rules) -> list[Block]:
    """About the Ante and every paytable, for a page that shows them all."""
    return warnings_view(paytable_warnings(rules, (ANTE, *rules.paytables)))


def reading_view(rules: Rules, check: Iterable[str] = ()) -> list[Block]:
    """The user's paytables as they were read, and any warning about them or about the bets in `check`."""
    unusual = unusual_paytables(rules)
    return [*as_read_view(rules, unusual), *warnings_view(paytable_warnings(rules, (*unusual, *check)))]


def reading_json(rules: Rules, check: Iterable[str] = ()) -> Json:
    read = {bet: {line: table.pay_text(line) for line in table.lines} for bet, table in rules.paytables.items()}
    return {"paytables_read": read, "warnings": paytable_warnings(rules, (*unusual_paytables(rules), *check))}
