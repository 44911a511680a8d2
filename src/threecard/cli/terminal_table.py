"""The dialogue of `threecard play`."""

import re
import sys
from collections.abc import Sequence
from contextlib import suppress

from rich.console import Console
from rich.text import Text as RichText

from threecard.cards.deck import SUIT_SYMBOLS, SUITS
from threecard.core.amounts import credits, read_count
from threecard.core.errors import BetError, StoreError, ThreecardError, quoted
from threecard.core.names import printable
from threecard.game.model import RAISE_OF
from threecard.game.settle import Stakes
from threecard.game.wager import ANTE
from threecard.present.blocks import Block, DataTable, Json, Text
from threecard.present.render.terminal import draw
from threecard.present.views.odds import advice_view, settlement_table
from threecard.present.views.reading import reading_view, reranked_bets
from threecard.present.views.rules import fold_words, game_title, meter_title, rules_view
from threecard.present.views.table import RoundJson, round_json, rules_json, table_json
from threecard.present.words import bet_name, stakes_words
from threecard.table.limits import check_seat, smallest_stakes
from threecard.table.store.records import Stack, TableState
from threecard.table.store.table import Table
from threecard.text.rule_files.rules import Rules
from threecard.text.rule_files.writing import rules_title
from threecard.text.seat.choices import read_stakes

_HELP = DataTable(
    "",
    ("Type", "To"),
    [
        ("Enter", "repeat the bets shown, and deal"),
        ("10 5", "bet 10 on the first bet on offer, and 5 on the next"),
        ("pair-plus=5", "name the bets"),
        ("out", "sit this round out"),
        ("pays", "see the rules and paytables"),
        ("totals", "split your result into house edge, mistakes and luck"),
        ("seats 3", "change the number of seats"),
        ("name Sam", "name this seat"),
        ("rules home", "change to a rule set or file"),
        ("bank 2, bank stay, bank rotate", "move, hold or rotate the home game's bank"),
        ("coach", "switch the coach off or on"),
        ("stack", "take a new stack for this seat alone"),
        ("restart", "start again with new stacks; the history stays"),
        ("q", "leave; a round under way waits for you"),
    ],
    (0, 1),
)


class _LeaveError(Exception):
    """The player has left the table."""


