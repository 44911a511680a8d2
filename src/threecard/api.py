"""The Python API. It mirrors the commands; money is integer cents, and exact values are `Fraction`s."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from threecard.analysis.audit.findings import Audit
from threecard.analysis.audit.run import audit_log
from threecard.analysis.luck import Luck, weigh_result
from threecard.analysis.math_report import build_report
from threecard.analysis.paytable_design import Design, design_paytables
from threecard.analysis.risk import Risk, plan_trip, smallest_bankroll
from threecard.analysis.simulation import Run, Simulation
from threecard.core.amounts import read_chance, read_count, require_cents
from threecard.core.cards import read_cards, read_loose_cards
from threecard.core.errors import AmountError, CardError, FileError, RulesError, quoted
from threecard.core.files import StrPath, replacing
from threecard.core.ranking import Hand
from threecard.exact.advice import Advice, advise
from threecard.exact.odds import Odds, compute_odds
from threecard.exact.plan import round_distribution
from threecard.present.report_view import report_title, report_view
from threecard.present.results import register_views
from threecard.rules.games import GAMES
from threecard.rules.model import Rules
from threecard.rules.settle import Settlement, settle_cards
from threecard.rules.stakes import check_stakes, read_action
from threecard.rules.strategy import read_strategy

Cents = Mapping[str, int] | None  # by bet; None is 1 credit on the Ante
RulesLike = Rules | StrPath  # rules, or what `Rules.load` takes

register_views()


def _rules(rules: object) -> Rules:
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, str | Path):
        return Rules.load(rules)
    raise RulesError(f"{quoted(rules)} is not a set of rules. Give a Rules, a bundled set's name or a file's path.")


def evaluate(cards: str) -> Hand:
    """Rank three cards as in Three Card Poker, or the best four of four to six as in Four Card Poker."""
    held = read_cards(cards)
    for game in GAMES.values():
        if game.ranking.size <= len(held) <= game.dealer_cards:
            return game.ranking.evaluate(held)
    raise CardError(f"{quoted(cards)} has {len(held)} cards. Give three, or four to six for Four Card Poker.")


def odds(rules: RulesLike = "standard", *, cents: Cents = None, strategy: str = "optimal") -> Odds:
    """Each bet priced alone, and all the stakes together. With no `cents`, every bet on offer is priced."""
    table = _rules(rules)
    return compute_odds(table, None if cents is None else check_stakes(table, cents), read_strategy(table, strategy))


def hand(rules: RulesLike, cards: str, *, dealer: str = "", cents: Cents = None) -> Advice:
    """The value of each action with `cards`, given the `dealer` cards seen. Ranks alone get mixed suits."""
    table = _rules(rules)
    seen, assumed_seen = read_loose_cards(dealer)
    held, assumed = read_loose_cards(cards, taken=() if assumed_seen else seen)
    if assumed_seen:
        seen, _ = read_loose_cards(dealer, taken=held)
    for game in GAMES.values():
        if len(held) == game.seat_cards != table.game.seat_cards:
            wanted = f"A hand needs {table.game.seat_cards} cards under these rules"
            raise CardError(
                f"{wanted}, but {quoted(cards)} has {len(held)}. Did you mean the {game.default_rules} rules?"
            )
    return replace(advise(table, check_stakes(table, cents), held, seen), suits_assumed=assumed or assumed_seen)


def settle(rules: RulesLike, *, player: str, dealer: str, action: str | None = None, cents: Cents = None) -> Settlement:
    """What one seat's round pays. A seat with no Ante has no action."""
    table = _rules(rules)
    stakes = check_stakes(table, cents)
    return settle_cards(table, stakes, read_action(table, stakes, action), read_cards(player), read_cards(dealer))


def simulate(
    rules: RulesLike = "standard",
    *,
    rounds: int,
    cents: Cents = None,
    strategy: str = "optimal",
    compare: Sequence[str] = (),
    seed: int | None = None,
    threads: int | None = None,
    log: StrPath | None = None,
    scheduler: str | None = None,
) -> Simulation:
    """Deal real cards, and set the result beside the exact one. Ctrl-C returns what has been dealt so far.

    The strategies in `compare` play the same deals. `log` is a round log to write; `scheduler`, a Dask address.
    """
    table = _rules(rules)
    names = (strategy, *([compare] if isinstance(compare, str) else compare))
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
    strategy: str = "optimal",
) -> Risk:
    """A trip's chances from a bankroll; or, given `max_bust` (0.05 or "5%"), from the smallest that will do."""
    table = _rules(rules)
    stakes, chosen = check_stakes(table, cents), read_strategy(table, strategy)
    count = read_count(rounds, what="the number of rounds")
    goal = None if goal_cents is None else require_cents(goal_cents, what="a goal")
    if (bankroll_cents is None) == (max_bust is None):
        raise AmountError("Give either a bankroll, or the most risk of going bust that you accept (max bust).")
    if max_bust is None:
        return plan_trip(table, stakes, chosen, require_cents(bankroll_cents, what="a bankroll"), count, goal)
    allowed = read_chance(float(max_bust) if isinstance(max_bust, Fraction) else max_bust, what="a risk of going bust")
    bankroll = smallest_bankroll(table, stakes, chosen, allowed, count, goal)
    return replace(plan_trip(table, stakes, chosen, bankroll, count, goal), max_bust=float(allowed))


def luck(
    rules: RulesLike = "standard", *, rounds: int, net_cents: int, cents: Cents = None, strategy: str = "optimal"
) -> Luck:
    """The chances of doing at least and at most as well as `net_cents`, with no limit on the bankroll."""
    table = _rules(rules)
    count, net = read_count(rounds, what="the number of rounds"), require_cents(net_cents, what="a net", signed=True)
    return weigh_result(
        [(round_distribution(table, check_stakes(table, cents), read_strategy(table, strategy)), count)], net
    )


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


def audit(rules: RulesLike, path: StrPath) -> Audit:
    """Check a round log in CSV, TSV or xlsx. `rules` settle the rows that do not name their own."""
    return audit_log(path, _rules(rules))


def report(
    rules: RulesLike,
    path: StrPath,
    *,
    cents: Cents = None,
    strategy: str = "optimal",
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
