"""People give a bet its pays by the names of hands. This module turns those into lines and back."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from threecard.cards.points import Points
from threecard.cards.ranking import FIVE_CARD, STRONGEST, Ranking, holds
from threecard.core.amounts import decimal
from threecard.core.names import sentence
from threecard.game.condition import (
    ALWAYS,
    AS_POKER,
    Condition,
    Flag,
    Operation,
    Within,
    conjuncts,
)
from threecard.game.model import Game, Shape
from threecard.game.wager import PUSH, Pay, PayLine, Wager
from threecard.text.notation.conditions import read_condition
from threecard.text.notation.hand_names import HandNames, hand_names, hand_title, keyed, label_key
from threecard.text.notation.pays import kept_stake, pay_text
from threecard.text.rule_files.catalogue import GAMES, blank_wager, hand_ladder


@dataclass(frozen=True)
class Paytable:
    """A paytable is the names that a bet's lines go by. Each line has a key, such as `mini-royal`.

    Any hand that can be named may be given a line. bundled/games.toml explains the other fields.
    """

    # New pays change the lines of this wager. It has none where new pays replace the whole table.
    bet: Wager
    poker: Ranking
    score: Points | None
    hand: str = "player"
    # These are the hands that such a table commonly names, the weakest first. A bet with
    # conditions of its own has none.
    ladder: Sequence[str] = ()
    shorthand: Sequence[str] = ()
    one_more: str | None = None
    when: Mapping[str, str] = field(default_factory=dict)
    also: Mapping[str, Sequence[str]] = field(default_factory=dict)
    nothing: str = "high card"
    aliases: Sequence[str] = ()
    known: Sequence[str] = ()
    # Stored rules may have shorthand that is now refused as unclear. It keeps its meaning.
    stored: bool = False

    @property
    def keys(self) -> Sequence[str]:
        """These are the lines that the bet has or commonly has, the weakest first."""
        return self.ladder or _by_pay(self.bet)

    @cached_property
    def _names(self) -> HandNames:
        return hand_names(self.poker if self.hand == "player" else FIVE_CARD)

    @cached_property
    def _own_labels(self) -> dict[str, str]:
        own = (*self.when, *self.bet.by_key)
        labels = keyed({key: (self.title(key), *self.also.get(key, ())) for key in own})
        return {label: key for label, key in labels.items() if label}

    @cached_property
    def labels(self) -> dict[str, str]:
        """This maps the `label_key` of every name to its line or hand."""
        return self._names.labels | self._own_labels

    @cached_property
    def _hands(self) -> dict[str, str]:
        """This maps each present line to the hand that its name or its condition is for."""
        hands = {}
        for key, line in self.bet.by_key.items():
            if hand := self._names.find(line.name) or self._hand_asked(line.when):
                hands[key] = hand
        return hands

    def _hand_asked(self, condition: Condition) -> str | None:
        """Return the hand in a condition such as `won and player == 'flush'`."""
        match [part for part in conjuncts(condition.root) if not isinstance(part, Flag)]:
            case [Within(words=name) | Operation(words=name)] if self.hand in condition.mentions:
                return self._names.find(name)
        return None

    def find(self, label: str) -> str | None:
        """Return the key of the line that `label` names."""
        if label in self.bet.by_key:
            return label
        hand = self._names.find(label)
        # A `label_key` is the same with and without "or better", but the hands are not.
        is_wider = hand and hand.endswith("-or-better")
        if not is_wider and label_key(label) in self._own_labels:
            return self._own_labels[label_key(label)]
        lines = (key for key, own in self._hands.items() if own in (hand, f"{hand}-or-better"))
        return next(lines, hand)

    def title(self, key: str) -> str:
        if key in self.bet.by_key:
            return self.bet.by_key[key].title
        return self._names.spans[key].title if key in self._names.spans else hand_title(key)

    def in_order(self, keys: Collection[str]) -> list[str]:
        """Sort keys from the weakest line up."""
        own = [key for key in self.when or _by_pay(self.bet) if key in keys]
        hands = [key for key in keys if key not in own]
        return own + sorted(hands, key=lambda key: self._names.spans[key].place)

    def condition(self, key: str) -> Condition:
        return read_condition(self._test(key), self.poker, self.score)

    def _test(self, key: str) -> str:
        if key in self.when:
            return self.when[key]
        title = self._names.spans[key].title
        plain = title.removesuffix(" or better")
        return f"{self.hand} {'==' if plain == title else '>='} '{plain}'"

    def with_pays(self, given: Mapping[str, Pay]) -> Wager:
        """Return the bet with these pays. A hand left with no line takes the best that it holds."""
        pays = {self._plainest(key, given): pay for key, pay in given.items()}
        old = self.bet.by_key
        spans = self._names.spans
        added = self.in_order([key for key in pays if key not in old])
        hands = {key: key for key in added if key in spans} | self._hands
        dropped = self._dropped(pays, added, hands)
        keys = [key for key in old if key not in dropped]
        for new in added:
            better = (
                place
                for place, key in enumerate(keys, 1)
                if key in hands and spans[hands[key]].place > spans[new].place
            )
            keys.insert(max(better, default=0), new)

        lined = [hands[key] for key in keys if key in hands]
        unlined = [hands[key] for key in dropped] if old else self._names.categories
        flags = self._flags_of_a_win()
        lines = []
        for key in keys:
            line = old.get(key) or PayLine(sentence(self.title(key)), ALWAYS, pays[key])
            tests = [line.when.text if key in old else flags + self._test(key)]
            tests += [flags + test for test in self._cases(hands.get(key), lined, unlined)]
            pay = pays.get(key, line.pay)
            if pay.meter_share and not pay.meter:
                pay = replace(pay, meter=line.pay.meter)
            when = read_condition(" or ".join(tests), self.poker, self.score)
            lines.append(replace(line, when=when, pay=pay))
        return replace(self.bet, lines=tuple(lines))

    def _plainest(self, key: str, keys: Collection[str]) -> str:
        """Return `pair` for `pair-or-better`, in a new table where each better hand has a line."""
        plain = key.removesuffix("-or-better")
        if self.bet.lines or plain in keys:
            return key
        spans = self._names.spans
        better = (hand for hand in self._names.categories if spans[hand].high > spans[plain].high)
        return plain if all(hand in keys for hand in better) else key

    def _dropped(
        self, pays: Collection[str], added: list[str], hands: Mapping[str, str]
    ) -> list[str]:
        """Return the winning lines that new pays do away with.

        Pays for several hands are the whole table. One pay leaves the other lines alone, unless it
        is a new line such as `pair or better`, which takes the place of those that it covers.
        """
        spans = self._names.spans
        if sum(key in hands for key in pays) > 1:
            floor = 0
        else:
            covering = (spans[key].low for key in added if key.endswith("-or-better"))
            floor = min(covering, default=STRONGEST)
        return [
            key
            for key, hand in self._hands.items()
            if key not in pays and self.bet.pays[key].wins and spans[hand].low >= floor
        ]

    def _flags_of_a_win(self) -> str:
        """Return what the bet's lines ask besides the hand, as a new line must: `won and `."""
        for line in self.bet.lines:
            if line.pay.wins and self._hand_asked(line.when):
                parts = conjuncts(line.when.root)
                return "".join(f"{part.name} and " for part in parts if isinstance(part, Flag))
        return ""

    def _cases(self, hand: str | None, lined: list[str], unlined: Collection[str]) -> list[str]:
        """Return a test for each unlined category whose best line is that of `hand`.

        In a table with no line for it, three of a kind is paid as a pair.
        """
        spans = self._names.spans
        if hand is None or spans[hand].suited or spans[hand].high == STRONGEST:
            return []
        categories = self._names.categories
        kind = next(one for one in categories if spans[one].covers(spans[hand]))
        tests = []
        for category in categories:
            if category not in unlined or category == kind or not holds(category, kind):
                continue
            has_a_line = any(spans[line].covers(spans[category]) for line in lined)
            held = (line for line in lined if line in categories and holds(category, line))
            if has_a_line or any(spans[line].low > spans[hand].low for line in held):
                continue
            if hand == kind:
                tests.append(self._test(category))
            elif size := {"pair": 2, "three-of-a-kind": 3}.get(kind):
                of_its_rank = f"{self.hand}.count('{spans[hand].cards}') >= {size}"
                tests.append(f"{self._test(category)} and {of_its_rank}")
        return tests

    def text(self, wager: Wager) -> str:
        """Write a wager's pays on one line for `read_paytable`, in shorthand if that says them."""
        lines = wager.by_key
        keys = self.in_order(lines) if self.ladder else _by_pay(wager)
        labelled = (f"{key} {pay_text(wager, lines[key])}" for key in keys)
        return self.as_shorthand(wager) or "; ".join(labelled)

    def as_shorthand(self, wager: Wager) -> str | None:
        """Write a wager's pays as `1-3-6-30-40`, or return None if that cannot say them."""
        pays = {
            key: pay
            for key, pay in wager.pays.items()
            if self.ladder or pay.wins or key in self.shorthand
        }
        keys = list(self.shorthand)
        if self.one_more in pays:
            # With a number more, a first pay of 0 would look like that of a losing hand.
            if not wager.progressive and PUSH not in pays.values():
                keys.append(self.one_more)
            elif pays[self.one_more].meter_share == 1:
                # The shorthand of a progressive leaves out its jackpot.
                del pays[self.one_more]
        if set(keys) != set(pays) or not all(pay.is_odds for pay in pays.values()):
            return None
        numbers = [pays[key].odds + kept_stake(wager.progressive) for key in keys]
        texts = [decimal(number) for number in numbers if number >= 0]
        if len(texts) < len(keys) or None in texts or numbers != sorted(numbers):
            return None
        return "-".join(map(str, texts)) or None


