"""How the bets on offer change: written anew, given other pays, or read under another ranking."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from threecard.cards.ranking import Ranking
from threecard.core.amounts import write_share
from threecard.core.errors import LimitError, RulesError
from threecard.core.frozen import FrozenMap
from threecard.core.names import Changes, listed, named, normalize_name
from threecard.game.condition import COMPARISONS, Condition
from threecard.game.model import Shape
from threecard.game.wager import ANTE, ANTE_BONUS, PLAY, USUAL_METER, Wager
from threecard.text.notation.conditions import read_condition
from threecard.text.paytables.reader import read_paytable
from threecard.text.rule_files.catalogue import BET_ALIASES, usual_templates
from threecard.text.rule_files.settings import SETTINGS
from threecard.text.rule_files.templates import Template, template_of
from threecard.text.rule_files.wagers import MOST_BETS, check_bet_name, read_wager


class Offer:
    """A table's wagers as they were written, while they are being changed."""

    def __init__(self, shape: Shape, ranking: Ranking, wagers: Mapping[str, Wager]) -> None:
        self.shape, self.ranking, self.templates = shape, ranking, usual_templates(shape, ranking)
        self.wagers = dict(wagers)
        self.balances: dict[str, int] = {}  # that the wagers written gave their meters

    def rerank(self) -> None:
        """Each hand keeps its pay, and each written condition its text."""
        for name, wager in self.wagers.items():
            if wager.usual:
                self.wagers[name] = self.templates[name].wager(wager.pays)
            else:
                lines = (
                    replace(line, when=read_condition(line.when.text, self.ranking))
                    for line in wager.lines
                )
                self._put(replace(wager, lines=tuple(lines)))

    def write(self, written: list[tuple[str, object]]) -> None:
        _require_few(written)
        seen = set()
        for text, source in written:
            known = (
                known
                for known in (*self.wagers, *self.templates)
                if normalize_name(known) == normalize_name(text)
            )
            name = next(known, None) or check_bet_name(text)
            if name in seen or any(
                normalize_name(name) == normalize_name(key) and one.first_format < 3
                for key, one in SETTINGS.items()
            ):
                raise RulesError(
                    f"The bet {name} is given twice, or has the name of a rule. Give each its own name."
                )
            seen.add(name)
            if isinstance(source, str) and normalize_name(source) == "none":
                self._withdraw(name)
            else:
                like = self.wagers.get(name) or (
                    self.templates[name].blank if name in self.templates else None
                )
                wager, balances = read_wager(name, source, self.ranking, like)
                self._put(wager)
                self.balances |= balances

    def reprice(self, pays: Changes) -> None:
        names = dict.fromkeys((*self.templates, *self.wagers, ANTE))
        for name, text in named(
            pays, names, what=f"a paytable of {self.shape.title}", aliases=BET_ALIASES
        ).items():
            if name == ANTE and ANTE not in self.wagers:
                if normalize_name(str(text)) != "none":
                    raise RulesError(
                        "These rules have no Ante to give pays to. Start from a set that has one."
                    )
            elif wager := read_paytable(self.template(name), text):
                self._put(wager)
            else:
                self._withdraw(name)

    def template(self, name: str) -> Template:
        wager = self.wagers.get(name)
        return (
            template_of(wager, self.ranking) if wager and not wager.usual else self.templates[name]
        )

    def _put(self, wager: Wager) -> None:
        """A file spells out a usual bet's lines too, and it is the same bet for that."""
        template = self.templates.get(wager.name)
        if template and not wager.usual and all(template.find(key) == key for key in wager.pays):
            wager = replace(wager, usual=template.wager(wager.pays) == wager)
        self.wagers[wager.name] = _on_its_meters(wager)

    def _withdraw(self, name: str) -> None:
        if name == PLAY and ANTE in self.wagers:
            raise RulesError(
                "Every Ante comes with a Play bet, so it cannot be none. For neither, set ante=none."
            )
        self.wagers = {
            other: wager
            for other, wager in self.wagers.items()
            if other != name and (name != ANTE or wager.takes_a_stake)
        }

    def in_order(self) -> FrozenMap[str, Wager]:
        """The main game, then the game's usual side bets, then the rest by name."""
        wagers = self.wagers
        _require_few(wagers)
        for wager in wagers.values():
            for number, line in enumerate(wager.lines, 1):
                if fault := self._uncountable(line.when):
                    raise RulesError(f"bets.{wager.name}: line {number}: {fault}")
        if not wagers:
            raise RulesError(
                "With no Ante, the table has no bet left. Offer one, such as pair-plus."
            )
        if (ANTE in wagers) != (PLAY in wagers):
            raise RulesError(
                "The Ante and the Play bet go together, and these rules have only one. Write both."
            )
        if ANTE not in wagers and (
            stray := next((one for one in wagers.values() if not one.takes_a_stake), None)
        ):
            raise RulesError(
                f"{stray.title} comes with the Ante, and these rules have none. Take it off."
            )
        tied = sorted(name for name, wager in wagers.items() if wager.stake == "ante")
        if ANTE not in wagers:  # its own main bets take the Ante's place
            tied = sorted(
                name for name, wager in wagers.items() if wager.main and name not in self.templates
            )
        order = dict.fromkeys((ANTE, PLAY, ANTE_BONUS, *tied, *self.templates, *sorted(wagers)))
        return FrozenMap((name, wagers[name]) for name in order if name in wagers)

    def _uncountable(self, condition: Condition) -> str:
        allowed = ("player", "qualified", *COMPARISONS, "folded")
        if self.shape.seat_cards > 3 and (others := sorted(condition.mentions - set(allowed))):
            return f"{others[0]!r} cannot be counted exactly in {self.shape.title}. Use {', '.join(allowed)}."
        return ""


def _require_few(wagers: Collection[object]) -> None:
    if len(wagers) > MOST_BETS:
        raise LimitError(f"A table may offer {MOST_BETS} bets, the Ante and Play included.")


def _on_its_meters(wager: Wager) -> Wager:
    """A share of "the meter" is a share of the only one."""
    names, lines = [meter.name for meter in wager.meters] or [USUAL_METER], []
    for number, line in enumerate(wager.lines, 1):
        if line.pay.meter_share and line.pay.meter not in names:
            if len(names) > 1:
                share = write_share(line.pay.meter_share)
                choices = listed((f"'{share} of {name}'" for name in names), "or")
                raise RulesError(
                    f"bets.{wager.name}: line {number}: Say which meter it pays from: {choices}."
                )
            line = replace(line, pay=replace(line.pay, meter=names[0]))
        lines.append(line)
    return replace(wager, lines=tuple(lines))
