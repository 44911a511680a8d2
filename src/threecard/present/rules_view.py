"""Rules in words, which come from their lines."""

from collections.abc import Iterable, Iterator

from threecard.core.amounts import credits
from threecard.core.cards import ACE, write_ranks
from threecard.core.names import counted, listed, sentence, uncapitalised
from threecard.present.blocks import Block, Group, Table, Text
from threecard.present.words import bet_name
from threecard.rules.condition_words import condition_words
from threecard.rules.games import BUNDLED, GAMES
from threecard.rules.hand_names import hand_title
from threecard.rules.model import Rules, bundled_rules
from threecard.rules.pay import LOSE, PUSH
from threecard.rules.paytable import WrittenForm
from threecard.rules.stakes import tied_bets
from threecard.rules.wager import ANTE, ANTE_BONUS, PLAY, Wager
from threecard.rules.writing import rules_title


def qualifier_words(rules: Rules) -> str:
    if not rules.qualifier:
        return "The dealer always qualifies"
    ranking, score = rules.ranking, rules.qualifying_score
    lowest = rules.qualifier[1:] == tuple(reversed(range(ranking.size - 1))) and ranking.category(score) == "high-card"
    return f"The dealer qualifies with {ranking.describe(score) if lowest else write_ranks(rules.qualifier)} or better"


def ranking_words(rules: Rules) -> str:
    ranking = rules.ranking
    words = f"Hands rank, best first: {', '.join(map(hand_title, reversed(ranking.categories)))}."
    for ranks in ranking.promoted:
        score = ranking.score_ranks(ranks)
        category = ranking.category(score)
        rivals = (ranking.score_ranks(other) for other in ((ACE, ACE - 1, ACE - 2), (ACE,) * 3))
        place = "second" if any(ranking.category(rival) == category and rival > score for rival in rivals) else "best"
        words += (
            f" {write_ranks(sorted(ranks, key=lambda rank: (rank + 1) % 13))} is the {place} {hand_title(category)}."
        )
    return words


def deal_words(rules: Rules) -> str:
    game = rules.game
    best = f", and each uses the best {game.best_of}" if game.seat_cards > game.best_of else ""
    dealt = f"A seat gets {game.seat_cards} cards and the dealer {game.dealer_cards}{best}."
    words = f"One 52-card deck is shuffled for every round. {dealt}"
    if rules.read:
        groups = "; ".join(group.title for group in rules.read)
        return f"{words} The seat glimpses one dealer card, and can tell only whether it is: {groups}."
    exposed = f" {counted(rules.exposed, 'dealer card')} {'is' if rules.exposed == 1 else 'are'} face up."
    return words + (exposed if rules.exposed else "")


def fold_words(rules: Rules, stakes: Iterable[str]) -> str:
    """All that a fold loses, of these stakes."""
    lost = [ANTE, *tied_bets(rules), *(bet for bet in rules.fold_forfeits if bet in stakes)]
    return listed(bet_name(rules, bet) for bet in lost)


def _decision_words(rules: Rules) -> str:
    raises = (
        "equal to the Ante" if rules.raises == (1,) else f"of {listed(map(str, rules.raises), 'or')} times the Ante"
    )
    lost = fold_words(rules, ()) if tied_bets(rules) else "it"
    words = f"A seat with an Ante folds and loses {lost}, or makes a Play bet {raises}."
    if rules.raise_more_when and len(rules.raises) > 1:
        words += f" More than {rules.raises[0]} is allowed only when {condition_words(rules.raise_more_when)}."
    return words


def wager_words(wager: Wager) -> str:
    """Its lines in their order, as one sentence."""
    steps = []
    for line in wager.lines:
        verb = "pushes" if line.pay == PUSH else "loses" if line.pay == LOSE else f"wins {wager.pay_text(line)}"
        steps.append(f"{verb} if {condition_words(line.when)}")
    return f"The {wager.title} bet {'; failing that, it '.join(steps)}. Otherwise it loses."


