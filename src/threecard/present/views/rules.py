"""Rules as sentences and small tables. All come from the lines that the engine settles by."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from threecard.cards.deck import STANDARD_DECK
from threecard.core.amounts import credits
from threecard.core.names import counted, listed, sentence, uncapitalised
from threecard.game.condition import COMPARISONS, Number
from threecard.game.outcome import wagers_of
from threecard.game.wager import ANTE, ANTE_BONUS, PLAY, Balances, PayLine, Wager
from threecard.present.blocks import Block, DataTable, Group, Text, view_of
from threecard.present.words import bet_name
from threecard.text.notation.pays import spoken_pay
from threecard.text.rule_files.catalogue import RULE_SETS, SHAPES
from threecard.text.rule_files.progressive import METER_NAME
from threecard.text.rule_files.rules import Rules, bundled_rules, usual_rules
from threecard.text.rule_files.writing import rules_title
from threecard.text.wording.condition_words import assuming, condition_words
from threecard.text.wording.dealing import deal_words, deck_words, poker_words, score_words
from threecard.text.wording.reasons import flags_needed, line_name, line_words

_HAND_HEADINGS = {
    "both": "Best five of the six cards",
    "with_board": "Your cards with the board",
}


def base_rules(rules: Rules) -> Rules:
    """Return the bundled set that these rules started from, or else the usual one of their game."""
    if rules.name in RULE_SETS and bundled_rules(rules.name).shape == rules.shape:
        return bundled_rules(rules.name)
    return usual_rules(rules.shape)


def unusual_bets(rules: Rules) -> list[str]:
    """Return the bets whose lines came from the user, and not from the bundled rules."""
    bundled = {bet: wager.lines for bet, wager in base_rules(rules).wagers.items()}
    return [
        bet for bet, wager in rules.wagers.items() if wager.lines != bundled.get(bet) or wager.notes
    ]


def game_title(rules: Rules) -> str:
    """Return the name of the game. One that is not poker against a dealer is not called that."""
    if rules.by_score or not rules.has_dealer:
        same_game = rules.rule_set and base_rules(rules).ranking == rules.ranking
        return RULE_SETS[rules.name].title if same_game else "A three-card game"
    if rules.poker.words and ANTE not in rules.wagers:
        return rules.poker.title
    return rules.shape.title


def _winner_words(rules: Rules) -> str:
    better = "lower" if rules.wins == "low" else "higher"
    return f"The {better} {'score' if rules.by_score else 'hand'} wins"


def qualifier_words(rules: Rules) -> str:
    """Return what is printed across the felt."""
    if not rules.has_dealer:
        return "Every bet is on these three cards"
    if not any("qualified" in wager.mentions for wager in rules.wagers.values()):
        return _winner_words(rules)
    if not rules.qualifying_hand:
        return "The dealer always qualifies"
    hand, score, _ = rules.qualifying_hand
    if not rules.by_score and rules.wins == "high" and rules.poker.category(score) == "high-card":
        # Q-3-2 is the weakest hand that a queen leads, so players call it queen high.
        _, *others = rules.poker.ranks(score)
        if sorted(others) == list(range(len(others))):
            hand = rules.poker.describe(score)
    return f"The dealer qualifies with {hand} {rules.or_better}"


def ranking_words(rules: Rules) -> str:
    """Return how hands are ordered. A scored game says nothing of poker's ranking."""
    poker = [] if rules.by_score else poker_words(rules)
    return " ".join([*poker, *_scoring_words(rules)])


def twist_words(rules: Rules) -> Iterator[str]:
    """Yield what a player who is used to poker from one deck must be told."""
    if rules.deck != STANDARD_DECK:
        yield from deck_words(rules)
    yield from _scoring_words(rules)


def _scoring_words(rules: Rules) -> Iterator[str]:
    if rules.score:
        yield score_words(rules.score)
    if rules.by_score and rules.has_dealer:
        yield f"{_winner_words(rules)}."
    elif rules.wins == "low":
        yield "The lower hand wins. Paytables still pay the high hands that they name."
    if rules.wild:
        wild = listed(rules.setting("wild").split())
        yield f"Wild cards: {wild}. Each stands for whatever makes its hand highest."


def fold_words(rules: Rules, stakes: Iterable[str]) -> str:
    """Return all that a fold loses, of these stakes."""
    lost = [ANTE, *rules.tied_bets, *(bet for bet in rules.fold_forfeits if bet in stakes)]
    return listed(bet_name(rules, bet) for bet in lost)


def larger_raise_words(rules: Rules) -> str:
    """Return the sentence on which hands may raise more than the least, if only some may."""
    if not rules.raise_more_when or len(rules.raises) == 1:
        return ""
    least = "the Ante" if rules.raises[0] == 1 else counted(rules.raises[0], "Ante")
    return f"You may bet more than {least} only when {rules.raise_more_when.words}."


