"""The dialogue of `threecard play`."""

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from rich.console import Console
from rich.text import Text as RichText

from threecard.cards.deck import SUIT_SYMBOLS, SUITS
from threecard.core.amounts import credits, read_count
from threecard.core.errors import BetError, StoreError, ThreecardError, quoted
from threecard.core.names import printable
from threecard.game.model import RAISE_OF
from threecard.game.settle import Stakes
from threecard.present.blocks import DataTable, Json, Text
from threecard.present.render.terminal import draw
from threecard.present.views.hand import advice_sentence, values_table
from threecard.present.views.reading import reading_view, reranked_bets
from threecard.present.views.rules import rules_view
from threecard.present.views.settlement import settlement_table
from threecard.present.views.table import held_json, round_json, table_json
from threecard.present.views.table_replies import HandJson, Held, RoundJson, SeatJson
from threecard.present.words import stakes_words
from threecard.table.limits import check_seat, least_stack_cents, smallest_stakes
from threecard.table.store.records import RoundRecord, Stack, TableState
from threecard.table.store.table import Table
from threecard.text.rule_files.rules import Rules
from threecard.text.rule_files.writing import display_title, rules_title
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
    words=(0, 1),
)
_AMOUNT = re.compile(r"[-+$€£]*[\d.,_]+[km]?")


class _LeaveError(Exception):
    """The player has left the table."""


