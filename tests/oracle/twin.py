"""A slow twin of the rule language and of settling, for three cards. It imports nothing from the package.

A table is a dict, as its TOML reads. Conditions are run by Python itself, which is safe on the tests' own text.
"""

from fractions import Fraction
from functools import cache, cached_property

from tests.oracle import poker

RANK_OF = {letter: rank for rank, letter in enumerate("23456789TJQKA", 2)}
SUITS_OF = {"spades": "s", "hearts": "h", "diamonds": "d", "clubs": "c", "red": "hd", "black": "sc"}
TRIPS_ON_TOP = ("high-card", "pair", "flush", "straight", "straight-flush", "three-of-a-kind")


def fits(card, word):
    if word in SUITS_OF:
        return card[1] in SUITS_OF[word]
    return card[0] == RANK_OF[word[0]] and word[1:] in ("", card[1])


def strength(cards, ranking):
    place, ranks, name = poker.value(cards)
    if ranking == "poker":
        return place, ranks
    if ranks == (3, 2, 1):
        ranks = (15,) if ranking == "brag" else (14, 13, 11)
    if ranking == "brag" and name == "three-of-a-kind" and ranks == (3,):
        ranks = (15,)
    return TRIPS_ON_TOP.index(name), ranks


@cache
def span(name, size, ranking):
    """The weakest and the strongest that a name stands for."""
    order = poker.ORDERS[size].split() if ranking == "poker" else TRIPS_ON_TOP
    if name[1] == "-":
        one = strength([(RANK_OF[letter], suit) for letter, suit in zip(name.split("-"), "shd", strict=True)], ranking)
        return one, one
    if name == "pair of aces":
        return (1, (14,)), (1, (99,))
    if name == "mini royal":
        return ((order.index("straight-flush"), (14, 13, 12)),) * 2
    if name == "royal flush":
        return (8, (14,)), (8, (99,))
    place = order.index(name.replace(" ", "-"))
    return (place, ()), (place, (99,))


class Held:
    def __init__(self, cards, ranking="poker"):
        self.cards, self.ranking = cards, ranking

    @cached_property
    def strength(self):
        return poker.best(self.cards, 5)[:2] if len(self.cards) == 6 else strength(self.cards, self.ranking)

    def _span(self, name):
        return span(name, min(len(self.cards), 5), self.ranking)

    def __ge__(self, name):
        return self.strength >= self._span(name)[0]

    def __gt__(self, name):
        return self.strength > self._span(name)[1]

    def __le__(self, name):
        return not self > name

    def __lt__(self, name):
        return not self >= name

    def __eq__(self, name):
        return self >= name and self <= name

    def count(self, *words):
        return sum(any(fits(card, word) for word in words) for card in self.cards)

    @property
    def total(self):
        return sum(1 if rank == 14 else rank for rank, _ in self.cards)


@cache
def _code(condition):
    return compile(condition, "condition", "eval")


def holds(condition, words):
    return eval(_code(condition), words)


def words_of(table, player, dealer):
    """The dealer's exposed cards come first."""
    ranking, qualifier = table["ranking"], table["qualifier"]
    ours, theirs = Held(player, ranking), Held(dealer, ranking)
    level = ours.strength == theirs.strength
    return {
        "player": ours,
        "dealer": theirs,
        "both": Held([*player, *dealer]),
        "up": Held(dealer[: table["exposed"]]),
        "won": ours.strength > theirs.strength or (level and table["ties"] == "player"),
        "lost": ours.strength < theirs.strength or (level and table["ties"] == "dealer"),
        "tied": level and table["ties"] == "push",
        "qualified": qualifier == "none" or theirs >= qualifier,
    }


def paid(pay, stake):
    first, *rest = pay.split()
    if not rest:
        return {"push": 0, "lose": -stake}[first]
    if rest == ["credits"]:
        return int(first) * 100
    return int(Fraction(int(first), int(rest[1])) * stake) - (stake if rest[0] == "for" else 0)


def net(table, cents, antes, words):
    """`antes` is the raise, or 0 for a fold."""
    words["folded"] = not antes
    nets = []
    for name, bet in table["bets"].items():
        with_ante = name in ("ante", "ante-bonus") or "stake" in bet
        stake = cents["ante"] * antes if name == "play" else cents["ante"] if with_ante else cents[name]
        otherwise = 0 if name == "ante-bonus" else -stake
        lost_by_a_fold = not antes and (with_ante or name in table["fold-forfeits"])
        line = None if lost_by_a_fold else next((line for line in bet["lines"] if holds(line["when"], words)), None)
        nets.append(paid(line["pays"], stake) if line and stake else otherwise)
    won = sum(part for part in nets if part > 0)
    return sum(nets) - max(0, won - table.get("max-win", won) * 100) - table.get("fee", 0) * 100


def raises_open(table, player):
    sizes = [int(size) for size in table["raises"].split(",")]
    more = holds(table.get("raise-more-when", "True"), {"player": Held(player, table["ranking"])})
    return [0, *(sizes if more else sizes[:1])]
