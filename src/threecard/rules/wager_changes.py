"""How the bets on offer change: written anew, given other pays, or read under another ranking."""

from collections.abc import Mapping
from dataclasses import replace

from threecard.core.errors import LimitError, RulesError
from threecard.core.names import Changes, named, squash
from threecard.core.ranking import Ranking
from threecard.rules.condition import COMPARISONS, Condition
from threecard.rules.condition_text import read_condition
from threecard.rules.games import BET_ALIASES, Game, usual_forms
from threecard.rules.paytable import Form, Paytable, WrittenForm, as_paytable
from threecard.rules.paytable_text import read_paytable
from threecard.rules.settings import SETTINGS
from threecard.rules.wager import ANTE, ANTE_BONUS, PLAY, Wager
from threecard.rules.wager_text import MOST_BETS, check_bet_name, read_wager

Wagers = Mapping[str, Wager]


def reranked(game: Game, wagers: Wagers, before: Ranking, ranking: Ranking) -> Wagers:
    """Each hand keeps its pay, and each written condition its text."""
    changed = {}
    for name, wager in wagers.items():
        table = as_paytable(wager, usual_forms(game, before).get(name))
        if isinstance(table.form, WrittenForm):
            lines = (replace(line, when=read_condition(line.when.text, ranking)) for line in wager.lines)
            changed[name] = replace(wager, lines=tuple(lines))
        else:
            changed[name] = usual_forms(game, ranking)[name].fill(table.pays)
    return changed


def rewritten(game: Game, ranking: Ranking, wagers: Wagers, written: list[tuple[str, object]]) -> Wagers:
    if len(written) > MOST_BETS:
        raise _too_many()
    changed, forms, seen = dict(wagers), usual_forms(game, ranking), set()
    for text, source in written:
        name = next((known for known in (*changed, *forms) if squash(known) == squash(text)), check_bet_name(text))
        if name in seen or squash(name) in map(squash, SETTINGS):
            raise RulesError(f"The bet {name} is given twice, or has the name of a rule. Give each its own name.")
        seen.add(name)
        if isinstance(source, str) and squash(source) == "none":
            _withdraw(changed, name)
        else:
            like = changed.get(name) or (forms[name].fill({}) if name in forms else None)
            changed[name] = read_wager(name, source, ranking, like)
    return changed


def repriced(game: Game, ranking: Ranking, wagers: Wagers, pays: Changes) -> Wagers:
    changed, forms = dict(wagers), usual_forms(game, ranking)
    names = dict.fromkeys((*forms, *wagers))
    for name, text in named(pays, names, what=f"a paytable of {game.title}", aliases=BET_ALIASES).items():
        if table := read_paytable(form_of(name, wagers, forms), text):
            changed[name] = table.wager
        else:
            _withdraw(changed, name)
    return changed


def form_of(name: str, wagers: Wagers, forms: Mapping[str, Form]) -> Form:
    return as_paytable(wagers[name], forms.get(name)).form if name in wagers else forms[name]


def known_paytables(form: Form) -> list[Paytable]:
    """The tables in circulation for a bet."""
    return [table for text in form.known if (table := read_paytable(form, text))]


def _withdraw(wagers: dict[str, Wager], name: str) -> None:
    if name in (ANTE, PLAY):
        raise RulesError(f"Every game has the {wagers[name].title}, so it cannot be none.")
    wagers.pop(name, None)


def _too_many() -> LimitError:
    return LimitError(f"A table may offer {MOST_BETS} bets, the Ante and Play included.")


def checked_order(game: Game, ranking: Ranking, wagers: Wagers) -> dict[str, Wager]:
    """The main game, then the game's usual side bets, then the rest by name."""
    if len(wagers) > MOST_BETS:
        raise _too_many()
    if len(metered := [name for name, wager in wagers.items() if wager.progressive]) > 1:
        raise RulesError(f"A table has one meter, so {metered[0]} and {metered[1]} cannot both be progressive.")
    if game.seat_cards > 3:
        for wager in wagers.values():
            for number, condition in enumerate(wager.conditions, 1):
                _require_countable(game, condition, f"bets.{wager.name}: line {number}")
    tied = sorted(name for name, wager in wagers.items() if wager.stake == "ante")
    order = dict.fromkeys((ANTE, PLAY, ANTE_BONUS, *tied, *usual_forms(game, ranking), *sorted(wagers)))
    return {name: wagers[name] for name in order if name in wagers}


def _require_countable(game: Game, condition: Condition, place: str) -> None:
    allowed = ("player", "qualified", *COMPARISONS, "folded")
    if others := sorted(condition.mentions - set(allowed)):
        raise RulesError(f"{place}: {others[0]!r} cannot be counted exactly in {game.title}. Use {', '.join(allowed)}.")