class TerminalTable:
    """Asks for bets and decisions at a table, and prints what happens."""

    def __init__(self, table: Table, console: Console, first_stakes: Stakes | None) -> None:
        self.table = table
        self.console = console
        self.first_stakes = first_stakes
        self.last_stakes: dict[int, Stakes] = {}
        self.coach = True
        self.played: list[RoundJson] = []

    def run(self, rules: Rules | None, seats: int | None, typed: Sequence[str] = ()) -> Json:
        """Play until the player leaves, and return the rounds played and the seats.

        New rules and seats wait for the end of a round that was left open. `typed` names the bets
        whose paytables the player gave, which are shown as they were read.
        """
        with suppress(_LeaveError):
            if self.table.state().open_round:
                self._say("Resuming the round that was left open.")
                self._play_out(self.table.state())
            rules = self.table.configure(rules=rules, seats=seats).rules
            title = f"{display_title(rules)} ({rules_title(rules)})."
            reading = reading_view(rules, typed=typed, check=reranked_bets(rules))
            heading = Text(f"{title} Fun credits only, no real money. 21+.", "lead")
            draw(self.console, [heading, *reading])
            self._say("Enter deals. Type ? for help, or q to leave.", "dim")
            while True:
                with self._showing_refusals():
                    self._play_round()
        self._show_totals()
        return {"rounds": self.played, "seats": table_json(self.table.state())["seats"]}

    @contextmanager
    def _showing_refusals(self, advice: str = "") -> Iterator[None]:
        """Print a refusal and carry on after the block. A fault in the database ends the game."""
        try:
            yield
        except StoreError:
            raise
        except ThreecardError as error:
            self._say(f"{error}{advice}", "yellow")

    def _play_round(self) -> None:
        state = self.table.state()
        if not state.open_round:
            self._say(_round_heading(state), "bold cyan")
            bets = {}
            for stack in state.stacks:
                if stack.seat == state.banker:
                    continue
                stakes = self._ask_bets(state, stack)
                if stakes is None:
                    return
                bets[stack.seat] = self.last_stakes[stack.seat] = stakes
            state = self.table.deal(state.next_round, bets, fingerprint=state.rules.fingerprint)
        self._play_out(state)

    def _ask_bets(self, state: TableState, stack: Stack) -> Stakes | None:
        """Return a seat's stakes, or None after a command that has changed the table."""
        rules = state.rules
        usual = self.last_stakes.get(stack.seat, self.first_stakes)
        if usual is None or not set(usual) <= set(rules.bets):
            usual = smallest_stakes(rules)
        if stack.balance_cents < least_stack_cents(rules, banking=False):
            self._say(f"{stack.name} is running low. Type stack for a new one, or out.", "yellow")
        offered = stakes_words(rules, usual) if usual else "out"
        while True:
            answer = self._ask(
                f"{stack.name} has {credits(stack.balance_cents)}. Bets [{offered}]: "
            )
            word, _, rest = answer.partition(" ")
            with self._showing_refusals(" Type ? for help."):
                if self._change_table(word.lower(), rest.strip(), stack):
                    return None
                if not self._inform(word.lower(), state):
                    stakes = _read_bets(rules, answer) if answer else usual
                    check_seat(rules, stakes, stack.balance_cents)
                    return stakes

    def _inform(self, command: str, state: TableState) -> bool:
        """Run a command that leaves the table as it is, and return whether it was one."""
        match command:
            case "?" | "h" | "help":
                draw(self.console, [_HELP])
            case "pays":
                draw(self.console, rules_view(state.rules_in_force))
            case "totals":
                self._show_totals()
            case "coach":
                self.coach = not self.coach
                self._say("The coach is on." if self.coach else "The coach is off.")
            case _:
                return False
        return True

    def _change_table(self, command: str, rest: str, stack: Stack) -> bool:
        """Run a command that changes the table, and return whether it was one."""
        next_round = self.table.state().next_round
        match command:
            case "seats":
                self.table.configure(seats=read_count(rest, what="the number of seats"))
            case "name":
                self.table.configure(names={stack.seat: rest})
            case "rules":
                state = self.table.configure(rules=Rules.load(rest))
                self._inform("pays", state)
            case "bank" if rest.lower() in ("stay", "rotate"):
                self.table.configure(bank_rotates=rest.lower() == "rotate")
            case "bank":
                self.table.configure(banker=read_count(rest, what="the banker's seat"))
            case "stack":
                after = self.table.top_up(next_round, stack.seat).stacks[stack.seat - 1]
                self._say(f"{stack.name} now has {credits(after.balance_cents)}.")
            case "restart":
                answer = self._ask("Give every seat a new stack, and clear the totals? (y/N): ")
                if answer.lower() in ("y", "yes"):
                    self.table.start_again(next_round)
                    self._say("Started again. The history is kept.")
            case _:
                return False
        return True

    def _play_out(self, state: TableState) -> None:
        """Ask each seat in turn for its decision, and then show the result."""
        while state.last and state.open_round:
            shown = round_json(state.last)
            self._show_hand("Dealer shows", shown["dealer_hand"])
            if shown["dealer_groups"]:
                self._say(f"You glimpse in the dealer's hand: {'; '.join(shown['dealer_groups'])}.")
            (hand,) = (hand for hand in shown["hands"] if hand["seat"] == shown["to_act"])
            self._show_hand(hand["name"], hand)
            self._say(str(hand["prompt"]), "dim")
            state = self._ask_action(shown["number"], hand)
        assert state.last is not None
        self._show_result(state.last)

    def _ask_action(self, round_number: int, hand: HandJson) -> TableState:
        _, *raises = (choice["action"] for choice in hand["choices"])
        sizes = ", ".join(f"({RAISE_OF[action]})x" for action in raises)
        play = "(p)lay" if raises == ["play"] else f"Play {sizes}"
        while True:
            answer = self._ask(f"{play} or (f)old? (h)int: ")
            if answer.lower() in ("?", "h", "hint"):
                advice = self.table.advice((round_number, hand["seat"]))
                draw(self.console, [Text(advice_sentence(advice), "lead"), values_table(advice)])
                continue
            action = f"{answer}x" if answer.isdigit() else answer
            try:
                return self.table.decide(round_number, hand["seat"], action)
            except BetError as error:
                self._say(str(error), "yellow")

    def _show_result(self, record: RoundRecord) -> None:
        shown = round_json(record)
        self.played.append(shown)
        dealer = f"Banker {record.banker_name}" if record.banker_name else "Dealer"
        self._show_hand(dealer, shown["dealer_hand"])
        self._show_hand("Board", held_json(record.round.rules, record.round.board))
        for hand, settlement in zip(shown["hands"], record.settlements.values(), strict=True):
            self.console.print()
            if len(shown["hands"]) > 1 or not hand["action"]:
                self._show_hand(hand["name"], hand)
            self._say(f"{hand['result']}.", "bold green" if settlement.net_cents > 0 else "bold")
            draw(self.console, [settlement_table(settlement)])
            if hand["mistake"] and self.coach:
                self._say(f"Coach: {hand['mistake']}", "yellow")
        if record.banker_name:
            fee = shown["bank_fee_cents"]
            after = f", after the bank's fee of {credits(fee)}" if fee else ""
            self._say(f"\n{dealer}: {credits(record.bank_net_cents, sign=True)}{after}.", "bold")

    def _show_totals(self) -> None:
        seats = table_json(self.table.state())["seats"]
        columns = ("Seat", "Rounds", "Stack", "Net", "Edge", "Mistakes", "Luck")
        rows = list(map(_totals_row, seats))
        self.console.print()
        draw(self.console, [DataTable("Net = house edge + mistakes + luck", columns, rows)])
        for seat in seats:
            if fees := seat["bank_fees_cents"]:
                self._say(
                    f"{seat['name']}'s edge includes {credits(fees)} paid in the bank's fees."
                )

    def _show_hand(self, whose: str, hand: Held) -> None:
        if not hand["cards"]:
            return
        line = RichText(f"{printable(whose)}: ")
        has_symbols = self.console.is_terminal and not self.console.options.ascii_only
        for card in hand["cards"]:
            rank = card[0].replace("T", "10")
            suit = SUIT_SYMBOLS[SUITS.index(card[1])]
            colour = "red3" if card[1] in "dh" else "grey0"
            line.append(f" {rank}{suit} " if has_symbols else card, f"bold {colour} on grey100")
            line.append(" ")
        if description := hand["description"]:
            line.append(f" {description}")
        if uncounted := hand["uncounted"]:
            line.append(f", with {' '.join(uncounted)} counting nothing")
        self.console.print(line)

    def _ask(self, prompt: str) -> str:
        """Return the player's answer. Quitting, Ctrl-C and the end of the input all leave."""
        self.console.print(RichText(printable(prompt)), end="", soft_wrap=True)
        try:
            line = sys.stdin.readline()
        except KeyboardInterrupt:
            line = ""
        answer = line.strip()
        # Only a terminal echoes the answer and the end of its line.
        if not line or not sys.stdin.isatty():
            self._say(answer)
        if not line or answer.lower() in ("q", "quit", "exit"):
            raise _LeaveError
        return answer

    def _say(self, text: str, style: str = "") -> None:
        self.console.print(RichText(printable(text), style))


