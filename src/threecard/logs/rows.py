"""Reads a log's rows a column at a time. Only a row that fails is looked at on its own, to say why."""

import numpy as np

from threecard.core.errors import DealError, FileError, ThreecardError
from threecard.core.names import listed
from threecard.logs.blocks import Block, fitted
from threecard.logs.cells import EMPTY, REFUSED
from threecard.logs.findings import IMPOSSIBLE, UNREADABLE
from threecard.logs.header import Header, is_header, read_header
from threecard.logs.layout import AMOUNTS, Catalogue, Layout
from threecard.logs.log import LINES_A_SHEET, Log, Rows
from threecard.logs.packing import card_count, mask_of_packed
from threecard.logs.sheet import MOST_ROWS, Sheet, too_large
from threecard.logs.unsound import is_aside, is_shifted, is_total, require_sound
from threecard.lookup.hands import Array
from threecard.text.rule_files.rules import Rules


def read_log(sheets: list[Sheet], rules: Rules) -> Log:
    """`rules` are for the rows that do not name their own. Nothing is settled yet."""
    reader = _Reader(rules)
    for sheet in sheets:
        reader.read_sheet(sheet)
    return reader.finished()


class _Reader:
    def __init__(self, rules: Rules) -> None:
        self.log, self._catalogue = Log(), Catalogue(rules)
        self._layouts: dict[tuple[tuple[str, ...], str | None], Layout] = {}
        self._parts: list[Rows] = []
        self._headers = self._row_count = self._net_so_far = 0
        self._totals: list[int] = []
        self._last_round = (
            0,
            0,
            False,
            set[int](),
        )  # its key, its dealer's mask, whether it is numbered, and its seats

    def read_sheet(self, sheet: Sheet) -> None:
        self._net_so_far = 0
        self.log.sheets.append(sheet.name)
        layout = self._follow(sheet.header, sheet.decimal_mark)
        for block in sheet.blocks:
            self._row_count += len(block.lines)
            if self._row_count > MOST_ROWS:
                raise too_large()
            end = len(block.lines)
            while len(block.lines):
                # Work on the rows beyond a new header is lost, so look only twice as far as the last stretch went.
                end, header = self._read_rows(layout, block.part(slice(2 * end + 8)))
                layout = self._follow(header, sheet.decimal_mark) if header else layout
                block = block.part(slice(end, None))

    def _follow(self, header: Header, decimal_mark: str | None) -> Layout:
        self._headers += 1
        key = tuple(header.titles), decimal_mark
        if key not in self._layouts:
            self._layouts[key] = Layout(header, decimal_mark, self._catalogue)
        return self._layouts[key]

    def _read_rows(self, layout: Layout, given: Block) -> tuple[int, Header | None]:
        """Up to and including any header with other titles. Says how many rows that was, and gives that header."""
        block = fitted(given, layout.width)
        player = layout.hands(block, "player")
        is_a_header, header = _headers_in(given, layout.header, np.flatnonzero(player <= 0))
        count = len(is_a_header)
        rows, sound = self._fields(layout, block.part(slice(count)), player[:count])
        if block is not given:
            sound &= [not is_shifted(given.row(at), layout.width) for at in range(count)]
        rows["source"] += self._headers + np.cumsum(is_a_header)
        self._headers += int(is_a_header.sum())
        self._number_rounds(rows, sound, layout.texts(block, "round")[:count])
        nets = self._net_so_far + np.cumsum(rows["paid"] * sound)
        for at in np.flatnonzero(~sound & ~is_a_header).tolist():
            line, last_key = int(rows["line"][at]), int(rows["round"][at])
            self._explain(layout, line, block.row(at), given.row(at), last_key, int(nets[at]))
        self._parts.append(rows if sound.all() else rows.take(sound))
        self._net_so_far = int(nets[-1])
        return count, header

    def _fields(self, layout: Layout, block: Block, player: Array) -> tuple[Rows, Array]:
        """The rows' fields, and which rows are sound."""
        setups, dealer = layout.setup_numbers(block), layout.hands(block, "dealer")
        (paid, envy, banked), meters = (
            (layout.column(block, name) for name in AMOUNTS),
            layout.balances(block),
        )
        rules, action, seat_cards, dealer_cards, needs_dealer, board_cards, needs_board = (
            self._catalogue.traits(setups)
        )
        ours, theirs, whole = (
            mask_of_packed(player),
            mask_of_packed(dealer),
            card_count(dealer) == dealer_cards,
        )
        sound = (
            (setups >= 0)
            & (card_count(player) == seat_cards)
            & (ours & theirs == 0)
            & (paid > EMPTY)
        )
        sound &= whole | ((card_count(dealer) < dealer_cards) & (needs_dealer == 0))
        board = layout.hands(block, "board") * (board_cards > 0)
        sound &= (card_count(board) == board_cards) | ((board == 0) & (needs_board == 0))
        sound &= mask_of_packed(board) & (ours | theirs) == 0
        sound &= (np.array([player, dealer, board, envy, banked, *meters.values()]) != REFUSED).all(
            axis=0
        )
        rows = Rows.of(
            len(player),
            line=block.lines + (len(self.log.sheets) - 1) * LINES_A_SHEET,
            source=layout.column(block, "table") << 32,
            player=ours,
            dealer=theirs * whole,
            dealt=dealer,
            board=mask_of_packed(board),
            paid=paid,
            logged_envy=envy,
            banked=banked,
            seat=layout.seats(block),
            name=layout.column(block, "name"),
            dealer_name=layout.column(block, "dealer name"),
            setup=setups,
            rules=rules,
            action=action,
            **meters,
        )
        return rows, sound

    def _number_rounds(self, part: Rows, sound: Array, numbers: list[str]) -> None:
        """Give each sound row its round, and any other row the round of the last sound one.

        A row with no number joins the round above if it has that dealer's hand, and either that round has a number (as
        with merged cells) or this is a new seat.
        """
        numbers, key_of = list(map(str.strip, numbers)), self._catalogue.round_key
        if all(numbers) and sound.all():
            part["round"] = self._catalogue.round_keys(numbers)
            self._last_round = (
                key_of(numbers[-1]),
                int(part["dealer"][-1]),
                True,
                {int(part["seat"][-1])},
            )
            return
        keys, no_seat = [], self._catalogue.seats.get("")
        key, last_dealer, numbered, seats = self._last_round
        for number, counts, line, dealer, seat in zip(
            numbers,
            sound.tolist(),
            *(part[name].tolist() for name in ("line", "dealer", "seat")),
            strict=True,
        ):
            joins = (
                not number
                and dealer
                and dealer == last_dealer
                and (numbered or (seat != no_seat and seat not in seats))
            )
            if counts and not joins:
                key, last_dealer, numbered, seats = (
                    key_of(number) if number else -line,
                    dealer,
                    bool(number),
                    set(),
                )
            seats.update([seat] * counts)
            keys.append(key)
        part["round"], self._last_round = keys, (key, last_dealer, numbered, seats)

    def _explain(
        self,
        layout: Layout,
        line: int,
        row: list[str],
        given: list[str],
        last_key: int,
        net_so_far: int,
    ) -> None:
        """Report a row that is not sound, unless it is empty, a total, or a seat that sat the round out."""
        if not "".join(row).strip(" \t`\x1a") or is_aside(layout, row):
            return
        if is_total(layout, row, net_so_far):
            self._totals.append(line)
            return
        try:
            require_sound(layout, row, given)
        except ThreecardError as error:
            self.log.findings.append(
                self.log.finding(
                    line, IMPOSSIBLE if isinstance(error, DealError) else UNREADABLE, str(error)
                )
            )
            number = layout.cells(row, "round").strip()
            self.log.incomplete += (
                (self._catalogue.round_key(number),) if number else (last_key, -line - 1)
            )

    def finished(self) -> Log:
        log, catalogue = self.log, self._catalogue
        log.rows = Rows.joined(self._parts)
        log.rule_sets, log.setups, log.seats = (
            list(catalogue.rule_sets),
            list(catalogue.setups),
            list(catalogue.seats),
        )
        log.names = list(catalogue.names)
        log.rows["person"] = np.where(
            log.rows["name"], len(log.seats) + log.rows["name"], log.rows["seat"]
        )
        for layout in self._layouts.values():
            if not layout.stakes:
                raise FileError(
                    f"Line {layout.header.line}: the header has no column for a stake such as ante. "
                    "A log needs player, dealer, action, a stake and net."
                )
            log.unused_columns |= dict.fromkeys(
                layout.header.titles[at]
                for at in layout.header.others
                if at not in (*layout.stakes, *layout.meters.values())
            )
        if not len(log.rows) and any(layout.lacks_actions for layout in self._layouts.values()):
            raise FileError(
                "The header has a column for ante but none for action. Add one, with play or fold."
            )
        if self._totals:
            log.notes.append(
                f"Rows of totals were passed over: {listed(map(log.place, self._totals[:20]))}."
            )
        return log


def _headers_in(block: Block, current: Header, without_cards: Array) -> tuple[Array, Header | None]:
    """[row]: whether it is a header, up to and including the first with other titles; and that one."""
    is_a_header = np.zeros(len(block.lines), bool)
    for at in without_cards.tolist():
        if is_header(cells := block.row(at)):
            is_a_header[at] = True
            if cells != current.titles:
                return is_a_header[: at + 1], read_header(int(block.lines[at]), cells)
    return is_a_header, None
