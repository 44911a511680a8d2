"""The figures, paytables and worked examples of How it works, all from the engine."""

from math import comb

from threecard.analysis.odds.cost import compute_odds, price_bet
from threecard.analysis.trip.risk import plan_trip
from threecard.core.amounts import credits
from threecard.core.names import sentence
from threecard.exact.pricing import round_mean
from threecard.game.condition import Classifier
from threecard.game.settle import Stakes, unit_stakes
from threecard.game.wager import ANTE
from threecard.present.blocks import Json
from threecard.present.render.html import as_html
from threecard.present.views.odds import settlement_table
from threecard.present.views.reading import line_chances
from threecard.present.views.rules import rules_words, wager_table_view
from threecard.present.words import chance, money, net_sentence, one_in, percent
from threecard.text.notation.cards import read_cards
from threecard.text.notation.conditions import read_condition
from threecard.text.notation.hand_names import hand_title
from threecard.text.rule_files.catalogue import BUNDLED
from threecard.text.rule_files.rules import Rules, bundled_rules
from threecard.text.seat.choices import check_stakes
from threecard.text.seat.strategy import OPTIMAL, read_strategy
from threecard.text.wording.settlement import DealtSeat, settle_cards


def _hand_counts(rules: Rules) -> dict[str, int]:
    """By category."""
    names = rules.ranking.categories
    hands = tuple(
        read_condition(f"player == '{hand_title(name)}'", rules.ranking) for name in names
    )
    chances = line_chances(rules, Classifier("(categories)", hands))
    return {
        name: int(share * comb(52, rules.shape.seat_cards))
        for name, share in zip(names, chances, strict=True)
    }


def _ranking(name: str, examples: list[str]) -> list[Json]:
    rules = bundled_rules(name)
    counts, ranking = _hand_counts(rules), rules.ranking
    return [
        {
            "name": sentence(ranking.say(hand_title(category))),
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
    (low, loser), (high, winner) = sorted(
        (ranking.score(read_cards(cards)), cards) for cards in (first, second)
    )
    return {"first": winner, "second": loser, "verb": "ties with" if high == low else "beats"}


def _round(
    name: str, player: str, dealer: str, action: str | None, cents: dict[str, int], board: str
) -> Json:
    rules = bundled_rules(name)
    settled = settle_cards(
        rules,
        [DealtSeat(check_stakes(rules, cents), read_cards(player), action)],
        read_cards(dealer),
        read_cards(board),
    ).seats[0]
    table = as_html([settlement_table(settled)])
    return {
        "player": player,
        "dealer": dealer,
        "net": net_sentence(settled.net_cents),
        "table": table,
    }


def _paytable(name: str, bet: str) -> str:
    return as_html([wager_table_view(bundled_rules(name), bet)])


def _family() -> list[Json]:
    """Every other bundled set, with all its rules and paytables."""
    return [
        {
            "name": rules.name,
            "description": rules.description,
            "rules": rules_words(rules),
            "paytables": [_paytable(rules.name, bet) for bet in rules.paytables],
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
        "edge": lambda name, bet: percent(
            price_bet(bundled_rules(name), bet, unit_stakes(bundled_rules(name))[bet]).house_edge
        ),
        "habit": lambda name: percent(
            price_bet(standard, ANTE, 100, read_strategy(standard, name)).house_edge
        ),
        "family": _family(),
        "odds": odds,
        "element_of_risk": percent(ante.element_of_risk),
        "hit_rate": percent(ante.hit_rate, 0),
        "dearest": f"{dearest.title}, at {percent(dearest.house_edge)}",
        "break_even": credits(max(bet.break_even_meter_cents or 0 for bet in odds.bets.values())),
        "hourly": money(-60 * round_mean(standard, tens)),
        "bust": chance(plan_trip(standard, tens, OPTIMAL, 30 * tens[ANTE], 180).bust),
    }
