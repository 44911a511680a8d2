"""The Python API. It mirrors the commands; money is integer cents, and exact values are `Fraction`s."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import IO, Any, Protocol

from threecard.analysis.audit.findings import Audit
from threecard.analysis.audit.run import audit_log
from threecard.analysis.comparison import Comparison, compare_tables
from threecard.analysis.luck import Luck, weigh_result
from threecard.analysis.math_report import build_report
from threecard.analysis.paytable_design import Design, design_paytables
from threecard.analysis.risk import Risk, largest_stakes, plan_trip, smallest_bankroll
from threecard.analysis.simulation import Run, Simulation
from threecard.core.amounts import read_chance, read_count, require_cents
from threecard.core.card_text import CardsLike, read_cards, read_loose_cards
from threecard.core.cards import cards_in, write_cards
from threecard.core.errors import AmountError, CardError, FileError, RulesError, quoted
from threecard.core.files import StrPath, replacing
from threecard.core.names import listed
from threecard.core.ranking import FIVE_CARD, FOUR_CARD, THREE_CARD, Hand
from threecard.exact.advice import Advice, advise
from threecard.exact.odds import Odds, compute_odds
from threecard.exact.rounds import round_distribution
from threecard.present.report_view import report_title, report_view
from threecard.present.results import register_results
from threecard.rules.actions import read_action
from threecard.rules.games import GAMES
from threecard.rules.model import Rules
from threecard.rules.reads import group_named
from threecard.rules.settlement import Settlement, settle_cards
from threecard.rules.stakes import check_stakes
from threecard.rules.strategy import StrategyFunction, read_strategy
from threecard.rules.wager import ANTE
from threecard.table.solo import Round, deal_round

Cents = Mapping[str, int] | None  # by bet; None is 1 credit on the Ante
RulesLike = Rules | StrPath  # rules, or what `Rules.load` takes
StrategyLike = str | StrategyFunction  # a name, the weakest hand to play, conditions, or a function


class Frame(Protocol):
    """A pandas DataFrame, as far as it is used."""

    def to_csv(self, *, index: bool) -> str: ...


register_results()


def _rules(rules: object) -> Rules:
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, str | Path):
        return Rules.load(rules)
    raise RulesError(f"{quoted(rules)} is not a set of rules. Give a Rules, a bundled set's name or a file's path.")


def evaluate(cards: CardsLike, *, best: int | None = None) -> Hand:
    """Rank three cards as in Three Card Poker, or the best four of four to six as in Four Card Poker.

    `best=5` ranks the best five of five or six in ordinary poker order, as the Six Card Bonus does.
    """
    held = read_cards(cards)
    if not 3 <= len(held) <= 6:
        raise CardError(f"{quoted(cards)} has {len(held)} cards. Give three, or four to six for Four Card Poker.")
    rankings = {3: THREE_CARD} if len(held) == 3 else {4: FOUR_CARD, 5: FIVE_CARD} if len(held) > 4 else {4: FOUR_CARD}
    if best not in (None, *rankings):
        raise CardError(
            f"With {len(held)} cards, best may be {listed(map(str, rankings), 'or')}, and not {quoted(best)}."
        )
    return rankings[best or min(rankings)].evaluate(held)


def deal(rules: RulesLike = "standard", *, cents: Cents = None, seed: int | None = None, number: int = 1) -> Round:
    """A round for one seat: the table's deal of that `number` with that `seed`, or with no seed a fresh one."""
    table = _rules(rules)
    if seed is not None:
        seed = read_count(seed, what="a seed", least=0, most=2**128)
    return deal_round(table, check_stakes(table, cents), seed, read_count(number, what="the number of a deal"))


def compare(tables: Sequence[RulesLike], *, cents: Cents = None, strategy: StrategyLike = "optimal") -> Comparison:
    """What each of two or more tables costs, at the same stakes."""
    if isinstance(tables, str) or not isinstance(tables, Sequence):
        raise RulesError(f"{quoted(tables)} is not a list of tables. Give one such as ['standard', 'original'].")
    return compare_tables(list(map(_rules, tables)), cents, strategy)


def odds(rules: RulesLike = "standard", *, cents: Cents = None, strategy: StrategyLike = "optimal") -> Odds:
    """Each bet priced alone, and all the stakes together. With no `cents`, every bet on offer is priced."""
    table = _rules(rules)
    return compute_odds(table, None if cents is None else check_stakes(table, cents), read_strategy(table, strategy))


def hand(rules: RulesLike, cards: CardsLike, *, dealer: CardsLike = "", cents: Cents = None) -> Advice:
    """The value of each action with `cards`, given the `dealer` cards seen. Ranks alone get mixed suits."""
    table = _rules(rules)
    if group := group_named(table.read, dealer):  # any of its cards will do
        held, _ = read_loose_cards(cards)
        dealer = write_cards(
            [card for card in cards_in(group.mask) if card not in held][:1] or cards_in(group.mask)[:1]
        )
    seen, assumed_seen = read_loose_cards(dealer)
    held, assumed = read_loose_cards(cards, taken=() if assumed_seen else seen)
    if assumed_seen:
        seen, _ = read_loose_cards(dealer, taken=held)
    for game in GAMES.values():
        if len(held) == game.seat_cards != table.game.seat_cards:
            wanted = f"A hand needs {table.game.seat_cards} cards under these rules"
            raise CardError(
                f"{wanted}, but {quoted(cards)} has {len(held)}. Did you mean the {game.usual_rules} rules?"
            )
    return replace(advise(table, check_stakes(table, cents), held, seen), suits_assumed=assumed or assumed_seen)