def _by_pay(wager: Wager) -> list[str]:
    """Return the keys of the lines from the smallest pay up. Of equal pays, the last is first."""
    pays = wager.pays
    last_first = reversed(pays)
    return sorted(last_first, key=lambda key: pays[key].size)


def paytable_of(wager: Wager, game: Game) -> Paytable:
    """Return the names of a wager's lines. The wager has no lines if it is not yet on offer."""
    return _paytable(replace(wager, notes=()), game.shape, game.poker, game.score)


@lru_cache(maxsize=256)
def _paytable(wager: Wager, shape: Shape, poker: Ranking, score: Points | None) -> Paytable:
    if spelling := GAMES[shape.name]["paytables"].get(wager.name):
        usual = Paytable(blank_wager(wager.name, shape), poker, score, **spelling)
        if not usual.ladder:
            # In shorthand, the categories take their order in this ranking.
            categories = (key for key in poker.categories if key in usual.shorthand)
            order = [
                next(categories) if key in poker.categories else key for key in usual.shorthand
            ]
            usual = replace(usual, ladder=hand_ladder(shape, poker)[1:], shorthand=order)
        knows_each = all(usual.find(key) == key for key in wager.pays)
        if knows_each and usual.with_pays(wager.pays) == wager:
            return usual
    hand = next((hand for hand in ("player", *AS_POKER) if hand in wager.mentions), "player")
    winning = [key for key in _by_pay(wager) if wager.pays[key].wins]
    spelling = GAMES[shape.name].get("written", {}).get(wager.name, {})
    known = [text for text in spelling.get("known", ()) if text.count("-") + 1 == len(winning)]
    also = spelling.get("also", {})
    return Paytable(wager, poker, score, hand, shorthand=winning, known=known, also=also)
