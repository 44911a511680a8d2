"""A user's bets as they were read, and any warning about them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import combinations

from threecard.analysis.odds.cost import price_bet
from threecard.core.amounts import MAX_AMOUNT
from threecard.core.names import listed
from threecard.exact.counting import count_outcomes
from threecard.game.condition import Classifier
from threecard.game.outcome import CountSpec
from threecard.game.settle import unit_stakes
from threecard.game.wager import ANTE, PayLine, Wager
from threecard.present.blocks import Block, Json, Text
from threecard.present.views.rules import base_rules, envy_words, unusual_bets, wager_table_view
from threecard.present.words import fixed, percent
from threecard.text.notation.pays import pay_text
from threecard.text.rule_files.rules import Rules
from threecard.text.wording.reasons import held_classifier


def reranked_bets(rules: Rules) -> list[str]:
    """Return all the bets if their pays were made for another ranking, and otherwise none."""
    return [] if rules.ranking == base_rules(rules).ranking else list(rules.wagers)


def bet_warnings(rules: Rules, bets: Iterable[str]) -> list[str]:
    warnings: list[str] = []
    for bet in dict.fromkeys(bets):
        wager = rules.wagers[bet]
        warnings += wager.notes
        if rules.paytable(bet).ladder:
            warnings += _order_warnings(rules, wager)
        elif bet in unusual_bets(rules):
            warnings += _line_warnings(rules, wager)
        if wager.progressive:
            warnings += _progressive_warnings(rules, wager)
        if wager.takes_a_stake and bet != ANTE and "folded" in wager.mentions:
            warnings.append(
                f"{wager.title} looks at a fold, and a bet priced alone never folds. Stake it with "
                "an Ante and read the round's figures, where best play takes it into account."
            )
        staked = bet if wager.takes_a_stake else ANTE
        edge = price_bet(rules, staked, unit_stakes(rules)[staked]).house_edge
        if edge < 0:
            warnings.append(player_edge_words(rules, staked, edge))
    return list(dict.fromkeys(warnings))


def player_edge_words(rules: Rules, bet: str, house_edge: Fraction) -> str:
    """Say what a house edge below zero means, and what is likely to have caused it."""
    how = " with best play" if bet == ANTE else ""
    words = f"{rules.title(bet)} favours the player{how}, by {percent(-house_edge)}"
    if house_edge <= -1:
        words += f": on average it wins {fixed(-house_edge, 2)} for each 1 staked"
    base = base_rules(rules)
    if bet in unusual_bets(rules) or (rules.wild, rules.deck) == (base.wild, base.deck):
        return f"{words}. Check the pays and rules."
    cause = "another deck"
    if rules.wild != base.wild:
        cause = "a game without wild cards, in which strong hands are far rarer"
    return f"{words}. Its pays were made for {cause}. No casino would offer it without lower pays."


def _progressive_warnings(rules: Rules, wager: Wager) -> Iterator[str]:
    if wager.envy and wager.envy != wager.lines and not rules.paytable(wager.name).ladder:
        yield (
            f"{wager.title} has lines of its own, but keeps the table's envy bonus: "
            f"{envy_words(wager)}. Set envy=none to drop that, or give its lines their own envy."
        )
    paid = {line.pay.meter for line in wager.lines if line.pay.meter_share}
    for meter in wager.meters:
        if meter.name not in paid:
            yield f"{wager.title} feeds the meter {meter.name}, and no line pays from it."


def line_chances(rules: Rules, classifier: Classifier) -> list[Fraction]:
    """Return, for each condition, the share of all deals in which it is the first to hold."""
    counts = Counter[int | None]()
    for outcome, count in count_outcomes(CountSpec.of(rules, [classifier])).items():
        counts[outcome.classify(classifier)] += count
    return [Fraction(counts[at], counts.total()) for at in range(len(classifier.conditions))]


def _line_warnings(rules: Rules, wager: Wager) -> Iterator[str]:
    played, folded = (line_chances(rules, classifier) for classifier in wager.classifiers)
    for at, line in enumerate(wager.lines):
        if played[at] or (folded[at] and not rules.lost_by_a_fold(wager)):
            continue
        alone = (classifier._replace(conditions=(line.when,)) for classifier in wager.classifiers)
        if folded[at]:
            why = (
                f"It holds only after a fold, and a fold loses {wager.title} before its lines are "
                "looked at"
            )
        elif any(line_chances(rules, classifier)[0] for classifier in alone):
            why = "An earlier line takes all its deals"
        else:
            why = "No deal meets it"
        yield f"{wager.title}: line {at + 1} ({line.title}) can never be paid. {why}."


def _lines_by_hand(rules: Rules, wager: Wager) -> dict[str, Counter[PayLine | None]]:
    """Count the deals that each line pays, for each of a paytable's common hands, weakest first."""
    ladder = rules.paytable(wager.name).ladder
    held = held_classifier(rules, wager.name)
    lines = wager.classifiers[False]
    paid = defaultdict[str, Counter[PayLine | None]](Counter)
    for outcome, count in count_outcomes(CountSpec.of(rules, [held, lines])).items():
        hand = outcome.classify(held)
        number = outcome.classify(lines)
        if hand is not None:
            paid[ladder[-1 - hand]][None if number is None else wager.lines[number]] += count
    return {hand: paid[hand] for hand in ladder if hand in paid}