class TerminalTable:
    def __init__(self, table: Table, console: Console, stakes: Stakes | None) -> None:
        self.table, self.console, self.first_stakes = table, console, stakes
        self.bets: dict[int, Stakes] = {}
        self.coach = True
        self.played: list[RoundJson] = []

    def run(self, rules: Rules | None, seats: int | None, typed: Sequence[str] = ()) -> Json:
        """Play until the player leaves. New rules and seats wait for the end of a round that was left open."""
        with suppress(_LeaveError):
            if self.table.state().open_round:
                self._say("Resuming the round that was left open.")
                self._play_out(self.table.state())
            state = self.table.configure(rules=rules, seats=seats)
            title = f"{game_title(state.rules)} ({rules_title(state.rules)}). Fun credits only, no real money. 21+."
            self._draw(
                [
                    Text(title, "lead"),
                    *reading_view(state.rules, typed=typed, check=reranked_bets(state.rules)),
                ]
            )
            self._say("Enter deals. Type ? for help, or q to leave.", "dim")
            while True:
                try:
                    self._round()
                except StoreError:
                    raise
                except ThreecardError as error:
                    self._say(str(error), "yellow")
        self._totals()
        return {"rounds": self.played, "seats": table_json(self.table.state())["seats"]}

    def _round(self) -> None:
        state = self.table.state()
        if not state.open_round:
            self._say(f"\nRound {state.next_round}{self._banner(state)}", "bold cyan")
            bets = {}
            for stack in state.stacks:
                if stack.seat != state.banker:
                    stakes = self._ask_bets(state, stack)
                    if stakes is None:
                        return
                    bets[stack.seat] = self.bets[stack.seat] = stakes
            state = self.table.deal(state.next_round, bets, fingerprint=state.rules.fingerprint)
        self._play_out(state)

    def _banner(self, state: TableState) -> str:
        if state.banker:
            bank = state.stacks[state.banker - 1]
            return f". {bank.name} is the banker, with {credits(bank.balance_cents)}."
        return "".join(
            f". {meter_title(name)}: {credits(state.meters[name])}" for name in state.rules.meters
        )

    def _ask_bets(self, state: TableState, stack: Stack) -> Stakes | None:
        """A seat's bets; or None after a command that changed the table."""
        rules = state.rules
        usual = self.bets.get(stack.seat, self.first_stakes)
        if usual is None or not set(usual) <= set(rules.bets):
            usual = smallest_stakes(rules)
        if stack.balance_cents < rules_json(rules)["least_cents"]:
            self._say(
                f"{stack.name} cannot cover the smallest bet. Type stack for a new one, or out.",
                "yellow",
            )
        while True:
            answer = self._ask(
                f"{stack.name} has {credits(stack.balance_cents)}. "
                f"Bets [{stakes_words(rules, usual) if usual else 'out'}]: "
            )
            word, _, rest = answer.partition(" ")
            try:
                if self._change_table(word.lower(), rest.strip(), stack):
                    return None
                if not self._inform(word.lower(), state):
                    stakes = _read_bets(rules, answer) if answer else usual
                    check_seat(rules, stakes, stack.balance_cents)
                    return stakes
            except StoreError:
                raise
            except ThreecardError as error:
                self._say(f"{error} Type ? for help.", "yellow")

    def _inform(self, word: str, state: TableState) -> bool:
        if word in ("?", "h", "help"):
            self._draw([_HELP])
        elif word == "pays":
            self._draw(rules_view(state.rules_in_force))
        elif word == "totals":
            self._totals()
        elif word == "coach":
            self.coach = not self.coach
            self._say(f"The coach is {'on' if self.coach else 'off'}.")
        else:
            return False
        return True

    def _change_table(self, word: str, rest: str, stack: Stack) -> bool:
        if word == "seats":
            self.table.configure(seats=read_count(rest, what="the number of seats"))
        elif word == "name":
            self.table.configure(names={stack.seat: rest})
        elif word == "rules":
            self._draw(rules_view(self.table.configure(rules=Rules.load(rest)).rules_in_force))
        elif word == "bank" and rest.lower() in ("stay", "rotate"):
            self.table.configure(bank_rotates=rest.lower() == "rotate")
        elif word == "bank":
            self.table.configure(banker=read_count(rest, what="the banker's seat"))
        elif word == "stack":
            state = self.table.top_up(self.table.state().next_round, stack.seat)
            self._say(
                f"{stack.name} now has {credits(state.stacks[stack.seat - 1].balance_cents)}."
            )
        elif word == "restart":
            next_round = self.table.state().next_round
            if self._ask("Give every seat a new stack, and clear the totals? (y/N): ").lower() in (
                "y",
                "yes",
            ):
                self.table.start_again(next_round)
                self._say("Started again. The history is kept.")
        else:
            return False
        return True

    def _play_out(self, state: TableState) -> None:
        while (dealt := state.open_round) and state.last and dealt.to_act:
            shown = round_json(state.last)
            hand = next(hand for hand in shown["hands"] if hand["seat"] == shown["to_act"])
            if shown["dealer"]:
                self._cards("Dealer shows", shown["dealer"], None)
            elif shown["dealer_group"]:
                self._say(f"You glimpse a dealer's card: {shown['dealer_group']}.")
            self._cards(hand["name"], hand["cards"], hand["description"])
            if fold_words(dealt.rules, hand["cents"]) != bet_name(dealt.rules, ANTE):
                self._say(f"A fold loses {fold_words(dealt.rules, hand['cents'])}.", "dim")
            state = self._ask_action(
                dealt.number, hand["seat"], [RAISE_OF[action] for action in hand["actions"][1:]]
            )
        assert state.last is not None
        shown = round_json(state.last)
        self.played.append(shown)
        whose = f"Banker {shown['banker_name']}" if shown["banker"] else "Dealer"
        self._cards(whose, shown["dealer"], shown["dealer_description"])
        if shown["board"]:
            self._cards("Board", shown["board"], None)
        for hand in shown["hands"]:
            settlement = state.last.hands[hand["seat"]].settlement
            assert settlement is not None
            self.console.print()
            if len(shown["hands"]) > 1 or not hand["action"]:
                self._cards(hand["name"], hand["cards"], hand["description"])
            self._say(f"{hand['result']}.", "bold green" if settlement.net_cents > 0 else "bold")
            self._draw([settlement_table(settlement)])
            if hand["mistake"] and self.coach:
                self._say(f"Coach: {hand['mistake']}", "yellow")

    def _ask_action(self, round_number: int, seat: int, raises: list[int]) -> TableState:
        choices = (
            "(p)lay or (f)old"
            if raises == [1]
            else f"Play {', '.join(f'({n})x' for n in raises)} or (f)old"
        )
        while True:
            answer = self._ask(f"{choices}? (h)int: ")
            try:
                if answer.lower() not in ("?", "h", "hint"):
                    return self.table.decide(
                        round_number, seat, f"{answer}x" if answer.isdigit() else answer
                    )
                self._draw(advice_view(self.table.advice((round_number, seat)))[:2])
            except BetError as error:
                self._say(str(error), "yellow")

    def _totals(self) -> None:
        keys = ("net_cents", "house_edge_cents", "mistakes_cents", "luck_cents")
        seats: list[Json] = [dict(seat) for seat in table_json(self.table.state())["seats"]]
        rows = [
            (
                seat["name"],
                f"{seat['rounds']:,}",
                credits(seat["balance_cents"]),
                *(credits(seat[key], sign=True) for key in keys),
            )
            for seat in seats
        ]
        self.console.print()
        columns = ("Seat", "Rounds", "Stack", "Net", "Edge", "Mistakes", "Luck")
        self._draw([DataTable("Net = house edge + mistakes + luck", columns, rows)])

    def _cards(self, whose: str, cards: Sequence[str], description: str | None) -> None:
        line = RichText(f"{printable(whose)}: ")
        fancy = self.console.is_terminal and not self.console.options.ascii_only
        for card in cards:
            face = (
                f" {card[0].replace('T', '10')}{SUIT_SYMBOLS[SUITS.index(card[1])]} "
                if fancy
                else card
            )
            line.append(face, f"bold {'red3' if card[1] in 'dh' else 'grey0'} on grey100").append(
                " "
            )
        self.console.print(line.append(f" {description}" if description else ""))

    def _ask(self, prompt: str) -> str:
        self.console.print(RichText(printable(prompt)), end="", soft_wrap=True)
        try:
            answer = sys.stdin.readline()
        except KeyboardInterrupt:
            answer = ""
        if not answer or not sys.stdin.isatty():
            self._say(answer.strip())  # nothing echoed it
        if not answer or answer.strip().lower() in ("q", "quit", "exit"):
            raise _LeaveError
        return answer.strip()

    def _say(self, text: str, style: str = "") -> None:
        self.console.print(RichText(printable(text), style))

    def _draw(self, blocks: Sequence[Block]) -> None:
        draw(self.console, blocks)


def _read_bets(rules: Rules, answer: str) -> Stakes:
    """`10 5` in the order of the bets on offer, or `ante=10 pair plus 5`."""
    if answer.lower() in ("out", "-", "0"):
        return Stakes()
    words = re.sub(r"[,;]\s+|[=:]", " ", answer).split()
    amounts = [bool(re.fullmatch(r"[-+$€£]*[\d.,_]+[km]?", word)) for word in words]
    if all(amounts) and len(words) <= len(rules.bets):
        return read_stakes(rules, zip(rules.bets, words, strict=False))
    written, name = [], list[str]()
    for word, is_amount in zip(words, amounts, strict=True):
        if is_amount and name:
            written.append((" ".join(name), word))
            name = []
        else:
            name.append(word)
    if name:
        raise BetError(
            f"Cannot read {quoted(answer)} as bets. Write 10, or 10 5, or ante=10 pair-plus=5."
        )
    return read_stakes(rules, written)
