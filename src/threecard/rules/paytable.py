"""A paytable is a wager seen as a casino prints it: pays by line, with the conditions left to its form."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import pairwise

from threecard.core.amounts import decimal
from threecard.core.frozen import FrozenMap
from threecard.core.names import sentence
from threecard.rules.condition import Condition, Operation
from threecard.rules.hand_names import SYNONYMS, keyed, label_key
from threecard.rules.pay import JACKPOT, Pay, kept_stake, write_pay
from threecard.rules.wager import PayLine, Stake, Wager

# What a hand is paid as when it has no line of its own. One in the first group is a part of the hand that it names.
_PART_OF = {
    "mini-royal-spades": "mini-royal",
    "mini-royal": "straight-flush",
    "six-card-royal": "royal-flush",
    "royal-flush": "straight-flush",
    "pair-of-aces": "pair",
}
_ALSO_MAKES = {
    "straight-flush": ("straight", "flush"),
    "four-of-a-kind": ("three-of-a-kind",),
    "full-house": ("three-of-a-kind",),
    "three-of-a-kind": ("pair",),
}


@dataclass(frozen=True, eq=False)
class Form:
    """A game's usual bet with its pays left blank. Any of its lines may be filled in."""

    name: str
    title: str
    stake: Stake
    main: bool
    titles: Mapping[str, str]  # by the key of each line, the weakest first
    when: Mapping[str, Condition]
    shorthand: tuple[str, ...]  # the lines that shorthand's numbers stand for, weakest first
    one_more: str | None = None  # what one more number stands for
    nothing: str = ""  # the name of the hands below every line
    other_labels: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    aliases: tuple[str, ...] = ()
    known: tuple[str, ...] = ()  # tables in circulation

    @property
    def progressive(self) -> bool:
        return self.stake == "progressive"

    @cached_property
    def labels(self) -> dict[str, str]:
        """By `label_key`: the line that it names."""
        others = {
            key: (title, *SYNONYMS.get(key, ()), *self.other_labels.get(key, ())) for key, title in self.titles.items()
        }
        return {label: key for label, key in keyed(others).items() if label}

    def line_for(self, key: str, filled: Mapping[str, object]) -> str | None:
        """The best of the lines `filled` that pays the hands of `key`."""
        cases, waiting = set(), [key]
        while waiting:
            cases.add(case := waiting.pop())
            waiting += [_PART_OF[case]] if case in _PART_OF else _ALSO_MAKES.get(case, ())
        return next((line for line in reversed(list(self.titles)) if line in cases and line in filled), None)

    def fill(self, pays: Mapping[str, Pay]) -> Wager:
        lines = []
        for key in reversed([key for key in self.titles if key in pays]):
            when = self.when[key]
            for other in self.titles:
                if other != key and other not in _PART_OF and self.line_for(other, pays) == key:
                    also = self.when[other]
                    when = Condition(f"{when.text} or {also.text}", Operation("or", when.root, also.root))
            lines.append(PayLine(sentence(self.titles[key]), when, pays[key]))
        return Wager(self.name, self.title, self.stake, tuple(lines), self.main)


@dataclass(frozen=True, eq=False)
class WrittenForm(Form):
    """The form of a wager that was written line by line. A line that is given no pay keeps the one it has."""

    written: Wager | None = None

    @cached_property
    def labels(self) -> dict[str, str]:
        names = {key: (title, *SYNONYMS.get(key, ())) for key, title in self.titles.items()}
        return {label: key for label, key in keyed(names).items() if label}

    def line_for(self, key: str, filled: Mapping[str, object]) -> str | None:
        return key

    def fill(self, pays: Mapping[str, Pay]) -> Wager:
        assert self.written
        lines = zip(self.written.keys, self.written.lines, strict=True)
        return replace(self.written, lines=tuple(replace(line, pay=pays.get(key, line.pay)) for key, line in lines))


@dataclass(frozen=True)
class Paytable:
    form: Form
    pays: FrozenMap[str, Pay]  # by key, weakest first
    notes: tuple[str, ...] = field(default=(), compare=False)

    @classmethod
    def of(cls, form: Form, pays: Mapping[str, Pay], notes: tuple[str, ...] = ()) -> "Paytable":
        return cls(form, FrozenMap((key, pays[key]) for key in form.titles if key in pays), notes)

    @property
    def wager(self) -> Wager:
        return replace(self.form.fill(self.pays), notes=self.notes)

    def pay_text(self, key: str) -> str:
        return write_pay(self.pays[key], progressive=self.form.progressive)

    def __str__(self) -> str:
        """One line that reads back as this table: shorthand where that can say it."""
        return self.shorthand or "; ".join(f"{key} {self.pay_text(key)}" for key in self.pays)

    @cached_property
    def shorthand(self) -> str | None:
        form, pays = self.form, dict(self.pays)
        if form.progressive and form.one_more and pays.get(form.one_more) == JACKPOT:
            del pays[form.one_more]
        order = [key for key in (*form.shorthand, form.one_more) if key in pays]
        if isinstance(form, WrittenForm):
            pays = {key: pay for key, pay in pays.items() if key in order or pay.wins}
        if not order or len(order) < len(pays) or not set(form.shorthand) <= set(pays):
            return None
        numbers = [pays[key].odds + kept_stake(form.progressive) for key in order]
        texts = [decimal(number) for number in numbers]
        plain = all(pay.is_odds for pay in pays.values()) and min(numbers) >= 0 and None not in texts
        return "-".join(map(str, texts)) if plain and all(a <= b for a, b in pairwise(numbers)) else None


@lru_cache(maxsize=256)
def as_paytable(wager: Wager, usual: Form | None) -> Paytable:
    """In the game's `usual` form for that bet, if filling it in gives this very wager; else in a form of its own."""
    pays = dict(zip(wager.keys, (line.pay for line in wager.lines), strict=True))
    if usual and set(pays) <= set(usual.titles) and usual.fill(pays) == wager:
        return Paytable.of(usual, pays)
    lines = dict(zip(reversed(wager.keys), reversed(wager.lines), strict=True))
    order = sorted(lines, key=lambda key: (pays[key].meter_share, pays[key].prize_cents, pays[key].odds))
    form = WrittenForm(
        *(wager.name, wager.title, wager.stake, wager.main),
        titles={key: lines[key].title for key in order},
        when={key: lines[key].when for key in order},
        shorthand=tuple(key for key in order if pays[key].wins),
        written=wager,
    )
    return Paytable.of(form, pays)


def find_line(form: Form, label: str) -> str | None:
    return label if label in form.titles else form.labels.get(label_key(label))
