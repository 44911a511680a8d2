"""A user's bets as they were read, and any warning about them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import combinations

from threecard.analysis.odds.cost import price_bet
from threecard.core.names import listed
from threecard.exact.counting import count_outcomes
from threecard.game.condition import Classifier
from threecard.game.outcome import CountSpec
from threecard.game.settle import unit_stakes
from threecard.game.wager import ANTE, USUAL_METER, PayLine, Wager
from threecard.present.blocks import Block, Json, Text
from threecard.present.views.rules import envy_words, wager_table_view
from threecard.present.words import percent
from threecard.text.notation.pays import pay_text
from threecard.text.rule_files.catalogue import BUNDLED
from threecard.text.rule_files.rule_file import METER_PREFIX
from threecard.text.rule_files.rules import Rules, bundled_rules, usual_rules
from threecard.text.rule_files.settings import USUAL_PROGRESSIVE_KEYS
from threecard.text.wording.reasons import held_classifier


def unusual_bets(rules: Rules) -> list[str]:
    """Those that came from the user, and not from the bundled rules."""
    base = bundled_rules(rules.name) if rules.name in BUNDLED else None
    usual = (base if base and base.shape == rules.shape else usual_rules(rules.shape)).written
    return [bet for bet, wager in rules.written.items() if wager != usual.get(bet) or wager.notes]


def reranked_bets(rules: Rules) -> list[str]:
    """All the bets, if their pays were made for another ranking."""
    base = bundled_rules(rules.name) if rules.name in BUNDLED else usual_rules(rules.shape)
    return [] if rules.ranking == base.ranking else list(rules.wagers)


def bet_warnings(rules: Rules, bets: Iterable[str]) -> list[str]:
    warnings: list[str] = []
    for bet in dict.fromkeys(bets):
        wager = rules.wagers[bet]
        warnings += wager.notes
        if wager.usual:
            warnings += _order_warnings(rules, wager)
        elif bet in unusual_bets(rules):
            warnings += _line_warnings(rules, wager)
        if wager.progressive:
            warnings += _progressive_warnings(rules, wager)
        if wager.takes_a_stake and bet != ANTE and "folded" in wager.mentions:
            warnings.append(
                f"{wager.title} looks at a fold, and a bet priced alone never folds. Stake it with an Ante and "
                "read the round's figures, where best play takes it into account."
            )
        staked = bet if wager.takes_a_stake else ANTE
        if (edge := price_bet(rules, staked, unit_stakes(rules)[staked]).house_edge) < 0:
            how = " with best play" if staked == ANTE else ""
            warnings.append(
                f"{rules.title(staked)} favours the player{how}, by {percent(-edge)}. Check the pays and rules."
            )
    return list(dict.fromkeys(warnings))


def _progressive_warnings(rules: Rules, wager: Wager) -> Iterator[str]:
    written, usual = rules.written[wager.name], usual_rules(rules.shape)
    if wager.envy and wager.envy != wager.lines and not wager.usual:
        yield (
            f"{wager.title} has lines of its own, but keeps the table's envy bonus: {envy_words(wager)}. "
            "Set envy=none to drop that, or give its lines their own envy."
        )
    changed = [key for key in USUAL_PROGRESSIVE_KEYS if rules.setting(key) != usual.setting(key)]
    if written.meters and changed and USUAL_METER not in rules.meters:
        yield (
            f"{wager.title} has meters of its own, so it does not follow {listed(changed, 'or')}. "
            f"To move a meter, set {METER_PREFIX}{written.meters[0].name}."
        )
    paid = {line.pay.meter for line in wager.lines if line.pay.meter_share}
    for meter in written.meters:
        if meter.name not in paid:
            yield f"{wager.title} feeds the meter {meter.name}, and no line pays from it."


def line_chances(rules: Rules, classifier: Classifier) -> list[Fraction]:
    """[line]: the share of all deals in which it is the first to hold."""
    counts = Counter[int | None]()
    for outcome, count in count_outcomes(CountSpec.of(rules, [classifier])).items():
        counts[outcome.classify(classifier)] += count
    return [Fraction(counts[at], counts.total()) for at in range(len(classifier.conditions))]


def _line_warnings(rules: Rules, wager: Wager) -> Iterator[str]:
    played, folded = (line_chances(rules, classifier) for classifier in wager.classifiers)
    for at, line in enumerate(wager.lines):
        if played[at] or (folded[at] and not rules.lost_by_a_fold(wager)):
            continue
        if folded[at]:
            why = f"It holds only after a fold, and a fold loses {wager.title} before its lines are looked at"
        elif any(
            line_chances(rules, classifier._replace(conditions=(line.when,)))[0]
            for classifier in wager.classifiers
        ):
            why = "An earlier line takes all its deals"
        else:
            why = "No deal meets it"
        yield f"{wager.title}: line {at + 1} ({line.title}) can never be paid. {why}."


def _order_warnings(rules: Rules, wager: Wager) -> list[str]:
    template, held = rules.templates[wager.name], held_classifier(rules, wager.name)
    stake = (
        rules.limits(wager.name)[0]
        if any(not pay.is_odds for pay in wager.pays.values())
        else 10**8
    )
    paid: dict[str, list[PayLine | None]] = {
        key: [] for key in template.usual
    }  # by hand: the lines that it can take
    for outcome in count_outcomes(CountSpec.of(rules, [held, wager.classifiers[False]])):
        if (hand := outcome.classify(held)) is not None:
            number = outcome.classify(wager.classifiers[False])
            paid[template.usual[-1 - hand]].append(None if number is None else wager.lines[number])
    nets = {
        key: [line.pay.net_cents(stake, rules.table.meters) if line else -stake for line in lines]
        for key, lines in paid.items()
        if lines
    }
    for worse, better in combinations(nets, 2):
        is_royal_prize = (
            worse not in rules.ranking.categories and better in rules.ranking.categories[-1:]
        )
        if max(nets[better]) < min(nets[worse]) and not is_royal_prize:
            return [
                f"{wager.title} pays less for {template.title(better)} than for {template.title(worse)}, a worse hand."
            ]
    if missing := [template.title(key) for key in template.shorthand if not any(paid[key])]:
        return [
            f"{wager.title} pays nothing for {listed(missing, 'or')}. Check that this is the right table."
        ]
    return [
        f"{wager.title} has no line for {template.title(key)}, so it pays as {line.title.lower()}."
        for key in template.shorthand
        if key not in wager.pays
        and len(set(paid[key])) == 1
        and (line := paid[key][0])
        and "or better" not in line.name
    ]


def warnings_view(warnings: Iterable[str]) -> list[Block]:
    return [Text(warning, "warning") for warning in warnings]


def all_warnings_view(rules: Rules) -> list[Block]:
    """About every bet, for a page that shows them all."""
    return warnings_view(bet_warnings(rules, rules.wagers))


def reading_view(
    rules: Rules, *, typed: Iterable[str] = (), check: Iterable[str] = ()
) -> list[Block]:
    """The bets that are unusual or were `typed` just now, and any warning about them or about those in `check`."""
    shown = [bet for bet in rules.wagers if bet in (*unusual_bets(rules), *typed)]
    tables = [wager_table_view(rules, bet, f"{rules.title(bet)}, as read") for bet in shown]
    return [*tables, *warnings_view(bet_warnings(rules, (*shown, *check)))]


def reading_json(rules: Rules, check: Iterable[str] = ()) -> Json:
    read = {
        bet: {
            key: pay_text(wager, wager.by_key[key])
            for key in rules.template(bet).in_order(wager.pays)
        }
        for bet, wager in rules.paytables.items()
    }
    return {"paytables_read": read, "warnings": bet_warnings(rules, (*unusual_bets(rules), *check))}
