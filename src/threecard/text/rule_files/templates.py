"""Pays by the name of a hand, made into a `Wager`: in a usual bet's template, or in place of a written bet's pays."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from threecard.cards.ranking import FIVE_CARD, STRONGEST, Ranking, holds
from threecard.core.amounts import decimal
from threecard.core.names import sentence
from threecard.game.condition import ALWAYS, AS_POKER, Condition
from threecard.game.wager import JACKPOT, USUAL_METER, Pay, PayLine, Wager
from threecard.text.notation.conditions import read_condition
from threecard.text.notation.hand_names import Span, hand_names, hand_title, keyed, label_key
from threecard.text.notation.pays import kept_stake, pay_text

_ONE_HAND = re.compile(r"((?:\w+ and )*)(player|both|with_board) (==|>=) '([^']+)'((?: and \w+)*)")


@dataclass(frozen=True)
class Template:
    """A bet whose pays are to be given. Any hand that can be named may have a line, as may those that it has `own`."""

    blank: Wager  # a written bet has its present lines
    ranking: Ranking  # of the game
    hand: str = "player"  # whose cards its lines rank
    usual: tuple[str, ...] = ()  # the keys of the lines that it is commonly given, weakest first
    shorthand: tuple[str, ...] = ()  # those that shorthand's numbers stand for
    one_more: str | None = None  # what one more number stands for
    own: Mapping[str, str] = field(
        default_factory=dict
    )  # by key: a condition that is no hand's name
    other_labels: Mapping[str, Sequence[str]] = field(default_factory=dict)
    nothing: str = ""  # the name of the hands below every line
    aliases: tuple[str, ...] = ()
    known: tuple[str, ...] = ()  # tables in circulation

    @cached_property
    def _order(self) -> Ranking:
        return self.ranking if self.hand == "player" else FIVE_CARD

    @cached_property
    def _spans(self) -> dict[str, Span]:
        return hand_names(self._order).spans

    @cached_property
    def _own_labels(self) -> dict[str, str]:
        names = {
            key: (self.title(key), *self.other_labels.get(key, ()))
            for key in (*self.own, *self.blank.by_key)
        }
        return {label: key for label, key in keyed(names).items() if label}

    @cached_property
    def labels(self) -> dict[str, str]:
        """By `label_key`: a line that it may name. `find` says which."""
        return hand_names(self._order).labels | self._own_labels

    @cached_property
    def _hands(self) -> dict[str, str]:
        """By key: the hand that a written line is for, where its name or its condition says."""
        names, hands = hand_names(self._order), {}
        for key, line in self.blank.by_key.items():
            classifier = _ONE_HAND.fullmatch(line.when.text)
            tested = (
                names.find(classifier[4] + " or better" * (classifier[3] == ">="))
                if classifier
                else None
            )
            if hand := names.find(line.name) or tested:
                hands[key] = hand
        return hands

    def find(self, label: str) -> str | None:
        """The key of the line that `label` names."""
        if label in self.blank.by_key or label_key(label) in self._own_labels:
            return (
                self._own_labels.get(label_key(label)) if label not in self.blank.by_key else label
            )
        hand = hand_names(self._order).find(label)
        written = (
            key for key, own in self._hands.items() if hand and own in (hand, f"{hand}-or-better")
        )
        return next(written, hand)

    def title(self, key: str) -> str:
        if key in self.blank.by_key:
            return self.blank.by_key[key].title
        return self._spans[key].title if key in self._spans else hand_title(key)

    def in_order(self, keys: Iterable[str]) -> list[str]:
        """The weakest first."""
        own = [key for key in (self.usual if self.blank.lines else self.own) if key in keys]
        return own + sorted(
            (key for key in keys if key not in own), key=lambda key: self._spans[key].place
        )

    def condition(self, key: str) -> Condition:
        return read_condition(self.own.get(key) or self._test(key), self.ranking)

    def _test(self, key: str) -> str:
        title = self._spans[key].title
        plain = title.removesuffix(" or better")
        return f"{self.hand} {'==' if plain == title else '>='} '{plain}'"

    def wager(self, pays: Mapping[str, Pay]) -> Wager:
        return self._repriced(pays) if self.blank.lines else self._filled(pays)

    def _filled(self, given: Mapping[str, Pay]) -> Wager:
        pays = {self._plainest(key, given): pay for key, pay in given.items()}
        lines = []
        for key in reversed(self.in_order(pays)):
            also = self._cases(key, pays, self._order.categories)
            when = " or ".join([self.condition(key).text, *also])
            lines.append(
                PayLine(sentence(self.title(key)), read_condition(when, self.ranking), pays[key])
            )
        return replace(self.blank, lines=tuple(lines), usual=True)

    def _plainest(self, key: str, keys: Collection[str]) -> str:
        """`pair or better` is the line for a pair, where every better hand has its own."""
        plain = key.removesuffix("-or-better")
        if plain == key or plain in keys:
            return key
        better = [
            other
            for other in self._order.categories
            if self._spans[other].high > self._spans[plain].high
        ]
        return plain if all(other in keys for other in better) else key

    def _cases(self, key: str, lines: Collection[str], categories: Iterable[str]) -> Iterator[str]:
        """As conditions: the hands of `categories` with no line, whose best line held is that of `key`."""
        spans = self._spans
        if key not in spans or spans[key].suited or spans[key].high == STRONGEST:
            return
        kind = self._order.category(spans[key].low // 2)
        for category in categories:
            low, high = spans[category][:2]
            lined = any(
                spans[one].low <= low and high <= spans[one].high
                for one in lines
                if one in spans and not spans[one].suited
            )
            held = [one for one in self._order.categories if one in lines and holds(category, one)]
            if (
                lined
                or category == kind
                or not holds(category, kind)
                or (held and spans[held[-1]].low > spans[key].low)
            ):
                continue
            if key == kind:
                yield self._test(category)
            elif kind in ("pair", "three-of-a-kind"):
                held_of_it = (
                    f"{self.hand}.count('{spans[key].cards}') >= {2 if kind == 'pair' else 3}"
                )
                yield f"{self._test(category)} and {held_of_it}"

    def _repriced(self, pays: Mapping[str, Pay]) -> Wager:
        """One line changes alone. Several are the whole paytable, so a hand that they leave out loses its line."""
        old, hands = (
            self.blank.by_key,
            {key: key for key in pays if key in self._spans and key not in self.blank.by_key},
        )
        hands |= self._hands
        whole = sum(key in hands for key in pays) > 1
        dropped = [
            key
            for key, line in old.items()
            if whole and key in hands and key not in pays and line.pay.wins
        ]
        classifier = next(
            filter(
                None,
                (_ONE_HAND.fullmatch(line.when.text) for line in old.values() if line.pay.wins),
            ),
            None,
        )
        frame = f"{classifier[1]}{{}}{classifier[5]}" if classifier else "{}"
        keys = [key for key in old if key not in dropped]
        for new in self.in_order([key for key in pays if key not in old]):
            place = self._spans[new].place
            better = [
                at
                for at, key in enumerate(keys, 1)
                if key in hands and self._spans[hands[key]].place > place
            ]
            keys.insert(max(better, default=0), new)
        kept = [hands[key] for key in keys if key in hands]
        unlined = [hands[key] for key in dropped if hands[key] in self._order.categories]
        lines = []
        for key in keys:
            when = old[key].when.text if key in old else frame.format(self._test(key))
            also = map(frame.format, self._cases(hands.get(key, ""), kept, unlined))
            line = old.get(key) or PayLine(sentence(self.title(key)), ALWAYS, pays[key])
            pay = pays.get(key, line.pay)
            if pay.meter_share and pay.meter == USUAL_METER:  # it stays on its own meter
                pay = replace(pay, meter=line.pay.meter)
            lines.append(
                replace(
                    line, when=read_condition(" or ".join([when, *also]), self.ranking), pay=pay
                )
            )
        return replace(self.blank, lines=tuple(lines))

    def text(self, wager: Wager) -> str:
        """The wager's pays on one line, as `read_paytable` takes them: shorthand where that can say it."""
        lines = wager.by_key
        return self.as_shorthand(wager) or "; ".join(
            f"{key} {pay_text(wager, lines[key])}" for key in self.in_order(lines)
        )

    def as_shorthand(self, wager: Wager) -> str | None:
        pays = {
            key: pay
            for key, pay in wager.pays.items()
            if wager.usual or pay.wins or key in self.shorthand
        }
        if wager.progressive and self.one_more and pays.get(self.one_more) == JACKPOT:
            del pays[self.one_more]
        order = [key for key in (*self.shorthand, self.one_more) if key in pays]
        if not order or len(order) < len(pays) or not set(self.shorthand) <= set(pays):
            return None
        numbers = [pays[key].odds + kept_stake(wager.progressive) for key in order]
        texts = [decimal(number) for number in numbers]
        plain = (
            all(pay.is_odds for pay in pays.values()) and min(numbers) >= 0 and None not in texts
        )
        return "-".join(map(str, texts)) if plain and numbers == sorted(numbers) else None


def template_of(wager: Wager, ranking: Ranking) -> Template:
    """For a bet that was written line by line. Its shorthand is its winning lines, the smallest pay first."""
    pays = wager.pays
    order = tuple(sorted(pays, key=lambda key: pays[key].size, reverse=True))[::-1]
    hand = next((hand for hand in ("player", *AS_POKER) if hand in wager.mentions), "player")
    return Template(wager, ranking, hand, order, tuple(key for key in order if pays[key].wins))
