"""A slow twin of the rule language and of settling, for three cards. It imports nothing from the package.

A table is a dict, as its TOML reads. Conditions are run by Python itself, which is safe on the tests' own text.
"""

from fractions import Fraction
from functools import cache, cached_property
from itertools import combinations

from tests.oracle import poker

RANK_OF = {letter: rank for rank, letter in enumerate("23456789TJQKA", 2)}
SUITS_OF = {"spades": "s", "hearts": "h", "diamonds": "d", "clubs": "c", "red": "hd", "black": "sc"}
TRIPS_ON_TOP = ("high-card", "pair", "flush", "straight", "straight-flush", "three-of-a-kind")


def fits(card, word):
    if word in SUITS_OF:
        return card[1] in SUITS_OF[word]
    return card[0] == RANK_OF[word[0]] and word[1:] in ("", card[1])


def order_of(ranking):
    """The weakest first."""
    if ">" in ranking:
        return [
            "high-card",
            *(name.strip().replace(" ", "-") for name in reversed(ranking.split(">"))),
        ]
    return poker.ORDERS[3].split() if ranking == "poker" else TRIPS_ON_TOP


@cache
def best_with(kept, ranking):
    others = combinations([card for card in poker.DECK if card not in kept], 3 - len(kept))
    return max(strength([*kept, *more], ranking) for more in others)


def strength(cards, ranking, wild=""):
    if (
        len(kept := [card for card in cards if not any(fits(card, word) for word in wild.split())])
        < 3
    ):
        return best_with(tuple(sorted(kept)), ranking)
    _, ranks, name = poker.value(cards)
    if ranking not in ("brag", "teen-patti"):
        return order_of(ranking).index(name), ranks
    if ranks == (3, 2, 1):
        ranks = (15,) if ranking == "brag" else (14, 13, 11)
    if ranking == "brag" and name == "three-of-a-kind" and ranks == (3,):
        ranks = (15,)
    return TRIPS_ON_TOP.index(name), ranks


@cache
def span(name, size, ranking):
    """The weakest and the strongest that a name stands for."""
    order = order_of(ranking) if size == 3 else poker.ORDERS[size].split()
    if name[1] == "-":
        one = strength(
            [(RANK_OF[letter], suit) for letter, suit in zip(name.split("-"), "shd", strict=True)],
            ranking,
        )
        return one, one
    if name == "pair of aces":
        return (order.index("pair"), (14,)), (order.index("pair"), (99,))
    if name == "mini royal":
        return ((order.index("straight-flush"), (14, 13, 12)),) * 2
    if name == "royal flush":
        return (8, (14,)), (8, (99,))
    place = order.index(name.replace(" ", "-"))
    return (place, ()), (place, (99,))


class Held:
    def __init__(self, cards, ranking="poker", wild=""):
        self.cards, self.ranking, self.wild = cards, ranking, wild

    @cached_property
    def strength(self):
        return (
            poker.best(self.cards, 5)[:2]
            if len(self.cards) > 3
            else strength(self.cards, self.ranking, self.wild)
        )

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


def words_of(table, player, dealer, board=()):
    """The dealer's exposed cards come first."""
    ranking, qualifier = table["ranking"], table["qualifier"]
    ours, theirs = (Held(cards, ranking, table.get("wild", "")) for cards in (player, dealer))
    low = table.get("wins") == "low"
    ahead, behind = (ours.strength > theirs.strength, ours.strength < theirs.strength)[
        :: -1 if low else 1
    ]
    level = ours.strength == theirs.strength
    return {
        "player": ours,
        "dealer": theirs,
        "both": Held([*player, *dealer]),
        "up": Held(dealer[: table["exposed"]]),
        "board": Held(board),
        "with_board": Held([*player, *board]),
        "won": ahead or (level and table["ties"] == "player"),
        "lost": behind or (level and table["ties"] == "dealer"),
        "tied": level and table["ties"] == "push",
        "qualified": qualifier == "none" or (theirs <= qualifier if low else theirs >= qualifier),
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
        stake = (
            cents["ante"] * antes if name == "play" else cents["ante"] if with_ante else cents[name]
        )
        otherwise = 0 if name == "ante-bonus" else -stake
        lost_by_a_fold = not antes and (with_ante or name in table["fold-forfeits"])
        line = (
            None
            if lost_by_a_fold
            else next((line for line in bet["lines"] if holds(line["when"], words)), None)
        )
        nets.append(paid(line["pays"], stake) if line and stake else otherwise)
    won = sum(part for part in nets if part > 0)
    return sum(nets) - max(0, won - table.get("max-win", won) * 100) - table.get("fee", 0) * 100


def raises_open(table, player):
    sizes = [int(size) for size in table["raises"].split(",")]
    more = holds(
        table.get("raise-more-when", "True"),
        {"player": Held(player, table["ranking"], table.get("wild", ""))},
    )
    return [0, *(sizes if more else sizes[:1])]