def _order_warnings(rules: Rules, wager: Wager) -> list[str]:
    """Look for the signs of a paytable that was misread, and report the first kind found."""
    paytable = rules.paytable(wager.name)
    paid = _lines_by_hand(rules, wager)
    # Odds are compared on a stake so large that rounding cannot make two of them equal.
    only_odds = all(pay.is_odds for pay in wager.pays.values())
    stake = MAX_AMOUNT if only_odds else rules.limits(wager.name)[0]

    def nets(hand: str) -> list[int]:
        meters = rules.table.meters
        return [line.pay.net_cents(stake, meters) if line else -stake for line in paid[hand]]

    for worse, better in combinations(paid, 2):
        # A hand that ranks lower but is rarer, such as Brag's straight flush, may well pay more.
        if max(nets(better)) < min(nets(worse)) and paid[better].total() <= paid[worse].total():
            return [
                f"{wager.title} pays less for {paytable.title(better)} than for "
                f"{paytable.title(worse)}, a worse hand."
            ]
    expected = [hand for hand in paytable.shorthand if hand in paid]
    if unpaid := [paytable.title(hand) for hand in expected if not any(paid[hand])]:
        hands = listed(unpaid, "or")
        return [f"{wager.title} pays nothing for {hands}. Check that this is the right table."]
    warnings = []
    for hand in expected:
        line, *others = paid[hand]
        if line and not others and hand not in wager.pays and "or better" not in line.name:
            warnings.append(
                f"{wager.title} has no line for {paytable.title(hand)}, so it pays as "
                f"{line.title.lower()}."
            )
    return warnings


def warnings_view(warnings: Iterable[str]) -> list[Block]:
    return [Text(warning, "warning") for warning in warnings]


def all_warnings_view(rules: Rules) -> list[Block]:
    """Show the warnings about every bet, for a page that shows them all."""
    return warnings_view(bet_warnings(rules, rules.wagers))


def reading_view(
    rules: Rules, *, typed: Iterable[str] = (), check: Iterable[str] = ()
) -> list[Block]:
    """Show the bets that are unusual or were just `typed`, and warn of them and of `check`."""
    wanted = {*unusual_bets(rules), *typed}
    shown = [wager for wager in rules.wagers.values() if wager.name in wanted]
    tables = [
        wager_table_view(rules, wager.name, f"{wager.title}, as read", wager.lines)
        for wager in shown
    ]
    return [*tables, *warnings_view(bet_warnings(rules, [*(one.name for one in shown), *check]))]


def reading_json(rules: Rules, check: Iterable[str] = ()) -> Json:
    read = {}
    for bet, wager in rules.paytables.items():
        keys = rules.paytable(bet).in_order(wager.pays)
        read[bet] = {key: pay_text(wager, wager.by_key[key]) for key in keys}
    return {"paytables_read": read, "warnings": bet_warnings(rules, (*unusual_bets(rules), *check))}
