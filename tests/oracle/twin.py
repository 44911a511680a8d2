"""A slow twin of the rule language, of settling and of best play, for three cards.

It imports nothing from the package. A table is a dict, as its TOML reads. Conditions are run by
Python itself, which is safe on the tests' own text.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache, cached_property
from itertools import combinations

from tests.oracle import points, poker

RANK_OF = {letter: rank for rank, letter in enumerate("23456789TJQKA", 2)}
SUITS_OF = {"spades": "s", "hearts": "h", "diamonds": "d", "clubs": "c", "red": "hd", "black": "sc"}
TRIPS_ON_TOP = ("high-card", "pair", "flush", "straight", "straight-flush", "three-of-a-kind")


def fits(card, words):
    rank, suit = card
    return any(
        suit in SUITS_OF[word]
        if word in SUITS_OF
        else rank == RANK_OF[word[0]] and word[1:] in ("", suit)
        for word in words
    )


def deck_of(table):
    """Return every copy of every card."""
    removed = table.get("remove", "").split()
    return [card for card in poker.DECK if not fits(card, removed)] * table.get("decks", 1)


def without(deck, cards):
    return sorted((Counter(deck) - Counter(cards)).elements())


def draws(deck, size):
    """Return each different hand of a size, and the ways to draw it."""
    return Counter(combinations(sorted(deck), size)).items()


def order_of(ranking):
    """Return the categories, the weakest first."""
    if ">" in ranking:
        names = [name.strip().replace(" ", "-") for name in ranking.split(">")]
        return ["high-card", *reversed(names)]
    return TRIPS_ON_TOP if ranking in ("brag", "teen-patti") else poker.ORDERS[3].split()


@cache
def strength(cards, ranking, wild=""):
    kept = tuple(card for card in cards if not fits(card, wild.split()))
    if len(kept) < 3:
        return best_with(tuple(sorted(kept)), ranking)
    _, ranks, name = poker.value(cards)
    if ranking == "brag" and ranks in ((3, 2, 1), (3,)):
        ranks = (15,)
    if ranking == "teen-patti" and ranks == (3, 2, 1):
        ranks = (14, 13, 11)
    return order_of(ranking).index(name), ranks


@cache
def best_with(kept, ranking):
    others = combinations([card for card in poker.DECK if card not in kept], 3 - len(kept))
    return max(strength((*kept, *more), ranking) for more in others)


@cache
def span(name, size, ranking):
    """Return the weakest and the strongest that a name stands for."""
    order = order_of(ranking) if size == 3 else poker.ORDERS[size].split()
    if name[1] == "-":
        ranks = [RANK_OF[letter] for letter in name.split("-")]
        one = strength(tuple(zip(ranks, "shd", strict=True)), ranking)
        return one, one
    if name == "pair of aces":
        return (order.index("pair"), (14,)), (order.index("pair"), (99,))
    if name == "mini royal":
        royal = order.index("straight-flush"), (14, 13, 12)
        return royal, royal
    if name == "royal flush":
        return (8, (14,)), (8, (99,))
    place = order.index(name.replace(" ", "-"))
    return (place, ()), (place, (99,))


class Held:
    """This is a hand as a condition sees it."""

    def __init__(self, table, cards):
        self.table = table
        self.cards = tuple(cards)

    @cached_property
    def strength(self):
        if len(self.cards) > 3:
            return poker.best(self.cards, 5)[:2]
        return strength(self.cards, self.table["ranking"], self.table.get("wild", ""))

    @cached_property
    def standing(self):
        """This decides who wins."""
        if self.table["ranking"] == "score":
            return points.scored(self.cards, self.table["score"])[0]
        return self.strength

    def _span(self, name):
        return span(name, min(len(self.cards), 5), self.table["ranking"])

    def __ge__(self, name):
        return self.strength >= self._span(name)[0]

    def __gt__(self, name):
        return self.strength > self._span(name)[1]

    def __le__(self, name):
        return not self > name

    def __lt__(self, name):
        return not self >= name

    def __eq__(self, name):
        if name == "suited three of a kind":
            return len(set(self.cards)) == 1
        return self >= name and self <= name

    def count(self, *words):
        return sum(fits(card, words) for card in self.cards)

    @property
    def total(self):
        return sum(1 if rank == 14 else rank for rank, _ in self.cards)

    @property
    def score(self):
        return points.scored(self.cards, self.table["score"])[1]


@cache
def _code(condition):
    return compile(condition, "condition", "eval")


def holds(condition, words):
    return eval(_code(condition), words)


def qualifies(table, dealer):
    qualifier = table["qualifier"]
    if qualifier == "none":
        return True
    has = dealer.standing[0] if table["ranking"] == "score" else dealer
    return has <= qualifier if table.get("wins") == "low" else has >= qualifier


def words_of(table, player, dealer, board=()):
    """Return what each word of a condition stands for. The dealer's exposed cards come first."""
    ours = Held(table, player)
    theirs = Held(table, dealer)
    level = ours.standing == theirs.standing
    if table.get("wins") == "low":
        ahead = ours.standing < theirs.standing
    else:
        ahead = ours.standing > theirs.standing
    return {
        "player": ours,
        "dealer": theirs,
        "both": Held(table, [*player, *dealer]),
        "up": Held(table, dealer[: table["exposed"]]),
        "board": Held(table, board),
        "with_board": Held(table, [*player, *board]),
        "won": table["ties"] == "player" if level else ahead,
        "lost": table["ties"] == "dealer" if level else not ahead,
        "tied": level and table["ties"] == "push",
        "qualified": qualifies(table, theirs),
    }


