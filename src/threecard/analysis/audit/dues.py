"""What each row of a log is due: every distinct outcome is settled once."""

from dataclasses import replace

import numpy as np

from threecard.analysis.audit.cells import EMPTY, LARGEST_NET
from threecard.analysis.audit.findings import IMPOSSIBLE, UNREADABLE, Finding
from threecard.analysis.audit.log import Log, Rows, groups, split_by
from threecard.analysis.audit.packing import card_count, unpacked
from threecard.core.cards import cards_in
from threecard.core.progress import tracked
from threecard.lookup.grading import grading_for
from threecard.lookup.hands import Array, cards_of
from threecard.rules.actions import RAISE_OF, illegal_words
from threecard.rules.model import Rules
from threecard.rules.outcome import Outcome, Question, Test, question_for
from threecard.rules.paytable import WrittenForm
from threecard.rules.settle import net_cents

_ROWS_AT_ONCE = 1 << 16


def dealt_cards(rules: Rules, rows: Rows, among: Array) -> tuple[Array, Array]:
    """[row, card] of the seat's and the dealer's. Cards that are not shown get stand-ins, which no due needs."""
    game, players = rules.game, rows["player"][among]
    seats, dealers = cards_of(players, game.seat_cards), unpacked(rows["dealt"][among], game.dealer_cards)
    if len(partial := np.flatnonzero(rows["dealer"][among] == 0)):
        dealers[partial] = cards_of(~players[partial], game.dealer_cards)
    return seats, dealers


def has_exposed_cards(log: Log) -> Array:
    """[row]: whether the log shows all that the seat saw."""
    shown: Array = (
        card_count(log.rows["dealt"]) >= np.array([rules.exposed for rules in log.rule_sets])[log.rows["rules"]]
    )
    return shown


def outcomes_of(question: Question, rules: Rules, rows: Rows, among: Array) -> Array:
    """The number of each of those rows' outcomes."""
    grading, starts = grading_for(question), range(0, len(among), _ROWS_AT_ONCE)
    parts = (among[start : start + _ROWS_AT_ONCE] for start in tracked("Settling the log", starts))
    return np.concatenate([grading.classify(*dealt_cards(rules, rows, part)) for part in parts])


def _question(rules: Rules, bets: set[str]) -> Question:
    """Also asks which named hand is held, paid or not, so that rows with one outcome have one reason."""
    question = question_for(rules, bets)
    forms = [
        rules.paytables[test.name].form for test in question.tests if test.name in rules.paytables and not test.folded
    ]
    named = [
        Test(f"({form.name})", False, tuple(form.when.values())[::-1])
        for form in forms
        if not isinstance(form, WrittenForm)
    ]
    return replace(question, tests=(*question.tests, *named))


def settle_rows(log: Log) -> None:
    """Fill in `outcome`, `meter` and `due`, and drop the rows whose action or size rules them out."""
    rows, faults = log.rows, dict[int, Finding]()
    for same in groups(rows, np.arange(len(rows)), ["rules"]):
        rules = log.rule_sets[rows["rules"][same[0]]]
        question = _question(rules, {bet for setup in log.setups if setup.rules == rules for bet in setup.stakes})
        outcomes, numbers = grading_for(question).outcomes, outcomes_of(question, rules, rows, same)
        rows["outcome"][same] = numbers + len(log.outcomes)
        log.outcomes += outcomes
        rows["meter"][same] = meters = np.where(rows["meter"][same] == EMPTY, rules.meter_cents, rows["meter"][same])
        on_the_meter = np.array([_pays_the_meter(rules, outcome) for outcome in outcomes])[numbers]
        for alike in tracked("Settling the log", split_by(same, [rows["setup"][same], numbers, meters * on_the_meter])):
            faults |= _settle_alike(log, alike)
    log.drop(faults)


def _pays_the_meter(rules: Rules, outcome: Outcome) -> bool:
    wager = rules.progressive
    lines = [line for (name, _), line in outcome.answers.items() if wager and name == wager.name and line is not None]
    return any(wager and wager.lines[line].pay.meter_share for line in lines)


def _settle_alike(log: Log, alike: Array) -> dict[int, Finding]:
    rows = log.rows
    row = rows.at(alike[0])
    (rules, stakes, action), outcome = log.setups[row["setup"]], log.outcomes[row["outcome"]]
    if action and RAISE_OF[action] > rules.raises[0] and not outcome.may_raise_more:
        return {
            at: log.finding(
                rows["line"][at], IMPOSSIBLE, illegal_words(rules, action, cards_in(int(rows["player"][at])))
            )
            for at in alike.tolist()
        }
    due = net_cents(
        replace(rules, meter_cents=row["meter"]) if _pays_the_meter(rules, outcome) else rules,
        stakes,
        action,
        outcome,
    )
    if abs(due) > LARGEST_NET:
        return {
            at: log.finding(rows["line"][at], UNREADABLE, "The row's net is too large to audit.")
            for at in alike.tolist()
        }
    rows["due"][alike] = due
    return {}
