"""Rules in words, which come from their lines."""

from collections.abc import Iterable, Iterator

from threecard.cards.deck import ACE, write_ranks
from threecard.core.amounts import credits
from threecard.core.names import counted, listed, sentence, uncapitalised
from threecard.game.wager import ANTE, ANTE_BONUS, LOSE, PLAY, PUSH, USUAL_METER, Balances, Wager
from threecard.present.blocks import Block, DataTable, Group, Text, view_of
from threecard.present.words import bet_name
from threecard.text.notation.hand_names import hand_title
from threecard.text.notation.pays import spoken_pay
from threecard.text.rule_files.catalogue import BUNDLED, SHAPES
from threecard.text.rule_files.rules import Rules, bundled_rules, usual_rules
from threecard.text.rule_files.writing import rules_title
from threecard.text.wording.reasons import line_words


def game_title(rules: Rules) -> str:
    """With no Ante, a ranking that has its own words is a game of its own."""
    return (
        rules.ranking.title
        if rules.ranking.words and ANTE not in rules.wagers
        else rules.shape.title
    )


def qualifier_words(rules: Rules) -> str:
    """What is printed across the felt."""
    if not any("qualified" in wager.mentions for wager in rules.wagers.values()):
        return f"The {rules.wins}er hand wins"
    if not rules.qualifier:
        return "The dealer always qualifies"
    ranking, score = rules.ranking, rules.qualifying_score
    lowest = (
        rules.qualifier[1:] == tuple(reversed(range(ranking.size - 1)))
        and ranking.category(score) == "high-card"
    )
    hand = (
        ranking.describe(score) if lowest and rules.wins == "high" else write_ranks(rules.qualifier)
    )
    return f"The dealer qualifies with {hand} {rules.or_better}"


def ranking_words(rules: Rules) -> str:
    ranking, low = rules.ranking, rules.wins == "low"
    words = f"Hands rank, {'highest' if low else 'best'} first: {', '.join(map(hand_title, reversed(ranking.categories)))}."
    for ranks, _ in ranking.promoted:
        score = ranking.score_ranks(ranks)
        category = ranking.category(score)
        rivals = (ranking.score_ranks(other) for other in ((ACE, ACE - 1, ACE - 2), (ACE,) * 3))
        second = any(ranking.category(rival) == category and rival > score for rival in rivals)
        place = "second" if second else "highest" if low else "best"
        words += f" {write_ranks(sorted(ranks, key=lambda rank: (rank + 1) % 13))} is the {place} {hand_title(category)}."
    return " ".join([ranking.say(words), *twist_words(rules)])


def twist_words(rules: Rules) -> Iterator[str]:
    """What a player used to poker must be told."""
    if rules.wins == "low":
        yield "The lower hand wins. Paytables still pay the high hands that they name."
    if rules.ranking.wild:
        yield f"Wild cards: {listed(rules.setting('wild').split())}. Each stands for whatever makes its hand highest."


def deal_words(rules: Rules) -> str:
    shape = rules.shape
    best = f", and each uses the best {shape.best_of}" if shape.seat_cards > shape.best_of else ""
    dealt = f"A seat gets {shape.seat_cards} cards and the dealer {shape.dealer_cards}{best}."
    words = f"One 52-card deck is shuffled for every round. {dealt}"
    if rules.board:
        turned = ", face down until the seats have acted" * (ANTE in rules.wagers)
        words += f" Then comes the board: {counted(rules.board, 'shared card')}{turned}."
        words += " It counts only for the bets that name it."
    if ANTE not in rules.wagers:
        return words
    if rules.read:
        groups = "; ".join(group.title for group in rules.read)
        return (
            f"{words} The seat glimpses one dealer card, and can tell only whether it is: {groups}."
        )
    exposed = (
        f" {counted(rules.exposed, 'dealer card')} {'is' if rules.exposed == 1 else 'are'} face up."
    )
    return words + (exposed if rules.exposed else "")


def fold_words(rules: Rules, stakes: Iterable[str]) -> str:
    """All that a fold loses, of these stakes."""
    lost = [ANTE, *rules.tied_bets, *(bet for bet in rules.fold_forfeits if bet in stakes)]
    return listed(bet_name(rules, bet) for bet in lost)


def _decision_words(rules: Rules) -> str:
    raises = (
        "equal to the Ante"
        if rules.raises == (1,)
        else f"of {listed(map(str, rules.raises), 'or')} times the Ante"
    )
    lost = fold_words(rules, ()) if rules.tied_bets else "it"
    words = f"A seat with an Ante folds and loses {lost}, or makes a Play bet {raises}."
    if rules.raise_more_when and len(rules.raises) > 1:
        words += f" A Play bet above {counted(rules.raises[0], 'Ante')} is allowed only when {rules.raise_more_when.words}."
    return words


def wager_words(wager: Wager) -> str:
    """Its lines in their order, as one sentence."""
    steps = []
    for line in wager.lines:
        verb = (
            "pushes"
            if line.pay == PUSH
            else "loses"
            if line.pay == LOSE
            else f"wins {spoken_pay(wager, line)}"
        )
        steps.append(f"{verb} if {line.when.words}")
    return f"The {wager.title} bet {'; failing that, it '.join(steps)}. Otherwise it loses."