def paid(pay, stake):
    first, *rest = pay.split()
    if not rest:
        return {"push": 0, "lose": -stake}[first]
    if rest == ["credits"]:
        return int(first) * 100
    won = stake * int(first) // int(rest[1])
    return won - stake if rest[0] == "for" else won


def net(table, cents, antes, words):
    """Return the seat's net in cents. `antes` is the raise, or 0 for a fold."""
    words["folded"] = not antes
    nets = []
    for name, bet in table["bets"].items():
        with_ante = name in ("ante", "ante-bonus") or "stake" in bet
        stake = cents["ante"] if with_ante else cents.get(name, cents["ante"] * antes)
        forfeited = not antes and (with_ante or name in table["fold-forfeits"])
        line = next((line for line in bet["lines"] if holds(line["when"], words)), None)
        if line and stake and not forfeited:
            nets.append(paid(line["pays"], stake))
        elif name != "ante-bonus":
            nets.append(-stake)
    won = sum(part for part in nets if part > 0)
    over_the_cap = max(0, won - table.get("max-win", won) * 100)
    return sum(nets) - over_the_cap - table.get("fee", 0) * 100


def raises_open(table, player):
    sizes = [int(size) for size in table["raises"].split(",")]
    more = holds(table.get("raise-more-when", "True"), {"player": Held(table, player)})
    return [0, *(sizes if more else sizes[:1])]


def nets_behind(table, cents, deck, hand, seen):
    """Count each net of each raise, over the deals that give the dealer the cards seen."""
    nets = {antes: Counter() for antes in raises_open(table, hand)}
    rest = without(deck, [*hand, *seen])
    for hidden, ways in draws(rest, 3 - len(seen)):
        boards = draws(without(rest, hidden), table["board"]) if "board" in table else [((), 1)]
        for board, board_ways in boards:
            words = words_of(table, hand, [*seen, *hidden], board)
            for antes, counted in nets.items():
                counted[net(table, cents, antes, words)] += ways * board_ways
    return nets


def mean(nets):
    return Fraction(sum(net * count for net, count in nets.items()), nets.total())


def best_play(table, cents, deck):
    """Return the chance of each net under best play, by walking every deal of a small deck."""
    groups = [group.split() for group in table["read"].split(";")] if "read" in table else None
    together = Counter()
    for hand, hand_ways in draws(deck, 3):
        spots = defaultdict(lambda: defaultdict(Counter))
        for up, up_ways in draws(without(deck, hand), table["exposed"]):
            view = up
            if groups:
                view = tuple(sum(fits(card, group) for card in up) for group in groups)
            for antes, nets in nets_behind(table, cents, deck, hand, up).items():
                for cents_won, count in nets.items():
                    spots[view][antes][cents_won] += count * up_ways * hand_ways
        for by_raise in spots.values():
            # Of equals `max` takes the first, which stakes less.
            together += max(by_raise.values(), key=mean)
    return {cents_won: Fraction(count, together.total()) for cents_won, count in together.items()}