def _decision_words(rules: Rules) -> str:
    size = f"of {listed(map(str, rules.raises), 'or')} times the Ante"
    if rules.raises == (1,):
        size = "equal to the Ante"
    tied = "".join(f", and an equal {rules.title(bet)} bet" for bet in rules.tied_bets)
    return (
        f"Before the deal you make the Ante bet{tied}. Once you have seen your cards, you either "
        f"fold and lose {fold_words(rules, ())}, or make a {rules.title(PLAY)} bet {size}. "
        f"{larger_raise_words(rules)}"
    ).rstrip()


def _showdown_words(rules: Rules, wagers: Sequence[Wager]) -> Iterator[str]:
    asked = {word for wager in wagers for word in wager.mentions}
    if "qualified" in asked and rules.qualifying_hand:
        yield f"{qualifier_words(rules)}."
    elif "qualified" in asked:
        yield "The dealer needs no hand to qualify."
    if rules.ties != "push" and not asked.isdisjoint(COMPARISONS):
        yield f"A tie counts as a win for {'you' if rules.ties == 'player' else 'the dealer'}."


def _side_bet_words(rules: Rules, wagers: Sequence[Wager]) -> Iterator[str]:
    bonus = rules.wagers.get(ANTE_BONUS)
    if bonus and bonus in wagers:
        whatever = " whatever the dealer holds" if bonus.mentions <= {"player"} else ""
        yield f"If you play, the {bonus.title} is paid on your Ante{whatever}."
    side_bets = [wager for wager in wagers if wager.takes_a_stake and wager.name != ANTE]
    if side_bets and ANTE in rules.wagers:
        forfeits = [wager.title for wager in side_bets if wager.name in rules.fold_forfeits]
        yield "A side bet is made before the deal, with an Ante or alone."
        yield f"A fold forfeits {listed(forfeits)}." if forfeits else "It stands even if you fold."
    elif side_bets:
        yield "All bets are made before the deal, and there is nothing to decide."
    yield "A bet is paid by the first row of its table that applies, and is lost if none does."
    yield "Pays are rounded down to a cent."


def rules_blocks(rules: Rules, bets: Collection[str] | None = None) -> list[Block]:
    """Tell the rules for these bets or for all, in the order of a round. Paytables are apart."""
    wagers = wagers_of(rules, bets or rules.bets)
    blocks: list[Block] = [Text(deal_words(rules)), Text(ranking_words(rules))]
    # A description is of a whole set, and may be untrue of a part of it or of a changed copy.
    if rules.description and rules_title(rules) == rules.name and len(wagers) == len(rules.wagers):
        blocks.insert(0, Text(rules.description))
    has_ante = any(wager.name == ANTE for wager in wagers)
    if has_ante:
        blocks.append(Text(_decision_words(rules)))
    if showdown := " ".join(_showdown_words(rules, wagers)):
        blocks.append(Text(showdown))
    if has_ante:
        blocks.append(_showdown_table(rules))
    closing = [
        " ".join(_side_bet_words(rules, wagers)),
        *(stake_and_envy_words(wager) for wager in wagers if wager.progressive),
        " ".join(house_words(rules)),
        "" if bets else rules.withheld_words,
    ]
    return blocks + [Text(words) for words in closing if words]


def meters_words(balances: Balances) -> str:
    """Return words such as `the meter at 10,000`, or `Mega at 1,500,000 and Minor at 6,000`."""
    parts = []
    for name, cents in balances.items():
        title = "the meter" if name == METER_NAME else sentence(name.replace("-", " "))
        parts.append(f"{title} at {credits(cents)}")
    return listed(parts)


def envy_words(wager: Wager) -> str:
    lines = (line for line in wager.envy if line.envy_cents)
    return listed(f"{credits(line.envy_cents)} for {line_words(line)}" for line in lines)


def meter_note(rules: Rules, wager: Wager) -> str:
    """Say where a progressive's meters stand, and that they are an example while they are ours."""
    balances = {meter.name: rules.table.meters[meter.name] for meter in wager.meters}
    words = f"{wager.title} is priced with {meters_words(balances)}."
    base = base_rules(rules)
    same_meters = set(wager.meters) <= set(base.meters.values())
    if same_meters and balances.items() <= base.table.meters.items():
        words += " These figures are an example: set them from the casino's sign."
    return words


def stake_and_envy_words(wager: Wager) -> str:
    words = f"The {wager.title} stake is {credits(wager.fixed_cents)}, and is never returned."
    if wager.envy:
        words += (
            " If you have made this bet, you also get an envy bonus when another seat is dealt a "
            f"top hand: {envy_words(wager)}."
        )
    return words


def house_words(rules: Rules) -> Iterator[str]:
    """Yield a sentence for each cap and fee, and for a bank that a player holds."""
    table = rules.table
    apart = ", not counting jackpots and envy bonuses" if rules.meters else ""
    if rules.max_win_cents:
        most = credits(rules.max_win_cents)
        yield f"A seat's winning bets are paid at most {most} in a round{apart}."
    if table.max_win_cents:
        most = credits(table.max_win_cents)
        yield f"All the seats together are paid at most {most} in a round{apart}."
    if rules.fee_cents:
        yield f"Each seat that bets pays a fee of {credits(rules.fee_cents)} a round."
    if table.bank == "player":
        yield (
            "One seat is the banker: it holds the dealer's hand, and pays and collects from its "
            "own stack."
        )
    if table.bank_fee_cents:
        yield f"The bank pays the card room {credits(table.bank_fee_cents)} a round."