def settle(
    rules: RulesLike, *, player: CardsLike, dealer: CardsLike, action: str | None = None, cents: Cents = None
) -> Settlement:
    """What one seat's round pays. A seat with no Ante has no action."""
    table = _rules(rules)
    stakes = check_stakes(table, cents)
    has_action = ANTE in stakes or bool(str(action or "").strip(" -–"))
    chosen = read_action(table, action) if has_action else None
    return settle_cards(table, stakes, chosen if ANTE in stakes else None, read_cards(player), read_cards(dealer))


def simulate(
    rules: RulesLike = "standard",
    *,
    rounds: int,
    cents: Cents = None,
    strategy: StrategyLike = "optimal",
    compare: Sequence[StrategyLike] = (),
    seed: int | None = None,
    threads: int | None = None,
    log: StrPath | None = None,
    scheduler: str | None = None,
) -> Simulation:
    """Deal real cards, and set the result beside the exact one. Ctrl-C returns what has been dealt so far.

    The strategies in `compare` play the same deals. `log` is a round log to write; `scheduler`, a Dask address.
    """
    table = _rules(rules)
    names = (strategy, *([compare] if isinstance(compare, str) or callable(compare) else compare))
    run = Run(table, check_stakes(table, cents), [read_strategy(table, name) for name in names], rounds, seed, threads)
    return run.finish(log=log, scheduler=scheduler)


def risk(
    rules: RulesLike = "standard",
    *,
    rounds: int,
    bankroll_cents: int | None = None,
    max_bust: float | Fraction | str | None = None,
    goal_cents: int | None = None,
    cents: Cents = None,
    strategy: StrategyLike = "optimal",
) -> Risk:
    """A trip's chances from a bankroll; or, given `max_bust` (0.05 or "5%"), from the smallest that will do.

    Given both, the trip is at the largest whole multiple of the stakes that keeps within `max_bust`.
    """
    table = _rules(rules)
    stakes, chosen = check_stakes(table, cents), read_strategy(table, strategy)
    count = read_count(rounds, what="the number of rounds")
    goal = None if goal_cents is None else require_cents(goal_cents, what="a goal")
    bankroll = None if bankroll_cents is None else require_cents(bankroll_cents, what="a bankroll")
    if max_bust is None:
        if bankroll is None:
            raise AmountError(
                "Give either a bankroll, or the most risk of going bust that you accept (max bust), or both."
            )
        return plan_trip(table, stakes, chosen, bankroll, count, goal)
    allowed = read_chance(float(max_bust) if isinstance(max_bust, Fraction) else max_bust, what="a risk of going bust")
    if bankroll is not None:
        return largest_stakes(table, stakes, chosen, bankroll, allowed, count, goal)
    bankroll = smallest_bankroll(table, stakes, chosen, allowed, count, goal)
    return replace(plan_trip(table, stakes, chosen, bankroll, count, goal), max_bust=float(allowed))


def luck(
    rules: RulesLike = "standard",
    *,
    rounds: int,
    net_cents: int,
    cents: Cents = None,
    strategy: StrategyLike = "optimal",
) -> Luck:
    """The chances of doing at least and at most as well as `net_cents`, with no limit on the bankroll."""
    table = _rules(rules)
    count, net = read_count(rounds, what="the number of rounds"), require_cents(net_cents, what="a net", signed=True)
    net_a_round = round_distribution(table, check_stakes(table, cents), read_strategy(table, strategy))
    return replace(weigh_result([(net_a_round, count)], net), rules=table)


def design(
    rules: RulesLike,
    bet: str,
    *,
    edge: str | tuple[float, float],
    pin: Mapping[str, int | str | tuple[int, int]] | None = None,
    limit: int = 10,
) -> Design:
    """The nearest whole-number paytables whose house edge lies in `edge`, in percent: "2..4" or (2, 4).

    `pin` holds lines to one pay or to a range of pays.
    """
    if not isinstance(pin, Mapping | None):
        raise RulesError(f"{quoted(pin)} is not a mapping. Give pin as lines and pays, as in {{'flush': 4}}.")
    return design_paytables(_rules(rules), bet, edge, (pin or {}).items(), limit)


def audit(rules: RulesLike, path: StrPath | IO[Any] | Frame) -> Audit:
    """Check a round log in CSV, TSV or xlsx: a path, an open file or a pandas DataFrame.

    `rules` settle the rows that do not name their own.
    """
    return audit_log(path, _rules(rules))


def report(
    rules: RulesLike,
    path: StrPath,
    *,
    cents: Cents = None,
    strategy: StrategyLike = "optimal",
    confidence: float | str = 0.95,
    rounds: int = 10_000_000,
    seed: int = 1,
) -> None:
    """Write the math report as `.html` or `.xlsx`. With no `cents`, the mix is one unit on every bet.

    `rounds` and `seed` are those of the simulation that cross-checks it.
    """
    table, suffix = _rules(rules), Path(path).suffix.lower()
    if suffix not in (".html", ".htm", ".xlsx"):
        raise FileError(f"Cannot tell which kind of report {quoted(path)} should be. End its name in .html or .xlsx.")
    stakes, level = None if cents is None else check_stakes(table, cents), read_chance(confidence, what="a confidence")
    with replacing(path) as scratch:
        built = build_report(
            table, stakes, read_strategy(table, strategy), confidence=float(level), rounds=rounds, seed=seed
        )
        if suffix == ".xlsx":
            from threecard.present.workbook import write_workbook

            write_workbook(built, scratch)
        else:
            from threecard.present.html import as_document

            scratch.write_text(as_document(report_title(built), report_view(built)), encoding="utf-8")