def _round_heading(state: TableState) -> str:
    parts = [f"\nRound {state.next_round}"]
    if state.banker:
        bank = state.stacks[state.banker - 1]
        parts.append(f"{bank.name} is the banker, with {credits(bank.balance_cents)}.")
    parts += [
        f"{meter['title']}: {credits(meter['cents'])}" for meter in table_json(state)["meters"]
    ]
    return ". ".join(parts)


def _totals_row(seat: SeatJson) -> list[str]:
    parts = (
        seat["net_cents"],
        seat["house_edge_cents"],
        seat["mistakes_cents"],
        seat["luck_cents"],
    )
    signed = [credits(cents, sign=True) for cents in parts]
    return [seat["name"], f"{seat['rounds']:,}", credits(seat["balance_cents"]), *signed]


def _read_bets(rules: Rules, answer: str) -> Stakes:
    """Read stakes such as `10 5`, in the order of the bets on offer, or `ante=10 pair plus 5`."""
    if answer.lower() in ("out", "-", "0"):
        return Stakes()
    words = re.sub(r"[,;]\s+|[=:]", " ", answer).split()
    if all(map(_AMOUNT.fullmatch, words)) and len(words) <= len(rules.bets):
        return read_stakes(rules, zip(rules.bets, words, strict=False))
    written = []
    name: list[str] = []
    for word in words:
        if name and _AMOUNT.fullmatch(word):
            written.append((" ".join(name), word))
            name = []
        else:
            name.append(word)
    if name:
        raise BetError(
            f"Cannot read {quoted(answer)} as bets. Write 10, or 10 5, or ante=10 pair-plus=5."
        )
    return read_stakes(rules, written)