def rules_words(rules: Rules) -> list[str]:
    ties = "" if rules.ties == "push" else f" A tie counts as a win for the {rules.ties}."
    words = [deal_words(rules), ranking_words(rules)]
    words += [f"Every Ante comes with a {rules.title(bet)} bet of the same size." for bet in tied_bets(rules)]
    words += [_decision_words(rules), f"{qualifier_words(rules)}.{ties}"]
    words += [wager_words(rules.wagers[bet]) for bet in (ANTE, PLAY)]
    if bonus := rules.wagers.get(ANTE_BONUS):
        whatever = " whatever the dealer holds" if bonus.mentions <= {"player"} else ""
        words.append(f"The {bonus.title} is paid on the Ante{whatever}, but never after a fold.")
    if len(rules.bets) > 1:
        forfeits = [rules.title(bet) for bet in rules.fold_forfeits if bet in rules.bets]
        after_fold = f"A fold forfeits {listed(forfeits)}." if forfeits else "They are still resolved after a fold."
        words.append(f"Side bets pay the first of their lines that holds, rounded down to a cent. {after_fold}")
    return [*words, *house_words(rules)]


def house_words(rules: Rules, *, meter: bool = True) -> Iterator[str]:
    if rules.progressive and meter:
        yield (
            f"The progressive stake is {credits(rules.progressive_cents)} and is never returned. "
            f"The figures hold the meter at {credits(rules.meter_cents)}."
        )
    if rules.max_win_cents:
        apart = ", shares of the meter and envy bonuses apart" if rules.progressive else ""
        yield f"A seat's winning bets are paid at most {credits(rules.max_win_cents)} in a round{apart}."
    if rules.fee_cents:
        yield f"Each seat that bets pays a fee of {credits(rules.fee_cents)} a round."
    if rules.bank == "player":
        yield "One seat is the banker: it holds the dealer's hand, and pays and collects from its own stack."


def paytable_rows(wager: Wager) -> list[tuple[str, str]]:
    """The first line first, which is the best hand, as casinos print it."""
    return [(line.title, wager.pay_text(line)) for line in wager.lines]


def is_written(rules: Rules, bet: str) -> bool:
    """Whether its conditions are its own, and not those of a usual paytable."""
    return bet not in rules.paytables or isinstance(rules.paytables[bet].form, WrittenForm)


def wager_table_view(rules: Rules, bet: str, title: str = "") -> Table:
    wager = rules.wagers[bet]
    if not is_written(rules, bet):
        return Table(title or wager.title, ("Hand", "Pays"), paytable_rows(wager))
    rows = [
        (line.name or f"Line {n}", sentence(condition_words(line.when)), wager.pay_text(line))
        for n, line in enumerate(wager.lines, 1)
    ]
    return Table(title or wager.title, ("Line", "When", "Pays"), rows, (0, 1))


def pays_words(rules: Rules, bet: str) -> str:
    """`pair 1, flush 3, straight 6`: the hands beside the pays, weakest first."""
    table = rules.paytables[bet]
    paying = (key for key, pay in table.pays.items() if pay.wins or not is_written(rules, bet))
    return ", ".join(
        f"{uncapitalised(table.form.titles[key])} {table.pay_text(key).removesuffix(' to 1')}" for key in paying
    )


def rules_view(rules: Rules) -> list[Block]:
    return [
        Text(f"{rules.game.title}: {rules_title(rules)}", "lead"),
        *map(Text, rules_words(rules)),
        Group("", [wager_table_view(rules, bet) for bet in rules.paytables]),
    ]


def rule_sets_view() -> list[Block]:
    sets = [(name, bundled_rules(name).description) for name in BUNDLED]
    tables = [
        (game.name, form.name, ", ".join(form.known))
        for game in GAMES.values()
        for form in bundled_rules(game.usual_rules).forms.values()
    ]
    return [
        Table("Rule sets", ("Name", "What it is"), sets, (0, 1)),
        Table("Known paytables, for --pays", ("Game", "Bet", "Pays, weakest hand first"), tables, (0, 1, 2)),
        Text("To make your own: threecard rules standard > mine.toml, edit it, then use --rules mine.toml.", "note"),
    ]
