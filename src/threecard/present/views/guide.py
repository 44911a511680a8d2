"""The figures, paytables and worked examples of How it works, all from the engine."""

from math import comb

from threecard.analysis.odds.cost import compute_odds, price_bet
from threecard.analysis.trip.risk import Trip, plan_from_bankroll
from threecard.core.amounts import credits
from threecard.core.names import sentence
from threecard.exact.advice import advise
from threecard.game.condition import Classifier
from threecard.game.settle import Stakes, unit_stakes
from threecard.game.strategy import OPTIMAL
from threecard.game.wager import ANTE
from threecard.present.blocks import Json
from threecard.present.render.html import as_html
from threecard.present.views.hand import border_view, why_view
from threecard.present.views.reading import line_chances
from threecard.present.views.rules import rules_view, wager_table_view
from threecard.present.views.settlement import settlement_table
from threecard.present.words import chance, money, net_sentence, one_in, percent
from threecard.text.notation.cards import read_cards
from threecard.text.notation.conditions import read_condition
from threecard.text.notation.hand_names import hand_title
from threecard.text.rule_files.catalogue import RULE_SETS
from threecard.text.rule_files.rules import bundled_rules
from threecard.text.seat.choices import check_stakes
from threecard.text.seat.strategy import read_strategy
from threecard.text.wording.dealing import score_words
from threecard.text.wording.settlement import DealtSeat, settle_cards


def _ranked(name: str, examples: list[str]) -> list[Json]:
    """Order example hands from the best down, each with its category and how common that is."""
    rules = bundled_rules(name)
    ranking = rules.poker
    titles = [hand_title(category) for category in ranking.categories]
    conditions = tuple(read_condition(f"player == '{title}'", ranking) for title in titles)
    chances = dict(zip(titles, line_chances(rules, Classifier("()", conditions)), strict=True))
    scores = {cards: ranking.score(read_cards(cards)) for cards in examples}
    rows = []
    for cards in sorted(scores, key=scores.__getitem__, reverse=True):
        title = hand_title(ranking.category(scores[cards]))
        count = int(chances[title] * comb(rules.deck.size, rules.shape.seat_cards))
        words = f"{count:,} hands: 1 in {one_in(chances[title])}"
        rows.append({"cards": cards, "name": sentence(ranking.say(title)), "words": words})
    return rows


def _described(name: str, cards: str) -> str:
    rules = bundled_rules(name)
    return sentence(rules.ranking.describe(rules.ranking.score(read_cards(cards, deck=rules.deck))))


def _duel(*hands: str) -> Json:
    """Compare two poker hands, and put the stronger first."""
    ranking = bundled_rules("standard").ranking
    (low, loser), (high, winner) = sorted((ranking.score(read_cards(one)), one) for one in hands)
    return {"first": winner, "second": loser, "verb": "ties with" if high == low else "beats"}


def _settled(name: str, hands: list[str], action: str | None, cents: dict[str, int]) -> Json:
    """Settle a round from the seat's cards, the dealer's and the board."""
    rules = bundled_rules(name)
    seat, dealer, board = (read_cards(cards, deck=rules.deck) for cards in hands)
    dealt = DealtSeat(check_stakes(rules, cents), seat, action)
    (settled,) = settle_cards(rules, [dealt], dealer, board).seats
    return {"net": net_sentence(settled.net_cents), "table": as_html([settlement_table(settled)])}


def _edge(name: str, bet: str, strategy: str = "optimal") -> str:
    rules = bundled_rules(name)
    priced = price_bet(rules, bet, unit_stakes(rules)[bet], read_strategy(rules, strategy))
    return percent(priced.house_edge)


def guide_figures() -> Json:
    """Return what the template needs. It chooses examples, and has the engine judge them."""
    standard = bundled_rules("standard")
    odds = compute_odds(standard, None)
    ante = odds.bets[ANTE]
    ten = Stakes({ANTE: 1000})
    dearest = max(odds.bets.values(), key=lambda bet: bet.house_edge)
    return {
        "ranked": _ranked,
        "described": _described,
        "duel": _duel,
        "settled": _settled,
        "edge": _edge,
        "paytable": lambda name, bet: as_html([wager_table_view(bundled_rules(name), bet)]),
        "in_full": lambda name: as_html(rules_view(bundled_rules(name))[1:]),
        "scoring": lambda name: score_words(bundled_rules(name).score),  # type: ignore[arg-type]
        "best_play": lambda name: compute_odds(bundled_rules(name), ten).strategy_words,
        "why": lambda cards: as_html(why_view(advise(standard, odds.cents, read_cards(cards)))),
        "border": as_html(border_view(standard, odds.cents)[1:]),
        "rule_sets": RULE_SETS,
        "odds": odds,
        "element_of_risk": percent(ante.element_of_risk),
        "hit_rate": percent(ante.hit_rate, 0),
        "dearest": f"{dearest.title}, at {percent(dearest.house_edge)}",
        "break_even": credits(odds.bets["progressive"].break_even_meter_cents or 0),
        "hourly": money(60 * ten[ANTE] * ante.house_edge),
        "bust": chance(plan_from_bankroll(Trip(standard, ten, OPTIMAL, 180), 30 * ten[ANTE]).bust),
    }