def reachable_lines(rules: Rules, wager: Wager) -> list[PayLine]:
    """Return a bet's lines, less those that no showdown can reach under these rules."""
    reached = set()
    for qualified in (True, False) if rules.qualifying_hand else (True,):
        for result in COMPARISONS if rules.ties == "push" else ("won", "lost"):
            flags = {"qualified": qualified} | {name: name == result for name in COMPARISONS}
            for line in wager.lines:
                rest = assuming(line.when.root, flags)
                if rest != Number(False):
                    reached.add(line)
                if rest == Number(True):
                    break
    return [line for line in dict.fromkeys(wager.lines) if line in reached]


def _when(rules: Rules, line: PayLine) -> str:
    known = {} if rules.qualifying_hand else {"qualified": True}
    return sentence(condition_words(assuming(line.when.root, known)))


def _showdown_table(rules: Rules) -> Block:
    """Show what the Ante and Play pay: in one table if they have the same rows, else in two."""
    ante = wager_table_view(rules, ANTE)
    play = wager_table_view(rules, PLAY)
    if [row[0] for row in ante.rows] != [row[0] for row in play.rows]:
        return Group("", [ante, play])
    rows = [(*row, other[1]) for row, other in zip(ante.rows, play.rows, strict=True)]
    return DataTable("", ("If you play, and", ante.title, play.title), rows)


def paytable_rows(wager: Wager) -> list[tuple[str, str]]:
    """Return each line's name and pay, the best hand first, as casinos print them."""
    return [(line_name(line) or line.title, spoken_pay(wager, line)) for line in wager.lines]


def wager_table_view(
    rules: Rules, bet: str, title: str = "", lines: Sequence[PayLine] | None = None
) -> DataTable:
    """Show a bet's `lines`, which are by default all those that a showdown can reach."""
    wager = rules.wagers[bet]
    lines = reachable_lines(rules, wager) if lines is None else lines
    title = title or wager.title
    names = [line_name(line) for line in lines]
    conditions = [_when(rules, line) for line in lines]
    columns: dict[str, list[str]]
    if bet in (ANTE, PLAY) or not any(names):
        columns = {"When": conditions}
    elif not all(names) or (bet in unusual_bets(rules) and not rules.paytable(bet).ladder):
        # A user's name for a line may not say what it asks for, so both are shown.
        columns = {"Line": names, "When": conditions}
    else:
        columns = {_names_heading(wager): names}
    words = range(len(columns))
    columns["Pays"] = [spoken_pay(wager, line) for line in lines]
    if wager.envy == wager.lines:
        columns["Envy"] = [credits(line.envy_cents) if line.envy_cents else "" for line in lines]
    rows = list(zip(*columns.values(), strict=True))
    if bet in (ANTE, PLAY) and all(line.when.mentions for line in lines):
        rows.append(("Anything else", "Lose"))
    return DataTable(title, tuple(columns), rows, words)


def _names_heading(wager: Wager) -> str:
    """Return the heading for a column of lines' names, which says what they leave unsaid."""
    if not wager.ranked_hands and not wager.mentions.isdisjoint(COMPARISONS):
        return "When"
    if needs := flags_needed(wager):
        return f"Hand, if {listed(map(condition_words, needs))}"
    return _HAND_HEADINGS.get(wager.ranked_hand or "", "Hand")


def pays_words(rules: Rules, bet: str) -> str:
    """Return the pays in a few words, the weakest first: `pair: 1; flush: 3; straight: 6`."""
    wager = rules.wagers[bet]
    lines = (wager.by_key[key] for key in rules.paytable(bet).in_order(wager.pays))
    return "; ".join(
        f"{uncapitalised(line.title)}: {spoken_pay(wager, line).removesuffix(' to 1')}"
        for line in lines
        if line.pay.wins or wager.ranked_hand
    )


@view_of(Rules)
def rules_view(rules: Rules) -> list[Block]:
    lead = Text(f"{game_title(rules)}: {rules_title(rules)}", "lead")
    notes = [Text(meter_note(rules, one), "note") for one in rules.wagers.values() if one.meters]
    paytables = Group("", [wager_table_view(rules, bet) for bet in rules.paytables])
    return [lead, *rules_blocks(rules), paytables, *notes]


def rule_sets_view() -> list[Block]:
    sets = [(name, bundled_rules(name).description) for name in RULE_SETS]
    tables = [
        (rules.shape.name, bet, ", ".join(rules.paytable(bet).known))
        for rules in map(usual_rules, SHAPES.values())
        for bet in rules.usual_bets
    ]
    columns = ("Game", "Bet", "Pays, weakest hand first")
    advice = (
        "To make your own: threecard rules standard > mine.toml, edit it, then use "
        "--rules mine.toml."
    )
    return [
        DataTable("Rule sets", ("Name", "What it is"), sets, (0, 1)),
        DataTable("Known paytables, for --pays", columns, tables, (0, 1, 2)),
        Text(advice, "note"),
    ]
