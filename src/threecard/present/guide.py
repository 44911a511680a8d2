"""The figures, paytables and worked examples of How it works, all from the engine."""

from math import comb

from threecard.analysis.risk import plan_trip
from threecard.core.amounts import credits
from threecard.core.card_text import read_cards
from threecard.core.names import sentence
from threecard.exact.odds import compute_odds, price_bet
from threecard.exact.rounds import round_mean
from threecard.present.blocks import Json
from threecard.present.html import as_html
from threecard.present.odds_view import net_sentence, settlement_table
from threecard.present.reading_view import line_chances
from threecard.present.rules_view import rules_words, wager_table_view
from threecard.present.words import chance, money, one_in, percent
from threecard.rules.games import BUNDLED
from threecard.rules.hand_names import hand_title
from threecard.rules.model import Rules, bundled_rules
from threecard.rules.rule_file import BET_PREFIX
from threecard.rules.settlement import settle_cards
from threecard.rules.stakes import Stakes, check_stakes
from threecard.rules.strategy import OPTIMAL, read_strategy
from threecard.rules.wager import ANTE


def _hand_counts(rules: Rules) -> dict[str, int]:
    """By category."""
    names = rules.ranking.categories
    lines = [{"when": f"player == '{hand_title(name)}'", "pays": "1 to 1"} for name in names]
    counted = rules.change(set={f"{BET_PREFIX}categories": {"lines": lines}})
    chances = line_chances(counted, counted.wagers["categories"])
    return {name: int(share * comb(52, rules.game.seat_cards)) for name, share in zip(names, chances, strict=True)}


def _ranking(name: str, examples: list[str]) -> list[Json]:
    rules = bundled_rules(name)
    counts, ranking = _hand_counts(rules), rules.ranking
    return [
        {
            "name": sentence(hand_title(category)),
            "cards": cards,
            "count": f"{counts[category]:,}",
            "one_in": one_in(counts[category] / sum(counts.values())),
        }
        for cards in sorted(examples, key=lambda cards: -ranking.score(read_cards(cards)))
        for category in [ranking.category(ranking.score(read_cards(cards)))]
    ]


def _duel(first: str, second: str) -> Json:
    """Two hands, the stronger first."""
    ranking = bundled_rules("standard").ranking
    (low, loser), (high, winner) = sorted((ranking.score(read_cards(cards)), cards) for cards in (first, second))
    return {"first": winner, "second": loser, "verb": "ties with" if high == low else "beats"}


def _round(player: str, dealer: str, action: str, cents: dict[str, int]) -> Json:
    rules = bundled_rules("standard")
    settled = settle_cards(rules, check_stakes(rules, cents), action, read_cards(player), read_cards(dealer))
    table = as_html([settlement_table(settled)])
    return {"player": player, "dealer": dealer, "net": net_sentence(settled.net_cents), "table": table}


def _paytable(name: str, bet: str) -> str:
    return as_html([wager_table_view(bundled_rules(name), bet)])


def _family() -> list[Json]:
    """Every other bundled set, with only those of its rules that the standard table does not have."""
    usual = rules_words(bundled_rules("standard"))
    return [
        {
            "name": rules.name,
            "description": rules.description,
            "rules": [words for words in rules_words(rules) if words not in usual],
            "paytables": [
                _paytable(rules.name, bet)
                for bet in rules.paytables
                if rules.wagers[bet] != bundled_rules("standard").wagers.get(bet)
            ],
        }
        for rules in map(bundled_rules, BUNDLED[1:])
    ]


def guide_figures() -> Json:
    """The template chooses its examples, and calls these functions to have them judged."""
    standard = bundled_rules("standard")
    odds = compute_odds(standard, None)
    ante, tens = odds.bets[ANTE], Stakes({ANTE: 1000})
    dearest = max(odds.bets.values(), key=lambda bet: bet.house_edge)
    return {
        "ranking": _ranking,
        "duel": _duel,
        "settled": _round,
        "paytable": _paytable,
        "edge": lambda name, bet: percent(price_bet(bundled_rules(name), bet, 100).house_edge),
        "habit": lambda name: percent(price_bet(standard, ANTE, 100, read_strategy(standard, name)).house_edge),
        "family": _family(),
        "odds": odds,
        "element_of_risk": percent(ante.element_of_risk),
        "hit_rate": percent(ante.hit_rate, 0),
        "dearest": f"{dearest.title}, at {percent(dearest.house_edge)}",
        "break_even": credits(max(bet.break_even_meter_cents or 0 for bet in odds.bets.values())),
        "hourly": money(-60 * round_mean(standard, tens)),
        "bust": chance(plan_trip(standard, tens, OPTIMAL, 30 * tens[ANTE], 180).bust),
    }
