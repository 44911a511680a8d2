"""The figures on the How it works page, all from the engine."""

from threecard.analysis.risk import plan_trip
from threecard.core.amounts import credits
from threecard.core.names import sentence
from threecard.exact.counting import grade_counts
from threecard.exact.odds import compute_odds, price_bet, round_mean
from threecard.present.blocks import Json
from threecard.present.rules_view import rules_words
from threecard.present.words import chance, money, one_in, percent
from threecard.rules.games import ANTE, BET_TITLES, Game
from threecard.rules.grades import grade_title
from threecard.rules.rule_file import bundled_rules
from threecard.rules.stakes import Stakes
from threecard.rules.strategy import OPTIMAL, read_strategy

_EXAMPLES = {
    "three-card": ("9s 8s 7s", "Qh Qc Qd", "6d 5c 4h", "Kh 9h 3h", "Jc Jd 5s", "Ad Ts 4c"),
    "four-card": (
        *("8s 8h 8d 8c", "9s 8s 7s 6s", "Qh Qc Qd 2s", "Kh 9h 6h 3h"),
        *("7d 6c 5h 4s", "Jc Jd 5s 5h", "Tc Th Ks 3d", "Ad Ts 7h 4c"),
    ),
}


def _ranking(game: Game) -> list[Json]:
    counts = dict(grade_counts(game, "hand"))
    for special in game.grader.specials:
        counts[special.category] += counts.pop(special.name)
    total = sum(counts.values())
    return [
        {
            "name": sentence(grade_title(name)),
            "cards": cards,
            "count": f"{counts[name]:,}",
            "one_in": one_in(counts[name] / total),
        }
        for name, cards in zip(reversed(game.ranking.categories), _EXAMPLES[game.name], strict=True)
    ]


def guide_figures() -> Json:
    standard, original, four = map(bundled_rules, ("standard", "original", "four-card"))
    odds = compute_odds(standard, None)
    ante, tens = odds.bets[ANTE], Stakes({ANTE: 1000})
    dearest = max(odds.bets.values(), key=lambda bet: bet.house_edge)
    return {
        "rules": rules_words(standard),
        "four_card_rules": rules_words(four),
        "ranking": _ranking(standard.game),
        "four_card_ranking": _ranking(four.game),
        "strategy": odds.strategy_words,
        "deals": f"{odds.deals:,}",
        "edge": {name: percent(bet.house_edge) for name, bet in odds.bets.items()},
        "element_of_risk": percent(ante.element_of_risk),
        "hit_rate": percent(ante.hit_rate, 0),
        "habit": {
            name: percent(price_bet(standard, ANTE, 100, read_strategy(standard, name)).house_edge)
            for name in ("always", "mimic")
        },
        "original": percent(price_bet(original, "pair-plus", 100).house_edge),
        "dearest": f"{BET_TITLES[dearest.name]}, at {percent(dearest.house_edge)}",
        "break_even": credits(odds.bets["progressive"].break_even_meter_cents or 0),
        "hourly": money(-60 * round_mean(standard, tens)),
        "bust": chance(plan_trip(standard, tens, OPTIMAL, 30 * tens[ANTE], 180).bust),
    }