def rules_words(rules: Rules) -> list[str]:
    ties = "" if rules.ties == "push" else f" A tie counts as a win for the {rules.ties}."
    words = [deal_words(rules), ranking_words(rules)]
    if ANTE not in rules.wagers:
        words.append(
            "There is nothing to decide: once the bets are down, all the cards are turned." + ties
        )
        words += [
            wager_words(wager)
            for wager in rules.wagers.values()
            if wager.main and not wager.mentions <= {"player"}
        ]
        words += [qualifier_words(rules) + "."] * any(
            "qualified" in wager.mentions for wager in rules.wagers.values()
        )
        words.append("Each bet pays the first of its lines that holds, rounded down to a cent.")
        return [*words, *_closing_words(rules)]
    words += [
        f"Every Ante comes with a {rules.title(bet)} bet of the same size."
        for bet in rules.tied_bets
    ]
    words += [_decision_words(rules), f"{qualifier_words(rules)}.{ties}"]
    words += [wager_words(rules.wagers[bet]) for bet in (ANTE, PLAY)]
    if bonus := rules.wagers.get(ANTE_BONUS):
        whatever = " whatever the dealer holds" if bonus.mentions <= {"player"} else ""
        words.append(f"The {bonus.title} is paid on the Ante{whatever}, but never after a fold.")
    else:
        words.append("There is no Ante Bonus.")
    if len(rules.bets) > 1:
        forfeits = [rules.title(bet) for bet in rules.fold_forfeits if bet in rules.bets]
        after_fold = (
            f"A fold forfeits {listed(forfeits)}."
            if forfeits
            else "They are still resolved after a fold."
        )
        words.append(
            f"Side bets pay the first of their lines that holds, rounded down to a cent. {after_fold}"
        )
    return [*words, *_closing_words(rules)]


def _closing_words(rules: Rules) -> list[str]:
    return [
        *(progressive_words(rules, one) for one in rules.wagers.values() if one.progressive),
        *house_words(rules),
    ]


def meter_title(name: str) -> str:
    return "Meter" if name == USUAL_METER else sentence(name.replace("-", " "))


def meters_words(balances: Balances) -> str:
    """`the meter at 10,000`; `Mega at 1,500,000 and Minor at 6,000`."""
    titles = ("the meter" if name == USUAL_METER else meter_title(name) for name in balances)
    return listed(
        f"{title} at {credits(cents)}"
        for title, cents in zip(titles, balances.values(), strict=True)
    )


def envy_words(wager: Wager) -> str:
    return listed(
        f"{credits(line.envy_cents)} for {line_words(line)}"
        for line in wager.envy
        if line.envy_cents
    )


def progressive_words(rules: Rules, wager: Wager) -> str:
    held = meters_words({meter.name: rules.table.meters[meter.name] for meter in wager.meters})
    words = f"The {wager.title} stake is {credits(wager.fixed_cents)} and is never returned. The figures hold {held}."
    return words + (
        f" Every other seat with this bet gets an envy bonus: {envy_words(wager)}."
        if wager.envy
        else ""
    )


def house_words(rules: Rules) -> Iterator[str]:
    table, apart = rules.table, ", shares of a meter and envy bonuses apart" if rules.meters else ""
    if rules.max_win_cents:
        yield f"A seat's winning bets are paid at most {credits(rules.max_win_cents)} in a round{apart}."
    if table.max_win_cents:
        yield f"All the seats together are paid at most {credits(table.max_win_cents)} in a round{apart}."
    if rules.fee_cents:
        yield f"Each seat that bets pays a fee of {credits(rules.fee_cents)} a round."
    if table.bank == "player":
        yield "One seat is the banker: it holds the dealer's hand, and pays and collects from its own stack."
    if table.bank_fee_cents:
        yield f"The bank pays the card room {credits(table.bank_fee_cents)} a round."


def paytable_rows(wager: Wager) -> list[tuple[str, str]]:
    """The first line first, which is the best hand, as casinos print it."""
    return [(line.title, spoken_pay(wager, line)) for line in wager.lines]


def wager_table_view(rules: Rules, bet: str, title: str = "") -> DataTable:
    wager = rules.wagers[bet]
    if wager.usual:
        return DataTable(title or wager.title, ("Hand", "Pays"), paytable_rows(wager))
    columns = ("Line", "When", "Pays", "Envy")[: 3 + (wager.envy == wager.lines)]
    rows = [
        (
            line.name or f"Line {n}",
            sentence(line.when.words),
            spoken_pay(wager, line),
            credits(line.envy_cents),
        )[: len(columns)]
        for n, line in enumerate(wager.lines, 1)
    ]
    return DataTable(title or wager.title, columns, rows, (0, 1))


def pays_words(rules: Rules, bet: str) -> str:
    """`pair 1, flush 3, straight 6`: the hands beside the pays, weakest first."""
    wager = rules.wagers[bet]
    lines = (wager.by_key[key] for key in rules.template(bet).in_order(wager.pays))
    paying = (line for line in lines if line.pay.wins or wager.usual)
    return ", ".join(
        f"{uncapitalised(line.title)} {spoken_pay(wager, line).removesuffix(' to 1')}"
        for line in paying
    )


@view_of(Rules)
def rules_view(rules: Rules) -> list[Block]:
    return [
        Text(f"{game_title(rules)}: {rules_title(rules)}", "lead"),
        *map(Text, rules_words(rules)),
        Group("", [wager_table_view(rules, bet) for bet in rules.paytables]),
    ]


def rule_sets_view() -> list[Block]:
    sets = [(name, bundled_rules(name).description) for name in BUNDLED]
    tables = [
        (shape.name, name, ", ".join(template.known))
        for shape in SHAPES.values()
        for name, template in usual_rules(shape).templates.items()
    ]
    return [
        DataTable("Rule sets", ("Name", "What it is"), sets, (0, 1)),
        DataTable(
            "Known paytables, for --pays",
            ("Game", "Bet", "Pays, weakest hand first"),
            tables,
            (0, 1, 2),
        ),
        Text(
            "To make your own: threecard rules standard > mine.toml, edit it, then use --rules mine.toml.",
            "note",
        ),
    ]
