"""The Python API. It mirrors the commands; money is integer cents, and exact values are `Fraction`s."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import IO, Any, Protocol

from threecard.analysis.audit.run import audit_log
from threecard.analysis.comparison import Comparison, compare_tables
from threecard.analysis.experiment import choose_seed, choose_threads
from threecard.analysis.house import LEAST_DEALS, USUAL_DEALS, USUAL_ROUNDS, Asked, House, bank_table
from threecard.analysis.luck import Luck, weigh_result
from threecard.analysis.math_report import build_report
from threecard.analysis.odds import Odds, compute_odds
from threecard.analysis.paytable_design import Design, design_paytables
from threecard.analysis.risk import Risk, largest_stakes, plan_trip, smallest_bankroll
from threecard.analysis.simulation import Run, Simulation
from threecard.cards.deck import cards_in, write_cards
from threecard.cards.ranking import FIVE_CARD, FOUR_CARD, THREE_CARD, Hand
from threecard.core.amounts import read_chance, read_count, require_cents
from threecard.core.errors import AmountError, BetError, CardError, FileError, RulesError, located, quoted
from threecard.core.files import StrPath, replacing
from threecard.core.names import listed, named
from threecard.exact.advice import Advice, advise
from threecard.exact.pricing import round_distribution
from threecard.game.model import MOST_SEATS
from threecard.game.wager import ANTE
from threecard.logs.findings import Audit
from threecard.present.results import register_results
from threecard.present.views.report import report_title, report_view
from threecard.table.solo import Round, deal_round
from threecard.text.card_words import group_named
from threecard.text.cards import CardsLike, read_cards, read_loose_cards
from threecard.text.catalogue import SHAPES
from threecard.text.choices import check_stakes, read_action
from threecard.text.rules import Rules, usual_rules
from threecard.text.settlement import DealtSeat, Settlement, TableSettlement, settle_cards
from threecard.text.strategy import StrategyFunction, read_strategy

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


def evaluate(cards: CardsLike, *, best: int | None = None, rules: RulesLike | None = None) -> Hand:
    """Rank three cards as in Three Card Poker, or the best four of four to six as in Four Card Poker.

    `best=5` ranks the best five of five or six in ordinary poker order, as the Six Card Bonus does. With `rules`, a
    seat's or the dealer's hand is ranked as they do, wild cards included.
    """
    held = read_cards(cards)
    if rules is not None:
        table = _rules(rules)
        if best is not None or len(held) not in (table.shape.seat_cards, table.shape.dealer_cards):
            raise CardError(f"With rules, give the {table.shape.seat_cards} cards of a hand, and leave out best.")
        return table.ranking.evaluate(held)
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
    for shape in SHAPES.values():
        if len(held) == shape.seat_cards != table.shape.seat_cards:
            wanted = f"A hand needs {table.shape.seat_cards} cards under these rules"
            raise CardError(
                f"{wanted}, but {quoted(cards)} has {len(held)}. Did you mean the {usual_rules(shape).name} rules?"
            )
    return replace(advise(table, check_stakes(table, cents), held, seen), suits_assumed=assumed or assumed_seen)


def settle(
    rules: RulesLike,
    *,
    player: CardsLike,
    dealer: CardsLike,
    action: str | None = None,
    cents: Cents = None,
    board: CardsLike | None = None,
) -> Settlement:
    """What one seat's round pays. A seat with no Ante has no action."""
    return settle_table(
        rules, dealer=dealer, board=board, seats=[{"player": player, "action": action, "cents": cents}]
    ).seats[0]


def settle_table(
    rules: RulesLike, *, dealer: CardsLike, seats: Sequence[Mapping[str, Any]], board: CardsLike | None = None
) -> TableSettlement:
    """What a whole table's round pays. Each seat has `player`, `cents` and, with an Ante, `action`."""
    table, dealt = _rules(rules), []
    if not isinstance(seats, list | tuple) or not 1 <= len(seats) <= MOST_SEATS:
        raise BetError(f"seats is a list of 1 to {MOST_SEATS} seats, each with player, cents and action.")
    for number, seat in enumerate(seats, 1):
        with located(f"Seat {number}") if len(seats) > 1 else nullcontext():
            given: dict[str, Any] = named(seat, ("player", "cents", "action"), what="a key of a seat")
            stakes, action = check_stakes(table, given.get("cents")), given.get("action")
            chosen = read_action(table, action) if ANTE in stakes or str(action or "").strip(" -–") else None
            dealt.append(DealtSeat(stakes, read_cards(given.get("player", "")), chosen if ANTE in stakes else None))
    return settle_cards(table, dealt, read_cards(dealer), read_cards(board or ""))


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
    allowed = _risk_accepted(max_bust)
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


def house(
    rules: RulesLike = "standard",
    *,
    seats: int | Sequence[Cents],
    cents: Cents = None,
    strategy: StrategyLike = "optimal",
    rounds: int = USUAL_ROUNDS,
    bank_cents: int | None = None,
    max_bust: float | Fraction | str | None = None,
    win_cents: int | None = None,
    deals: int = USUAL_DEALS,
    seed: int = 1,
    threads: int | None = None,
) -> House:
    """What a whole table wins for the bank, and what it risks over `rounds`.

    `seats` is how many stake `cents`, or each seat's own stakes. `deals` whole tables give what cannot be counted.
    """
    table, staked = _rules(rules), []
    if not isinstance(seats, list | tuple):
        seats = [cents] * read_count(seats, what="the number of seats", most=MOST_SEATS)
    elif cents is not None:
        raise BetError("Give either a number of seats and their stakes, or each seat's own stakes, but not both.")
    if not 1 <= len(seats) <= MOST_SEATS:
        raise BetError(f"A table has 1 to {MOST_SEATS} seats, so {len(seats)} will not do.")
    for number, own in enumerate(seats, 1):
        with located(f"Seat {number}") if cents is None else nullcontext():
            staked.append(check_stakes(table, own))
    asked = Asked(
        read_count(rounds, what="the number of rounds"),
        None if bank_cents is None else require_cents(bank_cents, what="a bank"),
        None if max_bust is None else float(_risk_accepted(max_bust)),
        None if win_cents is None else require_cents(win_cents, what="the bank's win", signed=True),
    )
    count, chosen = read_count(deals, what="the tables to deal", least=LEAST_DEALS), read_strategy(table, strategy)
    return bank_table(
        table, staked, chosen, asked, deals=count, seed=choose_seed(seed), threads=choose_threads(threads)
    )


def _risk_accepted(max_bust: float | Fraction | str) -> Fraction:
    return read_chance(float(max_bust) if isinstance(max_bust, Fraction) else max_bust, what="a risk of going bust")


def design(
    rules: RulesLike,
    bet: str,
    *,
    edge: str | tuple[float, float],
    pin: Mapping[str, int | str | tuple[int, int]] | None = None,
    limit: int = 10,
    cents: Cents = None,
) -> Design:
    """The nearest whole-number paytables whose house edge lies in `edge`, in percent: "2..4" or (2, 4).

    `pin` holds lines to one pay or to a range of pays. `cents` gives the stake to price them at.
    """
    if not isinstance(pin, Mapping | None):
        raise RulesError(f"{quoted(pin)} is not a mapping. Give pin as lines and pays, as in {{'flush': 4}}.")
    return design_paytables(_rules(rules), bet, edge, (pin or {}).items(), limit, cents)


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
            from threecard.present.render.workbook import write_workbook

            write_workbook(built, scratch)
        else:
            from threecard.present.render.html import as_document

            scratch.write_text(as_document(report_title(built), report_view(built)), encoding="utf-8")
